"""Questions about bar charts. No phrasing names the subject or the scale, which would be hints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    Choice,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
)
from scenes.charts.bar_chart import LEVELS, Bar, BarChart, Level, random_bars, read_bars
from scenes.charts.chart import HEIGHTS, PRECISIONS
from scenes.charts.studies import ranking
from scenes.charts.subjects import SUBJECTS
from scenes.meaning.search import redrawn
from scenes.meaning.words import added

SCENE = [
    "The picture shows a bar chart.",
    "Look at the bar chart.",
    "Use this bar chart to answer the question.",
]
PRECISE = [f"{opening} Every bar ends $precision." for opening in SCENE]
bar_chart = SceneKind(
    "charts",
    "bar_chart",
    sample=random_bars,
    reread=read_bars,
    levels=LEVELS,
    prompts={"scene": SCENE},
    params={
        "subject": Choice("What the chart is about.", tuple(SUBJECTS), free=True),
        "orientation": Choice("Which way the bars run.", ("upright", "horizontal"), free=True),
    },
    version=2,
    things={"**/bar[*]": "bar"},
)


def _called(bar: Bar) -> str:
    return "{} bar for {}".format(*bar).strip()


def _among(series: str) -> str:
    return f" for {series}" if series else ""


def _bars(chart: BarChart, series: str | None = None) -> Entities:
    """Every bar, or those of one series."""

    def reading(bar: Entity) -> Step:
        return chart.reading(f"The {_called(bar.key)} ends", bar.value, bar.role)

    bars = [
        Entity((name, category), values[j], chart.bar(i, j), category)
        for i, (name, values) in enumerate(chart.series.items())
        for j, category in enumerate(chart.categories)
        if series in (None, name)
    ]
    return Entities(
        bars,
        "bar",
        f"the bars{_among(series or '')}",
        values=[chart.unit * height for height in HEIGHTS],
        revalued=chart.with_values,
        reading=reading,
        length="width" if chart.horizontal else "height",
    )


def _naming(*names: str) -> Callable[[Draw, Level], Posed]:
    """Samples a chart, and a different bar of it for each of the question's arguments."""

    def sample(rng: Draw, level: Level) -> Posed:
        chart = random_bars(rng, level)
        bars = rng.sample(product(chart.series, chart.categories), len(names))
        given = {name: Told(bar, _called(bar)) for name, bar in zip(names, bars, strict=True)}
        return Posed(chart, given, prompt_fields={"precision": PRECISIONS[level.grid]})

    return sample


def _values(facts: Mapping[str, Any]) -> dict[str, int]:
    """Every bar's value, by what a prompt calls it."""
    return {
        _called((name, category)): value
        for name, values in facts["series"].items()
        for category, value in zip(facts["categories"], values, strict=True)
    }


def _another_bar(facts: Mapping[str, Any]) -> list[int]:
    return [*{value for called, value in _values(facts).items() if called != facts["bar"]}]


def _whole_range(facts: Mapping[str, Any]) -> list[int]:
    values = _values(facts).values()
    return [max(values) - min(values)]


def _other_series(facts: Mapping[str, Any]) -> list[list[int]]:
    return [values for name, values in facts["series"].items() if _among(name) != facts["among"]]


@bar_chart.task(
    asking(
        "What is the value of the $bar?",
        "Read the $bar against the numbered axis.",
        "What value does the $bar show?",
        scene=PRECISE,
    ),
    sample=_naming("bar"),
    shortcuts=[
        Shortcut("another bar", _another_bar, ceiling=0.06),
        # Any one of the bars, taken at random, has the right value 12% of the time.
        Shortcut("the tallest bar", lambda facts: [max(_values(facts).values())], ceiling=0.12),
    ],
    families=["direct_retrieval"],
)
def value(chart: BarChart, bar: Bar) -> Found:
    """Read the value of one bar."""
    return _bars(chart).value(bar)


@bar_chart.task(
    asking(
        "By how much does the $high exceed the $low, in the units of the numbered axis?",
        "What is the value of the $high minus the value of the $low?",
        "Read the $high and the $low. What is the difference between their values?",
        scene=PRECISE,
    ),
    sample=_naming("high", "low"),
    shortcuts=[Shortcut("the tallest less the shortest", _whole_range, ceiling=0.09)],
    families=["formula_evaluation"],
)
def difference(chart: BarChart, high: Bar, low: Bar) -> Found:
    """Find by how much one bar exceeds another."""
    return _bars(chart).difference(high, low)


def _one_series(rng: Draw, chart: BarChart, heights: Callable[[], Iterable[int]]) -> Posed:
    """The chart with each series made of some heights, and one of them asked about."""
    series = {name: tuple(chart.unit * height for height in heights()) for name in chart.series}
    asked = rng.choice([*series])
    return Posed(replace(chart, series=series), {"among": Told(asked, _among(asked))})


class Ranking(NamedTuple):
    chart: Level
    place: int  # this or the next is asked for
    heights: range

    def __str__(self) -> str:
        ranks = " or ".join(ranking(self.place + later, "largest") for later in (0, 1))
        return f"{self.chart} The {ranks}, among {len(self.heights)} possible values."


def _unequal(rng: Draw, level: Ranking) -> Posed:
    chart, place = random_bars(rng, level.chart), level.place + rng.below(2)
    posed = _one_series(rng, chart, lambda: rng.sample(level.heights, len(chart.categories)))
    return replace(posed, given={**posed.given, "place": Told(place, ranking(place, "largest"))})


def _ranked_elsewhere(facts: Mapping[str, Any]) -> list[str]:
    """With a lone series, it is a guess."""
    place = next(i for i in count() if ranking(i + 1, "largest") == facts["place"])
    lines = (zip(values, facts["categories"], strict=True) for values in _other_series(facts))
    return [sorted(line, reverse=True)[place][1] for line in lines] or facts["categories"]


_SPREADS = (
    *(HEIGHTS[1::2], HEIGHTS[1::2], HEIGHTS[1:], HEIGHTS[5:17], HEIGHTS[7:16]),
    *(HEIGHTS[7:16], HEIGHTS[7:17], HEIGHTS[6:17], HEIGHTS[6:17], HEIGHTS[6:18]),
)


@bar_chart.task(
    asking(
        "Which category has the $place value$among?",
        "Put the bars$among in order of size. To which category does the $place belong?",
        "Find the $place of the bars$among. Which category does it stand for?",
        example=["Northam", "Eagles", "Sofia"],
    ),
    sample=_unequal,
    levels=[*map(Ranking, LEVELS, (1, 2, 2, 3, 3, 3, 4, 4, 5, 5), _SPREADS)],
    shortcuts=[Shortcut("that rank in another series", _ranked_elsewhere, ceiling=0.14)],
    families=["ranking"],
)
def rank(chart: BarChart, among: str, place: int) -> Found:
    """Name the category whose bar has a given rank."""
    return _bars(chart, among).ranked(place)


class Threshold(NamedTuple):
    chart: Level
    nearest: int
    farthest: int

    def __str__(self) -> str:
        return f"{self.chart} Bars end {self.nearest} to {self.farthest} twentieths from the limit."


def _round_a_limit(rng: Draw, level: Threshold) -> Posed:
    chart = random_bars(rng, level.chart)
    limit = rng.choice(range(6, 15, 2 if level.chart.grid == "full" else 1))
    near = [height for height in HEIGHTS if level.nearest <= abs(height - limit) <= level.farthest]
    posed = _one_series(rng, chart, lambda: (rng.choice(near) for _ in chart.categories))
    given = {**posed.given, "limit": limit * chart.unit}
    return replace(posed, given=given, values=[chart.unit * height for height in near])


def _counted_elsewhere(facts: Mapping[str, Any]) -> list[int]:
    """With a lone series, it is a guess."""
    counts = [sum(value > facts["limit"] for value in values) for values in _other_series(facts)]
    return counts or [*range(len(facts["categories"]) + 1)]


@bar_chart.task(
    asking(
        "How many of the bars$among have a value greater than $limit?",
        "Count the bars$among whose value is above $limit.",
        "In how many categories does the value$among exceed $limit?",
    ),
    sample=_round_a_limit,
    levels=[*map(Threshold, LEVELS, (2, *[1] * 9), (5, 5, 5, 4, 3, 3, 3, 2, 2, 2))],
    shortcuts=[Shortcut("the count in another series", _counted_elsewhere, ceiling=0.12)],
    families=["filtering", "counting", "comparison"],
)
def count_above(chart: BarChart, among: str, limit: int) -> Found:
    """Count the bars whose values are above a level."""
    return _bars(chart, among).above(limit).count()


def _surpluses(values: Sequence[Any]) -> list[int]:
    mean = sum(values) // len(values)
    return [value - mean for value in values if value > mean]


def _with_whole_mean(rng: Draw, level: Level) -> Posed:
    chart = random_bars(rng, level)
    asked = rng.choice([*chart.series])
    values = redrawn(
        rng,
        lambda: [chart.unit * rng.choice(HEIGHTS) for _ in chart.categories],
        lambda values: None if sum(values) % len(values) else sum(_surpluses(values)) or None,
    )
    chart = replace(chart, series={**chart.series, asked: values})
    given = {"among": Told(asked, _among(asked))}
    return Posed(chart, given, prompt_fields={"precision": PRECISIONS[level.grid]})


@bar_chart.task(
    asking(
        "What least total must be moved from some of the bars$among to others to make them equal?",
        "Level the bars$among at their mean. How much is taken in all from those above it?",
        "Find the mean of the bars$among. By how much in total do the larger ones exceed it?",
        scene=PRECISE,
        annotation="each of the bars$among",
    ),
    sample=_with_whole_mean,
    families=["aggregation", "filtering", "formula_evaluation"],
)
def amount_to_level(chart: BarChart, among: str) -> Found:
    """Find how much must be moved between bars to make them all equal their mean."""
    found, extra = _bars(chart, among).total(), _surpluses(chart.series[among])
    mean = found.answer.value // len(chart.categories)
    last = Step(f"The mean is {mean}, and those above it give up {added(extra, sum(extra))}.")
    return replace(found, answer=Answer("integer", sum(extra)), spread=None).adding(solution=[last])
