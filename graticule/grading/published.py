"""The types of answer that other people's benchmarks need, and our own tasks do not."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from graticule.grading import truth
from graticule.grading.aliases import unit_name
from graticule.grading.answers import Amount, Expected, Judgement, Taken, Words, verdict
from graticule.grading.choices import Choice
from graticule.grading.instrument import in_units
from graticule.grading.lists import Parts
from graticule.grading.markup import plain
from graticule.grading.quantities import HALF_DAY, Quantity, take_number, take_quantity

PUBLISHED_TYPES = ("decimal", "number_list", "any_of", "interval", "hidden")
_VALUE = "answer_gt.value"
_CLOCK = re.compile(r"([0-9]{1,3}):([0-5]?[0-9])(?::([0-5]?[0-9]))?(?![0-9]|[.:][0-9])")
_HALF_OF_DAY = re.compile(r" ?[ap]\.?m\b\.?", re.I)
_LISTED = re.compile(r"[(\[]([^()\[\]]{1,400})[)\]]|([-0-9.]++(?:, ?[-0-9.]++)++)")


def published_answer(answer: truth.Record, options: Mapping[str, str]) -> Expected:
    kind, value = answer["type"], answer.get("value")
    if kind == "hidden":
        raise truth.RecordError("answer_gt", "is hidden by the benchmark; --answers can supply it")
    if kind == "decimal":
        return Rounded(value, answer)
    if not (parts := truth.parts(value, _VALUE)):
        raise truth.wrong(_VALUE, "a list that is not empty", value)
    if kind == "number_list":
        return Numbers(parts)
    if kind == "interval":
        return Intervals([Interval.read(truth.mapping(part, _VALUE)) for part in parts])
    texts = [truth.text(part, _VALUE) for part in parts]
    return AnyOption(texts, options) if options else AnyOf(texts, answer)


def as_number(text: str) -> Fraction | None:
    """The number that is all of a text."""
    taken = take_number(plain(text))
    return taken[0] if taken and not taken[1] else None


def _number(value: object) -> Fraction:
    written = as_number(value) if isinstance(value, str) else None
    return truth.number(value, _VALUE) if written is None else written


class _Open(Expected):
    """The prompt does not say which type the answer has, so any is well formed."""

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return type(reply.get("answer")) in (str, int, float)


class Rounded(_Open, Amount):
    """Equal once rounded to `places`, if given. With no true unit, any will do, even "%"."""

    def __init__(self, value: object, answer: truth.Record) -> None:
        places = answer.get("places")
        if places is not None and (type(places) is not int or not 0 <= places <= 30):
            raise truth.wrong("answer_gt.places", "a whole number from 0 to 30", places)
        if not isinstance(unit := answer.get("unit"), str | None):
            raise truth.wrong("answer_gt.unit", "text or null", unit)
        tolerance = truth.length(answer.get("tolerance") or 0, "answer_gt.tolerance")
        self.places = places
        super().__init__(
            Quantity(self._rounded(_number(value)), unit_name(unit)), tolerance, whole=False
        )

    def _rounded(self, number: Fraction) -> Fraction:
        # As a float, so that halves fall as they do in the publishers' scripts.
        return number if self.places is None else Fraction(str(round(float(number), self.places)))

    def __str__(self) -> str:
        return f"{self.true}" + (f", to {self.places} decimal places" if self.places else "")

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        if value is not None:
            value = Quantity(self._rounded(value.number), value.unit if self.true.unit else "")
        return super().judge(value, fields if self.true.unit else {}, text)


class AnyOf(_Open):
    """Several accepted answers. Those that are numbers match in any spelling."""

    def __init__(self, texts: Sequence[str], answer: truth.Record) -> None:
        self.texts = texts
        self.numbers = [Rounded(text, answer) for text in texts if as_number(text) is not None]
        self.recognisable = self.numeric = len(self.numbers) == len(texts)
        self.words = [] if self.numeric else [Words(text) for text in texts]

    def take(self, text: str) -> Taken:
        if self.numeric:
            return self.numbers[0].take(text)
        found = ((words.take(text), words.value) for words in self.words)
        right = (taken for taken, accepted in found if taken and taken[0] == accepted)
        return min(right, key=lambda taken: len(taken[1]), default=self.words[0].take(text))

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        right = any(value == words.value for words in self.words)
        if isinstance(value, str):
            taken = take_quantity(value)
            value = taken[0] if taken and not taken[1] else None
        right |= any(number.judge(value, fields, text)[0]["answer"] for number in self.numbers)
        return verdict(right, f"the answer is {' or '.join(self.texts)}")


class AnyOption(Choice):
    """Several options are right, and any one of them will do."""

    def __init__(self, labels: Sequence[str], options: Mapping[str, str]) -> None:
        super().__init__(labels[0], options)
        self.right = [Choice(label, options).label for label in labels]

    def _by_card(self, text: str, preferred: str | None = None) -> Taken:
        return super()._by_card(text, preferred or self.label)  # they may say the same

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(value in self.right, f"the right option is {' or '.join(self.right)}")


class Numbers(Expected):
    """Numbers in order, whole or not."""

    several = True

    def __init__(self, parts: Sequence[object]) -> None:
        self.true = Parts(Quantity(_number(part)) for part in parts)

    def take(self, text: str) -> Taken:
        if not (listed := _LISTED.match(text)):
            alone = take_number(text) if len(self.true) == 1 else None
            return (Parts([Quantity(alone[0])]), alone[1]) if alone else None
        parts = []
        for part in (listed[1] or listed[2].rstrip(".")).split(","):
            if (number := as_number(part.strip(" '\""))) is None:
                return None
            parts.append(Quantity(number))
        return Parts(parts), text[len(listed[0].rstrip(".")) :]

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(value == self.true, f"the answer is {self.true}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        answer = reply.get("answer")
        return isinstance(answer, list) and all(type(part) in (int, float) for part in answer)


class Clock(NamedTuple):
    """A time as it is written: 1:00 is not 13:00."""

    seconds: int

    @staticmethod
    def of(match: re.Match[str]) -> "Clock":
        return Clock(3600 * int(match[1]) + 60 * int(match[2]) + int(match[3] or 0))

    def __str__(self) -> str:
        minutes, seconds = divmod(self.seconds, 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")


class Interval(NamedTuple):
    """Its ends are inclusive. With no `units`, any unit or none will do."""

    low: Quantity | Clock
    high: Quantity | Clock
    units: tuple[str, ...]

    @staticmethod
    def read(fields: truth.Record) -> "Interval":
        ends = [fields.get("low"), fields.get("high")]
        times = [time for end in ends if (time := _CLOCK.fullmatch(str(end).strip()))]
        if len(times) == 2:
            return Interval(Clock.of(times[0]), Clock.of(times[1]), ())
        low, high = sorted(Quantity(_number(end)) for end in ends)
        units = truth.parts(fields.get("units") or [], f"{_VALUE}.units")
        return Interval(low, high, tuple(truth.text(unit, f"{_VALUE}.units") for unit in units))

    def holds(self, value: Fraction | Clock) -> bool:
        if isinstance(value, Clock) != isinstance(self.low, Clock):
            return False
        at, low, high = value[0] if isinstance(value, Clock) else value, self.low[0], self.high[0]
        if low > high:  # it passes the top of the dial, as 12:59 to 1:01 does
            return (at - low) % HALF_DAY <= (high - low) % HALF_DAY
        return low <= at <= high

    def __str__(self) -> str:
        return " ".join([f"{self.low} to {self.high}", *self.units[:1]])


class Intervals(_Open):
    """A reading within one of some intervals, in one of that interval's units."""

    keys = (*Expected.keys, "reading")

    def __init__(self, intervals: Sequence[Interval]) -> None:
        self.intervals = intervals
        spellings = {plain(unit) for interval in intervals for unit in interval.units}
        longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        self._own_unit = re.compile(rf" ?({longest_first or '(?!)'})s?(?![\w/^])", re.I)

    def __str__(self) -> str:
        return " or ".join(map(str, self.intervals))

    def take(self, text: str) -> Taken:
        timed = [isinstance(interval.low, Clock) for interval in self.intervals]
        if any(timed) and (time := _CLOCK.match(text)):
            return Clock.of(time), text[(_HALF_OF_DAY.match(text, time.end()) or time).end() :]
        if all(timed) or not (number := take_number(text)):
            return None
        known, listed = take_quantity(text), self._own_unit.match(number[1])
        if listed and not (known and len(known[1]) <= len(number[1]) - listed.end()):
            return Quantity(number[0], unit_name(listed[1])), number[1][listed.end() :]
        return known

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        unit: str | None = ""
        if isinstance(value, Quantity):
            value, unit = in_units(value, fields.get("unit", fields.get("units")))
        passed = [
            (span.holds(value), not span.units or unit in {unit_name(plain(u)) for u in span.units})
            for span in self.intervals
            if value is not None
        ]
        reading, unit_fits = max(passed, key=lambda both: (sum(both), both), default=(False, False))
        scores = {"answer": reading and unit_fits, "reading": reading, "unit": unit_fits}
        return {name: float(score) for name, score in scores.items()}, f"the reading is {self}"
