"""A display list under a camera."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Box
from scenegraph.geometry.camera import Camera, projected
from scenegraph.lazy import lazy
from scenegraph.placing.display_list import DisplayList


class Projection:
    """Loose boxes in the camera's frame. Nothing may reach behind the camera."""

    def __init__(self, display: DisplayList, camera: Camera) -> None:
        self.display, self.camera = display, camera
        x0, y0, x1, y1 = display.index.boxes
        p, q, r = camera.homography[6:]
        nearest = np.minimum(p * x0, p * x1) + np.minimum(q * y0, q * y1) + r
        for row in np.flatnonzero(nearest <= 0).tolist():
            kind = type(display.nodes[row]).__name__
            raise ValueError(f"<{kind} at {display.addresses[row]!r}> reaches behind the camera")

    @lazy
    def reaches(self) -> NDArray[np.float64]:
        """As `index.boxes`, in the frame."""
        x0, y0, x1, y1 = self.display.index.boxes
        corners = np.stack([[x0, x1, x1, x0], [y0, y0, y1, y1]], axis=-1)
        seen = projected(corners.reshape(-1, 2), self.camera.matrix).reshape(corners.shape)
        return np.concatenate([seen.min(axis=0).T, seen.max(axis=0).T])

    @lazy
    def reach_rows(self) -> list[list[float]]:
        rows: list[list[float]] = self.reaches.T.tolist()
        return rows

    @lazy
    def straying(self) -> list[bool]:
        """For each row, whether it is a leaf whose ink may leave the frame."""
        (x0, y0, x1, y1), (width, height) = self.reaches, self.camera.size
        straying: list[bool] = ((x0 < 0) | (y0 < 0) | (x1 > width) | (y1 > height)).tolist()
        return straying

    def touching(self, box: Box) -> list[int]:
        """The leaves whose ink may touch a box of the frame, in painting order."""
        x0, y0, x1, y1 = self.reaches
        near = (x0 <= box.x1) & (y0 <= box.y1) & (x1 >= box.x0) & (y1 >= box.y0)
        rows: list[int] = np.flatnonzero(near).tolist()
        return rows

    def seen(self, shape: Geometry) -> Geometry:
        """A shape of the plane in the frame. Only what is near the nodes is sure to be in front."""
        return regions.areas(self.camera.project(regions.areas(shape.intersection(self._hull))))

    @lazy
    def _hull(self) -> Geometry:
        """A convex part of the plane that holds all the ink, and is in front of the camera."""
        boxes = self.display.index.boxes + self.display.spill * np.array([[-1], [-1], [1], [1]])
        x0, y0, x1, y1 = boxes[:, ~np.isnan(boxes[0])]
        return shapely.GeometryCollection([*np.ravel(shapely.box(x0, y0, x1, y1))]).convex_hull
