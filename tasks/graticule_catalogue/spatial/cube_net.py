"""Questions about nets that fold into cubes and boxes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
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
from scenes.meaning.search import redrawn, steps_from, until
from scenes.meaning.words import added
from scenes.spatial import net_puzzles as puzzles
from scenes.spatial.cube_net import Folding, Net, read_folding, read_net, square_role
from scenes.spatial.lineup import MODEL, candidate
from scenes.spatial.net_puzzles import BoxLevel, Errand, unturned
from scenes.spatial.nets import WAYS, Place, moved, unfolded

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
TURNS = {"L": -1, "S": 0, "R": 1}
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


def _errands(noun: str, *demands: int) -> list[Errand]:
    return [Errand(row.box, n, noun) for row, n in zip(puzzles.BOXES, demands, strict=True)]


def _with_route(rng: Draw, level: Errand) -> Posed:
    net = puzzles.with_numbers(rng, *unfolded(rng, level.box))
    net = replace(net, bars=frozenset([rng.choice([*puzzles.seams(net)])]))
    while True:
        route = [rng.choice("LSSR") for _ in range(level.demand)]
        end, mirrored = (puzzles.crawl(net, [way * TURNS[m] for m in route])[-1] for way in (1, -1))
        if end != mirrored:
            net = puzzles.exchanged(net, end, rng.vary(end, [*net.squares]))
            given = {"route": Told(route, " ".join(route))}
            return Posed(
                net, given, prompt_keys={"ant": "used"}, facts={"mirrored": net.squares[mirrored]}
            )


@cube_net.task(
    asking(
        "Then it makes these moves: $route. On which square does it stop?",
        "Where is it after the further moves $route?",
        "From there its route is $route. Which square does it end on?",
        ant="The numbers are on the outside. An ant on the finished box walks from the square with "
        "the thick bar, straight over the bar, to the next square. Each later move takes it one "
        "square on, round any edge of the box: S is straight ahead, and L and R are after a "
        "quarter turn to its own left or right.",
        answer="the number on that square",
        annotation="the middle of that square",
        example=[8, 31, 56, 74],
    ),
    sample=_with_route,
    levels=_errands("move", 1, 3, 4, 5, 6, 10, 16, 26, 40, 60),
    shortcuts=[Shortcut("walking on the inside", lambda facts: [facts["mirrored"]], 0.02)],
    families=["spatial_relations", "transformation", "state_update"],
)
def ant_walk(net: Net, route: list[str]) -> Found:
    """Follow an ant's turns over the folded box, across the cuts of its net."""
    path, steps = puzzles.crawl(net, map(TURNS.__getitem__, route)), []
    for move, here, there in zip(["The first step", *route], path, path[1:], strict=False):
        seam = "" if math.dist(here, there) == 2 else ", whose sides are joined in the box"
        text = f"{move} takes it from {net.squares[here]} to {net.squares[there]}{seam}."
        steps.append(Step(text, square_role(there)))
    end = CenterOf(f"{square_role(path[-1])}/label")
    return Found(Answer("integer", net.squares[path[-1]]), end, steps)


def _totals(net: Net, trios: Iterable[Iterable[Place]]) -> list[int]:
    return sorted((sum(net.squares[place] for place in trio) for trio in trios), reverse=True)


def _flat_corners(net: Net) -> list[list[Place]]:
    """Those whose three squares touch on the page already."""
    trios = puzzles.vertices(net)
    return [trio for trio in trios if all(math.dist(*two) < 3 for two in combinations(trio, 2))]


def _with_corners(rng: Draw, level: Errand) -> Posed:
    """Neither the corners that show in the net nor its three greatest numbers give the answer."""
    blank = until(
        lambda: puzzles.with_numbers(rng, *unfolded(rng, level.box)),
        lambda net: len(_flat_corners(net)) < 7,
    )
    trios, flat, count = puzzles.vertices(blank), _flat_corners(blank), level.demand

    def fair(net: Net) -> list[int] | None:
        totals = _totals(net, trios)
        decoys = _totals(net, flat)[:count], [sum(sorted(net.squares.values())[-3:])]
        return None if totals[0] == totals[1] or totals[:count] in decoys else totals[:count]

    net = redrawn(rng, lambda: puzzles.with_numbers(rng, [*blank.squares], blank.creases), fair)
    words = f"are the {count} greatest" if count > 1 else "is the greatest"
    return Posed(net, {"count": Told(count, words)}, facts={"flat": _totals(net, flat)[:count]})


@cube_net.task(
    asking(
        "Three squares meet at each of the box's eight corners, and their numbers are added. What "
        "$count of the eight totals?",
        "A corner of the finished box scores the sum of the three squares that touch it. What "
        "$count of the eight scores?",
        "For each of the eight vertices of the box, add the numbers on the three squares round it. "
        "What $count of these sums?",
        answer="a list, from the greatest down and with any repeats",
        annotation="the middle of each square at the corner with the greatest sum",
        example=[[187], [214, 160], [243, 198, 171]],
    ),
    sample=_with_corners,
    levels=_errands("sum", 1, 2, 2, 2, 3, 4, 5, 6, 7, 8),
    shortcuts=[Shortcut("the corners that show in the flat net", lambda f: [f["flat"]], 0.02)],
    families=["spatial_relations", "transformation", "aggregation", "ranking"],
)
def corner_sums(net: Net, count: int) -> Found:
    """Add the three squares that meet at each corner of the folded box."""
    trios, steps = puzzles.vertices(net), []
    for trio in trios:
        numbers = [net.squares[place] for place in trio]
        steps.append(
            Step(f"One corner has {added(numbers, sum(numbers))}.", *map(square_role, trio))
        )
    best, totals = max(trios, key=lambda trio: _totals(net, [trio])), _totals(net, trios)[:count]
    steps.append(Step(f"From the greatest, that gives {listed(totals)}."))
    marked = SetOf(CenterOf, (f"{square_role(place)}/label" for place in best))
    return Found(Answer("integer_list", totals), marked, steps)


def _well_placed(facts: Mapping[str, Any]) -> list[list[str]]:
    net = Net({(x, y): printed for x, y, printed in facts["squares"]}, frozenset(facts["creases"]))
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
