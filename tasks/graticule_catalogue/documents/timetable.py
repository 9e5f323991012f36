"""Questions about a railway timetable."""

from itertools import combinations, pairwise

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
from scenes.meaning.words import added, plural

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
irregular = timetables.but(levels=[row if row.boxed else row._replace(odd=45) for row in LEVELS])
OPENINGS = range(5 * 60, 14 * 60 + 1)  # minutes from midnight, just before the first train
BY_KEY = Step("By the key, keep the trains that run on that day.", "**/key")


def _day(blank: Rng, level: Level) -> Told:
    """Counted from 0 on a Monday."""
    day = 7 * blank.below(2) + blank.integer(1, 5) if level.boxed else blank.integer(4, 5)
    return Told(day, WEEKDAYS[day % 7] + (f" of week {day // 7 + 1}" if level.boxed else ""))


def _with_journey(blank: Rng, rng: Rng, level: Level) -> Posed:
    opening = blank.choice(OPENINGS)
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
FIRST_OUT = "the first train that calls, on any day and with no time to change lines"


@searched(
    timetables,
    TRAVELLING,
    _with_journey,
    ["filtering", "comparison", "state_update"],
    defeats=[FIRST_OUT],
)
def earliest_arrival(
    table: Timetable, day: int, origin: str, ready: int, goal: str, change: int
) -> Found:
    """Plan a journey across several lines, minding days, skipped stops and time to change."""
    shared = (set(one.stops) & set(other.stops) for one, other in pairwise(table.lines))
    route, steps, hasty = [origin, *map(min, shared), goal], [], ready
    for i, (line, (start, end)) in enumerate(zip(table.lines, pairwise(route), strict=True)):
        on, off = line.stops.index(start), line.stops.index(end)
        rides = {
            k: (boards, alights)
            for k, train in line.running(day).items()
            if (boards := train.times[on]) and (alights := train.times[off]) and boards >= ready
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
        calls = ((train.times[on], train.times[off]) for train in line.trains)
        hasty = next((there for here, there in calls if here and there and here >= hasty), hasty)
    facts = {FIRST_OUT: clock(hasty)} if table.lines[1:] else {}
    return Found(Answer("time", clock(arrives)), BoxOf(arrival), steps, facts=facts)


def _with_limit(blank: Rng, rng: Rng, level: Level) -> Posed:
    limit = blank.integer(30, 55)
    table = railway(blank, rng, level, blank.choice(OPENINGS), limit)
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
    steps, counts, roles = [BY_KEY], [], []
    for i, line in enumerate(table.lines):
        running = {k: train.duration for k, train in line.running(day).items()}
        quick = [table.role(i, k, 0) for k, taken in running.items() if taken <= limit]
        text = f"On line {i + 1} they take {listed(running.values())} minutes"
        steps.append(Step(f"{text}: {len(quick)} within the limit.", *quick))
        counts.append(len(quick))
        roles += quick
    steps.append(Step(f"In all: {added(counts, len(roles))}."))
    within = [train.duration <= limit for line in table.lines for train in line.trains]
    facts = {ANY_DAY: sum(within)} if len(within) > 5 else {}
    return Found(Answer("integer", len(roles)), SetOf(BoxOf, roles), steps, facts=facts)


def _with_expresses(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = railway(blank, rng, level, blank.choice(OPENINGS), blank.integer(40, 55), 16)
    return Posed(table, {"days": Told(14, "the two weeks") if level.boxed else Told(7, "a week")})


PASSING = (
    "A train overtakes another on its line if it leaves the first station later and yet reaches "
    "the last station earlier. That happens once on each day on which both run."
)
OVERTAKING = asking(
    f"{PASSING} How many overtakings are there in $days, in the whole timetable?",
    f"{PASSING} Over $days, how many times in all is one train overtaken by another?",
    f"{PASSING} Count all the overtakings that this timetable brings about in $days.",
    answer="the count",
    annotation="the last time of each train that ever overtakes another",
    example=[6, 11, 23, 58],
)
DAILY = "the overtaking train's days alone"


@searched(
    irregular, OVERTAKING, _with_expresses, ["comparison", "matching", "counting"], defeats=[DAILY]
)
def count_overtakings(table: Timetable, days: int) -> Found:
    """Find the pairs of trains that change order, and count the days on which both run."""
    steps, counts, roles, alone = [], [], set[str](), 0
    for i, line in enumerate(table.lines):
        for (j, slow), (k, fast) in combinations(enumerate(line.trains), 2):
            if fast.arrives < slow.arrives:
                running = [*filter(fast.runs_on, range(days))]
                counts.append(both := sum(map(slow.runs_on, running)))
                alone += len(running)
                ends = [table.role(i, train, len(line.stops) - 1) for train in (j, k)]
                roles.update(ends[1:] if both else ())
                text = (
                    f"On line {i + 1} the {clock(fast.leaves)} arrives before the "
                    f"{clock(slow.leaves)}, and both run on {plural(both, 'day')}."
                )
                steps.append(Step(text, *ends))
    if not roles:
        raise NoAnswer("no train overtakes")
    steps.append(Step(f"In all: {added(counts, sum(counts))}."))
    marked = SetOf(BoxOf, sorted(roles))
    return Found(Answer("integer", sum(counts)), marked, steps, facts={DAILY: alone})


def _with_day(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = railway(blank, rng, level, blank.choice(OPENINGS), blank.integer(30, 48))
    return Posed(table, {"day": _day(blank, level)})


WAITING = asking(
    "On $day, what is the longest gap between one departure and the next from the first station of "
    "each line, counting that line's trains only?",
    "For each line, take its trains that run on $day. What is the longest interval between two "
    "successive ones leaving its first station?",
    "On $day you just miss a train at a line's first station, and wait for that line's next one. "
    "It was not the day's last. How long can the wait be at worst, on each line?",
    answer="a list with a number of minutes for each line, from the top",
    annotation="the two departure times on either side of each of those gaps",
    example=[[17], [24, 13], [19, 31, 22]],
)
EVERY_TRAIN = "ignoring the days"


@searched(irregular, WAITING, _with_day, ["filtering", "ranking"], defeats=[EVERY_TRAIN])
def longest_waits(table: Timetable, day: int) -> Found:
    """Find each line's longest gap between the trains that run on one day."""
    steps, waits, roles = [BY_KEY], [], list[str]()
    for i, line in enumerate(table.lines):
        leaving = {k: train.leaves for k, train in line.running(day).items()}
        gaps = {(j, k): leaving[k] - leaving[j] for j, k in pairwise(leaving)}
        if (widest := in_place(gaps)) is None:
            raise NoAnswer("no one gap is longest")
        waits.append(gaps[widest])
        roles += (table.role(i, k, 0) for k in widest)
        text = f"On line {i + 1} they leave at {listed(map(clock, leaving.values()))}."
        steps.append(Step(f"{text} The longest gap is {waits[-1]} minutes.", *roles[-2:]))
    printed = [max(b.leaves - a.leaves for a, b in pairwise(line.trains)) for line in table.lines]
    answer = Answer("integer_list", waits)
    return Found(answer, SetOf(BoxOf, roles), steps, facts={EVERY_TRAIN: printed})
