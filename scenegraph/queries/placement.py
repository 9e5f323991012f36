"""A node at one place in a scene, and its geometry there. Everything is computed on request."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import mul
from typing import Any, Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import probing, regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.camera import matrix_of
from scenegraph.geometry.paint import Color, alpha_range, check_choice
from scenegraph.geometry.path import Path
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Group, Leaf, Node
from scenegraph.nodes.cutout import Cutout
from scenegraph.nodes.effects import Mask, veils
from scenegraph.nodes.image import Image
from scenegraph.placing.display_list import DisplayList
from scenegraph.text.node import Text

Kind = Literal["path", "ink", "visible"]

_MANY = 12  # parts, from which one test of them all is worth trying
ROUGH = 0.125  # px between a curve and the polygon by which cover is first judged


class Placement:
    """Geometry in the scene's coordinates, of three kinds.

    path: the outline, without stroke or clip.
    ink: the fill and the stroke, clipped.
    visible: the ink inside the canvas, less what later opaque paint hides.
    """

    # A light view of one row of the scene's display list. What is computed is kept by the scene.
    __slots__ = ("__dict__", "_display", "affine", "index", "node", "scene")

    def __init__(self, scene: Any, index: int) -> None:
        self.scene, self.index = scene, index  # in painting order
        self._display: DisplayList = scene._display
        self.node: Node = scene._display.nodes[index]
        self.affine: Affine = scene._display.affines[index]  # into the plane, before any camera
        self.__dict__ = scene._computed[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Placement) and (self.scene, self.index) == (
            other.scene,
            other.index,
        )

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"<{type(self.node).__name__} at {self.address!r}>"

    def __contains__(self, other: "Placement") -> bool:
        return self.index <= other.index < self._end

    @property
    def address(self) -> str:
        """The names down to this node. An unnamed node has its nearest named ancestor's address."""
        return self._display.addresses[self.index]

    @property
    def parent(self) -> "Placement | None":
        above = self._display.parents[self.index]
        return type(self)(self.scene, above) if self.index else None

    @property
    def _end(self) -> int:
        """The index after its last descendant."""
        return self._display.ends[self.index]

    @property
    def _layers(self) -> "list[Placement]":
        """Those among itself and its ancestors that let what is below show, outermost first."""
        if not (rows := self._display.layers[self.index]):
            return []
        nodes, effects = self._display.nodes, self._display.effects
        veiling = (row for row in rows if nodes[row].opacity < 1 or veils(effects.get(row)))
        return [Placement(self.scene, row) for row in veiling]

    @property
    def matrix(self) -> NDArray[np.float64]:
        """The 3×3 matrix that takes the node's own (x, y, 1) columns to the scene."""
        return matrix_of(self.affine)

    def to_scene(self, point: Point) -> Point:
        """A point of the node's own coordinates, in the scene's."""
        return self.affine(point)

    def to_local(self, point: Point) -> Point:
        """A point of the scene's coordinates, in the node's own."""
        return self._inverse(point)

    @property
    def opacity(self) -> float:
        """Its own opacity times its ancestors'."""
        faded = self._display.layers[self.index]
        return math.prod(layer.node.opacity for layer in self._layers) if faded else 1.0

    def leaves(self) -> "Iterator[tuple[Placement, Leaf]]":
        """The shapes, texts and images at or below this placement, in painting order."""
        if isinstance(self.node, Leaf):
            yield self, self.node
            return
        for row, node in enumerate(self._display.nodes[self.index : self._end], self.index):
            if isinstance(node, Leaf):
                yield type(self)(self.scene, row), node

    @property
    def anchors(self) -> dict[str, Point]:
        """The node's own anchors."""
        return {name: self.to_scene(point) for name, point in self.node.anchors}

    def anchor(self, name: str) -> Point:
        """One of the node's own anchors, or a point of its layout box, which turns with it."""
        own = dict(self.node.anchors)
        if name in own:
            return self.to_scene(own[name])
        try:
            return self.to_scene((self.node._room(IDENTITY) or Box(0, 0, 0, 0)).point(name))
        except ValueError as error:
            raise ValueError(f"{error}; {self.address!r} also has {list(own)}") from None

    @property
    def layout_box(self) -> Box | None:
        return self.node._room(self.affine)

    @lazy
    def bbox(self) -> Box | None:
        """The box of the ink, or None when there is none."""
        if not isinstance(self.node, Leaf):
            return Box.union(leaf.bbox for leaf, _ in self.leaves())
        box = self._unclipped if self.opacity and self._display.index.may_show(self.index) else None
        return regions.box_of(self._ink) if box and self._crosses_a_clip(box) else box

    def box(self, kind: Kind = "ink") -> Box | None:
        """The upright box of one kind of geometry, or None when there is none."""
        if kind == "path" and isinstance(self.node, Leaf):
            return self.node._path_bounds(self.affine)
        if kind == "path":
            return Box.union(node._path_bounds(leaf.affine) for leaf, node in self.leaves())
        return self.bbox if kind == "ink" else regions.box_of(self.shape(kind))

    def shape(self, kind: Kind = "ink") -> Geometry:
        """One kind of geometry as a valid shapely shape, empty when there is none."""
        check_choice("the kind of geometry", kind, Kind)
        if kind == "path":
            return regions.union(node._path_region(leaf.affine) for leaf, node in self.leaves())
        return self._ink if kind == "ink" else self._visible

    def oriented_box(self, kind: Kind = "ink") -> tuple[Point, ...] | None:
        """The four corners of the tightest box along the node's own axes, from its top left."""
        box = regions.box_of(regions.moved(self.shape(kind), self._inverse))
        return box and tuple(self.affine.map(box.corners))

    @lazy
    def witness(self) -> Point | None:
        """A point well inside what is visible: its centroid if that is, else its deepest point."""
        shape = self._visible
        if shape.is_empty:
            return None
        assert isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
        circle = shapely.maximum_inscribed_circle(shape, shape.area / shape.length / 8)
        point = shape.centroid
        if not shape.contains(point) or shape.boundary.distance(point) < 0.8 * circle.length:
            point = shapely.Point(circle.coords[0])
        if not shape.contains(point):  # the search can miss a hair-thin shape
            point = shape.point_on_surface()
        return point.x, point.y

    def mask(self, kind: Kind = "visible", scale: float = 1) -> NDArray[np.bool_]:
        """Rows of the canvas's pixels, true where the geometry covers at least half of one."""
        covered: NDArray[np.uint8] = self.scene._coverage(regions.areas(self.shape(kind)), scale)
        return covered > 127

    @lazy
    def is_whole(self) -> bool:
        """Whether it has ink, and loses none to an outer clip, the canvas or later paint."""
        if self._end - self.index > _MANY and self._stands_clear():
            return any(leaf.bbox for leaf, _ in self.leaves())
        inked, index = False, self._display.index
        for leaf, node in self.leaves():
            if not node.reach:
                continue
            if not index.may_show(leaf.index):
                if all(clip.index < self.index for clip in leaf._cutting):
                    return False
            elif inked and leaf._lies_clear(index.leaf_boxes[leaf.index], self._end):
                continue  # without its exact box, which may be slow to find
            elif (box := leaf._unclipped) and leaf.opacity:
                if not leaf._lies_clear(box, self._end) and leaf._is_cut(box, self):
                    return False
                inked = True
        return inked

    @lazy
    def shown(self) -> float:
        """The share of its ink that is visible, with overlapping parts counted each in full."""
        if uncut := self._uncut():
            return self._visible.area / uncut.area
        leaves = [leaf for leaf, _ in self.leaves() if self._display.index.may_show(leaf.index)]
        shares = [leaf._rough_share(self._end) for leaf in leaves]
        if min(shares, default=0) == 1:
            return 1.0
        areas = [leaf._rough_ink.area for leaf in leaves]
        return sum(map(mul, shares, areas)) / sum(areas) if any(areas) else 0.0

    def _uncut(self) -> Geometry | None:
        """Its ink with what cutouts take from it, if there are any: that is hidden, not gone."""
        nodes, cutting = self._display.nodes, self._display.index.cutting[self.index : self._end]
        if not any(isinstance(nodes[row], Cutout) for row in chain.from_iterable(cutting)):
            return None
        shapes = []
        for leaf, node in self.leaves():
            shapes.append(node._ink_region(leaf.affine) if leaf.opacity else regions.EMPTY)
            for clip in leaf._cutting:
                if not isinstance(clip.node, Cutout):
                    shapes[-1] = regions.areas(shapes[-1].intersection(clip._clip_region))
        return regions.union(shapes)

    def _stands_clear(self) -> bool:
        """Whether one loose box round it is in the canvas, under no clip and under no paint."""
        box = self._display.index.of(self.index)
        free = self.scene.canvas.covers(box) and not self._display.clips[self.index]
        return bool(free) and self._display.index.touching(box)[-1] < self._end

    def _lies_clear(self, box: Sequence[float], after: int) -> bool:
        """Whether a box round a leaf is in the canvas, and near no clip or leaf from `after` on."""
        index, (x0, y0, x1, y1) = self._display.index, box
        left, top, right, bottom = self.scene.canvas
        inside: bool = left <= x0 and top <= y0 and x1 <= right and y1 <= bottom
        return inside and not index.cutting[self.index] and not index.over(self.index, after, box)

    def _is_cut(self, box: Box, owner: "Placement") -> bool:
        """Whether this leaf loses ink to anything outside `owner`, which holds it."""
        assert isinstance(self.node, Leaf)
        over = self._over(owner._end, box)
        if self.scene.canvas.covers(box) and not self._crosses_a_clip(box):
            if not over:
                return False
            # Rough shapes settle all but the near misses, in a fraction of the time.
            own, cover = self._rough_ink, regions.union(other._rough_opaque for other in over)
            if not shapely.dwithin(own, cover, 2 * ROUGH):
                return False
            lost = own.intersection(cover)
            if lost.area > 0.002 * own.area + ROUGH * lost.length:
                return True
        inner = [clip for clip in self._cutting if clip.index >= owner.index]
        own = self.node._ink_region(self.affine)
        for clip in inner:
            own = own.intersection(clip._clip_region)
        return bool(self._showing(owner._end).area < 0.999 * own.area)

    def _rough_share(self, after: int) -> float:
        box, canvas = self._display.index.of(self.index), self.scene.canvas
        if not (over := self._over(after, box)) and canvas.covers(box):
            return 1.0
        own = self._rough_ink
        inside = own if canvas.covers(box) else own.intersection(shapely.box(*canvas))
        lost = inside.intersection(regions.union(other._rough_opaque for other in over))
        return (inside.area - lost.area) / own.area if own.area else 0.0

    @lazy
    def _inverse(self) -> Affine:
        return self.affine.inverse()

    @lazy
    def _clip_region(self) -> Geometry:
        """What this group's own clip or mask lets through."""
        if self.index in self._display.masks:
            return self._mask_regions[0]
        assert isinstance(self.node, Group) and self.node.clip is not None
        return regions.fill_region(self.node.clip, self.node.clip_rule, self.affine)

    @lazy
    def _clear_region(self) -> Geometry:
        """Where it lets paint through at full strength."""
        if isinstance(self.node, Cutout):  # a hair more, so that nothing shows between two
            return self._clip_region.buffer(1e-4, join_style="mitre")
        return self._mask_regions[1] if self.index in self._display.masks else self._clip_region

    @lazy
    def _mask_regions(self) -> tuple[Geometry, Geometry]:
        """Where this group's mask lets something through, and where it lets everything."""
        mask, some, everything = self._display.effects[self.index], regions.EMPTY, regions.EMPTY
        assert isinstance(mask, Mask)
        for leaf, node in self.scene._apart(self._display.masks[self.index]).leaves():
            pen = node.stroke and node.stroke.paint
            paints = [paint for paint in (node.fill, pen) if paint]
            shares = {mask.passes(p) if isinstance(p, Color) else 0.5 for p in paints} or {0.5}
            solid = regions.EMPTY if leaf._layers else leaf._opaque
            some = some.difference(solid) if max(shares) == 0 else some.union(leaf._ink)
            white = mask.mode == "alpha" or min(shares) > 0.999
            everything = everything.union(solid) if white else everything.difference(leaf._ink)
        return regions.areas(some), regions.areas(everything)

    def _admits(self, point: Point) -> bool:
        """Whether the clips above a leaf let a point of its ink through."""
        rows = self._display.index.cutting[self.index]
        return not rows or all(Placement(self.scene, row)._lets(point) for row in rows)

    def _lets(self, point: Point, clearance: Point = (0, 0)) -> bool:
        """Whether this group's clip holds a point, and the box that reaches so far round it."""
        assert isinstance(self.node, Group)
        (x, y), (w, h), (a, b, c, d, _, _) = point, clearance, self._inverse
        local = abs(a) * w + abs(c) * h, abs(b) * w + abs(d) * h
        clip = self.node.clip
        if clip and (turns := clip._winding(self._inverse(point), local)) is not None:
            return bool(turns % 2 if self.node.clip_rule == "evenodd" else turns)
        if w or h:
            return self._clip_region.covers(shapely.box(x - w, y - h, x + w, y + h))
        return bool(shapely.intersects_xy(self._clip_region, x, y))

    @property
    def _cutting(self) -> "list[Placement]":
        """The groups whose clips may cut into a leaf's ink."""
        rows = self._display.index.cutting[self.index]
        return [Placement(self.scene, row) for row in rows] if rows else []

    def _crosses_a_clip(self, box: Box) -> bool:
        for row in self._display.index.cutting[self.index]:
            if not Placement(self.scene, row)._lets(box.center, (box.width / 2, box.height / 2)):
                return True
        return False

    def _over(self, after: int, box: Box) -> "list[Placement]":
        """The leaves from index `after` on whose opaque paint may reach this leaf's box."""
        return [other for other in self._maybe_over(after, box) if other._reaches(box)]

    def _maybe_over(self, after: int, box: Box) -> "list[Placement]":
        """Those, and others that only their polygons could rule out."""
        rows = self._display.index.over(self.index, after, box)
        return [
            other
            for row in rows
            if (other := Placement(self.scene, row))._may_hide(box)
            # Paint in a faded group hides only what is in that group too.
            and (not other._layers or self in other._layers[-1])
        ]

    def _reaches(self, box: Box) -> bool:
        node = self.node
        assert isinstance(node, Leaf)
        simple = not node.stroke or node.path._is_straight_line  # so that its box is quick to find
        if simple and not _overlap(box, self.bbox):
            return False
        # Most boxes lie wholly to one side of the outline, which needs no polygon to tell.
        local = box.stretched(self._inverse)
        reach = regions.half_reach(node.path, node.stroke) if node.stroke else 0
        clearance = local.width / 2 + reach, local.height / 2 + reach
        if not isinstance(node, Text) and node.path._winding(local.center, clearance) == 0:
            return False
        return self._rough_opaque.intersects(shapely.box(*box.grown(ROUGH)))

    def _may_hide(self, box: Box) -> bool:
        """False when a leaf's opaque paint surely misses a box, which is quick to tell of a rim."""
        if isinstance(rim := self._rim, bool):
            return rim
        path, reach, stretch, tolerance = rim
        reach += math.hypot(box.width, box.height) / 2 * stretch + tolerance
        return probing.distance_to(path, self._inverse(box.center), tolerance, reach) <= reach

    @lazy
    def _rim(self) -> tuple[Path, float, float, float] | bool:
        """Of a leaf that is opaque only in its stroke; or whether any of it is opaque."""
        node = self.node
        assert isinstance(node, Leaf)
        fill, pen = (
            bool(p and alpha_range(p)[0] == 1)
            for p in (node.fill, node.stroke and node.stroke.paint)
        )
        if fill or not (pen and node.stroke):
            return fill or isinstance(node, Image)
        reach, tolerance = (
            regions.half_reach(node.path, node.stroke),
            regions.local_tolerance(self.affine, 0.5),
        )
        return node.path, reach, self._inverse.stretches[1], tolerance

    @lazy
    def _unclipped(self) -> Box | None:
        assert isinstance(self.node, Leaf)
        return self.node.ink_bounds(self.affine)

    def _paint(self, *, opaque: bool, pixels: float = regions.TOLERANCE) -> Geometry:
        assert isinstance(self.node, Leaf)
        shape = (
            self.node._ink_region(self.affine, opaque=opaque, pixels=pixels)
            if self.opacity
            else regions.EMPTY
        )
        for clip in self._cutting:
            window = clip._clear_region if opaque else clip._clip_region
            shape = regions.areas(shape.intersection(window))
        return shape

    @lazy
    def _ink(self) -> Geometry:
        if isinstance(self.node, Leaf):
            return self._paint(opaque=False)
        return regions.union(leaf._ink for leaf, _ in self.leaves())

    @lazy
    def _opaque(self) -> Geometry:
        return self._paint(opaque=True)

    @lazy
    def _rough_ink(self) -> Geometry:
        return self._paint(opaque=False, pixels=ROUGH)

    @lazy
    def _rough_opaque(self) -> Geometry:
        return self._paint(opaque=True, pixels=ROUGH)

    @lazy
    def _visible(self) -> Geometry:
        return regions.union(leaf._showing(self._end) for leaf, _ in self.leaves())

    def _showing(self, after: int) -> Geometry:
        """A leaf's ink in the canvas, less the opaque paint from index `after` on."""
        shape, canvas = self._ink, self.scene.canvas
        if self.bbox and not canvas.covers(self.bbox):
            shape = regions.areas(shape.intersection(shapely.box(*canvas)))
        over = self._over(after, self.bbox) if self.bbox else []
        hidden = regions.union(other._opaque for other in over)
        if hidden.is_empty and not any(isinstance(clip.node, Cutout) for clip in self._cutting):
            return shape
        # Two polygons for one curve differ by the tolerance, which leaves hairs that are not ink.
        parts = shapely.get_parts(regions.areas(shape.difference(hidden)))
        return regions.union(part for part in parts if part.area > regions.TOLERANCE * part.length)


def _overlap(one: Box, two: Box | None) -> bool:
    """Whether boxes share some area, and do more than touch."""
    x0, y0, x1, y1 = one.grown(-1e-6)
    return two is not None and x0 < two.x1 and two.x0 < x1 and y0 < two.y1 and two.y0 < y1
