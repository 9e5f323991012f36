"""For any instrument: what must show, how to read its pixels, and its worked solution."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scenegraph import Placement
from scenes import Instrument
from scenes.instruments.model import Readout, combined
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
            finer = next((r for r in it.readouts[i + 1 : i + 2] if r.geared), None)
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
        for readout, value in zip(it.readouts, it.values, strict=True):
            called = readout.called[0].upper() + readout.called[1:]
            if readout.kind == "digits":
                yield Step(f"{called} have passed {math.floor(value)}.", self(readout.name))
                continue
            low, high = _division(readout, value)
            place = f"at {printed(value)}"
            if value not in (low, high):
                place = f"between {printed(low)} and {printed(high)}, at about "
                place += printed(round(float(value), _places(high - low)))
            worth = f"; each division is {printed(high - low)} {readout.scale.unit}".rstrip()
            if abs(readout.weight) != 1 and unit != "time":
                worth += (
                    f", and 1 on this scale is worth {printed(abs(float(readout.weight)))} {unit}"
                )
            yield Step(
                f"{called} is {place}{worth}.", self(readout.indicator), self.tick(readout, low)
            )
        stated = it.stated(it.reading)
        yield Step(
            f"The time is {stated}." if unit == "time" else f"The reading is {stated} {unit}."
        )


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
    """The number that a register shows, and half a unit more if it rests there."""
    trace, total, rolling = view.trace(f"{role}/drum[*]/numeral[*]"), 0, False
    for drum in view.scene.select(f"{role}/drum[*]"):
        digits = view.scene.select(f"{drum.address}/numeral[*]")
        shown: Placement = min(digits, key=lambda digit: abs(digit.node.matrix.f + 1e-6))
        x0, y0, x1, y1 = map(round, shown.bbox or (0, 0, 0, 0))
        if (trace[y0:y1, x0:x1] > FAINTEST).sum() < 10:
            raise Unreadable(f"no digit shows on {drum.address}")
        total += int(key_of(shown)) * 10 ** int(key_of(drum))
        rolling |= len(digits) > 1
    return total + (0 if rolling else 0.45)
