"""What the questions about bar charts and line charts share: the value axis, and reading it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from graticule import Difference, Draw, Legible, PointerReader, Shown, Step
from scenes import Scale
from scenes.charts.chart import Chart
from scenes.parts.axes import Axes, Which
from scenes.parts.units import Number
from scenes.reading.evidence import Evidence

HEIGHTS = range(1, 20)  # values in twentieths of the axis, each 23 px or more apart


def value_axis(rng: Draw) -> tuple[int, Scale]:
    """What a twentieth of the axis is worth, and its scale. The prompt must not tell either."""
    unit = rng.fork("unit").choice((1, 5, 10, 25, 50))
    sparse = 5 if unit in (1, 10) else 4
    step, every = rng.by_level((1, 2), (1, sparse), (1, sparse), (2, 4), (2, 4))
    return unit, _scale(unit, step, every)


@lru_cache(maxsize=16)
def _scale(unit: int, step: int, every: int) -> Scale:
    return Scale(0, 20 * unit, step * unit, every * unit)


def precision(rng: Draw) -> dict[str, str]:
    """The prompt's layer that says where values may lie."""
    return {"precision": "halves" if rng.level > 3 else "lines"}


def chart_facts(chart: Chart) -> dict[str, Any]:
    series = {name: list(values) for name, values in chart.series.items()}
    grid = chart.scale.step_at(0)
    return {
        "title": chart.title,
        "categories": list(chart.categories),
        "series": series,
        "grid": grid,
    }


def readable(chart: Chart, axis: Which, *marks: str) -> list[Evidence]:
    """The writing, the marks, and the least difference between two values."""
    second = chart.scale.numbered[1]
    ticks = Axes.tick(axis, 0), Axes.tick(axis, second)
    return [
        Legible((Axes.numeral("x"), Axes.numeral("y"), chart.name())),
        Shown(marks),
        Difference("a twentieth of the axis", ticks, float(chart.scale.last / 20 / second)),
    ]


def reader(axis: Which, role: str, unit: int, kind: str = "middle") -> PointerReader:
    return PointerReader(Axes.tick(axis), role, unit, kind=kind)


def reading(chart: Chart, axis: Which, what: str, value: Number, role: str) -> Step:
    """How a value is found from the numeral below it. `what` leads up to where it lies."""
    below = max(number for number in chart.scale.numbered if number <= value)
    step, numeral = chart.scale.step_at(0), Axes.numeral(axis, below)
    if value == below:
        return Step(f"{what} on the line numbered {value}.", role, numeral)
    steps = float((value - below) / step)
    count = {0.5: "half a grid step", 1: "one grid step"}.get(steps, f"{steps:g} grid steps")
    text = f"{what} {count} past {below}. A step is {step}, so its value is {value}."
    return Step(text, role, numeral)


def listed(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last
