"""Chains of triangles or quadrilaterals, in which each passes a length on to the next.

No chain closes on itself, so any sizes that suit each shape alone suit the whole figure.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from scenes.geometry.construction import UNKNOWN, Construction, Crowded, cross, side, sides_of, unit
from scenes.geometry.sketching import Exercise, Sketch, ruled
from scenes.meaning.words import plural
from scenes.style.rng import Rng


class Strip(NamedTuple):
    """A level."""

    shapes: int
    branches: int
    size: complex

    def __str__(self) -> str:
        return f"A chain of {plural(self.shapes, 'shape')}, and {self.branches} more beside it."


class Cell(NamedTuple):
    """A shape on a known side. `rule` gives `exit` from that side, its `sides` and its `angles`."""

    outlines: tuple[str, ...]  # convex
    exit: str
    sides: tuple[str, ...]
    angles: tuple[str, ...]
    rule: Callable[..., float]
    twins: tuple[str, ...] = ()  # angles that are marked as equal


# From a sketch, a side's two ends, and 1 or -1 for a shape clockwise of it or anticlockwise.
Shaper = Callable[[Sketch, str, str, int], Cell]


def apex(sketch: Sketch, a: str, b: str, at: complex, hand: int) -> str:
    """The third corner of a triangle, at a place given as if its base ran from 0 to 1."""
    start, end = sketch.points[a], sketch.points[b]
    corner = sketch.add(start + (end - start) * complex(at.real, hand * at.imag))
    sketch.path(a + corner + b)
    return corner


def any_apex(sketch: Sketch, a: str, b: str, hand: int) -> str:
    at = sketch.rng.uniform(0.72, 1.3) * unit(sketch.rng.uniform(42, 82))
    return apex(sketch, a, b, at, hand)


def _is_inside(point: complex, corners: Sequence[complex]) -> bool:
    turns = [cross(b - a, point - a) for a, b in pairwise([*corners, corners[0]])]
    return min(turns) > 1 or max(turns) < -1


def _overlaps(sketch: Sketch, cell: Cell, outlines: list[str]) -> bool:
    """Whether a new cell has a corner inside one of some others, or on a side of any."""
    points, pieces = sketch.points, {side(*at) for line in sketch.lines for at in pairwise(line)}
    new = [points[name] for name in {*"".join(cell.outlines)}.difference(*outlines)]
    inside = (_is_inside(at, [points[name] for name in old]) for old in outlines for at in new)
    return not pieces.issuperset(_sides([*outlines, *cell.outlines])) or any(inside)


def grown(rng: Rng, level: Strip, shaper: Shaper, bulk: float) -> tuple[Sketch, dict[str, Cell]]:
    """The cells by the side that each stands on: the chain, and then its branches.

    `bulk` is the room that a cell takes, in squares of its side.
    """
    sketch, cells = Sketch(rng, level.size), dict[str, Cell]()
    area = level.size.real * level.size.imag / (level.shapes + level.branches + 1)
    usual = (area / bulk) ** 0.5
    first = sketch.add(0j) + sketch.add(usual * unit(rng.uniform(0, 360)))
    sketch.join(*first)

    def glued(bases: Sequence[str]) -> tuple[str, Cell]:
        a, b = rng.shuffled(rng.choice(bases))
        points, hand = sketch.points, rng.choice((1, -1))
        outlines = [outline for cell in cells.values() for outline in cell.outlines]
        for outline in (outline for outline in outlines if a in outline and b in outline):
            inner = sum(points[name] for name in outline) / len(outline)
            hand = -1 if cross(points[b] - points[a], inner - points[a]) > 0 else 1
        cell = shaper(sketch, a, b, hand)
        reach = abs(points[cell.exit[0]] - points[cell.exit[1]])
        if not max(105, 0.7 * usual) < reach < 1.4 * usual:
            raise Crowded
        # A chain that winds round one point soon meets itself.
        coiled = any(sum(name in outline for outline in outlines) > 2 for name in cell.exit)
        if (coiled and len(cells) < level.shapes) or _overlaps(sketch, cell, outlines):
            raise Crowded
        return side(a, b), cell

    bases, last = [side(*first)], ""
    for _ in range(level.shapes):
        base, cell = sketch.attempt(partial(glued, bases), 16)
        cells[base], bases, last = cell, [cell.exit], cell.exit
    for _ in range(level.branches):
        bases = [s for cell in cells.values() for s in (*cell.sides, cell.exit)]
        if not (bases := [base for base in bases if base not in (*cells, last)]):
            bases = [s for s in outer_sides(cells) if s not in (*cells, last)]
        base, cell = sketch.attempt(partial(glued, bases), 20)
        cells[base] = cell
    return sketch, cells


def _sides(outlines: Sequence[str]) -> list[str]:
    return [name for outline in outlines for name in sides_of(outline)]


def outer_sides(cells: dict[str, Cell]) -> list[str]:
    sides = _sides([outline for cell in cells.values() for outline in cell.outlines])
    return [name for name in sides if sides.count(name) == 1]


@dataclass(frozen=True)
class Chain:
    """A kind of strip."""

    shaper: Shaper
    bulk: float
    suits: Callable[[float], bool] = bool  # whether a length may be passed on
    special: bool = False  # its angles are 30°, 45° and 60°
    feeding: bool = False  # a branch gives the side that it stands on, and is no decoy

    def __call__(self, rng: Rng, level: Strip) -> Iterator[Exercise]:
        sketch, cells = grown(rng, level, self.shaper, self.bulk)
        figure = sketch.figure(enlarged=1.5)
        first, target = next(iter(cells)), [*cells.values()][level.shapes - 1].exit
        letters = {
            figure.angle(*angle): letter
            for cell, letter in zip(cells.values(), "abdehkmnpr", strict=False)
            for angle in cell.twins
        }
        if len(letters) < sum(len(cell.twins) for cell in cells.values()):
            raise Crowded
        for _ in range(8):
            sizes: dict[str, float] = {first: rng.integer(6, 20)}
            scale, given, angles = sizes[first] / figure.span(first), {first}, dict(letters)
            for index, (base, cell) in enumerate(cells.items()):
                sizes.setdefault(base, scale * figure.span(base))
                kind = self if index < level.shapes or self.feeding else replace(self, suits=bool)
                if not (chosen := kind.sized(rng, figure, cell, sizes[base], scale)):
                    break
                sizes |= chosen
                given |= {*cell.sides}
                angles |= {figure.angle(*angle): f"{sizes[angle]}°" for angle in cell.angles}
                if self.feeding and index >= level.shapes:
                    given = given - {base} | {cell.exit}
            else:
                lengths = {name: f"{sizes[name]:.0f}" for name in sorted(given)}
                posed = replace(figure, lengths=lengths | {target: UNKNOWN}, angles=angles)
                yield Exercise(posed, sizes[target], ruled(posed, target))

    def sized(
        self, rng: Rng, figure: Construction, cell: Cell, base: float, scale: float
    ) -> dict[str, float]:
        """Whole numbers that are roughly as drawn, and the length that they give."""
        drawn = [round(figure.corners[figure.angle(*angle)]) for angle in cell.angles]
        for _ in range(40):
            sides = [round(scale * figure.span(s) * rng.uniform(0.72, 1.35)) for s in cell.sides]
            angles = [
                rng.choice((30, 45, 60)) if self.special else size + rng.integer(-13, 13)
                for size in drawn
            ]
            found = cell.rule(base, *sides, *angles) if min(sides, default=2) > 1 else 0
            leeway = 2.3 if self.special else 1.55
            plausible = 1 / leeway < found / (scale * figure.span(cell.exit)) < leeway
            if plausible and self.suits(found) and (self.special or found not in (base, *sides)):
                names = (*cell.sides, *cell.angles, cell.exit)
                return dict(zip(names, (*sides, *angles, found), strict=True))
        return {}


def is_whole(length: float) -> bool:
    return abs(length - round(length)) < 1e-9
