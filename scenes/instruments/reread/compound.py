"""Reads the instruments in which several scales make up the reading."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from scenes.instruments.indication import Indication
from scenes.instruments.reread.face import Face, indicated
from scenes.instruments.reread.gearing import counted, geared
from scenes.instruments.reread.scales import Graduated, Measure, graduated
from scenes.instruments.reread.ticks import touches
from scenes.reading.sight import Sight, Unreadable, only

_THIMBLES = {"mm": 50, "in": 25}  # the divisions in a turn of a micrometer's screw


def read_attenuated(face: Face) -> Indication:
    """The needle's decibels are added to the switch's."""
    tens, shown = face.hand("ranges", "switch/mark"), face.main_hand()
    return indicated(shown._replace(value=tens.value + shown.value), face.unit.symbol)


def read_riders(face: Face) -> Indication:
    beams, riders = face.sight.all("beam"), face.sight.all("rider")
    if not len(beams) == len(riders) == len(face.units):
        raise Unreadable("each beam needs a rider and a unit")
    scales = [graduated(face.printed(beam)) for beam in beams]
    loads = [*map(Graduated.under, scales, riders)]
    total = Measure(sum((load.value for load in loads), Fraction(0)), loads[-1].division)
    return replace(indicated(total, face.unit.symbol), numbered=tuple(scales[-1].numbered))


def read_with_counter(face: Face) -> Indication:
    """The small dial counts a stopwatch's minutes, or else the long hand's turns."""
    fine, symbol = face.main_hand(), face.unit.symbol
    turns = face.hand("counter", "counter_hand").times(60 if symbol == "s" else fine.turn or 1)
    return indicated(geared(turns, fine), symbol)


def read_altimeter(face: Face) -> Indication:
    """The long hand shows hundreds, the short one thousands, and one outside the ticks the rest."""
    scale = graduated(face.printed(face.sight.one("scale")))
    track, rim = scale.ticks.track, scale.ticks.ticks[0].root
    reaches = {hand: track.offset(track.tip(hand)) for hand in face.sight.all("hand")}
    hands = sorted(reaches, key=lambda hand: (reaches[hand] > rim, -reaches[hand]))
    shown = [scale.under(hand).times(face.unit.times * 10**i) for i, hand in enumerate(hands)]
    total = geared(*reversed(shown))
    for drums in face.sight.all("drums"):
        total = counted(drums, total)
    return indicated(total._replace(turn=None), face.unit.symbol)


def read_decades(face: Face) -> Indication:
    """Drums up to a decimal point count units, and each dial has its worth printed beside it."""
    sight, hands, shown = face.sight, face.sight.all("hand"), []
    labels = [label for label in sight.all("legend") if re.fullmatch(r"×?[\d.]+", label.text)]
    if len(labels) != len(sight.all("dial")):
        raise Unreadable("each dial needs its worth printed beside it")
    for dial in sight.all("dial"):
        scale, middle = graduated(face.printed(dial)), complex(*dial.center)
        hand = only((h for h in hands if touches(h.shape, middle, 1)), f"hand on {dial}")
        label = min(labels, key=lambda label: abs(complex(*label.center) - middle))
        shown.append(scale.under(hand).times(label.number))
    for drum in sight.all("tenths"):  # its digits rise downwards, in tenths
        scale = graduated(face.printed(drum, partly=True), step=Fraction(1, 10), turn=10)
        shown.append(scale.under(sight.one("index")).times(Fraction(1, 10)))
    shown.sort(key=lambda hand: -(hand.turn or 0))
    if not shown or any(a.turn != 10 * (b.turn or 0) for a, b in pairwise(shown)):
        raise Unreadable("each dial should be worth a tenth of the one before")
    total = geared(*shown)
    for drums in sight.all("drums"):
        point = min((point.center[0] for point in sight.all("point")), default=math.inf)
        if total.turn != Fraction(1, 10 ** sum(d.center[0] > point for d in drums.all("drum"))):
            raise Unreadable("the first dial does not follow on from the last drum")
        total = counted(drums, total)
    return indicated(total, face.unit.symbol)


def read_dial_caliper(face: Face) -> Indication:
    """The beam has millimetres; or tenths of an inch, which are numbered anew in each inch."""
    edge, symbol = face.sight.one("edge"), face.unit.symbol
    beam = face.printed(face.sight.one("main_scale"), partly=True, until=edge.box.x1)
    numbers, step = beam.numbers(), Fraction(1, 1 if symbol == "mm" else 10)
    if symbol != "mm":
        numbers = {i: i // 10 + n / 10 if i % 10 else n for i, n in numbers.items()}
    turns = graduated(beam, numbers, step=step).under(edge)
    return indicated(geared(turns, face.main_hand()), symbol)


def read_micrometer(face: Face) -> Indication:
    """The sleeve has a tick for each turn. The thimble's numbers rise upwards."""
    view, (symbol, _, division) = face.sight.one("reading"), face.unit
    if not division or symbol not in _THIMBLES:
        raise Unreadable("the frame does not say what a division is")
    turn = _THIMBLES[symbol]

    def turned(inset: Sight, kind: str) -> Measure:
        thimble = graduated(face.printed(inset.one(kind), partly=True), step=-1, turn=turn)
        return thimble.under(inset.one("datum")).times(division)

    sleeve, pitch = face.printed(view.one("sleeve"), partly=True), turn * division
    worth = Fraction(1, 1 if symbol == "mm" else 10)  # an inch sleeve is numbered in tenths
    numbers = {i: number * worth for i, number in sleeve.numbers().items()}
    edge = graduated(sleeve, numbers, step=pitch, turn=None if symbol == "mm" else 1)
    total = geared(edge.under(view.one("edge")), turned(view, "thimble")).value
    for check in face.sight.all("zero_check"):
        total -= (turned(check, "closed_thimble").value + pitch / 2) % pitch - pitch / 2
    return indicated(Measure(total, division), symbol)
