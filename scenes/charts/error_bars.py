"""Estimates with error bars: as whiskers, as bands round lines, or as a forest plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Group, Node, Path, Point, Shape, Stroke
from scenes.charts.chart import HEIGHTS, legend_keys, value_scale
from scenes.charts.studies import STUDIES, trend
from scenes.charts.traces import Plot, bare, read_markers, series_pen, with_legend
from scenes.meaning.draw import Draw
from scenes.parts.axes import Axes
from scenes.parts.graduations import category_axis, numbered_axis
from scenes.parts.scale import Scale
from scenes.parts.series import colors, marker
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_DODGE, _CAP = 19, 6  # px between the bars of a group, and from a bar to the end of its cap
_FOREST_ROWS = 18  # the most bars that fit down a page


class Interval(NamedTuple):
    low: int
    estimate: int
    high: int

    @property
    def width(self) -> int:
        return self.high - self.low

    def is_clear_of(self, other: "Interval") -> bool:
        return self.high < other.low or other.high < self.low

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"


@dataclass(frozen=True)
class ErrorBars(Plot[Interval]):
    scale: Scale
    MARK = "error bar"

    @staticmethod
    def point(series: str = "*", index: int | str = "*") -> str:
        return f"**/bar[{series}_{index}]"

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("error_bars.design", ("whiskers", "bands", "forest"))
        count = len(self.series) * len(self.places)
        lying = design == "forest" and count <= _FOREST_ROWS
        order = -1 if lying else 1
        x, y = (self.places, self.scale)[::order]
        x_title, y_title = (self.study.across, self.study.measure)[::order]
        size = (1220, 700) if count > _FOREST_ROWS else (720, 470 if lying else 440)
        axes = Axes(
            x,
            y,
            size,
            x_title=x_title,
            y_title=y_title,
            grid="x" if lying else "y",
            boxed=design != "bands",
            gutter=56,
        )

        dodge = min(_DODGE, size[lying] / len(self.places) / (len(self.series) + 0.5))

        def at(i: int, j: int, value: int) -> Point:
            x, y = axes.point(*(j, value)[::order])
            aside = dodge * (i - (len(self.series) - 1) / 2)
            return (x, y + aside) if lying else (x + aside, y)

        joined, under, bars = design != "forest", [*self._stripes(theme, size, lying=lying)], []
        for i, (name, line) in enumerate(self.series.items()):
            lows, centres, highs = (
                [at(i, j, interval[part]) for j, interval in enumerate(line)] for part in range(3)
            )
            if design == "bands" and len(self.series) <= 3:
                band = Path.polygon([*lows, *highs[::-1]])
                under.append(Shape(band, fill=colors(theme)[i].faded(0.16)))
            if joined:
                under.append(Shape(Path.polyline(centres), stroke=series_pen(i, theme)))
            for j, (low, centre, high) in enumerate(zip(lows, centres, highs, strict=True)):
                dx, dy = (_CAP, 0)[::order]
                caps = (Path.line((x - dx, y - dy), (x + dx, y + dy)) for x, y in (low, high))
                stem = Shape(Path.joined([Path.line(low, high), *caps]), stroke=_bar_pen(i, theme))
                estimate = marker(i, theme).translate(*centre).named("point")
                bars.append(Group(stem, estimate).named(f"bar[{name}_{j}]"))
        body, pen = bare(axes, theme, *under, *bars), series_pen if joined else _bar_pen
        return with_legend(theme, body, self.series, pen=pen).named("error_bars")

    def _stripes(self, theme: Theme, size: tuple[float, float], *, lying: bool) -> Iterator[Node]:
        """Every second group is shaded, so that no bar is taken for its neighbour's."""
        (width, height), slot = size, size[lying] / len(self.places)
        for j in range(1, len(self.places), 2):
            box = (0, j * slot, width, slot) if lying else (j * slot, 0, slot, height)
            yield Shape(Path.rect(*box), fill=theme.palette.ink.faded(0.06))


def _bar_pen(index: int, theme: Theme) -> Stroke:
    return Stroke(colors(theme)[index], 2.6)


class Level(NamedTuple):
    series: int
    places: int
    grid: str  # see `value_scale`
    near: int  # twentieths of the axis within which a deciding end lies

    def __str__(self) -> str:
        return (
            f"{self.series} series at {self.places} places, on a {self.grid} grid. Deciding ends "
            f"are within {self.near} twentieths of the axis."
        )


LEVELS = (
    Level(2, 3, "full", 3),
    Level(2, 4, "full", 3),
    Level(2, 6, "sparse", 2),
    Level(3, 5, "sparse", 2),
    Level(3, 6, "sparse", 2),
    Level(3, 9, "sparse", 2),
    Level(3, 13, "sparse", 1),
    Level(3, 17, "coarse", 1),
    Level(3, 20, "coarse", 1),
    Level(3, 23, "coarse", 1),
)


def spanning(rng: Rng, one: int, other: int) -> Interval:
    """An interval between two heights, whose estimate need not be in its middle."""
    low, high = sorted((one, other))
    margin = max(1, (high - low) // 4)
    return Interval(low, rng.integer(low + margin, high - margin), high)


def reaching(rng: Rng, end: int, way: int, least: int = 3) -> Interval:
    """An interval that runs up (1) or down (-1) from one end, and stays on the axis."""
    others = [end + way * width for width in range(least, least + 5)]
    return spanning(rng, end, rng.choice([other for other in others if other in HEIGHTS]))


def estimates(
    rng: Draw, level: Level, names: Sequence[str], fixed: Mapping[str, Sequence[Interval]]
) -> ErrorBars:
    """A plot with some series given, in twentieths of the axis."""
    # With one gap between places, the prompt's word for them tells nothing of their labels.
    study = rng.fork("study").choice(STUDIES)._replace(gap=5)
    scale, series = value_scale(rng, level.grid), {}
    for name in names:
        fork = rng.fork("bars", name)
        line = fixed.get(name) or [
            Interval(height - fork.integer(1, 4), height, height + fork.integer(1, 4))
            for height in trend(fork, level.places, HEIGHTS[4:-4])
        ]
        series[name] = [Interval(*(int(scale.last) // 20 * h for h in bar)) for bar in line]
    return ErrorBars(study.places(level.places), series, scale, study=study)


def read_error_bars(sight: Sight) -> ErrorBars:
    """A bar belongs to the marker that lies on it, and to the nearest place."""
    lying = "0" in (numeral.text for numeral in sight.all("x_axis/numeral"))
    scale, graduation = numbered_axis(sight, "x" if lying else "y")
    places, keys = category_axis(sight, "y" if lying else "x"), legend_keys(sight)
    bars, unit = sight.all("bar"), scale.last // 20

    def interval(name: str, place: str, markers: list[Point]) -> Interval:
        def nearest(at: Point) -> str:
            return min(places, key=lambda label: abs(places[label] - at[lying]))

        at = only((at for at in markers if nearest(at) == place), f"marker of {name} at {place}")
        bar = only((bar for bar in bars if abs(bar.center[lying] - at[lying]) < 1), "bar there")
        stem, *caps = bar.marks[0].outlines
        if len(caps) != 2:
            raise Unreadable(f"{bar} lacks a cap")
        return Interval(*sorted(int(graduation.snapped(end, unit)) for end in (*stem, at)))

    markers = read_markers(sight, keys)
    series = {name: [interval(name, place, markers[name]) for place in places] for name in keys}
    return ErrorBars(tuple(places), series, scale)
