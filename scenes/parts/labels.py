"""Placing labels beside points, clear of lines, boxes and each other."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import TypeVar

from scenegraph import Box, Node, Point, Text, polar

N = TypeVar("N", bound=Node)

_TURNS = sorted((22.5 * i for i in range(-7, 9)), key=abs)  # degrees from the preferred direction
_LEAD = 1.5  # how many times as far as its own point a rival must be from a label
_ALONG = (0.5, 0.4, 0.6, 0.3, 0.7)  # shares of the way along a segment
_REACHES = (1, 1.7, 2.6)  # multiples of the gap


class Labeller:
    """Keeps what labels must avoid. Each label that it places is avoided by the later ones.

    Labels stay inside `within`, and `margin` away from everything.
    """

    def __init__(self, within: Box | None = None, margin: float = 3) -> None:
        self.within, self.margin = within, margin
        self._boxes: list[Box] = []
        self._lines: list[tuple[Point, Point]] = []
        self._rivals: list[Point] = []
        self.crowded = 0  # how many labels found no clear place

    def avoid(self, *things: Node | Box) -> None:
        """Keep clear of boxes, or of the boxes of nodes as they now stand."""
        self._boxes += (_box(thing) if isinstance(thing, Node) else thing for thing in things)

    def avoid_line(self, points: Iterable[Point], *, closed: bool = False) -> None:
        """Keep clear of a polyline."""
        corners = list(points)
        self._lines += pairwise(corners + corners[:1] * closed)

    def rivals(self, *points: Point) -> None:
        """Points that a label could be taken to name. Each label stays plainly nearest its own."""
        self._rivals += points

    def place(self, label: N, point: Point, gap: float = 8, toward: float = -45) -> N:
        """The label `gap` from the point, in the clear direction nearest to the angle `toward`.

        It moves further off if it must. With no clear place it takes the least crowded, which is
        one that crosses lines rather than boxes; `fits` says beforehand whether there is one.
        """
        return self._put(label, *self._best(_box(label), point, gap, toward))

    def beside(self, label: N, start: Point, end: Point, gap: float = 6) -> N:
        """The label by the middle of a segment: on its left as it runs, or else on its right."""
        box, (x0, y0), (x1, y1) = _box(label), start, end
        normal = math.degrees(math.atan2(x0 - x1, y1 - y0))
        spots = []
        for turn, share in product((0, 180), _ALONG):
            dx, dy = polar(1, normal + turn)
            reach = gap + (box.width * abs(dx) + box.height * abs(dy)) / 2
            spots.append(
                _centred(box, x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, dx, dy, reach)
            )
        return self._put(label, *_clearest((self.crowding(spot), spot) for spot in spots))

    def in_angle(self, label: N, vertex: Point, start: float, sweep: float, least: float) -> N:
        """The label on the bisector of an angle in degrees, as near as it fits beyond `least`."""
        box, (dx, dy) = _box(label), polar(1, start + sweep / 2)
        nearest = least + (box.width * abs(dx) + box.height * abs(dy)) / 2
        spots = (_centred(box, *vertex, dx, dy, nearest + 5 * step) for step in range(20))
        return self._put(label, *_clearest((self.crowding(spot), spot) for spot in spots))

    def _put(self, label: N, crowding: int, spot: Box) -> N:
        box = _box(label)
        self._boxes.append(spot)
        self.crowded += crowding > 0
        return label.translate(spot.x0 - box.x0, spot.y0 - box.y0)

    def fits(self, label: Node, point: Point, gap: float = 8, toward: float = -45) -> bool:
        return not self._best(_box(label), point, gap, toward)[0]

    def _best(self, box: Box, point: Point, gap: float, toward: float) -> tuple[int, Box]:
        rivals = [rival for rival in self._rivals if math.dist(rival, point) > 1e-6]

        def cost(spot: Box) -> int:
            reach = _LEAD * _distance(spot, point)
            return self.crowding(spot) + 10 * sum(
                _distance(spot, other) < reach for other in rivals
            )

        return _clearest((cost(spot), spot) for spot in _spots(box, point, gap, toward))

    def crowding(self, spot: Box) -> int:
        """How much is in the way of a box: 0 if it is clear."""
        room = spot.grown(self.margin)
        outside = self.within is not None and not self.within.covers(spot)
        boxes = sum(room.intersection(box) is not None for box in self._boxes)
        return 100 * outside + 10 * boxes + sum(_crosses(room, *line) for line in self._lines)


def _clearest(trials: Iterable[tuple[int, Box]]) -> tuple[int, Box]:
    """The first spot that is clear, or else the least crowded."""
    tried = []
    for trial in trials:
        if not trial[0]:
            return trial
        tried.append(trial)
    return min(tried, key=lambda trial: trial[0])


def _centred(box: Box, x: float, y: float, dx: float, dy: float, reach: float) -> Box:
    x, y = x + dx * reach, y + dy * reach
    return Box(x, y, x, y).grown(box.width / 2, box.height / 2)


def _distance(box: Box, point: Point) -> float:
    x, y = point
    return math.hypot(max(box.x0 - x, 0, x - box.x1), max(box.y0 - y, 0, y - box.y1))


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
