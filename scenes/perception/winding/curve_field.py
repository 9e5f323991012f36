"""A hidden honeycomb on which curves are laid, and how they are smoothed and bent off it."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.style.rng import Rng
from scenes.style.theme import Theme

Curve = NDArray[np.complex128]

# A cell is a number, so that a step is an addition and the sum of two cells names their edge.
_ROW, _INDENT = 96, 28
STEPS = (1, _ROW, _ROW - 1, -1, -_ROW, 1 - _ROW)  # clockwise, from the right
SAMPLES = 4  # points of a smooth curve for each corner that it was made from
_RISE = math.sqrt(3) / 2
MARGIN = 30  # px
_SWELL, _WAVE = 11, 70  # px: how far the page is bent, and over what distance for each radian


@cache
def place(cell: int) -> complex:
    """Its middle, in cells from the top left."""
    row, column = divmod(cell, _ROW)
    return complex(column - _INDENT + row / 2, row * _RISE)


def spot(cell: int) -> list[float]:
    """Its place, for a problem's facts."""
    return [place(cell).real, round(place(cell).imag, 2)]


def apart(rng: Rng, cells: Sequence[int], others: Sequence[int]) -> tuple[float, int]:
    """The best of a few cells, after how far it is from the nearest of some others."""
    trials = [rng.choice(cells) for _ in range(4)]
    gaps = (min((abs(place(cell) - place(o)) for o in others), default=math.inf) for cell in trials)
    return max(zip(gaps, trials, strict=True))


class Field(NamedTuple):
    columns: int
    rows: int  # an odd number
    pitch: int  # px from one cell to the next

    @property
    def extent(self) -> complex:
        """The place of its last cell."""
        return complex(self.columns - 1, (self.rows - 1) * _RISE)

    @property
    def size(self) -> tuple[int, int]:
        inner = self.extent * self.pitch
        return round(inner.real) + 2 * MARGIN, round(inner.imag) + 2 * MARGIN

    @property
    def badge(self) -> float:
        """The radius in px of a label that fits in a cell."""
        return min(16, 0.4 * self.pitch)

    def row(self, row: int) -> range:
        first = row * _ROW + _INDENT - row // 2
        return range(first, first + self.columns - row % 2)

    def cells(self) -> list[int]:
        return [cell for row in range(self.rows) for cell in self.row(row)]

    def inland(self) -> list[int]:
        """The cells that are on no side."""
        rows = (
            self.row(row) if row % 2 else self.row(row)[1:-1] for row in range(1, self.rows - 1)
        )
        return [cell for row in rows for cell in row]

    def rim(self) -> list[int]:
        """The cells on its sides, but for the corners."""
        sides = (self.row(row)[end] for row in range(2, self.rows - 2, 2) for end in (0, -1))
        return [*self.row(0)[1:-1], *self.row(self.rows - 1)[1:-1], *sides]

    def bent(self, theme: Theme, curves: Sequence[Curve]) -> list[Curve]:
        """In pixels, and rippled so that the honeycomb does not show. The sides stay straight."""
        across, down = (theme.uniform(f"field.ripple_{axis}", 0, 5.6) for axis in "xy")
        slant = cmath.rect(1 / _WAVE, theme.uniform("field.slant", -0.5, 0.5))
        points, extent = np.concatenate(curves), self.extent
        waves = points * self.pitch * slant
        dx = np.sin(waves.imag + across) * np.sin(np.pi * points.real / extent.real)
        dy = np.sin(waves.real + down) * np.sin(np.pi * points.imag / extent.imag)
        moved = points * self.pitch + _SWELL * (dx + 1j * dy) + complex(MARGIN, MARGIN)
        return np.split(moved, np.cumsum([len(curve) for curve in curves[:-1]], dtype=int))


def smoothed(corners: Sequence[complex], blur: float) -> Curve:
    """A polyline blurred over so many corners. It keeps its ends, unless they meet."""
    count, reach = SAMPLES * (len(corners) - 1), math.ceil(3.5 * blur * SAMPLES)
    line = np.interp(np.arange(count + 1) / SAMPLES, np.arange(len(corners)), np.array(corners))
    if corners[0] == corners[-1]:
        padded = line[np.arange(-reach, count + reach + 1) % count]
    else:
        padded = np.pad(line, reach, "reflect", reflect_type="odd")
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / (blur * SAMPLES)) ** 2)
    return np.asarray(np.convolve(padded, bell / bell.sum(), "valid"), complex)
