"""A histogram of frequencies, or of frequency densities over classes of unequal width."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from scenegraph import Node, Shape, Stroke
from scenes.charts.statistical import GRIDS, Grid, Page, Plot, ValueAxis
from scenes.meaning.draw import Draw
from scenes.parts.scale import Scale
from scenes.parts.series import colors
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

SUBJECTS = (
    ("Journey times to work", "Time (minutes)"),
    ("Parcels weighed at the depot", "Mass (kg)"),
    ("Heights of saplings in the nursery", "Height (cm)"),
    ("Length of calls to the help desk", "Duration (s)"),
    ("Spending at the market", "Amount spent ($)"),
    ("Fish caught in the lake survey", "Length (cm)"),
)


@dataclass(frozen=True)
class Histogram(Plot):
    """The classes' `edges` are on the divisions of the axis, which are `width` apart."""

    edges: tuple[int, ...]
    heights: tuple[int, ...]
    width: int = unseen(1)

    @staticmethod
    def bar(index: int) -> str:
        return f"**/bar[{index}]"

    @property
    def classes(self) -> list[tuple[int, int]]:
        return [*pairwise(self.edges)]

    def overlaps(self, low: int, high: int) -> dict[int, int]:
        """How much of each class's width lies between two values, for those that have some."""
        widths = (min(high, right) - max(low, left) for left, right in self.classes)
        return {index: width for index, width in enumerate(widths) if width > 0}

    def holding(self, share: Fraction) -> int | None:
        """The class of a quantile, unless the usual definitions of one could disagree."""
        place = float(share) * sum(self.heights)
        totals = enumerate(pairwise(accumulate(self.heights, initial=0)))
        return next((i for i, (before, after) in totals if before + 1 <= place <= after - 1), None)

    def draw(self, theme: Theme) -> Node:
        first, last = self.edges[0], self.edges[-1]
        every = 5 if last - first > 20 * self.width else 1
        across = Scale(first, last, self.width, every * self.width)
        page = Page(self, theme, "histogram", across, self.scale, grid="xy" if every > 1 else "y")
        color = colors(theme)[theme.pick("histogram.hue", (0, 1, 2))]
        pen = Stroke(color if page.design == "dashboard" else theme.palette.ink, 1.5)
        # The grid shows through, so that a short bar can be read from behind taller ones.
        fill = color.faded(0.25 if page.design == "journal" else 0.4)
        return page.draw(
            Shape(page.box(*ends, 0, height), fill=fill, stroke=pen).named(f"bar[{i}]")
            for i, (ends, height) in enumerate(zip(self.classes, self.heights, strict=True))
        )


class Level(NamedTuple):
    grid: Grid
    divisions: int
    asked: int

    def __str__(self) -> str:
        return (
            f"{self.divisions} divisions across, of which a range takes {self.asked}; {self.grid}."
        )


LEVELS = tuple(
    map(Level, GRIDS, (6, 7, 8, 10, 12, 20, 30, 45, 60, 80), (2, 3, 4, 5, 7, 14, 23, 37, 52, 71))
)


def reshaped(rng: Draw, level: Level, plot: Histogram) -> Histogram:
    """The same classes, under a new and ragged hump."""
    count, steps = len(plot.edges) - 1, level.grid.steps
    centre, spread = rng.uniform(-0.1, 1.1), rng.uniform(0.15, 0.45)
    hump = (math.exp(-((((i + 0.5) / count - centre) / spread) ** 2)) for i in range(count))
    heights = (1 + round((steps - 2) * (0.65 * rise + rng.uniform(0, 0.35))) for rise in hump)
    return replace(plot, heights=tuple(map(plot.value, heights)))


def random_histogram(rng: Draw, level: Level, *, density: bool = False) -> Histogram:
    title, x_title = rng.choice(SUBJECTS)
    width, first = rng.choice((2, 4, 5, 10)), rng.integer(0, 5) * (5 if level.divisions > 20 else 1)
    cuts = [*range(level.divisions + 1)]
    if density:
        cuts = [0]
        while cuts[-1] < level.divisions:
            cuts.append(min(level.divisions, cuts[-1] + rng.choice((1, 1, 2, 2, 3))))
    plot = Histogram(
        tuple((first + cut) * width for cut in cuts),
        (),
        width,
        title=title,
        x_title=x_title,
        y_title="Frequency density" if density else "Frequency",
        **level.grid.ruled(rng),
    )
    return reshaped(rng, level, plot)


def read_histogram(sight: Sight) -> Histogram:
    across, up = ValueAxis(sight, "x"), ValueAxis(sight)
    seen = sight.all("bar")
    only({bar.paint for bar in seen}, "colour of the bars")
    bars = sorted((across.span(bar), up.span(bar)) for bar in seen)
    edges = (int(across.scale.first), *(right for (_, right), _ in bars))
    if [*pairwise(edges)] != [ends for ends, _ in bars] or any(base for _, (base, _) in bars):
        raise Unreadable("the bars do not stand side by side on the axis")
    return Histogram(edges, tuple(top for _, (_, top) in bars), scale=up.scale)
