"""Paints a shot. Cairo knows only affine transforms, so large outlines are projected first."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import TYPE_CHECKING

import cairo
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.camera import Points, matrix_of, projected
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.image import Image
from scenegraph.paint import FillRule, Paint, Stroke
from scenegraph.placing.placement import Placement
from scenegraph.placing.scene import Scene
from scenegraph.render.painter import RULES, SAFE_RANGE, Painter
from scenegraph.text.node import Text

if TYPE_CHECKING:
    from scenegraph.placing.shot import Shot
    from scenegraph.render.painter import Context

TOLERANCE = 0.15  # device px by which painted ink may depart from the true projection

Lines = tuple[Points, list[tuple[int, int, bool]]]  # points; each line's start, end, and closure


def paint(context: "Context", shot: "Shot", scale: float) -> None:
    _Projector(context, shot, scale).run()


class _Projector(Painter):
    def __init__(self, context: "Context", shot: "Shot", scale: float) -> None:
        super().__init__(context, shot, scale)
        self.shot = shot
        self.camera = shot.camera.then(self.to_device, shot.size)
        self.to_device = IDENTITY
        # For every leaf at once: the camera's affine part at its middle, and how far that errs.
        x0, y0, x1, y1 = shot._index.boxes
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        a, c, e, b, d, f, p, q, r = self.camera.homography
        w = p * x + q * y + r
        u, v = (a * x + c * y + e) / w, (b * x + d * y + f) / w
        a, b, c, d = (a - u * p) / w, (b - v * p) / w, (c - u * q) / w, (d - v * q) / w
        self.near = np.array([a, b, c, d, u - a * x - c * y, v - b * x - d * y]).T.tolist()
        bend = (abs(p) * (x1 - x) + abs(q) * (y1 - y)) / w  # the share by which its depth varies
        radius = np.hypot(x1 - x, y1 - y) * np.maximum(np.hypot(a, b), np.hypot(c, d))
        self.bends, self.radii = (bend / (1 - bend)).tolist(), radius.tolist()

    def rows(self) -> list[int]:
        x0, y0, x1, y1 = self.shot._reaches
        left, top, right, bottom = self.canvas
        seen = (x0 <= right) & (y0 <= bottom) & (x1 >= left) & (y1 >= top)
        found: list[int] = np.flatnonzero(seen).tolist()
        return found

    def reach(self, row: int) -> Box:
        return Box.around(self.shot.camera.map(self.scene._index.of(row).corners)) or self.canvas

    def clip(self, group: Group, matrix: Affine) -> None:
        assert group.clip is not None
        self._project(group.clip, matrix, group.clip_rule)

    def leaf(self, node: Leaf, row: int) -> None:
        context, pen, matrix = self.context, node.stroke, self.scene._tree.affines[row]
        near, bend, radius = matrix.then(Affine(*self.near[row])), self.bends[row], self.radii[row]
        cut = bool(self.scene._index.cutting[row])  # then its box tells nothing of its outline
        if (
            bend * radius < TOLERANCE
            and radius < SAFE_RANGE
            and not (cut or isinstance(node, Image))
        ):
            self.draw(node, near)
            return
        if isinstance(node, Image):
            self._image(node, row, math.ceil(math.sqrt(bend * radius / TOLERANCE)) or 1)
            return
        if isinstance(node, Text) and not (cut or pen) and radius < SAFE_RANGE:
            self._glyphs(node, matrix, near)
            return
        whole = self._project(node.path, matrix, node.fill_rule)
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
                own = place.then(matrix)
                local = own.then(self.camera.near(own(box.center)))
                if (
                    math.dist(local(box.corners[0]), self.camera(own(box.corners[0])))
                    < TOLERANCE / 2
                ):
                    self.trace(((path, IDENTITY),), local, text.fill_rule)
                else:
                    self._project(path, own, text.fill_rule)
        if text.fill:
            self.source(text.fill, near)
        self.context.fill()

    def _project(
        self, path: Path, matrix: Affine, rule: FillRule, pen: Stroke | None = None
    ) -> bool:
        """Trace an outline, or its stroke's. False if it had to be cut to the frame first."""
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
            self.trace_cut(_seen(shape, self.shot, self.scale))
            return False
        most = max(self.camera.near(corner).stretches[1] for corner in corners[::2])
        tolerance = regions.local_tolerance(matrix, TOLERANCE / 2 / most)
        points, spans = path._memo(
            ("lines", pen and pen._form, tolerance), lambda _: _lines(path, pen, tolerance)
        )
        seen = projected(points, self.camera.matrix @ matrix_of(matrix)).tolist()
        for start, end, closed in spans:
            context.new_sub_path()
            deque(starmap(context.line_to, seen[start:end]), maxlen=0)
            if closed:
                context.close_path()
        context.set_fill_rule(RULES[rule])
        return True

    def _image(self, image: Image, row: int, count: int) -> None:
        """In tiles small enough to be affine. Their shared edges are hard, so no seam shows."""
        context, matrix = self.context, self.scene._tree.affines[row]
        context.save()
        self._project(image.path, matrix, "nonzero")
        context.clip()
        context.set_antialias(cairo.Antialias.NONE)
        x0, y0, x1, y1 = self.scene._index.of(row)
        rim = Box(x0, y0, x1, y1).grown(0.01 * (x1 - x0), 0.01 * (y1 - y0))
        xs, ys = (np.linspace(rim[i], rim[i + 2], min(count, 128) + 1).tolist() for i in (0, 1))
        for tile in (Box(a, c, b, d) for a, b in pairwise(xs) for c, d in pairwise(ys)):
            context.identity_matrix()
            deque(starmap(context.line_to, self.camera.map(tile.corners)), maxlen=0)
            self.source(image, matrix.then(self.camera.near(tile.center)))
            context.fill()
        context.restore()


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


def _seen(shape: Geometry, shot: "Shot", scale: float = 1) -> Geometry:
    """A shape of the plane in the frame. Only what is near the nodes is sure to be in front."""
    near = regions.areas(shape.intersection(shot._hull))
    return regions.areas(regions.moved(shot.camera.project(near), Affine(a=scale, d=scale)))


def flattened(shot: "Shot") -> Scene:
    """The shot as a scene without a camera: the same names, on projected polygons."""
    made: dict[int, list[Node]] = {}
    for row in reversed(range(len(shot._tree.nodes))):
        place = Placement(shot.plane, row)
        node, clip = place.node, None
        if isinstance(node, Group) and node.clip is not None:
            clip = _polygons(_seen(place._clip_region, shot))
        parts = made.pop(row, [])[::-1] if isinstance(node, Group) else [*_parts(place, shot)]
        group = Group(*parts, clip=clip, clip_rule="evenodd", opacity=node.opacity)
        made.setdefault(shot._tree.parents[row], []).append(
            group.named(node.name) if node.name else group
        )
    return Scene(made[-1][0], shot.size, shot.background)


def _parts(leaf: Placement, shot: "Shot") -> Iterator[Node]:
    node, matrix = leaf.node, leaf.affine
    assert isinstance(node, Leaf)
    if not shot._index.may_show(leaf.index):
        return
    if isinstance(node, Image):
        alone = Scene(node._bare().transform(matrix), shot.size, background=None)
        yield Image(type(shot)(alone, shot.camera).image(), *shot.size)
        return
    near = matrix.then(shot.camera.near(shot._index.of(leaf.index).center))
    shapes: list[tuple[Geometry, Paint]] = []
    if node.fill:
        shapes.append((regions.fill_region(node.path, node.fill_rule, matrix), node.fill))
    if node.stroke:
        shapes.append((regions.stroke_region(node.path, node.stroke, matrix), node.stroke.paint))
    for shape, paint in shapes:  # in the leaf's own coordinates, which its gradients are in
        outline = _polygons(_seen(shape, shot).simplify(0.01)).transformed(near.inverse())
        yield Shape(outline, fill=paint, fill_rule="evenodd").transform(near)


def _polygons(shape: Geometry) -> Path:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return Path.joined(Path.polygon(ring.coords) for ring in rings)
