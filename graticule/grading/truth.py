"""Reading the fields of a record. A malformed one is an error, never a silent zero."""

import json
import numbers
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from graticule.grading.quantities import Time, take_time

Record = Mapping[str, Any]


class RecordError(ValueError):
    """A record cannot be scored against. `field` names the part that is wrong."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field, self.problem = field, problem

    def __str__(self) -> str:
        return f"{self.field} {self.problem}"


def mapping(value: object, field: str, *, optional: bool = False) -> Record:
    """A mapping, or the one that JSON text holds, as a dataset's columns do."""
    if isinstance(value, str | bytes):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError) as error:
            raise RecordError(field, f"is not valid JSON: {error}") from None
    if value is None and optional:
        return {}
    if not isinstance(value, Mapping):
        raise wrong(field, "an object", value)
    return value


def number(value: object, field: str) -> Fraction:
    """A finite number, as the decimal that it is written as: 0.1 is exactly a tenth."""
    if isinstance(value, numbers.Real | Decimal | str) and not isinstance(value, bool):
        try:
            if abs(float(value)) < 1e100:
                return Fraction(str(value)) if float(value) else Fraction(0)
        except (ValueError, OverflowError):
            pass
    raise wrong(field, "a finite number", value)


def length(value: object, field: str) -> Fraction:
    if (result := number(value, field)) < 0:
        raise wrong(field, "zero or more", value)
    return result


def time(value: object, field: str) -> Time:
    taken = take_time(value.strip()) if isinstance(value, str) else None
    if not taken or taken[1]:
        raise wrong(field, "a time such as 10:08", value)
    return taken[0]


def text(value: object, field: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(field, "some text", value)
    return value.strip()


def parts(value: Any, field: str) -> list[Any]:
    listed = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(listed, list | tuple):
        raise wrong(field, "a list", value)
    return list(listed)


def wrong(field: str, wanted: str, value: object) -> RecordError:
    if value is None:
        return RecordError(field, f"is missing; it must be {wanted}")
    return RecordError(field, f"must be {wanted}, not {value!r:.80}")
