"""Finding the objects that cast one shadow together."""

from string import ascii_uppercase

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.notes import Facts
from scenes.meaning.search import until
from scenes.perception.icons import Motif
from scenes.perception.shadow_heap import (
    HANDED,
    HEAP,
    PLAIN,
    Heap,
    Level,
    heaped,
    object_role,
    read_heap,
)
from scenes.perception.shadow_logic import forced
from scenes.reading.projection import BoxOf, SetOf

SCENE = [
    "The solid shape is the shadow of $count of the lettered objects, which may overlap in a heap.",
    "Of the lettered objects, $count were cut out along their outer edges and dropped in a "
    "loose heap. The other panel shows their silhouette.",
    "One panel has drawings of objects, each with a letter under it. The other has the joint "
    "silhouette of $count of them.",
]
_SHOWS = "Much of each one's edge shows."
POSES = {
    "upright": [_SHOWS],
    "turned": [f"{_SHOWS} They may be turned."],
    "mirrored": [f"{_SHOWS} They may be turned, but none is flipped over."],
}
LEVELS = [
    Level(2, 2, 3, 0.8, turned=False),
    Level(3, 2, 3, 0.8, turned=False),
    Level(3, 3, 3, 0.78),
    Level(4, 3, 4, 0.76),
    Level(5, 3, 4, 0.74),
    Level(6, 3, 5, 0.72),
    Level(7, 4, 5, 0.68, pairs=2),
    Level(9, 4, 5, 0.64, pairs=3),
    Level(12, 4, 6, 0.62, pairs=4),
    Level(14, 4, 6, 0.6, pairs=5),
]


def _with_heap(rng: Draw, level: Level) -> Posed:
    paired = rng.sample(HANDED, level.pairs)
    single = [kind for kind in (*HANDED, *PLAIN) if kind not in paired]
    kinds = paired + rng.sample(single, level.columns * level.rows - 2 * level.pairs)
    objects = rng.shuffled([*map(Motif, kinds), *(Motif(kind, mirrored=True) for kind in paired)])
    order, last = rng.shuffled(objects), level.heaped - 1
    inside = [*order[:last], rng.decide(order[last:])]
    icons = until(lambda: heaped(rng, inside, level), lambda heap: all(forced(heap, objects)))
    figure = Heap(tuple(objects), frozenset(inside), icons, level.columns)
    key = "mirrored" if level.pairs else "turned" if level.turned else "upright"
    return Posed(figure, prompt_keys={"poses": key}, prompt_fields={"count": level.heaped})


def _first_letters(facts: Facts) -> list[list[str]]:
    return [[*ascii_uppercase[: len(facts["heap"])]]]


heap = SceneKind("perception", "shadow_heap", reread=read_heap, levels=LEVELS)


@heap.task(
    asking(
        "Which objects are they?",
        "Which of the objects are in the heap?",
        "Name all those that make up the solid shape.",
        answer="a list of their letters",
        annotation="the lettered drawing of each of them",
        example=[["A", "D"], ["B", "C", "F"], ["A", "E", "G", "K"]],
    ),
    prompts={"scene": SCENE, "poses": POSES},
    sample=_with_heap,
    shortcuts=[Shortcut("the first letters", _first_letters, 0.03)],
    families=["matching", "transformation", "spatial_relations"],
)
def objects_in_shadow(figure: Heap) -> Found:
    """Name the overlapping objects that cast one shadow."""
    found = {letter: motif for letter, motif in figure.lettered.items() if motif in figure.inside}
    steps = [
        Step(f"Part of the shadow's edge fits the {motif.kind} {letter}.", object_role(letter))
        for letter, motif in found.items()
    ]
    steps.append(Step(f"So {listed(found)} account for the whole edge.", HEAP))
    drawings = SetOf(BoxOf, (f"{object_role(letter)}/icon" for letter in found))
    return Found(Answer("label_set", [*found]), drawings, steps)
