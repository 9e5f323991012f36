"""Drawing points and lines at random on graph paper. Everything is in squares."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product, repeat
from typing import Generic, Literal, NamedTuple, TypeVar

from scenes.math.graph_paper import Cell, GraphPaper, Line, Mark, Paper
from scenes.meaning.draw import Draw
from scenes.meaning.search import until
from scenes.meaning.words import listed, numbered_lines
from scenes.style.rng import Rng

T = TypeVar("T")
Polygon = tuple[Cell, ...]
EVEN, UNEVEN = ((2, 2), (5, 5)), ((1, 2), (2, 1), (2, 5), (5, 2))  # the units of a square
ODD_EVEN, ODD_UNEVEN = ((3, 3), (4, 4), (7, 7)), ((3, 4), (4, 3), (3, 7), (7, 4), (6, 7))
LETTERS = "ABCDEFGHKLMNPQRSTW"  # none that looks like a numeral or an axis's name


class Level(NamedTuple, Generic[T]):
    """What is drawn, in words and as its sampler takes it, and then the paper."""

    words: str
    content: T
    quadrants: int
    every: int = 1  # grid lines to a numeral
    units: tuple[Cell, ...] = ()
    large: bool = False

    def __str__(self) -> str:
        where = "one quadrant" if self.quadrants == 1 else "four quadrants"
        size = " of a large grid" if self.large else ""
        sparse = numbered_lines(self.every)
        scales = " The axes have different scales." if self.units else ""
        if self.units and all(x == y for x, y in self.units):
            scales = f" A square is {listed((x for x, _ in self.units), 'or')} units."
        return f"{self.words}, in {where}{size}.{sparse}{scales}"

    def paper(self, rng: Rng) -> Paper:
        lines = (range(15), range(12)) if self.quadrants == 1 else (range(-7, 8), range(-6, 7))
        if self.large:
            lines = range(-12, 13), range(-9, 10)
        return Paper(*lines, rng.choice(self.units) if self.units else (1, 1), self.every)


def levels(units: tuple[Cell, ...], *contents: tuple[str, T]) -> list[Level[T]]:
    """Five, on ever harder paper. The last of the contents also serves any that are left."""
    papers = (1, 1, ()), (4, 1, ()), (4, 1, ()), (4, 2, ()), (4, 2, units)
    rows = zip(chain(contents, repeat(contents[-1])), papers, strict=False)
    return [Level(words, content, *paper) for (words, content), paper in rows]


def large_levels(units: tuple[Cell, ...], contents: Iterable[tuple[str, T]]) -> list[Level[T]]:
    """Five more, on large paper with few numerals. The last three have awkward `units`."""
    usual = EVEN if units == ODD_EVEN else UNEVEN
    papers = (3, usual), (4, usual), (3, units), (4, units), (4, units)
    rows = zip(contents, papers, strict=True)
    return [Level(words, content, 4, *paper, large=True) for (words, content), paper in rows]


def by_numerals(paper: Paper, cell: Cell) -> bool:
    """Whether a dot might cover a numeral of a y axis that has too few to spare one."""
    return paper.every > 2 and cell[0] == -1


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
    for axis, (lines, shunned) in enumerate(((paper.columns, {0, -1}), (paper.rows, {0}))):
        places = [cell[axis] for cell in shape]
        shifts = range(lines[1] - min(places), lines[-1] - max(places))
        clear = [s for s in shifts if not shunned & {n + s for n in places}] or shifts
        shift = clear[int(rng.uniform() * len(clear))]  # one draw, so a twin lands near
        moved.append([n + shift for n in places])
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


def _decided(rng: Draw, among: Sequence[Cell], lucky: Callable[[Cell], bool]) -> Cell:
    """Like `rng.decide`, with only one on offer of those at which a shortcut is `lucky`."""
    barred = rng.fork("lucky").shuffled(filter(lucky, among))[1:]
    offered = [cell for cell in among if cell not in barred]
    return rng.vary(until(lambda: rng.choice(among), offered.__contains__), offered)


POINT_LEVELS = levels(UNEVEN, ("Two points", 2), ("Three points", 3), ("Six points", 6))
POINT_LEVELS += large_levels(ODD_UNEVEN, ((f"{n} points", n) for n in (8, 10, 12, 15, 18)))


def random_points(rng: Draw, level: Level[int]) -> tuple[GraphPaper, str]:
    """Labelled points, and the name of the one that a twin moves."""
    paper, count = level.paper(rng), rng.pinned("points", level.content)
    names = rng.sample(LETTERS[: max(12, count)], count)
    cells = [_decided(rng, crossings(paper), lambda cell: len({*paper.value(cell)}) == 1)]
    others = in_turn(rng.fork("others"), crossings(paper))
    spare = (cell for cell in others if not by_numerals(paper, cell))
    while len(cells) < count:
        cells.append(next(cell for cell in spare if all(apart(cell, old) for old in cells)))
    return GraphPaper(paper, tuple(sorted(map(Mark, names, cells)))), names[0]


class Lines(NamedTuple):
    kind: Literal["segment", "line"]
    steps: Sequence[Cell]  # from one point to the other
    tries: int = 0  # at placing more
    most: int = 3


def _segments(runs: range, rises: range, tries: int = 0, most: int = 3) -> Lines:
    """One step of each length."""
    steps = {x * x + y * y: (x, y) for x, y in product(runs, rises) if y <= x}
    return Lines("segment", [*steps.values()], tries, most)


def _slopes(longest_run: int, tries: int = 0, most: int = 3) -> Lines:
    """One step to the right for each slope, long enough for its ends to stand apart."""
    rise = max(5, longest_run)
    pairs = product(range(-rise, rise + 1), range(1, longest_run + 1))
    slopes = {Fraction(*pair) for pair in pairs}
    least = ((slope.denominator, slope.numerator) for slope in sorted(slopes) if slope)
    steps = [(k * x, k * y) for x, y in least for k in [math.ceil(4 / max(x, abs(y)))]]
    return Lines("line", steps, tries, most)


SEGMENT_LEVELS = levels(
    EVEN,
    ("One segment along a grid line", _segments(range(2, 10), range(1))),
    ("One slanting segment", _segments(range(2, 7), range(1, 8))),
    ("A longer slanting segment among up to two others", _segments(range(2, 10), range(1, 8), 12)),
)
SEGMENT_LEVELS += large_levels(
    ODD_EVEN,
    (
        (f"Up to {n} long segments", _segments(range(n + 1, n + 8), range(3, 13), 6 * n, n))
        for n in range(4, 9)
    ),
)
SLOPE_LEVELS = levels(
    UNEVEN,
    ("One line whose slope is a whole number or a half", _slopes(2)),
    ("One line whose slope may be in thirds, quarters or fifths", _slopes(5)),
    ("Up to three lines whose slopes may be in thirds, quarters or fifths", _slopes(5, 12)),
)
SLOPE_LEVELS += large_levels(
    ODD_UNEVEN,
    (
        (f"Up to {n} lines, with runs of up to {run} squares", _slopes(run, 6 * n, n))
        for n, run in ((4, 6), (5, 7), (6, 8), (7, 9), (8, 9))
    ),
)


def random_lines(rng: Draw, level: Level[Lines]) -> tuple[GraphPaper, str]:
    """Lines between neighbouring letters, and the name of the one that a twin changes."""
    paper, (kind, steps, tries, most), lines = level.paper(rng), level.content, list[Line]()
    names = [LETTERS[i : i + 2] for i in rng.sample(range(0, len(LETTERS), 2), most)]
    first = _decided(
        rng, steps, lambda step: len({*map(abs, paper.value(step))}) == 1 and kind == "line"
    )
    for step in [first, *(rng.choice(steps) for _ in range(tries))]:
        way = rng.below(8) if kind == "segment" else 0
        start, end = placed(rng, paper, turned([(0, 0), step], way))
        new = Line(names[len(lines)], start, end, kind)
        if all(_clear(old, new) and _clear(new, old) for old in lines):
            lines.append(new)
        if len(lines) == len(names):
            break
    marks = (Mark(*end) for name, *ends, _ in lines for end in zip(name, ends, strict=True))
    return GraphPaper(paper, tuple(sorted(marks)), lines=tuple(sorted(lines))), names[0]


def _clear(line: Line, other: Line) -> bool:
    """Whether the other's points keep away from a line and from its points."""
    return all(
        abs(side_of(line, cell)) > 0.7 and apart(cell, line.start) and apart(cell, line.end)
        for cell in (other.start, other.end)
    )
