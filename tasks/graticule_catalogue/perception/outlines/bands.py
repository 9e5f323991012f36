"""A question about closed bands that lie one over another."""

from dataclasses import replace

from graticule import Answer, Draw, Found, Shortcut, Step, asking, plural
from graticule_catalogue.perception.outlines.lines import boxed, outlines
from scenes.meaning.search import Variants, deciding
from scenes.perception.outlines import MARK, Heap, Level, Outlines, dot_role, outline_role

PILE = [
    "Some closed bands have been dropped one at a time onto a table.",
    "The picture shows a pile of closed bands from above. At each crossing the upper band hides "
    "the lower one.",
    "Here is a heap of loose bands, each a closed loop. They lie over one another, unlinked.",
]


@deciding
def _piled(rng: Draw, level: Level) -> Variants:
    heap, total = Heap(rng, level, piled=True), 2 + 5 * level.most // 8
    heap.add_marked(0.2)
    flat, chain, reached = heap.filled(total), [0], list[int]()
    counts = range(max(1, total // 6), 2 * total // 3 + 1)
    while len(chain) <= counts[-1]:  # each band of the chain crosses an earlier one
        touched = [other for other in flat.crossing(chain[-1]) if other not in chain + reached]
        reached += rng.shuffled(touched)
        if not reached:
            return
        chain.append(reached.pop())
    beneath = rng.shuffled(range(total))
    for number in counts:
        top = chain[: number + 1]
        order = [index for index in beneath if index not in top] + top
        yield number, replace(flat, rings=tuple(flat.rings[index] for index in order))


@outlines.task(
    asking(
        "A band can be lifted only when no other lies across it. What is the fewest that must be "
        "taken off before the band with the dot can be lifted?",
        "You want the band with the dot. You must first remove every band that lies on it, every "
        "band that lies on one of those, and so on. How many bands is that?",
        "Bands are picked up one at a time, never one that has another on top of it. At least how "
        "many must be picked up before the dotted one?",
        scene=PILE,
        answer="that number",
        annotation="the box of each band that must go first",
        example=[2, 5, 8, 12],
    ),
    sample=_piled,
    shortcuts=[Shortcut("only the bands that touch it", lambda facts: facts["waves"][:1], 0.2)],
    families=["counting", "spatial_relations", "topology"],
)
def bands_to_lift(figure: Outlines) -> Found:
    """Count the bands that pin a marked one down, directly or through others."""
    wave, lifted, waves = [figure.marked], list[int](), list[list[int]]()
    while wave := sorted({n for i in wave for n in figure.crossing(i) if n > i} - {*lifted}):
        lifted += wave
        waves.append(wave)
    first, *later = ([*map(outline_role, wave)] for wave in waves)
    steps = [
        Step(f"The dotted band passes under {plural(len(first), 'band')}.", dot_role(MARK), *first),
        *(Step(f"Lying on what was just found: {len(roles)} more.", *roles) for roles in later),
        Step(f"Nothing else lies on any of these, so {len(lifted)} must go."),
    ]
    facts = {"waves": [*map(len, waves)]}
    return Found(Answer("integer", len(lifted)), boxed(lifted), steps, facts=facts)
