"""Questions about loops that lie in a heap."""

from collections.abc import Mapping

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from graticule_catalogue.perception.wording import SOME_DISCS
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.parts.diagram import marked, node_role
from scenes.perception.linked_loops import Heap, Level, Pair, heaped, hooked, overlaps, read_heap
from scenes.perception.winding.curve_field import Field
from scenes.perception.winding.weave import FIELDS, LETTERS, Weave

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
_LOOPS, _RADII = (4, 5, 6, 7, 8, 9, 10, 12, 16, 23), (1.6, 1.7, 1.8, 1.9, 2, 2, 2.1, 2.2, 2.4, 3)
FEWER = [*map(Level, (LEVELS[n].field for n in (0, 1, 2, 3, 3, 4, 4, 5, 6, 9)), _LOOPS, _RADII)]
heap = SceneKind(
    "perception",
    "linked_loops",
    reread=read_heap,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "labelled disc"},
)


def _linkable(weave: Weave) -> list[Pair]:
    return [pair for pair, crossings in overlaps(weave).items() if len(crossings) == 2]


def _chained(rng: Draw, pairs: list[Pair], start: int, size: int) -> tuple[set[int], set[Pair]]:
    """A group that is linked as a tree, mostly end to end, and links among the other loops."""
    group, links = [start], set[Pair]()
    while len(group) < size:
        onward = [
            (member, pair)
            for member in group
            for pair in pairs
            if member in pair and sum(pair) - member not in group
        ]
        if not onward:
            break
        member, pair = rng.choice(onward[-3:])
        group.append(sum(pair) - member)
        links.add(pair)
    links |= {pair for pair in pairs if not {*pair} & {*group} and rng.below(3)}
    return {*group}, links


@deciding
def _with_chain(rng: Draw, level: Level) -> Variants:
    weave, loops = heaped(rng, level), range(level.loops)
    pairs = rng.shuffled(_linkable(weave))
    letters, heights = rng.shuffled(LETTERS[: level.loops]), rng.shuffled(loops)
    least, most = 1 + (level.loops + 2) // 4, 1 + level.loops * 2 // 3
    starts = map(rng.choice, pairs[:3])
    start = next(
        (first for first in starts if len(_chained(rng, pairs, first, most)[0]) > least), None
    )
    if start is not None:
        for size in rng.sample(range(least, most + 1), 2):
            group, links = _chained(rng, pairs, start, size)
            figure = hooked(weave, links, heights, letters)
            if {letters[loop] for loop in group - {start}} != {*figure.crossed[letters[start]]}:
                yield frozenset(group), Posed(figure, {"start": letters[start]})


def _touching(facts: Facts) -> list[list[str]]:
    return [facts["crossed"][facts["start"]]]


@heap.task(
    asking(
        "Which other loops are joined to loop $start, by a link or by a chain of links?",
        "Find every other loop that can be reached from loop $start by going from link to link.",
        "Loop $start belongs to one group of loops that are held together by links. Which other "
        "loops are in that group?",
        **SOME_DISCS,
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


def _joined(links: Mapping[str, list[str]], start: str, cut: str = "") -> dict[str, int]:
    return steps_from(start, lambda loop: (other for other in links[loop] if other != cut))


def _vital(links: Mapping[str, list[str]], start: str, end: str) -> list[str]:
    """The other loops that every chain from one loop to another needs."""
    others = sorted(links.keys() - {start, end})
    return [cut for cut in others if end not in _joined(links, start, cut)]


@deciding
def _with_two_ends(rng: Draw, level: Level) -> Variants:
    """A few more links make rings in the chain, so that some loops on the way can be spared."""
    weave, letters = heaped(rng, level), rng.shuffled(LETTERS[: level.loops])
    pairs = rng.shuffled(_linkable(weave))
    for first in map(rng.choice, pairs[:6]):
        links = _chained(rng, pairs, first, level.loops)[1] | {*rng.sample(pairs, len(pairs) // 5)}
        figure = hooked(weave, links, heights := rng.shuffled(range(level.loops)), letters)
        start, *_, end = _joined(figure.linked, letters[first])
        vital = _vital(figure.linked, start, end)
        if len(vital) > level.loops // 5 and vital != _vital(figure.crossed, start, end):
            others = [letter for letter in letters if letter not in (start, end)]
            renamed = dict(zip(others, others[1:] + others[:1], strict=True))
            twin = hooked(weave, links, heights, [renamed.get(label, label) for label in letters])
            for heap in (figure, twin):
                yield (*_vital(heap.linked, start, end),), Posed(heap, {"start": start, "end": end})
            return


@heap.task(
    asking(
        "Loops $start and $end are joined by a chain of links. Find every other loop whose "
        "removal, on its own, would leave no chain of links between them.",
        "You may cut and take away just one loop, other than $start or $end, so that no chain of "
        "links joins those two any more. Which loops would do?",
        "Which other loops does every chain of links from loop $start to loop $end pass through?",
        **SOME_DISCS,
    ),
    sample=_with_two_ends,
    levels=FEWER,
    shortcuts=[Shortcut("taking overlaps as links", lambda facts: [facts["if_all_linked"]], 0.02)],
    families=["topology", "state_update"],
)
def loops_to_cut(figure: Heap, start: str, end: str) -> Found:
    """Find each loop whose loss would break every chain between two others."""
    away, chain = _joined(figure.linked, end), [start]
    while chain[-1] != end:
        chain.append(min(figure.linked[chain[-1]], key=away.__getitem__))
    vital = _vital(figure.linked, start, end)
    spared = [loop for loop in chain[1:-1] if loop not in vital]
    steps = [
        Step(f"One chain of links runs {listed(chain)}.", *map(node_role, chain)),
        *(Step(f"Other links lead round {loop}.", node_role(loop)) for loop in spared),
        Step(f"No links lead round {listed(vital, 'or')}.", *map(node_role, vital)),
    ]
    facts = {"if_all_linked": _vital(figure.crossed, start, end)}
    return Found(Answer("label_set", vital), marked(vital), steps, facts=facts)


def _with_none(others: Mapping[str, list[str]]) -> list[str]:
    return sorted(loop for loop in others if not others[loop])


@deciding
def _with_top_layer(rng: Draw, level: Level) -> Variants:
    """The highest loops do not cross each other, and a link holds some down at one crossing."""
    weave, letters = heaped(rng, level), rng.shuffled(LETTERS[: level.loops])
    pairs = overlaps(weave)
    for _ in range(3):
        top, heights = list[int](), rng.shuffled(range(level.loops))
        for loop in rng.shuffled(range(level.loops)):
            if not any((min(loop, other), max(loop, other)) in pairs for other in top):
                top.append(loop)
                heights[loop] += level.loops
        links = {pair for pair in _linkable(weave) if not rng.below(7)}
        figure = hooked(weave, links, heights, letters)
        free = _with_none(figure.under)
        if len(free) > level.loops // 8 and free != _with_none(figure.linked):
            yield tuple(free), figure


@heap.task(
    asking(
        "Which loops have no other loop passing over them anywhere?",
        "A loop can be picked straight up if it never goes under another. Which can be, as the "
        "heap lies now?",
        "Find every loop that is not the lower one at any crossing.",
        **SOME_DISCS,
    ),
    sample=_with_top_layer,
    levels=FEWER,
    shortcuts=[Shortcut("every unlinked loop", lambda f: [_with_none(f["linked"])], 0.02)],
    families=["spatial_relations", "filtering"],
)
def loops_on_top(figure: Heap) -> Found:
    """Find the loops that lie on top at every one of their crossings."""
    free = _with_none(figure.under)
    steps = [
        Step(f"{loop} goes under {listed(over)}.", node_role(loop))
        for loop, over in sorted(figure.under.items())
        if over
    ]
    steps.append(Step(f"Nothing passes over {listed(free, 'or')}.", *map(node_role, free)))
    return Found(Answer("label_set", free), marked(free), steps)


@deciding
def _with_links(rng: Draw, level: Level) -> Variants:
    weave, heights = heaped(rng, level), rng.shuffled(range(level.loops))
    pairs = rng.shuffled(_linkable(weave))
    counts, letters = range(1 + len(pairs) // 5, len(pairs)), rng.shuffled(LETTERS[: level.loops])
    for count in rng.sample(counts, min(2, len(counts))):
        yield count, hooked(weave, {*pairs[:count]}, heights, letters)


@heap.task(
    asking(
        "How many pairs of loops are linked directly with each other?",
        "Count the links: the pairs of loops that are hooked through each other.",
        "Of the pairs of loops that cross, how many are linked rather than just overlapping?",
        answer="that number",
        annotation="the middle of the disc of each loop that has a link",
        example=[2, 3, 7, 15],
    ),
    sample=_with_links,
    levels=FEWER,
    shortcuts=[Shortcut("overlaps", lambda f: [sum(map(len, f["crossed"].values())) // 2], 0.02)],
    families=["topology", "filtering", "counting"],
)
def link_count(figure: Heap) -> Found:
    """Count the pairs of loops that are hooked together, among those that only overlap."""
    linked = {loop: others for loop, others in sorted(figure.linked.items()) if others}
    ends = sum(map(len, linked.values()))
    steps = [
        Step(f"{name} is linked with {listed(linked[name])}.", node_role(name)) for name in linked
    ]
    steps.append(Step(f"That names each link twice, so there are {ends} ÷ 2 = {ends // 2}."))
    return Found(Answer("integer", ends // 2), marked(linked), steps)
