"""The moves of chess, without castling, en passant or promotion.

Squares are counted from 0 at a1, rank by rank. A piece is its letter, a capital for White.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

EMPTY = "."
SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]
KINDS = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}

_STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
_DIAGONAL = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
_JUMPS = [(x, y) for x, y in product((-2, -1, 1, 2), repeat=2) if abs(x * y) == 2]


def _rays(steps: list[tuple[int, int]], length: int) -> list[list[list[int]]]:
    def ray(square: int, right: int, up: int) -> list[int]:
        places = ((square % 8 + n * right, square // 8 + n * up) for n in range(1, length + 1))
        return [x + 8 * y for x, y in places if 0 <= x < 8 and 0 <= y < 8]

    return [[line for step in steps if (line := ray(square, *step))] for square in range(64)]


# For each piece and square, the lines along which it attacks, each running outwards.
RAYS = {
    **dict.fromkeys("Kk", _rays(_STRAIGHT + _DIAGONAL, 1)),
    **dict.fromkeys("Qq", _rays(_STRAIGHT + _DIAGONAL, 7)),
    **dict.fromkeys("Rr", _rays(_STRAIGHT, 7)),
    **dict.fromkeys("Bb", _rays(_DIAGONAL, 7)),
    **dict.fromkeys("Nn", _rays(_JUMPS, 1)),
    "P": _rays(_DIAGONAL[:2], 1),
    "p": _rays(_DIAGONAL[2:], 1),
}
WHITE, BLACK = "KQRBNP", "kqrbnp"
# For each king: pieces whose lines lead from it, and the enemies that check it along them.
_THREATS = {
    "K": (("R", "rq"), ("B", "bq"), ("N", "n"), ("P", "p"), ("K", "k")),
    "k": (("r", "RQ"), ("b", "BQ"), ("n", "N"), ("p", "P"), ("k", "K")),
}


class Move(NamedTuple):
    start: int
    end: int

    def __str__(self) -> str:
        return SQUARES[self.start] + SQUARES[self.end]


@dataclass(frozen=True, slots=True)
class Position:
    squares: str = EMPTY * 64

    @staticmethod
    def of(pieces: str) -> "Position":
        """From a list such as "Kg1 Ra1 kg8 pf7"."""
        placed = {word[1:]: word[0] for word in pieces.split()}
        return Position("".join(placed.get(name, EMPTY) for name in SQUARES))

    def __str__(self) -> str:
        return " ".join(self[square] + SQUARES[square] for square in self.find(WHITE + BLACK))

    def __getitem__(self, square: int) -> str:
        return self.squares[square]

    def find(self, pieces: str) -> list[int]:
        return [square for square, piece in enumerate(self.squares) if piece in pieces]

    def put(self, piece: str, square: int) -> "Position":
        return Position(self.squares[:square] + piece + self.squares[square + 1 :])

    def after(self, move: Move) -> "Position":
        (start, end), squares = move, self.squares
        lifted = squares[:start] + EMPTY + squares[start + 1 :]
        return Position(lifted[:end] + squares[start] + lifted[end + 1 :])

    def reach(self, piece: str, square: int) -> list[int]:
        """What a piece would attack or defend from a square."""
        found, squares = [], self.squares
        for ray in RAYS[piece][square]:
            for end in ray:
                found.append(end)
                if squares[end] != EMPTY:
                    break
        return found

    def in_check(self, king: str) -> bool:
        squares = self.squares
        home = squares.index(king)
        for piece, enemies in _THREATS[king]:
            for ray in RAYS[piece][home]:
                for end in ray:
                    if squares[end] in enemies:
                        return True
                    if squares[end] != EMPTY:
                        break
        return False

    @property
    def quiet(self) -> bool:
        """Whether neither king is in check."""
        return not (self.in_check("K") or self.in_check("k"))

    def tries(self, start: int) -> list[Move]:
        """A piece's moves, with those that would leave its king in check."""
        piece = self[start]
        friends, enemies = (WHITE, BLACK) if piece.isupper() else (BLACK, WHITE)
        if piece not in "Pp":
            return [
                Move(start, end) for end in self.reach(piece, start) if self[end] not in friends
            ]
        ends = [end for end in self.reach(piece, start) if self[end] in enemies]
        step, home = (8, 1) if piece == "P" else (-8, 6)
        if self[start + step] == EMPTY:
            ends.append(start + step)
            if start // 8 == home and self[start + 2 * step] == EMPTY:
                ends.append(start + 2 * step)
        return [Move(start, end) for end in ends]

    def is_safe(self, move: Move) -> bool:
        return not self.after(move).in_check("K" if self[move.start].isupper() else "k")

    def moves(self, pieces: str) -> Iterator[Move]:
        """The legal moves of some kinds of piece."""
        return (m for start in self.find(pieces) for m in self.tries(start) if self.is_safe(m))

    def checks(self) -> dict[Move, "Position"]:
        """Each of White's checks, with the position after it."""
        king = self.squares.index("k")
        posts = {piece: self.reach(piece.lower(), king) for piece in WHITE}
        tried = (
            (move, self.after(move))
            for start in self.find(WHITE)
            for move in self.tries(start)
            if move.end in posts[self[start]] or start in posts["Q"]  # direct, or discovered
        )
        return {
            move: after for move, after in tried if after.in_check("k") and not after.in_check("K")
        }

    def escape(self) -> Move | None:
        """A legal move for Black, by the king if it has one."""
        return next(self.moves("k"), None) or next(self.moves(BLACK[1:]), None)

    def outnumbered(self) -> dict[int, bool]:
        """For each piece that is attacked, whether its attackers are more than its defenders."""
        squares, attacked, balance = self.squares, set[int](), [0] * 64
        for start in self.find(WHITE + BLACK):
            for end in self.reach(squares[start], start):
                if squares[end] == EMPTY:
                    continue
                if squares[end].isupper() == squares[start].isupper():
                    balance[end] -= 1
                else:
                    balance[end] += 1
                    attacked.add(end)
        return {square: balance[square] > 0 for square in sorted(attacked)}

    def arrivals(self, piece: str, end: int) -> list[Move]:
        """The legal moves by one kind of piece to a square."""
        tried = (move for start in self.find(piece) for move in self.tries(start))
        return [move for move in tried if move.end == end and self.is_safe(move)]

    def written(self, move: Move) -> str:
        """In algebraic notation, for a side with at most two of any piece but pawns."""
        piece, square = self[move.start], SQUARES[move.start]
        file, rank = square[0], square[1]
        target = ("" if self[move.end] == EMPTY else "x") + SQUARES[move.end]
        if piece in "Pp":
            return target if self[move.end] == EMPTY else file + target
        rivals = (SQUARES[m.start] for m in self.arrivals(piece, move.end) if m != move)
        origin = "".join(rank if file in rival else file for rival in rivals)
        return piece.upper() + origin + target

    def parsed(self, text: str, side: str) -> Move:
        piece = side[WHITE.index(text[0] if text[0] in WHITE else "P")]
        arrivals = self.arrivals(piece, SQUARES.index(text[-2:]))
        (move,) = (move for move in arrivals if self.written(move) == text)
        return move

    def named(self, square: int) -> str:
        """As in "white rook on a1"."""
        side = "white" if self[square].isupper() else "black"
        return f"{side} {KINDS[self[square].upper()]} on {SQUARES[square]}"
