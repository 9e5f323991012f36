"""A scatter plot, whose points are the markers of some series, lettered discs, or bubbles."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import GRIDS, UNITS, Grid, Page, Plot, ValueAxis
from scenes.charts.subjects import PLACES
from scenes.meaning.draw import Draw
from scenes.parts.scale import Scale
from scenes.parts.series import colors, marker
from scenes.reading.sight import Sight, only
from scenes.style.theme import Theme

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
SUBJECTS = (
    ("Trial plots: rain and yield", "Rainfall (mm)", "Yield (kg)"),
    ("Shops: size and trade", "Floor area (m²)", "Customers a day"),
    ("Delivery rounds", "Distance (km)", "Parcels carried"),
    ("Ponds in the spring survey", "Depth (cm)", "Snails counted"),
    ("Battery packs on test", "Price ($)", "Running time (h)"),
    ("Hives through the season", "Days in flower", "Honey (jars)"),
)
_SMALLEST, _DISC = 8, 12.5  # px: the radii of the least bubble and of a lettered disc


class Dot(NamedTuple):
    x: int
    y: int
    series: str = ""
    size: int = 0
    letter: str = ""

    def __str__(self) -> str:
        return self.letter or f"({self.x}, {self.y})"

    @property
    def role(self) -> str:
        return f"**/dot[{self.x}_{self.y}]"


@dataclass(frozen=True)
class ScatterPlot(Plot):
    """`dots` are sorted. `trend` is a line's height at each side, and `sizes` a key to bubbles."""

    across: Scale
    dots: tuple[Dot, ...]
    series: tuple[str, ...] = ()
    sizes: tuple[int, ...] = ()
    trend: tuple[int, ...] = ()

    def of(self, series: str) -> list[Dot]:
        return [dot for dot in self.dots if dot.series == series]

    def residual(self, dot: Dot) -> float:
        """How far a dot is above the trend."""
        start, end = self.trend
        return dot.y - start - (end - start) * self.across.share(dot.x)

    def draw(self, theme: Theme) -> Node:
        key = "right" if self.sizes else "any" if self.series else "none"
        page = Page(self, theme, "scatter_plot", self.across, self.scale, grid="xy", key=key)
        keys = {name: marker(i, theme) for i, name in enumerate(self.series)}
        keys |= {str(size): self._bubble(size, theme) for size in self.sizes}
        marks: list[Node] = []
        if self.trend:
            ends = map(page.point, (float(self.across.first), float(self.across.last)), self.trend)
            pen = Stroke(theme.palette.ink, 2.5)
            marks.append(Shape(Path.line(*ends), stroke=pen).named("trend"))
        for dot in self.dots:
            mark = keys.get(dot.series or str(dot.size)) or _disc(dot.letter, theme)
            marks.append(mark.translate(*page.point(dot.x, dot.y)).named(f"dot[{dot.x}_{dot.y}]"))
        return page.draw(marks, keys)

    def _bubble(self, size: int, theme: Theme) -> Node:
        """Its area is in proportion to its size."""
        color, radius = colors(theme)[0], _SMALLEST * math.sqrt(size / self.sizes[0])
        body = Shape(Path.circle(radius), fill=color.faded(0.35), stroke=Stroke(color, 1.5))
        centre = Shape(Path.circle(2.2), fill=theme.palette.ink)
        return Group(body, centre, frame=Box(-23, -23, 23, 23))


def _disc(letter: str, theme: Theme) -> Node:
    if not letter:
        return marker(0, theme)
    disc = Shape(Path.circle(_DISC), fill=theme.palette.tint, stroke=Stroke(colors(theme)[0], 2))
    return Group(disc, theme.text(letter, 13, bold=True))


class Level(NamedTuple):
    grid: Grid
    points: int
    series: int = 1
    sizes: int = 0
    lettered: bool = False

    def __str__(self) -> str:
        kind = f"bubbles of {self.sizes} sizes" if self.sizes else f"points in {self.series} series"
        return f"{self.points} {'lettered points' if self.lettered else kind}; {self.grid}."


LEVELS = tuple(
    map(Level, GRIDS, (6, 12, 16, 24, 30, 39, 48, 60, 76, 92), (1, 2, 2, 3, 3, 3, 4, 4, 4, 4))
)
LETTERED_LEVELS = tuple(
    Level(grid, points, lettered=True)
    for grid, points in zip(GRIDS, (4, 6, 8, 10, 12, 14, 17, 20, 22, 24), strict=True)
)
BUBBLE_LEVELS = tuple(
    Level(grid, points, sizes=4 if points > 9 else 3)
    for grid, points in zip(GRIDS, (5, 7, 9, 12, 14, 20, 26, 32, 44, 56), strict=True)
)


class Cloud:
    """Scatters dots that do not touch, within a share of the axis, `spread`, of a sloping line."""

    def __init__(self, rng: Draw, level: Level, spread: float) -> None:
        self._rng, grid = rng, level.grid
        self._steps, self._reach = grid.steps, max(3, round(spread * grid.steps))
        bubble = 2 * _SMALLEST * math.sqrt(2 ** (level.sizes - 1))
        diameter = 3 + (bubble if level.sizes else 2 * _DISC if level.lettered else 15)
        self._apart = math.ceil(diameter / grid.least_step)
        low, high = (rng.integer(grid.steps // 8, grid.steps // 3) for _ in range(2))
        self.line = rng.shuffled((low, grid.steps - high))
        title, x_title, y_title = rng.choice(SUBJECTS)
        across, worth = grid.ruled(rng), rng.choice(UNITS)
        self.x_unit: int = across["unit"]
        self.plot = ScatterPlot(
            across["scale"],
            (),
            tuple(rng.sample(PLACES, level.series)) if level.series > 1 else (),
            tuple(worth * 2**i for i in range(level.sizes)),
            title=title,
            x_title=x_title,
            y_title=y_title,
            **grid.ruled(rng, from_zero=False),
        )
        names, dots = self.plot.series or ("",), list[Dot]()
        for i in range(level.points):
            letter = LETTERS[i] if level.lettered else ""
            dots.append(self._placed(Dot(0, 0, names[i % len(names)], 0, letter), dots))
        self.plot = replace(self.plot, dots=tuple(sorted(dots)))

    def moved(self, plot: ScatterPlot, series: str = "") -> ScatterPlot:
        """The plot with one dot of a series somewhere else."""
        dot, others = self._rng.choice(plot.of(series)), [*plot.dots]
        others.remove(dot)
        return replace(plot, dots=tuple(sorted([*others, self._placed(dot, others)])))

    def _placed(self, dot: Dot, others: Iterable[Dot]) -> Dot:
        rng, plot, (start, end) = self._rng, self.plot, self.line
        margin = (self._apart + 1) // 2
        wide, tall = self._apart * self.x_unit, self._apart * plot.unit
        while True:
            across = rng.integer(margin, self._steps - margin)
            middle = round(start + (end - start) * across / self._steps)
            low, high = middle - self._reach, middle + self._reach
            up = rng.integer(max(margin, low), min(self._steps - margin, high))
            x, y = across * self.x_unit, plot.value(up)
            if not any(-wide < near.x - x < wide and abs(near.y - y) < tall for near in others):
                return Dot(x, y, dot.series, rng.choice(plot.sizes or (0,)), dot.letter)


def read_scatter(sight: Sight) -> ScatterPlot:
    """A marker is of the series whose key is painted alike, and a bubble as wide as its key."""
    across, up, keys = ValueAxis(sight, "x"), ValueAxis(sight), legend_keys(sight)
    sizes = {int(name): key.box.width for name, key in keys.items() if name.isdigit()}
    series = {name: key.paint for name, key in keys.items() if not name.isdigit()}

    def read(mark: Sight) -> Dot:
        names = (name for name, paint in series.items() if paint == mark.paint)
        alike = (size for size, width in sizes.items() if abs(width - mark.box.width) < 1)
        return Dot(
            across.at(mark.center),
            up.at(mark.center),
            only(names, f"key like {mark}") if series else "",
            only(alike, f"key as wide as {mark}") if sizes else 0,
            mark.text,
        )

    ends = sorted(end for line in sight.all("trend") for end in only(line.outlines, "trend line"))
    dots, trend = tuple(sorted(map(read, sight.all("dot")))), tuple(map(up.at, ends))
    return ScatterPlot(across.scale, dots, tuple(series), tuple(sizes), trend, scale=up.scale)
