"""Questions about a chain of winding arrows."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, middle_of, node_role
from scenes.perception.arrow_chain import Chain, Level, lettered, read_chain, strung
from scenes.perception.winding.curve_field import place
from scenes.perception.winding.weave import FIELDS, LETTERS

Facts = Mapping[str, Any]
SCENE = [
    "One winding arrow leaves each lettered disc, and its head touches another disc. Arrows go "
    "straight on where they cross.",
    "Each letter points to one other letter by a curved arrow. Arrows cross but never join.",
    "In this tangle of arrows, exactly one starts at each disc. None branches, or turns off at a "
    "crossing.",
]
LEVELS = [
    *map(
        Level,
        FIELDS,
        (5, 6, 7, 8, 10, 12, 14, 16, 19, 22),
        (3, 5, 6, 8, 10, 16, 25, 36, 46, 54),
        (2, 3, 3, 4, 5, 7, 9, 11, 13, 16),
    )
]
chain = SceneKind(
    "perception",
    "arrow_chain",
    reread=read_chain,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "labelled disc"},
)


@deciding
def _with_journey(rng: Draw, level: Level) -> Variants:
    count = level.hops
    weave = strung(rng, level, count + 1)
    first, *rest = (place(route[0]) for route in weave.routes)
    if min(rest, key=lambda disc: abs(disc - first)) == rest[count - 1] and rng.below(3):
        return  # or the nearest disc would be right too often
    start, *others = rng.shuffled(LETTERS[: level.discs])
    for letters in (others, others[1:] + others[:1]):
        figure = lettered(weave, [start, *letters])
        yield letters[count - 1], Posed(figure, {"start": start, "count": count})


def _nearest_disc(facts: Facts) -> list[str]:
    others = {**facts["places"]}
    start = others.pop(facts["start"])
    return [min(others, key=lambda letter: math.dist(start, others[letter]))]


@chain.task(
    asking(
        "Start at $start and follow $count arrows, one after another. At which letter do you stop?",
        "A counter on $start moves along one arrow at each turn. Where is it after $count turns?",
        "Which letter is reached from $start by exactly $count arrows in a row?",
        answer="that letter",
        annotation="the middle of that letter's disc",
        example=["A", "C", "D", "E"],
    ),
    sample=_with_journey,
    shortcuts=[Shortcut("the nearest disc", _nearest_disc, 0.12)],
    families=["topology", "state_update"],
)
def letter_reached(figure: Chain, start: str, count: int) -> Found:
    """Follow a given number of winding arrows."""
    stops = [start]
    for _ in range(count):
        stops.append(figure.leads[stops[-1]])
    steps = [
        Step(f"Arrow {turn} leads from {tail} to {tip}.", node_role(tip))
        for turn, (tail, tip) in enumerate(pairwise(stops), 1)
    ]
    return Found(Answer("string", stops[-1]), middle_of(node_role(stops[-1])), steps)


def _pointing_at(leads: Mapping[str, str], goal: str) -> list[str]:
    return sorted(tail for tail, tip in leads.items() if tip == goal)


@deciding
def _with_goal(rng: Draw, level: Level) -> Variants:
    weave, letters = strung(rng, level, 2), rng.shuffled(LETTERS[: level.discs])
    figure, wanted = lettered(weave, letters), level.discs * rng.uniform(0.3, 0.6)
    sizes = {
        goal: len(feeders)
        for goal in letters
        if figure.leads[goal] not in (feeders := figure.feeders(goal))
        and len(feeders) > max(len(_pointing_at(figure.leads, goal)), level.discs // 5)
    }
    for goal in sorted(sizes, key=lambda goal: abs(sizes[goal] - wanted))[:1]:
        for _ in range(3):
            others = iter(rng.shuffled(letter for letter in letters if letter != goal))
            figure = lettered(weave, [goal if own == goal else next(others) for own in letters])
            yield tuple(figure.feeders(goal)), Posed(figure, {"goal": goal})


@chain.task(
    asking(
        "From which other letters can $goal be reached by following one or more arrows?",
        "A counter is put on each disc but $goal, and keeps moving along the arrows. Where did "
        "those start that ever arrive at $goal?",
        "Find every other letter whose chain of arrows leads to $goal, directly or through others.",
        answer="a list of those letters",
        annotation="the middle of each of their discs",
        example=[["A", "D"], ["B", "C", "E"], ["A", "C", "F", "G"]],
    ),
    sample=_with_goal,
    shortcuts=[Shortcut("one arrow back", lambda f: [_pointing_at(f["leads"], f["goal"])], 0.02)],
    families=["topology", "filtering"],
)
def letters_leading_to(figure: Chain, goal: str) -> Found:
    """Work back along winding arrows to every letter that leads to a given one."""
    found, steps = [goal], []
    for letter in found:
        tails = [tail for tail in _pointing_at(figure.leads, letter) if tail != goal]
        text = f"Arrows come into {letter} from {listed(tails)}."
        steps.append(Step(text if tails else f"No arrow comes into {letter}.", node_role(letter)))
        found += tails
    feeders = sorted(found[1:])
    steps.append(Step(f"So {goal} is reached from {listed(feeders)}."))
    return Found(Answer("label_set", feeders), marked(feeders), steps)
