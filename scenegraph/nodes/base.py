"""Immutable nodes. Every method returns a new node, and a node can be placed many times."""

import math
import re
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Self

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point, direction
from scenegraph.geometry.paint import (
    Color,
    FillRule,
    Paint,
    Stroke,
    alpha_range,
    as_paint,
    check_choice,
)
from scenegraph.geometry.path import Path
from scenegraph.limits import MAX_DEPTH, MAX_NODES
from scenegraph.nodes.effects import Blend, BlendMode, Blur, GroupEffect, Mask, MaskMode
from scenegraph.nodes.lift import Lift

_PRINTED_DEPTH = 30
_set = object.__setattr__
_NAME = re.compile(r"[^/*\x00-\x1f\ud800-\udfff\ufffe\uffff]+")


@dataclass(frozen=True, init=False)
class Node:
    """What every node has. Chained transforms apply in the order written."""

    matrix: Affine = field(default=IDENTITY, repr=False)
    name: str | None = None
    opacity: float = field(default=1.0, repr=False)
    anchors: tuple[tuple[str, Point], ...] = field(default=(), repr=False)  # before `matrix`
    _lift: Lift | None = field(default=None, repr=False)

    def _with(self, **changes: Any) -> Self:
        node = object.__new__(type(self))
        _set(node, "__dict__", self.__dict__ | changes)
        return node

    def _bare(self) -> Self:
        """The node without its own transform, height, name or opacity."""
        return self._with(matrix=IDENTITY, name=None, opacity=1.0, _lift=None)

    def transform(self, matrix: Affine) -> Self:
        return self._with(matrix=self.matrix.then(matrix)._checked())

    def translate(self, dx: float, dy: float = 0) -> Self:
        if not math.isfinite(dx + dy):
            raise ValueError(f"a translation must be finite, not {(dx, dy)}")
        return self._with(matrix=self.matrix._shifted(dx, dy))

    def rotate(self, degrees: float, about: Point = (0, 0)) -> Self:
        cos, sin = direction(degrees)
        return self.transform(Affine(cos, sin, -sin, cos).about(about))

    def scale(self, sx: float, sy: float | None = None, about: Point = (0, 0)) -> Self:
        return self.transform(Affine(a=float(sx), d=float(sx if sy is None else sy)).about(about))

    def skew(self, x_degrees: float, y_degrees: float = 0) -> Self:
        x, y = (math.tan(math.radians(angle)) for angle in (x_degrees, y_degrees))
        return self.transform(Affine(b=y, c=x))

    def raised(self, height: float) -> Self:
        """Stand it above its parent's plane, or below. Only a `Shot` shows the difference."""
        return self._with(_lift=(self._lift or Lift()).plus(height, self.matrix))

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

    def masked(self, mask: "Node", mode: MaskMode = "luminance") -> "Group":
        """Shown only as far as `mask`, laid over the node as it stands, is light or opaque."""
        if not isinstance(mask, Node):
            raise TypeError(f"a mask is a node, not {type(mask).__name__}; see also `clipped`")
        both = Group(self, mask)  # which are held to the limits together
        return Group(self)._with(effect=Mask(mask, mode), _count=both._count, _depth=both._depth)

    def blended(self, mode: BlendMode) -> "Group":
        """Painted apart, and then mixed with what lies below. "normal" only isolates its parts."""
        return Group(self)._with(effect=Blend(mode))

    def blurred(self, deviation: float, vertical: float | None = None) -> "Group":
        """Under a Gaussian blur, with perhaps another standard deviation upwards."""
        deviations = deviation, deviation if vertical is None else vertical
        return Group(self)._with(effect=Blur(deviations))

    def shadowed(
        self, dx: float, dy: float, blur: float = 0, color: str | Color = "#00000066"
    ) -> "Group":
        """Over its own shadow, whose `blur` is a standard deviation."""
        return Group(self)._with(effect=Blur((blur, blur), (dx, dy), Color.of(color)))

    def anchored(self, **points: Point) -> Self:
        """Name points of the node as it now stands. They follow it through later transforms."""
        if not all(math.isfinite(x + y) for x, y in points.values()):
            raise ValueError(f"anchors must be finite, not {points}")
        local = zip(points, self.matrix.inverse().map(points.values()), strict=True)
        return self._with(anchors=tuple((dict(self.anchors) | dict(local)).items()))

    def anchor(self, name: str) -> Point:
        """One of the node's own anchors, or a point of its layout box such as "top_left"."""
        points = dict(self.anchors)
        if name in points:
            return self.matrix(points[name])
        return (self.layout_box or Box(0, 0, 0, 0)).point(name)

    @property
    def layout_box(self) -> Box | None:
        """The room that the node takes: a shape's ink, a text's line boxes, a group's frame."""
        return self._room(self.matrix)

    def _room(self, matrix: Affine) -> Box | None:
        """The layout box with `matrix` in place of the node's own."""
        raise NotImplementedError


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Group(Node):
    """Children painted in order. `frame` is the room to claim in layouts, in place of theirs."""

    children: tuple[Node, ...] = ()
    clip: Path | None = None
    clip_rule: FillRule = "nonzero"
    frame: Box | None = None
    effect: GroupEffect | None = None
    _count: int = 1  # of placements, itself included
    _depth: int = 1

    def __init__(
        self,
        *children: Node,
        clip: Path | None = None,
        clip_rule: FillRule = "nonzero",
        opacity: float = 1.0,
        frame: Box | None = None,
    ) -> None:
        count = depth = 1
        for child in children:
            if isinstance(child, Group):
                count, depth = count + child._count, max(depth, child._depth + 1)
            elif isinstance(child, Node):
                count += 1
            else:
                raise TypeError(
                    f"a group holds nodes, not {type(child).__name__}; "
                    "spread a list with *, and wrap a Path in a Shape"
                )
        if count > MAX_NODES:
            raise ValueError(f"a group of {count:,} nodes is over the limit of {MAX_NODES:,}")
        if depth > MAX_DEPTH:
            raise ValueError(
                f"groups nest more than {MAX_DEPTH:,} deep, which is the limit; "
                "give one Group many children, rather than a new Group for each"
            )
        if clip is not None:
            _check_path(clip, clip_rule)
        vars(self).update(
            _count=count,
            _depth=depth,
            children=children,
            clip=clip,
            clip_rule=clip_rule,
            frame=None if frame is None else Box(*frame),
            opacity=1.0 if opacity == 1 else self.faded(opacity).opacity,
        )

    def with_children(self, *children: Node) -> Self:
        """The same group, holding other nodes."""
        new = Group(*children)
        return self._with(children=children, _count=new._count, _depth=new._depth)

    # A dataclass would compare, hash, print and pickle by recursion, which a deep tree overflows.

    def __eq__(self, other: object) -> bool:
        pending: list[tuple[Node, object]] = [(self, other)]
        while pending:
            one, two = pending.pop()
            if one is two:
                continue
            if isinstance(one, Group) and isinstance(two, Group) and one._own == two._own:
                pending += zip(one.children, two.children, strict=True)
            elif isinstance(one, Group) or one != two:
                return False
        return True

    def __hash__(self) -> int:
        return hash(self._own)

    def __repr__(self) -> str:
        brief = self._depth > _PRINTED_DEPTH
        held = f"<{self._count - 1:,} nodes>" if brief else repr(self.children)
        return f"Group(name={self.name!r}, children={held}, clip={self.clip}, frame={self.frame})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Its groups, innermost first, each with the places of those that it holds."""
        groups, pending = {}, [self]
        while pending:
            if id(group := pending.pop()) not in groups:
                groups[id(group)] = group
                pending += (child for child in group.children if isinstance(child, Group))
        ordered = sorted(groups.values(), key=lambda group: group._depth)
        places = {id(group): place for place, group in enumerate(ordered)}
        held = ([places.get(id(child), child) for child in g.children] for g in ordered)
        states = ((type(g), vars(g) | {"children": ()}) for g in ordered)
        return _assembled, ([*zip(states, held, strict=True)],)

    @property
    def _own(self) -> tuple[Any, ...]:
        """All but what its children are."""
        placing = self.matrix, self.name, self.opacity, self.anchors, self.effect, self._lift
        return type(self), *placing, len(self.children), self.clip, self.clip_rule, self.frame

    def _room(self, matrix: Affine) -> Box | None:
        if self.frame:
            return self.frame.stretched(matrix)
        shapes: list[tuple[float, Box, Shape, Affine, Box | None]] = []
        pending: list[tuple[Group, Affine, Box | None]] = [(self, matrix, None)]
        boxes = []
        while pending:
            group, outer, window = pending.pop()
            if group.clip and not (window := _inside(group.clip.bounds(outer), window)):
                continue
            for node in group.children:
                matrix = node.matrix.then(outer)
                if isinstance(node, Shape) and node.reach:
                    x0, y0, x1, y1 = loose = node.reach.stretched(matrix)
                    shapes.append((x0 - x1 + y0 - y1, loose, node, matrix, window))
                elif isinstance(node, Group) and not node.frame:
                    pending.append((node, matrix, window))
                else:
                    boxes.append(_inside(node._room(matrix), window))
        found = Box.union(boxes)
        # A shape's exact box is costly, so take the largest first and skip what lies within them.
        for _, loose, shape, matrix, window in sorted(shapes, key=itemgetter(0)):
            if not (found and found.covers(loose)):
                found = Box.union((found, _inside(shape._room(matrix), window)))
        return found


def _assembled(entries: list[tuple[tuple[type[Group], dict[str, Any]], list[Any]]]) -> Group:
    made: list[Group] = []
    for (kind, state), held in entries:
        children = tuple(made[child] if isinstance(child, int) else child for child in held)
        made.append(object.__new__(kind))
        vars(made[-1]).update(state, children=children)
    return made[-1]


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
        box = self._path_bounds(IDENTITY) if paint or pen else None
        reach = box.grown(regions.half_reach(self.path, pen)) if box and pen else box
        vars(self).update(fill=paint, stroke=pen, reach=reach)

    @property
    def _surely_inked(self) -> bool:
        """Whether it can be told to paint something without finding its box."""
        if self.fill and self.path._solid:
            return bool(self.reach)
        box = self.stroke and not self.stroke.dash and self.path.bounds()
        return bool(box and box.width + box.height > 1e-6)

    @property
    def _pieces(self) -> tuple[tuple[Path, Affine], ...]:
        """The outline as shared paths, each with its place."""
        return ((self.path, IDENTITY),)

    def _room(self, matrix: Affine) -> Box | None:
        return Box.union((self._path_bounds(matrix), self._stroke_bounds(matrix)))

    def _stroke_bounds(self, matrix: Affine) -> Box | None:
        return regions.stroke_bounds(self.path, self.stroke, matrix) if self.stroke else None

    def _path_bounds(self, matrix: Affine) -> Box | None:
        return self.path.bounds(matrix)

    def _fill_bounds(self, matrix: Affine) -> Box | None:
        return regions._fill_bounds(self.path, self.fill_rule, matrix)

    def ink_bounds(self, matrix: Affine) -> Box | None:
        if self.stroke is None:
            return None if self.fill is None else self._fill_bounds(matrix)
        line = self._stroke_bounds(matrix)
        if self.fill is None or (line and line.covers(self._path_bounds(matrix) or line)):
            return line
        return Box.union((self._fill_bounds(matrix), line))

    def _path_region(self, matrix: Affine) -> Geometry:
        """The area that a closed or filled outline encloses, and the line of an open one."""
        if self.fill is None:
            area = Path(tuple(contour for contour in self.path.contours if contour.closed))
        else:
            area = self.path
        lines = self.path.flattened(regions.local_tolerance(matrix))
        shape = regions.fill_region(area, self.fill_rule, matrix)
        if self.path._solid:
            return shape
        rim = shape.buffer(regions.TOLERANCE)
        strands = (shapely.make_valid(shapely.LineString(matrix.map(line))) for line in lines)
        return regions.union([shape, *(line for line in strands if not rim.covers(line))])

    def _ink_region(
        self, matrix: Affine, *, opaque: bool = False, pixels: float = regions.TOLERANCE
    ) -> Geometry:
        """The fill and the stroke; with `opaque`, only what hides the paint below.

        Its polygons are within `pixels` of the curves.
        """
        shape = self._local_ink(regions.local_tolerance(matrix, pixels), opaque=opaque)
        return shape if shape is regions.EMPTY else regions.areas(regions.moved(shape, matrix))

    def _local_ink(self, tolerance: float, *, opaque: bool = False) -> Geometry:
        fill, pen = self.fill, self.stroke
        rule = self.fill_rule if fill and (not opaque or alpha_range(fill)[0] == 1) else None
        pen = pen if pen and (not opaque or alpha_range(pen.paint)[0] == 1) else None
        return regions.local_ink(self.path, rule, pen, tolerance)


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
