"""Solves nonograms a line at a time. A line's shading is a number, whose bit i is its cell i."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_, or_

Clue = tuple[int, ...]
Cell = tuple[int, int]  # row and column, from 0


@lru_cache(maxsize=4096)
def clue_of(line: int) -> Clue:
    return tuple(len(run) for run in f"{line:b}"[::-1].split("0") if run)


def transposed(lines: Sequence[int]) -> tuple[int, ...]:
    """Of a square grid."""
    texts = (f"{line:0{len(lines)}b}" for line in reversed(lines))
    return tuple(int("".join(column), 2) for column in zip(*texts, strict=True))[::-1]


@lru_cache(maxsize=8192)
def placements(clue: Clue, length: int) -> tuple[int, ...]:
    """Every shading of a line that has a clue."""
    if not clue:
        return (0,)
    run, slack = (1 << clue[0]) - 1, length - sum(clue) - len(clue) + 1
    return tuple(
        (run | rest << clue[0] + 1) << start
        for start in range(slack + 1)
        for rest in placements(clue[1:], length - start - clue[0] - 1)
    )


def agreeing(ways: Sequence[int], shaded: int, blank: int) -> list[int]:
    """The shadings that keep to what is known of a line."""
    known = shaded | blank
    return [way for way in ways if way & known == shaded]


class Solver:
    """Marks only what a line's clue forces, so a grid that it completes has just one solution.

    The lines are the rows and then the columns.
    """

    def __init__(self, clues: Sequence[Clue]) -> None:
        self.side = len(clues) // 2
        self.shaded, self.blank = [0] * len(clues), [0] * len(clues)
        self.finished: dict[int, int] = {}  # the sweep in which each line was completed
        self.sweeps = 0
        self._ways: list[Sequence[int]] = [placements(clue, self.side) for clue in clues]
        self._changed = set(range(len(clues)))

    def mark(self, cell: Cell, shaded: bool) -> None:
        (row, column), known = cell, self.shaded if shaded else self.blank
        known[row] |= 1 << column
        known[self.side + column] |= 1 << row
        self._changed |= {row, self.side + column}

    def open_cells(self) -> list[Cell]:
        known = [one | other for one, other in zip(self.shaded, self.blank, strict=True)]
        return [(r, c) for r in range(self.side) for c in range(self.side) if not known[r] >> c & 1]

    def run(self) -> None:
        """Sweep the rows and the columns until no more is forced."""
        while self._changed:
            self.sweeps += 1
            for line in range(2 * self.side):
                if line in self._changed:
                    self._deduce(line)

    def _deduce(self, line: int) -> None:
        ways = self._ways[line] = agreeing(self._ways[line], self.shaded[line], self.blank[line])
        if not ways:
            raise ValueError("the clues have no solution")
        always, never = reduce(and_, ways), ~reduce(or_, ways) % (1 << self.side)
        fresh = always & ~self.shaded[line] | never & ~self.blank[line]
        while fresh:
            fresh ^= 1 << (place := fresh.bit_length() - 1)
            cell = (line, place) if line < self.side else (place, line - self.side)
            self.mark(cell, bool(always >> place & 1))
        self._changed.remove(line)
        if len(ways) == 1:
            self.finished.setdefault(line, self.sweeps)
