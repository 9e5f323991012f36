"""What must hold of every design of instrument, at every range."""

import math
from fractions import Fraction

from graticule.auditing import instance
from graticule.authoring import View
from graticule.instance.item import Item
from graticule.instance.request import Request
from graticule_catalogue.instruments.analog_instrument.reading import read_instrument
from scenes import Instrument, Rng, Theme
from scenes.instruments.model import combined
from scenes.instruments.pixels import measured


def items(kind, design, own, count, seed=0):
    """Instances of one range of one design: at random; with an odd seed, first at its two ends."""
    pins = {"instrument_type": kind, "design": design, "unit": own.scale.unit}
    ends = [own.steps[0], own.steps[-1]] if own.scale.unit != "time" else []
    wanted = [*(str(own.reading(step)) for step in ends if seed % 2), *[None] * count]
    rng = Rng(kind, design, str(own), seed)
    for reading in wanted[:count]:
        params = pins | ({"reading": reading} if reading else {})
        seeds = iter(lambda: rng.below(10**6), None)
        found = next(
            s for s in seeds if read_instrument.problem(s, None, params).figure.range is own
        )
        yield Item(Request(read_instrument.id, found, params=params))


def faults(item):
    """The audit's checks of one picture, and a reading from pixels that is finer than its own."""
    for name in ("Unique", "Visible", "Reread", "Read back", "Solution"):
        yield from instance.CHECKS[name](item)
    it = item.problem.figure
    scale = it.range.scale

    def off(reading):
        gap = abs(reading - it.reading)
        return min(gap % scale.period, -gap % scale.period) if scale.period else gap

    if off(combined(it.readouts, [float(value) for value in it.values])) > 1e-6:
        yield f"the readouts {it.values} do not make up {it.reading}"
    seen = measured(View(item.scene), it.readouts)
    if off(seen) > max(it.range.resolution(it.reading), scale.step_at(it.reading) / 5):
        yield f"the pixels show {seen:.6g}, not {float(it.reading):g}"


def room_faults(kind, design, ranges):
    """The room that a drawing takes tells nothing of its reading."""
    for own in ranges:
        steps = own.steps[0], own.steps[len(own.steps) // 3], own.steps[-1]
        figures = (
            Instrument(kind, own.reading(step), design=design, range=own, setting=Fraction(i, 3))
            for i, step in enumerate(steps)
        )
        first, *others = (figure.draw(Theme(1)).layout_box for figure in figures)
        if any(math.dist(first, box) > 0.01 for box in others):
            yield f"{own} takes the room {first}, and at other readings {others}"
