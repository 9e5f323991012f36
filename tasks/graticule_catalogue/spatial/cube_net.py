"""Questions about nets that fold into cubes and boxes."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Draw,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.spatial.cube_net import (
    BAR,
    BoxLevel,
    Corner,
    CubeLevel,
    Folding,
    Net,
    read_folding,
    read_net,
    square_role,
)
from scenes.spatial.lineup import MODEL, candidate, lettered
from scenes.spatial.nets import WAYS, Facing, Place, moved, unfolded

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
BOXES = [
    BoxLevel((1, 1, 1), far=False),
    *map(BoxLevel, ((1, 1, 1), (2, 1, 1), (2, 2, 1), (3, 2, 1))),
    *(BoxLevel(box, 2) for box in ((2, 2, 2), (3, 2, 2), (4, 3, 2), (4, 3, 3), (4, 4, 3))),
]
CUBES = [
    CubeLevel(4, (1, 2, 7)),
    CubeLevel(4, (2, 6)),
    CubeLevel(4, (2,)),
    CubeLevel(6, (2, 3)),
    CubeLevel(6, (3,)),
    CubeLevel(8, (3,)),
    CubeLevel(8, (4,)),
    CubeLevel(8, (3,), 4),
    CubeLevel(11, (4,), 4),
    CubeLevel(11, (4,), 3),
]
NUMBERS = range(1, 100)
cube_net = SceneKind(
    "spatial",
    "cube_net",
    reread=read_net,
    levels=BOXES,
    prompts={"scene": BOX_SCENE},
    things={"**/candidate[*]/content": "lettered figure"},
)


def _opposite(net: Net, place: Place) -> Place:
    own, places = net.facings[place], {facing.middle: at for at, facing in net.facings.items()}
    through = (own.middle - depth * own.out for depth in range(2, len(places)))
    return next(places[middle] for middle in through if middle in places)


def _sides(net: Net) -> dict[Place, tuple[Place, int]]:
    """Each outer side's square, and the point of the box to which its middle goes."""
    return {
        moved(place, way, 1): (place, facing.middle + facing.toward(way))
        for place, facing in net.facings.items()
        for way in WAYS
        if moved(place, way) not in net.squares
    }


def _seams(net: Net) -> dict[Place, tuple[Place, Place]]:
    """For each outer side, its own square and the one to which it is glued."""
    sides, meeting = _sides(net), dict[int, list[Place]]()
    for place, point in sides.values():
        meeting.setdefault(point, []).append(place)
    return {
        side: (place, next(other for other in meeting[point] if other != place))
        for side, (place, point) in sides.items()
    }


def _between(one: Place, other: Place) -> int:
    """The area of the rectangle that two places span. A straight band gives little or none."""
    return abs((one[0] - other[0]) * (one[1] - other[1]))


def _side_count(places: list[Place]) -> int:
    return len({moved(place, way, 1) for place in places for way in WAYS})


def _posed(
    rng: Draw, level: BoxLevel, pairs: Callable[[Net], Mapping[Place, tuple[Place, Place]]]
) -> tuple[Net, Place]:
    """A numbered net, and the key of one of its pairs of squares. The second is the answer."""
    keys: list[Place] = []
    far = level.far or rng.below(3)
    while not keys:
        nets = (unfolded(rng, level.box) for _ in range(level.tries))
        places, creases = max(nets, key=lambda net: _side_count(net[0]))
        net = Net(dict(zip(places, rng.sample(NUMBERS, len(places)), strict=True)), creases)
        own = pairs(net)
        keys = [key for key in own if not far or _between(*own[key])]
    keys.sort(key=lambda key: -_between(*own[key]))
    key = rng.choice(keys[: 1 + len(keys) // 5] if level.far else keys)
    (first, second), numbers = own[key], net.squares
    other = rng.vary(second, [place for place in places if place != first])
    return replace(net, squares=numbers | {second: numbers[other], other: numbers[second]}), key


def _with_square(rng: Draw, level: BoxLevel) -> Posed:
    net, place = _posed(rng, level, lambda net: {p: (p, _opposite(net, p)) for p in net.squares})
    return Posed(net, {"number": net.squares[place]})


def _with_bar(rng: Draw, level: BoxLevel) -> Net:
    net, side = _posed(rng, level, _seams)
    return replace(net, bar=side)


def _walk(net: Net, start: Place, end: Place) -> Iterator[Step]:
    """Along the net from one square to another, with the face of the box that each lies on."""
    routes, order = {start: [start]}, [start]
    for place in order:
        for other in (moved(place, way) for way in WAYS):
            if other in net.squares and other not in routes:
                routes[other] = [*routes[place], other]
                order.append(other)
    _, right, down, out = net.facings[start]
    names = {
        out: "front",
        -out: "back",
        right: "right",
        -right: "left",
        down: "bottom",
        -down: "top",
    }
    stages = [[start]]
    for last, place in pairwise(routes[end]):
        if net.facings[last].out != net.facings[place].out:
            stages.append([])
        stages[-1].append(place)
    yield Step(f"Hold square {net.squares[start]} upright, on the front.", square_role(start))
    for stage in stages[len(stages[0]) == 1 :]:
        numbers, face = listed(net.squares[place] for place in stage), net.facings[stage[0]].out
        text = f"The way along the net passes {numbers} on the {names[face]} of the box."
        yield Step(text, *map(square_role, stage))


def _naming(net: Net, place: Place, steps: list[Step]) -> Found:
    number = CenterOf(f"{square_role(place)}/label")
    return Found(Answer("integer", net.squares[place]), number, steps)


def _two_along(facts: Mapping[str, Any]) -> list[int]:
    x0, y0 = next((x, y) for x, y, number in facts["squares"] if number == facts["number"])
    return [n for x, y, n in facts["squares"] if sorted((abs(x - x0), abs(y - y0))) == [0, 4]]


@cube_net.task(
    asking(
        "When the box is made, which square is directly opposite square $number?",
        "A needle goes straight through the finished box, at right angles to square $number and "
        "through its middle. Through which square does it come out?",
        "Which square faces square $number, straight across the inside of the box?",
        answer="the number on that square",
        annotation="the middle of that square",
        example=[8, 31, 56, 74],
    ),
    sample=_with_square,
    shortcuts=[Shortcut("the next square but one", _two_along, 0.04)],
    families=["spatial_relations", "transformation"],
)
def opposite_square(net: Net, number: int) -> Found:
    """Find the square that lies straight across the folded box from another."""
    start = next(place for place, own in net.squares.items() if own == number)
    end = _opposite(net, start)
    last = Step(f"Square {net.squares[end]} ends up straight behind {number}.", square_role(end))
    steps = [*_walk(net, start, end), last]
    return _naming(net, end, steps)


def _nearest(facts: Mapping[str, Any]) -> list[int]:
    """The squares round the corners of the bar."""
    return [n for *place, n in facts["squares"] if 1 < math.dist(place, facts["bar"]) < 2.5]


@cube_net.task(
    asking(
        "One side on the outline is marked with a thick bar. When the box is made, a side of which "
        "other square is joined to it?",
        "The thick bar marks a cut side of one square. Which square meets that side in the closed "
        "box?",
        "To close the box, the side with the thick bar is taped to a side of another square. Which "
        "square is that?",
        answer="the number on that square",
        annotation="the middle of that square",
        example=[8, 31, 56, 74],
    ),
    sample=_with_bar,
    shortcuts=[Shortcut("a square beside the bar's own", _nearest, 0.05)],
    families=["spatial_relations", "transformation", "topology"],
)
def joined_side(net: Net) -> Found:
    """Find the square that is glued to a marked side of a net."""
    if net.bar is None:
        raise NoAnswer("no side is marked")
    start, end = _seams(net)[net.bar]
    steps = [
        Step(f"The bar is on a side of square {net.squares[start]}.", BAR),
        *_walk(net, start, end),
        Step(f"That brings a side of square {net.squares[end]} against the bar.", square_role(end)),
    ]
    return _naming(net, end, steps)


def _spun(pattern: int, quarters: int) -> int:
    """Clockwise."""
    return (pattern * 257 >> 8 - 2 * quarters) & 255


def _plain(pattern: int) -> int:
    """The same for a pattern however it is turned."""
    return min(_spun(pattern, quarters) for quarters in range(4))


_PATTERNS = [own for own in range(256) if own == _plain(own) and own != _spun(own, 2)]


def _corners(net: Net) -> list[Corner]:
    """The 24 ways in which the folded cube can look."""
    faces = {facing.out: (facing, net.squares[place]) for place, facing in net.facings.items()}

    def seen(view: Facing) -> int:
        own, pattern = faces[view.out]
        return _spun(pattern, [*map(view.toward, WAYS)].index(own.right))

    fronts = (
        own._replace(right=own.toward(right), down=own.toward(down))
        for own in net.facings.values()
        for right, down in pairwise((*WAYS, WAYS[0]))
    )
    return [
        (seen(front.over((0, -1), folded=True)), seen(front), seen(front.over((1, 0), folded=True)))
        for front in fronts
    ]


def _spoilt(rng: Draw, corner: Corner, possible: list[Corner], *, swap: bool) -> Corner:
    """With a pattern turned, or two exchanged, so that the net cannot make it."""
    while corner in possible:
        faces, (one, other) = [*corner], rng.sample(range(3), 2)
        if swap:
            faces[one], faces[other] = faces[other], faces[one]
        else:
            faces[one] = _spun(faces[one], rng.integer(1, 3))
        corner, swap = (faces[0], faces[1], faces[2]), False
    return corner


def _with_cubes(rng: Draw, level: CubeLevel) -> Folding:
    """Each cube comes from a view of its own, and is spoilt or not by the toss of a coin."""
    places, creases = unfolded(rng, (1, 1, 1))
    kinds = rng.sample((own for own in _PATTERNS if own.bit_count() in level.marks), level.patterns)
    patterns = [_spun(own, rng.below(4)) for own in rng.shuffled((2 * kinds)[:6])]
    net = Net(dict(zip(places, patterns, strict=True)), creases)
    possible = _corners(net)
    views = rng.sample(dict.fromkeys(possible), level.cubes)
    wrong = [_spoilt(rng, view, possible, swap=rng.uniform() < 0.25) for view in views]
    right = rng.decide(range(1, 2**level.cubes - 1))
    cubes = [(views if right >> index & 1 else wrong)[index] for index in range(level.cubes)]
    return Folding(net, lettered(cubes))


def _unturned(corner: Corner) -> tuple[int, ...]:
    return tuple(map(_plain, corner))


def _well_placed(facts: Mapping[str, Any]) -> list[list[str]]:
    net = Net({(x, y): own for x, y, own in facts["squares"]}, frozenset(facts["creases"]))
    possible = {*map(_unturned, _corners(net))}
    return [[letter for letter, cube in facts["cubes"].items() if _unturned(cube) in possible]]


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
    sample=_with_cubes,
    reread=read_folding,
    levels=CUBES,
    prompts={"scene": CUBE_SCENE},
    shortcuts=[Shortcut("ignore how the patterns are turned", _well_placed, 0.08)],
    families=["spatial_relations", "transformation", "matching"],
)
def folded_cubes(folding: Folding) -> Found:
    """Find all the cubes that a patterned net can make."""
    possible = _corners(folding.net)
    placed = {*map(_unturned, possible)}
    steps = [Step("Fold the net, and see which patterns meet at each corner, and how.", MODEL)]
    for letter, cube in folding.cubes.items():
        if cube in possible:
            verdict = "shows one of those corners, with all three patterns the right way round"
        elif _unturned(cube) in placed:
            verdict = "has patterns that meet in that order, but not turned as they are there"
        else:
            verdict = "has three patterns that never go round a corner in that order"
        steps.append(Step(f"{letter} {verdict}.", candidate(letter)))
    made = [letter for letter, cube in folding.cubes.items() if cube in possible]
    steps.append(Step(f"So the net makes {listed(made)}."))
    return Found(Answer("label_set", made), SetOf(BoxOf, map(candidate, made)), steps)
