"""What an instrument shows, as questions take it and as a reader recovers it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from scenes.instruments.figure import Instrument
from scenes.instruments.model import stated
from scenes.parts.units import Exact, convert
from scenes.reading.sight import Unreadable, only
from scenes.reading.states import unseen


@dataclass(frozen=True)
class Indication:
    """A reading, which for a clock is in minutes past twelve, and a division's worth there.

    band: the ends of any target band.
    seconds: it is a clock with a second hand.
    turn: the reading at which it starts again.
    numbered, times: the values of a lone scale's numerals, and the multiplier that they need.
    instrument: what is drawn. A reread has none, since it cannot tell the type.
    """

    reading: Any  # exact as drawn, and `Near` as measured
    unit: str
    division: Exact
    band: tuple[Exact, ...] = ()
    seconds: bool = False
    turn: Exact | None = unseen(None)
    numbered: tuple[Exact, ...] = unseen(())
    times: Exact = unseen(1)
    instrument: Instrument | None = unseen(None)

    @property
    def marked(self) -> str:
        """The name of the part that gives the reading."""
        return self.instrument.built.marked if self.instrument else "*"

    @property
    def strays(self) -> bool:
        """Whether the reading is outside the band."""
        if not self.band:
            raise Unreadable("a gauge has no band")
        return not self.band[0] <= self.reading <= self.band[1]

    def apart(self, value: Exact) -> float:
        """How far a value is from the reading, the shorter way round."""
        gap = abs(float(self.reading - value))
        return min(gap, abs(float(self.turn or math.inf) - gap))


def indication(instrument: Instrument) -> Indication:
    scale, reading = instrument.range.scale, instrument.reading
    return Indication(
        reading,
        scale.unit,
        scale.step_at(reading),
        band=getattr(instrument.built, "target", None) or (),
        seconds=instrument.range.has_seconds,
        turn=scale.period,
        numbered=scale.numbered,
        times=scale.times,
        instrument=instrument,
    )


class Between(NamedTuple):
    """A reading, the values of the numerals either side, and the multiplier that those need."""

    low: Exact
    reading: Any
    high: Exact
    times: Exact


def between(shown: Indication) -> Between:
    spans = (span for span in pairwise(shown.numbered) if span[0] <= shown.reading < span[1])
    low, high = only(spans, "pair of numerals round the reading")
    return Between(low, shown.reading, high, shown.times)


def truth(shown: Indication) -> dict[str, Any]:
    """What the rubric grades by, which is also a well-formed reply but for its confidence."""
    instrument, reading = shown.instrument, stated(shown.reading, shown.unit, seconds=shown.seconds)
    reply = {"instrument_type": instrument and instrument.instrument_type, "reading": reading}
    reply["unit"] = shown.unit
    if not instrument or shown.unit == "time":
        return reply | {"scale_max": None, "scale_min": None, "division": 1, "alternates": []}
    scale = instrument.range.scale
    sizes = {"scale_max": scale.last, "scale_min": scale.first, "division": shown.division}
    numbers = {name: stated(size) for name, size in sizes.items()}
    return reply | numbers | {"alternates": [*_alternates(instrument)]}


def _alternates(instrument: Instrument) -> Iterator[dict[str, Any]]:
    """The same on each other printed scale, and in each other unit that the ticks fairly give."""
    main, others, also = instrument.range.scale, instrument.range.others, instrument.range.also
    for scale, unit in (*((s, s.unit) for s in others), *((main, unit) for unit in also)):
        value = convert(instrument.reading, main.unit, unit)
        first, last = (convert(end, scale.unit, unit) for end in (scale.first, scale.last))
        rate = (last - first) / (scale.last - scale.first)
        step = scale.step_at(convert(value, unit, scale.unit)) * rate
        places = 3 - math.floor(math.log10(step))
        sizes = {"scale_max": last, "scale_min": first, "division": step}
        numbers = {name: stated(round(size, places + 3)) for name, size in sizes.items()}
        yield {"unit": unit, "reading": stated(round(value, places)), **numbers}
