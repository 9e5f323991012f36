"""A position in the game of reversi."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.games.stones import BLACK, LINES, WHITE, Board, cell_at, each, piece
from scenes.meaning.bitsets import shifted
from scenes.parts.ruling import lying
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_STEPS = (*LINES, *(-step for step in LINES))
_FINISHES = {  # the frame and the squares
    "felt": ("#24262a", "#2f9160"),
    "book": ("#ffffff", "#dfe3e0"),
    "wood": ("#5a381e", "#4c9a5b"),
}


@dataclass(frozen=True)
class Reversi(Board):
    UPWARD = False

    def flips(self, player: int, cell: int) -> int:
        """The discs that a move would turn over."""
        friends, other, turned = self.stones[player], self.stones[1 - player], 0
        for step in _STEPS:
            run, ahead = 0, shifted(cell, step)
            while ahead & other:
                run, ahead = run | ahead, shifted(ahead, step)
            if ahead & friends:
                turned |= run
        return turned

    def frontier(self, player: int) -> list[int]:
        """The empty squares that touch one of the other player's discs."""
        near = 0
        for step in _STEPS:
            near |= shifted(self.stones[1 - player], step)
        return each(near & self.empty)

    def legal(self, player: int) -> dict[int, int]:
        """The flips of each legal move."""
        return {at: turned for at in self.frontier(player) if (turned := self.flips(player, at))}

    def options(self, rng: Rng, player: int) -> Iterator[tuple[int, int]]:
        """The legal moves in random order, each with its flips."""
        cells = self.frontier(player)
        while cells:
            cell = cells.pop(rng.below(len(cells)))
            if turned := self.flips(player, cell):
                yield cell, turned

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("reversi.design", [*_FINISHES])
        frame, cloth = map(Color.of, _FINISHES[design])
        x0, y0, x1, y1 = self.area(0.5)
        squares = Group(
            Shape(Path.rect(x0, y0, x1 - x0, y1 - y0), fill=cloth),
            Shape(self.ruled(0.5), stroke=Stroke(cloth.mix(BLACK, 0.7), 1.5, cap="square")),
        )
        pieces = (piece(color, 18.5, glossy=design == "wood") for color in (BLACK, WHITE))
        return self.set_out(theme, frame, squares, pieces)


class Level(NamedTuple):
    side: int
    discs: int  # an even number, so that Black is to play
    moves: int = 0
    tilt: int = 0

    def __str__(self) -> str:
        board = f"a board of {self.side} × {self.side}{lying(self.tilt)}"
        moves = f"{self.moves} moves among" if self.moves else "A position with"
        return f"{moves} {self.discs} discs on {board}."


def midgame(rng: Rng, level: Level) -> Reversi:
    """A position that is reached by legal play from the usual start."""
    low, high = level.side // 2 - 1, level.side // 2
    four = cell_at(low, high) | cell_at(high, low), cell_at(low, low) | cell_at(high, high)
    while True:
        board = Reversi(level.side, level.side, four, tilt=level.tilt)
        for turn in range(level.discs - 4):
            if not (move := next(board.options(rng, turn % 2), None)):
                break
            board = board.given(turn % 2, sum(move))
        else:
            return board
