"""Questions about moments on a beam."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from graticule import Answer, Choice, Draw, Found, Number, SceneKind, Shortcut, Step, asking
from scenes.physics.lever import SIZES, Level, Lever, Weight, read_lever, unbalanced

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
