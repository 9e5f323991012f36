"""What one row of a display list paints, under its clips. Everything is computed on request."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import probing, regions
from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.geometry.paint import Color, Paint, alpha_range
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.cutout import Cutout
from scenegraph.nodes.effects import Mask, veils
from scenegraph.nodes.image import Image
from scenegraph.placing.display_list import DisplayList

ROUGH = 0.125  # px between a curve and the polygon by which cover is first judged
_FINE = regions.TOLERANCE / 64
_FEW = 6  # nodes, which are quicker to measure than to sort
_TIP = 0.05  # px from a side of its box, within which a shape's sharpness is judged


class Ink:
    """A light view of one row. What is computed is kept by the scene, for all views of it."""

    __slots__ = ("__dict__", "_display", "affine", "index", "node", "scene")

    def __init__(self, scene: Any, index: int) -> None:
        self.scene, self.index = scene, index  # in painting order
        self._display: DisplayList = scene._display
        self.node: Node = scene._display.nodes[index]
        self.affine: Affine = scene._display.affines[index]  # into the plane, before any camera
        self.__dict__ = scene._computed[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ink) and self.index == other.index and self.scene is other.scene

    def __hash__(self) -> int:
        return self.index

    def __contains__(self, other: "Ink") -> bool:
        return self.index <= other.index < self._end

    @property
    def _end(self) -> int:
        """The index after its last descendant."""
        return self._display.ends[self.index]

    @property
    def _layers(self) -> "list[Ink]":
        """Those among itself and its ancestors that let what is below show, outermost first."""
        if not (rows := self._display.layers[self.index]):
            return []
        nodes, effects = self._display.nodes, self._display.effects
        veiling = (row for row in rows if nodes[row].opacity < 1 or veils(effects.get(row)))
        return [Ink(self.scene, row) for row in veiling]

    @property
    def opacity(self) -> float:
        """Its own opacity times its ancestors'."""
        faded = self._display.layers[self.index]
        return math.prod(layer.node.opacity for layer in self._layers) if faded else 1.0

    def leaves(self) -> Iterator[tuple[Self, Leaf]]:
        """The shapes, texts and images at or below this placement, in painting order."""
        if isinstance(self.node, Leaf):
            yield self, self.node
            return
        for row, node in enumerate(self._display.nodes[self.index : self._end], self.index):
            if isinstance(node, Leaf):
                yield type(self)(self.scene, row), node

    @lazy
    def bbox(self) -> Box | None:
        """The box of the ink, or None when there is none."""
        if self._end - self.index > _FEW:
            return self._box_round(self._display.index.leaf_boxes)
        if not isinstance(self.node, Leaf):
            return Box.union([leaf.bbox for leaf, _ in self.leaves()])
        box = self._unclipped if self.opacity and self._display.index.may_show(self.index) else None
        return self._clipped_box() if box and self._crosses_a_clip(box) else box

    def _leaf_box(self, row: int) -> Box | None:
        return Ink(self.scene, row).bbox

    def _box_round(self, loose: Sequence[Sequence[float]]) -> Box | None:
        """Round its leaves, the largest first: one within the box so far need not be measured."""
        boxes = enumerate(loose[self.index : self._end], self.index)
        sized = [(x0 - x1 + y0 - y1, row) for row, (x0, y0, x1, y1) in boxes if x0 <= x1]
        found = None
        for _, row in sorted(sized):
            if not (found and found.covers(loose[row])):
                found = Box.union((found, self._leaf_box(row)))
        return found

    def _clipped_box(self) -> Box | None:
        """Where a clip grazes a curve, the tip between them moves far with the polygons' error."""
        if not ((box := regions.box_of(self._ink)) and _ends_in_a_sliver(self._ink, box)):
            return box
        assert isinstance(self.node, Leaf)
        shape = self.node._ink_region(self.affine, pixels=_FINE)
        for clip in self._cutting:
            shape = regions.areas(shape.intersection(clip._window(_FINE)))
        return regions.box_of(shape)

    @lazy
    def _inverse(self) -> Affine:
        return self.affine.inverse()

    @lazy
    def _clip_region(self) -> Geometry:
        return self._window(regions.TOLERANCE)

    def _window(self, pixels: float) -> Geometry:
        """What this group's own clip or mask lets through."""
        if self.index in self._display.masks:
            return self._mask_regions[0]
        assert isinstance(self.node, Group) and self.node.clip is not None
        return regions.fill_region(self.node.clip, self.node.clip_rule, self.affine, pixels)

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
        return not rows or all(Ink(self.scene, row)._lets(point) for row in rows)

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
    def _cutting(self) -> "list[Ink]":
        """The groups whose clips may cut into a leaf's ink."""
        rows = self._display.index.cutting[self.index]
        return [Ink(self.scene, row) for row in rows] if rows else []

    def _crosses_a_clip(self, box: Box) -> bool:
        for row in self._display.index.cutting[self.index]:
            if not Ink(self.scene, row)._lets(box.center, (box.width / 2, box.height / 2)):
                return True
        return False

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

    @lazy
    def _opacities(self) -> tuple[bool, bool]:
        """Whether a leaf's fill, or any of its pixels, hides what is below; and its stroke."""
        node = self.node
        assert isinstance(node, Leaf)
        fill = isinstance(node, Image) or _is_opaque(node.fill)
        return fill, _is_opaque(node.stroke.paint if node.stroke else None)

    @lazy
    def _core(self) -> tuple[Geometry, float]:
        """A line or a convex shape that is quick to make, and how far past it a leaf's ink lies."""
        node, matrix = self.node, self.affine
        assert isinstance(node, Leaf) and node.reach
        if not isinstance(node, Shape):
            return shapely.Polygon(matrix.map(node.reach.corners)), ROUGH
        lines = probing.centre_lines(node.path, regions.local_tolerance(matrix, ROUGH))
        reach = regions.half_reach(node.path, node.stroke) if node.stroke else 0.0
        core = regions.moved(lines.convex_hull if node.fill else lines, matrix)
        return core, reach * matrix.stretches[1] + ROUGH

    @lazy
    def _band(self) -> Geometry:
        """Its core, widened to hold its ink."""
        core, reach = self._core
        # Two chords a quarter turn cut 8% off a round buffer's radius.
        return shapely.buffer(core, 1.1 * reach, quad_segs=2)


def _ends_in_a_sliver(shape: Geometry, box: Box) -> bool:
    """Whether it meets a side of its box only in a tip that is sharper than about 11°."""
    (x0, y0, x1, y1), (left, top, right, bottom) = box.grown(1), box.grown(-_TIP)
    margins = (x0, y0, left, y1), (x0, y0, x1, top), (right, y0, x1, y1), (x0, bottom, x1, y1)
    tips = shapely.intersection(shape, [shapely.box(*margin) for margin in margins])
    return bool(np.min(shapely.area(tips)) < _TIP**2 / 10)


def _is_opaque(paint: Paint | None) -> bool:
    return paint is not None and alpha_range(paint)[0] == 1
