"""Questions about bar charts."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

from scenes.bar_chart import BarChart
from scenes.parts.axes import Axes
from tasks.charts.plotting import (
    HEIGHTS,
    chart_facts,
    listed,
    precision,
    readable,
    reader,
    reading,
    value_axis,
)
from tasks.charts.subjects import SUBJECT, periods, spoken, subject
from tasks.core import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Lead,
    Params,
    Problem,
    SetOf,
    Step,
    task,
)

Bar = tuple[int, int]  # the indices of its series and its category
ORIENTATION = Choice("Which way the bars run.", ("upright", "horizontal"), free=True)
LEVELS = (
    "Five bars, on a grid with every second line numbered.",
    "Seven bars, with fewer numerals.",
    "Two series over five categories.",
    "Two series over seven categories, and values may lie halfway between grid lines.",
    "As 4, with three series.",
)
_RANKS = ("largest", "second largest", "third largest", "fourth largest")
bar_chart = partial(
    task,
    domain="charts",
    scene="bar_chart",
    prompts="charts_bar_chart_v1",
    levels=LEVELS,
    params={"subject": SUBJECT, "orientation": ORIENTATION},
)


class _Bars:
    """A chart in the making. Its `heights` are random until a task sets those that matter."""

    def __init__(self, rng: Draw, params: Params) -> None:
        count, self.size = rng.by_level((1, 5), (1, 7), (2, 5), (2, 7), (3, 7))
        self.about, self.precision = subject(rng, params), precision(rng)
        self.unit, self.scale = value_axis(rng)
        self.horizontal = params.get("orientation", rng.choice(ORIENTATION.names)) == "horizontal"
        self.categories = tuple(rng.sample(self.about.names, self.size))
        unit, times = periods(rng, count)
        self.series = [spoken(unit, time) for time in times]
        self.heights = [[rng.choice(HEIGHTS) for _ in self.categories] for _ in times]
        self.asked = rng.below(count)  # a series
        self.among = f" for {self.series[self.asked]}" * (count > 1)

    def call(self, bar: Bar) -> str:
        series = f"{self.series[bar[0]]} " * (len(self.series) > 1)
        return f"{series}bar for {self.categories[bar[1]]}"

    def chart(self) -> BarChart:
        values = (tuple(self.unit * height for height in own) for own in self.heights)
        return BarChart(
            self.categories,
            dict(zip(self.series, values, strict=True)),
            self.scale,
            title=self.about.title,
            category_title=self.about.noun,
            value_title=self.about.measure,
            horizontal=self.horizontal,
        )

    def read(self, chart: BarChart, bar: Bar) -> Step:
        what, role = f"The {self.call(bar)} ends", chart.bar(*bar)
        return reading(chart, chart.value_axis, what, _value(chart, bar), role)

    def fields(self, chart: BarChart, bars: Sequence[Bar], **asked: Any) -> dict[str, Any]:
        """What every problem has. `asked` goes into both the prompt and the facts."""
        return {
            "figure": chart,
            "evidence": readable(chart, chart.value_axis, *(chart.bar(*bar) for bar in bars)),
            "facts": {**chart_facts(chart), "horizontal": chart.horizontal, **asked},
            "prompt_fields": {"among": self.among, **asked},
            "render_map": {"bar_bboxes_px": Each(BoxOf(chart.bar()))},
        }

    @property
    def row(self) -> list[Bar]:
        """The bars of the series that is asked about."""
        return [(self.asked, i) for i in range(self.size)]


def _value(chart: BarChart, bar: Bar) -> int:
    return int(list(chart.series.values())[bar[0]][bar[1]])


def _values(chart: BarChart, series: int) -> Mapping[str, int]:
    return {name: _value(chart, (series, i)) for i, name in enumerate(chart.categories)}


@bar_chart(families=["direct_retrieval"])
def value(rng: Draw, params: Params) -> Problem:
    """Read the value of one bar."""
    bars = _Bars(rng, params)
    i, j = bar = rng.choice(bars.row)
    bars.heights[i][j] = height = rng.decide(HEIGHTS)
    chart = bars.chart()
    return Problem(
        **bars.fields(chart, [bar], bar=bars.call(bar)),
        answer=Answer("integer", height * bars.unit),
        annotation=BoxOf(chart.bar(*bar)),
        prompt_keys=bars.precision,
        solution=[bars.read(chart, bar)],
        fitting=[_value(chart, bar)],
        reader=reader(chart.value_axis, chart.bar(*bar), bars.unit, "high"),
    )


@bar_chart(families=["formula_evaluation"])
def difference(rng: Draw, params: Params) -> Problem:
    """Find by how much one bar exceeds another."""
    bars = _Bars(rng, params)
    every = [(i, j) for i in range(len(bars.series)) for j in range(bars.size)]
    high, low = pair = rng.sample(every, 2)
    gap = rng.integer(1, 12)
    bars.heights[low[0]][low[1]] = base = rng.integer(1, min(17, HEIGHTS[-1] - gap))
    gap = rng.vary(gap, range(1, min(12, HEIGHTS[-1] - base) + 1))
    bars.heights[high[0]][high[1]] = base + gap
    chart, answer = bars.chart(), gap * bars.unit
    roles, (one, two) = [chart.bar(*bar) for bar in pair], (_value(chart, bar) for bar in pair)
    upper, lower = (reader(chart.value_axis, role, bars.unit, "high") for role in roles)
    return Problem(
        **bars.fields(chart, pair, high=bars.call(high), low=bars.call(low)),
        answer=Answer("integer", answer),
        annotation=SetOf(BoxOf, roles),
        prompt_keys=bars.precision,
        solution=[
            *(bars.read(chart, bar) for bar in pair),
            Step(f"The difference is {one} − {two} = {answer}.", *roles),
        ],
        fitting=[one - two],
        reader=lambda view: int(upper(view)) - int(lower(view)),
    )


_RANK_LEVELS = (
    "The largest or second largest of five bars.",
    "The second or third largest of seven.",
    "The second or third largest in one of two series, over five categories.",
    "The third or fourth largest in one of two series, over seven categories of close values.",
    "As 4, with three series and closer values.",
)


@bar_chart(levels=_RANK_LEVELS, families=["ranking"])
def rank(rng: Draw, params: Params) -> Problem:
    """Name the category whose bar has a given rank."""
    bars = _Bars(rng, params)
    place = rng.by_level(0, 1, 1, 2, 2) + rng.below(2)
    spread = rng.by_level(HEIGHTS[1::2], HEIGHTS[1::2], HEIGHTS[1:], HEIGHTS[5:17], HEIGHTS[7:16])
    for row in bars.heights:
        row[:] = rng.sample(spread, bars.size)
    row = bars.heights[bars.asked]
    first = row.index(sorted(row, reverse=True)[place])
    winner = rng.vary(first, range(bars.size))
    row[first], row[winner] = row[winner], row[first]
    chart, name = bars.chart(), bars.categories[winner]
    order = sorted(range(bars.size), key=lambda i: -row[i])
    roles, values = [chart.bar(bars.asked, i) for i in order], _values(chart, bars.asked)
    fields = bars.fields(chart, bars.row, rank=_RANKS[place], series_asked=bars.series[bars.asked])
    by: Literal["width", "height"] = "width" if chart.horizontal else "height"
    fields["evidence"] += (Lead(roles[i], roles[i + 1], by) for i in range(place + 1))
    ranked = listed([f"{bars.categories[i]} ({row[i] * bars.unit})" for i in order])
    label = Axes.numeral(chart.category_axis, winner)
    return Problem(
        **fields,
        answer=Answer("string", name),
        annotation=BoxOf(roles[place]),
        solution=[
            Step(f"From the largest down, the bars{bars.among} are {ranked}.", *roles),
            Step(f"The {_RANKS[place]} is {name}.", roles[place], label),
        ],
        fitting=[k for k, v in values.items() if sum(w > v for w in values.values()) == place],
    )


@bar_chart(families=["filtering", "counting", "comparison"])
def count_above(rng: Draw, params: Params) -> Problem:
    """Count the bars whose values are above a level."""
    bars = _Bars(rng, params)
    level = rng.choice([h for h in range(6, 15) if rng.level > 1 or h % 2 == 0])
    reach = range(rng.by_level(2, 1, 1, 1, 1), rng.by_level(6, 6, 6, 5, 4))
    for row in bars.heights:
        row[:] = (level + rng.choice(reach) * rng.choice((-1, 1)) for _ in row)
    row, order = bars.heights[bars.asked], rng.shuffled(range(bars.size))
    count = rng.decide(range(bars.size + 1))
    for place, i in enumerate(order):
        row[i] = level + abs(row[i] - level) * (1 if place < count else -1)
    chart, limit, above = bars.chart(), level * bars.unit, sorted(order[:count])
    roles, values = [chart.bar(bars.asked, i) for i in above], _values(chart, bars.asked)
    read = listed([f"{name} {own}" for name, own in values.items()])
    names = listed([bars.categories[i] for i in above] or ["none"])
    return Problem(
        **bars.fields(chart, bars.row, limit=limit, series_asked=bars.series[bars.asked]),
        answer=Answer("integer", count),
        annotation=SetOf(BoxOf, roles),
        solution=[
            Step(f"The bars{bars.among} read {read}.", chart.bar(bars.asked)),
            Step(f"Above {limit}: {names}. The count is {count}.", *roles),
        ],
        fitting=[sum(own > limit for own in values.values())],
    )
