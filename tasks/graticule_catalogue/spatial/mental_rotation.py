"""Questions about solids that are turned in space."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Found,
    NoAnswer,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.meaning.search import greatest
from scenes.spatial.lineup import MODEL, candidate, lettered
from scenes.spatial.mental_rotation import (
    ANGLES,
    Analogy,
    Level,
    Lineup,
    Piece,
    read_analogy,
    read_lineup,
)
from scenes.spatial.polycubes import (
    TURNS,
    Cells,
    Turn,
    grown,
    is_plain,
    mirrored,
    plain_poses,
    poses,
    turned,
    twisted,
)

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
    Level(12, 5, 8, twists=1, lean=10),
    Level(14, 5, 8, twists=1, lean=20),
    Level(16, 6, 11, twists=2, lean=20),
    Level(19, 7, 11, twists=2, lean=30),
]
ANALOGIES = [
    Level(4, 3, 4, mirrors=False),
    Level(5, 3, 4, mirrors=False),
    Level(6, 4, 4, mirrors=False),
    *(Level(cubes, 4, 4, mirrors=False, twists=1) for cubes in (7, 8)),
    *(Level(cubes, 4, 8, mirrors=False, twists=1) for cubes in (9, 11)),
    *(Level(cubes, 7, 8, mirrors=False, twists=3) for cubes in (13, 15, 18)),
]
_WAYS = (("left", "right"), ("back", "front"), ("bottom", "top"))
_SIMPLE_TURNS = [turn for turn in TURNS[1:] if any(turn[axis] == (axis, 1) for axis in range(3))]
rotation = SceneKind(
    "spatial",
    "mental_rotation",
    prompts={"scene": SCENE},
    things={"**/candidate[*]/content": "lettered solid"},
)


def _family(rng: Draw, level: Level) -> list[Cells]:
    """Solids that are all but alike, and of which no two are the same however they are turned."""
    while True:
        first, family, known = grown(rng, level.cubes, level.span), list[Cells](), set[Cells]()
        for solid in (
            twisted(rng, first, level.span) if tries else first for tries in range(2 * level.cubes)
        ):
            if not solid or solid in known:
                continue
            known.update(poses(solid))
            if not level.mirrors:
                family.append(solid)
            elif (image := mirrored(solid)) not in known:
                family += solid, image
                known.update(poses(image))
            if len(family) == (1 + level.twists) * (1 + level.mirrors):
                return family


def _lined_up(rng: Draw, level: Level) -> Lineup:
    """Each solid of a family is shown at least once, and any of them may be the model."""
    while True:
        family = _family(rng, level)
        counts = [1] * len(family)
        for _ in range(level.candidates - len(family)):
            counts[rng.below(len(family))] += 1
        groups: list[list[Piece]] = []
        for solid, count in zip(family, counts, strict=True):
            shown = (
                Piece(pose, angle, rng.integer(-level.lean, level.lean))
                for pose in rng.shuffled(dict.fromkeys(poses(solid)))
                for angle in [rng.choice(ANGLES) if level.lean else ANGLES[0]]
                if is_plain(pose, angle)
            )
            groups.append([*islice(shown, count + 1)])
            if len(groups[-1]) <= count:
                break
        else:
            candidates = lettered(rng.shuffled(piece for group in groups for piece in group[1:]))
            return Lineup(groups[rng.decide(range(len(groups)))][0], candidates)


def _alike(facts: Mapping[str, Any], *solids: Cells) -> list[str]:
    known = {pose for solid in solids for pose in poses(solid)}
    return [k for k, places in facts["candidates"].items() if Piece.parse(places).cells in known]


def _either_hand(facts: Mapping[str, Any]) -> list[list[str]]:
    model = Piece.parse(facts["model"]).cells
    return [_alike(facts, model, mirrored(model))]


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
    sample=_lined_up,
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


def _lopsided(rng: Draw, level: Level) -> Cells:
    """A solid that looks different after every turn, and that is not flat unless it is small."""
    while True:
        solid = grown(rng, level.cubes, level.span)
        thickness = 1 + min(map(max, zip(*solid, strict=True)))
        if thickness >= (level.cubes + 1) // 4 and len({*poses(solid)}) == len(TURNS):
            return solid


def _outcomes(rng: Draw, level: Level) -> dict[Piece, tuple[Cells, Turn]]:
    """Near-identical solids after each of a few turns, with the start and the turn of each."""
    wanted = level.candidates // (1 + level.twists)
    while True:
        first = next(plain_poses(rng, _lopsided(rng, level), ANGLES[0]), None)
        if first is None:
            continue
        allowed = rng.shuffled(TURNS[1:] if level.twists else _SIMPLE_TURNS)
        plain = (turn for turn in allowed if is_plain(turned(first, turn), ANGLES[0]))
        turns, found = [*islice(plain, wanted)], dict[Piece, tuple[Cells, Turn]]()
        tries = range(30 if len(turns) == wanted else 0)
        for start in filter(None, (twisted(rng, first, level.span) if n else first for n in tries)):
            ends = dict(zip(poses(start, turns), turns, strict=True))
            new = len(ends) == wanted and found.keys().isdisjoint(map(Piece, ends))
            if new and all(is_plain(pose, ANGLES[0]) for pose in (start, *ends)):
                found |= {Piece(end): (start, turn) for end, turn in ends.items()}
            if len(found) == level.candidates:
                return found


def _with_example(rng: Draw, level: Level) -> Analogy:
    outcomes = _outcomes(rng, level)
    candidates = lettered(rng.shuffled(outcomes))
    start, turn = outcomes[candidates[rng.decide([*candidates])]]
    while True:
        example = _lopsided(rng, level._replace(cubes=level.cubes + (level.cubes < 7)))
        for before in plain_poses(rng, example, ANGLES[0]):
            if is_plain(after := turned(before, turn), ANGLES[0]) and before != start:
                return Analogy(Piece(before), Piece(after), Piece(start), candidates)


def _most_alike(facts: Mapping[str, Any]) -> list[str]:
    start = {*facts["start"].split()}
    return greatest({k: len(start & {*own.split()}) for k, own in facts["candidates"].items()})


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
    sample=_with_example,
    reread=read_analogy,
    levels=ANALOGIES,
    shortcuts=[Shortcut("the one most like the unturned solid", _most_alike, 0.22)],
    families=["spatial_relations", "transformation", "matching"],
)
def same_turn(analogy: Analogy) -> Found:
    """Infer a rotation from one solid, and apply it to another."""
    turn = TURNS[poses(analogy.before.cells).index(analogy.after.cells)]
    due = turned(analogy.start.cells, turn)
    fitting = [letter for letter, piece in analogy.candidates.items() if piece.cells == due]
    if len(fitting) != 1:
        raise NoAnswer(f"one solid must fit, and those that do are {listed(fitting)}")
    turns = dict(zip(poses(analogy.start.cells), TURNS, strict=True))
    steps = [
        Step(f"The first solid's turn takes {_carrying(turn)}.", "**/given[0]", "**/given[1]"),
        Step("Compare each candidate with the solid that is to be turned.", "**/given[2]"),
    ]
    for letter, piece in analogy.candidates.items():
        own = turns.get(piece.cells)
        verdict = f"takes {_carrying(own)}" if own else "has an arm that points another way"
        steps.append(Step(f"{letter} {verdict}.", candidate(letter)))
    steps.append(Step(f"Only {fitting[0]} is turned as the first solid was."))
    return Found(Answer("string", fitting[0]), BoxOf(candidate(fitting[0])), steps)
