"""Questions about minesweeper: what is proved, what is still possible, and what a click opens."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, NoAnswer, SceneKind, Shortcut, Step, asking
from graticule_catalogue.games.decoys import misled
from scenes.games.mine_logic import (
    STRIDE,
    Clue,
    Deduction,
    around,
    blank_waves,
    deductions,
    halo,
    layouts,
    pockets,
    risk,
    supporting,
    whole_board,
)
from scenes.games.minesweeper import (
    Minefield,
    counts,
    letter_role,
    number_role,
    read_minefield,
    tile_role,
)
from scenes.meaning.bitsets import bits, members
from scenes.meaning.search import Variants, deciding, tuned
from scenes.meaning.words import LETTERS, listed, plural
from scenes.parts.ruling import lying
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "In this minesweeper board, an open square shows how many of the squares that touch it, "
    "diagonals included, hold a mine. Open squares hold none.",
    "The picture shows a game of minesweeper. Once opened, a square is safe, and its number counts "
    "the mines among the up to eight squares around it.",
    "Here is a minesweeper grid. Mines lie only in covered squares, and an uncovered square tells "
    "how many of its neighbours, by side or corner, are mines.",
]
NAMING = Step("Write r2c3 for the square in row 2 from the top and column 3 from the left.")
minesweeper = SceneKind(
    "games",
    "minesweeper",
    reread=read_minefield,
    prompts={"scene": SCENE},
    things={"**/flag[*]": "flag", "**/mine[*]": "mine", "**/rules": "board"},
)


def _named(cells: int) -> str:
    return listed(f"r{cell // STRIDE + 1}c{cell % STRIDE + 1}" for cell in members(cells))


class Level(NamedTuple):
    rows: int
    columns: int
    tilt: int = 0
    letters: int = 0
    patches: int = 0  # that are still covered, at the end of a game
    layouts: range = range(0)  # that fit the patches
    mines: int = 0  # all drawn, on a board that is to be cleared

    def __str__(self) -> str:
        asked = f"{self.letters} letters" if self.letters else "A click that opens up to half"
        asked = f"{self.mines} mines" if self.mines else asked
        if self.patches:
            patches = plural(self.patches, "covered patch", "covered patches")
            asked = f"{patches} with {self.layouts[0]} to {self.layouts[-1]} layouts"
        return f"{asked} on a board of {self.rows} by {self.columns}{lying(self.tilt)}."


@deciding
def _lettered(rng: Draw, level: Level) -> Variants:
    """Each letter goes by lot to a mine proved late, or to a like square that is safe."""
    cells = rng.shuffled(members(whole_board(level.rows, level.columns)))
    mines, opened = bits(cells[: len(cells) * 27 // 100]), bits(cells[-len(cells) * 45 // 100 :])
    board = Minefield(level.rows, level.columns, counts(mines, opened), tilt=level.tilt)
    clues = board.clues()
    proved = [
        cell
        for step in deductions(clues)
        if step.depth >= min(4, level.letters // 3)
        for cell in members(step.mines | step.safe)
    ]
    mined = [cell for cell in proved if mines >> cell & 1][-2 * level.letters :]
    safe = [cell for cell in proved if not mines >> cell & 1][-2 * level.letters :]
    if min(len(mined), len(safe)) < level.letters:
        return
    risks = {cell: risk(clues, cell) for cell in mined + safe}
    slots: dict[int, int] = {}
    for _, one, two in sorted((abs(risks[a] - risks[b]), a, b) for a in safe for b in mined):
        alike = (risks[one] >= 0.5) == (risks[two] >= 0.5)
        if alike and len(slots) < level.letters and one not in slots and two not in slots.values():
            slots[one] = two
    pairs = rng.shuffled(slots.items())
    for _ in range(3 if len(pairs) == level.letters else 0):
        if any(lots := tuple(rng.below(2) for _ in pairs)):
            spots = {LETTERS[i]: pair[lots[i]] for i, pair in enumerate(pairs)}
            yield lots, replace(board, letters=spots)


def _by_risk(facts: Mapping[str, Any]) -> list[list[str]]:
    clues = Minefield(facts["size"][0], facts["size"][1], dict(facts["numbers"])).clues()
    return [[letter for letter, cell in facts["letters"].items() if risk(clues, cell) >= 0.5]]


def _explained(step: Deduction) -> Step:
    needs = (
        f"{_named(1 << cell)} needs {plural(needed, 'more mine')} in {_named(unknown)}"
        for cell, unknown, needed in step.clues
    )
    verdicts = {"mined": step.mines, "safe": step.safe}
    ends = " ".join(f"So {word}: {_named(cells)}." for word, cells in verdicts.items() if cells)
    text = f"The number at {', while '.join(needs)}. {ends}"
    return Step(text, *(number_role(clue.cell) for clue in step.clues))


@minesweeper.task(
    asking(
        "The numbers shown are enough to settle every lettered square. Which of them hide mines?",
        "Without opening anything more, each lettered square can be proved to be safe or a mine. "
        "Which are mines?",
        "Under which letters is there a mine? All of them can be worked out from these numbers.",
        answer="a list of all those letters",
        annotation="the middle of each of those letters",
        example=[["A", "C"], ["B"], ["A", "B", "C"]],
    ),
    sample=_lettered,
    levels=[
        *(Level(5, 5, 0, 3), Level(5, 6, 0, 4), Level(6, 7, 0, 4), Level(7, 8, 0, 5)),
        *(Level(8, 9, 0, 5), Level(10, 13, 0, 7), Level(13, 17, 6, 10), Level(16, 21, 9, 14)),
        *(Level(19, 26, 12, 19), Level(22, 30, 15, 24)),
    ],
    shortcuts=[Shortcut("the letters beside high numbers", _by_risk, 0.08)],
    families=["logical_composition", "spatial_relations"],
)
def lettered_mines(board: Minefield) -> Found:
    """Deduce which lettered squares hide mines."""
    made, wanted = deductions(board.clues()), bits(board.letters.values())
    mines, safe = sum(step.mines for step in made), sum(step.safe for step in made)
    if wanted & ~(mines | safe):
        raise NoAnswer("a lettered square is not settled")
    mined = {letter: cell for letter, cell in sorted(board.letters.items()) if mines >> cell & 1}
    places = listed(f"{letter} ({_named(1 << cell)})" for letter, cell in mined.items())
    roles = [*map(letter_role, mined)]
    steps = [NAMING, *map(_explained, [*supporting(made, wanted)][::-1])]
    steps.append(Step(f"The lettered mines are {places}.", *roles))
    return Found(Answer("label_set", [*mined]), SetOf(CenterOf, roles), steps)


def _in_patches(cells: Sequence[int], count: int) -> list[int]:
    """Cells from the hearts of some patches outwards, without those that would link two."""
    places = {cell: complex(*divmod(cell, STRIDE)) for cell in cells}
    spots, hearts = [*places.values()], [places[cells[0]]]
    for start in range(1, 5 * count - 4, 5):
        hearts.append(max(spots[start : start + 5], key=lambda z: min(abs(z - h) for h in hearts)))
    gaps = {cell: sorted([99, *(abs(at - h) for h in hearts)]) for cell, at in places.items()}
    inner = (cell for cell, (nearest, other, *_) in gaps.items() if nearest < min(3, other - 2.3))
    return sorted(inner, key=lambda cell: gaps[cell][0])


@deciding
def _endgame(rng: Draw, level: Level) -> Variants:
    """A finished game is covered again square by square, which never lessens the layouts."""
    whole = whole_board(level.rows, level.columns)
    cells = rng.shuffled(members(whole))
    mines, covered = bits(cells[: len(cells) * 3 // 10]), 0
    for cell in _in_patches(cells, level.patches):
        trial = covered | 1 << cell
        opened = whole & ~mines & ~trial
        if trial & ~halo(opened):  # a square beside no number would merely double the count
            continue
        covered, hidden = trial, trial & mines
        if (size := covered.bit_count()) < 5 * level.patches or size % (1 + level.patches // 3):
            continue
        clues = (
            Clue(c, around(c) & covered, (around(c) & hidden).bit_count())
            for c in members(halo(covered) & opened)
        )
        ways = math.prod(len(layouts(linked)) for _, linked in pockets(clues))
        if ways > level.layouts[-1]:
            return
        if ways in level.layouts:
            shown, flags = counts(mines, opened), mines & ~covered
            yield ways, Minefield(level.rows, level.columns, shown, flags, tilt=level.tilt)


@minesweeper.task(
    asking(
        "Any flag marks a mine. The total number of mines is unknown. In how many ways can mines "
        "be placed in the unflagged covered squares so that every number is right?",
        "Take any flagged square as a mine. With no limit on the total, how many different layouts "
        "of mines in the other covered squares fit all the numbers?",
        "Each plain covered square is either a mine or safe, and any with a flag is a mine. How "
        "many ways of filling in the plain ones agree with every number? Any total is allowed.",
        answer="that number",
        annotation="the middle of each square that is a mine in some of those ways but not in all",
        example=[2, 5, 9, 14],
    ),
    sample=_endgame,
    levels=[
        *(Level(5, 5, 0, 0, 1, range(2, 6)), Level(5, 6, 0, 0, 1, range(2, 8))),
        *(Level(6, 7, 0, 0, 1, range(3, 10)), Level(6, 8, 0, 0, 2, range(3, 13))),
        *(Level(7, 9, 0, 0, 2, range(4, 17)), Level(9, 12, 0, 0, 3, range(9, 46))),
        *(Level(11, 15, 6, 0, 5, range(40, 401)), Level(14, 19, 9, 0, 7, range(150, 4001))),
        Level(16, 23, 12, 0, 10, range(800, 30_001)),
        Level(19, 27, 15, 0, 13, range(5_000, 500_001)),
    ],
    families=["counting", "logical_composition"],
)
def count_layouts(board: Minefield) -> Found:
    """Count the layouts of mines that fit a nearly finished game."""
    steps, factors, doubtful = [NAMING], [], 0
    for cells, clues in pockets(board.clues()):
        ways = layouts(clues)
        if not ways:
            raise NoAnswer("no layout fits the numbers")
        always, sometimes = reduce(and_, ways), reduce(or_, ways)
        text = f"Among {_named(cells)}, the certain mines are: {_named(always)}."
        if len(ways) > 1:
            choices = "; ".join(_named(way ^ always) for way in ways)
            text += f" There are {len(ways)} choices of further mines: {choices}."
            factors.append(len(ways))
        steps.append(Step(text, *map(tile_role, members(cells))))
        doubtful |= always ^ sometimes
    total = math.prod(factors)
    product = f"{' × '.join(map(str, factors))} = " if len(factors) > 1 else ""
    steps.append(Step(f"In all there are {product}{total} layouts."))
    marked = SetOf(CenterOf, map(tile_role, members(doubtful)))
    return Found(Answer("integer", total), marked, steps)


def _clicked(rng: Draw, level: Level) -> Minefield:
    whole = whole_board(level.rows, level.columns)
    click, *cells = rng.shuffled(members(whole))
    area, free = len(cells), [cell for cell in cells if not around(click) >> cell & 1]

    def moved(mines: int) -> int:
        target = 1 << rng.choice(free)
        return mines if mines & target else mines ^ 1 << rng.choice([*members(mines)]) | target

    def opened(mines: int) -> int:
        return (halo(sum(blank_waves(whole, mines, click))) & whole).bit_count()

    # A 3 by 3 block can grow by a corner or a side, so that small counts have gaps.
    among = range(max(14, area // 4), max(23, area * 11 // 20))
    mines = tuned(rng, bits(free[: area // 8 + 1]), moved, opened, among)
    return Minefield(level.rows, level.columns, mines=mines, click=click, tilt=level.tilt)


def _blanks_alone(facts: Mapping[str, Any]) -> list[int]:
    waves = blank_waves(whole_board(*facts["size"]), bits(facts["mines"]), facts["click"])
    return [sum(waves).bit_count()]


@minesweeper.task(
    asking(
        "Nothing is open yet, but every mine is drawn. A square that opens as 0 opens all its "
        "neighbours, and so on. How many squares are open after a click on the ringed one, "
        "counting it too?",
        "All the mines are revealed on this unplayed board. You open the square with the ring. "
        "Whenever an opened square touches no mine, every square around it opens as well. How many "
        "squares open in all?",
        "The game has not begun, and you can see where all the mines are. The first click is on "
        "the ring, and each 0 that appears uncovers all the squares that touch it. What is the "
        "total number of squares uncovered?",
        answer="that number",
        annotation="the middle of each mine that touches an opened square",
        example=[16, 27, 43, 68],
    ),
    sample=_clicked,
    levels=[
        *(Level(6, 6), Level(6, 7), Level(7, 7), Level(7, 8), Level(8, 9), Level(11, 14)),
        *(Level(14, 19, 6), Level(18, 24, 9), Level(21, 28, 12), Level(24, 33, 15)),
    ],
    shortcuts=[Shortcut("the zeros without their rim", _blanks_alone, 0.02)],
    families=["state_update", "counting", "topology"],
)
def opened_by_click(board: Minefield) -> Found:
    """Count the squares that one click opens."""
    waves = blank_waves(board.cells, board.mines, board.click or 0)
    opened = halo(sum(waves)) & board.cells
    steps = [NAMING, Step("The ringed square touches no mine, so it is a 0.", "**/ring")]
    steps += (Step(f"Next to open as 0: {_named(wave)}.") for wave in waves[1:])
    by_row = [(opened >> STRIDE * row & (1 << STRIDE) - 1).bit_count() for row in range(board.rows)]
    terms, total = " + ".join(str(count) for count in by_row if count), opened.bit_count()
    mines = [f"**/mine[{cell}]" for cell in members(halo(opened) & board.mines)]
    text = f"With the numbers that touch them, the rows have {terms} = {total} open squares."
    return Found(Answer("integer", total), SetOf(CenterOf, mines), [*steps, Step(text, *mines)])


def _unplayed(rng: Draw, level: Level) -> Minefield:
    mines = bits(rng.sample(members(whole_board(level.rows, level.columns)), level.mines))
    return Minefield(level.rows, level.columns, mines=mines, tilt=level.tilt)


def _clicks(board: Minefield) -> int | None:
    patches, lone = board.openings()
    return len(patches) + lone.bit_count() if patches else None


@minesweeper.task(
    asking(
        "Nothing is open yet, but every mine is drawn. A click opens one square, and any 0 that "
        "opens then opens all its neighbours. What is the fewest clicks that open every safe "
        "square?",
        "All the mines are revealed on this unplayed board. Each click uncovers one square, and "
        "the squares round every uncovered 0 follow for free. How few clicks uncover all but the "
        "mines?",
        "You know all the mines, as shown, and use no flags. Opening a square that touches no mine "
        "also opens those around it, and so on. At least how many clicks does it take to open all "
        "the safe squares (the board's 3BV)?",
        answer="the number of clicks",
        annotation="the middle of each safe square that is not a 0 and touches no 0",
        example=[5, 12, 37, 140],
    ),
    **misled(_unplayed, _clicks, "only the zeros", lambda board: len(board.openings()[0])),
    levels=[
        Level(rows, rows * 4 // 3, 3 * max(0, rows // 3 - 2), mines=rows**2 // 5)
        for rows in (4, 5, 6, 7, 8, 10, 12, 14, 17, 19)
    ],
    families=["topology", "counting", "aggregation"],
)
def fewest_clicks(board: Minefield) -> Found:
    """Count the fewest clicks that clear a board whose mines are known."""
    patches, lone = board.openings()
    total, tiles = len(patches) + lone.bit_count(), [*map(tile_role, members(lone))]
    steps = [
        NAMING,
        *(
            Step(f"One click opens the zeros {_named(patch)}, and all beside them.")
            for patch in patches
        ),
        Step(f"The other safe squares need a click each: {_named(lone)}.", *tiles),
        Step(f"That makes {len(patches)} + {lone.bit_count()} = {total} clicks."),
    ]
    return Found(Answer("integer", total), SetOf(CenterOf, tiles), steps)
