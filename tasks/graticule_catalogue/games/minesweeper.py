"""Questions about minesweeper: what is proved, what is still possible, and what a click opens."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_, or_
from statistics import fmean
from typing import Any, NamedTuple

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Found,
    NoAnswer,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
    plural,
)
from scenes.games.mine_logic import (
    STRIDE,
    Clue,
    Deduction,
    around,
    bits,
    blank_waves,
    deductions,
    halo,
    layouts,
    members,
    pockets,
    whole_board,
)
from scenes.games.minesweeper import Minefield, cell_role, letter_role, position, read_minefield
from scenes.meaning.search import Variants, deciding, tuned

SCENE = [
    "In this minesweeper board, an open square shows how many of the squares that touch it, "
    "diagonals included, hold a mine. Open squares hold none.",
    "The picture shows a game of minesweeper. Once opened, a square is safe, and its number counts "
    "the mines among the up to eight squares around it.",
    "Here is a minesweeper grid. Mines lie only in covered squares, and an uncovered square tells "
    "how many of its neighbours, by side or corner, are mines.",
]
LETTERS = "ABCDEFGHJKLMNP"
SIZES = (5, 5), (5, 6), (6, 7), (7, 8), (8, 9), (9, 10), (10, 12), (13, 18), (15, 21), (17, 24)
minesweeper = SceneKind(
    "games",
    "minesweeper",
    reread=read_minefield,
    prompts={"scene": SCENE},
    things={"**/flag[*]": "flag", "**/mine[*]": "mine", "**/rules": "board"},
)


def _named(cells: int) -> str:
    return listed(f"r{cell // STRIDE + 1}c{cell % STRIDE + 1}" for cell in members(cells))


def _naming() -> Step:
    return Step("Write r2c3 for the square in row 2 from the top and column 3 from the left.")


class Puzzle(NamedTuple):
    rows: int
    columns: int
    letters: int

    def __str__(self) -> str:
        return f"{self.letters} letters on a board of {self.rows} by {self.columns}."


def _risk(clues: Sequence[Clue], cell: int) -> float:
    """How likely a mine looks from the numbers beside it, with no deduction."""
    return fmean(c.needed / c.unknown.bit_count() for c in clues if c.unknown >> cell & 1)


@deciding
def _lettered(rng: Draw, level: Puzzle) -> Variants:
    """Each letter goes by lot to a mine proved late, or to a like square that is safe."""
    cells = rng.shuffled(members(whole_board(level.rows, level.columns)))
    mines, opened = bits(cells[: len(cells) * 27 // 100]), bits(cells[-len(cells) * 45 // 100 :])
    board = position(level.rows, level.columns, mines, opened)
    clues = board.clues()
    proved = [
        cell
        for step in deductions(clues)
        if step.depth >= level.letters // 3
        for cell in members(step.mines | step.safe)
    ]
    mined = [cell for cell in proved if mines >> cell & 1][-2 * level.letters :]
    safe = [cell for cell in proved if not mines >> cell & 1][-2 * level.letters :]
    if min(len(mined), len(safe)) < level.letters:
        return
    risks = {cell: _risk(clues, cell) for cell in mined + safe}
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
    return [[letter for letter, cell in facts["letters"].items() if _risk(clues, cell) >= 0.5]]


def _needed(made: Sequence[Deduction], wanted: int) -> Iterator[Deduction]:
    """The deductions that some squares rest on, from the last."""
    for step in reversed(made):
        if (step.mines | step.safe) & wanted:
            yield step
            for clue in step.clues:
                wanted |= around(clue.cell) & ~clue.unknown


def _explained(step: Deduction) -> Step:
    needs = (
        f"{_named(1 << cell)} needs {plural(needed, 'more mine')} in {_named(unknown)}"
        for cell, unknown, needed in step.clues
    )
    verdicts = {"mined": step.mines, "safe": step.safe}
    ends = " ".join(f"So {word}: {_named(cells)}." for word, cells in verdicts.items() if cells)
    text = f"The number at {', while '.join(needs)}. {ends}"
    return Step(text, *(cell_role(clue.cell) for clue in step.clues))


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
        Puzzle(*size, n) for size, n in zip(SIZES, (3, 4, 4, 5, 5, 6, 7, 10, 12, 14), strict=True)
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
    steps = [_naming(), *map(_explained, [*_needed(made, wanted)][::-1])]
    steps.append(Step(f"The lettered mines are {places}.", *roles))
    return Found(Answer("label_set", [*mined]), SetOf(CenterOf, roles), steps)


class Endgame(NamedTuple):
    rows: int
    columns: int
    patches: int
    least: int
    most: int

    def __str__(self) -> str:
        return (
            f"{plural(self.patches, 'covered patch', 'covered patches')} on a board of {self.rows} "
            f"by {self.columns}, with {self.least} to {self.most} layouts."
        )


@deciding
def _endgame(rng: Draw, level: Endgame) -> Variants:
    """A finished game is covered again square by square, which never lessens the layouts."""
    whole = whole_board(level.rows, level.columns)
    cells = rng.shuffled(members(whole))
    mines, covered = bits(cells[: len(cells) * 3 // 10]), 0
    hearts = [divmod(cell, STRIDE) for cell in rng.sample(cells, level.patches)]
    cells.sort(key=lambda c: min(math.dist(divmod(c, STRIDE), heart) for heart in hearts))
    numbers = position(level.rows, level.columns, mines, whole ^ mines).numbers
    for cell in cells:
        trial = covered | 1 << cell
        opened = whole & ~mines & ~trial
        if trial & ~halo(opened):  # a square beside no number would merely double the count
            continue
        covered, hidden = trial, trial & mines
        if covered.bit_count() < 5 * level.patches:
            continue
        clues = (
            Clue(c, around(c) & covered, (around(c) & hidden).bit_count())
            for c in members(halo(covered) & opened)
        )
        ways = math.prod(len(layouts(linked)) for _, linked in pockets(clues))
        if ways > level.most:
            return
        if ways >= level.least:
            shown = {c: number for c, number in numbers.items() if opened >> c & 1}
            yield ways, Minefield(level.rows, level.columns, shown, mines & ~covered)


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
        Endgame(5, 5, 1, 2, 5),
        Endgame(5, 6, 1, 2, 7),
        Endgame(6, 7, 1, 3, 9),
        Endgame(6, 8, 2, 3, 12),
        Endgame(7, 9, 2, 4, 16),
        Endgame(8, 10, 2, 5, 22),
        Endgame(8, 11, 3, 7, 30),
        Endgame(9, 12, 3, 9, 45),
        Endgame(10, 13, 4, 12, 70),
        Endgame(10, 14, 4, 16, 100),
    ],
    families=["counting", "logical_composition"],
)
def count_layouts(board: Minefield) -> Found:
    """Count the layouts of mines that fit a nearly finished game."""
    steps, counts, doubtful = [_naming()], [], 0
    for cells, clues in pockets(board.clues()):
        ways = layouts(clues)
        if not ways:
            raise NoAnswer("no layout fits the numbers")
        always, sometimes = reduce(and_, ways), reduce(or_, ways)
        text = f"Among {_named(cells)}, the certain mines are: {_named(always)}."
        if len(ways) > 1:
            choices = "; ".join(_named(way ^ always) for way in ways)
            text += f" There are {len(ways)} choices of further mines: {choices}."
            counts.append(len(ways))
        steps.append(Step(text, *map(cell_role, members(cells))))
        doubtful |= always ^ sometimes
    total = math.prod(counts)
    product = f"{' × '.join(map(str, counts))} = " if len(counts) > 1 else ""
    steps.append(Step(f"In all there are {product}{total} layouts."))
    marked = SetOf(CenterOf, map(cell_role, members(doubtful)))
    return Found(Answer("integer", total), marked, steps)


class Opening(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"A board of {self.rows} by {self.columns}, of which about half may open."


def _clicked(rng: Draw, level: Opening) -> Minefield:
    whole = whole_board(level.rows, level.columns)
    click, *cells = rng.shuffled(members(whole))
    area, free = len(cells), [cell for cell in cells if not around(click) >> cell & 1]

    def moved(mines: int) -> int:
        target = 1 << rng.choice(free)
        return mines if mines & target else mines ^ 1 << rng.choice([*members(mines)]) | target

    def opened(mines: int) -> int:
        return (halo(sum(blank_waves(whole, mines, click))) & whole).bit_count()

    # A 3 by 3 block can grow by a corner or a side, so that small counts have gaps.
    counts = range(max(14, area // 4), max(23, area * 11 // 20))
    mines = tuned(rng, bits(free[: area // 8 + 1]), moved, opened, counts)
    return Minefield(level.rows, level.columns, mines=mines, click=click)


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
    levels=[*map(Opening, (6, 6, 7, 7, 8, 9, 10, 15, 18, 22), (6, 7, 7, 8, 9, 10, 12, 20, 25, 29))],
    shortcuts=[Shortcut("the zeros without their rim", _blanks_alone, 0.02)],
    families=["state_update", "counting", "topology"],
)
def opened_by_click(board: Minefield) -> Found:
    """Count the squares that one click opens."""
    waves = blank_waves(board.cells, board.mines, board.click or 0)
    opened = halo(sum(waves)) & board.cells
    steps = [_naming(), Step("The ringed square touches no mine, so it is a 0.", "**/ring")]
    steps += (Step(f"Next to open as 0: {_named(wave)}.") for wave in waves[1:])
    by_row = [(opened >> STRIDE * row & (1 << STRIDE) - 1).bit_count() for row in range(board.rows)]
    terms, total = " + ".join(str(count) for count in by_row if count), opened.bit_count()
    mines = [f"**/mine[{cell}]" for cell in members(halo(opened) & board.mines)]
    text = f"With the numbers that touch them, the rows have {terms} = {total} open squares."
    return Found(Answer("integer", total), SetOf(CenterOf, mines), [*steps, Step(text, *mines)])
