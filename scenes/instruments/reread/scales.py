"""Takes a scale's values from its printed numerals, and reads a point against them."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry as Geometry

from scenes.instruments.reread.ticks import Straight, Ticks, even_pitch, touches
from scenes.meaning.words import listed
from scenes.parts.units import Exact, printed
from scenes.reading.sight import Sight, Unreadable

_ON_TICK = 0.02  # of a division; any nearer, and a pointer is at the tick
_SPREAD = 1.7  # the most by which a division of an uneven scale is longer than the next
_OFF_CENTRE = 12  # px by which the middle of a numeral's ink may miss its tick
_EDGE = 2.2  # numerals' heights from a window's edge, within which one may be cut off
_NUMERAL = re.compile(r"([-+]?\d+(?:\.\d+)?)?([⅛¼⅜½⅝¾⅞])?")


class Measure(NamedTuple):
    """What an indicator shows, what a division there is worth, and any full turn of its scale."""

    value: Fraction
    division: Fraction
    turn: Fraction | None = None

    def times(self, worth: Exact) -> "Measure":
        return Measure(self.value * worth, self.division * worth, self.turn and self.turn * worth)


@dataclass(frozen=True)
class Printed:
    """A scale's ticks, and its numerals by the count of their ticks.

    `blank` are the ticks that should have a numeral and lack one; `hidden`, those that may have.
    """

    ticks: Ticks
    numerals: Mapping[int, Sight]
    blank: Sequence[int]
    hidden: Sequence[int]

    def numbers(self, letters: Mapping[str, Exact] | None = None) -> dict[int, Fraction]:
        """`letters` gives the values of any that are printed in place of numbers."""
        return {i: _number(numeral.text, letters or {}) for i, numeral in self.numerals.items()}

    def beside(self, captions: Sequence[Sight]) -> Sight:
        """The caption that is most nearly in line with its numerals."""
        if not captions:
            raise Unreadable("a scale has no unit")
        line, offset = _line(self.ticks, self.numerals), self.ticks.track.offset
        return min(captions, key=lambda caption: abs(offset(complex(*caption.center)) - line))


def _number(text: str, letters: Mapping[str, Exact]) -> Fraction:
    if text in letters:
        return Fraction(letters[text])
    if not (parts := _NUMERAL.fullmatch(text.replace("−", "-"))):
        raise Unreadable(f"the numeral {text!r} is not a number")
    return Fraction(parts[1] or 0) + Fraction(unicodedata.numeric(parts[2] or "0"))


def _line(ticks: Ticks, numerals: Mapping[int, Sight]) -> float:
    return median(ticks.track.offset(complex(*numeral.center)) for numeral in numerals.values())


def printed_scale(
    ticks: Ticks, labels: Sequence[Sight], cover: Geometry, *, partly: bool = False
) -> Printed:
    """Each numeral goes with a tick. With `partly`, only a stretch of the scale shows."""
    partly, found = partly and not ticks.circuit, dict[int, Sight]()
    for label in labels:
        index = _tick_of(label, ticks, partly=partly)
        if index is not None and found.setdefault(index, label) != label:
            raise Unreadable(f"{label} shares its tick with another")
    if not found:
        raise Unreadable("a scale has no numerals")
    numerals = dict(sorted(found.items()))
    line, size = _line(ticks, numerals), median(label.box.height for label in labels)
    places, blank, hidden = ticks.places, list[int](), list[int]()
    for i in sorted({*_due(ticks, [*numerals])} - {*numerals}):
        # Most of a 7 is its bar, so a hand can hide it without coming near its middle.
        covered = touches(cover, ticks.track.point(places[i], line), 0.4 * size)
        cut_off = partly and min(places[i] - places[0], places[-1] - places[i]) < _EDGE * size
        (hidden if covered or cut_off else blank).append(i)
    return Printed(ticks, numerals, blank, hidden)


def _due(ticks: Ticks, numbered: Sequence[int]) -> Sequence[int]:
    """A numeral belongs at each long tick; or if the ticks are all alike, at even intervals."""
    lengths, first = ticks.lengths, numbered[0]
    usual = median_low(lengths[i] for i in numbered)
    if usual > min(lengths):
        return [i for i, length in enumerate(lengths) if length >= usual]
    every = math.gcd(*(i - first for i in numbered)) or len(lengths)
    return range(first % every, len(lengths), every)


def _tick_of(numeral: Sight, ticks: Ticks, *, partly: bool) -> int | None:
    """A longest tick within its width, or else the one in line; None if a window cuts it off."""
    lengths, gaps, count = ticks.lengths, ticks.gaps, ticks.count(complex(*numeral.center))
    pitch = gaps[min(max(int(count), 0), len(gaps) - 1)]
    half = max(numeral.box.width, numeral.box.height) / 2 / pitch
    counts = range(-1, len(gaps) + 2) if ticks.circuit else range(len(lengths))
    near = sorted(counts, key=lambda i: abs(i - count))
    longest = next(i for i in near if lengths[i % len(lengths)] == max(lengths))
    if abs(longest - count) < min(half, _OFF_CENTRE / pitch):
        return longest % len(lengths)
    if partly and not 2 * half < count < len(gaps) - 2 * half:
        return None
    if abs(near[0] - count) > 0.4:
        raise Unreadable(f"{numeral} stands at no tick")
    return near[0] % len(lengths)


@dataclass(frozen=True)
class Graduated:
    """A scale with a value for each of its ticks' places. `numbered` are those of its numerals."""

    ticks: Ticks
    values: Sequence[Fraction]
    numbered: Sequence[Fraction]
    turn: Fraction | None

    def at(self, point: complex) -> Measure:
        count = self.ticks.count(point)
        if not self.ticks.reaches(count):
            raise Unreadable("an indicator is beyond the end of its scale")
        exactly = Fraction(round(count) if abs(count - round(count)) < _ON_TICK else count)
        rising = self.values[1] > self.values[0]  # a tick counts with the division above it
        index = math.floor(exactly) if rising else math.ceil(exactly) - 1
        index = min(max(index, 0), len(self.values) - 2)
        step = self.values[index + 1] - self.values[index]
        value = self.values[index] + step * (exactly - index)
        return Measure(value % self.turn if self.turn else value, abs(step), self.turn)

    def under(self, indicator: Sight) -> Measure:
        """At the tip of a needle, or the middle of a marker."""
        return self.at(self.ticks.track.tip(indicator))


def graduated(
    scale: Printed,
    numbers: Mapping[int, Fraction] | None = None,
    *,
    step: Exact | None = None,
    turn: Exact | None = None,
) -> Graduated:
    """`step` and `turn` are what a reader knows of a scale that shows too little to tell them."""
    numbers, ticks = numbers or scale.numbers(), scale.ticks
    if step or turn or ticks.circuit:
        values, turn = _regular(numbers, ticks, step, turn)
    else:
        values = _piecewise(numbers, ticks)
    _check_spacing(ticks.gaps, [after - before for before, after in pairwise(values)])
    for value in (values[i] for i in scale.blank):
        if value or not isinstance(ticks.track, Straight):  # a floor or an end may stand for zero
            raise Unreadable(f"a scale lacks its numeral for {printed(value)}")
    period = Fraction(turn) if turn else None
    numbered = (values[i] for i in (*numbers, *scale.hidden))
    return Graduated(ticks, values, sorted(v % period if period else v for v in numbered), period)


def _regular(
    numbers: Mapping[int, Fraction], ticks: Ticks, step: Exact | None, turn: Exact | None
) -> tuple[list[Fraction], Exact | None]:
    """Values in equal steps, which may start again after a turn."""
    (start, base), *_ = numbers.items()
    steps = [(b - a) / (j - i) for (i, a), (j, b) in pairwise(numbers.items())]
    for size in [Fraction(step)] if step else sorted(filter(None, steps), key=abs):
        period = abs(size) * len(ticks.gaps) if ticks.circuit else turn
        values = [base + size * (i - start) for i in range(len(ticks.places))]
        errors = (values[i] - number for i, number in numbers.items())
        within = not period or max(map(abs, numbers.values())) <= period
        if within and not any(error % period if period else error for error in errors):
            return values, period
    raise _out_of_sequence(numbers)


def _piecewise(numbers: Mapping[int, Fraction], ticks: Ticks) -> list[Fraction]:
    """The step may change at a numeral, from one round amount to another."""
    spans = [*pairwise(numbers)]
    steps = [(numbers[j] - numbers[i]) / (j - i) for i, j in spans]
    if not steps or min(steps) * max(steps) <= 0:
        raise _out_of_sequence(numbers)
    if len(set(steps)) > 1:
        rounded = all(printed(step).strip("-0.") in ("1", "2", "5") for step in steps)
        if not rounded or (even_pitch(ticks.gaps) and min(map(steps.count, steps)) == 1):
            raise _out_of_sequence(numbers)
    values = []
    for index in range(len(ticks.places)):
        span = min(sum(end <= index for _, end in spans), len(spans) - 1)
        start = spans[span][0]
        values.append(numbers[start] + steps[span] * (index - start))
    return values


def _out_of_sequence(numbers: Mapping[int, Fraction]) -> Unreadable:
    return Unreadable(f"the numerals {listed(map(printed, numbers.values()))} do not fit the ticks")


def _check_spacing(gaps: Sequence[float], steps: Sequence[Fraction]) -> None:
    """Divisions of one value are equal, or on an uneven scale grow or shrink smoothly."""
    most = 1.05 if even_pitch(gaps) else _SPREAD
    for pair, (step, following) in zip(pairwise(gaps), pairwise(steps), strict=True):
        if step == following and max(pair) > most * min(pair):
            raise Unreadable("a scale lacks a tick, or has one out of place")
