"""Questions about moments on a beam."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from graticule import Answer, BoxOf, Choice, Draw, Found, Number, SceneKind, Shortcut, Step, asking
from scenes.meaning.search import greatest, redrawn
from scenes.meaning.words import added
from scenes.physics.lever import SIZES, Level, Lever, Weight, bare_beam, read_lever, unbalanced

OUTCOMES = ("left", "balanced", "right")
UNITS = {
    "kg": {"quantity": "mass", "unit": "kilograms"},
    "N": {"quantity": "weight", "unit": "newtons"},
}
SCENE = [
    "The picture shows loads on a beam that can turn about a pivot. The marks on the beam are "
    "evenly spaced, each load acts at a mark, and the beam's own weight is negligible.",
    "A weightless beam with evenly spaced marks turns freely about its pivot. Every load on it "
    "acts at one of the marks.",
    "In this lever, each load acts at one of the equally spaced marks on the beam. Ignore friction "
    "at the pivot and the weight of the beam itself.",
]
LEVELS = [
    Level(2, 5, "pivot"),
    Level(3, 5, "pivot"),
    Level(4, 6, "none"),
    Level(5, 7, "end"),
    Level(6, 7, "end", off_centre=True),
    Level(7, 8, "end", off_centre=True),
    Level(8, 8, "none", off_centre=True),
    Level(10, 9, "none", off_centre=True),
    Level(12, 10, "none", off_centre=True),
    Level(14, 10, "none", off_centre=True),
]
lever = SceneKind(
    "physics",
    "lever",
    reread=read_lever,
    levels=LEVELS,
    prompts={"scene": SCENE},
    version=2,
    things={"**/weight[*]": "weight"},
)


def _with_unknown(rng: Draw, level: Level) -> Lever:
    size = rng.pinned("weight", rng.choice(SIZES))
    beam, mark, counterweights = unbalanced(rng, level, size)
    return beam.loaded(Weight(mark, None), counterweights[rng.vary(size, [*counterweights])])


BALANCING = asking(
    "The beam balances. What is the $quantity of the load with the question mark, in $unit?",
    'What $quantity, in $unit, must the load labelled "?" have for the beam to stay level?',
    "Find the unknown $quantity, in $unit, that keeps the beam in balance.",
    answer=["that $quantity in $unit, as a number", "the number of $unit"],
    annotation=[
        "the loads whose sizes are given, without any cords",
        "all the loads but the unknown one (cords left out)",
    ],
    example=[2, 5, 7, 11],
)


@lever.task(
    BALANCING,
    sample=_with_unknown,
    params={"weight": Number("The unknown weight.", SIZES[0], SIZES[-1])},
    families=["aggregation", "formula_evaluation"],
)
def balancing_weight(beam: Lever) -> Found:
    """Find the weight that makes a beam balance."""
    (offset,) = (offset for offset, size in beam.weights if size is None)
    size, lacking, distance = Fraction(-beam.moment, offset), abs(beam.moment), abs(offset)
    need = f"The unknown load must supply the missing moment of {lacking} from a distance of"
    text = f"{need} {distance}, so it is {lacking} ÷ {distance} = {size} {beam.unit}."
    answer, last = Answer("number", size, beam.unit, 0), Step(text, beam.weight(offset))
    return Found(answer, solution=[last], prompt_fields=UNITS[beam.unit])


def _nearly_balanced(rng: Draw, level: Level) -> Lever:
    size = rng.choice(SIZES[1:])
    beam, mark, counterweights = unbalanced(rng, level, size)
    tipping = OUTCOMES.index(rng.vary(rng.pinned("outcome", rng.choice(OUTCOMES)), OUTCOMES)) - 1
    weight = Weight(mark, size + tipping if mark > 0 else size - tipping)
    return replace(beam, held=True).loaded(weight, counterweights[size])


def _outcome(clockwise: int) -> str:
    return OUTCOMES[1 + (clockwise > 0) - (clockwise < 0)]


def _heavier_side(facts: Mapping[str, Any]) -> list[str]:
    return [_outcome(sum(size if offset > 0 else -size for offset, size in facts["weights"]))]


FALLING = asking(
    "Two dashed stays hold the beam level for now. When they are taken away, does the left side "
    "fall, does the right side fall, or is the beam balanced?",
    "The beam is drawn held level by the dashed stays at its ends. Once it is released, which side "
    "goes down: left or right? If neither does, it is balanced.",
    "For the moment, the dashed stays stop the beam from turning. Without them, would it tip down "
    "on the left, tip down on the right, or be balanced?",
    answer=['"left", "right" or "balanced"', 'one of the words "left", "right" and "balanced"'],
    annotation=["all the loads, without any cords", "the loads on both sides (cords left out)"],
    example=["left", "right", "balanced"],
)


@lever.task(
    FALLING,
    sample=_nearly_balanced,
    params={"outcome": Choice("The side that falls, if any.", OUTCOMES)},
    shortcuts=[Shortcut("the heavier side", _heavier_side, ceiling=0.45)],
    families=["comparison", "aggregation", "formula_evaluation"],
)
def falling_side(beam: Lever) -> Found:
    """Say which side of a beam falls when it is let go, if either does."""
    outcome = _outcome(beam.moment)
    falls = f"The moment on the {outcome} is greater, so the {outcome} side falls."
    text = falls if beam.moment else "The two moments are equal, so the beam is balanced."
    return Found(Answer("string", outcome), solution=[Step(text, beam.PIVOT)])


def _overloaded(rng: Draw, level: Level) -> Lever:
    """A balanced beam, and one more load whose moment no other has. A twin's is elsewhere."""
    size = rng.choice(SIZES)
    beam, mark, counterweights = unbalanced(rng, level._replace(weights=level.weights - 1), size)
    beam = replace(beam, held=True).loaded(Weight(mark, size), counterweights[size])
    moments = {offset * (load or 0) for offset, load in beam.weights}
    offset = rng.decide(beam.free)
    sizes = [load for load in SIZES if offset * load not in moments]
    # Left to chance, its moment would too often be the greatest.
    modest = [load for load in sizes if abs(offset * load) < max(map(abs, moments))]
    return beam.loaded(Weight(offset, rng.choice(modest if modest and rng.below(2) else sizes)))


def _greatest_moment(facts: Mapping[str, Any]) -> list[int]:
    return greatest({offset: abs(offset * size) for offset, size in facts["weights"]})


STAYS = "Dashed stays hold the beam level for now."
FROM_PIVOT = (
    "in spaces between marks from the pivot as drawn: negative to its left, positive to its right"
)
REMOVAL = asking(
    f"{STAYS} It would balance without them if one load were taken off. Where is that load?",
    f"{STAYS} Removing exactly one of the loads would balance it. Give that load's position.",
    f"{STAYS} One load is too many, and the rest balance. At what position is the extra one?",
    answer=f"that position as an integer, counted {FROM_PIVOT}",
    annotation="the load to take off, without any cord",
    example=[-4, -1, 2, 5],
)


@lever.task(
    REMOVAL,
    sample=_overloaded,
    levels=[level._replace(weights=level.weights + 1) for level in LEVELS],
    shortcuts=[
        Shortcut("the heaviest load", lambda facts: greatest(dict(facts["weights"])), 0.16),
        Shortcut("the greatest moment", _greatest_moment, 0.16),
    ],
    families=["aggregation", "matching", "formula_evaluation"],
)
def load_to_remove(beam: Lever) -> Found:
    """Find the one load without which a beam would balance."""
    ((offset, size),) = (load for load in beam.weights if load.size == beam.moment / load.offset)
    excess = f"The {_outcome(beam.moment)} side's moment is greater by {abs(beam.moment)}"
    text = f"{excess}, and only one load there has that moment: {size} × {abs(offset)}."
    steps = [Step(text, beam.weight(offset)), Step(f"Its position is {offset}.")]
    return Found(Answer("integer", offset), BoxOf(beam.weight(offset)), steps)


def _centre(weights: Sequence[Any]) -> Fraction:
    return Fraction(sum(k * size for k, size in weights), sum(size for _, size in weights))


def _unweighted(weights: Sequence[Any]) -> list[str]:
    """The mean of the loads' places, and the middle of the outermost two."""
    places = [(offset, 1) for offset, _ in weights]
    return [str(_centre(places)), str(_centre([places[0], places[-1]]))]


def _off_balance(rng: Draw, level: Level) -> Lever:
    def centre(beam: Lever) -> Fraction | None:
        place = _centre(beam.weights)
        return None if str(place) in ("0", *_unweighted(beam.weights)) else place

    bare = replace(bare_beam(rng, level), held=True)
    marks = rng.sample(bare.free, level.weights)
    return redrawn(rng, lambda: bare.loaded(*(Weight(k, rng.choice(SIZES)) for k in marks)), centre)


CENTRE = asking(
    f"{STAYS} To what position must the pivot be moved for it to balance without them?",
    f"{STAYS} With the loads left where they are, where would a pivot have to be to balance it?",
    f"{STAYS} Find the position of the loads' centre of gravity, about which it would balance.",
    answer=f'that position as an exact fraction in quotes, such as "-7/12", measured {FROM_PIVOT}',
    annotation=FALLING["annotation"],
    example=["-7/4", "5/13", "19/8", "-3/11"],
)


@lever.task(
    CENTRE,
    sample=_off_balance,
    shortcuts=[Shortcut("ignoring the sizes", lambda facts: _unweighted(facts["weights"]), 0.01)],
    families=["aggregation", "formula_evaluation"],
)
def balance_point(beam: Lever) -> Found:
    """Find where the pivot would have to be for a beam to balance."""
    sizes, place = [size or 0 for _, size in beam.weights], _centre(beam.weights)
    steps = [
        Step(f"Right less left, the moment is {beam.moment}.", beam.PIVOT),
        Step(f"The loads come to {added(sizes, sum(sizes))} {beam.unit}.", beam.weight()),
        Step(f"So they balance about the position {beam.moment} ÷ {sum(sizes)} = {place}."),
    ]
    return Found(Answer("expression", place), solution=steps)
