"""Finds places for closed lines where they cross others plainly and otherwise keep apart."""

from collections.abc import Callable
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from scenegraph import Point
from scenes.style.rng import Rng

Ring = NDArray[np.complex128]  # a closed line's points, the last the same as the first

MOST_CORNERS = 6  # a ring of more points is a smooth curve
_ALL = np.uint32(2**32 - 1)  # a bit for each of 32 headings in half a turn
_HEADINGS = np.uint32(1) << np.arange(32, dtype=np.uint32)
_GLANCING = np.bitwise_or.reduce([np.roll(_HEADINGS, turn) for turn in range(-5, 6)])
_MARGIN = 6  # cells
_NEAR = sorted(
    ((x, y) for x in range(-3, 4) for y in range(-3, 4) if x * x + y * y <= 10),
    key=lambda step: -(step[0] ** 2 + step[1] ** 2),  # the nearest is written last, and stays
)
_SCATTER = np.outer((0.7548776662, 0.5698402910), np.arange(400)) % 1  # even in the unit square


def snapped(points: NDArray[np.float64]) -> shapely.LinearRing:
    """A ring whose coordinates are exact in binary, and so survive being moved about a page."""
    return cast("shapely.LinearRing", shapely.linearrings(np.rint(points * 64) / 64))


class Spacing:
    """A grid whose cells each bar some headings: beside a line, those within about 30° of its own.

    Beside two lines, or a corner, a cell bars them all. "Beside" is within three cells.
    """

    def __init__(self, size: tuple[int, int], cell: int) -> None:
        self._cell, self._across, self._down = cell, size[0] // cell, size[1] // cell
        self._barred = np.zeros(self._across * self._down, np.uint32)
        self._near = np.array([x + y * self._across for x, y in _NEAR])[:, None]

    def lay(
        self, rng: Rng, ring: Ring, crossings: int, wanted: Callable[[shapely.LinearRing], bool]
    ) -> shapely.LinearRing | None:
        """The ring, moved to a fair place with at least so many crossings, if one is found."""
        ring = ring - complex(ring.real.min(), ring.imag.min())
        cells, heading, bars = self._traced(ring)
        shifts = self._scattered(rng, ring.real.max(), ring.imag.max())
        for some in (slice(0, None, 9), slice(4, None, 9)):  # most places fail at a glance
            clashes = self._barred.take(cells[some, None] + shifts) & heading[some, None]
            shifts = shifts[~clashes.any(axis=0)][:80]
        for shift in shifts[:30].tolist():
            if np.count_nonzero((barred := self._barred.take(cells + shift)) & heading):
                continue
            near = barred > 0
            if np.count_nonzero(near[1:] > near[:-1]) < crossings:
                continue
            moved = ring + complex(*self._point(shift))
            if wanted(laid := snapped(moved.view(float).reshape(-1, 2))):
                beside = self._near + (cells + shift)
                self._barred[beside] = np.where(self._barred.take(beside), _ALL, bars)
                return laid
        return None

    def reserve(self, point: Point) -> None:
        """Keep later lines five cells from a point."""
        middle = int(point[0] / self._cell) + int(point[1] / self._cell) * self._across
        self._barred[middle + self._near + self._near[-13:].T] = _ALL

    def clearings(self, rng: Rng, most: int) -> list[Point]:
        """Some points that are five cells from every line."""
        middles = self._scattered(rng, 0, 0)
        clear = middles[~self._barred.take(self._near + middles).any(axis=0)]
        return [self._point(middle) for middle in clear[:most].tolist()]

    def _point(self, cell: int) -> Point:
        return cell % self._across * self._cell, cell // self._across * self._cell

    def _scattered(self, rng: Rng, width: float, height: float) -> NDArray[np.int64]:
        """Cells for the top left corner of something that must stay on the page."""
        across = self._across - 2 * _MARGIN - int(width / self._cell)
        down = self._down - 2 * _MARGIN - int(height / self._cell)
        if min(across, down) < 1:
            return np.zeros(0, int)
        x = ((_SCATTER[0] * across).astype(int) + rng.below(across)) % across
        y = ((_SCATTER[1] * down).astype(int) + rng.below(down)) % down
        cells: NDArray[np.int64] = x + _MARGIN + (y + _MARGIN) * self._across
        return cells

    def _traced(
        self, ring: Ring
    ) -> tuple[NDArray[np.int64], NDArray[np.uint32], NDArray[np.uint32]]:
        """Cells along a ring, its heading in each, and the headings that it bars there."""
        steps = ring[1:] - ring[:-1]
        ends, stride = np.concatenate(([0], abs(steps).cumsum())), 1.4 * self._cell
        along = np.arange(0, ends[-1], stride)
        points = np.interp(along, ends, ring) / self._cell
        turns = np.rint(np.angle(steps) * (32 / np.pi)).astype(int) % 32
        turns = turns[ends.searchsorted(along, "right") - 1]
        heading, bars = _HEADINGS[turns], _GLANCING[turns]
        if len(steps) <= MOST_CORNERS:
            corners = (abs(along - ends[:, None]) < 1.5 * stride).any(axis=0)
            heading[corners] = bars[corners] = _ALL
        return points.real.astype(int) + points.imag.astype(int) * self._across, heading, bars
