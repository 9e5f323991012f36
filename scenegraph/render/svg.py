"""SVG that keeps the tree. Text is outlines, with its characters as the element's title."""

import base64
import hashlib
import io
import re
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from scenegraph.geometry.affine import IDENTITY
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Leaf, Node
from scenegraph.nodes.image import Image
from scenegraph.paint import Color, LinearGradient, Paint, RadialGradient
from scenegraph.placing.placement import Placement
from scenegraph.text.node import Text

if TYPE_CHECKING:
    from scenegraph.placing.scene import Scene

Attributes = dict[str, str | float | None]

_XMLNS = "http://www.w3.org/2000/svg"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def document(scene: "Scene", scale: float) -> str:
    writer = _Writer()
    width, height = scene.size
    body: list[str] = []
    if scene.background.a:
        paint = writer.paint("fill", scene.background)
        body.append(_element("rect", {"width": width, "height": height, **paint}))
    opened: list[Placement] = []
    for placement in scene.placements:
        while opened and opened[-1]._end <= placement.index:
            opened.pop()
            body.append("</g>")
        node = placement.node
        common: Attributes = {
            "data-address": placement.address if node.name else None,
            "transform": None if node.matrix == IDENTITY else f"matrix({_numbers(node.matrix)})",
            "opacity": None if node.opacity == 1 else node.opacity,
        }
        if isinstance(node, Leaf):
            body.append(writer.leaf(node, common))
        else:
            body.append(f"<g{_attributes(common | writer.clip(node))}>")
            opened.append(placement)
    root: Attributes = {
        "xmlns": _XMLNS,
        "width": width * scale,
        "height": height * scale,
        "viewBox": _numbers(scene.canvas),
    }
    lines = ["", "<defs>", *writer.definitions.values(), "</defs>", *body, *["</g>"] * len(opened)]
    return _element("svg", root, "\n".join(lines) + "\n") + "\n"


class _Writer:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def define(self, tag: str, attributes: Attributes, content: str = "") -> str:
        """Ids come from the content, so that pictures inlined in one page never disagree on one."""
        key = "d" + hashlib.sha256(_element(tag, attributes, content).encode()).hexdigest()[:12]
        self.definitions[key] = _element(tag, {"id": key, **attributes}, content)
        return key

    def clip(self, node: Node) -> Attributes:
        if not isinstance(node, Group) or node.clip is None:
            return {}
        outline = _element("path", {"d": _data(node.clip), "clip-rule": node.clip_rule})
        return {"clip-path": f"url(#{self.define('clipPath', {}, outline)})"}

    def paint(self, role: str, paint: Paint | None) -> Attributes:
        if paint is None:
            return {role: "none"}
        if isinstance(paint, Color):
            return {role: paint.hex[:7], f"{role}-opacity": None if paint.a == 1 else paint.a}
        if isinstance(paint, LinearGradient):
            tag, names, values = "linearGradient", "x1 y1 x2 y2", [*paint.start, *paint.end]
        else:
            assert isinstance(paint, RadialGradient)
            tag, names = "radialGradient", "cx cy r fx fy"
            values = [*paint.center, paint.radius, *paint.focus]
        place: Attributes = dict(zip(names.split(), values, strict=True))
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
        return _element("path", attributes | {"d": _data(node.path)}, title)


def _data(path: Path) -> str:
    return "".join(
        f"M{_numbers(start)}"
        + "".join("LC"[len(s) > 1] + _numbers(v for point in s for v in point) for s in segments)
        + "Z" * closed
        for start, segments, closed in path.contours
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
