"""Questions about plots with a logarithmic axis."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from graticule import (
    CenterOf,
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
from graticule_catalogue.charts._counts import count_places
from scenes.charts.log_plot import GAP, LEVELS, Level, LogPlot, read_log_plot, setting
from scenes.charts.studies import passing, trend
from scenes.meaning.search import redrawn
from scenes.meaning.words import listed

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


def _stretch(rng: Draw, level: Level) -> Posed:
    chart, count = setting(rng, level), max(level.places // 2, level.places - 7)
    names, heights = rng.sample(chart.names, 1 + level.places // 30), [*chart.rungs]
    first = rng.integer(0, level.places - count)
    span = range(first, first + count)
    plot = redrawn(
        rng,
        lambda: chart.plot(rng, {names[0]: trend(rng, level.places, heights)}),
        lambda plot: sum(plot.series[name][j] for name, j in product(names, span)),
    )
    words = f"from {plot.when(first)} to {plot.when(span[-1])}"
    return Posed(plot, {"names": Told(names, listed(names)), "span": Told(span, words)})


@log_plot.task(
    asking(
        "What is the sum of all the plotted values of $names $span, both included?",
        "Add up the values at all the markers of $names $span inclusive.",
        "Read each marker of $names $span, including both ends. What is their total?",
    ),
    sample=_stretch,
    families=["direct_retrieval", "aggregation"],
)
def total_over(plot: LogPlot, names: Sequence[str], span: range) -> Found:
    """Total a stretch of some series that are plotted on a logarithmic axis."""
    markers = [
        Entity((name, j), plot.series[name][j], plot.point(name, j), plot.when(j))
        for name, j in product(names, span)
    ]
    return Entities(markers, "marker", listed(names, "and then"), mark=CenterOf).total().after(GRID)


def _as_linear(facts: Mapping[str, Any]) -> list[int]:
    """The count, if the axis ran evenly from each power of ten to the next."""
    logs = (map(math.log10, facts["series"][facts[name]]) for name in ("first", "second"))
    highs, lows = ([10 ** int(log) * (1 + 9 * (log % 1)) for log in line] for line in logs)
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
