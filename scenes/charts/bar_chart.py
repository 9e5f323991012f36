"""A bar chart, upright or horizontal, whose series stand side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scenegraph import Box, Node, Path
from scenes.charts.chart import HEIGHTS, PRECISIONS, Chart, legend_keys, value_scale
from scenes.charts.subjects import periods, spoken, subject
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, merged
from scenes.parts.axes import Axes, Which
from scenes.parts.graduations import category_axis, numbered_axis
from scenes.parts.series import filled, swatch
from scenes.parts.units import Number
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

Bar = tuple[str, str]  # the names of its series and its category
_FEW = 24  # bars; more get a larger plot


@dataclass(frozen=True)
class BarChart(Chart):
    """Bars grow from the scale's first value."""

    horizontal: bool = field(default=False, kw_only=True)

    @staticmethod
    def bar(series: int | str = "*", category: int | str = "*") -> str:
        """The role of a bar, by the indices of its series and its category."""
        return f"**/bar[{series}_{category}]"

    @property
    def value_axis(self) -> Which:
        return "x" if self.horizontal else "y"

    @property
    def category_axis(self) -> Which:
        return "y" if self.horizontal else "x"

    def with_values(self, changes: Mapping[Bar, Number]) -> "BarChart":
        series = {
            name: tuple(map(changes.get, ((name, place) for place in self.categories), values))
            for name, values in self.series.items()
        }
        return replace(self, series=series)

    def notes(self) -> Notes:
        bars = Notes(
            facts={"horizontal": self.horizontal},
            render_map={"bar_bboxes_px": Each(BoxOf(self.bar()))},
        )
        return Notes(**merged(super().notes(), bars))

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("bar_chart.design", ("open", "outlined", "boxed"))
        side = theme.pick("bar_chart.legend", ("top", "right"))
        order = -1 if self.horizontal else 1
        x, y = (self.categories, self.scale)[::order]
        x_title, y_title = (self.category_title, self.value_title)[::order]
        count = len(self.series)
        crowded = count * len(self.categories) > _FEW
        upright, level = ((1040, 700), (900, 880)) if crowded else ((720, 460), (660, 500))
        axes = Axes(
            x,
            y,
            self.plot_size(theme, *(level if self.horizontal else upright)),
            x_title=x_title,
            y_title=y_title,
            grid=self.value_axis,
            boxed=design == "boxed",
            spare=self.spare(side),
            gutter=92 if self.horizontal else 50,
        )
        edge = None if design == "open" else theme.palette.ink
        shift = theme.pick("bar_chart.hue", (0, 0, 2)) if count == 1 else 0  # solid, or pale
        width = (theme.uniform("bar_chart.width", 0.5, 0.7) + 0.06 * min(count - 1, 2)) / count
        width = max(width, 0.8 / count) if crowded else width
        bars = []
        for i, values in enumerate(self.series.values()):
            for j, value in enumerate(values):
                near = j + width * (i - count / 2)
                corners = ((near, self.scale.first), (near + width, value))
                box = Box.around(axes.point(*corner[::order]) for corner in corners)
                assert box
                # The outline, too, stops at the value, and neighbours do not touch.
                box = box.grown(*(-1.5, -0.75)[::order])
                path = Path.rect(box.x0, box.y0, max(box.width, 0), max(box.height, 0))
                bar = filled(path, i + shift, theme, edge).anchored(probe=box.center)
                bars.append(bar.named(f"bar[{i}_{j}]"))
        keys = [swatch(i, theme) for i in range(count)]
        return axes.draw(theme, *bars, *self.header(theme, axes, keys, side)).named("bar_chart")


class Level(NamedTuple):
    series: int
    categories: int
    grid: str  # see `value_scale`

    def __str__(self) -> str:
        bars = f"{self.series} series over {self.categories} categories"
        return f"{bars}, on a {self.grid} grid. Each value lies {PRECISIONS[self.grid]}."


LEVELS = (
    Level(1, 5, "full"),
    Level(1, 7, "sparse"),
    Level(2, 5, "sparse"),
    Level(2, 7, "coarse"),
    Level(3, 7, "coarse"),
    Level(4, 8, "coarse"),
    Level(4, 9, "wide"),
    Level(4, 10, "wide"),
    Level(4, 11, "very wide"),
    Level(4, 12, "very wide"),
)


def random_bars(rng: Draw, level: Level) -> BarChart:
    """A lone series has no name, since none is printed."""
    about, scale = subject(rng), value_scale(rng, level.grid)
    categories = tuple(rng.sample(about.names, level.categories))
    period, times = periods(rng, level.series)
    names = [spoken(period, time) for time in times] if level.series > 1 else [""]
    unit = scale.last // 20
    return BarChart(
        categories,
        {name: tuple(unit * rng.choice(HEIGHTS) for _ in categories) for name in names},
        scale,
        title=about.title,
        category_title=about.noun,
        value_title=about.measure,
        horizontal=rng.pinned("orientation", rng.choice(("upright", "horizontal"))) != "upright",
    )


def read_bars(sight: Sight) -> BarChart:
    """A bar belongs to the nearest category, and to the series whose key is painted as it is."""
    horizontal = all(numeral.text.isdigit() for numeral in sight.all("x_axis/numeral"))
    scale, graduation = numbered_axis(sight, "x" if horizontal else "y")
    places = category_axis(sight, "y" if horizontal else "x")
    keys, bars = legend_keys(sight), sight.all("bar/ground")
    if len(bars) != len(places) * max(1, len(keys)):
        raise Unreadable(f"there are {len(bars)} bars over {len(places)} categories")

    def category(bar: Sight) -> str:
        return min(places, key=lambda name: abs(places[name] - bar.center[horizontal]))

    groups = {name: [bar for bar in bars if category(bar) == name] for name in places}

    def value(series: str, name: str) -> Number:
        alike = (bar for bar in groups[name] if not keys or bar.fill == keys[series].fill)
        bar = only(alike, f"bar for {series} {name}")
        base, end = bar.box.point("bottom_left"), bar.box.point("top_right")
        if graduation.snapped(base, scale.last // 20) != scale.first:
            raise Unreadable(f"{bar} does not start at the axis")
        return graduation.snapped(end, scale.last // 20)

    series = {series: tuple(value(series, name) for name in places) for series in keys or [""]}
    return BarChart(tuple(places), series, scale, horizontal=horizontal)
