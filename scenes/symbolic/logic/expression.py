"""Boolean functions of A, B and C, their expressions, and the notations for those."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from typing import Literal

from scenegraph import Box, Group, Node, Span, overbar, plain_text
from scenes.parts.cards import Caption
from scenes.style.theme import Theme

# A function of the three variables is a byte, whose highest bit is the row 000.
VARIABLES = {"A": 0b00001111, "B": 0b00110011, "C": 0b01010101}
ALWAYS = 0b11111111
ROWS = tuple(range(8))
OPERATORS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}


def truth_pattern(function: int) -> str:
    """A function's values from the row 000 to the row 111."""
    return f"{function:08b}"


def value_at(function: int, row: int) -> int:
    """A function's value where A, B and C are the binary digits of `row`."""
    return function >> (7 - row) & 1


def true_in(rows: Iterable[int]) -> int:
    """The function that is true in just some rows."""
    return sum(128 >> row for row in rows)


def true_rows(function: int, order: Iterable[int] = ROWS) -> list[int]:
    return [row for row in order if value_at(function, row)]


def inputs_of(row: int) -> str:
    return "A={}, B={}, C={}".format(*f"{row:03b}")


def where_true(function: int) -> str:
    """The rows in which a function is true, as the end of a sentence."""
    return "only at ABC = " + ", ".join(f"{row:03b}" for row in true_rows(function))


def check_function(function: int) -> None:
    if not 0 <= function <= ALWAYS:
        raise ValueError(f"a function of three variables is 0 to 255, not {function}")


@dataclass(frozen=True)
class Expression:
    """A variable, "!" with one operand, or one of `OPERATORS` with several."""

    symbol: str
    operands: tuple["Expression", ...] = ()

    @cached_property
    def function(self) -> int:
        if not self.operands:
            return VARIABLES[self.symbol]
        values = [operand.function for operand in self.operands]
        return ALWAYS ^ values[0] if self.symbol == "!" else reduce(OPERATORS[self.symbol], values)

    @cached_property
    def letters(self) -> str:
        """Its variables, in the order written."""
        return "".join(operand.letters for operand in self.operands) or self.symbol

    def at(self, row: int) -> int:
        """Its value where A, B and C are the binary digits of `row`."""
        return value_at(self.function, row)

    def __str__(self) -> str:
        return str(NOTATIONS["code"].write(self))


Line = tuple[str | Span, ...]


def halves(parts: Line) -> list[Line]:
    """Two lines, broken before the outermost operator that is nearest the middle."""
    depths = list(accumulate((part == "(") - (part == ")") for part in parts))
    cut = min(_operators(parts), key=lambda i: (depths[i], abs(2 * i - len(parts))), default=1)
    return [parts[:cut], (str(parts[cut]).lstrip(), *parts[cut + 1 :])]


def _operators(parts: Line) -> list[int]:
    return [i for i, part in enumerate(parts) if isinstance(part, str) and part[0] == " "]


def _folded(parts: Line, most: int) -> list[Line]:
    if len(plain_text(parts).replace("\u0305", "")) <= most or not _operators(parts):
        return [parts]
    return [line for half in halves(parts) for line in _folded(half, most)]


@dataclass(frozen=True)
class Folded(Caption):
    """A long expression on several lines of up to `most` characters, flush left."""

    most: int = 36

    def draw(self, theme: Theme) -> Node:
        lines, pitch = list[Node](), round(2.5 * self.height)  # with room for bars over bars
        for i, parts in enumerate(_folded(self.parts, self.most)):
            text = theme.text(parts, self.height, font=self.font(theme))
            lines.append(text.translate(-(text.reach or Box(0, 0, 0, 0)).x0, i * pitch))
        return Group(*lines)


@dataclass(frozen=True)
class Notation:
    """How the operators are printed. Brackets stand wherever operators mix."""

    signs: dict[str, str]
    negation: Literal["before", "after", "above"] = "before"
    fonts: tuple[str, ...] = ()  # as in `Caption`

    def write(self, expression: Expression) -> Caption:
        return Caption(tuple(self._parts(expression)), 22, self.fonts)

    def fold(self, expression: Expression) -> Caption:
        return Folded(tuple(self._parts(expression)), 18, self.fonts)

    def _parts(self, expression: Expression) -> Iterator[str | Span]:
        symbol, operands = expression.symbol, expression.operands
        if not operands:
            yield symbol
        elif symbol != "!":
            for i, operand in enumerate(operands):
                if i:
                    yield f" {self.signs[symbol]} "
                yield from self._operand(operand, beside_words=self.signs["!"][-1:] == " ")
        elif self.negation == "above":
            yield overbar(*self._operand(operands[0]))
        elif self.negation == "after":
            yield from (*self._operand(operands[0]), self.signs["!"])
        else:
            yield from (self.signs["!"], *self._operand(operands[0]))

    def _operand(self, operand: Expression, *, beside_words: bool = False) -> Iterator[str | Span]:
        # "NOT A AND B" reads two ways, so a NOT that is a word takes brackets too.
        if operand.symbol in OPERATORS or (operand.symbol == "!" and beside_words):
            yield from ("(", *self._parts(operand), ")")
        else:
            yield from self._parts(operand)


# In the other fonts ¬ is tiny or ∪ looks like U, and ^ is as large as a ∧.
_MATHS, _CODE = ("DejaVu Sans", "STIX", "Roboto Slab"), ("JetBrains Mono", "Roboto Condensed")
NOTATIONS = {
    "logic": Notation({"!": "¬", "&": "∧", "|": "∨", "^": "⊕"}, fonts=_MATHS),
    "words": Notation({"!": "NOT ", "&": "AND", "|": "OR", "^": "XOR"}),
    "code": Notation({"!": "!", "&": "&", "|": "|", "^": "^"}, fonts=_CODE),
    "overbar": Notation({"!": "", "&": "·", "|": "+", "^": "⊕"}, negation="above"),
    "prime": Notation({"!": "′", "&": "·", "|": "+", "^": "⊕"}, negation="after"),
}
_SET_SIGNS = {"&": "∩", "|": "∪", "^": "△"}
SET_NOTATIONS = {
    "set_prime": Notation({"!": "′", **_SET_SIGNS}, "after", _MATHS),
    "set_overbar": Notation({"!": "", **_SET_SIGNS}, "above", _MATHS),
}
_NAMES = {"!": "NOT", "&": "AND", "|": "OR", "^": "exclusive OR"}
_SET_NAMES = {"!": "the complement", "&": "intersection", "|": "union", "^": "symmetric difference"}
_SCOPES = {
    "before": " of the next letter or bracket",
    "after": " of the letter or bracket before it",
    "above": " of all that it covers",
}


def meanings(notation: Notation, used: str) -> str:
    """What a notation's signs mean, for the symbols that are `used`. Words speak for themselves."""
    names = _SET_NAMES if notation in SET_NOTATIONS.values() else _NAMES
    scopes = {"!": _SCOPES[notation.negation]}
    return "; ".join(
        f"{sign.strip() or 'a bar'} is {names[symbol]}{scopes.get(symbol, '')}"
        for symbol, sign in notation.signs.items()
        if symbol in used and sign.strip() != names[symbol]
    )
