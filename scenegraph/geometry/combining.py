"""Union, intersection, difference and crossings of outlines, whose curves stay curves."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Point
from scenegraph.geometry.edges import Edge, Outline, cut, resolution
from scenegraph.geometry.pen import Contour

Inside = Callable[[int, int], bool]  # from how often each outline winds round a point

_HAIR = 16  # times the resolution; an earlier combination may have bent an edge so far


def combined(one: Outline, two: Outline, inside: Inside) -> tuple[Contour, ...]:
    """The rim of a region. It runs clockwise, and anticlockwise round holes."""
    near = resolution(one, two)
    # Features about as large as the resolution can leave the rim open. Another resolution mends it.
    for factor in (1, 0.1, 7, 0.01, 50, 400):
        rim = [*_rim(cut(one, two, near * factor, closed=True), inside)]
        if Counter(edge.start for edge in rim) == Counter(edge.end for edge in rim):
            shorn = filter(None, (_shorn(loop, _HAIR * near) for loop in _loops(rim)))
            loops = map(_simplified, shorn)
            return tuple(_contour(loop) for loop in loops if len(loop) > 1 or not loop[0].is_line)
    raise ValueError(
        "the paths nearly coincide in a way that cannot be resolved; move one a little"
    )


def crossings(one: Outline, two: Outline) -> list[Point]:
    """Where two outlines meet, in order along the first. A shared stretch gives its two ends."""
    near = resolution(one, two)
    edges = cut(one, two, near, closed=False)
    owners: dict[Point, int] = defaultdict(int)
    shared: Counter[Point] = Counter()
    for edge in edges:
        for end in (edge.start, edge.end):
            owners[end] |= edge.owners
            shared[end] += edge.owners == 3
    return [point for point, both in owners.items() if both == 3 and shared[point] != 2]


def _rim(edges: list[Edge], inside: Inside) -> Iterator[Edge]:
    """The edges that have the region on one side only, turned to have it on their right."""
    edges = [edge for edge in edges if any(edge.turns)]
    starts, ends = np.array([(e.start, e.end) for e in edges]).reshape(-1, 2, 2).transpose(1, 2, 0)
    turns = np.array([edge.turns for edge in edges]).reshape(-1, 2)
    rows = {edge: row for row, edge in enumerate(edges)}
    for chain in _chains(edges):
        # Count the edges that a ray from the chain meets. It leaves the longest edge squarely.
        longest = max(chain, key=lambda edge: math.dist(edge.start, edge.end))
        point = longest.point(longest.time(0.5))
        dx, dy = curves.tangent_at(longest.cubic, longest.time(0.5))
        along, across = (0, 1) if abs(dy) > abs(dx) else (1, 0)
        signs = (ends[across] > point[across]).astype(int) - (starts[across] > point[across])
        signs *= across - along
        signs[rows[longest]] = 0
        ahead = np.minimum(starts[along], ends[along]) > point[along]
        unsure = ~ahead & (np.maximum(starts[along], ends[along]) > point[along]) & (signs != 0)
        for row in np.flatnonzero(unsure):
            other = edges[row]
            met = other.point(other.reaching(along, across, point))
            ahead[row] = met[along] > point[along]
        a, b = (signs[ahead] @ turns[ahead]).tolist()
        sign = 1 if (dy if across else -dx) > 0 else -1
        before, behind = (
            inside(a, b),
            inside(a + sign * longest.turns[0], b + sign * longest.turns[1]),
        )
        if before != behind:
            yield from chain if behind == (sign > 0) else map(Edge.reversed, reversed(chain))


def _chains(edges: list[Edge]) -> list[list[Edge]]:
    """Runs of edges that nothing joins, along which what lies to each side stays the same."""
    degrees = Counter(end for edge in edges for end in (edge.start, edge.end))
    chains: list[list[Edge]] = []
    for edge in edges:
        if chains and chains[-1][-1].end == edge.start and degrees[edge.start] == 2:
            chains[-1].append(edge)
        else:
            chains.append([edge])
    return chains


def _loops(rim: list[Edge]) -> Iterator[list[Edge]]:
    leaving: dict[Point, list[Edge]] = defaultdict(list)
    for edge in rim:
        leaving[edge.start].append(edge)
    for first in rim:
        loop: list[Edge] = []
        edge = first
        while edge in leaving[edge.start]:
            leaving[edge.start].remove(edge)
            loop.append(edge)
            ways = leaving[edge.end] + [first] * (edge.end == first.start)
            edge = ways[0] if len(ways) == 1 else _rightmost(edge, ways)
        if loop:
            yield loop


def _rightmost(arriving: Edge, ways: list[Edge]) -> Edge:
    """The sharpest turn towards the region, so that parts which only touch stay apart."""
    x, y = arriving.end
    step = min(math.dist(edge.start, edge.end) for edge in (arriving, *ways)) / 20

    def heading(edge: Edge) -> float:
        """Taken a step away, where curves that leave on one tangent have parted."""
        t = curves.solve(lambda t: math.dist(edge.point(t), (x, y)) - step, edge.first, edge.last)
        u, v = edge.point(t)
        return math.atan2(v - y, u - x)

    back = heading(arriving)
    return min(ways, key=lambda edge: (back - heading(edge)) % math.tau)


def _shorn(loop: list[Edge], hair: float) -> list[Edge]:
    """Without the spikes where it runs back along itself, within a hair."""
    kept: list[Edge] = []
    for edge in loop:
        kept.append(edge)
        while len(kept) > 1 and (rest := _unspiked(kept[-2], kept[-1], hair)) is not None:
            kept[-2:] = rest
    while len(kept) > 1 and (rest := _unspiked(kept[-1], kept[0], hair)) is not None:
        kept = [*kept[1:-1], *rest]
    return kept


def _unspiked(one: Edge, two: Edge, hair: float) -> list[Edge] | None:
    """What is left of two edges, if the second runs back along the first."""
    (x0, y0), (x1, y1), (x2, y2) = one.start, one.end, two.end
    if (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1) >= 0:
        return None
    for long, short in ((one, two), (two.reversed(), one.reversed())):
        if max(map(long.distance, (short.end, short.point(short.time(0.5))))) < hair:
            rest = replace(long, last=long.beside(short.end), end=short.end)
            if math.dist(rest.start, rest.end) < hair:
                return []
            return [rest if long is one else rest.reversed()]
    return None


def _simplified(loop: list[Edge]) -> list[Edge]:
    """Without the cuts that are no longer corners."""
    kept = loop[:1]
    for edge in loop[1:]:
        whole = _rejoined(kept[-1], edge)
        kept[-1:] = [whole] if whole else [kept[-1], edge]
    if len(kept) > 1 and (whole := _rejoined(kept[-1], kept[0])):
        return [*kept[1:-1], whole]
    return kept


def _rejoined(one: Edge, two: Edge) -> Edge | None:
    onward = (one.last > one.first) == (two.last > two.first)
    if one.cubic is two.cubic and one.last == two.first and onward:
        return replace(one, last=two.last, end=two.end)
    if one.is_line and two.is_line:
        (x0, y0), (x1, y1), (x2, y2) = one.start, one.end, two.end
        cross = (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)
        dot = (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1)
        if abs(cross) < 1e-12 * dot:
            return replace(one, cubic=curves.straight(one.start, two.end), end=two.end)
    return None


def _contour(loop: list[Edge]) -> Contour:
    segments = (
        (e.end,) if e.is_line else (*curves.part(e.cubic, e.first, e.last)[1:3], e.end)
        for e in loop
    )
    return Contour(loop[0].start, tuple(segments), True)
