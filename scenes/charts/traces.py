"""Lines through markers, as journals plot them: their drawing, their legend and their reading."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import dist
from typing import ClassVar, Generic, TypeVar

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, grid, next_to, place
from scenegraph.nodes.layout import Side
from scenes.charts.categories import bands, read_categories
from scenes.charts.chart import Chart, legend_keys
from scenes.charts.studies import STUDIES, Study
from scenes.meaning.notes import Notes
from scenes.parts.axes import Axes
from scenes.parts.backing import rectangle
from scenes.parts.series import colors, marker
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

T = TypeVar("T")

_DASHES = ((), (12, 5), (), (6, 4), (16, 4, 4, 4), ())
LETTERING = Legible((Axes.numeral("x"), Axes.numeral("y"), Chart.name()))


@dataclass(frozen=True)
class Plot(Generic[T]):
    """`series` maps each name to a value at every one of some evenly spaced `places`."""

    places: tuple[str, ...]
    series: Mapping[str, Sequence[T]]
    _: KW_ONLY
    study: Study = unseen(STUDIES[0])
    MARK: ClassVar = "marker"  # what a prompt calls the mark of one value

    @staticmethod
    def point(series: str = "*", index: int | str = "*") -> str:
        """The role of a marker, by its series' name and the index of its place."""
        return f"**/point[{series}_{index}]"

    def when(self, index: int) -> str:
        return f"{self.study.place} {self.places[index]}"

    def notes(self) -> Notes:
        return Notes(
            evidence=[LETTERING, Shown(self.point())],
            facts={"places": [*self.places], "series": {k: [*v] for k, v in self.series.items()}},
            prompt_fields={"place": self.study.place},
        )


def series_pen(index: int, theme: Theme) -> Stroke:
    dash = _DASHES[index] if theme.pick("traces.dashed", (False, False, True)) else ()
    width = theme.uniform("traces.width", 1.8, 2.4)
    return Stroke(colors(theme)[index].faded(0.9), width, join="round", dash=dash)


def traces(
    lines: Mapping[str, Sequence[Point]], theme: Theme, *, closed: bool = False
) -> list[Node]:
    """Each series' `trace[name]`, and above them all, its `point[name_index]`."""
    strokes, marks = list[Node](), list[Node]()
    for i, (name, points) in enumerate(lines.items()):
        path, mark = Path.polyline(points, closed=closed), marker(i, theme)
        strokes.append(Shape(path, stroke=series_pen(i, theme)).named(f"trace[{name}]"))
        marks += (mark.translate(*at).named(f"point[{name}_{j}]") for j, at in enumerate(points))
    return [*strokes, *marks]


def plotted(axes: Axes, series: Mapping[str, Sequence[int]]) -> dict[str, list[Point]]:
    return {name: [axes.point(*pair) for pair in enumerate(line)] for name, line in series.items()}


def bare(axes: Axes, theme: Theme, *marks: Node) -> Group:
    """Some axes and their marks without a panel, so that several can share one."""
    return Group(*axes.draw(theme, *marks, under=bands(axes, theme)).children[1:])


def plate(theme: Theme, *parts: Node) -> Group:
    """Some parts on a panel that holds them all."""
    page, box = theme.palette, Box.union(part.layout_box for part in parts)
    assert box
    frame = box.grown(10 if theme.compact else 20)
    return Group(Shape(rectangle(frame), fill=page.surface), *parts, frame=frame)


def with_legend(
    theme: Theme,
    body: Node,
    names: Iterable[str],
    sides: Sequence[Side] = ("top", "bottom"),
    most: int = 6,
    pen: Callable[[int, Theme], Stroke] = series_pen,
) -> Group:
    """A figure on its panel, with a legend at one of some sides, and `most` names to a row."""
    entries = []
    for i, name in enumerate(names):
        sample = Shape(Path.line((-20, 0), (20, 0)), stroke=pen(i, theme))
        key = Group(sample, marker(i, theme)).named(f"key[{i}]")
        text = place(theme.text(name, 14), (30, 0), "left").named(f"name[{i}]")
        entries.append(Group(key, text))
    side = theme.pick("traces.legend", sides)
    legend: Node = grid(entries, 1 if side == "right" else most, (26, 10), "left")
    if theme.pick("traces.framed", (True, False)) and (box := legend.layout_box):
        border = Path.rect(box.x0 - 12, box.y0 - 7, box.width + 24, box.height + 14)
        legend = Group(Shape(border, stroke=Stroke(theme.palette.rule, 1.2)), legend)
    return plate(theme, body, next_to(legend, body, side, 14))


def read_markers(plot: Sight, keys: Mapping[str, Sight]) -> dict[str, list[Point]]:
    """The centres of the markers that look like each key's."""

    def look(mark: Sight) -> object:
        return mark.paint, round(mark.box.width), round(mark.box.height)

    points = [(look(point), point.center) for point in plot.all("point")]
    samples = {name: look(key.marks[-1]) for name, key in keys.items()}
    found = {
        name: [at for symbol, at in points if symbol == like] for name, like in samples.items()
    }
    if sum(map(len, found.values())) != len(points):
        raise Unreadable("a marker is like no key in the legend, or like two")
    return found


def read_traces(plot: Sight, keys: Mapping[str, Sight]) -> dict[str, list[Point]]:
    """Each series' markers, in the order in which a line like its key's joins them."""
    lines, found = plot.all("trace"), {}
    for name, markers in read_markers(plot, keys).items():
        alike = (line for line in lines if line.paint == keys[name].paint[:1])
        corners = [*dict.fromkeys(only(alike, f"line for {name}").outlines[0])]
        found[name] = [
            only((at for at in markers if dist(at, corner) < 1), f"marker on the line of {name}")
            for corner in corners
        ]
    return found


def read_series(
    plot: Sight, legend: Sight, value: Callable[[str, Point], T]
) -> tuple[tuple[str, ...], dict[str, list[T]]]:
    """The places along x, and each series' value at them."""
    places, lines = read_categories(plot), read_traces(plot, legend_keys(legend))
    for name, line in lines.items():
        if any(abs(at[0] - x) > 1 for at, x in zip(line, places.values(), strict=True)):
            raise Unreadable(f"a marker of {name} is above no tick")
    return tuple(places), {name: [value(name, at) for at in line] for name, line in lines.items()}
