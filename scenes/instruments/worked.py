"""The worked solution of any instrument's reading."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from scenes.instruments.figure import Instrument, parse_reading
from scenes.instruments.model import Readout, stated
from scenes.instruments.parts.drums import CARRY
from scenes.instruments.roles import Roles, geared_to, ticks_around, wrapped
from scenes.meaning.notes import Step
from scenes.meaning.words import plural
from scenes.parts.units import Exact, printed

_SPELT = {"in": "inches", "kn": "knots", "°": "degrees", "rad": "radians", "%": "per cent"}
_SPELT |= {"A": "amperes", "tank": "fractions of a tank", "pH": "pH units"}


def spelt(unit: str) -> str:
    """A unit as it follows "in"."""
    return _SPELT.get(unit, unit)


def worked(roles: Roles) -> Iterator[Step]:
    instrument, unit = roles.instrument, roles.instrument.range.scale.unit
    name = str(instrument)
    read = "" if unit in ("time", "pH") else f", read in {spelt(unit)}"
    article = "an" if name[0] in "aeiou" else "a"
    yield Step(f"This is {article} {name}{read}. {instrument.built.remark}".strip())
    *steps, last = _time_sentences(instrument) if unit == "time" else _sentences(instrument)
    for readout, value, words in zip(instrument.readouts, instrument.values, steps, strict=True):
        sentence = f"{readout.called[0].upper()}{readout.called[1:]} {words}."
        if readout.kind == "digits":
            yield Step(sentence, roles(readout.name))
        else:
            low, _ = ticks_around(readout, value)
            yield Step(sentence, roles(readout.indicator), roles.tick(readout, low))
    yield Step(last)


def _sentences(instrument: Instrument) -> Iterator[str]:
    """What to say of each readout, after its name; and then the conclusion."""
    unit, terms = instrument.range.scale.unit, []
    for i, (readout, value) in enumerate(zip(instrument.readouts, instrument.values, strict=True)):
        worth, finer = value * readout.weight, geared_to(instrument, i)
        if finer and finer.scale.period:
            turn = finer.scale.period * finer.weight
            turns, part = divmod(Fraction(worth), turn)
            worth = turns * turn
            place = _coarse_place(readout, value, finer, (turns + 1) * turn, part / turn)
            yield f"{place}, which counts as {amount(worth, unit)}"
        elif readout.kind == "digits":
            yield f"have passed {math.floor(value)}"
        elif readout.kind == "vernier":
            yield _vernier_place(value, instrument.range.resolution(0))
        else:
            yield _fine_place(readout, value, unit, last=i + 1 == len(instrument.readouts))
        terms.append(worth)
    working = " + ".join(map(plain, terms)).replace("+ -", "− ") + " = "
    shown = len(terms) > 1 and sum(terms) == instrument.reading
    yield f"The reading is {working if shown else ''}{amount(instrument.reading, unit)}."


def _vernier_place(value: Exact, least_count: Exact) -> str:
    whole, part = divmod(value, 1)
    place = f"between {whole} and {whole + 1} mm" if part else f"at {whole} mm"
    count = part // least_count
    steps = f"{count} × {plain(least_count)} = {plain(part)} mm"
    return f"is {place}, and vernier tick {count} lines up, which adds {steps}"


def _fine_place(readout: Readout, value: Exact, unit: str, *, last: bool) -> str:
    low, high = ticks_around(readout, value)
    place = f"is at {plain(value)}"
    if value not in (low, high):
        place = f"is between {plain(low)} and {plain(high)}, at about {plain(value)}"
    if last or value not in (low, high):
        place += f"; each division is {amount(high - low, readout.scale.unit)}"
    if (worth := max(readout.weight, -readout.weight)) != 1:
        place += f", and 1 on this scale is worth {amount(worth, unit)}"
    return place


def amount(number: Exact, unit: str) -> str:
    after = {"°": "°", "%": "%", "kn": " knots", "tank": " of a tank"}.get(unit, f" {unit}")
    return f"{plain(number)}{after}".rstrip()


def worded(reading: Exact, unit: str) -> str:
    """A reading with its unit, as it would be written."""
    if unit == "time":
        return str(stated(reading, unit)).removeprefix("0")
    words = f"pH {plain(reading)}" if unit == "pH" else amount(reading, unit)
    return words.replace("-", "−")


def unworded(words: str) -> Exact:
    """The reading in what `worded` gives."""
    return parse_reading(re.findall(r"−?[\d.:]+", words)[0])


def _coarse_place(
    readout: Readout, value: Exact, finer: Readout, coming: Exact, turned: Fraction
) -> str:
    """Where a geared readout stands, when the next has `turned` that share of the way round."""
    waiting = f"but {finer.called} has not yet come round to zero"
    if readout.kind == "digits":
        whole = math.floor(value)
        if turned > CARRY:
            return f"are rolling on from {whole}, {waiting}, so they stand at {whole}"
        return f"show {whole}"
    low, high = ticks_around(readout, value)
    if value == low:
        return f"is at {printed(low)}"
    after = printed(high)
    if wrapped(readout, high) != high and readout.scale.label(high) == "0":
        after = "0"
    if turned > CARRY and high * readout.weight == coming:
        return f"is almost at {after}, {waiting}, so take {printed(low)}"
    return f"is between {printed(low)} and {after}"


def _time_sentences(instrument: Instrument) -> Iterator[str]:
    """As `_sentences`, for an hour hand, a minute hand and perhaps a second hand."""
    hours, minutes, *seconds = instrument.values
    hour, minute = math.floor(hours) or 12, math.floor(minutes)
    place = f"between {hour} and {hour % 12 + 1}"
    if minutes < 5:
        place = f"just past {hour}" if minutes else f"at {hour}"
    elif minutes > 55:
        place = f"almost at {hour % 12 + 1} but has not reached it"
    yield f"is {place}, so the hour is {hour}"
    if minutes == minute:
        yield f"is at {plural(minute, 'minute')} past the hour"
    else:
        nearer = "" if seconds else f", nearer {round(minutes)}"
        yield f"is between {minute} and {minute + 1} minutes past the hour{nearer}"
    yield from (f"is at {plural(math.floor(second), 'second')}" for second in seconds)
    how = "In hours and whole minutes" if seconds else "To the nearest minute"
    yield f"{how}, the time is {instrument.stated(instrument.reading)}."


def plain(number: Exact) -> str:
    """Never with an exponent."""
    return f"{Decimal(f'{float(number):.13g}'):f}"
