"""Questions about plots with two value axes."""

from collections.abc import Mapping
from itertools import pairwise, product
from operator import gt
from typing import Any

from graticule import Draw, Found, Posed, SceneKind, Shortcut, Step, asking
from graticule_catalogue.charts._counts import count_places, marker_total, tally
from scenes.charts.chart import HEIGHTS
from scenes.charts.dual_axis import LEVELS, DualAxis, Level, read_dual_axis, setting
from scenes.charts.studies import passing, trend
from scenes.meaning.search import redrawn, until
from scenes.meaning.words import listed

SCENE = [
    "The plot has two vertical axes, and its legend says which one each series uses. Every marker "
    "is centred on a horizontal grid line.",
    "In this dual-axis plot, each series is read against the axis that the legend names. All "
    "markers lie exactly on horizontal grid lines.",
    "Each series here belongs to the left or the right scale, as the legend shows, and each of its "
    "values falls exactly on a grid line.",
]
dual_axis = SceneKind(
    "charts",
    "dual_axis",
    reread=read_dual_axis,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/point[*]": "data marker in the plot/data markers"},
)


def _close_values(rng: Draw, level: Level) -> Posed:
    """The right-hand series comes first, and the left-hand one keeps near it in value."""
    chart = setting(rng, level, overlapping=True)
    left, right = chart.asked
    first, second = rng.shuffled(chart.asked)
    wide, outcomes = chart.side(left), passing(rng, level.places)

    def draw() -> dict[str, list[int]]:
        line, near = trend(rng, level.places, HEIGHTS), []
        for height, greater in zip(line, outcomes, strict=True):
            value, way = chart.side(right).value(height), 1 if greater == (first == left) else -1
            free = [h for h in HEIGHTS[::way] if h != height and (wide.value(h) - value) * way > 0]
            near.append(rng.choice(free[: level.near]))
        return {right: line, left: near}

    # Counting the markers that are drawn higher would otherwise be right twice as often as chance.
    lines = until(
        draw,
        lambda drawn: (
            sum(map(gt, drawn[first], drawn[second])) != sum(outcomes) or not rng.below(3)
        ),
    )
    return Posed(chart.plot(rng, lines), {"first": first, "second": second})


def _drawn_higher(facts: Mapping[str, Any]) -> list[int]:
    first, second = (facts["heights"][facts[name]] for name in ("first", "second"))
    return [sum(map(gt, first, second))]


@dual_axis.task(
    asking(
        "At how many of the plotted ${place}s is the value of $first greater than that of $second?",
        "Count the plotted ${place}s at which $first has a greater value than $second.",
        "Compare the values of $first and $second at each plotted $place. How often is that of "
        "$first the greater?",
    ),
    sample=_close_values,
    shortcuts=[Shortcut("the marker drawn higher", _drawn_higher, ceiling=0.12)],
    families=["comparison", "counting"],
)
def count_greater(plot: DualAxis, first: str, second: str) -> Found:
    """Count the places at which a series exceeds one that is read on the other axis."""
    found = count_places(plot, first, second, gt, f"have {first} greater")
    return found.after(Step(plot.scale_of(first)), Step(plot.scale_of(second)))


def _gated(rng: Draw, level: Level) -> Posed:
    chart, count = setting(rng, level, overlapping=False), level.places
    gate, added = rng.shuffled(chart.asked)
    side, limit = chart.side(gate), rng.integer(7, 13)
    chosen = sorted(rng.sample(range(count), rng.integer(max(2, count // 3), (count + 1) // 2)))

    def draw() -> dict[str, list[int]]:
        line, gates = trend(rng, count, HEIGHTS), []
        for j, height in enumerate(line):
            way = 1 if (j in chosen) == (side.step > 0) else -1
            near = (limit + way * n for n in range(1, level.near + 2))
            gates.append(rng.choice([h for h in near if h in HEIGHTS and h != height]))
        return {added: line, gate: gates}

    lines = redrawn(rng, draw, lambda lines: sum(lines[added][j] for j in chosen))
    return Posed(chart.plot(rng, lines), {"added": added, "gate": gate, "limit": side.value(limit)})


@dual_axis.task(
    asking(
        "Take only the plotted ${place}s at which the value of $gate is greater than $limit. What "
        "is the total of the values of $added at those ${place}s?",
        "Add up the values of $added at every plotted $place where the value of $gate exceeds "
        "$limit.",
        "At some of the plotted ${place}s, $gate has a value of more than $limit. Find the sum of "
        "the values of $added there.",
    ),
    sample=_gated,
    families=["filtering", "aggregation"],
)
def total_where(plot: DualAxis, added: str, gate: str, limit: int) -> Found:
    """Total one axis's series over the places where the other's passes a limit."""
    kept = [j for j, value in enumerate(plot.series[gate]) if value > limit]
    found = marker_total(plot, product([added], kept), f"marker of {added}", f"{added} there")
    above = f"It exceeds {limit} at {listed(map(plot.when, kept))}."
    gates = (plot.point(gate, j) for j in kept)
    return found.after(Step(f"{plot.scale_of(gate)} {above}", *gates), Step(plot.scale_of(added)))


def _in_step(rng: Draw, level: Level) -> Posed:
    """Both series move at every step, and are never so far apart that they could not move alike."""
    chart, count = setting(rng, level, overlapping=False), level.places - 1
    first, second = rng.shuffled(chart.asked)
    sense = chart.side(first).step * chart.side(second).step
    moves = [*product(range(-level.near - 1, level.near + 2), repeat=2)]
    one, other = ([height] for height in rng.sample(HEIGHTS[4:-4], 2))
    for together in passing(rng, count, range(count // 6, count - count // 6 + 1)):
        way = sense if together else -sense
        ends = ((one[-1] + a, other[-1] + b) for a, b in moves if a * b * way > 0)
        a, b = rng.choice([(a, b) for a, b in ends if {a, b} <= {*HEIGHTS} and 0 < abs(a - b) < 12])
        one.append(a)
        other.append(b)
    return Posed(chart.plot(rng, {first: one, second: other}), {"first": first, "second": second})


def _rises_of_one(facts: Mapping[str, Any]) -> list[int]:
    return [sum(after > before for before, after in pairwise(facts["series"][facts["first"]]))]


@dual_axis.task(
    asking(
        "From one plotted $place to the next, how many times do the values of $first and $second "
        "move the same way, both increasing or both decreasing?",
        "Count the steps between neighbouring plotted ${place}s in which the values of $first and "
        "$second either both grow or both shrink.",
        "Over each step from a plotted $place to the next, compare the change in the value of "
        "$first with that in $second. How often do they have the same sign?",
        annotation="the marker of $first at the end of each step that you counted",
    ),
    sample=_in_step,
    shortcuts=[Shortcut("the rises of one series", _rises_of_one, ceiling=0.15)],
    families=["comparison", "logical_composition", "counting"],
)
def moves_together(plot: DualAxis, first: str, second: str) -> Found:
    """Count the steps in which series on different axes change in the same direction."""
    steps, ways = [], {}
    for name in (first, second):
        ways[name] = ["grows" if b > a else "shrinks" for a, b in pairwise(plot.series[name])]
        text = f"{plot.scale_of(name)} Step by step, its value {listed(ways[name])}."
        steps.append(Step(text, plot.point(name)))
    alike = [j for j, (a, b) in enumerate(zip(*ways.values(), strict=True), 1) if a == b]
    roles = [plot.point(first, j) for j in alike]
    steps.append(Step(f"They agree on the steps to: {listed(map(plot.when, alike))}.", *roles))
    return tally("marker", roles, *steps, dots=True)
