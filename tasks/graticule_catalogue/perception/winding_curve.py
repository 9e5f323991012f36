"""Questions about the marks along a winding curve."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.words import plural
from scenes.parts.diagram import marked, node_role
from scenes.perception.winding.weave import FIELDS
from scenes.perception.winding_curve import DOT, LEFT, RIGHT, START, Level, Trail, read_trail, wound

Facts = Mapping[str, Any]
SCENE = [
    "A single smooth curve runs from S to F, and goes straight on wherever it crosses itself.",
    "The picture shows one winding line, which starts at S and finishes at F. It never turns off "
    "at a crossing.",
    "One long string winds from S to F. Where it crosses itself, it carries straight on.",
]
LENGTHS = (28, 48, 68, 110, 165, 270, 440, 690, 980, 1300)
trail = SceneKind(
    "perception",
    "winding_curve",
    reread=read_trail,
    prompts={"scene": SCENE},
    things={"**/node[*]": "disc or dot/discs or dots"},
)


def _levels(*marks: int) -> list[Level]:
    return [*map(Level, FIELDS, LENGTHS, marks)]


def _with_beads(rng: Draw, level: Level) -> Trail:
    weave, steps = wound(rng, level)
    numbers = rng.shuffled(map(str, range(1, level.marks + 1)))
    first, second = rng.sample(range(level.marks), 2)
    if rng.vary(False, (False, True)):
        numbers[first], numbers[second] = numbers[second], numbers[first]
    return Trail(tuple(numbers), weave, steps)


def _nearest_first(facts: Facts) -> list[list[int]]:
    left = dict(zip(facts["marks"], facts["mark_places"], strict=True))
    here, order = facts["start_place"], []
    while left:
        _, bead = min((math.dist(here, place), bead) for bead, place in left.items())
        here = left.pop(bead)
        order.append(int(bead))
    return [order]


@trail.task(
    asking(
        "In what order are the numbered beads met on the way from S to F?",
        "Follow it from S, and list the numbers on the beads as you pass them.",
        "If the beads were slid off at the end marked S, in what order would their numbers come?",
        answer="a list of all the numbers, in order",
        annotation="the middle of each bead",
        example=[[3, 1, 4, 2], [2, 5, 1, 4, 3], [6, 2, 4, 1, 5, 3]],
    ),
    sample=_with_beads,
    levels=_levels(4, 5, 6, 7, 8, 11, 16, 23, 31, 40),
    shortcuts=[Shortcut("going to the nearest bead", _nearest_first, 0.06)],
    families=["topology", "ranking"],
)
def bead_order(figure: Trail) -> Found:
    """List the beads on a winding curve in order."""

    def steps() -> Iterator[Step]:
        stops = zip(
            (START, *figure.marks), figure.marks, (0, *figure.steps), figure.steps, strict=False
        )
        for last, bead, start, end in stops:
            zones = figure.weave.itinerary(figure.weave.routes[0][start : end + 1])
            way = f", by way of the {zones}," if zones else ""
            yield Step(f"After {last}{way} comes {bead}.", node_role(bead))

    return Found(Answer("integer_list", [*map(int, figure.marks)]), marked(figure.marks), steps())


def _with_stretch(rng: Draw, level: Level) -> Trail:
    weave, steps = wound(rng, level)
    ends, share = rng.shuffled("AB"), rng.uniform()
    count = rng.decide(range(level.marks // 4, 3 * level.marks // 4))
    before = 1 + int(share * (level.marks - count - 3))
    marks = [DOT] * level.marks
    marks[before], marks[before + count + 1] = ends
    return Trail(tuple(marks), weave, steps)


def _dots_in_the_gap(facts: Facts) -> list[int]:
    """Those in the circle that has the two beads at its opposite sides."""
    marks = [*zip(facts["marks"], facts["mark_places"], strict=True)]
    one, other = (complex(*place) for mark, place in marks if mark != DOT)
    dots = (complex(*place) for mark, place in marks if mark == DOT)
    return [sum(abs(2 * dot - one - other) < abs(one - other) for dot in dots)]


@trail.task(
    asking(
        "How many small dots lie on the stretch between bead A and bead B?",
        "Travel along it from bead A to bead B. How many small dots do you pass?",
        "If it were cut at A and at B, how many small dots would be on the middle piece?",
        answer="the number of dots",
        annotation="the middle of each of those dots",
        example=[2, 4, 7, 12],
    ),
    sample=_with_stretch,
    levels=_levels(7, 9, 11, 14, 18, 28, 44, 64, 88, 115),
    shortcuts=[Shortcut("the dots in the space between", _dots_in_the_gap, 0.15)],
    families=["topology", "counting"],
)
def dots_between(figure: Trail) -> Found:
    """Count the dots between two beads, along a winding curve."""
    first, last = sorted(map(figure.marks.index, "AB"))
    dots = [figure.key(index) for index in range(first + 1, last)]
    one, other = figure.marks[first], figure.marks[last]

    def steps() -> Iterator[Step]:
        yield Step(
            f"From S, the curve passes {plural(first, 'dot')} and reaches {one}.", node_role(one)
        )
        zones = figure.weave.itinerary(
            figure.weave.routes[0][figure.steps[first] : figure.steps[last]]
        )
        way = f" by way of the {zones}" if zones else ""
        yield Step(f"It goes on{way} to {other}.", node_role(other))
        yield Step(f"That stretch has {plural(len(dots), 'dot')}.", *map(node_role, dots))

    return Found(Answer("integer", len(dots)), marked(dots), steps())


def _with_bumps(rng: Draw, level: Level) -> Trail:
    weave, steps = wound(rng, level)
    order, spare = rng.shuffled(range(level.marks)), max(1, level.marks // 6)
    count = rng.decide(range(spare, level.marks - spare + 1))
    return Trail(tuple(LEFT if rank < count else RIGHT for rank in order), weave, steps)


def _left_half(facts: Facts) -> list[int]:
    xs = [x for x, _ in facts["mark_places"]]
    return [sum(2 * x < min(xs) + max(xs) for x in xs)]


@trail.task(
    asking(
        "Each half-round bump sticks out on one side of it. Walking from S to F, how many bumps "
        "are on your left?",
        "Imagine driving along it from S to F, seen from above. How many of the half-round bumps "
        "stick out to the driver's left?",
        "Count the half-round bumps that lie to the left of someone who travels from S to F.",
        answer="the number of bumps",
        annotation="the middle of each of those bumps",
        example=[2, 5, 9, 14],
    ),
    sample=_with_bumps,
    levels=_levels(5, 6, 8, 10, 12, 18, 30, 46, 66, 90),
    shortcuts=[Shortcut("the left half of the page", _left_half, 0.15)],
    families=["topology", "spatial_relations", "counting"],
)
def bumps_on_left(figure: Trail) -> Found:
    """Count the bumps on a traveller's left, along a winding curve."""
    left = [figure.key(index) for index, side in enumerate(figure.marks) if side == LEFT]
    steps = [
        Step(f"From S, the bumps are on these sides: {listed(figure.marks)}.", node_role(START)),
        Step(f"So the left has {plural(len(left), 'bump')}.", *map(node_role, left)),
    ]
    return Found(Answer("integer", len(left)), marked(left), steps)
