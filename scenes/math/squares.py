"""Points on graph paper, four of which are the corners of a square."""

import math
from collections.abc import Iterable
from itertools import permutations

from scenes.math import lattice
from scenes.math.graph_paper import Cell, GraphPaper, Mark, Paper
from scenes.math.lattice import Level, Polygon
from scenes.meaning.draw import Draw
from scenes.meaning.search import redrawn
from scenes.style.rng import Rng

LEVELS = lattice.levels(lattice.EVEN, *((f"A square among {n} points", n) for n in (5, 6, 7, 8, 9)))
LEVELS += lattice.large_levels(
    lattice.ODD_EVEN, ((f"A square among {n} points", n) for n in (10, 12, 14, 16, 18))
)


def _square_on(a: Cell, b: Cell) -> Polygon:
    """The corners, anticlockwise, of the square that has a side from one point to another."""
    dx, dy = a[1] - b[1], b[0] - a[0]
    return a, b, (b[0] + dx, b[1] + dy), (a[0] + dx, a[1] + dy)


def _among_near_squares(rng: Rng, paper: Paper, count: int) -> GraphPaper:
    """Points with one square, which slants among more than five. Many others lack one corner."""
    side = rng.integer(2, paper.rows[-1] // 2 + 2), rng.integer(1, 4) if count > 5 else 0
    cells = [*lattice.placed(rng, paper, lattice.turned(_square_on((0, 0), side), rng.below(8)))]
    while len(cells) < count:
        third = rng.choice(_square_on(*rng.sample(cells, 2))[2:])
        new = third if rng.below(4) else rng.choice(lattice.crossings(paper))
        fits = paper.holds(new, 1) and not lattice.by_numerals(paper, new)
        if fits and all(
            lattice.apart(new, old) and {*_square_on(new, old)[2:]} - {*cells} for old in cells
        ):
            cells.append(new)
    names = rng.sample(lattice.LETTERS[: max(12, count)], count)
    return GraphPaper(paper, tuple(sorted(map(Mark, names, cells))))


def square_in(figure: GraphPaper) -> list[str]:
    """The names of its corners, in turn."""
    names = {cell: name for name, cell in figure.marks}
    squares = (_square_on(a, b) for a, b in permutations(names, 2))
    return [names[cell] for cell in next(cells for cells in squares if {*cells} <= names.keys())]


def outermost(points: Iterable[tuple[str, Cell]]) -> list[str]:
    """The four that lie farthest from the middle of them all."""
    places = dict(points)
    middle = [sum(axis) / len(places) for axis in zip(*places.values(), strict=True)]
    return sorted(sorted(places, key=lambda name: math.dist(places[name], middle))[-4:])


def with_a_square(rng: Draw, level: Level[int]) -> GraphPaper:
    def corners(figure: GraphPaper) -> list[str] | None:
        names = sorted(square_in(figure))
        return None if names == outermost(figure.marks) else names

    paper = level.paper(rng)
    return redrawn(rng, lambda: _among_near_squares(rng, paper, level.content), corners)
