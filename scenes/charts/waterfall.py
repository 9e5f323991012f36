"""A waterfall chart: an opening total, floating changes, and a closing total."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from scenegraph import Node, Path, Shape, Stroke
from scenes.charts.categories import by_category
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import GRIDS, Grid, Page, Plot, ValueAxis
from scenes.meaning.draw import Draw
from scenes.parts.series import filled, swatch
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

_FILLS = {"Increase": 2, "Decrease": 1, "Total": 0}
SUBJECTS = (
    ("How the club's funds changed", "Week", "Balance ($)"),
    ("Stock in the warehouse", "Day", "Pallets"),
    ("Members joining and leaving", "Week", "Members"),
    ("Water in the farm's tank", "Day", "Volume (m³)"),
)


@dataclass(frozen=True)
class Waterfall(Plot):
    """`totals` are at the start, and after each period. The periods are numbered from 1."""

    totals: tuple[int, ...]

    @staticmethod
    def role(period: int) -> str:
        return f"**/bar[{period}]"

    @property
    def changes(self) -> dict[int, int]:
        return {n: after - before for n, (before, after) in enumerate(pairwise(self.totals), 1)}

    def draw(self, theme: Theme) -> Node:
        names = ("Start", *map(str, self.changes), "End")
        page = Page(self, theme, "waterfall", names, self.scale, key="any")
        half, ink = theme.uniform("waterfall.width", 0.55, 0.72) / 2, theme.palette.ink
        links = (
            Path.line(page.point(i + half, total), page.point(i + 1 - half, total))
            for i, total in enumerate(self.totals)
        )
        marks: list[Node] = [Shape(Path.joined(links), stroke=Stroke(ink, 2))]
        for i, (before, after) in enumerate(pairwise((0, *self.totals, 0))):
            change = "Increase" if after > before else "Decrease"
            fill = _FILLS[change if i in self.changes else "Total"]
            box = page.box(i - half, i + half, before, after)
            marks.append(filled(box, fill, theme, ink).named(f"bar[{i}]"))
        return page.draw(marks, {name: swatch(fill, theme) for name, fill in _FILLS.items()})


class Level(NamedTuple):
    grid: Grid
    changes: int

    def __str__(self) -> str:
        return f"{self.changes} changes; {self.grid}."


LEVELS = tuple(map(Level, GRIDS, (3, 4, 5, 7, 8, 14, 22, 32, 47, 62)))


def random_waterfall(rng: Draw, level: Level) -> Waterfall:
    """Only its totals differ from one call to the next."""
    fork = rng.fork("subject")
    (title, x_title, y_title), ruled = fork.choice(SUBJECTS), level.grid.ruled(fork)
    steps = level.grid.steps
    totals = [rng.integer(steps // 4, 3 * steps // 4)]
    for _ in range(level.changes):
        reach = range(max(1, totals[-1] - steps // 3), min(steps, totals[-1] + steps // 3 + 1))
        totals.append(rng.choice([total for total in reach if total != totals[-1]]))
    values = tuple(total * ruled["unit"] for total in totals)
    return Waterfall(values, title=title, x_title=x_title, y_title=y_title, **ruled)


def read_waterfall(sight: Sight) -> Waterfall:
    axis, keys = ValueAxis(sight), legend_keys(sight)
    columns = by_category(sight, sight.all("bar/ground"))
    if [*columns] != ["Start", *map(str, range(1, len(columns) - 1)), "End"]:
        raise Unreadable("the periods are not numbered in order")
    totals = [0]
    for name, found in columns.items():
        bar = only(found, f"bar for {name}")
        kind = only((kind for kind in keys if keys[kind].fill == bar.fill), f"key like {bar}")
        before, after = axis.span(bar)[:: -1 if kind == "Decrease" or name == "End" else 1]
        if before != totals[-1] or kind not in _FILLS or name.isdigit() == (kind == "Total"):
            raise Unreadable(f"{bar} does not go on from the one before")
        totals.append(after)
    return Waterfall(tuple(totals[1:-1]), scale=axis.scale)
