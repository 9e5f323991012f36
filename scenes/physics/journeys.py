"""Drawing journeys at random, on a grid whose squares are later given sizes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, count, pairwise, product
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.search import well_apart
from scenes.meaning.words import numbered_lines
from scenes.parts.axes import ruled
from scenes.physics.motion_graph import KINDS, MotionGraph
from scenes.style.rng import Rng

_RUNS = (2, 2, 2, 2, 3, 3, 4, 4)  # the widths that parts are dealt, in squares
_BEND = 15  # degrees by which a corner turns, if it can


class Level(NamedTuple):
    parts: int
    wide: bool  # a square may be more than a second
    signed: bool
    every: int  # grid lines to a numeral
    span: int  # the parts in an interval that is asked about
    reach: int = 5  # rows on either side of zero, if signed
    rests: int = 2  # at most; with more, some parts only just fail to be rests
    kinds: tuple[str, ...] = KINDS

    def __str__(self) -> str:
        sign = "which may go" if self.signed else "none"
        seconds = "1, 2 or 5" if self.wide else "1"
        sparse = numbered_lines(self.every)
        kind = "" if self.kinds == KINDS else f" The graph is of {self.kinds[0]}."
        parts = f"{self.parts} straight parts, {sign} below zero"
        return f"{parts}, on squares of {seconds} s.{sparse}{kind}"


LEVELS = (
    Level(4, wide=False, signed=False, every=1, span=1),
    Level(5, wide=True, signed=False, every=1, span=2),
    Level(5, wide=True, signed=True, every=1, span=2),
    Level(6, wide=True, signed=True, every=2, span=3),
    Level(7, wide=True, signed=True, every=2, span=4),
    Level(8, wide=True, signed=True, every=2, span=5, reach=6, rests=3),
    Level(9, wide=True, signed=True, every=3, span=6, reach=6, rests=3),
    Level(10, wide=True, signed=True, every=3, span=7, reach=8, rests=3),
    Level(12, wide=True, signed=True, every=4, span=9, reach=8, rests=4),
    Level(14, wide=True, signed=True, every=4, span=12, reach=8, rests=4),
)


def ending_in(kind: str) -> tuple[Level, ...]:
    """The levels, of which the last three have only the kind of graph that takes more work."""
    return (*LEVELS[:-3], *(level._replace(kinds=(kind,)) for level in LEVELS[-3:]))


TURNING = (  # in which the object can always turn back
    Level(3, wide=False, signed=True, every=1, span=1),
    Level(4, wide=True, signed=True, every=1, span=1),
    *ending_in("velocity")[2:],
)


@dataclass(frozen=True)
class Grid:
    """`columns` holds the grid line of each corner, and a square is `seconds` wide."""

    kind: str
    columns: tuple[int, ...]
    rows: range
    seconds: int
    every: int  # grid lines to a numeral

    @staticmethod
    def drawn(rng: Draw, level: Level) -> "Grid":
        runs = _RUNS * math.ceil(level.parts / len(_RUNS))
        columns = (0, *accumulate(rng.sample(runs, level.parts)))
        kind = rng.pinned("graph", rng.choice(level.kinds))
        seconds = rng.choice((1, 2, 5)) if level.wide else 1
        rows = range(-level.reach, level.reach + 1) if level.signed else range(9)
        return Grid(kind, columns, rows, seconds, level.every)

    def heights(self, rng: Rng, fixed: Mapping[int, int], *, level_parts: bool) -> list[int]:
        """The row of each corner. Those that are not fixed make a clear bend where they can."""
        rows = dict(fixed)

        def merit(i: int, row: int) -> tuple[bool, float]:
            xs, ys = self.columns, {**rows, i: row}
            angles = [
                math.degrees(math.atan2(ys[j + 1] - ys[j], xs[j + 1] - xs[j]))
                if j in ys and j + 1 in ys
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
        last = self.columns[-1] + -self.columns[-1] % self.every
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


def with_speed(rng: Draw, level: Level) -> tuple[MotionGraph, int]:
    """A journey, and a moment within a part at which each speed is as likely as the next."""
    grid, unit = Grid.drawn(rng, level), rng.choice((1, 2, 5))
    runs = [b - a for a, b in pairwise(grid.columns)]
    i = rng.choice([i for i, run in enumerate(runs) if run != 3])  # thirds make awkward axes
    into, sign = rng.integer(1, runs[i] - 1), rng.choice((1, -1))
    starts, slopes = rng.shuffled(grid.rows), [*rng.shuffled((-2, -1, 1, 2)), 0]
    size = rng.decide(range(1, grid.rows.stop))
    if grid.kind == "position":
        step, ends = unit * runs[i] * grid.seconds, [(y, y + sign * size) for y in starts]
    else:
        y = sign * size if level.signed else size
        step, ends = unit, [(y - s * into, y + s * (runs[i] - into)) for s in slopes]
    a, b = next((a, b) for a, b in ends if a in grid.rows and b in grid.rows)
    graph = grid.graph(grid.heights(rng, {i: a, i + 1: b}, level_parts=True), step)
    return graph, (grid.columns[i] + into) * grid.seconds


def with_displacement(rng: Draw, level: Level) -> tuple[MotionGraph, int, int]:
    """A journey, and the times of two corners between which the object is displaced."""
    grid, step = Grid.drawn(rng, level), rng.choice((1, 2, 5, 10))
    first = rng.below(len(grid.columns) - level.span)
    last, heights = first + level.span, grid.heights(rng, {}, level_parts=True)
    times = [column * grid.seconds for column in grid.columns[first : last + 1]]
    # Each displacement that the interval's last two corners can give is equally likely.
    endings: dict[int, tuple[int, int]] = {}
    for ending in product(rng.sample(grid.rows, 3), grid.rows):
        rows = [*heights[first : last - 1], *ending]
        area = sum((t - s) * (a + b) for (s, a), (t, b) in pairwise(zip(times, rows, strict=True)))
        endings.setdefault(rows[-1] - rows[0] if grid.kind == "position" else area, ending)
    heights[last - 1 : last + 1] = endings[rng.decide([moved for moved in endings if moved])]
    return grid.graph(heights, step), times[0], times[-1]


def with_answer(
    rng: Draw, level: Level, answer: Callable[[MotionGraph], float | None]
) -> MotionGraph:
    """Any journey that has an answer. A twin is another on the same axes."""
    grid, step = Grid.drawn(rng, level), rng.choice((1, 2, 5, 10))
    streams = (rng.fork("journey", attempt) for attempt in count())
    graphs = (grid.graph(grid.heights(stream, {}, level_parts=True), step) for stream in streams)
    return well_apart(rng, lambda: next(graphs), answer)


def with_rests(rng: Draw, level: Level) -> MotionGraph:
    """A lettered journey with one or more rests."""
    grid, step = Grid.drawn(rng, level), rng.choice((1, 2, 5, 10))
    order = rng.shuffled(range(level.parts))
    subtle = level.rests > 2
    possible = range(-3, 4) if subtle and grid.kind == "velocity" else grid.rows
    rows, at_zero = rng.sample(set(possible) - {0}, level.rests + 1), not rng.below(3)
    rests = rng.decide(_rest_places(level.parts, level.rests))
    if grid.kind == "position":
        flats = dict(zip(rests, [0, *rows] if at_zero else rows, strict=False))
    else:
        flats = dict.fromkeys(rests, 0)
        for i in order:  # parts at a steady speed, which look like rests
            if len(flats) <= level.rests and all(abs(i - j) > 1 for j in flats):
                flats[i] = rows.pop()
    fixed = {i + end: row for i, row in flats.items() for end in (0, 1)}
    for i, row in flats.items() if subtle else ():  # the next part is only one square off level
        if i + 2 <= level.parts and not {i + 2, i + 3} & fixed.keys():
            fixed[i + 2] = row - 1 if row > 0 else row + 1
    return grid.graph(grid.heights(rng, fixed, level_parts=False), step, lettered=True)


@cache
def _rest_places(parts: int, most: int) -> list[tuple[int, ...]]:
    """Two rests have two parts between them, in which to speed up and to slow down."""
    choices = (places for n in range(1, most + 1) for places in combinations(range(parts), n))
    return [places for places in choices if all(j - i > 2 for i, j in pairwise(places))]
