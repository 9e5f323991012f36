"""Mosaics of squares as boards: for Lights Out, for the Game of Life, and to be measured."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from graticule import Answer, BoxOf, Draw, Found, NoAnswer, Posed, Shortcut, Step, Told, asking
from graticule_catalogue.puzzles.mosaic.symmetry import drawn_tilt, mosaic
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, listed, plural
from scenes.puzzles.latin import neighbours
from scenes.puzzles.mosaic import Mosaic, squares
from scenes.puzzles.panels import Panels, panel_role


class Board(NamedTuple):
    size: int
    tilted: bool = False

    def __str__(self) -> str:
        return f"A {'tilted ' if self.tilted else ''}board of {self.size} by {self.size} cells."

    def showing(self, dark: Iterable[int], tilt: int) -> Panels[Mosaic]:
        radius = min(max(220, 27 * self.size), 560)
        return Panels((Mosaic(squares(self.size), frozenset(dark), radius=radius, tilt=tilt),), 1)


board = mosaic.but(
    levels=[Board(size, size > 9) for size in (5, 6, 7, 8, 9, 12, 15, 18, 21, 24)],
    prompts={"answer": ["that number"], "annotation": ["the panel that holds the board"]},
)


@deciding
def _scrambled(rng: Draw, level: Board) -> Variants:
    size, tilt, dark = level.size, drawn_tilt(rng, level.tilted), set[int]()
    presses = rng.sample(range(size, size**2), size**2 // 3 + 1)
    for count, cell in enumerate(presses, 1):
        dark ^= {cell, *neighbours(size)[cell]}
        if count >= size**2 // 6 and count != round(len(dark) / 5):
            yield count, level.showing(dark, tilt)


@board.task(
    asking(
        "It can be made all light by pressing some cells once each, none of them in the top row. "
        "How many cells are pressed?",
        "It began all light, and some different cells were pressed, all below the top row. How "
        "many?",
        "What is the least number of presses that makes every cell light, if the top row may not "
        "be pressed?",
        scene="This is a board of Lights Out. Pressing a cell swaps light and dark in that cell "
        "and in each cell that shares a side with it.",
        example=[3, 8, 21, 64],
    ),
    sample=_scrambled,
    shortcuts=[Shortcut("a press for five dark cells", lambda f: [round(f["dark"] / 5)], 0.01)],
    families=["state_update", "logical_composition", "counting"],
)
def lights_out_presses(figure: Panels[Mosaic]) -> Found:
    """Chase the dark cells of Lights Out down the board, and count the presses."""
    size, dark, counts = figure.contents[0].tiling.size, {*figure.contents[0].dark}, []
    steps = [Step("Work downwards: a cell that is still dark needs a press just below it.")]
    for row in range(1, size):
        columns = [column for column in range(size) if (row - 1) * size + column in dark]
        for cell in (row * size + column for column in columns):
            dark ^= {cell, *neighbours(size)[cell]}
        counts.append(len(columns))
        places = listed(column + 1 for column in columns)
        steps.append(Step(f"Columns to press in row {row + 1}: {places}.", panel_role(0)))
    if dark:
        raise NoAnswer("the bottom row cannot be cleared")
    steps.append(Step(f"All is then light, after {added(counts, sum(counts))} presses."))
    facts = {"dark": len(figure.contents[0].dark)}
    return Found(Answer("integer", sum(counts)), BoxOf(panel_role(0)), steps, facts=facts)


def _history(pattern: Mosaic, generations: int) -> list[set[tuple[int, int]]]:
    """The row and column of each live cell, now and in each generation to come."""
    lines = range(pattern.tiling.size)
    history = [{divmod(cell, len(lines)) for cell in pattern.dark}]
    for _ in range(generations):
        live = history[-1]
        blocks = (product(range(r - 1, r + 2), range(c - 1, c + 2)) for r, c in live)
        around = Counter(cell for block in blocks for cell in block)  # a live cell counts itself
        cells = product(lines, lines)
        history.append({cell for cell in cells if around[cell] in (3, 3 + (cell in live))})
    return history


@deciding
def _colony(rng: Draw, level: Board) -> Variants:
    area, tilt, generations = level.size**2, drawn_tilt(rng, level.tilted), 1 + (level.size > 8)
    cells = rng.sample(range(area), round(rng.uniform(0.28, 0.42) * area) + 2)
    told = Told(generations, plural(generations, "generation"))
    for fewer in range(3):
        figure = level.showing(cells[fewer:], tilt)
        *earlier, count = map(len, _history(figure.contents[0], generations))
        if count and count not in earlier:
            yield count, Posed(figure, {"generations": told})


@board.task(
    asking(
        "How many cells are alive after $generations?",
        "Run it for $generations. How many dark cells are there then?",
        "What is the population of the board $generations from now?",
        scene="In this Game of Life, dark cells are alive, and nothing lives off the board. A "
        "cell's neighbours touch it at a side or a corner. In each generation, all at once, a live "
        "cell survives only with 2 or 3 live neighbours, and a dead one is born with exactly 3.",
        example=[4, 11, 30, 85],
    ),
    sample=_colony,
    shortcuts=[Shortcut("stopping a generation early", lambda facts: [facts["before"]], 0.01)],
    families=["state_update", "counting", "spatial_relations"],
)
def life_population(figure: Panels[Mosaic], generations: int) -> Found:
    """Run the Game of Life, and count the cells that are then alive."""
    history, steps = _history(figure.contents[0], generations), []
    for number, (before, live) in enumerate(pairwise(history), 1):
        rows = Counter(row for row, _ in live)
        total = added([rows[row] for row in range(figure.contents[0].tiling.size)], len(live))
        text = f"In generation {number}, survivors number {len(before & live)} and births "
        text += f"{len(live - before)}. Row by row from the top, that is {total}."
        steps.append(Step(text, panel_role(0)))
    facts = {"before": len(history[-2])}
    return Found(Answer("integer", len(history[-1])), BoxOf(panel_role(0)), steps, facts=facts)


def _paved(measure: Callable[[Mosaic], Any], share: float, rng: Draw, level: Board) -> Variants:
    """Boards with about a share of their cells dark, wherever they have a `measure`."""
    cells, tilt = range(level.size**2), drawn_tilt(rng, level.tilted)
    for _ in range(2 + 24 // level.size):
        dark = rng.sample(cells, round(share * rng.uniform(0.8, 1.2) * len(cells)))
        if found := measure((figure := level.showing(dark, tilt)).contents[0]):
            yield found, figure


def _perimeter(pattern: Mosaic) -> int:
    near, dark = neighbours(pattern.tiling.size), pattern.dark
    return sum(4 - len(dark.intersection(near[cell])) for cell in dark)


@board.task(
    asking(
        "Each cell has sides of 1. What is the total perimeter of all the dark shapes, with the "
        "edges of any holes and those on the board's rim?",
        "A strip of edging goes on every side of a dark tile that meets a light tile or the "
        "outside. How many strips, each one side long, does this floor need?",
        "How many unit sides lie between a dark cell and either a light cell or the outside?",
        example=[14, 26, 58, 170],
    ),
    sample=deciding(partial(_paved, _perimeter, 0.42)),
    shortcuts=[Shortcut("four sides for each dark cell", lambda facts: [4 * facts["dark"]], 0.01)],
    families=["counting", "spatial_relations", "formula_evaluation"],
)
def dark_perimeter(figure: Panels[Mosaic]) -> Found:
    """Find the total perimeter of the dark shapes on a board."""
    dark, total = len(figure.contents[0].dark), _perimeter(figure.contents[0])
    shared = 2 * dark - total // 2
    steps = [
        Step(f"There are {dark} dark cells, which share {plural(shared, 'side')}.", panel_role(0)),
        Step(f"A shared side is lost to both its cells: 4 × {dark} − 2 × {shared} = {total}."),
    ]
    return Found(Answer("integer", total), BoxOf(panel_role(0)), steps, facts={"dark": dark})


def _clearings(pattern: Mosaic) -> list[tuple[int, int, int]]:
    """For each height that is asked, the widest light rectangle's width, top and left, from 1."""
    size, cells, found = pattern.tiling.size, str(pattern), []
    bands = [int(cells[start : start + size], 2) for start in range(0, size**2, size)]
    for _ in range(1 + size // 3):
        texts = [f"{band:0{size}b}" for band in bands]
        run, top = max((max(text.split("1")), top) for top, text in enumerate(texts))
        found.append((len(run), top + 1, texts[top].index(run) + 1))
        bands = [band | below for band, below in pairwise(bands)]
    return found


def _widths(pattern: Mosaic) -> tuple[int, ...]:
    """Of the `_clearings`, unless some is missing or all are alike."""
    widths = tuple(width for width, _, _ in _clearings(pattern))
    return widths if widths[0] > widths[-1] > 0 else ()


@board.task(
    asking(
        "For each height from 1 to $tallest rows, how many columns wide is the widest rectangle of "
        "that height whose cells are all light?",
        "Dark cells are flaws. How wide, in cells, can a flawless rectangle be cut along the grid "
        "lines, for each height from 1 to $tallest rows? Take each height on its own.",
        "A rug must cover whole light tiles and no dark one. For each depth from 1 to $tallest "
        "rows, what is the most columns that a rectangular rug of that depth can span?",
        answer="a list of those widths, starting with that for 1 row",
        example=[[4, 2], [6, 3, 2], [9, 5, 4, 2]],
    ),
    sample=deciding(partial(_paved, _widths, 0.27)),
    shortcuts=[Shortcut("the longest run of one row, for all", lambda f: [f["by_row"]], 0.01)],
    families=["spatial_relations", "comparison", "counting"],
)
def widest_rectangles(figure: Panels[Mosaic]) -> Found:
    """Find the widest rectangle of light cells, for each of several heights."""
    steps, widths = [Step("In each band of rows, seek the longest run of all-light columns.")], []
    for height, (width, top, left) in enumerate(_clearings(figure.contents[0]), 1):
        text = f"At height {height} the best is {width} wide, from row {top}, column {left}."
        steps.append(Step(text, panel_role(0)))
        widths.append(width)
    found = Found(Answer("integer_list", widths), BoxOf(panel_role(0)), steps)
    by_row = widths[:1] * len(widths)
    return found.adding(facts={"by_row": by_row}, prompt_fields={"tallest": len(widths)})
