"""Reads any clock from its marks, its numerals and the shapes of its hands."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

import shapely

from scenegraph import Box, Point
from scenes.parts.units import Exact, exact
from scenes.reading.sight import Sight, Unreadable, only, whole

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_HOURS = {name: n for n, roman in enumerate(_ROMAN, 1) for name in (roman, str(n))} | {"IIII": 4}
_FINEST = 12 * 60 * 60  # parts of a turn; the hour hand moves by one each second


@dataclass(frozen=True)
class Hands:
    """Where each hand of a clock points, and whether its face is seen reversed.

    `tilt` is how many degrees the face is turned clockwise, before any reversal.
    """

    hours: Exact
    minutes: Exact
    seconds: Exact | None = None
    mirrored: bool = False
    tilt: int = 0

    @property
    def time(self) -> Exact:
        """Minutes past twelve. Each hand tells which turn the next is on."""
        time = self.minutes + 60 * round(self.hours - Fraction(self.minutes, 60))
        if self.seconds is not None:
            past = Fraction(self.seconds, 60)
            time = past + round(time - past)
        return exact(time % 720)


class _Dial(NamedTuple):
    center: Point
    mirrored: bool
    tilt: int = 0

    def place(self, point: Point) -> complex:
        """From the centre, with twelve at an angle of 0 and three at a right angle."""
        right, down = point[0] - self.center[0], point[1] - self.center[1]
        upright = complex(-down, -right if self.mirrored else right)
        return upright * cmath.rect(1, -cmath.tau * self.tilt / 360)

    def turn(self, point: Point) -> float:
        return cmath.phase(self.place(point)) / cmath.tau % 1

    def ink(self, outline: Sequence[Point]) -> shapely.Polygon:
        return shapely.Polygon([(z.real, z.imag) for z in map(self.place, outline)])


class _Hand(NamedTuple):
    width: float  # on average
    length: float
    turn: Fraction
    blade: shapely.Polygon


def read_clock(sight: Sight) -> Hands:
    """The one clock in sight. Its broadest hand gives the hours, and must be its shortest."""
    dial = _dial(sight)
    drawn = (hand for kind in ("hour", "minute", "second") for hand in sight.all(f"{kind}_hand"))
    hands = sorted((_hand(hand, dial) for hand in drawn), key=lambda hand: -hand.width)
    if len(hands) not in (2, 3):
        raise Unreadable(f"a clock has two hands or three, and this has {len(hands)}")
    hour, minute, *second = hands
    if any(hour.length > 0.8 * hand.length for hand in hands[1:]):
        raise Unreadable("the broadest hand is not clearly the shortest")
    _check_numerals(sight, dial, hands)
    seconds = exact(60 * second[0].turn) if second else None
    return Hands(exact(12 * hour.turn), exact(60 * minute.turn), seconds, dial.mirrored, dial.tilt)


def _dial(sight: Sight) -> _Dial:
    """Sixty marks stand evenly round its centre, and every fifth is an hour's."""
    rings = sight.all("hours/tick"), sight.all("minutes/tick")
    only({mark.stroke for marks in rings for mark in marks}, "ink for the marks")
    hours, minutes = ([end for mark in marks for end in mark.outlines[0]] for marks in rings)
    ring = Box.union(Box(*end, *end) for end in hours + minutes) or Box(0, 0, 0, 0)
    # The hands may cover all the print on a face that has no numerals.
    reversals = {text.slant[1] for text in sight.texts} or {bool(sight.all("mirror"))}
    dial = _Dial(ring.center, only(reversals, "way in which the print faces"))
    dial = dial._replace(tilt=_tilt(dial, sight.all("hours/numeral"), hours))
    hour_places, minute_places = (
        {whole(60 * dial.turn(end), "a mark's place", 0.03) % 60 for end in ends}
        for ends in (hours, minutes)
    )
    if hour_places != {*range(0, 60, 5)} or len(hour_places | minute_places) != 60:
        raise Unreadable("the dial does not have twelve hour marks among sixty")
    return dial


def _tilt(dial: _Dial, numerals: Sequence[Sight], marks: Sequence[Point]) -> int:
    """Twelve is the hour mark that the numerals make it, or without any the one at the top."""
    if not (numerals and marks):
        return 0
    twelve = sum(
        dial.place(numeral.center) / cmath.rect(1, cmath.tau * _HOURS.get(numeral.text, 0) / 12)
        for numeral in numerals
    )
    mark = min(marks, key=lambda end: abs(cmath.phase(twelve / dial.place(end))))
    return round(360 * dial.turn(mark)) % 360


def _hand(hand: Sight, dial: _Dial) -> _Hand:
    """Its blade is the part that reaches farthest, and lies evenly about a line from the centre."""

    def reach(mark: Sight) -> float:
        return max(abs(dial.place(corner)) for corner in mark.outlines[0])

    top = max(reversed(hand.marks), key=reach)
    length, blade = reach(top), dial.ink(top.outlines[0])
    ends = {corner for corner in map(dial.place, top.outlines[0]) if abs(corner) > length - 0.01}
    tip, middle = sum(ends) / len(ends), complex(*blade.centroid.coords[0])
    if abs(tip) < length / 2 or abs((middle / tip).imag) > 0.002:
        raise Unreadable("a hand does not point out from the centre of the dial")
    parts = round(_FINEST * cmath.phase(tip) / cmath.tau) % _FINEST
    return _Hand(blade.area / length, length, Fraction(parts, _FINEST), blade)


def _check_numerals(sight: Sight, dial: _Dial, hands: Sequence[_Hand]) -> None:
    """A face has all twelve, the quarters or none. A hand may cover one, or a date replace it."""
    numerals = sight.all("hours/numeral")
    hours = [whole(12 * dial.turn(n.center), "a numeral's place", 0.2) % 12 or 12 for n in numerals]
    for numeral, hour in zip(numerals, hours, strict=True):
        if _HOURS.get(numeral.text) != hour or hours.count(hour) > 1:
            raise Unreadable(f"{numeral.text!r} is printed at {hour} o'clock")
    if not numerals:
        return
    radius = median(abs(dial.place(numeral.center)) for numeral in numerals)
    slack = mean(numeral.box.height for numeral in numerals) / 4
    covers = [hand.blade for hand in hands]
    covers += (dial.ink(text.box.corners) for text in sight.without("hours").texts)
    for hour in {*range(12, 0, -1 if any(hour % 3 for hour in hours) else -3)} - {*hours}:
        spot = cmath.rect(radius, cmath.tau * hour / 12)
        if min(shapely.distance(covers, shapely.Point(spot.real, spot.imag))) > slack:
            raise Unreadable(f"there is no numeral at {hour} o'clock")
