"""Questions about the top faces of some dice."""

from collections.abc import Sequence

from graticule import Choice, Draw, Entities, Entity, Found, Number, SceneKind, Told, asking, listed
from scenes.math.dice import FACES, Dice, Level, count_pips, throw

PROPERTIES = {
    "equal": [Told((n,), f"exactly {n}") for n in FACES],
    "parity": [Told((2, 4, 6), "an even number"), Told((1, 3, 5), "an odd number")],
    "above": [Told(FACES[n:], f"more than {n}") for n in (2, 3, 4)],
    "below": [Told(FACES[: n - 1], f"less than {n}") for n in (3, 4, 5)],
}
SCENE = [
    "Some ordinary dice have been thrown. Only the top face of each die counts.",
    "The picture shows six-sided dice at rest. A die scores the number of pips on its top face.",
    "These dice have just been rolled. Read each by the face that points up, and ignore any sides "
    "that you can see.",
]
dice = SceneKind(
    "math",
    "dice",
    sample=throw,
    reread=count_pips,
    prompts={"scene": SCENE},
    params={"dice": Number("How many dice there are.", 2, 40)},
    version=2,
    things={"**/die[*]": "die/dice"},
)


def _tops(thrown: Dice, noun: str, part: str = "") -> Entities:
    tops = [Entity(i, die.top, thrown.die(i) + part) for i, die in enumerate(thrown.dice)]
    return Entities(tops, noun, "the tops, row by row", values=FACES, revalued=thrown.with_tops)


def _levels(*counts: int) -> list[Level]:
    return [Level(count, solid=i > 1) for i, count in enumerate(counts)]


@dice.task(
    asking(
        "What is the total of all the dice?",
        "Add up the pips on the top faces.",
        "What do the top faces sum to?",
    ),
    levels=_levels(3, 5, 5, 8, 12, 16, 20, 24, 30, 40),
    families=["counting", "aggregation"],
)
def total(thrown: Dice) -> Found:
    """Add up the pips on top of the dice."""
    return _tops(thrown, "top face", "/top").total()


def _property(rng: Draw, thrown: Dice) -> dict[str, Told]:
    return {"faces": rng.choice(PROPERTIES[rng.pinned("property", rng.choice([*PROPERTIES]))])}


@dice.task(
    asking(
        "How many of the dice show $faces on top?",
        "Count the dice whose top face shows $faces.",
        "On how many dice is the score $faces?",
    ),
    given=_property,
    params={**dice.params, "property": Choice("What is counted.", tuple(PROPERTIES), free=True)},
    levels=_levels(4, 6, 6, 9, 12, 16, 20, 24, 30, 40),
    families=["filtering", "counting"],
)
def count_with_property(thrown: Dice, faces: Sequence[int]) -> Found:
    """Count the dice whose top is even, odd, or above, below or equal to a number."""
    showing = _tops(thrown, "whole die").where(faces.__contains__, f"show {listed(faces, 'or')}")
    return showing.count()
