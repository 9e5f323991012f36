"""Scatter plots to ask about: clouds of dots that do not touch, some of them placed to order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from scenes.charts.scatter_plot import Dot, ScatterPlot
from scenes.charts.statistical import GRIDS, UNITS, Grid
from scenes.charts.subjects import PLACES
from scenes.meaning.draw import Draw
from scenes.meaning.words import LETTERS
from scenes.style.rng import Rng

Region = Callable[[Dot], bool]

SUBJECTS = (
    ("Trial plots: rain and yield", "Rainfall (mm)", "Yield (kg)"),
    ("Shops: size and trade", "Floor area (m²)", "Customers a day"),
    ("Delivery rounds", "Distance (km)", "Parcels carried"),
    ("Ponds in the spring survey", "Depth (cm)", "Snails counted"),
    ("Battery packs on test", "Price ($)", "Running time (h)"),
    ("Hives through the season", "Days in flower", "Honey (jars)"),
)
_CLEAR = 3  # px between dots


class Level(NamedTuple):
    grid: Grid
    points: int
    series: int = 1
    sizes: int = 0
    lettered: bool = False

    @property
    def each(self) -> int:
        """The points in a series."""
        return self.points // self.series

    def __str__(self) -> str:
        kind = f"bubbles of {self.sizes} sizes" if self.sizes else f"points in {self.series} series"
        return f"{self.points} {'lettered points' if self.lettered else kind}; {self.grid}."


_SERIES = (1, 2, 2, *[3] * 7)
LEVELS = tuple(map(Level, GRIDS, (6, 12, 16, 24, 30, 75, 150, 270, 450, 720), _SERIES))
TREND_LEVELS = tuple(map(Level, GRIDS, (6, 12, 16, 24, 30, 48, 75, 120, 180, 240), _SERIES))
LETTERED_LEVELS = tuple(
    Level(grid, points, lettered=True)
    for grid, points in zip(GRIDS, (4, 6, 8, 10, 12, 14, 17, 20, 22, 24), strict=True)
)
BUBBLE_LEVELS = tuple(
    Level(grid, points, sizes=4 if points > 9 else 3)
    for grid, points in zip(GRIDS, (5, 7, 9, 12, 14, 40, 80, 140, 230, 360), strict=True)
)


class Cloud:
    """A `plot` with no dots yet. They lie within a share of the axis, `spread`, of its `line`."""

    def __init__(self, rng: Draw, level: Level, spread: float) -> None:
        self.level, grid = level, level.grid
        self.reach = max(3, round(spread * grid.steps))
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
        self.asked = rng.choice(self.plot.series or ("",))

    def middle(self, across: float) -> float:
        """The height of the line, so many steps across."""
        start, end = self.line
        return start + (end - start) * across / self.level.grid.steps

    def scattered(self, rng: Rng, regions: Sequence[Region] = ()) -> ScatterPlot:
        """The plot with its dots. Those of the `asked` series lie each in its own region.

        Every dot has a stream of its own, so that a twin with other regions moves few of them.
        """
        level, plot, streams = self.level, self.plot, rng.fork(rng.below(2**32))
        names = sorted(plot.series or ("",), key=lambda name: name != self.asked)
        letters = LETTERS if level.lettered else [""] * level.points
        dots = [
            Dot(0, 0, names[i // level.each], rng.choice(plot.sizes or (0,)), letters[i])
            for i in range(level.points)
        ]
        taken = _Ground(level.grid, max(map(plot.radius, dots)))
        for i, dot in sorted(enumerate(dots), key=lambda pair: -pair[1].size):
            region = regions[i] if i < len(regions) else bool
            dots[i] = self._placed(streams.fork(i), dot, region, taken)
        return replace(plot, dots=tuple(sorted(dots)))

    def _placed(self, rng: Rng, dot: Dot, region: Region, ground: "_Ground") -> Dot:
        grid, radius = self.level.grid, self.plot.radius(dot)
        side, top = (math.ceil(radius / step) for step in grid.least_steps)
        while True:
            across = rng.integer(side, grid.steps - side)
            middle = round(self.middle(across))
            low, high = middle - self.reach, middle + self.reach
            up = rng.integer(max(top, low), min(grid.steps - top, high))
            dot = Dot(across * self.x_unit, self.plot.value(up), *dot[2:])
            if region(dot) and ground.take(across, up, radius):
                return dot


class _Ground:
    """The radius of the dot at each crossing of steps that has one."""

    def __init__(self, grid: Grid, largest: float) -> None:
        (wide, tall), self._radii = grid.least_steps, dict[tuple[int, int], float]()
        around = product(range(-4, 5), repeat=2)
        gaps = ((math.hypot(i * wide, j * tall) - _CLEAR, i, j) for i, j in around)
        self._near = sorted(near for near in gaps if near[0] < 2 * largest)

    def take(self, across: int, up: int, radius: float) -> bool:
        """Put a dot at a crossing, if it would touch no other."""
        for gap, i, j in self._near:
            if gap < radius + self._radii.get((across + i, up + j), -math.inf):
                return False
        self._radii[across, up] = radius
        return True
