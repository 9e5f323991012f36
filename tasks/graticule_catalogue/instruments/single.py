"""Questions about one instrument, beyond what it reads."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Difference,
    Draw,
    Legible,
    Params,
    Problem,
    Shown,
    Step,
    Ticks,
    View,
    pick_one,
)
from graticule_catalogue.instruments.questions import convention, measurand, question, worded
from graticule_catalogue.instruments.stock import Model, Stock, regraduated
from scenes import Sheet
from scenes.instruments.column import Column
from scenes.instruments.lineup import Backed
from scenes.instruments.model import LEVELS
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.worked import amount, plain, worked
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact, printed

_ANY = Stock(lambda model: model.scale.divisions >= 8, single=False)
_APART = (3, 2, 2, 1, 1)  # divisions between neighbouring options, by level


@question(
    levels=[
        f"{level} The nearest options are {count} division{'s' * (count > 1)} apart."
        for level, count in zip(LEVELS, _APART, strict=True)
    ],
    families=["matching"],
)
def matching_reading(rng: Draw, params: Params) -> Problem:
    """Pick the option that gives an instrument's reading."""
    model = _ANY.pick(rng, params, rng.level)
    marks = model.marks()
    # Two runs of three, a numeral or a turn apart, so that half a reading leaves a choice.
    near = marks.per * max(1, min(rng.by_level(*_APART), len(marks) // marks.per // 10))
    far = max(3 * near, min(_coarse(model) * marks.per, len(marks) // 2))
    start = rng.below(len(marks) - far - 2 * near)
    readings = [marks[start + i * far + j * near] for i in range(2) for j in range(3)]
    options = pick_one(rng, readings)
    it = model.at(options.correct, rng)
    roles, shown = Roles(it), partial(worded, it)

    def read(view: View) -> str:
        value = measured(view, model.readouts)
        return min(options.values, key=lambda label: _gap(model, options.values[label], value))

    problem = options.problem(
        it,
        shown,
        fits=lambda reading: shown(reading) == shown(it.reading),
        facts={**model.facts, "reading": float(it.reading), "setting": float(it.setting)},
        evidence=tuple(roles.evidence()),
        render_map={"indicator_bbox_px": BoxOf(roles.marked)},
        prompt_keys=convention(it),
        prompt_fields={"reading": measurand(it)},
        solution=[*worked(roles), Step(f"That is option {options.label}.", options.card)],
        moving=roles.moving,
        position=(readings.index(it.reading) + rng.uniform()) / len(readings),
        reader=read,
    )
    return replace(problem, figure=Sheet(Backed(it), options.cards(shown)))


def _coarse(model: Model) -> int:
    """The divisions in a turn of its finest hand, a vernier's millimetre, or between numerals."""
    fine = model.readouts[-1]
    if model.scale.unit == "time":
        return 60
    if fine.kind == "vernier":
        return int(1 / model.division)
    if fine.geared and fine.scale.period:
        return int(fine.scale.period * fine.weight / model.division)
    return fine.scale.divisions // max(1, len(fine.scale.numbered) - 1)


def _gap(model: Model, one: Exact, two: float) -> float:
    gap = abs(float(one) - two)
    return min(gap, abs(float(model.scale.period or math.inf) - gap))


_NUMBERED_TWICE = (
    *("ammeter/classroom", "voltmeter/classroom"),
    *("protractor/school", "protractor/cut out", "protractor/full circle"),
)


def _one_scale(model: Model) -> bool:
    """Whether one mark is read against the only scale, whose numerals are its plain values."""
    scale, (readout, *others) = model.scale, model.readouts
    twice = model.kind == "multimeter" or model.name in _NUMBERED_TWICE
    lettered = any(name and not name.lstrip("+").isdigit() for _, name in scale.names)
    return not (others or twice or lettered) and readout.scale == scale


@lru_cache(maxsize=512)
def _neighbours(model: Model) -> dict[Exact, list[Exact]]:
    """Each printed number that a reading can be near, with those next to it."""
    scale, (low, high) = model.scale, model.ends
    # A zero may be blank, or on a full turn bear the last number.
    shown = (v for v in scale.numbered if scale.label(v) and (v or scale.label(v) == "0"))
    found: dict[Exact, list[Exact]] = {}
    for one, two in pairwise(v for v in shown if low <= v <= high):
        found.setdefault(one, []).append(two)
        found.setdefault(two, []).append(one)
    return found


# A syringe's seal hides the number that it is nearest.
_NUMBERED = Stock(
    lambda m: m.kind != "syringe" and _one_scale(m) and len(_neighbours(m)) > 2, grade=None
)
_OFFSETS = (10, 18, 25, 31, 36)  # per cent of the way to the next numeral, by level


@question(
    levels=[f"It is up to {p + 3}% of the way from that mark to the next." for p in _OFFSETS],
    families=["comparison", "spatial_relations"],
)
def nearest_numeral(rng: Draw, params: Params) -> Problem:
    """Find the numbered mark that is nearest an instrument's pointer."""
    model = _NUMBERED.pick(rng, params, rng.level)
    scale, numerals = model.scale, [*_neighbours(model)]
    share, side = Fraction(rng.by_level(*_OFFSETS) + rng.below(4), 100), rng.below(2)
    mark = rng.decide(numerals)
    other = _neighbours(model)[mark][-side]
    # It stays half a division short of the middle, or on the coarsest scales a quarter of the way.
    divisions = abs(Fraction(scale.divisions_to(other) - scale.divisions_to(mark)))
    share = min(share, (1 - 1 / max(divisions, Fraction(2))) / 2)
    # On an uneven scale, it must be the nearer both in value and along the scale.
    here, there = scale.share(mark), scale.share(other)
    reading = mark + (other - mark) * share
    while (scale.share(reading) - here) / (there - here) > share + 0.001:
        reading -= (other - mark) * Fraction(1, 100)
    it = model.at(reading, rng)
    roles, (readout,) = Roles(it), model.readouts
    numeral, rival = (roles(f"{readout.name}/numeral[{printed(v)}]") for v in (mark, other))
    ticks = roles.tick(readout, mark), roles.tick(readout, other)
    low, high = (scale.label(value) for value in sorted((mark, other)))
    way = round(20 * abs(scale.share(reading) - here) / abs(there - here) - 0.3) / 20

    def nearest(value: float) -> float:
        mark = min(numerals, key=lambda v: abs(scale.share(v) - scale.share(value)))
        return float(mark / scale.times)

    return Problem(
        figure=it,
        answer=Answer("number", it.stated(Fraction(mark) / scale.times)),
        annotation=BoxOf(numeral),
        evidence=(
            *roles.evidence(),
            Shown(numeral, share=0.5),
            Difference("the pointer's way from the middle", ticks, float(0.5 - share)),
        ),
        facts={**model.facts, "reading": float(reading), "nearest_mark": float(mark)},
        render_map={"scale_ticks_px": Ticks(roles.tick(readout))},
        # One wording for all, since any word on this instrument would narrow its numerals.
        prompt_keys={"note": "numeral"},
        solution=[
            Step(
                f"{readout.called.capitalize()} is between the marks numbered {low} and {high}.",
                roles.marked,
                numeral,
                rival,
            ),
            Step(
                f"It is about {way:.0%} of the way from {scale.label(mark)} to "
                f"{scale.label(other)}, so the nearest is {scale.label(mark)}.",
                numeral,
            ),
        ],
        fitting=[nearest(float(it.reading))],
        moving=roles.moving,
        position=(numerals.index(mark) + rng.uniform()) / len(numerals),
        reader=lambda view: nearest(measured(view, model.readouts)),
    )


@lru_cache(maxsize=512)
def _graduations(model: Model) -> list[Model]:
    """The model with each usual number of divisions between its numerals, and none too fine."""
    scale, every = model.scale, model.scale.every
    if isinstance(every, tuple) or len(scale.runs) > 1:
        return []
    finest = 1.3 * max(own.scale.divisions for own in model.built.ranges)
    counts = (2, 4, 8, 16, 32) if scale.unit == "in" and every == 1 else (2, 4, 5, 10, 20)
    usual = ("1", "2", "5", "25", *(("125", "625", "3125") if 8 in counts else ()))
    more: dict[str, Any] = {"law": scale.law, "period": scale.period, "times": scale.times}
    scales = (
        Scale(scale.first, scale.last, step, every, scale.unit, names=dict(scale.names), **more)
        for step in (exact(Fraction(every, count)) for count in counts)
        if printed(step).strip("0.") in usual
        and (every / step, printed(step).strip("0.")) != (20, "25")  # long ticks at 2.5 mislead
        and not (scale.first % step or scale.last % step)
        and (scale.last - scale.first) / step <= max(scale.divisions, min(finest, 100))
    )
    return [replace(model, range=regraduated(model.range, own)) for own in scales]


def _numbering(model: Model) -> int:
    scale = model.scale
    assert not isinstance(scale.every, tuple)
    if model.level == 5:
        return 5
    if scale.times != 1 or scale.every % 1:
        return 4
    return 3 if scale.first else 1 if printed(scale.every).strip("0") == "1" else 2


def _divisible(model: Model) -> bool:
    """Some graduations are fixed by a standard, or by the design, as in a burette drawn in part."""
    fixed = model.kind in ("beam_balance", "sphygmomanometer")
    fixed |= model.name in ("burette/broken", "burette/inset")
    one_unit = not model.range.also  # a metric rule is marked in centimetres and millimetres
    return not fixed and one_unit and _one_scale(model) and len(_graduations(model)) > 1


_DIVISIBLE = Stock(_divisible, grade=_numbering)


@question(
    levels=(
        "Numerals are 1, 10 or 100 apart, from zero.",
        "Numerals are some other whole number apart, from zero.",
        "The scale starts below or above zero.",
        "Numerals have decimals, or a multiplier.",
        "The scale is unevenly spaced, moves, or runs backwards.",
    ),
    families=["counting", "formula_evaluation"],
)
def smallest_division(rng: Draw, params: Params) -> Problem:
    """Say what one smallest division of an instrument's scale is worth."""
    usual = _DIVISIBLE.pick(rng, params, rng.level)
    # Between two ticks however coarse the graduation, since a rule's end may stand for its zero.
    coarsest = max(own.division for own in _graduations(usual))
    start = math.ceil(usual.range.parts * Fraction(coarsest, usual.division))
    steps = range(max(start, usual.range.steps.start), usual.range.steps.stop)
    reading, built = usual.range.reading(rng.choice(steps)), usual.built
    # The maker's own graduation could be learnt by heart, so it is drawn afresh.
    model = rng.decide(_graduations(usual))
    if isinstance(built, Column):
        built = replace(built, words=tuple(w for w in built.words if "{step}" not in w.choices))
    it, scale, (readout,) = model.at(reading, rng, built), model.scale, model.readouts
    roles, unit = Roles(it), scale.unit
    pairs = [(a, b) for a, beside in _neighbours(usual).items() for b in beside if a < b]
    # Count beside the pointer, which a window always shows; but a seal hides the ticks there.
    low, high = (max if built.marked == "seal" else min)(
        pairs, key=lambda pair: abs(Fraction(sum(pair) - 2 * reading))
    )
    ticks = [roles.tick(readout, value) for value in scale.values if low <= value <= high]
    between = f"The marks numbered {scale.label(low)} and {scale.label(high)} are "
    between += f"{amount(high - low, unit)} apart" + ", with the multiplier" * (scale.times != 1)
    count, step = len(ticks) - 1, model.division
    return Problem(
        figure=it,
        answer=Answer("number", it.stated(step), unit),
        annotation=BoxOf(roles(readout.name)),
        evidence=(
            *roles.evidence(step),
            Shown(roles(readout.name), share=0.05),
            Legible(tuple(ticks), least=len(ticks) // 2),
        ),
        facts={**model.facts, "reading": float(reading), "divisions_between_numerals": count},
        render_map={"scale_ticks_px": Ticks(roles.tick(readout))},
        prompt_keys={"note": "division"},  # to name the unit would be to hint at the answer
        solution=[
            Step(f"{between}.", ticks[0], ticks[-1]),
            Step(f"There are {count} divisions between them.", *ticks),
            Step(f"One is worth {plain(high - low)} ÷ {count} = {amount(step, unit)}."),
        ],
        fitting=[*{it.stated(two - one) for one, two in pairwise(scale.values)}],
        moving=roles.moving,
        position=(_graduations(usual).index(model) + rng.uniform()) / len(_graduations(usual)),
    )
