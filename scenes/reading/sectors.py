"""Measures the sectors of a circle by the marks on its rim."""

import math
from collections.abc import Sequence
from itertools import pairwise

from scenegraph import Box, Point, polar
from scenes.reading.sight import Unreadable, only, whole

Outlines = Sequence[Sequence[Point]]


class Circle:
    """Sectors that must fill it, from mark to mark. With no marks, they must all be equal."""

    def __init__(self, sectors: Outlines, marks: Outlines) -> None:
        box = Box.around(corner for sector in sectors for corner in sector)
        if not box or abs(box.width - box.height) > 1:
            raise Unreadable("the sectors make no circle")
        self.center, self.radius, self.parts = box.center, box.width / 2, len(marks or sectors)
        self._spans = [*map(self._span, sectors)]
        origin = self._spans[0][0]

        def place(turn: float) -> int:
            return whole((turn - origin) * self.parts, "a place on the rim", 0.05) % self.parts

        if len({place(self._turn(mark[0])) for mark in marks}) < len(marks):
            raise Unreadable("two marks of the rim coincide")
        self._sizes = [whole(sweep * self.parts, "a sector", 0.05) for _, sweep in self._spans]
        starts = {place(start) for start, _ in self._spans}
        ends = {place(start + sweep) for start, sweep in self._spans}
        if starts != ends or sum(self._sizes) != self.parts:
            raise Unreadable("the sectors do not fill the circle")

    def labels(self, placed: Sequence[tuple[str, Point]]) -> list[str]:
        """For each sector, the one label that lies between its edges or in line with it."""
        turns = [(label, self._turn(point)) for label, point in placed]
        return [
            only(
                (label for label, turn in turns if (turn - start) % 1 < sweep), "label in a sector"
            )
            for start, sweep in self._spans
        ]

    def corners(self) -> list[Point]:
        """A point in each sector, near its rim and one edge, where no label reaches."""
        angles = (360 * (start + sweep / 5) - 90 for start, sweep in self._spans)
        x, y = self.center
        return [(x + u, y + v) for u, v in (polar(0.96 * self.radius, angle) for angle in angles)]

    def clockwise(self, labels: Sequence[str]) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """A label for each sector, and the sectors' sizes, both put in order from the top."""
        middles = [(start + sweep / 2) % 1 for start, sweep in self._spans]
        _, names, sizes = zip(*sorted(zip(middles, labels, self._sizes, strict=True)), strict=True)
        return names, sizes

    def _turn(self, point: Point) -> float:
        """The share of a turn, clockwise from the top."""
        return math.atan2(point[0] - self.center[0], self.center[1] - point[1]) / math.tau % 1

    def _span(self, sector: Sequence[Point]) -> tuple[float, float]:
        """Where its arc starts, and its sweep: all but the widest gap between the arc's corners."""
        outer = (at for at in sector if math.dist(at, self.center) > self.radius - 1)
        if not (arc := sorted(map(self._turn, outer))):
            raise Unreadable("a sector does not reach the rim")
        gap, start = max((b - a, b) for a, b in pairwise([*arc, arc[0] + 1]))
        return start, 1 - gap
