"""Polygons with dots inside, one or several to a panel."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.puzzles.panels import framed
from scenes.reading.sight import Sight, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

POSES = 12  # ways to draw an emblem with given numbers
MOST_DOTS = 20
_RADIUS = 72  # px
_LEAST_BEND, _LEAST_SIDE = math.radians(32), 0.24
_SPOTS = [0.2 * (a + b * cmath.rect(1, math.pi / 3)) for a, b in product(range(-5, 6), repeat=2)]


def _jagged(rng: Rng, sides: int) -> list[complex]:
    """Corners round the origin, moved one at a time until each bends plainly."""

    def corner(index: int) -> complex:
        angle = math.tau * (index + rng.uniform(-0.3, 0.3)) / sides
        return cmath.rect(rng.choice((0.6, 0.8, 1, 1)), angle)

    corners = [*map(corner, range(sides))]
    while True:
        edges = [corners[(index + 1) % sides] - start for index, start in enumerate(corners)]
        faint = [
            index
            for index, edge in enumerate(edges)
            if abs(cmath.phase(edge / edges[index - 1])) < _LEAST_BEND or abs(edge) < _LEAST_SIDE
        ]
        if not faint:
            return corners
        moved = (rng.choice(faint) + rng.integer(-1, 1)) % sides
        corners[moved] = corner(moved)


@lru_cache(maxsize=32)
def _figure(sides: int, pose: int, jagged: bool) -> tuple[Path, list[Path]]:
    """An outline, and the dots that it has room for, in random order."""
    rng = Rng("emblem", sides, pose)
    while True:
        regular = [cmath.rect(1, math.tau * index / sides) for index in range(sides)]
        spin = cmath.rect(_RADIUS, rng.uniform(0, math.tau))
        corners = [spin * z for z in (_jagged(rng, sides) if jagged else regular)]
        points = [(z.real, z.imag) for z in corners]
        spots = np.array(_SPOTS) * cmath.rect(_RADIUS, rng.uniform(0, math.tau))
        spots = spots[
            shapely.contains_xy(shapely.Polygon(points).buffer(-9), spots.real, spots.imag)
        ]
        if len(spots) >= MOST_DOTS or not jagged:
            shaken = (z + cmath.rect(1.5, rng.uniform(0, math.tau)) for z in spots.tolist())
            dots = rng.sample(shaken, min(len(spots), MOST_DOTS))
            return Path.polygon(points), [Path.circle(4.4, (z.real, z.imag)) for z in dots]


@dataclass(frozen=True)
class Emblems:
    """`numbers` has the sides and then the dots of each polygon, in reading order."""

    numbers: tuple[int, ...]
    poses: tuple[int, ...] = unseen(())
    jagged: bool = unseen(False)

    def __str__(self) -> str:
        return " ".join(map(str, self.numbers))

    def draw(self, theme: Theme) -> Node:
        page, count = theme.palette, len(self.poses)
        across = math.isqrt(count)
        steps = range(1 - across, across, 2)
        places = (
            [-0.8 - 0.8j, 0.8 + 0.8j] if count == 2 else [x + y * 1j for y in steps for x in steps]
        )
        pen = Stroke(page.ink, theme.line_width, join="round")
        emblems = []
        fill = getattr(page, theme.pick("emblem.fill", ("surface", "tint")))
        ink = getattr(page, theme.pick("emblem.dots", ("ink", "accent")))
        for index, pose in enumerate(self.poses):
            sides, dots = self.numbers[2 * index : 2 * index + 2]
            outline, spots = _figure(sides, pose, self.jagged)
            inside = (
                Shape(outline, fill=fill),
                Shape(Path.joined(spots[:dots]), fill=ink).named("dots"),
            )
            emblem = Group(*inside, Shape(outline, stroke=pen).named("outline"))
            middle = (_RADIUS + 4) * places[index]
            emblems.append(emblem.translate(middle.real, middle.imag).named(f"emblem[{index}]"))
        span = 2 * (_RADIUS + (_RADIUS + 4) * places[-1].real)
        return framed(span, *emblems).scale(min(1, 360 / span))


def read_emblems(sight: Sight) -> Emblems:
    numbers, dots = [], [dot[0] for cluster in sight.all("dots") for dot in cluster.outlines]
    for line in sight.all("outline"):
        outline = shapely.Polygon(only(line.outlines, "outline")).simplify(0.5)
        inside = int(shapely.contains_xy(outline, dots).sum())
        numbers += [len(shapely.get_coordinates(outline)) - 1, inside]
    return Emblems(tuple(numbers))
