"""A question about loops that lie in a heap."""

from collections.abc import Mapping
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, node_role
from scenes.perception.linked_loops import Heap, Level, Pair, heaped, hooked, overlaps, read_heap
from scenes.perception.winding.curve_field import Field
from scenes.perception.winding.weave import FIELDS, LETTERS

SCENE = [
    "Each closed loop bears a letter, and every crossing shows which loop is on top. Two loops are "
    "linked if each passes over the other once; one that just lies on another is not linked.",
    "These lettered loops of cord lie in a heap. Two are linked when one goes over the other at "
    "one crossing and under it at the next, but not when the same one is always on top.",
    "The picture shows closed loops, each with a letter on it. Some pairs are linked like the "
    "rings of a chain, with one crossing over and one under. Others only overlap.",
]
LEVELS = [
    *map(Level, FIELDS, (4, 5, 6, 7, 9), (1.8, 1.9, 2, 2.1, 2.2)),
    Level(Field(18, 15, 52), 11, 2.4),
    Level(Field(20, 17, 50), 14, 2.6),
    Level(Field(22, 19, 50), 17, 2.8),
    Level(Field(25, 21, 49), 20, 3),
    Level(Field(27, 23, 49), 23, 3.2),
]
heap = SceneKind(
    "perception",
    "linked_loops",
    reread=read_heap,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "labelled disc"},
)


def _chained(rng: Draw, pairs: list[Pair], start: int, size: int) -> tuple[set[int], set[Pair]]:
    """A group that is linked as a tree, mostly end to end, and links among the other loops."""
    group, links = [start], set[Pair]()
    while len(group) < size:
        onward = [
            (own, pair)
            for own in group
            for pair in pairs
            if own in pair and sum(pair) - own not in group
        ]
        if not onward:
            break
        own, pair = rng.choice(onward[-3:])
        group.append(sum(pair) - own)
        links.add(pair)
    links |= {pair for pair in pairs if not {*pair} & {*group} and rng.below(3)}
    return {*group}, links


@deciding
def _with_chain(rng: Draw, level: Level) -> Variants:
    weave, loops = heaped(rng, level), range(level.loops)
    pairs = rng.shuffled(pair for pair, crossings in overlaps(weave).items() if len(crossings) == 2)
    letters, heights = rng.shuffled(LETTERS[: level.loops]), rng.shuffled(loops)
    least, most = 1 + (level.loops + 2) // 4, 1 + level.loops * 2 // 3
    starts = map(rng.choice, pairs[:3])
    start = next((own for own in starts if len(_chained(rng, pairs, own, most)[0]) > least), None)
    if start is not None:
        for size in rng.sample(range(least, most + 1), 2):
            group, links = _chained(rng, pairs, start, size)
            figure = hooked(weave, links, heights, letters)
            if {letters[loop] for loop in group - {start}} != {*figure.crossed[letters[start]]}:
                yield frozenset(group), Posed(figure, {"start": letters[start]})


def _touching(facts: Mapping[str, Any]) -> list[list[str]]:
    return [facts["crossed"][facts["start"]]]


@heap.task(
    asking(
        "Which other loops are joined to loop $start, by a link or by a chain of links?",
        "Find every other loop that can be reached from loop $start by going from link to link.",
        "Loop $start belongs to one group of loops that are held together by links. Which other "
        "loops are in that group?",
        answer="a list of their letters",
        annotation="the middle of each of those letters' discs",
        example=[["B"], ["A", "D"], ["B", "C", "F"]],
    ),
    sample=_with_chain,
    shortcuts=[Shortcut("every loop that it crosses", _touching, 0.02)],
    families=["topology", "spatial_relations"],
)
def linked_group(figure: Heap, start: str) -> Found:
    """Find all the loops that are chained to a given one."""
    group, steps = [start], []
    for loop in group:
        linked = figure.linked[loop]
        loose = [other for other in figure.crossed[loop] if other not in linked]
        rest = f", and only overlaps {listed(loose)}" if loose else ""
        steps.append(Step(f"{loop} is linked with {listed(linked)}{rest}.", node_role(loop)))
        group += (other for other in linked if other not in group)
    others = sorted(group[1:])
    steps.append(Step(f"So {start} is joined to {listed(others)}."))
    return Found(Answer("label_set", others), marked(others), steps)
