"""A regular polygon cut into light and dark cells, with the turns and flips that it allows."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.parts.diagram import xy
from scenes.puzzles.panels import framed, tones
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

_HUB = 0.34  # a web's empty middle, as a share of its radius
_CASING = Color(1.0, 1.0, 1.0)
_MARKER = "#d2231a"  # shows on light cells and dark ones
_OVERHANG = 13  # px beyond the corners, for a dot or the end of a mirror line


class Tiling(NamedTuple):
    """`size` counts the cells along a side, or the rings of a web. The top side is level."""

    kind: Literal["squares", "triangles", "web"]
    size: int
    sides: int

    def __str__(self) -> str:
        cut = f"cells in {self.size} rings" if self.kind == "web" else self.kind
        return f"{len(cells_of(self))} {cut}"

    def corner(self, index: float) -> complex:
        """Clockwise from the top right, on the unit circle."""
        return -1j * cmath.rect(1, math.tau * (index + 0.5) / self.sides)


def squares(size: int) -> Tiling:
    return Tiling("squares", size, 4)


def triangles(size: int) -> Tiling:
    return Tiling("triangles", size, 6)


@cache
def cells_of(tiling: Tiling) -> list[list[complex]]:
    """The corners of each cell. A web's run clockwise round each ring, from the innermost."""
    kind, size, sides = tiling
    if kind == "squares":
        start, side = tiling.corner(3), math.sqrt(2) / size
        places = (complex(x, y) for y, x in product(range(size), repeat=2))
        return [[start + side * (place + step) for step in (0, 1, 1 + 1j, 1j)] for place in places]
    cells = []
    for ring, sector in product(range(size), range(sides)):
        a, b = tiling.corner(sector), tiling.corner(sector + 1)
        if kind == "web":
            inner, outer = (_HUB + (1 - _HUB) * edge / size for edge in (ring, ring + 1))
            cells.append([a * inner, a * outer, b * outer, b * inner])
            continue
        near = [(a * (ring - step) + b * step) / size for step in range(ring + 1)]
        cells += ([z, z + a / size, z + b / size] for z in near)
        cells += ([z, z + b / size, z + (b - a) / size] for z in near[:-1])
    return cells


@cache
def middles_of(tiling: Tiling) -> list[complex]:
    return [sum(cell) / len(cell) for cell in cells_of(tiling)]


def _cells_at(tiling: Tiling, points: Iterable[complex]) -> list[int]:
    gaps = abs(np.array([*points])[:, None] - np.array(middles_of(tiling)))
    if gaps.min(axis=1).max(initial=0) > 0.03:
        raise Unreadable("a mark is not in the middle of a cell")
    return [int(cell) for cell in gaps.argmin(axis=1)]


@cache
def moves(tiling: Tiling, turn: int, flip: bool = False) -> list[int]:
    """Where each cell goes when flipped left to right, if at all, and turned by so many sides.

    With `flip`, that is a reflection in the upright line turned half as far.
    """
    spin = cmath.rect(1, math.tau * turn / tiling.sides)
    return _cells_at(tiling, (spin * (-z.conjugate() if flip else z) for z in middles_of(tiling)))


@lru_cache(maxsize=64)
def _outlines(tiling: Tiling, radius: int) -> list[Path]:
    return [Path.polygon(xy(radius * corner) for corner in cell) for cell in cells_of(tiling)]


@lru_cache(maxsize=64)
def _joints(tiling: Tiling, radius: int) -> Path:
    """The lines between cells, each drawn whole, which is far quicker than cell by cell."""
    kind, size, sides = tiling
    rim = [radius * tiling.corner(index) for index in range(sides)]
    if kind == "web":
        shares = (_HUB + (1 - _HUB) * ring / size for ring in range(size))
        rings = [Path.polygon(xy(share * z) for z in rim) for share in shares]
        return Path.joined([*rings, *(Path.line(xy(_HUB * z), xy(z)) for z in rim)])
    lines = [Path.line(xy(z), xy(-z)) for z in rim[:3] if kind == "triangles"]
    for first, step in product(range(6 if kind == "triangles" else 2), range(1, size)):
        a, b, c, d = (rim[(first + index) % sides] for index in range(4))
        lines.append(Path.line(xy(a + (b - a) * step / size), xy(d + (c - d) * step / size)))
    return Path.joined(lines)


@dataclass(frozen=True)
class Mosaic:
    tiling: Tiling
    dark: frozenset[int]
    mirrors: tuple[int, ...] = ()  # dashed lines, each as the `turn` of its reflection
    dot: int | None = None  # the corner that is marked
    letters: tuple[tuple[str, int], ...] = ()  # each with its cell
    radius: int = unseen(120)  # px
    tilt: int = unseen(0)  # degrees, less than half a side's worth

    def __str__(self) -> str:
        return "".join("01"[cell in self.dark] for cell in range(len(cells_of(self.tiling))))

    def moved(self, turn: int, *, flip: bool = False) -> frozenset[int]:
        return frozenset(map(moves(self.tiling, turn, flip).__getitem__, self.dark))

    def draw(self, theme: Theme) -> Node:
        (light, dark), tiling = tones(theme), self.tiling
        cells = _outlines(tiling, self.radius)
        rim = Path.polygon(xy(self.radius * tiling.corner(i)) for i in range(tiling.sides))
        joints = Stroke(light.mix(dark, theme.pick("mosaic.joints", (0.35, 0.5))).faded(0.9), 1.1)
        parts = [
            Shape(rim, fill=light),
            Shape(Path.joined(cells[cell] for cell in sorted(self.dark)), fill=dark).named("dark"),
            Shape(_joints(tiling, self.radius), stroke=joints).named("joints"),
            Shape(rim, stroke=Stroke(theme.palette.ink, theme.line_width)).named("rim"),
            *self._marks(theme),
        ]
        spin = cmath.rect(self.radius, math.radians(self.tilt))
        height = 1.1 * self.radius / tiling.size / tiling.sides
        letters = (
            theme.text(letter, max(12, height), bold=True, fill=dark)
            .translate(*xy(spin * middles_of(tiling)[cell]))
            .named(f"letter[{letter}]")
            for letter, cell in self.letters
        )
        upright_square = tiling.kind == "squares" and not self.tilt
        span = self.radius * (math.sqrt(2) if upright_square else 2)
        span += 2 * _OVERHANG if self.mirrors or self.dot is not None else 0
        return framed(span, *(part.rotate(self.tilt) for part in parts), *letters)

    def _marks(self, theme: Theme) -> Iterator[Node]:
        sides = self.tiling.sides
        for turn in self.mirrors:
            reach = self.radius * (1 if turn % 2 else math.cos(math.pi / sides)) + _OVERHANG
            end = -1j * cmath.rect(reach, math.pi * turn / sides)
            line = Path.line(xy(-end), xy(end))
            pens = Stroke(_CASING, 5), Stroke(_MARKER, 3, dash=(11, 6))
            yield Group(*(Shape(line, stroke=pen) for pen in pens)).named(f"mirror[{turn}]")
        if self.dot is not None:
            spot = Path.circle(7, xy((self.radius + 6) * self.tiling.corner(self.dot)))
            yield Shape(spot, fill=_MARKER, stroke=Stroke(theme.palette.ink, 1.5)).named("dot")


def read_mosaic(sight: Sight) -> Mosaic:
    def corners(kind: str) -> list[list[complex]]:
        contours = (contour for part in sight.all(kind) for contour in part.outlines)
        return [[complex(*point) for point in contour[:-1]] for contour in contours]

    rim, joints = only(corners("rim"), "rim"), len(sight.one("joints").outlines)
    sides, centre = len(rim), sum(rim) / len(rim)
    tiling = {
        4: squares(joints // 2 + 1),
        6: triangles((joints + 3) // 6),
    }.get(sides, Tiling("web", joints - sides, sides))
    frame = min(((z - centre) / tiling.corner(0) for z in rim), key=lambda z: abs(cmath.phase(z)))

    def sides_round(point: Point, start: complex) -> float:
        return cmath.phase((complex(*point) - centre) / frame / start) * sides / math.tau

    dark = _cells_at(tiling, ((sum(cell) / len(cell) - centre) / frame for cell in corners("dark")))
    # A line's white casing does not show over pale cells, and dashes of its colour do not either.
    lines = sight.all("mirror")
    dashed = (line for line in lines if line.marks[-1].dashes and line.marks[-1].stroke != _CASING)
    ends = (line.outlines[0][0] for line in dashed)
    mirrors = sorted(whole(2 * sides_round(end, -1j), "a mirror's slant") % sides for end in ends)
    dots = (sides_round(dot.center, tiling.corner(0)) for dot in sight.all("dot"))
    dot = next((whole(place, "the dot's corner") % sides for place in dots), None)
    letters = sight.all("letter")
    spots = ((complex(*letter.center) - centre) / frame for letter in letters)
    held = zip((letter.text for letter in letters), _cells_at(tiling, spots), strict=True)
    return Mosaic(tiling, frozenset(dark), tuple(mirrors), dot, tuple(sorted(held)))
