"""Reads a vernier, and a vernier caliper, from ticks and printed numerals."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, permutations, product
from statistics import median
from typing import NamedTuple

from scenegraph import Affine
from scenes.parts.units import Exact
from scenes.reading.sight import Sight, Unreadable, only, whole

_SLACK = 0.004  # of a main division, by which a tick may be off its place


class Vernier(NamedTuple):
    """What a vernier shows, in the units of its main scale."""

    shown: Fraction
    least_count: Fraction
    divisions: int
    numerals: tuple[Fraction, ...]


class Reading(NamedTuple):
    """What a caliper's picture tells, in millimetres. A zero error is None unless it is shown."""

    shown: Fraction
    divisions: int
    zero_error: Fraction | None
    numbering: str

    @property
    def least_count(self) -> Fraction:
        return Fraction(1, self.divisions)

    @property
    def main_mm(self) -> int:
        return math.floor(self.shown)

    @property
    def aligned(self) -> int:
        """The vernier tick that lines up, counted from 0."""
        return int(self.shown % 1 * self.divisions)


class _Tick(NamedTuple):
    strip: int  # how far down the line lies on which the two scales meet
    place: float
    length: float


def read_caliper(sight: Sight) -> Reading:
    """From the enlarged scales, and from any view of them with the jaws closed."""
    view, error = sight.one("reading"), None
    seen = read_vernier(view.one("main_scale"), view.one("vernier"), division=1)
    for check in sight.all("zero_check"):
        closed = read_vernier(check.one("main_scale"), check.one("closed_vernier"), division=1)
        if closed._replace(shown=seen.shown) != seen:
            raise Unreadable("the vernier is another when the jaws are closed")
        error = closed.shown
    for stated in re.findall(r"(\d\.\d+) mm", view.text):
        if Fraction(stated) != seen.least_count:
            raise Unreadable(f"a vernier of {seen.divisions} divisions is marked {stated} mm")
    if not seen.numerals:
        numbering = "none"
    elif seen.numerals[-1] == 10:
        numbering = "tenths" if len(seen.numerals) > 2 else "ends"
    elif seen.numerals[-1] == seen.divisions:
        numbering = "divisions"
    else:
        raise Unreadable(f"{seen.divisions} divisions are numbered up to {seen.numerals[-1]}")
    return Reading(seen.shown, seen.divisions, error, numbering)


def read_vernier(main: Sight, vernier: Sight, division: Exact | None = None) -> Vernier:
    """Two straight scales of "tick" and "numeral", at any angle, and perhaps cut into strips.

    `division` is what one of the main scale's is worth, for a view that may hold only one numeral.
    """
    frame = _upright(main, vernier)
    fixed, sliding = _ticks(main, frame, up=True), _ticks(vernier, frame, up=False)
    places = _places(sliding, fixed)
    start, division = _main_scale(fixed, _numerals(main, frame, fixed), division)
    if places[-1] > len(fixed) - 1 + _SLACK or (places[0] < -_SLACK and start):
        raise Unreadable("the vernier reaches past the main scale")
    count, span = len(places) - 1, whole(places[-1] - places[0], "the vernier's length", _SLACK)
    if any(abs(after - before - span / count) > _SLACK for before, after in pairwise(places)):
        raise Unreadable("the vernier's ticks are not evenly spaced")
    if (span + 1) % count:
        raise Unreadable(f"{count} divisions over {span} of the main scale's make no vernier")
    aligned = (k for k, place in enumerate(places[:-1]) if abs(place - round(place)) < _SLACK)
    part = Fraction(only(aligned, "vernier tick that lines up"), count)
    shown = start + division * (round(places[0] - part) + part)
    numerals = _numerals(vernier, frame, sliding)
    for i, (index, number) in enumerate(numerals.items()):
        share = Fraction(index, count)
        if share * (len(numerals) - 1) != i or number != share * numerals.get(count, math.nan):
            raise Unreadable("the vernier's numerals do not run evenly from 0 to its last tick")
    return Vernier(shown, division / count, count, tuple(numerals.values()))


def _upright(main: Sight, vernier: Sight) -> Affine:
    """Turns the page so that the main scale stands above the vernier, and rises to the right."""
    fixed, sliding = ([tick.outlines[0] for tick in s.all("tick")] for s in (main, vernier))
    if len(fixed) < 3 or len(sliding) < 3:
        raise Unreadable("a scale has fewer than three ticks")
    ways = (way for line in fixed for way in permutations((line[0], line[-1])))
    pairs = product(ways, (end for line in sliding for end in line))
    (root, tip), _ = min(pairs, key=lambda pair: math.dist(pair[0][0], pair[1]))
    x, y = ((near - far) / math.dist(root, tip) for near, far in zip(root, tip, strict=True))
    frame = Affine(y, -x, x, y, *root).inverse()
    numerals = sorted((numeral.number, frame(numeral.center)) for numeral in main.all("numeral"))
    rises = [b[0] > a[0] for (_, a), (_, b) in pairwise(numerals) if abs(a[1] - b[1]) < 3]
    return frame.then(Affine(-1, 0, 0, 1)) if rises and not any(rises) else frame


def _ticks(scale: Sight, frame: Affine, *, up: bool) -> list[_Tick]:
    """Strip by strip, from the left."""
    ticks = []
    for tick in scale.all("tick"):
        (x, top), *_, (_, bottom) = sorted(frame.map(tick.outlines[0]), key=lambda end: end[1])
        ticks.append(_Tick(round(bottom if up else top), x, bottom - top))
    return sorted(ticks)


def _places(ticks: Sequence[_Tick], main: Sequence[_Tick]) -> list[float]:
    """How many main divisions each tick lies past the first main tick."""
    gap = median(b.place - a.place for a, b in pairwise(main) if a.strip == b.strip)
    origins: dict[int, float] = {}
    for index, tick in enumerate(main):
        origin = tick.place / gap - index
        if abs(origins.setdefault(tick.strip, origin) - origin) > _SLACK:
            raise Unreadable("the main scale's ticks are not evenly spaced")
    if origins.keys() != {tick.strip for tick in ticks}:
        raise Unreadable("the two scales do not meet along one line")
    return [tick.place / gap - origins[tick.strip] for tick in ticks]


def _numerals(scale: Sight, frame: Affine, ticks: Sequence[_Tick]) -> dict[int, Fraction]:
    """In order, by the index of the nearest tick."""
    found = {}
    for numeral in scale.all("numeral"):
        distances = [math.dist(frame(numeral.center), (tick.place, tick.strip)) for tick in ticks]
        if (index := distances.index(min(distances))) in found:
            raise Unreadable(f"{numeral} shares its tick with another")
        found[index] = numeral.number
    return dict(sorted(found.items()))


def _main_scale(
    ticks: Sequence[_Tick], numerals: dict[int, Fraction], division: Exact | None
) -> tuple[Fraction, Fraction]:
    """What its first tick stands for, and what a division is worth."""
    if len(numerals) < (1 if division else 2):
        raise Unreadable("the main scale has too few numerals")
    first, last = min(numerals), max(numerals)
    step = Fraction(division or (numerals[last] - numerals[first]) / (last - first))
    starts = {number - index * step for index, number in numerals.items()}
    if len(starts) > 1 or step <= 0:
        raise Unreadable(f"the numerals {[*map(str, numerals.values())]} do not count the ticks")
    every = min((b - a for a, b in pairwise(numerals)), default=len(ticks))
    lengths = [round(tick.length, 2) for tick in ticks]
    for index in range(1, len(ticks) - 1):  # an outer tick may have no room for one
        major = lengths[index] == max(lengths) > min(lengths)
        if index not in numerals and (major or not (index - first) % every):
            raise Unreadable("the main scale lacks a numeral")
    return starts.pop(), step
