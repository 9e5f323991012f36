"""Loose polyominoes, and a board with empty squares to fit them into."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import shapely

from scenegraph import Group, Node, Path, Shape, Stroke, row
from scenes.meaning.bitsets import members
from scenes.meaning.notes import Notes
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling, askew
from scenes.puzzles.joined_squares import Cell, Squares, perimeter, reach, standard, turnings
from scenes.puzzles.panels import Panels, framed, read_panels, tones
from scenes.reading.evidence import Detail
from scenes.reading.sight import Sight, only, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

BOARD = "**/board/lines"
STRIDE = 32  # bits in a row: a set of a board's squares is a whole number, for the solver's speed


def bits(cells: Sequence[Cell]) -> int:
    return sum(1 << (y * STRIDE + x) for x, y in cells)


def squares_of(region: int) -> Iterator[Cell]:
    """In reading order."""
    return ((cell % STRIDE, cell // STRIDE) for cell in members(region))


def fits(shape: Squares, region: int) -> list[int]:
    """Each set of squares within a region that the shape covers, turned in any way."""
    found = []
    for turned in dict.fromkeys(turnings(shape)):
        corners, covered = -1, bits(turned)
        for x, y in turned:
            corners &= region >> (y * STRIDE + x)
        found += [covered << (y * STRIDE + x) for x, y in squares_of(corners)]
    return found


def packings(shapes: Sequence[Squares], region: int) -> Iterator[dict[int, int]]:
    """Each way to fill a region, using a shape at most once: the squares of each, by its index."""
    by_first: dict[int, list[tuple[int, int]]] = {}
    for index, shape in enumerate(shapes):
        for place in fits(shape, region):
            by_first.setdefault(place & -place, []).append((index, place))

    def fill(left: int, laid: dict[int, int]) -> Iterator[dict[int, int]]:
        if not left:
            yield laid
        for index, place in by_first.get(left & -left, ()):
            if place & left == place and index not in laid:
                yield from fill(left ^ place, {**laid, index: place})

    return fill(region, {})


@dataclass(frozen=True)
class Piece:
    """A shape in its `standard` form, drawn turned. If `ruled`, its squares are marked."""

    shape: Squares
    turn: int = unseen(0)  # degrees
    span: int = unseen(150)  # px, of the room that any piece of its size needs
    ruled: bool = unseen(True)

    def __str__(self) -> str:
        width, height = (max(along) + 1 for along in zip(*self.shape, strict=True))
        rows = ("".join("01"[(x, y) in self.shape] for x in range(width)) for y in range(height))
        return "/".join(rows)

    def draw(self, theme: Theme) -> Node:
        page, side = theme.palette, self.span / (2 * reach(len(self.shape)) + 1.4)
        points = [(side * x, side * y) for x, y in perimeter(self.shape)]
        finish = theme.pick("piece.finish", (0.35, 0.55, 0.75))
        pen = Stroke(page.ink, theme.line_width, join="round")
        outline = Shape(
            Path.polygon(points), fill=page.surface.mix(page.accent, finish), stroke=pen
        )
        parts = [outline.named("outline")]
        if self.ruled:
            squares = (Path.rect(side * x, side * y, side, side) for x, y in self.shape)
            parts.append(Shape(Path.joined(squares), stroke=Stroke(page.ink, 1)))
        spun = [complex(*point) * cmath.rect(1, math.radians(self.turn)) for point in points]
        xs, ys = [z.real for z in spun], [z.imag for z in spun]
        middle = -(min(xs) + max(xs)) / 2, -(min(ys) + max(ys)) / 2
        return framed(self.span, Group(*parts).rotate(self.turn).translate(*middle))


@dataclass(frozen=True)
class Jigsaw:
    """A board whose squares are blocked unless `empty`, and the pieces beside it."""

    width: int
    height: int
    empty: int
    pieces: Panels[Piece]
    side: int = unseen(36)  # px
    tilt: int = unseen(0)  # degrees

    def notes(self) -> Notes:
        of_pieces = self.pieces.notes()
        facts = {**of_pieces.facts, "empty": [[*cell] for cell in squares_of(self.empty)]}
        return Notes(evidence=[*of_pieces.evidence, Detail("**/board", self.side / 2)], facts=facts)

    def draw(self, theme: Theme) -> Node:
        (light, dark), side, empty = tones(theme), self.side, {*squares_of(self.empty)}
        width, height = side * self.width, side * self.height
        inset, corner = theme.pick("jigsaw.blocks", ((1, 0), (2, 3), (2, 7)))
        blocks = (
            Path.rect(side * x + inset, side * y + inset, *[side - 2 * inset] * 2, corner)
            for x, y in product(range(self.width), range(self.height))
            if (x, y) not in empty
        )
        lines, edge = grid_lines(self.width, self.height, side), Path.rect(0, 0, width, height)
        board = Group(
            Shape(edge, fill=light, stroke=Stroke(theme.palette.rule, theme.line_width)),
            Shape(Path.joined(blocks), fill=dark).named("blocks"),
            Shape(lines, stroke=Stroke(light.mix(dark, 0.4).faded(0.95), 1)).named("lines"),
        )
        parts = [askew(theme, board.named("board"), self.tilt), self.pieces.draw(theme)]
        if theme.pick("jigsaw.first", ("board", "pieces")) == "pieces":
            parts.reverse()
        return row(parts, 24)


def read_piece(sight: Sight) -> Piece:
    """The shortest side of the outline gives the squares' size and slant."""
    outline = shapely.Polygon(only(sight.one("outline").outlines, "outline")).simplify(0.1)
    corners = [complex(*point) for point in shapely.get_coordinates(outline).tolist()]
    start, end = min(pairwise(corners), key=lambda ends: abs(ends[1] - ends[0]))
    square = [(corner - start) / (end - start) for corner in corners]
    upright = shapely.Polygon((whole(z.real, "a side"), whole(z.imag, "a side")) for z in square)
    x0, y0, x1, y1 = map(int, upright.bounds)
    cells = product(range(x0, x1), range(y0, y1))
    return Piece(standard(c for c in cells if shapely.contains_xy(upright, c[0] + 0.5, c[1] + 0.5)))


def read_jigsaw(sight: Sight) -> Jigsaw:
    ruling = Ruling(sight.one("lines"))
    middles = (shapely.Polygon(block).centroid for block in sight.one("blocks").outlines)
    blocked = {ruling.cell((middle.x, middle.y))[::-1] for middle in middles}
    empty = [
        cell for cell in product(range(ruling.columns), range(ruling.rows)) if cell not in blocked
    ]
    return Jigsaw(ruling.columns, ruling.rows, bits(empty), read_panels(read_piece, sight))
