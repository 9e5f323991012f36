"""Reads the instruments in which one scale gives the reading."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import shapely

from scenes.instruments.indication import Indication
from scenes.instruments.reread.face import ACCURACY, Face, indicated
from scenes.instruments.reread.legends import LETTERS, Unit, unit_of
from scenes.instruments.reread.scales import Graduated, Measure, graduated
from scenes.instruments.reread.ticks import Round, corners
from scenes.parts.units import convert
from scenes.reading.sight import Sight, Unreadable, only


def read_plain(face: Face) -> Indication:
    """One indicator against a scale, and against any second scale, which must agree."""
    kind = next((kind for kind in _INDICATORS if face.sight.all(kind)), None)
    if kind is None:
        raise Unreadable("nothing points at the scale")
    indicator, rows, found = face.sight.one(kind), face.rows(), []
    if len(face.units) < len({id(row.ticks) for row in rows}):
        raise Unreadable("a scale has no unit")
    for row in rows:
        unit = face.units[row.beside([*face.units])]
        letters = {k: Fraction(v, unit.times) for k, v in LETTERS.get(unit.symbol, {}).items()}
        bearings = unit.symbol == "°" and kind == "index"
        turn = Fraction(360, unit.times) if bearings else None
        scale = graduated(row, row.numbers(letters), turn=turn)
        found.append((scale, unit))
    (scale, unit), *others = found
    shown = _INDICATORS[kind](scale, indicator).times(unit.times)
    for second, (symbol, _, _) in others:
        same = shown.value if symbol == unit.symbol else convert(shown.value, unit.symbol, symbol)
        if not min(second.numbered) <= same <= max(second.numbered):
            continue  # it may stop short of the first
        other = _INDICATORS[kind](second, indicator)
        if abs(other.value - same) > other.division / 3:
            raise Unreadable(f"the scales in {unit.symbol} and {symbol} disagree")
    strips = ([scale.at(p).value * unit.times for p in corners(b)] for b in face.sight.all("band"))
    return replace(
        indicated(shown, unit.symbol),
        band=next(((min(strip), max(strip)) for strip in strips), ()),
        numbered=tuple(value * unit.times for value in scale.numbered),
        times=unit.times,
    )


def _needle(scale: Graduated, needle: Sight) -> Measure:
    if needle.text not in ("", "N"):
        raise Unreadable(f"the needle's end is lettered {needle.text}")
    return scale.under(needle)


def _meniscus(scale: Graduated, surface: Sight) -> Measure:
    """A liquid is read midway between the walls."""
    middle = shapely.LineString(only(surface.outlines, "surface")).interpolate(0.5, normalized=True)
    return scale.at(complex(middle.x, middle.y))


def _between(ends: Sequence[Measure]) -> Measure:
    if len(ends) < 2:
        raise Unreadable("a distance needs two ends")
    return max(ends)._replace(value=max(ends).value - min(ends).value)


def _levels(scale: Graduated, surfaces: Sight) -> Measure:
    return _between([_meniscus(scale, surface) for surface in surfaces.marks])


def _length(scale: Graduated, thing: Sight) -> Measure:
    left, y, right, _ = thing.shape.bounds
    return _between([scale.at(complex(x, y)) for x in (left, right)])


def _seal(scale: Graduated, seal: Sight) -> Measure:
    """At the front of the ring that touches the barrel."""
    points, offset = corners(seal), scale.ticks.track.offset
    wall = max(map(offset, points))
    touching = (point for point in points if offset(point) > wall - 0.1)
    way = scale.values[1] - scale.values[0]
    return scale.at(min(touching, key=lambda point: scale.ticks.count(point) * way))


def _angle(scale: Graduated, arc: Sight) -> Measure:
    """Along the arc that marks it, which may go more than halfway round."""
    along = [scale.at(point) for point in corners(arc)]
    turns = ((b.value - a.value + 180) % 360 - 180 for a, b in pairwise(along))
    return along[0]._replace(value=abs(sum(turns, Fraction(0))))


_INDICATORS: dict[str, Callable[[Graduated, Sight], Measure]] = {
    "arc": _angle,
    "object": _length,
    "levels": _levels,
    "level": _meniscus,
    "seal": _seal,
    "index": Graduated.under,
    "pointer/line": Graduated.under,
    "pointer": _needle,
}


def read_protractor(face: Face) -> Indication:
    scale = graduated(face.printed(face.sight.one("scale")))
    arms = [arm for arm in face.sight.one("arms").marks if len(corners(arm)) == 2]
    first, *_, last = corners(face.sight.one("arc"))
    ends, marked = (scale.under(arm) for arm in arms), (scale.at(end) for end in (first, last))
    if not (len(arms) == 2 and all(map(_agree, sorted(ends), sorted(marked)))):
        raise Unreadable("the arc does not run from one arm to the other")
    return read_plain(face)


def _agree(one: Measure, other: Measure) -> bool:
    return abs(one.value - other.value) < ACCURACY * one.division


def read_switched(face: Face) -> Indication:
    """A switch, or the terminal that holds a lead, picks a row and says what its end is worth."""
    selector = face.sight.one("selector")
    marks = selector.all("lead") or [selector.one("mark").nearest(selector.all("tick"))]
    chosen = (mark.nearest(selector.texts) for mark in marks)
    label = only((label for label in chosen if label.text != "−"), "range")  # "−" is common
    ohms, unit = re.fullmatch(r"Ω×(10*)(k?)", label.text), unit_of(label)
    symbol, _, top = unit or Unit("Ω", 1, Fraction(0))
    captions = [c for c in face.sight.without("selector").all("legend") if len(c.text) <= 4]
    rows = [graduated(row) for row in face.rows() if symbol[-1] in row.beside(captions).text]
    if ohms:
        scale, worth = only(rows, "ohms scale"), Fraction(int(ohms[1]) * (1000 if ohms[2] else 1))
    else:
        worths = ((row, top / max(row.values)) for row in rows)
        fitting = (pair for pair in worths if pair[1] and math.log10(pair[1]).is_integer())
        scale, worth = only(fitting, f"scale for the range {label.text}")
    return indicated(scale.under(face.sight.one("pointer")).times(worth), symbol)


def read_balanced(face: Face) -> Indication:
    """Numerals count divisions both ways from the top, and are negative on the minus side."""
    row, sign = face.printed(face.sight.one("scale")), face.sight.all("sign")[0]
    track, division = row.ticks.track, face.unit.amount
    if not (isinstance(track, Round) and division):
        raise Unreadable("a balanced dial is round, and says what a division is")
    plus = (sign.center[0] - track.center.real) * (1 if sign.text == "+" else -1)
    sides = {i: plus * (n.center[0] - track.center.real) for i, n in row.numerals.items()}
    scale = graduated(row, {i: n if sides[i] > 0 else -n for i, n in row.numbers().items()})
    value, step, turn = scale.under(face.sight.one("pointer"))
    signed = value - turn if turn and value > turn / 2 else value
    return indicated(Measure(signed, step).times(division), face.unit.symbol)
