"""Transform lists, their origins, and the fitting of a viewBox into a viewport."""

import math
import re
from collections.abc import Callable

from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point, direction
from scenegraph.geometry.pen import NUMBER
from scenegraph.importing import values
from scenegraph.importing.limits import unsupported
from scenegraph.importing.values import HALF, WHOLE, ZERO, Invalid, Length

Measure = Callable[[Length, int], float]  # a length along x (0) or y (1), in pixels

_ARGUMENT = re.compile(rf"{NUMBER}[a-zA-Z%]*+|[^\s,]++")
_SPATIAL = ("matrix3d", "translate3d", "scale3d", "rotate3d", "rotatex", "rotatey", "perspective")
_EDGES = {"left": ZERO, "top": ZERO, "center": HALF, "right": WHOLE, "bottom": WHOLE}
_ASPECT = re.compile(
    r"\s*(?:defer\s+)?(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?\s*"
)
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


def transform(text: str, measure: Measure) -> Affine:
    """The attribute's syntax or CSS's."""
    matrix = IDENTITY
    for name, arguments in values.functions(text) if text.strip() != "none" else ():
        matrix = _step(name, _ARGUMENT.findall(arguments), measure).then(matrix)
    return matrix


def _step(name: str, arguments: list[str], measure: Measure) -> Affine:
    match name, arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Affine(*map(values.number, arguments))
        case "translate", [x, y]:
            return shift(measure(values.length(x), 0), measure(values.length(y), 1))
        case (("translate" | "translatex"), [x]):
            return shift(measure(values.length(x), 0), 0)
        case "translatey", [y]:
            return shift(0, measure(values.length(y), 1))
        case "scale", [_] | [_, _]:
            return Affine(a=values.number(arguments[0]), d=values.number(arguments[-1]))
        case "scalex", [x]:
            return Affine(a=values.number(x))
        case "scaley", [y]:
            return Affine(d=values.number(y))
        case (("rotate" | "rotatez"), [turn]):
            return rotation(values.angle(turn))
        case "rotate", [turn, x, y]:
            return rotation(values.angle(turn)).about((values.number(x), values.number(y)))
        case "skew", [x, y]:
            return Affine(b=_slope(y), c=_slope(x))
        case (("skew" | "skewx"), [x]):
            return Affine(c=_slope(x))
        case "skewy", [y]:
            return Affine(b=_slope(y))
        case "translatez", [_]:
            return IDENTITY
    raise unsupported(f"the transform {name}()") if name in _SPATIAL else Invalid


def _slope(text: str) -> float:
    return math.tan(math.radians(values.angle(text)))


def shift(x: float, y: float) -> Affine:
    return Affine(1.0, 0.0, 0.0, 1.0, x, y) if x or y else IDENTITY


def rotation(degrees: float) -> Affine:
    cos, sin = direction(degrees)
    return Affine(cos, sin, -sin, cos)


def onto(box: Box) -> Affine:
    """From the unit square."""
    return Affine(box.width, 0, 0, box.height, box.x0, box.y0)


def is_flat(matrix: Affine) -> bool:
    """Whether it leaves things no area, so that they are not drawn."""
    a, b, c, d, _, _ = matrix
    return abs(a * d - b * c) <= 1e-12 * abs(a * d) + 1e-100 < math.inf


def position(text: str) -> tuple[Length, Length]:
    """A point of a box, such as `top left` or `50% 2px`."""
    parts = text.lower().split()
    if not 1 <= len(parts) <= 3:
        raise Invalid
    x, y = [*parts, "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    if x in ("top", "bottom") or y in ("left", "right"):
        raise Invalid
    return _EDGES.get(x) or values.length(x), _EDGES.get(y) or values.length(y)


def view_box(text: str) -> Box:
    parts = values.numbers(text)
    if len(parts) != 4 or min(parts[2:]) < 0:
        raise Invalid
    x, y, width, height = parts
    return Box(x, y, x + width, y + height)


def fitting(content: Box, size: Point, aspect: str | None) -> Affine:
    """Puts a box that has area into a viewport at the origin, as `preserveAspectRatio` says."""
    found = _ASPECT.fullmatch(aspect or "")
    across, down, cover = found.groups() if found else ("Mid", "Mid", "meet")
    sx, sy, x, y = size[0] / content.width, size[1] / content.height, 0.0, 0.0
    if across:
        sx = sy = max(sx, sy) if cover == "slice" else min(sx, sy)
        x = _SHARES[across] * (size[0] - sx * content.width)
        y = _SHARES[down] * (size[1] - sy * content.height)
    return Affine(sx, 0.0, 0.0, sy, x - sx * content.x0, y - sy * content.y0)


def has_area(box: Box | None) -> bool:
    return box is not None and box.width > 0 and box.height > 0
