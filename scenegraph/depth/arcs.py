"""Arcs of circles in space, as a view sees them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenegraph.depth.space import Array
from scenegraph.geometry.pen import Contour

TURN = 2 * math.pi
_STEPS = 256  # to a turn, in the polygons by which occlusion is judged
SAG = 1 - math.cos(math.pi / _STEPS)  # how far they stray, as a share of the radius
_CUBICS = 16  # to a turn


class Arc(NamedTuple):
    """The points centre + u·cos θ + v·sin θ, whose rows in `axes` are homogeneous."""

    axes: Array
    start: float = 0
    end: float = TURN

    def _homogeneous(self, angles: Array) -> Array:
        center, u, v = self.axes
        points: Array = center + np.cos(angles)[:, None] * u + np.sin(angles)[:, None] * v
        return points

    def at(self, angles: Sequence[float] | Array) -> Array:
        """Rows of x, y and nearness."""
        points = self._homogeneous(np.asarray(angles))
        return points[:, :3] / points[:, 3:]

    def _angles(self, to_a_turn: int) -> Array:
        count = math.ceil(abs(self.end - self.start) / TURN * to_a_turn - 1e-9) or 1
        return self.start + np.arange(count + 1) * ((self.end - self.start) / count)

    @property
    def points(self) -> Array:
        return self.at(self._angles(_STEPS))

    @property
    def is_a_point(self) -> bool:
        return not self.axes[1].any()

    def part(self, first: float, last: float) -> "Arc":
        """From one share of its sweep to another."""
        sweep = self.end - self.start
        return Arc(self.axes, self.start + first * sweep, self.start + last * sweep)

    def shifted(self, offset: Array) -> "Arc":
        return self._replace(axes=self.axes + np.outer(self.axes[:, 3], (*offset, 0)))

    @property
    def contour(self) -> Contour:
        """Cubics that have its ends and its tangents there."""
        if self.is_a_point:
            return Contour(tuple(self.at([0])[0, :2].tolist()), (), False)
        angles = self._angles(_CUBICS)
        points = self._homogeneous(angles)
        speeds = self._homogeneous(angles + TURN / 4) - self.axes[0]
        ends = points[:, :2] / points[:, 3:]
        reach = 4 / 3 * math.tan((angles[1] - angles[0]) / 4)
        handles = reach * (speeds[:, :2] - ends * speeds[:, 3:]) / points[:, 3:]
        cubics = np.stack([(ends + handles)[:-1], (ends - handles)[1:], ends[1:]], axis=1).tolist()
        return Contour(tuple(ends[0].tolist()), tuple(tuple(map(tuple, c)) for c in cubics), False)


def closed(arcs: Sequence[Arc]) -> Contour:
    """Arcs joined by straight lines into a loop."""
    (start, segments, _), *others = (arc.contour for arc in arcs)
    for other in others:
        segments += ((other.start,), *other.segments)
    if not others:  # a whole turn, whose end misses its start only by rounding
        return Contour(start, (*segments[:-1], (*segments[-1][:2], start)), True)
    return Contour(start, (*segments, (start,)), True)
