"""Shapes made of unit squares: growing, turning and outlining them."""

import math
from collections.abc import Iterable, Sequence
from itertools import product

from scenes.style.rng import Rng

Cell = tuple[int, int]  # x and y, with y down
Squares = tuple[Cell, ...]  # sorted, and touching both axes

_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_SIDES = _RING[::2]
_THICKENING = 0.12  # how readily a growing shape fills a corner, rather than branching


def settled(cells: Iterable[Cell]) -> Squares:
    ordered = sorted(cells)
    left, top = ordered[0][0], min(y for _, y in ordered)
    return tuple((x - left, y - top) for x, y in ordered)


def turnings(cells: Iterable[Cell]) -> list[Squares]:
    """The shape after none, one, two and three quarter turns clockwise."""
    found = [settled(cells)]
    for _ in range(3):
        found.append(settled((-y, x) for x, y in found[-1]))
    return found


def standard(cells: Iterable[Cell]) -> Squares:
    """The same for all the turnings of a shape."""
    return min(turnings(cells))


def mirrored(cells: Iterable[Cell]) -> Squares:
    return standard((-x, y) for x, y in cells)


def reach(count: int) -> float:
    """How far from its first square a grown shape may have the middle of another."""
    return max(2.3, 0.3 + math.sqrt(count / 1.8))


def _contacts(cells: set[Cell], cell: Cell) -> int:
    """The sides by which a new square would join; 0 if it would close a hole or pinch a corner."""
    ring = [(cell[0] + dx, cell[1] + dy) in cells for dx, dy in _RING]
    runs = sum(ring[i] and not ring[i - 1] for i in range(8))
    return sum(ring[::2]) if runs == 1 and cell not in cells else 0


def grown(rng: Rng, count: int, radius: float) -> set[Cell]:
    """A branching shape with no holes, within a radius of the origin."""
    cells, border = {(0, 0)}, [*_SIDES]
    while len(cells) < count:
        x, y = cell = rng.choice(border)
        contacts = _contacts(cells, cell)
        if contacts == 1 or (contacts and rng.uniform() < _THICKENING):
            cells.add(cell)
            near = ((x + dx, y + dy) for dx, dy in _SIDES)
            border = [other for other in border if other != cell]
            border += (n for n in near if n not in cells and math.hypot(*n) <= radius)
    return cells


def _rosette(rng: Rng, count: int, radius: float) -> set[Cell]:
    """A shape with every symmetry of a square, of `count` squares or a few more."""
    eighth = [(x, y) for x in range(1, int(radius) + 1) for y in range(x + 1)]
    while True:
        cells = {(0, 0)}
        for _ in range(8 * count):
            x, y = cell = rng.choice(eighth)
            contacts = _contacts(cells, cell) if math.hypot(x, y) <= radius else 0
            if contacts == 1 or (contacts and rng.uniform() < _THICKENING):
                trial = set(cells)
                for image in sorted({*product((x, -x), (y, -y)), *product((y, -y), (x, -x))}):
                    if not _contacts(trial, image):
                        break
                    trial.add(image)
                else:
                    cells = trial
            if len(cells) >= count:
                return cells


def lookalikes(
    rng: Rng, count: int, choices: Sequence[int], *, symmetric: bool = False
) -> list[Squares]:
    """Shapes that share a body, with their mirror images. No two are turnings of each other.

    Each of `choices` is a further square, and the number of nearby places that it may take. Every
    combination is there, so that no shape is more typical than another. A `symmetric` body has no
    landmark to show which way up or round it is.
    """
    while True:
        body = (_rosette if symmetric else grown)(rng, count - len(choices), reach(count))
        around = sorted({(x + dx, y + dy) for x, y in body for dx, dy in _SIDES})
        sites = [c for c in around if math.hypot(*c) <= reach(count) and _contacts(body, c) == 1]
        groups = []
        for size in choices:
            if len(sites) >= size:
                middle = rng.choice(sites)
                groups.append(sorted(sites, key=lambda site: math.dist(site, middle))[:size])
                sites = [s for s in sites if all(math.dist(s, taken) >= 2 for taken in groups[-1])]
        shapes = [standard((*body, *extra)) for extra in product(*groups)]
        shapes += [*map(mirrored, shapes)]
        if len(groups) == len(choices) and len(set(shapes)) == 2 * math.prod(choices):
            return shapes


def perimeter(cells: Iterable[Cell]) -> list[Cell]:
    """Every grid point on a shape's outline, clockwise from the top of its left side."""
    filled, onward = set(cells), {}
    for x, y in filled:
        corners = ((x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y))
        for side, (dx, dy) in enumerate(_SIDES):
            if (x + dx, y + dy) not in filled:
                onward[corners[side]] = corners[(side + 1) % 4]
    points = [min(onward)]
    while len(points) < len(onward):
        points.append(onward[points[-1]])
    return points
