"""Paints single shapes, texts and images on a Cairo context."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import islice, starmap
from types import NoneType
from typing import TYPE_CHECKING, Any

import cairo
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import Color, FillRule, Paint, Stroke, Texture
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Leaf, Shape
from scenegraph.nodes.image import Image
from scenegraph.placing.display_list import DisplayList
from scenegraph.render import sources
from scenegraph.render.corners import corners_of, nudge, snapped
from scenegraph.render.view import View
from scenegraph.text.node import Text

if TYPE_CHECKING:
    Context = cairo.Context[Any]
else:
    Context = cairo.Context  # which cannot be subscripted in every version of pycairo

# Cairo's rasteriser overflows silently on slanted edges well before its 24.8 coordinates do.
# An outline that reaches past this many device pixels is cut to the canvas first.
SAFE_RANGE = 65_536

_STAMPED_FROM, _LARGEST_STAMP = 6, 128  # uses of a text in a scene, and px
_FLATNESS = 0.02  # px between a curve and the polygon that is painted for it

Pieces = tuple[tuple[Path, Affine], ...]

_NOWHERE = cairo.ImageSurface(cairo.Format.A8, 0, 0)  # for contexts that only record a path
_FLAT = (Color, NoneType)
RULES = {"nonzero": cairo.FillRule.WINDING, "evenodd": cairo.FillRule.EVEN_ODD}
_CAPS = {"butt": cairo.LineCap.BUTT, "round": cairo.LineCap.ROUND, "square": cairo.LineCap.SQUARE}
_JOINS = {
    "miter": cairo.LineJoin.MITER,
    "round": cairo.LineJoin.ROUND,
    "bevel": cairo.LineJoin.BEVEL,
}


def trace_region(context: Context, shape: Geometry, window: Box) -> None:
    """Make the part of a shapely shape inside a window the current path. Both are in pixels."""
    _trace_polygons(context, [regions.areas(shape.intersection(shapely.box(*window)))], IDENTITY)


def _trace_polygons(context: Context, shapes: Sequence[Geometry], matrix: Affine) -> None:
    """Make the union of some valid shapes the current path. The matrix leads to pixels."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shapes)))
    a, b, c, d, e, f = matrix
    placed = shapely.get_coordinates(rings) @ np.array(((a, b), (c, d))) + (e, f)
    points = iter(snapped(placed).tolist())
    for count in shapely.get_num_coordinates(rings).tolist():
        context.new_sub_path()
        deque(starmap(context.line_to, islice(points, count)), maxlen=0)
        context.close_path()
    context.set_fill_rule(cairo.FillRule.WINDING)


class Brush:
    """Its public methods are those that painting through a camera replaces or uses."""

    def __init__(self, context: Context, display: DisplayList, view: View) -> None:
        self.context, self.display, self.view = context, display, view
        self.scale, self.to_device = view.scale, view.to_device
        self.stamps: dict[tuple[int, Affine], cairo.ImageSurface | None] = {}
        self.pen: Stroke | None = None  # the one that the context holds
        self.canvas = view.box.grown(1 / view.scale)
        self.window = Box(0, 0, *view.size).grown(1)
        self.is_raster = isinstance(context.get_target(), cairo.ImageSurface)
        self.huge: set[int] = set()

    def leaf(self, node: Leaf, row: int) -> None:
        matrix, huge = self.display.affines[row], row in self.huge
        if type(node) is Shape and not huge and self._paint_flat(node, matrix):
            return
        recurs = (
            isinstance(node, Text) and self.display.text_uses[node._setting.parts] >= _STAMPED_FROM
        )
        if not (recurs and not huge and isinstance(node, Text) and self._stamp(node, matrix)):
            self.draw(node, matrix, huge=huge)

    def _paint_flat(self, shape: Shape, matrix: Affine) -> bool:
        """Paint a shape in flat colours, as most are, with the fewest calls. False for another."""
        context, fill, pen = self.context, shape.fill, shape.stroke
        line = pen and pen.paint
        if not (isinstance(fill, _FLAT) and isinstance(line, _FLAT)):
            return False
        path, to_device = shape.path, matrix.then(self.to_device)
        if pen and not self.can_stroke(path, pen, matrix):
            return False
        if pen and not path._is_straight_line and _enlargement(to_device) > 1:
            return False
        _append(context, path, to_device, pen, fill is not None)
        if fill:
            context.set_fill_rule(RULES[shape.fill_rule])
            self.color(fill)
            context.fill_preserve() if pen else context.fill()
        if pen and line:
            self.color(line)
            if pen is not self.pen:
                self._take(pen)
            context.stroke()
        return True

    def draw(self, node: Leaf, matrix: Affine, *, huge: bool = False) -> None:
        context, pen = self.context, node.stroke
        source = node if isinstance(node, Image) else node.fill
        outlined = pen and (huge or not self.can_stroke(node.path, pen, matrix))
        if not huge:
            pieces = ((node.path, IDENTITY),) if pen else node._pieces
            self.trace(pieces, matrix, node.fill_rule, None if outlined else pen)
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
                self._trace_stroke(node.path, pen, matrix.then(self.to_device), huge=huge)
                context.fill()
            else:
                self.stroke(pen, matrix)
        context.new_path()

    def _trace_stroke(self, path: Path, pen: Stroke, to_device: Affine, *, huge: bool) -> None:
        if huge or not self.is_raster:  # a PDF may be enlarged, and should hold no needless edge
            self.trace_cut(regions.stroke_region(path, pen, to_device))
            return
        pieces = regions.stroke_pieces(path, pen, regions.local_tolerance(to_device, _FLATNESS))
        self.context.identity_matrix()
        _trace_polygons(self.context, pieces, to_device)

    def _stamp(self, text: Text, matrix: Affine) -> bool:
        """Paint a text that recurs, as in a table, through a mask that is rasterised once."""
        context, (a, b, c, d, e, f) = self.context, matrix.then(self.to_device)
        x, y = math.floor(e), math.floor(f)
        within = Affine(a, b, c, d, round((e - x) * 256) / 256, round((f - y) * 256) / 256)
        key = (id(text._setting), within)
        if key not in self.stamps:
            plain = self.is_raster and not (b or c)
            self.stamps[key] = _mask(text, within) if plain else None
        stamp = self.stamps[key]
        if stamp is None or text.stroke or not isinstance(text.fill, Color):
            return False
        context.identity_matrix()
        self.color(text.fill)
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
        self, pieces: Pieces, matrix: Affine, rule: FillRule, pen: Stroke | None = None
    ) -> None:
        """Make some outlines the current path, to be filled and perhaps stroked."""
        context, to_device = self.context, matrix.then(self.to_device)
        for path, place in pieces:
            _append(context, path, place.then(to_device), pen)
        context.set_fill_rule(RULES[rule])

    def trace_cut(self, shape: Geometry) -> None:
        """Trace a shape that is in device pixels."""
        self.context.identity_matrix()
        trace_region(self.context, shape, self.window)

    def color(self, color: Color) -> None:
        self.context.set_source_rgba(
            *(_rounded(color) if color.a < 1 and self.is_raster else color)
        )

    def source(self, source: Paint | Image, matrix: Affine) -> None:
        if isinstance(source, Color):
            self.color(source)
            return
        pattern, placing = self.pattern_of(source, matrix)
        self._transform(placing.then(matrix))
        self.context.set_source(pattern)

    def pattern_of(self, source: Texture | Image, matrix: Affine) -> tuple[cairo.Pattern, Affine]:
        return sources.pattern_of(source)

    def stroke(self, pen: Stroke, matrix: Affine) -> None:
        """In units of about a pixel.

        Cairo takes the pen's units for pixels when it judges whether a turn is too slight to round,
        and so would give a thin pen that is much enlarged a square corner.
        """
        times = _enlargement(matrix.then(self.to_device))
        self._transform(Affine(a=1 / times, d=1 / times).then(matrix) if times > 1 else matrix)
        self._take(pen, times)
        self.context.stroke_preserve()

    def _take(self, pen: Stroke, times: float = 1) -> None:
        context, self.pen = self.context, pen if times == 1 else None
        context.set_line_width(pen.width * times)
        context.set_line_cap(_CAPS[pen.cap])
        context.set_line_join(_JOINS[pen.join])
        context.set_miter_limit(pen.miter_limit)
        context.set_dash([length * times for length in pen.dash], pen.dash_offset * times)


def _enlargement(matrix: Affine) -> float:
    """How much it enlarges, if at all, rounded down to a power of two, which divides exactly."""
    most = matrix.stretches[1]
    return 2.0 ** math.floor(math.log2(most)) if most >= 2 else 1


def _mask(text: Text, matrix: Affine) -> cairo.ImageSurface | None:
    box = text._path_bounds(matrix)
    if box is None or max(box.width, box.height) > _LARGEST_STAMP:
        return None
    surface = cairo.ImageSurface(cairo.Format.A8, int(box.width) + 4, int(box.height) + 4)
    surface.set_device_offset(1 - math.floor(box.x0), 1 - math.floor(box.y0))
    context = cairo.Context(surface)
    for path, place in text._pieces:
        _append(context, path, place.then(matrix))
    context.fill()
    return surface


def _append(
    context: Context, path: Path, matrix: Affine, pen: Stroke | None = None, filled: bool = True
) -> None:
    """Add to the current path. The matrix leads to device pixels, and the context keeps it."""
    (a, b, c, d, e, f), kept = matrix, path._kept
    if not path._smooth and (((a or d) and (b or c)) or not path._is_rectilinear):
        upright = not b and d > 0
        if (found := kept.get(key := ("corners", pen and pen._form, filled, upright))) is None:
            found = path._memo(key, lambda _: corners_of(path, pen, filled=filled, upright=upright))
        if found:
            f += nudge(found, matrix)
    context.set_matrix(cairo.Matrix(a, b, c, d, e, f))
    context.append_path(kept.get("cairo") or path._memo("cairo", _record))


def _record(path: Path) -> cairo.Path:
    context = cairo.Context(_NOWHERE)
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


def _rounded(color: Color) -> Color:
    """The nearest that a pixel holds. Cairo rounds down, so faint washes add up too dark."""
    if not (alpha := round(255 * color.a)):
        return color
    r, g, b = (round(channel * alpha) / alpha for channel in color[:3])
    return Color(r, g, b, alpha / 255)
