"""Waves, and the graticule of 10 by 8 divisions that they are drawn on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke
from scenes.parts.scale import Scale, Straight

SHAPES = ("sine", "square", "triangle")
TICKS = 5  # to a division, on the centre lines
WIDTH, REACH = 10 * TICKS, 4 * TICKS  # ticks across the screen, and from its middle to its top
DASH, GAP = 9.0, 6.0  # px
_CHORDS = 12  # to a quarter of a sine wave


@dataclass(frozen=True)
class Wave:
    """A wave as it lies on the screen, in ticks: fifths of a division.

    Its middle level is `offset` above the centre line, and it rises through that level `start`
    from the left edge.
    """

    shape: str
    amplitude: int
    period: int
    start: int = 0
    offset: int = 0

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise ValueError(f"a wave's shape is one of {', '.join(SHAPES)}, not {self.shape!r}")
        if not 0 < self.amplitude <= REACH - abs(self.offset):
            raise ValueError(f"{self} needs a positive amplitude within {REACH} of the centre line")
        if self.period < 2:
            raise ValueError(f"a period must be at least 2 ticks, not {self.period}")

    @property
    def first_rise(self) -> int:
        """Where it first rises through its middle level, not counting the left edge itself."""
        return (self.start - 1) % self.period + 1

    @property
    def outline(self) -> list[Point]:
        return [point for piece in self.pieces() for point in piece]

    def pieces(self) -> Iterator[list[Point]]:
        """Lines from left to right, which meet at each peak, corner and middle crossing."""
        quarter = self.period / 4
        for k in range(-4, math.ceil((WIDTH - self.first_rise) / quarter)):
            left = self.first_rise + k * quarter
            x0, x1 = max(0, left), min(WIDTH, left + quarter)
            if x1 <= x0:
                continue
            peak = self.amplitude * (1 if k % 4 < 2 else -1)
            if self.shape == "square":
                top: list[Point] = [(x0, self.offset + peak), (x1, self.offset + peak)]
                if k % 2 == 0 and x0 == left:
                    yield [(x0, self.offset), top[0]]
                yield top
                if k % 2 and x1 == left + quarter:
                    yield [top[1], (x1, self.offset)]
                continue
            count = _CHORDS if self.shape == "sine" else 1
            xs = [x0 + (x1 - x0) * i / count for i in range(count + 1)]
            shares = [abs(k % 2 - (x - left) / quarter) for x in xs]
            if self.shape == "sine":
                shares = [math.sin(share * math.pi / 2) for share in shares]
            yield [(x, self.offset + peak * share) for x, share in zip(xs, shares, strict=True)]


def traces(waves: Sequence[Wave], tick: float, colors: Sequence[Color], width: float) -> Node:
    """From the middle of the left edge, with the second dashed.

    Each has the anchors "start" and "end" at its first two rises, and "probe" clear of the other.
    """
    drawn = [[[(x * tick, -y * tick) for x, y in piece] for piece in w.pieces()] for w in waves]
    lines = [[line[0][0], *(point for piece in line for point in piece[1:])] for line in drawn]
    shapes = []
    for i, (wave, pieces) in enumerate(zip(waves, drawn, strict=True)):
        dashes = (dash for piece in pieces for dash in _dashes(piece))
        joints = [piece[-1] for piece in pieces]
        room = shapely.distance(shapely.points(joints), shapely.linestrings(lines[i - 1]))
        x, y = wave.first_rise * tick, -wave.offset * tick
        # A beam's light adds up, so one trace never hides another.
        pen = Stroke(colors[i].faded(0.94), width, cap="round", join="round")
        shapes.append(
            Shape(Path.joined(dashes) if i else Path.polyline(lines[i]), stroke=pen)
            .anchored(start=(x, y), end=(x + wave.period * tick, y))
            .anchored(probe=joints[int(np.argmax(room > 2 * width))])
            .named(f"trace[CH{i + 1}]")
        )
    return Group(*shapes)


def _dashes(piece: list[Point]) -> Iterator[Path]:
    """With half a dash at each end, so that no peak or crossing falls in a gap."""
    along = np.cumsum([0, *(math.dist(*pair) for pair in pairwise(piece))])
    middles = np.linspace(0, along[-1], max(1, round(along[-1] / (DASH + GAP))) + 1)
    marks = middles[:, None] + np.array([-0.5, 0, 0.5]) * (DASH - 2)  # round caps add the rest
    xs, ys = (np.interp(marks, along, axis).tolist() for axis in zip(*piece, strict=True))
    return (Path.polyline(zip(x, y, strict=True)) for x, y in zip(xs, ys, strict=True))


@lru_cache(maxsize=32)
def graticule(tick: float, lines: Color, marks: Color) -> Node:
    """From the middle of its left edge. The ticks are named by their values in divisions."""
    right, top, half = WIDTH * tick, REACH * tick, 0.4 * tick
    upright = [Path.line((x * tick, -top), (x * tick, top)) for x in range(0, 51, TICKS)]
    level = [Path.line((0, y * tick), (right, y * tick)) for y in range(-20, 21, TICKS)]
    across = Scale(0, 10, 0.2, track=Straight((0, half), (right, half)))
    up = Scale(-4, 4, 0.2, track=Straight((right / 2 + half, top), (right / 2 + half, -top)))
    faint, pen = Stroke(lines, 1.5), Stroke(marks, 1.6, cap="square")
    return Group(
        *(Shape(line, stroke=faint) for line in upright[1:-1] + level[1:-1]),
        *(Shape(line, stroke=pen) for line in upright[::5] + level[::4]),
        across.ticks(pen, {1: 2 * half}).named("x_axis"),
        up.ticks(pen, {1: 2 * half}).named("y_axis"),
        frame=Box(0, -top, right, top),
    ).named("graticule")
