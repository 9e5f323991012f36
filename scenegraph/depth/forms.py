"""The faces, edges and corners of solids, before they are placed or seen."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph.depth.space import Array, Vector
from scenegraph.geometry.affine import Point
from scenegraph.lazy import lazy

MAX_CORNERS = 500  # of one solid; the faces of a concave one are compared in pairs

Loop = tuple[int, ...]


class Flat(NamedTuple):
    """A polygon, and then its holes. Its corners run clockwise as it is seen from outside."""

    name: str
    loops: tuple[Loop, ...]
    center: Vector
    normal: Vector


class Band(NamedTuple):
    """A line of (radius, z) swept round the z axis. Outside is on the side of (dz, −dr)."""

    name: str
    start: Point
    end: Point

    @property
    def is_flat(self) -> bool:
        return self.start[1] == self.end[1]


class Ball(NamedTuple):
    name: str
    radius: float


class Edge(NamedTuple):
    """A straight line between two corners, where some faces meet."""

    name: str
    ends: tuple[int, int]
    faces: tuple[int, ...]


class Rim(NamedTuple):
    """A circle round the z axis, where some faces meet."""

    name: str
    radius: float
    z: float
    faces: tuple[int, ...]


Face = Flat | Band | Ball


@dataclass(frozen=True)
class Form:
    """`convex` promises that no face hides another."""

    corners: tuple[tuple[str, Vector], ...]
    faces: tuple[Face, ...]
    edges: tuple[Edge, ...]
    rims: tuple[Rim, ...]
    convex: bool

    @lazy
    def points(self) -> Array:
        return np.array([point for _, point in self.corners], float)

    def extents(self, rows: Array) -> tuple[Array, Array]:
        """The least and the greatest values on it of functions a·x + b·y + c·z + d."""
        values = self.points @ rows[:, :3].T + rows[:, 3]
        if not (self.rims or isinstance(next(iter(self.faces), None), Ball)):
            return values.min(axis=0), values.max(axis=0)
        if isinstance(ball := self.faces[0], Ball):
            middles, reaches = rows[None, :, 3], ball.radius * np.linalg.norm(rows[:, :3], axis=1)
        else:
            bands = [face for face in self.faces if isinstance(face, Band)]
            radii, heights = np.array([band[end] for band in bands for end in (1, 2)]).T[:, :, None]
            middles, reaches = heights * rows[:, 2] + rows[:, 3], radii * np.hypot(*rows.T[:2])
        return (middles - reaches).min(axis=0), (middles + reaches).max(axis=0)


def letter(index: int) -> str:
    """A to Z, then A1 to Z1, and so on."""
    return chr(ord("A") + index % 26) + (str(index // 26) if index >= 26 else "")


def outline(points: Sequence[Point], holes: Sequence[Sequence[Point]] = ()) -> list[list[Point]]:
    """The rings of a polygon, checked, and each without a repeat of its first corner."""
    rings = [[(float(x), float(y)) for x, y in ring] for ring in (points, *holes)]
    rings = [ring[:-1] if ring[:1] == ring[-1:] else ring for ring in rings]
    _check_count(sum(map(len, rings)))
    for ring in rings:
        if len(ring) < 3 or len(set(ring)) < len(ring) or not np.isfinite(ring).all():
            raise ValueError(f"a polygon has three or more different, finite corners, not {ring}")
    if not (polygon := shapely.Polygon(rings[0], rings[1:])).is_valid:
        fault = shapely.is_valid_reason(polygon)
        raise ValueError(f"a polygon must not cross itself or its holes: {fault}")
    return rings


def _check_count(corners: int) -> None:
    if corners > MAX_CORNERS:
        raise ValueError(
            f"a solid of {corners:,} corners or more is over the limit of {MAX_CORNERS}"
        )


def _loops(rings: list[list[Point]]) -> list[Loop]:
    starts = np.cumsum([0, *map(len, rings)]).tolist()
    return [tuple(range(*span)) for span in pairwise(starts)]


def _steps(loops: Sequence[Loop]) -> list[tuple[int, int]]:
    return [step for loop in loops for step in pairwise((*loop, loop[0]))]


def prism(
    rings: list[list[Point]], top: list[list[Point]], height: float, sides: Sequence[str] = ()
) -> Form:
    """Between a polygon on the ground and a copy of it, perhaps smaller, at a height."""
    points = [(*p, z) for level, z in ((rings, 0.0), (top, height)) for r in level for p in r]
    loops, count = _loops(rings), len(points) // 2
    faces = {"bottom": loops, "top": [tuple(i + count for i in loop) for loop in loops]}
    for side, (i, j) in enumerate(_steps(loops)):
        faces[sides[side] if sides else str(side)] = [(i, j, j + count, i + count)]
    return polyhedron({letter(i): point for i, point in enumerate(points)}, faces)


def pyramid(ring: list[Point], apex: Vector) -> Form:
    corners = {letter(i): (x, y, 0.0) for i, (x, y) in enumerate(ring)} | {letter(len(ring)): apex}
    base = _loops([ring])
    sides = {str(side): [(*step, len(ring))] for side, step in enumerate(_steps(base))}
    return polyhedron(corners, {"bottom": base} | sides)


def sheet(rings: list[list[Point]]) -> Form:
    points = np.array([(x, y, 0.0) for ring in rings for x, y in ring])
    top = _flat("top", _loops(rings), points)
    top = top if top.normal[2] > 0 else _reversed(top)
    corners = {letter(i): (x, y, z) for i, (x, y, z) in enumerate(points.tolist())}
    faces = top, _reversed(top)._replace(name="bottom")
    return Form(tuple(corners.items()), faces, _edges([*corners], faces), (), convex=True)


def line(points: Sequence[Vector]) -> Form:
    _check_count(len(points))
    names = [letter(i) for i in range(len(points))]
    edges = (Edge(names[i] + names[j], (i, j), ()) for i, j in pairwise(range(len(points))))
    return Form(tuple(zip(names, points, strict=True)), (), tuple(edges), (), convex=True)


def polyhedron(corners: Mapping[str, Vector], loops: Mapping[str, Sequence[Loop]]) -> Form:
    """Its faces may be listed either way round."""
    _check_count(len(corners))
    points = np.array([*corners.values()], float)
    faces = [_flat(name, rings, points) for name, rings in loops.items()]
    edges = _edges([*corners], faces)
    across = {edge.ends: edge.faces for edge in edges}
    # Neighbours that face the same way run along their shared edge in opposite directions.
    settled, pending = {0}, [0]
    while pending:
        for i, j in _steps(faces[pending.pop()].loops):
            for other in set(across[min(i, j), max(i, j)]) - settled:
                if (i, j) in _steps(faces[other].loops):
                    faces[other] = _reversed(faces[other])
                settled.add(other)
                pending.append(other)
    if len(settled) < len(faces):
        raise ValueError("a polyhedron's faces must all be joined; make a solid of each piece")
    middle = points.mean(axis=0)
    volume = sum(
        _area(points[[*loop]]) @ (points[loop[0]] - middle) for face in faces for loop in face.loops
    )
    faces = faces if volume > 0 else [*map(_reversed, faces)]
    beyond = max(((points - face.center) @ face.normal).max() for face in faces)
    convex = bool(beyond <= 1e-9 * np.ptp(points, axis=0).max())
    return Form(tuple(corners.items()), tuple(faces), edges, (), convex)


def _area(ring: Array) -> Array:
    """A polygon's normal, as long as twice its area."""
    spokes = ring - ring[0]
    moments = spokes[:-1].T @ spokes[1:]
    area: Array = (moments - moments.T)[[1, 2, 0], [2, 0, 1]]
    return area


def _flat(name: str, loops: Sequence[Loop], points: Array) -> Flat:
    ring = points[[*loops[0]]]
    area, size = _area(ring), np.ptp(ring, axis=0).max()
    if (length := math.hypot(*area)) <= 1e-12 * size**2:
        raise ValueError(f"the face {name!r} has no area")
    normal = area / length
    if np.ptp(ring @ normal) > 1e-6 * size:
        raise ValueError(f"the corners of the face {name!r} are not in one plane")
    spokes = ring - ring[0]
    shares = np.cross(spokes[:-1], spokes[1:]) @ normal / length
    x, y, z = (ring[0] + shares @ (spokes[:-1] + spokes[1:]) / 3).tolist()
    holes = (loop[::-1] if _area(points[[*loop]]) @ normal > 0 else loop for loop in loops[1:])
    return Flat(name, (loops[0], *holes), (x, y, z), tuple(normal.tolist()))


def _reversed(face: Flat) -> Flat:
    x, y, z = face.normal
    return face._replace(loops=tuple(loop[::-1] for loop in face.loops), normal=(-x, -y, -z))


def _edges(names: Sequence[str], faces: Sequence[Flat]) -> tuple[Edge, ...]:
    meeting = defaultdict[tuple[int, int], list[int]](list)
    for index, face in enumerate(faces):
        for i, j in _steps(face.loops):
            meeting[min(i, j), max(i, j)].append(index)
    edges = (Edge(names[i] + names[j], (i, j), tuple(met)) for (i, j), met in meeting.items())
    for edge in (found := tuple(edges)):
        if len(edge.faces) != 2:
            raise ValueError(
                f"a polyhedron is closed, with two faces at each edge; "
                f"{edge.name} has {len(edge.faces)}"
            )
    return found


def lathed(profile: Sequence[Point], faces: Sequence[str] = (), rims: Sequence[str] = ()) -> Form:
    """A polygon of (radius, z) swept round the z axis. Parts without names take their numbers."""
    (ring,) = outline(profile)
    if min(radius for radius, _ in ring) < 0:
        raise ValueError(f"a profile's radii must not be negative: {ring}")
    polygon, bands, meeting = shapely.Polygon(ring), list[Band](), defaultdict(list)
    for i, j in _steps(_loops([ring])):
        if ring[i][0] or ring[j][0]:
            ends = (ring[i], ring[j]) if polygon.exterior.is_ccw else (ring[j], ring[i])
            meeting[i].append(len(bands))
            meeting[j].append(len(bands))
            bands.append(Band(faces[i] if faces else str(i), *ends))
    names = rims or [*map(str, range(len(ring)))]
    circles = [Rim(names[i], r, z, tuple(meeting[i])) for i, (r, z) in enumerate(ring) if r]
    heights = [z for _, z in ring]
    corners = ("bottom_center", (0.0, 0.0, min(heights))), ("top_center", (0.0, 0.0, max(heights)))
    whole = shapely.MultiPoint([*ring, *((0, z) for z in heights)]).convex_hull
    convex = whole.area <= polygon.area * (1 + 1e-9)
    return Form(corners, tuple(bands), (), tuple(circles), convex)


def sphere(radius: float, *, equator: bool) -> Form:
    poles = ("bottom_center", (0.0, 0.0, -radius)), ("top_center", (0.0, 0.0, radius))
    rims = (Rim("equator", radius, 0, ()),) if equator else ()
    return Form((("center", (0.0, 0.0, 0.0)), *poles), (Ball("surface", radius),), (), rims, True)
