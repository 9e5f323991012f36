"""Drawing journeys at random, on a grid whose squares are later given sizes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from graticule import Draw, Params
from scenes.math.graph_paper import ruled
from scenes.physics.motion_graph import KINDS, MotionGraph

LEVELS = (
    "Four straight parts, nothing below zero, and a grid square is 1 s wide.",
    "Five parts, and a grid square may be 2 or 5 s wide.",
    "As 2, and the graph may go below zero.",
    "Six parts, and only every other grid line is numbered.",
    "As 4, with seven parts.",
)
_RUNS = (2, 2, 2, 2, 3, 3, 4, 4)  # the widths that parts are dealt, in squares
_BEND = 15  # degrees by which a corner turns, if it can


@dataclass(frozen=True)
class Grid:
    """`columns` holds the grid line of each corner, and a square is `seconds` wide."""

    kind: str
    columns: tuple[int, ...]
    rows: range
    seconds: int
    every: int  # grid lines to a numeral

    @staticmethod
    def drawn(rng: Draw, params: Params) -> "Grid":
        runs = rng.sample(_RUNS, rng.by_level(4, 5, 5, 6, 7))
        return Grid(
            params.get("graph", rng.choice(KINDS)),
            (0, *accumulate(runs)),
            range(9) if rng.level < 3 else range(-5, 6),
            rng.choice((1, 2, 5)) if rng.level > 1 else 1,
            1 if rng.level < 4 else 2,
        )

    def heights(self, rng: Draw, fixed: Mapping[int, int], *, level_parts: bool) -> list[int]:
        """The row of each corner. Those that are not fixed make a clear bend where they can."""
        rows = dict(fixed)

        def merit(i: int, row: int) -> tuple[bool, float]:
            own = {**rows, i: row}
            angles = [
                math.degrees(math.atan2(own[j + 1] - own[j], self.columns[j + 1] - self.columns[j]))
                if j in own and j + 1 in own
                else math.nan
                for j in range(i - 2, i + 2)
            ]
            bends = (abs(angles[j + 1] - angles[j]) for j in range(3))
            return level_parts or 0 not in angles[1:3], min(_BEND, *bends)  # min passes over NaN

        for i in (i for i in range(len(self.columns)) if i not in fixed):
            stream = rng.fork("corner", i)  # so that a twin keeps each corner that it can
            first = stream.below(len(self.rows))
            tried = [self.rows[(first + 5 * n) % len(self.rows)] for n in range(len(self.rows))]
            if i and not stream.below(4):
                tried.insert(0, rows[i - 1])
            clear = next((row for row in tried if merit(i, row) == (True, _BEND)), None)
            rows[i] = max(tried, key=lambda row: merit(i, row)) if clear is None else clear
        return [rows[i] for i in range(len(self.columns))]

    def graph(self, heights: list[int], step: int, *, lettered: bool = False) -> MotionGraph:
        """With squares that are `step` tall."""
        last = self.columns[-1] + self.columns[-1] % self.every
        # A spare row keeps the line off the bottom edge, where it would seem to lie along zero.
        rows = range(self.rows.start - 1, self.rows.stop + 1) if self.rows.start else self.rows
        pairs = zip(self.columns, heights, strict=True)
        return MotionGraph(
            self.kind,
            tuple((column * self.seconds, row * step) for column, row in pairs),
            ruled(range(last + 1), self.seconds, self.every),
            ruled(rows, step, self.every),
            lettered,
        )
