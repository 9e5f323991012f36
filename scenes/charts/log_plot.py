"""A semi-logarithmic plot, whose markers lie on the grid lines at 1 to 9 times a power of ten."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Node, Point
from scenes.charts.categories import thinned
from scenes.charts.studies import NAMES, STUDIES, Line, Study, completed
from scenes.charts.traces import Plot, bare, plotted, read_series, traces, with_legend
from scenes.meaning.draw import Draw
from scenes.parts.axes import Axes
from scenes.parts.scale import Scale
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.theme import Theme

GAP = 11  # hundredths of a decade by which markers keep apart
_RAISED = "⁰¹²³⁴⁵⁶"


@dataclass(frozen=True)
class LogPlot(Plot[int]):
    """The axis runs over `powers` of ten."""

    powers: range

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("log_plot.design", ("open", "boxed", "powers"))
        size = (1060, 800) if len(self.powers) > 4 else (660, 480)
        axes = Axes(
            thinned(self.places, size[0]),
            _scale(self.powers, raised=design == "powers"),
            size,
            x_title=self.study.across,
            y_title=self.study.measure,
            grid="xy" if design == "boxed" else "y",
            minor="y",
            boxed=design != "open",
            gutter=48 if design == "powers" else 84,
        )
        body = bare(axes, theme, *traces(plotted(axes, self.series), theme))
        return with_legend(theme, body, self.series, ("top", "right", "bottom")).named("log_plot")


@lru_cache(maxsize=16)
def _scale(powers: range, *, raised: bool) -> Scale:
    decades = [10**power for power in powers]
    return Scale(
        decades[0],
        decades[-1],
        {decade: decade for decade in decades[:-1]},
        decades,
        # `Axes` places its upright grid lines by asking for points at 0.
        law=lambda value: (math.log10(value or 1) - powers[0]) / (len(powers) - 1),
        names={10**power: f"10{_RAISED[power]}" for power in powers if raised},
    )


class Level(NamedTuple):
    series: int
    places: int
    decades: int
    digits: int  # the greatest leading digit of a value

    def __str__(self) -> str:
        return (
            f"{self.series} series at {self.places} places, over {self.decades} decades. Values "
            f"are up to {self.digits} times a power of ten."
        )


LEVELS = (
    Level(2, 4, 2, 3),
    Level(2, 5, 2, 5),
    Level(2, 6, 3, 5),
    Level(3, 7, 3, 6),
    Level(3, 9, 3, 7),
    Level(4, 15, 4, 7),
    Level(4, 22, 4, 8),
    Level(4, 32, 4, 8),
    Level(4, 44, 4, 9),
    Level(4, 60, 4, 9),
)


class Setting(NamedTuple):
    """All of a plot but its data. `rungs` maps heights, in hundredths of a decade, to values."""

    study: Study
    places: tuple[str, ...]
    names: list[str]
    powers: range
    rungs: dict[int, int]

    def plot(self, rng: Draw, fixed: Mapping[str, Line]) -> LogPlot:
        lines = completed(rng, self.names, fixed, [*self.rungs], GAP)
        series = {name: [self.rungs[height] for height in line] for name, line in lines.items()}
        return LogPlot(self.places, series, self.powers, study=self.study)


def setting(rng: Draw, level: Level) -> Setting:
    study, least = rng.choice(STUDIES), rng.below(2)
    powers = range(least, least + level.decades + 1)
    values = [digit * 10**power for power in powers[:-1] for digit in range(1, level.digits + 1)]
    rungs = {round(100 * math.log10(value)): value for value in values[1:]}
    return Setting(
        study, study.places(level.places), rng.sample(NAMES, level.series), powers, rungs
    )


def _power(numeral: str) -> int:
    if numeral[:-1] == "10" and numeral[-1] in _RAISED:
        return _RAISED.index(numeral[-1])
    if numeral.rstrip("0") != "1":
        raise Unreadable(f"{numeral} is no power of ten")
    return len(numeral) - 1


def read_log_plot(sight: Sight) -> LogPlot:
    """Powers of ten are evenly spaced, and a marker must lie on a grid line between them."""
    ticks, numerals = sight.all("y_axis/tick")[::-1], sight.all("y_axis/numeral")[::-1]
    seen = [_power(numeral.text) for numeral in numerals]
    if len(seen) < 2 or seen != [*range(seen[0], seen[0] + len(ticks))]:
        raise Unreadable(f"the powers {seen} do not number the ticks in turn")
    foot, top = ticks[0].center[1], ticks[-1].center[1]
    grid = (line for kind in ("minor_grid", "major_grid") for line in sight.one(kind).outlines)
    ruled = [line[0][1] for line in grid if abs(line[0][1] - line[-1][1]) < 1]

    def value(name: str, at: Point) -> int:
        if all(abs(y - at[1]) > 1 for y in ruled):
            raise Unreadable(f"a marker of {name} is on no grid line")
        logarithm = seen[0] + (len(seen) - 1) * (foot - at[1]) / (foot - top)
        decade = int(10 ** math.floor(logarithm + 0.01))
        return whole(10**logarithm / decade, "a leading digit") * decade

    return LogPlot(*read_series(sight, sight, value), range(seen[0], seen[-1] + 1))
