"""SVG that keeps the tree. Text is outlines, under unseen characters that can be selected."""

import base64
import hashlib
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import Color, LinearGradient, Paint, RadialGradient
from scenegraph.geometry.pen import Contour
from scenegraph.nodes.base import Group, Leaf, Node
from scenegraph.nodes.effects import Blend, Blur, Mask
from scenegraph.nodes.image import Image
from scenegraph.nodes.pattern import Pattern
from scenegraph.placing.display_list import DisplayList
from scenegraph.render import svg_text
from scenegraph.render.view import View
from scenegraph.text.letters import Passage
from scenegraph.text.node import Text

Attributes = dict[str, str | float | None]

_XMLNS = "http://www.w3.org/2000/svg"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UNSEEN_TEXT: Attributes = {
    "data-selectable": "",
    "fill": "none",
    "pointer-events": "all",  # or a mouse would pass through what has no paint
    "opacity": 0.5,  # of a selection's highlight, which lies over the outlines
    "font-family": "sans-serif",
    "font-size": svg_text.EM,
}


def document(
    display: DisplayList,
    view: View,
    background: Color,
    passages: Sequence[Passage],
    *,
    cropped: bool,
) -> str:
    """If `cropped`, what lies outside the view is left out. The `passages` can be selected."""
    writer, box = _Writer(), view.box
    body: list[str] = []
    place: Attributes = {"x": box.x0 or None, "y": box.y0 or None}
    if background.a:
        size: Attributes = {"width": box.width, "height": box.height}
        body.append(_element("rect", place | size | writer.paint("fill", background)))
    rows: Iterable[int] = range(len(display.nodes))
    if cropped:
        rows = _with_ancestors(display, display.index.touching(box.grown(display.spill)))
    body += writer.elements(display, rows, named=True)
    if passages:  # apart from the tree, so that no named element's box counts it
        body += [f"<g{_attributes(_UNSEEN_TEXT)}>", *map(_selectable, passages), "</g>"]
    root: Attributes = {
        "xmlns": _XMLNS,
        **_size(view),
        "viewBox": _numbers((box.x0, box.y0, box.width, box.height)),
    }
    lines = ["", "<defs>", *writer.definitions.values(), "</defs>", *body]
    return _element("svg", root, "\n".join(lines) + "\n") + "\n"


def _size(view: View) -> Attributes:
    (width, height), paper = view.size, view.paper
    if paper is None:
        return {"width": width, "height": height}
    sides = {"width": paper.width, "height": paper.width * height / width}
    return {name: _numbers([side]) + paper.unit for name, side in sides.items()}


def _selectable(passage: Passage) -> str:
    frame, spans = svg_text.frame_of(passage), []
    for text, x, y, size, length, turn in svg_text.stretches(passage, frame):
        attributes: Attributes = {
            "x": round(x),
            "y": round(y),
            "font-size": None if round(size) == svg_text.EM else round(size),
            "rotate": round(turn) or None,
            "textLength": length and math.ceil(length),
            "lengthAdjust": "spacingAndGlyphs" if length else None,
        }
        spans.append(_element("tspan", attributes, _escape(text)))
    return _element("text", {"transform": _matrix(frame)}, "".join(spans))


def _with_ancestors(display: DisplayList, leaves: Iterable[int]) -> list[int]:
    rows: set[int] = set()
    for row in leaves:
        while row >= 0 and row not in rows:
            rows.add(row)
            row = display.parents[row]
    return sorted(rows)


class _Writer:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def define(self, tag: str, attributes: Attributes, content: str = "") -> str:
        """Ids come from the content, so that pictures inlined in one page never disagree on one."""
        key = "d" + hashlib.sha256(_element(tag, attributes, content).encode()).hexdigest()[:12]
        self.definitions[key] = _element(tag, {"id": key, **attributes}, content)
        return key

    def elements(self, display: DisplayList, rows: Iterable[int], *, named: bool) -> Iterator[str]:
        ends: list[int] = []  # of the groups that are open
        for row in rows:
            while ends and ends[-1] <= row:
                ends.pop()
                yield "</g>"
            node = display.nodes[row]
            common: Attributes = {
                "data-address": display.addresses[row] if named and node.name else None,
                "transform": _matrix(node.matrix),
                "opacity": None if node.opacity == 1 else node.opacity,
            }
            if isinstance(node, Leaf):
                yield self.leaf(node, common)
            else:
                yield f"<g{_attributes(common | self.clip(node) | self.effect(display, row))}>"
                ends.append(display.ends[row])
        yield from ["</g>"] * len(ends)

    def drawing(self, node: Node) -> str:
        """The content of a mask or a pattern."""
        display = DisplayList(node)
        return "".join(self.elements(display, range(len(display.nodes)), named=False))

    def effect(self, display: DisplayList, row: int) -> Attributes:
        if (effect := display.effects.get(row)) is None:
            return {}
        if isinstance(effect, Blend):
            return {"style": f"mix-blend-mode:{effect.mode};isolation:isolate"}
        reach = display.index.of(row).grown(display.spill + 1)
        box = (
            reach.stretched(display.affines[row].inverse()) if reach.width > 0 else Box(0, 0, 1, 1)
        )
        area: Attributes = {"x": box.x0, "y": box.y0, "width": box.width, "height": box.height}
        if isinstance(effect, Mask):
            area |= {"maskUnits": "userSpaceOnUse", "style": f"mask-type:{effect.mode}"}
            return {"mask": f"url(#{self.define('mask', area, self.drawing(effect.node))})"}
        area |= {"filterUnits": "userSpaceOnUse", "color-interpolation-filters": "sRGB"}
        return {"filter": f"url(#{self.define('filter', area, _primitive(effect))})"}

    def clip(self, node: Node) -> Attributes:
        if not isinstance(node, Group) or node.clip is None:
            return {}
        outline = _element("path", {"d": _data(node.clip.contours), "clip-rule": node.clip_rule})
        return {"clip-path": f"url(#{self.define('clipPath', {}, outline)})"}

    def paint(self, role: str, paint: Paint | None) -> Attributes:
        if paint is None:
            return {role: "none"}
        if isinstance(paint, Color):
            return {role: paint.hex[:7], f"{role}-opacity": None if paint.a == 1 else paint.a}
        if isinstance(paint, Pattern):
            x, y, width, height = *paint.tile[:2], paint.tile.width, paint.tile.height
            tile: Attributes = {"x": x, "y": y, "width": width, "height": height}
            tile |= {"patternUnits": "userSpaceOnUse", "patternTransform": _matrix(paint.matrix)}
            content = self.drawing(paint.node.translate(-x, -y))
            return {role: f"url(#{self.define('pattern', tile, content)})"}
        if isinstance(paint, LinearGradient):
            tag, names, values = "linearGradient", "x1 y1 x2 y2", [*paint.start, *paint.end]
        else:
            assert isinstance(paint, RadialGradient)
            tag, names = "radialGradient", "cx cy r fx fy"
            values = [*paint.center, paint.radius, *paint.focus]
        place: Attributes = dict(zip(names.split(), values, strict=True))
        place["fr"] = getattr(paint, "focus_radius", 0) or None
        place["spreadMethod"] = None if paint.spread == "pad" else paint.spread
        place["gradientTransform"] = _matrix(paint.matrix)
        stops = "".join(
            _element("stop", {"offset": at, "stop-color": color.hex[:7], "stop-opacity": color.a})
            for at, color in paint.stops
        )
        return {
            role: f"url(#{self.define(tag, place | {'gradientUnits': 'userSpaceOnUse'}, stops)})"
        }

    def leaf(self, node: Leaf, attributes: Attributes) -> str:
        if isinstance(node, Image):
            file = io.BytesIO()
            node._pixels.image().save(file, "PNG", compress_level=1)  # more is slow on a photo
            attributes["width"], attributes["height"] = node._from_pixels(node._pixels.size)
            attributes["preserveAspectRatio"] = "none"
            attributes["image-rendering"] = None if node.smooth else "optimizeSpeed"
            attributes["href"] = (
                "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
            )
            return _element("image", attributes)
        attributes |= self.paint("fill", node.fill)
        attributes["fill-rule"] = None if node.fill_rule == "nonzero" else node.fill_rule
        if pen := node.stroke:
            attributes |= self.paint("stroke", pen.paint) | {
                "stroke-width": pen.width,
                "stroke-linecap": None if pen.cap == "butt" else pen.cap,
                "stroke-linejoin": None if pen.join == "miter" else pen.join,
                "stroke-miterlimit": None if pen.miter_limit == 4 else pen.miter_limit,
                "stroke-dasharray": _numbers(pen.dash) or None,
                "stroke-dashoffset": pen.dash_offset or None,
            }
        title = _element("title", {}, _escape(node.text)) if isinstance(node, Text) else ""
        contours = node.path.contours
        # Of a contour of no length we paint a round cap alone. Viewers differ, unless told so.
        if pen and (dots := [contour for contour in contours if contour.is_point]):
            contours = tuple(contour for contour in contours if not contour.is_point)
            if pen.cap == "round":
                lines = _element("path", {"d": _data(contours)})
                caps = _element("path", {"d": _data(dots), "stroke-dasharray": "none"})
                return _element("g", attributes, title + lines + caps)
        return _element("path", attributes | {"d": _data(contours)}, title)


def _primitive(blur: Blur) -> str:
    deviation: Attributes = {"stdDeviation": _numbers(blur.deviation)}
    if blur.color is None:
        return _element("feGaussianBlur", deviation)
    offset: Attributes = {"dx": blur.offset[0], "dy": blur.offset[1]}
    flood: Attributes = {"flood-color": blur.color.hex[:7], "flood-opacity": blur.color.a}
    return _element("feDropShadow", deviation | offset | flood)


def _matrix(matrix: Affine) -> str | None:
    return None if matrix == IDENTITY else f"matrix({_numbers(matrix)})"


def _data(contours: Iterable[Contour]) -> str:
    return "".join(
        f"M{_numbers(start)}"
        + "".join("LC"[len(s) > 1] + _numbers(v for point in s for v in point) for s in segments)
        + "Z" * closed
        for start, segments, closed in contours
    )


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value + 0.0:.9g}" for value in values)


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _attributes(attributes: Attributes) -> str:
    return "".join(
        f' {name}="{_escape(value) if isinstance(value, str) else _numbers([value])}"'
        for name, value in attributes.items()
        if value is not None
    )


def _element(tag: str, attributes: Attributes, content: str = "") -> str:
    return f"<{tag}{_attributes(attributes)}" + (f">{content}</{tag}>" if content else "/>")
