"""Reads an instrument by the convention that its parts call for."""

import math
from collections.abc import Callable

from scenes.instruments.clock_reading import read_clock
from scenes.instruments.indication import Indication
from scenes.instruments.reread import compound, direct
from scenes.instruments.reread.face import Face
from scenes.physics.caliper.reread import read_caliper
from scenes.reading.sight import Sight, Unreadable


def read_by_convention(sight: Sight) -> Indication:
    convention = next((read for kind, read in _CONVENTIONS.items() if sight.all(kind)), None)
    if convention is None:
        raise Unreadable("the instrument has no scale")
    return convention(Face(sight))


def _vernier(face: Face) -> Indication:
    seen = read_caliper(face.sight)
    return Indication(seen.shown - (seen.zero_error or 0), face.unit.symbol, seen.least_count)


def _clock(face: Face) -> Indication:
    hands = read_clock(face.sight)
    if hands.mirrored or abs(math.remainder(hands.time - 60 * hands.hours, 720)) > 1:
        raise Unreadable("the clock is reversed, or its hands disagree")
    return Indication(hands.time, "time", 1, seconds=hands.seconds is not None, turn=720)


# By the first of these kinds of part that an instrument has.
_CONVENTIONS: dict[str, Callable[[Face], Indication]] = {
    "hours": _clock,
    "sleeve": compound.read_micrometer,
    "carriage": compound.read_dial_caliper,
    "main_scale": _vernier,
    "riders": compound.read_riders,
    "register": compound.read_decades,
    "dial": compound.read_decades,
    "hand": compound.read_altimeter,
    "counter": compound.read_with_counter,
    "selector": direct.read_switched,
    "ranges": compound.read_attenuated,
    "sign": direct.read_balanced,
    "arms": direct.read_protractor,
    "scale": direct.read_plain,
}
