"""Immutable outlines made of lines and cubic Béziers."""

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from scenegraph.geometry import curves
from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.measuring import Ruler
from scenegraph.geometry.paint import FillRule, check_choice
from scenegraph.geometry.pen import Contour, Pen
from scenegraph.geometry.rounded import Rounded
from scenegraph.lazy import lazy

T = TypeVar("T")
Rules = FillRule | tuple[FillRule, FillRule]  # for both paths, or one for each

_MEMO_SIZE = 16


@dataclass(frozen=True)
class Path:
    """An outline. Make one with the static methods, and join several with `+`."""

    contours: tuple[Contour, ...] = ()
    # What a constructor knows, which lets boxes be found without polygon arithmetic.
    # solid: the fill reaches every extreme of the outline. smooth: closed, without a corner.
    _solid: bool = field(default=False, compare=False, repr=False)
    _smooth: bool = field(default=False, compare=False, repr=False)
    _rounded: Rounded | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        total = 0.0
        try:
            if isinstance(self.contours, str):
                raise TypeError
            for start, segments, _ in self.contours:
                total += start[0] + start[1]
                for segment in segments:
                    for x, y in segment:
                        total += x + y
        except (TypeError, ValueError):
            raise TypeError(
                "Path() takes contours; use Path.from_svg(data) for SVG path data, "
                "and Path.polyline(points) or Path.polygon(points) for points"
            ) from None
        _check_finite(total)

    @staticmethod
    def _made(contours: Iterable[Contour], **known: Any) -> "Path":
        """Of contours that have been checked, with any fields and lazy values that are known."""
        path = object.__new__(Path)
        vars(path).update(known, contours=tuple(contours))
        return path

    @staticmethod
    @lru_cache(maxsize=192)
    def from_svg(data: str) -> "Path":
        """The outline that SVG path data describes."""
        pen = Pen()
        pen.trace_svg(data)
        return Path(tuple(pen.contours))

    @staticmethod
    def line(start: Point, end: Point) -> "Path":
        (x0, y0), (x1, y1) = start, end
        _check_finite((x0 := float(x0)) + (y0 := float(y0)) + (x1 := float(x1)) + (y1 := float(y1)))
        return Path._made((Contour((x0, y0), (((x1, y1),),), False),), _is_straight_line=True)

    @staticmethod
    def polyline(points: Iterable[Point], *, closed: bool = False) -> "Path":
        corners = [(float(x), float(y)) for x, y in points]
        if len(corners) < 2:
            raise ValueError(f"a line needs at least two points, not {len(corners)}")
        if closed and corners[-1] != corners[0]:
            corners.append(corners[0])
        _check_finite(sum(map(sum, corners)))
        return Path._made((Contour(corners[0], tuple(zip(corners[1:])), closed),))

    @staticmethod
    def polygon(points: Iterable[Point]) -> "Path":
        return Path.polyline(points, closed=True)

    @staticmethod
    def bezier(start: Point, *points: Point) -> "Path":
        """A quadratic (three points) or a cubic (four)."""
        if len(points) not in (2, 3):
            raise ValueError(f"a Bézier has three or four points, not {len(points) + 1}")
        pen = Pen()
        pen.moveTo(start)
        (pen.qCurveTo if len(points) == 2 else pen.curveTo)(*((x, y) for x, y in points))
        pen.endPath()
        return Path(tuple(pen.contours))

    @staticmethod
    @lru_cache(maxsize=512)
    def rect(x: float, y: float, width: float, height: float, radius: float = 0) -> "Path":
        """A rectangle from its top left corner; `radius` rounds the corners."""
        _check_sizes(width=width, height=height, radius=radius)
        box = Box(float(x), float(y), float(x + width), float(y + height))
        r = min(radius, width / 2, height / 2)
        if not r:
            rounded = Rounded(box, 0) if width and height else None
            contours = Path.polygon(box.corners).contours
            return Path._made(contours, _solid=bool(rounded), _rounded=rounded, _bounds=box)
        _check_finite(x + y + r)
        pen, core = Pen(), box.grown(-r)
        for i, center in enumerate(core.corners):
            pen.arc(Affine(r, 0, 0, r, *center), 180 + 90 * i, 90, connect=i > 0)
        pen.closePath()
        return Path._made(
            pen.contours,
            _solid=True,
            _smooth=True,
            _rounded=Rounded(core, r),
            _bounds=core.grown(r),
        )

    @staticmethod
    def circle(radius: float, center: Point = (0, 0)) -> "Path":
        return Path.ellipse(radius, radius, center)

    @staticmethod
    @lru_cache(maxsize=512)
    def _ellipse(rx: float, ry: float, x: float, y: float) -> "Path":
        _check_finite(x + y + rx + ry)
        pen, core, solid = Pen(), Box(*(float(x), float(y)) * 2), bool(rx and ry)
        pen.arc(Affine(rx, 0, 0, ry, x, y), 0, 360, connect=False)
        pen.closePath()
        rounded = Rounded(core, rx) if solid and rx == ry else None
        return Path._made(
            pen.contours, _solid=solid, _smooth=solid, _rounded=rounded, _bounds=core.grown(rx, ry)
        )

    @staticmethod
    def ellipse(rx: float, ry: float, center: Point = (0, 0)) -> "Path":
        _check_sizes(radius=min(rx, ry))
        return Path._ellipse(rx, ry, *center)

    @staticmethod
    def arc(radius: float, start: float, sweep: float, center: Point = (0, 0)) -> "Path":
        """An open circular arc. Angles are from the x axis, and a positive sweep is clockwise."""
        _check_sizes(radius=radius, sweep=abs(sweep))
        pen = Pen()
        pen.arc(Affine(radius, 0, 0, radius, *center), start, _one_turn(sweep), connect=False)
        pen.endPath()
        return Path(tuple(pen.contours))

    @staticmethod
    def sector(
        radius: float, start: float, sweep: float, center: Point = (0, 0), *, inner: float = 0
    ) -> "Path":
        """A slice of a disc, or of a ring when `inner` is a radius."""
        _check_sizes(radius=radius, inner=inner, sweep=abs(sweep))
        sweep = _one_turn(sweep)
        whole = abs(sweep) == 360
        pen = Pen()
        pen.arc(Affine(radius, 0, 0, radius, *center), start, sweep, connect=False)
        if whole:
            pen.closePath()
        if inner:
            pen.arc(Affine(inner, 0, 0, inner, *center), start + sweep, -sweep, connect=not whole)
        elif not whole:
            pen.lineTo((center[0], center[1]))
        if inner or not whole:
            pen.closePath()
        return Path(tuple(pen.contours), _solid=bool(sweep) and radius != inner)

    def __add__(self, other: "Path") -> "Path":
        return Path.joined((self, other))

    @staticmethod
    def joined(paths: "Iterable[Path]") -> "Path":
        """The contours of several paths as one."""
        return Path._made([contour for path in paths for contour in path.contours])

    def union(self, other: "Path", rule: Rules = "nonzero") -> "Path":
        """What either path fills. The result fills the same under both rules."""
        return self._combined(other, rule, operator.or_)

    def intersection(self, other: "Path", rule: Rules = "nonzero") -> "Path":
        """What both paths fill. Where they only touch, that is nothing."""
        return self._combined(other, rule, operator.and_)

    def difference(self, other: "Path", rule: Rules = "nonzero") -> "Path":
        """What this path fills and the other does not."""
        return self._combined(other, rule, operator.gt)

    def _combined(self, other: "Path", rule: Rules, keep: Callable[[bool, bool], bool]) -> "Path":
        from scenegraph.geometry import combining

        rules = rule if isinstance(rule, tuple) and len(rule) == 2 else (rule, rule)
        for choice in rules:
            check_choice("a fill rule", choice, FillRule)
        # Of a winding number, every bit counts under one rule and the last bit under the other.
        ours, theirs = (1 if choice == "evenodd" else -1 for choice in rules)
        contours = combining.combined(
            self.contours, _contours(other), lambda a, b: keep(bool(a & ours), bool(b & theirs))
        )
        return Path(contours, _solid=True)

    def crossings(self, other: "Path") -> list[Point]:
        """Where the two outlines cross or touch, in order along this one.

        A stretch that they share gives its two ends.
        """
        from scenegraph.geometry import combining

        return combining.crossings(self.contours, _contours(other))

    @property
    def length(self) -> float:
        """Of all its contours, with the lines that close them."""
        return self._ruler.length

    def point_at(self, distance: float) -> Point:
        """The point at a distance from the start. On a single closed contour, distances wrap."""
        return self._ruler.at(distance)[0]

    def tangent_at(self, distance: float) -> Point:
        """The unit vector along the path there. At a corner, it is the one that leaves."""
        return self._ruler.at(distance)[1]

    @lazy
    def _ruler(self) -> Ruler:
        return Ruler(self.contours)

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave the memo behind: it holds Cairo objects, which cannot be pickled."""
        return Path, (self.contours, self._solid, self._smooth, self._rounded)

    def transformed(self, matrix: Affine) -> "Path":
        a, b, c, d, e, f = matrix
        contours = []
        for start, segments, closed in self.contours:
            moved = [
                tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in s]) for s in segments
            ]
            contours.append(Contour(matrix(start), tuple(moved), closed))
        return Path(tuple(contours), _solid=self._solid and a * d != b * c)

    def bounds(self, matrix: Affine = IDENTITY) -> Box | None:
        """The exact box of the outline under a transform, or None for an empty path."""
        if matrix.b or matrix.c:
            return self._measure(matrix)
        # Without rotation or shear, the same points of the outline stay extreme.
        return self._bounds and self._bounds.stretched(matrix)

    def flattened(self, tolerance: float) -> list[list[Point]]:
        """Each contour as a polyline within `tolerance` of it."""
        lines = []
        for start, segments, _ in self.contours:
            points = [start]
            for segment in segments:
                if len(segment) == 3:
                    points += curves.between((points[-1], *segment), tolerance)
                points.append(segment[-1])
            lines.append(points)
        return lines

    def _winding(self, point: Point, clearance: Point = (0, 0)) -> int | None:
        """How often the outline winds round a point; None if it may come within `clearance`."""
        if self._rounded:
            return self._rounded.winding(point, clearance)
        (x, y), (dx, dy) = point, clearance
        left, top, right, bottom = x - dx, y - dy, x + dx, y + dy
        turns = 0
        for x0, y0, x1, y1, start, end in self._hulls:
            if y0 <= bottom and y1 >= top and x1 >= left:
                if x0 <= right:
                    return None
                turns += 1 if start <= y < end else -1 if end <= y < start else 0
        return turns

    def _memo(self, key: Hashable, make: Callable[["Path"], T]) -> T:
        """Something derived from this path, made once and kept with it."""
        memo = self._kept
        value: T | None = memo.get(key)
        if value is None:
            if len(memo) >= _MEMO_SIZE:
                memo.clear()
            value = memo[key] = make(self)
        return value

    @lazy
    def _kept(self) -> dict[Hashable, Any]:
        return {}

    @lazy
    def _is_straight_line(self) -> bool:
        segments = self.contours[0].segments if len(self.contours) == 1 else ()
        return len(segments) == 1 == len(segments[0])

    @lazy
    def _is_rectilinear(self) -> bool:
        """Whether all its lines are level or upright, with those that would close it."""
        for start, segments, _ in self.contours:
            x, y = start
            for (u, v), *more in (*segments, (start,)):
                if more or (u != x and v != y):
                    return False
                x, y = u, v
        return True

    @lazy
    def _hulls(self) -> list[tuple[float, ...]]:
        """A box round each segment and each contour's closing line, then the y of its ends."""
        hulls: list[tuple[float, ...]] = []
        for start, segments, closed in self.contours:
            at = start
            for segment in segments if closed else (*segments, (start,)):
                if len(segment) == 1:
                    (x0, y0), (x1, y1) = at, segment[0]
                    (x0, x1), rises = (x0, x1) if x0 < x1 else (x1, x0), y1 < y0
                    hulls.append((x0, y1, x1, y0, y0, y1) if rises else (x0, y0, x1, y1, y0, y1))
                else:
                    xs, ys = zip(at, *segment, strict=True)
                    hulls.append((min(xs), min(ys), max(xs), max(ys), ys[0], ys[-1]))
                at = segment[-1]
        return hulls

    @lazy
    def _bounds(self) -> Box | None:
        return self._measure(IDENTITY)

    def _measure(self, matrix: Affine) -> Box | None:
        segments = [segment for _, run, _ in self.contours for segment in run]
        ends = [start for start, _, _ in self.contours] + [segment[-1] for segment in segments]
        controls = [point for segment in segments if len(segment) == 3 for point in segment[:2]]
        if matrix is not IDENTITY:
            ends, controls = matrix.map(ends), matrix.map(controls)
        if not ((box := Box.around(ends)) and controls):
            return box
        # A curve can pass the box of the ends only where one of its controls does.
        (x0, y0, x1, y1), beyond = box, [box]
        if all(inside := [x0 <= x <= x1 and y0 <= y <= y1 for x, y in controls]):
            return box
        for cubic, first, second in zip(self._cubics(), inside[::2], inside[1::2], strict=True):
            if not (first and second):
                p, q, r, s = matrix.map(cubic)
                beyond += (Box(*point, *point) for point in curves.extremes((p, q, r, s)))
        return Box.union(beyond)

    def _cubics(self) -> Iterator[tuple[Point, ...]]:
        for at, segments, _ in self.contours:
            for segment in segments:
                if len(segment) == 3:
                    yield at, *segment
                at = segment[-1]


def _contours(other: Path) -> tuple[Contour, ...]:
    if not isinstance(other, Path):
        raise TypeError(f"expected a Path, not {type(other).__name__}; a Shape or Text has .path")
    return other.contours


def _check_finite(total: float) -> None:
    if not math.isfinite(total):
        raise ValueError("a path's coordinates must be finite, not NaN or infinite")


def _check_sizes(**sizes: float) -> None:
    for name, size in sizes.items():
        if not 0 <= size < math.inf:
            raise ValueError(f"{name} must be finite and not negative, not {size}")


def _one_turn(sweep: float) -> float:
    return max(-360.0, min(360.0, sweep))
