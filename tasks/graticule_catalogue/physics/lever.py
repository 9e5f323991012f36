"""Questions about moments on a beam."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Shortcut,
    Shown,
    Step,
    Unreadable,
    View,
    task,
)
from scenegraph import Text
from scenes.physics.lever import Lever, Weight
from scenes.reading.pixels import FAINTEST

SIZES = range(1, 13)  # of the unknown weight
OUTCOMES = ("left", "balanced", "right")
LEVELS = (
    "One weight on each side; the marks are numbered from the pivot.",
    "Three weights; the marks are numbered from the pivot.",
    "Four weights; the marks have no numbers, and must be counted.",
    "Five weights; the marks are numbered from the beam's left end.",
    "Six weights; the marks are numbered from the left end, and the pivot is off centre.",
)
_HEAVIEST = 24
_UNITS = {
    "kg": {"quantity": "mass", "unit": "kilograms"},
    "N": {"quantity": "weight", "unit": "newtons"},
}

lever = partial(
    task, domain="physics", scene="lever", prompts="physics_lever_v1.toml", levels=LEVELS
)


def _outcome(clockwise: int) -> str:
    return OUTCOMES[1 + (clockwise > 0) - (clockwise < 0)]


def _moment(weights: tuple[Weight, ...], unknown: int = 0) -> int:
    """Clockwise is positive."""
    return sum(offset * (size or unknown) for offset, size in weights)


def _seen(view: View) -> tuple[Weight, ...]:
    """The marks at which the pixels show a weight, each with what is written on the weight."""
    plane, trace = view.scene.plane, view.trace(Lever.weight())
    writing = sorted(plane.select(f"{Lever.weight()}/size"), key=lambda text: text.affine((0, 0)))
    y = writing[0].affine((0, 0))[1]
    xs = sorted(tick.affine((0, 0))[0] for tick in plane.select(Lever.TICKS))
    pivot = plane[Lever.PIVOT].affine((0, 0))[0]
    zero = min(range(len(xs)), key=lambda i: abs(xs[i] - pivot))
    inks = [view.profile((x - 14, y), (x + 14, y), of=trace).max() for x in xs]
    offsets = [i - zero for i, ink in enumerate(inks) if ink > max(FAINTEST, max(inks) / 4)]
    sizes = [each.node.text for each in writing if isinstance(each.node, Text)]
    if len(offsets) != len(sizes):
        raise Unreadable(f"{len(sizes)} weights show at {len(offsets)} marks")
    return tuple(map(Weight, offsets, (None if size == "?" else int(size) for size in sizes)))


def _read_unknown(view: View) -> float:
    weights = _seen(view)
    return -_moment(weights) / next(offset for offset, size in weights if size is None)


def _heavier_side(facts: Mapping[str, Any]) -> list[str]:
    return [_outcome(sum(size if offset > 0 else -size for offset, size in facts["weights"]))]


@lever(
    params={"weight": Number("The unknown weight.", SIZES[0], SIZES[-1])},
    reader=_read_unknown,
    families=["aggregation", "formula_evaluation"],
)
def balancing_weight(rng: Draw, params: Params) -> Problem:
    """Find the weight that makes a beam balance."""
    size = params.get("weight", rng.choice(SIZES))
    beam, counterweights = _balanced(rng, size)
    size = rng.vary(size, list(counterweights))
    beam = replace(beam, weights=(*beam.weights, counterweights[size]))
    offset, unit = beam.weights[0].offset, beam.unit
    lacking = abs(_moment(beam.weights))
    last = (
        f"The unknown load must supply the missing moment of {lacking} from a distance of "
        f"{abs(offset)}, so it is {lacking} ÷ {abs(offset)} = {size} {unit}."
    )
    return _problem(
        beam,
        Answer("number", size, unit, 0),
        Step(last, Lever.weight(offset)),
        fitting=[each for each in range(1, 100) if not _moment(beam.weights, each)],
    )


@lever(
    params={"outcome": Choice("The side that falls, if any.", OUTCOMES)},
    reader=lambda view: _outcome(_moment(_seen(view))),
    shortcuts=[Shortcut("the heavier side", _heavier_side, ceiling=0.45)],
    families=["comparison", "aggregation", "formula_evaluation"],
)
def falling_side(rng: Draw, params: Params) -> Problem:
    """Say which side of a beam falls when it is let go, if either does."""
    size = rng.choice(SIZES[1:])
    beam, counterweights = _balanced(rng, size)
    outcome = rng.vary(params.get("outcome", rng.choice(OUTCOMES)), OUTCOMES)
    (offset, _), *others = beam.weights
    tipping = Weight(offset, size + (OUTCOMES.index(outcome) - 1) * (1 if offset > 0 else -1))
    beam = replace(beam, weights=(tipping, *others, counterweights[size]), held=True)
    last = f"The moment on the {outcome} is greater, so the {outcome} side falls."
    if outcome == "balanced":
        last = "The two moments are equal, so the beam is balanced."
    fitting = [_outcome(_moment(beam.weights))]
    return _problem(beam, Answer("string", outcome), Step(last, Lever.PIVOT), fitting=fitting)


def _balanced(rng: Draw, size: int) -> tuple[Lever, dict[int, Weight]]:
    """A beam whose first weight is unknown, and for several sizes of it a weight that balances.

    `size` is among them. No such weight mirrors the unknown one, which would need no arithmetic.
    """
    count, reach = rng.by_level((2, 5), (3, 5), (4, 6), (5, 7), (6, 7))
    shift = rng.choice((-2, -1, 1, 2)) * (rng.level == 5)
    numbering = rng.by_level("pivot", "pivot", "none", "end", "end")
    left, right, unit = reach + shift, reach - shift, rng.choice(list(_UNITS))
    marks = [offset for offset in range(-left, right + 1) if offset]
    while True:
        unknown, *taken = rng.sample(marks, count - 1)
        known = tuple(Weight(offset, rng.integer(1, 12)) for offset in taken)
        free = [k for k in rng.shuffled(marks) if abs(k) != abs(unknown) and k not in taken]
        rest, found = _moment(known), {}
        for each in SIZES:
            due = -rest - each * unknown
            for k in free:
                if due % k == 0 and 0 < due // k <= _HEAVIEST:
                    found[each] = Weight(k, due // k)
                    break
        if size in found and len(found) > 1:
            return Lever((Weight(unknown, None), *known), left, right, numbering, unit), found


def _problem(beam: Lever, answer: Answer, last: Step, fitting: list[Any]) -> Problem:
    known = [Lever.weight(offset) for offset, size in beam.weights if size]
    return Problem(
        beam,
        answer,
        SetOf(BoxOf, known),
        evidence=(
            Legible((Lever.TICKS, Lever.NUMERALS, f"{Lever.weight()}/size")),
            Shown(Lever.PIVOT),
        ),
        facts={**asdict(beam), "weights": sorted(map(list, beam.weights))},
        render_map={
            "weight_bboxes_px": Each(BoxOf(Lever.weight())),
            "mark_points_px": Each(CenterOf(Lever.TICKS)),
        },
        prompt_fields=_UNITS[beam.unit],
        solution=[*_worked(beam), last],
        fitting=fitting,
    )


def _worked(beam: Lever) -> Iterator[Step]:
    start = f"The pivot is at mark {beam.left}. " if beam.numbering == "end" else ""
    rule = "A load's moment is its size times its distance from the pivot, counted in marks."
    yield Step(start + rule, Lever.PIVOT)
    known = "" if all(size for _, size in beam.weights) else "known "
    for side, sign in (("left", -1), ("right", 1)):
        own = [(k, size) for k, size in sorted(beam.weights) if size and k * sign > 0]
        if own:
            terms = " + ".join(f"{size} × {abs(k)}" for k, size in own)
            total = sum(size * abs(k) for k, size in own)
            text = f"On the {side}, the {known}moment is {terms} = {total}."
            yield Step(text, *(Lever.weight(k) for k, _ in own))
