"""For any instrument: the roles of its parts, and what must show of them."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scenes.instruments.figure import Instrument
from scenes.instruments.model import Readout
from scenes.parts.units import Exact, printed
from scenes.reading.evidence import Difference, Evidence, Legible, Pointing, Shown


@dataclass(frozen=True)
class Roles:
    """The roles of an instrument's parts, when its drawing has the role `at`."""

    instrument: Instrument
    at: str = "**/instrument"

    def __call__(self, name: str) -> str:
        return f"{self.at}/**/{name}"

    def tick(self, readout: Readout, value: Exact | None = None) -> str:
        return self(f"{readout.name}/tick[{'*' if value is None else printed(value)}]")

    def numeral(self, readout: Readout, value: Exact) -> str:
        return self(f"{readout.name}/numeral[{printed(value)}]")

    @property
    def marked(self) -> str:
        return self(self.instrument.built.marked)

    @property
    def moving(self) -> tuple[str, ...]:
        built, readouts = self.instrument.built, self.instrument.readouts
        indicators = (r.name if r.kind == "digits" else r.indicator for r in readouts)
        return tuple(map(self, dict.fromkeys((built.marked, *built.moving, *indicators))))

    def evidence(self, finest: Exact = 0) -> Iterator[Evidence]:
        """`finest` is the least difference that matters, if more than the resolution."""
        instrument = self.instrument
        yield Shown(self.marked, share=0.4)
        yield Legible(self("legend[*]"), share=0.7, optional=True)
        for i, (readout, value) in enumerate(
            zip(instrument.readouts, instrument.values, strict=True)
        ):
            if readout.kind == "digits":
                yield Shown(self(f"{readout.name}/drum[*]"), share=0.85)
                yield Legible(self(f"{readout.name}/drum[*]/numeral[*]"), least=0)
                continue
            scale, indicator = readout.scale, self(readout.indicator)
            ticks = _nearest(scale.values, value, scale.turn, 8)
            numbered = [v for v in scale.numbered if scale.label(v)]
            # Any two numerals fix an even scale, and an uneven one needs them close by.
            numerals = _nearest(numbered, value, scale.turn, 4 if scale.law else 6)
            yield Legible(tuple(self.tick(readout, v) for v in ticks), least=2)
            yield Legible(tuple(self.numeral(readout, v) for v in numerals), least=readout.numerals)
            if readout.kind == "vernier":
                yield Legible(f"{indicator}/*")
            else:
                yield Pointing(indicator, share=0.25)
            # A coarse hand need only tell which turn the next one is on.
            finer = geared_to(instrument, i)
            if finer and finer.scale.period:
                needed = finer.scale.period * finer.weight / 4
            elif Fraction(value) == ticks[0] and i + 1 < len(instrument.readouts):
                continue  # it rests in a notch
            else:
                needed = max(finest, instrument.range.resolution(instrument.reading))
            low, high = ticks_around(readout, value)
            ends = (self.tick(readout, low), self.tick(readout, wrapped(readout, high)))
            share = min(1.0, abs(float(needed / readout.weight / (high - low))))
            yield Difference(f"{printed(needed)} {instrument.range.scale.unit}", ends, float(share))


def geared_to(instrument: Instrument, i: int) -> Readout | None:
    """The readout after the i-th, if it is geared to it."""
    return next((r for r in instrument.readouts[i + 1 : i + 2] if r.geared), None)


def _nearest(values: Sequence[Exact], to: Exact, period: Exact | None, count: int) -> list[Exact]:
    target, turn = float(to), float(period or math.inf)
    if len(values) > 2 * count:
        place = bisect(values, to)
        around = ((place + k) % len(values) for k in range(-count, count))
        values = [values[i] for i in sorted(around)]
    return sorted(values, key=lambda v: min(gap := abs(float(v) - target), abs(turn - gap)))[:count]


def ticks_around(readout: Readout, value: Exact) -> tuple[Exact, Exact]:
    """The values of the ticks either side of a value."""
    scale = readout.scale
    index = max(0, min(math.floor(scale.divisions_to(value)), scale.divisions - 1))
    return scale.value_at(index), scale.value_at(index + 1)


def wrapped(readout: Readout, value: Exact) -> Exact:
    scale = readout.scale
    return scale.first if scale.turn and value == scale.last else value
