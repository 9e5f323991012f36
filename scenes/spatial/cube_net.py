"""The net of a box with numbered squares, or that of a patterned cube beside some folded cubes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scenegraph import Affine, Box, Color, Group, Node, Path, Shape, Solid, Solids, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.spatial.blocks import EDGE, Angle, Facet
from scenes.spatial.lineup import LETTERING, find_model, lineup, read_candidates
from scenes.spatial.nets import WAYS, Facing, Place, folded, moved
from scenes.style.theme import Theme

Corner = tuple[int, int, int]  # the patterns on a cube's top, front and right

_FACES = (  # the top, front and right of a cube: each one's right, down and middle
    ((1, 0, 0), (0, 1, 0), (0.5, 0.5, 1)),
    ((1, 0, 0), (0, 0, -1), (0.5, 1, 0.5)),
    ((0, -1, 0), (0, 0, -1), (1, 0.5, 0.5)),
)
_PAPERS = ("#ffffff", "#fff3d1", "#e2f0ff", "#e6f7e3")
_INKS = ("#1c2430", "#1c4f9c", "#a32330")
_BORDER = Path.rect(-0.45, -0.45, 0.9, 0.9)  # round a pattern, on a face of side 1
# A pattern has a byte for each quarter of its face, clockwise. Two of a byte's bits are places in a
# grid of 3 × 3, and the others places in a mosaic of 5 × 5.
_QUARTER = [0.27, 0.27 + 0.27j, *(0.168 * complex(x, y) for x in (1, 2) for y in range(3))]
_PLACES = [place * 1j**quarters for quarters in range(4) for place in _QUARTER]
COARSE = 0x03030303


def square_role(place: Place) -> str:
    return f"**/square[{place[0]},{place[1]}]"


@dataclass(frozen=True)
class Net:
    """Each square bears a number or a pattern. Outer sides may be marked by `bars`."""

    squares: dict[Place, int]
    creases: frozenset[Place]
    bars: frozenset[Place] = frozenset()

    @cached_property
    def facings(self) -> dict[Place, Facing]:
        return folded(self.squares, self.creases)

    def facts(self) -> dict[str, object]:
        squares = [[*place, value] for place, value in self.squares.items()]
        return {"squares": squares, "creases": sorted(self.creases), "bars": sorted(self.bars)}

    def notes(self) -> Notes:
        writing = [Legible("**/square[*]/label"), Legible("**/bars", optional=True)]
        return Notes(evidence=writing, facts=self.facts())

    def draw(self, theme: Theme) -> Node:
        width, height = (max(axis) + 1 for axis in zip(*self.squares, strict=True))
        half = max(38, min(76, 450 // width, 300 // height))
        fill, other = theme.palette.surface, theme.palette.tint
        if theme.pick("net.tinted", (False, True)):
            fill, other = other, fill
        numbers = {
            place: theme.text(str(number), half * 0.5).named("label")
            for place, number in self.squares.items()
        }
        frame = Box(0, 0, width * half, height * half).grown(22)
        sheet = self.sheet(theme, numbers, half, (fill, theme.palette.ink))
        return Group(Shape(rectangle(frame, 10), fill=other), sheet, frame=frame)

    def sheet(
        self, theme: Theme, prints: Mapping[Place, Node], half: float, colors: tuple[Color, Color]
    ) -> Node:
        """The net with something printed on each square, in the colours of its paper and lines."""
        paper, ink = colors
        blanks = (Path.rect((x - 1) * half, (y - 1) * half, 2 * half, 2 * half) for x, y in prints)
        squares = (
            Group(printed).translate(x * half, y * half).named(f"square[{x},{y}]")
            for (x, y), printed in prints.items()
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
        apart = 1 - 9 / half  # so that two bars in line stay two
        ruling, outline = Stroke(paper.mix(ink, 0.4), 1.2), {at for at in sides if sides[at] == 1}
        return Group(
            Shape(cut := Path.joined(blanks), fill=paper).named("paper"),
            Shape(cut, stroke=ruling),
            *squares,
            lines(self.creases, Stroke(ink, 2.4, dash=(dash, dash))).named("creases"),
            lines(outline, Stroke(ink, weight, cap="round")),
            *([lines(self.bars, bar, apart).named("bars")] if self.bars else []),
        )


@dataclass(frozen=True)
class Folding:
    net: Net
    cubes: dict[str, Corner]

    def notes(self) -> Notes:
        return Notes(evidence=[LETTERING], facts={**self.net.facts(), "cubes": self.cubes})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("net.design", ("tiles", "rounded", "dots"))
        paper, ink = Color.of(theme.pick("net.paper", _PAPERS)), theme.pick("net.ink", _INKS)
        view = Angle(theme.pick("net.azimuth", (38, 45, 52)), 33).view(142)
        pen = Stroke(EDGE, theme.line_width)
        blank = Solids(Solid.cube(), view=view, fill=paper, stroke=pen, ambient=0.6)
        faces = [
            Affine(*(part for vector in face for part in view.project(vector))) for face in _FACES
        ]

        def cube(corner: Corner) -> Node:
            patterns = (
                _pattern(print_bits, design, ink).transform(onto).named(f"pattern[{index}]")
                for index, (print_bits, onto) in enumerate(zip(corner, faces, strict=True))
            )
            return Group(blank, *patterns)

        cubes = {letter: cube(corner) for letter, corner in self.cubes.items()}
        prints = {
            at: _pattern(print_bits, design, ink).scale(128)
            for at, print_bits in self.net.squares.items()
        }
        return lineup(theme, "Net", self.net.sheet(theme, prints, 64, (paper, EDGE)), cubes, 260, 2)


@lru_cache(maxsize=512)
def _pattern(bits: int, design: str, ink: str) -> Node:
    """About the middle of a face of side 1."""
    half = 0.115 if bits & COARSE else 0.075
    corner = half * {"tiles": 0, "rounded": 0.45, "dots": 1}[design]
    places = (place for bit, place in enumerate(_PLACES) if bits >> bit & 1)
    marks = (Path.rect(at.real - half, at.imag - half, 2 * half, 2 * half, corner) for at in places)
    border = Shape(_BORDER, stroke=Stroke(ink, 0.008)).named("border")
    return Group(border, Shape(Path.joined(marks), fill=ink).named("marks")).named("pattern")


def spun(pattern: int, quarters: int) -> int:
    """Clockwise."""
    return (pattern * (2**32 + 1) >> 32 - 8 * quarters) % 2**32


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
        misses = [abs(complex(x, y) - place) for place in _PLACES]
        bits |= 1 << misses.index(min(misses))
    return bits


def read_net(sight: Sight) -> Net:
    corners = [complex(*corner) for outline in sight.one("paper").outlines for corner in outline]
    half = abs(corners[1] - corners[0]) / 2
    origin = complex(min(c.real for c in corners), min(c.imag for c in corners))

    def place(point: complex) -> Place:
        halves = (point - origin) / half
        return whole(halves.real, "a column", 0.25), whole(halves.imag, "a row", 0.25)

    def value(square: Sight) -> int:
        return int(square.number) if square.text else _read_pattern(square.one("pattern"))

    def sides(kind: str) -> frozenset[Place]:
        lines = (line for part in sight.all(kind) for line in part.outlines)
        return frozenset(place((complex(*line[0]) + complex(*line[-1])) / 2) for line in lines)

    values = {place(complex(*square.center)): value(square) for square in sight.all("square")}
    diagonals = zip(corners[::5], corners[2::5], strict=True)
    if values.keys() != {place((start + end) / 2) for start, end in diagonals}:
        raise Unreadable("the squares do not bear one print each")
    return Net(values, sides("creases"), sides("bars"))


def _read_corner(cube: Sight) -> Corner:
    patterns = sorted(cube.all("pattern"), key=lambda pattern: pattern.center[1])
    if len(patterns) != 3:
        raise Unreadable(f"{cube} does not show three patterns")
    top, (front, right) = patterns[0], sorted(patterns[1:], key=lambda pattern: pattern.center)
    return _read_pattern(top), _read_pattern(front), _read_pattern(right)


def read_folding(sight: Sight) -> Folding:
    return Folding(read_net(find_model(sight, "Net")), read_candidates(sight, _read_corner))
