"""Questions about histograms."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from operator import mul
from statistics import fmean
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
from graticule_catalogue.charts._counts import worked
from scenes.charts.histogram import (
    LEVELS,
    Histogram,
    Level,
    random_histogram,
    read_histogram,
    reshaped,
)
from scenes.charts.statistical import GRIDS
from scenes.meaning.search import greatest, misleading, replaced, tuned, varied
from scenes.meaning.words import spoken_number

QUANTILES = {
    Fraction(1, 2): "median",
    Fraction(1, 4): "lower quartile",
    Fraction(3, 4): "upper quartile",
}
_AVERAGED = (5, 6, 8, 10, 12, 20, 30, 40, 50, 60)  # classes, at each level of a mean
SCENE = [
    "The picture shows a histogram. Every bar ends $precision.",
    "In this histogram, the top of each bar lies $precision.",
    "Use the histogram, in which each bar's height is $precision.",
]
histogram = SceneKind(
    "charts",
    "histogram",
    reread=read_histogram,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/bar[*]": "bar"},
)


def _with_range(rng: Draw, level: Level, *, density: bool = False) -> Posed:
    while True:
        plot = random_histogram(rng, level, density=density)
        low = plot.edges[0] + plot.width * rng.integer(0, level.divisions - level.asked)
        high = low + plot.width * level.asked
        if not (density and {low, high} <= {*plot.edges}):  # unequal classes, of which one is cut
            break
    widths = plot.overlaps(low, high)

    def change(plot: Histogram) -> Histogram:
        height = plot.value(rng.integer(1, level.grid.steps - 1))
        return replace(plot, heights=replaced(plot.heights, rng.choice([*widths]), height))

    def area(plot: Histogram) -> int:
        return sum(plot.heights[i] * width for i, width in widths.items())

    return Posed(varied(rng, plot, change, area), {"low": low, "high": high})


@histogram.task(
    asking(
        "How many observations are in the classes from $low to $high?",
        "What is the total frequency of the classes between $low and $high?",
        "Add up the frequencies of all the bars from $low to $high on the horizontal axis.",
    ),
    sample=_with_range,
    families=["filtering", "aggregation"],
)
def frequency_between(plot: Histogram, low: int, high: int) -> Found:
    """Add up the frequencies of a run of classes."""
    bars = [
        Entity(i, plot.heights[i], plot.bar(i), f"{plot.edges[i]}–{plot.edges[i + 1]}")
        for i in plot.overlaps(low, high)
    ]
    return Entities(bars, "bar", f"the bars from {low} to {high}").total()


def _whole_classes(facts: Mapping[str, Any]) -> list[int]:
    bars = zip(pairwise(facts["edges"]), facts["heights"], strict=True)
    return [sum((b - a) * top for (a, b), top in bars if a < facts["high"] and b > facts["low"])]


@histogram.task(
    asking(
        "Frequency is frequency density times width. Taking each class to be evenly spread, how "
        "many observations lie between $low and $high?",
        "The area of a bar, in the units of the axes, is its frequency. Estimate the number of "
        "observations from $low to $high, assuming an even spread within each class.",
        "Its heights are frequency densities: observations per unit of the horizontal axis. If "
        "they are spread evenly in each class, how many fall between $low and $high?",
        answer=["that number of observations", "the number, with no unit"],
        annotation=["the whole of each bar that lies at least partly in that range"],
        example=[48, 130, 410, 1250],
    ),
    sample=partial(_with_range, density=True),
    shortcuts=[Shortcut("whole classes", _whole_classes, ceiling=0.02)],
    families=["filtering", "aggregation", "formula_evaluation"],
)
def frequency_from_density(plot: Histogram, low: int, high: int) -> Found:
    """Find a frequency as an area, over unequal classes and parts of classes."""
    areas, steps = {}, []
    for i, width in plot.overlaps(low, high).items():
        left, height = max(low, plot.edges[i]), plot.heights[i]
        areas[plot.bar(i)] = width * height
        text = f"From {left} to {left + width} the density is {height}, which gives {width} × "
        steps.append(Step(f"{text}{height} = {width * height}.", plot.bar(i)))
    total = sum(areas.values())
    last = Step(f"In all there are {total} observations.")
    return worked(total, areas, *steps, last)


def _with_quantile(rng: Draw, level: Level) -> Posed:
    share, count = rng.choice([*QUANTILES]), level.divisions
    first, last = (int(count * (share + reach)) for reach in (-0.15, 0.14))
    among = range(max(1, first), min(count - 2, last) + 1)
    holding = misleading(
        rng,
        partial(Histogram.holding, share=share),
        lambda plot: greatest(dict(enumerate(plot.heights))),
        count,
    )
    plot = tuned(rng, random_histogram(rng, level), partial(reshaped, rng, level), holding, among)
    return Posed(plot, {"quantile": Told(share, QUANTILES[share])})


def _tallest(facts: Mapping[str, Any]) -> list[list[int]]:
    heights = dict(zip(pairwise(facts["edges"]), facts["heights"], strict=True))
    return [[*ends] for ends in greatest(heights)]


@histogram.task(
    asking(
        "Which class contains the $quantile of the data?",
        "If all the observations were put in order, in which class would the $quantile fall?",
        "Use cumulative frequencies to find the class that holds the $quantile.",
        answer=["the two ends of that class, as [lower, upper]"],
        annotation=["the bar of that class", "that class's bar"],
        example=[[10, 15], [24, 28], [60, 70]],
    ),
    sample=_with_quantile,
    shortcuts=[Shortcut("the tallest bar", _tallest, ceiling=0.08)],
    families=["aggregation", "ranking"],
)
def quantile_class(plot: Histogram, quantile: Fraction) -> Found:
    """Find the class that holds the median or a quartile."""
    if (index := plot.holding(quantile)) is None:
        raise NoAnswer("the quantile lies at the edge of a class")
    (low, high), totals = plot.classes[index], [*accumulate(plot.heights)]
    place, bar = float(quantile * totals[-1]), plot.bar(index)
    steps = [
        Step(f"The frequencies are {listed(plot.heights)}.", *map(plot.bar, range(len(totals)))),
        Step(f"Their running totals are {listed(totals)}."),
        Step(f"The {QUANTILES[quantile]} is {quantile} of the way through, at {place:g}."),
        Step(f"The running total first passes that in the class from {low} to {high}.", bar),
    ]
    return Found(Answer("integer_list", [low, high]), BoxOf(bar), steps)


def _midpoints(plot: Histogram) -> list[Fraction]:
    return [Fraction(low + high, 2) for low, high in plot.classes]


def _moment(plot: Histogram) -> Fraction:
    """The sum of the observations, were each at the midpoint of its class."""
    return sum(map(mul, _midpoints(plot), plot.heights), Fraction())


def _with_mean(rng: Draw, level: Level) -> Histogram:
    def rounded(plot: Histogram) -> int | None:
        hundredths = 100 * _moment(plot) / sum(plot.heights)
        return None if hundredths.denominator == 2 else round(hundredths)

    return varied(rng, random_histogram(rng, level), partial(reshaped, rng, level), rounded)


@histogram.task(
    asking(
        "Estimate the mean, taking every observation to be at the midpoint of its class.",
        "Use the class midpoints and their frequencies to estimate the mean of the data.",
        "If each observation lay at the centre of its class, what would their mean be?",
        answer="that mean, rounded to two decimal places, with no unit",
        annotation="the bar of every class",
        example=[12.75, 31.42, 108.06],
    ),
    sample=_with_mean,
    levels=[*map(Level, GRIDS, _AVERAGED, _AVERAGED)],
    shortcuts=[
        Shortcut("the middle of the axis", lambda facts: [fmean(facts["edges"])], ceiling=0.02),
        Shortcut("the tallest bar", lambda facts: [*map(fmean, _tallest(facts))], ceiling=0.02),
    ],
    families=["aggregation", "formula_evaluation"],
)
def grouped_mean(plot: Histogram) -> Found:
    """Estimate the mean from the classes' midpoints."""
    moment, count = _moment(plot), sum(plot.heights)
    mean, bars = float(round(moment / count, 2)), [*map(plot.bar, range(len(plot.heights)))]
    steps = [
        Step(f"The midpoints are {listed(map(spoken_number, _midpoints(plot)))}."),
        Step(f"Their frequencies are {listed(plot.heights)}, or {count} in all.", *bars),
        Step(f"The products of midpoint and frequency add up to {spoken_number(moment)}."),
        Step(f"The mean is {spoken_number(moment)} ÷ {count} = {mean:.2f}, to two places."),
    ]
    return Found(Answer("number", mean, tolerance=0.005), SetOf(BoxOf, bars), steps)
