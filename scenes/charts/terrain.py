"""Invented hills and hollows, as closed contour lines that never come too near each other."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon

from scenegraph import Point, polar
from scenes.style.rng import Rng

Floats = NDArray[np.float64]

SPACING = 20  # px: the least between neighbouring contours
_ROUNDING = 15  # px: the radius of the smallest loop, and of the sharpest bend
_RIDGE, _DRIFT = 26, 3.5  # px: a summit's longest arm, and how far each contour is off centre
_NECK = 12  # px: the narrowest that an area may be, or it could pass for two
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
        reach = _MARGIN + _RIDGE + _ROUNDING + (SPACING + _DRIFT + 2) * height
        x, y = (
            min(max(side * (index + rng.uniform(0.25, 0.75)) / count, reach), side - reach)
            for side, index, count in zip(size, cell, grid, strict=True)
        )
        bearing = rng.uniform(0, 360)
        one, other = (polar(rng.uniform(6, _RIDGE), bearing + turn) for turn in (0, 140))
        ridge = LineString(np.add([one, (0, 0), other], (x, y)))
        yield height, ridge.buffer(2 * _ROUNDING, quad_segs=5)


_simplified = partial(shapely.simplify, preserve_topology=False)  # no outline is near another


def _filled(areas: shapely.Geometry) -> NDArray[Any]:
    return np.asarray(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(areas))))


def _shrunk(swollen: Sequence[shapely.Geometry]) -> list[Polygon]:
    """The union of some pieces that are `_ROUNDING` too large, which rounds its inner corners.

    Its holes are filled, and parts that nearly touch are joined by a saddle.
    """
    while True:
        merged = shapely.union_all(swollen)
        if any(part.interiors for part in shapely.get_parts(merged)):
            merged = shapely.union_all(_filled(merged))
        cores = _simplified(merged, 0.3).buffer(-_ROUNDING - _NECK / 2, quad_segs=4)
        # One by one, or two that barely overlap would join at a narrow neck.
        grown = shapely.buffer(shapely.get_parts(cores), _NECK / 2, quad_segs=3)
        shrunk = _filled(_simplified(grown, 0.15))
        parts = shrunk[shapely.area(shrunk) > 500]
        pairs = shapely.STRtree(parts).query(parts, "dwithin", SPACING - 4)
        if not (near := pairs[:, pairs[0] < pairs[1]]).size:
            return [*parts]
        swollen = [merged, *shapely.buffer(shapely.shortest_line(*parts[near]), 12 + _ROUNDING)]


def relief(rng: Rng, size: tuple[int, int], grid: tuple[int, int], hollows: int) -> list[Loop]:
    """From the top down, each contour is the last one spread out, by more on one side."""
    summits, loops, areas = [*_summits(rng, size, grid)], list[Loop](), list[Polygon]()
    for height in range(max(top for top, _ in summits), -1, -1):
        corners, owners = shapely.get_coordinates(areas, return_index=True)
        drifts = np.reshape([polar(_DRIFT, rng.uniform(0, 360)) for _ in areas], (-1, 2))
        moved = shapely.set_coordinates(shapely.MultiPolygon(areas), corners + drifts[owners])
        spread = moved.buffer(SPACING + _DRIFT + _ROUNDING, quad_segs=5)
        areas = _shrunk([spread, *(ridge for top, ridge in summits if top == height)])
        loops += (Loop(area, height) for area in areas)
    return _sunk(rng, loops, hollows)


def _sunk(rng: Rng, loops: Sequence[Loop], count: int) -> list[Loop]:
    """Some summits become craters: their last few contours lead down again."""
    loops, areas = [*loops], np.array([loop.area for loop in loops])
    for i in rng.shuffled(range(len(loops))):
        rim = loops[i]
        if not count or rim.height < 2 or rim.area.length > 520:
            continue
        inner = np.flatnonzero(shapely.covers(rim.area, areas)).tolist()
        if len(inner) <= 3 and not any(loops[j].hollow for j in inner):
            for j in inner:
                loops[j] = Loop(loops[j].area, 2 * rim.height - 1 - loops[j].height, hollow=True)
            count -= 1
    return loops


def inside(area: Polygon, along: Floats, *depths: float) -> list[Floats]:
    """For each depth in px, the points so far in from an outline, at some distances along it."""
    corners = shapely.get_coordinates(area).view(complex).ravel()
    run = np.cumsum(abs(np.diff(corners, prepend=corners[0])))
    before, on, after = (np.interp((along + step) % run[-1], run, corners) for step in (-3, 0, 3))
    inward = (after - before) / abs(after - before) * (1j if area.exterior.is_ccw else -1j)
    return [(on + depth * inward).view(float).reshape(-1, 2) for depth in depths]


def stations(rng: Rng, loops: Sequence[Loop], *, feet: bool) -> list[Point]:
    """Points plainly between two contours and clear of their ticks; with `feet`, near either."""
    slopes = []
    for area, height, hollow in loops:
        along = (np.arange(6) + rng.uniform()) * area.length / 6
        slopes += inside(area, along, *([12] if hollow else [10, -10] if feet and height else [10]))
    points = np.concatenate(slopes).round(1)
    lines = shapely.MultiLineString([loop.area.exterior for loop in loops])
    shapely.prepare(lines)
    return [(x, y) for x, y in points[~lines.dwithin(shapely.points(points), 7.5)].tolist()]


class Survey:
    """Finds where straight walks cross the outlines of some areas."""

    def __init__(self, areas: Sequence[Polygon]) -> None:
        corners, owners = shapely.get_coordinates(areas, return_index=True)
        self._corners, self._owners = corners.view(complex).ravel(), owners
        self._joined = owners[:-1] == owners[1:]

    def crossed(self, start: Point, end: Point, aside: float = 0, angle: float = 0) -> list[int]:
        """The area's index at each crossing of over so many degrees, on a walk moved px aside."""
        leg = complex(*end) - complex(*start)
        turned = (self._corners - complex(*start)) * (abs(leg) / leg)  # the walk now runs along x
        x, y = turned.real, turned.imag - aside
        left = y > 0
        (i,) = ((left[:-1] != left[1:]) & self._joined).nonzero()
        run = (x[i + 1] - x[i]) / (y[i] - y[i + 1])
        at, steep = x[i] + run * y[i], abs(run) * math.tan(math.radians(angle)) < 1
        return [*map(int, self._owners[i[(at > 0) & (at < abs(leg)) & steep]])]

    def is_plain(self, start: Point, end: Point) -> bool:
        """Whether a walk crosses at clear angles, and would cross the same a little to one side."""
        met = self.crossed(start, end, angle=20)
        return all(self.crossed(start, end, aside) == met for aside in (-6, 6, 0))
