"""Open questions about a vernier caliper. Lengths are exact fractions of a millimetre."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxAround,
    CenterOf,
    Choice,
    Difference,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SegmentOf,
    Step,
    VernierReader,
    View,
    task,
)
from scenes import Caliper
from scenes.parts.units import Exact, exact, printed
from scenes.physics.caliper.exercises import CheckedCaliper, UnmarkedCaliper
from scenes.reading.evidence import Evidence

_LEAST_COUNT = Choice("In millimetres, in place of the level's.", ("0.1", "0.05", "0.02"), True)
_MAIN_MM = Number("The whole millimetres that the scales show.", 5, 34)
_MAIN_NUMERAL = Caliper.main_tick().replace("tick[", "numeral[")
_READ, _READ_CLOSED = (
    VernierReader(Caliper.main_tick(closed=c), Caliper.vernier_tick(closed=c), "mm")
    for c in (False, True)
)
caliper = partial(
    task, domain="physics", scene="vernier_caliper", prompts="physics_vernier_caliper_open_v1.toml"
)


@caliper(
    params={"least_count": _LEAST_COUNT, "main_mm": _MAIN_MM},
    levels=(
        "A least count of 0.1 mm, with the vernier's zero well between two ticks.",
        "A least count of 0.05 mm, with the zero well between two ticks.",
        "A least count of 0.05 mm, with the zero within 0.15 mm of a tick.",
        "A least count of 0.02 mm, with the zero well between two ticks.",
        "A least count of 0.02 mm, with the zero within 0.15 mm of a tick.",
    ),
    reader=_READ,
    families=["formula_evaluation"],
)
def measured_length(rng: Draw, params: Params) -> Problem:
    """Read a caliper to 0.1, 0.05 or 0.02 mm."""
    count = _divisions(params, rng.by_level(10, 20, 20, 50, 50))
    mm, ticks = _main_mm(rng, params), _ticks(count, near=rng.level in (3, 5))
    it = Caliper(mm + Fraction(rng.decide(ticks), count), Fraction(1, count))
    return _problem(it, it.reading, solution=[*_worked(it)], fitting=[float(it.shown)])


@caliper(
    params={
        "least_count": Choice(_LEAST_COUNT.help, ("0.1", "0.05"), free=True),
        "main_mm": _MAIN_MM,
    },
    levels=(
        "A least count of 0.1 mm, and a positive zero error.",
        "A least count of 0.05 mm, and a positive zero error.",
        "A least count of 0.1 mm, and a negative zero error.",
        "A least count of 0.05 mm, and a negative zero error.",
        "A least count of 0.05 mm, an error of either sign, and the zero within 0.15 mm of a tick.",
    ),
    reader=lambda view: round(_READ.measure(view) - _READ_CLOSED.measure(view), 2),
    families=["formula_evaluation"],
)
def corrected_length(rng: Draw, params: Params) -> Problem:
    """Read a caliper's zero error with its jaws closed, and correct a measurement for it."""
    count = _divisions(params, rng.by_level(10, 20, 10, 20, 20))
    tick = rng.choice(_ticks(count, near=True) if rng.level == 5 else range(count))
    shown = _main_mm(rng, params) + Fraction(tick, count)
    signs = rng.by_level([1], [1], [-1], [-1], [1, -1])
    errors = [Fraction(sign * n, count) for sign in signs for n in range(1, count // 2 + 1)]
    # With a whole number of millimetres, both verniers would look alike and need no reading.
    error = rng.decide([error for error in errors if (shown - error) % 1])
    it = CheckedCaliper(shown - error, Fraction(1, count), error)
    closed, zero = int(error % 1 * count), it.vernier_tick(0, closed=True)
    worth = f"{closed} × {printed(it.least_count)}" + " − 1" * (error < 0)
    found = (
        f"With the jaws closed, the vernier's zero is {'left' if error < 0 else 'right'} of the "
        f"main scale's, and vernier tick {_tick(it, closed)} lines up, so the zero error is "
        f"{worth} = {'−' if error < 0 else '+'}{printed(abs(error))} mm."
    )
    working = f"{printed(shown)} {'+' if error < 0 else '−'} {printed(abs(error))}"
    return _problem(
        it,
        it.reading,
        annotation=BoxAround(it.vernier_marks(closed=True)),
        solution=[
            Step(found, zero, it.vernier_tick(closed, closed=True)),
            *_worked(it),
            Step(f"Subtracting the zero error gives {working} = {printed(it.reading)} mm."),
        ],
        fitting=[float(it.shown - exact(it.zero_error or 0))],
    )


@caliper(
    params={"least_count": _LEAST_COUNT, "main_mm": _MAIN_MM},
    levels=(
        "A vernier of 10 divisions.",
        "20 divisions, and the tick stands for a whole tenth of a millimetre.",
        "20 divisions, and the tick lies between two tenths.",
        "50 divisions, and the tick is in the vernier's first half.",
        "50 divisions, and the tick may be anywhere.",
    ),
    reader=lambda view: round(_READ.measure(view) % 1 * max(view.ticks(Caliper.vernier_tick()))),
    families=["spatial_relations"],
)
def aligned_tick(rng: Draw, params: Params) -> Problem:
    """Find the vernier tick that lines up with the main scale."""
    count = _divisions(params, rng.by_level(10, 20, 20, 50, 50))
    every = range(1, count)  # when the zero lines up, so does the last tick
    ticks = rng.by_level(every, every[1::2], every[::2], every[: count // 2], every)
    mm, tick = _main_mm(rng, params), rng.decide(ticks)
    it = Caliper(mm + Fraction(tick, count), Fraction(1, count), numbering="divisions")
    estimate = (
        f"The vernier's zero is about {min(max(round(20 * tick / count), 1), 19) / 20:.0%} of the "
        f"way from {mm} to {mm + 1} mm, so look about that far along the vernier."
    )
    before, after = (it.vernier_tick(tick + side) for side in (-1, 1))
    sides = f"Tick {tick - 1} is just right of a main-scale tick, and tick {tick + 1} just left."
    return _problem(
        it,
        Answer("integer", tick),
        annotation=CenterOf(it.vernier_tick(tick)),
        solution=[
            Step(estimate, it.vernier_tick(0)),
            Step(sides, before, after),
            Step(f"Between them, tick {tick} lines up.", it.vernier_tick(tick)),
        ],
        fitting=[k for k in range(count + 1) if not (it.shown + k * (1 - it.least_count)) % 1],
    )


def _count_divisions(view: View) -> float:
    """Counts the marks that show between the vernier's two ends."""
    first, *_, last = (ends for _, ends in sorted(view.ticks(Caliper.vernier_tick()).items()))
    (x0, y), (x1, _) = first[0], last[0]
    return 1 / (len(view.marks((x0 - 8, y + 17), (x1 + 8, y + 17))) - 1)


@caliper(
    params={"divisions": Choice("Of the vernier.", ("5", "10", "20", "25", "50"))},
    levels=(
        "The vernier's numerals count its divisions, and its zero is on a numbered mark.",
        "The numerals count its divisions, and its zero is anywhere.",
        "The numerals run from 0 to 10, whatever the number of divisions.",
        "Only the vernier's ends are numbered, 0 and 10.",
        "The vernier has no numerals, and only every fifth tick is longer.",
    ),
    reader=_count_divisions,
    families=["counting", "formula_evaluation"],
)
def least_count(rng: Draw, params: Params) -> Problem:
    """Work out a caliper's least count from the divisions of its vernier."""
    counts = [int(1 / least) for least in UnmarkedCaliper.least_counts]
    reading = Fraction(50 * rng.integer(1, 3) if rng.level == 1 else rng.integer(25, 199), 5)
    count = rng.vary(int(params.get("divisions") or rng.choice(counts)), counts)
    numbering = rng.by_level("divisions", "divisions", "tenths", "ends", "none")
    it = UnmarkedCaliper(reading, Fraction(1, count), numbering=numbering)
    ends, mm = (it.vernier_tick(0), it.vernier_tick(count)), math.floor(reading)
    return _problem(
        it,
        exact(it.least_count),
        prompt_keys={"scene": "unmarked"},
        prompt_fields={},
        solution=[
            Step("Each division of the main scale is 1 mm.", *map(it.main_tick, (mm, mm + 1))),
            Step(f"From its first tick to its last, the vernier has {count} divisions.", *ends),
            Step(f"The least count is 1 mm ÷ {count} = {printed(it.least_count)} mm."),
        ],
        fitting=[1 / it.divisions],
    )


def _divisions(params: Params, usual: int) -> int:
    return int(1 / Fraction(params["least_count"])) if "least_count" in params else usual


def _main_mm(rng: Draw, params: Params) -> int:
    return int(params.get("main_mm", rng.integer(int(_MAIN_MM.low), int(_MAIN_MM.high))))


def _ticks(count: int, *, near: bool) -> Sequence[int]:
    """The aligned ticks at which the vernier's zero is near a main tick, or else the others."""
    return [k for k in range(count) if (min(k, count - k) / count <= 0.15) == near]


def _problem(it: Caliper, answer: Answer | Exact, **fields: Any) -> Problem:
    """An answer that is only a number is in millimetres, and exact."""
    mm, part = divmod(it.shown, 1)
    facts = {
        "main_mm": mm,
        "aligned_vernier_tick": int(part * it.divisions),
        "resolution_mm": float(it.least_count),
        "zero_error_mm": float(it.zero_error or 0),
        "length_mm": float(it.reading),
        "vernier_numbering": it.numbering,
    }
    stated = {"least_count": printed(it.least_count), "divisions": it.divisions}
    ticks = {"main": it.main_tick(), "vernier": it.vernier_tick()}
    return Problem(
        figure=it,
        answer=answer if isinstance(answer, Answer) else Answer("number", float(answer), "mm"),
        evidence=tuple(_evidence(it)),
        facts=facts,
        render_map={"tick_segments_px": {k: Each(SegmentOf(role)) for k, role in ticks.items()}},
        **{"annotation": BoxAround(it.vernier_marks()), "prompt_fields": stated, **fields},
    )


def _evidence(it: Caliper) -> Iterator[Evidence]:
    yield Legible(_MAIN_NUMERAL, least=1)
    views = {False: it.shown} | ({} if it.zero_error is None else {True: Fraction(0)})
    for closed, shown in views.items():
        main = partial(it.main_tick, closed=closed)
        yield Legible(it.vernier_marks(closed=closed))
        yield Legible(main(), near=it.vernier_tick(closed=closed))
        if not isinstance(it, UnmarkedCaliper):  # whose ticks are counted, not matched
            ends = main(math.floor(shown)), main(math.floor(shown) + 1)
            yield Difference(f"{printed(it.least_count)} mm", ends, float(it.least_count))


def _worked(it: Caliper) -> Iterator[Step]:
    mm, part = divmod(it.shown, 1)
    tick = int(part * it.divisions)
    place = f"between {mm} and {mm + 1} mm" if tick else f"at {mm} mm"
    start = "The" if it.zero_error is None else "On the object, the"
    yield Step(f"{start} vernier's zero is {place}.", it.vernier_tick(0), it.main_tick(mm))
    adds = f"adds {tick} × {printed(it.least_count)} = {printed(part)} mm"
    yield Step(f"Vernier tick {_tick(it, tick)} lines up, which {adds}.", it.vernier_tick(tick))
    yield Step(f"The scales show {mm} + {printed(part)} = {printed(it.shown)} mm.")


def _tick(it: Caliper, index: int) -> str:
    """A tick's count, and its place among the numerals where those differ."""
    place = printed(Fraction(10 * index, it.divisions))
    return f"{index}" if place == str(index) else f"{index} (at {place} on its numerals)"
