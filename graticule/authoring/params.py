"""Parameters that a user can pin. Each reads a Python value or the text typed for it."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

Value = int | float | str
Params = Mapping[str, Any]


@dataclass(frozen=True)
class Number:
    """A number from `low` to `high` with at most `places` decimals."""

    help: str
    low: float
    high: float
    places: int = 0

    def __str__(self) -> str:
        kind = f"a multiple of {10**-self.places:g}" if self.places else "a whole number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    def read(self, value: object) -> Value | None:
        try:
            number = Decimal(str(float(value) if isinstance(value, Fraction) else value))
            rounded = round(number, self.places)
            # A sum of floats, such as 23 + 0.1 * 4, may be a hair off.
            exact = abs(number - rounded) < Decimal("1e-9")
        except InvalidOperation:
            return None
        if not (exact and self.low <= float(rounded) <= self.high):
            return None
        return float(rounded) if self.places else int(rounded)


@dataclass(frozen=True)
class Choice:
    """One of some names, in any case."""

    help: str
    names: tuple[str, ...]
    free: bool = False  # pinning it leaves the answer open, so the audit still tries to guess it

    def __str__(self) -> str:
        return "one of " + ", ".join(self.names)

    def read(self, value: object) -> Value | None:
        return {name.lower(): name for name in self.names}.get(str(value).strip().lower())


@dataclass(frozen=True)
class Bits:
    """A row of 0s and 1s."""

    help: str
    count: int

    def __str__(self) -> str:
        return f"a string of {self.count} 0s and 1s"

    def read(self, value: object) -> Value | None:
        valid = isinstance(value, str) and len(value) == self.count and set(value) <= {"0", "1"}
        return str(value) if valid else None


@dataclass(frozen=True)
class Words:
    """Text that the task itself makes sense of."""

    help: str
    free: bool = False

    def __str__(self) -> str:
        return "text"

    def read(self, value: object) -> Value | None:
        whole = isinstance(value, float) and value.is_integer()
        return str(int(value) if whole else value).strip() or None  # type: ignore[call-overload]


Param = Number | Choice | Bits | Words


def read_params(given: Params, declared: Mapping[str, Param]) -> dict[str, Value]:
    """The pins in one canonical form, so that "23" and 23 name the same instance."""
    pins = {}
    for name in sorted(given, key=str):
        if name not in declared:
            raise ValueError(f"unknown parameter {name!r}; {suggestion(str(name), declared)}")
        if given[name] is not None:
            value = declared[name].read(given[name])
            if value is None:
                raise ValueError(f"{name} must be {declared[name]}, not {given[name]!r}")
            pins[name] = value
    return pins


def suggestion(wrong: str, known: Iterable[str]) -> str:
    names = list(known)
    if near := difflib.get_close_matches(wrong, names, n=1):
        return f"did you mean {near[0]}?"
    return f"choose from {', '.join(names)}" if names else "there are none"
