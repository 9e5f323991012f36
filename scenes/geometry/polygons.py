"""Polygons that are cut into smaller ones, cross themselves, or have only right angles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from scenes.geometry.chasing import Chase, chased
from scenes.geometry.construction import UNKNOWN, Crowded, bearing, meet, sides_of, unit
from scenes.geometry.sketching import Exercise, Recipe, Sketch, ruled
from scenes.geometry.theorems import faces
from scenes.geometry.turning import marked_bends
from scenes.meaning.words import listed
from scenes.style.rng import Rng


def patchwork(rng: Rng, level: Chase) -> Iterator[Exercise]:
    """Tangents to an ellipse, and cuts that each end at the first line they meet."""
    sketch, start = Sketch(rng, level.size), rng.uniform(0, 360)
    count = rng.integer(4, 5) if level.lines == 0 else rng.integer(5, 7)
    width, height = 0.41 * level.size.real, 0.41 * level.size.imag
    edges = []
    for index in range(count):
        at = unit(start + (index + rng.uniform(0, 0.35)) * 360 / count) * min(1, 0.17 * count)
        way = sketch.free_way(round(bearing(complex(-width * at.imag, height * at.real))))
        edges.append((complex(width * at.real, height * at.imag), way))
    corners = (_corner(*one, *other) for one, other in pairwise(edges + edges[:1]))
    outline = "".join(map(sketch.add, corners))
    sketch.polygon(outline)

    def cut() -> None:
        origin = sketch.on_a_line() if rng.below(4) else rng.choice([*sketch.points])
        sketch.shoot(origin, sketch.free_way(rng.below(360)))
        if sum(len(face) == 3 for face in faces(sketch.figure())) > 1 + level.lines // 5:
            raise Crowded

    for _ in range(level.lines):
        sketch.attempt(cut)
    return chased(sketch, level, "polygon")


def _corner(one: complex, way: Recipe, other: complex, other_way: Recipe) -> Recipe:
    return lambda p, s: meet(one, way(p, s), other, other_way(p, s))


class Star(NamedTuple):
    corners: int
    strides: tuple[int, ...]  # how many corners round a side may lead
    reflex: float
    size: complex

    def __str__(self) -> str:
        outside = "; some are marked by their reflex angles" if self.reflex else ""
        return f"{self.corners} corners, joined {listed(self.strides, 'or')} apart{outside}."


def star(rng: Rng, level: Star) -> Iterator[Exercise]:
    sketch, count, start = Sketch(rng, level.size), level.corners, rng.below(360)
    places = (start + (index + rng.uniform(0, 0.3)) * 360 / count for index in range(count))
    names = [sketch.on_the_circle(0.495 * level.size.imag, place) for place in places]

    def tours(tour: list[int]) -> Iterator[list[int]]:
        for onward in ((tour[-1] + stride) % count for stride in rng.shuffled(level.strides)):
            if onward not in tour:
                yield from tours([*tour, onward])
            elif onward == 0 and len(tour) == count:
                yield tour

    outline = "".join(names[index] for index in next(tours([0])))
    sketch.polygon(outline, crossings="bare")
    return marked_bends(sketch, outline, level.reflex)


class Steps(NamedTuple):
    corners: int
    columns: int
    rows: int
    size: complex

    def __str__(self) -> str:
        return f"{self.corners} corners."


Square = tuple[int, int]


def _outline(squares: set[Square]) -> list[Square]:
    """The corners round some squares; none if they enclose a hole or meet only at a point."""
    edges = {
        edge
        for x, y in squares
        for edge in pairwise(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)))
    }
    outer = [(start, end) for start, end in edges if (end, start) not in edges]
    ahead, walk = dict(outer), [min(outer)[0]]
    if len(ahead) < len(outer):
        return []
    while ahead[walk[-1]] != walk[0]:
        walk.append(ahead[walk[-1]])
    if len(walk) < len(outer):
        return []
    beyond = ((at, ahead[ahead[at]]) for at in walk)
    return [ahead[at] for at, to in beyond if at[0] != to[0] and at[1] != to[1]]


def _staggered(
    rng: Rng, corners: list[Square], xs: Sequence[float], ys: Sequence[float], most: int
) -> list[complex]:
    """Each side is moved off its grid line, so that few sides are equal."""
    places = [complex(xs[x], ys[y]) for x, y in corners]
    for index in range(len(corners)):
        upright = corners[index][0] == corners[index - 1][0]
        shift = rng.integer(-most, most) * (1 if upright else 1j)
        places[index] += shift
        places[index - 1] += shift
    return places


def rectilinear(rng: Rng, level: Steps) -> Iterator[Exercise]:
    """A rectangle of squares, from whose edge some are taken away."""
    squares = {(x, y) for x in range(level.columns) for y in range(level.rows)}
    corners = _outline(squares)
    for _ in range(4 * len(squares)):
        if len(squares) < 0.45 * level.columns * level.rows:
            raise Crowded
        x, y = rng.choice(sorted(squares))
        if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= squares:
            continue
        if 0 < len(fewer := _outline(squares - {(x, y)})) <= level.corners:
            squares, corners = squares - {(x, y)}, fewer
        if len(corners) == level.corners and len(squares) < 0.78 * level.columns * level.rows:
            break
    else:
        raise Crowded

    def grid(count: int, extent: float) -> list[float]:
        marks = [0, *accumulate(rng.uniform(1, 1.5) for _ in range(count))]
        return [(extent - 50) * mark / marks[-1] for mark in marks]

    xs, ys = grid(level.columns, level.size.real), grid(level.rows, level.size.imag)
    sketch = Sketch(rng, level.size, "ABCDEFGHJKLMNOPQRSTUVWYZ")
    outline = "".join(map(sketch.add, _staggered(rng, corners, xs, ys, 24)))
    sketch.polygon(outline)
    sketch.squares += ((outline * 2)[i : i + 3] for i in range(len(outline)))
    figure, sides = sketch.figure(), sides_of(outline)
    index = rng.below(len(sides))
    target, unmarked = sides[index], rng.choice(sides[1 - index % 2 :: 2])
    while True:
        across, down = ([0, *accumulate(rng.integer(6, 19) for _ in marks)] for marks in (xs, ys))
        true = dict(zip(outline, _staggered(rng, corners, across, down, 2), strict=True))
        sizes = {a + b: round(abs(true[a] - true[b])) for a, b in map(tuple, sides)}
        lengths = {name: str(size) for name, size in sizes.items() if name != unmarked}
        posed = replace(figure, lengths=lengths | {target: UNKNOWN})
        yield Exercise(posed, sizes[target], round(ruled(posed, target)))
