"""Colours, gradients and strokes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from scenegraph.geometry.affine import IDENTITY, Affine, Point
from scenegraph.lazy import lazy

Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]
FillRule = Literal["nonzero", "evenodd"]
Spread = Literal["pad", "repeat", "reflect"]


class Color(NamedTuple):
    """An sRGB colour with straight alpha; every channel runs from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0

    @staticmethod
    def of(value: "str | Color") -> "Color":
        """Read "#rgb", "#rrggbb", "#rrggbbaa", "rgb(…)", "hsl(…)" or a CSS colour name."""
        if isinstance(value, str):
            return _parse(value)
        if not isinstance(value, Color):
            raise TypeError(f"a colour is a string or a Color, not {type(value).__name__}")
        r, g, b, a = value
        if not (0 <= r <= 1 and 0 <= g <= 1 and 0 <= b <= 1 and 0 <= a <= 1):
            raise ValueError(f"a colour's channels run from 0 to 1, not {tuple(value)}")
        return value

    @property
    def hex(self) -> str:
        return "#" + bytes(round(255 * v) for v in self[: 3 if self.a == 1 else 4]).hex()

    @property
    def luminance(self) -> float:
        """Relative luminance, as WCAG defines it."""
        r, g, b = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in self[:3])
        return float(0.2126 * r + 0.7152 * g + 0.0722 * b)

    def contrast(self, other: "Color") -> float:
        """The WCAG contrast ratio, from 1 to 21."""
        one, two = self.luminance + 0.05, other.luminance + 0.05
        return max(one / two, two / one)

    def mix(self, other: "str | Color", amount: float) -> "Color":
        """The colour that lies `amount` of the way to `other`."""
        (r, g, b, a), (r2, g2, b2, a2) = self, _parse(other) if isinstance(other, str) else other
        t = min(1.0, max(0.0, amount))
        return Color(r + (r2 - r) * t, g + (g2 - g) * t, b + (b2 - b) * t, a + (a2 - a) * t)

    def faded(self, opacity: float) -> "Color":
        return Color(self.r, self.g, self.b, self.a * opacity)

    def over(self, below: "Color") -> "Color":
        """This colour painted on top of another."""
        if self.a == 1 or not self.a:
            return self if self.a else below
        alpha = self.a + below.a * (1 - self.a)
        return below.mix(self, self.a / alpha)._replace(a=alpha)


CLEAR = Color(0.0, 0.0, 0.0, 0.0)
_HEX = re.compile(r"#(?:[0-9a-fA-F]{3,4}|(?:[0-9a-fA-F]{2}){3,4})")


@lru_cache(maxsize=1024)
def _parse(text: str) -> Color:
    if text == "transparent":
        return CLEAR
    if _HEX.fullmatch(text):
        digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
        return Color(*(channel / 255 for channel in bytes.fromhex(digits)))
    from PIL import ImageColor  # which is slow to load

    try:
        return Color.of(Color(*(channel / 255 for channel in ImageColor.getrgb(text))))
    except ValueError:
        raise ValueError(f"{text!r} is not a colour; write '#rrggbb' or a CSS name") from None


Stops = Sequence[str | Color] | Sequence[tuple[float, str | Color]]


class Texture:
    """A paint that varies from place to place."""


@dataclass(frozen=True, init=False)
class Gradient(Texture):
    """Colours along a parameter from 0 to 1, and beyond that as `spread` says.

    `matrix` places it in the coordinates of the shape that it paints.
    """

    stops: tuple[tuple[float, Color], ...]
    spread: Spread
    matrix: Affine

    def __init__(self, stops: Stops, spread: Spread, matrix: Affine) -> None:
        check_choice("spread", spread, Spread)
        if len(stops) < 2:
            raise ValueError("a gradient needs at least two stops")
        placed = tuple(
            (i / (len(stops) - 1), Color.of(stop))
            if isinstance(stop, str | Color)
            else (float(stop[0]), Color.of(stop[1]))
            for i, stop in enumerate(stops)
        )
        offsets = [offset for offset, _ in placed]
        if not all(low <= high for low, high in pairwise([0, *offsets, 1])):
            raise ValueError(f"a gradient's offsets must rise from 0 to 1, not {offsets}")
        matrix = matrix if matrix is IDENTITY else matrix._checked()
        vars(self).update(stops=placed, spread=spread, matrix=matrix)

    def _offset_at(self, point: Point) -> float:
        raise NotImplementedError

    def color_at(self, point: Point) -> Color:
        t = self._offset_at(point if self.matrix is IDENTITY else self.matrix.inverse()(point))
        if math.isnan(t):
            return CLEAR
        if self.spread != "pad":
            t = t % 1 if self.spread == "repeat" else 1 - abs(t % 2 - 1)
        for (t0, low), (t1, high) in pairwise(self.stops):
            if t < t1:
                return low if t <= t0 else low.mix(high, (t - t0) / (t1 - t0))
        return self.stops[-1][1]


@dataclass(frozen=True, init=False)
class LinearGradient(Gradient):
    """`stops` holds evenly spaced colours, or (offset, colour) pairs."""

    start: Point
    end: Point

    def __init__(
        self,
        start: Point,
        end: Point,
        stops: Stops,
        *,
        spread: Spread = "pad",
        matrix: Affine = IDENTITY,
    ) -> None:
        if not 0 < math.dist(start, end) < math.inf:
            raise ValueError(f"a gradient needs two different finite ends, not {start} and {end}")
        super().__init__(stops, spread, matrix)
        vars(self).update(start=tuple(start), end=tuple(end))

    def _offset_at(self, point: Point) -> float:
        (x0, y0), (x1, y1), (x, y) = self.start, self.end, point
        along = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
        return along / math.dist(self.start, self.end) ** 2


@dataclass(frozen=True, init=False)
class RadialGradient(Gradient):
    """Offset 0 is `focus_radius` from `focus` (by default the centre), and 1 is on the circle.

    Unless one of the two circles holds the other, it paints only the cone that touches both.
    """

    center: Point
    radius: float
    focus: Point
    focus_radius: float

    def __init__(
        self,
        center: Point,
        radius: float,
        stops: Stops,
        *,
        focus: Point | None = None,
        focus_radius: float = 0,
        spread: Spread = "pad",
        matrix: Affine = IDENTITY,
    ) -> None:
        focus = center if focus is None else focus
        span = math.dist(center, focus) + abs(radius - focus_radius)
        if not (radius > 0 and focus_radius >= 0 and 0 < span < math.inf):
            raise ValueError(
                "a radial gradient needs a finite, positive radius, and a focus that is finite "
                "and is not the same circle"
            )
        super().__init__(stops, spread, matrix)
        vars(self).update(
            center=tuple(center), radius=radius, focus=tuple(focus), focus_radius=focus_radius
        )

    def _offset_at(self, point: Point) -> float:
        x, y = point[0] - self.focus[0], point[1] - self.focus[1]
        dx, dy = self.center[0] - self.focus[0], self.center[1] - self.focus[1]
        inner, growth = self.focus_radius, self.radius - self.focus_radius
        a, b = growth**2 - dx * dx - dy * dy, x * dx + y * dy + inner * growth
        c = x * x + y * y - inner**2
        if a > 0:
            return (math.copysign(math.sqrt(max(0, b * b + a * c)), growth) - b) / a
        if b * b + a * c < 0 or not (a or b):
            return math.nan
        # Of the circles through the point, the last one whose radius is not negative paints it.
        root = math.sqrt(b * b + a * c)
        offsets = ((root - b) / a, (-root - b) / a) if a else (c / (2 * b),)
        return max((t for t in offsets if inner + growth * t >= 0), default=math.nan)

    @property
    def _is_cone(self) -> bool:
        return math.dist(self.center, self.focus) >= abs(self.radius - self.focus_radius)


Paint = Color | Texture


def as_paint(value: str | Paint) -> Paint:
    return value if isinstance(value, Texture) else Color.of(value)


def alpha_range(paint: Paint) -> tuple[float, float]:
    """The least and the greatest alpha of a paint."""
    if isinstance(paint, Color):
        return paint.a, paint.a
    if not isinstance(paint, Gradient):
        return 0, 1
    alphas = [color.a for _, color in paint.stops]
    partial = isinstance(paint, RadialGradient) and paint._is_cone
    return 0 if partial else min(alphas), max(alphas)


def check_choice(what: str, value: str, literal: Any) -> None:
    """Refuse a value that is not a member of a `Literal` type."""
    if value not in (choices := literal.__args__):
        raise ValueError(f"{what} must be one of {', '.join(choices)}, not {value!r}")


@dataclass(frozen=True, init=False)
class Stroke:
    """A pen. Its width and dashes are in the shape's own units, and transform with the shape."""

    paint: Paint
    width: float
    cap: Cap
    join: Join
    miter_limit: float
    dash: tuple[float, ...]
    dash_offset: float

    def __init__(
        self,
        paint: str | Paint = "#000",
        width: float = 1,
        *,
        cap: Cap = "butt",
        join: Join = "miter",
        miter_limit: float = 4,
        dash: Sequence[float] = (),
        dash_offset: float = 0,
    ) -> None:
        check_choice("cap", cap, Cap)
        check_choice("join", join, Join)
        if not 0 <= width < math.inf:
            raise ValueError(f"a stroke's width must be finite and not negative, not {width}")
        if not 1 <= miter_limit < math.inf:
            raise ValueError(f"miter_limit must be finite and at least 1, not {miter_limit}")
        lengths = tuple(map(float, dash)) * (1 + len(dash) % 2) if len(dash) else ()
        if lengths and not (min(lengths) >= 0 and 0 < sum(lengths) + 0 * dash_offset < math.inf):
            raise ValueError(f"dashes must be finite, not negative and not all zero, not {dash}")
        vars(self).update(
            paint=as_paint(paint),
            width=float(width),
            cap=cap,
            join=join,
            miter_limit=float(miter_limit),
            dash=lengths,
            dash_offset=dash_offset % sum(lengths) if lengths else 0.0,
        )

    @lazy
    def _form(self) -> tuple[Any, ...]:
        """All but its paint, so that pens of any colour share their geometry."""
        return self.width, self.cap, self.join, self.miter_limit, self.dash, self.dash_offset

    @lazy
    def reach(self) -> float:
        """The farthest that ink can lie from the path."""
        corner = self.miter_limit if self.join == "miter" else 1.0
        return self.width / 2 * max(corner, math.sqrt(2) if self.cap == "square" else 1.0)
