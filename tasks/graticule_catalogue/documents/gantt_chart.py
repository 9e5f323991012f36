"""Questions about the schedule on a Gantt chart."""

from bisect import bisect
from itertools import accumulate, groupby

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
    asking,
    listed,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.gantt_chart import Gantt, Job, Level, letters, project, read_gantt
from scenes.meaning.words import added, plural

SCENE = [
    "In this Gantt chart the grid lines are one day apart, and every bar starts and ends on one.",
    "The picture shows a schedule. Each bar runs between two grid lines, which are a day apart.",
    "Here is a project's Gantt chart. A day is the space between neighbouring grid lines.",
]
LEVELS = [
    Level(2, 2, 12),
    Level(3, 2, 16),
    Level(3, 3, 20),
    Level(4, 2, 25),
    Level(4, 3, 30),
    Level(5, 3, 35, 2),
    Level(6, 3, 45, 4),
    Level(7, 3, 55, 8),
    Level(7, 3, 65, 13),
    Level(8, 3, 75, 18),
]
charts = SceneKind(
    "documents",
    "gantt_chart",
    reread=read_gantt,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/bar[*]": "bar"},
)
linked = charts.but(levels=[level._replace(spells=1) for level in LEVELS])


def _with_crews(blank: Rng, rng: Rng, level: Level) -> Posed:
    jobs, longest = {}, level.days // 4 + 2 if level.spells < 3 else 4
    for letter in letters(level):
        gaps = (rng.integer(1, 3) for _ in range(level.spells))
        spans = [n for gap in gaps for n in (rng.integer(1 + (longest > 4), longest), gap)][:-1]
        edges = [*accumulate(spans, initial=rng.integer(0, max(0, level.days - sum(spans))))]
        shown = bisect(edges, level.days) // 2 * 2
        jobs[letter] = Job(tuple(edges[:shown]), rng.integer(1, 9))
    busy = min(0.55, level.spells * (2 + longest) / (2 * level.days))
    usual, leeway = round(5 * len(jobs) * busy), len(jobs) // 3 + 1  # at work on an average day
    return Posed(project(blank, level, jobs), {"limit": usual + blank.integer(-leeway, leeway)})


CREWS = "Each job needs its whole crew on each day that has a bar in its row."
STAFFING = asking(
    f"{CREWS} On how many days are more than $limit people needed in all?",
    f"{CREWS} There are only $limit workers. For how many days is that too few?",
    f"{CREWS} Count the days on which the crews at work add up to over $limit.",
    answer="the number of days",
    annotation="the whole bar, across any gaps, of each job that is at work on any of those days",
    example=[2, 5, 11, 18],
)
HEADCOUNT = "giving every job the average crew"


@searched(
    charts,
    STAFFING,
    _with_crews,
    ["aggregation", "comparison", "counting"],
    defeats=[HEADCOUNT],
)
def days_over_capacity(chart: Gantt, limit: int) -> Found:
    """Add up the crews of overlapping jobs, and count the days above a limit."""
    daily = [[k for k, job in chart.jobs.items() if job.runs_on(day)] for day in range(chart.days)]
    steps, lengths = [Step("The total changes only where a bar starts or ends.")], []
    involved: list[str] = []
    for working, stretch in groupby(range(chart.days), key=daily.__getitem__):
        days, crews = [*stretch], [chart.jobs[letter].crew for letter in working]
        if sum(crews) > limit:
            text = f"From {days[0]} to {days[-1] + 1}, the need of {listed(working)} is"
            steps.append(Step(f"{text} {added(crews, sum(crews))}.", *map(chart.role, working)))
            lengths.append(len(days))
            involved += map(chart.role, working)
    if not lengths:
        raise NoAnswer("there are always enough people")
    steps.append(Step(f"No other day needs over {limit}. Days: {added(lengths, sum(lengths))}."))
    average = sum(job.crew for job in chart.jobs.values()) / len(chart.jobs)
    facts = {HEADCOUNT: sum(average * len(working) > limit for working in daily)}
    bars = SetOf(BoxOf, sorted(set(involved)))
    return Found(Answer("integer", sum(lengths)), bars, steps, facts=facts)


def _with_review(blank: Rng, rng: Rng, level: Level) -> Posed:
    chart = _with_crews(blank, rng, level).figure
    return Posed(chart, {"days": blank.integer(level.days // 2, 5 * level.days // 6)})


COSTING = asking(
    f"{CREWS} How many person-days of work are done in the first $days days?",
    f"{CREWS} Each worker earns one day's pay for each day at work. How many days' pay have been "
    "earned in all, $days days from the start?",
    f"{CREWS} The project is stopped after $days days. How many person-days has it used?",
    answer="that number",
    annotation="the whole bar, across any gaps, of each job that has been worked on by then",
    example=[27, 64, 215, 980],
)
UNCUT = "the whole of each job that has begun"


@searched(charts, COSTING, _with_review, ["counting", "aggregation"], defeats=[UNCUT])
def labour_to_date(chart: Gantt, days: int) -> Found:
    """Weigh the days that each job has run by its crew, up to a date that cuts through some."""
    begun = {letter: job for letter, job in chart.jobs.items() if job.start < days}
    steps, terms = [], []
    for letter, job in begun.items():
        worked = sum(map(job.runs_on, range(days)))
        terms.append(worked * job.crew)
        text = f"By then {letter} has run for {plural(worked, 'day')} with a crew of {job.crew}"
        steps.append(Step(f"{text}: {terms[-1]}.", chart.role(letter)))
    steps.append(Step(f"The person-days come to {added(terms, sum(terms))}."))
    uncut = sum(job.crew * (sum(job.edges[1::2]) - sum(job.edges[::2])) for job in begun.values())
    bars = SetOf(BoxOf, map(chart.role, begun))
    return Found(Answer("integer", sum(terms)), bars, steps, facts={UNCUT: uncut})


def _with_links(blank: Rng, rng: Rng, level: Level) -> Posed:
    """Each job waits for one or two of the stage before. High levels shuffle the rows."""
    order = blank.shuffled(letters(level)) if level.stages > 4 else [*letters(level)]
    stages = [order[i : i + level.abreast] for i in range(0, len(order), level.abreast)]
    jobs: dict[str, Job] = {}
    for before, stage in zip([[], *stages], stages, strict=False):
        for letter in stage:
            after = sorted(rng.sample(before, rng.integer(1, level.abreast - 1) if before else 0))
            start = max((jobs[other].end for other in after), default=0) + rng.below(3)
            length = rng.integer(2, level.days // level.stages + 1)
            jobs[letter] = Job((start, start + length), after="".join(after))
    if max(job.end for job in jobs.values()) > level.days:
        raise NoAnswer("the project runs off the chart")
    given = {"late": blank.choice(stages[0]), "goal": blank.choice(stages[-1])}
    delay = blank.integer(level.stages + 1, 2 * level.stages + 2)
    return Posed(project(blank, level, jobs), {**given, "delay": delay})


WAITING = (
    "A job cannot start until all those in its After column have ended, and never starts earlier "
    "than drawn. The other jobs keep their lengths, and move only as far as they must."
)
SLIPPING = asking(
    f"Job $late ends $delay days late. {WAITING} How many days from the start does $goal now end?",
    f"Suppose that job $late takes $delay days longer. {WAITING} At what number of days does job "
    "$goal finish? It may be beyond the chart.",
    f"The end of job $late slips by $delay days. {WAITING} Find the new end of job $goal, in days "
    "from the start.",
    answer="that number of days",
    annotation="the bar of job $goal, as drawn",
    example=[11, 19, 34, 52],
)


@searched(
    linked,
    SLIPPING,
    _with_links,
    ["topology", "state_update"],
    defeats=["adding the whole delay", "adding nothing"],
)
def delayed_finish(chart: Gantt, late: str, goal: str, delay: int) -> Found:
    """Pass a delay down the dependencies, where gaps between the bars absorb some of it."""
    ends = {letter: job.end for letter, job in chart.jobs.items()}
    ends[late] += delay
    slip = f"{late} now ends at {chart.jobs[late].end} + {delay} = {ends[late]}."
    steps = [Step(slip, chart.role(late))]
    in_order = sorted(chart.jobs.items(), key=lambda entry: entry[1].start)
    needed = {goal}
    for letter, job in reversed(in_order):
        needed.update(job.after if letter in needed else "")
    for letter, job in in_order:
        last = max(job.after, key=ends.__getitem__, default=None)
        if letter in needed and last and ends[last] > job.start:
            length = job.end - job.start
            ends[letter] = ends[last] + length
            text = f"{letter} waits for {last}, and ends at {ends[last]} + {length}"
            steps.append(Step(f"{text} = {ends[letter]}.", chart.role(letter)))
    drawn = chart.jobs[goal].end
    facts = {"adding the whole delay": drawn + delay, "adding nothing": drawn}
    return Found(Answer("integer", ends[goal]), BoxOf(chart.role(goal)), steps, facts=facts)


def _with_network(blank: Rng, rng: Rng, level: Level) -> Posed:
    return Posed(_with_links(blank, rng, level).figure)


FLOAT = (
    "Keep each bar's length, but move it to start as soon as all the jobs in its After column have "
    "ended, or at 0 if it has none. A job's total float is then the most days that it alone could "
    "slip, pushing on those that wait for it, without making the whole project end later."
)
FLOATING = asking(
    f"{FLOAT} What is the total float of each job?",
    f"{FLOAT} Carry out a critical path analysis, and give every job's total float.",
    f"{FLOAT} Find it for all the jobs; a critical one has 0.",
    answer="a list with a number of days for each job, from the top row down",
    annotation="the bar, as drawn, of each job whose float is 0",
    example=[[0, 3, 0, 1], [2, 0, 4, 0, 0, 5]],
)
AS_DRAWN = "the gap drawn after each bar"


@searched(linked, FLOATING, _with_network, ["topology", "state_update"], defeats=[AS_DRAWN])
def total_floats(chart: Gantt) -> Found:
    """Find every job's total float, by a forward and a backward pass through the dependencies."""
    jobs, order = chart.jobs, sorted(chart.jobs, key=lambda letter: chart.jobs[letter].start)
    lengths = {letter: job.end - job.start for letter, job in jobs.items()}
    waiting = {letter: [k for k in jobs if letter in jobs[k].after] for letter in jobs}
    early: dict[str, int] = {}
    late: dict[str, int] = {}
    for letter in order:
        early[letter] = max((early[k] for k in jobs[letter].after), default=0) + lengths[letter]
    finish = max(early.values())
    for letter in reversed(order):
        late[letter] = min((late[k] - lengths[k] for k in waiting[letter]), default=finish)
    floats = {letter: late[letter] - early[letter] for letter in jobs}
    critical = [chart.role(letter) for letter in jobs if not floats[letter]]

    def spoken(days: dict[str, int]) -> str:
        return listed(f"{letter} {count}" for letter, count in days.items())

    steps = [
        Step(f"The lengths are {spoken(lengths)}.", *map(chart.role, jobs)),
        Step(f"Working forwards, the earliest ends are {spoken(early)}."),
        Step(f"Working back from {finish}, the latest ends are {spoken(late)}."),
        Step(f"The floats are the differences: {spoken(floats)}.", *critical),
    ]
    last = max(job.end for job in jobs.values())
    gaps = [min((jobs[k].start for k in waiting[j]), default=last) - jobs[j].end for j in jobs]
    answer = Answer("integer_list", [*floats.values()])
    return Found(answer, SetOf(BoxOf, critical), steps, facts={AS_DRAWN: gaps})
