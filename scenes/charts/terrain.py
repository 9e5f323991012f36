"""Invented hills and hollows, as closed contour lines that never come too near each other."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.affinity import translate

from scenegraph import Point, polar
from scenes.style.rng import Rng

SPACING = 20  # px: the least between neighbouring contours
_ROUNDING = 15  # px: the radius of the smallest loop, and of the sharpest bend
_RIDGE, _DRIFT = 26, 8  # px: a summit's longest arm, and how much further a gentle slope runs
_MARGIN = 34  # px left clear round the map, for labels


class Loop(NamedTuple):
    """A contour, `height` intervals above the outermost. The ground falls into a `hollow` one."""

    area: Polygon
    height: int
    hollow: bool = False


def _summits(
    rng: Rng, size: tuple[int, int], grid: tuple[int, int]
) -> Iterator[tuple[int, shapely.Geometry]]:
    """Short bent ridges on a loose grid, each with its height and with room for its slopes."""
    for cell in product(*map(range, grid)):
        height = rng.integer(2, 6 if size[1] > 600 else 4) + (grid[1] == 1)
        reach = _MARGIN + _RIDGE + _ROUNDING + (SPACING + _DRIFT - 3) * height
        x, y = (
            min(max(side * (index + rng.uniform(0.25, 0.75)) / count, reach), side - reach)
            for side, index, count in zip(size, cell, grid, strict=True)
        )
        bearing = rng.uniform(0, 360)
        one, other = (polar(rng.uniform(6, _RIDGE), bearing + turn) for turn in (0, 140))
        ridge = translate(LineString([one, (0, 0), other]), x, y)
        yield height, ridge.buffer(2 * _ROUNDING, quad_segs=5)


def _shrunk(swollen: Sequence[shapely.Geometry]) -> list[Polygon]:
    """The union of some pieces that are `_ROUNDING` too large, which rounds its inner corners.

    Its holes are filled, and parts that nearly touch are joined by a saddle.
    """
    while True:
        merged = shapely.get_parts(shapely.union_all(swollen))
        filled = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(merged)))
        shrunk = filled.simplify(0.3).buffer(-_ROUNDING, quad_segs=4)
        parts = [Polygon(part.exterior) for part in shapely.get_parts(shrunk) if part.area > 500]
        near = [(a, b) for a, b in combinations(parts, 2) if a.dwithin(b, SPACING - 4)]
        if not near:
            return parts
        swollen = [*merged, *(shapely.shortest_line(*pair).buffer(12 + _ROUNDING) for pair in near)]


def relief(rng: Rng, size: tuple[int, int], grid: tuple[int, int], hollows: int) -> list[Loop]:
    """From the top down, each contour is the last one spread out, by more on one side."""
    summits, loops, areas = [*_summits(rng, size, grid)], list[Loop](), list[Polygon]()
    for height in range(max(top for top, _ in summits), -1, -1):
        spread = [area.buffer(SPACING + _ROUNDING, quad_segs=5) for area in areas]
        drifted = [translate(area, *polar(_DRIFT, rng.uniform(0, 360))) for area in spread]
        areas = _shrunk([*spread, *drifted, *(ridge for top, ridge in summits if top == height)])
        loops += (Loop(area, height) for area in areas)
    return _sunk(rng, loops, hollows)


def _sunk(rng: Rng, loops: Sequence[Loop], count: int) -> list[Loop]:
    """Some summits become craters: their last few contours lead down again."""
    loops = [*loops]
    for i in rng.shuffled(range(len(loops))):
        rim = loops[i]
        if not count or rim.height < 2 or rim.area.length > 520:
            continue
        inner = [j for j, loop in enumerate(loops) if rim.area.covers(loop.area)]
        if len(inner) <= 3 and not any(loops[j].hollow for j in inner):
            for j in inner:
                loops[j] = Loop(loops[j].area, 2 * rim.height - 1 - loops[j].height, hollow=True)
            count -= 1
    return loops


def inside(area: Polygon, along: float, depth: float) -> Point:
    """The point `depth` px in from an outline, at some distance along it."""
    ring = area.exterior
    shares = [(along + step) % ring.length for step in (-3, 0, 3)]
    (x0, y0), (x, y), (x1, y1) = shapely.get_coordinates(ring.interpolate(shares)).tolist()
    reach = depth / math.hypot(x1 - x0, y1 - y0) * (1 if ring.is_ccw else -1)
    return x - (y1 - y0) * reach, y + (x1 - x0) * reach


def stations(rng: Rng, loops: Sequence[Loop]) -> Iterator[Point]:
    """Endless points, each plainly between two contours and clear of their ticks."""
    lines = shapely.MultiLineString([loop.area.exterior for loop in loops])
    while True:
        loop = rng.choice(loops)
        at = inside(loop.area, rng.uniform(0, loop.area.length), 12 if loop.hollow else 10)
        if lines.distance(shapely.Point(at)) > 7.5:
            yield round(at[0], 1), round(at[1], 1)


def crosses_plainly(start: Point, end: Point, loops: Sequence[Loop]) -> bool:
    """Whether a straight walk grazes no contour: a little to either side, it crosses as many."""
    length = math.dist(start, end)
    dx, dy = 6 * (start[1] - end[1]) / length, 6 * (end[0] - start[0]) / length
    walk, rings = LineString([start, end]), [loop.area.exterior for loop in loops]
    rings = [ring for ring, gap in zip(rings, walk.distance(rings), strict=True) if gap < 7]
    counts = (
        shapely.get_num_coordinates(translate(walk, side * dx, side * dy).intersection(rings))
        for side in (-1, 0, 1)
    )
    return all((one == other).all() for one, other in pairwise(counts))
