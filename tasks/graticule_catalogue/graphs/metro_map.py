"""Questions about journeys on a metro map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from graticule import (
    Answer,
    Draw,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
    plural,
)
from scenes.graphs.metro_layout import Level, laid
from scenes.graphs.metro_map import Metro, read_metro
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, middle_of, node_role

Leg = tuple[str, int]  # the terminus to make for, and how many stops to ride

SCENE = [
    "The picture is a metro map. Trains run both ways and call at every station on their line; "
    "lines connect only at stations.",
    "On this metro map, each line has its own pattern, runs in both directions and stops at all "
    "its stations. Lines that cross without a station do not connect.",
    "Here is a city's metro. Every train calls at each station along its line, either way, and "
    "passengers can change only at a station that two lines share.",
]
HALTS = {"some": ["The small circles with no names are stations too."]}
LEVELS = [
    Level((5, 3), 3, 4, 2),
    Level((5, 4), 3, 6, 2),
    Level((6, 4), 3, 7, 3),
    Level((6, 4), 4, 7, 3),
    Level((6, 4), 5, 7, 4),
    Level((7, 5), 5, 9, 5, 1),
    Level((8, 5), 6, 10, 7, 2),
    Level((9, 6), 6, 12, 9, 3),
    Level((10, 6), 7, 13, 11, 4),
    Level((10, 7), 7, 16, 13, 5),
]
metro_map = SceneKind(
    "graphs",
    "metro_map",
    reread=read_metro,
    levels=LEVELS,
    prompts={"scene": SCENE, "halts": HALTS},
    things={"**/node[*]": "station marker"},
)


def _on_one_line(metro: Metro) -> list[str]:
    return [station for station, lines in metro.serving.items() if len(lines) == 1]


def _rides(metro: Metro, station: str, line: int) -> Iterator[tuple[str, ...]]:
    """The stations ahead on a line, in each direction in which it goes on."""
    place = metro.lines[line].index(station)
    yield from filter(None, (metro.lines[line][:place][::-1], metro.lines[line][place + 1 :]))


def _wander(rng: Draw, metro: Metro, start: str, count: int) -> tuple[list[Leg], str]:
    """Up to so many legs, each but the last to a new interchange, and where they end."""
    legs, seen, line = list[Leg](), [start], metro.serving[start][0]
    for left in reversed(range(count)):
        choices = [
            (ahead[-1], metro.stops(line, seen[-1], station), station)
            for ahead in _rides(metro, seen[-1], line)
            for station in ahead[:6]
            if station not in seen and (len(metro.serving[station]) > 1 or not left)
        ]
        if not choices:
            break
        terminus, stops, station = max(rng.choice(choices), rng.choice(choices), key=lambda c: c[1])
        legs.append((terminus, stops))
        seen.append(station)
        line = sum(metro.serving[station]) - line
    return legs, seen[-1]


@deciding
def _with_directions(rng: Draw, level: Level) -> Variants:
    metro = laid(rng, level)
    for start in rng.shuffled(_on_one_line(metro))[:6]:
        legs, end = _wander(rng, metro, start, level.legs)
        named = {start, *(terminus for terminus, _ in legs)}
        if len(legs) == level.legs and end not in named:
            words = "; ".join(f"{plural(stops, 'stop')} towards {to}" for to, stops in legs)
            given = {"start": start, "legs": Told(legs, words)}
            for name in rng.shuffled(name for name in metro.serving if name not in named)[:2]:
                yield name, Posed(metro.swapping(end, name), given)
            return


@metro_map.task(
    asking(
        "Board at $start, and ride these legs, changing to the station's other line between them: "
        "$legs. Each direction is the terminus of the line being ridden. Where do you end up?",
        "A passenger sets out from $start, and changes line between one leg and the next. With "
        "each train named by its terminus, the legs are: $legs. Where does the last leg end?",
        "Follow these directions from $start. Each names the end of the line to head for, and "
        "after each you switch to the other line there: $legs. Which station do you reach?",
        answer="that station's name",
        annotation="the middle of that station's marker",
        example=["Ashby", "Fenton", "Norley", "Torcot"],
    ),
    sample=_with_directions,
    families=["topology", "counting", "state_update"],
)
def journey_end(metro: Metro, start: str, legs: Sequence[Leg]) -> Found:
    """Follow directions through several changes of line."""
    station, line, steps = start, metro.serving[start][0], []
    for terminus, stops in legs:
        (ahead,) = (ride for ride in _rides(metro, station, line) if ride[-1] == terminus)
        (end,) = (name for name in ahead if metro.stops(line, station, name) == stops)
        ride = f"{plural(stops, 'stop')} on line {line + 1} towards {terminus}"
        text, station = f"From {station}, riding {ride} leads to {end}.", end
        steps.append(Step(text, metro.route(line), node_role(station)))
        line = sum(metro.serving[station]) - line
    steps.append(Step(f"The journey ends at {station}."))
    return Found(Answer("string", station), middle_of(node_role(station)), steps)


def _by_fewest_changes(facts: Mapping[str, Any]) -> list[int]:
    toll = 1000  # longer than any journey
    metro = Metro(facts["lines"], facts["halts"], facts["minutes"], facts["change"] + toll)
    return [metro.journeys(facts["start"])[facts["end"]].cost % toll]


@deciding
def _with_times(rng: Draw, level: Level) -> Variants:
    metro = laid(rng, level)
    start = rng.choice(_on_one_line(metro))
    for attempt in range(4):
        minutes = tuple(rng.sample(range(2, 10), level.lines))
        timed = replace(metro, minutes=minutes, change=rng.integer(2, 5))
        found = timed.journeys(start)
        if not attempt:
            end = max(found, key=lambda station: len(found[station].stops))
            ends = {"start": start, "end": end}
        # The way with fewest changes is never the quickest.
        plain = [found[end].cost] == _by_fewest_changes({**timed.notes().facts, **ends})
        if not found[end].tied and not plain:
            yield found[end].cost, Posed(timed, ends)


@metro_map.task(
    asking(
        "The key gives each line's time from one station to the next, and the time that each "
        "change adds. How many minutes is the quickest journey from $start to $end?",
        "Find the least time from $start to $end. Every stop ridden takes its line's minutes in "
        "the key, and so does every change of line; boarding the first train takes none.",
        "Using the key's minutes per stop and per change, and no other waiting, how long does the "
        "fastest route from $start to $end take?",
        answer="the number of minutes",
        annotation="the middle of the marker of each named station on the way, with both ends",
        example=[18, 27, 43, 60],
    ),
    sample=_with_times,
    shortcuts=[Shortcut("fewest changes", _by_fewest_changes, 0.02)],
    families=["topology", "aggregation", "matching"],
)
def quickest_journey(metro: Metro, start: str, end: str) -> Found:
    """Find the least time between two stations, changes included."""
    best, times = metro.journeys(start)[end], []
    steps = [Step(f"Working outwards from {start} in order of time gives this way to {end}.")]
    for line, calls in groupby(best.stops, key=lambda aboard: aboard[1]):
        first, *rest = (station for station, _ in calls)
        stops = metro.stops(line, first, rest[-1])
        times.append(stops * metro.minutes[line])
        ride = f"{stops} × {metro.minutes[line]} = {times[-1]} min"
        text = f"Line {line + 1} from {first} to {rest[-1]} takes {ride}."
        steps.append(Step(text, metro.route(line), *map(node_role, (first, *rest))))
    total = f" + {metro.change} + ".join(map(str, times))
    steps.append(Step(f"With any changes, that is {total} = {best.cost} min.", metro.KEY))
    stations = dict.fromkeys(station for station, _ in best.stops)
    return Found(Answer("number", best.cost, "min", 0), marked(stations), steps)


def _within_one_change(metro: Metro, line: int) -> dict[int, list[str]]:
    """The stations of a line, and those that each line which meets it adds."""
    found: dict[int, list[str]] = {}
    for ridden in (line, *metro.meeting(line)):
        fresh = (name for name in metro.lines[ridden] if not found.keys() & metro.serving[name])
        found[ridden] = [*fresh, *metro.unnamed(ridden)]
    return found


def _all_others(facts: Mapping[str, Any]) -> list[int]:
    named = {station for line in facts["lines"] for station in line}
    return [len(named) - 1 + sum(map(sum, facts["halts"]))]


@deciding
def _with_start(rng: Draw, level: Level) -> Variants:
    metro = laid(rng, level)
    stations = rng.shuffled(_on_one_line(metro))
    for line, station in {metro.serving[station][0]: station for station in stations}.items():
        found = _within_one_change(metro, line)
        count = sum(map(len, found.values()))
        if (level.lines - 1) // 2 < len(found) and count <= _all_others(metro.notes().facts)[0]:
            yield count, Posed(metro.swapping(station, stations[0]), {"start": stations[0]})


@metro_map.task(
    asking(
        "How many other stations can be reached from $start with at most one change of line?",
        "A ticket from $start allows one change of line, or none. To how many different stations, "
        "not counting $start, can it take you?",
        "Count the stations, other than $start, that are no more than one change away from $start.",
        answer="that count, as a whole number",
        annotation="the middle of the marker of each station that you counted",
        example=[6, 11, 19, 34],
    ),
    sample=_with_start,
    shortcuts=[Shortcut("every other station", _all_others, 0.02)],
    families=["topology", "counting", "filtering"],
)
def within_one_change(metro: Metro, start: str) -> Found:
    """Count the stations that need at most one change."""
    line = metro.serving[start][0]
    found, meeting = _within_one_change(metro, line), metro.meeting(line)
    reached = [station for station in found.pop(line) if station != start]
    text = f"{start} is on line {line + 1}, which has {len(reached)} other stations."
    steps = [Step(text, node_role(start))]
    for other, fresh in found.items():
        text = f"Line {other + 1} meets it at {meeting[other]}, and adds {len(fresh)} more."
        steps.append(Step(text, metro.route(other), *map(node_role, fresh)))
        reached += fresh
    steps.append(Step(f"No other line meets line {line + 1}, so there are {len(reached)}."))
    return Found(Answer("integer", len(reached)), marked(reached), steps)
