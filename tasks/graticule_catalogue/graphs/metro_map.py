"""Questions about journeys on a metro map."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking
from scenes.graphs.metro_layout import Level, laid
from scenes.graphs.metro_map import Metro, read_metro
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.meaning.words import listed, plural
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
HALTING = [  # for counting, with unnamed stations from the start
    *(level._replace(halts=1) for level in LEVELS[:3]),
    *(level._replace(halts=2) for level in LEVELS[3:7]),
    *(LEVELS[7]._replace(halts=halts) for halts in (2, 3, 4)),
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
        "Find the least time from $start to $end. The key has the minutes for each stop ridden "
        "and for each change of line; boarding the first train takes none.",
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


def _lengths(metro: Metro) -> list[int]:
    return [len(metro.calls(line)) for line in range(len(metro.lines))]


@deciding
def _with_halts(rng: Draw, level: Level) -> Variants:
    """A twin has the same stations, and its lines in another order."""
    metro = laid(rng, level)
    turned = replace(metro, lines=metro.lines[::-1], halts=metro.halts[::-1])
    return [(tuple(_lengths(one)), one) for one in (metro, turned) if any(map(any, one.halts))]


@metro_map.task(
    asking(
        "How many stations does each line call at? An interchange counts for both its lines.",
        "Count the stations on every line in the key, with its termini and interchanges.",
        "Give the number of stations on each line, from end to end and with both ends.",
        answer="a list of the counts for line 1, line 2 and so on",
        annotation="the middle of the marker of each station on line 1",
        example=[[7, 5, 9], [12, 8, 10, 11], [21, 30, 18, 25, 27]],
    ),
    sample=_with_halts,
    levels=HALTING,
    shortcuts=[Shortcut("the names alone", lambda facts: [[*map(len, facts["lines"])]], 0.02)],
    families=["counting", "matching", "topology"],
)
def stations_per_line(metro: Metro) -> Found:
    """Follow every line from end to end, and count its stations."""
    lengths, steps = _lengths(metro), []
    for line, (names, length) in enumerate(zip(metro.lines, lengths, strict=True)):
        course = f"Line {line + 1} runs {'–'.join(names)}"
        counts = f"{len(names)} named stations and {length - len(names)} unnamed make {length}"
        steps.append(Step(f"{course}: {counts}.", metro.route(line)))
    return Found(Answer("integer_list", lengths), marked(metro.calls(0)), steps)


def _stops_away(metro: Metro, start: str) -> dict[str, int]:
    """The fewest stops to every other station, nearest first."""
    near: dict[str, list[str]] = {}
    for line in range(len(metro.lines)):
        for one, other in pairwise(metro.calls(line)):
            near.setdefault(one, []).append(other)
            near.setdefault(other, []).append(one)
    return {name: stops for name, stops in steps_from(start, near.__getitem__).items() if stops}


def _without_changing(facts: Mapping[str, Any]) -> list[int]:
    metro, start = Metro(facts["lines"], facts["halts"]), facts["start"]
    calls = metro.calls(metro.serving[start][0])
    return [sum(0 < abs(i - calls.index(start)) <= facts["stops"] for i in range(len(calls)))]


@deciding
def _with_allowance(rng: Draw, level: Level) -> Variants:
    """The allowance takes the first station to over half of the others."""
    metro = laid(rng, level)
    start, *others = rng.shuffled(_on_one_line(metro))
    distances = [*_stops_away(metro, start).values()]
    given = {"start": start, "stops": (stops := max(2, distances[3 * len(distances) // 5]))}
    for figure in (metro.swapping(start, station) for station in (start, *others[:2])):
        count = sum(away <= stops for away in _stops_away(figure, start).values())
        if _without_changing({**vars(figure), **given})[0] < count < len(distances):
            yield count, Posed(figure, given)


@metro_map.task(
    asking(
        "How many other stations are at most $stops stops from $start? Changes of line are free.",
        "A ticket from $start is good for up to $stops stops, with any number of changes. To how "
        "many different stations, not counting $start, can it take you?",
        "Count the stations, other than $start, that can be reached from $start in $stops stops "
        "or fewer. Changing line does not count as a stop.",
        answer="that count, as a whole number",
        annotation="the middle of the marker of each station that you counted",
        example=[6, 11, 19, 34],
    ),
    sample=_with_allowance,
    levels=HALTING,
    shortcuts=[
        Shortcut("no changes", _without_changing, 0.02),
        Shortcut("every other station", _all_others, 0.02),
    ],
    families=["topology", "counting", "comparison"],
)
def within_stops(metro: Metro, start: str, stops: int) -> Found:
    """Count the stations within a number of stops, by any route."""
    reached = {name: away for name, away in _stops_away(metro, start).items() if away <= stops}
    steps = [Step(f"Work outwards from {start}, along every line that is met.", node_role(start))]
    for away, group in groupby(reached, reached.__getitem__):
        ring = [*group]
        named = [station for station in ring if station in metro.serving]
        unnamed = [f"{len(ring) - len(named)} unnamed"] if named != ring else []
        text = f"First reached after {plural(away, 'stop')}: {listed(named + unnamed)}."
        steps.append(Step(text, *map(node_role, ring)))
    steps.append(Step(f"That makes {len(reached)}."))
    return Found(Answer("integer", len(reached)), marked(reached), steps)
