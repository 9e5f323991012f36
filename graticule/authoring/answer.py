"""A problem's true answer, checked when it is made so that every record can be scored."""

import math
import numbers
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from graticule.authoring.params import suggestion

_ROUNDING = 1e-9  # the share of a recurring decimal by which its float, or a reply, may be off
_EXPRESSION = r"([-−+*/^(){}\[\]. 0-9√∛π×·⁻⁰¹²³⁴-⁹]|\\?(d?frac|sqrt|pi|cdot|times|left|right))+"
_BOARD = r"[0-3]+(/[0-3]+)*( [0-9]{1,4},[0-9]{1,4}){2}"


def _number(value: Any) -> int | float | None:
    if isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal):
        return None
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    return float(value) if math.isfinite(value) else None


def _integer(value: Any) -> int | None:
    number = _number(value)
    return int(number) if number is not None and number % 1 == 0 else None


def _text(pattern: str) -> Callable[[Any], str | None]:
    return lambda value: value if isinstance(value, str) and re.fullmatch(pattern, value) else None


def _list_of(read: Callable[[Any], Any], *, least: int) -> Callable[[Any], list[Any] | None]:
    def parts(value: Any) -> list[Any] | None:
        if isinstance(value, str | Mapping) or not hasattr(value, "__len__"):
            return None
        found = [*map(read, sorted(value) if isinstance(value, set | frozenset) else value)]
        return found if None not in found and len(found) >= least else None

    return parts


def _expression(value: Any) -> str | None:
    written = str(value) if isinstance(value, Fraction) or type(value) is int else value
    return _text(_EXPRESSION)(written)


def _reading(value: Any) -> dict[str, Any] | None:
    if not (isinstance(value, Mapping) and {"instrument_type", "reading"} <= value.keys()):
        return None
    return {name: part if _number(part) is None else _number(part) for name, part in value.items()}


# For each type: what its value must be, and how that is put as JSON.
TYPES: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "option_letter": ("an option's label", _text(r"\w+")),
    "string": ("some text", _text(r"(?s)\s*\S.*")),
    "integer": ("a whole number", _integer),
    "number": ("a finite number", _number),
    "expression": ("an expression such as '3√2/4'", _expression),
    "time": ("a time such as '10:08'", _text(r"([01]?[0-9]|2[0-4])(:[0-5][0-9]){1,2}")),
    "integer_list": ("a list of whole numbers", _list_of(_integer, least=1)),
    "label_set": ("a list of letters", _list_of(_text("[A-Za-z]"), least=0)),
    "route": ("up to 300 moves, such as 'RRD'", _text("[UDLR]{1,300}")),
    "move": ("two squares such as 'e2e4'", _text("([a-h][1-8]){2}")),
    "instrument_reading": ("a mapping with instrument_type and reading", _reading),
}


@dataclass(frozen=True)
class Answer:
    """`value` is a valid reply as it stands. A `Fraction` or a numpy number becomes a plain one.

    A route also has the `board` on which it, and any other, is played.
    """

    type: str
    value: Any
    unit: str | None = None
    tolerance: float | None = None
    board: str | None = None

    def __post_init__(self) -> None:
        if self.type not in TYPES:
            raise ValueError(
                f"unknown answer type {self.type!r}; {suggestion(str(self.type), TYPES)}"
            )
        wanted, read = TYPES[self.type]
        if (value := read(self.value)) is None:
            raise ValueError(f"an answer of type {self.type} must be {wanted}, not {self.value!r}")
        if self.type == "route" and _text(_BOARD)(self.board) is None:
            raise ValueError(f"a route needs a board such as '132/110 0,0 1,2', not {self.board!r}")
        if self.type != "route" and self.board is not None:
            raise ValueError(f"only a route has a board, and this answer is of type {self.type}")
        if not isinstance(self.unit, str | None):
            raise ValueError(f"an answer's unit must be text, not {self.unit!r}")
        tolerance = None if self.tolerance is None else _number(self.tolerance)
        if self.tolerance is not None and (tolerance is None or tolerance < 0):
            raise ValueError(f"a tolerance must be a number from 0, not {self.tolerance!r}")
        recurring = isinstance(self.value, Fraction) and Fraction(str(value)) != self.value
        if recurring and not tolerance:
            tolerance = abs(value) * _ROUNDING
        vars(self).update(value=value, tolerance=tolerance)

    @property
    def is_object(self) -> bool:
        """Whether the value is a whole reply, rather than what goes under "answer"."""
        return self.type == "instrument_reading"

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}
