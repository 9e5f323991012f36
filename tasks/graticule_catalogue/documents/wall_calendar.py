"""Questions about the days of a calendar."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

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
    plural,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.wall_calendar import (
    MONTHS,
    WEEKDAYS,
    Calendar,
    Level,
    busy_months,
    read_calendar,
)
from scenes.documents.year_planner import Planner, read_planner
from scenes.meaning.search import in_place
from scenes.meaning.words import added

SCENE = ["The picture shows a calendar.", "This is a calendar of events.", "Here is a planner."]
LAYOUTS = {
    "pages": [
        "The symbols under a date are that day's events, as in the key.",
        "Each symbol marks an event on the date above it, and must match the key exactly.",
    ],
    "planner": [
        "Each column is a month and each row a date, with Saturdays and Sundays shaded. A day has "
        "a box for every kind of event, as in the key, and is marked with those filled in.",
        "A month runs down its column, and weekends are shaded. A day is marked with an event when "
        "that event's box, as placed in the key, is filled in.",
    ],
}
LEVELS = [
    Level(1, 2, 1, 1, 3),
    Level(1, 3, 1, 1, 6),
    Level(1, 4, 2, 1, 9),
    Level(2, 4, 2, 1, 15),
    Level(2, 5, 2, 2, 18),
    Level(3, 6, 2, 2, 28),
    Level(4, 7, 3, 2, 36),
    Level(6, 8, 3, 2, 50),
    Level(9, 10, 6, 2, 52, planner=True),
    Level(12, 12, 8, 2, 54, planner=True),
]
calendars = SceneKind(
    "documents",
    "wall_calendar",
    reread=lambda sight: (read_planner if sight.all("heading") else read_calendar)(sight),
    levels=LEVELS,
    prompts={"scene": SCENE, "layout": LAYOUTS},
)


def _shown(level: Level, calendar: Calendar, days: Iterable[tuple[str, ...]]) -> Calendar:
    calendar = replace(calendar, days=tuple(days))
    return Planner.of(calendar) if level.planner else calendar


def _any_of(events: Sequence[str]) -> Told:
    return Told(events, listed(events, "or"))


def _by_month(calendar: Calendar, days: Iterable[int], what: str) -> list[Step]:
    steps = []
    for month, run in groupby(days, key=lambda day: calendar.date(day).month):
        found = [*run]
        dates = listed(calendar.date(day).day for day in found)
        text = f"{what} in {MONTHS[month - 1]}: {dates} ({plural(len(found), 'day')})."
        steps.append(Step(text, *map(calendar.role, found)))
    return steps


def _with_deadline(blank: Rng, rng: Rng, level: Level) -> Posed:
    calendar, start = busy_months(blank, rng, level), blank.below(12)
    given = {
        "start": Told(start, calendar.spoken(start)),
        "count": level.span + blank.below(3),
        "closed": _any_of(blank.sample(calendar.events, level.named)),
    }
    return Posed(_shown(level, calendar, calendar.days), given)


WORKING = "A working day is any Monday to Friday that is not marked $closed."
DEADLINE = asking(
    f"{WORKING} A job takes $count working days, beginning with the first one after $start. On "
    "which date is its last day?",
    f"{WORKING} Count $count working days on from $start, not counting that day itself. Which date "
    "do you reach?",
    f"{WORKING} An order placed on $start is due $count working days later; the next working day "
    "is day 1. On what date is it due?",
    answer="the day of the month, as a number alone",
    annotation="that date's number, or its boxes if it has them",
    example=[4, 13, 22, 28],
)


@searched(
    calendars,
    DEADLINE,
    _with_deadline,
    ["filtering", "counting", "state_update"],
    defeats=["skipping only weekends"],
)
def working_day_deadline(calendar: Calendar, start: int, count: int, closed: list[str]) -> Found:
    """Count working days on from a date, past weekends and days with certain symbols."""
    later = [k for k in range(start + 1, len(calendar.days)) if calendar.date(k).weekday() < 5]
    worked = [day for day in later if set(closed).isdisjoint(calendar.days[day])][:count]
    if len(worked) < count:
        raise NoAnswer("the calendar ends first")
    last = Step(f"Working day {count} is {calendar.spoken(worked[-1])}.", calendar.role(worked[-1]))
    return Found(
        Answer("integer", calendar.date(worked[-1]).day),
        BoxOf(calendar.role(worked[-1])),
        [*_by_month(calendar, worked, "Working days"), last],
        facts={"skipping only weekends": calendar.date(later[count - 1]).day},
    )


def _among(rng: Rng, needed: list[str], others: list[str], size: int) -> tuple[str, ...]:
    """So many events: the `needed` ones as far as they go, and then others."""
    return tuple(rng.shuffled([*needed, *rng.shuffled(others)][:size]))


def _with_matches(blank: Rng, rng: Rng, level: Level) -> Posed:
    calendar = busy_months(blank, rng, level)
    wanted, *barred = blank.sample(calendar.events, level.named + 1)
    weekdays = sorted(blank.sample(range(7), level.named + 1))
    days = [*calendar.days]
    eligible = [day for day in range(len(days)) if calendar.date(day).weekday() in weekdays]
    matching = rng.sample(eligible, rng.integer(1, max(7, len(eligible) // 3)))
    others = [event for event in calendar.events if event != wanted and event not in barred]
    for day in eligible:
        if day in matching or wanted in days[day]:
            needed = [wanted] if day in matching else [rng.choice(barred), wanted]
            days[day] = _among(rng, needed, others, max(len(needed), len(days[day])))
    names = Told(weekdays, listed((WEEKDAYS[k] for k in weekdays), "or"))
    given = {"weekdays": names, "wanted": wanted, "barred": _any_of(barred)}
    return Posed(_shown(level, calendar, days), given)


COUNTING = asking(
    "How many dates fall on a $weekdays and are marked $wanted, but are not marked $barred?",
    "Count the days that have the mark for $wanted and none for $barred. Take only those that "
    "are a $weekdays.",
    "Of the dates that are a $weekdays, how many show $wanted without $barred?",
    answer="the count",
    annotation="each date that you counted: its number, or its boxes if it has them",
    example=[2, 5, 8, 13],
)


@searched(
    calendars.but(levels=[level._replace(most=max(2, level.most)) for level in LEVELS]),
    COUNTING,
    _with_matches,
    ["filtering", "logical_composition", "counting"],
    defeats=["barring nothing"],
)
def count_marked_days(
    calendar: Calendar, weekdays: list[int], wanted: str, barred: list[str]
) -> Found:
    """Count the days of some weekdays that have one symbol and lack others."""
    marked = [day for day, events in enumerate(calendar.days) if wanted in events]
    marked = [day for day in marked if calendar.date(day).weekday() in weekdays]
    days = [day for day in marked if set(barred).isdisjoint(calendar.days[day])]
    months = [len([*run]) for _, run in groupby(calendar.date(day).month for day in days)]
    steps = [*_by_month(calendar, days, "Such dates"), Step(f"In all: {added(months, len(days))}.")]
    dates, facts = SetOf(BoxOf, map(calendar.role, days)), {"barring nothing": len(marked)}
    return Found(Answer("integer", len(days)), dates, steps, facts=facts)


def _with_gaps(blank: Rng, rng: Rng, level: Level) -> Posed:
    """One gap is the longest, and the others fall just short of it."""
    calendar = busy_months(blank, rng, level)
    busy, longest = blank.sample(calendar.events, level.named), rng.integer(3, 10 + level.months)
    first = rng.below(len(calendar.days) - longest + 1)
    stops = [first - 1, first + longest]
    while stops[0] >= 0 or stops[-1] < len(calendar.days):
        before, after = (rng.integer(max(1, longest - 4), longest) for _ in range(2))
        stops = [stops[0] - before, *stops, stops[-1] + after]
    days, others = [], [event for event in calendar.events if event not in busy]
    for day, events in enumerate(calendar.days):
        needed = [rng.choice(busy)] if day in stops else []
        days.append(_among(rng, needed, others, len(events or needed)))
    return Posed(_shown(level, calendar, days), {"busy": _any_of(busy)})


RUNS = "Weekends count, and a run may cross from one week or month to the next."
GAP = asking(
    f"How many days long is the longest run of dates shown with none marked $busy? {RUNS}",
    f"Find the longest stretch of the calendar with no $busy. How many days has it? {RUNS}",
    f"At most how many consecutive days here are free of any mark for $busy? {RUNS}",
    answer="the number of days",
    annotation="that run's first and last dates: their numbers, or their boxes if they have them",
    example=[4, 6, 9, 12],
)
BLANK = "the longest run of days with no mark at all"


@searched(calendars, GAP, _with_gaps, ["filtering", "counting", "ranking"], bounds={BLANK: 0.03})
def longest_free_run(calendar: Calendar, busy: list[str]) -> Found:
    """Find the longest run of days without certain symbols, across weeks and months."""
    days = range(len(calendar.days))
    free = [set(busy).isdisjoint(events) for events in calendar.days]
    runs = [tuple(run) for is_free, run in groupby(days, key=free.__getitem__) if is_free]
    if (best := in_place({run: len(run) for run in runs})) is None:
        raise NoAnswer("no one run is longest")
    ends = [calendar.role(best[0]), calendar.role(best[-1])]
    dates = f"{calendar.spoken(best[0])} to {calendar.spoken(best[-1])}"
    steps = [
        *_by_month(calendar, (day for day in days if not free[day]), "Marked dates"),
        Step(f"The free runs have lengths {listed(map(len, runs))}."),
        Step(f"The longest is {dates}: {len(best)} days.", *ends),
    ]
    blank = max((len([*run]) for events, run in groupby(calendar.days) if not events), default=0)
    return Found(Answer("integer", len(best)), SetOf(BoxOf, ends), steps, facts={BLANK: blank})


def _with_rule(blank: Rng, rng: Rng, level: Level) -> Posed:
    calendar = busy_months(blank, rng, level)
    first, second = blank.sample(calendar.events, 2)
    given = {"first": first, "second": second, "within": blank.integer(2, 3)}
    return Posed(_shown(level, calendar, calendar.days), given)


FOLLOWING = (
    "Each $first should be followed by a day marked $second within the next $within days, weekends "
    "included. The same day does not count, one $second may serve for several, and there is none "
    "beyond the dates shown."
)
LAPSING = asking(
    f"{FOLLOWING} How many of the dates marked $first break this rule?",
    f"{FOLLOWING} For how many $first dates does none come in time?",
    f"{FOLLOWING} Count the $first dates that are not followed up.",
    answer="the count",
    annotation="each date that you counted: its number, or its boxes if it has them",
    example=[2, 5, 12, 27],
)
NEXT_DAY = "looking only at the next day"


@searched(calendars, LAPSING, _with_rule, ["matching", "filtering", "counting"], defeats=[NEXT_DAY])
def missed_follow_ups(calendar: Calendar, first: str, second: str, within: int) -> Found:
    """Check that each event of one kind is soon followed by another kind, and count the lapses."""
    due = [day for day, events in enumerate(calendar.days) if first in events]
    done = {day for day, events in enumerate(calendar.days) if second in events}
    if not (missed := [day for day in due if done.isdisjoint(range(day + 1, day + within + 1))]):
        raise NoAnswer("the rule is always kept")
    steps = [
        *_by_month(calendar, due, first),
        *_by_month(calendar, missed, f"Of these, with no {second} in time,"),
        Step(f"That makes {len(missed)} in all."),
    ]
    marked = SetOf(BoxOf, map(calendar.role, missed))
    facts = {NEXT_DAY: sum(day + 1 not in done for day in due)}
    return Found(Answer("integer", len(missed)), marked, steps, facts=facts)
