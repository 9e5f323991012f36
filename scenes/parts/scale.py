"""One model for graduated scales: values go onto a track, and all marks go through it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from scenegraph import Affine, Group, Node, Path, Point, Shape, Stroke, polar

Number = int | Fraction


@dataclass(frozen=True)
class Straight:
    """A straight track. Ticks stand on its left: upwards, when it runs to the right."""

    start: Point
    end: Point

    def frame(self, share: float) -> Affine:
        (x0, y0), (x1, y1) = self.start, self.end
        length = math.hypot(x1 - x0, y1 - y0)
        cos, sin = (x1 - x0) / length, (y1 - y0) / length
        return Affine(cos, sin, -sin, cos, x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)


@dataclass(frozen=True)
class Arc:
    """A track around the origin, with angles as in `Path.arc`. Ticks stand outwards."""

    radius: float
    start: float
    sweep: float

    def frame(self, share: float) -> Affine:
        cos, sin = polar(1, self.start + self.sweep * share)
        return Affine(-sin, cos, -cos, -sin, self.radius * cos, self.radius * sin)


@dataclass(frozen=True)
class Scale:
    """Values from `first` to `last` along a track, with a tick every `step`."""

    first: Number
    last: Number
    step: Number
    track: Straight | Arc

    def __post_init__(self) -> None:
        if not self.step or (self.last - self.first) % self.step or self.divisions < 1:
            raise ValueError(f"steps of {self.step} do not lead from {self.first} to {self.last}")

    @property
    def divisions(self) -> int:
        return int((self.last - self.first) // self.step)

    def frame(self, value: Number) -> Affine:
        """Places a node at a value: its origin on the track, its top where the ticks point."""
        return self.track.frame(float((value - self.first) / (self.last - self.first)))

    def point(self, value: Number, offset: float = 0) -> Point:
        """The point at a value, `offset` from the track on the ticks' side."""
        return self.frame(value)((0, -offset))

    def ticks(self, pen: Stroke, lengths: dict[int, float]) -> Group:
        """`tick[0]` onwards, each with the anchors "start" (on the track) and "end".

        `lengths` maps n to the length of every nth tick; the largest n that divides wins.
        A negative length puts the tick on the other side.
        """
        return _ticks(self, pen, tuple(sorted(lengths.items(), reverse=True)))

    def numerals(self, label: Callable[[Number], Node], every: int, offset: float) -> Group:
        """An upright `numeral[i]` for every nth tick i, centred `offset` from the track."""
        values = {i: self.first + i * self.step for i in range(0, self.divisions + 1, every)}
        return Group(
            *(
                label(value).translate(*self.point(value, offset)).named(f"numeral[{i}]")
                for i, value in values.items()
            )
        )


@lru_cache(maxsize=128)
def _ticks(scale: Scale, pen: Stroke, lengths: tuple[tuple[int, float], ...]) -> Group:
    shapes = {
        n: Shape(Path.line((0, 0), (0, -size)), stroke=pen).anchored(start=(0, 0), end=(0, -size))
        for n, size in lengths
    }
    ticks = []
    for i in range(scale.divisions + 1):
        if tick := next((shape for n, shape in shapes.items() if i % n == 0), None):
            ticks.append(
                tick.transform(scale.frame(scale.first + i * scale.step)).named(f"tick[{i}]")
            )
    return Group(*ticks)
