"""A bar chart, upright or horizontal, whose series stand side by side."""

from dataclasses import dataclass, field

from scenegraph import Box, Node, Path
from scenes.parts.axes import Axes, Which
from scenes.parts.chart import Chart
from scenes.parts.series import filled, swatch
from scenes.theme import Theme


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

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("bar_chart.design", ("open", "outlined", "boxed"))
        side = theme.pick("bar_chart.legend", ("top", "right"))
        order = -1 if self.horizontal else 1
        x, y = (self.categories, self.scale)[::order]
        x_title, y_title = (self.category_title, self.value_title)[::order]
        axes = Axes(
            x,
            y,
            self.plot_size(theme, *((660, 500) if self.horizontal else (720, 460))),
            x_title=x_title,
            y_title=y_title,
            grid=self.value_axis,
            boxed=design == "boxed",
            spare=self.spare(side),
            gutter=92 if self.horizontal else 50,
        )
        edge = None if design == "open" else theme.palette.ink
        count = len(self.series)
        shift = theme.pick("bar_chart.hue", (0, 0, 2)) if count == 1 else 0  # solid, or pale
        width = (theme.uniform("bar_chart.width", 0.5, 0.7) + 0.06 * min(count - 1, 2)) / count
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
