"""Solves nonograms a line at a time. A line's shading is a number, whose bit i is its cell i."""

from collections.abc import Sequence
from functools import lru_cache

from scenes.meaning.bitsets import members

Clue = tuple[int, ...]  # empty if it is hidden
Cell = tuple[int, int]  # row and column, from 0


@lru_cache(maxsize=4096)
def clue_of(line: int) -> Clue:
    return tuple(len(run) for run in f"{line:b}"[::-1].split("0") if run)


def transposed(lines: Sequence[int]) -> tuple[int, ...]:
    """Of a square grid."""
    texts = (f"{line:0{len(lines)}b}" for line in reversed(lines))
    return tuple(int("".join(column), 2) for column in zip(*texts, strict=True))[::-1]


def forced(clue: Clue, side: int, shaded: int, blank: int) -> tuple[int, int]:
    """The cells that every way to finish a line shades, and those that none does.

    A way steps over a blank cell, or over a run and the blank after it, to two past the end.
    """
    whole = (1 << side) - 1
    clear, solid = 4 * whole + 3 & ~shaded, whole & ~blank
    stages, reached = [], 1
    for run in (*clue, 0):
        reached |= (reached & clear) + clear ^ clear  # the carry runs over the blanks
        starts = reached & clear >> run
        for offset in range(run):
            starts &= solid >> offset
        stages.append((run, reached, starts))
        reached = starts << run + 1
    onward, may_shade, may_clear = 4 << side, 0, 0
    for run, reached, starts in reversed(stages):
        onward = starts & onward >> run + 1
        may_clear |= onward << run
        for offset in range(run):
            may_shade |= onward << offset
        while (skipped := onward >> 1 & reached & clear) & ~onward:
            onward |= skipped
        may_clear |= skipped
    return whole & ~may_clear, whole & ~may_shade


class Solver:
    """Marks only what a line's clue forces, so a grid that it completes has just one solution.

    The lines are the rows and then the columns.
    """

    def __init__(self, clues: Sequence[Clue]) -> None:
        self.side = len(clues) // 2
        self.shaded, self.blank = [0] * len(clues), [0] * len(clues)
        self.finished: dict[int, int] = {}  # the sweep in which each line was completed
        self.sweeps = 0
        self._clues, self._changed = clues, set(range(len(clues)))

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
        clue, shaded, blank = self._clues[line], self.shaded[line], self.blank[line]
        always, never = forced(clue, self.side, shaded, blank) if clue else (shaded, blank)
        if always & never:
            raise ValueError("the clues have no solution")
        for place in members(always & ~shaded | never & ~blank):
            cell = (line, place) if line < self.side else (place, line - self.side)
            self.mark(cell, bool(always >> place & 1))
        self._changed.remove(line)
        if (always | never).bit_count() == self.side:
            self.finished.setdefault(line, self.sweeps)
