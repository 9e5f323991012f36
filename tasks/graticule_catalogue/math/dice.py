"""Questions about thrown dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Entities,
    Entity,
    Found,
    Number,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
    plural,
)
from scenes.math.dice import FACES, Corner, Dice, Die, Level, count_pips, read_corners, throw
from scenes.meaning.search import replaced, varied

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


def _in_view(facts: Mapping[str, Any]) -> list[int]:
    """The pips on every face that shows, if sides do."""
    faces = [pips for die in facts["dice"] for pips in die.values()]
    return [sum(faces)] if len(faces) > len(facts["dice"]) else []


@dice.task(
    asking(
        "What is the total of all the dice?",
        "Add up the pips on the top faces.",
        "What do the top faces sum to?",
    ),
    levels=_levels(3, 5, 5, 8, 12, 16, 20, 24, 30, 40),
    shortcuts=[
        Shortcut("an average throw", lambda facts: [7 * len(facts["dice"]) // 2], 0.035),
        Shortcut("the sides too", _in_view, 0.01),
    ],
    families=["counting", "aggregation"],
)
def total(thrown: Dice) -> Found:
    """Add up the pips on top of the dice."""
    return _tops(thrown, "top face", "/top").total()


def _property(rng: Draw, thrown: Dice) -> dict[str, Told]:
    return {"faces": rng.choice(PROPERTIES[rng.pinned("property", rng.choice([*PROPERTIES]))])}


def _expected_count(facts: Mapping[str, Any]) -> list[int]:
    faces = {told.words: told.value for kind in PROPERTIES.values() for told in kind}
    return [round(len(facts["dice"]) * len(faces[facts["faces"]]) / 6)]


@dice.task(
    asking(
        "How many of the dice show $faces on top?",
        "Count the dice whose top face shows $faces.",
        "On how many dice is the score $faces?",
    ),
    given=_property,
    params={**dice.params, "property": Choice("What is counted.", tuple(PROPERTIES), free=True)},
    levels=_levels(4, 6, 6, 9, 12, 16, 20, 24, 30, 40),
    shortcuts=[Shortcut("the count that chance would give", _expected_count, 0.09)],
    families=["filtering", "counting"],
)
def count_with_property(thrown: Dice, faces: Sequence[int]) -> Found:
    """Count the dice whose top is even, odd, or above, below or equal to a number."""
    showing = _tops(thrown, "whole die").where(faces.__contains__, f"show {listed(faces, 'or')}")
    return showing.count()


THREE_FACES = [
    "Each of these dice shows three of its faces. Its faces have 1 to 6 pips, and opposite faces "
    "add up to 7.",
    "The picture shows three faces of each die. The dice are numbered 1 to 6 in pips, with 1 "
    "opposite 6, 2 opposite 5 and 3 opposite 4.",
]
three_faces = dice.but(
    state=Dice.corners,
    reread=read_corners,
    prompts={"scene": THREE_FACES},
    levels=[Level(count, solid=True) for count in (2, 3, 4, 6, 8, 12, 16, 24, 30, 40)],
)


def _corner_on(rng: Draw, level: Level) -> Dice:
    """The pips in view are never half of all. A twin throws one die again."""

    def rethrown(old: Dice) -> Dice:
        die = Die(rng.choice(FACES), rng.below(4))
        return replace(old, dice=replaced(old.dice, rng.below(len(old.dice)), die))

    def excess(thrown: Dice) -> int | None:
        return sum(2 * sum(corner) - 21 for corner in thrown.corners()) or None

    return varied(rng, replace(throw(rng, level), corner_on=True), rethrown, excess)


UNSEEN = asking(
    "How many pips are there, in all, on the faces that cannot be seen?",
    "Three faces of each die are out of sight. What is the total of the pips on all those faces?",
    "Add up the pips on every hidden face of every die.",
    answer=["that number of pips", "the total, as an integer"],
    annotation="every whole die",
    example=[17, 46, 88, 203],
)


@three_faces.task(
    UNSEEN,
    sample=_corner_on,
    shortcuts=[Shortcut("the pips in view", _in_view, 0.01)],
    families=["counting", "aggregation", "spatial_relations"],
)
def unseen_pips(corners: Sequence[Corner]) -> Found:
    """Work out how many pips are on the faces that are out of sight."""
    count, seen = len(corners), sum(map(sum, corners))
    sums = listed(" + ".join(map(str, corner)) for corner in corners)
    steps = [
        Step(f"Row by row, the dice show {sums}, which is {seen} pips.", Dice.die()),
        Step(f"A die has 21 pips, so {count} × 21 − {seen} = {21 * count - seen} are hidden."),
    ]
    whole_dice = SetOf(BoxOf, map(Dice.die, range(count)))
    return Found(Answer("integer", 21 * count - seen), whole_dice, steps)


def _either_hand(rng: Draw, level: Level) -> Dice:
    """One or more are mirrored, and every such set is as likely as the next."""
    thrown = throw(rng, level).dice
    sets = range(1, 2 ** len(thrown))
    chosen = rng.choice(sets)
    chosen = rng.vary(chosen, [chosen ^ 1 << i for i in range(len(thrown)) if chosen != 1 << i])
    mixed = (replace(die, mirrored=bool(chosen >> i & 1)) for i, die in enumerate(thrown))
    return Dice(tuple(mixed), corner_on=True)


def _rises_clockwise(corner: Sequence[int]) -> bool:
    start = corner.index(min(corner))
    return corner[start - 1] < corner[start - 2]


def _by_order_alone(facts: Mapping[str, Any]) -> list[list[int]]:
    return [[i for i, die in enumerate(facts["dice"], 1) if _rises_clockwise(Corner(**die))]]


HANDED = asking(
    "Which dice are left-handed? At least one is.",
    "List all the left-handed dice. There is at least one.",
    "One or more of the dice are left-handed. Find them all.",
    hands="Seen from outside, the faces 1, 2 and 3 run anticlockwise round their shared corner on "
    "a right-handed die, and clockwise on a left-handed one. Number the dice from 1, left to right "
    "along each row, starting with the top row.",
    answer="a list of those dice's numbers, in increasing order",
    annotation="each left-handed die",
    example=[[1], [2, 3], [1, 4, 5], [2, 6]],
)


@three_faces.task(
    HANDED,
    sample=_either_hand,
    shortcuts=[Shortcut("whether the faces in view rise clockwise", _by_order_alone, 0.06)],
    families=["spatial_relations", "transformation"],
)
def left_handed(corners: Sequence[Corner]) -> Found:
    """Find the dice that are mirror images of an ordinary one."""
    places, steps = (
        [],
        [Step("Swap each face above 3 for its opposite. Each swap reverses the hand.")],
    )
    for place, corner in enumerate(corners, 1):
        low, swaps = [min(face, 7 - face) for face in corner], sum(face > 3 for face in corner)
        clockwise = _rises_clockwise(low)
        if left := clockwise != (swaps % 2 == 1):
            places.append(place)
        shows = f"Die {place} has {listed(corner)} on its top, left and right"
        way = f"{listed(low)}, so 1, 2, 3 run {'clockwise' if clockwise else 'anticlockwise'}"
        hand = f"Allowing for {plural(swaps, 'swap')}, it is {'left' if left else 'right'}-handed."
        steps.append(Step(f"{shows}, or after swaps {way}. {hand}", Dice.die(place - 1)))
    marked = SetOf(BoxOf, [Dice.die(place - 1) for place in places])
    return Found(Answer("integer_list", places), marked, steps, prompt_keys={"hands": "default"})
