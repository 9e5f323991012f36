"""A placement's geometry under a camera."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Box, Point
from scenegraph.geometry.camera import Camera, matrix_of
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Leaf
from scenegraph.nodes.image import Image
from scenegraph.placing.projection import Projection
from scenegraph.queries.placement import Kind, Placement


class Seen(Placement):
    """A placement in a shot. Its shapes are made in the plane, and then projected."""

    __slots__ = ("_camera", "_flat", "_projection")

    def __init__(self, shot: Any, index: int) -> None:
        super().__init__(shot, index)
        self._projection: Projection = shot._projection
        self._camera: Camera = shot.camera
        self._flat = Placement(shot.plane, index)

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
        return self._box_round(self._projection.reach_rows)

    def _leaf_box(self, row: int) -> Box | None:
        leaf = Placement(self._flat.scene, row)
        node = leaf.node
        assert isinstance(node, Leaf)
        if not leaf.opacity:
            return None
        if self._display.index.cutting[row] or isinstance(node, Image):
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
        near_edge = any(self._projection.straying[self.index : self._end])
        cut = near_edge and not (self.bbox and self.scene.canvas.covers(self.bbox))
        return not cut and self._flat.is_whole

    @lazy
    def shown(self) -> float:
        whole = self._camera.project(uncut) if (uncut := self._flat._uncut()) else self.shape()
        return self._visible.area / whole.area if whole.area else 0.0

    def _shows_over(self, share: float) -> bool:
        return self.shown > share

    @lazy
    def _visible(self) -> Geometry:
        shape = regions.areas(self._camera.project(self._flat.shape("visible")))
        return regions.areas(shape.intersection(shapely.box(*self.scene.canvas)))
