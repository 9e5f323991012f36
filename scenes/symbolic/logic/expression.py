"""Boolean functions of A, B and C, their expressions, and the notations for those."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal

from scenegraph import Span, overbar
from scenes.parts.cards import Caption

# A function of the three variables is a byte, whose highest bit is the row 000.
VARIABLES = {"A": 0b00001111, "B": 0b00110011, "C": 0b01010101}
ALWAYS = 0b11111111
OPERATORS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}


def truth_pattern(function: int) -> str:
    """A function's values from the row 000 to the row 111."""
    return f"{function:08b}"


def value_at(function: int, row: int) -> int:
    """A function's value where A, B and C are the binary digits of `row`."""
    return function >> (7 - row) & 1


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
        if not self.operands:
            return int(f"{row:03b}"["ABC".index(self.symbol)])
        values = [operand.at(row) for operand in self.operands]
        return 1 - values[0] if self.symbol == "!" else reduce(OPERATORS[self.symbol], values)

    def __str__(self) -> str:
        return str(NOTATIONS["code"].write(self))


@dataclass(frozen=True)
class Notation:
    """How the operators are printed. Brackets stand wherever operators mix."""

    signs: dict[str, str]
    negation: Literal["before", "after", "above"] = "before"
    fonts: tuple[str, ...] = ()  # as in `Caption`

    def write(self, expression: Expression) -> Caption:
        return Caption(tuple(self._parts(expression)), 22, self.fonts)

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
