"""What the questions about chess share: their opening, their levels and their pages."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from graticule import Draw, Posed, SceneKind, Step
from scenes.games.chess import Diagram, Diagrams, piece_role, read_diagrams
from scenes.games.chess_rules import Position
from scenes.meaning.notes import Facts
from scenes.meaning.words import plural

SCENE = [
    "White is to move in $shown, and White's pawns advance towards rank 8. There is no castling or "
    "en passant.",
    "In $shown it is White's turn, and White's side of the board is rank 1. Castling and en "
    "passant are not available.",
    "Look at $shown, with White to play and White's pawns heading for rank 8. Neither side may "
    "castle or capture en passant.",
]
TOTAL = "Count in every diagram, and give the total for the whole page."


class Level(NamedTuple):
    size: int
    demand: int  # how many of what a task adds to the position
    boards: int
    wording: str  # for the demand, at {}

    def posed(self, rng: Draw, positions: Sequence[Position], **given: Any) -> Posed:
        sides = rng.fork("turned")
        diagrams = [
            Diagram(position, self.size >= 20 and sides.below(2) == 1) for position in positions
        ]
        return page_of(sides.shuffled(diagrams), **given)

    def __str__(self) -> str:
        view = ", seen from either side" if self.size >= 20 else ""
        pieces = f"about {self.size} pieces{view}{self.wording.format(self.demand)}"
        return f"{plural(self.boards, 'board')} of {pieces}."


def page_of(diagrams: Sequence[Diagram], **given: Any) -> Posed:
    keys = {"several": "used"} if diagrams[1:] else {}
    fields = {"shown": "each of these chess diagrams" if keys else "this chess diagram"}
    return Posed(Diagrams(tuple(diagrams)), given, prompt_keys=keys, prompt_fields=fields)


def levels(
    wording: str, *demands: int, most: int = 12, sizes: range = range(10, 30, 2)
) -> list[Level]:
    boards = (min(most, count) for count in (1, 1, 1, 1, 1, 2, 4, 6, 9, 12))
    return [*map(Level, sizes, demands, boards, [wording] * 10)]


chess = SceneKind(
    "games",
    "chess",
    reread=read_diagrams,
    prompts={"scene": SCENE},
    things={"**/piece[*]": "chess piece"},
)


def positions_in(facts: Facts) -> Iterator[Position]:
    return map(Position.of, facts["pieces"])


def step_on(page: Diagrams, text: str, board: int, *squares: int) -> Step:
    """Diagrams are numbered in reading order."""
    where = f"Diagram {board + 1}: " if page.diagrams[1:] else ""
    return Step(where + text, *(piece_role(square, board) for square in squares))
