"""Questions about paper that is folded and punched."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from graticule import Answer, CenterOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import listed
from scenes.puzzles.folded_paper import Fold, Level, Paper, creased, flat_sheet, read_paper

SCENE = [
    "A sheet of numbered squares is folded as shown, and then punched through every layer at each "
    "dot. Each fold lifts all the paper on one side of the dashed line towards you and lays it "
    "over, as the arrow shows. The grid stays where the flat sheet lay.",
    "The panels show a numbered sheet, its folds in order, and the folded paper with a dot for "
    "each punched hole. In a fold, every layer at the arrow's tail turns over the dashed line and "
    "lands on top. The paper is never slid or turned on its grid.",
    "The numbered sheet stays on its grid while it is folded. At each step, all the layers on one "
    "side of the dashed crease follow the arrow and come down on top. At the end a punch goes "
    "right through the paper wherever there is a dot.",
]
LEVELS = [
    *(Level(4, 2, 0, 1, larger=2), Level(5, 2, 0, 2, larger=2), Level(5, 2, 1, 2, larger=2)),
    *(Level(6, 3, 0, 2), Level(6, 3, 1, 2), Level(7, 4, 1, 2), Level(8, 4, 2, 3)),
    *(Level(9, 6, 2, 3), Level(10, 6, 3, 4), Level(10, 7, 3, 4)),
]
folded_paper = SceneKind(
    "puzzles",
    "folded_paper",
    reread=read_paper,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/hole[*]": "hole"},
)


def _thick_places(paper: Paper, layers: int) -> dict[complex, tuple[int, ...]]:
    """Where the paper has more than so many layers, and a hole would meet no crease."""
    stacks = paper.stages()[-1].items()
    return {at: stack for at, stack in stacks if all(stack) and len(stack) > layers}


def _marked(numbers: Sequence[int]) -> SetOf:
    return SetOf(CenterOf, (f"**/square[{number}]" for number in numbers))


def _unfolding(paper: Paper, holed: Sequence[int]) -> Iterator[Step]:
    sheet = flat_sheet(paper.size)
    for done, stacks in reversed([*enumerate(paper.stages())]):
        places = sorted(sheet[at][0] for at, stack in stacks.items() if set(stack) & set(holed))
        when = "In the folded paper" if done == len(paper.folds) else f"With fold {done + 1} undone"
        yield Step(f"{when}, the grid has holes at {listed(places)}.", f"**/panel[{done + 1}]")


def _last_fold_undone(facts: Mapping[str, Any]) -> list[list[int]]:
    (x, y, offset), sheet = facts["folds"][-1], flat_sheet(facts["size"])
    punches = [complex(*punch) for punch in facts["punches"]]
    places = (*punches, *map(Fold(complex(x, y), offset).mirrored, punches))
    return [sorted(sheet[at][0] for at in places if at in sheet)]


@deciding
def _with_punches(rng: Draw, level: Level) -> Variants:
    paper = creased(rng, level)
    places = [*_thick_places(paper, min(4, level.folds))]
    for _ in range(3 if len(places) > level.punches else 0):
        punches = sorted(rng.sample(places, level.punches), key=lambda at: (at.imag, at.real))
        yield tuple(punches), replace(paper, punches=tuple(punches))


@folded_paper.task(
    asking(
        "The sheet is opened out again. Which squares have a hole?",
        "Which of the numbered squares have holes in them once all the folds are undone?",
        "Unfold the paper. In which squares are the holes?",
        answer="a list of their numbers, in increasing order",
        annotation="the number of each of those squares, on the flat sheet",
        example=[[2, 3, 14, 15], [1, 6, 7, 20, 24], [5, 8, 17, 22, 29, 32]],
    ),
    sample=_with_punches,
    shortcuts=[Shortcut("the last fold alone", _last_fold_undone, 0.02)],
    families=["transformation", "spatial_relations"],
)
def unfolded_holes(paper: Paper) -> Found:
    """List the squares that have holes when a punched sheet is unfolded."""
    stacks = paper.stages()[-1]
    holed = sorted(number for punch in paper.punches for number in stacks[punch])
    return Found(Answer("integer_list", holed), _marked(holed), _unfolding(paper, holed))


@deciding
def _with_one_punch(rng: Draw, level: Level) -> Variants:
    paper = creased(rng, level)
    places = _thick_places(paper, level.folds).items()
    for at, stack in sorted(places, key=lambda place: -len(place[1]))[
        : 3 if level.folds > 3 else None
    ]:
        if sorted(stack) not in ([*stack], [*stack[::-1]]):
            yield at, replace(paper, punches=(at,))


@folded_paper.task(
    asking(
        "Which squares does the punch pass through, from the top layer to the bottom one?",
        "List the squares that lie under the dot in the order that the punch meets them, starting "
        "with the one nearest to you.",
        "A needle is pushed down the hole. In what order does it pass the numbered squares?",
        answer="a list of their numbers, from the top down",
        annotation="the number of each of those squares, on the flat sheet",
        example=[[14, 2, 3, 15], [7, 20, 1, 24, 6], [22, 5, 32, 8, 29, 17]],
    ),
    sample=_with_one_punch,
    shortcuts=[Shortcut("numerical order", lambda f: [f["holed"], f["holed"][::-1]], 0.02)],
    families=["transformation", "state_update", "ranking"],
)
def layer_order(paper: Paper) -> Found:
    """List the squares under a punch, from the top layer of the folded sheet to the bottom."""
    stages = paper.stages()
    order = stages[-1][paper.punches[0]][::-1]
    steps = [*_unfolding(paper, order)]
    for done, stacks in enumerate(stages[1:], 1):
        piles = (str([*stack[::-1]]) for stack in stacks.values() if set(stack) & set(order))
        text = f"After fold {done} these squares lie, from the top down, as {listed(piles)}."
        steps.append(Step(text, f"**/panel[{done + 1}]"))
    return Found(
        Answer("integer_list", order), _marked(order), steps, facts={"holed": sorted(order)}
    )
