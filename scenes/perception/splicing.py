"""Joins smooth rings into long loops, by turning some crossings into near misses."""

import cmath
import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Point
from scenes.perception.spacing import snapped
from scenes.style.rng import Rng

_REACH = 31  # px round a crossing that are redrawn, and that no third line may enter
_TURNS = math.radians(58), math.radians(125)  # less leaves no clear gap, and more makes a cusp
_ALONG = np.linspace(0, 1, 9)[1:-1]


class Splice(NamedTuple):
    """Two lines arrive at a crossing, and each leaves by the other's way. Points are numbered."""

    crossing: complex
    arriving: tuple[int, int]
    leaving: tuple[int, int]


class Splicer:
    def __init__(self, rings: Sequence[shapely.LinearRing]) -> None:
        self._rings = np.array(rings)
        points, self._owners = shapely.get_coordinates(self._rings, return_index=True)
        self._points = points.view(complex).ravel()

    def splices(self, rng: Rng) -> Iterator[Splice]:
        """Each makes one loop of two. Short loops are joined first, so that none stays plain."""
        near = shapely.STRtree(self._rings).query(self._rings, "intersects").T.tolist()
        pairs, fair = rng.shuffled((a, b) for a, b in near if a < b), cache(self._fair)
        loops, made = [{ring} for ring in range(len(self._rings))], list[complex]()
        for longest, (one, other) in product((2, 3, 4, 6, 12), pairs):
            if one in loops[other] or len(joined := loops[one] | loops[other]) > longest:
                continue
            for splice in fair(one, other):
                if all(abs(splice.crossing - earlier) > 2 * _REACH for earlier in made):
                    made.append(splice.crossing)
                    loops = [
                        joined if ring in joined else before for ring, before in enumerate(loops)
                    ]
                    yield splice
                    break

    def _fair(self, one: int, other: int) -> list[Splice]:
        found, points = [], self._points
        for x, y in shapely.get_coordinates(self._rings[one] & self._rings[other]).tolist():
            near = np.flatnonzero(abs(points - (crossing := complex(x, y))) < _REACH)
            breaks = np.flatnonzero(near[1:] - near[:-1] > 1).tolist()
            if len(breaks) != 1:
                continue
            a, b, c, d = ends = near[[0, breaks[0], breaks[0] + 1, -1]].tolist()
            if self._owners[ends].tolist() != [one, one, other, other]:
                continue
            corners = ((points[a], points[d]), (points[c], points[b]))
            turns = (cmath.phase((end - crossing) / (crossing - start)) for start, end in corners)
            arms = abs(points[ends] - crossing)
            if arms.min() > _REACH / 2 and all(_TURNS[0] < abs(turn) < _TURNS[1] for turn in turns):
                found.append(Splice(crossing, (a, c), (d, b)))
        return found

    def loops(self, splices: Sequence[Splice]) -> tuple[shapely.LinearRing, ...]:
        firsts = np.flatnonzero(np.diff(self._owners, prepend=-1)).tolist()
        lasts = [first - 1 for first in (*firsts[1:], len(self._points))]
        # Where each stretch stops: the point that the next starts at, and the points in between.
        stops = {last: (first, self._points[:0]) for first, last in zip(firsts, lasts, strict=True)}
        for crossing, arriving, leaving in splices:
            for start, end in zip(arriving, leaving, strict=True):
                before, after = self._points[[start, end]] - crossing
                stops[start] = end, crossing + before * (1 - _ALONG) ** 2 + after * _ALONG**2
        order, found = sorted(stops), []
        while stops:
            start, parts = next(iter(stops.values()))[0], []
            while (stop := order[bisect_left(order, start)]) in stops:
                onward, bend = stops.pop(stop)
                parts += [self._points[start : stop + (len(bend) > 0)], bend]
                start = onward
            found.append(snapped(np.concatenate(parts).view(float).reshape(-1, 2)))
        return tuple(found)


def lone_point(rng: Rng, rings: Sequence[shapely.LinearRing], index: int) -> Point | None:
    """A point of one ring that no other stretch of line comes near, if there is one."""
    points = shapely.get_coordinates(rings).view(complex).ravel()
    for x, y in rng.sample(shapely.get_coordinates(rings[index])[::4].tolist(), 12):
        near = np.flatnonzero(abs(points - complex(x, y)) < _REACH)
        if near[-1] - near[0] < len(near):
            return round(x), round(y)
    return None
