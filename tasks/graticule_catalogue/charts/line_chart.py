"""Questions about line charts."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    CenterOf,
    Choice,
    Draw,
    Each,
    Params,
    Problem,
    SegmentOf,
    SetOf,
    Shortcut,
    Shown,
    Step,
    task,
)
from graticule_catalogue.charts.plotting import (
    HEIGHTS,
    chart_facts,
    listed,
    precision,
    readable,
    reader,
    reading,
    value_axis,
)
from scenes.charts.line_chart import LineChart
from scenes.charts.subjects import SUBJECTS, periods, spoken, subject
from scenes.charts.walks import Line, apart, stepping, wander
from scenes.parts.axes import Axes

SUBJECT = Choice("What the chart is about.", tuple(SUBJECTS), free=True)
LEVELS = (
    "One line of six points, on a grid with every second line numbered.",
    "Two lines of seven points, with fewer numerals.",
    "Two lines of nine points.",
    "Three lines of nine points, and values may lie halfway between grid lines.",
    "As 4, with eleven points.",
)
PAIR_LEVELS = ("Two lines of six points, on a grid with every second line numbered.", *LEVELS[1:])
line_chart = partial(
    task,
    domain="charts",
    scene="line_chart",
    prompts="charts_line_chart_v1.toml",
    params={"subject": SUBJECT},
)


class _Lines:
    """A chart in the making. A task gives the lines that it asks about, and the rest wander."""

    def __init__(self, rng: Draw, params: Params, asked: int, *, numbered: bool = False) -> None:
        count, self.size = rng.by_level((asked, 6), (2, 7), (2, 9), (3, 9), (3, 11))
        self.rng, self.about = rng, subject(rng)
        self.unit, self.scale = value_axis(rng)
        self.period, self.times = periods(rng, self.size, numbered=numbered)
        self.names = rng.sample(self.about.names, count)
        self.order = rng.shuffled(range(count))  # the series, with those asked about first
        self.asked = [self.names[i] for i in self.order[:asked]]

    def when(self, index: int) -> str:
        return spoken(self.period, self.times[index])

    def chart(self, *given: Line) -> LineChart:
        lines = list(given)
        while len(lines) < len(self.names):
            lines.append(wander(self.rng.fork("other", len(lines)), self.size, lines, None))
        values = (lines[self.order.index(i)] for i in range(len(lines)))
        alone = f"{self.about.what}: {self.names[0]}"
        return LineChart(
            self.times,
            {k: tuple(self.unit * h for h in v) for k, v in zip(self.names, values, strict=True)},
            self.scale,
            title=alone if len(lines) == 1 else self.about.title,
            category_title=self.period,
            value_title=self.about.measure,
        )

    def fields(self, chart: LineChart, steps: Sequence[str] = (), **asked: Any) -> dict[str, Any]:
        """What every problem has. Markers and other lines may lie over the `steps` it marks."""
        points = (chart.point(i) for i in self.order[: len(self.asked)])
        asked |= dict(zip(("first", "second"), self.asked, strict=False))
        return {
            "figure": chart,
            "evidence": [*readable(chart, "y", *points), *(Shown(s, share=0.3) for s in steps)],
            "facts": {**chart_facts(chart), **asked},
            "prompt_fields": {"period": self.period.lower(), **asked},
            "render_map": {"point_centers_px": Each(CenterOf(chart.point()))},
        }

    def gaps(self, chart: LineChart) -> list[int]:
        """By how much the first line asked about is above the second."""
        return [int(a - b) for a, b in zip(*map(chart.series.__getitem__, self.asked), strict=True)]


def _one_greatest(rng: Draw, count: int, greatest: int, least: int) -> tuple[list[int], int]:
    """Sizes with one winner and a close runner-up, and the winner's index."""
    second = greatest - rng.by_level(3, 3, 2, 2, 2)
    others = range(least, second + 1)  # dealt without replacement, so that few are equal
    pack = [*others] * math.ceil((count - 2) / len(others))
    sizes = rng.shuffled([greatest, second, *rng.sample(pack, count - 2)])
    first = sizes.index(greatest)
    winner = rng.vary(first, range(count))
    sizes[first], sizes[winner] = sizes[winner], sizes[first]
    return sizes, winner


def _at_the_peak(facts: Mapping[str, Any], *, before: int = 0) -> list[int]:
    """Where the lines asked about are highest, and as many labels before."""
    lines = [facts["series"][facts[key]] for key in ("first", "second") if key in facts]
    tops = [max(values) for values in zip(*lines, strict=True)]
    peak = tops.index(max(tops))
    near = range(max(0, peak - before), min(peak + 1, len(tops) - before))
    return [int(facts["categories"][i]) for i in near]


@line_chart(levels=LEVELS, families=["direct_retrieval"])
def value(rng: Draw, params: Params) -> Problem:
    """Read the value of one point on a line."""
    lines = _Lines(rng, params, 1)
    index, height = rng.below(lines.size), rng.decide(HEIGHTS)
    chart = lines.chart(wander(rng, lines.size, [], (index, height)))
    role, name, when = chart.point(lines.order[0], index), lines.asked[0], lines.when(index)
    return Problem(
        **lines.fields(chart, when=when),
        answer=Answer("integer", height * lines.unit),
        annotation=CenterOf(role),
        prompt_keys=precision(rng),
        solution=[
            Step(f"Find the marker for {name} above {when}.", role, Axes.numeral("x", index)),
            reading(chart, "y", "It lies", height * lines.unit, role),
        ],
        fitting=[chart.series[name][index]],
        reader=reader("y", role, lines.unit),
    )


@line_chart(
    levels=LEVELS,
    shortcuts=[Shortcut("a step at the highest point", partial(_at_the_peak, before=1), 0.35)],
    families=["ranking", "formula_evaluation"],
)
def steepest_step(rng: Draw, params: Params) -> Problem:
    """Find where a line changes most from one point to the next."""
    lines = _Lines(rng, params, 1, numbered=True)
    sizes, index = _one_greatest(rng, lines.size - 1, rng.integer(6, 8), 1)
    chart, name = lines.chart(stepping(rng, sizes)), lines.asked[0]
    role, values = chart.step(lines.order[0], index), chart.series[name]
    changes = [int(b - a) for a, b in pairwise(values)]
    greatest = max(map(abs, changes))
    signed = listed([f"{change:+}".replace("-", "−") if change else "0" for change in changes])
    span = f"from {lines.when(index)} to {lines.when(index + 1)}"
    return Problem(
        **lines.fields(chart, [role]),
        answer=Answer("integer", int(lines.times[index])),
        annotation=SegmentOf(role),
        solution=[
            Step(f"The line for {name} reads {listed(values)}.", chart.point(lines.order[0])),
            Step(f"Its changes are {signed}.", chart.step(lines.order[0])),
            Step(f"The greatest in size is {greatest}, {span}.", role, Axes.numeral("x", index)),
        ],
        fitting=[int(lines.times[i]) for i, own in enumerate(changes) if abs(own) == greatest],
    )


@line_chart(levels=PAIR_LEVELS, families=["counting", "comparison"])
def crossings(rng: Draw, params: Params) -> Problem:
    """Count the times that two lines cross."""
    lines = _Lines(rng, params, 2)
    least, side = rng.by_level(3, 2, 2, 2, 1), rng.choice((-1, 1))
    sizes = [rng.integer(least, least + 3) for _ in lines.times]
    places, count = rng.shuffled(range(lines.size - 1)), rng.decide(range(6))
    places = sorted(places[:count])
    signs = [side * (-1) ** sum(place < i for place in places) for i in range(lines.size)]
    chart = lines.chart(*apart(rng, [a * b for a, b in zip(signs, sizes, strict=True)]))
    (one, two), gaps = lines.order[:2], lines.gaps(chart)
    roles = [chart.step(one, place) for place in places]
    upper, lower = lines.asked[::side]
    solution = [Step(f"{upper} starts above {lower}.", chart.point(one, 0), chart.point(two, 0))]
    for i, role in zip(places, roles, strict=True):
        span = f"Between {lines.when(i)} and {lines.when(i + 1)}"
        solution.append(Step(f"{span}, {lines.asked[gaps[i + 1] < 0]} moves on top.", role))
    times = {0: "never cross", 1: "cross once"}.get(count, f"cross {count} times")
    return Problem(
        **lines.fields(chart, roles),
        answer=Answer("integer", count),
        annotation=SetOf(partial(AnchorOf, anchor=f"crossing_{two}"), roles),
        solution=[*solution, Step(f"It stays on top to the end, so the lines {times}.")],
        fitting=[sum(a * b < 0 for a, b in pairwise(gaps))],
    )


@line_chart(
    levels=PAIR_LEVELS,
    shortcuts=[Shortcut("the highest point", _at_the_peak, 0.4)],
    families=["ranking", "formula_evaluation"],
)
def widest_gap(rng: Draw, params: Params) -> Problem:
    """Find where two lines are furthest apart."""
    lines = _Lines(rng, params, 2, numbered=True)
    sizes, index = _one_greatest(rng, lines.size, rng.integer(7, 8), 2)
    side, turn = rng.choice((-1, 1)), rng.integer(1, lines.size) if rng.level > 1 else 0
    chart = lines.chart(
        *apart(rng, [s * (side if i < turn else -side) for i, s in enumerate(sizes)])
    )
    gaps, pair = [abs(gap) for gap in lines.gaps(chart)], lines.order[:2]
    roles = [chart.point(i, index) for i in pair]
    high, low = sorted((chart.series[name][index] for name in lines.asked), reverse=True)
    between = f"From the left, the gaps between {listed(lines.asked)} are {listed(gaps)}."
    return Problem(
        **lines.fields(chart),
        answer=Answer("integer", int(lines.times[index])),
        annotation=SetOf(CenterOf, roles),
        solution=[
            Step(between, *map(chart.point, pair)),
            Step(f"The widest is {high} − {low} = {high - low}, at {lines.when(index)}.", *roles),
        ],
        fitting=[int(lines.times[i]) for i, gap in enumerate(gaps) if gap == max(gaps)],
    )
