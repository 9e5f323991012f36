"""Immutable nodes. Every method returns a new node, and a node can be placed many times."""

import math
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph import regions
from scenegraph.affine import IDENTITY, Affine, Box, Point, direction
from scenegraph.paint import (
    FillRule,
    Paint,
    Stroke,
    alpha_range,
    as_paint,
    check_choice,
)
from scenegraph.path import Path

_NAME = re.compile(r"[^/*\x00-\x1f\ud800-\udfff\ufffe\uffff]+")


@dataclass(frozen=True, init=False)
class Node:
    """What every node has. Chained transforms apply in the order written."""

    matrix: Affine = field(default=IDENTITY, repr=False)
    name: str | None = None
    opacity: float = field(default=1.0, repr=False)
    anchors: tuple[tuple[str, Point], ...] = field(default=(), repr=False)  # before `matrix`

    def _with(self, **changes: Any) -> Self:
        node = object.__new__(type(self))
        node.__dict__.update(self.__dict__, **changes)
        return node

    def bare(self) -> Self:
        """The node without its own transform, name or opacity."""
        return self._with(matrix=IDENTITY, name=None, opacity=1.0)

    def transform(self, matrix: Affine) -> Self:
        return self._with(matrix=self.matrix.then(matrix).checked())

    def translate(self, dx: float, dy: float = 0) -> Self:
        if not math.isfinite(dx + dy):
            raise ValueError(f"a translation must be finite, not {(dx, dy)}")
        a, b, c, d, e, f = self.matrix
        return self._with(matrix=Affine(a, b, c, d, e + dx, f + dy))

    def rotate(self, degrees: float, about: Point = (0, 0)) -> Self:
        cos, sin = direction(degrees)
        return self.transform(Affine(cos, sin, -sin, cos).about(about))

    def scale(self, sx: float, sy: float | None = None, about: Point = (0, 0)) -> Self:
        return self.transform(Affine(a=float(sx), d=float(sx if sy is None else sy)).about(about))

    def skew(self, x_degrees: float, y_degrees: float = 0) -> Self:
        x, y = (math.tan(math.radians(angle)) for angle in (x_degrees, y_degrees))
        return self.transform(Affine(b=y, c=x))

    def named(self, name: str) -> Self:
        if not _NAME.fullmatch(name):
            raise ValueError(f"a name is not empty and has no /, * or control character: {name!r}")
        return self._with(name=name)

    def faded(self, opacity: float) -> Self:
        """Multiply the opacity. A node fades as a whole, so its parts still hide each other."""
        if not 0 <= opacity <= 1:
            raise ValueError(f"opacity runs from 0 to 1, not {opacity}")
        return self._with(opacity=self.opacity * opacity)

    def clipped(self, clip: Path, rule: FillRule = "nonzero") -> "Group":
        return Group(self, clip=clip, clip_rule=rule)

    def anchored(self, **points: Point) -> Self:
        """Name points of the node as it now stands. They follow it through later transforms."""
        if not all(math.isfinite(x + y) for x, y in points.values()):
            raise ValueError(f"anchors must be finite, not {points}")
        local = zip(points, self.matrix.inverse().map(points.values()), strict=True)
        return self._with(anchors=tuple((dict(self.anchors) | dict(local)).items()))

    def anchor(self, name: str) -> Point:
        """One of the node's own anchors, or a point of its layout box such as "top_left"."""
        own = dict(self.anchors)
        if name in own:
            return self.matrix(own[name])
        return (self.layout_box or Box(0, 0, 0, 0)).point(name)

    @property
    def layout_box(self) -> Box | None:
        """The room that the node takes: a shape's ink, a text's line boxes, a group's frame."""
        return self.room(self.matrix)

    def room(self, matrix: Affine) -> Box | None:
        """The layout box with `matrix` in place of the node's own."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from scenegraph.scene import Scene

        return Scene.around(self, margin=4).svg()


@dataclass(frozen=True, init=False)
class Group(Node):
    """Children painted in order. `frame` is the room to claim in layouts, in place of theirs."""

    children: tuple[Node, ...] = ()
    clip: Path | None = None
    clip_rule: FillRule = "nonzero"
    frame: Box | None = None

    def __init__(
        self,
        *children: Node,
        clip: Path | None = None,
        clip_rule: FillRule = "nonzero",
        opacity: float = 1.0,
        frame: Box | None = None,
    ) -> None:
        for child in children:
            if not isinstance(child, Node):
                raise TypeError(
                    f"a group holds nodes, not {type(child).__name__}; "
                    "spread a list with *, and wrap a Path in a Shape"
                )
        if clip is not None:
            _check_path(clip, clip_rule)
        vars(self).update(
            children=children,
            clip=clip,
            clip_rule=clip_rule,
            frame=None if frame is None else Box(*frame),
            opacity=1.0 if opacity == 1 else self.faded(opacity).opacity,
        )

    def with_children(self, *children: Node) -> Self:
        """The same group, holding other nodes."""
        return self._with(children=Group(*children).children)

    def room(self, matrix: Affine) -> Box | None:
        if self.frame and not (matrix.b or matrix.c):
            return self.frame.stretched(matrix)
        found: Box | None = None
        shapes: list[tuple[Box, Shape, Affine, Box | None]] = []
        pending: list[tuple[Node, Affine, Box | None]] = [(self, matrix, None)]
        while pending:
            node, matrix, window = pending.pop()
            if isinstance(node, Shape) and node.reach:
                loose = Box.around(matrix.map(node.reach.corners))
                shapes.append((loose or node.reach, node, matrix, window))
            elif not isinstance(node, Group) or node.frame:
                framed = isinstance(node, Group) and node.frame
                box = Box.around(matrix.map(framed.corners)) if framed else node.room(matrix)
                found = Box.union((found, _inside(box, window)))
            elif node.clip is None or (window := _inside(node.clip.bounds(matrix), window)):
                pending += [(child, child.matrix.then(matrix), window) for child in node.children]
        # A shape's exact box is costly, so take the largest first and skip what lies within them.
        for loose, shape, matrix, window in sorted(shapes, key=lambda s: -s[0].width - s[0].height):
            if not (found and found.covers(loose)):
                found = Box.union((found, _inside(shape.room(matrix), window)))
        return found


def _inside(box: Box | None, window: Box | None) -> Box | None:
    return box.intersection(window) if box and window else box


@dataclass(frozen=True, init=False)
class Leaf(Node):
    """A node that paints: an outline that is filled, then stroked.

    Methods that take a matrix give the geometry under it, in place of the node's own.
    """

    fill: Paint | None = None
    stroke: Stroke | None = None
    fill_rule: FillRule = "nonzero"
    reach: Box | None = field(default=None, repr=False)  # a loose local box round the ink

    if TYPE_CHECKING:

        @property
        def path(self) -> Path: ...

    def _set_paint(self, fill: str | Paint | None, stroke: Stroke | str | None) -> None:
        """Store the paints, leaving out any that would make no mark."""
        paint = None if fill is None else as_paint(fill)
        pen = stroke if stroke is None or isinstance(stroke, Stroke) else Stroke(stroke)
        paint = paint if paint and alpha_range(paint)[1] else None
        pen = pen if pen and pen.width and alpha_range(pen.paint)[1] else None
        box = self.path_bounds(IDENTITY) if paint or pen else None
        reach = box.grown(regions.half_reach(self.path, pen)) if box and pen else box
        vars(self).update(fill=paint, stroke=pen, reach=reach)

    @property
    def pieces(self) -> tuple[tuple[Path, Affine], ...]:
        """The outline as shared paths, each with its place."""
        return ((self.path, IDENTITY),)

    def room(self, matrix: Affine) -> Box | None:
        return Box.union((self.path_bounds(matrix), self._stroke_bounds(matrix)))

    def _stroke_bounds(self, matrix: Affine) -> Box | None:
        return regions.stroke_bounds(self.path, self.stroke, matrix) if self.stroke else None

    def path_bounds(self, matrix: Affine) -> Box | None:
        return self.path.bounds(matrix)

    def fill_bounds(self, matrix: Affine) -> Box | None:
        return regions.fill_bounds(self.path, self.fill_rule, matrix)

    def ink_bounds(self, matrix: Affine) -> Box | None:
        line = self._stroke_bounds(matrix)
        if self.fill is None or (line and line.covers(self.path_bounds(matrix) or line)):
            return line
        if line is None:
            return self.fill_bounds(matrix)
        return Box.union((self.fill_bounds(matrix), line))

    def path_region(self, matrix: Affine) -> Geometry:
        """The area that a closed or filled outline encloses, and the line of an open one."""
        if self.fill is None:
            area = Path(tuple(contour for contour in self.path.contours if contour.closed))
        else:
            area = self.path
        lines = self.path.flattened(regions.local_tolerance(matrix))
        shape = regions.fill_region(area, self.fill_rule, matrix)
        if self.path.solid:
            return shape
        rim = shape.buffer(regions.TOLERANCE)
        strands = (shapely.make_valid(shapely.LineString(matrix.map(line))) for line in lines)
        return regions.union([shape, *(line for line in strands if not rim.covers(line))])

    def ink_region(
        self, matrix: Affine, *, opaque: bool = False, pixels: float = regions.TOLERANCE
    ) -> Geometry:
        """The fill and the stroke; with `opaque`, only what hides the paint below.

        Its polygons are within `pixels` of the curves.
        """
        parts = []
        if self.fill and (not opaque or alpha_range(self.fill)[0] == 1):
            parts.append(regions.fill_region(self.path, self.fill_rule, matrix, pixels))
        if self.stroke and (not opaque or alpha_range(self.stroke.paint)[0] == 1):
            parts.append(regions.stroke_region(self.path, self.stroke, matrix, pixels))
        return regions.union(parts)


@dataclass(frozen=True, init=False)
class Shape(Leaf):
    """A path with a fill, a stroke or both. With neither, it has a path but no ink."""

    path: Path = field(default=Path())

    def __init__(
        self,
        path: Path,
        *,
        fill: str | Paint | None = None,
        stroke: Stroke | str | None = None,
        fill_rule: FillRule = "nonzero",
    ) -> None:
        _check_path(path, fill_rule)
        vars(self).update(path=path, fill_rule=fill_rule)
        self._set_paint(fill, stroke)


def _check_path(path: Path, rule: FillRule) -> None:
    if not isinstance(path, Path):
        raise TypeError(f"expected a Path, not {type(path).__name__}; see Path.from_svg")
    check_choice("a fill rule", rule, FillRule)
