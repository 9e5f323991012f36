"""The page, and the viewports of `svg` and `symbol` elements within it."""

from scenegraph.geometry.affine import IDENTITY, Box, Point
from scenegraph.geometry.path import Path
from scenegraph.importing import transforms
from scenegraph.importing.document import Element
from scenegraph.importing.limits import SvgError
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.values import WHOLE, length
from scenegraph.nodes.base import Group

Size = tuple[float | None, float | None]

_EDGES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


def page_size(root: Element, place: Place, view: Box | None) -> Size:
    """What the file says of its size. A side that only its content can settle is None."""
    sides: list[float | None] = []
    for name in ("width", "height"):
        given = root.read(name, length, None) or vars(place.style).get(name)
        if given and given.value <= 0:
            raise root.blamed(SvgError(f"its {name} is not positive, so there is nothing to draw"))
        # A percentage is of a web page's room, which a file alone does not have.
        sides.append(place.pixels(given) if given and given.unit in ("", "em", "rem") else None)
    width, height = sides
    if view is None:
        return width, height
    if width is None:
        width = view.width if height is None else height * view.width / view.height
    return width, width * view.height / view.width if height is None else height


def reference_point(element: Element, place: Place, view: Box | None) -> Point | None:
    """A marker's or a symbol's `refX` and `refY`."""
    if "refX" not in element.attrib and "refY" not in element.attrib:
        return None
    box = view or Box(0, 0, *place.viewport)
    x, y = (
        start + _EDGES[word] * side
        if (word := element.attrib.get(name, "")) in _EDGES
        else place.length(element, name)
        for name, start, side in (("refX", box.x0, box.width), ("refY", box.y0, box.height))
    )
    return x, y


def viewport(reading: Reading, element: Element, place: Place, size: Size) -> Group | None:
    """A nested `svg` or a `symbol`. The `size` that a `use` gives overrides its own."""
    x, y = place.length(element, "x"), place.length(element, "y")
    width, height = (
        place.length(element, name, WHOLE) if side is None else side
        for name, side in zip(("width", "height"), size, strict=True)
    )
    view = element.read("viewBox", transforms.view_box, None)
    if width <= 0 or height <= 0 or (view and not transforms.has_area(view)):
        return None
    fit, inside = IDENTITY, place._replace(viewport=(width, height))
    if view:
        fit = transforms.fitting(view, (width, height), element.get("preserveAspectRatio"))
        inside = place._replace(viewport=(view.width, view.height))
    if element.kind == "symbol" and (point := reference_point(element, inside, view)):
        x, y = x - fit(point)[0], y - fit(point)[1]
    matrix = fit._shifted(x, y)
    content = Group(*reading.children(element, inside.under(matrix))).transform(matrix)
    return content.clipped(Path.rect(x, y, width, height)) if clips(element, place) else content


def clips(element: Element, place: Place) -> bool:
    """Whether a viewport hides what overflows it, as each does unless it is told otherwise."""
    return "overflow" not in element.declared or place.style.overflow == "hidden"
