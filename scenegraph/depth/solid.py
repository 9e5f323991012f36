"""A solid: a form, its place in space and its paint."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
import shapely

from scenegraph.depth import forms
from scenegraph.depth.space import Array, Axis, Vector, check_positive, rotation, vector
from scenegraph.geometry.affine import Point
from scenegraph.geometry.paint import CLEAR, Color, Stroke
from scenegraph.nodes.base import Group, Node

_ORIGIN = 0.0, 0.0, 0.0


@dataclass(frozen=True, repr=False)
class Solid:
    """Make one with the static methods, and draw some with `Solids`. Methods return a new solid.

    x is to the right, y towards you and z up. Corners are lettered from A, base first.
    """

    _form: forms.Form
    _linear: tuple[float, ...] = (1, 0, 0, 0, 1, 0, 0, 0, 1)
    _offset: Vector = _ORIGIN
    _fills: tuple[tuple[str, Color], ...] = ()  # by face, or "" for the rest; the last holds
    _stroke: Stroke | None = None
    _decals: tuple[tuple[str, Node], ...] = ()
    name: str | None = None

    def __repr__(self) -> str:
        return f"<Solid {self.name!r} with faces {', '.join(self.faces)}>"

    @staticmethod
    @lru_cache(maxsize=256)
    def box(width: float, depth: float, height: float) -> "Solid":
        """From the origin along x, y and z, with a top, bottom, front, back, left and right."""
        check_positive(width=width, depth=depth, height=height)
        base = forms.outline([(0, depth), (width, depth), (width, 0), (0, 0)])
        return Solid(forms.prism(base, base, height, ("front", "right", "back", "left")))

    @staticmethod
    def cube(side: float = 1) -> "Solid":
        return Solid.box(side, side, side)

    @staticmethod
    def prism(
        base: Sequence[Point], height: float, *, holes: Sequence[Sequence[Point]] = ()
    ) -> "Solid":
        """On any polygon. It has a top, a bottom, and sides numbered from the first corner's."""
        check_positive(height=height)
        rings = forms.outline(base, holes)
        return Solid(forms.prism(rings, rings, height))

    @staticmethod
    def pyramid(
        base: Sequence[Point], height: float, *, apex: Point | None = None, top: float = 0
    ) -> "Solid":
        """Its apex is over a point, by default the centroid.

        With `top` it is a frustum of that height, whose top is so many times as wide as its base.
        """
        check_positive(height=height)
        (ring,) = forms.outline(base)
        x, y, z = vector("an apex", (*(apex or shapely.Polygon(ring).centroid.coords[0]), height))
        if not top:
            return Solid(forms.pyramid(ring, (x, y, z)))
        check_positive(top=top)
        smaller = [(x + top * (u - x), y + top * (v - y)) for u, v in ring]
        return Solid(forms.prism([ring], [smaller], height))

    @staticmethod
    def cylinder(radius: float, height: float) -> "Solid":
        """Standing on the origin, with a top, a side and a bottom."""
        return Solid.cone(radius, height, top=radius)

    @staticmethod
    def cone(radius: float, height: float, *, top: float = 0) -> "Solid":
        """Standing on the origin. With a radius for its `top`, it is a frustum."""
        check_positive(radius=radius, height=height, top=top or 1)
        profile = [(0, 0), (radius, 0), (top, height), (0, height)][: 4 if top else 3]
        return Solid(forms.lathed(profile, ("bottom", "side", "top"), ("", "bottom", "top")))

    @staticmethod
    def sphere(radius: float, *, equator: bool = False) -> "Solid":
        """Centred on the origin. Its one face is its surface."""
        check_positive(radius=radius)
        return Solid(forms.sphere(radius, equator=equator))

    @staticmethod
    def lathed(profile: Sequence[Point]) -> "Solid":
        """A polygon of (radius, z) swept round the z axis, such as a tube, a bezel or a knob.

        Each corner makes an edge, and the side after it a face, that have its number.
        """
        return Solid(forms.lathed(profile))

    @staticmethod
    def polyhedron(corners: Mapping[str, Vector], faces: Sequence[Sequence[str]]) -> "Solid":
        """A closed surface. Each face lists its corners in order, and is named by them: "ABC"."""
        places = {name: place for place, name in enumerate(corners)}
        for face in faces:
            if len(face) < 3 or len(set(face) & places.keys()) < len(face):
                raise ValueError(f"a face has three or more of {', '.join(places)}, not {face!r}")
        loops = {"".join(face): [tuple(places[name] for name in face)] for face in faces}
        if len(loops) < 4:
            raise ValueError(f"a polyhedron has four or more faces, not {len(loops)}")
        points = {name: vector(f"the corner {name}", point) for name, point in corners.items()}
        return Solid(forms.polyhedron(points, loops))

    @staticmethod
    def sheet(outline: Sequence[Point], *, holes: Sequence[Sequence[Point]] = ()) -> "Solid":
        """A polygon of no thickness on the ground, with a top and a bottom."""
        return Solid(forms.sheet(forms.outline(outline, holes)))

    @staticmethod
    def line(*points: Vector) -> "Solid":
        """Straight lines through points, such as a height or a diagonal, which solids may hide."""
        if len(points) < 2:
            raise ValueError(f"a line needs at least two points, not {len(points)}")
        return Solid(forms.line([vector("a line's point", point) for point in points]))

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(face.name for face in self._form.faces)

    @property
    def corners(self) -> dict[str, Vector]:
        """Where its named points are in space. A drawing has them as anchors."""
        points = self._form.points @ self._matrix[:3, :3].T + self._offset
        named = zip(self._form.corners, points.tolist(), strict=True)
        return {name: (x, y, z) for (name, _), (x, y, z) in named}

    @property
    def _matrix(self) -> Array:
        (a, b, c, d, e, f, g, h, i), (x, y, z) = self._linear, self._offset
        return np.array([[a, b, c, x], [d, e, f, y], [g, h, i, z], [0, 0, 0, 1]], float)

    def translate(self, dx: float, dy: float = 0, dz: float = 0) -> Self:
        x, y, z = self._offset
        return replace(self, _offset=vector("a translation", (x + dx, y + dy, z + dz)))

    def rotate(self, degrees: float, axis: Axis | Vector = "z", about: Vector = _ORIGIN) -> Self:
        """Clockwise, as it is seen from the end that the axis points to."""
        return self._transformed(rotation(degrees, axis), about)

    def scale(self, factor: float | Vector, about: Vector = _ORIGIN) -> Self:
        """By one factor, or by one for each axis. A negative one mirrors it."""
        factors = vector("a scale", factor if isinstance(factor, Sequence) else (factor,) * 3)
        if not all(factors):
            raise ValueError(f"a scale of {factor} flattens a solid")
        return self._transformed(np.diag(factors), about)

    def _transformed(self, linear: Array, about: Vector) -> Self:
        center = np.array(vector("a centre", about))
        x, y, z = (linear @ (self._offset - center) + center).tolist()
        whole = linear @ self._matrix[:3, :3]
        return replace(self, _linear=tuple(whole.ravel().tolist()), _offset=(x, y, z))

    def named(self, name: str) -> Self:
        return replace(self, name=Group().named(name).name)

    def painted(self, fill: str | Color | None, *faces: str) -> Self:
        """Colour some faces, or all. What is behind a clear or translucent one shows."""
        color = CLEAR if fill is None else Color.of(fill)
        if not faces:
            return replace(self, _fills=(("", color),))
        return replace(self, _fills=(*self._fills, *((self._face(f).name, color) for f in faces)))

    def outlined(self, stroke: Stroke | str | None) -> Self:
        """Draw its lines with a pen of its own, whose width is in the page's units."""
        return replace(self, _stroke=as_stroke(stroke))

    def decorated(self, face: str, node: Node) -> Self:
        """Lay a node on a flat face, upright and in the solid's units, from the face's centre."""
        if not isinstance(node, Node):
            raise TypeError(f"a face is decorated with a node, not {type(node).__name__}")
        found = self._face(face)
        if not (isinstance(found, forms.Flat) or (isinstance(found, forms.Band) and found.is_flat)):
            raise ValueError(f"the face {found.name!r} is curved; only a flat one can carry a node")
        return replace(self, _decals=(*self._decals, (found.name, node)))

    def _face(self, name: str) -> forms.Face:
        for face in self._form.faces:
            if face.name == str(name):
                return face
        raise ValueError(f"no face {name!r}; the solid has {', '.join(self.faces) or 'none'}")


def as_stroke(stroke: Stroke | str | None) -> Stroke:
    if stroke is None:
        return Stroke(width=0)
    return stroke if isinstance(stroke, Stroke) else Stroke(stroke, 1.5)
