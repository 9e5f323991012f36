"""The ways in which space is projected onto the page."""

import math
from dataclasses import dataclass

import numpy as np

from scenegraph.depth.space import Array, Vector, check_positive, mapped, vector
from scenegraph.geometry.affine import Point, direction
from scenegraph.lazy import lazy


@dataclass(frozen=True)
class Viewpoint:
    """Make one with the static methods. Their `scale` is the length on the page of one unit.

    Its matrix takes a point to the page's x and y, and to a nearness that grows towards the eye.
    It keeps planes flat, so every view is a parallel one after it.
    """

    _rows: tuple[float, ...]
    _light: Vector  # where light comes from, unless a drawing says

    @staticmethod
    def orthographic(azimuth: float = 30, elevation: float = 25, scale: float = 1) -> "Viewpoint":
        """From `azimuth` degrees to the right of the front, and `elevation` above the ground."""
        return _looking(azimuth, elevation, scale, math.inf, (0, 0, 0))

    @staticmethod
    def isometric(scale: float = 1) -> "Viewpoint":
        """Shows the top, front and right, with lengths along all three axes drawn in full."""
        return Viewpoint.orthographic(45, math.degrees(math.atan(0.5**0.5)), scale * 1.5**0.5)

    @staticmethod
    def oblique(angle: float = 45, depth: float = 0.5, scale: float = 1) -> "Viewpoint":
        """The front in its true shape. Edges recede `angle` above the right, times `depth`."""
        check_positive(depth=depth, scale=scale)
        x, y = (depth * part for part in direction(angle))
        rows = np.array([[1, -x, 0, 0], [0, y, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
        rows[:3] *= scale
        return Viewpoint(tuple(rows.ravel().tolist()), (-0.45, 0.55, 0.7))

    @staticmethod
    def perspective(
        azimuth: float = 30,
        elevation: float = 25,
        scale: float = 1,
        *,
        distance: float,
        target: Vector = (0, 0, 0),
    ) -> "Viewpoint":
        """From a distance to a target, which is drawn at the origin and at `scale`."""
        check_positive(distance=distance)
        return _looking(azimuth, elevation, scale, distance, vector("a target", target))

    @staticmethod
    def _over(eye: Vector | None) -> "Viewpoint":
        """Onto the plane z = 0, from an eye or from straight above."""
        rows = np.eye(4)
        if eye:
            rows[[0, 1, 3], 2] = -np.array([eye[0], eye[1], 1]) / eye[2]
        return Viewpoint(tuple(rows.ravel().tolist()), (-0.45, -0.55, 0.7))

    @lazy
    def _matrix(self) -> Array:
        return np.array(self._rows).reshape(4, 4)

    def project(self, point: Vector) -> Point:
        """Where a point of space is drawn."""
        if self._matrix[3] @ (*vector("a point", point), 1) <= 0:
            raise ValueError(f"{point} is behind the eye")
        x, y, _ = mapped(np.array(point), self._matrix).tolist()
        return x, y


def _looking(
    azimuth: float, elevation: float, scale: float, distance: float, target: Vector
) -> Viewpoint:
    check_positive(scale=scale)
    (ca, sa), (ce, se) = direction(azimuth), direction(elevation)
    # Right, down, and towards the eye.
    axes = np.array([[ca, -sa, 0], [se * sa, se * ca, -ce], [ce * sa, ce * ca, se]])
    rows = np.eye(4)
    rows[:3] = np.column_stack([axes, -axes @ target])
    rows[3] -= rows[2] / distance
    rows[:3] *= scale
    x, y, z = (np.array([-0.45, -0.7, 0.55]) @ axes).tolist()  # over the viewer's left shoulder
    return Viewpoint(tuple(rows.ravel().tolist()), (x, y, z))
