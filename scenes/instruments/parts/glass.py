"""Glass, seen from the side and a little above. In pixels.

On a page it is opaque, so that print reads whatever the paper. In a photograph it is a thin veil.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.parts.vessels import Profile, foreshortened
from scenes.style.palettes import Material

GLASS = Material(*map(Color.of, ("#fbfdfe", "#dbe7ec", "#b4c8d1", "#56707c", "#101317")))
_THICK = Material(*map(Color.of, ("#ffffffb8", "#dcebee58", "#7f9aa280", "#22343bc0", "#101317")))
_CLEAR, _WHITE, _SHADE = map(Color.of, ("#f3f8fa", "#ffffff", "#14262d"))
_WALL = Color.of("#8fb0b866")  # seen edge on, it is thick enough to show its green
_THINNEST = 0.42  # the least opacity at which print still reads where something else stands behind
_DARK, _PALE = 0.3, 0.7  # greys: white enamel reads on anything darker, and black on any paler
# Strips between shares of the radius, with their opacities: highlights, and if negative shades.
_LIGHTS = {
    "window": ((-0.9, -0.7, 0.2), (-0.86, -0.79, 0.4), (0.84, 0.89, 0.3)),
    "strip lights": ((-0.91, -0.86, 0.55), (-0.8, -0.77, 0.35), (0.78, 0.9, 0.16)),
    "softbox": ((-0.92, -0.6, 0.12), (-0.9, -0.74, 0.26), (0.86, 0.92, 0.45)),
}
_SHADES = ((-1, -0.94, -0.14), (0.72, 1, -0.05), (0.93, 1, -0.16))
LIGHTS = tuple(_LIGHTS)


class Glass(NamedTuple):
    veil: Color = _CLEAR  # what an empty vessel lays over what is behind it
    seen: Color = _CLEAR  # the two together
    material: Material = GLASS  # of solid pieces, such as a foot

    @property
    def is_clear(self) -> bool:
        return self.veil.a < 1

    @property
    def is_dark(self) -> bool:
        return self.seen.luminance < 0.18


def glass_before(ground: Color | None, *, milky: bool = False) -> Glass:
    """As clear as it can be for its print to read. `milky` plastic is pale before any ground."""
    if ground is None:
        return Glass()
    grey = ground.luminance ** (1 / 2.2)
    pale = max(_THINNEST + 0.16 * milky, (_PALE - grey) / (1.001 - grey))
    veil = _SHADE.faded(_THINNEST) if grey < _DARK and not milky else _CLEAR.faded(round(pale, 2))
    return Glass(veil, veil.over(ground), _THICK)


def vessel(inside: Path, wall: float, glass: Glass) -> Group:
    """Empty glass round a space."""
    outside = _grown(inside, wall)
    return Group(
        Shape(outside, fill=glass.veil),
        Shape(outside + inside, fill=_WALL, fill_rule="evenodd"),
        Shape(inside, stroke=Stroke(_WHITE.faded(0.6), 1.5, join="round")),
        Shape(outside, stroke=Stroke(glass.material.edge, 1.6, join="round")),
    )


def _path(region: shapely.Geometry) -> Path:
    """The outer edge of a region that is in one piece."""
    assert isinstance(region, shapely.Polygon)
    return Path.polygon((x, y) for x, y in region.exterior.coords[:-1])


@lru_cache(maxsize=64)
def _grown(inside: Path, by: float) -> Path:
    region = shapely.Polygon(inside.flattened(0.1)[0])
    return _path(region.buffer(by, quad_segs=5))


@lru_cache(maxsize=16)
def handle(line: Path, width: float, inside: Path, wall: float) -> Path:
    """The outline of a rod that is bent along a line, from where it leaves a vessel's wall."""
    rod = shapely.LineString(line.flattened(0.1)[0]).buffer(width / 2)
    body = shapely.Polygon(_grown(inside, wall).flattened(0.1)[0])
    return _path(rod.difference(body))


@lru_cache(maxsize=64)
def opened(inside: Profile, wall: float, spout: float) -> tuple[Path, Path]:
    """The space in a vessel with an oval mouth above its profile, and that mouth.

    A spout reaches `spout` further to the left.
    """
    (radius, top), (x, y) = inside.points[:2]
    depth = foreshortened(radius)
    middle, lean = top - depth - wall, (radius - x) / (y - top)
    radius += lean * (top - middle)
    mouth = []
    for angle in range(0, 360, 5):
        cos, sin = polar(1, angle)
        pulled = spout * math.exp(-(((angle - 180) / 22) ** 2))
        mouth.append((radius * cos - pulled, middle + depth * sin + 0.12 * pulled))
    drops = [spout * 2.2 * i / 8 for i in range(9)]
    beak = [
        (lean * d - radius - spout * (1 - i / 8) ** 2.4, middle + d) for i, d in enumerate(drops)
    ]
    right = [(radius, middle), *inside.points]
    left = [(-u, v) for u, v in reversed(inside.points) if v > beak[-1][1]]
    body = shapely.make_valid(shapely.Polygon([*right, *left, *reversed(beak)]))
    space = body.union(shapely.Polygon(mouth)).buffer(0.01, quad_segs=1).simplify(0.05)
    return _path(space), Path.polygon(mouth)


def rim(mouth: Path, wall: float, glass: Glass) -> Node:
    """The bead round a mouth."""
    line, m = _grown(mouth, wall / 2), glass.material
    pens = ((m.edge.faded(0.6), wall + 4.4), (m.base._replace(a=0.9), wall + 2), (_WHITE, 2))
    return Group(*(Shape(line, stroke=Stroke(*pen, join="round")) for pen in pens))


def floor(radius: float) -> Node:
    """The far edge of a vessel's bottom, whose near edge is at y = 0."""
    depth = foreshortened(radius)
    oval = Path.ellipse(radius, depth, (0, -depth))
    return Shape(oval, fill=_WHITE.faded(0.14), stroke=Stroke(_SHADE.faded(0.22), 1.6))


@lru_cache(maxsize=64)
def shine(inside: Profile, lights: str = "window") -> Node:
    """The light and shade that make a vessel look round."""
    strips = (
        Shape(inside.strip(left, right), fill=(_WHITE if tone > 0 else _SHADE).faded(abs(tone)))
        for left, right, tone in (*_SHADES, *_LIGHTS[lights])
    )
    return Group(*strips)
