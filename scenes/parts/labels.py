"""Placing labels beside points, clear of lines, boxes and each other."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from scenegraph import Box, Node, Point, Text, polar

N = TypeVar("N", bound=Node)

_TURNS = sorted((22.5 * i for i in range(-7, 9)), key=abs)  # degrees from the preferred direction
_REACHES = (1, 1.7, 2.6)  # multiples of the gap


class Labeller:
    """Keeps what labels must avoid. Each label that it places is avoided by the later ones.

    Labels stay inside `within`, and `margin` away from everything.
    """

    def __init__(self, within: Box | None = None, margin: float = 3) -> None:
        self.within, self.margin = within, margin
        self._boxes: list[Box] = []
        self._lines: list[tuple[Point, Point]] = []

    def avoid(self, *things: Node | Box) -> None:
        """Keep clear of boxes, or of the boxes of nodes as they now stand."""
        self._boxes += (_box(thing) if isinstance(thing, Node) else thing for thing in things)

    def avoid_line(self, points: Iterable[Point], *, closed: bool = False) -> None:
        """Keep clear of a polyline."""
        corners = list(points)
        self._lines += pairwise(corners + corners[:1] * closed)

    def place(self, label: N, point: Point, gap: float = 8, toward: float = -45) -> N:
        """The label `gap` from the point, in the clear direction nearest to the angle `toward`.

        It moves further off if it must. With no clear place it takes the least crowded, which is
        one that crosses lines rather than boxes; `fits` says beforehand whether there is one.
        """
        _, spot = self._best(box := _box(label), point, gap, toward)
        self._boxes.append(spot)
        return label.translate(spot.x0 - box.x0, spot.y0 - box.y0)

    def fits(self, label: Node, point: Point, gap: float = 8, toward: float = -45) -> bool:
        return not self._best(_box(label), point, gap, toward)[0]

    def _best(self, box: Box, point: Point, gap: float, toward: float) -> tuple[int, Box]:
        tried = []
        for spot in _spots(box, point, gap, toward):
            tried.append((self.crowding(spot), spot))
            if not tried[-1][0]:
                break
        return min(tried, key=lambda trial: trial[0])

    def crowding(self, spot: Box) -> int:
        """How much is in the way of a box: 0 if it is clear."""
        room = spot.grown(self.margin)
        outside = self.within is not None and not self.within.covers(spot)
        boxes = sum(room.intersection(box) is not None for box in self._boxes)
        return 100 * outside + 10 * boxes + sum(_crosses(room, *line) for line in self._lines)


def _box(node: Node) -> Box:
    """A text's ink, which is tighter than its line, or any other node's layout box."""
    box = node.ink_bounds(node.matrix) if isinstance(node, Text) else node.layout_box
    if box is None:
        raise ValueError("a label, or a node that labels avoid, cannot be blank")
    return box


def _spots(box: Box, point: Point, gap: float, toward: float) -> Iterator[Box]:
    w, h = box.width / 2, box.height / 2
    for reach in _REACHES:
        for turn in _TURNS:
            dx, dy = polar(1, toward + turn)
            # The box slides round the point: a corner faces it on a diagonal, a side on an axis.
            x = point[0] + dx * gap * reach + w * max(-1, min(1, dx * math.sqrt(2)))
            y = point[1] + dy * gap * reach + h * max(-1, min(1, dy * math.sqrt(2)))
            yield Box(x - w, y - h, x + w, y + h)


def _crosses(box: Box, start: Point, end: Point) -> bool:
    (ax, ay), (bx, by), (x0, y0, x1, y1) = start, end, box
    if max(ax, bx) < x0 or min(ax, bx) > x1 or max(ay, by) < y0 or min(ay, by) > y1:
        return False
    sides = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in box.corners]
    return min(sides) <= 0 <= max(sides)
