"""Questions about a railway timetable."""

from itertools import pairwise

from graticule import (
    Answer,
    BoxOf,
    Found,
    NoAnswer,
    Posed,
    Rng,
    SceneKind,
    SetOf,
    Step,
    Told,
    asking,
    listed,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.timetable import Level, Timetable, clock, railway, read_timetable
from scenes.documents.wall_calendar import WEEKDAYS
from scenes.meaning.search import in_place
from scenes.meaning.words import added

SCENE = [
    "In this timetable each column of a panel is one train, read downwards, in 24-hour time.",
    "The picture shows train times on the 24-hour clock. Each train runs down its own column.",
    "Here is a railway timetable with a column for each train. Times are hours and minutes.",
]
LEVELS = [
    Level(1, 3, 5, 0),
    Level(1, 4, 7, 20),
    Level(2, 3, 7, 20),
    Level(2, 4, 8, 25),
    Level(3, 3, 9, 30),
    Level(3, 4, 11, 30),
    Level(4, 4, 12, 30),
    Level(5, 4, 12, 20, boxed=True),
    Level(6, 4, 13, 15, boxed=True),
    Level(6, 4, 14, 15, boxed=True),
]
timetables = SceneKind(
    "documents", "timetable", reread=read_timetable, levels=LEVELS, prompts={"scene": SCENE}
)


def _day(blank: Rng, level: Level) -> Told:
    """Counted from 0 on a Monday."""
    day = 7 * blank.below(2) + blank.integer(1, 5) if level.boxed else blank.integer(4, 5)
    return Told(day, WEEKDAYS[day % 7] + (f" of week {day // 7 + 1}" if level.boxed else ""))


def _with_journey(blank: Rng, rng: Rng, level: Level) -> Posed:
    opening = blank.integer(5 * 60, 14 * 60)
    table = railway(blank, rng, level, opening, blank.integer(30, 48))
    ready, change = opening + blank.integer(8, 28), blank.integer(3, 9)
    given = {
        "day": _day(blank, level),
        "origin": table.lines[0].stops[0],
        "ready": Told(ready, clock(ready)),
        "goal": table.lines[-1].stops[-1],
        "change": Told(change, CHANGING.format(change) if level.lines > 1 else ""),
    }
    return Posed(table, given)


CHANGING = (
    " Take just one train on each line. A change of trains needs at least {} minutes, and a train "
    "arrives and leaves at its printed time."
)
TRAVELLING = asking(
    "On $day you can leave $origin at $ready or later. What is the earliest time at which you "
    "can reach $goal?$change",
    "It is $day, and from $ready on you are ready to board at $origin. What is the earliest "
    "arrival at $goal?$change",
    "Plan a trip from $origin to $goal on $day, leaving at $ready or later. When can you be there "
    "at the soonest?$change",
    answer="that time, as HH:MM",
    annotation="that arrival time in the table",
    example=["07:42", "10:15", "14:08", "16:53"],
)


@searched(timetables, TRAVELLING, _with_journey, ["filtering", "comparison", "state_update"])
def earliest_arrival(
    table: Timetable, day: int, origin: str, ready: int, goal: str, change: int
) -> Found:
    """Plan a journey across several lines, minding days, skipped stops and time to change."""
    shared = (set(one.stops) & set(other.stops) for one, other in pairwise(table.lines))
    route, steps = [origin, *map(min, shared), goal], []
    for i, (line, (start, end)) in enumerate(zip(table.lines, pairwise(route), strict=True)):
        on, off = line.stops.index(start), line.stops.index(end)
        rides = {
            k: (boards, alights)
            for k, train in enumerate(line.trains)
            if train.runs_on(day) and (boards := train.times[on]) and (alights := train.times[off])
            if boards >= ready
        }
        if len(rides) < 2:  # the last train could be guessed
            raise NoAnswer("there is no choice of train")
        if (best := in_place({k: -arrives for k, (_, arrives) in rides.items()})) is None:
            raise NoAnswer("two trains arrive together")
        leaves, arrives = rides[best]
        text = (
            f"From {clock(ready)} at {start}, the first train that day to reach {end} is the "
            f"{clock(leaves)}, arriving at {clock(arrives)}."
        )
        steps.append(Step(text, table.role(i, best, on), arrival := table.role(i, best, off)))
        ready = arrives + change
    return Found(Answer("time", clock(arrives)), BoxOf(arrival), steps)


def _with_limit(blank: Rng, rng: Rng, level: Level) -> Posed:
    limit = blank.integer(30, 55)
    table = railway(blank, rng, level, blank.integer(5 * 60, 14 * 60), limit)
    return Posed(table, {"day": _day(blank, level), "limit": limit})


TIMING = asking(
    "In the whole timetable, how many trains that run on $day take $limit minutes or less from "
    "their first station to their last?",
    "Count the trains, on every line shown, that run on $day and take at most $limit minutes from "
    "end to end.",
    "How many of all the trains both run on $day and cover their whole line in no more than "
    "$limit minutes?",
    answer="the count",
    annotation="the first time of each train that you counted",
    example=[2, 5, 9, 17],
)
ANY_DAY = "ignoring the days, among six trains or more"


@searched(
    timetables,
    TIMING,
    _with_limit,
    ["filtering", "formula_evaluation", "counting"],
    defeats=[ANY_DAY],
)
def count_quick_trains(table: Timetable, day: int, limit: int) -> Found:
    """Time every train that runs on a day, and count those within a limit."""
    steps = [Step("By the key, keep the trains that run on that day.", "**/key")]
    counts, roles = [], []
    for i, line in enumerate(table.lines):
        running = {k: train.duration for k, train in enumerate(line.trains) if train.runs_on(day)}
        quick = [table.role(i, k, 0) for k, taken in running.items() if taken <= limit]
        text = f"On line {i + 1} they take {listed(running.values())} minutes"
        steps.append(Step(f"{text}: {len(quick)} within the limit.", *quick))
        counts.append(len(quick))
        roles += quick
    steps.append(Step(f"In all: {added(counts, len(roles))}."))
    within = [train.duration <= limit for line in table.lines for train in line.trains]
    facts = {ANY_DAY: sum(within)} if len(within) > 5 else {}
    return Found(Answer("integer", len(roles)), SetOf(BoxOf, roles), steps, facts=facts)
