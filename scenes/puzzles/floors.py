"""The cells that a maze is built on: squares, hexagons, or the sectors of rings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from scenegraph import Point, polar

Side = tuple[Point, ...]
Cell = tuple[Point, list[Side]]  # its middle and its sides
Pair = tuple[int, int]
_MARGIN = 16  # px
_WAVE = 38  # px along the page for each radian of a ripple


class Level(NamedTuple):
    columns: int
    rows: int
    pitch: float  # px
    ripple: float = 0  # px by which the whole floor is bent off its grid

    @property
    def breadth(self) -> float:
        return math.sqrt(self.columns * self.rows)

    def __str__(self) -> str:
        bent = ", bent off its grid" if self.ripple else ""
        return f"A maze the size of {self.columns} by {self.rows} square cells{bent}."


@dataclass(frozen=True, eq=False)
class Floor:
    middles: list[Point]
    sides: dict[Side, tuple[int, ...]]  # and the one or two cells that each bounds
    pitch: float = 0

    @cached_property
    def pairs(self) -> list[Pair]:
        return [(cells[0], cells[1]) for cells in self.sides.values() if len(cells) > 1]

    @cached_property
    def rim(self) -> list[int]:
        return sorted({cells[0] for cells in self.sides.values() if len(cells) == 1})

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return linked(len(self.middles), self.pairs)

    @cached_property
    def size(self) -> tuple[int, int]:
        xs, ys = zip(*(point for side in self.sides for point in side), strict=True)
        return round(max(xs) + _MARGIN), round(max(ys) + _MARGIN)

    def bearing(self, origin: int, cell: int) -> float:
        """In radians, clockwise on the page."""
        (x0, y0), (x, y) = self.middles[origin], self.middles[cell]
        return round(math.atan2(y - y0, x - x0), 9)


def linked(count: int, pairs: list[Pair]) -> list[list[int]]:
    """The cells that each is paired with."""
    others: list[list[int]] = [[] for _ in range(count)]
    for one, other in pairs:
        others[one].append(other)
        others[other].append(one)
    return others


def from_the_top(corners: list[Point]) -> list[Point]:
    """The key by which cells are put in order."""
    return sorted({(y, x) for x, y in corners})


@lru_cache(maxsize=64)
def laid(shape: str, level: Level) -> Floor:
    cells = [*_TILINGS[shape](level)]
    xs, ys = zip(*(point for _, sides in cells for side in sides for point in side), strict=True)
    ripple = level.ripple / 2 if shape == "round" else level.ripple  # whose cells are narrower
    left, top = min(xs) - _MARGIN - ripple, min(ys) - _MARGIN - ripple

    @cache
    def placed(point: Point) -> Point:
        """In eighths of a pixel, so that cells share their corners exactly."""
        x, y = round(point[0] - left, 6), round(point[1] - top, 6)
        x, y = x + ripple * math.sin(y / _WAVE), y + ripple * math.sin(x / _WAVE)
        return round(8 * x) / 8, round(8 * y) / 8

    cells = [(placed(at), [tuple(map(placed, side)) for side in sides]) for at, sides in cells]
    cells.sort(key=lambda cell: from_the_top([point for side in cell[1] for point in side]))
    bounded: dict[Side, tuple[int, ...]] = {}
    for index, (_, sides) in enumerate(cells):
        for side in (min(side, side[::-1]) for side in sides):
            bounded[side] = (*bounded.get(side, ()), index)
    return Floor([middle for middle, _ in cells], bounded, level.pitch)


def _polygon(x: float, y: float, corners: list[Point]) -> Cell:
    return (x, y), [*pairwise((x + dx, y + dy) for dx, dy in (*corners, corners[0]))]


def _squares(level: Level) -> Iterator[Cell]:
    half = level.pitch / 2
    corners = [(-half, -half), (half, -half), (half, half), (-half, half)]
    for column, row in product(range(level.columns), range(level.rows)):
        yield _polygon(column * level.pitch, row * level.pitch, corners)


def _hexagons(level: Level) -> Iterator[Cell]:
    half, rise = round(0.53 * level.pitch), round(0.305 * level.pitch)
    corners: list[Point] = [(0, -2 * rise), (half, -rise), (half, rise)]
    corners += [(-x, -y) for x, y in corners]
    for row in range(int(level.rows * level.pitch / (3 * rise))):
        for column in range(int(level.columns * level.pitch / (2 * half)) - row % 2):
            yield _polygon((2 * column + row % 2) * half, 3 * rise * row, corners)


def _rings(level: Level) -> Iterator[Cell]:
    rings = round(0.54 * level.rows)
    depth = max(level.rows / (2 * rings), 0.92) * level.pitch
    # A ring has twice as many cells as the last wherever they would still be about square.
    counts = [1, *(2 ** int(math.log2(6.6 * (ring + 0.5))) for ring in range(1, rings))]
    counts.append(counts[-1])

    def arcs(ring: int, start: float, end: float) -> Iterator[Side]:
        """The inner sides of a ring's cells, between two shares of a turn."""
        count, pieces = counts[ring], max(2, 64 // counts[ring])
        for first in range(round(start * count), round(end * count)):
            turns = ((first + piece / pieces) / count % 1 for piece in range(pieces + 1))
            yield tuple(polar(ring * depth, 360 * turn) for turn in turns)

    yield (0, 0), [*arcs(1, 0, 1)]
    for ring in range(1, rings):
        for start, end in pairwise(place / counts[ring] for place in range(counts[ring] + 1)):
            spokes = (
                tuple(polar(radius * depth, 360 * (turn % 1)) for radius in (ring, ring + 1))
                for turn in (start, end)
            )
            middle = polar((ring + 0.5) * depth, 180 * (start + end))
            yield middle, [*arcs(ring, start, end), *arcs(ring + 1, start, end), *spokes]


_TILINGS = {"square": _squares, "hexagonal": _hexagons, "round": _rings}
SHAPES = tuple(_TILINGS)
