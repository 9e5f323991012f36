"""Drawing points, lines and shapes at random on graph paper. Everything is in squares."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from graticule import Draw
from scenes import Rng
from scenes.math.graph_paper import Cell, Line, Mark, Paper

Polygon = tuple[Cell, ...]
LETTERS = "ABCDEFGHKLMNPQRSTW"  # none that looks like a numeral or an axis's name
_AREAS = (6, 30)  # the least and the most, in squares


def paper_for(rng: Draw, units: Sequence[tuple[int, int]]) -> Paper:
    """One quadrant at level 1, fewer numerals from level 4, and one of `units` at level 5."""
    if rng.level == 1:
        return Paper(range(15), range(12))
    if rng.level == 5:
        return Paper(units=rng.choice(units), every=2)
    return Paper(every=1 if rng.level < 4 else 2)


@lru_cache(maxsize=32)
def crossings(paper: Paper) -> tuple[Cell, ...]:
    """Those that are not on the paper's edge."""
    return tuple(product(paper.columns[1:-1], paper.rows[1:-1]))


def in_turn(rng: Rng, cells: Sequence[Cell]) -> Iterator[Cell]:
    """In a random order, drawn only as far as it is needed."""
    pool = list(cells)
    return (pool.pop(rng.below(len(pool))) for _ in cells)


def placed(rng: Rng, paper: Paper, shape: Sequence[Cell]) -> Polygon:
    """A shape at a random place, with its corners off the axes and numerals if they can be."""
    moved = []
    for own, lines, shunned in zip(
        zip(*shape, strict=True), (paper.columns, paper.rows), ({0, -1}, {0}), strict=True
    ):
        shifts = range(lines[1] - min(own), lines[-1] - max(own))
        clear = [s for s in shifts if not shunned & {n + s for n in own}] or shifts
        shift = clear[int(rng.uniform() * len(clear))]  # one draw, so a twin lands near
        moved.append([n + shift for n in own])
    return tuple(zip(*moved, strict=True))


def turned(shape: Sequence[Cell], way: int) -> Polygon:
    """One of the eight ways to turn and flip a shape."""
    cells = ((y, x) if way & 4 else (x, y) for x, y in shape)
    return tuple((-x if way & 1 else x, -y if way & 2 else y) for x, y in cells)


def apart(a: Cell, b: Cell) -> bool:
    """Whether two points have room for their labels."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1


def side_of(line: Line, cell: Cell) -> float:
    """A point's signed distance from a line."""
    (ax, ay), (bx, by) = line.start, line.end
    return ((bx - ax) * (cell[1] - ay) - (by - ay) * (cell[0] - ax)) / math.hypot(bx - ax, by - ay)


def lines_with(
    rng: Rng, paper: Paper, names: str, steps: Sequence[Cell], kind: Literal["segment", "line"]
) -> list[Line]:
    """A line for each pair of letters, as room allows. The first takes the first of `steps`."""
    lines: list[Line] = []
    for step in steps:
        name = names[2 * len(lines) :][:2]
        if not name:
            break
        start, end = placed(rng, paper, [(0, 0), step])
        new = Line(name, start, end, kind)
        pairs = (pair for old in lines for pair in ((old, new), (new, old)))
        if all(
            abs(side_of(one, cell)) > 0.7 and apart(cell, one.start) and apart(cell, one.end)
            for one, other in pairs
            for cell in (other.start, other.end)
        ):
            lines.append(new)
    return lines


def ends_of(lines: Sequence[Line]) -> tuple[Mark, ...]:
    return tuple(Mark(*end) for line in lines for end in zip(line.name, line[1:3], strict=True))


@lru_cache(maxsize=5)
def shapes_by_area(level: int) -> dict[float, list[Polygon]]:
    """Each is a rectangle less right triangles at its corners, and at level 3 less a notch too."""
    found: dict[float, list[Polygon]] = {}
    for w, h in product(range(3, 10), range(3, 7)):
        for shape in _shapes(level, w, h):
            edges = zip(shape, (*shape[1:], shape[0]), strict=True)
            area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges) / 2
            if _AREAS[0] <= area <= _AREAS[1]:
                found.setdefault(area, []).append(shape)
    return dict(sorted(found.items()))


def _shapes(level: int, w: int, h: int) -> list[Polygon]:
    xs, ys = range(1, w), range(1, h)
    if level == 1:
        return [((0, 0), (w, 0), (w, h), (0, h)), ((0, 0), (w, 0), (0, h))]
    if level == 2:
        triangles: list[Polygon] = [((0, 0), (w, 0), (a, h)) for a in xs]
        leaning = [((0, 0), (w - a, 0), (w, h), (a, h)) for a in xs[:-1]]
        trapezia = [((0, 0), (w, 0), (b, h), (a, h)) for a in (0, 1, 2) for b in xs if b > a + 1]
        return [*triangles, *leaning, *trapezia]
    if level == 3:
        cuts = product(xs, ys, xs[1:], ys[1:])
        return [
            ((a, 0), (w, 0), (w, d), (c, d), (c, h), (0, h), (0, b))
            for a, b, c, d in cuts
            if a <= c and b < d and a <= 3
        ]
    if level == 4:
        return [((0, 0), (w, b), (a, h)) for a, b in product(xs[:-1], ys[:-1])]
    return [((a, 0), (w, b), (c, h), (0, d)) for a, b, c, d in product(xs[::2], ys, xs[1::2], ys)]
