"""Circles with chords, radii and tangents."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from scenes.geometry.chasing import Chase, chased
from scenes.geometry.construction import UNKNOWN, Construction, Crowded, heading, meet, side, unit
from scenes.geometry.sketching import Exercise, Sketch, ruled
from scenes.geometry.strips import Cell, Chain, is_whole
from scenes.style.rng import Rng

CENTRE = "O"


class Ring(Sketch):
    """A circle round the origin, with some points spread on it. Its methods each add lines."""

    def __init__(self, rng: Rng, size: complex, share: float, count: int) -> None:
        super().__init__(rng, size)
        self.radius, start = share * size.imag / 2, rng.below(360)
        self.discs.append((0j, self.radius))
        for index in range(count):
            self.on_the_circle(self.radius, start + (index + rng.uniform(0, 0.5)) * 360 / count)

    @property
    def rim(self) -> list[str]:
        return [name for name, at in self.points.items() if abs(abs(at) - self.radius) < 1e-6]

    def _new(self, a: str, b: str) -> None:
        if self.are_joined(a, b):
            raise Crowded
        self.join(a, b)

    def chord(self) -> None:
        self._new(*self.rng.sample(self.rim, 2))

    def corner(self) -> None:
        """Two chords from a new point."""
        ends = self.rng.sample(self.rim, 2)
        new = self.on_the_circle(self.radius, self.rng.below(360))
        for end in ends:
            self.join(new, end)

    def spoke(self) -> None:
        self._new(CENTRE, self.rng.choice(self.rim))

    def diameter(self) -> None:
        start, other = self.rng.sample(self.rim, 2)
        end = self.add(lambda points, shifts: -points[start])
        self.path(start + end + other, crossings="named")

    def _untouched(self, count: int) -> list[str]:
        outside = {name for name, at in self.points.items() if abs(at) > self.radius + 1}
        touched = "".join(line for line in self.lines if outside & {*line})
        if len(free := [name for name in self.rim if name not in touched]) < count:
            raise Crowded
        return self.rng.sample(free, count)

    def tangent(self) -> None:
        (touch,), reach = self._untouched(1), self.rng.uniform(0.6, 0.85)
        end = self.add(lambda points, shifts: points[touch] * (1 + 1j * reach))
        self.join(touch, end, crossings="barred")
        self.onward(end, touch, reach * self.radius)

    def two_tangents(self) -> None:
        a, b = self._untouched(2)
        outside = self.add(lambda p, s: meet(p[a], 1j * p[a], p[b], 1j * p[b]))
        self.path(a + outside + b)
        if self.rng.below(2):
            self.onward(outside, a, 0.65 * self.radius)

    def grow(self, count: int, steps: Sequence[Callable[[], None]]) -> None:
        for _ in range(count):
            self.attempt(lambda: self.rng.choice(steps)())


def inscribed(rng: Rng, level: Chase) -> Iterator[Exercise]:
    ring = Ring(rng, level.size, 0.99, 4)
    a, b, c, d = ring.rim
    ring.polygon(rng.choice((a + b + c + d, a + c + b + d)), crossings="named")
    ring.grow(level.lines, (ring.chord, ring.corner))
    return chased(ring, level, "same segment|cyclic")


def central(rng: Rng, level: Chase) -> Iterator[Exercise]:
    ring = Ring(rng, level.size, 0.99, 3)
    a, b, c = ring.rim
    ring.polygon(a + ring.add(0j, CENTRE) + b + c, crossings="named")
    ring.grow(level.lines, (ring.chord, ring.corner, ring.spoke, ring.spoke, ring.diameter))
    return chased(ring, level, "centre|diameter")


def tangents(rng: Rng, level: Chase) -> Iterator[Exercise]:
    ring = Ring(rng, level.size, 0.78, 3 if level.lines < 2 else 4)
    ring.polygon("".join(ring.rim))
    steps = [ring.chord, ring.chord, ring.corner, ring.tangent, ring.two_tangents]
    ring.grow(1, steps[3:])
    if level.lines > 1 and rng.below(3) == 0:
        ring.join(ring.add(0j, CENTRE), rng.choice(ring.rim))
        steps.append(ring.spoke)
    ring.grow(level.lines, steps)
    return chased(ring, level, "tangent")


class Chords(NamedTuple):
    chords: int
    longest: int
    size: complex

    def __str__(self) -> str:
        return f"{self.chords} chords, each crossing the next, about {self.longest} long at most."


def crossing_chords(rng: Rng, level: Chords) -> Iterator[Exercise]:
    """A zigzag inside the circle, each stroke of which is produced to be a chord."""
    sketch, radius = Sketch(rng, level.size), 0.495 * level.size.imag
    sketch.discs.append((0j, radius))
    turn, chords = radius * unit(rng.uniform(0, 360)), []
    bends, lean = [], (0.25, 0.5) if level.chords < 4 else (0.42, 0.58)
    spread = min(0.9, 0.3 * level.chords)
    for index in range(level.chords + 1):
        x = spread * (2 * (index + rng.uniform(-0.15, 0.15)) / level.chords - 1)
        bends.append(complex(x, (-1) ** index * rng.uniform(*lean) * math.sqrt(1 - x * x)))
    for start, end in pairwise(bends):
        way = (end - start) / abs(end - start)
        gap = (start / way).imag
        tips = (turn * way * complex(sign * math.sqrt(1 - gap**2), gap) for sign in (-1, 1))
        chords.append("".join(map(sketch.add, tips)))
        sketch.join(*chords[-1])
    if len(sketch.points) != 3 * level.chords - 1:
        raise Crowded
    figure = sketch.figure()
    for _ in range(30):
        if exercise := _chord_lengths(rng, figure, chords, level.longest / (2 * radius)):
            yield exercise


def _chord_lengths(
    rng: Rng, figure: Construction, chords: list[str], scale: float
) -> Exercise | None:
    """Whole numbers whose products agree at each crossing, less one piece of each chord."""
    first, *others = (figure.between(*chord) for chord in chords)
    near = partial(_near, figure, scale)
    sizes = {piece: rng.choice(near(piece)) for piece in first}
    power, lengths = math.prod(sizes.values()), {piece: str(n) for piece, n in sizes.items()}
    for tip, *rest in others:
        fits = [
            (a, *tail)
            for a in near(tip)
            if power % a == 0 and a not in sizes.values()
            for m in near(rest[0])
            for tail in [(m, power // a - m)[: len(rest)]]
            if sum(tail) == power // a and tail[-1] in near(rest[-1])
        ]
        if not fits:
            return None
        sizes = dict(zip((tip, *rest), rng.choice(fits), strict=True))
        power = (sum(sizes.values()) - sizes[rest[-1]]) * sizes[rest[-1]]
        hidden = rng.choice([*sizes])
        lengths |= {piece: str(n) for piece, n in sizes.items() if piece != hidden}
    posed = replace(figure, lengths=lengths | {hidden: UNKNOWN})
    return Exercise(posed, sizes[hidden], round(ruled(posed, hidden)))


def _near(figure: Construction, scale: float, piece: str) -> range:
    drawn = scale * figure.span(piece)
    return range(max(2, round(0.6 * drawn)), round(1.5 * drawn) + 2)


def _round_a_circle(sketch: Sketch, a: str, b: str, hand: int) -> Cell:
    rng, start, end = sketch.rng, sketch.points[a], sketch.points[b]
    base = heading(sketch.points, a, b)
    at_a, at_b = (hand * rng.uniform(34, 56) for _ in range(2))
    middle = meet(start, base * unit(at_a), end, base * unit(-at_b))
    radius, top = abs(((middle - start) / base).imag), base * unit(rng.uniform(-24, 24))
    touch = middle + hand * 1j * radius * top
    c = sketch.add(meet(end, base * unit(-2 * at_b), touch, top))
    d = sketch.add(meet(start, base * unit(2 * at_a), touch, top))
    sketch.path(b + c + d + a)
    sketch.discs.append((middle, radius))
    outline, far, arms = (a + b + c + d,), side(c, d), (side(b, c), side(a, d))
    if rng.below(2):
        return Cell(outline, far, arms, (), lambda ab, bc, ad: bc + ad - ab)
    return Cell(outline, arms[0], (far, arms[1]), (), lambda ab, cd, ad: ab + cd - ad)


tangent_quadrilaterals = Chain(_round_a_circle, 3.7, is_whole, feeding=True)
