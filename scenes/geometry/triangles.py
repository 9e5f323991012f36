"""Triangles that are cut by cevians, or that stand on one another's sides."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from scenes.geometry.chasing import Chase, chased
from scenes.geometry.construction import (
    Construction,
    Crowded,
    Points,
    bearing,
    cross,
    heading,
    meet,
    side,
    sides_of,
    unit,
)
from scenes.geometry.deduction import surd
from scenes.geometry.sketching import Exercise, Sketch
from scenes.geometry.strips import Cell, Chain, any_apex, apex, is_whole
from scenes.meaning.words import plural
from scenes.style.rng import Rng


def _outer_triangle(rng: Rng, size: complex) -> Sketch:
    """As large as its room allows, on its base or on its apex."""
    sketch, hand = Sketch(rng, size), rng.choice((-1, -1, -1, 1))
    width = size.real * rng.uniform(0.88, 0.98)
    top = complex(width * rng.uniform(0.12, 0.88), hand * size.imag * rng.uniform(0.85, 0.96))
    base = sketch.free_way(0)
    left, right = (sketch.free_way(round(bearing(top - foot))) for foot in (0, width))
    a, b = sketch.add(0j), sketch.add(lambda p, s: width * base(p, s))
    c = sketch.add(lambda p, s: meet(p[a], left(p, s), p[b], right(p, s)))
    sketch.polygon(a + b + c)
    return sketch


def _cevian(sketch: Sketch, figure: Construction) -> None:
    """From a corner: any line, a bisector, an altitude, or one that cuts off equal sides."""
    rng = sketch.rng
    angle = rng.choice([angle for angle, size in figure.corners.items() if 38 < size < 181] or [""])
    if not angle:
        raise Crowded
    (a, vertex, b), size = tuple(angle), figure.corners[angle]
    kind = rng.choice(("any", "any", "bisector", "altitude", "isosceles", "isosceles", "isosceles"))
    if kind == "any" or size > 179:
        first = bearing(figure.points[a] - figure.points[vertex])
        way = sketch.free_way(round(first + size * rng.uniform(0.3, 0.7)))
        sketch.shoot(vertex, way, rng.choice((0, 0, 1)))
    elif kind == "bisector":
        end = sketch.shoot(vertex, lambda p, s: heading(p, vertex, a) + heading(p, vertex, b))
        number = max(sketch.arcs.values(), default=1) + 1
        sketch.arcs |= {a + vertex + end: number, end + vertex + b: number}
        if number > 3:
            raise Crowded
    else:
        foot = rng.choice((a, b))
        on = rng.choice([other for other in figure.rays[foot] if other != vertex])
        _to_the_side(sketch, kind, vertex, foot, on)


def _to_the_side(sketch: Sketch, kind: str, vertex: str, foot: str, on: str) -> None:
    """From a vertex to the piece that leaves its neighbour `foot` for `on`."""
    level_legs = sketch.rng.below(2)

    def place(points: Points, shifts: object) -> complex:
        way = heading(points, foot, on)
        seen = (points[vertex] - points[foot]) / way
        if seen.real < 1:
            raise Crowded
        reach = 2 * seen.real if level_legs else abs(seen) ** 2 / (2 * seen.real)
        return points[foot] + way * (seen.real if kind == "altitude" else reach)

    end = sketch.add(place)
    if not any(end in line for line in sketch.lines):
        raise Crowded
    sketch.join(vertex, end)
    if kind == "altitude":
        sketch.squares.append(vertex + end + foot)
        return
    legs = side(vertex, end), side(foot, vertex if level_legs else end)
    number = sketch.ticks.get(legs[1], max(sketch.ticks.values(), default=0) + 1)
    sketch.ticks |= dict.fromkeys(legs, number)
    if number > 4:
        raise Crowded


def cevians(rng: Rng, level: Chase) -> Iterator[Exercise]:
    sketch = _outer_triangle(rng, level.size)
    for _ in range(level.lines):
        sketch.attempt(partial(_cevian, sketch, sketch.figure()))
    if level.steps > 2 and not (sketch.ticks or sketch.arcs):
        raise Crowded
    return chased(sketch, level, "isosceles|arcs" if level.steps > 2 else "riangle")


class Cuts(NamedTuple):
    nested: int
    others: int
    size: complex

    def __str__(self) -> str:
        return f"{plural(self.nested, 'cut')} to reach the shaded triangle, and {self.others} more."


class Share(NamedTuple):
    """A triangle, the part of it with the same apex, and the numbers along their bases."""

    whole: str
    part: str
    of_part: int
    of_whole: int


def _area(points: Points, triangle: str) -> float:
    a, b, c = (points[name] for name in triangle)
    return abs(cross(b - a, c - a)) / 2


def shares(figure: Construction) -> Iterator[Share]:
    """From the whole triangle down to the shaded one. Each name starts at its apex."""
    points = {**figure.points, "?": sum(figure.points[name] for name in figure.shaded) / 3}
    whole = max(figure.triangles, key=partial(_area, points))

    def holds_it(t: str) -> bool:
        return sum(_area(points, t.replace(name, "?")) for name in t) < _area(points, t) + 1

    def number(base: str) -> int:
        return sum(int(figure.lengths[piece]) for piece in figure.between(*base))

    while {*whole} != {*figure.shaded}:
        parts = [
            (top + base, top + end + cut)
            for top in whole
            for base in [whole.replace(top, "")]
            for cut in sorted({*"".join(figure.between(*base))} - {*base})
            for end in base
            if cut in figure.toward[top] and holds_it(top + end + cut)
        ]
        if not parts:
            raise ValueError("no cut leads to the shaded triangle")
        whole, part = parts[0]
        yield Share(whole, part, number(part[1:]), number(whole[1:]))
        whole = part


def shaded_part(rng: Rng, level: Cuts) -> Iterator[Exercise]:
    sketch = _outer_triangle(rng, level.size)
    shaded, rest = "".join(sketch.points), list[str]()

    def cut(triangles: list[str], last_apex: str = "") -> tuple[str, str, str]:
        """A triangle, and its larger and smaller parts."""
        whole = rng.choice(triangles)
        top, a, b = rng.shuffled(whole)
        if top == last_apex:
            raise Crowded
        at = sketch.points[a] + rng.uniform(0.55, 0.75) * (sketch.points[b] - sketch.points[a])
        foot = sketch.add(at)
        sketch.join(top, foot)
        return whole, top + a + foot, top + b + foot

    for _ in range(level.nested):
        _, shaded, other = sketch.attempt(partial(cut, [shaded], shaded[0] if rest else ""))
        if level.nested < 4 and rng.below(3) == 0:
            shaded, other = other, shaded
        rest.append(other)
    for _ in range(level.others):
        whole, *halves = sketch.attempt(partial(cut, rest))
        rest = [triangle for triangle in rest if triangle != whole] + halves
    figure = replace(sketch.figure(), shaded="".join(sorted(shaded)))
    whole_area = max(_area(figure.points, triangle) for triangle in figure.triangles)
    while True:
        lengths: dict[str, str] = {}
        for pieces in (figure.between(line[0], line[-1]) for line in figure.lines if line[2:]):
            scale = rng.uniform(3, 8) / max(map(figure.span, pieces))
            numbers = [round(scale * figure.span(p) * rng.uniform(0.7, 1.4)) or 1 for p in pieces]
            common = math.gcd(*numbers)
            lengths |= {p: str(n // common) for p, n in zip(pieces, numbers, strict=True)}
        posed = replace(figure, lengths=lengths)
        share = math.prod(Fraction(s.of_part, s.of_whole) for s in shares(posed))
        yield Exercise(posed, float(100 * share), 100 * _area(figure.points, shaded) / whole_area)


def _right_triangle(sketch: Sketch, a: str, b: str, hand: int) -> tuple[str, str]:
    """On a side that is its hypotenuse or a leg: its right corner, and the acute one besides a."""
    angle, on_hypotenuse = math.radians(sketch.rng.uniform(33, 55)), sketch.rng.below(2)
    at = complex(1, math.tan(angle)) * (math.cos(angle) ** 2 if on_hypotenuse else 1)
    c = apex(sketch, a, b, at, hand)
    right, third = (c, b) if on_hypotenuse else (b, c)
    sketch.squares.append(a + right + third)
    return right, third


def _pythagorean(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    right, third = _right_triangle(sketch, a, b, hand)
    *_, longest = sides = sides_of(a + right + third)
    given, found = sketch.rng.shuffled(name for name in sides if name != side(a, b))
    signs = [1 if found == longest or name == longest else -1 for name in (side(a, b), given)]

    def rule(base: float, other: float) -> float:
        return math.sqrt(max(0, signs[0] * base**2 + signs[1] * other**2))

    return Cell((a + right + third,), found, (given,), (), rule)


def _with_an_angle(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    right, third = _right_triangle(sketch, a, b, hand)
    at, other = sketch.rng.shuffled(a + third)
    sides = side(right, other), side(right, at), side(at, other)
    found = sketch.rng.choice([name for name in sides if name != side(a, b)])

    def rule(base: float, size: float) -> float:
        ratios = dict(zip(sides, (unit(size).imag, unit(size).real, 1), strict=True))
        return base * ratios[found] / ratios[side(a, b)]

    return Cell((right + at + other,), found, (), (right + at + other,), rule)


def _oblique(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    c = any_apex(sketch, a, b, hand)
    if sketch.rng.below(5) < 2:

        def by_cosines(base: float, other: float, size: float) -> float:
            return abs(base - other * unit(size))

        return Cell((a + b + c,), side(b, c), (side(a, c),), (b + a + c,), by_cosines)
    angles = sketch.rng.sample((b + a + c, a + b + c, a + c + b), 2)
    facing, end = sketch.rng.shuffled(a + b)

    def by_sines(base: float, *sizes: float) -> float:
        at = {angle[1]: size for angle, size in zip(angles, sizes, strict=True)}
        at = dict.fromkeys(a + b + c, 180 - sum(sizes)) | at
        return base * unit(at[facing]).imag / unit(at[c]).imag if min(at.values()) > 20 else 0

    return Cell((a + b + c,), side(end, c), (), tuple(angles), by_sines)


def _similar_pair(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    """A triangle, and a similar one that holds it or that meets it at the corner a."""
    rng, c = sketch.rng, any_apex(sketch, a, b, hand)
    to_b, to_c = (sketch.points[name] - sketch.points[a] for name in (b, c))
    nested, flipped = rng.below(3) == 0, rng.below(2)
    scale = rng.uniform(1.6, 2) if nested else -rng.uniform(0.7, 1.35)
    if flipped and not nested:
        to_b, to_c = to_c * abs(to_b / to_c), to_b * abs(to_c / to_b)
    d, e = (sketch.add(sketch.points[a] + scale * way) for way in (to_b, to_c))
    sketch.path(b + d + e + c if nested else a + d + e + a)
    twins = rng.choice(((a + b + c, a + d + e), (a + c + b, a + e + d)))
    outlines = a + b + c, b + d + e + c if nested else a + d + e
    if nested and rng.below(2):
        given = side(b, d), side(b, c)
        return Cell(outlines, side(d, e), given, (), lambda ab, bd, bc: bc * (ab + bd) / ab, twins)
    if nested:
        given = side(b, d), side(a, c)
        return Cell(outlines, side(c, e), given, (), lambda ab, bd, ac: ac * bd / ab, twins)
    first, second = rng.choice(((side(a, c), side(a, e)), (side(b, c), side(d, e))))
    if rng.below(3):
        return Cell(outlines, second, (side(a, d), first), (), lambda ab, ad, s: s * ad / ab, twins)
    return Cell(outlines, side(a, d), (first, second), (), lambda ab, s, t: ab * t / s, twins)


def _is_simple(length: float) -> bool:
    return int((surd(length) or "/99").partition("/")[2] or 1) < 10


right_triangles = Chain(_pythagorean, 2.4)
special_triangles = Chain(_with_an_angle, 2.4, _is_simple, special=True)
oblique_triangles = Chain(_oblique, 2.1)
similar_triangles = Chain(_similar_pair, 5.8, is_whole)
