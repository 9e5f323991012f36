"""Fills and strokes: colours, gradients and patterns."""

import copy
from collections.abc import Callable
from itertools import pairwise
from typing import cast

from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import (
    CLEAR,
    Color,
    Gradient,
    Join,
    LinearGradient,
    Paint,
    RadialGradient,
    Spread,
    Stroke,
)
from scenegraph.importing import transforms, values
from scenegraph.importing.document import Element
from scenegraph.importing.limits import MAX_LINKS, SEGMENTS_PER_NODE, over_limit, unsupported
from scenegraph.importing.reading import Place, Reading, transform_of
from scenegraph.importing.style import BLACK
from scenegraph.importing.values import HALF, WHOLE, ZERO, Link
from scenegraph.nodes.pattern import Pattern

Bounds = Callable[[], Box | None]  # of what is painted, which is found only when it is needed
Stops = list[tuple[float, Color]]

_GRADIENTS = ("linearGradient", "radialGradient")
_COMMON = ("gradientUnits", "gradientTransform", "spreadMethod")
_VARYING = "varying"  # a context paint that is a gradient or a pattern


def fill_of(reading: Reading, place: Place, bounds: Bounds) -> Paint | None:
    if place.clipping:
        return BLACK
    return _paint(reading, place.style.fill, place.style.fill_opacity, place, bounds)


def stroke_of(reading: Reading, place: Place, bounds: Bounds) -> Stroke | None:
    style = place.style
    if style.stroke == "none" or place.clipping:
        return None
    paint = _paint(reading, style.stroke, style.stroke_opacity, place, bounds)
    if paint is None:
        return None

    def stroke() -> Stroke:
        dash = [place.pixels(length) for length in style.stroke_dasharray]
        reading.budget.draw(len(dash) / SEGMENTS_PER_NODE)
        join = style.stroke_linejoin if style.stroke_linejoin in ("round", "bevel") else "miter"
        return Stroke(
            paint,
            place.pixels(style.stroke_width),
            cap=style.stroke_linecap,
            join=cast(Join, join),
            miter_limit=style.stroke_miterlimit,
            dash=dash if any(dash) else (),
            dash_offset=place.pixels(style.stroke_dashoffset),
        )

    is_flat = isinstance(paint, Color)
    return reading.once((style, place.viewport, paint), stroke) if is_flat else stroke()


def context_of(place: Place) -> tuple[Color | str, Color | str]:
    """What `context-fill` and `context-stroke` mean in an element's markers, or in its copy."""
    meanings = dict(zip(("context-fill", "context-stroke"), place.context, strict=True))
    meanings["currentcolor"] = place.style.color

    def meaning(paint: Color | Link | str) -> Color | str:
        if isinstance(paint, str):
            return meanings.get(paint, paint)
        return _VARYING if isinstance(paint, Link) else paint

    return meaning(place.style.fill), meaning(place.style.stroke)


def moved(paint: Paint, matrix: Affine) -> Paint:
    """The paint for an outline whose coordinates have been transformed."""
    if not isinstance(paint, Gradient | Pattern):
        return paint
    new = copy.copy(paint)
    vars(new)["matrix"] = paint.matrix.then(matrix)
    return new


def moved_stroke(stroke: Stroke | None, matrix: Affine) -> Stroke | None:
    if stroke is None or isinstance(stroke.paint, Color):
        return stroke
    new = copy.copy(stroke)
    vars(new)["paint"] = moved(stroke.paint, matrix)
    return new


def _paint(
    reading: Reading, paint: Color | Link | str, opacity: float, place: Place, bounds: Bounds
) -> Paint | None:
    if isinstance(paint, Link):
        if server := reading.find(paint.target, "pattern", *_GRADIENTS):
            make = _pattern if server.kind == "pattern" else _gradient
            if (found := make(reading, server, opacity, place, bounds)) is not None:
                return found
        paint = paint.fallback
    if isinstance(paint, str) and paint.startswith("context-"):
        paint = place.context[paint == "context-stroke"]
        if paint == _VARYING:
            raise unsupported("a gradient or a pattern as context-fill or context-stroke")
    if paint == "none":
        return None
    color = place.style.solid(paint)
    return color if opacity == 1 else color.faded(opacity)


def _template(reading: Reading, server: Element) -> tuple[Element, Element]:
    """A server with the attributes that it takes through `href`, and the one with its content."""

    def merge() -> tuple[Element, Element]:
        chain, kinds = [server], _GRADIENTS if server.kind in _GRADIENTS else ("pattern",)
        while (base := reading.find(chain[-1].href, *kinds)) and base not in chain:
            chain.append(base)
            if len(chain) > MAX_LINKS:
                raise over_limit("too long a chain of gradients or patterns", MAX_LINKS)
        merged = Element(server.tag, server.kind, {}, server.parent, server.line)
        for base in reversed(chain):
            pairs = base.attrib.items()
            merged.attrib |= {k: v for k, v in pairs if base.kind == server.kind or k in _COMMON}

        def is_content(child: Element) -> bool:
            if server.kind == "pattern":
                return child.kind not in ("", "title", "desc", "metadata")
            return child.kind == "stop"

        return merged, next((base for base in chain if any(map(is_content, base))), server)

    return reading.once(("template", server), merge)


def _placing(element: Element, home: Place, attribute: str) -> Affine:
    """A transform that flattens a paint is invalid, and so is ignored."""
    matrix = transform_of(element, home, attribute)
    return IDENTITY if transforms.is_flat(matrix) else matrix


def _stops(reading: Reading, holder: Element) -> Stops:
    stops: Stops = []
    for stop in holder:
        if stop.kind == "stop":
            style = reading.style_of(stop)
            offset = max(stop.read("offset", values.share, 0.0), stops[-1][0] if stops else 0)
            stops.append((offset, style.solid(style.stop_color).faded(style.stop_opacity)))
    reading.budget.draw(len(stops) / SEGMENTS_PER_NODE)
    # Of several stops at one offset, only the first and the last show.
    offsets = [None, *(offset for offset, _ in stops), None]
    inner = (a == b == c for (a, b), (_, c) in pairwise(pairwise(offsets)))
    return [stop for stop, hidden in zip(stops, inner, strict=True) if not hidden]


def _gradient(
    reading: Reading, server: Element, opacity: float, place: Place, bounds: Bounds
) -> Paint | None:
    """None if it cannot paint this shape, so that the fallback does."""
    element, holder = _template(reading, server)
    stops = reading.once(("stops", holder), lambda: _stops(reading, holder))
    stops = stops if opacity == 1 else [(at, color.faded(opacity)) for at, color in stops]
    if len(stops) < 2:
        return stops[0][1] if stops else None
    home = reading.home(server, place)
    if home.style.color_interpolation == "linearrgb":
        raise unsupported("color-interpolation: linearRGB on a gradient")
    matrix = _placing(element, home, "gradientTransform")
    if element.get("gradientUnits") != "userSpaceOnUse":
        if not ((box := bounds()) and transforms.has_area(box)):
            return None
        home, matrix = home.in_box(), matrix.then(transforms.onto(box))
    spread = cast(Spread, element.read("spreadMethod", values.keyword("reflect repeat"), "pad"))
    if spread == "repeat":  # Cairo would blend the last stop into the next round's first
        stops = [(0, stops[0][1]), *stops, (1, stops[-1][1])]
    length = home.length
    if server.kind == "linearGradient":
        start = length(element, "x1"), length(element, "y1")
        end = length(element, "x2", WHOLE), length(element, "y2")
        if start == end:
            return stops[-1][1]
        return LinearGradient(start, end, stops, spread=spread, matrix=matrix)
    x, y, radius = (length(element, name, HALF) for name in ("cx", "cy", "r"))
    focus = length(element, "fx", values.Length(x)), length(element, "fy", values.Length(y))
    inner = max(0, length(element, "fr"))
    if radius <= 0:
        return stops[-1][1]
    if (focus, inner) == ((x, y), radius):  # one colour within the circle, and another outside
        inner *= 0.9999
    return RadialGradient(
        (x, y), radius, stops, focus=focus, focus_radius=inner, spread=spread, matrix=matrix
    )


def _pattern(
    reading: Reading, server: Element, opacity: float, place: Place, bounds: Bounds
) -> Paint | None:
    element, holder = _template(reading, server)
    if holder in reading.active:
        return CLEAR
    home, view = reading.home(server, place), element.read("viewBox", transforms.view_box, None)
    tile_in_box = element.get("patternUnits") != "userSpaceOnUse"
    content_in_box = element.get("patternContentUnits") == "objectBoundingBox" and not view
    box = bounds() if tile_in_box or content_in_box else Box(0, 0, 1, 1)
    if not (box and transforms.has_area(box)):
        return None
    tile = (home.in_box() if tile_in_box else home).rectangle(element, ZERO, ZERO, ZERO, ZERO)
    if not transforms.has_area(tile) or (view and not transforms.has_area(view)):
        return None
    tile = tile.stretched(transforms.onto(box)) if tile_in_box else tile
    inner = Affine(a=box.width, d=box.height) if content_in_box else IDENTITY
    size = tile.width, tile.height
    if view:
        inner = transforms.fitting(view, size, element.get("preserveAspectRatio"))
    matrix = transforms.shift(*tile[:2]).then(_placing(element, home, "patternTransform"))
    content = reading.content(holder, reading.home(holder, place))
    if not content.children:
        return None
    return reading.once(  # shapes that share a pattern share the pixels of its tile
        (id(content), inner, opacity, size, matrix),
        lambda: Pattern(content.transform(inner).faded(opacity), (0, 0, *size), matrix=matrix),
    )
