"""A line chart, whose series differ by marker and colour, and in some designs by dash."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from scenegraph import Group, Node, Path, Point, Shape, Stroke, place
from scenes.charts.chart import Chart
from scenes.parts.axes import Axes, Axis
from scenes.parts.scale import Scale
from scenes.parts.series import colors, marker
from scenes.style.theme import Theme

_DASHES = ((), (11, 6), (5, 5), (14, 4, 3, 4))
_SAMPLE = Path.line((-22, 0), (22, 0))  # in a legend
_NAME_HEIGHT = 22  # px that a name at a line's end needs


@dataclass(frozen=True)
class LineChart(Chart):
    """The categories are evenly spaced, and straight steps join their points."""

    @staticmethod
    def point(series: int | str = "*", category: int | str = "*") -> str:
        """The role of a marker, by the indices of its series and its category."""
        return f"**/point[{series}_{category}]"

    @staticmethod
    def step(series: int | str = "*", category: int | str = "*") -> str:
        """The role of the segment from a category to the next.

        Where it crosses the series of index n, it has the anchor "crossing_<n>".
        """
        return f"**/step[{series}_{category}]"

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("line_chart.design", ("open", "direct", "boxed"))
        side = theme.pick("line_chart.legend", ("top", "right"))
        last, across = len(self.categories) - 1, self.categories
        x: Axis = across
        size = self.plot_size(theme, 720, 460)
        if (
            design == "direct"
        ):  # the lines reach the plot's edge, and are named there if they can be
            x = Scale(0, last, 1, 1, names=dict(enumerate(across)))
            ends = [size[1] * self.scale.share(values[-1]) for values in self.series.values()]
            apart = all(abs(a - b) >= _NAME_HEIGHT for a, b in combinations(ends, 2))
            side = "end" if apart else side
        axes = Axes(
            x,
            self.scale,
            size,
            x_title=self.category_title,
            y_title=self.value_title,
            boxed=design == "boxed",
            spare=self.spare(side),
            gutter=50,
        )
        lines = [[axes.point(*pair) for pair in enumerate(own)] for own in self.series.values()]
        steps, marks, keys = list[Node](), list[Node](), list[Node]()
        for i, (name, points) in enumerate(zip(self.series, lines, strict=True)):
            mark, (pen, *dashes) = marker(i, theme).anchored(probe=(0, 0)), _pens(i, theme)
            keys.append(Group(*(Shape(_SAMPLE, stroke=each) for each in (pen, *dashes)), mark))
            marks += (mark.translate(*at).named(f"point[{i}_{j}]") for j, at in enumerate(points))
            for j, (start, end) in enumerate(pairwise(points)):
                meetings = {
                    f"crossing_{n}": at
                    for n, other in enumerate(lines)
                    if (at := _crossing(start, end, other[j], other[j + 1]))
                }
                path = Path.line(start, end)
                step = Shape(path, stroke=pen).named(f"step[{i}_{j}]")
                steps.append(step.anchored(start=start, end=end, **meetings))
                steps += (Shape(path, stroke=each) for each in dashes)
            if side == "end" and len(lines) > 1:
                label = theme.text(name, 14).shrunk_to_fit(96).named(f"name[{i}]")
                marks.append(place(label, (points[-1][0] + 16, points[-1][1]), "left"))
        header = self.header(theme, axes, keys, side)
        return axes.draw(theme, *steps, *marks, *header).named("line_chart")


def _pens(index: int, theme: Theme) -> tuple[Stroke, ...]:
    """A solid pen; or a pale one under dashes, so that no crossing falls into a gap."""
    color, width = colors(theme)[index], theme.uniform("line_chart.width", 2.4, 3.4)
    if not (theme.pick("line_chart.dashed", (True, False)) and index):
        return (Stroke(color, width),)
    dashed = Stroke(color.faded(0.95), width, dash=_DASHES[index])
    return Stroke(color.mix(theme.palette.surface, 0.8), width), dashed


def _crossing(start: Point, end: Point, other_start: Point, other_end: Point) -> Point | None:
    """Where two steps over the same span change places."""
    before, after = start[1] - other_start[1], end[1] - other_end[1]
    if before * after >= 0:
        return None
    share = before / (before - after)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
