"""Questions about scatter plots and bubble charts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Shown,
    Step,
    Told,
    asking,
    listed,
)
from graticule_catalogue.charts._counts import despite, worked
from scenes.charts.clouds import BUBBLE_LEVELS, LETTERED_LEVELS, LEVELS, TREND_LEVELS, Cloud, Level
from scenes.charts.scatter_plot import Dot, ScatterPlot, read_scatter
from scenes.charts.statistical import GRIDS
from scenes.meaning.search import misleading, redrawn, until

SCENE = [
    "In this scatter plot, x runs across and y up. Each point's x and y lie $precision.",
    "The picture shows a scatter plot of y (up) against x (across). Every coordinate of a point "
    "is $precision.",
    "Call the plot's horizontal value x and its vertical value y. Along each axis, every point is "
    "centred $precision.",
]
scatter_plot = SceneKind(
    "charts",
    "scatter_plot",
    reread=read_scatter,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/dot[*]": "data marker in the plot/data markers"},
)


class Window(NamedTuple):
    left: int
    right: int
    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.left} < x < {self.right} and {self.low} < y < {self.high}"

    def holds(self, dot: Dot) -> bool:
        return self.left < dot.x < self.right and self.low < dot.y < self.high


def _points(cloud: Cloud) -> Told:
    return Told(cloud.asked, f"{cloud.asked} points".strip())


def _roles(dots: Iterable[Dot]) -> list[str]:
    return [dot.role for dot in dots]


def _windowed(rng: Draw, cloud: Cloud, fewest: int) -> tuple[ScatterPlot, Window]:
    """A window with its sides on grid lines, and a plot with an evenly drawn number inside."""
    grid, each = cloud.level.grid, cloud.level.each
    lines = grid.steps // grid.line
    side = round((0.8 if grid.large else 0.65) * lines)
    left, low = (grid.line * rng.integer(1, lines - side - 1) for _ in range(2))
    right, high = left + grid.line * side, low + grid.line * side
    window = Window(left * cloud.x_unit, right * cloud.x_unit, *map(cloud.plot.value, (low, high)))
    inside = rng.decide(range(6 * each // 10 if grid.large else fewest, each - each // 5))
    regions = [window.holds] * inside + [lambda dot: not window.holds(dot)] * (each - inside)
    return cloud.scattered(rng, regions), window


def _with_window(rng: Draw, level: Level) -> Posed:
    cloud = Cloud(rng, level, spread=0.6)
    plot, window = _windowed(rng, cloud, level.each // 5)
    return Posed(plot, {"points": _points(cloud), "window": window})


@scatter_plot.task(
    asking(
        "How many of the $points have $window? One on a boundary does not count.",
        "Count the $points that lie strictly inside the region where $window.",
        "For how many of the $points is it true that $window? The inequalities are strict.",
    ),
    sample=_with_window,
    families=["filtering", "counting", "logical_composition"],
)
def count_in_window(plot: ScatterPlot, points: str, window: Window) -> Found:
    """Count the points of one series within limits on both axes."""
    dots = [Entity(dot, dot, dot.role) for dot in plot.of(points)]
    return (
        Entities(dots, "point", f"the {points} points".replace("  ", " "), mark=CenterOf)
        .where(lambda dot: window.left < dot.x < window.right, "are within the limits on x")
        .where(lambda dot: window.low < dot.y < window.high, "are also within those on y")
        .count()
    )


def _by_distance(plot: ScatterPlot, series: str) -> list[Dot]:
    return sorted(plot.of(series), key=lambda dot: -abs(plot.residual(dot)))


def _extremes(dots: Iterable[Sequence[Any]]) -> list[list[int]]:
    order = sorted(dots, key=lambda dot: dot[1])
    return [[*order[0][:2]], [*order[-1][:2]]]


def _with_trend(rng: Draw, level: Level) -> Posed:
    """One point of the series lies at the edge of the cloud, and the rest a step or more within."""
    cloud = Cloud(rng, level, spread=0.27)
    cloud.plot = plot = replace(cloud.plot, trend=tuple(map(cloud.plot.value, cloud.line)))
    edge, lead = plot.unit * (cloud.reach - 0.5), plot.unit * (1 if level.points > 12 else 1.5)
    regions = [lambda dot: abs(plot.residual(dot)) >= edge]
    regions += [lambda dot: abs(plot.residual(dot)) <= edge - lead] * (level.each - 1)

    def farthest(plot: ScatterPlot) -> list[int]:
        return [*_by_distance(plot, cloud.asked)[0][:2]]

    answer = misleading(
        rng, farthest, lambda drawn: _extremes(drawn.of(cloud.asked)), level.each // 2
    )
    plot = redrawn(rng, lambda: cloud.scattered(rng, regions), answer)
    return Posed(plot, {"points": _points(cloud)})


def _highest_or_lowest(facts: Mapping[str, Any]) -> list[list[int]]:
    return _extremes(dot for dot in facts["dots"] if facts["points"].startswith(dot[2]))


@scatter_plot.task(
    asking(
        "Which of the $points is farthest from the sloping line, measured vertically?",
        "The sloping line is a model's prediction of y. For which of the $points is it most wrong, "
        "in either direction?",
        "Of the $points, which has the largest vertical distance above or below the sloping line?",
        answer=["its coordinates on the axes, as [x, y]"],
        annotation=["the centre of that point", "that point"],
        example=[[4, 7], [35, 120], [18, 26]],
    ),
    sample=_with_trend,
    levels=TREND_LEVELS,
    shortcuts=[Shortcut("the highest or lowest point", _highest_or_lowest, ceiling=0.1)],
    families=["filtering", "comparison", "ranking"],
)
def largest_residual(plot: ScatterPlot, points: str) -> Found:
    """Give the point of one series that is farthest from a line."""
    rivals = _by_distance(plot, points)[:3]
    gaps = listed(f"{dot} by about {abs(plot.residual(dot)):.1f}" for dot in rivals)
    winner = rivals[0]
    steps = [
        Step("Compare each point with the line straight above or below it.", "**/trend"),
        Step(f"Those that miss it most are {gaps}.", *_roles(rivals)),
        Step(f"The farthest is {winner}.", winner.role),
    ]
    return Found(Answer("integer_list", [winner.x, winner.y]), CenterOf(winner.role), steps)


def _with_limit(rng: Draw, level: Level) -> Posed:
    """Beyond the limit, one point has the median to itself, with as many above it as below."""
    cloud, grid = Cloud(rng, level, spread=0.6), level.grid
    lines, steps = grid.steps // grid.line, grid.steps
    start = grid.line * rng.integer(lines // 5, lines // (3 if grid.large else 2))
    middle = round((steps / 2 + cloud.middle((start + steps) / 2)) / 2)
    median = cloud.plot.value(rng.decide(range(middle - steps // 10, middle + steps // 10 + 1)))
    limit, half = start * cloud.x_unit, max(1, (level.each - 1) * (steps - start) // (2 * steps))
    regions = [lambda dot: dot.x > limit and dot.y == median]
    regions += [lambda dot: dot.x > limit and dot.y > median] * half
    regions += [lambda dot: dot.x > limit and dot.y < median] * half
    regions += [lambda dot: dot.x <= limit] * (level.each - len(regions))
    fair = despite(rng, lambda _: median, _of_every_series, 30, limit=limit)
    plot = until(lambda: cloud.scattered(rng, regions), fair)
    return Posed(plot, {"points": _points(cloud), "limit": limit})


def _of_every_series(facts: Mapping[str, Any]) -> list[int]:
    heights = sorted(y for x, y, *_ in facts["dots"] if x > facts["limit"])
    return [heights[len(heights) // 2]] if facts["series"] else []


@scatter_plot.task(
    asking(
        "What is the median y of the $points whose x is greater than $limit?",
        "Keep only the $points with x > $limit. What is the median of their y values?",
        "Among the $points strictly to the right of x = $limit, find the median value of y.",
        answer=["that median, as a number with no unit", "the median, as a number alone"],
        annotation=["the point that has the median value"],
        example=[7, 26, 85, 240],
    ),
    sample=_with_limit,
    shortcuts=[Shortcut("every series", _of_every_series, ceiling=0.04)],
    families=["filtering", "ranking", "aggregation"],
)
def conditional_median(plot: ScatterPlot, points: str, limit: int) -> Found:
    """Find the median height of one series' points beyond a limit."""
    dots = sorted((dot for dot in plot.of(points) if dot.x > limit), key=lambda dot: dot.y)
    middle = dots[len(dots) // 2]
    steps = [
        Step(f"Those with x > {limit} are {listed(sorted(dots))}.", *_roles(dots)),
        Step(f"In order, their {len(dots)} values of y are {listed(dot.y for dot in dots)}."),
        Step(f"The middle one is {middle.y}.", middle.role),
    ]
    return Found(Answer("integer", middle.y), CenterOf(middle.role), steps)


def _beaters(plot: ScatterPlot, side: int) -> dict[Dot, Dot | None]:
    """For each dot, one that is higher and further to a side, if there is any."""
    return {
        dot: next((far for far in plot.dots if far.y > dot.y and side * (far.x - dot.x) > 0), None)
        for dot in plot.dots
    }


def _with_trade_off(rng: Draw, level: Level) -> Posed:
    cloud = Cloud(rng, level, spread=0.12)
    side = 1 if cloud.line[0] > cloud.line[1] else -1

    def unbeaten(plot: ScatterPlot) -> set[str] | None:
        letters = {dot.letter for dot, rival in _beaters(plot, side).items() if not rival}
        return letters if len(letters) < level.points else None

    plot = redrawn(rng, lambda: cloud.scattered(rng), unbeaten)
    return Posed(plot, {"side": Told(side, "greater" if side > 0 else "smaller")})


@scatter_plot.task(
    asking(
        "A point is beaten if another has both a strictly $side x and a strictly greater y. Which "
        "points are not beaten?",
        "For which points is there no other point with both a strictly $side x and a strictly "
        "greater y?",
        "Cross out each point for which some other has a $side x and also a greater y (equal "
        "values do not count). Which points are left?",
        answer=["the list of their letters", "their letters, as a list in any order"],
        annotation=["the centre of each of those points"],
        example=[["A", "C"], ["B", "D", "E"], ["C"]],
    ),
    sample=_with_trade_off,
    levels=LETTERED_LEVELS,
    families=["comparison", "logical_composition", "spatial_relations"],
)
def pareto_front(plot: ScatterPlot, side: int) -> Found:
    """List the points that no other beats on both axes."""
    beaters = sorted(_beaters(plot, side).items(), key=lambda pair: pair[0].letter)
    front = [dot for dot, rival in beaters if not rival]
    beaten = {dot: rival for dot, rival in beaters if rival}
    pairs = listed(f"{dot} by {rival}" for dot, rival in beaten.items())
    steps = [
        Step(f"From each point, look above it and to its {'right' if side > 0 else 'left'}."),
        Step(f"These are beaten: {pairs}.", *_roles(beaten)),
        Step(f"That leaves {listed(front)}.", *_roles(front)),
    ]
    answer = Answer("label_set", [dot.letter for dot in front])
    return Found(answer, SetOf(CenterOf, _roles(front)), steps)


def _with_bubbles(rng: Draw, level: Level) -> Posed:
    plot, window = _windowed(rng, Cloud(rng, level, spread=1), 2)
    return Posed(plot, {"window": window})


@scatter_plot.task(
    asking(
        "Each bubble has one of the values in the key, shown by its size. What is the total value "
        "of the bubbles whose centres have $window? The inequalities are strict.",
        "The key gives the value of each size of bubble. Add up the values of those centred "
        "strictly inside the region where $window.",
        "A bubble is worth the number beside the circle of its size in the key. What are those "
        "with $window worth in all? A centre on a boundary does not count.",
    ),
    sample=_with_bubbles,
    levels=BUBBLE_LEVELS,
    families=["filtering", "matching", "aggregation"],
)
def bubble_total(plot: ScatterPlot, window: Window) -> Found:
    """Add up the bubbles in a region, by a key to their sizes."""
    inside = [*filter(window.holds, plot.dots)]
    bubbles = [Entity(dot, dot.size, dot.role) for dot in inside]
    first = Step(f"The bubbles with {window} are at {listed(inside)}.", *_roles(inside))
    return Entities(bubbles, "bubble", "their values from the key").total().after(first)


def _by_height_alone(facts: Mapping[str, Any]) -> list[list[int]]:
    middle, dots = sum(facts["trend"]) / 2, [Dot(*dot) for dot in facts["dots"]]
    low = sum(dot.series == facts["upper"] and dot.y < middle for dot in dots)
    return [[low, sum(dot.series == facts["lower"] and dot.y > middle for dot in dots)]]


def _with_boundary(rng: Draw, level: Level) -> Posed:
    """Every point is a step or more from the line, so that its marker is clear of it."""
    cloud, each = Cloud(rng, level, spread=0.6), level.each
    cloud.plot = plot = replace(cloud.plot, trend=tuple(map(cloud.plot.value, cloud.line)))
    given = {"upper": cloud.asked, "lower": next(s for s in plot.series if s != cloud.asked)}
    pairs = [*product(range(1 + each // 5, each // 2 + 2), repeat=2)]
    misses, alarms = rng.decide(pairs)
    fair = despite(rng, lambda _: [misses, alarms], _by_height_alone, len(pairs), **given)
    above, below = (lambda dot, way=way: way * plot.residual(dot) >= plot.unit for way in (1, -1))
    regions = [below] * misses + [above] * (each - misses + alarms) + [below] * (each - alarms)
    return Posed(until(lambda: cloud.scattered(rng, regions), fair), given)


@scatter_plot.task(
    asking(
        "A classifier calls every point above the sloping line $upper, and every point below it "
        "$lower. How many $upper points does it get wrong, and how many $lower points?",
        "The sloping line is meant to have all of $upper above it and all of $lower below. Count "
        "the points of each series that are on the wrong side.",
        "Points over the sloping line are predicted to be $upper, and those under it $lower. How "
        "many points of each series are misclassified?",
        answer="the two counts, as [wrong $upper points, wrong $lower points]",
        annotation="the centre of each point that is on the wrong side",
        example=[[1, 2], [3, 0], [7, 12]],
    ),
    sample=_with_boundary,
    levels=[*map(Level, GRIDS, (8, 12, 16, 24, 30, 74, 150, 270, 420, 600), [2] * 10)],
    shortcuts=[Shortcut("a level line in its place", _by_height_alone, ceiling=0.03)],
    families=["matching", "spatial_relations", "counting"],
)
def misclassified(plot: ScatterPlot, upper: str, lower: str) -> Found:
    """Count the points of each series that a line puts in the wrong class."""
    misses = [dot for dot in plot.of(upper) if plot.residual(dot) < 0]
    alarms = [dot for dot in plot.of(lower) if plot.residual(dot) > 0]
    steps = [
        Step(f"These {upper} points are below the line: {listed(misses)}.", *_roles(misses)),
        Step(f"These {lower} points are above it: {listed(alarms)}.", *_roles(alarms)),
        Step(f"The counts are {len(misses)} and {len(alarms)}."),
    ]
    counts, roles = [len(misses), len(alarms)], _roles(misses + alarms)
    found = worked(counts, roles, *steps, among="**/dot[*]", dots=True)
    return found.adding(evidence=[Shown("**/trend")])
