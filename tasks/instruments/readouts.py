"""For any instrument: what must show, how to read its pixels, and its worked solution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from scenegraph import Placement
from scenes import Instrument
from scenes.instruments.model import Readout, combined
from scenes.parts.drums import CARRY
from scenes.units import Exact, printed
from tasks.core import (
    Difference,
    Legible,
    PointerReader,
    Pointing,
    Shown,
    Step,
    Unreadable,
    VernierReader,
    View,
)
from tasks.core.evidence import Evidence
from tasks.core.projection import key_of
from tasks.core.readers import FAINTEST


@dataclass(frozen=True)
class Roles:
    """The roles of an instrument's parts, when its drawing has the role `at`."""

    it: Instrument
    at: str = "**/instrument"

    def __call__(self, name: str) -> str:
        return f"{self.at}/**/{name}"

    def tick(self, readout: Readout, value: Exact | None = None) -> str:
        return self(f"{readout.name}/tick[{'*' if value is None else printed(value)}]")

    @property
    def marked(self) -> str:
        return self(self.it.built.marked)

    @property
    def moving(self) -> tuple[str, ...]:
        built, readouts = self.it.built, self.it.readouts
        indicators = (r.name if r.kind == "digits" else r.indicator for r in readouts)
        return tuple(map(self, dict.fromkeys((built.marked, *built.moving, *indicators))))

    def evidence(self) -> Iterator[Evidence]:
        it = self.it
        yield Shown(self.marked, share=0.4)
        yield Legible(self("legend[*]"), share=0.7, optional=True)
        for i, (readout, value) in enumerate(zip(it.readouts, it.values, strict=True)):
            if readout.kind == "digits":
                yield Shown(self(f"{readout.name}/drum[*]"), share=0.85)
                yield Legible(self(f"{readout.name}/drum[*]/numeral[*]"), least=0)
                continue
            scale, indicator = readout.scale, self(readout.indicator)
            ticks = _nearest(scale.values, value, scale.period, 8)
            numerals = _nearest(
                [v for v in scale.numbered if scale.label(v)], value, scale.period, 4
            )
            yield Legible(tuple(self.tick(readout, v) for v in ticks), least=2)
            names = (self(f"{readout.name}/numeral[{printed(v)}]") for v in numerals)
            yield Legible(tuple(names), least=readout.numerals)
            if readout.kind == "vernier":
                yield Legible(f"{indicator}/*")
            else:
                yield Pointing(indicator, share=0.25)
            # A coarse hand need only tell which turn the next one is on.
            finer = _finer(it, i)
            if finer and finer.scale.period:
                needed = finer.scale.period * finer.weight / 4
            elif Fraction(value) == ticks[0] and i + 1 < len(it.readouts):
                continue  # it rests in a notch
            else:
                needed = it.range.resolution(it.reading)
            low, high = _division(readout, value)
            ends = (self.tick(readout, low), self.tick(readout, _wrapped(readout, high)))
            share = min(1.0, abs(float(needed / readout.weight / (high - low))))
            yield Difference(f"{printed(needed)} {it.range.scale.unit}", ends, float(share))

    def solution(self) -> Iterator[Step]:
        it, unit = self.it, self.it.range.scale.unit
        name = it.instrument_type.replace("_", " ").replace("ph ", "pH ")
        read = "" if unit == "time" else f", read in {unit}"
        yield Step(f"This is a{'n' * (name[0] in 'aeiou')} {name}{read}. {it.built.remark}".strip())
        *steps, last = _time_sentences(it) if unit == "time" else _sentences(it)
        for readout, value, words in zip(it.readouts, it.values, steps, strict=True):
            sentence = f"{readout.called[0].upper()}{readout.called[1:]} {words}."
            if readout.kind == "digits":
                yield Step(sentence, self(readout.name))
            else:
                low, _ = _division(readout, value)
                yield Step(sentence, self(readout.indicator), self.tick(readout, low))
        yield Step(last)


def _sentences(it: Instrument) -> Iterator[str]:
    """What to say of each readout, after its name; and then the conclusion."""
    unit, terms = it.range.scale.unit, []
    for i, (readout, value) in enumerate(zip(it.readouts, it.values, strict=True)):
        worth, finer = value * readout.weight, _finer(it, i)
        if finer and finer.scale.period:
            turn = finer.scale.period * finer.weight
            turns, part = divmod(Fraction(worth), turn)
            worth = turns * turn
            place = _coarse_place(readout, value, finer, (turns + 1) * turn, part / turn)
            as_shown = readout.kind == "digits" and readout.weight == 1
            yield f"{place}{'' if as_shown else f', which counts as {_plain(worth)}'} {unit}"
        elif readout.kind == "digits":
            yield f"have passed {math.floor(value)}"
        else:
            yield _fine_place(readout, value, unit)
        terms.append(worth)
    geared = any(r.geared for r in it.readouts[1:]) and sum(terms) == it.reading
    working = f"{' + '.join(map(_plain, terms))} = " if geared and min(terms) >= 0 else ""
    yield f"The reading is {working}{it.stated(it.reading)} {unit}."


def _fine_place(readout: Readout, value: Exact, unit: str) -> str:
    low, high = _division(readout, value)
    place = f"at {printed(value)}"
    if value not in (low, high):
        place = f"between {printed(low)} and {printed(high)}, at about "
        place += printed(round(float(value), _places(high - low)))
    worth = f"each division is {printed(high - low)} {readout.scale.unit}".rstrip()
    if abs(readout.weight) != 1:
        worth += f", and 1 on this scale is worth {printed(abs(float(readout.weight)))} {unit}"
    return f"is {place}; {worth}"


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
    low, high = _division(readout, value)
    if value == low:
        return f"is at {printed(low)}"
    after = printed(high)
    if _wrapped(readout, high) != high and readout.scale.label(high) == "0":
        after = "0"
    if turned > CARRY and high * readout.weight == coming:
        return f"is almost at {after}, {waiting}, so take {printed(low)}"
    return f"is between {printed(low)} and {after}"


def _time_sentences(it: Instrument) -> Iterator[str]:
    """As `_sentences`, for an hour hand, a minute hand and perhaps a second hand."""
    hours, minutes, *seconds = it.values
    hour, minute = math.floor(hours) or 12, math.floor(minutes)
    place = f"between {hour} and {hour % 12 + 1}"
    if minutes < 5:
        place = f"just past {hour}" if minutes else f"at {hour}"
    elif minutes > 55:
        place = f"almost at {hour % 12 + 1} but has not reached it"
    yield f"is {place}, so the hour is {hour}"
    if minutes == minute:
        yield f"is at {_counted(minute, 'minute')} past the hour"
    else:
        nearer = "" if seconds else f", nearer {round(minutes)}"
        yield f"is between {minute} and {minute + 1} minutes past the hour{nearer}"
    yield from (f"is at {_counted(math.floor(second), 'second')}" for second in seconds)
    how = "In hours and whole minutes" if seconds else "To the nearest minute"
    yield f"{how}, the time is {it.stated(it.reading)}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _finer(it: Instrument, i: int) -> Readout | None:
    """The readout after the i-th, if it is geared to it."""
    return next((r for r in it.readouts[i + 1 : i + 2] if r.geared), None)


def _plain(number: Exact) -> str:
    """Never with an exponent."""
    return f"{Decimal(printed(number)):f}"


def _places(step: Exact) -> int:
    return max(len(printed(step).partition(".")[2]) + 1, 1)


def _nearest(values: Sequence[Exact], to: Exact, period: Exact | None, count: int) -> list[Exact]:
    target, turn = float(to), float(period or math.inf)
    return sorted(values, key=lambda v: min(gap := abs(float(v) - target), abs(turn - gap)))[:count]


def _division(readout: Readout, value: Exact) -> tuple[Exact, Exact]:
    """The values of the ticks either side of a value."""
    scale = readout.scale
    index = max(0, min(math.floor(scale.divisions_to(value)), scale.divisions - 1))
    return scale.value_at(index), scale.value_at(index + 1)


def _wrapped(readout: Readout, value: Exact) -> Exact:
    scale = readout.scale
    return scale.first if value - scale.first == scale.period else value


def measured(view: View, readouts: Sequence[Readout], at: str = "**/instrument") -> float:
    """The reading that the pixels show."""
    values = []
    for readout in readouts:
        scale, own, indicator = (
            readout.scale,
            f"{at}/**/{readout.name}",
            f"{at}/**/{readout.indicator}",
        )
        if readout.kind == "digits":
            values.append(_digits(view, own))
        elif readout.kind == "vernier":
            step = float(scale.step_at(scale.first))
            values.append(
                VernierReader(f"{own}/tick[*]", f"{indicator}/tick[*]", "", step).measure(view)
            )
        else:
            period = (
                float(scale.last - scale.first)
                if scale.last - scale.first == scale.period
                else None
            )
            reader = PointerReader(f"{own}/tick[*]", indicator, 0, kind=readout.kind, period=period)
            values.append(reader.measure(view))
    return combined(readouts, values)


def _digits(view: View, role: str) -> float:
    """The middle of the values at which a register looks as it does, at rest or rolling."""
    trace, total = view.trace(f"{role}/drum[*]/numeral[*]"), 0
    part = CARRY / 2
    for drum in view.scene.select(f"{role}/drum[*]"):
        digits = view.scene.select(f"{drum.address}/numeral[*]")
        shown: Placement = min(digits, key=lambda digit: abs(digit.node.matrix.f + 1e-6))
        x0, y0, x1, y1 = map(round, shown.bbox or (0, 0, 0, 0))
        if (trace[y0:y1, x0:x1] > FAINTEST).sum() < 10:
            raise Unreadable(f"no digit shows on {drum.address}")
        total += int(key_of(shown)) * 10 ** int(key_of(drum))
        if len(digits) > 1:  # the digit that shows most is either leaving or arriving
            part = (CARRY + 1) / 2 - (shown != digits[0])
    return float(total + part)
