"""The types of answer: the grammar of each one's values, and how it is compared with the truth."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from graticule.grading import truth
from graticule.grading.aliases import unit_name
from graticule.grading.markup import plain
from graticule.grading.quantities import (
    HALF_DAY,
    Quantity,
    Time,
    apart,
    take_number,
    take_quantity,
    take_time,
    take_unit,
)
from graticule.grading.wording import NOUN_NEXT

Taken = tuple[Any, str] | None
Judgement = tuple[dict[str, float], str]  # the scores, with at least "answer", and the reason

_MARGIN = re.compile(r" ?(?:±|\+/?-) ?")
_ROUNDED = re.compile(r" ?[=≈] ?(?=-?[0-9]*\.[0-9])")


class Expected:
    """A true answer."""

    keys: tuple[str, ...] = ("answer", "final_answer", "correct_answer")  # of a JSON reply
    recognisable = True  # whether its values can be told from the words round them
    numeric = True  # whether any figure in a sentence may be meant as the answer
    several = False  # whether a JSON list is one answer
    aside: re.Pattern[str] | None = None  # what shows that a clause speaks of something else
    spare = 0  # characters that a long answer is given beyond the usual spans

    def condensed(self, text: str) -> str:
        """A reply with each value in its shortest spelling, where others may outrun a span."""
        return text

    def take(self, text: str) -> Taken:
        """The longest value of this type at the start of plain text, and the rest."""
        raise NotImplementedError

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        """Score a value, or None. `fields` is the object that held it, and `text` the reply."""
        raise NotImplementedError

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        """Whether a strict JSON reply gives its answer in the form asked for."""
        raise NotImplementedError


def room_for(true: object) -> int:
    """Beyond a short line; a reply may spell it at thrice the length, as with LaTeX's spaces."""
    return max(0, 3 * len(str(true)) - 60)


def verdict(right: bool, reason: str) -> Judgement:
    return {"answer": float(right)}, reason


class Words(Expected):
    """Text, compared without regard to case, spacing or the quotes and full stop around it."""

    recognisable = numeric = False
    _END = re.compile(r"[.!]+[\"']*(?:\s|\Z)|\n|[,;] | \(| - | (?:because|since|or)\b|\?")

    def __init__(self, value: str) -> None:
        self.value = self._tidy(plain(value)) or value
        self.spare = room_for(value)

    def _tidy(self, text: str) -> str:
        words = " ".join(text.strip(" \n\"'").rstrip(".!").strip("\"'").casefold().split())
        return re.sub(r"\A(?:the|an?) (?=[a-z]{2})", "", words)

    def take(self, text: str) -> Taken:
        ends = [*(end.start() for end in self._END.finditer(text, 0, 400 + self.spare)), len(text)]
        # The truth itself may hold a comma or a full stop.
        end = next((end for end in ends if self._tidy(text[:end]) == self.value), ends[0])
        return (words, text[end:]) if (words := self._tidy(text[:end])) else None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(value == self.value, f"the answer is {self.value!r}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply.get("answer"), str)


class Move(Expected):
    """A chess move by its two squares, with or without its piece and its signs."""

    numeric = False
    _WRITTEN = re.compile(
        r"[\"']?[KQRBNP♔-♟]?([a-h][1-8]) ?(?:[-x×:→]|->|to)? ?([a-h][1-8])\b[+#]*[\"']?", re.I
    )

    def __init__(self, value: object, field: str) -> None:
        taken = self.take(str(value))
        if not taken or taken[1]:
            raise truth.wrong(field, "a move such as e2e4", value)
        self.value = taken[0]

    def take(self, text: str) -> Taken:
        found = self._WRITTEN.match(text)
        return ((found[1] + found[2]).lower(), text[found.end() :]) if found else None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(value == self.value, f"the answer is {self.value}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply.get("answer"), str)


class Amount(Expected):
    """A number, within a tolerance. A reply may leave the unit out."""

    worked = False  # whether a sum such as 5 + 1 will do

    def __init__(self, true: Quantity, tolerance: Fraction, *, whole: bool) -> None:
        self.true, self.tolerance, self.whole = true, tolerance, whole

    def __str__(self) -> str:
        return str(self.true)

    def take(self, text: str) -> Taken:
        if not (taken := take_quantity(text, worked=self.worked)):
            return None
        (number, unit), rest = taken
        margin = (sign := _MARGIN.match(rest)) and take_number(rest[sign.end() :])
        if margin and margin[0] <= self.tolerance:  # any wider, it would be several answers
            after, rest = take_unit(margin[1])
            unit = unit or after
        if self.true.unit and not unit and NOUN_NEXT.match(rest):
            word = rest.split()[0].rstrip(".,;:!)")
            unit, rest = unit_name(word), rest.partition(word)[2]
        return Quantity(number, unit), rest

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        reason = f"the answer is {self}" + (
            f" ± {float(self.tolerance):g}" if self.tolerance else ""
        )
        if value is None:
            return verdict(False, reason)
        beside = fields.get("unit")
        units = {value.unit, unit_name(beside) if isinstance(beside, str) else ""} - {""}
        # With no unit in the record, "5 cm" may well be right; "5%" is another number.
        unit_fits = units <= {self.true.unit} if self.true.unit else "%" not in units
        return verdict(
            unit_fits and apart(value.number, self.true.number) <= self.tolerance, reason
        )

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        if isinstance(answer := reply.get("answer"), str):  # JSON has no other way to give 3/7
            return not self.whole and bool(re.fullmatch(r"-?([0-9]+ )?[0-9]+/[1-9][0-9]*", answer))
        return type(answer) in ((int,) if self.whole else (int, float))


class Exact(Amount):
    """An expression, which any other of equal value matches."""

    worked = True

    def __init__(self, written: object, unit: str, tolerance: Fraction, field: str) -> None:
        self.written = written
        taken = take_number(plain(str(written)), worked=True)
        if isinstance(written, bool) or not taken or taken[1]:
            raise truth.wrong(field, "an expression such as 3√2/4", written)
        super().__init__(Quantity(taken[0], unit), tolerance, whole=False)

    def __str__(self) -> str:
        return f"{self.written} {self.true.unit}".strip()

    def take(self, text: str) -> Taken:
        """In "3√2 ≈ 4.24" the decimal is only a gloss."""
        taken = super().take(text)
        sign = taken and _ROUNDED.match(taken[1])
        if taken and sign and (rounded := super().take(taken[1][sign.end() :])):
            (number, unit), (near, other_unit) = taken[0], rounded[0]
            if abs(near - number) <= abs(number) / 20:
                return Quantity(number, unit or other_unit), rounded[1]
        return taken

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return type(reply.get("answer")) in (str, int, float)


class ClockTime(Expected):
    """A time on a twelve-hour dial. Seconds count only when the true time gives them."""

    def __init__(self, value: object, minutes: Fraction, field: str) -> None:
        self.true, self.minutes = truth.time(value, field), minutes
        self.has_seconds = str(value).count(":") == 2

    def take(self, text: str) -> Taken:
        return take_time(text)

    def fits(self, value: object) -> bool:
        if not isinstance(value, Time):
            return False
        seconds = value.seconds if self.has_seconds else value.seconds // 60 * 60
        return apart(seconds, self.true.seconds, HALF_DAY) <= 60 * self.minutes

    def __str__(self) -> str:
        return f"{self.true}" + (f" ± {float(self.minutes):g} min" if self.minutes else "")

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(self.fits(value), f"the time is {self}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return is_time(reply.get("answer"))


def is_time(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[0-9]{1,2}(:[0-9]{2}){1,2}", value))
