"""Questions about motion along a line. The prompt never says which kind of graph is shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Draw,
    Found,
    Legible,
    Posed,
    SceneKind,
    SegmentOf,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.physics.journeys import (
    LEVELS,
    TURNING,
    Level,
    ending_in,
    with_answer,
    with_displacement,
    with_rests,
    with_speed,
)
from scenes.physics.motion_graph import KINDS, MotionGraph, read_motion

SCENE = [
    "The graph describes an object that moves along a straight line. Its corners lie on grid "
    "crossings.",
    "An object travels along a straight track, and the graph records its motion. Each straight "
    "part of the graph ends on a grid crossing.",
    "This graph shows the motion of an object along a line, in straight parts that meet at grid "
    "crossings.",
]
motion_graph = SceneKind(
    "physics",
    "motion_graph",
    reread=read_motion,
    levels=LEVELS,
    prompts={"scene": SCENE},
    params={"graph": Choice("What is plotted against time.", KINDS, free=True)},
    version=2,
)
part = MotionGraph.part


def _legible(letters: Iterable[str]) -> list[Legible]:
    return [Legible(part(letter), share=0.6) for letter in letters]  # parts overlap at their ends


def _term(number: Any) -> str:
    return f"({number:g})" if number < 0 else f"{number:g}"


def _a_moment(rng: Draw, level: Level) -> Posed:
    graph, time = with_speed(rng, level)
    return Posed(graph, {"time": time})


SPEED = asking(
    "What is its speed at t = $time s, in metres per second? Speed is never negative.",
    "How fast is the object moving at t = $time s? Give the speed in m/s, without a sign.",
    "Find the object's speed (the size of its velocity) at the moment t = $time s, in m/s.",
    answer=["the speed in m/s, as a number", "the number of metres per second"],
    annotation=[
        "the whole straight part of the graph that includes t = $time s",
        "the straight piece of the graph that spans t = $time s, from end to end",
    ],
    example=[3, 8, 14, 25],
)


@motion_graph.task(
    SPEED, sample=_a_moment, levels=ending_in("position"), families=["formula_evaluation"]
)
def speed(graph: MotionGraph, time: int) -> Found:
    """Find the speed at a moment, from a position-time or a velocity-time graph."""
    letter = next(letter for letter, (_, end) in graph.parts.items() if time < end[0])
    (t0, y0), (t1, y1) = graph.parts[letter]
    slope = Fraction(y1 - y0, t1 - t0)
    velocity, how = y0 + slope * (time - t0), f"At t = {time} s, the line is at"
    if graph.kind == "position":
        runs = f"The part around t = {time} s runs from {y0} m at {t0} s to {y1} m at {t1} s"
        velocity, how = slope, f"{runs}, so the velocity is ({y1} − {_term(y0)}) / ({t1} − {t0}) ="
    steps = [
        graph.reading("the velocity is its slope", "the velocity is its height"),
        Step(f"{how} {velocity} m/s.", part(letter)),
        Step(f"Speed is the size of the velocity: {abs(velocity)} m/s."),
    ]
    answer = Answer("number", abs(velocity), "m/s", tolerance=0.1)
    return Found(answer, SegmentOf(part(letter)), steps, evidence=_legible(letter))


def _an_interval(rng: Draw, level: Level) -> Posed:
    graph, start, end = with_displacement(rng, level)
    return Posed(graph, {"start": start, "end": end})


DISPLACEMENT = asking(
    "What is its displacement from t = $start s to t = $end s, in metres? It is negative if the "
    "object ends up further in the negative direction.",
    "Find the object's displacement between t = $start s and t = $end s: its final position minus "
    "its initial one, in metres.",
    "By how many metres does the object's position change from t = $start s to t = $end s? Give "
    "the net change with its sign, not the distance travelled.",
    answer=["the displacement in metres, as a signed number", "the signed number of metres"],
    annotation=[
        "the graph's two points at t = $start s and t = $end s",
        "the points on the plotted line at t = $start s and at t = $end s",
    ],
    example=[-35, -6, 18, 72],
)


@motion_graph.task(
    DISPLACEMENT,
    sample=_an_interval,
    levels=ending_in("velocity"),
    families=["aggregation", "formula_evaluation"],
)
def displacement(graph: MotionGraph, start: int, end: int) -> Found:
    """Find the displacement over an interval: a change in position, or an area under velocity."""
    first, last = map([time for time, _ in graph.corners].index, (start, end))
    letters = ascii_uppercase[first:last]
    total, steps = (_rise if graph.kind == "position" else _area)(graph, letters)
    meaning = graph.reading(
        "the displacement is its change in height",
        "the displacement is the area between it and zero, counted as negative below zero",
    )
    answer = Answer("number", total, "m", tolerance=0.1)
    ends = SetOf(CenterOf, map(graph.corner, (first, last)))
    return Found(answer, ends, [meaning, *steps], evidence=_legible(letters))


def _rise(graph: MotionGraph, letters: str) -> tuple[Any, list[Step]]:
    (t0, x0), (t1, x1) = graph.parts[letters[0]][0], graph.parts[letters[-1]][1]
    read = Step(f"It is at {x0} m at {t0} s, and {x1} m at {t1} s.", *map(part, letters))
    return x1 - x0, [read, Step(f"The displacement is {x1} − {_term(x0)} = {x1 - x0:g} m.")]


def _area(graph: MotionGraph, letters: str) -> tuple[Any, list[Step]]:
    areas, steps = [], []
    for letter in letters:
        (t0, v0), (t1, v1) = graph.parts[letter]
        areas.append(float((v0 + v1) * (t1 - t0)) / 2)
        working = f"({v0} + {_term(v1)}) / 2 × {t1 - t0} = {areas[-1]:g}"
        steps.append(Step(f"From {t0} s to {t1} s, the area is {working} m.", part(letter)))
    if areas[1:]:
        steps.append(
            Step(f"The displacement is {' + '.join(map(_term, areas))} = {sum(areas):g} m.")
        )
    return sum(areas), steps


def _level(corners: Iterable[Any], where: Callable[[float], bool]) -> list[str]:
    """The letters of the level parts whose height passes a test."""
    parts = zip(ascii_uppercase, pairwise(corners), strict=False)
    return [letter for letter, ((_, a), (_, b)) in parts if a == b and where(a)]


def _untitled(name: str, where: Callable[[float], bool]) -> Shortcut:
    """The answer of one who takes some level parts, without reading the axis's title."""
    return Shortcut(name, lambda facts: [_level(facts["corners"], where)], ceiling=2 / 3)


AT_REST = asking(
    "The journey has the parts A to $last. In which of them is the object at rest for the whole "
    "part? List every one.",
    "List all the parts, from A to $last, throughout which the object is stationary. Stopping for "
    "only an instant does not count.",
    "During which of the lettered intervals A to $last does the object not move at all? There may "
    "be more than one.",
    answer=["a list of those parts' letters", "the list of letters, in any order"],
    annotation=[
        "the plotted line in each of those parts, from end to end",
        "each straight piece of the graph in which the object is at rest",
    ],
    example=[["A"], ["C"], ["B", "D"], ["A", "D"]],
)
UNTITLED = [
    _untitled("every level part", lambda _: True),
    _untitled("only parts along zero", lambda height: height == 0),
]


@motion_graph.task(AT_REST, sample=with_rests, shortcuts=UNTITLED, families=["filtering"])
def when_at_rest(graph: MotionGraph) -> Found:
    """List the lettered parts of a journey in which the object is at rest."""
    rests = _level(graph.corners, lambda height: graph.kind == "position" or height == 0)
    steps = [
        graph.reading("it is level wherever the object is at rest", "at rest it lies along zero")
    ]
    if steady := _level(graph.corners, lambda height: graph.kind == "velocity" and height != 0):
        words = f"It is level but not at zero in {listed(steady)}, where the speed is steady."
        steps.append(Step(words, *map(part, steady)))
    steps.append(Step(f"The object is at rest in {listed(rests)}.", *map(part, rests)))
    lines = SetOf(SegmentOf, map(part, rests))
    return Found(Answer("label_set", rests), lines, steps, evidence=_legible(rests))


class Leg(NamedTuple):
    """A part of a journey, or as much of one as goes one way."""

    letter: str
    start: float
    end: float
    moved: float


def _legs(kind: str, corners: Iterable[Any]) -> Iterator[Leg]:
    for letter, ((t0, y0), (t1, y1)) in zip(ascii_uppercase, pairwise(corners), strict=False):
        if kind == "position":
            yield Leg(letter, t0, t1, y1 - y0)
        elif y0 * y1 < 0:
            turn = t0 + (t1 - t0) * y0 / (y0 - y1)
            yield Leg(letter, t0, turn, y0 * (turn - t0) / 2)
            yield Leg(letter, turn, t1, y1 * (t1 - turn) / 2)
        else:
            yield Leg(letter, t0, t1, (y0 + y1) * (t1 - t0) / 2)


def _travelled(legs: Iterable[Leg]) -> float:
    return round(float(sum(abs(leg.moved) for leg in legs)), 2)


def _ranges(legs: Iterable[Leg]) -> list[float]:
    """How far the object is from its start after each."""
    return [round(abs(float(place)), 2) for place in accumulate(leg.moved for leg in legs)]


def _farthest(legs: Iterable[Leg]) -> float:
    return max(_ranges(legs))


def _turning_back(
    measure: Callable[[Sequence[Leg]], float], rng: Draw, level: Level
) -> MotionGraph:
    """A journey whose `measure` is not just how far from its start it ends, nor its longest leg."""

    def answer(graph: MotionGraph) -> float | None:
        legs = [*_legs(graph.kind, graph.corners)]
        near = (abs(measure(legs) - wrong) < 0.5 for wrong in (_ranges(legs)[-1], _longest(legs)))
        return None if any(near) else measure(legs)

    return with_answer(rng, level, answer)


def _longest(legs: Iterable[Leg]) -> float:
    return max(_travelled([leg]) for leg in legs)


def _leg_by_leg(graph: MotionGraph, legs: Iterable[Leg]) -> Iterator[Step]:
    yield graph.reading(
        "each move is a change in height",
        "each move is an area between it and zero, and it turns back where the line crosses zero",
    )
    for leg in legs:
        start, end, moved = (round(float(number), 2) for number in leg[1:])
        yield Step(f"From {start:g} s to {end:g} s, it moves {moved:g} m.", part(leg.letter))


whole_journey = motion_graph.but(
    levels=TURNING,
    shortcuts=[
        Shortcut(
            "the net displacement", lambda f: _ranges(_legs(f["graph"], f["corners"]))[-1:], 0.01
        ),
        Shortcut("the longest leg", lambda f: [_longest(_legs(f["graph"], f["corners"]))], 0.01),
    ],
    families=["aggregation", "formula_evaluation"],
)
METRES = {"answer": "that distance in metres, as a number right to 0.1", "example": [14, 37.5, 260]}
TRAVELLED = asking(
    "What total distance does the object travel over the whole plotted journey, in metres? "
    "Movement in either direction adds to it.",
    "Counting movement both forwards and backwards, how many metres does the object cover from "
    "the start of the plotted line to its end?",
    "Find the total distance travelled (not the displacement) in the whole journey, in metres.",
    annotation="every corner of the plotted line, and its two ends",
    **METRES,
)


@whole_journey.task(TRAVELLED, sample=partial(_turning_back, _travelled))
def distance_travelled(graph: MotionGraph) -> Found:
    """Find the total distance that an object covers, forwards and backwards."""
    legs = [*_legs(graph.kind, graph.corners)]
    last = Step(f"Without their signs, the moves add up to {_travelled(legs):g} m.")
    corners = SetOf(CenterOf, map(graph.corner, range(len(graph.corners))))
    answer, steps = Answer("number", _travelled(legs), "m", 0.1), [*_leg_by_leg(graph, legs), last]
    return Found(answer, corners, steps, evidence=_legible(graph.parts))


FARTHEST = asking(
    "What is the greatest distance, in either direction, that the object ever is from where it "
    "was at t = 0? Give it in metres.",
    "At its farthest, on either side, how many metres is the object from its starting point?",
    "Over the whole plotted journey, how far from its starting point does the object get, in "
    "metres, whichever way that is?",
    annotation="the earliest straight part in which it gets that far, from end to end",
    **METRES,
)


@whole_journey.task(
    FARTHEST,
    sample=partial(_turning_back, _farthest),
    families=["ranking", *whole_journey.families],
)
def farthest_from_start(graph: MotionGraph) -> Found:
    """Find how far an object ever gets from where it began."""
    legs = [*_legs(graph.kind, graph.corners)]
    ranges, most = _ranges(legs), _farthest(legs)
    role = part(legs[ranges.index(most)].letter)
    totals = f"Added up in turn, they leave it {listed(f'{n:g}' for n in ranges)} m from its start."
    steps = [*_leg_by_leg(graph, legs), Step(totals), Step(f"The most is {most:g} m.", role)]
    answer = Answer("number", most, "m", 0.1)
    return Found(answer, SegmentOf(role), steps, evidence=_legible(graph.parts))
