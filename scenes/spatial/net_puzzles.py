"""What a folded net brings together, and nets that are set for questions about that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.words import plural
from scenes.spatial.cube_net import COARSE, Corner, Folding, Net, spun
from scenes.spatial.lineup import lettered
from scenes.spatial.nets import WAYS, Facing, Place, moved, unfolded

Pairs = Mapping[Place, tuple[Place, Place]]  # for a square or a side: its square, and the partner

_NUMBERS = range(1, 100)


class BoxLevel(NamedTuple):
    box: tuple[int, int, int]
    asked: int = 1  # pairs of squares
    far: bool = True  # a pair lies far apart, both across the page and down it

    def __str__(self) -> str:
        pairs = plural(self.asked, "pair") + " of squares" + " far apart" * self.far
        return "The net of a {} × {} × {} box, with {}.".format(*self.box, pairs)


class Errand(NamedTuple):
    box: tuple[int, int, int]
    demand: int
    noun: str  # of which the question has so many

    def __str__(self) -> str:
        return "The net of a {} × {} × {} box; {}.".format(
            *self.box, plural(self.demand, self.noun)
        )


class CubeLevel(NamedTuple):
    cubes: int
    marks: tuple[int, ...]  # how many a face may have; in a mosaic, how many break its symmetry
    mosaic: bool = False

    def __str__(self) -> str:
        marks = " or ".join(map(str, self.marks))
        if self.mosaic:
            return (
                f"{self.cubes} cubes, and mosaics that are symmetric but for {marks} of the tiles."
            )
        return f"{self.cubes} cubes, and 6 patterns of {marks} marks."


BOXES = [
    BoxLevel((1, 1, 1), far=False),
    *map(BoxLevel, ((1, 1, 1), (2, 1, 1), (2, 2, 1), (3, 2, 1))),
    *map(BoxLevel, ((2, 2, 2), (3, 2, 2), (4, 3, 2), (4, 3, 3), (4, 4, 3)), (2, 4, 7, 11, 16)),
]
CUBES = [
    CubeLevel(4, (1, 2, 7)),
    CubeLevel(4, (2, 6)),
    CubeLevel(4, (2,)),
    CubeLevel(6, (2, 3)),
    CubeLevel(6, (3,)),
    CubeLevel(8, (4,)),
    CubeLevel(8, (7,), mosaic=True),
    *(CubeLevel(11, (marks,), mosaic=True) for marks in (5, 3, 2)),
]


def opposites(net: Net) -> Pairs:
    places = {facing.middle: place for place, facing in net.facings.items()}

    def behind(facing: Facing) -> Place:
        through = (facing.middle - depth * facing.out for depth in range(2, len(places)))
        return next(places[middle] for middle in through if middle in places)

    return {place: (place, behind(facing)) for place, facing in net.facings.items()}


def seams(net: Net) -> Pairs:
    """Two outer sides are glued where their middles go to one point of the box."""
    meeting: dict[int, list[tuple[Place, Place]]] = {}
    for place, facing in net.facings.items():
        for way in (way for way in WAYS if moved(place, way) not in net.squares):
            point = facing.middle + facing.toward(way)
            meeting.setdefault(point, []).append((moved(place, way, 1), place))
    glued = (ends for pair in meeting.values() for ends in (pair, pair[::-1]))
    return {side: (place, other) for (side, place), (_, other) in glued}


def vertices(net: Net) -> list[list[Place]]:
    """The three squares at each corner of the box. Four meet at any other point."""
    meeting: dict[int, list[Place]] = {}
    for (place, facing), diagonal in product(net.facings.items(), product((-1, 1), (-1, 1))):
        meeting.setdefault(facing.middle + facing.toward(diagonal), []).append(place)
    return [places for places in meeting.values() if len(places) == 3]


def crawl(net: Net, turns: Iterable[int]) -> list[Place]:
    """From the square with the bar, over it, and a square on after each turn: 1 is to the right."""
    glued, (bar,) = seams(net), net.bars
    sides = {pair: side for side, pair in glued.items()}
    path = [glued[bar][0]]
    heading = [moved(path[0], way, 1) for way in WAYS].index(bar)
    for turn in (0, *turns):
        here, heading = path[-1], (heading + turn) % 4
        if seam := glued.get(moved(here, WAYS[heading], 1)):
            path.append(there := seam[1])
            heading = [moved(there, way, -1) for way in WAYS].index(sides[there, here])
        else:
            path.append(moved(here, WAYS[heading]))
    return path


def with_numbers(rng: Draw, places: list[Place], creases: frozenset[Place]) -> Net:
    return Net(dict(zip(places, rng.sample(_NUMBERS, len(places)), strict=True)), creases)


def exchanged(net: Net, one: Place, other: Place) -> Net:
    """With the numbers of two squares exchanged."""
    return replace(net, squares=net.squares | {one: net.squares[other], other: net.squares[one]})


def _between(one: Place, other: Place) -> int:
    """The area of the rectangle that two places span. A straight band gives little or none."""
    return abs((one[0] - other[0]) * (one[1] - other[1]))


def numbered(rng: Draw, level: BoxLevel, paired: Callable[[Net], Pairs]) -> tuple[Net, list[Place]]:
    """A net, and the keys of some pairs that have no square in common."""
    far, chosen = level.far or rng.below(3), dict[Place, tuple[Place, Place]]()
    while len(chosen) < level.asked:
        net = with_numbers(rng, *unfolded(rng, level.box))
        pairs, chosen, free = paired(net), {}, {*net.squares}
        keys = [key for key in pairs if not far or _between(*pairs[key])]
        keys.sort(key=lambda key: -_between(*pairs[key]))
        for key in rng.shuffled(
            keys[: 4 * level.asked - 3 + len(keys) // 5] if level.far else keys
        ):
            if len(chosen) < level.asked and free.issuperset(pairs[key]):
                chosen[key] = pairs[key]
                free -= {*pairs[key]}
    _, one = rng.choice([*chosen.values()])
    return exchanged(net, one, rng.vary(one, [one, *sorted(free)])), [*chosen]


def _plain(pattern: int) -> int:
    """The same for a pattern however it is turned."""
    return min(spun(pattern, quarters) for quarters in range(4))


def unturned(corner: Corner) -> tuple[int, ...]:
    return tuple(map(_plain, corner))


def corners(net: Net) -> list[Corner]:
    """The 24 ways in which the folded cube can look."""
    faces = {facing.out: (facing, net.squares[place]) for place, facing in net.facings.items()}

    def seen(view: Facing) -> int:
        facing, pattern = faces[view.out]
        return spun(pattern, [*map(view.toward, WAYS)].index(facing.right))

    fronts = (
        facing._replace(right=facing.toward(right), down=facing.toward(down))
        for facing in net.facings.values()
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
            faces[one] = spun(faces[one], rng.integer(1, 3))
        corner, swap = (faces[0], faces[1], faces[2]), False
    return corner


def _patterns(rng: Draw, level: CubeLevel) -> list[int]:
    """Six that differ however they are turned. Mosaics all depart from one symmetric ground."""
    places = [1 << bit for bit in range(32) if bool(COARSE >> bit & 1) != level.mosaic]
    ground = 0x01010101 * sum(rng.sample(places[:6], 3)) if level.mosaic else 0
    found: dict[int, int] = {}
    while len(found) < 6:
        pattern = ground ^ sum(rng.sample(places, rng.choice(level.marks)))
        if pattern != spun(pattern, 2):
            found[_plain(pattern)] = pattern
    return [*found.values()]


def with_cubes(rng: Draw, level: CubeLevel) -> Folding:
    """Each cube comes from a view of its own, and is spoilt or not by the toss of a coin."""
    places, creases = unfolded(rng, (1, 1, 1))
    net = Net(dict(zip(places, _patterns(rng, level), strict=True)), creases)
    possible = corners(net)
    views = rng.sample(possible, level.cubes)
    wrong = [_spoilt(rng, view, possible, swap=rng.uniform() < 0.25) for view in views]
    right = rng.decide(range(1, 2**level.cubes - 1))
    cubes = [(views if right >> index & 1 else wrong)[index] for index in range(level.cubes)]
    return Folding(net, lettered(cubes))
