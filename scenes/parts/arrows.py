"""Straight and curved arrows, for axes, forces and rotation."""

import math
from dataclasses import dataclass
from typing import Literal

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.plane import towards

Head = Literal["triangle", "barbed", "open"]
HEADS: tuple[Head, ...] = ("triangle", "barbed", "open")


@dataclass(frozen=True)
class Arrow:
    """A way of drawing arrows. Each is a group with the anchors "tail" and "tip"."""

    color: Color | str
    width: float = 2  # of the shaft
    head: Head = "triangle"
    size: float | None = None  # the head's length; by default it suits the width
    both: bool = False  # a head at each end, as on a dimension line

    def __post_init__(self) -> None:
        if self.head not in HEADS:
            raise ValueError(f"an arrow's head is one of {', '.join(HEADS)}, not {self.head!r}")
        if self.width <= 0 or (self.size is not None and self.size <= 0):
            raise ValueError(f"an arrow needs a positive width and size: {self.width}, {self.size}")

    def straight(self, tail: Point, tip: Point) -> Node:
        length = math.dist(tail, tip)
        size, inset = self._head_size(length)
        ends = (
            towards(tail, tip, inset * self.both / length),
            towards(tip, tail, inset / length),
        )
        necks = towards(tail, tip, size / length), towards(tip, tail, size / length)
        return self._assemble(Path.line(*ends), tail, tip, necks)

    def curved(self, radius: float, start: float, sweep: float, center: Point = (0, 0)) -> Node:
        """Along a circle. Angles are from the x axis, and a positive sweep is clockwise."""
        length = radius * math.radians(abs(sweep))
        size, inset = (sweep * px / length for px in self._head_size(length))

        def at(angle: float) -> Point:
            x, y = polar(radius, start + angle)
            return center[0] + x, center[1] + y

        shaft = Path.arc(radius, start + inset * self.both, sweep - inset * (1 + self.both), center)
        return self._assemble(shaft, at(0), at(sweep), (at(size), at(sweep - size)))

    def _head_size(self, length: float) -> tuple[float, float]:
        """The head's length, less on a short arrow, and how far short of the tip the shaft ends."""
        if not length > 0:
            raise ValueError(f"an arrow needs a positive length, not {length}")
        size = min(self.size or 6 + 3.2 * self.width, length * (0.4 if self.both else 0.7))
        return size, size * (0.05 if self.head == "open" else 0.6)

    def _assemble(self, shaft: Path, tail: Point, tip: Point, necks: tuple[Point, Point]) -> Node:
        heads = [self._head(necks[1], tip), *([self._head(necks[0], tail)] if self.both else [])]
        line = Shape(shaft, stroke=Stroke(self.color, self.width))
        return Group(line, *heads).anchored(tail=tail, tip=tip)

    def _head(self, neck: Point, tip: Point) -> Node:
        (x, y), spread = neck, 0.48 if self.head == "open" else 0.4
        dx, dy = (tip[1] - y) * spread, (x - tip[0]) * spread
        corners = [(x + dx, y + dy), tip, (x - dx, y - dy)]
        if self.head == "open":
            pen = Stroke(self.color, self.width, cap="round", join="round")
            return Shape(Path.polyline(corners), stroke=pen)
        notch = [towards(neck, tip, 0.28)] if self.head == "barbed" else []
        return Shape(Path.polygon(corners + notch), fill=self.color)
