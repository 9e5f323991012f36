"""Questions about the traces on an oscilloscope. Lengths are in ticks: fifths of a division."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from graticule import (
    AnchorOf,
    Answer,
    BoxOf,
    Choice,
    Difference,
    Draw,
    Each,
    FrameOf,
    Legible,
    Params,
    Pointing,
    Problem,
    SegmentOf,
    SetOf,
    Shortcut,
    Step,
    pick_one,
    task,
)
from graticule_catalogue.physics.trace_reading import measured, nearest, phase
from scenes import Caption
from scenes.physics.oscilloscope import (
    MS_PER_DIVISION,
    SHAPES,
    TICKS,
    VOLTS_PER_DIVISION,
    Oscilloscope,
    Wave,
)

LEVELS = (
    "A centred sine wave, measured in whole divisions.",
    "A centred sine wave, measured in fifths of a division.",
    "Any shape of wave, and settings down to 50 mV and 50 µs.",
    "As 3, and the trace is off the centre line.",
    "As 4, with a second trace that has its own setting.",
)
scope = partial(
    task,
    domain="physics",
    scene="oscilloscope",
    prompts="physics_oscilloscope_v1.toml",
    params={"shape": Choice("The shape of the wave.", SHAPES, free=True)},
    levels=LEVELS,
)
trace, setting, tick = Oscilloscope.trace, Oscilloscope.setting, Oscilloscope.tick
EVIDENCE = (
    Pointing(trace()),
    Legible(setting()),
    Pointing(Oscilloscope.KNOB_MARKS, optional=True),
    Difference("half a tick", (tick("x", 0), tick("x", 0.2)), share=0.5),
)
RENDER_MAP: dict[str, Any] = {
    "trace_bboxes_px": Each(BoxOf(trace())),
    "graticule_bbox_px": FrameOf(Oscilloscope.GRATICULE),
}


@scope(families=["formula_evaluation"])
def amplitude(rng: Draw, params: Params) -> Problem:
    """Measure a trace's amplitude, which is half its peak-to-peak voltage."""
    figure, n = _any_scope(rng, params)
    wave, volts = figure.waves[n - 1], figure.volts[n - 1]
    size = rng.decide(range(5, 20 - abs(wave.offset), TICKS if rng.level == 1 else 1))
    figure = _changed(figure, n, amplitude=size)
    value, heights = _scaled(size, volts), [y for _, y in figure.waves[n - 1].outline]
    return Problem(
        figure,
        Answer("number", value, "V", tolerance=_scaled(0.5, volts)),
        BoxOf(trace(n)),
        **_shared(figure, n),
        solution=[
            Step(
                f"From trough to peak, the trace spans {_divisions(2 * size)}. "
                f"The amplitude is half of that, {_divisions(size)}.",
                trace(n),
            ),
            Step(f"CH{n} is set to {volts:g} V per division.", setting(f"CH{n}")),
            Step(f"So the amplitude is {size / TICKS:g} × {volts:g} = {value:g} V."),
        ],
        fitting=[_scaled((max(heights) - min(heights)) / 2, volts)],
        reader=lambda view: measured(view, n).amplitude * volts,
    )


@scope(families=["formula_evaluation"])
def period(rng: Draw, params: Params) -> Problem:
    """Measure the time that one cycle of a trace takes."""
    figure, n = _any_scope(rng, params)
    length = rng.decide(range(10, 41, TICKS if rng.level == 1 else 1))
    figure = _changed(figure, n, period=length)
    value, start, ms = _scaled(length, figure.ms), figure.waves[n - 1].first_rise, figure.ms
    first, second, *_ = _rises(figure.waves[n - 1])
    return Problem(
        figure,
        Answer("number", value, "ms", tolerance=_scaled(0.5, ms)),
        SegmentOf(trace(n)),
        **_shared(figure, n),
        solution=[
            Step(
                f"The trace rises through its middle level {_divisions(start)} from the left edge, "
                f"and next at {(start + length) / TICKS:g}: a cycle is {_divisions(length)}.",
                trace(n),
            ),
            Step(f"The time base is {ms:g} ms per division.", setting("time")),
            Step(f"So the period is {length / TICKS:g} × {ms:g} = {value:g} ms."),
        ],
        fitting=[_scaled(second - first, ms)],
        reader=lambda view: measured(view, n).period * ms,
    )


@scope(
    levels=(
        "Sine waves, a whole number of divisions apart.",
        "Sine waves, any number of fifths of a division apart.",
        "Any shape of wave, with a period that need not be whole divisions.",
        "As 3, and CH1 need not rise on a grid line.",
        "As 4, and the two traces have different middle levels.",
    ),
    families=["formula_evaluation"],
)
def phase_shift(rng: Draw, params: Params) -> Problem:
    """Measure by how many degrees one trace leads or lags another."""
    level, shape = rng.level, _shape(rng, params)
    length = rng.choice((30, 40) if level < 3 else (24, 30, 36, 40))  # ticks are whole degrees
    start, offset = rng.integer(2, 9) if level > 3 else TICKS, rng.choice((-5, 5)) * (level == 5)
    one, two = rng.sample(range(6, 20 - abs(offset), 2), 2)
    volts, ms = (_setting(rng), _setting(rng)), _setting(rng)
    sizes = range(TICKS, length // 2, TICKS) if level == 1 else range(2, length // 2 - 1)
    lead = rng.decide([sign * size for size in sizes for sign in (1, -1)])
    waves = Wave(shape, one, length, start, offset), Wave(shape, two, length, start - lead, -offset)
    value, (a, b) = 360 * lead // length, (_rises(wave)[0] for wave in waves)
    figure = Oscilloscope(waves, volts, ms)
    near = start if lead <= start else start + length  # a rise whose partner is on the screen
    return Problem(
        figure,
        Answer("number", value, "°", tolerance=180 / length),
        SetOf(partial(AnchorOf, anchor="start"), [trace(1), trace(2)]),
        **_shared(figure),
        solution=[
            Step(f"One cycle is {_divisions(length)} long, and stands for 360°.", trace(1)),
            Step(
                f"CH1 rises through its middle level {_divisions(near)} from the left edge. "
                f"The nearest rise of CH2 is {_divisions(abs(lead))} to the "
                f"{'left of that, so CH2 leads' if lead > 0 else 'right of that, so CH2 lags'}.",
                trace(2),
            ),
            Step(f"The phase is 360° × {lead / TICKS:g} / {length / TICKS:g} = {value}°."),
        ],
        fitting=[round(360 * (a - b) / length + 180) % 360 - 180],
        reader=phase,
    )


class _Signal(NamedTuple):
    shape: str
    amplitude: int
    period: int


def _alike_in(*features: str) -> Callable[[Mapping[str, Any]], list[str]]:
    """The options that agree with the trace in some features."""
    return lambda facts: [
        label
        for label, signal in facts["signals"].items()
        if all(signal[name] == facts["waves"][0][name] for name in features)
    ]


@scope(
    levels=(
        "Four options differ in shape, and in amplitude by a division.",
        "Four options differ in amplitude and in period, by a division.",
        "As 2, but by only three fifths of a division.",
        "As 3, and the options give the frequency in place of the period.",
        "Eight options differ in shape too, and the trace is off the centre line.",
    ),
    params={},
    shortcuts=[
        Shortcut("only the amplitude", _alike_in("amplitude"), ceiling=1 / 2),
        Shortcut("only the shape and the period", _alike_in("shape", "period"), ceiling=1 / 2),
    ],
    families=["formula_evaluation", "matching"],
)
def matching_waveform(rng: Draw, params: Params) -> Problem:
    """Pick the description of shape, amplitude and timing that fits a trace."""
    level, volts, ms, start = rng.level, _setting(rng), _setting(rng), rng.integer(2, 9)
    gap, offset = TICKS if level < 3 else 3, rng.choice((-3, -2, 2, 3)) * (level == 5)
    # The two amplitudes, and the two periods, are at least an eighth apart.
    low, short = rng.integer(5, 19 - gap - abs(offset)), rng.integer(10, 7 * gap)
    shapes = rng.sample(SHAPES, 2 if level in (1, 5) else 1)
    periods = (short, short + gap) if level > 1 else (short,)
    options = pick_one(rng, map(_Signal._make, product(shapes, (low, low + gap), periods)))
    shape, size, length = options.correct
    wave, timing = Wave(shape, size, length, start, offset), "period" if level < 4 else "frequency"

    def timed(ticks: int) -> str:
        time = _scaled(ticks, ms)
        hertz = f"{1000 / time:.3g} Hz" if time > 1 else f"{1 / time:.3g} kHz"
        return f"{time:g} ms" if timing == "period" else hertz

    def card(own: _Signal) -> Caption:
        words = f"{own.shape.title()}, {_scaled(own.amplitude, volts):g} V, {timed(own.period)}"
        return Caption((words,), height=16)

    shared = _shared(figure := Oscilloscope((wave,), (volts,), ms, compact=True))
    shared["facts"]["signals"] = {label: own._asdict() for label, own in options.values.items()}
    return options.problem(
        figure,
        card,
        fits=lambda own: Wave(*own, start, offset) == figure.waves[0],
        reader=lambda view: nearest(
            view, {k: Wave(*v, start, offset) for k, v in options.values.items()}
        ),
        **shared | {"prompt_fields": {"timing": timing}},
        solution=[
            Step(f"The trace is a {shape} wave.", trace(1)),
            Step(
                f"Half its height is {_divisions(size)}, and at {volts:g} V per division that is "
                f"an amplitude of {_scaled(size, volts):g} V.",
                setting("CH1"),
            ),
            Step(
                f"A cycle is {_divisions(length)} long, and at {ms:g} ms per division that is "
                f"{_scaled(length, ms):g} ms{f', or {timed(length)}' * (timing != 'period')}.",
                setting("time"),
            ),
            Step(f"Only option {options.label} says all three.", options.card),
        ],
    )


def _shape(rng: Draw, params: Params) -> str:
    return str(params.get("shape", rng.choice(SHAPES if rng.level > 2 else SHAPES[:1])))


def _setting(rng: Draw) -> float:
    return rng.choice(VOLTS_PER_DIVISION if rng.level > 2 else MS_PER_DIVISION[2:])


def _any_scope(rng: Draw, params: Params) -> tuple[Oscilloscope, int]:
    """An oscilloscope at one of `LEVELS`, and the channel to ask about."""
    level, step = rng.level, TICKS if rng.level == 1 else 1
    waves = []
    for sign in rng.sample((1, -1), 2 if level == 5 else 1):
        offset = sign * rng.integer(2, 7) * (level > 3)
        size, length = (
            rng.choice(range(*ends, step)) for ends in ((10, 20 - abs(offset)), (15, 41))
        )
        start = rng.integer(2, 9) if level > 2 else TICKS  # so that a whole cycle follows it
        waves.append(Wave(_shape(rng, params), size, length, start, offset))
    volts = tuple(_setting(rng) for _ in waves)
    return Oscilloscope(tuple(waves), volts, _setting(rng)), rng.integer(1, len(waves))


def _changed(figure: Oscilloscope, channel: int, **changes: Any) -> Oscilloscope:
    waves = list(figure.waves)
    waves[channel - 1] = replace(waves[channel - 1], **changes)
    return replace(figure, waves=tuple(waves))


def _shared(figure: Oscilloscope, channel: int = 1) -> dict[str, Any]:
    """The fields that every problem here has."""
    line = ("solid", "dashed")[channel - 1]
    return {
        "evidence": EVIDENCE,
        "render_map": RENDER_MAP,
        "facts": {
            "waves": [*map(asdict, figure.waves)],
            "ticks_per_division": TICKS,
            "volts_per_division": list(figure.volts),
            "ms_per_division": figure.ms,
            "channel": channel,
        },
        "prompt_fields": {
            "trace": f"the {line} trace (CH{channel})" if figure.waves[1:] else "the trace"
        },
    }


def _scaled(ticks: float, per_division: float) -> float:
    return round(ticks / TICKS * per_division, 6)


def _divisions(ticks: float) -> str:
    return f"{ticks / TICKS:g} division{'s' * (ticks != TICKS)}"


def _rises(wave: Wave) -> list[float]:
    """Where the drawn line leaves its middle level upwards, beyond the left edge."""
    return [x for (x, y), (_, up), *_ in wave.pieces() if x > 0 and y == wave.offset < up]
