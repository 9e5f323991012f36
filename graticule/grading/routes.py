"""A route through a maze of square cells. It is played, so any that arrives is right.

A board is written as "132/110 0,0 1,2": its rows from the top, then the row and column of the
start and of the finish. A cell's digit adds 1 if it is open to the right, and 2 if open below.
"""

import re
from collections.abc import Mapping
from typing import Any

from graticule.grading import truth
from graticule.grading.answers import Expected, Judgement, Taken, verdict

MAX_MOVES = 300  # well within a span, so that a longer route is refused and never read in part
_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_BOARD = re.compile(r"([0-3]+(?:/[0-3]+)*)" + r" ([0-9]{1,4}),([0-9]{1,4})" * 2)

_WORDS = {"up": "U", "down": "D", "left": "L", "right": "R"}
_COMPASS = {"north": "U", "south": "D", "west": "L", "east": "R"}
_ARROWS = {
    spelling: move
    for (word, move), signs in zip(_WORDS.items(), ("↑⬆", "↓⬇", "←⬅", "→➡"), strict=True)
    for spelling in (*signs, *(f"\\u{ord(sign):x}" for sign in signs), f"\\{word}arrow")
}
_MEANINGS = {**_WORDS, **_COMPASS, **_ARROWS}

_COUNT = r"[1-9][0-9]?+(?![0-9]|[.,][0-9])"
_CELLS = r"(?: (?:times|(?:step|cell|square|move|space)s?)\b)?+"
_BEFORE = rf"(?!(?-i:[0-9]?3rd)\b){_COUNT}{_CELLS}(?: ?[x×] ?| )?+"
_AFTER = (
    rf"(?: ?[x×*^] ?)?+{_COUNT}(?![^\W\dudlr])| {_COUNT}\b{_CELLS}| ?\([x×]?{_COUNT}\)| twice\b"
)
_NAMED = (
    rf"(?:{'|'.join(_WORDS | _COMPASS)})(?![a-z])(?! (?:answer|route|path|way|one|side|wall|the)\b)"
    r"|[udlr]++(?:(?![a-z])|(?=x[0-9]))"
)
_SPACE = r"""[ \t,;"'\ufe0f]|\\[,; ]|\\ufe0f|\r?\n(?![ \r]*+\n) *+(?:(?:[-•]|[0-9]{1,3}[.)]) )?"""
_THEN = r"\b(?:and|then|finally|go|move)\b|->|[-→]|\\(?:to|rightarrow|u2192)\b"


class _Notation:
    """Moves of one kind, each with perhaps a count, and what may stand between them."""

    def __init__(self, move: str, gap: str, start: str = "") -> None:
        not_a_key = r"""(?!["'] ?:)"""
        item = rf"(?:({_BEFORE})({move})|({move})({_AFTER})?){not_a_key}"
        self._item = re.compile(rf"(?:{gap}){{0,12}}?{item}", re.I)
        self.run = re.compile(rf"{start}(?>{item})(?>{self._item.pattern})*+", re.I)

    def moves(self, run: str) -> str:
        moves: list[str] = []
        for before, counted, named, after in self._item.findall(run):
            said = counted or named
            letters = _MEANINGS.get(said.lower(), said.upper())
            moves += (letters[0] * _repeats(before), letters, letters[-1] * _repeats(after))
        return "".join(moves)

    def condensed(self, text: str) -> str:
        """A lone "right" or arrow is more likely to be prose, and is left."""
        return self.run.sub(lambda run: m if len(m := self.moves(run[0])) > 1 else run[0], text)


def _repeats(count: str) -> int:
    """How many more times than once."""
    figure = re.search("[0-9]+", count)
    return int(figure[0]) - 1 if figure else int(bool(count))


# Between named moves an arrow only means "then", so those are read first.
_NOTATIONS = (
    _Notation(
        _NAMED, f"{_SPACE}|{_THEN}", r"(?:(?<!\S)1[.)] |\b(?:go|move) |(?<![\w\\])(?<!\w['’]))"
    ),
    _Notation("|".join(map(re.escape, _ARROWS)), _SPACE, r"(?<![0-9])"),
)


class Route(Expected):
    """Moves up, down, left and right that cross no wall and end at the finish."""

    numeric, several = False, True

    def __init__(self, value: object, board: object, field: str) -> None:
        parts = _BOARD.fullmatch(board) if isinstance(board, str) else None
        if not parts:
            raise truth.wrong(f"{field}.board", "a maze such as '132/110 0,0 1,2'", board)
        rows, *ends = parts.groups()
        self._openings = {
            (row, column): int(digit)
            for row, digits in enumerate(rows.split("/"))
            for column, digit in enumerate(digits)
        }
        self._start, self._finish = (int(ends[0]), int(ends[1])), (int(ends[2]), int(ends[3]))
        self.true = truth.text(value, f"{field}.value")
        if not re.fullmatch(f"[UDLR]{{1,{MAX_MOVES}}}", self.true) or self._fault(self.true):
            raise truth.wrong(f"{field}.value", "a route that solves the board", value)

    def condensed(self, text: str) -> str:
        for notation in _NOTATIONS:
            text = notation.condensed(text)
        return text

    def take(self, text: str) -> Taken:
        listed = text.startswith("[")
        for notation in _NOTATIONS:
            if run := notation.run.match(text, listed):
                moves, rest = notation.moves(run[0]), text[run.end() :]
                whole = not listed or rest.startswith("]")
                if whole and min(2, len(self.true)) <= len(moves) <= MAX_MOVES:
                    return moves, rest[listed:]
        return None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        example = f"one route is {self.true}"
        if value is None:
            return verdict(False, example)
        fault = self._fault(value)
        return verdict(not fault, f"{fault}, and {example}" if fault else "it reaches the finish")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply.get("answer"), str)

    def _fault(self, moves: str) -> str:
        here = self._start
        for number, move in enumerate(moves, 1):
            down, right = _STEPS[move]
            there = here[0] + down, here[1] + right
            inside = here in self._openings and there in self._openings
            if not (inside and self._openings[min(here, there)] & (2 if down else 1)):
                return f"move {number} goes through a wall"
            here = there
        return "" if here == self._finish else "it does not end at the finish"
