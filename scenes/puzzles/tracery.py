"""Short lines between neighbouring dots of a square array."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product

from scenegraph import Node, Path, Point, Shape, Stroke
from scenes.puzzles.panels import framed
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

Dot = tuple[int, int]  # row and column, from 0
Line = tuple[Dot, Dot]  # in reading order


@cache
def lines_among(dots: int) -> tuple[Line, ...]:
    """Every line that an array with so many dots along a side can have."""
    pairs = combinations(product(range(dots), range(dots)), 2)
    return tuple((a, b) for a, b in pairs if abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1)


def is_slanted(line: Line) -> bool:
    return line[0][0] != line[1][0] and line[0][1] != line[1][1]


def turned(lines: Iterable[Line], dots: int, quarters: int) -> frozenset[Line]:
    """After some quarter turns clockwise."""
    for _ in range(quarters % 4):
        ends = [((a[1], dots - 1 - a[0]), (b[1], dots - 1 - b[0])) for a, b in lines]
        lines = [(min(pair), max(pair)) for pair in ends]
    return frozenset(lines)


def spoken(line: Line) -> str:
    """By the row and column of each end, from 1."""
    return "–".join(f"({row + 1}, {column + 1})" for row, column in line)


@dataclass(frozen=True)
class Tracery:
    dots: int  # along a side
    lines: frozenset[Line]
    span: int = unseen(150)  # px

    def __str__(self) -> str:
        return "".join("01"[line in self.lines] for line in lines_among(self.dots))

    def draw(self, theme: Theme) -> Node:
        page, pitch = theme.palette, (self.span - 14) / (self.dots - 1)

        def at(dot: Dot) -> Point:
            return pitch * (dot[1] - (self.dots - 1) / 2), pitch * (dot[0] - (self.dots - 1) / 2)

        ink = getattr(page, theme.pick("tracery.ink", ("ink", "accent")))
        pen = Stroke(ink, theme.uniform("tracery.width", 2.4, 3.4))
        lines = Path.joined(Path.line(at(a), at(b)) for a, b in sorted(self.lines))
        corner = theme.pick("tracery.dots", (0, 3))
        pegs = Shape(_pegs(self.dots, pitch, corner), fill=page.rule.mix(page.ink, 0.4))
        return framed(self.span, Shape(lines, stroke=pen).named("lines"), pegs.named("dots"))


@lru_cache(maxsize=64)
def _pegs(dots: int, pitch: float, corner: float) -> Path:
    offsets = [pitch * (place - (dots - 1) / 2) - 3 for place in range(dots)]
    return Path.joined(Path.rect(x, y, 6, 6, corner) for x, y in product(offsets, repeat=2))


def read_tracery(sight: Sight) -> Tracery:
    pegs = sight.one("dots")
    dots = whole(len(pegs.outlines) ** 0.5, "the number of dots on a side", 0)
    x0, y0, x1, _ = pegs.box.grown(-3)
    pitch = (x1 - x0) / (dots - 1)

    def dot(point: Point) -> Dot:
        return whole((point[1] - y0) / pitch, "a row"), whole((point[0] - x0) / pitch, "a column")

    ends = [(dot(line[0]), dot(line[-1])) for part in sight.all("lines") for line in part.outlines]
    lines = frozenset((min(pair), max(pair)) for pair in ends)
    if not lines.issubset(lines_among(dots)):
        raise Unreadable("a line does not join neighbouring dots")
    return Tracery(dots, lines)
