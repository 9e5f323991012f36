"""Questions about solids that are turned in space."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from graticule import Answer, BoxOf, Found, SceneKind, SetOf, Shortcut, Step, asking, listed, only
from scenes.meaning.search import greatest
from scenes.spatial.lineup import MODEL, candidate
from scenes.spatial.mental_rotation import Analogy, Level, Lineup, Piece, read_analogy, read_lineup
from scenes.spatial.polycubes import TURNS, Turn, halves, mirrored, poses, turned
from scenes.spatial.rotation_puzzles import in_two, lined_up, with_example

SCENE = [
    "Each solid is made of equal cubes joined face to face, and part of every cube can be seen.",
    "The picture shows rigid solids built from cubes. No cube is completely hidden.",
    "These solids are made by gluing cubes face to face. Every cube shows at least in part.",
]
LINEUPS = [
    Level(5, 3, 3),
    Level(6, 4, 3),
    Level(8, 4, 5, twists=1),
    Level(9, 4, 5, twists=1),
    Level(10, 4, 5, twists=1),
    Level(11, 5, 7, twists=1),
    Level(13, 5, 8, twists=1, lean=15),
    Level(16, 6, 11, twists=1, lean=20),
    Level(19, 6, 11, twists=2, lean=30),
    Level(22, 6, 14, twists=2, lean=30),
]
ANALOGIES = [
    Level(4, 3, 4, mirrors=False),
    Level(5, 3, 4, mirrors=False),
    Level(6, 4, 4, mirrors=False),
    *(Level(cubes, 4, 4, mirrors=False, twists=1) for cubes in (7, 8)),
    *(Level(cubes, 4, 8, mirrors=False, twists=1) for cubes in (9, 11)),
    *(Level(cubes, 7, 8, mirrors=False, twists=3) for cubes in (13, 15, 18)),
]
HALVES = [
    *(Level(4, 3, 3, mirrors=False), Level(5, 3, 5, mirrors=False), Level(6, 4, 5, mirrors=False)),
    *(Level(6, 4, 5), Level(7, 4, 5), Level(7, 4, 7, twists=1), Level(8, 4, 8, twists=1)),
    *(Level(9, 5, 11, twists=1), Level(10, 5, 11, twists=1), Level(11, 5, 14, twists=1)),
]
_WAYS = (("left", "right"), ("back", "front"), ("bottom", "top"))
rotation = SceneKind(
    "spatial",
    "mental_rotation",
    prompts={"scene": SCENE},
    things={"**/candidate[*]/content": "lettered solid"},
)


def _either_hand(facts: Mapping[str, Any]) -> list[list[str]]:
    model = Piece.parse(facts["model"]).cells
    known = {*poses(model), *poses(mirrored(model))}
    return [[k for k, places in facts["candidates"].items() if Piece.parse(places).cells in known]]


def _carrying(turn: Turn) -> str:
    """Where a turn takes the top and the front."""
    goes = {old: _WAYS[new][way > 0] for new, (old, way) in enumerate(turn)}
    return f"its top to the {goes[2]} and its front to the {goes[1]}"


@rotation.task(
    asking(
        "Which of the lettered solids are the model, turned in space? There may be one or several.",
        "Find every lettered solid that could be rotated to match the model exactly. Reflecting "
        "it is not allowed.",
        "One or more of the lettered panels show the same solid as the model, from another "
        "direction. Which ones?",
        answer="a list of their letters",
        annotation="the panel of each of those solids",
        example=[["B"], ["A", "C"], ["A"], ["B", "C"], ["C"], ["A", "B"]],
    ),
    sample=lined_up,
    reread=read_lineup,
    levels=LINEUPS,
    shortcuts=[Shortcut("take mirror images for the same", _either_hand, 0.02)],
    families=["spatial_relations", "transformation", "matching"],
)
def same_solids(lineup: Lineup) -> Found:
    """Find all the solids that are the model in another pose."""
    turns = dict(zip(poses(lineup.model.cells), TURNS, strict=True))
    same = [letter for letter, piece in lineup.candidates.items() if piece.cells in turns]
    steps = [Step(f"The model has {len(lineup.model.cells)} cubes, as each solid does.", MODEL)]
    for letter, piece in lineup.candidates.items():
        if letter in same:
            verdict = f"is the model, turned so as to take {_carrying(turns[piece.cells])}"
        elif mirrored(piece.cells) in turns:
            verdict = "is the model's mirror image, which no turn can give"
        else:
            verdict = "has arms of the same lengths, but they do not all point as the model's do"
        steps.append(Step(f"{letter} {verdict}.", candidate(letter)))
    steps.append(Step(f"That leaves {listed(same)}."))
    return Found(Answer("label_set", same), SetOf(BoxOf, map(candidate, same)), steps)


def _most_alike(facts: Mapping[str, Any]) -> list[str]:
    start = {*facts["start"].split()}
    return greatest({k: len(start & {*cubes.split()}) for k, cubes in facts["candidates"].items()})


@rotation.task(
    asking(
        "The first solid is shown before and after it is turned in space. Which lettered panel "
        'shows the solid marked "Turn this" after the very same turn?',
        'Work out the rotation that takes "Before" to "After", and apply it to the solid marked '
        '"Turn this". All are seen from one direction. Which lettered solid is the result?',
        '"Before" is to "After" as "Turn this" is to which lettered solid? Both must be rotated '
        "in exactly the same way.",
        answer="its letter",
        annotation="the panel of that solid",
        example=["A", "B", "C", "D"],
    ),
    sample=with_example,
    reread=read_analogy,
    levels=ANALOGIES,
    shortcuts=[Shortcut("the one most like the unturned solid", _most_alike, 0.22)],
    families=["spatial_relations", "transformation", "matching"],
)
def same_turn(analogy: Analogy) -> Found:
    """Infer a rotation from one solid, and apply it to another."""
    turn = TURNS[poses(analogy.before.cells).index(analogy.after.cells)]
    due = turned(analogy.start.cells, turn)
    fitting = only((k for k, piece in analogy.candidates.items() if piece.cells == due), "match")
    turns = dict(zip(poses(analogy.start.cells), TURNS, strict=True))
    steps = [
        Step(f"The first solid's turn takes {_carrying(turn)}.", "**/given[0]", "**/given[1]"),
        Step("Compare each candidate with the solid that is to be turned.", "**/given[2]"),
    ]
    for letter, piece in analogy.candidates.items():
        posture = turns.get(piece.cells)
        verdict = f"takes {_carrying(posture)}" if posture else "has an arm that points another way"
        steps.append(Step(f"{letter} {verdict}.", candidate(letter)))
    steps.append(Step(f"Only {fitting} is turned as the first solid was."))
    return Found(Answer("string", fitting), BoxOf(candidate(fitting)), steps)


def _any_two(facts: Mapping[str, Any]) -> list[list[str]]:
    return [[*pair] for pair in combinations(facts["candidates"], 2)]


@rotation.task(
    asking(
        "Which two lettered solids can be turned and glued together to make the model? The panels "
        "may differ in scale.",
        "The model was snapped in two, and both parts were turned in space, but not reflected. "
        "Which lettered solids are they? The model may be drawn smaller.",
        "Exactly two of the lettered solids fit together, after rotating, to form the model, "
        "whatever size each is drawn. Which two?",
        answer="a list of the two letters",
        annotation="the panel of each of those solids",
        example=[["A", "B"], ["A", "C"], ["B", "C"]],
    ),
    sample=in_two,
    reread=read_lineup,
    levels=HALVES,
    # There are 3 to 91 pairs, so that chance is 8.7% over the levels.
    shortcuts=[Shortcut("any two with enough cubes", _any_two, 0.09)],
    families=["spatial_relations", "transformation", "matching"],
)
def two_halves(lineup: Lineup) -> Found:
    """Find the two solids that join to make the model."""
    size = len(lineup.model.cells)
    text = f"The model has {size} cubes and each solid {size // 2}, and only one joint halves it."
    steps, found = [Step(text, MODEL)], {}
    for half in halves(lineup.model.cells):
        turns = dict(zip(poses(half), TURNS, strict=True))
        letter = only(
            (k for k, solid in lineup.candidates.items() if solid.cells in turns), "match"
        )
        found[letter] = turns[lineup.candidates[letter].cells]
    for letter, turn in sorted(found.items()):
        text = f"One half is {letter}, when turned so as to take {_carrying(turn)}."
        steps.append(Step(text, candidate(letter)))
    return Found(Answer("label_set", {*found}), SetOf(BoxOf, map(candidate, sorted(found))), steps)
