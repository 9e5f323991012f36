"""Polygons on graph paper: drawing them at random, and working out their areas."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

import shapely

from scenes.math.graph_paper import Cell, GraphPaper, Mark, Paper
from scenes.math.lattice import (
    ODD_UNEVEN,
    UNEVEN,
    Level,
    Polygon,
    large_levels,
    levels,
    placed,
    turned,
)
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Step
from scenes.meaning.search import redrawn
from scenes.style.rng import Rng

Shapes = Callable[[int, int], Iterable[Polygon]]  # those that fill a rectangle, less its corners
_BENDS = (0.15, 2.7)  # radians: the least and the most by which an outline turns at a corner
_AREAS = (6, 30)  # the least and the most, in squares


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
    """None has a diagonal on a grid line, which would make it half of its rectangle."""
    cuts = product(range(1, w, 2), range(1, h), range(2, w, 2), range(1, h))
    return (((a, 0), (w, b), (c, h), (0, d)) for a, b, c, d in cuts if b != d)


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
    return _shaded(paper, corners)


def enclosing(rng: Draw, level: Level[Shapes | int]) -> GraphPaper:
    """A shape, whose twin has another count of whole-number points inside."""
    paper, shapes = level.paper(rng), level.content

    def draw() -> Polygon | None:
        if isinstance(shapes, int):
            return _star(rng, paper, shapes)
        alike = rng.choice([*_by_area(shapes).values()])
        return placed(rng, paper, turned(rng.choice(alike), rng.below(8)))

    corners = redrawn(rng, draw, lambda shape: shape and count_inside([*map(paper.value, shape)]))
    return _shaded(paper, corners or ())


def _shaded(paper: Paper, corners: Polygon) -> GraphPaper:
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
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides_of(shape))) / 2


@lru_cache(maxsize=8)
def _by_area(shapes: Shapes) -> dict[float, list[Polygon]]:
    found: dict[float, list[Polygon]] = {}
    for shape in (shape for w, h in product(range(3, 10), range(3, 7)) for shape in shapes(w, h)):
        if _AREAS[0] <= (area := area_of(shape)) <= _AREAS[1]:
            found.setdefault(area, []).append(shape)
    return dict(sorted(found.items()))


def sides_of(shape: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    return [*zip(shape, (*shape[1:], shape[0]), strict=True)]


def on_sides(shape: Sequence[Cell]) -> list[int]:
    """How many whole-number points each side has, counting one of its ends."""
    return [math.gcd(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in sides_of(shape)]


def count_inside(shape: Sequence[Cell]) -> int:
    """Of whole-number points, by Pick's theorem."""
    return round(area_of(shape) - sum(on_sides(shape)) / 2 + 1)


def area_working(corners: list[Cell]) -> Iterator[Step]:
    """From the corners' coordinates."""
    sides, value = sides_of(corners), area_of(corners)
    slanting = sum(x0 != x1 and y0 != y1 for (x0, y0), (x1, y1) in sides)
    return _shoelace(sides, value) if slanting > 4 else _cut_from_rectangle(corners, value)


def _shoelace(sides: list[tuple[Cell, Cell]], value: float) -> Iterator[Step]:
    yield Step(
        f"In turn, the corners are {', '.join(str(start) for start, _ in sides)}.",
        GraphPaper.point(),
    )
    terms = [x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides]
    rule = "By the shoelace formula, work out x₁y₂ − x₂y₁ along each side"
    yield Step(f"{rule}: {', '.join(map(str, terms))}. These add up to {sum(terms)}.")
    yield Step(f"The area is {abs(sum(terms))} / 2 = {value:g} square units.", GraphPaper.SHADING)


def _cut_from_rectangle(corners: list[Cell], value: float) -> Iterator[Step]:
    xs, ys = zip(*corners, strict=True)
    width, height, cuts = max(xs) - min(xs), max(ys) - min(ys), list[float]()
    yield Step(f"The corners are {', '.join(map(str, corners))}.", GraphPaper.point())
    if width * height > value:
        yield Step(f"The shape fits in a rectangle of {width} × {height} = {width * height}.")
    for i, (x, y) in enumerate(corners):
        (x0, y0), (x1, y1) = corners[i - 1], corners[(i + 1) % len(corners)]
        if x != x1 and y != y1:
            dx, dy = abs(x1 - x), abs(y1 - y)
            cuts.append(dx * dy / 2)
            yield Step(f"A slanting side cuts off a triangle of {dx} × {dy} / 2 = {cuts[-1]:g}.")
        elif min(xs) < x < max(xs) and min(ys) < y < max(ys):
            dx, dy = abs(x1 - x0), abs(y1 - y0)
            cuts.append(dx * dy)
            yield Step(f"The notch takes out {dx} × {dy} = {dx * dy}.")
    sum_ = " − ".join(f"{n:g}" for n in (width * height, *cuts)) if cuts else f"{width} × {height}"
    yield Step(f"The area is {sum_} = {value:g} square units.", GraphPaper.SHADING)
