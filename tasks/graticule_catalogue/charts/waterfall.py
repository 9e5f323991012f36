"""Questions about waterfall charts."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from graticule import Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from graticule_catalogue.charts._counts import despite, worked
from scenes.charts.waterfall import LEVELS, Level, Waterfall, random_waterfall, read_waterfall
from scenes.meaning.search import misleading, redrawn
from scenes.meaning.words import added

SCENE = [
    "In this waterfall chart, each floating bar is a change in a running total. Every bar ends "
    "$precision.",
    "The waterfall chart shows how a total went from its start to its end. Each bar's ends lie "
    "$precision.",
    "The picture shows a waterfall chart of increases and decreases, each of which ends "
    "$precision.",
]
waterfall = SceneKind(
    "charts",
    "waterfall",
    reread=read_waterfall,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/bar[*]": "bar"},
)


def _falls(chart: Waterfall) -> dict[int, int]:
    return {period: -change for period, change in chart.changes.items() if change < 0}


def _with_falls(rng: Draw, level: Level) -> Waterfall:
    def end(chart: Waterfall) -> int | None:
        falls = _falls(chart)
        mixed = level.changes // 2 <= len(falls) < level.changes
        return chart.totals[-1] + sum(falls.values()) if mixed else None

    answer = misleading(rng, end, lambda chart: [max(chart.totals)], level.grid.steps)
    return redrawn(rng, lambda: random_waterfall(rng, level), answer)


@waterfall.task(
    asking(
        "What would the final total be if none of the decreases had happened?",
        "Keep the starting total and every increase, but leave out all the decreases. What is the "
        "total at the end?",
        "If every decrease were cancelled and all else stayed the same, what would the End bar "
        "show?",
        answer=["that total, as a number with no unit", "the total, as a number alone"],
        annotation=["the bar of each decrease that is left out"],
        example=[14, 65, 180, 520],
    ),
    sample=_with_falls,
    shortcuts=[Shortcut("the highest total", lambda facts: [max(facts["totals"])], ceiling=0.02)],
    families=["filtering", "aggregation", "state_update"],
)
def end_without_decreases(chart: Waterfall) -> Found:
    """Find what the closing total would be with no decreases."""
    falls, totals = _falls(chart), chart.totals
    lost, roles = sum(falls.values()), [*map(chart.role, falls)]
    drops = listed(f"{totals[n - 1]} − {totals[n]} = {fall}" for n, fall in falls.items())
    steps = [
        Step(f"The End bar shows {totals[-1]}.", chart.role(len(totals))),
        Step(f"The decreases are {drops}, or {lost} in all.", *roles),
        Step(f"Without them it would be {totals[-1]} + {lost} = {totals[-1] + lost}."),
    ]
    return worked(totals[-1] + lost, roles, *steps)


def _material(chart: Waterfall, limit: int) -> list[int]:
    return [period for period, change in chart.changes.items() if abs(change) >= limit]


def _large_rises(facts: Mapping[str, Any]) -> list[list[int]]:
    ends = enumerate(pairwise(facts["totals"]), 1)
    return [[period for period, (before, after) in ends if after - before >= facts["limit"]]]


def _with_threshold(rng: Draw, level: Level) -> Posed:
    limit = random_waterfall(rng, level).unit * (level.grid.steps // 6 + rng.integer(1, 2))
    answer = despite(
        rng,
        lambda drawn: _material(drawn, limit) or None,
        _large_rises,
        2**level.changes,
        limit=limit,
    )
    return Posed(redrawn(rng, lambda: random_waterfall(rng, level), answer), {"limit": limit})


@waterfall.task(
    asking(
        "Any change of $limit or more, up or down, must be explained. Which changes must be?",
        "Which of the floating bars stand for a rise or a fall of at least $limit?",
        "In which periods did the total move by $limit or more, in either direction?",
        answer="the list of their numbers on the horizontal axis, in increasing order",
        annotation="each of those bars",
        example=[[1, 3], [2], [1, 2, 3]],
    ),
    sample=_with_threshold,
    shortcuts=[Shortcut("the increases alone", _large_rises, ceiling=0.03)],
    families=["formula_evaluation", "comparison", "filtering"],
)
def large_changes(chart: Waterfall, limit: int) -> Found:
    """List the changes, of either sign, that reach a size."""
    periods = _material(chart, limit)
    roles = [*map(chart.role, periods)]
    steps = [
        Step(f"From the start, the running total is {listed(chart.totals)}."),
        Step(f"So the floating bars are {listed(map(abs, chart.changes.values()))} long."),
        Step(f"These are at least {limit} long: {listed(periods)}.", *roles),
    ]
    return worked(periods, roles, *steps, among="**/bar[*]")


def _shortfalls(chart: Waterfall, reserve: int) -> dict[int, int]:
    return {n: reserve - chart.totals[n] for n in chart.changes if chart.totals[n] < reserve}


def _by_lower_ends(facts: Mapping[str, Any]) -> list[int]:
    return [sum(max(0, facts["reserve"] - min(ends)) for ends in pairwise(facts["totals"]))]


def _with_reserve(rng: Draw, level: Level) -> Posed:
    steps = level.grid.steps
    reserve = random_waterfall(rng, level).value(rng.integer(steps // 2, 3 * steps // 4))

    def total(chart: Waterfall) -> int | None:
        short = _shortfalls(chart, reserve)
        return sum(short.values()) if level.changes / 2 < len(short) < level.changes else None

    answer = despite(rng, total, _by_lower_ends, steps, reserve=reserve)
    return Posed(redrawn(rng, lambda: random_waterfall(rng, level), answer), {"reserve": reserve})


@waterfall.task(
    asking(
        "After each change, one penalty point is given for every unit by which the running total "
        "is below $reserve. How many points are given in all?",
        "The total is meant to stay at $reserve or more. Take its shortfall, if any, after each "
        "floating bar. What do the shortfalls add up to?",
        "For every change that leaves the running total under $reserve, note how far under it "
        "then is. What is the sum of those amounts?",
        answer="that sum, as a number with no unit",
        annotation="each floating bar after which the total is below $reserve",
        example=[6, 25, 90, 340],
    ),
    sample=_with_reserve,
    shortcuts=[Shortcut("the lower end of every bar", _by_lower_ends, ceiling=0.03)],
    families=["state_update", "filtering", "aggregation"],
)
def total_shortfall(chart: Waterfall, reserve: int) -> Found:
    """Add up how far the running total is below a reserve after each change."""
    short = _shortfalls(chart, reserve)
    total, roles = sum(short.values()), [*map(chart.role, short)]
    steps = [
        Step("An increase ends at the top of its bar, and a decrease at the bottom."),
        Step(f"After each change, the total is {listed(chart.totals[1:])}."),
        Step(f"It is below {reserve} after these changes: {listed(short)}.", *roles),
        Step(f"The shortfalls come to {added([*short.values()], total)}."),
    ]
    return worked(total, roles, *steps, among="**/bar[*]")
