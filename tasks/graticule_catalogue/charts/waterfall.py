"""A question about waterfall charts."""

from graticule import Answer, BoxOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking, listed
from scenes.charts.waterfall import LEVELS, Level, Waterfall, random_waterfall, read_waterfall
from scenes.meaning.search import misleading, redrawn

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
    return Found(Answer("integer", totals[-1] + lost), SetOf(BoxOf, roles), steps)
