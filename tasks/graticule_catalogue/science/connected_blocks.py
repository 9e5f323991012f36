"""A question about blocks that are tied together over pulleys."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import listed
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


def _acceleration(train: ConnectedBlocks) -> float:
    """With plates, a third decimal place is needed to show the loss of one."""
    force = GRAVITY * abs(sum(train.left) - sum(train.right)) - sum(_drags(train))
    mass = sum(train.left + train.right) + sum(train.laden)
    return round(float(force / mass), 3 if train.piles else 2)


@deciding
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
    sample=_released,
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
    found = Found(answer, SetOf(BoxOf, roles), steps, prompt_fields={"places": "two"})
    if not train.piles:
        return found
    laden = Step(f"With their plates the blocks have {listed(train.laden)} kg.", "**/pile[*]")
    return found.after(laden).adding(prompt_keys={"piles": ""}, prompt_fields={"places": "three"})
