"""Builds a construction as ruler and compasses would, and poses it off scale.

Each point keeps the recipe that made it. Followed again with other angles, the recipes give a
second figure with the same lines and marks: the one whose sizes are printed on the first.
"""

import copy
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice, pairwise
from statistics import median
from typing import NamedTuple, TypeVar

from scenes.geometry.construction import (
    TOUCH,
    Circle,
    Construction,
    Crowded,
    Points,
    cross,
    line_through,
    meet,
    side,
    sweep,
    unit,
)
from scenes.geometry.construction_figure import Diagram
from scenes.geometry.construction_layout import Layout
from scenes.meaning.draw import Draw
from scenes.meaning.plane import distance
from scenes.style.rng import Rng

L = TypeVar("L")
T = TypeVar("T")
Shifts = Mapping[object, int]  # degrees by which each free choice is changed
Recipe = Callable[[Points, Shifts], complex]

LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"  # I is like 1, X is like the unknown, and O is for a centre
_SMALL, _MEDIUM, _LARGE = 780 + 520j, 1050 + 760j, 1280 + 920j  # px of room for a figure
_SPACING, _CLEARANCE = 66, 34  # px from a point to another, and to a line that it is not on
_NARROWEST, _LEAST_BEND = 19, 14  # degrees


def roomy(level: Callable[..., L], **columns: Sequence[object]) -> list[L]:
    """Ten levels from the values of each field, with the room that a figure has at each."""
    columns["size"] = [_SMALL] * 5 + [_MEDIUM] * 2 + [_LARGE] * 3
    return [level(**{name: column[i] for name, column in columns.items()}) for i in range(10)]


class Sketch:
    """Any step raises `Crowded` if it would make the figure hard to read."""

    def __init__(self, rng: Rng, size: complex, letters: str = "") -> None:
        self.rng, self.size = rng, size
        first = rng.choice((0, 0, 4, 8, 13))
        self._letters = letters or LETTERS[first:] + LETTERS[:first]
        self.points: dict[str, complex] = {}
        self._recipes: dict[str, Recipe] = {}
        self.lines: list[str] = []
        self.discs: list[tuple[complex, float]] = []
        self.ticks: dict[str, int] = {}
        self.arcs: dict[str, int] = {}  # by any three points that show the angle
        self.arrows: dict[str, int] = {}  # by any two points of the line
        self.squares: list[str] = []

    def add(self, recipe: Recipe | complex, name: str = "") -> str:
        """A new point, which joins any line that it is on."""
        follow = recipe if callable(recipe) else lambda points, shifts: recipe
        at = follow(self.points, defaultdict(int))
        name = name or next((letter for letter in self._letters if letter not in self.points), "")
        if not name or any(abs(at - other) < _SPACING for other in self.points.values()):
            raise Crowded
        self.points[name], self._recipes[name] = at, follow
        for index, line in enumerate(self.lines):
            ends = self.points[line[0]], self.points[line[-1]]
            if (gap := distance(at, *ends)) < 1e-6:
                self.lines[index] = line_through(self.points, *ends)
            elif gap < _CLEARANCE:
                raise Crowded
        return name

    def are_joined(self, a: str, b: str) -> bool:
        return any(a in line and b in line for line in self.lines)

    def join(self, a: str, b: str, *, crossings: str = "named") -> None:
        """A segment, as part of any that it continues. Crossings are named, bare or barred."""
        start, end = self.points[a], self.points[b]
        if self.are_joined(a, b):
            return
        if any(1e-6 < distance(at, start, end) < _CLEARANCE for at in self.points.values()):
            raise Crowded
        on = {*line_through(self.points, start, end)}
        for line in [line for line in self.lines if crossings != "bare" and on.isdisjoint(line)]:
            if self._cuts(a + b, line) and self._cuts(line, a + b):
                if crossings == "barred":
                    raise Crowded
                self.add(crossing(a + b, line))
        ends = [start, end]
        for line in [line for line in self.lines if not on.isdisjoint(line)]:
            others = self.points[line[0]], self.points[line[-1]]
            if abs(cross(end - start, others[1] - others[0])) < 1e-4:
                self.lines.remove(line)
                ends += others
        ends.sort(key=lambda at: (at / (end - start)).real)
        self.lines.append(line_through(self.points, ends[0], ends[-1]))

    def path(self, names: str, *, crossings: str = "barred") -> None:
        for a, b in pairwise(names):
            self.join(a, b, crossings=crossings)

    def polygon(self, corners: str, *, crossings: str = "barred") -> None:
        self.path(corners + corners[0], crossings=crossings)

    def _cuts(self, line: str, segment: str) -> bool:
        start, way = self.points[line[0]], self.points[line[-1]] - self.points[line[0]]
        one, other = self.points[segment[0]], self.points[segment[-1]]
        return cross(way, one - start) * cross(way, other - start) < -1e-3

    def shoot(self, start: str, way: Recipe, passing: int = 0) -> str:
        """A line from a point to the first that it meets, or on through some of them."""
        origin, heading, hits = self.points[start], way(self.points, defaultdict(int)), []
        for line in (line for line in self.lines if start not in line):
            a, b = self.points[line[0]], self.points[line[-1]]
            if cross(heading, a - origin) * cross(heading, b - origin) < 0:
                hits.append((((meet(origin, heading, a, b - a) - origin) / heading).real, line))
        ahead = sorted(hit for hit in hits if hit[0] > 0) or sorted(hits, reverse=True)
        if not ahead:
            raise Crowded
        _, line = ahead[min(passing, len(ahead) - 1)]
        a_name, b_name = line[0], line[-1]
        end = self.add(lambda p, s: meet(p[start], way(p, s), p[a_name], p[b_name] - p[a_name]))
        self.join(start, end)
        return end

    def on_a_line(self) -> str:
        """A new point, part of the way along one of the longer pieces."""
        pieces = [ends for line in self.lines for ends in pairwise(line)]
        pair = (self.rng.choice(pieces) for _ in range(3))
        a, b = max(pair, key=lambda ends: abs(self.points[ends[0]] - self.points[ends[1]]))
        share = self.rng.uniform(0.28, 0.72)
        return self.add(lambda points, shifts: points[a] + share * (points[b] - points[a]))

    def onward(self, start: str, end: str, reach: float) -> str:
        """Produce a segment beyond its end."""
        tip = self.add(lambda p, s: p[end] + reach * (p[end] - p[start]) / abs(p[end] - p[start]))
        self.join(end, tip, crossings="barred")
        return tip

    def on_the_circle(self, radius: float, degrees: float) -> str:
        """Even numbers of degrees round the origin make each inscribed angle a whole number."""
        key, half = object(), round(degrees / 2)
        return self.add(lambda points, shifts: radius * unit(2 * (half + shifts[key] * 2 // 3)))

    def free_way(self, degrees: int) -> Recipe:
        """A direction that is a whole number of degrees, in this figure and in the true one."""
        key = object()
        return lambda points, shifts: unit(degrees + shifts[key])

    def attempt(self, step: Callable[[], T], tries: int = 25) -> T:
        """Try a step, undoing it each time that it fails."""
        before = {key: value for key, value in vars(self).items() if isinstance(value, list | dict)}
        for _ in range(tries):
            vars(self).update({key: copy.copy(value) for key, value in before.items()})
            try:
                result = step()
                self.figure()
                return result
            except Crowded:
                continue
        vars(self).update(before)
        raise Crowded

    def _extent(self) -> tuple[complex, complex]:
        spots = [*self.points.values()]
        spots += (at + sign * radius * (1 + 1j) for at, radius in self.discs for sign in (1, -1))
        xs, ys = [at.real for at in spots], [at.imag for at in spots]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def figure(self, *, enlarged: float = 1) -> Construction:
        """As it stands, or enlarged up to so many times to fill its room."""
        low, high = self._extent()
        fit = min(self.size.real / (high - low).real, self.size.imag / ((high - low).imag or 1))
        if fit < 0.999:
            raise Crowded
        scale, lines = min(max(1, fit), enlarged), tuple(sorted(self.lines))
        points = {name: at * scale for name, at in self.points.items()}
        bare = Construction(points, lines)
        for size in bare.corners.values():
            if size < _NARROWEST or 1e-6 < abs(size - 180) < _LEAST_BEND:
                raise Crowded
        arcs = {bare.angle(*angle): number for angle, number in self.arcs.items()}
        squares = tuple(sorted(bare.angle(*angle) for angle in self.squares))
        undivided = {*arcs, *squares} <= bare.corners.keys() and {*self.ticks} <= {*bare.pieces}
        if not undivided or arcs.keys() & squares:
            raise Crowded
        arrows = {
            next(line for line in lines if {*ends} <= {*line}): number
            for ends, number in self.arrows.items()
        }
        circles = sorted(Circle.among(points, lines, at * scale, r * scale) for at, r in self.discs)
        gaps = (abs(abs(at - c.middle) - c.radius) for c in circles for at in points.values())
        if any(1e-6 < gap < 16 * TOUCH for gap in gaps):
            raise Crowded
        ticks = dict(self.ticks)
        return Construction(
            points, lines, tuple(circles), ticks=ticks, arcs=arcs, arrows=arrows, squares=squares
        )

    def true_figures(self, drawn: Construction) -> Iterator[Points]:
        """Other places for the points, which keep the order of everything that is drawn."""
        for reach in (16, 16, 14, 14, *[12] * 8, *[9] * 14, *[7] * 14):
            shifts: Shifts = defaultdict(lambda: self.rng.integer(-reach, reach))  # noqa: B023
            points: dict[str, complex] = {}
            try:
                for name, recipe in self._recipes.items():
                    points[name] = recipe(points, shifts)
                if _alike(drawn, points):
                    yield points
            except (Crowded, ZeroDivisionError):
                continue


def _alike(drawn: Construction, points: Points) -> bool:
    for angle, size in drawn.corners.items():
        true = sweep(points, angle)
        if abs(true - size) > 32 or true < 12 or (true - 180) * (size - 180) < -1e-3:
            return False
    triples = (line[i : i + 3] for line in drawn.lines for i in range(len(line) - 2))
    return all(abs(sweep(points, triple) - 180) < 1e-6 for triple in triples)


def crossing(one: str, other: str) -> Recipe:
    a, b, c, d = one[0], one[-1], other[0], other[-1]
    return lambda p, shifts: meet(p[a], p[b] - p[a], p[c], p[d] - p[c])


def along(a: str, b: str) -> Recipe:
    return lambda points, shifts: points[b] - points[a]


def ruled(figure: Construction, *pieces: str) -> float:
    """The length of some pieces by a ruler, on the scale that the printed lengths suggest."""
    numbers = {piece: int(text) for piece, text in figure.lengths.items() if text.isdigit()}
    scale = median(number / figure.span(piece) for piece, number in numbers.items())
    return scale * sum(figure.span(side(*piece)) for piece in pieces)


class Exercise(NamedTuple):
    figure: Construction
    answer: float | str
    measured: float | str


def _apart(one: float | str, other: float | str) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one != other
    return not math.isclose(one, other, rel_tol=0.025, abs_tol=0.6)


def off_scale(exercises: Callable[[Rng, L], Iterator[Exercise]]) -> Callable[[Draw, L], Diagram]:
    """A sampler, from one that gives a drawing with several sets of sizes.

    It takes the first set that measuring does not answer. A twin takes the next whose
    answer differs.
    """

    def diagrams(rng: Rng, level: L) -> Iterator[tuple[float | str, Diagram]]:
        for attempt in count():
            try:
                for figure, answer, measured in islice(exercises(rng.fork(attempt), level), 12):
                    if isinstance(answer, str) or _apart(answer, measured):
                        yield answer, Diagram(Layout(figure).complete(), measured)
            except Crowded:
                continue

    def sample(rng: Draw, level: L) -> Diagram:
        found = diagrams(rng, level)
        answer, diagram = next(found)
        if rng.vary(True, (True, False)):
            return diagram
        return next(twin for other, twin in found if _apart(answer, other))

    return sample
