"""Arithmetic on cubic Béziers and elliptical arcs."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from scenegraph.geometry.affine import Affine, Point, direction

Cubic = tuple[Point, Point, Point, Point]

# Cubics of this sweep stay within 4e-7 of the radius: 0.05 px at a radius of 135,000 px.
_ARC_STEP = 30.0


def point_at(cubic: Cubic, t: float) -> Point:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = cubic
    s = 1 - t
    a, b, c, d = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
    return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3


def tangent_at(cubic: Cubic, t: float) -> Point:
    """The unit tangent. Where the curve halts, it is the direction just beside `t`."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = cubic
    for u in (t, t + (1e-7 if t < 0.5 else -1e-7)):
        a, b, c = (1 - u) ** 2, 2 * (1 - u) * u, u * u
        x = a * (x1 - x0) + b * (x2 - x1) + c * (x3 - x2)
        y = a * (y1 - y0) + b * (y2 - y1) + c * (y3 - y2)
        if length := math.hypot(x, y):
            return x / length, y / length
    return 1.0, 0.0


def turning_times(cubic: Cubic) -> list[float]:
    """The values of t between the ends at which x or y turns back."""
    times = []
    for p0, p1, p2, p3 in zip(*cubic, strict=True):
        if p0 <= p1 <= p2 <= p3 or p0 >= p1 >= p2 >= p3:
            continue
        a, b, c = p3 - p0 + 3 * (p1 - p2), p0 - 2 * p1 + p2, p1 - p0
        discriminant = b * b - a * c
        if discriminant >= 0:
            # This form of the quadratic formula holds its precision as `a` nears zero.
            q = -(b + math.copysign(math.sqrt(discriminant), b))
            times += [t for t in (q / a if a else 0, c / q if q else 0) if 0 < t < 1]
    return times


def extremes(cubic: Cubic) -> list[Point]:
    """The points at those values."""
    return [point_at(cubic, t) for t in turning_times(cubic)]


def chord_count(cubic: Cubic, tolerance: float) -> int:
    """How many equal steps of t keep the chords within `tolerance` of the curve."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = cubic
    bend = max(
        math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2),
        math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3),
    )
    return max(1, math.ceil(math.sqrt(0.75 * bend / tolerance)))


def between(cubic: Cubic, tolerance: float) -> list[Point]:
    """The corners of those chords, less the two ends."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = cubic
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _weights(chord_count(cubic, tolerance))
    ]


@lru_cache(maxsize=64)
def _weights(count: int) -> list[tuple[float, float, float, float]]:
    steps = ((i / count, 1 - i / count) for i in range(1, count))
    return [(s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t) for t, s in steps]


def arc_cubics(ellipse: Affine, start: float, sweep: float) -> list[tuple[Point, ...]]:
    """The controls and ends of cubics along an arc of the unit circle, mapped by `ellipse`."""
    points = iter(ellipse.map(_unit_arc(start, sweep)))
    return [*zip(points, points, points, strict=True)]


@lru_cache(maxsize=32)
def _unit_arc(start: float, sweep: float) -> list[Point]:
    count = max(1, math.ceil(abs(sweep) / _ARC_STEP - 1e-9))
    k = 4 / 3 * math.tan(math.radians(sweep / count) / 4)
    (x0, y0), points = direction(start), list[Point]()
    for step in range(1, count + 1):
        x1, y1 = direction(start + sweep * step / count)
        points += (x0 - k * y0, y0 + k * x0), (x1 + k * y1, y1 - k * x1), (x1, y1)
        x0, y0 = x1, y1
    return points


def arc_between(
    start: Point, end: Point, radii: Point, rotation: float, *, large: bool, clockwise: bool
) -> tuple[Affine, float, float]:
    """An SVG arc as the arguments of `arc_cubics`. Radii too small to span the ends grow."""
    cos, sin = direction(rotation)
    axes = Affine(radii[0] * cos, radii[0] * sin, -radii[1] * sin, radii[1] * cos)
    # Where the ellipse is a circle, the chord's half length is the sine of half the sweep.
    x, y = axes.inverse()(((end[0] - start[0]) / 2, (end[1] - start[1]) / 2))
    half_chord = math.hypot(x, y)
    radius = max(1.0, half_chord)
    sweep = 2 * math.degrees(math.asin(half_chord / radius))
    sweep = (360 - sweep if large else sweep) * (1 if clockwise else -1)
    first = math.degrees(math.atan2(y, x)) - sweep / 2 - math.copysign(90, sweep)
    ellipse = Affine(radius, 0, 0, radius).then(axes)
    x, y = ellipse(direction(first))
    return ellipse._replace(e=start[0] - x, f=start[1] - y), first, sweep


def straight(start: Point, end: Point) -> Cubic:
    """A line as a cubic that runs at an even speed."""
    return start, _mix(start, end, 1 / 3), _mix(start, end, 2 / 3), end


def part(cubic: Cubic, first: float, last: float) -> Cubic:
    """The curve between two values of t, which runs backwards if they do."""

    def blossom(u: float, v: float, w: float) -> Point:
        p0, p1, p2 = (_mix(a, b, u) for a, b in pairwise(cubic))
        return _mix(_mix(p0, p1, v), _mix(p1, p2, v), w)

    a, b = first, last
    return blossom(a, a, a), blossom(a, a, b), blossom(a, b, b), blossom(b, b, b)


def _mix(a: Point, b: Point, t: float) -> Point:
    return b if t == 1 else (a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]))


def solve(function: Callable[[float], float], low: float, high: float) -> float:
    """Where a function changes sign between two values of t; if it does not, the nearer to zero."""
    below, above = function(low), function(high)
    if not (below < 0 < above or above < 0 < below):
        return low if abs(below) <= abs(above) else high
    for _ in range(100):  # false position, which halves the weight of an end that stays put
        t = high - above * (high - low) / (above - below)
        if abs(t - high) < 1e-15 or not (value := function(t)):
            break
        low, below = (low, below / 2) if (value < 0) == (above < 0) else (high, above)
        high, above = t, value
    return t
