"""A scatter plot, whose points are the markers of some series, lettered discs, or bubbles."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import Page, Plot, ValueAxis
from scenes.parts.scale import Scale
from scenes.parts.series import colors, marker
from scenes.reading.sight import Sight, only
from scenes.style.theme import Theme

_MARKER, _DISC = 7.4, 12.5  # px: the radii of a marker and of a lettered disc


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

    def radius(self, dot: Dot) -> float:
        """In px. A bubble's area is in proportion to its size."""
        if dot.size:
            return (6.5 if self.large else 8) * math.sqrt(dot.size / self.sizes[0])
        return _DISC if dot.letter else _MARKER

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
        color, radius = colors(theme)[0], self.radius(Dot(0, 0, size=size))
        body = Shape(
            Path.circle(radius), fill=color.faded(0.35), stroke=Stroke(color.faded(0.9), 1.5)
        )
        centre = Shape(Path.circle(2.2), fill=theme.palette.ink.faded(0.9))
        return Group(body, centre, frame=Box(-23, -23, 23, 23))


def _disc(letter: str, theme: Theme) -> Node:
    if not letter:
        return marker(0, theme)
    disc = Shape(Path.circle(_DISC), fill=theme.palette.tint, stroke=Stroke(colors(theme)[0], 2))
    return Group(disc, theme.text(letter, 13, bold=True))


def read_scatter(sight: Sight) -> ScatterPlot:
    """A marker is of the series whose key is painted alike, and a bubble as wide as its key."""
    across, up, keys = ValueAxis(sight, "x"), ValueAxis(sight), legend_keys(sight)
    sizes = {int(name): key.box.width for name, key in keys.items() if name.isdigit()}
    paints = {name: key.paint for name, key in keys.items()}
    series = tuple(name for name in keys if not name.isdigit())

    def read(mark: Sight) -> Dot:
        ink = mark.paint
        names = [name for name, paint in paints.items() if paint == ink]
        alike = (int(name) for name in names if abs(sizes[int(name)] - mark.box.width) < 1)
        return Dot(
            across.at(mark.center),
            up.at(mark.center),
            only(names, "key like a marker") if series else "",
            only(alike, "key as wide as a bubble") if sizes else 0,
            mark.text,
        )

    ends = sorted(end for line in sight.all("trend") for end in only(line.outlines, "trend line"))
    dots, trend = tuple(sorted(map(read, sight.all("dot")))), tuple(map(up.at, ends))
    return ScatterPlot(across.scale, dots, series, tuple(sizes), trend, scale=up.scale)
