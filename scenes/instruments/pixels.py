"""Reads any instrument from its pixels."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from scenegraph import Placement
from scenes.instruments.figure import Instrument
from scenes.instruments.indication import Indication, indication
from scenes.instruments.model import Readout, combined
from scenes.instruments.parts.drums import CARRY
from scenes.reading.pixels import FAINTEST, PointerReader, View
from scenes.reading.projection import key_of
from scenes.reading.sight import Unreadable
from scenes.reading.vernier import VernierReader


def measured(view: View, readouts: Sequence[Readout], at: str = "**/instrument") -> float:
    """The reading that the pixels show."""
    return combined(readouts, [_value(view, readout, at) for readout in readouts])


def measured_indication(
    view: View, instrument: Instrument, at: str = "**/instrument"
) -> Indication:
    """The instrument says where to look, and the pixels give the reading."""
    reading, shown = Fraction(measured(view, instrument.readouts, at)), indication(instrument)
    if instrument.range.parts == 1:  # it is read only to a tick
        reading = Fraction(round(reading / shown.division) * shown.division)
    return replace(shown, reading=reading % shown.turn if shown.turn else reading)


def _value(view: View, readout: Readout, at: str) -> float:
    scale, role = readout.scale, f"{at}/**/{readout.name}"
    indicator = f"{at}/**/{readout.indicator}"
    if readout.kind == "digits":
        return _digits(view, role)
    if readout.kind == "vernier":
        return VernierReader(f"{role}/tick[*]", f"{indicator}/tick[*]", scale.unit).measure(view)
    period = float(scale.turn) if scale.turn else None
    reader = PointerReader(f"{role}/tick[*]", indicator, 0, kind=readout.kind, period=period)
    seen = reader.measure(view)
    return min(map(float, scale.values), key=lambda v: abs(v - seen)) if readout.notched else seen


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
