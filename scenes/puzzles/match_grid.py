"""Matchsticks on some edges of a lattice of squares or of triangles."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from scenegraph import Node
from scenes.meaning.notes import Notes
from scenes.parts.diagram import panel
from scenes.parts.ruling import askew, lying
from scenes.puzzles.matches import drawn, read_matches
from scenes.reading.evidence import Detail
from scenes.reading.sight import Sight, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

Point = tuple[int, int]  # in halves of a match across, and in rows down
Edge = tuple[Point, Point]
_MARGIN = 30  # px
_RISE = {"square": 1, "triangle": math.sqrt(3) / 2}  # of a row
# The way along each side in turn, from a topmost corner. A triangle may point up or down.
_SIDES: dict[str, list[tuple[Point, ...]]] = {
    "square": [((2, 0), (0, 1), (-2, 0), (0, -1))],
    "triangle": [((1, 1), (-2, 0), (1, -1)), ((2, 0), (-1, 1), (-1, -1))],
}
SHAPES = tuple(_SIDES)


class Level(NamedTuple):
    columns: int
    rows: int
    tilt: int = 0  # degrees, under 15

    def __str__(self) -> str:
        return f"A lattice {self.columns} matches wide and {self.rows} rows deep{lying(self.tilt)}."


class Outline(NamedTuple):
    side: int  # in matches
    edges: frozenset[Edge]


@dataclass(frozen=True)
class MatchGrid:
    shape: str
    edges: frozenset[Edge]  # some reach the lattice's top, and some its left
    level: Level = unseen()

    def complete(self) -> list[int]:
        """The side of each square or triangle whose whole outline is there."""
        return [side for side, edges in outlines(self.shape, self.level) if edges <= self.edges]

    def gaps(self) -> dict[Edge, int]:
        """Each place where one more match would complete a shape, and the least such side."""
        largest_first = reversed(outlines(self.shape, self.level))
        lacking = ((side, edges - self.edges) for side, edges in largest_first)
        return {min(edges): side for side, edges in lacking if len(edges) == 1}

    def notes(self) -> Notes:
        return Notes(evidence=[Detail("**/matches")], facts={"edges": sorted(self.edges)})

    def draw(self, theme: Theme) -> Node:
        (columns, rows, tilt), rise = self.level, _RISE[self.shape]
        unit = max(80, 120 - 7 * columns)
        ends = ([complex(x / 2, y * rise) for x, y in edge] for edge in sorted(self.edges))
        matches = drawn(theme, ((start, end) for start, end in ends), unit).named("matches")
        size = columns * unit + 2 * _MARGIN, round(rows * rise * unit) + 2 * _MARGIN
        return askew(theme, panel(theme, size, matches.translate(_MARGIN, _MARGIN)), tilt)


@lru_cache(maxsize=64)
def outlines(shape: str, level: Level) -> list[Outline]:
    """Every square or triangle that the lattice has room for, the smallest first."""
    shift = shape == "triangle"
    points = {
        (x, y)
        for y in range(level.rows + 1)
        for x in range(y % 2 * shift, 2 * level.columns + 1, 2)
    }
    found = []
    for side, start, ways in product(range(1, level.rows + 1), sorted(points), _SIDES[shape]):
        if points.issuperset(_walk(start, ways, side)):
            edges = frozenset((min(ends), max(ends)) for ends in pairwise(_walk(start, ways, side)))
            found.append(Outline(side, edges))
    return found


def _walk(start: Point, ways: tuple[Point, ...], side: int) -> Iterator[Point]:
    steps = (way for way in ways for _ in range(side))
    return accumulate(steps, lambda at, way: (at[0] + way[0], at[1] + way[1]), initial=start)


def read_match_grid(sight: Sight) -> MatchGrid:
    laid = read_matches(sight)
    # In either lattice, every match lies at a multiple of 30° to the rows.
    way = cmath.rect(1, cmath.phase(sum((end - start) ** 12 for start, end in laid)) / 12)
    matches = [(start / way, end / way) for start, end in laid]
    slanted = any(0.3 < abs((end - start).real) < 0.7 for start, end in matches)
    shape, ends = "triangle" if slanted else "square", [end for match in matches for end in match]
    left, top = min(end.real for end in ends), min(end.imag for end in ends)
    places = ((2 * (end.real - left), (end.imag - top) / _RISE[shape]) for end in ends)
    points = [(whole(x, "a column", 0.3), whole(y, "a row")) for x, y in places]
    pairs = zip(points[::2], points[1::2], strict=True)
    edges = frozenset((min(pair), max(pair)) for pair in pairs)
    xs, ys = zip(*points, strict=True)
    return MatchGrid(shape, edges, Level(math.ceil(max(xs) / 2), max(ys)))
