"""Questions about stacked bars and stacked areas."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import compress, pairwise, product
from operator import gt
from typing import Any

from graticule import Draw, Entities, Entity, Found, Posed, SceneKind, Shortcut, Step, Told, asking
from graticule_catalogue.charts._counts import tally
from scenes.charts.stacked_chart import (
    LEVELS,
    Level,
    StackedChart,
    random_stack,
    random_stacks,
    read_stacks,
    restacked,
)
from scenes.charts.statistical import GRIDS
from scenes.charts.studies import passing
from scenes.meaning.search import greatest, in_place, misleading, until, varied
from scenes.meaning.words import listed

Stacks = Sequence[Sequence[int]]
Measure = Callable[[Stacks, int], dict[int, Any]]  # of one layer, by period

SCENE = [
    "The series in this chart are stacked on each other. At each period, every boundary lies "
    "$precision.",
    "The picture shows a stacked chart, so a series' value is the height of its own part. At each "
    "period, the parts end $precision.",
    "In this stacked chart, each series starts where the one beneath ends. At every period, "
    "the top of each lies $precision.",
]
PART = "(if it is an area, the upright line across it)"
PERIOD = {
    "answer": ["the number of that period, as it is printed on the axis"],
    "annotation": [f"the part for $name in that period {PART}"],
    "example": [2, 3, 2021],
}
stacked_chart = SceneKind(
    "charts", "stacked_chart", reread=read_stacks, levels=LEVELS, prompts={"scene": SCENE}
)


def _reading(chart: StackedChart, name: str, periods: Iterable[int]) -> Step:
    ends = {period: chart.ends(name, period) for period in periods}
    sums = listed(f"{top} − {foot} = {top - foot}" for foot, top in ends.values())
    text = f"From left to right, the top of {name} less its foot is {sums}."
    return Step(text, *(chart.role(name, period) for period in ends))


def _with_run(rng: Draw, level: Level) -> Posed:
    """Among five series two are asked about, with another between them."""
    chart, count = random_stacks(rng, level), level.periods - 1 - level.periods // 8
    first, layer = rng.integer(0, level.periods - count), rng.integer(1, level.series - 1)
    names = [chart.series[i] for i in ((1 + layer % 2, 4) if level.series == 5 else (layer,))]
    run = range(first, first + count)

    def total(chart: StackedChart) -> int:
        return sum(sum(chart.values(name)[first : run.stop]) for name in names)

    given = {
        "names": Told(names, f"{listed(names)} {'together' if names[1:] else 'alone'}"),
        "run": Told(run, f"{chart.spoken(first)} to {chart.spoken(run[-1])}"),
    }
    return Posed(varied(rng, chart, partial(restacked, rng, level), total), given)


@stacked_chart.task(
    asking(
        "What is the total for $names from $run, inclusive?",
        "Add up the values of $names from $run, with both ends included.",
        "Over the periods from $run inclusive, how much in all is contributed by $names?",
        annotation=[f"each part that you added {PART}"],
    ),
    sample=_with_run,
    families=["matching", "formula_evaluation", "aggregation"],
)
def series_total(chart: StackedChart, names: Sequence[str], run: range) -> Found:
    """Add up one or two series that do not stand on the axis."""
    parts = [
        Entity((name, j), chart.values(name)[j], chart.role(name, j), chart.periods[j])
        for name, j in product(names, run)
    ]
    readings = (_reading(chart, name, run) for name in names)
    return Entities(parts, "part", "these by period").total().after(*readings)


def _with_rivals(rng: Draw, level: Level) -> Posed:
    """The rivals are always too close to tell at a glance."""
    chart, count = random_stacks(rng, level), level.periods
    one, other = rng.sample(range(level.series), 2)

    def stack(period: int, ahead: bool) -> tuple[int, ...]:
        fork, leads = rng.fork(period), (1, 2) if ahead else (0,) if period == tied else (0, -1, -2)
        steps = until(lambda: random_stack(fork, level, 1), lambda s: s[one] - s[other] in leads)
        return tuple(map(chart.value, steps))

    outcomes = passing(rng, count, range(count // 6, count - count // 6 + 1))
    tied = min(rng.shuffled(range(count)), key=outcomes.__getitem__)
    chart = replace(chart, stacks=tuple(map(stack, range(count), outcomes)))
    return Posed(chart, {"one": chart.series[one], "other": chart.series[other]})


def _with_ties(facts: Mapping[str, Any]) -> list[int]:
    one, other = (facts["series"].index(facts[name]) for name in ("one", "other"))
    return [sum(stack[one] >= stack[other] for stack in facts["stacks"])]


@stacked_chart.task(
    asking(
        "In how many periods is the value for $one strictly greater than that for $other?",
        "Count the periods in which the series $one contributes more than $other. A tie does "
        "not count.",
        "At how many of the periods is the part for $one strictly taller than the part for $other?",
        annotation=[f"the part for $one in each period that you counted {PART}"],
    ),
    sample=_with_rivals,
    shortcuts=[Shortcut("ties counted too", _with_ties, ceiling=0.12)],
    families=["matching", "comparison", "counting"],
)
def periods_ahead(chart: StackedChart, one: str, other: str) -> Found:
    """Count the periods in which one series exceeds another."""
    periods = range(len(chart.periods))
    ahead = [*compress(periods, map(gt, chart.values(one), chart.values(other)))]
    roles = [chart.role(one, period) for period in ahead]
    greater = Step(f"{one} is greater in: {listed(chart.periods[j] for j in ahead)}.", *roles)
    return tally("part", roles, *(_reading(chart, name, periods) for name in (one, other)), greater)


def _heights(stacks: Stacks, layer: int) -> dict[int, int]:
    return {j: stack[layer] for j, stack in enumerate(stacks)}


def _shares(stacks: Stacks, layer: int) -> dict[int, Fraction]:
    return {j: Fraction(stack[layer], sum(stack)) for j, stack in enumerate(stacks)}


def _rises(stacks: Stacks, layer: int) -> dict[int, int]:
    return {j: now[layer] - last[layer] for j, (last, now) in enumerate(pairwise(stacks), 1)}


def _climbs(stacks: Stacks, layer: int) -> dict[int, int]:
    """How far the layer's top edge rises, which is partly the doing of those beneath."""
    return _rises([[sum(stack[: layer + 1])] for stack in stacks], 0)


def _with_winner(measure: Measure, decoy: Measure, rng: Draw, level: Level) -> Posed:
    chart = random_stacks(rng, level)
    layer = rng.integer(1, level.series - 1)

    def winner(chart: StackedChart) -> int | None:
        values = measure(chart.stacks, layer)
        return in_place(values) if max(values.values()) > 0 else None

    answer = misleading(
        rng, winner, lambda chart: greatest(decoy(chart.stacks, layer)), level.periods
    )
    chart = varied(rng, chart, partial(restacked, rng, level), answer)
    return Posed(chart, {"name": chart.series[layer]})


def _by(decoy: Measure, facts: Mapping[str, Any]) -> list[int]:
    values = decoy(facts["stacks"], facts["series"].index(facts["name"]))
    return [int(facts["periods"][period]) for period in greatest(values)]


def _best(chart: StackedChart, name: str, measure: Measure, called: str, *working: Step) -> Found:
    values = measure(chart.stacks, chart.series.index(name)).items()
    parts = [Entity(j, value, chart.role(name, j), chart.periods[j]) for j, value in values]
    found = Entities(parts, "part", called, name_type="integer").largest()
    found = found.adding(solution=[Step(f"That is the period numbered {found.answer.value}.")])
    return found.after(_reading(chart, name, range(len(chart.periods))), *working)


@stacked_chart.task(
    asking(
        "In which period does the series $name make up the largest share of that period's total?",
        "In which period is the part for $name the greatest fraction of the whole stack?",
        "For each period, divide the value for $name by the total of all the series. In which "
        "period is the result highest?",
        **PERIOD,
    ),
    sample=partial(_with_winner, _shares, _heights),
    shortcuts=[Shortcut("the tallest part", partial(_by, _heights), ceiling=0.14)],
    families=["matching", "formula_evaluation", "ranking"],
)
def largest_share(chart: StackedChart, name: str) -> Found:
    """Find the period in which a series is the largest share of its stack."""
    totals = Step(f"The whole stacks reach {listed(map(sum, chart.stacks))}.")
    return _best(chart, name, _shares, "off the share in each period", totals)


@stacked_chart.task(
    asking(
        "In which period did the value for $name rise most from the period before?",
        "Between which two neighbouring periods does the value for $name grow by the most? Give "
        "the later one.",
        "Find the biggest increase in the value for $name from one period to the next. In which "
        "period does it end?",
        **PERIOD,
    ),
    sample=partial(_with_winner, _rises, _climbs),
    shortcuts=[Shortcut("the steepest top edge", partial(_by, _climbs), ceiling=0.14)],
    families=["matching", "formula_evaluation", "ranking"],
)
def largest_rise(chart: StackedChart, name: str) -> Found:
    """Find when a series grew most, whatever those beneath it did."""
    return _best(chart, name, _rises, "off the change into each period")


def _with_leaders(rng: Draw, level: Level) -> StackedChart:
    """In each period, the largest part leads the next by a step or two."""
    chart, count = random_stacks(rng, level), level.periods - 1
    leaders, stacks = [rng.below(level.series)], []
    for changes in passing(rng, count, range(count // 6, count - count // 6 + 1)):
        onward = (leaders[-1] + rng.integer(1, level.series - 1)) % level.series
        leaders.append(onward if changes else leaders[-1])
    for period, leader in enumerate(leaders):
        draw = partial(random_stack, rng.fork(period), level, 1)
        parts = [*until(draw, lambda parts: max(parts) - sorted(parts)[-2] in (1, 2))]
        parts.insert(leader, parts.pop(parts.index(max(parts))))
        stacks.append(tuple(map(chart.value, parts)))
    return replace(chart, stacks=tuple(stacks))


def _turns_of_the_total(facts: Mapping[str, Any]) -> list[int]:
    rising = (after > before for before, after in pairwise(map(sum, facts["stacks"])))
    return [sum(one != other for one, other in pairwise(rising))]


@stacked_chart.task(
    asking(
        "In each period, the leader is the series with the largest value of its own. How many "
        "times does the lead change hands from one period to the next?",
        "Find the tallest part of the stack at every period. In how many periods does it belong to "
        "a different series than in the period before?",
        "Period by period, note which series contributes most. How many times does that change?",
        annotation=[f"the largest part in each period that has a new leader {PART}"],
    ),
    sample=_with_leaders,
    levels=[*LEVELS[:7], Level(GRIDS[7], 4, 24), Level(GRIDS[8], 4, 30), Level(GRIDS[9], 4, 36)],
    shortcuts=[Shortcut("the turns of the top edge", _turns_of_the_total, ceiling=0.16)],
    families=["ranking", "comparison", "counting"],
)
def lead_changes(chart: StackedChart) -> Found:
    """Count the times that another series becomes the largest."""
    leaders = [chart.series[stack.index(max(stack))] for stack in chart.stacks]
    changes = [j for j, (last, leader) in enumerate(pairwise(leaders), 1) if leader != last]
    roles = [chart.role(leaders[j], j) for j in changes]
    steps = [
        *(_reading(chart, name, range(len(leaders))) for name in chart.series),
        Step(f"So the leaders are {listed(leaders)}."),
        Step(f"There is a new one in: {listed(map(chart.spoken, changes))}.", *roles),
    ]
    return tally("part", roles, *steps, among="**/part[*]")
