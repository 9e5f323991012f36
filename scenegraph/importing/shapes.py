"""The outlines of the basic shapes and of paths."""

from scenegraph.geometry.affine import Box
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Contour, Pen
from scenegraph.importing import values
from scenegraph.importing.document import Element
from scenegraph.importing.limits import MAX_ARCS, MAX_PATH_TEXT, SEGMENTS_PER_NODE, over_limit
from scenegraph.importing.reading import Place, Reading

KINDS = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}

_UNIT_CIRCLE = Path.circle(1).contours[0].segments


def outline(reading: Reading, element: Element, place: Place) -> Path | None:
    """None for a shape that SVG does not draw, such as a rectangle without width."""
    if element.kind not in ("path", "polyline", "polygon"):
        return _basic(element, place)
    text = path_data(element, place) if element.kind == "path" else element.get("points") or ""

    def read() -> Path | None:
        if element.kind == "path":
            path = traced(text)
        else:
            numbers = values.numbers(_checked(text))
            points = [*zip(numbers[::2], numbers[1::2], strict=False)]
            path = Path.polyline(points, closed=element.kind == "polygon") if points[1:] else Path()
        segments = sum(len(contour.segments) for contour in path.contours)
        reading.budget.draw(segments / SEGMENTS_PER_NODE)
        return path if segments else None

    return reading.once((element.kind, text), read)


def path_data(element: Element, place: Place) -> str:
    return element.attrib.get("d", "") if place.style.d is None else place.style.d


class _LimitedPen(Pen):
    """A few characters of an arc make many cubics, so the file's size does not limit them."""

    arcs = 0

    def arcTo(self, *arc: object) -> None:
        self.arcs += 1
        if self.arcs > MAX_ARCS:
            raise over_limit("too many arcs in a path", MAX_ARCS)
        super().arcTo(*arc)  # type: ignore[arg-type]


def _checked(text: str) -> str:
    if len(text) > MAX_PATH_TEXT:
        raise over_limit("too many characters in a path", MAX_PATH_TEXT)
    return text


def traced(data: str) -> Path:
    """Path data up to its first fault, as SVG draws it."""
    pen = _LimitedPen()
    pen.trace_until_fault(_checked(data))
    return Path(tuple(pen.contours))


def _basic(element: Element, place: Place) -> Path | None:
    length = place.length
    if element.kind == "line":
        x1, y1, x2, y2 = (length(element, name) for name in ("x1", "y1", "x2", "y2"))
        return Path.line((x1, y1), (x2, y2))
    if element.kind == "rect":
        width, height = length(element, "width"), length(element, "height")
        if width <= 0 or height <= 0:
            return None
        x, y = length(element, "x"), length(element, "y")
        return rounded(x, y, width, height, *_radii(element, place))
    rx, ry = _radii(element, place) if element.kind == "ellipse" else [length(element, "r")] * 2
    if rx <= 0 or ry <= 0:
        return None
    x, y = length(element, "cx"), length(element, "cy")
    cubics = tuple(
        ((x + rx * a, y + ry * b), (x + rx * c, y + ry * d), (x + rx * e, y + ry * f))
        for (a, b), (c, d), (e, f) in _UNIT_CIRCLE
    )
    return _convex(
        Contour((x + rx, y), cubics, True), Box(x - rx, y - ry, x + rx, y + ry), smooth=True
    )


def _convex(contour: Contour, box: Box, *, smooth: bool) -> Path:
    """A path whose box is known. Finding that again would be most of the cost of a shape."""
    path = Path((contour,), _solid=True, _smooth=smooth)
    vars(path)["_bounds"] = box
    return path


def _radii(element: Element, place: Place) -> tuple[float, float]:
    """One that is missing or negative takes the other's value."""
    radii = (place.maybe(element, "rx"), place.maybe(element, "ry"))
    given = [radius for radius in radii if radius is not None and radius >= 0] or [0]
    return given[0], given[-1]


def rounded(x: float, y: float, width: float, height: float, rx: float, ry: float) -> Path:
    """A rectangle that starts where SVG's does, which dashes and markers show."""
    right, bottom = x + width, y + height
    box = Box(x, y, right, bottom)
    if not (rx and ry):
        sides = ((right, y),), ((right, bottom),), ((x, bottom),), ((x, y),)
        return _convex(Contour((x, y), sides, True), box, smooth=False)
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    pen = Pen()
    pen.moveTo((x + rx, y))
    for side, corner in (
        ((right - rx, y), (right, y + ry)),
        ((right, bottom - ry), (right - rx, bottom)),
        ((x + rx, bottom), (x, bottom - ry)),
        ((x, y + ry), (x + rx, y)),
    ):
        pen.lineTo(side)
        pen.arcTo(rx, ry, 0, False, True, corner)
    pen.closePath()
    return _convex(pen.contours[0], box, smooth=True)
