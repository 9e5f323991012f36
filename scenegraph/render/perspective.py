"""Paints through a camera. Cairo knows only affine transforms, so large outlines are projected."""

import math
from collections import deque
from itertools import pairwise, starmap

import cairo
import numpy as np
import shapely

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.camera import Points, matrix_of, projected
from scenegraph.geometry.paint import FillRule, Paint, Stroke
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Leaf
from scenegraph.nodes.image import Image
from scenegraph.nodes.pattern import Pattern
from scenegraph.placing.display_list import DisplayList
from scenegraph.placing.projection import Projection
from scenegraph.render.brush import RULES, SAFE_RANGE, Context
from scenegraph.render.corners import snapped
from scenegraph.render.painter import Painter
from scenegraph.render.view import View
from scenegraph.text.node import Text

TOLERANCE = 0.15  # device px by which painted ink may depart from the true projection

Lines = tuple[Points, list[tuple[int, int, bool]]]  # points; each line's start, end, and closure


class Projector(Painter):
    def __init__(self, context: Context, projection: Projection, view: View) -> None:
        super().__init__(context, projection.display, view)
        self.projection = projection
        self.camera = projection.camera.then(self.to_device, view.size)
        self.to_device = IDENTITY
        # For every leaf at once: the camera's affine part at its middle, and how far that errs.
        x0, y0, x1, y1 = self.display.index.boxes
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        a, c, e, b, d, f, p, q, r = self.camera.homography
        w = p * x + q * y + r
        u, v = (a * x + c * y + e) / w, (b * x + d * y + f) / w
        a, b, c, d = (a - u * p) / w, (b - v * p) / w, (c - u * q) / w, (d - v * q) / w
        self.near = np.array([a, b, c, d, u - a * x - c * y, v - b * x - d * y]).T.tolist()
        bend = (abs(p) * (x1 - x) + abs(q) * (y1 - y)) / w  # the share by which its depth varies
        radius = np.hypot(x1 - x, y1 - y) * np.maximum(np.hypot(a, b), np.hypot(c, d))
        self.bends, self.radii = (bend / (1 - bend)).tolist(), radius.tolist()

    def another(self, context: Context, display: DisplayList, view: View) -> Painter:
        return Projector(context, Projection(display, self.projection.camera), view)

    def rows(self) -> list[int]:
        if not (self.display.spill and self.display.reach):
            return self.projection.touching(self.canvas)
        stretch = self.projection.camera.stretches(self.display.reach)[1]
        return self.projection.touching(self.canvas.grown(self.display.spill * stretch))

    def reach(self, row: int) -> Box:
        corners = self.display.index.of(row).grown(self.display.spill).corners
        in_front = min(map(self.camera.depth, corners)) > 0
        return (in_front and Box.around(self.camera.map(corners))) or self.window

    def placing(self, row: int) -> Affine:
        return self.display.affines[row].then(self.camera.near(self.display.index.of(row).center))

    def clip(self, path: Path, rule: FillRule, matrix: Affine) -> None:
        self._project(path, matrix, rule)
        self.context.clip()

    def leaf(self, node: Leaf, row: int) -> None:
        context, pen, matrix = self.context, node.stroke, self.display.affines[row]
        if not (pen or node._surely_inked or node.ink_bounds(IDENTITY)):
            return  # rounding would open an outline that encloses nothing
        near, bend, radius = matrix.then(Affine(*self.near[row])), self.bends[row], self.radii[row]
        cut = bool(self.display.index.cutting[row])  # then its box tells nothing of its outline
        if bend * radius < TOLERANCE and radius < SAFE_RANGE and not (cut or is_picture(node)):
            self.draw(node, near)
            return
        if is_picture(node):
            count = math.ceil(math.sqrt(bend * radius / TOLERANCE)) or 1
            if source := node if isinstance(node, Image) else node.fill:
                self._project(node.path, matrix, node.fill_rule)
                self._patches(source, row, count)
            if pen:
                self._project(node.path, matrix, "nonzero", pen)
                self._patches(pen.paint, row, count)
            return
        if isinstance(node, Text) and not (cut or pen) and radius < SAFE_RANGE:
            self._glyphs(node, matrix, near)
            return
        whole = self._project(node.path, matrix, node.fill_rule, held=(pen, near) if pen else None)
        if node.fill:
            self.source(node.fill, near)
            context.fill_preserve()
        if pen:
            self.source(pen.paint, near)
            # A pen of one width will do while the true width strays little from it.
            stray = 2 * bend * pen.width / 2 * near.stretches[1]
            if (
                whole
                and stray < TOLERANCE
                and self.can_stroke(node.path, pen, near)
                and not pen.dash
            ):
                self.stroke(pen, near)
            else:
                context.new_path()
                self._project(node.path, matrix, "nonzero", pen)
                context.fill()
        context.new_path()

    def _glyphs(self, text: Text, matrix: Affine, near: Affine) -> None:
        for path, place in text._pieces:
            if box := path.bounds():
                in_plane = place.then(matrix)
                local = in_plane.then(self.camera.near(in_plane(box.center)))
                if (
                    math.dist(local(box.corners[0]), self.camera(in_plane(box.corners[0])))
                    < TOLERANCE / 2
                ):
                    self.trace(((path, IDENTITY),), local, text.fill_rule)
                else:
                    self._project(path, in_plane, text.fill_rule)
        if text.fill:
            self.source(text.fill, near)
        self.context.fill()

    def _project(
        self,
        path: Path,
        matrix: Affine,
        rule: FillRule,
        pen: Stroke | None = None,
        held: tuple[Stroke, Affine] | None = None,
    ) -> bool:
        """Trace an outline, or its stroke's. False if it had to be cut to the frame first.

        `held` is a pen that may then stroke the outline, and the matrix that shapes that pen.
        """
        context, box = self.context, path.bounds()
        if box is None:
            return True
        corners = matrix.map(box.grown(pen.reach if pen else 0).corners)
        context.identity_matrix()
        if min(map(self.camera.depth, corners)) <= 0 or any(
            abs(x) + abs(y) > SAFE_RANGE for x, y in self.camera.map(corners)
        ):
            shape = (
                regions.stroke_region(path, pen, matrix)
                if pen
                else regions.fill_region(path, rule, matrix)
            )
            self.trace_cut(
                regions.areas(regions.moved(self.projection.seen(shape), self.view.to_device))
            )
            return False
        most = max(self.camera.near(corner).stretches[1] for corner in corners[::2])
        tolerance = regions.local_tolerance(matrix, TOLERANCE / 2 / most)
        points, spans = path._memo(
            ("lines", pen and pen._form, tolerance), lambda _: _lines(path, pen, tolerance)
        )
        seen = projected(points, self.camera.matrix @ matrix_of(matrix))
        if held and not path._smooth:
            local = held[1].inverse().map(seen.tolist())
            lines = (Path.polyline(local[start:end], closed=closed) for start, end, closed in spans)
            self.trace(((Path.joined(lines), IDENTITY),), held[1], rule, held[0])
            return True
        safe = snapped(seen).tolist()
        for start, end, closed in spans:
            context.new_sub_path()
            deque(starmap(context.line_to, safe[start:end]), maxlen=0)
            if closed:
                context.close_path()
        context.set_fill_rule(RULES[rule])
        return True

    def _patches(self, source: Paint | Image, row: int, count: int) -> None:
        """Fill the current path in patches small enough to be affine, whose edges are hard."""
        context, matrix = self.context, self.display.affines[row]
        context.save()
        context.clip()
        context.set_antialias(cairo.Antialias.NONE)
        x0, y0, x1, y1 = self.display.index.of(row)
        rim = Box(x0, y0, x1, y1).grown(0.01 * (x1 - x0), 0.01 * (y1 - y0))
        xs, ys = (np.linspace(rim[i], rim[i + 2], min(count, 128) + 1).tolist() for i in (0, 1))
        for tile in (Box(a, c, b, d) for a, b in pairwise(xs) for c, d in pairwise(ys)):
            context.identity_matrix()
            deque(starmap(context.line_to, self.camera.map(tile.corners)), maxlen=0)
            self.source(source, matrix.then(self.camera.near(tile.center)))
            context.fill()
        context.restore()
        self.pen = None


def is_picture(node: Leaf) -> bool:
    """Whether its paint has detail that must follow the camera, as its outline does."""
    paints = node.fill, node.stroke and node.stroke.paint
    return isinstance(node, Image) or any(isinstance(paint, Pattern) for paint in paints)


def _lines(path: Path, pen: Stroke | None, tolerance: float) -> Lines:
    if pen:
        shape = shapely.orient_polygons(regions.local_stroke(path, pen, tolerance))
        lines = [(ring.coords[:], True) for ring in shapely.get_rings(shapely.get_parts(shape))]
    else:
        lines = [*zip(path.flattened(tolerance), (c.closed for c in path.contours), strict=True)]
    ends = np.cumsum([0, *(len(line) for line, _ in lines)]).tolist()
    points = np.array([point for line, _ in lines for point in line]).reshape(-1, 2)
    return points, [
        (*span, closed) for span, (_, closed) in zip(pairwise(ends), lines, strict=True)
    ]
