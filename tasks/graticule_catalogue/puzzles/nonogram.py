"""Questions about a nonogram: solving it, checking it, and finding what can be marked next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import and_, or_
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Draw,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
    plural,
)
from scenes.meaning.search import Variants, deciding
from scenes.puzzles.nonogram import (
    Nonogram,
    clue_role,
    clues_of,
    letter_role,
    read_nonogram,
    shading,
)
from scenes.puzzles.nonogram_logic import Cell, Clue, Solver, agreeing, clue_of, placements

SCENE = [
    "In this nonogram, the clues to the left and above give the lengths of the runs of shaded "
    "cells in each row and column, in order. Runs are parted by at least one blank cell.",
    "The picture shows a nonogram. A row's clue is on its left and a column's is above it. Each "
    "lists that line's unbroken blocks of shaded cells in order, with gaps between the blocks.",
    "Here is a picture-logic grid. The numbers before a row or over a column say how long its "
    "separate stretches of shaded cells are, from the left or from the top.",
]
GIVEN = {
    "none": ["The grid starts empty.", "No cell is given.", "Nothing has been filled in yet."],
    "some": [
        "Any cell that is already shaded is right, and any with a cross is blank.",
        "The marks so far are correct: a filled cell is shaded and a crossed one is not.",
        "Take any filled cell as shaded, and any crossed cell as blank.",
    ],
}
LETTERS = "ABCDEFGHJK"


class Level(NamedTuple):
    side: int

    def __str__(self) -> str:
        return f"A grid of {self.side} by {self.side}."


nonogram = SceneKind(
    "puzzles",
    "nonogram",
    reread=read_nonogram,
    levels=[*map(Level, (5, 6, 7, 8, 9, 10, 11, 12, 14, 15))],
    prompts={"scene": SCENE, "given": GIVEN},
)


def _spoken(clue: Clue) -> str:
    return " ".join(map(str, clue))


def _bits(line: int, side: int) -> list[int]:
    return [line >> place & 1 for place in range(side)]


def _set(rng: Draw, rows: Sequence[int]) -> Nonogram:
    """Cells are given where logic stalls. The arrow is at a late row whose own clue says least."""
    solver, marks = Solver(clues := clues_of(rows)), {}
    solver.run()
    while cells := solver.open_cells():
        row, column = cell = rng.choice(cells)
        marks[cell] = bool(rows[row] >> column & 1)
        solver.mark(cell, marks[cell])
        solver.run()
    side = len(rows)
    late = sorted(rng.shuffled(range(side)), key=solver.finished.__getitem__)[side // 3 :]
    loosest = max(reversed(late), key=lambda row: len(placements(clues[row], side)))
    return Nonogram(clues, marks, arrow=loosest)


def _unsolved(rng: Draw, level: Level) -> Posed:
    def answer(rows: Sequence[int], puzzle: Nonogram) -> int:
        return rows[puzzle.arrow or 0]

    puzzle = _set(rng, rows := shading(rng, level.side))
    if rng.vary(False, (False, True)):
        first, given = answer(rows, puzzle), bool(puzzle.marks)
        while answer(rows, puzzle) == first or bool(puzzle.marks) != given:
            puzzle = _set(rng, rows := shading(rng, level.side))
    return Posed(puzzle, prompt_keys={"given": "some" if puzzle.marks else "none"})


def _by_its_own_clue(facts: Mapping[str, Any]) -> list[list[int]]:
    side = len(facts["shaded"])
    return [_bits(way, side) for way in placements(facts["clues"][facts["row"]], side)]


@nonogram.task(
    asking(
        "Solve it. Which cells are shaded in the row that the arrow points at?",
        "The puzzle has one solution. What does the arrowed row look like in it?",
        "Work out the finished grid, and read off the row marked with an arrow.",
        answer="a list of that row's cells from the left, with 1 for shaded and 0 for blank",
        annotation="the box of that row's clue",
        example=[[1, 0, 1, 1, 0], [0, 1, 1, 0, 0, 1], [1, 1, 0, 1, 0, 0, 1, 1]],
    ),
    sample=_unsolved,
    shortcuts=[Shortcut("the row's own clue alone", _by_its_own_clue, 0.09)],
    families=["logical_composition", "state_update"],
)
def solved_row(puzzle: Nonogram) -> Found:
    """Solve a nonogram as far as a row that comes out late."""
    solver, row = Solver(puzzle.clues), puzzle.arrow or 0
    for cell, shaded in puzzle.marks.items():
        solver.mark(cell, shaded)
    solver.run()
    if solver.open_cells():
        raise NoAnswer("the clues do not force one solution")
    steps = [Step("Sweep the rows and columns, marking what every placement of a clue agrees on.")]
    for sweep in range(1, solver.finished[row] + 1):
        if done := [line for line in range(puzzle.side) if solver.finished[line] == sweep]:
            lines = (
                f"row {i + 1} as {''.join(map(str, _bits(solver.shaded[i], puzzle.side)))}"
                for i in done
            )
            steps.append(Step(f"Sweep {sweep} completes {listed(lines)}.", *map(clue_role, done)))
    bits = _bits(solver.shaded[row], puzzle.side)
    steps.append(Step(f"The arrow points at row {row + 1}, which is {bits}.", "**/arrow"))
    return Found(Answer("integer_list", bits), BoxOf(clue_role(row)), steps, facts={"row": row})


def _slips(line: int, side: int) -> list[int]:
    """A line with one shaded cell moved so as to break its clue, at best leaving as many runs."""
    ones = [1 << place for place in range(side) if line >> place & 1]
    edges = [1 << place for place in range(side) if ((line << 1 | line >> 1) & ~line) >> place & 1]
    moved = [line ^ one ^ edge for one, edge in product(ones[:: 1 + side // 8], edges)]
    wrong = [slip for slip in moved if clue_of(slip) != clue_of(line)]
    return [slip for slip in wrong if len(clue_of(slip)) == len(clue_of(line))] or wrong


@deciding
def _with_slips(rng: Draw, level: Level) -> Variants:
    rows, side = shading(rng, level.side), level.side
    clues = clues_of(rows)
    for _ in range(2):
        chosen = rng.sample(range(side), rng.integer(1 + side // 10, 1 + side // 4))
        slips = {row: rng.choice(ways) for row in chosen if (ways := _slips(rows[row], side))}
        lines = [slips.get(row, line) for row, line in enumerate(rows)]
        marks = {(r, c): True for r, c in product(range(side), repeat=2) if lines[r] >> c & 1}
        if slips:
            yield frozenset(slips), Nonogram(clues, marks)


def _by_totals(facts: Mapping[str, Any]) -> list[list[int]]:
    rows = enumerate(zip(facts["shaded"], facts["clues"], strict=False), 1)
    return [[number for number, (line, clue) in rows if line.bit_count() != sum(clue)]]


@nonogram.task(
    asking(
        "Someone has filled it in, with mistakes. Which rows do not match their own clues?",
        "Check this finished attempt row by row. In which rows does the shading break the clue?",
        "The shading is not quite right. Find every row whose runs differ from its clue.",
        answer="a list of those rows' numbers, as printed on the right, in increasing order",
        annotation="the box of each such row's clue",
        example=[[3], [1, 4], [2, 5, 9]],
    ),
    sample=_with_slips,
    levels=[*map(Level, (5, 6, 8, 10, 12, 14, 17, 20, 22, 24))],
    shortcuts=[Shortcut("each row's total", _by_totals, 0.02)],
    families=["counting", "matching", "filtering"],
)
def faulty_rows(puzzle: Nonogram) -> Found:
    """Find the rows of a filled-in nonogram that break their clues."""
    runs = [clue_of(puzzle.known(row, shaded=True)) for row in range(puzzle.side)]
    wrong = [row for row, own in enumerate(runs) if own != puzzle.clues[row]]
    steps = [
        Step(
            f"Row {row + 1} has runs of {_spoken(runs[row])}, not {_spoken(puzzle.clues[row])}.",
            clue_role(row),
        )
        for row in wrong
    ]
    steps.append(Step("Every other row matches its clue."))
    numbers = [row + 1 for row in wrong]
    return Found(Answer("integer_list", numbers), SetOf(BoxOf, map(clue_role, wrong)), steps)


def _ways(puzzle: Nonogram, line: int) -> list[int]:
    shaded, blank = (puzzle.known(line, shaded=shaded) for shaded in (True, False))
    return agreeing(placements(puzzle.clues[line], puzzle.side), shaded, blank)


def _touching(shaded: Sequence[int], cell: Sequence[int]) -> bool:
    row, column = cell
    near = reduce(or_, shaded[max(0, row - 1) : row + 2]) | shaded[row] << 1 | shaded[row] >> 1
    return bool(near >> column & 1)


@deciding
def _half_done(rng: Draw, level: Level) -> Variants:
    """Each letter goes by lot to a forced cell or to a like one, which is shaded but not forced."""
    rows, side = shading(rng, level.side), level.side
    cells = rng.shuffled(product(range(side), repeat=2))
    marks = {(r, c): bool(rows[r] >> c & 1) for r, c in cells[: side * side // 4]}
    puzzle = Nonogram(clues_of(rows), marks)
    always = [reduce(and_, _ways(puzzle, line)) for line in range(2 * side)]
    shaded = [puzzle.known(row, shaded=True) for row in range(side)]
    pools: dict[tuple[bool, bool], list[Cell]] = {
        key: [] for key in product((False, True), (False, True))
    }
    for row, column in (cell for cell in cells if cell not in marks):
        reasons = (always[row] >> column & 1) + (always[side + column] >> row & 1)
        if rows[row] >> column & 1 and reasons < 2:
            pools[_touching(shaded, (row, column)), bool(reasons)].append((row, column))
    pairs = (
        zip(pools[touching, False], pools[touching, True], strict=False)
        for touching in (False, True)
    )
    slots, letters = rng.shuffled(pair for some in pairs for pair in some), LETTERS[: 2 * side // 3]
    for _ in range(3 if len(slots) >= len(letters) else 0):
        if any(forced := tuple(rng.below(2) for _ in letters)):
            spots = {letter: slots[i][forced[i]] for i, letter in enumerate(letters)}
            yield forced, Posed(replace(puzzle, letters=spots), prompt_keys={"given": "some"})


def _beside_shading(facts: Mapping[str, Any]) -> list[list[str]]:
    return [[name for name, cell in facts["letters"].items() if _touching(facts["shaded"], cell)]]


@nonogram.task(
    asking(
        "Which lettered cells must be shaded, judging by one line alone? Use just the cell's row, "
        "or just its column, with that line's clue and the marks now in it.",
        "A cell is forced if every way to finish its row shades it, or every way to finish its "
        "column does. Each line heeds only its own clue and present marks. Which lettered cells "
        "are forced?",
        "Without adding any other mark first, which lettered cells can be proved shaded from a "
        "single row or a single column, by its clue and the marks that it already has?",
        answer="a list of all those letters",
        annotation="the middle of each of those letters",
        example=[["A", "C"], ["B"], ["A", "B", "D"]],
    ),
    sample=_half_done,
    shortcuts=[Shortcut("the letters beside a shaded cell", _beside_shading, 0.06)],
    families=["logical_composition", "filtering"],
)
def forced_cells(puzzle: Nonogram) -> Found:
    """Name the lettered cells that one line's clue already forces to be shaded."""
    forced, steps = [], []
    for letter, (row, column) in sorted(puzzle.letters.items()):
        findings, lines = [], {"row": (row, column), "column": (puzzle.side + column, row)}
        for name, (line, place) in lines.items():
            ways = _ways(puzzle, line)
            shading_it = sum(way >> place & 1 for way in ways)
            findings.append(f"{shading_it} of {plural(len(ways), 'way')} to finish its {name}")
            if shading_it == len(ways) and letter not in forced:
                forced.append(letter)
        clues = (clue_role(line) for line, _ in lines.values())
        steps.append(
            Step(f"{letter} is shaded in {listed(findings)}.", letter_role(letter), *clues)
        )
    steps.append(Step(f"Shaded in every way along one line: {listed(forced)}."))
    return Found(Answer("label_set", forced), SetOf(CenterOf, map(letter_role, forced)), steps)
