"""Questions about the traces on an oscilloscope. Lengths are in ticks: fifths of a division."""

from dataclasses import asdict, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from graticule import (
    AnchorOf,
    Answer,
    BoxOf,
    Cards,
    Choice,
    Draw,
    Found,
    Posed,
    SceneKind,
    SegmentOf,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    pick_one,
    plural,
)
from scenes import Caption, Oscilloscope, Wave
from scenes.physics.oscilloscope.reading import measure_traces, read_scope
from scenes.physics.oscilloscope.screen import REACH, SHAPES, TICKS
from scenes.physics.oscilloscope.signals import (
    LEVELS,
    SHIFTS,
    Level,
    lookalike,
    random_scope,
    shifted_pair,
)

SCENE = [
    "The picture shows an oscilloscope's screen and its settings. A division is one grid square, "
    "and the small ticks mark fifths of one.",
    "This oscilloscope's settings are given per division (one grid square). Ticks on the centre "
    "lines split each division into five.",
    "Here is an oscilloscope display with its settings. Each grid square is one division, with "
    "five small ticks to a division.",
]
oscilloscope = SceneKind(
    "physics",
    "oscilloscope",
    reread=read_scope,
    measure=measure_traces,
    levels=LEVELS,
    prompts={"scene": SCENE},
    params={"shape": Choice("The shape of the wave.", SHAPES, free=True)},
    families=["formula_evaluation"],
    version=2,
    things={"**/trace[*]": "trace"},
)


def _scaled(ticks: float, per_division: float) -> float:
    return round(ticks / TICKS * per_division, 6)


def _divisions(ticks: float) -> str:
    return plural(ticks / TICKS, "division")


def _measuring(feature: str) -> SceneKind:
    bare = Shortcut("no setting", lambda f: [f["waves"][f["channel"] - 1][feature] / TICKS], 0.02)
    return oscilloscope.but(sample=partial(_one_trace, feature), shortcuts=[bare])


def _one_trace(feature: str, rng: Draw, level: Level) -> Posed:
    """A trace to ask about, whose "amplitude" or "period" is drawn evenly."""
    scope = random_scope(rng, level)
    waves, i = [*scope.waves], rng.below(len(scope.waves))
    ends = (5, REACH - abs(waves[i].offset)) if feature == "amplitude" else (10, level.longest + 1)
    if level.likeness:
        waves[i] = replace(waves[i], period=rng.integer(10, level.longest))
    size: Any = rng.decide(range(*ends, level.step))
    waves[i] = replace(waves[i], **{feature: size})
    if level.likeness:
        waves[1 - i] = lookalike(rng, waves[i], level.likeness)
    words = ("the solid trace (CH1)", "the dashed trace (CH2)")[i] if waves[1:] else "the trace"
    given = {"trace": Told(i + 1, words)}
    return Posed(replace(scope, waves=tuple(waves)), given, facts={"channel": i + 1})


AMPLITUDE = asking(
    "What is the amplitude of $trace, in volts? The amplitude is half the peak-to-peak voltage. "
    "Read the trace's top and bottom to the nearest small tick.",
    "Find the amplitude of $trace in volts: half the voltage between its lowest and highest "
    "levels. Read each level to the nearest fifth of a division.",
    "Read the highest and lowest levels of $trace to the nearest small tick, and give its "
    "amplitude (half of peak-to-peak, not RMS) in volts.",
    answer=["the amplitude in volts, as a number", "the number of volts"],
    annotation=["the whole of $trace", "all of $trace, from its peaks to its troughs"],
    example=[0.36, 1.3, 4.4, 17],
)


@_measuring("amplitude").task(AMPLITUDE)
def amplitude(scope: Oscilloscope, trace: int) -> Found:
    """Measure a trace's amplitude, which is half its peak-to-peak voltage."""
    size, volts = scope.waves[trace - 1].amplitude, scope.volts[trace - 1]
    value, role = _scaled(size, volts), scope.trace(trace)
    spans = f"From trough to peak, the trace spans {_divisions(2 * size)}."
    steps = [
        Step(f"{spans} The amplitude is half of that, {_divisions(size)}.", role),
        Step(f"CH{trace} is set to {volts:g} V per division.", scope.setting(f"CH{trace}")),
        Step(f"So the amplitude is {size / TICKS:g} × {volts:g} = {value:g} V."),
    ]
    return Found(Answer("number", value, "V", _scaled(0.5, volts)), BoxOf(role), steps)


PERIOD = asking(
    "What is the period of $trace, in milliseconds? Read the length of a cycle to the nearest "
    "small tick.",
    "How many milliseconds does one full cycle of $trace take? Measure its length to the nearest "
    "fifth of a division.",
    "Measure one complete cycle of $trace to the nearest small tick, and give the period in "
    "milliseconds.",
    answer=["the period in milliseconds, as a number", "the number of milliseconds"],
    annotation=[
        "the cycle between the first two points where $trace rises through its middle level "
        "(ignore one on the grid's left edge)",
        "one cycle, from the leftmost point inside the grid's edges where $trace rises through its "
        "middle level to the next such point",
    ],
    example=[0.46, 2.3, 8.4, 27],
)


def _rises(ticks: int) -> str:
    return f"rises through its middle level {_divisions(ticks)} from the left edge"


@_measuring("period").task(PERIOD)
def period(scope: Oscilloscope, trace: int) -> Found:
    """Measure the time that one cycle of a trace takes."""
    wave, role, ms = scope.waves[trace - 1], scope.trace(trace), scope.ms
    start, length, value = wave.first_rise, wave.period, _scaled(wave.period, ms)
    rises = f"The trace {_rises(start)}, and next at {(start + length) / TICKS:g}"
    steps = [
        Step(f"{rises}: a cycle is {_divisions(length)}.", role),
        Step(f"The time base is {ms:g} ms per division.", scope.setting("time")),
        Step(f"So the period is {length / TICKS:g} × {ms:g} = {value:g} ms."),
    ]
    return Found(Answer("number", value, "ms", _scaled(0.5, ms)), SegmentOf(role), steps)


PHASE = asking(
    "CH1 (solid) and CH2 (dashed) have the same frequency. What is the phase of CH2 relative to "
    "CH1, from -180 to 180 degrees? It is positive if CH2 leads, rising through its middle level "
    "to the left of the nearest such rise of CH1, and negative if CH2 lags. Read the shift and the "
    "period to the nearest small tick.",
    "The solid trace (CH1) and the dashed trace (CH2) have the same period. By how many degrees "
    "does CH2 lead CH1? Measure the period and the shift to the nearest fifth of a division, and "
    "answer between -180 and 180: positive if CH2 crosses its middle level upwards before (left "
    "of) the nearest such crossing of CH1, and negative if after.",
    "Find the phase shift of the dashed trace (CH2) from the solid one (CH1), in degrees from -180 "
    "to 180, reading times to the nearest small tick. Time runs to the right. Count it as positive "
    "when CH2 rises through its middle level earlier than the nearest such rise of CH1, and "
    "negative when it does so later.",
    answer=["the phase in degrees, as a signed number", "the signed number of degrees"],
    annotation=[
        "the first point where each trace rises through its own middle level (ignore one on the "
        "grid's left edge)",
        "the leftmost point inside the grid's edges at which each of the two traces rises through "
        "its own middle level",
    ],
    example=[-108, -36, 54, 126],
)


@oscilloscope.task(PHASE, sample=shifted_pair, levels=SHIFTS)
def phase_shift(scope: Oscilloscope) -> Found:
    """Measure by how many degrees one trace leads or lags another."""
    length, start = scope.waves[0].period, scope.waves[0].first_rise
    roles = [*map(scope.trace, "12")]
    lead = (start - scope.waves[1].first_rise + length // 2) % length - length // 2
    near = start if lead <= start else start + length  # a rise whose partner is on the screen
    side = "left of that, so CH2 leads" if lead > 0 else "right of that, so CH2 lags"
    value, other = 360 * lead // length, f"The nearest rise of CH2 is {_divisions(abs(lead))}"
    steps = [
        Step(f"One cycle is {_divisions(length)} long, and stands for 360°.", roles[0]),
        Step(f"CH1 {_rises(near)}. {other} to the {side}.", roles[1]),
        Step(f"The phase is 360° × {lead / TICKS:g} / {length / TICKS:g} = {value}°."),
    ]
    rises = SetOf(partial(AnchorOf, anchor="start"), roles)
    return Found(Answer("number", value, "°", tolerance=180 / length), rises, steps)


class Rivals(NamedTuple):
    """The options have so many shapes, periods and amplitudes. `gap` is in ticks."""

    settings: Level
    shapes: int
    periods: int
    gap: int
    timing: str = "period"
    amplitudes: int = 2

    def __str__(self) -> str:
        sizes = f"amplitude and in {self.timing}" if self.periods > 1 else "amplitude"
        shape = ", and in shape" if self.shapes > 1 else ""
        place = " The trace is off the centre line." if self.settings.off_centre else ""
        count = self.amplitudes * self.shapes * self.periods
        return f"{count} options differ in {sizes} by {_divisions(self.gap)}{shape}.{place}"


def _timed(wave: Wave, scope: Oscilloscope, timing: str) -> str:
    ms = _scaled(wave.period, scope.ms)
    hertz = f"{1000 / ms:.3g} Hz" if ms > 1 else f"{1 / ms:.3g} kHz"
    return f"{ms:g} ms" if timing == "period" else hertz


def _described(wave: Wave, scope: Oscilloscope, timing: str) -> str:
    volts = _scaled(wave.amplitude, scope.volts[0])
    return f"{wave.shape.title()}, {volts:g} V, {_timed(wave, scope, timing)}"


def _among_rivals(rng: Draw, level: Rivals) -> Posed:
    (volts, ms), start = [rng.choice(level.settings.sizes) for _ in range(2)], rng.integer(2, 9)
    gap, offset = level.gap, rng.choice((-3, -2, 2, 3)) * level.settings.off_centre
    # With a gap of three ticks or more, amplitudes and periods are at least an eighth apart.
    low = rng.integer(5, 19 - gap * (level.amplitudes - 1) - abs(offset))
    short, shapes = rng.integer(10, 7 * max(gap, 3)), rng.sample(SHAPES, level.shapes)
    sizes = range(low, low + gap * level.amplitudes, gap)
    signals = product(shapes, sizes, range(short, short + gap * level.periods, gap))
    options = pick_one(rng, (Wave(*signal, start, offset) for signal in signals))
    scope = Oscilloscope((options.correct,), (volts,), ms, compact=True)
    return Posed(
        scope,
        {"timing": level.timing},
        options=options,
        show=lambda wave: Caption((_described(wave, scope, level.timing),), height=16),
        facts={"signals": {label: asdict(wave) for label, wave in options.values.items()}},
    )


def _only(name: str, *features: str) -> Shortcut:
    """Guessing among the options that agree with the trace in some features."""

    def alike(facts: Any) -> list[str]:
        shown, signals = facts["waves"][0], facts["signals"].items()
        return [label for label, wave in signals if all(wave[f] == shown[f] for f in features)]

    return Shortcut(f"only {name}", alike, ceiling=1 / 2)


MATCHING = asking(
    "Each card gives a wave's shape, its amplitude (half of peak-to-peak) and its $timing. Which "
    "card, from $labels, describes the trace?",
    "Which of the options $labels matches the trace? Each lists a shape, an amplitude (half the "
    "peak-to-peak voltage) and a $timing.",
    "The cards $labels describe signals by shape, amplitude (half the voltage from trough to peak) "
    "and $timing. Pick the one on the screen.",
)
RIVALS = (
    Rivals(LEVELS[0], shapes=2, periods=1, gap=TICKS),
    Rivals(LEVELS[1], shapes=1, periods=2, gap=TICKS),
    Rivals(LEVELS[2], shapes=1, periods=2, gap=3),
    Rivals(LEVELS[2], shapes=1, periods=2, gap=3, timing="frequency"),
    Rivals(LEVELS[3], shapes=2, periods=2, gap=3, timing="frequency"),
    Rivals(LEVELS[3], shapes=2, periods=2, gap=2, timing="frequency"),
    Rivals(LEVELS[3], shapes=1, periods=3, gap=2, timing="frequency", amplitudes=3),
    Rivals(LEVELS[3], shapes=2, periods=2, gap=1, timing="frequency"),
    Rivals(LEVELS[3], shapes=1, periods=3, gap=1, timing="frequency", amplitudes=3),
    Rivals(LEVELS[3], shapes=1, periods=3, gap=1, timing="frequency", amplitudes=4),
)
PARTLY = [_only("the amplitude", "amplitude"), _only("the shape and the period", "shape", "period")]
with_cards = oscilloscope.but(sample=_among_rivals, levels=RIVALS, params={}, shortcuts=PARTLY)


@with_cards.task(MATCHING, families=["formula_evaluation", "matching"])
def matching_waveform(scope: Oscilloscope, timing: str, cards: Cards[str]) -> Found:
    """Pick the description of shape, amplitude and timing that fits a trace."""
    (wave,), (volts,), ms = scope.waves, scope.volts, scope.ms
    height = f"Half its height is {_divisions(wave.amplitude)}, and at {volts:g} V per division"
    cycle = f"A cycle is {_divisions(wave.period)} long, and at {ms:g} ms per division"
    size = f"an amplitude of {_scaled(wave.amplitude, volts):g} V"
    times = dict.fromkeys(_timed(wave, scope, way) for way in ("period", timing))
    steps = [
        Step(f"The trace is a {wave.shape} wave.", scope.trace(1)),
        Step(f"{height} that is {size}.", scope.setting("CH1")),
        Step(f"{cycle} that is {', or '.join(times)}.", scope.setting("time")),
    ]
    words = _described(wave, scope, timing)
    return cards.matching(words.__eq__, "Only option $label says all three.", first=steps)


@_measuring("amplitude").task(
    asking(
        "With 0 V at the centre line, what is the RMS voltage of $trace, DC offset included?",
        "The centre line is 0 V. What would a true-RMS meter (AC + DC) show for $trace?",
        "Find the root mean square of $trace over a cycle, measured from the centre line (0 V).",
        answer="the volts to within 1%, reading its top and bottom to the nearest small tick",
        annotation=AMPLITUDE["annotation"],
        example=[0.362, 1.27, 4.45, 17.3],
    ),
    levels=(*LEVELS[:2], Level(TICKS, varied=True), *LEVELS[2:5], *LEVELS[6:]),
)
def true_rms(scope: Oscilloscope, trace: int) -> Found:
    """Work out a trace's RMS voltage from its shape, amplitude and offset."""
    wave, volts, role = scope.waves[trace - 1], scope.volts[trace - 1], scope.trace(trace)
    size, middle = (_scaled(ticks, volts) for ticks in (wave.amplitude, wave.offset))
    crest_squared = {"square": 1, "sine": 2, "triangle": 3}[wave.shape]
    value = round((middle**2 + size**2 / crest_squared) ** 0.5, 5)
    steps = [
        Step(f"CH{trace} is set to {volts:g} V per division.", scope.setting(f"CH{trace}")),
        Step(f"It is a {wave.shape} wave of amplitude {size:g} V about {middle:g} V.", role),
        Step(f"The RMS is √({abs(middle):g}² + {size:g}² / {crest_squared}) = {value:.4g} V."),
    ]
    return Found(Answer("number", value, "V", round(value / 100, 7)), BoxOf(role), steps)
