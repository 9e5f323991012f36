"""A line chart, whose series differ by marker and colour, and in some designs by dash."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from scenegraph import Group, Node, Path, Point, Shape, Stroke, place
from scenes.parts.axes import Axes, Axis
from scenes.parts.chart import Chart
from scenes.parts.scale import Scale
from scenes.parts.series import MOST_MARKERS, colors, marker
from scenes.theme import Theme

_DASHES = ((), (11, 6), (4, 4), (14, 4, 3, 4))
_NAME_HEIGHT = 22  # px that a name at a line's end needs


@dataclass(frozen=True)
class LineChart(Chart):
    """The categories are evenly spaced, and straight steps join their points."""

    most_series = MOST_MARKERS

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
        if (
            design == "direct"
        ):  # the lines reach the plot's edge, and are named there if they can be
            x = Scale(0, last, 1, 1, names=dict(enumerate(across)))
            ends = [460 * self.scale.share(values[-1]) for values in self.series.values()]
            apart = all(abs(a - b) >= _NAME_HEIGHT for a, b in combinations(ends, 2))
            side = "end" if apart else side
        axes = Axes(
            x,
            self.scale,
            (740, 460),
            x_title=self.category_title,
            y_title=self.value_title,
            boxed=design == "boxed",
            spare=self.spare(side),
            gutter=50,
        )
        lines = [[axes.point(*pair) for pair in enumerate(own)] for own in self.series.values()]
        steps, marks, keys = list[Node](), list[Node](), list[Node]()
        for i, (name, points) in enumerate(zip(self.series, lines, strict=True)):
            mark = marker(i, theme).anchored(probe=(0, 0))
            keys.append(Group(_segment((-22, 0), (22, 0), i, theme), mark))
            marks += (mark.translate(*at).named(f"point[{i}_{j}]") for j, at in enumerate(points))
            for j, (start, end) in enumerate(pairwise(points)):
                meetings = {
                    f"crossing_{n}": at
                    for n, other in enumerate(lines)
                    if (at := _crossing(start, end, other[j], other[j + 1]))
                }
                step = _segment(start, end, i, theme).anchored(start=start, end=end, **meetings)
                steps.append(step.named(f"step[{i}_{j}]"))
            if side == "end" and len(lines) > 1:
                label = theme.text(name, 14).shrunk_to_fit(96).named(f"name[{i}]")
                marks.append(place(label, (points[-1][0] + 16, points[-1][1]), "left"))
        header = self.header(theme, axes, keys, side)
        return axes.draw(theme, *steps, *marks, *header).named("line_chart")


def _segment(start: Point, end: Point, index: int, theme: Theme) -> Node:
    color, path = colors(theme)[index], Path.line(start, end)
    width = theme.uniform("line_chart.width", 2.4, 3.4)
    if not (theme.pick("line_chart.dashed", (True, False)) and index):
        return Shape(path, stroke=Stroke(color, width))
    # A pale line under the dashes keeps a crossing from falling into a gap.
    pale = Stroke(color.mix(theme.palette.surface, 0.8), width)
    dashed = Stroke(color, width, dash=_DASHES[index])
    return Group(Shape(path, stroke=pale), Shape(path, stroke=dashed))


def _crossing(start: Point, end: Point, other_start: Point, other_end: Point) -> Point | None:
    """Where two steps over the same span change places."""
    before, after = start[1] - other_start[1], end[1] - other_end[1]
    if before * after >= 0:
        return None
    share = before / (before - after)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
