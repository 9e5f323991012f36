"""Questions about a nonogram: solving it, checking it, and finding what can be marked next."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import or_
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, NoAnswer, Posed, SceneKind, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding, misleading, redrawn, replaced
from scenes.meaning.words import LETTERS, listed
from scenes.parts.ruling import lying
from scenes.puzzles.nonogram import (
    Nonogram,
    clue_role,
    clues_of,
    letter_role,
    read_nonogram,
    shading,
)
from scenes.puzzles.nonogram_logic import Cell, Clue, Solver, clue_of, forced
from scenes.reading.projection import BoxOf, CenterOf, SetOf

SCENE = [
    "In this nonogram, the clues to the left and above give the lengths of the runs of shaded "
    "cells in each row and column, in order. Runs are parted by at least one blank cell.",
    "The picture shows a nonogram. A row's clue is on its left and a column's is above it. Each "
    "lists that line's unbroken blocks of shaded cells in order, with gaps between the blocks.",
    "Here is a picture-logic grid. The numbers before a row or over a column say how long its "
    "separate stretches of shaded cells are, from the left or from the top.",
]
GIVEN = [
    "Any cell that is already shaded is right, and any with a cross is blank.",
    "Any marks so far are correct: a filled cell is shaded and a crossed one is not.",
    "Take any filled cell as shaded, and any crossed cell as blank.",
]
TILTS = 0, 0, 0, 0, 0, 0, 6, 9, 12, 15


class Level(NamedTuple):
    side: int
    tilt: int = 0

    def __str__(self) -> str:
        return f"A grid of {self.side} by {self.side}{lying(self.tilt)}."


nonogram = SceneKind(
    "puzzles",
    "nonogram",
    reread=read_nonogram,
    prompts={"scene": SCENE, "given": {"some": GIVEN}},
)


def _spoken(clue: Clue) -> str:
    return " ".join(map(str, clue))


def _bits(line: int, side: int) -> list[int]:
    return [line >> place & 1 for place in range(side)]


def _set(rng: Draw, level: Level, hidden: int) -> tuple[Nonogram, list[int]]:
    """A puzzle and its hidden row. Cells in other rows are given where logic stalls."""
    rows = shading(rng, level.side)
    solver, marks = Solver(clues := replaced(clues_of(rows), hidden, ())), {}
    solver.run()
    while cells := [cell for cell in solver.open_cells() if cell[0] != hidden]:
        row, column = cell = rng.choice(cells)
        marks[cell] = bool(rows[row] >> column & 1)
        solver.mark(cell, marks[cell])
        solver.run()
    return Nonogram(clues, marks, tilt=level.tilt), _bits(rows[hidden], level.side)


def _fullest_columns(facts: Mapping[str, Any]) -> list[list[int]]:
    side = len(facts["clues"]) // 2
    return [[int(2 * sum(clue) > side) for clue in facts["clues"][side:]]]


def _unsolved(rng: Draw, level: Level) -> Posed:
    def guesses(drawn: tuple[Nonogram, list[int]]) -> list[list[int]]:
        return _fullest_columns(vars(drawn[0]))

    hidden = rng.integer(1, level.side - 2)  # the columns' clues give away too much of an edge
    answer = misleading(rng, lambda drawn: drawn[1], guesses, 2 * level.side)
    puzzle, _ = redrawn(rng, lambda: _set(rng, level, hidden), answer)
    return Posed(puzzle, prompt_keys={"given": "some"})


@nonogram.task(
    asking(
        "Solve it. Which cells are shaded in the row that the arrow points at, whose clue is lost?",
        "One row's clue is hidden by a question mark, but the puzzle still has one solution. What "
        "does that arrowed row look like in it?",
        "Work out the finished grid, and read off the arrowed row, which has no clue of its own.",
        answer="a list of that row's cells from the left, with 1 for shaded and 0 for blank",
        annotation="the box of that row's question mark",
        example=[[1, 0, 1, 1, 0], [0, 1, 1, 0, 0, 1], [1, 1, 0, 1, 0, 0, 1, 1]],
    ),
    sample=_unsolved,
    levels=[*map(Level, (5, 6, 7, 8, 9, 11, 14, 17, 20, 22), TILTS)],
    shortcuts=[Shortcut("shading the fullest columns", _fullest_columns, 0.02)],
    families=["logical_composition", "state_update"],
)
def solved_row(puzzle: Nonogram) -> Found:
    """Solve a nonogram, and read off the row whose clue is hidden."""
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
    return Found(Answer("integer_list", bits), BoxOf(clue_role(row)), steps)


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
            yield frozenset(slips), Nonogram(clues, marks, tilt=level.tilt)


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
    levels=[*map(Level, (5, 6, 8, 10, 12, 15, 18, 20, 22, 24), TILTS)],
    shortcuts=[Shortcut("each row's total", _by_totals, 0.02)],
    families=["counting", "matching", "filtering"],
)
def faulty_rows(puzzle: Nonogram) -> Found:
    """Find the rows of a filled-in nonogram that break their clues."""
    runs = [clue_of(puzzle.known(row, shaded=True)) for row in range(puzzle.side)]
    wrong = [row for row, drawn in enumerate(runs) if drawn != puzzle.clues[row]]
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


def _always(puzzle: Nonogram, line: int) -> int:
    shaded, blank = (puzzle.known(line, shaded=shaded) for shaded in (True, False))
    return forced(puzzle.clues[line], puzzle.side, shaded, blank)[0]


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
    puzzle = Nonogram(clues_of(rows), marks, tilt=level.tilt)
    always = [_always(puzzle, line) for line in range(2 * side)]
    shaded = [puzzle.known(row, shaded=True) for row in range(side)]
    pools = defaultdict[tuple[bool, bool], list[Cell]](list)
    for row, column in (cell for cell in cells if cell not in marks):
        reasons = (always[row] >> column & 1) + (always[side + column] >> row & 1)
        if rows[row] >> column & 1 and reasons < 2:
            pools[_touching(shaded, (row, column)), bool(reasons)].append((row, column))
    pairs = (zip(pools[near, False], pools[near, True], strict=False) for near in (False, True))
    slots = rng.shuffled(pair for some in pairs for pair in some)
    letters = LETTERS[: max(2 * side // 3, 3 * side // 2 - 11)]
    for _ in range(3 if len(slots) >= len(letters) else 0):
        if any(lots := tuple(rng.below(2) for _ in letters)):
            spots = {letter: slots[i][lots[i]] for i, letter in enumerate(letters)}
            yield lots, Posed(replace(puzzle, letters=spots), prompt_keys={"given": "some"})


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
    levels=[*map(Level, (5, 6, 7, 8, 9, 12, 15, 18, 21, 23), TILTS)],
    shortcuts=[Shortcut("the letters beside a shaded cell", _beside_shading, 0.06)],
    families=["logical_composition", "filtering"],
)
def forced_cells(puzzle: Nonogram) -> Found:
    """Name the lettered cells that one line's clue already forces to be shaded."""
    shaded, steps = [], []
    for letter, (row, column) in sorted(puzzle.letters.items()):
        lines = {"row": (row, column), "column": (puzzle.side + column, row)}
        reasons = [name for name, (line, at) in lines.items() if _always(puzzle, line) >> at & 1]
        text = f"Its row can be finished with {letter} blank, and so can its column."
        if reasons:
            text = f"Every way to finish its {reasons[0]} shades {letter}."
            shaded.append(letter)
        steps.append(
            Step(text, letter_role(letter), clue_role(row), clue_role(puzzle.side + column))
        )
    steps.append(Step(f"Shaded in every way along one line: {listed(shaded)}."))
    return Found(Answer("label_set", shaded), SetOf(CenterOf, map(letter_role, shaded)), steps)
