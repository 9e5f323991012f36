"""Reads a printed Boolean or set expression, in any of the usual notations."""

import re

from scenes.reading.sight import Sight, Unreadable, only
from scenes.symbolic.logic.expression import Expression

BAR = "\u0305"  # follows a character once for each bar that is over it
_MEANINGS = {"!": "! ¬ NOT", "&": "& ∧ · ∩ AND", "|": "| ∨ + ∪ OR", "^": "^ ⊕ △ XOR"}
_SYMBOLS = {sign: symbol for symbol, signs in _MEANINGS.items() for sign in signs.split()}


def read_expression(card: Sight) -> Expression:
    return parse(card.text)


def parse(text: str) -> Expression:
    """Operators that mix need brackets, since readers differ on which binds first."""
    words = re.findall(r"[A-Z]+|\S", f"({_unbarred(text)})")
    unread = [_SYMBOLS.get(word, word) for word in words]

    def term() -> Expression:
        token = unread.pop(0)
        if token == "!":
            return Expression("!", (term(),))
        if token not in ("(", "A", "B", "C"):
            raise Unreadable(f"{text!r} has {token!r} where a variable should be")
        found = bracket() if token == "(" else Expression(token)
        while unread[:1] == ["′"]:
            unread.pop(0)
            found = Expression("!", (found,))
        return found

    def bracket() -> Expression:
        operands, symbols = [term()], set()
        while (token := unread.pop(0)) in ("&", "|", "^"):
            symbols.add(token)
            operands.append(term())
        if token != ")":
            raise Unreadable(f"{text!r} has {token!r} where an operator should be")
        if not symbols:
            return operands[0]
        return Expression(only(symbols, f"operator in a bracket of {text!r}"), tuple(operands))

    if words.count("(") == words.count(")"):
        expression = term()
        if not unread:
            return expression
    raise Unreadable(f"the brackets of {text!r} do not pair up")


def _unbarred(text: str) -> str:
    """With each bar written as a negated bracket."""
    plain, depth = "", 0
    for char, bars in re.findall(f"(.)({BAR}*)", f"{text} "):
        plain += ")" * (depth - len(bars)) + "!(" * (len(bars) - depth) + char
        depth = len(bars)
    return plain
