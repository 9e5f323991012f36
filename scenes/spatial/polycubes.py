"""Branching solids of cubes: how they are grown, turned, mirrored and twisted."""

from collections.abc import Iterable
from itertools import combinations, permutations, product

from scenes.spatial.blocks import FACING, Angle, Cell, Spot, beside, onlooker
from scenes.style.rng import Rng

Cells = frozenset[Cell]  # each coordinate starts from 0
Turn = tuple[tuple[int, int], ...]  # for each new axis, the old one and its direction

STEPS = [*FACING.values(), (-1, 0, 0), (0, -1, 0), (0, 0, -1)]
TURNS: list[Turn] = [  # all 24, of which the first changes nothing
    ((i, a), (j, b), (k, a * b * (1 if (j - i) % 3 == 1 else -1)))
    for i, j, k in permutations(range(3))
    for a, b in product((1, -1), repeat=2)
]
_BENDS = [pair for pair in combinations(STEPS, 2) if any(beside(*pair))]
_MIRROR = ((0, -1), (1, 1), (2, 1))
_MIDDLES = ((1.0, 0.5, 0.5), (0.5, 1.0, 0.5), (0.5, 0.5, 1.0))


def tidied(cells: Iterable[Cell]) -> Cells:
    return turned(cells, TURNS[0])


def turned(cells: Iterable[Cell], turn: Turn) -> Cells:
    return poses(cells, [turn])[0]


def mirrored(cells: Cells) -> Cells:
    return turned(cells, _MIRROR)


def poses(cells: Iterable[Cell], turns: Iterable[Turn] = TURNS) -> list[Cells]:
    """The solid after each turn."""
    along = {}
    for axis, places in enumerate(zip(*cells, strict=True)):
        low, high = min(places), max(places)
        along[axis, 1], along[axis, -1] = [p - low for p in places], [high - p for p in places]
    return [frozenset(zip(along[x], along[y], along[z], strict=True)) for x, y, z in turns]


def _touching(cells: Cells | set[Cell], cell: Cell) -> list[Cell]:
    x, y, z = cell
    return [other for a, b, c in STEPS if (other := (x + a, y + b, z + c)) in cells]


def _grazes(cells: Cells | set[Cell], cell: Cell) -> bool:
    """Whether a cube meets another along an edge alone, which would pass for a joint."""
    x, y, z = cell
    return any(
        (x + a + d, y + b + e, z + c + f) in cells
        and (x + a, y + b, z + c) not in cells
        and (x + d, y + e, z + f) not in cells
        for (a, b, c), (d, e, f) in _BENDS
    )


def _span(cells: Iterable[Cell]) -> int:
    axes: Iterable[tuple[int, ...]] = zip(*cells, strict=True)
    return 1 + max(max(places) - min(places) for places in axes)


def grown(rng: Rng, count: int, span: int) -> Cells:
    """Straight arms, most from the end of the last. A new cube touches just one other."""
    tip = 0, 0, 0
    cells = {tip}
    for _ in range(30 * count):
        tip, step = tip if rng.uniform() < 0.85 else rng.choice(sorted(cells)), rng.choice(STEPS)
        for _ in range(rng.choice((1, 2, 2))):
            new = beside(tip, step)
            crowded = new in cells or len(_touching(cells, new)) > 1 or _grazes(cells, new)
            if crowded or _span([*cells, new]) > span:
                break
            cells.add(tip := new)
            if len(cells) == count:
                return tidied(cells)
    return grown(rng, count, span)  # it had boxed itself in


def _beyond(cells: Cells, base: Cell, first: Cell) -> list[Cell]:
    """The cubes on the far side of the joint between two, from the nearest."""
    arm = [first]
    for cell in arm:
        arm += [other for other in _touching(cells, cell) if other != base and other not in arm]
    return arm


def halves(cells: Cells) -> list[Cells]:
    """The two sides of the joint that has as many cubes on each. No other joint can have."""
    arms = (_beyond(cells, base, first) for base in cells for first in _touching(cells, base))
    return [tidied(arm) for arm in arms if 2 * len(arm) == len(cells)]


def twisted(rng: Rng, cells: Cells, span: int) -> Cells | None:
    """The solid with all beyond one joint turned about that joint, if it is new and keeps clear.

    Every arm keeps its length, so counting along the arms cannot tell the two apart.
    """
    base = rng.choice(sorted(cells))
    arm = _beyond(cells, base, rng.choice(_touching(cells, base)))
    if 2 * len(arm) > len(cells):  # the greater part stays where it is
        base, arm = arm[0], [base, *(cells - {base, *arm})]
    rest, (i, j) = cells - {*arm}, (axis for axis in range(3) if arm[0][axis] == base[axis])

    def quarter(cell: Cell) -> Cell:
        moved = {i: base[i] - cell[j] + base[j], j: base[j] + cell[i] - base[i]}
        return moved.get(0, cell[0]), moved.get(1, cell[1]), moved.get(2, cell[2])

    for _ in range(rng.integer(1, 3)):
        arm = [*map(quarter, arm)]
    return None if rest | {*arm} == cells else _glued(rest, arm, span)


def joined(rng: Rng, cells: Cells, other: Cells, span: int) -> Cells | None:
    """The solid with another turned and set against it somewhere, if that keeps clear."""
    arm = sorted(turned(other, rng.choice(TURNS)))
    (x, y, z), (a, b, c) = beside(rng.choice(sorted(cells)), rng.choice(STEPS)), rng.choice(arm)
    return _glued(cells, [beside(cell, (x - a, y - b, z - c)) for cell in arm], span)


def _glued(rest: Cells, arm: list[Cell], span: int) -> Cells | None:
    """Two parts as one, if they meet at one face and nowhere else."""
    if not rest.isdisjoint(arm):
        return None
    whole = rest | {*arm}
    apart = sum(len(_touching(rest, cell)) for cell in arm) == 1
    clear = apart and _span(whole) <= span and not any(_grazes(whole, cell) for cell in arm)
    return tidied(whole) if clear else None


def _by_joint(step: Cell, at: float) -> list[Spot]:
    """On the two faces that run along a step, so far along it."""
    spots = ([at if moves else p for moves, p in zip(step, m, strict=True)] for m in _MIDDLES)
    return [(x, y, z) for x, y, z in spots if 1.0 in (x, y, z)]


_JOINTS = {step: (_by_joint(step, 0.85), _by_joint(step, 0.15)) for step in FACING.values()}


def is_plain(cells: Cells, angle: Angle) -> bool:
    """Whether every cube shows the middle of a face, and every joint can be seen."""
    shows = onlooker(cells, angle)
    return all(shows(cell, _MIDDLES) for cell in cells) and all(
        shows(cell, before) or shows(other, after)
        for cell in cells
        for step, (before, after) in _JOINTS.items()
        if (other := beside(cell, step)) in cells
    )
