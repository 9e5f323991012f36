"""A circle cut into labelled sectors, with even marks round its rim to measure them by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar


@dataclass(frozen=True)
class Sectors:
    """Sectors run clockwise. Each is a whole number of the circle's equal parts."""

    labels: tuple[str, ...]
    sizes: tuple[int, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.labels) == len(self.sizes):
            raise ValueError("give two or more labels, and one size for each")
        if not all(isinstance(size, int) and size > 0 for size in self.sizes):
            raise ValueError(f"sizes must be whole numbers above zero, not {self.sizes}")

    @staticmethod
    def sector(index: int | str = "*") -> str:
        return f"**/sector[{index}]"

    @staticmethod
    def name(index: int | str = "*") -> str:
        """The role of a sector's label."""
        return f"**/name[{index}]"

    RIM = "**/rim_marks"

    @property
    def parts(self) -> int:
        return sum(self.sizes)

    def require_width(self, degrees: float) -> None:
        """Refuse sectors that are too narrow for their labels."""
        if 360 * min(self.sizes) < degrees * self.parts:
            raise ValueError(f"every sector needs at least {degrees:g}°, to leave room for labels")

    def middles(self, start: float) -> list[float]:
        """The angle through the middle of each sector."""
        ends = zip(accumulate(self.sizes), self.sizes, strict=True)
        return [start + 360 * (end - size / 2) / self.parts for end, size in ends]

    def outlines(self, radius: float, start: float, inner: float = 0) -> list[Path]:
        sweeps = (360 * size / self.parts for size in self.sizes)
        spans = zip(self.middles(start), sweeps, strict=True)
        return [Path.sector(radius, mid - sweep / 2, sweep, inner=inner) for mid, sweep in spans]

    @staticmethod
    def wedges(
        outlines: Sequence[Path], fills: Iterable[Color | str], pen: Stroke, *patterns: Node
    ) -> Group:
        """The sectors' areas, then any patterns, then the lines between them."""
        pairs = enumerate(zip(outlines, fills, strict=True))
        areas = (Shape(path, fill=fill).named(f"sector[{i}]") for i, (path, fill) in pairs)
        return Group(*areas, *patterns, Shape(Path.joined(outlines), stroke=pen).named("edges"))

    def rim(self, ink: Color, radius: float, start: float, even: bool = False) -> Node:
        """A mark for each part, outwards. Of over 30, every fifth is longer, unless `even`."""
        marks = []
        for i in range(self.parts):
            angle, short = start + 360 * i / self.parts, not even and self.parts > 30 and i % 5
            outer = radius + (10 if short else 16)
            marks.append(Path.line(polar(radius, angle), polar(outer, angle)))
        pen = Stroke(ink.faded(0.9), 2.2, cap="round", join="round")
        return Shape(Path.joined(marks), stroke=pen).named("rim_marks")
