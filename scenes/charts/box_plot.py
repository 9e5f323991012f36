"""Box plots of lettered groups, with whiskers to the extremes, perhaps inside violins."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.charts.categories import by_category
from scenes.charts.statistical import GRIDS, Grid, Page, Plot, ValueAxis
from scenes.meaning.draw import Draw
from scenes.meaning.words import LETTERS
from scenes.parts.series import colors
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import Near, unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

SUBJECTS = (
    ("Seedling height by tray", "Tray", "Height (mm)"),
    ("Waiting times by clinic", "Clinic", "Wait (minutes)"),
    ("Breaking load by batch", "Batch", "Load (N)"),
    ("Response time by server", "Server", "Response (ms)"),
    ("Weekly orders by shop", "Shop", "Orders"),
    ("Shell mass by beach", "Beach", "Mass (g)"),
)


class Bump(NamedTuple):
    centre: float
    spread: float
    height: float


@dataclass(frozen=True)
class Summary:
    """A group's five numbers. A violin's width is the sum of its `bumps`, greatest at `peak`."""

    least: int
    lower: int
    median: int
    upper: int
    most: int
    peak: float = 0
    bumps: tuple[Bump, ...] = unseen(())

    @property
    def iqr(self) -> int:
        return self.upper - self.lower

    @property
    def longer_whisker(self) -> int:
        return max(self.lower - self.least, self.most - self.upper)


def _density(bumps: tuple[Bump, ...], value: float) -> float:
    return sum(top * math.exp(-(((value - at) / spread) ** 2) / 2) for at, spread, top in bumps)


@dataclass(frozen=True)
class BoxPlot(Plot):
    groups: dict[str, Summary]

    @staticmethod
    def group(letter: str) -> str:
        return f"**/group[{letter}]"

    def draw(self, theme: Theme) -> Node:
        flipped = theme.pick("box_plot.flipped", (False, False, True))
        if self.large and any(group.bumps for group in self.groups.values()):
            flipped = False  # so many violins on their sides would be too thin to compare
        page = Page(self, theme, "box_plot", tuple(self.groups), self.scale, flipped=flipped)
        return page.draw(
            _glyph(page, index, summary).named(f"group[{letter}]")
            for index, (letter, summary) in enumerate(self.groups.items())
        )


def _glyph(page: Page, index: int, group: Summary) -> Node:
    theme, ink = page.theme, page.theme.palette.ink
    color = colors(theme)[index % 6 if page.design == "dashboard" else 0]
    width = theme.uniform("box_plot.width", 0.45, 0.6) / 2
    half, parts = 0.07 if group.bumps else width, list[Node]()

    def across(value: float, reach: float) -> Path:
        return Path.line(page.point(index - reach, value), page.point(index + reach, value))

    if group.bumps:
        values = [group.least + (group.most - group.least) * i / 72 for i in range(73)]
        side = [(0.03 + 0.42 * _density(group.bumps, value), value) for value in values]
        rim = [*side, *((-reach, value) for reach, value in reversed(side))]
        outline = Path.polygon(page.point(index + reach, value) for reach, value in rim)
        pen = Stroke(color, 1.5, join="round")
        parts.append(Shape(outline, fill=color.faded(0.35), stroke=pen).named("violin"))
    elif page.design != "newspaper":
        caps = Path.joined(across(end, half / 2) for end in (group.least, group.most))
        parts.append(Shape(caps, stroke=Stroke(ink, 2)))
    for i, ends in enumerate(((group.least, group.lower), (group.upper, group.most))):
        whisker = Path.line(*(page.point(index, end) for end in ends))
        pen = Stroke(ink, 3 if page.design == "newspaper" and not group.bumps else 2)
        parts.append(Shape(whisker, stroke=pen).named(f"whisker[{i}]"))
    plain = page.design == "journal" or group.bumps
    fill = theme.palette.surface.faded(0.6) if plain else color.faded(0.35)
    body = page.box(index - half, index + half, group.lower, group.upper)
    median = across(group.median, max(half, 0.16))
    return Group(
        *parts,
        Shape(body, fill=fill, stroke=Stroke(ink, 1.5)).named("body"),
        Shape(median, stroke=Stroke(ink, 3.5)).named("median"),
    )


class Level(NamedTuple):
    grid: Grid
    groups: int
    place: int  # in a ranking
    bumps: int  # of a violin

    def __str__(self) -> str:
        return f"{self.groups} groups; {self.grid}."


LEVELS = tuple(
    map(
        Level,
        (GRIDS[2], GRIDS[2], *GRIDS[2:]),
        (3, 4, 5, 7, 8, 10, 13, 16, 20, 24),
        (1, 1, 2, 2, 2, 2, 3, 3, 4, 5),
        (3, 3, 3, 3, 3, 3, 4, 4, 4, 4),
    )
)
Shaper = Callable[[Rng, Level], Summary]  # gives a group in steps of the axis


def _placed(rng: Rng, level: Level, below: int, iqr: int, above: int) -> Summary:
    least = rng.integer(1, level.grid.steps - 1 - below - iqr - above)
    lower = least + below
    return Summary(least, lower, lower + rng.integer(1, iqr - 1), lower + iqr, lower + iqr + above)


def any_box(rng: Rng, level: Level, iqr: int = 0) -> Summary:
    steps = level.grid.steps
    below, above = (rng.integer(1, steps // 5) for _ in range(2))
    return _placed(rng, level, below, iqr or rng.integer(steps // 6, round(0.45 * steps)), above)


def near_fence(rng: Rng, level: Level) -> Summary:
    """One whisker ends just inside or just outside one and a half boxes from its own."""
    iqr = rng.integer(3, level.grid.steps // 4)
    inside, outside = math.ceil(1.5 * iqr) - 1, math.floor(1.5 * iqr) + 1
    other = rng.integer(1, min(inside, level.grid.steps - 2 - iqr - outside))
    below, above = rng.shuffled((rng.choice((inside, outside)), other))
    return _placed(rng, level, below, iqr, above)


def violin(rng: Rng, level: Level) -> Summary:
    """Its quartiles are its outline's, to the nearest step, and its peak is plain to see."""
    steps = level.grid.steps
    spread, rival = steps / (4 * level.bumps + 7), 0.5 + 0.075 * level.bumps
    # Beyond an inner peak, one side is slight: the median may then lie on either side of it.
    main = rng.below(level.bumps)
    slight = rng.choice((range(main), range(main, level.bumps))) if main % (level.bumps - 1) else ()
    shares = [(0.05, 0.2) if i in slight else (0.7, 0.97) for i in range(level.bumps)]
    while True:
        gap = spread * rng.uniform(3.7, 4.2)
        first = rng.uniform(1 + 2 * spread, steps - 1 - 2 * spread - gap * (level.bumps - 1))
        bumps = tuple(
            Bump(first + i * gap, 0.85 * spread, 1)
            if i == main
            else Bump(
                first + i * gap, (1.6 if slight else 1.25) * spread, rival * rng.uniform(*shares[i])
            )
            for i in range(level.bumps)
        )
        least, most = round(first - 2 * spread), round(bumps[-1].centre + 2 * spread)
        totals = [*accumulate(_density(bumps, value) for value in range(least, most + 1))]
        lower, median, upper = (least + bisect_left(totals, totals[-1] * q / 4) for q in (1, 2, 3))
        if least < lower < median < upper < most and abs(bumps[main].centre - median) >= 1.5:
            return Summary(least, lower, median, upper, most, bumps[main].centre, bumps)


def valued(plot: Plot, group: Summary) -> Summary:
    """A group in steps, put into the plot's values."""
    steps = group.least, group.lower, group.median, group.upper, group.most
    least, lower, median, upper, most = map(plot.value, steps)
    first, unit = plot.value(0), plot.unit
    bumps = tuple(Bump(first + at * unit, spread * unit, top) for at, spread, top in group.bumps)
    peak = round(first + group.peak * unit, 2) if bumps else 0
    return Summary(least, lower, median, upper, most, peak, bumps)


def random_boxes(rng: Draw, level: Level, shaper: Shaper) -> BoxPlot:
    title, x_title, y_title = rng.choice(SUBJECTS)
    ruled = level.grid.ruled(rng, from_zero=False)
    plot = BoxPlot({}, title=title, x_title=x_title, y_title=y_title, **ruled)
    groups = {letter: valued(plot, shaper(rng, level)) for letter in LETTERS[: level.groups]}
    return replace(plot, groups=groups)


def regrouped(rng: Draw, level: Level, shaper: Shaper, plot: BoxPlot) -> BoxPlot:
    """The plot with one group drawn again."""
    group = {rng.choice([*plot.groups]): valued(plot, shaper(rng, level))}
    return replace(plot, groups=plot.groups | group)


def read_boxes(sight: Sight) -> BoxPlot:
    flipped = any(numeral.text.isdigit() for numeral in sight.all("x_axis/numeral"))
    axis = ValueAxis(sight, "x" if flipped else "y")

    def summary(group: Sight) -> Summary:
        lower, upper = axis.span(group.one("body"))
        ends = sorted(end for whisker in group.all("whisker") for end in axis.span(whisker))
        if len(ends) != 4 or ends[1:3] != [lower, upper]:
            raise Unreadable(f"{group} lacks a whisker at one end of its box")
        peak: float = 0
        for outline in group.all("violin"):
            widest = max(outline.outlines[0], key=lambda point: point[flipped])
            peak = Near(axis.graduation.value(widest), float(axis.scale.step_at(0)) / 2)
        return Summary(ends[0], lower, axis.at(group.one("median").center), upper, ends[3], peak)

    groups = by_category(sight, sight.all("group"), "y" if flipped else "x")
    read = {letter: summary(only(found, f"box for {letter}")) for letter, found in groups.items()}
    return BoxPlot(read, scale=axis.scale)
