"""Rectangles and circles, about which arithmetic tells what other outlines need a search for."""

import math
from typing import NamedTuple

from scenegraph.geometry.affine import Box, Point


class Rounded(NamedTuple):
    """All that lies within `radius` of a box."""

    core: Box
    radius: float

    def distance(self, point: Point) -> float:
        """From the outline; negative inside it."""
        (x0, y0, x1, y1), radius = self
        x, y = point
        return _beyond(max(x0 - x, x - x1), max(y0 - y, y - y1)) - radius

    def winding(self, point: Point, clearance: Point) -> int | None:
        """1 if a box round a point is inside, 0 if it is outside, and None if it may be neither."""
        (x0, y0, x1, y1), radius = self
        (x, y), (width, height) = point, clearance
        dx, dy = x - x1 if x + x > x0 + x1 else x0 - x, y - y1 if y + y > y0 + y1 else y0 - y
        doubt = 1e-9 + 1e-6 * radius  # its cubics are not quite arcs
        if _beyond(dx + width, dy + height) < radius - doubt:
            return 1
        return 0 if _beyond(dx - width, dy - height) > radius + doubt else None


def _beyond(dx: float, dy: float) -> float:
    """A point's distance from a box, given how far it lies past the nearer side each way."""
    return math.hypot(dx, dy) if dx > 0 and dy > 0 else dx if dx > dy else dy
