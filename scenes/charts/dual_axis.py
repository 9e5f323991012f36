"""A line plot with a scale at each side. The legend says which one each series is read against."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Group, Node, Path, Point, Shape, Stroke, place
from scenes.charts.categories import thinned
from scenes.charts.chart import HEIGHTS, Chart
from scenes.charts.studies import NAMES, STUDIES, Line, Study, completed
from scenes.charts.traces import Plot, bare, plotted, read_series, traces, with_legend
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, merged
from scenes.parts.axes import Axes
from scenes.parts.graduations import graduation, numbered_axis
from scenes.parts.scale import Scale
from scenes.parts.series import colors
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

DIVISIONS = 20


class Side(NamedTuple):
    """The value at the foot of an axis, and what a grid step adds: less than 0 if it runs down."""

    foot: int
    step: int

    def value(self, height: int) -> int:
        return self.foot + self.step * height

    def height(self, value: int) -> int:
        return (value - self.foot) // self.step


# The second of each pair spans the middle of the first, so being drawn higher tells nothing.
PAIRS = (
    (Side(0, 2), Side(10, 1)),
    (Side(0, 5), Side(30, 2)),
    (Side(0, 10), Side(50, 5)),
    (Side(0, 25), Side(150, 10)),
    (Side(0, 50), Side(300, 20)),
)


@dataclass(frozen=True)
class DualAxis(Plot[int]):
    """`sides` has the "left" and "right" scales, and `against` names each series' side."""

    sides: Mapping[str, Side]
    against: Mapping[str, str]
    every: int  # grid steps to a numeral

    def scale_of(self, name: str) -> str:
        side = self.against[name]
        step = self.sides[side].step
        way = "down" if step < 0 else "up"
        return f"{name} uses the {side} axis, where each grid step {way} adds {abs(step)}."

    def notes(self) -> Notes:
        heights = {name: self._heights(name) for name in self.series}
        right = Notes(evidence=[Legible("**/right_axis/numeral[*]")], facts={"heights": heights})
        return Notes(**merged(super().notes(), right))

    def _heights(self, name: str) -> list[int]:
        return [*map(self.sides[self.against[name]].height, self.series[name])]

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("dual_axis.design", ("open", "boxed", "shaded"))
        count, left = len(self.places), self.sides["left"]
        size = (1100, 700) if count > 9 else Chart.plot_size(theme, 680, 440)
        axes = Axes(
            thinned(self.places, size[0]),
            Scale(left.foot, left.value(DIVISIONS), left.step, left.step * self.every),
            size,
            x_title=self.study.across,
            y_title=self._title("left"),
            grid="xy" if design == "boxed" else "y",
            minor="y",
            boxed=design == "boxed",
            gutter=56,
        )
        levelled = {name: [*map(left.value, self._heights(name))] for name in self.series}
        lines = plotted(axes, levelled)
        marks = traces(lines, theme)
        if design == "shaded":
            top = next(iter(lines.values()))
            area = Path.polygon([(top[0][0], size[1]), *top, (top[-1][0], size[1])])
            marks.insert(0, Shape(area, fill=colors(theme)[0].faded(0.12)))
        body = bare(axes, theme, Group(*self._right(theme, *size)).named("right_axis"), *marks)
        names = [f"{name} ({side})" for name, side in self.against.items()]
        return with_legend(theme, body, names, most=2 if len(names) == 4 else 3).named("dual_axis")

    def _title(self, side: str) -> str:
        return f"{self.study.measure}, {side} scale"

    def _right(self, theme: Theme, width: float, height: float) -> Iterator[Node]:
        pen = Stroke(theme.palette.ink, theme.line_width, cap="square")
        yield Shape(Path.line((width, 0), (width, height)), stroke=pen)
        for steps in range(0, DIVISIONS + 1, self.every):
            y, value = height * (1 - steps / DIVISIONS), self.sides["right"].value(steps)
            yield Shape(Path.line((width, y), (width + 6, y)), stroke=pen).named(f"tick[{value}]")
            numeral = theme.text(str(value), 14)
            numeral = numeral.translate(width + 11 - numeral.anchor("left")[0], y)
            yield numeral.named(f"numeral[{value}]")
        title = theme.text(self._title("right"), 15).rotate(90)
        yield place(title, (width + 74, height / 2), "left")


class Level(NamedTuple):
    series: int
    places: int
    every: int
    near: int  # grid steps within which compared values lie
    inverted: bool = False

    def __str__(self) -> str:
        down = " The right axis runs downwards." if self.inverted else ""
        return (
            f"{self.series} series at {self.places} places, with a numeral each {self.every} grid "
            f"steps. Compared values are within {self.near} steps.{down}"
        )


LEVELS = (
    Level(2, 4, 2, 6),
    Level(2, 5, 2, 4),
    Level(3, 6, 2, 4),
    Level(3, 8, 4, 3),
    Level(4, 9, 4, 3),
    Level(4, 15, 4, 2),
    Level(4, 22, 5, 2),
    Level(4, 32, 5, 2, inverted=True),
    Level(4, 44, 5, 1, inverted=True),
    Level(4, 60, 10, 1, inverted=True),
)


class Setting(NamedTuple):
    """All of a plot but its data, and the series on each side that a question is about."""

    level: Level
    study: Study
    sides: dict[str, Side]
    against: dict[str, str]
    asked: Sequence[str]

    def side(self, name: str) -> Side:
        return self.sides[self.against[name]]

    def plot(self, rng: Draw, fixed: Mapping[str, Line]) -> DualAxis:
        lines = completed(rng, [*self.against], fixed, HEIGHTS)
        series = {name: [*map(self.side(name).value, line)] for name, line in lines.items()}
        places = self.study.places(self.level.places)
        return DualAxis(
            places, series, self.sides, self.against, self.level.every, study=self.study
        )


def setting(rng: Draw, level: Level, *, overlapping: bool) -> Setting:
    """Unless their ranges must overlap, one scale says nothing of the other."""
    left, right = rng.choice(PAIRS)
    right = right if overlapping else rng.choice(rng.choice(PAIRS))
    if right.step == left.step:
        right = Side(0, 2 * left.step)
    if level.inverted:
        right = Side(right.value(DIVISIONS), -right.step)
    names = rng.sample(NAMES, level.series)
    against = dict(zip(names, rng.shuffled((("left", "right") * 3)[: len(names)]), strict=True))
    asked = [rng.choice([n for n in names if against[n] == side]) for side in ("left", "right")]
    return Setting(level, rng.choice(STUDIES), {"left": left, "right": right}, against, asked)


def read_dual_axis(sight: Sight) -> DualAxis:
    """Both scales number the same grid lines."""
    scale, left = numbered_axis(sight, "y")
    right = graduation(sight.all("right_axis/tick"), sight.all("right_axis/numeral"), 1)
    pairs = zip(sorted(left.places), sorted(right.places), strict=True)
    if any(abs(one - other) > 1 for one, other in pairs):
        raise Unreadable("the two scales do not share their grid lines")
    foot, top = (round(right.value((0, left.places[end]))) for end in (0, -1))
    sides = {
        "left": Side(int(scale.first), int(scale.step_at(scale.first))),
        "right": Side(foot, (top - foot) // scale.divisions),
    }

    def value(entry: str, at: Point) -> int:
        side = "right" if entry.endswith("(right)") else "left"
        return int((right if side == "right" else left).snapped(at, abs(sides[side].step)))

    places, entries = read_series(sight, sight, value)
    against = dict(entry.removesuffix(")").split(" (") for entry in entries)
    series = dict(zip(against, entries.values(), strict=True))
    return DualAxis(places, series, sides, against, scale.divisions // (len(left.places) - 1))
