"""Drawing points, lines and shapes at random on graph paper. Everything is in squares."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product, repeat
from typing import Generic, Literal, NamedTuple, TypeVar

from scenes.math.graph_paper import Cell, GraphPaper, Line, Mark, Paper
from scenes.meaning.draw import Draw
from scenes.style.rng import Rng

T = TypeVar("T")
Polygon = tuple[Cell, ...]
Shapes = Callable[[int, int], Iterable[Polygon]]  # those that fill a rectangle, less its corners
EVEN, UNEVEN = ((2, 2), (5, 5)), ((1, 2), (2, 1), (2, 5), (5, 2))  # the units of a square
_LETTERS = "ABCDEFGHKLMNPQRSTW"  # none that looks like a numeral or an axis's name
_AREAS = (6, 30)  # the least and the most, in squares


class Level(NamedTuple, Generic[T]):
    """What is drawn, in words and as its sampler takes it, and then the paper."""

    words: str
    content: T
    quadrants: int
    every: int = 1  # grid lines to a numeral
    units: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        where = "one quadrant" if self.quadrants == 1 else "four quadrants"
        sparse = " Only every other grid line is numbered." if self.every > 1 else ""
        scales = {EVEN: " A square is 2 or 5 units.", UNEVEN: " The axes have different scales."}
        return f"{self.words}, in {where}.{sparse}{scales[self.units] if self.units else ''}"

    def paper(self, rng: Rng) -> Paper:
        lines = (range(15), range(12)) if self.quadrants == 1 else (range(-7, 8), range(-6, 7))
        return Paper(*lines, rng.choice(self.units) if self.units else (1, 1), self.every)


def levels(units: tuple[Cell, ...], *contents: tuple[str, T]) -> list[Level[T]]:
    """Five, on ever harder paper. The last of the contents also serves any that are left."""
    papers = (1, 1, ()), (4, 1, ()), (4, 1, ()), (4, 2, ()), (4, 2, units)
    rows = zip(chain(contents, repeat(contents[-1])), papers, strict=False)
    return [Level(words, content, *paper) for (words, content), paper in rows]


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


def random_points(rng: Draw, level: Level[int]) -> tuple[GraphPaper, str]:
    """Labelled points, and the name of the one that a twin moves."""
    paper, count = level.paper(rng), rng.pinned("points", level.content)
    names, cells = rng.sample(_LETTERS[:12], count), [rng.decide(crossings(paper))]
    spare = in_turn(rng.fork("others"), crossings(paper))
    while len(cells) < count:
        cells.append(next(cell for cell in spare if all(_apart(cell, old) for old in cells)))
    return GraphPaper(paper, tuple(sorted(map(Mark, names, cells)))), names[0]


class Lines(NamedTuple):
    kind: Literal["segment", "line"]
    steps: Sequence[Cell]  # from one point to the other
    tries: int = 0  # at placing two more


def _segments(runs: range, rises: range, tries: int = 0) -> Lines:
    """One step of each length."""
    steps = {x * x + y * y: (x, y) for x, y in product(runs, rises) if y <= x}
    return Lines("segment", [*steps.values()], tries)


def _slopes(longest_run: int, tries: int = 0) -> Lines:
    """One step to the right for each slope, long enough for its ends to stand apart."""
    slopes = {Fraction(*pair) for pair in product(range(-5, 6), range(1, longest_run + 1))}
    least = ((slope.denominator, slope.numerator) for slope in sorted(slopes) if slope)
    steps = [(k * x, k * y) for x, y in least for k in [math.ceil(4 / max(x, abs(y)))]]
    return Lines("line", steps, tries)


SEGMENT_LEVELS = levels(
    EVEN,
    ("One segment along a grid line", _segments(range(2, 10), range(1))),
    ("One slanting segment", _segments(range(2, 7), range(1, 8))),
    ("A longer slanting segment among up to two others", _segments(range(2, 10), range(1, 8), 12)),
)
SLOPE_LEVELS = levels(
    UNEVEN,
    ("One line whose slope is a whole number or a half", _slopes(2)),
    ("One line whose slope may be in thirds, quarters or fifths", _slopes(5)),
    ("Up to three lines whose slopes may be in thirds, quarters or fifths", _slopes(5, 12)),
)


def random_lines(rng: Draw, level: Level[Lines]) -> tuple[GraphPaper, str]:
    """Lines between neighbouring letters, and the name of the one that a twin changes."""
    paper, (kind, steps, tries), lines = level.paper(rng), level.content, list[Line]()
    names = [_LETTERS[i : i + 2] for i in rng.sample(range(0, len(_LETTERS), 2), 3)]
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


SHAPE_LEVELS: list[Level[Shapes]] = levels(
    UNEVEN,
    ("A rectangle or a right triangle", _right_angled),
    ("A triangle, parallelogram or trapezium with a base on a grid line", _on_a_base),
    ("A shape of seven sides, with a notch and a slanting side", _notched),
    ("A triangle with no side on a grid line", _tilted_triangles),
    ("A quadrilateral with no side on a grid line", _tilted_quadrilaterals),
)


def random_shape(rng: Draw, level: Level[Shapes]) -> GraphPaper:
    """Each area is as likely as the next."""
    paper, way, shapes = level.paper(rng), rng.below(8), _by_area(level.content)
    corners = placed(rng, paper, turned(rng.choice(shapes[rng.decide([*shapes])]), way))
    marks = tuple(Mark(str(i), corner) for i, corner in enumerate(corners))
    return GraphPaper(paper, marks, polygon=corners)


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
