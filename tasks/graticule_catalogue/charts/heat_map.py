"""Questions about heat maps."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from typing import Any

from graticule import Draw, Entities, Entity, Found, Posed, SceneKind, Shortcut, Step, Told, asking
from graticule_catalogue.charts._counts import despite, tally, worked
from scenes.charts.heat_map import LEVELS, Cell, HeatMap, Level, random_heat, read_heat
from scenes.meaning.search import greatest, misleading, steps_from, tuned, until, varied
from scenes.meaning.words import listed

SCENE = [
    "In this heat map, each cell has exactly one of the values on the colour bar.",
    "The picture shows a heat map. A cell's value is the number beside its colour on the bar.",
    "Each step of the heat map's colour bar stands for the one value that is printed beside it.",
]
heat_map = SceneKind(
    "charts",
    "heat_map",
    reread=read_heat,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/cell[*]": "cell of the heat map/cells"},
)


def _with_block(rng: Draw, level: Level) -> Posed:
    plot = random_heat(rng, level)
    tall, wide = (max(2, side // 2, side - 7) for side in (level.rows, level.columns))
    top, left = rng.integer(0, level.rows - tall), rng.integer(0, level.columns - wide)
    rows, columns = range(top, top + tall), range(left, left + wide)
    cells = [*product(rows, columns)]
    plot = varied(
        rng,
        plot,
        lambda plot: plot.with_values({rng.choice(cells): rng.choice(plot.grades)}),
        lambda plot: sum(map(plot.at, cells)),
    )
    given = {
        "rows": Told(rows, f"{plot.rows[top]} down to {plot.rows[rows[-1]]}"),
        "columns": Told(columns, f"{plot.spoken(left)} to {plot.spoken(columns[-1])}"),
    }
    return Posed(plot, given)


@heat_map.task(
    asking(
        "What is the total of the cells in the rows from $rows and the columns from $columns, "
        "inclusive?",
        "Add up the block of cells that runs from $rows and from $columns, ends included.",
        "Take the rows from $rows, and in them the cells from $columns, all inclusive. What do "
        "their values sum to?",
        answer=["the total, as a number with no unit", "that sum, as a number alone"],
        annotation=["the top left and the bottom right cell of that block"],
        example=[14, 62, 185, 940],
    ),
    sample=_with_block,
    families=["matching", "filtering", "aggregation"],
)
def block_total(plot: HeatMap, rows: range, columns: range) -> Found:
    """Add up a block of cells, each read from the colour bar."""
    steps = [_row_sum(plot, row, columns) for row in rows]
    cells = [*product(rows, columns)]
    total = sum(map(plot.at, cells))
    corners = map(plot.role, (cells[0], cells[-1]))
    return worked(total, corners, *steps, Step(f"Together these make {total}."))


def _row_sum(plot: HeatMap, row: int, columns: range) -> Step:
    values = [plot.values[row][column] for column in columns]
    text = f"{plot.rows[row]}: {' + '.join(map(str, values))} = {sum(values)}."
    return Step(text, *(plot.role((row, column)) for column in (columns[0], columns[-1])))


def _with_grade(rng: Draw, level: Level) -> Posed:
    plot = random_heat(rng, level)
    grade, cells = rng.choice(plot.grades[1:-1]), rng.shuffled(plot.cells)
    others = [other for other in plot.grades if other != grade]
    rest = {cell: rng.choice(others) for cell in cells}
    usual = len(cells) / level.grades
    count = rng.decide(range(round(max(usual / 3, usual - 20)), round(1.5 * usual) + 1))
    return Posed(plot.with_values(rest | dict.fromkeys(cells[:count], grade)), {"grade": grade})


@heat_map.task(
    asking(
        "How many cells have the value $grade?",
        "Count the cells whose value is exactly $grade.",
        "In how many cells of the whole map is the value $grade?",
    ),
    sample=_with_grade,
    families=["matching", "counting"],
)
def count_of_value(plot: HeatMap, grade: int) -> Found:
    """Count the cells of one value, among those of neighbouring colours."""
    roles = [plot.role(cell) for cell in plot.cells if plot.at(cell) == grade]
    counts = listed(row.count(grade) for row in plot.values)
    key = Step(f"Find the colour of {grade} on the bar.", f"**/key[{plot.grades.index(grade)}]")
    rows = Step(f"From the top, the rows have {counts} cells of that colour.", *roles)
    return tally("cell", roles, key, rows)


def _hottest(rows: Sequence[str], values: Sequence[Sequence[int]]) -> list[str]:
    """The rows with most cells of the greatest value."""
    top = max(map(max, values))
    return greatest({name: row.count(top) for name, row in zip(rows, values, strict=True)})


def _with_close_rows(rng: Draw, level: Level) -> HeatMap:
    """The totals are within a few steps of each other, so that none can be told by eye."""
    plot = random_heat(rng, level)
    most, spread = level.columns * (level.grades - 1) // 2 + 1, 2 if plot.large else 4

    def row(total: int) -> tuple[int, ...]:
        steps = [rng.below(level.grades) for _ in plot.columns]
        while gap := total - sum(steps):
            i = rng.below(level.columns)
            steps[i] = min(level.grades - 1, max(0, steps[i] + (1 if gap > 0 else -1)))
        return tuple(map(plot.value, steps))

    def draw() -> list[tuple[int, ...]]:
        return [row(most), *(row(most - rng.integer(1, spread)) for _ in plot.rows[1:])]

    leads = misleading(rng, lambda _: plot.rows[0], partial(_hottest, plot.rows), level.rows)
    best, *rows = until(draw, leads)
    rows.insert(rng.decide(range(level.rows)), best)
    return replace(plot, values=tuple(rows))


def _most_top_cells(facts: Mapping[str, Any]) -> list[str]:
    return _hottest(facts["rows"], facts["values"])


@heat_map.task(
    asking(
        "Which row has the greatest total?",
        "Add up the values in each row. Which row comes out highest?",
        "For which row is the mean of the cells the greatest?",
        annotation=["the name of that row, where it is printed"],
        example=["Northam", "Eagles", "Sofia"],
    ),
    sample=_with_close_rows,
    shortcuts=[Shortcut("the most cells of the top colour", _most_top_cells, ceiling=0.16)],
    families=["matching", "aggregation", "ranking"],
)
def greatest_row(plot: HeatMap) -> Found:
    """Name the row with the greatest total, where the totals are close."""
    totals = [
        Entity(i, sum(plot.values[i]), f"**/y_axis/numeral[{i}]", name)
        for i, name in enumerate(plot.rows)
    ]
    sums = (_row_sum(plot, row, range(len(plot.columns))) for row in range(len(plot.rows)))
    return Entities(totals, "row", "off the totals").largest().after(*sums)


def _with_patch(rng: Draw, level: Level) -> Posed:
    plot = random_heat(rng, level)
    split, start = rng.integer(level.grades // 2, (level.grades + 1) // 2), rng.choice(plot.cells)
    cool, hot = plot.grades[:split], plot.grades[split:]
    count = len(plot.cells)
    size, patch = rng.decide(range(2 + max(count // 12, count // 3 - 150), 2 + count // 3)), {start}
    rim = dict.fromkeys(plot.beside(start), 1)  # how many of the patch each cell touches
    while len(patch) < size:
        # Growing from the tips makes winding arms, which have to be followed.
        cell = rng.choice([cell for cell in rim if rim[cell] == 1] or [*rim])
        patch.add(cell)
        del rim[cell]
        rim |= {near: rim.get(near, 0) + 1 for near in plot.beside(cell) if near not in patch}
    # The rest is mostly hot, so that the map as a whole does not show how large the patch is.
    rest = {cell: rng.choice(hot if rng.below(10) < 7 else cool) for cell in plot.cells}
    edge = {cell: rng.choice(cool) for cell in rim}
    plot = plot.with_values(rest | edge | {cell: rng.choice(hot) for cell in sorted(patch)})
    where = f"{plot.rows[start[0]]} in {plot.spoken(start[1])}"
    return Posed(plot, {"start": Told(start, where), "limit": hot[0]})


@heat_map.task(
    asking(
        "Cells of $limit or more form patches, joined along sides but not at corners. How many "
        "cells are in the patch that includes the cell for $start?",
        "Start at the cell for $start, and move up, down, left or right, only onto cells of at "
        "least $limit. How many cells can be reached, counting the first?",
        "How large, in cells, is the connected region with values of $limit or more that holds "
        "the cell for $start? Cells that touch only diagonally are not connected.",
    ),
    sample=_with_patch,
    families=["matching", "topology", "counting"],
)
def patch_size(plot: HeatMap, start: Cell, limit: int) -> Found:
    """Count the cells of a connected patch that reaches a level."""
    patch = steps_from(start, lambda cell: (c for c in plot.beside(cell) if plot.at(c) >= limit))
    roles, rows = [*map(plot.role, patch)], Counter(sorted(row for row, _ in patch))
    counts = listed(f"{count} for {plot.rows[row]}" for row, count in rows.items())
    first = Step(f"The first cell is {plot.at(start)}.", roles[0])
    spread = Step(f"Spreading through cells of {limit} or more takes in {counts}.", *roles)
    return tally("cell", roles, first, spread)


def _counted(
    rng: Draw, plot: HeatMap, count: Callable[[HeatMap], int | None], among: range
) -> HeatMap:
    """A small map is tuned to a count that is drawn evenly. A large one's vary enough unaided."""

    def change(plot: HeatMap) -> HeatMap:
        return plot.with_values({rng.choice(cells): rng.choice(grades)})

    cells, grades = plot.cells, plot.grades
    return (
        varied(rng, plot, change, count) if plot.large else tuned(rng, plot, change, count, among)
    )


def _peaks(plot: HeatMap) -> list[Cell]:
    return [cell for cell in plot.cells if plot.at(cell) > max(map(plot.at, plot.beside(cell)))]


def _top_cells(facts: Mapping[str, Any]) -> list[int]:
    top = max(map(max, facts["values"]))
    return [sum(row.count(top) for row in facts["values"])]


def _with_peaks(rng: Draw, level: Level) -> HeatMap:
    size = level.rows * level.columns
    among = range(size // 14, size // 5 + 3)
    count = despite(rng, lambda plot: len(_peaks(plot)), _top_cells, len(among))
    return _counted(rng, random_heat(rng, level), count, among)


@heat_map.task(
    asking(
        "A peak is a cell with a strictly greater value than every cell that shares a side with "
        "it. How many peaks are there, edges and corners included?",
        "Count the local maxima: cells, on the border or not, whose neighbours above, below, left "
        "and right all have strictly smaller values.",
        "How many cells of the whole map strictly exceed all their neighbours in value? Cells are "
        "neighbours only if they share a side.",
    ),
    sample=_with_peaks,
    shortcuts=[Shortcut("the cells of the top colour", _top_cells, ceiling=0.1)],
    families=["matching", "comparison", "spatial_relations", "counting"],
)
def count_peaks(plot: HeatMap) -> Found:
    """Count the cells that exceed all their neighbours."""
    peaks, steps = _peaks(plot), [Step("Put the colours in order by the bar.", "**/key[*]")]
    for row, name in enumerate(plot.rows):
        cells = [cell for cell in peaks if cell[0] == row]
        where = listed(plot.spoken(column) for _, column in cells)
        steps.append(Step(f"{name} exceeds its neighbours in: {where}.", *map(plot.role, cells)))
    return tally("cell", [*map(plot.role, peaks)], *steps, among="**/cell[*]")


def _spells(row: Sequence[int], limit: int) -> list[list[int]]:
    """The columns of each run of three or more values that reach a limit."""
    runs = groupby(range(len(row)), lambda column: row[column] >= limit)
    return [run for run in ([*columns] for high, columns in runs if high) if len(run) >= 3]


def _every_three(facts: Mapping[str, Any]) -> list[int]:
    return [sum(len(run) - 2 for row in facts["values"] for run in _spells(row, facts["limit"]))]


def _with_spells(rng: Draw, level: Level) -> Posed:
    plot = random_heat(rng, level)
    limit = plot.grades[level.grades // 2]

    def spells(plot: HeatMap) -> int:
        return sum(len(_spells(row, limit)) for row in plot.values)

    count = despite(rng, spells, _every_three, level.rows, limit=limit)
    return Posed(_counted(rng, plot, count, range(1, level.rows + 1)), {"limit": limit})


@heat_map.task(
    asking(
        "A spell is an unbroken run of three or more cells along a row, each of $limit or more. "
        "A run counts once, however long it is. How many spells are there in all the rows?",
        "In each row, find the stretches where the value stays at $limit or above for at least "
        "three columns running. Counting each whole stretch once, how many are there in all?",
        "Over all the rows, how many separate horizontal runs of cells with values of at least "
        "$limit are three or more cells long? Take each run as far as it goes.",
        annotation="the leftmost cell of each run that you counted",
    ),
    sample=_with_spells,
    shortcuts=[Shortcut("every three cells in a row", _every_three, ceiling=0.1)],
    families=["matching", "filtering", "counting"],
)
def count_spells(plot: HeatMap, limit: int) -> Found:
    """Count the runs along the rows that stay at or above a level."""
    steps, firsts = [Step(f"Find the colours of {limit} and above on the bar.", "**/key[*]")], []
    for row, name in enumerate(plot.rows):
        runs = _spells(plot.values[row], limit)
        roles = [plot.role((row, run[0])) for run in runs]
        spans = listed(f"{plot.spoken(run[0])} to {plot.spoken(run[-1])}" for run in runs)
        steps.append(Step(f"The runs of three or more for {name}: {spans}.", *roles))
        firsts += roles
    return tally("cell", firsts, *steps, among="**/cell[*]")
