"""A perspective camera: a homography from the plane of the nodes to a frame of pixels."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry.affine import Affine, Box, Point, direction
from scenegraph.lazy import lazy

Points = NDArray[np.float64]


@dataclass(frozen=True)
class Camera:
    """`homography` holds the rows of a 3×3 matrix that takes (x, y, 1) columns into the frame.

    `eye` is the point of the plane that it is over, and its height. Without one it sees no depth.
    """

    homography: tuple[float, ...]
    size: tuple[float, float]
    eye: tuple[float, float, float] | None = None

    def __post_init__(self) -> None:
        numbers = np.asarray(self.homography, np.float64).ravel()
        if numbers.size != 9 or not np.isfinite(numbers).all():
            raise ValueError(f"a homography is nine finite numbers, not {self.homography}")
        if not np.linalg.det(numbers.reshape(3, 3)):
            raise ValueError("the camera's homography is singular: it sees the plane edge on")
        if not all(0 < side < math.inf for side in self.size):
            raise ValueError(f"a camera's size must be finite and positive, not {self.size}")
        vars(self)["homography"] = tuple(numbers.tolist())
        if (eye := self.eye) is not None:
            if not (len(eye) == 3 and math.isfinite(sum(eye)) and eye[2] > 0):
                raise ValueError(f"an eye is a finite x and y and a positive height, not {eye}")
            vars(self)["eye"] = tuple(map(float, eye))

    @staticmethod
    def framing(
        subject: Box,
        *,
        roll: float = 0,
        pitch: float = 0,
        yaw: float = 0,
        distance: float = 2.5,
        zoom: float = 1,
        margin: float | tuple[float, float, float, float] = 0,
        multiple: int = 1,
    ) -> "Camera":
        """A camera aimed at the middle of a box, in a frame that holds the box and a margin.

        roll turns the picture clockwise. A positive pitch leans the top away, and a positive yaw
        the right side. distance is in lengths of the box's longer side; the nearer, the stronger
        the perspective. zoom is the magnification at the middle. margin is in pixels, for all sides
        or for left, top, right and bottom. The frame's sides are rounded up to a `multiple`.
        """
        if not (abs(pitch) < 90 and abs(yaw) < 90):
            raise ValueError(f"pitch and yaw must be within ±90°, not {pitch} and {yaw}")
        if not (0 < distance < math.inf and 0 < zoom < math.inf):
            raise ValueError(f"distance and zoom must be positive, not {distance} and {zoom}")
        subject = Box(*subject)
        (cr, sr), (cp, sp), (cy, sy) = map(direction, (roll, pitch, yaw))
        far = distance * max(subject.width, subject.height, 1e-9)
        x, y = subject.center
        tilt = np.array([[cy, 0, 0], [sp * sy, cp, 0], [cp * sy / far, -sp / far, 1]])
        turn = np.array([[zoom * cr, -zoom * sr, 0], [zoom * sr, zoom * cr, 0], [0, 0, 1]])
        eye = x - far * cp * sy, y + far * sp, far * cp * cy
        aimed = Camera(tuple((turn @ tilt @ [[1, 0, -x], [0, 1, -y], [0, 0, 1]]).flat), (1, 1), eye)
        if min(map(aimed.depth, subject.corners)) <= 0:
            raise ValueError("part of the subject is behind the camera; raise the distance")
        seen = Box.around(aimed.map(subject.corners))
        assert seen
        left, top, right, bottom = margin if isinstance(margin, tuple) else (margin,) * 4
        wanted = seen.width + left + right, seen.height + top + bottom
        width, height = (multiple * math.ceil(side / multiple - 1e-9) for side in wanted)
        dx, dy = left + (width - wanted[0]) / 2 - seen.x0, top + (height - wanted[1]) / 2 - seen.y0
        return aimed.then(Affine(e=dx, f=dy), (width, height))

    def then(self, outer: Affine, size: tuple[float, float]) -> "Camera":
        """This camera with its picture transformed, in a new frame."""
        return Camera(tuple((matrix_of(outer) @ self.matrix).flat), size, self.eye)

    @lazy
    def matrix(self) -> Points:
        matrix = np.array(self.homography).reshape(3, 3)
        matrix.flags.writeable = False
        return matrix

    @lazy
    def inverse(self) -> "Camera":
        """From the frame to the plane."""
        return Camera(tuple(np.linalg.inv(self.matrix).ravel().tolist()), self.size)

    def __call__(self, point: Point) -> Point:
        (a, c, e, b, d, f, p, q, r), (x, y) = self.homography, point
        w = p * x + q * y + r
        return (a * x + c * y + e) / w, (b * x + d * y + f) / w

    def map(self, points: Iterable[Point]) -> list[Point]:
        return [self(point) for point in points]

    def depth(self, point: Point) -> float:
        """How far in front of the camera a point of the plane is; not positive behind it."""
        p, q, r = self.homography[6:]
        return p * point[0] + q * point[1] + r

    def project(self, shape: Geometry) -> Geometry:
        """Straight edges stay straight, so a polygon's image is exact."""
        return shapely.transform(shape, lambda points: projected(points, self.matrix))

    def near(self, point: Point) -> Affine:
        """The affine transform that agrees best with the camera round a point of the plane."""
        a, c, _, b, d, _, p, q, _ = self.homography
        (x, y), (u, v), w = point, self(point), self.depth(point)
        a, b, c, d = (a - u * p) / w, (b - v * p) / w, (c - u * q) / w, (d - v * q) / w
        return Affine(a, b, c, d, u - a * x - c * y, v - b * x - d * y)

    def stretches(self, box: Box) -> tuple[float, float]:
        """The least and the greatest factor by which it multiplies a length, at a box's corners."""
        least, most = zip(*(self.near(corner).stretches for corner in box.corners), strict=True)
        return min(least), max(most)


def matrix_of(affine: Affine) -> Points:
    a, b, c, d, e, f = affine
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], dtype=np.float64)


def projected(points: Points, matrix: Points) -> Points:
    """Rows of (x, y) under a 3×3 matrix."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[:, :2] / moved[:, 2:]
