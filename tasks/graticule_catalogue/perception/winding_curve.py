"""Questions about a winding curve: the marks along it, and its crossings."""

import math
from collections.abc import Iterator
from itertools import pairwise

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, redrawn, steps_from
from scenes.meaning.words import plural
from scenes.parts.diagram import marked, node_role
from scenes.perception.winding.weave import FIELDS
from scenes.perception.winding_curve import (
    DOT,
    FINISH,
    LEFT,
    RIGHT,
    START,
    Level,
    Stops,
    Trail,
    read_stops,
    read_trail,
    wound,
)

SCENE = [
    "A single smooth curve runs from S to F, and goes straight on wherever it crosses itself.",
    "The picture shows one winding line, which starts at S and finishes at F. It never turns off "
    "at a crossing.",
    "One long string winds from S to F. Where it crosses itself, it carries straight on.",
]
_BEADS = "BCDEGHJKLM"  # after A, and without the F of the finish
LENGTHS = (28, 48, 68, 110, 165, 270, 440, 690, 980, 1300)
trail = SceneKind(
    "perception",
    "winding_curve",
    reread=read_trail,
    prompts={"scene": SCENE},
    things={"**/node[*]": "disc or dot/discs or dots"},
)
knot = trail.but(state=Trail.stops, reread=read_stops)
KNOTS = [*map(Level, FIELDS, (24, 40, 56, 76, 100, 135, 200, 300, 450, 760), [0] * 10)]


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
        lasts, starts = (START, *figure.marks), (0, *figure.steps)
        for last, bead, start, end in zip(lasts, figure.marks, starts, figure.steps, strict=False):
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
        before = plural(first, "dot")
        yield Step(f"From S, the curve passes {before} and reaches {one}.", node_role(one))
        stretch = figure.weave.routes[0][figure.steps[first] : figure.steps[last]]
        zones = figure.weave.itinerary(stretch)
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


def _bare(rng: Draw, level: Level) -> Posed:
    weave = redrawn(rng, lambda: wound(rng, level)[0], lambda drawn: len(drawn.crossings) or None)
    facts = {"route": [*weave.routes[0]], "passes": 2 * len(weave.crossings)}
    return Posed(Trail((), weave), facts=facts)


@knot.task(
    asking(
        "At how many points does it cross itself?",
        "Count the crossings. Places where two stretches only come close do not count.",
        "A pin is stuck into every point where it crosses itself. How many pins is that?",
        answer="that number",
        annotation="the middles of the discs S and F",
        example=[3, 8, 21, 64],
    ),
    sample=_bare,
    levels=KNOTS,
    shortcuts=[Shortcut("a count at every pass", lambda facts: [facts["passes"]], 0.02)],
    families=["topology", "counting"],
)
def self_crossing_count(stops: Stops) -> Found:
    """Count the points at which a long curve crosses itself."""
    count = len({*stops})
    steps = [
        Step(f"From S to F, you go through a crossing {len(stops)} times.", node_role(START)),
        Step(f"Each is passed twice, so there are {len(stops)} ÷ 2 = {count}.", node_role(FINISH)),
    ]
    return Found(Answer("integer", count), marked((START, FINISH)), steps)


def _fewest(stops: Stops, bead: str) -> int:
    """The crossings on the best way from A to a bead, if turns are allowed."""
    beside: dict[str | int, list[str | int]] = {stop: [] for stop in stops}
    for one, other in pairwise(
        point for point in stops if isinstance(point, int) or point in ("A", bead)
    ):
        beside[one].append(other)
        beside[other].append(one)
    return steps_from(stops[stops.index("A")], beside.__getitem__)[bead] - 1


@deciding
def _with_short_cuts(rng: Draw, level: Level) -> Variants:
    (weave, steps), beads = wound(rng, level), _BEADS[: level.marks - 1]
    for dealt in (rng.shuffled(beads) for _ in range(3)):
        stops = (figure := Trail(("A", *dealt), weave, steps)).stops()
        stretches = (stops[stops.index("A") : stops.index(bead)] for bead in beads)
        straight_on = [sum(isinstance(stop, int) for stop in stretch) for stretch in stretches]
        if (fewest := [_fewest(stops, bead) for bead in beads]) != straight_on:
            yield tuple(fewest), Posed(figure, facts={"straight_on": straight_on})


@knot.task(
    asking(
        "An ant on it, however, may go either way and turn at any crossing. For each other bead, "
        "what is the fewest crossings, turned at or not, that it must pass to get there from A?",
        "Now treat it as two-way roads, with a crossroads at each crossing, where you may turn or "
        "go straight on. What is the fewest crossroads on a drive from A to each other bead?",
        "You walk on it from bead A, in either direction, and are free to switch at crossings. "
        "Each crossing that you come to costs 1. What is the least cost of each other bead?",
        answer="a list of those numbers in alphabetical order from B, leaving out S and F",
        annotation="the middle of each of those beads",
        example=[[2, 1], [3, 0, 5], [4, 9, 2, 7]],
    ),
    sample=_with_short_cuts,
    levels=[row._replace(marks=3 + row.length // 90) for row in KNOTS],
    shortcuts=[Shortcut("never turning off", lambda facts: [facts["straight_on"]], 0.02)],
    families=["topology", "counting", "comparison"],
)
def fewest_junctions(stops: Stops) -> Found:
    """Find the ways from one bead to the others that pass the fewest of a curve's crossings."""
    fewest = {bead: _fewest(stops, bead) for bead in _BEADS if bead in stops}
    steps = [Step("Mark the crossings next to A with 1, the next 2, and so on.", node_role("A"))]
    for bead, count in fewest.items():
        way = f"is next to a mark of {count}, and to none less" if count else "needs no crossing"
        steps.append(Step(f"{bead} {way}.", node_role(bead)))
    return Found(Answer("integer_list", [*fewest.values()]), marked(fewest), steps)
