"""Series stacked on each other over time, as bars or as areas."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import shapely

from scenegraph import Node, Path, Shape, Stroke
from scenes.charts.categories import by_category
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import GRIDS, Grid, Page, Plot, ValueAxis
from scenes.charts.subjects import periods, spoken, subject
from scenes.meaning.draw import Draw
from scenes.meaning.search import replaced
from scenes.parts.series import filled, swatch
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_FILLS = (0, 1, 2, 3, 5)  # no pattern is level or upright, which would pass for a grid


@dataclass(frozen=True)
class StackedChart(Plot):
    """`series` are from the bottom up, and each period's stack has a value for each."""

    series: tuple[str, ...]
    periods: tuple[str, ...]
    stacks: tuple[tuple[int, ...], ...]

    def role(self, name: str, period: int) -> str:
        return f"**/part[{self.series.index(name)}_{period}]"

    def values(self, name: str) -> list[int]:
        layer = self.series.index(name)
        return [stack[layer] for stack in self.stacks]

    def ends(self, name: str, period: int) -> tuple[int, int]:
        stack, layer = self.stacks[period], self.series.index(name)
        return sum(stack[:layer]), sum(stack[: layer + 1])

    def spoken(self, period: int) -> str:
        return spoken(self.x_title, self.periods[period])

    def draw(self, theme: Theme) -> Node:
        page = Page(self, theme, "stacked_chart", self.periods, self.scale, key="any")
        areas = theme.pick("stacked_chart.form", ("bars", "areas")) == "areas"
        areas = areas and len(self.periods) <= 20  # more would be all spikes
        keys = [
            (name, swatch(fill, theme)) for name, fill in zip(self.series, _FILLS, strict=False)
        ]
        marks = self._areas(page) if areas else self._bars(page)
        return page.draw(marks, dict(keys[::-1] if page.key_beside else keys))

    def _bars(self, page: Page) -> Iterator[Node]:
        theme, ink = page.theme, page.theme.palette.ink.faded(0.95)  # so it covers no neighbour
        half = theme.uniform("stacked_chart.width", 0.5, 0.66) / 2
        for i, name in enumerate(self.series):
            for j in range(len(self.periods)):
                box = page.box(j - half, j + half, *self.ends(name, j))
                yield filled(box, _FILLS[i], theme, ink).named(f"part[{i}_{j}]")

    def _areas(self, page: Page) -> Iterator[Node]:
        theme, last = page.theme, len(self.periods) - 1
        tops = zip(*(accumulate(stack, initial=0) for stack in self.stacks), strict=True)
        edges = [[page.point(j, top) for j, top in enumerate(edge)] for edge in tops]
        ink = theme.palette.paper if theme.palette.dark else theme.palette.ink
        for i, (below, above) in enumerate(pairwise(edges)):
            band = Path.polygon([*above, *below[::-1]])
            yield filled(band, _FILLS[i], theme, ink).named(f"area[{i}]")
        # The areas hide the grid, so it is drawn again over them.
        stack = shapely.Polygon([*edges[-1], *edges[0][::-1]])
        lines = (
            shapely.LineString([page.point(0, float(value)), page.point(last, float(value))])
            for value in self.scale.values[1:]
        )
        cuts = shapely.get_parts([stack.intersection(line) for line in lines])
        over = Path.joined(Path.polyline(cut.coords) for cut in cuts if cut.length)
        yield Shape(over, stroke=Stroke(ink.faded(0.5), 1.1))
        pen, knot = Stroke(ink, 1.5), Shape(Path.circle(3), fill=ink)
        for i, (below, above) in enumerate(pairwise(edges)):
            for j, (foot, head) in enumerate(zip(below, above, strict=True)):
                yield knot.translate(*head)
                yield Shape(Path.line(foot, head), stroke=pen).named(f"part[{i}_{j}]")


class Level(NamedTuple):
    grid: Grid
    series: int
    periods: int

    def __str__(self) -> str:
        return f"{self.series} series over {self.periods} periods; {self.grid}."


LEVELS = tuple(
    map(Level, GRIDS, (2, 2, 3, 3, 4, 4, 4, 5, 5, 5), (3, 4, 5, 6, 8, 12, 18, 25, 35, 45))
)


def random_stack(rng: Rng, level: Level, unit: int) -> tuple[int, ...]:
    """On a fine grid no part is under two steps, so that its pattern shows."""
    steps = level.grid.steps
    least, most = 1 + (steps >= 20), round(1.4 * steps / level.series)
    while True:
        parts = [rng.integer(least, most) for _ in range(level.series)]
        if steps // 2 <= sum(parts) < steps:
            return tuple(unit * part for part in parts)


def random_stacks(rng: Draw, level: Level) -> StackedChart:
    about, ruled = subject(rng), level.grid.ruled(rng)
    period, times = periods(rng, level.periods, numbered=True)
    return StackedChart(
        tuple(rng.sample(about.names, level.series)),
        times,
        tuple(random_stack(rng, level, ruled["unit"]) for _ in times),
        title=about.title,
        x_title=period,
        y_title=about.measure,
        **ruled,
    )


def restacked(rng: Draw, level: Level, chart: StackedChart) -> StackedChart:
    """The chart with one period drawn again."""
    parts = random_stack(rng, level, chart.unit)
    return replace(chart, stacks=replaced(chart.stacks, rng.below(level.periods), parts))


def read_stacks(sight: Sight) -> StackedChart:
    """A part is of the series whose key is filled as it is, or as the area that it crosses is."""
    axis, keys = ValueAxis(sight), legend_keys(sight)
    areas = {area: shapely.Polygon(area.outlines[0]) for area in sight.all("area/ground")}

    def series(part: Sight) -> str:
        if areas:
            around = (area for area in areas if areas[area].dwithin(shapely.Point(part.center), 1))
            part = only(around, f"area round {part}")
        return only((name for name in keys if keys[name].fill == part.fill), f"key like {part}")

    columns = by_category(sight, sight.all("part" if areas else "part/ground"))
    only({part.stroke for column in columns.values() for part in column}, "ink of the boundaries")
    orders, stacks = set[tuple[str, ...]](), []
    for column in columns.values():
        parts = sorted(column, key=axis.span)
        spans = [*map(axis.span, parts)]
        if spans != [*pairwise([0, *(top for _, top in spans)])]:
            raise Unreadable("the parts of a stack do not stand on each other")
        orders.add(tuple(map(series, parts)))
        stacks.append(tuple(top - foot for foot, top in spans))
    order = only(orders, "order of the series")
    return StackedChart(order, tuple(columns), tuple(stacks), scale=axis.scale)
