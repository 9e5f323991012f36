"""Questions about a compound pulley system."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.meaning.words import plural
from scenes.science.pulley_system import Bar, Level, PulleySystem, read_pulleys, rigged

SCENE = [
    "The picture shows an ideal pulley system. Only a load has weight, nothing has friction, and "
    "a bar always stays level.",
    "In this pulley system a bar can move up or down but cannot tilt. Ignore friction, stretching, "
    "and the weight of everything except a load.",
    "Here is a hoist that hangs from a fixed ceiling. Pulleys are smooth, rope does not stretch, a "
    "bar stays horizontal, and all three are weightless.",
]
LEVELS = [
    Level(1, 4, 0),
    Level(2, 5, 1),
    Level(2, 7, 2),
    Level(3, 8, 2),
    Level(3, 10, 3),
    Level(4, 12, 3),
    Level(4, 15, 4),
    Level(5, 17, 4),
    Level(6, 18, 4),
    Level(6, 20, 4),
]
PULL = "**/pull"
hoist = SceneKind(
    "science",
    "pulley_system",
    reread=read_pulleys,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/wheel[*]/rim": "pulley wheel", "**/load[*]": "load"},
)


def _name(system: PulleySystem, number: int) -> str:
    if number:
        return "The next bar up"
    return "The lowest bar" if len(system.bars) > 1 else "The bar"


def _loaded(rng: Draw, level: Level) -> PulleySystem:
    """Tensions are drawn from the top down, and each load is what is left to balance them."""
    bars, tension = rigged(rng, level), rng.decide(range(20, 100))
    for number in reversed(range(len(bars))):
        lift, links = bars[number].strands * tension, bars[number - 1].linked
        most = min(99, (lift - 1) // max(links, 1))
        tension = rng.integer(min(20, most), most)
        bars[number] = bars[number]._replace(load=lift - links * tension)
    return PulleySystem(tuple(bars), size=level.size)


def _halved(facts: Mapping[str, Any]) -> list[int]:
    return [sum(load for *_, load in facts["bars"]) >> len(facts["bars"])]


@hoist.task(
    asking(
        "What force F, in newtons, holds the system at rest?",
        "Nothing is moving. How many newtons is the pull F on the free end of the rope?",
        "Find the effort F, in newtons, that keeps everything in equilibrium.",
        answer="that number",
        annotation="the arrow of the pull, with its letter",
        example=[24, 45, 68, 90],
    ),
    sample=_loaded,
    shortcuts=[Shortcut("halving the weight at each bar", _halved, 0.05)],
    families=["topology", "counting", "formula_evaluation"],
)
def holding_effort(system: PulleySystem) -> Found:
    """Find the pull that holds the loads, by balancing each bar in turn."""
    steps, tension, links = [], Fraction(0), 0
    for number, bar in enumerate(system.bars):
        down = bar.load + links * tension
        pulled = f" and {plural(links, 'strand')} at {tension} N, or {down} N in all" * (links > 0)
        tension, links = down / bar.strands, bar.linked
        text = (
            f"{_name(system, number)} carries {bar.load} N{pulled}. It hangs by {bar.strands} "
            f"strands of one rope, whose tension is {down} / {bar.strands} = {tension} N."
        )
        steps.append(Step(text, f"**/bar[{number}]", f"**/rope[{number}]"))
    steps.append(Step(f"F pulls on that rope, so it is {tension} N.", PULL))
    return Found(Answer("number", tension, "N"), BoxOf(PULL), steps)


def _ratio(bar: Bar) -> Fraction:
    """How many times as far as a bar the far end of its rope moves."""
    return Fraction(bar.strands, bar.linked or 1)


def _raised(rng: Draw, level: Level) -> PulleySystem:
    bars = rigged(rng, level)
    # The least rise for which every bar moves a whole number of millimetres.
    unit = 1
    for count in range(1, len(bars)):
        unit *= prod(map(_ratio, bars[:count]), start=Fraction(unit)).denominator
    rise = unit * rng.decide(range(2, 3 + max(3, 180 // (unit * level.bars))))
    return PulleySystem(tuple(bars), rise, level.size)


def _doubled(facts: Mapping[str, Any]) -> list[int]:
    return [facts["rise"] * 2 ** len(facts["bars"])]


@hoist.task(
    asking(
        "The load is to rise by the distance marked beside it. How many millimetres must the free "
        "end of the rope at F be pulled?",
        "How far, in millimetres, does the rope's end at F travel while the load goes up by the "
        "marked distance?",
        "Pulling at F lifts the load through the distance shown. Through how many millimetres does "
        "the pulled end move?",
        answer="that number",
        annotation="the arrow of the pull, with its letter",
        example=[48, 150, 420, 1800],
    ),
    sample=_raised,
    shortcuts=[Shortcut("doubling the rise at each bar", _doubled, 0.05)],
    families=["topology", "counting", "state_update"],
)
def rope_pulled(system: PulleySystem) -> Found:
    """Find how far the free end moves, from the fixed length of each rope."""
    steps, rise = [], Fraction(system.rise)
    for number, bar in enumerate(system.bars):
        slack, onward = rise * bar.strands, rise * _ratio(bar)
        taken = (
            f"The bar above takes that up with {plural(bar.linked, 'strand')}."
            if bar.linked
            else f"So the end at F moves {onward} mm."
        )
        text = f"{_name(system, number)} rises {rise} mm on {bar.strands} strands"
        steps.append(Step(f"{text}, which frees {slack} mm of rope. {taken}", f"**/rope[{number}]"))
        rise = onward
    return Found(Answer("number", rise, "mm"), BoxOf(PULL), steps)
