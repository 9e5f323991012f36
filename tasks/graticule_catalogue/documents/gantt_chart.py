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
from scenes.meaning.words import added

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


@searched(charts, STAFFING, _with_crews, ["aggregation", "comparison", "counting"])
def days_over_capacity(chart: Gantt, limit: int) -> Found:
    """Add up the crews of overlapping jobs, and count the days above a limit."""

    def at_work(day: int) -> list[str]:
        return [letter for letter, job in chart.jobs.items() if job.runs_on(day)]

    steps, lengths = [Step("The total changes only where a bar starts or ends.")], []
    involved: list[str] = []
    for working, stretch in groupby(range(chart.days), key=at_work):
        days, crews = [*stretch], [chart.jobs[letter].crew for letter in working]
        if sum(crews) > limit:
            text = f"From {days[0]} to {days[-1] + 1}, the need of {listed(working)} is"
            steps.append(Step(f"{text} {added(crews, sum(crews))}.", *map(chart.role, working)))
            lengths.append(len(days))
            involved += map(chart.role, working)
    if not lengths:
        raise NoAnswer("there are always enough people")
    steps.append(Step(f"No other day needs over {limit}. Days: {added(lengths, sum(lengths))}."))
    return Found(Answer("integer", sum(lengths)), SetOf(BoxOf, sorted(set(involved))), steps)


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
    charts.but(levels=[level._replace(spells=1) for level in LEVELS]),
    SLIPPING,
    _with_links,
    ["topology", "state_update"],
    defeats=["adding the whole delay", "adding nothing"],
)
def delayed_finish(chart: Gantt, late: str, goal: str, delay: int) -> Found:
    """Pass a delay down the dependencies, where gaps between the bars absorb some of it."""
    ends = {letter: job.end for letter, job in chart.jobs.items()}
    ends[late] += delay
    steps = [
        Step(f"{late} now ends at {ends[late] - delay} + {delay} = {ends[late]}.", chart.role(late))
    ]
    in_order = sorted(chart.jobs.items(), key=lambda entry: entry[1].start)
    needed = {goal}
    for letter, job in reversed(in_order):
        needed.update(job.after if letter in needed else "")
    for letter, job in in_order:
        last = max(job.after, key=ends.__getitem__, default=None)
        if letter in needed and last and ends[last] > job.start:
            length = job.end - job.start
            ends[letter] = ends[last] + length
            text = (
                f"{letter} waits for {last}, and ends at {ends[last]} + {length} = {ends[letter]}."
            )
            steps.append(Step(text, chart.role(letter)))
    drawn = chart.jobs[goal].end
    facts = {"adding the whole delay": drawn + delay, "adding nothing": drawn}
    return Found(Answer("integer", ends[goal]), BoxOf(chart.role(goal)), steps, facts=facts)
