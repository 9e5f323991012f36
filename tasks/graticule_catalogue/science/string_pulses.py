"""Questions about pulses that pass through one another on a string."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, spoken_number
from scenes.reading.projection import BoxOf, SetOf
from scenes.science.string_pulses import (
    LATER_REACH,
    Level,
    PulsedString,
    hump,
    plucked,
    read_string,
)

SCENE = [
    "Pulses travel along a string at one grid square per second, each in the direction of its "
    "arrow. They keep their shapes, and where they overlap their displacements add.",
    "The string is drawn at t = 0, with an arrow to show which way each pulse is going. All move "
    "one square every second without changing shape, and they superpose where they meet.",
    "Each pulse on this string moves as its arrow shows, at a speed of 1 square per second. "
    "Pulses pass through one another unchanged, adding together as they do so.",
]
_WALL = "An end that is fixed to a hatched wall reflects a pulse upside down."
_RING = "An end that slides freely on a ring reflects a pulse the same way up."
ENDS = {
    "endless": ["The string runs on beyond both edges, so nothing is reflected."],
    "fixed": [_WALL],
    "free": [_RING],
    "both": [f"{_WALL} {_RING}"],
}


LEVELS = [
    Level(18, 2, 3, "endless", 8, 2),
    Level(22, 3, 3, "endless", 10, 2),
    Level(24, 3, 4, "fixed", 14, 3),
    Level(26, 4, 4, "free", 18, 3),
    Level(26, 4, 4, "both", 24, 4),
    Level(30, 5, 4, "both", 32, 7),
    Level(34, 5, 5, "both", 42, 10),
    Level(38, 6, 5, "both", 54, 14),
    Level(42, 7, 4, "both", 68, 18),
    Level(44, 7, 5, "both", 84, 24),
]
string_pulses = SceneKind(
    "science",
    "string_pulses",
    reread=read_string,
    levels=LEVELS,
    prompts={"scene": SCENE, "ends": ENDS},
)


def _posed(string: PulsedString, level: Level, **given: object) -> Posed:
    return Posed(string, given, prompt_keys={"ends": level.ends})


def _reshaped(rng: Draw, string: PulsedString) -> PulsedString:
    pulses = (pulse._replace(heights=hump(rng, len(pulse.heights))) for pulse in string.pulses)
    return replace(string, pulses=tuple(pulses))


def _overlaps(string: PulsedString, time: int) -> list[int]:
    return sorted(x for x, parts in string.arrivals(time).items() if len(parts) > 1)


def _sum_at(x: int, parts: list[tuple[int, int]]) -> str:
    terms = listed(f"{height:+d} from x = {origin}" for origin, height in parts)
    return f"x = {x} receives {terms}, which makes {sum(height for _, height in parts)}"


def _one_way(string: PulsedString, time: int, places: list[int]) -> list[list[int]]:
    """The heights that the pulses which set off to the left would give alone, and the others."""
    halves = (tuple(p for p in string.pulses if p.direction == way) for way in (-1, 1))
    shapes = (replace(string, pulses=half).shape(time) for half in halves)
    return [[shape[x] for x in places] for shape in shapes]


def _one_way_only(facts: Mapping[str, Any]) -> list[list[int]]:
    return _one_way(PulsedString.of(facts), facts["time"], facts["points"])


@deciding
def _with_places(rng: Draw, level: Level) -> Variants:
    string = plucked(rng, level)
    times = rng.shuffled(range(level.latest // 3 + 1, level.latest + 1))[:8]
    time = max(times, key=lambda time: len(_overlaps(string, time)))
    shared = _overlaps(string, time)
    lone = sorted(string.arrivals(time).keys() - {0, level.length, *shared})
    places = sorted((rng.shuffled(shared) + rng.shuffled(lone))[: level.points])
    if min(len(places), 2 * len(shared)) < min(level.points, 10):
        return
    for _ in range(2):
        variant = _reshaped(rng, string)
        shape = variant.shape(time)
        posed = _posed(variant, level, time=time, places=Told(places, listed(places)))
        if (heights := [shape[x] for x in places]) not in _one_way(variant, time, places):
            yield tuple(heights), replace(posed, facts={"points": places})


@string_pulses.task(
    asking(
        "What is the string's displacement at x = $places when t = $time s?",
        "Let $time seconds pass. How far is the string then displaced at x = $places?",
        "Find the height of the string at x = $places, $time seconds after the moment shown.",
        answer="a list of the displacements in that order, in squares, with upwards positive",
        annotation="the box of the string",
        example=[[3, -1], [-2, 0, 5], [1, 4, -3, 2]],
    ),
    sample=_with_places,
    shortcuts=[Shortcut("only the pulses that set off one way", _one_way_only, 0.02)],
    families=["state_update", "transformation", "aggregation"],
)
def displacements_later(string: PulsedString, time: int, places: list[int]) -> Found:
    """Move, reflect and add pulses, to find the string's height at some points at a later time."""
    shape, reflecting = string.shape(time), ", reflecting at the ends" if any(string.ends) else ""
    arrivals = string.arrivals(time)
    steps = [
        Step(f"Every part of every pulse travels {time} squares{reflecting}.", "**/string"),
        *(Step(f"The point {_sum_at(x, arrivals[x])}.") for x in places),
    ]
    return Found(Answer("integer_list", [shape[x] for x in places]), BoxOf("**/string"), steps)


def _crest(shape: Sequence[int]) -> int:
    return shape.index(max(shape, key=abs))


def _shift_of_crest(facts: Mapping[str, Any]) -> list[int]:
    return [abs(_crest(facts["later"]) - _crest(PulsedString.of(facts).shape(0)))]


@deciding
def _with_later_picture(rng: Draw, level: Level) -> Variants:
    string = plucked(rng, level)
    shapes = [string.shape(time) for time in range(level.latest + 1)]
    obvious_allowed = rng.uniform() < 1 / level.latest
    for time in rng.sample(range(2, level.latest + 1), min(12, level.latest - 1)):
        shape = shapes[time]
        fair = shapes.count(shape) == 1 and 0 < max(map(abs, shape)) <= LATER_REACH
        subtle = obvious_allowed or abs(_crest(shape) - _crest(shapes[0])) != time
        if fair and subtle and 4 * len(_overlaps(string, time)) >= level.points:
            yield time, _posed(replace(string, later=shape), level, latest=level.latest)


@string_pulses.task(
    asking(
        "The lower picture shows the same string a whole number of seconds later, $latest at "
        "most. How many seconds have passed?",
        "At what time does the string have the shape in the lower picture? It is a whole number "
        "of seconds from 1 to $latest.",
        "A second snapshot, below, was taken no more than $latest s after the first. How many "
        "whole seconds apart are they?",
        answer="the number of seconds",
        annotation="the box of the string in each picture",
        example=[3, 4, 6, 7],
    ),
    sample=_with_later_picture,
    shortcuts=[Shortcut("how far the greatest displacement has shifted", _shift_of_crest, 0.1)],
    families=["state_update", "transformation", "matching"],
)
def time_between(string: PulsedString, latest: int) -> Found:
    """Work out how long the pulses took to add up to the shape in a second picture."""
    (time,) = (time for time in range(latest + 1) if string.shape(time) == string.later)
    roles = [f"**/snapshot[{index}]/string" for index in range(2)]
    arrivals = string.arrivals(time)
    sums = "; ".join(_sum_at(x, arrivals[x]) for x in _overlaps(string, time))
    steps = [
        Step(f"Try moving every pulse {time} squares along its way.", roles[0]),
        Step(f"Where pulses then overlap, {sums}.", roles[1]),
        Step(f"This matches the whole lower picture, as no other time does. So it is {time}."),
    ]
    return Found(Answer("integer", time), SetOf(BoxOf, roles), steps)


def _swings(heights: Sequence[int]) -> list[int]:
    return [abs(after - before) for before, after in pairwise(heights) if after != before]


def _pulse_by_pulse(string: PulsedString, place: int, time: int) -> int:
    alone = (replace(string, pulses=(pulse,)) for pulse in string.pulses)
    return sum(sum(_swings(part.history(place, time))) for part in alone)


def _without_superposition(facts: Mapping[str, Any]) -> list[int]:
    return [_pulse_by_pulse(PulsedString.of(facts), facts["place"], facts["time"])]


@deciding
def _with_speck(rng: Draw, level: Level) -> Variants:
    """Pulses meet at the speck, and undo some of each other's work there."""
    string, time = plucked(rng, level), level.latest - rng.below(level.latest // 4)
    if shared := [x for x in _overlaps(string, rng.integer(2, time)) if 0 < x < level.length]:
        place = rng.choice(shared)
        for variant in (string, _reshaped(rng, string)):
            distance = sum(_swings(variant.history(place, time)))
            if 0 < distance < _pulse_by_pulse(variant, place, time):
                yield distance, _posed(variant, level, place=place, time=time)


@string_pulses.task(
    asking(
        "A speck of paint on the string at x = $place moves only up and down. What total distance "
        "does it travel in the next $time seconds?",
        "From t = 0 to t = $time s, how far does the point of the string at x = $place travel, "
        "adding its upward and downward movements alike?",
        "Watch the string at x = $place for $time seconds. What is the length of the whole path "
        "that this point covers, up and down?",
        answer="that distance, in squares",
        annotation="the box of the string",
        example=[6, 11, 24, 57],
    ),
    sample=_with_speck,
    shortcuts=[Shortcut("each pulse as if it were alone", _without_superposition, 0.01)],
    families=["state_update", "transformation", "aggregation"],
)
def distance_travelled(string: PulsedString, place: int, time: int) -> Found:
    """Build one point's displacement against time, and add up its rises and falls."""
    heights = string.history(place, time)
    swings, history = _swings(heights), listed(map(spoken_number, heights))
    steps = [
        Step(f"Each second, add up the parts of pulses that reach x = {place}.", "**/string"),
        Step(f"From t = 0 its heights are {history}. It moves steadily from each to the next."),
        Step(f"The rises and falls come to {added(swings, sum(swings))}."),
    ]
    return Found(Answer("integer", sum(swings)), BoxOf("**/string"), steps)
