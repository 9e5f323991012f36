"""Readers that measure a picture's pixels. They are told where to look, never what is there."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenegraph import Placement, Point, Scene, Shot
from scenegraph.geometry.camera import projected
from scenes.reading.projection import key_of
from scenes.reading.sight import Unreadable

Samples = NDArray[np.float64]

_STEP = 0.25  # px between samples
_ASIDE, _GROUND = 2, 160  # px between scan lines, and samples each way that give the ground
_WIDEST = 0.12  # of a scale's length, for one pointer
_SPECK = 0.15  # of all the samples at which a pointer shows; a shorter run is noise
FAINTEST = 25  # grey levels by which a mark must stand out
LUMA = np.array([0.299, 0.587, 0.114])


class View:
    """The final pixels, and the places of a scale's ticks.

    Points and lengths are in the scene's plane, so that a reader need not know of a camera.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._pixels = np.asarray(scene.image().convert("RGB"), np.int16)
        self.grey: Samples = self._pixels @ LUMA
        self._traces: dict[str, Samples] = {}

    def ticks(self, role: str) -> dict[float, tuple[Point, Point]]:
        """The root and the tip of each `tick[value]` of a role that is not clipped away."""
        found = (tick for tick in self.scene.plane.select(role) if tick.bbox)
        return {float(key_of(tick)): (tick.anchor("start"), tick.anchor("end")) for tick in found}

    def trace(self, role: str) -> Samples:
        """By how many levels each pixel would change if a role's nodes were left out."""
        red, green, blue = abs(self._change(role)).transpose(2, 0, 1)
        return np.asarray(np.maximum(np.maximum(red, green), blue))

    def _change(self, role: str) -> Samples:
        """What a role's nodes add to each pixel's red, green and blue."""
        if role not in self._traces:
            scene = self.scene.without(self.scene.select(role))
            if isinstance(scene, Shot):  # were the grain in both pictures, it would cancel out
                steady = [effect for effect in scene.effects if not getattr(effect, "grain", False)]
                # JPEG is in both, or the fringes that it leaves on print would pass for a pointer.
                camera, quality = scene.camera, scene.quality
                scene = Shot(scene.plane, camera, steady, quality=quality, unit=scene.unit)
            bare = scene.image().convert("RGB")
            change = self._pixels - np.asarray(bare)
            change -= np.median(change[::8, ::8], axis=(0, 1)).astype(np.int16)  # the grain's mean
            self._traces[role] = change
        return self._traces[role]

    def profile(self, *corners: Point, of: Samples | None = None) -> Samples:
        """The grey level, or another picture's, every quarter of a pixel along a polyline."""
        lengths = np.cumsum([0, *(math.dist(a, b) for a, b in pairwise(corners))])
        along, grey = np.arange(0, lengths[-1], _STEP), self.grey if of is None else of
        points = np.column_stack([np.interp(along, lengths, a) for a in zip(*corners, strict=True)])
        if isinstance(self.scene, Shot):
            points = projected(points, self.scene.camera.matrix)
        x, y = points.T - 0.5
        height, width = grey.shape
        left, top = x.clip(0, width - 2).astype(int), y.clip(0, height - 2).astype(int)
        u, v = (x - left).clip(0, 1), (y - top).clip(0, 1)
        upper, lower = (
            grey[row, left] * (1 - u) + grey[row, left + 1] * u for row in (top, top + 1)
        )
        return np.asarray(upper * (1 - v) + lower * v)

    def marks(self, start: Point, end: Point) -> list[float]:
        """How far along a line the middle of each mark that crosses it lies."""
        (x0, y0), (x1, y1), length = start, end, math.dist(start, end)
        dx, dy = _ASIDE * (y0 - y1) / length, _ASIDE * (x1 - x0) / length
        # A speck crosses only one of three lines, and uneven light changes only slowly.
        lines = [
            self.profile((x0 + s * dx, y0 + s * dy), (x1 + s * dx, y1 + s * dy)) for s in (-1, 0, 1)
        ]
        profile = np.median([line[: min(map(len, lines))] for line in lines], axis=0)
        around = sliding_window_view(np.pad(profile, _GROUND, "reflect"), 2 * _GROUND + 1)
        ink = abs(profile - np.median(around, axis=1))
        inked = ink > max(FAINTEST, ink.max() / 4)
        edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
        runs = [np.arange(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True)]
        typical = np.median([ink[run].max() for run in runs] or 0)
        strong = (run for run in runs if ink[run].max() > typical / 2)
        return [float(np.average(run, weights=ink[run])) * _STEP for run in strong]


Reader = Callable[[View], Any]  # gives an answer, which is graded like a model's


@dataclass(frozen=True)
class PointerReader:
    """Finds where a pointer, a level or an edge shows on a line beside a straight or curved scale.

    The line is as far from the ticks' roots as the pointer's anchor "probe", or without one just
    behind them. `kind` says which part of the pointer is read: its "middle", or its "low" or "high"
    end. `period` is for a scale that closes on itself. Readings are multiples of `precision`.
    """

    ticks: str
    pointer: str
    precision: float
    unit: str = ""
    kind: str = "middle"
    period: float | None = None

    def __call__(self, view: View) -> str:
        value = round(self.measure(view) / self.precision) * self.precision
        return f"{value:.10g} {self.unit}".strip()

    def measure(self, view: View) -> float:
        values, line = self._line(view)
        profile = view.profile(*map(tuple, line), of=view.trace(self.pointer))
        strong = profile.max() / (2 if self.kind == "middle" else 3)  # less is noise
        inked = np.flatnonzero(profile > max(FAINTEST, strong)) * _STEP
        if not len(inked):
            raise Unreadable(f"{self.pointer} does not show beside its scale")
        # JPEG leaves specks on coloured print. Without it, a speck is a pointer's edge over print.
        if self.kind == "middle" and isinstance(view.scene, Shot) and view.scene.quality:
            runs = np.split(inked, np.flatnonzero(np.diff(inked) > 1.5 * _STEP) + 1)
            inked = np.concatenate([run for run in runs if len(run) > _SPECK * len(inked)] or runs)
        along = np.cumsum([0, *np.linalg.norm(np.diff(line, axis=0), axis=1)])
        if self.period and inked[-1] - inked[0] > along[-1] / 2:  # it lies across the seam
            inked = np.sort(np.where(inked < along[-1] / 2, inked + along[-1], inked))
        if self.kind == "middle" and inked[-1] - inked[0] > _WIDEST * along[-1]:
            raise Unreadable(f"{self.pointer} shows at more than one place on its scale")
        place = {"low": inked[0], "high": inked[-1]}.get(self.kind, (inked[0] + inked[-1]) / 2)
        return float(np.interp(place % along[-1], along, values))

    def _line(self, view: View) -> tuple[Samples, Samples]:
        """Values, and the points at which the pointer would cross the line at each."""
        ticks = sorted(view.scene.plane.select(self.ticks), key=lambda tick: float(key_of(tick)))
        if len(ticks) < 2:
            raise Unreadable("the scale has fewer than two ticks")
        probe, depth = _probe(view.scene.plane[self.pointer]), 0.0
        if probe:  # only its distance from the track is used, which is the same at every reading
            depth = min((tick.to_local(probe) for tick in ticks), key=_askew)[1]
        else:
            depth = -0.6 * min((tick.to_local(tick.anchor("end"))[1] for tick in ticks), key=abs)
        values = [float(key_of(tick)) for tick in ticks]
        points = [tick.to_scene((0, depth)) for tick in ticks]
        if self.period:
            return np.array([*values, values[0] + self.period]), np.array([*points, points[0]])
        # Run on past both ends, where a pointer at the first or last tick would be half missed.
        rows = np.column_stack([values, points])
        ends = (
            a + (a - b) * max(1, 16 / math.dist(a[1:], b[1:])) for a, b in (rows[:2], rows[:-3:-1])
        )
        rows = np.array([next(ends), *rows, next(ends)])
        return rows[:, 0], rows[:, 1:]


def _probe(pointer: Placement) -> Point | None:
    """Where it would be without parallax, which could move it from the bare face onto print."""
    probe, lift = pointer.anchors.get("probe"), pointer.node._lift
    if probe and lift:
        return lift.parallax.inverse().then(pointer.affine)(pointer.to_local(probe))
    return probe


def _askew(point: Point) -> float:
    """Least for the tick that a point lies beside, and not for the one across the dial."""
    return 4 * abs(point[0]) + abs(point[1])
