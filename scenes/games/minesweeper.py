"""A minesweeper board: open numbers and covered tiles, which may bear flags, mines or letters."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.games.mine_logic import STRIDE, Clue, around, blank_waves, halo, whole_board
from scenes.meaning.bitsets import bits, members
from scenes.meaning.notes import Notes
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling, askew
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

_PITCH = 44
_BRIGHT = ("#444", "#1230c8", "#0a5c14", "#a80f0f", "#141466", "#6b1010", "#05555a", "#111", "#444")
_MINE = Path.circle(9.5) + Path.joined(
    Path.line((-x, -y), (x, y)) for x, y in ((13, 0), (0, 13), (9.5, 9.5), (9.5, -9.5))
)
_FLAG = Path.from_svg("M-10 14 V-14 H-7 V-12 Q-2 -15 2 -12 T13 -12 V2 Q6 5 2 2 T-7 2 V14 Z")
_BEVEL = Path.from_svg("M-21 21 V-21 H21 L17 -17 H-17 V17 Z")


def number_role(cell: int) -> str:
    return f"**/number[{cell}]"


def tile_role(cell: int) -> str:
    return f"**/tile[{cell}]"


def letter_role(letter: str) -> str:
    return f"**/letter[{letter}]"


class _Skin(NamedTuple):
    ground: Color
    rule: Color
    tile: Color
    mark: Color  # reads on a tile
    numerals: tuple[Color, ...]


def _skin(theme: Theme, design: str) -> _Skin:
    page = theme.palette
    if design == "flat":
        return _Skin(page.surface, page.rule, page.accent, page.surface, (page.ink,) * 9)
    colors = "#f0f0f0 #8a8a8a #b6b9be" if design == "classic" else "#faefd9 #b9a67f #8cc152"
    ground, rule, tile = map(Color.of, colors.split())
    return _Skin(ground, rule, tile, Color.of("#101010"), tuple(map(Color.of, _BRIGHT)))


@dataclass(frozen=True)
class Minefield:
    """Cells and sets of them are as in `mine_logic`. `mines` holds only those that are drawn."""

    rows: int
    columns: int
    numbers: dict[int, int] = field(default_factory=dict)
    flags: int = 0
    mines: int = 0
    letters: dict[str, int] = field(default_factory=dict)
    click: int | None = None
    tilt: int = unseen(0)  # degrees

    @property
    def cells(self) -> int:
        return whole_board(self.rows, self.columns)

    @property
    def unknown(self) -> int:
        return self.cells & ~self.flags & ~bits(self.numbers)

    def clues(self) -> list[Clue]:
        unknown = self.unknown
        return [
            Clue(cell, beside, number - (around(cell) & self.flags).bit_count())
            for cell, number in sorted(self.numbers.items())
            if (beside := around(cell) & unknown)
        ]

    def openings(self) -> tuple[list[int], int]:
        """Each patch of zeros, which one click opens; and the safe cells that none of them does."""
        patches: list[int] = []
        while left := self.cells & ~halo(self.mines) & ~sum(patches):
            patches.append(sum(blank_waves(self.cells, self.mines, next(members(left)))))
        return patches, self.cells & ~self.mines & ~halo(sum(patches))

    def notes(self) -> Notes:
        facts = {
            "size": [self.rows, self.columns],
            "stride": STRIDE,
            "numbers": sorted(self.numbers.items()),
            "flags": [*members(self.flags)],
            "mines": [*members(self.mines)],
            "letters": self.letters,
            "click": self.click,
        }
        # Equal numbers are printed alike, so one of each stands for them all.
        samples = {number: cell for cell, number in self.numbers.items()}
        roles = (*map(number_role, samples.values()), *map(letter_role, self.letters))
        return Notes(evidence=[Detail("**/rules"), Legible(roles, optional=True)], facts=facts)

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("minesweeper.design", ("classic", "flat", "lawn"))
        skin, width, height = _skin(theme, design), _PITCH * self.columns, _PITCH * self.rows
        lines = grid_lines(self.columns, self.rows, _PITCH)
        board = Path.rect(-7, -7, width + 14, height + 14, 0 if design == "classic" else 8)
        game = Group(
            Shape(board, fill=skin.ground, stroke=Stroke(skin.rule, 3)),
            *self._cells(theme, skin, bevelled=design == "classic"),
            *self._marks(theme, skin),
            Shape(lines, stroke=Stroke(skin.rule.faded(0.9), 1.2)).named("rules"),
        )
        return askew(theme, game.scale(min(1.6, max(1, 480 / width))), self.tilt)

    def _cells(self, theme: Theme, skin: _Skin, *, bevelled: bool) -> Iterator[Node]:
        tile: Node = Shape(Path.rect(-20, -20, 40, 40, 5), fill=skin.tile)
        if bevelled:
            lit, shaded = Shape(_BEVEL, fill="#e2e4e8"), Shape(_BEVEL, fill="#6f7278").rotate(180)
            tile = Group(Shape(Path.rect(-21, -21, 42, 42), fill=skin.tile), lit, shaded)
        numerals = {
            number: theme.text(str(number), 19, bold=True, fill=skin.numerals[number])
            for number in set(self.numbers.values())
        }
        for cell in members(self.cells):
            face = numerals[self.numbers[cell]] if cell in self.numbers else tile
            kind = "number" if cell in self.numbers else "tile"
            yield face.translate(*_middle(cell)).named(f"{kind}[{cell}]")

    def _marks(self, theme: Theme, skin: _Skin) -> Iterator[Node]:
        pen = Stroke(skin.mark, 2.6, cap="round")
        for cell in members(self.flags):
            yield Shape(_FLAG, fill=skin.mark).translate(*_middle(cell)).named(f"flag[{cell}]")
        mine = Group(
            Shape(_MINE, fill=skin.mark, stroke=pen),
            Shape(Path.circle(2.4, (-3.5, -3.5)), fill=skin.tile),
        )
        for cell in members(self.mines):
            yield mine.translate(*_middle(cell)).named(f"mine[{cell}]")
        for letter, cell in self.letters.items():
            text = theme.text(letter, 19, bold=True, fill=skin.mark)
            yield text.translate(*_middle(cell)).named(f"letter[{letter}]")
        if self.click is not None:
            ring = Shape(Path.circle(12), stroke=Stroke(skin.mark, 4))
            yield ring.translate(*_middle(self.click)).named("ring")


def _middle(cell: int) -> Point:
    row, column = divmod(cell, STRIDE)
    return _PITCH * (column + 0.5), _PITCH * (row + 0.5)


def counts(mines: int, opened: int) -> dict[int, int]:
    """The numbers that some open cells show."""
    return {cell: (around(cell) & mines).bit_count() for cell in members(opened)}


def read_minefield(sight: Sight) -> Minefield:
    """Takes the grid from its rules, and gives each thing to the square that it lies in."""
    ruling = Ruling(sight.one("rules"))
    rows, columns = ruling.rows, ruling.columns

    def square(thing: Sight) -> int:
        row, column = ruling.cell(thing.center)
        return STRIDE * row + column

    numbers = {square(number): int(number.number) for number in sight.all("number")}
    covered = (
        divmod(cell, STRIDE) for cell in members(whole_board(rows, columns) & ~bits(numbers))
    )
    corners = (ruling.point(complex(column + 0.8, row + 0.8)) for row, column in covered)
    only(set(map(sight.color_at, corners)), "colour of tile")
    flags, mines = (bits(map(square, sight.all(kind))) for kind in ("flag", "mine"))
    letters = {letter.text: square(letter) for letter in sight.all("letter")}
    click = square(only(rings, "ring")) if (rings := sight.all("ring")) else None
    return Minefield(rows, columns, numbers, flags, mines, letters, click)
