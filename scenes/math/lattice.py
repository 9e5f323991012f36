"""Drawing points, lines and shapes at random on graph paper. Everything is in squares."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product, repeat
from typing import Generic, Literal, NamedTuple, TypeVar

import shapely

from scenes.math.graph_paper import Cell, GraphPaper, Line, Mark, Paper
from scenes.meaning.draw import Draw
from scenes.meaning.words import listed, numbered_lines
from scenes.style.rng import Rng

T = TypeVar("T")
Polygon = tuple[Cell, ...]
Shapes = Callable[[int, int], Iterable[Polygon]]  # those that fill a rectangle, less its corners
EVEN, UNEVEN = ((2, 2), (5, 5)), ((1, 2), (2, 1), (2, 5), (5, 2))  # the units of a square
ODD_EVEN, ODD_UNEVEN = ((3, 3), (4, 4), (7, 7)), ((3, 4), (4, 3), (3, 7), (7, 4), (6, 7))
_LETTERS = "ABCDEFGHKLMNPQRSTW"  # none that looks like a numeral or an axis's name
_BENDS = (0.15, 2.7)  # radians: the least and the most by which an outline turns at a corner
_AREAS = (6, 30)  # the least and the most, in squares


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


def _apart(a: Cell, b: Cell) -> bool:
    """Whether two points have room for their labels."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1


def side_of(line: Line, cell: Cell) -> float:
    """A point's signed distance from a line."""
    (ax, ay), (bx, by) = line.start, line.end
    return ((bx - ax) * (cell[1] - ay) - (by - ay) * (cell[0] - ax)) / math.hypot(bx - ax, by - ay)


POINT_LEVELS = levels(UNEVEN, ("Two points", 2), ("Three points", 3), ("Six points", 6))
POINT_LEVELS += large_levels(ODD_UNEVEN, ((f"{n} points", n) for n in (8, 10, 12, 15, 18)))


def random_points(rng: Draw, level: Level[int]) -> tuple[GraphPaper, str]:
    """Labelled points, and the name of the one that a twin moves."""
    paper, count = level.paper(rng), rng.pinned("points", level.content)
    names, cells = rng.sample(_LETTERS[: max(12, count)], count), [rng.decide(crossings(paper))]
    others = in_turn(rng.fork("others"), crossings(paper))
    spare = (cell for cell in others if not by_numerals(paper, cell))
    while len(cells) < count:
        cells.append(next(cell for cell in spare if all(_apart(cell, old) for old in cells)))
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
    names = [_LETTERS[i : i + 2] for i in rng.sample(range(0, len(_LETTERS), 2), most)]
    for step in [rng.decide(steps), *(rng.choice(steps) for _ in range(tries))]:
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
        abs(side_of(line, cell)) > 0.7 and _apart(cell, line.start) and _apart(cell, line.end)
        for cell in (other.start, other.end)
    )


def _right_angled(w: int, h: int) -> Iterable[Polygon]:
    return [((0, 0), (w, 0), (w, h), (0, h)), ((0, 0), (w, 0), (0, h))]


def _on_a_base(w: int, h: int) -> Iterator[Polygon]:
    yield from (((0, 0), (w, 0), (a, h)) for a in range(1, w))
    yield from (((0, 0), (w - a, 0), (w, h), (a, h)) for a in range(1, w - 1))
    yield from (((0, 0), (w, 0), (b, h), (a, h)) for a in (0, 1, 2) for b in range(a + 2, w))


def _notched(w: int, h: int) -> Iterator[Polygon]:
    for a, b, c, d in product((1, 2, 3), range(1, h), range(2, w), range(2, h)):
        if a <= c and b < d:
            yield (a, 0), (w, 0), (w, d), (c, d), (c, h), (0, h), (0, b)


def _tilted_triangles(w: int, h: int) -> Iterable[Polygon]:
    return (((0, 0), (w, b), (a, h)) for a, b in product(range(1, w - 1), range(1, h - 1)))


def _tilted_quadrilaterals(w: int, h: int) -> Iterable[Polygon]:
    cuts = product(range(1, w, 2), range(1, h), range(2, w, 2), range(1, h))
    return (((a, 0), (w, b), (c, h), (0, d)) for a, b, c, d in cuts)


# A number in place of some shapes stands for any polygon with so many corners.
SHAPE_LEVELS: list[Level[Shapes | int]] = levels(
    UNEVEN,
    ("A rectangle or a right triangle", _right_angled),
    ("A triangle, parallelogram or trapezium with a base on a grid line", _on_a_base),
    ("A shape of seven sides, with a notch and a slanting side", _notched),
    ("A triangle with no side on a grid line", _tilted_triangles),
    ("A quadrilateral with no side on a grid line", _tilted_quadrilaterals),
)
SHAPE_LEVELS += large_levels(
    ODD_UNEVEN, ((f"A polygon of {n} slanting sides", n) for n in (5, 6, 8, 10, 12))
)


def random_shape(rng: Draw, level: Level[Shapes | int]) -> GraphPaper:
    """Of listed shapes, each area is as likely as the next."""
    paper = level.paper(rng)
    if isinstance(level.content, int):
        stars = dict[float, Polygon]()
        while len(stars) < 2:
            if star := _star(rng, paper, level.content):
                stars[area_of(star)] = star
        corners = stars[rng.decide([*stars])]
    else:
        way, shapes = rng.below(8), _by_area(level.content)
        corners = placed(rng, paper, turned(rng.choice(shapes[rng.decide([*shapes])]), way))
    marks = tuple(sorted(Mark(str(i), corner) for i, corner in enumerate(corners)))
    return GraphPaper(paper, marks, polygon=corners)


def _star(rng: Rng, paper: Paper, count: int) -> Polygon | None:
    """Corners in turn round the origin, and off the axes; or none, if they make a poor shape."""
    start, corners = rng.uniform(), list[Cell]()
    for i in range(count):
        for _ in range(8):
            spot = cmath.rect(
                rng.uniform(0.4, 1), math.tau * (start + i + rng.uniform(0, 0.5)) / count
            )
            x, y = round(spot.real * paper.columns[-2]), round(spot.imag * paper.rows[-2])
            neighbours = corners[-1:] + (corners[:1] if i == count - 1 else [])
            if x not in (0, -1) and y and all(x != u and y != v for u, v in neighbours):
                corners.append((x, y))
                break
        else:
            return None
    sides = [complex(*corners[i - 1]) - complex(*corners[i - 2]) for i in range(count)]
    bends = (abs(cmath.phase(sides[i] / sides[i - 1])) for i in range(count))
    clear = min(map(abs, sides)) > 2 and all(_BENDS[0] < bend < _BENDS[1] for bend in bends)
    return tuple(corners) if clear and shapely.LinearRing(corners).is_simple else None


def area_of(shape: Sequence[Cell]) -> float:
    edges = zip(shape, (*shape[1:], shape[0]), strict=True)
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2


@lru_cache(maxsize=8)
def _by_area(shapes: Shapes) -> dict[float, list[Polygon]]:
    found: dict[float, list[Polygon]] = {}
    for shape in (shape for w, h in product(range(3, 10), range(3, 7)) for shape in shapes(w, h)):
        if _AREAS[0] <= (area := area_of(shape)) <= _AREAS[1]:
            found.setdefault(area, []).append(shape)
    return dict(sorted(found.items()))
