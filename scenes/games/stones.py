"""A board of dark and light stones, with lettered columns and numbered rows.

A cell is an integer with one bit set, and a set of cells is their sum. So one shift moves a whole
set by a step, which lets a sampler play out many games.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_uppercase
from typing import ClassVar, Self

from scenegraph import Box, Color, Group, Node, Path, Point, RadialGradient, Shape, Stroke
from scenes.meaning.bitsets import members
from scenes.meaning.notes import Notes
from scenes.meaning.words import listed
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import askew
from scenes.reading.evidence import Legible
from scenes.reading.projection import CenterOf, Each, SetOf
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

ACROSS = 26  # bits from a column to the next; the spare ones keep a line from wrapping round
LINES = (1, ACROSS, ACROSS + 1, ACROSS - 1)  # a step along a column, a row and each diagonal
DARK, LIGHT = 0, 1
PLAYERS = ("Black", "White")
BLACK, WHITE = Color.of("#17171a"), Color.of("#ffffff")
SIDE = 46  # px, of a cell


def cell_at(column: int, row: int) -> int:
    return 1 << (column * ACROSS + row)


def place_of(cell: int) -> tuple[int, int]:
    """Its column and row, from 0."""
    return divmod(cell.bit_length() - 1, ACROSS)


def each(cells: int) -> list[int]:
    return [1 << cell for cell in members(cells)]


@cache
def _all_cells(columns: int, rows: int) -> int:
    return sum(((1 << rows) - 1) << (column * ACROSS) for column in range(columns))


@dataclass(frozen=True)
class Board:
    """`moves` are empty cells, numbered in the order in which they will be played."""

    columns: int
    rows: int
    stones: tuple[int, int] = (0, 0)  # the dark ones and the light ones
    moves: tuple[int, ...] = ()
    tilt: int = unseen(0)  # degrees

    LETTERS: ClassVar[str] = ascii_uppercase
    UPWARD: ClassVar[bool] = True  # row 1 is at the bottom

    @property
    def cells(self) -> int:
        return _all_cells(self.columns, self.rows)

    @property
    def empty(self) -> int:
        return self.cells & ~(self.stones[DARK] | self.stones[LIGHT])

    def given(self, player: int, cells: int) -> Self:
        """With a player's stones on some cells, whatever was there."""
        placed, other = self.stones[player] | cells, self.stones[1 - player] & ~cells
        return replace(self, stones=(other, placed) if player else (placed, other))

    def cleared(self, cells: int) -> Self:
        return replace(self, stones=(self.stones[DARK] & ~cells, self.stones[LIGHT] & ~cells))

    def name(self, cell: int) -> str:
        column, row = place_of(cell)
        return f"{self.LETTERS[column]}{row + 1}"

    def names(self, cells: int) -> str:
        return listed(map(self.name, each(cells)))

    def roles(self, cells: int) -> list[str]:
        """Of the stones that are drawn on some cells."""
        return [f"**/stone[{self.name(cell)}]" for cell in each(cells & ~self.empty)]

    def centres(self, cells: int) -> SetOf:
        return SetOf(CenterOf, self.roles(cells))

    def notes(self) -> Notes:
        return Notes(
            evidence=[Legible("**/heading[*-0]"), Legible("**/move[*]/label", optional=True)],
            facts={
                "size": [self.columns, self.rows],
                "stones": [[*map(self.name, each(cells))] for cells in self.stones],
                "moves": [*map(self.name, self.moves)],
            },
            render_map={"stone_points_px": Each(CenterOf("**/stone[*]"))},
            colored=("**/stone[*]",),
        )

    def point(self, column: float, row: float) -> Point:
        return column * SIDE, (self.rows - 1 - row if self.UPWARD else row) * SIDE

    def area(self, margin: float) -> Box:
        """Round the middles of the outer cells, with a margin in cells."""
        return Box(0, 0, (self.columns - 1) * SIDE, (self.rows - 1) * SIDE).grown(margin * SIDE)

    def ruled(self, margin: float) -> Path:
        """Lines through the cells; or with a margin of a half, between them."""
        area = self.area(margin)
        columns, rows = round(area.width / SIDE), round(area.height / SIDE)
        return grid_lines(columns, rows, SIDE, (area.x0, area.y0))

    def set_out(
        self, theme: Theme, ground: Color, under: Node, pieces: Iterable[Node], *over: Node
    ) -> Node:
        """The slab and its headings, the lines or holes `under` the stones, and the stones."""
        x0, y0, x1, y1 = self.area(1.35)
        slab = Path.rect(x0, y0, x1 - x0, y1 - y0, theme.pick("stones.corner", (2, 8, 16)))
        parts: list[Node] = [Shape(slab, fill=ground, stroke=Stroke(ground.mix(BLACK, 0.4), 2))]
        parts += (under, *self._headings(theme, BLACK if ground.luminance > 0.3 else WHITE))
        for piece, stones in zip(pieces, self.stones, strict=True):
            for cell in each(stones):
                stone = self._printed(piece, cell).translate(*self.point(*place_of(cell)))
                parts.append(stone.named(f"stone[{self.name(cell)}]"))
        plate = Shape(Path.rect(-17, -15, 34, 30, 4), fill="#a11d18", stroke=Stroke(WHITE, 1.5))
        for number, cell in enumerate(self.moves, 1):
            label = theme.text(str(number), 14, bold=True, fill=WHITE).named("label")
            move = Group(plate, label).translate(*self.point(*place_of(cell)))
            parts.append(move.named(f"move[{number}]"))
        board = Group(*parts, *over).scale(max(1, 9 / self.columns)).named("board")
        return askew(theme, board, self.tilt)

    def _printed(self, piece: Node, cell: int) -> Node:
        """A stone, with any mark that it bears."""
        return piece

    def _headings(self, theme: Theme, ink: Color) -> Iterator[Node]:
        for edge, out in enumerate((-0.92, 0.92)):
            column, row = out + edge * (self.columns - 1), out + edge * (self.rows - 1)
            places = {self.LETTERS[i]: self.point(i, row) for i in range(self.columns)}
            places |= {str(i + 1): self.point(column, i) for i in range(self.rows)}
            for text, point in places.items():
                heading = theme.text(text, 13, fill=ink).translate(*point)
                yield heading.named(f"heading[{text}-{edge}]")

    @classmethod
    def read(cls, sight: Sight) -> Self:
        """The headings give the grid, and a stone's lightness tells whose it is."""
        grid = Grid(sight, cls.LETTERS, upward=cls.UPWARD)
        stones = [0, 0]
        for stone in sight.all("stone"):
            stones[owner(stone)] |= grid.cell(stone)
        moves = sorted((int(move.number), grid.cell(move)) for move in sight.all("move"))
        if [number for number, _ in moves] != [*range(1, len(moves) + 1)]:
            raise Unreadable("the moves are not numbered in order")
        played = tuple(cell for _, cell in moves)
        return cls(grid.columns, grid.rows, (stones[DARK], stones[LIGHT]), played)


class Grid:
    """Where the cells lie, by the headings on all four sides."""

    def __init__(self, sight: Sight, letters: str, *, upward: bool) -> None:
        headings = sight.all("heading")
        self._way = cmath.rect(1, math.radians(headings[0].slant[0]))
        places = [(complex(*heading.center) / self._way, heading.text) for heading in headings]
        across = sorted((at.real, text) for at, text in places if text.isalpha())
        down = sorted(((at.imag, text) for at, text in places if text.isdigit()), reverse=upward)
        self.columns, self.rows = len(across) // 2, len(down) // 2
        due = [*letters[: self.columns], *map(str, range(1, self.rows + 1))]
        if [text for _, text in across + down] != [text for text in due for _ in range(2)]:
            raise Unreadable("the headings do not name the columns and rows")
        self._ends = (across[0][0], across[-1][0]), (down[0][0], down[-1][0])

    def cell(self, thing: Sight) -> int:
        at, ((x0, x1), (y0, y1)) = complex(*thing.center) / self._way, self._ends
        column, row = (self.columns - 1) * (at.real - x0) / (x1 - x0), (at.imag - y0) / (y1 - y0)
        return cell_at(whole(column, "a column"), whole(row * (self.rows - 1), "a row"))


def owner(stone: Sight) -> int:
    """By its colour near the rim, clear of anything that is printed on it."""
    x, y = stone.center
    return LIGHT if stone.color_at((x + 0.37 * stone.box.width, y)).luminance > 0.35 else DARK


def piece(color: Color, radius: float, *, glossy: bool) -> Shape:
    tones = [color.mix(WHITE, 0.3), color, color.mix(BLACK, 0.18)]
    gloss = RadialGradient((-radius / 3, -radius / 3), 1.4 * radius, tones)
    rim = Stroke(color.mix(BLACK, 0.8), 1.4)
    return Shape(Path.circle(radius), fill=gloss if glossy else color, stroke=rim)


def move_role(number: int) -> str:
    return f"**/move[{number}]"


def turns(moves: int, place: str) -> str:
    """Who plays where, for a prompt."""
    return f"Black and White play in turn on the {place}s numbered 1 to {moves}, Black first"
