"""Markers, at the vertices of a shape."""

import math
from dataclasses import dataclass

from scenegraph.geometry.affine import Affine, Point
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Pen
from scenegraph.importing import paints, shapes, transforms, values
from scenegraph.importing.document import Element
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.values import Length
from scenegraph.importing.viewports import clips, reference_point
from scenegraph.nodes.base import Group, Node

_USUAL_SIZE = Length(3)


@dataclass
class Vertex:
    """A point of a path, with the angles at which the path arrives and leaves."""

    point: Point
    arriving: float | None = None
    leaving: float | None = None

    @property
    def turn(self) -> float:
        if self.arriving is None or self.leaving is None:
            return 0
        turn = self.leaving - self.arriving
        return turn if abs(turn) <= 180 else turn - math.copysign(360, turn)

    @property
    def angle(self) -> float:
        return (self.leaving or 0) if self.arriving is None else self.arriving + self.turn / 2


def _heading(*points: Point) -> float | None:
    """From the first point to the next that differs from it."""
    (x, y), others = points[0], (point for point in points if point != points[0])
    return next((math.degrees(math.atan2(v - y, u - x)) for u, v in others), None)


class _VertexPen(Pen):
    def __init__(self) -> None:
        super().__init__()
        self.vertices: list[Vertex] = []

    def moveTo(self, point: Point) -> None:
        super().moveTo(point)
        self.vertices.append(Vertex(point))

    def curveTo(self, *points: Point) -> None:
        last, back = self.vertices[-1], _heading(*points[::-1], self._at)
        leaving = _heading(self._at, *points)
        last.leaving = last.arriving if leaving is None else leaving
        self.vertices.append(
            Vertex(points[-1], last.leaving if back is None else 180 - -back % 360)
        )
        super().curveTo(*points)

    def arcTo(self, *arc: object) -> None:
        count = len(self.vertices)
        super().arcTo(*arc)  # type: ignore[arg-type]
        del self.vertices[count:-1]  # an arc is one segment, of several cubics

    def closePath(self) -> None:
        if self._at == self._start:
            self.lineTo(self._start)
        super().closePath()


def vertices(element: Element, place: Place, path: Path) -> list[Vertex]:
    pen = _VertexPen()
    if element.kind == "path":
        pen.trace_until_fault(shapes.path_data(element, place))
        return pen.vertices
    start, segments, _ = path.contours[0]
    pen.moveTo(start)
    cubics = 0
    for segment in segments:
        pen.curveTo(*segment)
        cubics += len(segment) == 3
        if len(segment) == 3 and cubics % 3 != 1:  # a quarter of an ellipse is three cubics
            del pen.vertices[-2]
    return pen.vertices


def markers(reading: Reading, element: Element, place: Place, path: Path) -> list[Node]:
    style, nodes = place.style, list[Node]()
    points = vertices(element, place, path)
    for link, where in (
        (style.marker_start, points[:1]),
        (style.marker_mid, points[1:-1]),
        (style.marker_end, points[-1:]),
    ):
        marker = reading.find(link, "marker")
        if not (where and marker) or marker in reading.active:
            continue
        spent = reading.budget.nodes
        if (node := _marker(reading, marker, place)) is None:
            continue
        reading.budget.draw(len(where) + (len(where) - 1) * (reading.budget.nodes - spent))
        orient = marker.attrib.get("orient", "").strip()
        fixed = marker.read("orient", values.angle, 0.0)
        for vertex in where:
            angle = vertex.angle if orient in ("auto", "auto-start-reverse") else fixed
            if orient == "auto-start-reverse" and vertex is points[0]:
                angle += 180
            nodes.append(node.transform(transforms.rotation(angle)._shifted(*vertex.point)))
    return nodes


def _marker(reading: Reading, marker: Element, place: Place) -> Node | None:
    """With its reference point at the origin."""
    home = reading.home(marker, place)
    home = home._replace(context=paints.context_of(place), naming=place.copy_naming)
    width, height = (home.length(marker, n, _USUAL_SIZE) for n in ("markerWidth", "markerHeight"))
    view = marker.read("viewBox", transforms.view_box, None)
    unscaled = marker.get("markerUnits") == "userSpaceOnUse"
    scale = 1 if unscaled else place.pixels(place.style.stroke_width)
    if min(width, height, scale) <= 0 or (view and not transforms.has_area(view)):
        return None
    x, y = reference_point(marker, home, view) or (0, 0)
    if view:
        fit = transforms.fitting(view, (width, height), marker.get("preserveAspectRatio"))
        home = home._replace(viewport=(view.width, view.height))
        content, (x, y) = reading.content(marker, home).transform(fit), fit((x, y))
    else:
        content = reading.content(marker, home)
    clip = Path.rect(0, 0, width, height) if clips(marker, home) else None
    node = Group(content, clip=clip).transform(Affine(scale, 0, 0, scale, -scale * x, -scale * y))
    return reading.names.named(node, marker, home.naming)
