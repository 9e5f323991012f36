"""Distances along an outline."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Point
from scenegraph.geometry.curves import Cubic
from scenegraph.geometry.pen import Contour

# Gauss-Legendre's rule of three points, as times and weights.
_RULE = ((0.5 - math.sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + math.sqrt(0.15), 5 / 18))
_PRECISION = 1e-9  # as a share of a curve's length


class Ruler:
    """Contours end to end. The jump from one to the next has no length."""

    def __init__(self, contours: Sequence[Contour]) -> None:
        self.is_loop = len(contours) == 1 and contours[0].closed
        steps = [step for contour in contours for step in _steps(contour) if step[0]]
        self._steps = [step[1:] for step in steps]
        *self._starts, self.length = accumulate((step[0] for step in steps), initial=0.0)

    def at(self, distance: float) -> tuple[Point, Point]:
        """The point and the unit tangent. At a corner, the tangent is the one that leaves it."""
        if not self._steps:
            raise ValueError("a path of no length has no point or tangent at a distance")
        slack = 1e-6 * self.length  # an arc's length is known no better
        if not -slack <= distance <= self.length + slack:
            if not (self.is_loop and math.isfinite(distance)):
                raise ValueError(f"{distance} is not a distance along a path {self.length:g} long")
            distance %= self.length
        index = max(0, bisect_right(self._starts, distance) - 1)
        (cubic, first, last), rest = self._steps[index], distance - self._starts[index]
        time = curves.solve(lambda t: _length(cubic, first, t) - rest, first, last)
        return curves.point_at(cubic, time), curves.tangent_at(cubic, time)


def _steps(contour: Contour) -> Iterator[tuple[float, Cubic, float, float]]:
    """Stretches of curve that the rule measures well, each with its length and its span of t."""
    at = contour.start
    for segment in contour.segments:
        if len(segment) == 1:
            yield math.dist(at, segment[0]), curves.straight(at, segment[0]), 0.0, 1.0
        else:
            cubic = at, segment[0], segment[1], segment[2]
            allowed = _PRECISION * sum(math.dist(*side) for side in pairwise(cubic))
            # A curve halts only where it turns back, and the rule must not straddle a halt.
            pending = [*pairwise((0.0, *sorted(curves.turning_times(cubic)), 1.0))][::-1]
            while pending:
                first, last = pending.pop()
                middle, whole = (first + last) / 2, _length(cubic, first, last)
                halves = _length(cubic, first, middle) + _length(cubic, middle, last)
                if abs(whole - halves) > allowed:
                    pending += (middle, last), (first, middle)
                else:
                    yield whole, cubic, first, last
        at = segment[-1]


def _length(cubic: Cubic, first: float, last: float) -> float:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = cubic
    total = 0.0
    for share, weight in _RULE:
        t = first + share * (last - first)
        a, b, c = (1 - t) ** 2, 2 * (1 - t) * t, t * t
        x = a * (x1 - x0) + b * (x2 - x1) + c * (x3 - x2)
        y = a * (y1 - y0) + b * (y2 - y1) + c * (y3 - y2)
        total += weight * math.hypot(x, y)
    return 3 * total * (last - first)
