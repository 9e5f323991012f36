"""A scene seen through a camera, with effects on its pixels."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.camera import Camera, matrix_of, projected
from scenegraph.lazy import lazy
from scenegraph.limits import MAX_COORDINATE, check_pixel_size
from scenegraph.nodes.base import Leaf, Node
from scenegraph.nodes.image import Image
from scenegraph.paint import CLEAR
from scenegraph.placing.placement import Kind, Placement
from scenegraph.placing.scene import Scene
from scenegraph.render import encode, perspective, raster, svg

_EVERYWHERE = Box(0, 0, 0, 0).grown(MAX_COORDINATE)


class Effect(Protocol):
    """A change to a shot's pixels. Its stage is "behind" the nodes, or "after" they are painted.

    One whose stage is "nodes" paints them itself, in place of the engine.
    """

    @property
    def stage(self) -> str: ...

    def apply(self, pixels: NDArray[np.uint8], shot: "Shot", scale: float) -> None:
        """Change rows of blue, green, red and an unused byte, drawn at `scale`, in place."""


class Shot(Scene):
    """A scene's nodes through a camera. Geometry and pixels are both in the camera's frame.

    The camera sees the whole plane, not only the scene's canvas. `quality` gives the pixels the
    artefacts of a JPEG. With that or `effects`, SVG and PDF hold the picture as a raster.
    `unit` is how many of its pixels effects should take for one.
    """

    def __init__(
        self,
        scene: Scene,
        camera: Camera,
        effects: Sequence[Effect] = (),
        *,
        quality: int | None = None,
        unit: float = 1,
    ) -> None:
        if isinstance(scene, Shot):
            raise ValueError("the scene has a camera already; pass its `plane`")
        if (effects or quality) and scene.background.a < 1:
            raise ValueError("effects need a scene with an opaque background")
        vars(self).update(vars(scene), size=camera.size, canvas=Box(0, 0, *camera.size))
        self.camera, self.effects, self.quality, self.unit = camera, tuple(effects), quality, unit
        self._source, self._plane = scene, scene._within(_EVERYWHERE)
        self._computed = defaultdict(dict)
        if not (scene._index.touching(_EVERYWHERE) and scene.canvas.covers(scene._index.of(0))):
            self._plane._computed = defaultdict(dict)  # else the canvas has hidden nothing
        x0, y0, x1, y1 = scene._index.boxes
        p, q, r = camera.homography[6:]
        nearest = np.minimum(p * x0, p * x1) + np.minimum(q * y0, q * y1) + r
        for row in np.flatnonzero(nearest <= 0).tolist():
            raise ValueError(f"{scene._placement(row)} reaches behind the camera")

    def __reduce__(self) -> tuple[Any, ...]:
        return _shot, (self._source, self.camera, self.effects, self.quality, self.unit)

    @property
    def plane(self) -> Scene:
        return self._plane

    def _placement(self, row: int) -> Placement:
        return _Seen(self, row)

    def scaled(self, scale: float, size: tuple[int, int] | None = None) -> "Shot":
        camera = self.camera.then(*self._fitted(scale, size))
        return _shot(self._source, camera, self.effects, self.quality, self.unit * scale)

    def replacing(self, changes: Mapping[Placement, Node]) -> "Shot":
        scene = self._source.replacing(changes)
        return _shot(scene, self.camera, self.effects, self.quality, self.unit)

    def leaves_near(self, box: Box) -> list[Placement]:
        x0, y0, x1, y1 = self._reaches
        near = (x0 <= box.x1) & (y0 <= box.y1) & (x1 >= box.x0) & (y1 >= box.y0)
        return [self._placement(row) for row in np.flatnonzero(near).tolist()]

    @lazy
    def _reaches(self) -> NDArray[np.float64]:
        """As `index.boxes`, in the frame."""
        x0, y0, x1, y1 = self._index.boxes
        corners = np.stack([[x0, x1, x1, x0], [y0, y0, y1, y1]], axis=-1)
        seen = projected(corners.reshape(-1, 2), self.camera.matrix).reshape(corners.shape)
        return np.concatenate([seen.min(axis=0).T, seen.max(axis=0).T])

    @lazy
    def _reach_rows(self) -> list[list[float]]:
        rows: list[list[float]] = self._reaches.T.tolist()
        return rows

    @lazy
    def _straying(self) -> list[bool]:
        """For each placement, whether it is a leaf whose ink may leave the frame."""
        (x0, y0, x1, y1), (width, height) = self._reaches, self.size
        straying: list[bool] = ((x0 < 0) | (y0 < 0) | (x1 > width) | (y1 > height)).tolist()
        return straying

    @lazy
    def _hull(self) -> Geometry:
        """A convex part of the plane that holds all the ink, and is in front of the camera."""
        x0, y0, x1, y1 = self._index.boxes[:, ~np.isnan(self._index.boxes[0])]
        return shapely.GeometryCollection([*np.ravel(shapely.box(x0, y0, x1, y1))]).convex_hull

    @contextmanager
    def _painted(self, scale: float) -> Iterator[raster.Frame]:
        with self._exposed(scale) as frame:
            if self.quality:
                encode.through_jpeg(frame, self.quality)
            yield frame

    @property
    def _tileable(self) -> bool:
        return not (self.effects or self.quality)

    def _paint_tile(self, frame: raster.Frame, origin: tuple[int, int], scale: float) -> None:
        camera = self.camera.then(Affine(scale, 0, 0, scale, -origin[0], -origin[1]), frame.size)
        raster.fill(frame, self.background)
        raster.paint(frame, Shot(self._source, camera), 1, perspective.paint)

    @contextmanager
    def _exposed(self, scale: float) -> Iterator[raster.Frame]:
        behind, nodes, after = (
            [effect for effect in self.effects if effect.stage == stage]
            for stage in ("behind", "nodes", "after")
        )
        with raster.blank(self.pixel_size(scale), opaque=self.background.a == 1) as frame:
            if not behind:
                raster.fill(frame, self.background)
            for effect in (*behind, *nodes):
                effect.apply(frame.pixels, self, scale)
            if not nodes:
                raster.paint(frame, self, scale, perspective.paint)
            for effect in after:
                effect.apply(frame.pixels, self, scale)
            yield frame

    @contextmanager
    def _unprojected(self, scale: float) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.float64]]]:
        """The part of the plane that shows, as premultiplied pixels of about the frame's size.

        With them comes the matrix that takes them to the frame at `scale`.
        """
        corners = self.camera.inverse.map(self.canvas.corners)
        ink = self._index.of(0) if self._index.touching(_EVERYWHERE) else Box(0, 0, 1, 1)
        seen = Box.around(corners) if min(map(self.camera.depth, corners)) > 0 else ink
        box = (seen or ink).intersection(ink) or Box(0, 0, 1, 1)
        factor = scale * self.camera.near(box.center).stretches[1]
        x0, y0 = (math.floor(side * factor) - 1 for side in box[:2])
        size = math.ceil(box.x1 * factor) + 1 - x0, math.ceil(box.y1 * factor) + 1 - y0
        check_pixel_size(size)
        with raster.blank(size, opaque=False) as frame:
            raster.fill(frame, CLEAR)
            raster.paint(frame, self.plane._within(box), factor, origin=(x0, y0))
            to_plane = matrix_of(Affine(1 / factor, 0, 0, 1 / factor, x0 / factor, y0 / factor))
            yield frame.pixels, matrix_of(Affine(a=scale, d=scale)) @ self.camera.matrix @ to_plane

    def jpeg(
        self, scale: float | None = None, *, width: int | None = None, quality: int | None = None
    ) -> bytes:
        """At the shot's own quality, it decodes to exactly the pixels of `image`."""
        if not self.quality or quality not in (None, self.quality):
            return super().jpeg(scale, width=width, quality=quality)
        with self._exposed(self._scale(scale, width)) as frame:
            return encode.camera_jpeg(frame, self.quality)

    def pdf(self, scale: float | None = None, *, width: int | None = None) -> bytes:
        factor = self._scale(scale, width, pixels=False)
        if self.effects or self.quality:
            return self._rasterised(factor).pdf(factor)
        return raster.pdf(self, factor, perspective.paint)

    def svg(self, scale: float | None = None, *, width: int | None = None) -> str:
        factor = self._scale(scale, width, pixels=False)
        if self.effects or self.quality:
            return self._rasterised(factor).svg(factor)
        return svg.document(perspective.flattened(self), factor)

    def _rasterised(self, scale: float) -> Scene:
        return Scene(Image(self.image(scale), *self.size), self.size, self.background)


def _shot(
    scene: Scene, camera: Camera, effects: Sequence[Effect], quality: int | None, unit: float
) -> Shot:
    return Shot(scene, camera, effects, quality=quality, unit=unit)


class _Seen(Placement):
    """A placement in a shot. Its shapes are made in the plane, and then projected."""

    __slots__ = ("_camera", "_flat")

    def __init__(self, shot: Shot, index: int) -> None:
        super().__init__(shot, index)
        self._camera, self._flat = shot.camera, Placement(shot.plane, index)

    @property
    def matrix(self) -> NDArray[np.float64]:
        return self._camera.matrix @ matrix_of(self.affine)

    def to_scene(self, point: Point) -> Point:
        return self._camera(self.affine(point))

    def to_local(self, point: Point) -> Point:
        return self._flat.to_local(self._camera.inverse(point))

    @property
    def layout_box(self) -> Box | None:
        room = self.node._room(IDENTITY)
        return room and Box.around(map(self.to_scene, room.corners))

    @lazy
    def bbox(self) -> Box | None:
        found = None
        # The largest first, since a leaf that lies within the box so far cannot widen it.
        for row, box in sorted(
            self._loose_boxes(), key=lambda pair: -pair[1].width - pair[1].height
        ):
            if not (found and found.covers(box)):
                found = Box.union((found, self._leaf_box(row)))
        return found

    def _loose_boxes(self) -> Iterator[tuple[int, Box]]:
        assert isinstance(self.scene, Shot)
        boxes = self.scene._reach_rows[self.index : self._end]
        return ((row, Box(*box)) for row, box in enumerate(boxes, self.index) if box[0] == box[0])

    def _leaf_box(self, row: int) -> Box | None:
        leaf = Placement(self._flat.scene, row)
        node = leaf.node
        assert isinstance(node, Leaf)
        if not leaf.opacity:
            return None
        if self.scene._index.cutting[row] or isinstance(node, Image):
            return regions.box_of(self._camera.project(leaf.shape()))
        corners = regions.ink_corners(
            node.path, node.fill_rule if node.fill else None, node.stroke, leaf.affine
        )
        if not len(corners):
            return None
        matrix = self._camera.matrix @ matrix_of(leaf.affine)
        moved = matrix[:, :2] @ corners.T + matrix[:, 2:]  # in rows, which numpy reduces far faster
        seen = moved[:2] / moved[2]
        return Box(*seen.min(axis=1).tolist(), *seen.max(axis=1).tolist())

    def box(self, kind: Kind = "ink") -> Box | None:
        return self.bbox if kind == "ink" else regions.box_of(self.shape(kind))

    def shape(self, kind: Kind = "ink") -> Geometry:
        if kind == "visible":
            return self._visible
        shape = self._camera.project(self._flat.shape(kind))
        return shape if kind == "path" else regions.areas(shape)

    def oriented_box(self, kind: Kind = "ink") -> tuple[Point, ...] | None:
        flat = self._camera.inverse.project(self.shape(kind))
        box = regions.box_of(regions.moved(flat, self.affine.inverse()))
        return box and tuple(map(self.to_scene, box.corners))

    @lazy
    def is_whole(self) -> bool:
        assert isinstance(self.scene, Shot)
        near_edge = any(self.scene._straying[self.index : self._end])
        cut = near_edge and not (self.bbox and self.scene.canvas.covers(self.bbox))
        return not cut and self._flat.is_whole

    @lazy
    def shown(self) -> float:
        return self._visible.area / area if (area := self.shape().area) else 0.0

    @lazy
    def _visible(self) -> Geometry:
        shape = regions.areas(self._camera.project(self._flat.shape("visible")))
        return regions.areas(shape.intersection(shapely.box(*self.scene.canvas)))
