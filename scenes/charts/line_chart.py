"""A line chart, whose series differ by marker and colour, and in some designs by dash."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from math import dist

from scenegraph import Group, Node, Path, Point, Shape, Stroke, place
from scenes.charts.chart import Chart, legend_keys
from scenes.charts.subjects import spoken
from scenes.charts.traces import read_markers
from scenes.meaning.notes import Notes, merged
from scenes.meaning.plane import towards
from scenes.parts.axes import Axes, Axis
from scenes.parts.graduations import category_axis, numbered_axis
from scenes.parts.scale import Scale
from scenes.parts.series import colors, marker
from scenes.parts.units import Number
from scenes.reading.evidence import Shown
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

_DASHES = ((), (11, 6), (5, 5), (14, 4, 3, 4))
_SAMPLE = Path.line((-22, 0), (22, 0))  # in a legend
_INDENT = 0.25  # of a step, so that no first marker hides a tick of the value axis
_FEW = 11  # categories; more get a larger plot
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

    def index(self, series: str) -> int:
        return [*self.series].index(series)

    def when(self, category: int) -> str:
        """A category as it is named away from its axis."""
        return spoken(self.category_title, self.categories[category])

    def gaps(self, first: str, second: str) -> list[Number]:
        """By how much one series is above another at each category."""
        return [a - b for a, b in zip(self.series[first], self.series[second], strict=True)]

    def notes(self) -> Notes:
        points = Notes(
            evidence=[Shown(self.point())],
            prompt_fields={"period": self.category_title.lower()},
            render_map={"point_centers_px": Each(CenterOf(self.point()))},
        )
        return Notes(**merged(super().notes(), points))

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("line_chart.design", ("open", "direct", "boxed"))
        side = theme.pick("line_chart.legend", ("top", "right"))
        last, across = len(self.categories) - 1, self.categories
        x: Axis = across
        size = self.plot_size(theme, *((1120, 700) if len(across) > _FEW else (720, 460)))
        if design == "direct":  # the lines end at the plot's edge, and are named there if they fit
            names = dict(enumerate(across))
            x = Scale(0, last, 1, 1, names=names, law=lambda i: (i + _INDENT) / (last + _INDENT))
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
        lines = [[axes.point(*pair) for pair in enumerate(line)] for line in self.series.values()]
        steps, marks, keys = list[Node](), list[Node](), list[Node]()
        for i, (name, points) in enumerate(zip(self.series, lines, strict=True)):
            mark, (pen, *dashes) = marker(i, theme).anchored(probe=(0, 0)), _pens(i, theme)
            keys.append(Group(*(Shape(_SAMPLE, stroke=ink) for ink in (pen, *dashes)), mark))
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
                steps += (Shape(path, stroke=ink) for ink in dashes)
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
    return towards(start, end, before / (before - after))


def read_lines(sight: Sight) -> LineChart:
    """A series is the markers that look like its sample, and steps must join them in turn."""
    scale, graduation = numbered_axis(sight, "y")
    places, points, steps = category_axis(sight, "x"), sight.all("point"), sight.all("step")
    samples, series = _samples(sight, points), {}
    if (len(points), len(steps)) != (len(samples) * len(places), len(points) - len(samples)):
        raise Unreadable(f"{len(samples)} lines have {len(points)} markers and {len(steps)} steps")
    for name, alike in read_markers(sight, samples).items():
        line = [
            only((at for at in alike if abs(at[0] - x) < 1), f"marker for {name} at {category}")
            for category, x in places.items()
        ]
        pens = {_joining(steps, *ends).stroke for ends in pairwise(line)}
        if len(pens | {mark.stroke for mark in samples[name].marks[:-1][:1]}) > 1:
            raise Unreadable(f"the line for {name} is not of one colour with its key")
        series[name] = tuple(graduation.snapped(at, scale.last // 20) for at in line)
    return LineChart(tuple(places), series, scale)


def _samples(sight: Sight, points: list[Sight]) -> dict[str, Sight]:
    """Each name's key, or else the marker beside it. The heading names a lone line."""
    if sight.all("key"):
        return legend_keys(sight)
    if names := sight.all("name"):
        return {name.text: name.nearest(points) for name in names}
    return {sight.one("heading").text.rpartition(": ")[2]: only(points[:1], "line")}


def _joining(steps: list[Sight], start: Point, end: Point) -> Sight:
    def joins(step: Sight) -> bool:
        left, *_, right = sorted(step.outlines[0])
        return dist(left, start) < 1 and dist(right, end) < 1

    return only(filter(joins, steps), "step between two markers")
