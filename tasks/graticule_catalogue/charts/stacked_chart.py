"""Questions about stacked bars and stacked areas."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Entities,
    Entity,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from scenes.charts.stacked_chart import (
    LEVELS,
    Level,
    StackedChart,
    random_stacks,
    read_stacks,
    restacked,
)
from scenes.meaning.search import greatest, in_place, misleading, tuned, varied

Stacks = Sequence[Sequence[int]]
Measure = Callable[[Stacks, int], dict[int, Any]]  # of one layer, by period

SCENE = [
    "The series in this chart are stacked on each other. At each period, every boundary lies "
    "$precision.",
    "The picture shows a stacked chart, so a series' value is the height of its own part. At each "
    "labelled period, the parts end $precision.",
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
    chart, count = random_stacks(rng, level), level.periods - 1 - level.periods // 8
    name, first = rng.choice(chart.series[1:]), rng.integer(0, level.periods - count)
    run = range(first, first + count)
    change = partial(restacked, rng, level)
    chart = varied(rng, chart, change, lambda chart: sum(chart.values(name)[first : run.stop]))
    words = f"{chart.spoken(first)} to {chart.spoken(run[-1])}"
    return Posed(chart, {"name": name, "run": Told(run, words)})


@stacked_chart.task(
    asking(
        "What is the total for $name alone from $run, inclusive?",
        "Add up the values of $name from $run, with both ends included.",
        "Over the periods from $run inclusive, how much does the series $name contribute in all?",
        annotation=[f"each part that you added {PART}"],
    ),
    sample=_with_run,
    families=["matching", "formula_evaluation", "aggregation"],
)
def series_total(chart: StackedChart, name: str, run: range) -> Found:
    """Add up a series that does not stand on the axis."""
    values = chart.values(name)
    parts = [Entity(j, values[j], chart.role(name, j), chart.periods[j]) for j in run]
    return Entities(parts, "part", "these by period").total().after(_reading(chart, name, run))


def _ahead(chart: StackedChart, one: str, other: str) -> list[int]:
    pairs = enumerate(zip(chart.values(one), chart.values(other), strict=True))
    return [period for period, (first, second) in pairs if first > second]


def _with_rivals(rng: Draw, level: Level) -> Posed:
    chart = random_stacks(rng, level)
    one, other = rng.sample(chart.series, 2)
    reach = chart.unit * 3

    def closer(chart: StackedChart) -> StackedChart:
        """Changes one period, to one in which the rivals are too close to tell at a glance."""
        while True:
            trial = restacked(rng, level, chart)
            pairs = zip(trial.values(one), trial.values(other), trial.stacks, strict=True)
            if all(abs(a - b) <= reach or stack in chart.stacks for a, b, stack in pairs):
                return trial

    for _ in range(2 * level.periods):
        chart = closer(chart)
    among = range(level.periods // 6, level.periods - level.periods // 6 + 1)
    chart = tuned(rng, chart, closer, lambda chart: len(_ahead(chart, one, other)), among)
    return Posed(chart, {"one": one, "other": other})


@stacked_chart.task(
    asking(
        "In how many periods is the value for $one strictly greater than that for $other?",
        "Count the periods in which the series $one contributes more than $other. A tie does "
        "not count.",
        "At how many of the labelled periods is the part for $one strictly taller than the part "
        "for $other?",
        annotation=[f"the part for $one in each period that you counted {PART}"],
    ),
    sample=_with_rivals,
    families=["matching", "comparison", "counting"],
)
def periods_ahead(chart: StackedChart, one: str, other: str) -> Found:
    """Count the periods in which one series exceeds another."""
    ahead = _ahead(chart, one, other)
    roles = [chart.role(one, period) for period in ahead]
    steps = [
        *(_reading(chart, name, range(len(chart.periods))) for name in (one, other)),
        Step(f"{one} is greater in: {listed(chart.periods[j] for j in ahead)}.", *roles),
        Step(f"The count is {len(ahead)}."),
    ]
    return Found(Answer("integer", len(ahead)), SetOf(BoxOf, roles), steps, kind="count")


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


def _best(chart: StackedChart, name: str, values: Mapping[int, Any], *working: Step) -> Found:
    if (period := in_place(values)) is None:
        raise NoAnswer("two periods tie")
    role = chart.role(name, period)
    first = _reading(chart, name, range(len(chart.periods)))
    last = Step(f"The greatest is that for {chart.spoken(period)}.", role)
    return Found(
        Answer("integer", int(chart.periods[period])), BoxOf(role), [first, *working, last]
    )


@stacked_chart.task(
    asking(
        "In which period does the series $name make up the largest share of that period's total?",
        "In which period is the part for $name the greatest fraction of the whole stack?",
        "For each period, divide the value for $name by the total of all the series. In which "
        "period is the result highest?",
        **PERIOD,
    ),
    sample=partial(_with_winner, _shares, _heights),
    shortcuts=[Shortcut("the tallest part", partial(_by, _heights), ceiling=0.18)],
    families=["matching", "formula_evaluation", "ranking"],
)
def largest_share(chart: StackedChart, name: str) -> Found:
    """Find the period in which a series is the largest share of its stack."""
    shares = _shares(chart.stacks, chart.series.index(name))
    totals = Step(f"The whole stacks reach {listed(map(sum, chart.stacks))}.")
    parts = Step(f"So the shares are {listed(f'{float(share):.1%}' for share in shares.values())}.")
    return _best(chart, name, shares, totals, parts)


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
    shortcuts=[Shortcut("the steepest top edge", partial(_by, _climbs), ceiling=0.2)],
    families=["matching", "formula_evaluation", "ranking"],
)
def largest_rise(chart: StackedChart, name: str) -> Found:
    """Find when a series grew most, whatever those beneath it did."""
    rises = _rises(chart.stacks, chart.series.index(name))
    changes = listed(f"{rise:+}".replace("-", "−") for rise in rises.values())
    return _best(chart, name, rises, Step(f"From one to the next, it changes by {changes}."))
