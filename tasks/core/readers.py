"""Readers that measure a picture's pixels. They are told where to look, never what is there."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenegraph import Point, Scene

Samples = NDArray[np.float64]

_STEP = 0.25  # px between samples
_FAINTEST = 25  # grey levels by which a mark must stand out


class Unreadable(Exception):
    """The pixels do not show what the reader looks for."""


class View:
    """The final pixels in grey, and the places of a scale's ticks."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.grey: Samples = np.asarray(scene.image().convert("L"), np.float64)

    def ticks(self, role: str) -> dict[int, tuple[Point, Point]]:
        """The root and the tip of each `tick[i]` of a role that is not clipped away, by i."""
        return {
            int(tick.address.rpartition("[")[2][:-1]): (tick.anchor("start"), tick.anchor("end"))
            for tick in self._scene.select(role)
            if tick.bbox
        }

    def profile(self, *corners: Point) -> Samples:
        """The grey level every quarter of a pixel along a polyline."""
        lengths = np.cumsum([0, *(math.dist(a, b) for a, b in pairwise(corners))])
        along = np.arange(0, lengths[-1], _STEP)
        x, y = (np.interp(along, lengths, axis) - 0.5 for axis in zip(*corners, strict=True))
        height, width = self.grey.shape
        left, top = x.clip(0, width - 2).astype(int), y.clip(0, height - 2).astype(int)
        u, v, grey = (x - left).clip(0, 1), (y - top).clip(0, 1), self.grey
        upper, lower = (
            grey[row, left] * (1 - u) + grey[row, left + 1] * u for row in (top, top + 1)
        )
        return np.asarray(upper * (1 - v) + lower * v)

    def marks(self, *corners: Point) -> list[float]:
        """How far along a polyline the middle of each mark that crosses it lies."""
        profile = self.profile(*corners)
        ink = abs(profile - np.median(profile))
        inked = ink > max(_FAINTEST, ink.max() / 4)
        edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
        runs = (np.arange(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
        return [float(np.average(run, weights=ink[run])) * _STEP for run in runs]


Reader = Callable[[View], str]  # gives a reply, which is graded like a model's


@dataclass(frozen=True)
class VernierReader:
    """Finds the vernier's zero and its best-aligned tick. Main tick i stands for i × `step`."""

    main: str
    vernier: str
    unit: str
    step: float = 1

    def __call__(self, view: View) -> str:
        main, vernier = view.ticks(self.main), view.ticks(self.vernier)
        if len(main) < 3 or len(vernier) < 3:
            raise Unreadable("a scale has fewer than three ticks")
        first, last = sorted(main)[1], sorted(main)[-2]  # the outermost may be cut by a frame
        origin, end = np.array(main[first][0]), np.array(main[last][0])
        pitch = math.dist(origin, end) / (last - first)
        axis = (end - origin) / math.dist(origin, end)

        def measured(ticks: dict[int, tuple[Point, Point]], low: int, high: int) -> Samples:
            depth = min(
                (np.subtract(tip, root) for root, tip in ticks.values()), key=np.linalg.norm
            )
            a, b = (
                ticks[i][0] + depth * 0.4 + axis * pitch * s for i, s in ((low, -0.5), (high, 0.5))
            )
            found = np.array(view.marks(tuple(a), tuple(b))) + (a - origin) @ axis
            if len(found) != high - low + 1:
                raise Unreadable(f"{len(found)} ticks show where there should be {high - low + 1}")
            return np.asarray(found)

        fixed, sliding = measured(main, first, last), measured(vernier, 0, max(vernier))
        divisions = len(sliding) - 1
        aligned = int(abs(sliding[:-1, None] - fixed).min(axis=1).argmin())
        whole = first + int(np.sum(fixed < sliding[0] + pitch / divisions / 2)) - 1
        return f"{(whole + aligned / divisions) * self.step:.10g} {self.unit}"


@dataclass(frozen=True)
class PointerReader:
    """Finds where a pointer crosses a line that runs beside a straight or curved scale.

    Tick i stands for `first` + i × `step`. The line lies `offset` shortest ticks from the ticks'
    roots, on their side when positive; nothing but the pointer may cross it. The reading is rounded
    to a multiple of `precision`.
    """

    ticks: str
    first: float
    step: float
    precision: float
    unit: str = ""
    offset: float = -0.6

    def __call__(self, view: View) -> str:
        ticks = dict(sorted(view.ticks(self.ticks).items()))
        if len(ticks) < 2:
            raise Unreadable("the scale has fewer than two ticks")
        roots, tips = np.array(list(ticks.values())).swapaxes(0, 1)
        lengths = np.linalg.norm(tips - roots, axis=1, keepdims=True)
        line = roots + (tips - roots) / lengths * lengths.min() * self.offset
        # Run on past both ends, where a pointer at the first or last tick would be half missed.
        line = np.array([1.5 * line[0] - 0.5 * line[1], *line, 1.5 * line[-1] - 0.5 * line[-2]])
        found = view.marks(*map(tuple, line))
        if len(found) != 1:
            raise Unreadable(
                f"{len(found)} marks cross the scale where there should be one pointer"
            )
        along = np.cumsum([0, *np.linalg.norm(np.diff(line, axis=0), axis=1)])
        index = np.interp(found[0], along, [min(ticks) - 0.5, *ticks, max(ticks) + 0.5])
        value = round((self.first + index * self.step) / self.precision) * self.precision
        return f"{value:.10g} {self.unit}".strip()
