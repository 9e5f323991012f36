"""Questions about blocks that are tied together over pulleys."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
)
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, listed, ordinal, spoken_number
from scenes.science.connected_blocks import PLATES, ConnectedBlocks, Level, read_blocks

SCENE = [
    "The blocks are tied together by light string that does not stretch. Under a block on the "
    "table is its coefficient of friction, μ, and there is no other friction. Take g = 10 m/s².",
    "The picture shows connected masses. String and pulley are ideal, g is 10 m/s², and μ is the "
    "coefficient of friction between the table and the block above that label.",
    "In this arrangement only the table is rough: μ gives the coefficient of friction for the "
    "block over it. No string has mass or stretches, pulleys are light, and g = 10 m/s².",
]
PILES = ["Plates piled on a block add to its mass as the key shows, and move with it."]
LEVELS = [
    *map(Level, (1, 1, 2, 3, 4), (1, 2, 3, 3, 4)),
    *map(Level, range(5, 10), (4, 5, 5, 6, 6), (0, 4, 9, 24, 48)),
]
GRAVITY = 10
blocks = SceneKind(
    "science",
    "connected_blocks",
    reread=read_blocks,
    levels=LEVELS,
    prompts={"scene": SCENE, "piles": PILES},
    things={"**/block[*]": "block"},
)


def _drags(train: ConnectedBlocks) -> list[Fraction]:
    return [GRAVITY * mass * mu for mass, mu in zip(train.laden, train.frictions, strict=True)]


def _exact_acceleration(train: ConnectedBlocks) -> Fraction:
    force = GRAVITY * abs(sum(train.left) - sum(train.right)) - sum(_drags(train))
    return Fraction(force, sum(train.left + train.right) + sum(train.laden))


def _acceleration(train: ConnectedBlocks) -> float:
    """With plates, a third decimal place is needed to show the loss of one."""
    return round(float(_exact_acceleration(train)), 3 if train.piles else 2)


def _with_plates(train: ConnectedBlocks, found: Found) -> Found:
    if not train.piles:
        return found
    laden = Step(f"With their plates the blocks have {listed(train.laden)} kg.", "**/pile[*]")
    return found.after(laden).adding(prompt_keys={"piles": ""})


def _released(rng: Draw, level: Level) -> Variants:
    """The falling side gets the mass that comes nearest to an acceleration drawn evenly."""
    fewer = level.hanging // 2
    falling, flipped = rng.choice((max(1, fewer), level.hanging - fewer)), rng.below(2)
    light = tuple(rng.integer(1, 15) for _ in range(level.hanging - falling))
    sliding = tuple(rng.integer(2, 20) for _ in range(level.sliding))
    frictions = tuple(Fraction(rng.integer(1, 7), 10) for _ in sliding)
    counts = [rng.integer(level.plates // 2, level.plates) for _ in sliding if level.plates]
    piles = tuple(tuple(rng.choice([*PLATES]) for _ in range(count)) for count in counts)
    untied = ConnectedBlocks((), sliding, (), frictions, piles, level)
    resisting = GRAVITY * sum(light) + sum(_drags(untied))
    offered: list[float] = []
    for wanted in (rng.uniform(0.4, 5) for _ in range(2)):
        mass = (wanted * (sum(light) + sum(untied.laden)) + resisting) / (GRAVITY - wanted)
        total = max(falling, int(mass) + 1)
        cuts = sorted(rng.sample(range(1, total), falling - 1))
        heavy = tuple(end - start for start, end in pairwise([0, *cuts, total]))
        left, right = (heavy, light) if flipped else (light, heavy)
        train = replace(untied, left=left, right=right)
        value = _acceleration(train)
        if all(abs(value - other) > 0.05 for other in offered):
            offered.append(value)
            yield value, train


def _frictionless(facts: Mapping[str, Any]) -> list[float]:
    left, sliding, right = (sum(facts[part]) for part in ("left", "sliding", "right"))
    return [round(GRAVITY * abs(left - right) / (left + sliding + right), 2)]


@blocks.task(
    asking(
        "The system is released from rest. What is the size of its acceleration, in m/s²?",
        "Once the blocks are let go, at how many m/s² do they speed up?",
        "Find the magnitude of the blocks' common acceleration after release, in m/s².",
        answer="that number, to $places decimal places",
        annotation="each block on the side that goes down",
        example=[0.85, 1.62, 3.07, 4.4],
    ),
    sample=deciding(_released),
    shortcuts=[Shortcut("leaving out friction", _frictionless, 0.02)],
    families=["formula_evaluation", "aggregation", "comparison"],
)
def acceleration(train: ConnectedBlocks) -> Found:
    """Apply Newton's second law to the whole train, with friction against its motion."""
    left, right, drags = sum(train.left), sum(train.right), _drags(train)
    side, falling = ("left", train.left) if left > right else ("right", train.right)
    roles = [f"**/block[{side}{i}]" for i in range(len(falling))]
    pull, mass = GRAVITY * abs(left - right), left + right + sum(train.laden)
    value, terms = _acceleration(train), " + ".join(map(str, drags))
    steps = [
        Step(
            f"{left} kg hangs on the left and {right} kg on the right, so the {side} side goes "
            f"down with a net pull of {pull} N.",
            *roles,
        ),
        Step(f"Friction is μmg for each block on the table: {terms} N against it.", "**/table"),
        Step(f"The total mass is {mass} kg, so a = ({pull} − {sum(drags)}) / {mass} ≈ {value:g}."),
    ]
    answer = Answer("number", value, "m/s²", 0.001 if train.piles else 0.01)
    fields = {"places": "three" if train.piles else "two"}
    return _with_plates(train, Found(answer, SetOf(BoxOf, roles), steps, prompt_fields=fields))


@deciding
def _with_block(rng: Draw, level: Level) -> Variants:
    block = rng.below(level.sliding)
    words = f"the {ordinal(block + 1)} block from the left" if level.sliding > 1 else "the block"
    for value, train in _released(rng, level):
        yield value, Posed(train, {"block": Told(block, f"{words} on the table")})


def _falling_weight(facts: Mapping[str, Any]) -> list[int]:
    return [GRAVITY * max(sum(facts["left"]), sum(facts["right"]))]


@blocks.task(
    asking(
        "The system is released. What is the tension in the string that pulls $block forwards?",
        "While the blocks speed up from rest, how hard does the string ahead of $block pull on it?",
        "After release, find the tension in the string on the leading side of $block.",
        answer="that force in newtons, rounded to two decimal places only at the end",
        annotation="that block, without any plates",
        example=[18.75, 42.86, 130.4, 517.33],
    ),
    sample=_with_block,
    shortcuts=[Shortcut("the weight of the side that falls", _falling_weight, 0.01)],
    families=["formula_evaluation", "aggregation", "filtering"],
)
def string_tension(train: ConnectedBlocks, block: int) -> Found:
    """Find the whole train's acceleration, then the pull on the part behind one string."""
    leftwards, rate = sum(train.left) > sum(train.right), _exact_acceleration(train)
    towed = slice(block, None) if leftwards else slice(block + 1)
    rising, role = min(sum(train.left), sum(train.right)), f"**/block[{block}]"
    mass, drag = rising + sum(train.laden[towed]), sum(_drags(train)[towed])
    tension = round(float(mass * rate + drag + GRAVITY * rising), 2)
    whole: Found = acceleration.defined(train)
    behind = (
        f"That block and whatever it tows have {mass} kg, and are held back by "
        f"{drag} N of friction and {GRAVITY * rising} N of hanging weight."
    )
    working = f"So T = {mass} × {rate} + {drag} + {GRAVITY * rising} ≈ {tension:.2f} N."
    steps = [*whole.solution, Step(behind, role), Step(working)]
    answer = Answer("number", tension, "N", 0.01)
    return Found(answer, BoxOf(role), steps, prompt_keys=whole.prompt_keys)


def _most_added(train: ConnectedBlocks) -> Fraction:
    return abs(sum(train.left) - sum(train.right)) + Fraction(sum(_drags(train)), GRAVITY)


@deciding
def _with_counterweight(rng: Draw, level: Level) -> Variants:
    return ((_most_added(train), train) for _, train in _released(rng, level))


def _mere_balance(facts: Mapping[str, Any]) -> list[int]:
    return [abs(sum(facts["left"]) - sum(facts["right"]))]


STATIC = "Each μ is also the coefficient of static friction, and every string stays taut."


@blocks.task(
    asking(
        f"{STATIC} Extra mass is hung on the lighter side to keep the system at rest. What is the "
        "most that can be hung there without that side going down?",
        f"{STATIC} What is the greatest mass that can be added to the lighter hanging side, if the "
        "blocks are to stay still when they are let go?",
        f"{STATIC} Enough is added to the lighter hanging side that it is just about to go down. "
        "How much is added?",
        answer="that mass in kilograms, exactly",
        annotation="each block that hangs on the lighter side",
        example=[8.4, 17.5, 62.3, 410.8],
    ),
    sample=_with_counterweight,
    levels=[Level(1, 2), Level(2, 2), *LEVELS[2:]],
    shortcuts=[Shortcut("making the two sides equal", _mere_balance, 0.01)],
    families=["formula_evaluation", "aggregation", "comparison"],
)
def greatest_counterweight(train: ConnectedBlocks) -> Found:
    """Find the limit of equilibrium, at which friction has turned to act the other way."""
    light, heavy = sorted((train.left, train.right), key=sum)
    side = "left" if light is train.left else "right"
    drags, most = _drags(train), _most_added(train)
    roles, grip = [f"**/block[{side}{i}]" for i in range(len(light))], sum(drags) / GRAVITY
    working = f"{sum(heavy)} − {sum(light)} + {spoken_number(grip)} = {spoken_number(most)}"
    steps = [
        Step(f"The {side} side is lighter, with {sum(light)} kg against {sum(heavy)} kg.", *roles),
        Step(f"Friction, μmg on each block, can reach {added(drags, sum(drags))} N.", "**/table"),
        Step(f"At the limit it all acts against the {side} side, which can take {working} kg."),
    ]
    return _with_plates(train, Found(Answer("number", most, "kg"), SetOf(BoxOf, roles), steps))
