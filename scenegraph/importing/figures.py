"""A shape element as nodes: its fill, its stroke and its markers, in their order."""

import math

from scenegraph.geometry.affine import IDENTITY, Affine
from scenegraph.geometry.paint import Stroke
from scenegraph.geometry.path import Path
from scenegraph.importing import markers, paints, transforms, values
from scenegraph.importing.document import Element
from scenegraph.importing.limits import unsupported
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.values import Length
from scenegraph.nodes.base import Group, Node, Shape


def painted(reading: Reading, element: Element, place: Place, path: Path) -> Node:
    """A hidden shape has no paint, but keeps its address and counts in bounding boxes."""
    style = place.style
    if style.visibility == "hidden":
        return Shape(path)
    if style.stroke_dasharray and "pathLength" in element.attrib:
        place = _with_measured_dashes(element, place, path)
    fill = paints.fill_of(reading, place, path.bounds)
    stroke = paints.stroke_of(reading, place, path.bounds)
    rule = style.clip_rule if place.clipping else style.fill_rule
    marks: list[Node] = []
    if (style.marker_start or style.marker_mid or style.marker_end) and not place.clipping:
        marks = markers.markers(reading, element, place, path)
    if stroke and style.stroke_linejoin != stroke.join:
        _check_joins(element, place, path)
    to_page = place.to_page if style.vector_effect != "none" else None
    dots = _square_dots(path, stroke) if stroke and stroke.cap == "square" else []
    order = style.paint_order
    is_parted = fill and stroke and order.index("stroke") != order.index("fill") + 1
    parts: dict[str, list[Node]] = {"fill": [], "stroke": [], "markers": marks}
    if stroke and (is_parted or to_page):
        parts["fill"] = [Shape(path, fill=fill, fill_rule=rule)] if fill else []
        parts["stroke"] = [_stroked(path, stroke, to_page or IDENTITY), *dots]
    else:
        shape = Shape(path, fill=fill, stroke=stroke, fill_rule=rule)
        if not (marks or dots):
            return shape
        parts["stroke" if stroke else "fill"] = [shape, *dots]
    nodes = [node for part in order for node in parts[part]]
    return nodes[0] if len(nodes) == 1 else Group(*nodes)


def _stroked(path: Path, stroke: Stroke, to_page: Affine) -> Node:
    """With a pen whose width is in the units that `to_page` leads to."""
    if to_page is IDENTITY or transforms.is_flat(to_page):
        return Shape(path, stroke=stroke)
    line = Shape(path.transformed(to_page), stroke=paints.moved_stroke(stroke, to_page))
    return line.transform(to_page.inverse())


def _square_dots(path: Path, stroke: Stroke) -> list[Node]:
    """SVG gives a contour of no length an upright square cap, where Cairo draws nothing."""
    side = stroke.width
    points = [contour.start for contour in path.contours if contour.is_point]
    dots = [Path.rect(x - side / 2, y - side / 2, side, side) for x, y in points]
    return [Shape(Path.joined(dots), fill=stroke.paint)] if dots else []


def _with_measured_dashes(element: Element, place: Place, path: Path) -> Place:
    """`pathLength` is the length of the whole outline in the units of the dashes."""
    if (claimed := element.read("pathLength", values.number, 0.0)) <= 0:
        return place
    style, factor = place.style, path.length / claimed
    offset, *dashes = (
        length if length.unit else Length(length.value * factor)
        for length in (style.stroke_dashoffset, *style.stroke_dasharray)
    )
    return place.styled(style.changed(stroke_dashoffset=offset, stroke_dasharray=tuple(dashes)))


def _check_joins(element: Element, place: Place, path: Path) -> None:
    """SVG 2's joins are plain mitres until one is over the limit, or for `arcs`, meets a curve."""
    style = place.style
    turn = max(abs(vertex.turn) for vertex in markers.vertices(element, place, path))
    curved = any(len(segment) == 3 for contour in path.contours for segment in contour.segments)
    too_long = style.stroke_miterlimit * math.cos(math.radians(turn / 2)) < 1
    if too_long or (style.stroke_linejoin == "arcs" and curved and turn > 1):
        raise unsupported(f"stroke-linejoin: {style.stroke_linejoin}")
