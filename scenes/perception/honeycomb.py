"""A warped honeycomb, which is divided into winding regions by leaving out some of its walls."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from scenes.perception.winding.curve_field import Curve
from scenes.style.rng import Rng

Wall = tuple[int, int]  # the cells on its two sides, the lower number first

PITCH = 52  # px between the middles of neighbouring cells
_RISE = PITCH * math.sqrt(3) / 2
_EDGE = 0.55  # pitches from the outer cells' middles to the frame


class Honeycomb(NamedTuple):
    size: tuple[int, int]
    cells: list[complex]
    neighbours: list[list[int]]
    corners: list[complex]
    walls: dict[Wall, tuple[int, int]]  # the corners at the ends of each
    on_frame: set[int]  # corners

    def is_outer(self, cell: int) -> bool:
        return len(self.neighbours[cell]) < 6


@lru_cache(maxsize=64)
def honeycomb(across: int, down: int) -> Honeycomb:
    margin = _EDGE * PITCH
    width = round(PITCH * (across - 0.5) + 2 * margin)
    height = round(_RISE * (down - 1) + 2 * margin)
    cells = [
        complex(margin + PITCH * (x + y % 2 / 2), margin + _RISE * y)
        for y, x in product(range(down), range(across))
    ]
    neighbours = [
        [
            other
            for other in range(max(0, cell - across - 1), min(len(cells), cell + across + 2))
            if 0 < abs(cells[other] - middle) < 1.1 * PITCH
        ]
        for cell, middle in enumerate(cells)
    ]
    corners, ends = list[complex](), defaultdict[Wall, list[int]](list)
    for cell, around in enumerate(neighbours):
        for one, other in combinations(around, 2):
            if cell < one and other in neighbours[one]:
                for wall in ((cell, one), (cell, other), (one, other)):
                    ends[wall].append(len(corners))
                corners.append((cells[cell] + cells[one] + cells[other]) / 3)
    inner = len(corners)
    for (one, other), shared in ends.items():
        if len(shared) == 1:
            middle = (cells[one] + cells[other]) / 2
            shared.append(len(corners))
            if other == one + 1:
                corners.append(complex(middle.real, height * (middle.imag > height / 2)))
            else:
                corners.append(complex(width * (middle.real > width / 2), middle.imag))
    walls = {wall: (start, end) for wall, (start, end) in ends.items()}
    return Honeycomb(
        (width, height), cells, neighbours, corners, walls, {*range(inner, len(corners))}
    )


def winding_tree(rng: Rng, comb: Honeycomb) -> dict[int, int]:
    """Each cell's parent in a depth-first walk, in the order visited. The first is its own."""
    trail = [rng.below(len(comb.cells))]
    parents = {trail[0]: trail[0]}
    while trail:
        if free := [cell for cell in comb.neighbours[trail[-1]] if cell not in parents]:
            cell = rng.choice(free) if free[1:] else free[0]
            parents[cell] = trail[-1]
            trail.append(cell)
        else:
            trail.pop()
    return parents


def cuts(rng: Rng, parents: dict[int, int], most: int) -> list[int]:
    """Cells at which to cut a tree into at most so many pieces, none small. The root is first."""
    sizes, roots = dict.fromkeys(parents, 1), [next(iter(parents))]
    for cell in [*parents][:0:-1]:
        sizes[parents[cell]] += sizes[cell]
    least, pool = max(2, round(0.4 * len(parents) / most)), [*parents][1:]
    while pool and len(roots) < most:
        if sizes[cell := pool.pop(rng.below(len(pool)))] < least:
            continue
        above = [parents[cell]]
        while above[-1] not in roots:
            above.append(parents[above[-1]])
        if sizes[above[-1]] - sizes[cell] >= least:
            roots.append(cell)
            for ancestor in above:
                sizes[ancestor] -= sizes[cell]
    return roots


def pieces(parents: dict[int, int], roots: Iterable[int]) -> dict[int, int]:
    """The root of each cell's piece."""
    piece = {root: root for root in roots}
    for cell, parent in parents.items():
        if cell not in piece:
            piece[cell] = piece[parent]
    return piece


def without_burrs(comb: Honeycomb, walls: list[Wall]) -> list[Wall]:
    """A burr is a loose end that is only one wall long."""
    meeting = Counter(corner for wall in walls for corner in comb.walls[wall])
    meeting.update(dict.fromkeys(comb.on_frame, 2))
    ends = ((wall, *comb.walls[wall]) for wall in walls)
    return [wall for wall, a, b in ends if meeting[a] * meeting[b] not in (1, 3)]


def chained(comb: Honeycomb, walls: Iterable[Wall]) -> Iterator[tuple[Wall, list[int]]]:
    """Runs of corners from one fork or end to the next, or round a loop, with the first wall."""
    links = defaultdict[int, dict[int, Wall]](dict)
    for wall in walls:
        start, end = comb.walls[wall]
        links[start][end] = links[end][start] = wall
    stops = {corner for corner, joined in links.items() if len(joined) != 2}
    for start in (*sorted(stops), *links):
        while links[start]:
            run, first = [start], next(iter(links[start].values()))
            while len(run) == 1 or (run[-1] not in stops and links[run[-1]]):
                onward = next(iter(links[run[-1]]))
                del links[run[-1]][onward], links[onward][run[-1]]
                run.append(onward)
            yield first, run


def warped(points: Curve, size: tuple[int, int], phase: float) -> Curve:
    """A gentle ripple, which leaves points of the frame on the frame."""
    x, y = points.real, points.imag
    dx = np.sin(y / 47 + phase) + np.sin((x + y) / 115 + 2 * phase)
    dy = np.sin(x / 53 + 3 * phase) + np.sin((x - y) / 125 + 5 * phase)
    across, down = np.minimum(x, size[0] - x).clip(0, 150), np.minimum(y, size[1] - y).clip(0, 150)
    return np.asarray(points + 0.06 * (dx * across + 1j * dy * down))
