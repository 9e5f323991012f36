"""Small programs on two variables, as a flowchart shows them, and their runs."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from scenes.style.rng import Rng

Values = Mapping[str, int]
TESTS: dict[str, Callable[[int, int], int]] = {
    ">": operator.gt,
    "<": operator.lt,
    "odd": lambda value, _: value % 2,
    "even": lambda value, _: 1 - value % 2,
}
_OPERATIONS = {**TESTS, "+": operator.add, "−": operator.sub, "*": operator.mul}
_LARGEST = 300  # of a value, either side of 0
_TRIES = 400


class Level(NamedTuple):
    columns: int
    rows: int  # statements in a column
    tests: int  # in a column
    steps: int  # statements run in a column: at least so many, and at most twice that

    def __str__(self) -> str:
        return (
            f"{self.columns * self.rows} boxes, {self.columns * self.tests} of them decisions; a "
            f"run takes up to {2 * self.columns * self.steps} steps."
        )


class Statement(NamedTuple):
    """A change to `name`; or a test of it, which leads to row `jump` if it comes out as `taken`."""

    name: str
    sign: str
    operand: str = ""
    jump: int | None = None
    taken: bool = True
    letter: str = ""

    def written(self, becomes: str = "=") -> str:
        words = f"{self.name} {self.sign} {self.operand}".strip()
        return f"{words}?" if self.sign in TESTS else f"{self.name} {becomes} {words}"


Column = tuple[Statement, ...]


class Run(NamedTuple):
    trail: list[tuple[int, int]]  # each row that was run, and its result
    values: Values


def run(column: Column, start: Values, most: int = 1000) -> Run | None:
    """None if it takes over `most` steps, or its values grow too large to work by hand."""
    values, row, trail = dict(start), 0, []
    while row < len(column):
        name, sign, operand, jump, taken, _ = column[row]
        number = values[operand] if operand in values else int(operand or 0)
        trail.append((row, result := _OPERATIONS[sign](values[name], number)))
        if len(trail) > most or abs(result) > _LARGEST:
            return None
        if jump is None:
            values[name] = result
        row = jump if jump is not None and result == taken else row + 1
    return Run(trail, values)


def program(rng: Rng, level: Level, starts: Sequence[Values]) -> tuple[Column, ...] | None:
    """One that ends from each of the starts, with a different x; or None if none is found."""
    columns = []
    for _ in range(level.columns):
        for _ in range(_TRIES):
            column = _column(rng, level, starts[0])
            if ends := _ends(column, starts, level.steps):
                break
        else:
            return None
        columns.append(column)
        starts = ends
    return tuple(columns)


def _ends(column: Column, starts: Sequence[Values], steps: int) -> list[Values]:
    """The values after a run from each start; or none, if the column does not suit them."""
    first = None if any(_foregone(column)) else run(column, starts[0], 2 * steps)
    if not first or len(first.trail) < steps or first.values["x"] == starts[0]["x"]:
        return []
    runs = [first, *(run(column, start, 2 * steps) for start in starts[1:])]
    ends = [finished.values for finished in runs if finished]
    return ends if len({end["x"] for end in ends}) == len(starts) else []


def _foregone(column: Column) -> Iterator[bool]:
    """For each test of parity, whether the box above has just settled it."""
    for above, below in pairwise(column):
        if below.sign in ("odd", "even"):
            yield above.sign in ("odd", "even", "*") and above.name == below.name


def _column(rng: Rng, level: Level, values: Values) -> Column:
    """No two jumps land on one box, so lines that meet always cross and never join."""
    while True:
        tests = rng.sample(range(level.rows), level.tests)
        targets = rng.sample((row for row in range(level.rows) if row not in tests), level.tests)
        jumps = dict(zip(tests, targets, strict=True))
        if all(target != row + 1 for row, target in jumps.items()):
            break
    statements = []
    for row in range(level.rows):
        name, other = rng.choice((("x", "y"), ("x", "y"), ("y", "x")))
        if row in jumps:
            near = max(0, values[name] + rng.integer(-4, 2 * level.steps))
            sign = rng.choice((">", "<", ">", "<", "odd", "even"))
            operand = "" if sign.isalpha() else rng.choice((str(near), str(near), other))
            statements.append(Statement(name, sign, operand, jumps[row], bool(rng.below(2))))
        else:
            size = str(rng.integer(1, 9))
            changes = ("+", size), ("+", size), ("−", size), ("+", other), ("−", other), ("*", "2")
            statements.append(Statement(name, *rng.choice(changes)))
    return tuple(statements)
