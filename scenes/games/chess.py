"""A page of chess diagrams with their coordinates. One may have a line of moves beneath it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from scenegraph import Box, Group, Node, Path, Shape, Stroke, column, row
from scenes.games.chess_pieces import chessman, read_chessman
from scenes.games.chess_rules import BLACK, SQUARES, WHITE, Position
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Detail, Legible
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.reading.states import unseen
from scenes.style.theme import Theme

_SIDE, _GUTTER, _LINE = 66, 32, 30  # px: of a square, for the coordinates, and of a row of moves
_WIDTH = 8 * _SIDE
_PLIES_IN_ROW = 6
_DARK = Path.joined(
    Path.rect(x * _SIDE, y * _SIDE, _SIDE, _SIDE) for x in range(8) for y in range(8) if (x + y) % 2
)
_BOARDS = {
    "wood": ("#f1dcb7", "#bb8d62"),
    "book": ("#ffffff", "#b9b9b9"),
    "club": ("#f0efd6", "#7fa067"),
    "slate": ("#e3e9ee", "#88a3b8"),
}


def piece_role(square: int, diagram: int = 0) -> str:
    return f"**/diagram[{diagram}]/piece[{SQUARES[square]}]"


def ply_role(ply: int) -> str:
    return f"**/ply[{ply}]"


@dataclass(frozen=True)
class Diagram:
    """White is to move, and plays the first of any `line`. A `turned` board has Black below."""

    position: Position
    turned: bool = unseen(False)
    line: tuple[str, ...] = ()

    def draw(self, theme: Theme, scale: float, index: int) -> Node:
        light, dark = _BOARDS[theme.pick("chess.design", [*_BOARDS])]
        edge = Path.rect(0, 0, _WIDTH, _WIDTH)
        out = theme.pick("chess.border", (0, 4))
        rim = Path.rect(-out, -out, _WIDTH + 2 * out, _WIDTH + 2 * out)
        weight = theme.uniform("chess.outline", 2.4, 3.2)
        pieces = (
            chessman(self.position[square], weight)
            .scale(_SIDE / 106)
            .translate(self._along(square % 8), self._along(7 - square // 8))
            .named(f"piece[{SQUARES[square]}]")
            for square in self.position.find(WHITE + BLACK)
        )
        score = len(self.line) // _PLIES_IN_ROW * _LINE + 16 if self.line else 0
        frame = Box(0, 0, _WIDTH, _WIDTH + score).grown(_GUTTER)
        card = rectangle(frame, 8)
        ground = Shape(card, fill=theme.palette.surface), Shape(edge, fill=light)
        board = Shape(rim, stroke=Stroke(theme.palette.ink, theme.line_width)).named("board")
        diagram = Group(*pieces, board, *self._coordinates(theme, scale), *self._score(theme))
        squares, named = Shape(_DARK, fill=dark), diagram.named(f"diagram[{index}]")
        return Group(*ground, squares, named, frame=frame).scale(scale)

    def _along(self, place: int) -> float:
        return _SIDE * (7.5 - place if self.turned else place + 0.5)

    def _coordinates(self, theme: Theme, scale: float) -> Iterator[Node]:
        edges = [(-18, _WIDTH + 17), (_WIDTH + 18, -19)]
        count = theme.pick("chess.labelled_edges", (1, 2)) if scale == 1 else 1
        height = max(14, 9.3 / scale)
        for edge, (x, y) in enumerate(edges[:count]):
            places = {file: (self._along(i), float(y)) for i, file in enumerate("abcdefgh")}
            places |= {rank: (x, self._along(i)) for i, rank in enumerate("87654321")}
            for name, place in places.items():
                yield theme.text(name, height).translate(*place).named(f"coordinate[{name}-{edge}]")

    def _score(self, theme: Theme) -> Iterator[Node]:
        top = _WIDTH + _GUTTER + 8
        for ply, text in enumerate(self.line):
            tier, place = divmod(ply, _PLIES_IN_ROW)
            x, y = 190 * (place // 2) - 21, top + _LINE * tier
            if place == 0 and tier % 2 == 0:
                yield Shape(Path.rect(x, y, 570, _LINE, 4), fill=theme.palette.tint)
            if ply % 2 == 0:
                number = theme.text(f"{ply // 2 + 1}.", 14, bold=True)
                yield number.translate(x + 26, y + _LINE / 2).named(f"turn[{ply // 2}]")
            move = theme.text(text, 14).translate(x + 80 + 70 * (ply % 2), y + _LINE / 2)
            yield move.named(f"ply[{ply}]")


@dataclass(frozen=True)
class Diagrams:
    diagrams: tuple[Diagram, ...]

    @property
    def positions(self) -> list[Position]:
        return [diagram.position for diagram in self.diagrams]

    def notes(self) -> Notes:
        # The diagrams are printed alike, so the first stands for them all.
        writing = Legible(("**/diagram[0]/coordinate[*]", "**/ply[*]", "**/turn[*]"))
        return Notes(
            evidence=[writing, Detail("**/diagram[0]/board")],
            facts={"pieces": [*map(str, self.positions)], "line": [*self.diagrams[0].line]},
            render_map={"piece_bboxes_px": Each(BoxOf("**/piece[*]"))},
        )

    def draw(self, theme: Theme) -> Node:
        count = len(self.diagrams)
        columns, scale = (
            math.ceil(math.sqrt(count)),
            min(1 if count == 1 else 0.95, 1.9 / math.sqrt(count)),
        )
        drawn = [diagram.draw(theme, scale, index) for index, diagram in enumerate(self.diagrams)]
        return column([row(drawn[at : at + columns], 6) for at in range(0, count, columns)], 6)


def read_diagrams(sight: Sight) -> Diagrams:
    return Diagrams(tuple(map(_read_diagram, sight.all("diagram"))))


def _read_diagram(sight: Sight) -> Diagram:
    """A piece's square is named by the letter in line with it and the digit level with it."""
    board = sight.one("board").box
    side = board.width / 8

    def place(thing: Sight, axis: int) -> int:
        offset = thing.center[axis] - (board.x0, board.y0)[axis]
        return whole(offset / side - 0.5, f"the place of {thing}", 0.2)

    labels = sight.all("coordinate")
    files = sorted({(place(label, 0), label.text) for label in labels if label.text.isalpha()})
    ranks = sorted({(place(label, 1), label.text) for label in labels if label.text.isdigit()})
    across, down = ("".join(name for _, name in names) for names in (files, ranks))
    if (across, down) not in (("abcdefgh", "87654321"), ("hgfedcba", "12345678")):
        raise Unreadable(f"the coordinates read {across} and {down}")
    pieces = []
    for piece in sight.all("piece/body"):
        x, y = place(piece, 0), place(piece, 1)
        if not (0 <= x < 8 and 0 <= y < 8):
            raise Unreadable(f"{piece} is off the board")
        pieces.append(read_chessman(piece, side) + across[x] + down[y])
    line = tuple(ply.text for ply in sight.all("ply"))
    if [turn.number for turn in sight.all("turn")] != [*range(1, len(line) // 2 + 1)]:
        raise Unreadable("the moves are not numbered in order")
    return Diagram(Position.of(" ".join(pieces)), line=line)
