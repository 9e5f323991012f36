"""Finds the straight or round track of a row of ticks, and counts places along it."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, takewhile
from statistics import fmean, geometric_mean, median
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenes.reading.sight import Sight, Unreadable, only

_PAST_END = 1.15  # divisions beyond the last tick that shows, at which a scale can still be read
_OPEN = 0.09  # of a turn; the least gap between the ends of a scale that does not close
_GROWTH = 1.42  # a gap that is longer than this, times its neighbour, may hide a tick
_HIDDEN_ENDS = 3  # ticks at either end that a needle may hide


def corners(thing: Sight) -> list[complex]:
    """The points of a thing's outlines. Points are complex numbers here, x + yj."""
    return [complex(*point) for outline in thing.outlines for point in outline]


def touches(ink: Geometry, point: complex, reach: float) -> bool:
    return bool(shapely.dwithin(ink, shapely.Point(point.real, point.imag), reach))


@dataclass(frozen=True)
class Straight:
    """Places run rightwards or downwards, and offsets across."""

    direction: complex

    def place(self, point: complex) -> float:
        return (point / self.direction).real

    def offset(self, point: complex) -> float:
        return (point / self.direction).imag

    def point(self, place: float, offset: float) -> complex:
        return complex(place, offset) * self.direction

    def tip(self, marker: Sight) -> complex:
        """The middle of a marker that slides."""
        ordered = sorted(corners(marker), key=self.place)
        return (ordered[0] + ordered[-1]) / 2


@dataclass(frozen=True)
class Round:
    """Places run clockwise from the direction `start`, and offsets out from the centre."""

    center: complex
    radius: float
    start: complex = 1

    def place(self, point: complex) -> float:
        return cmath.phase((point - self.center) / self.start) % math.tau * self.radius

    def offset(self, point: complex) -> float:
        return abs(point - self.center)

    def point(self, place: float, offset: float) -> complex:
        return self.center + self.start * cmath.rect(offset, place / self.radius)

    def tip(self, needle: Sight) -> complex:
        """The middle of the end that reaches farthest."""
        points = corners(needle)
        reach = max(map(self.offset, points))
        end = {point for point in points if self.offset(point) > reach - 0.01}
        return sum(end) / len(end)


Track = Straight | Round


class Tick(NamedTuple):
    place: float
    root: float  # its offset
    length: float  # signed, as offsets are


@dataclass(frozen=True)
class Ticks:
    """A row, with those filled in that a pointer hides. `circuit` is a closed ring's length."""

    track: Track
    ticks: Sequence[Tick]
    circuit: float | None

    @cached_property
    def lengths(self) -> list[float]:
        """Those that are alike are equal."""
        sizes = sorted(abs(tick.length) for tick in self.ticks)
        return [sizes[bisect_right(sizes, abs(tick.length) - 0.1)] for tick in self.ticks]

    @cached_property
    def places(self) -> list[float]:
        """A closed ring comes round to its first again."""
        places = [tick.place for tick in self.ticks]
        return [*places, places[0] + self.circuit] if self.circuit else places

    @cached_property
    def gaps(self) -> list[float]:
        return [after - before for before, after in pairwise(self.places)]

    def count(self, point: complex) -> float:
        """How many divisions a point lies past the first tick."""
        places, place = self.places, self.track.place(point)
        if self.circuit:
            place = places[0] + (place - places[0]) % self.circuit
        index = min(max(bisect_right(places, place), 1), len(places) - 1) - 1
        return index + (place - places[index]) / (places[index + 1] - places[index])

    def trimmed(self) -> "Ticks":
        """Without a long tick at either end that reaches into a window, past a short one."""
        if self.circuit or len(gaps := self.gaps) < 3:
            return self
        first, last = gaps[0] > 1.5 * gaps[1], gaps[-1] > 1.5 * gaps[-2]
        return Ticks(self.track, self.ticks[first : len(self.ticks) - last], None)

    def reaches(self, count: float) -> bool:
        return -_PAST_END < count < len(self.places) - 1 + _PAST_END


def even_pitch(gaps: Sequence[float]) -> float | None:
    """The gap that most of a row's ticks have, if there is one."""
    usual = median(gaps)
    alike = sum(math.isclose(gap, usual, rel_tol=0.003) for gap in gaps)
    return usual if alike >= 0.7 * len(gaps) else None


def row_of(marks: Sequence[Sight], cover: Geometry) -> Ticks:
    """`cover` is the ink of all that may hide a tick."""
    if len(marks) < 2:
        raise Unreadable("a scale has fewer than two ticks")
    only({mark.stroke for mark in marks}, "ink for a scale's ticks")
    lines = [(root, end) for root, *_, end in map(corners, marks)]
    track = _track(lines)
    ticks = sorted(
        Tick(track.place(root), track.offset(root), track.offset(end) - track.offset(root))
        for root, end in lines
    )
    short = min((tick.length for tick in ticks), key=abs)

    def hidden(place: float) -> bool:
        root = min(ticks, key=lambda tick: abs(tick.place - place)).root
        return all(touches(cover, track.point(place, root + out), 0.8) for out in (0, short))

    row, circuit = Ticks(track, ticks, None), None
    if min(row.gaps) < 0.5:
        raise Unreadable("two ticks of a scale lie together")
    if isinstance(track, Round):
        around = math.tau * track.radius
        seam = around - sum(row.gaps)
        if seam < _OPEN * around or math.isclose(seam, median(row.gaps), abs_tol=0.1) or hidden(0):
            circuit = around
    places = _hidden_places(Ticks(track, ticks, circuit), hidden)
    filled = sorted([*ticks, *(Tick(place, ticks[0].root, short) for place in places)])
    return Ticks(track, filled, circuit)


def _hidden_places(row: Ticks, hidden: Callable[[float], bool]) -> list[float]:
    """Where the gaps in a row, or its ends, could hold ticks that are wholly covered."""
    places, gaps, pitch = row.places, row.gaps, even_pitch(row.gaps)

    def covered(place: float, gap: float) -> list[float]:
        """On an uneven scale, a tick's place can only be guessed."""
        guesses = [place] if pitch else place + gap * np.linspace(-0.4, 0.4, 41)
        near = [*filter(hidden, guesses)]
        wide = len(near) > len(guesses) / 2
        return [place if wide else median(near)] if near else []

    found: list[float] = []
    for i, gap in enumerate(gaps):
        count = round(gap / pitch) if pitch else _divisions_in(row, i)
        lacking = [covered(places[i] + gap * k / count, gap / count) for k in range(1, count)]
        if all(lacking):
            found += chain(*lacking)
    for end, gap in () if row.circuit else ((places[0], -gaps[0]), (places[-1], gaps[-1])):
        stride = math.copysign(pitch or gap, gap)
        beyond = (covered(end + stride * k, stride) for k in range(1, _HIDDEN_ENDS + 1))
        found += chain(*takewhile(bool, beyond))
    return found


def _divisions_in(row: Ticks, i: int) -> int:
    """How many a gap of an uneven scale spans, by those beside it. Steps change at long ticks."""
    gaps, lengths = row.gaps, row.lengths
    beside = {k: lengths[max(i, k) % len(lengths)] for k in (i - 1, i + 1) if 0 <= k < len(gaps)}
    alike = [k for k, between in beside.items() if between < max(lengths)] or beside
    ratio = gaps[i] / geometric_mean(gaps[k] for k in alike)
    return max(2, int(ratio + 0.1)) if ratio > _GROWTH else 1


def _track(lines: Sequence[tuple[complex, complex]]) -> Track:
    """Ticks are parallel, or else all point at one centre."""
    ways = [(end - root) / abs(end - root) for root, end in lines]
    if all(abs((way / ways[0]).imag) < 1e-3 for way in ways):
        along = 1j * ways[0]
        return Straight(along if max(along.real, along.imag, key=abs) > 0 else -along)
    roots = [root for root, _ in lines]
    normals = np.array([(-way.imag, way.real) for way in ways])
    reaches = np.array([(root / way).imag for root, way in zip(roots, ways, strict=True)])
    center = complex(*np.linalg.lstsq(normals, reaches, rcond=None)[0])
    radii = [abs(root - center) for root in roots]
    if max(radii) - min(radii) > 1:
        raise Unreadable("the ticks of a dial do not stand on one circle")
    angles = sorted(cmath.phase(root - center) for root in roots)
    low, high = max(pairwise([*angles, angles[0] + math.tau]), key=lambda pair: pair[1] - pair[0])
    return Round(center, fmean(radii), cmath.rect(1, (low + high) / 2))
