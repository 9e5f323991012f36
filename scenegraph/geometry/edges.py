"""Two outlines cut into edges that meet only at their ends. Where they coincide, they share one."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, product

import numpy as np
import shapely

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.curves import Cubic
from scenegraph.geometry.pen import Contour

MAX_SEGMENTS = 50_000  # in the two outlines together
MAX_NEIGHBOURS = 500_000  # pairs of edges whose boxes meet
_SAMPLES = [i / 8 for i in range(9)]

Outline = Sequence[Contour]


@dataclass(slots=True, eq=False)
class Edge:
    """A stretch of a segment, from t = `first` to `last`, on which neither x nor y turns back."""

    cubic: Cubic
    is_line: bool
    first: float
    last: float
    start: Point
    end: Point
    turns: tuple[int, int]  # how often each outline runs along it, less how often against it
    owners: int  # a bit for each outline that it belongs to

    def time(self, share: float) -> float:
        return self.first + share * (self.last - self.first)

    def point(self, t: float) -> Point:
        return curves.point_at(self.cubic, t)

    def reversed(self) -> "Edge":
        return replace(self, first=self.last, last=self.first, start=self.end, end=self.start)

    @property
    def slope(self) -> int:
        """1 or -1, such that x + slope·y never stands still along it."""
        return -1 if (self.end[0] > self.start[0]) != (self.end[1] > self.start[1]) else 1

    def reaching(self, dx: float, dy: float, point: Point) -> float:
        """The t at which it is as far along (dx, dy) as a point is; failing that, an end's."""
        x, y = point
        p0, p1, p2, p3 = (dx * (u - x) + dy * (v - y) for u, v in self.cubic)
        a, b, c = p3 - p0 + 3 * (p1 - p2), 3 * (p0 - 2 * p1 + p2), 3 * (p1 - p0)
        return curves.solve(lambda t: ((a * t + b) * t + c) * t + p0, self.first, self.last)

    def beside(self, point: Point) -> float:
        """The t of a point of it that is nearly the nearest to another point."""
        return self.reaching(1, self.slope, point)

    def distance(self, point: Point) -> float:
        return math.dist(point, self.point(self.beside(point)))


def resolution(one: Outline, two: Outline) -> float:
    """How near two points must be to count as one. It scales with the outlines."""
    count = sum(len(contour.segments) for contour in (*one, *two))
    if count > MAX_SEGMENTS:
        raise ValueError(f"two paths of {count:,} segments are over the limit of {MAX_SEGMENTS:,}")
    extents, curved, farthest = [], 0.0, 1e-200
    for outline in (one, two):
        segments = [*_segments(outline, closed=False)]
        if box := Box.around(point for cubic, _ in segments for point in cubic):
            extents.append(max(box.width, box.height))
            farthest = max(farthest, *map(abs, box))
        chords = (math.dist(cubic[0], cubic[3]) for cubic, is_line in segments if not is_line)
        curved = max(curved, max(chords, default=0))
    # Two sets of cubics for one circle differ by nearly a millionth of a chord, and must count
    # as one; but that must not swallow a small shape on the rim of a large one.
    smaller = min(filter(None, extents), default=0)
    return max(min(1.2e-6 * curved, 1e-5 * smaller), 1e-10 * smaller, 1e-14 * farthest)


def cut(one: Outline, two: Outline, near: float, *, closed: bool) -> list[Edge]:
    """The edges of both, in their order. With `closed`, an open contour gets a closing line."""
    vertex, edges = _vertices(near), []
    for outline, turns, owner in ((one, (1, 0), 1), (two, (0, 1), 2)):
        for cubic, is_line in _segments(outline, closed=closed):
            whole = Edge(cubic, is_line, 0, 1, vertex(cubic[0]), vertex(cubic[3]), turns, owner)
            times = curves.turning_times(cubic)
            edges += _split(whole, [(t, vertex(whole.point(t))) for t in times])
    # Ends first: that leaves one edge where two coincided, so a third crosses it only once.
    for find in (_ends_on_each_other, _meetings):
        cuts: dict[Edge, list[tuple[float, Point]]] = defaultdict(list)
        for p, q in _neighbours(edges, 2 * near):
            for edge, t, point in find(p, q, near):
                cuts[edge].append((t, vertex(point)))
        edges = _merged((part for edge in edges for part in _split(edge, cuts[edge])), near)
    return edges


def _segments(outline: Outline, *, closed: bool) -> Iterator[tuple[Cubic, bool]]:
    for start, segments, _ in outline:
        at = start
        for segment in (*segments, (start,)) if closed else segments:
            if len(segment) == 1:
                yield curves.straight(at, segment[0]), True
            else:
                yield (at, segment[0], segment[1], segment[2]), False
            at = segment[-1]


def _vertices(near: float) -> Callable[[Point], Point]:
    """A function that gives, for a point, the first one it was given that is near."""
    cells: dict[tuple[int, int], list[Point]] = defaultdict(list)

    def vertex(point: Point) -> Point:
        column, row = (math.floor(value / (4 * near) - 0.5) for value in point)
        for cell in product((column, column + 1), (row, row + 1)):
            for known in cells.get(cell, ()):
                if math.dist(known, point) <= 2 * near:
                    return known
        cells[math.floor(point[0] / (4 * near)), math.floor(point[1] / (4 * near))].append(point)
        return point

    return vertex


def _split(edge: Edge, cuts: list[tuple[float, Point]]) -> list[Edge]:
    stops = (edge.first, edge.start), *sorted(cuts), (edge.last, edge.end)
    parts = []
    first, start = stops[0]
    for last, end in stops[1:]:
        if end != start:
            parts.append(
                Edge(edge.cubic, edge.is_line, first, last, start, end, edge.turns, edge.owners)
            )
            first, start = last, end
    if parts:
        parts[-1].last = edge.last
    return parts


def _merged(edges: Iterable[Edge], near: float) -> list[Edge]:
    kept: list[Edge] = []
    between: dict[frozenset[Point], list[Edge]] = defaultdict(list)
    for edge in edges:
        rivals = between[frozenset((edge.start, edge.end))]
        for rival in rivals:
            if all(rival.distance(edge.point(edge.time(s))) <= 3 * near for s in _SAMPLES[2:7]):
                way = 1 if rival.start == edge.start else -1
                (a, b), (c, d) = rival.turns, edge.turns
                rival.turns, rival.owners = (a + way * c, b + way * d), rival.owners | edge.owners
                break
        else:
            rivals.append(edge)
            kept.append(edge)
    return kept


def _neighbours(edges: list[Edge], margin: float) -> Iterator[tuple[Edge, Edge]]:
    ends = np.array([(edge.start, edge.end) for edge in edges]).reshape(-1, 2, 2)
    (x0, y0), (x1, y1) = ends.min(axis=1).T - margin, ends.max(axis=1).T + margin
    boxes = shapely.box(x0, y0, x1, y1)
    tree = shapely.STRtree(boxes)
    pairs: list[tuple[int, int]] = []
    for offset in range(0, len(edges), 64):  # a few at a time, so as to refuse before memory fills
        rows, others = tree.query(boxes[offset : offset + 64])
        later = others > rows + offset
        pairs += zip((rows[later] + offset).tolist(), others[later].tolist(), strict=True)
        if len(pairs) > MAX_NEIGHBOURS:
            raise ValueError(
                f"the paths are too tangled: over {MAX_NEIGHBOURS:,} pairs of segments "
                "have boxes that meet, which is the limit"
            )
    return ((edges[i], edges[j]) for i, j in sorted(pairs))


def _ends_on_each_other(p: Edge, q: Edge, near: float) -> Iterator[tuple[Edge, float, Point]]:
    for edge, other in ((p, q), (q, p)):
        reach = _box(edge).grown(2 * near)
        for end in (other.start, other.end):
            if end not in (edge.start, edge.end) and reach.covers(Box(*end, *end)):
                t = edge.beside(end)
                if math.dist(end, edge.point(t)) <= 2 * near:
                    yield edge, t, end


def _box(edge: Edge) -> Box:
    (x0, y0), (x1, y1) = edge.start, edge.end
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _meetings(p: Edge, q: Edge, near: float) -> Iterator[tuple[Edge, float, Point]]:
    """Where two edges cross or touch, away from their ends."""
    a, b = _box(p), _box(q)
    if a.x1 <= b.x0 or b.x1 <= a.x0 or a.y1 <= b.y0 or b.y1 <= a.y0:
        return
    if p.is_line and q.is_line:
        times = [] if {p.start, p.end} & {q.start, q.end} else _line_meeting(p, q)
    else:
        times = _curve_meetings(p, q, near)
    for s in times:
        point = p.point(s)
        t = q.beside(point)
        if math.dist(point, q.point(t)) <= 2 * near:
            point = _on_level_lines(point, p, q)
            yield from ((p, s, point), (q, t, point))


def _on_level_lines(point: Point, *edges: Edge) -> Point:
    """The point without the rounding that would tilt an upright or level line."""
    x, y = point
    for (x0, y0), _, _, (x1, y1) in (edge.cubic for edge in edges if edge.is_line):
        x, y = x0 if x0 == x1 else x, y0 if y0 == y1 else y
    return x, y


def _line_meeting(p: Edge, q: Edge) -> list[float]:
    (x0, y0), _, _, (x1, y1) = q.cubic
    return [p.reaching(y1 - y0, x0 - x1, (x0, y0))]


def _curve_meetings(p: Edge, q: Edge, near: float) -> list[float]:
    """Values of t on `p`. Seen along a diagonal, `q` is a graph, so the gap to it is a function."""
    slope = q.slope

    def gap(s: float) -> float:
        x, y = point = p.point(s)
        u, v = q.point(q.beside(point))
        return ((y - v) - slope * (x - u)) / math.sqrt(2)

    def angle(s: float) -> float:
        x, y = curves.tangent_at(p.cubic, s)
        u, v = curves.tangent_at(q.cubic, q.beside(p.point(s)))
        return x * v - y * u

    if p.slope != slope:  # one rises as the other falls, so they meet once at most
        return [curves.solve(gap, p.first, p.last)]
    low, high = sorted((p.beside(q.start), p.beside(q.end)))
    marks = [p.time(s) for s in _SAMPLES] + [p.beside(q.point(q.time(s))) for s in _SAMPLES[1:-1]]
    times = sorted({low, high, *(s for s in marks if low < s < high)})
    angles = pairwise((s, angle(s)) for s in times)
    parallel = [curves.solve(angle, s, t) for (s, a), (t, b) in angles if a * b <= 0]
    # Between these the gap only grows or only shrinks. Runs of them lie on, or to one side of, q.
    gaps = [(s, gap(s)) for s in sorted({*times, *parallel})]
    sides = groupby(gaps, lambda sample: int(sample[1] > near) - int(sample[1] < -near))
    runs = [(side, [s for s, _ in run]) for side, run in sides]
    found, last = [], None
    for index, (side, run) in enumerate(runs):
        if side and last is not None:
            if side != runs[last][0]:
                found.append(curves.solve(gap, runs[last][1][-1], run[0]))
            else:
                touching = runs[last + 1][1]
                found.append(next((s for s in touching if s in parallel), touching[0]))
        last = index if side else last
    return found
