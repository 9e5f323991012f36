"""A heat map with a stepped colour bar. Its colours also run evenly from light to dark."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from scenegraph import Color, Node, Path, Shape, Stroke, place
from scenes.charts.categories import by_category, read_categories
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import UNITS, Page, Plot
from scenes.charts.subjects import OF_PLACES, SITES, SUBJECTS, periods, spoken, subject
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.parts.scale import Scale
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

Cell = tuple[int, int]  # its row from the top, and its column

# Neighbouring steps differ in hue as well as lightness, so that each can be named at a glance.
_RAMPS = {
    "marine": "#fffbd6 #f2dc4b #8fcf4f #1fa58f #2c6cb4 #4b2587 #17102b",
    "ember": "#fffbe0 #fdd757 #f7953b #dd4650 #9c2489 #46207f #0f0c20",
    "terrain": "#f4fbff #a5e3f0 #6cc46a #b08a1e #b5372f #5c1f66 #10142e",
}


@dataclass(frozen=True)
class HeatMap(Plot):
    """The colour bar has a step for each value of the `scale`."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: tuple[tuple[int, ...], ...]

    @staticmethod
    def role(cell: Cell) -> str:
        return f"**/cell[{cell[0]}_{cell[1]}]"

    @property
    def grades(self) -> list[int]:
        return [*map(int, self.scale.values)]

    @property
    def cells(self) -> list[Cell]:
        return [*product(range(len(self.rows)), range(len(self.columns)))]

    def at(self, cell: Cell) -> int:
        return self.values[cell[0]][cell[1]]

    def spoken(self, column: int) -> str:
        return spoken(self.x_title, self.columns[column])

    def beside(self, cell: Cell) -> Iterator[Cell]:
        row, column = cell
        for i, j in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)):
            if 0 <= i < len(self.rows) and 0 <= j < len(self.columns):
                yield i, j

    def with_values(self, changes: Mapping[Cell, int]) -> "HeatMap":
        rows = [[*row] for row in self.values]
        for (row, column), value in changes.items():
            rows[row][column] = value
        return replace(self, values=tuple(map(tuple, rows)))

    def notes(self) -> Notes:
        return replace(super().notes(), colored=("**/cell[*]", "**/key[*]"))

    def draw(self, theme: Theme) -> Node:
        page = Page(
            self, theme, "heat_map", self.columns, self.rows, grid="", key="right", gutter=104
        )
        ramp = _RAMPS[theme.pick("heat_map.ramp", [*_RAMPS])].split()
        ramp = ramp[:: theme.pick("heat_map.direction", (1, -1))]
        grades, pen = self.grades, Stroke(theme.palette.rule, 1)
        fills = {
            grade: Color.of(ramp[round(i * (len(ramp) - 1) / (len(grades) - 1))])
            for i, grade in enumerate(grades)
        }
        width, height = page.axes.size
        gap = 3 if page.design != "dashboard" or len(self.rows) > 12 else 6
        corner = gap if page.design == "dashboard" else 0
        wide, tall = width / len(self.columns) - gap, height / len(self.rows) - gap
        tile = Path.rect(-wide / 2, -tall / 2, wide, tall, corner)
        tiles = {grade: Shape(tile, fill=fill, stroke=pen) for grade, fill in fills.items()}
        marks: list[Node] = [
            tiles[self.at((i, j))].translate(*page.point(j, i)).named(f"cell[{i}_{j}]")
            for i, j in self.cells
        ]
        step = height / len(grades)
        for i, grade in enumerate(grades):
            top = height - (i + 1) * step
            band = Shape(Path.rect(width + 30, top, 40, step), fill=fills[grade], stroke=pen)
            numeral = place(theme.text(str(grade), 14), (width + 80, top + step / 2), "left")
            marks += band.named(f"key[{i}]"), numeral.named(f"name[{i}]")
        return page.draw(marks)


class Level(NamedTuple):
    rows: int
    columns: int
    grades: int

    def __str__(self) -> str:
        return f"{self.rows} rows and {self.columns} columns, in {self.grades} colours."


LEVELS = tuple(
    map(
        Level,
        (3, 4, 5, 6, 7, 10, 14, 18, 22, 27),
        (4, 5, 6, 7, 8, 14, 20, 26, 33, 40),
        (3, 4, 4, 5, 5, 6, 6, 7, 7, 7),
    )
)


def random_heat(rng: Draw, level: Level) -> HeatMap:
    about, unit, first = subject(rng), rng.choice(UNITS), rng.integer(0, 3)
    if level.rows > len(about.names):
        about = SUBJECTS[rng.choice(OF_PLACES)]._replace(names=SITES)
    period, columns = periods(rng, level.columns)
    grades = range(first * unit, (first + level.grades) * unit, unit)
    return HeatMap(
        tuple(rng.sample(about.names, level.rows)),
        columns,
        tuple(tuple(rng.choice(grades) for _ in columns) for _ in range(level.rows)),
        scale=Scale(grades[0], grades[-1], unit),
        unit=unit,
        large=level.rows > 7,
        title=f"{about.measure}, by {about.noun.lower()} and {period.lower()}",
        x_title=period,
        y_title=about.noun,
    )


def read_heat(sight: Sight) -> HeatMap:
    """A cell has the value beside the step of the bar that is of its colour."""
    keys = {int(name): key.fill for name, key in reversed(legend_keys(sight).items())}
    grades = [*keys]
    scale = Scale(grades[0], grades[-1], grades[1] - grades[0])
    if [*scale.values] != grades:
        raise Unreadable("the colour bar does not rise evenly")
    columns, rows = read_categories(sight), by_category(sight, sight.all("cell"), "y")

    def value(cell: Sight, x: float) -> int:
        if abs(cell.center[0] - x) > 3:
            raise Unreadable(f"{cell} is in no column")
        fill = cell.fill
        return only((grade for grade in keys if keys[grade] == fill), "step of a cell's colour")

    if any(len(row) != len(columns) for row in rows.values()):
        raise Unreadable("a row lacks a cell")
    values = tuple(tuple(map(value, row, columns.values())) for row in rows.values())
    return HeatMap(tuple(rows), tuple(columns), values, scale=scale)
