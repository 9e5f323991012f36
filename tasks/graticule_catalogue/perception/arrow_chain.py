"""Questions about a chain of winding arrows."""

import math
from collections.abc import Mapping
from itertools import pairwise

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from graticule_catalogue.perception.wording import SOME_DISCS
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, in_place, redrawn
from scenes.parts.diagram import marked, middle_of, node_role
from scenes.perception.arrow_chain import Chain, Level, lettered, read_chain, strung
from scenes.perception.winding.curve_field import place
from scenes.perception.winding.weave import FIELDS, LETTERS

SCENE = [
    "One winding arrow leaves each lettered disc, and its head touches another disc. Arrows go "
    "straight on where they cross.",
    "Each letter points to one other letter by a curved arrow. Arrows cross but never join.",
    "In this tangle of arrows, exactly one starts at each disc. None branches, or turns off at a "
    "crossing.",
]
_DISCS, _HOPS = (5, 6, 7, 8, 10, 12, 14, 16, 19, 22), (2, 3, 3, 4, 5, 7, 9, 11, 13, 16)
LEVELS = [*map(Level, FIELDS, _DISCS, (3, 5, 6, 8, 10, 16, 25, 36, 46, 54), _HOPS)]
_FEWER, _ROUNDS = (6, 7, 8, 9, 10, 11, 12, 13, 16, 22), (4, 4, 5, 6, 7, 8, 9, 10, 12, 18)
SHORTER = [*map(Level, FIELDS, _FEWER, (2, 3, 5, 7, 9, 12, 15, 22, 34, 54), _ROUNDS)]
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
            figure = lettered(weave, [goal if label == goal else next(others) for label in letters])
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


@deciding
def _with_circuit(rng: Draw, level: Level) -> Variants:
    """Two arrows lead into the circuit, so that a disc with an arrowhead need not be on it."""
    length = rng.integer(max(2, level.hops - level.discs // 3), level.hops)
    weave, letters = strung(rng, level, length + 1, back=2), rng.shuffled(LETTERS[: level.discs])
    for dealt in (letters, letters[1:] + letters[:1]):
        yield frozenset(dealt[2 : 2 + length]), lettered(weave, dealt)


@chain.task(
    asking(
        "From which letters do the arrows lead back, sooner or later, to the letter itself?",
        "Some of the arrows form a closed circuit, head to tail. Which letters are on it?",
        "A counter that keeps following the arrows ends up going round and round. Which letters "
        "does it then visit again and again?",
        **SOME_DISCS,
    ),
    sample=_with_circuit,
    levels=SHORTER,
    shortcuts=[Shortcut("every disc pointed at", lambda f: [sorted({*f["leads"].values()})], 0.02)],
    families=["topology", "state_update"],
)
def letters_on_circuit(figure: Chain) -> Found:
    """Find the closed circuit into which all the winding arrows lead."""
    visits = figure.visits(min(figure.leads))
    again = figure.leads[visits[-1]]
    circuit = visits[visits.index(again) :]
    steps = [
        Step(f"Following arrows passes {listed(visits)}.", *map(node_role, visits)),
        Step(f"The next arrow returns to {again}, which closes the circuit.", node_role(again)),
        Step(f"Every other letter only leads into it, so it has just {listed(circuit)}."),
    ]
    return Found(Answer("label_set", sorted(circuit)), marked(sorted(circuit)), steps)


def _with_branches(rng: Draw, level: Level) -> Chain:
    def longest(figure: Chain) -> int | None:
        start = in_place({letter: len(figure.visits(letter)) for letter in figure.leads})
        return count if start and (count := len(figure.visits(start))) < level.discs else None

    def draw() -> Chain:
        weave = strung(
            rng, level, run := rng.integer(level.hops // 3, level.hops - 1), rng.below(run)
        )
        return lettered(weave, rng.shuffled(LETTERS[: level.discs]))

    return redrawn(rng, draw, longest)


@chain.task(
    asking(
        "You may start on any disc, and then only follow arrows. What is the greatest number of "
        "different discs that you can visit, counting the first?",
        "A counter is put on one disc and moves along the arrows, colouring its first disc and "
        "each that it reaches. With the best start, how many discs get coloured?",
        "How many discs, ends included, are on the longest journey along arrows that repeats none?",
        answer="that number",
        annotation="the middle of each disc on that journey",
        example=[3, 4, 7, 11],
    ),
    sample=_with_branches,
    levels=SHORTER,
    shortcuts=[Shortcut("every disc", lambda facts: [len(facts["leads"])], 0.02)],
    families=["topology", "comparison", "counting"],
)
def longest_journey(figure: Chain) -> Found:
    """Choose the start from which winding arrows lead through the most discs."""
    journeys = [*map(figure.visits, sorted(figure.leads.keys() - figure.leads.values()))]
    best = max(journeys, key=len)
    steps = [
        Step("The best start is a disc that no arrow points at."),
        *(
            Step(f"One such journey visits {listed(journey)}.", node_role(journey[0]))
            for journey in journeys
        ),
        Step(f"The longest is from {best[0]}, with {len(best)} discs.", *map(node_role, best)),
    ]
    return Found(Answer("integer", len(best)), marked(best), steps)
