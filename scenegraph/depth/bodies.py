"""A solid as a view sees it: the patches that face the eye, and its lines.

Points here are the page's x and y, and a nearness.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.depth import arcs
from scenegraph.depth.arcs import TURN, Arc
from scenegraph.depth.forms import Ball, Band, Flat, Form, Rim
from scenegraph.depth.space import Array, mapped
from scenegraph.geometry import regions
from scenegraph.geometry.path import Path
from scenegraph.lazy import lazy

ROUNDING = 1e-7  # the share of a solid's size within which two things are in the same place
_EDGE_ON = 1e-9  # radians

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Patch:
    """The part of a face that is turned to the eye. Each line of sight meets it once at most.

    `surface` is the symmetric matrix of a quadratic form that is 0 on it and positive outside.
    `slack` is how far `region` may be from the truth.
    """

    face: int
    region: Geometry
    surface: Array
    is_flat: bool
    is_opaque: bool
    slack: float
    size: float  # of its solid

    def nearness(self, x: Any, y: Any) -> Array:
        return entry(self.surface, x, y)


def entry(surface: Array, x: Any, y: Any) -> Array:
    """The nearness at which lines of sight enter surfaces.

    Past a silhouette it is that at which they come closest, so that it is continuous.
    """
    s = surface
    a, b = s[2, 2], s[0, 2] * x + s[1, 2] * y + s[2, 3]
    c = (s[0, 0] * x + 2 * (s[0, 1] * y + s[0, 3])) * x + (s[1, 1] * y + 2 * s[1, 3]) * y + s[3, 3]
    root = np.sqrt(np.maximum(b * b - a * c, 0))
    with np.errstate(all="ignore"):
        nearness: Array = np.where((b > 0) & (root > 0), -c / (b + root), (root - b) / a)
    return nearness


class Line(NamedTuple):
    """`on` has the faces that it bounds and that face the eye. It is `away` if none of them do."""

    points: Array
    on: tuple[int, ...] = ()
    away: bool = False
    arc: Arc | None = None


class Body:
    """A form under a matrix from its own coordinates to the page's. `side` is −1 for its back."""

    def __init__(self, form: Form, matrix: Array, opaque: tuple[bool, ...], side: int = 1) -> None:
        self.form, self.matrix, self.opaque, self.side = form, matrix, opaque, side
        self.inverse = np.linalg.inv(matrix)
        self.eye: list[float] = (side * self.inverse[:, 2]).tolist()  # w is 0 if it is far away
        self.corners = mapped(form.points, matrix)
        self.flat_corners = [(x, y) for x, y, _ in self.corners.tolist()]
        self.spans = [self._span(face) for face in form.faces]

    def _span(self, face: Flat | Band | Ball) -> Span | None:
        """The angles round the axis between which a face is turned to the eye, if it is at all."""
        x, y, z, w = self.eye
        least = _EDGE_ON * math.hypot(x, y, z)
        if isinstance(face, Flat):
            (a, b, c), (u, v, t) = face.normal, face.center
            return (
                (0, TURN) if a * (x - w * u) + b * (y - w * v) + c * (z - w * t) > least else None
            )
        if isinstance(face, Ball):
            return 0, TURN
        (r0, z0), (r1, z1) = face.start, face.end
        length = math.dist(face.start, face.end)
        dr, dz = (r1 - r0) / length, (z1 - z0) / length
        swing, mean = abs(dz) * math.hypot(x, y), -dr * z - w * (dz * r0 - dr * z0)
        if mean + swing <= least:
            return None
        if mean >= swing:
            return 0, TURN
        middle, half = math.atan2(dz * y, dz * x), math.acos(-mean / swing)
        return middle - half, middle + half

    def circle(self, radius: float, z: float, span: Span = (0, TURN)) -> Arc:
        axes = np.array([[0, 0, z, 1], [radius, 0, 0, 0], [0, radius, 0, 0]])
        return Arc(axes @ self.matrix.T, *span)

    def horizon(self, ball: Ball) -> Arc:
        """The circle where lines of sight graze a sphere."""
        distance = math.hypot(*self.eye[:3])
        toward, sine = np.array(self.eye[:3]) / distance, ball.radius * self.eye[3] / distance
        u = np.cross(toward, np.eye(3)[np.argmin(abs(toward))])
        u *= math.sqrt(1 - sine**2) / np.linalg.norm(u)
        axes = ball.radius * np.array([sine * toward, u, np.cross(toward, u)])
        return Arc(np.column_stack([axes, (1, 0, 0)]) @ self.matrix.T)

    def loops(self, face: Band | Ball, span: Span) -> list[list[Arc]]:
        if isinstance(face, Ball):
            return [[self.horizon(face)]]
        rims = [self.circle(*face.start, span), self.circle(*face.end, (span[1], span[0]))]
        return [[rim] for rim in rims if not rim.is_a_point] if span == (0, TURN) else [rims]

    @lazy
    def paths(self) -> list[Path]:
        """Of each face: its patch's outline, or its whole outline if it is turned away."""
        return [
            Path.joined(Path.polygon(self.flat_corners[i] for i in loop) for loop in face.loops)
            if isinstance(face, Flat)
            else Path(tuple(map(arcs.closed, self.loops(face, span or (0, TURN)))))
            for face, span in zip(self.form.faces, self.spans, strict=True)
        ]

    @lazy
    def size(self) -> float:
        """About how large it is on the page."""
        low, high = self.form.extents(self.matrix[:3] - np.outer(self.corners[0], self.matrix[3]))
        return float((high - low).max() / (self.matrix[3] @ (*self.form.points[0], 1)))

    @lazy
    def patches(self) -> list[Patch]:
        found = []
        for index, (face, span) in enumerate(zip(self.form.faces, self.spans, strict=True)):
            if span is None:
                continue
            region: Geometry
            if isinstance(face, Flat):
                outer, *holes = (self.corners[[*loop], :2] for loop in face.loops)
                region, slack = shapely.Polygon(outer, holes), ROUNDING
            else:
                rings = (
                    np.concatenate([a.points for a in loop]) for loop in self.loops(face, span)
                )
                *inner, whole = sorted(
                    (regions.areas(shapely.Polygon(ring[:, :2])) for ring in rings),
                    key=shapely.area,
                )
                region, slack = whole.difference(inner[0]) if inner else whole, arcs.SAG
            is_flat = isinstance(face, Flat) or (isinstance(face, Band) and face.is_flat)
            if not (region := regions.areas(region)).is_empty:
                surface, opaque = self.side * self._surface(face), self.opaque[index]
                slack *= self.size
                found.append(Patch(index, region, surface, is_flat, opaque, slack, self.size))
        return found

    def _surface(self, face: Flat | Band | Ball) -> Array:
        if isinstance(face, Ball):
            quadric = np.diag([1, 1, 1, -(face.radius**2)])
        elif isinstance(face, Band) and not face.is_flat:
            (r0, z0), (r1, z1) = face.start, face.end
            slope = (r1 - r0) / (z1 - z0)
            radius = np.array([0, 0, slope, r0 - slope * z0])
            quadric = math.copysign(1, z1 - z0) * (np.diag([1, 1, 0, 0]) - np.outer(radius, radius))
        else:
            (x, y, z), (a, b, c) = plane_of(face)
            surface = np.zeros((4, 4))
            surface[3] = np.array([a, b, c, -a * x - b * y - c * z]) @ self.inverse
            return surface + surface.T
        seen: Array = self.inverse.T @ quadric @ self.inverse
        return seen

    @lazy
    def lines(self) -> list[Line]:
        """Its edges and its silhouettes."""
        found = []
        for _, ends, faces in self.form.edges:
            on = tuple(face for face in faces if self.spans[face])
            # A bare line, or a sheet seen edge on, has no face to be behind.
            found.append(Line(self.corners[[*ends]], on, not on and any(self.spans)))
        for rim in self.form.rims:
            found += self._rim(rim)
        for index, (face, span) in enumerate(zip(self.form.faces, self.spans, strict=True)):
            if isinstance(face, Ball):
                horizon = self.horizon(face)
                found.append(Line(horizon.points, (index,), arc=horizon))
            elif isinstance(face, Band) and span and span != (0, TURN):
                tips = [self.circle(*end).at(span) for end in (face.start, face.end)]
                found += (Line(ruling, (index,)) for ruling in np.stack(tips, axis=1))
        return found

    def _rim(self, rim: Rim) -> Iterator[Line]:
        """In pieces, along each of which the same faces are turned to the eye."""
        spans = {face: span for face in rim.faces if (span := self.spans[face])}
        cuts = sorted({end % TURN for span in spans.values() if span != (0, TURN) for end in span})
        cuts = cuts or [math.atan2(-self.eye[1], -self.eye[0]) + TURN / 4]
        for start, end in zip(cuts, (*cuts[1:], cuts[0] + TURN), strict=True):
            middle, arc = (start + end) / 2, self.circle(rim.radius, rim.z, (start, end))
            on = tuple(face for face, (a, b) in spans.items() if (middle - a) % TURN <= b - a)
            yield Line(arc.points, on, bool(rim.faces) and not on, arc)


def plane_of(face: Flat | Band) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """A flat face's centre and outward normal."""
    if isinstance(face, Flat):
        return face.center, face.normal
    return (0, 0, face.start[1]), (0, 0, math.copysign(1, face.start[0] - face.end[0]))
