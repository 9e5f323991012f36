"""Icons of everyday objects: how they are drawn, and how they are known by their outlines.

The files in `phosphor/` are those of Phosphor Icons 2.1.1, unchanged, under the licence there.
"""

import cmath
import math
import pathlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

import scenegraph
from scenegraph import Affine, Color, Node, Path, Placement, Point, Shape
from scenes.reading.evidence import MIN_MARK_CONTRAST, Finding, Shown, Size, Spot
from scenes.reading.sight import Sight, Unreadable

Points = NDArray[np.complex128]

# Every name takes an s in the plural. Objects in one group are easily mistaken at a glance.
ROUND = ("beetle", "bell", "camera", "cat", "ghost", "house", "light bulb", "padlock", "skull")
LONG = ("bird", "bone", "carrot", "guitar", "key", "moon", "pepper", "rocket", "sock")
_OTHERS = ("airplane", "cloud", "crown", "cup", "flag", "heart", "horse head", "piggy bank")
KINDS = (*ROUND, *LONG, *_OTHERS, "rabbit", "shoe", "T-shirt", "tree")
# Those that plainly differ from their mirror images, however they are turned.
HANDED = ("bird", "cup", "flag", "horse head", "key", "pepper", "piggy bank", "shoe", "sock")
RADIUS = 100  # of the least circle round an icon's outline, in its own units

_FOLDER = pathlib.Path(__file__).with_name("phosphor")
_FILES = {
    "beetle": "bug-beetle",
    "cup": "coffee",
    "horse head": "horse",
    "light bulb": "lightbulb",
    "padlock": "lock",
    "piggy bank": "piggy-bank",
    "shoe": "sneaker",
    "T-shirt": "t-shirt",
    "tree": "tree-evergreen",
}
_SMALLEST = 24  # px across, at which an icon can still be named
_STATIONS = np.linspace(0, 1, 16, endpoint=False)  # shares of the way round a contour
_ALIKE = 0.9999  # the correlation from which two outlines are the same


class Motif(NamedTuple):
    """What an icon shows, wherever it lies and however it is turned."""

    kind: str
    solid: bool = False
    mirrored: bool = False

    @property
    def finish(self) -> str:
        return "solid" if self.solid else "outlined"

    def __str__(self) -> str:
        return f"{self.finish} {self.kind}"


class Icon(NamedTuple):
    motif: Motif
    place: Point = (0, 0)
    turn: int = 0  # degrees clockwise, after any mirroring
    number: int = 0  # printed under it, unless 0

    def matrix(self, radius: float) -> Affine:
        way = cmath.rect(radius / RADIUS, math.radians(self.turn))
        across = -way if self.motif.mirrored else way
        return Affine(across.real, across.imag, -way.imag, way.real, *self.place)

    def drawn(self, radius: float, ink: Color) -> Node:
        return _shape(self.motif.kind, self.motif.solid, ink).transform(self.matrix(radius))


@dataclass(frozen=True)
class Nameable(Shown):
    """An icon stands out from the ground at its middle, and is large enough to be named."""

    def _inspect(self, placement: Placement) -> Iterator[Finding]:
        yield Spot(placement, placement.affine((0, 0)), MIN_MARK_CONTRAST)
        across = 2 * RADIUS * placement.affine.stretches[0]
        yield Size(f"the width of {placement.address}", across, _SMALLEST, 3)


@cache
def outline(kind: str, solid: bool) -> Path:
    """About the origin, and reaching `RADIUS` from it."""
    file = _FOLDER / f"{_FILES.get(kind, kind)}{'-fill' if solid else ''}.svg"
    leaves = scenegraph.load_svg(file).placements[0].leaves()
    path = Path.joined(node.path.transformed(leaf.affine) for leaf, node in leaves)
    lines = shapely.MultiLineString(path.flattened(0.2))
    x, y = map(round, shapely.minimum_bounding_circle(lines).centroid.coords[0])
    scale = RADIUS / math.ceil(shapely.minimum_bounding_radius(lines))
    return path.transformed(Affine(scale, 0, 0, scale, -scale * x, -scale * y))


@lru_cache(maxsize=512)
def _shape(kind: str, solid: bool, ink: Color) -> Shape:
    return Shape(outline(kind, solid), fill=ink)


def stations(contours: Iterable[Sequence[Point]]) -> Points:
    """Points at even distances round each contour."""
    found = []
    for contour in contours:
        points = np.array([*contour, contour[0]]) @ (1, 1j)
        along = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
        found.append(np.interp(_STATIONS * along[-1], along, points))
    return np.concatenate(found)


def laid_on(known: Points, seen: Points) -> tuple[complex, complex] | None:
    """The turn with its scale, and then the shift, that lay one outline on another, if any do."""
    if len(known) != len(seen):
        return None
    expected, other = known - known.mean(), seen - seen.mean()
    shared, size = np.vdot(expected, other), np.vdot(expected, expected).real
    if abs(shared) ** 2 < _ALIKE**2 * size * np.vdot(other, other).real:
        return None
    return complex(shared / size), complex(seen.mean() - shared / size * known.mean())


@cache
def _known() -> dict[Motif, Points]:
    found = {}
    for kind, solid in product(KINDS, (False, True)):
        points = found[Motif(kind, solid)] = stations(outline(kind, solid).flattened(0.05))
        found[Motif(kind, solid, True)] = -points.conj()
    return found


def read_icon(sight: Sight, origin: Point = (0, 0)) -> Icon:
    """The icon whose outline fits the painted one, with its place measured from `origin`."""
    seen = stations(sight.outlines) - complex(*origin)
    for motif, known in _known().items():
        if fit := laid_on(known, seen):
            turn, place = round(math.degrees(cmath.phase(fit[0]))) % 360, fit[1]
            return Icon(motif, (round(place.real), round(place.imag)), turn)
    raise Unreadable(f"{sight} is no known object")
