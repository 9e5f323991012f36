"""Questions about nets that fold into cubes and boxes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from scenes.meaning.search import steps_from
from scenes.spatial import net_puzzles as puzzles
from scenes.spatial.cube_net import Folding, Net, read_folding, read_net, square_role
from scenes.spatial.lineup import MODEL, candidate
from scenes.spatial.net_puzzles import BoxLevel, unturned
from scenes.spatial.nets import WAYS, Place, moved

BOX_SCENE = [
    "This net is folded at right angles along its dashed lines, and nowhere else, to make a closed "
    "box.",
    "The picture shows a closed box that has been cut open and laid flat. The dashed lines, and no "
    "others, were edges of the box.",
    "Here is the net of a box, made of numbered squares. It bends only at the dashed creases, each "
    "through a right angle.",
]
CUBE_SCENE = [
    "The net folds along its dashed lines into a cube, with the patterns on the outside.",
    "The picture shows the net of a cube, printed side up, and some cubes. The printed side is the "
    "outside.",
    "A cube is made by folding the net away from you along the dashed lines, so that its patterns "
    "face outwards.",
]
cube_net = SceneKind(
    "spatial",
    "cube_net",
    reread=read_net,
    levels=puzzles.BOXES,
    prompts={"scene": BOX_SCENE},
    things={"**/candidate[*]/content": "lettered figure"},
)


def _walk(net: Net, start: Place, end: Place) -> Iterator[Step]:
    """Along the net from one square to another, with the face of the box that each lies on."""
    away = steps_from(end, lambda at: net.squares.keys() & {moved(at, way) for way in WAYS})
    _, right, down, out = net.facings[start]
    sides = "front", "back", "right", "left", "bottom", "top"
    names = dict(zip((out, -out, right, -right, down, -down), sides, strict=True))
    stages = [[start]]
    while (last := stages[-1][-1]) != end:
        place = min((moved(last, way) for way in WAYS), key=lambda at: away.get(at, math.inf))
        if net.facings[last].out != net.facings[place].out:
            stages.append([])
        stages[-1].append(place)
    yield Step(f"Hold square {net.squares[start]} upright, on the front.", square_role(start))
    for stage in stages[len(stages[0]) == 1 :]:
        numbers, face = listed(net.squares[place] for place in stage), net.facings[stage[0]].out
        text = f"The way along the net passes {numbers} on the {names[face]} of the box."
        yield Step(text, *map(square_role, stage))


def _naming(net: Net, pairs: list[tuple[Place, Place]], verdict: str) -> Found:
    """The second square of each pair."""

    def steps() -> Iterator[Step]:
        for start, end in pairs:
            yield from _walk(net, start, end)
            yield Step(verdict.format(net.squares[end], net.squares[start]), square_role(end))

    numbers = SetOf(CenterOf, (f"{square_role(end)}/label" for _, end in pairs))
    return Found(Answer("integer_list", [net.squares[end] for _, end in pairs]), numbers, steps())


def _with_squares(rng: Draw, level: BoxLevel) -> Posed:
    net, places = puzzles.numbered(rng, level, puzzles.opposites)
    numbers = sorted(net.squares[place] for place in places)
    words = f"{'each of squares' if places[1:] else 'square'} {listed(numbers)}"
    return Posed(net, {"asked": Told(numbers, words)}, facts={"first": places[0]})


def _around(facts: Mapping[str, Any], place: Place, near: float, far: float) -> list[list[int]]:
    return [[n] for *at, n in facts["squares"] if near < math.dist(at, place) < far]


@cube_net.task(
    asking(
        "When the box is made, which square is directly opposite $asked?",
        "A needle is pushed straight through the finished box, square on, from the middle of "
        "$asked. Through which square does it come out?",
        "Which square faces $asked, straight across the inside of the box?",
        answer="a list with the number on each square that you find, in order",
        annotation="the middle of each square that you find",
        example=[[8], [31], [56, 2], [74, 19, 40]],
    ),
    sample=_with_squares,
    shortcuts=[Shortcut("the next square but one", lambda f: _around(f, f["first"], 3, 4.2), 0.04)],
    families=["spatial_relations", "transformation"],
)
def opposite_square(net: Net, asked: list[int]) -> Found:
    """Find the square that lies straight across the folded box from another, for one or several."""
    pairs = {net.squares[place]: pair for place, pair in puzzles.opposites(net).items()}
    return _naming(net, [pairs[n] for n in asked], "Square {} ends up straight behind {}.")


def _with_bars(rng: Draw, level: BoxLevel) -> Net:
    net, sides = puzzles.numbered(rng, level, puzzles.seams)
    return replace(net, bars=frozenset(sides))


@cube_net.task(
    asking(
        "When the box is made, a side that is marked with a thick bar is joined to a side of "
        "another square. Find that square for every bar.",
        "A thick bar marks a cut side of a square. For each bar, which other square meets that "
        "side in the closed box?",
        "To close the box, each side with a thick bar is taped to a side of another square. Name "
        "that other square for each bar.",
        answer="a list with the number on each square that you find, in increasing order",
        annotation="the middle of each square that you find",
        example=[[8], [31], [2, 56], [19, 40, 74]],
    ),
    sample=_with_bars,
    shortcuts=[Shortcut("a square by the bar", lambda f: _around(f, f["bars"][0], 1, 2.5), 0.05)],
    families=["spatial_relations", "transformation", "topology"],
)
def joined_side(net: Net) -> Found:
    """Find the square that is glued to each marked side of a net."""
    pairs = sorted(
        map(puzzles.seams(net).__getitem__, net.bars), key=lambda pair: net.squares[pair[1]]
    )
    return _naming(net, pairs, "That brings a side of square {} against the bar on {}.")


def _well_placed(facts: Mapping[str, Any]) -> list[list[str]]:
    net = Net({(x, y): own for x, y, own in facts["squares"]}, frozenset(facts["creases"]))
    possible = {*map(unturned, puzzles.corners(net))}
    return [[letter for letter, cube in facts["cubes"].items() if unturned(cube) in possible]]


@cube_net.task(
    asking(
        "Which of the lettered cubes can be made from the net? There may be one or several, and "
        "the way each pattern is turned matters.",
        "Find every lettered cube that could be the folded net, with each pattern in the right "
        "place and the right way round.",
        "One or more of the lettered pictures show the folded cube, with every pattern pointing as "
        "it should. Which ones?",
        answer="a list of their letters",
        annotation="the panel of each of those cubes",
        example=[["B"], ["A", "C"], ["B", "D"], ["A", "C", "D"], ["A", "B"]],
    ),
    sample=puzzles.with_cubes,
    reread=read_folding,
    levels=puzzles.CUBES,
    prompts={"scene": CUBE_SCENE},
    shortcuts=[Shortcut("ignore how the patterns are turned", _well_placed, 0.08)],
    families=["spatial_relations", "transformation", "matching"],
)
def folded_cubes(folding: Folding) -> Found:
    """Find all the cubes that a patterned net can make."""
    possible = puzzles.corners(folding.net)
    placed = {*map(unturned, possible)}
    steps = [Step("Fold the net, and see which patterns meet at each corner, and how.", MODEL)]
    for letter, cube in folding.cubes.items():
        if cube in possible:
            verdict = "shows one of those corners, with all three patterns the right way round"
        elif unturned(cube) in placed:
            verdict = "has patterns that meet in that order, but not turned as they are there"
        else:
            verdict = "has three patterns that never go round a corner in that order"
        steps.append(Step(f"{letter} {verdict}.", candidate(letter)))
    made = [letter for letter, cube in folding.cubes.items() if cube in possible]
    steps.append(Step(f"So the net makes {listed(made)}."))
    return Found(Answer("label_set", made), SetOf(BoxOf, map(candidate, made)), steps)
