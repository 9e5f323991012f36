"""Points, boxes and affine transforms. y points down and angles are degrees, clockwise."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

_new = tuple.__new__  # builds a named tuple in half the time of its constructor

_COMPASS = {
    "top_left": (0.0, 0.0),
    "top": (0.5, 0.0),
    "top_right": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottom_left": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottom_right": (1.0, 1.0),
}


def direction(degrees: float) -> Point:
    """The unit vector at an angle from the x axis, exact at quarter turns."""
    if not math.isfinite(degrees):
        raise ValueError(f"an angle must be finite, not {degrees}")
    if degrees % 90 == 0:
        return ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))[int(degrees // 90) % 4]
    radians = math.radians(degrees)
    return math.cos(radians), math.sin(radians)


def polar(radius: float, degrees: float) -> Point:
    """The point at a distance and an angle from the origin."""
    x, y = direction(degrees)
    return radius * x, radius * y


class Box(NamedTuple):
    """An upright rectangle."""

    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Box | None":
        """The smallest box that holds the points, or None when there are none."""
        columns = tuple(zip(*points, strict=True))
        if not columns:
            return None
        xs, ys = columns
        return _new(Box, (min(xs), min(ys), max(xs), max(ys)))

    @staticmethod
    def union(boxes: "Iterable[Box | None]") -> "Box | None":
        """The smallest box that holds the boxes, or None when there are none."""
        present = filter(None, boxes)
        if (first := next(present, None)) is None:
            return None
        left, top, right, bottom = first
        for x0, y0, x1, y1 in present:  # comparisons are several times quicker than min and max
            left, right = x0 if x0 < left else left, x1 if x1 > right else right
            top, bottom = y0 if y0 < top else top, y1 if y1 > bottom else bottom
        return _new(Box, (left, top, right, bottom))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def center(self) -> Point:
        x0, y0, x1, y1 = self
        return (x0 + x1) / 2, (y0 + y1) / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Clockwise from the top left."""
        x0, y0, x1, y1 = self
        return (x0, y0), (x1, y0), (x1, y1), (x0, y1)

    def point(self, name: str) -> Point:
        """A corner, the middle of a side, or the centre: "top_left", "top", "center" and so on."""
        if name not in _COMPASS:
            raise ValueError(f"unknown anchor {name!r}; a box has {', '.join(_COMPASS)}")
        u, v = _COMPASS[name]
        return self.x0 + u * self.width, self.y0 + v * self.height

    def grown(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        x0, y0, x1, y1 = self
        return _new(Box, (x0 - dx, y0 - dy, x1 + dx, y1 + dy))

    def stretched(self, matrix: "Affine") -> "Box":
        """The box round its corners under a transform. If that turns it, it grows."""
        a, b, c, d, e, f = matrix
        x0, y0, x1, y1 = self
        if b or c:
            x, y, w, h = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2, (y1 - y0) / 2
            x, y = a * x + c * y + e, b * x + d * y + f
            w, h = abs(a) * w + abs(c) * h, abs(b) * w + abs(d) * h
            return _new(Box, (x - w, y - h, x + w, y + h))
        x0, x1 = (x0, x1) if a > 0 else (x1, x0)
        y0, y1 = (y0, y1) if d > 0 else (y1, y0)
        return _new(Box, (a * x0 + e, d * y0 + f, a * x1 + e, d * y1 + f))

    def intersection(self, other: "Box") -> "Box | None":
        (x0, y0, x1, y1), (left, top, right, bottom) = self, other
        x0, x1 = x0 if x0 > left else left, x1 if x1 < right else right
        y0, y1 = y0 if y0 > top else top, y1 if y1 < bottom else bottom
        return _new(Box, (x0, y0, x1, y1)) if x0 <= x1 and y0 <= y1 else None

    def covers(self, other: Sequence[float]) -> bool:
        x0, y0, x1, y1 = other
        return self.x0 <= x0 and self.y0 <= y0 and x1 <= self.x1 and y1 <= self.y1


class Affine(NamedTuple):
    """Maps (x, y) to (a·x + c·y + e, b·x + d·y + f), as SVG's `matrix()` does."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def __call__(self, point: Point) -> Point:
        a, b, c, d, e, f = self
        x, y = point
        return a * x + c * y + e, b * x + d * y + f

    def map(self, points: Iterable[Point]) -> list[Point]:
        a, b, c, d, e, f = self
        return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]

    def then(self, outer: "Affine") -> "Affine":
        """This transform followed by `outer`."""
        if self is IDENTITY:
            return outer
        if outer is IDENTITY:
            return self
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        if not (q or r) and p == s == 1:
            return _new(Affine, (a, b, c, d, e + t, f + u))
        x, y = p * e + r * f + t, q * e + s * f + u
        return _new(Affine, (p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, x, y))

    def _shifted(self, dx: float, dy: float) -> "Affine":
        a, b, c, d, e, f = self
        return _new(Affine, (a, b, c, d, e + dx, f + dy))

    def about(self, center: Point) -> "Affine":
        """The same transform with `center` in place of the origin."""
        x, y = center
        if x == y == 0:
            return self
        return IDENTITY._shifted(-x, -y).then(self)._shifted(x, y)

    def inverse(self) -> "Affine":
        a, b, c, d, e, f = self
        det = a * d - b * c
        x, y = (c * f - d * e) / det, (b * e - a * f) / det
        return _new(Affine, (d / det, -b / det, -c / det, a / det, x, y))

    def _checked(self) -> "Affine":
        """This transform, if it is finite and can be undone."""
        a, b, c, d, e, f = self
        det = a * d - b * c
        if not math.isfinite(det + e + f):
            raise ValueError(f"a transform must be finite, not {tuple(self)}")
        if abs(det) <= 1e-12 * abs(a * d) + 1e-100:
            raise ValueError(f"the singular transform {tuple(self)} flattens everything to a line")
        return self

    @property
    def stretches(self) -> tuple[float, float]:
        """The least and the greatest factor by which a length is multiplied."""
        a, b, c, d, _, _ = self
        even, odd = math.hypot(a + d, b - c) / 2, math.hypot(a - d, b + c) / 2
        return abs(even - odd), even + odd


IDENTITY = Affine()
