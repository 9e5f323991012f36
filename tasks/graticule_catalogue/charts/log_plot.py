"""Questions about plots with a logarithmic axis."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from graticule import Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking
from graticule_catalogue.charts._counts import count_places, despite, marker_total, worked
from scenes.charts.log_plot import GAP, LEVELS, Level, LogPlot, read_log_plot, setting
from scenes.charts.studies import passing, trend
from scenes.meaning.search import redrawn
from scenes.meaning.words import added, listed

SCENE = [
    "The vertical axis of this plot is logarithmic. Every marker is centred on a horizontal grid "
    "line, so its value is a single digit times a power of ten.",
    "This is a semi-log plot, with grid lines at 1 to 9 times each power of ten. Each marker lies "
    "exactly on one of them.",
    "The plot has a logarithmic scale, ruled at 1 to 9 times each power of ten. All plotted "
    "values fall exactly on those lines.",
]
GRID = Step("Above each power of ten, the grid lines stand for 2, 3, 4… times that power.")
log_plot = SceneKind(
    "charts",
    "log_plot",
    reread=read_log_plot,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/point[*]": "data marker in the plot/data markers"},
)


def _misread(value: int) -> float:
    """A value, if the axis ran evenly from each power of ten to the next."""
    log = math.log10(value)
    return float(10 ** int(log) * (1 + 9 * (log % 1)))


def _linear_total(facts: Mapping[str, Any]) -> list[int]:
    return [round(sum(map(_misread, facts["terms"])))]


def _rounded_total(facts: Mapping[str, Any]) -> list[int]:
    return [sum(10 ** round(math.log10(value)) for value in facts["terms"])]


def _stretch(rng: Draw, level: Level) -> Posed:
    chart, count = setting(rng, level), max(level.places // 2, level.places - 7)
    names, heights = rng.sample(chart.names, 1 + level.places // 30), [*chart.rungs]
    first = rng.integer(0, level.places - count)
    span = range(first, first + count)

    def draw() -> LogPlot:
        return chart.plot(rng, {names[0]: trend(rng, level.places, heights)})

    def terms(plot: LogPlot) -> list[int]:
        return [plot.series[name][j] for name, j in product(names, span)]

    def total(plot: LogPlot) -> int | None:
        """A few markers would too often all lie on the numbered lines."""
        values = terms(plot)
        return None if sum(values) in _rounded_total({"terms": values}) else sum(values)

    plot = redrawn(rng, draw, total)
    words = f"from {plot.when(first)} to {plot.when(span[-1])}"
    given = {"names": Told(names, listed(names)), "span": Told(span, words)}
    return Posed(plot, given, facts={"terms": terms(plot)})


@log_plot.task(
    asking(
        "What is the sum of all the plotted values of $names $span, both included?",
        "Add up the values at all the markers of $names $span inclusive.",
        "Read each marker of $names $span, including both ends. What is their total?",
    ),
    sample=_stretch,
    shortcuts=[
        Shortcut("each decade read as linear", _linear_total, ceiling=0.02),
        Shortcut("the nearest powers of ten", _rounded_total, ceiling=0.02),
    ],
    families=["direct_retrieval", "aggregation"],
)
def total_over(plot: LogPlot, names: Sequence[str], span: range) -> Found:
    """Total a stretch of some series that are plotted on a logarithmic axis."""
    return marker_total(plot, product(names, span), "marker", listed(names, "and then")).after(GRID)


def _as_linear(facts: Mapping[str, Any]) -> list[int]:
    highs, lows = (map(_misread, facts["series"][facts[name]]) for name in ("first", "second"))
    return [sum(high >= facts["factor"] * low for high, low in zip(highs, lows, strict=True))]


def _near_a_factor(rng: Draw, level: Level) -> Posed:
    chart = setting(rng, level)
    (first, second), rungs = rng.sample(chart.names, 2), chart.rungs
    factor = rng.choice((3, 4, 5) if level.decades < 4 else (4, 5, 6, 15, 20, 30))

    def beside(low: int, reaches: bool) -> list[int]:
        """The heights on one side of the factor, from the nearest."""
        free = (height for height in rungs if abs(height - low) >= GAP)
        side = [height for height in free if (rungs[height] >= factor * rungs[low]) == reaches]
        return side if reaches else side[::-1]

    lows = [low for low in rungs if factor * rungs[low] <= max(rungs.values())]
    given = {"first": first, "second": second, "factor": factor}
    passes, lucky = passing(rng, level.places), not rng.below(2 * level.places)
    for _ in range(20):  # on the smallest axes, some counts cannot be misread
        line = trend(rng, level.places, lows)
        highs = [rng.choice(beside(*pair)[:2]) for pair in zip(line, passes, strict=True)]
        plot = chart.plot(rng, {second: line, first: highs})
        if (_as_linear(vars(plot) | given) == [sum(passes)]) == lucky:
            break
    return Posed(plot, given)


@log_plot.task(
    asking(
        "At how many of the plotted ${place}s is $first at least $factor times $second?",
        "Count the plotted ${place}s at which the ratio of $first to $second is $factor or more.",
        "Divide the value of $first by that of $second at each plotted $place. How many of the "
        "results are at least $factor?",
    ),
    sample=_near_a_factor,
    shortcuts=[Shortcut("each decade read as linear", _as_linear, ceiling=0.1)],
    families=["formula_evaluation", "comparison", "counting"],
)
def count_ratio(plot: LogPlot, first: str, second: str, factor: int) -> Found:
    """Count the places at which one series is at least some multiple of another."""
    wording = f"have a ratio of at least {factor}"
    return count_places(plot, first, second, lambda a, b: a >= factor * b, wording).after(GRID)


def _by_decade(plot: LogPlot) -> dict[int, dict[str, list[int]]]:
    """For the power of ten at the foot of each decade, the places of each series within it."""
    return {
        foot: {
            name: [j for j, value in enumerate(line) if foot <= value < 10 * foot]
            for name, line in plot.series.items()
        }
        for foot in (10**power for power in plot.powers[:-1])
    }


def _decade_counts(plot: LogPlot) -> list[int]:
    return [sum(map(len, places.values())) for places in _by_decade(plot).values()]


def _powers_counted_below(facts: Mapping[str, Any]) -> list[list[int]]:
    values = [value for line in facts["series"].values() for value in line]
    decades = pairwise(10**power for power in facts["powers"])
    return [[sum(foot < value <= top for value in values) for foot, top in decades]]


def _over_decades(rng: Draw, level: Level) -> LogPlot:
    chart = setting(rng, level)

    def draw() -> LogPlot:
        return chart.plot(rng, {chart.names[0]: trend(rng, level.places, [*chart.rungs])})

    plot: LogPlot = redrawn(rng, draw, despite(rng, _decade_counts, _powers_counted_below, 8))
    return plot


@log_plot.task(
    asking(
        "Sort all the plotted values, of every series, by order of magnitude. How many are in each "
        "decade of the axis? A power of ten belongs to the decade above it.",
        "Make a frequency table of all the series' markers, with a class from each power of ten on "
        "the axis up to, but not including, the next. What are the frequencies?",
        "For each band between neighbouring powers of ten on the axis, count the markers of all "
        "the series. One on a band's lower edge is in it, and one on its upper edge is not.",
        answer="the list of those counts, from the lowest decade up, with 0 for an empty one",
        annotation="the centre of each marker in the lowest decade that has any",
        example=[[3, 5], [4, 0, 8], [12, 20, 17, 11]],
    ),
    sample=_over_decades,
    shortcuts=[Shortcut("powers of ten counted below", _powers_counted_below, ceiling=0.04)],
    families=["filtering", "counting"],
)
def decade_counts(plot: LogPlot) -> Found:
    """Count the values of each order of magnitude."""
    steps, markers = [], []
    for foot, places in _by_decade(plot).items():
        roles = [plot.point(name, j) for name in places for j in places[name]]
        counts = added([f"{len(places[name])} of {name}" for name in places], len(roles))
        steps.append(Step(f"From {foot} to just under {10 * foot}, there are {counts}.", *roles))
        markers.append(roles)
    found = worked(_decade_counts(plot), next(filter(None, markers)), *steps, dots=True)
    return found.adding(facts={"powers": [*plot.powers]})
