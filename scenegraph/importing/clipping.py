"""Clip paths and masks."""

import math

from scenegraph.geometry.affine import IDENTITY, Box
from scenegraph.geometry.paint import FillRule
from scenegraph.geometry.path import Path
from scenegraph.importing import shapes, transforms, values
from scenegraph.importing.document import Element
from scenegraph.importing.limits import brief, unsupported
from scenegraph.importing.paints import Bounds
from scenegraph.importing.reading import DIAGONAL, Place, Reading, X, Y, transform_of
from scenegraph.importing.values import HALF, Invalid, Length
from scenegraph.nodes.base import Group, Leaf, Node

# The region of a mask or a filter that gives none.
AMPLE = Length(-10, "%"), Length(-10, "%"), Length(120, "%"), Length(120, "%")


def hidden(node: Node) -> Node:
    """With its addresses, but no ink."""
    return node.clipped(Path())


def clipped(reading: Reading, node: Node, place: Place, bounds: Bounds) -> Node:
    text = place.style.clip_path or ""
    try:
        if not text.lower().startswith("url("):
            return node.clipped(*_basic_shape(reading, node, text, place, bounds))
        element = reading.find(values.url(text), "clipPath")
    except Invalid:
        return node
    if element is None or element in reading.active:
        return node
    home = reading.home(element, place)._replace(clipping=True)
    matrix = transform_of(element, home)
    if element.get("clipPathUnits") == "objectBoundingBox":
        box = bounds()
        matrix = transforms.onto(box or Box(0, 0, 0, 0)).then(matrix)
    content = reading.content(element, home)
    if transforms.is_flat(matrix) or not content.children:
        return hidden(node)
    window = content.transform(matrix)
    # A clip is one outline. The union of several is a mask, whose geometry is as exact.
    outline = reading.once(("clip", element, home, matrix), lambda: _single_outline(window))
    node = node.clipped(*outline) if outline else node.masked(window, "alpha")
    with reading.within(element):
        return clipped(reading, node, home, bounds) if home.style.clip_path else node


def _single_outline(node: Node) -> tuple[Path, FillRule] | None:
    matrix = node.matrix
    while isinstance(node, Group) and len(node.children) == 1 and not (node.clip or node.effect):
        node = node.children[0]
        matrix = node.matrix.then(matrix)
    if not (isinstance(node, Leaf) and node.fill):
        return None
    return node.path if matrix == IDENTITY else node.path.transformed(matrix), node.fill_rule


def region_of(element: Element, units: str, home: Place, bounds: Bounds) -> Box | None:
    """Where a mask or a filter works; None if that has no area."""
    if element.get(units) == "userSpaceOnUse":
        region = home.rectangle(element, *AMPLE)
        return region if transforms.has_area(region) else None
    region, box = home.in_box().rectangle(element, *AMPLE), bounds()
    if box and transforms.has_area(box) and transforms.has_area(region):
        return region.stretched(transforms.onto(box))
    return None


def frame(box: Box) -> Path:
    return Path.rect(box.x0, box.y0, box.width, box.height)


def masked(reading: Reading, node: Node, place: Place, bounds: Bounds) -> Node:
    element = reading.find(place.style.mask, "mask")
    if element is None or element in reading.active:
        return node
    home = reading.home(element, place)
    mode = home.style.mask_type
    if place.style.mask_mode != "match-source":
        mode = "alpha" if place.style.mask_mode == "alpha" else "luminance"
    if mode == "luminance" and home.style.color_interpolation == "linearrgb":
        raise unsupported("color-interpolation: linearRGB on a mask")
    region, matrix = region_of(element, "maskUnits", home, bounds), IDENTITY
    if element.get("maskContentUnits") == "objectBoundingBox":
        matrix = transforms.onto(bounds() or Box(0, 0, 0, 0))
    if region is None or transforms.is_flat(matrix):
        return hidden(node)
    content = reading.content(element, home).transform(matrix)
    node = node.masked(content.clipped(frame(region)), mode)
    with reading.within(element):
        return masked(reading, node, home, bounds)


def _basic_shape(
    reading: Reading, node: Node, text: str, place: Place, bounds: Bounds
) -> tuple[Path, FillRule]:
    """A clip such as `circle(40% at left) fill-box`."""
    reference = next((word for word in values.words(text) if word.endswith("-box")), "")
    if reference == "view-box":
        box: Box | None = Box(0, 0, *place.viewport)
    elif reference in ("fill-box", "content-box", "padding-box"):
        box = bounds()
    else:
        box = reading.bounds(node, stroked=True)
    box = box or Box(0, 0, 0, 0)
    name, arguments = (values.functions(text.replace(reference, "")) or [("inset", "0")])[0]
    first, _, rest = arguments.partition(",")
    has_rule = first.strip() in ("nonzero", "evenodd")
    within = place._replace(viewport=(box.width, box.height))
    path = _shape(name, rest if has_rule else arguments, within)
    rule: FillRule = "evenodd" if first.strip() == "evenodd" else "nonzero"
    return path.transformed(transforms.shift(*box[:2])), rule


def _shape(name: str, arguments: str, place: Place) -> Path:
    width, height = place.viewport
    if name == "path":
        return shapes.traced(arguments.strip().strip("\"'"))
    if name == "polygon":
        sizes = [place.pixels(length, i % 2) for i, length in enumerate(values.lengths(arguments))]
        points = [*zip(sizes[::2], sizes[1::2], strict=False)]
        return Path.polygon(points) if points[1:] else Path()
    if name in ("circle", "ellipse"):
        radii, _, at = f" {arguments}".partition(" at ")
        x, y = map(place.pixels, transforms.position(at) if at else (HALF, HALF), (X, Y))
        gaps = [(abs(x), abs(width - x)), (abs(y), abs(height - y))]

        def radius(word: str, axis: int, sides: tuple[float, ...]) -> float:
            if word in ("closest-side", "farthest-side"):
                return min(sides) if word == "closest-side" else max(sides)
            return place.pixels(values.size(word), axis)

        across, down = [*radii.split(), "closest-side", "closest-side"][:2]
        if name == "circle":
            return Path.circle(radius(across, DIAGONAL, gaps[0] + gaps[1]), (x, y))
        return Path.ellipse(radius(across, X, gaps[0]), radius(down, Y, gaps[1]), (x, y))
    sides, _, corners = arguments.partition("round")
    if name != "inset" or len(corners.split()) > 1:
        raise unsupported(f"the clip-path {brief(f'{name}({arguments})')}")
    if not 1 <= len(given := values.lengths(sides)) <= 4:
        raise Invalid
    insets = (*given, given[1]) if len(given) == 3 else given * math.ceil(4 / len(given))
    top, right, bottom, left = map(place.pixels, insets, (Y, X, Y, X))
    rx, ry = (place.pixels(values.size(corners or "0"), axis) for axis in (X, Y))
    width, height = width - left - right, height - top - bottom
    return shapes.rounded(left, top, width, height, rx, ry) if min(width, height) > 0 else Path()
