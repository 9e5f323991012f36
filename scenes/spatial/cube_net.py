"""The net of a box with numbered squares, or that of a patterned cube beside some folded cubes."""

import cmath
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from scenegraph import Affine, Box, Color, Group, Node, Path, Shape, Solid, Solids, Stroke, polar
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.spatial.blocks import EDGE, Angle, Facet
from scenes.spatial.lineup import LETTERING, find_model, lineup, read_candidates
from scenes.spatial.nets import WAYS, Facing, Place, folded, moved
from scenes.style.theme import Theme

Corner = tuple[int, int, int]  # the patterns on a cube's top, front and right

BAR = "**/bar"
_FACES = (  # the top, front and right of a cube: each one's right, down and middle
    ((1, 0, 0), (0, 1, 0), (0.5, 0.5, 1)),
    ((1, 0, 0), (0, 0, -1), (0.5, 1, 0.5)),
    ((0, -1, 0), (0, 0, -1), (1, 0.5, 0.5)),
)
_PAPERS = ("#ffffff", "#fff3d1", "#e2f0ff", "#e6f7e3")
_INKS = ("#1c2430", "#1c4f9c", "#a32330")
_BORDER = 0.42  # half the side of the frame round a pattern, on a face of side 1


def square_role(place: Place) -> str:
    return f"**/square[{place[0]},{place[1]}]"


@dataclass(frozen=True)
class Net:
    """Each square bears a number or a pattern. One outer side may be marked by a `bar`.

    A pattern's eight bits say which places are filled, clockwise round a square from its right.
    """

    squares: dict[Place, int]
    creases: frozenset[Place]
    bar: Place | None = None

    @cached_property
    def facings(self) -> dict[Place, Facing]:
        return folded(self.squares, self.creases)

    def facts(self) -> dict[str, object]:
        squares = [[*place, value] for place, value in self.squares.items()]
        return {"squares": squares, "creases": sorted(self.creases), "bar": self.bar}

    def notes(self) -> Notes:
        writing = [Legible("**/square[*]/label"), Legible(BAR, optional=True)]
        return Notes(evidence=writing, facts=self.facts())

    def draw(self, theme: Theme) -> Node:
        width, height = (max(own) + 1 for own in zip(*self.squares, strict=True))
        half = max(38, min(76, 450 // width, 300 // height))
        fill = (
            theme.palette.tint if theme.pick("net.tinted", (False, True)) else theme.palette.surface
        )
        numbers = {
            place: theme.text(str(number), half * 0.5).named("label")
            for place, number in self.squares.items()
        }
        frame = Box(0, 0, width * half, height * half).grown(22)
        ground = Path.rect(frame.x0, frame.y0, frame.width, frame.height, 10)
        other = theme.palette.surface if fill == theme.palette.tint else theme.palette.tint
        sheet = self.sheet(theme, numbers, half, (fill, theme.palette.ink))
        return Group(Shape(ground, fill=other), sheet, frame=frame)

    def sheet(
        self, theme: Theme, prints: Mapping[Place, Node], half: float, colors: tuple[Color, Color]
    ) -> Node:
        """The net with something printed on each square, in the colours of its paper and lines."""
        paper, ink = colors
        blank = Shape(
            Path.rect(-half, -half, 2 * half, 2 * half),
            fill=paper,
            stroke=Stroke(paper.mix(ink, 0.2), 1),
        )
        squares = (
            Group(blank, own).translate(x * half, y * half).named(f"square[{x},{y}]")
            for (x, y), own in prints.items()
        )
        sides = Counter(moved(place, way, 1) for place in self.squares for way in WAYS)

        def lines(places: Iterable[Place], pen: Stroke, reach: float = 1) -> Node:
            ends = ((x, y, reach * (x % 2), reach * (y % 2)) for x, y in sorted(places))
            paths = (
                Path.line(((x - dx) * half, (y - dy) * half), ((x + dx) * half, (y + dy) * half))
                for x, y, dx, dy in ends
            )
            return Shape(Path.joined(paths), stroke=pen)

        dash, weight = half / theme.pick("net.dashes", (3.5, 5.5)), theme.line_width + 0.8
        bar = Stroke(theme.palette.accent, 13, cap="round")
        return Group(
            *squares,
            lines(self.creases, Stroke(ink, 2.4, dash=(dash, dash))).named("creases"),
            lines(
                {side for side in sides if sides[side] == 1} - {self.bar},
                Stroke(ink, weight, cap="round"),
            ),
            *([lines([self.bar], bar, 0.92).named("bar")] if self.bar else []),
        )


@dataclass(frozen=True)
class Folding:
    net: Net
    cubes: dict[str, Corner]

    def notes(self) -> Notes:
        return Notes(evidence=[LETTERING], facts={**self.net.facts(), "cubes": self.cubes})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("net.design", ("wedges", "tiles", "dots"))
        paper, ink = Color.of(theme.pick("net.paper", _PAPERS)), theme.pick("net.ink", _INKS)
        view = Angle(theme.pick("net.azimuth", (38, 45, 52)), 33).view(142)
        pen = Stroke(EDGE, theme.line_width)
        blank = Solids(Solid.cube(), view=view, fill=paper, stroke=pen, ambient=0.6)
        faces = [Affine(*(part for own in face for part in view.project(own))) for face in _FACES]

        def cube(corner: Corner) -> Node:
            patterns = (
                _pattern(own, design, ink).transform(onto).named(f"pattern[{index}]")
                for index, (own, onto) in enumerate(zip(corner, faces, strict=True))
            )
            return Group(blank, *patterns)

        cubes = {letter: cube(corner) for letter, corner in self.cubes.items()}
        prints = {at: _pattern(own, design, ink).scale(128) for at, own in self.net.squares.items()}
        return lineup(theme, "Net", self.net.sheet(theme, prints, 64, (paper, EDGE)), cubes, 260, 2)


@lru_cache(maxsize=512)
def _pattern(bits: int, design: str, ink: str) -> Node:
    """About the middle of a face of side 1."""
    ring = [(round(x), round(y)) for x, y in (polar(1, 45 * place) for place in range(9))]

    def mark(place: int) -> Path:
        x, y = (0.27 * part for part in ring[place])
        if design == "wedges":
            rim = ((_BORDER * u, _BORDER * v) for u, v in ring[place : place + 2])
            return Path.polygon([(0, 0), *rim])
        if design == "tiles":
            return Path.rect(x - 0.115, y - 0.115, 0.23, 0.23)
        return Path.circle(0.11, (x, y))

    border = Path.rect(-_BORDER, -_BORDER, 2 * _BORDER, 2 * _BORDER)
    marks = Path.joined(mark(place) for place in range(8) if bits >> place & 1)
    frame = Shape(border, stroke=Stroke(ink, 0.008)).named("border")
    return Group(frame, Shape(marks, fill=ink).named("marks")).named("pattern")


class BoxLevel(NamedTuple):
    box: tuple[int, int, int]
    tries: int = 1  # nets, of which the one with the longest outline is taken
    far: bool = True  # the two squares lie far apart, both across the page and down it

    def __str__(self) -> str:
        apart = ", with the squares far apart" if self.far else ""
        return "The net of a {} × {} × {} box{}.".format(*self.box, apart)


class CubeLevel(NamedTuple):
    cubes: int
    marks: tuple[int, ...]  # how many a face may have
    patterns: int = 6  # how many different ones the faces share

    def __str__(self) -> str:
        marks = " or ".join(map(str, self.marks))
        return f"{self.cubes} cubes, and {self.patterns} patterns of {marks} marks."


def _read_pattern(pattern: Sight) -> int:
    """Down a face is along its upright sides, or on a top, towards the lower left."""
    middle, *sides = Facet.of(pattern.one("border"))
    downward = (side if side.imag > 0 else -side for side in sides)
    down, across = sorted(downward, key=lambda side: (abs(side.real) > 0.5, side.real))
    right, bits = across if across.real > 0 else -across, 0
    for outline in pattern.one("marks").outlines:
        offset = sum(complex(*point) for point in outline[1:]) / len(outline[1:]) - middle
        area = (right.conjugate() * down).imag
        x, y = (offset.conjugate() * down).imag / area, (right.conjugate() * offset).imag / area
        bits |= 1 << int((math.degrees(cmath.phase(complex(x, y))) + 10) // 45) % 8
    return bits


def read_net(sight: Sight) -> Net:
    squares = {Facet.of(square.marks[0]): square for square in sight.all("square")}
    half = only({round(abs(facet.one) / 2, 3) for facet in squares}, "size of square")
    corners = [corner for facet in squares for corner in facet.corners]
    origin = complex(min(c.real for c in corners), min(c.imag for c in corners))

    def place(point: complex) -> Place:
        halves = (point - origin) / half
        return whole(halves.real, "a column"), whole(halves.imag, "a row")

    def value(square: Sight) -> int:
        return int(square.number) if square.text else _read_pattern(square.one("pattern"))

    dashed = sight.one("creases").outlines
    creases = (place((complex(*line[0]) + complex(*line[-1])) / 2) for line in dashed)
    bars = (place(complex(*bar.center)) for bar in sight.all("bar"))
    values = {place(facet.middle): value(square) for facet, square in squares.items()}
    return Net(values, frozenset(creases), next(bars, None))


def _read_corner(cube: Sight) -> Corner:
    patterns = sorted(cube.all("pattern"), key=lambda pattern: pattern.center[1])
    if len(patterns) != 3:
        raise Unreadable(f"{cube} does not show three patterns")
    top, (front, right) = patterns[0], sorted(patterns[1:], key=lambda pattern: pattern.center)
    return _read_pattern(top), _read_pattern(front), _read_pattern(right)


def read_folding(sight: Sight) -> Folding:
    return Folding(read_net(find_model(sight, "Net")), read_candidates(sight, _read_corner))
