"""What a textbook's figure says: its points, lines and circles, and the marks on them.

A point is a capital letter, and its place a complex number of pixels. The angle "ABC" turns
clockwise from BA to BC, where A and C are the points next to B. A side is its ends in order.
"""

import cmath
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise

from scenes.meaning.plane import distance
from scenes.reading.states import unseen

Points = Mapping[str, complex]
UNKNOWN = "x"
TOUCH = 1.0  # px within which a point lies on a line or a circle


class Crowded(Exception):
    """A figure would be hard to read, or does not suit its question."""


def unit(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def bearing(direction: complex) -> float:
    """In degrees, clockwise from the right."""
    return math.degrees(cmath.phase(direction))


def cross(one: complex, other: complex) -> float:
    """Positive if the other points clockwise of the one."""
    return one.real * other.imag - one.imag * other.real


def meet(start: complex, way: complex, other_start: complex, other_way: complex) -> complex:
    """Where two lines cross."""
    if abs(turn := cross(way, other_way)) < 1e-9:
        raise Crowded
    return start + way * cross(other_start - start, other_way) / turn


def sweep(points: Points, angle: str) -> float:
    vertex = points[angle[1]]
    return bearing((points[angle[2]] - vertex) / (points[angle[0]] - vertex)) % 360


def heading(points: Points, start: str, end: str) -> complex:
    """The unit step from one point towards another."""
    return (points[end] - points[start]) / abs(points[end] - points[start])


def side(one: str, other: str) -> str:
    return one + other if one < other else other + one


def sides_of(outline: str) -> list[str]:
    """Of the polygon through some points."""
    return [side(*ends) for ends in pairwise(outline + outline[0])]


def line_through(points: Points, start: complex, end: complex) -> str:
    """The points on a segment, in order from the end whose letter comes first."""
    on = [name for name, point in points.items() if distance(point, start, end) < TOUCH]
    line = "".join(sorted(on, key=lambda name: abs(points[name] - start)))
    return min(line, line[::-1])


@dataclass(frozen=True, order=True)
class Circle:
    on: str
    centre: str  # blank unless it is marked
    tangents: tuple[str, ...]
    middle: complex = unseen()
    radius: float = unseen()

    @staticmethod
    def among(points: Points, lines: Iterable[str], middle: complex, radius: float) -> "Circle":
        """A circle, with what lies on it and what touches it."""
        reach = {name: abs(points[name] - middle) for name in sorted(points)}
        gaps = {line: distance(middle, points[line[0]], points[line[-1]]) for line in lines}
        return Circle(
            "".join(name for name in reach if abs(reach[name] - radius) < TOUCH),
            "".join(name for name in reach if reach[name] < TOUCH),
            tuple(line for line in sorted(gaps) if abs(gaps[line] - radius) < TOUCH),
            middle,
            radius,
        )


@dataclass(frozen=True)
class Construction:
    """Places tell only the order of things. Every size comes from the marks."""

    points: Points = unseen()
    lines: tuple[str, ...] = ()
    circles: tuple[Circle, ...] = ()
    angles: Mapping[str, str] = field(default_factory=dict)  # what is written in each
    lengths: Mapping[str, str] = field(default_factory=dict)  # and beside each piece of a line
    ticks: Mapping[str, int] = field(default_factory=dict)  # by piece
    arcs: Mapping[str, int] = field(default_factory=dict)  # by angle
    arrows: Mapping[str, int] = field(default_factory=dict)  # by line
    squares: tuple[str, ...] = ()
    shaded: str = ""

    @cached_property
    def pieces(self) -> list[str]:
        """The stretches between neighbouring points."""
        return [side(*ends) for line in self.lines for ends in pairwise(line)]

    @cached_property
    def toward(self) -> dict[str, dict[str, str]]:
        """From each point, the next one on the way to any that is joined to it."""
        ways: dict[str, dict[str, str]] = {name: {} for name in sorted(self.points)}
        for line in self.lines:
            for i, j in combinations(range(len(line)), 2):
                ways[line[i]][line[j]], ways[line[j]][line[i]] = line[i + 1], line[j - 1]
        return ways

    @cached_property
    def rays(self) -> dict[str, list[str]]:
        """Each point's neighbours, clockwise from the one whose letter comes first."""
        found = {}
        for vertex, ways in self.toward.items():
            first, *others = sorted({*ways.values()}) or [""]
            if others[1:]:
                others.sort(key=lambda other: sweep(self.points, first + vertex + other))
            found[vertex] = [first, *others] if first else []
        return found

    @cached_property
    def corners(self) -> dict[str, float]:
        """The angles that no line divides, with their sizes as drawn."""
        names = (
            start + vertex + end
            for vertex, rays in self.rays.items()
            for start, end in pairwise(rays + rays[:1])
            if start != end
        )
        return {name: sweep(self.points, name) for name in names}

    @cached_property
    def triangles(self) -> list[str]:
        return [
            a + b + c
            for a, ways in self.toward.items()
            for b, c in combinations(sorted(other for other in ways if other > a), 2)
            if c in self.toward[b] and ways[b] != ways[c] and not self.is_straight(b + a + c)
        ]

    @property
    def unknown(self) -> str:
        """The angle or piece that is marked x."""
        written = {**self.angles, **self.lengths}
        (name,) = (name for name, text in written.items() if text == UNKNOWN)
        return name

    def angle(self, one: str, vertex: str, other: str) -> str:
        """The name of the angle under 180° between two lines."""
        ways, points = self.toward[vertex], self.points
        name = ways[one] + vertex + ways[other]
        turn = cross(points[one] - points[vertex], points[other] - points[vertex])
        return name if turn > 0 else name[::-1]

    def is_straight(self, angle: str) -> bool:
        start, vertex, end = tuple(angle)
        return self.toward[start].get(end) == vertex or (
            end in self.toward[start] and abs(sweep(self.points, angle) - 180) < 1
        )

    def parts(self, angle: str) -> list[str]:
        """The corners that make up an angle."""
        start, vertex, end = tuple(angle)
        rays = self.rays[vertex] * 2
        first = rays.index(start)
        return [a + vertex + b for a, b in pairwise(rays[first : rays.index(end, first) + 1])]

    def between(self, start: str, end: str) -> list[str]:
        """The pieces that make up a segment."""
        if start == end:
            return []
        after = self.toward[start][end]
        return [side(start, after), *self.between(after, end)]

    def same_side(self, segment: str, one: str, other: str) -> bool:
        start, end = (self.points[name] for name in segment)
        first, second = (cross(end - start, self.points[name] - start) for name in (one, other))
        return first * second > 0

    def span(self, segment: str) -> float:
        """Its length as drawn."""
        return abs(self.points[segment[0]] - self.points[segment[-1]])
