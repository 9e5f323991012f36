"""Cubes on a lattice: how they are drawn, and which of their points the eye reaches."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scenegraph import Color, Group, Node, Shape, Solid, Solids, Stroke, Viewpoint, polar
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

Cell = tuple[int, int, int]  # to the right, towards the front, and up
Spot = tuple[float, float, float]  # a point of a cube, from its lowest far corner

FACING = {"right": (1, 0, 0), "front": (0, 1, 0), "top": (0, 0, 1)}
EDGE = Color.of("#171a20")
_REACH = 10  # cubes along any axis, beyond which a sightline is above all or clear of all
_STRIDE = 32  # more than a solid's length and a sightline's together
_COLORS = ("#f6d49a", "#a9d1fb", "#b4e3b0", "#fbb9a6", "#ffe27d", "#d3c3f7")
_AMBIENT = {"shaded": 0.35, "pale": 0.55, "white": 0.45}


class Angle(NamedTuple):
    """From where the cubes are seen, in degrees: to the right of the front, and above."""

    azimuth: float
    elevation: float

    def view(self, unit: float) -> Viewpoint:
        return Viewpoint.orthographic(*self, unit)

    def on_page(self, place: complex, height: float = 0) -> complex:
        """Of a point over the ground, at a unit of 1."""
        turned, tilt = place * _turn(self.azimuth), _turn(self.elevation)
        return complex(turned.real, turned.imag * tilt.imag - height * tilt.real)


@cache
def _turn(degrees: float) -> complex:
    return complex(*polar(1, degrees))


ISOMETRIC = Angle(45, math.degrees(math.atan(0.5**0.5)))


def beside(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]


@cache
def sightline(angle: Angle, spot: Spot) -> tuple[Cell, ...]:
    """The cells between a point of the cube at the origin and the eye, from the nearest."""
    level, dz = polar(1, angle.elevation)
    (dy, dx), (x, y, z) = polar(level, angle.azimuth), spot
    axes = (x, dx), (y, dy), (z, dz)
    times = sorted((wall - at) / rate + 1e-6 for at, rate in axes for wall in range(1, _REACH + 1))
    cells = ((int(x + dx * time), int(y + dy * time), int(z + dz * time)) for time in times)
    return tuple(cell for cell in cells if max(cell) < _REACH)


def _bit(cell: Cell) -> int:
    return cell[0] + _STRIDE * (cell[1] + _STRIDE * cell[2])


@cache
def _sightline_bits(angle: Angle, spot: Spot) -> int:
    return sum({1 << _bit(cell) for cell in sightline(angle, spot)})


def onlooker(cells: Collection[Cell], angle: Angle) -> Callable[[Cell, Iterable[Spot]], bool]:
    """A test of whether any of some points of a cube is in sight. Sets of bits make it quick."""
    filled = sum([1 << _bit(cell) for cell in cells])

    def sees(cell: Cell, spots: Iterable[Spot]) -> bool:
        ahead = filled >> _bit(cell)
        return any(not ahead & _sightline_bits(angle, spot) for spot in spots)

    return sees


def cubes(theme: Theme, cells: Collection[Cell], angle: Angle, unit: float) -> Group:
    """Each `cube[x,y,z]` holds its bare faces, which are its `top` and each `wall[…]`."""
    design = theme.pick("blocks.design", [*_AMBIENT])
    color = Color.of("#ffffff" if design == "white" else theme.pick("blocks.color", _COLORS))
    faces = _faces(angle, unit, color, _AMBIENT[design], theme.line_width)
    (a, b), (c, d), (_, f) = map(angle.view(unit).project, FACING.values())

    def drawn() -> Iterator[Node]:
        for x, y, z in sorted(cells):  # which is from the back to the front
            bare = [face for step, face in faces.items() if beside((x, y, z), step) not in cells]
            if bare:
                cube = Group(*bare).translate(a * x + c * y, b * x + d * y + f * z)
                yield cube.named(f"cube[{x},{y},{z}]")

    return Group(*drawn())


@lru_cache(maxsize=256)
def _faces(
    angle: Angle, unit: float, color: Color, ambient: float, width: float
) -> dict[Cell, Node]:
    faces = outlined(Solid.cube(), angle.view(unit), color, ambient, width)
    return {
        step: faces[f"face[{side}]"].named("top" if side == "top" else f"wall[{side}]")
        for side, step in FACING.items()
    }


@lru_cache(maxsize=512)
def outlined(
    solid: Solid, view: Viewpoint, color: Color, ambient: float, width: float
) -> dict[str | None, Node]:
    """A convex solid's lit faces, outlined singly so that no hidden lines need be worked out."""
    solids = Solids(solid, view=view, fill=color, stroke=None, shading="flat", ambient=ambient)
    (body,), pen = solids.children, Stroke(EDGE, width, join="round")
    assert isinstance(body, Group)
    faces = (face for face in body.children if isinstance(face, Shape) and face.fill and face.name)
    return {face.name: Shape(face.path, fill=face.fill, stroke=pen) for face in faces}


def rise(right: complex, front: complex) -> float:
    """The height of a cube on the page, from its two level edges in a parallel view."""
    return math.sqrt((right**2 + front**2).real)


class Facet(NamedTuple):
    """A parallelogram on the page: its middle, and the two sides that leave one corner."""

    middle: complex
    one: complex
    other: complex

    @staticmethod
    def of(face: Sight) -> "Facet":
        corners = [complex(*corner) for corner in face.outlines[0]]
        if len(corners) != 5:
            raise Unreadable(f"{face} does not have four sides")
        first, second, third, fourth, _ = corners
        return Facet((first + third) / 2, second - first, fourth - first)

    @property
    def corners(self) -> list[complex]:
        halves = (1, 1), (1, -1), (-1, -1), (-1, 1)
        return [self.middle + (a * self.one + b * self.other) / 2 for a, b in halves]
