"""Which of two surfaces is in front where, and from that an order in which to paint.

Painting from back to front leaves each face whole under what hides it. Only where no order will
do, as when solids overlap in a cycle or pass through each other, is something cut out.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.depth.bodies import ROUNDING, Patch
from scenegraph.depth.contours import samples, where_positive
from scenegraph.depth.snapping import Snapped
from scenegraph.depth.space import Array
from scenegraph.geometry import regions

Pair = tuple[int, int]


class Crease(NamedTuple):
    """A line along which two patches pass through each other."""

    owners: Pair
    patches: tuple[Patch, Patch]
    points: Array


class Layering(NamedTuple):
    """From back to front; and for some, where what is painted earlier must show through."""

    order: list[int]
    cuts: dict[int, list[Geometry]]
    creases: list[Crease]


def overlapping(boxes: Array) -> tuple[Array, Array]:
    """The pairs among rows of (x0, y0, x1, y1) that share some area, the lower row first."""
    shapes = np.array(shapely.box(*boxes.T))
    one, two = shapely.STRtree(shapes).query(shapes)
    shared = np.minimum(boxes[one, 2:], boxes[two, 2:]) - np.maximum(boxes[one, :2], boxes[two, :2])
    least = ROUNDING * (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    kept = (one < two) & (shared.min(axis=1) > np.minimum(least[one], least[two]))
    return one[kept], two[kept]


def _in_front(one: Patch, two: Patch) -> tuple[Geometry, Geometry, Geometry | None]:
    """Where the first hides the second, where the second hides the first, and where they cross.

    Where they coincide, the second is in front.
    """
    snapped, none = Snapped((one, two)), regions.EMPTY
    if (shared := snapped.substantial(snapped.both(one.region, two.region))).is_empty:
        return none, none, None
    x0, y0, x1, y1 = box = shared.bounds
    size = max(x1 - x0, y1 - y0)
    tie, straight = 10 * ROUNDING * size, one.is_flat and two.is_flat

    def lead(x: Array, y: Array) -> Array:
        return one.nearness(x, y) - two.nearness(x, y) - (0 if straight else tie)

    # Surfaces that only touch, as a ball does the inside of a tube, do not cross.
    points = shapely.get_coordinates(shared) if straight else samples(shared, 2 * snapped.slack)
    leads = lead(*points.T)
    if (leads <= tie).all():
        return none, shared, None
    if (leads >= -2 * tie).all():
        return shared, none, None
    ahead = where_positive(lead, box, straight=straight)
    if (first := snapped.substantial(snapped.both(shared, ahead))).is_empty:
        return none, shared, None
    if (second := snapped.substantial(snapped.less(shared, ahead))).is_empty:
        return shared, none, None
    return first, second, ahead.boundary.intersection(shared)


def layered(
    patches: Callable[[int], Sequence[Patch]],
    count: int,
    unsure: Sequence[Pair],
    apart: Sequence[Pair] = (),
) -> Layering:
    """An order for things that are made of patches.

    `unsure` has the pairs to compare. Of a pair in `apart`, the first cannot hide the second.
    """
    over = defaultdict[Pair, list[tuple[Patch, Geometry]]](list)  # by the back and the front one
    creases: list[Crease] = []

    def compare(i: int, j: int) -> None:
        for one, two in _near(patches(i), patches(j)):
            first, second, seam = _in_front(one, two)
            for pair, patch, shape in ((j, i), one, first), ((i, j), two, second):
                if not shape.is_empty:
                    over[pair].append((patch, shape))
            if seam is not None:
                creases.extend(Crease((i, j), (one, two), line) for line in _lifted(seam, one, two))

    for pair in unsure:
        compare(*pair)
    order = _sorted(count, dict.fromkeys([*over, *apart], 1.0), force=False)
    if len(order) == count:
        return Layering(order, {}, creases)
    # Things that are apart need not overlap, and so may have made a cycle where there is none.
    settled = set(order)
    for pair in apart:
        if not settled.intersection(pair):
            compare(min(pair), max(pair))
    weights = {pair: 1.0 for pair in apart if settled.intersection(pair)} | {
        # Nothing is cut out for translucent paint, so its place is the last to give way.
        pair: sum(shape.area * (1 if patch.is_opaque else 1e6) for patch, shape in parts)
        for pair, parts in over.items()
    }
    order = _sorted(count, weights, force=True)
    places = {thing: place for place, thing in enumerate(order)}
    cuts = defaultdict[int, list[Geometry]](list)
    for (back, front), parts in over.items():
        if places[back] > places[front]:
            cuts[back] += (shape for patch, shape in parts if patch.is_opaque)
    return Layering(order, {i: cut for i, cut in cuts.items() if cut}, creases)


def seams(first: Sequence[Patch], second: Sequence[Patch]) -> list[Array]:
    """The lines along which any of some patches passes through any of some others."""
    found = ((_in_front(*pair)[2], *pair) for pair in _near(first, second))
    return [
        line for seam, one, two in found if seam is not None for line in _lifted(seam, one, two)
    ]


def _near(first: Sequence[Patch], second: Sequence[Patch]) -> list[tuple[Patch, Patch]]:
    shapes = [np.array([patch.region for patch in side], object) for side in (first, second)]
    pairs = np.argwhere(shapely.intersects(shapes[0][:, None], shapes[1]))
    return [(first[i], second[j]) for i, j in pairs.tolist()]


def _lifted(seam: Geometry, one: Patch, two: Patch) -> list[Array]:
    """Lines of the page, with the nearness of two patches that meet along them."""
    parts = [part for part in shapely.get_parts(seam) if part.length]
    joined = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(parts))) if parts else ()
    patch = two if two.is_flat else one
    lines = map(shapely.get_coordinates, joined)
    return [np.column_stack([line, patch.nearness(*line.T)]) for line in lines]


def _sorted(count: int, weights: Mapping[Pair, float], *, force: bool) -> list[int]:
    """Each pair's first before its second, and otherwise as numbered.

    A cycle ends the list, unless it is broken by `force`, where the least weight is lost.
    """
    behind, ahead = [dict[int, float]() for _ in range(count)], defaultdict(list)
    for (back, front), weight in weights.items():
        behind[front][back] = weight
        ahead[back].append(front)
    left, order = set(range(count)), list[int]()
    ready = [thing for thing in range(count) if not behind[thing]]
    while ready or (force and left):
        if ready:
            thing = heapq.heappop(ready)
        else:
            thing = min(_cycle(behind, min(left)), key=lambda i: (sum(behind[i].values()), i))
        order.append(thing)
        left.remove(thing)
        for front in ahead[thing]:
            del behind[front][thing]
            if not behind[front] and front in left:
                heapq.heappush(ready, front)
    return order


def _cycle(behind: Sequence[Mapping[int, float]], start: int) -> set[int]:
    """Things that are each behind all the others in some way, and have nothing else behind them."""

    def reach(thing: int) -> set[int]:
        found, pending = {thing}, [thing]
        while pending:
            pending += (new := behind[pending.pop()].keys() - found)
            found |= new
        return found

    knot = reach(start)
    while smaller := next(
        (reached for thing in sorted(knot) if (reached := reach(thing)) < knot), None
    ):
        knot = smaller
    return knot


def own_layering(patches: Sequence[Patch]) -> tuple[Layering, list[Patch]]:
    """For the patches of a concave solid. With it comes what they leave of each other."""
    if len(patches) < 2:
        return Layering([*range(len(patches))], {}, []), [*patches]
    one, two = overlapping(shapely.bounds([patch.region for patch in patches]))
    pairs = [*zip(one.tolist(), two.tolist(), strict=True)]
    layering, snapped = layered(lambda i: [patches[i]], len(patches), pairs), Snapped(patches)
    places = {patch: place for place, patch in enumerate(layering.order)}
    painted = [patch.region for patch in patches]
    for index, cut in layering.cuts.items():
        painted[index] = snapped.less(painted[index], snapped.union(cut))
    left = [*painted]
    for back, front in (sorted(pair, key=places.__getitem__) for pair in pairs):
        if patches[front].is_opaque:
            left[back] = snapped.substantial(snapped.less(left[back], painted[front]))
    exposed = zip(patches, left, strict=True)
    return layering, [replace(patch, region=shape) for patch, shape in exposed if shape.area]
