"""Questions about paper that is folded and punched."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding, redrawn
from scenes.meaning.words import added, listed
from scenes.puzzles.folded_paper import Fold, Level, Paper, creased, flat_sheet, read_paper
from scenes.reading.evidence import Detail
from scenes.reading.projection import BoxOf, CenterOf, SetOf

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


def _creases(paper: Paper) -> tuple[Counter[int], Counter[int]]:
    """How many sides of squares each fold bends into valleys, and how many into mountains."""
    valleys, mountains = Counter[int](), Counter[int]()
    for line, along in product(range(1, paper.size), range(paper.size)):
        for middle in (complex(line, along + 0.5), complex(along + 0.5, line)):
            at, face_down = middle, False
            for index, fold in enumerate(paper.folds):
                if fold.beyond(at) == 0:  # which no slanted crease does to the middle of a side
                    (mountains if face_down else valleys)[index] += 1
                    break
                if fold.beyond(at) > 0:
                    at, face_down = fold.mirrored(at), not face_down
    return valleys, mountains


def _unpunched(rng: Draw, level: Level) -> Paper:
    def answer(paper: Paper) -> int | None:
        valleys, mountains = (counts.total() for counts in _creases(paper))
        return mountains if mountains not in (0, valleys) else None

    def draw() -> Paper:  # few folds have few answers, which a choice among several evens out
        papers = (creased(rng, level) for _ in range(1 + 16 // level.folds**2))
        return rng.choice([*{answer(paper): paper for paper in papers}.values()])

    return redrawn(rng, draw, answer)


@folded_paper.task(
    asking(
        "How many sides between two neighbouring squares lie along a mountain crease?",
        "Taking a square's side as 1, how long in all are the mountain creases that run along "
        "grid lines?",
        "Count the unit edges of the grid that end up as mountain creases. Slanted creases do not "
        "count.",
        scene="A sheet, numbered on its upper face only, is folded as shown. Each fold lifts every "
        "layer at the arrow's tail towards you, and lays it over the dashed line. Then the sheet "
        "is opened out, numbers up: each crease is now a valley, or a ridge called a mountain.",
        answer="that number",
        annotation="the panel of the flat sheet",
        example=[2, 5, 13, 28],
    ),
    sample=_unpunched,
    shortcuts=[Shortcut("counting the valleys", lambda facts: [facts["valleys"]], 0.01)],
    families=["transformation", "state_update", "counting"],
)
def mountain_creases(paper: Paper) -> Found:
    """Measure the mountain creases that some folds leave along the grid lines of a sheet."""
    valleys, mountains = _creases(paper)
    steps = [Step("A fold makes a valley in a layer that lies face up, and else a mountain.")]
    for index in sorted(valleys | mountains):
        text = f"Of the sides that fold {index + 1} bends, {valleys[index]} lie face up and "
        steps.append(Step(f"{text}{mountains[index]} face down.", f"**/panel[{index + 1}]"))
    terms = [mountains[index] for index in sorted(mountains)]
    steps.append(Step(f"So the mountains come to {added(terms, sum(terms))}."))
    found = Found(Answer("integer", sum(terms)), BoxOf("**/panel[0]"), steps)
    return found.adding(evidence=[Detail("**/arrow")], facts={"valleys": valleys.total()})
