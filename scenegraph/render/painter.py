"""Replays a scene on a Cairo context."""

import math
from collections import Counter
from types import NoneType
from typing import TYPE_CHECKING, Any

import cairo
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.image import Image
from scenegraph.paint import Color, FillRule, LinearGradient, Paint, RadialGradient, Stroke
from scenegraph.text.node import Text

if TYPE_CHECKING:
    from scenegraph.placing.scene import Scene

    Context = cairo.Context[Any]

# Cairo's rasteriser overflows silently on slanted edges well before its 24.8 coordinates do.
# An outline that reaches past this many device pixels is cut to the canvas first.
SAFE_RANGE = 65_536

_STAMPED_FROM, _LARGEST_STAMP = 6, 128  # uses of a text in a scene, and px

_FLAT = (Color, NoneType)
RULES = {"nonzero": cairo.FillRule.WINDING, "evenodd": cairo.FillRule.EVEN_ODD}
_CAPS = {"butt": cairo.LineCap.BUTT, "round": cairo.LineCap.ROUND, "square": cairo.LineCap.SQUARE}
_JOINS = {
    "miter": cairo.LineJoin.MITER,
    "round": cairo.LineJoin.ROUND,
    "bevel": cairo.LineJoin.BEVEL,
}


def paint(context: "Context", scene: "Scene", scale: float) -> None:
    """Paint the scene's nodes, magnified by `scale`."""
    Painter(context, scene, scale).run()


def trace_region(context: "Context", shape: Geometry, window: Box) -> None:
    """Make the part of a shapely shape inside a window the current path."""
    inside = regions.areas(shape.intersection(shapely.box(*window)))
    for ring in shapely.get_rings(shapely.get_parts(inside)):
        context.new_sub_path()
        for x, y in ring.coords:
            context.line_to(x, y)
        context.close_path()
    context.set_fill_rule(cairo.FillRule.EVEN_ODD)


class Painter:
    """Its public methods are those that painting through a camera replaces or uses."""

    def __init__(self, context: "Context", scene: "Scene", scale: float) -> None:
        self.context, self.scene, self.scale = context, scene, scale
        self.to_device = IDENTITY if scale == 1 else Affine(a=scale, d=scale)
        self.stamps: dict[tuple[int, Affine], cairo.ImageSurface | None] = {}
        self.pen: Stroke | None = None  # the one that the context holds
        self.canvas = scene.canvas.grown(1 / scale)
        self.window = self.canvas.stretched(self.to_device)
        self.uses = Counter(id(n._setting) for n in scene._tree.nodes if isinstance(n, Text))
        self.huge = set(np.flatnonzero(scene._index.extents * scale > SAFE_RANGE).tolist())

    def run(self) -> None:
        scene, tree = self.scene, self.scene._tree
        opened: tuple[int, ...] = ()
        for row in self.rows():
            # A clip slows all that is painted under it, so leave out any that cuts nothing.
            wanted = scene._index.cutting[row]
            if tree.layers[row]:
                wanted = tuple(sorted({*tree.clips[row], *tree.layers[row]}))
            if wanted != opened:
                while opened != wanted[: len(opened)]:
                    self._close(tree.nodes[opened[-1]])
                    opened = opened[:-1]
                for group in wanted[len(opened) :]:
                    self._open(group)
                opened = wanted
            leaf = tree.nodes[row]
            assert isinstance(leaf, Leaf)
            self.leaf(leaf, row)
        for group in reversed(opened):
            self._close(tree.nodes[group])

    def rows(self) -> list[int]:
        """The leaves to paint."""
        return self.scene._index.touching(self.canvas)

    def reach(self, row: int) -> Box:
        return self.scene._index.of(row)

    def leaf(self, node: Leaf, row: int) -> None:
        matrix, huge = self.scene._tree.affines[row], row in self.huge
        if type(node) is Shape and not huge and self._plainly(node, matrix):
            return
        recurs = isinstance(node, Text) and self.uses[id(node._setting)] >= _STAMPED_FROM
        if not (recurs and not huge and isinstance(node, Text) and self._stamp(node, matrix)):
            self.draw(node, matrix, huge=huge)

    def _plainly(self, shape: Shape, matrix: Affine) -> bool:
        """Paint a shape in flat colours, as most are, with the fewest calls. False for another."""
        context, fill, pen = self.context, shape.fill, shape.stroke
        line = pen and pen.paint
        if not (isinstance(fill, _FLAT) and isinstance(line, _FLAT)):
            return False
        if pen and not self.can_stroke(shape.path, pen, matrix):
            return False
        context.set_matrix(cairo.Matrix(*matrix.then(self.to_device)))
        context.append_path(shape.path._memo("cairo", _record))
        if fill:
            context.set_fill_rule(RULES[shape.fill_rule])
            context.set_source_rgba(*fill)
            context.fill_preserve() if pen else context.fill()
        if pen and line:
            context.set_source_rgba(*line)
            if pen is not self.pen:
                self._take(pen)
            context.stroke()
        return True

    def clip(self, group: Group, matrix: Affine) -> None:
        """Trace a group's clip."""
        assert group.clip is not None
        if max(map(abs, group.clip.bounds(matrix) or (0,))) * self.scale > SAFE_RANGE:
            matrix = matrix.then(self.to_device)
            self.trace_cut(regions.fill_region(group.clip, group.clip_rule, matrix))
        else:
            self.trace(((group.clip, IDENTITY),), matrix, group.clip_rule)

    def _open(self, row: int) -> None:
        """Start a clip, a layer to fade, or both."""
        context, node = self.context, self.scene._tree.nodes[row]
        context.save()
        if isinstance(node, Group) and node.clip is not None:
            self.clip(node, self.scene._tree.affines[row])
            context.clip()
        if node.opacity < 1:
            # Cairo allocates a layer as large as the clip, so narrow that to the contents.
            box = self.canvas.intersection(self.reach(row))
            x0, y0, x1, y1 = (math.floor(side * self.scale) for side in box or self.canvas)
            context.identity_matrix()
            context.rectangle(x0 - 1, y0 - 1, x1 - x0 + 3, y1 - y0 + 3)
            context.clip()
            context.push_group()

    def _close(self, node: Node) -> None:
        if node.opacity < 1:
            self.context.pop_group_to_source()
            self.context.paint_with_alpha(node.opacity)
        self.context.restore()
        self.pen = None

    def draw(self, node: Leaf, matrix: Affine, *, huge: bool = False) -> None:
        context, pen = self.context, node.stroke
        source = node if isinstance(node, Image) else node.fill
        outlined = pen and (huge or not self.can_stroke(node.path, pen, matrix))
        if not huge:
            self.trace(node._pieces, matrix, node.fill_rule)
        elif source:
            self.trace_cut(
                regions.fill_region(node.path, node.fill_rule, matrix.then(self.to_device))
            )
        if source:
            self.source(source, matrix)
            context.fill_preserve()
        if pen:
            self.source(pen.paint, matrix)
            if outlined:
                context.new_path()
                self.trace_cut(regions.stroke_region(node.path, pen, matrix.then(self.to_device)))
                context.fill()
            else:
                self.stroke(pen, matrix)
        context.new_path()

    def _stamp(self, text: Text, matrix: Affine) -> bool:
        """Paint a text that recurs, as in a table, through a mask that is rasterised once."""
        context, (a, b, c, d, e, f) = self.context, matrix.then(self.to_device)
        x, y = math.floor(e), math.floor(f)
        within = Affine(a, b, c, d, round((e - x) * 256) / 256, round((f - y) * 256) / 256)
        key = (id(text._setting), within)
        if key not in self.stamps:
            plain = isinstance(context.get_target(), cairo.ImageSurface) and not (b or c)
            self.stamps[key] = _mask(text, within) if plain else None
        stamp = self.stamps[key]
        if stamp is None or text.stroke or not isinstance(text.fill, Color):
            return False
        context.identity_matrix()
        context.set_source_rgba(*text.fill)
        context.mask_surface(stamp, x, y)
        return True

    def can_stroke(self, path: Path, pen: Stroke, matrix: Affine) -> bool:
        """Whether Cairo's own stroke is right. Where it is not, the engine's outline is filled."""
        if pen.dash:  # its dashes drift on curves, crack at turns, and vanish at the canvas's edge
            box = path.bounds(matrix) if path._is_straight_line and pen.cap == "butt" else None
            return box is not None and self.window.covers(box.stretched(self.to_device))
        if pen.join != "miter" or path._smooth or path._is_straight_line:
            return True
        # It tests the mitre limit after the transform, which matters when that changes angles.
        return math.isclose(*matrix.stretches)

    def _transform(self, matrix: Affine) -> None:
        self.context.set_matrix(cairo.Matrix(*matrix.then(self.to_device)))

    def trace(
        self, pieces: tuple[tuple[Path, Affine], ...], matrix: Affine, rule: FillRule
    ) -> None:
        context, to_device = self.context, matrix.then(self.to_device)
        for path, place in pieces:
            context.set_matrix(cairo.Matrix(*place.then(to_device)))
            context.append_path(path._memo("cairo", _record))
        context.set_fill_rule(RULES[rule])

    def trace_cut(self, shape: Geometry) -> None:
        """Trace a shape that is in device pixels."""
        self.context.identity_matrix()
        trace_region(self.context, shape, self.window)

    def source(self, source: Paint | Image, matrix: Affine) -> None:
        if isinstance(source, Color):
            self.context.set_source_rgba(*source)
            return
        pattern: cairo.Pattern
        if isinstance(source, Image):
            matrix = source._from_pixels.then(matrix)
            data, size = memoryview(source._pixels.premultiplied), source._pixels.size
            surface = cairo.ImageSurface.create_for_data(data, cairo.Format.ARGB32, *size)
            pattern = cairo.SurfacePattern(surface)
            pattern.set_extend(cairo.Extend.PAD)
        else:
            # Cairo holds a gradient's geometry in 16.16 fixed point, so it gets a unit one.
            if isinstance(source, LinearGradient):
                (x, y), (x1, y1) = source.start, source.end
                matrix = Affine(x1 - x, y1 - y, y - y1, x1 - x, x, y).then(matrix)
                pattern = cairo.LinearGradient(0, 0, 1, 0)
            else:
                assert isinstance(source, RadialGradient)
                unit = Affine(source.radius, 0, 0, source.radius, *source.center)
                matrix = unit.then(matrix)
                pattern = cairo.RadialGradient(*unit.inverse()(source.focus), 0, 0, 0, 1)
            for offset, color in source.stops:
                pattern.add_color_stop_rgba(offset, *color)
        self._transform(matrix)
        self.context.set_source(pattern)

    def stroke(self, pen: Stroke, matrix: Affine) -> None:
        self._transform(matrix)
        self._take(pen)
        self.context.stroke_preserve()

    def _take(self, pen: Stroke) -> None:
        context, self.pen = self.context, pen
        context.set_line_width(pen.width)
        context.set_line_cap(_CAPS[pen.cap])
        context.set_line_join(_JOINS[pen.join])
        context.set_miter_limit(pen.miter_limit)
        context.set_dash(pen.dash, pen.dash_offset)


def _mask(text: Text, matrix: Affine) -> cairo.ImageSurface | None:
    box = text._path_bounds(matrix)
    if box is None or max(box.width, box.height) > _LARGEST_STAMP:
        return None
    surface = cairo.ImageSurface(cairo.Format.A8, int(box.width) + 4, int(box.height) + 4)
    surface.set_device_offset(1 - math.floor(box.x0), 1 - math.floor(box.y0))
    context = cairo.Context(surface)
    for path, place in text._pieces:
        context.set_matrix(cairo.Matrix(*place.then(matrix)))
        context.append_path(path._memo("cairo", _record))
    context.fill()
    return surface


def _record(path: Path) -> cairo.Path:
    context = cairo.Context(cairo.ImageSurface(cairo.Format.A8, 0, 0))
    if box := path.bounds():
        # Cairo rounds to 1/256 of a device unit, so record as large as its range allows.
        extent = max(box.width, box.height, 1e-30)
        context.scale(*[2.0 ** (19 - math.ceil(math.log2(extent)))] * 2)
        context.translate(-box.x0, -box.y0)
    for start, segments, closed in path.contours:
        context.move_to(*start)
        for segment in segments:
            if len(segment) == 1:
                context.line_to(*segment[0])
            else:
                context.curve_to(*segment[0], *segment[1], *segment[2])
        if closed:
            context.close_path()
    return context.copy_path()
