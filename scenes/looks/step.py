"""What every effect has, and the raster tools that they share."""

import hashlib
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from scenegraph import Path, Shot
from scenegraph.geometry.camera import Points
from scenes.reading.evidence import Colors
from scenes.style.rng import Rng

try:
    import cv2 as _cv2
except ImportError:
    raise ImportError("print and photo need the extra: pip install 'graticule[looks]'") from None

cv2: Any = _cv2
Pixels = NDArray[np.uint8]
Field = Any  # an array of floats; numpy's stubs lose its type in arithmetic

_KEPT_BYTES = 32 << 20
_SHARED_ROWS = 3
_spare = threading.local()


@dataclass(frozen=True)
class Step:
    """An effect for a `Shot`. At a strength of 0 it does nothing, and 1 is as much as is usual.

    `seed` fixes whatever it places at random.
    """

    strength: float = 1
    seed: int = 0
    stage: ClassVar[str] = "after"

    def apply(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        if self.strength:
            with one_thread():
                self.change(pixels, shot, scale)

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        raise NotImplementedError

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        """What it makes of rows of colours, each row at a point of the frame."""
        return colors

    def eased(self, share: float) -> Self:
        """With only a share of whatever harms contrast."""
        if type(self).tone is Step.tone or share == 1:
            return self
        return replace(self, strength=round(self.strength * share, 4))

    @property
    def rng(self) -> Rng:
        return Rng(self.seed, type(self).__name__)

    def spec(self) -> dict[str, Any]:
        """For the trace."""
        settings = {field.name: getattr(self, field.name) for field in fields(self) if field.repr}
        steps = (
            {"steps": [step.spec() for step in settings["steps"]]} if "steps" in settings else {}
        )
        return {"effect": type(self).__name__, **settings, **steps}


@contextmanager
def one_thread() -> Iterator[None]:
    """Pictures are made in parallel already, and OpenCV's own threads would only compete."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(before)


def scratch(like: Pixels) -> Pixels:
    """An array of the same shape, valid until this thread's next call: fresh memory is slow."""
    buffer = getattr(_spare, "buffer", None)
    if buffer is None or buffer.size < like.size:
        buffer = np.empty(like.size, np.uint8)
    _spare.buffer = buffer if buffer.size <= _KEPT_BYTES else None
    return np.asarray(buffer[: like.size].reshape(like.shape))


def dim(pixels: Pixels, light: Pixels) -> None:
    """Multiply by a small, smooth picture, stretched to fit. For speed, rows share its rows."""
    gain = cv2.resize(light, (pixels.shape[1], -(-len(pixels) // _SHARED_ROWS)))
    for phase in range(min(_SHARED_ROWS, len(pixels))):
        rows = pixels[phase::_SHARED_ROWS]
        cv2.multiply(rows, gain[: len(rows)], dst=rows, scale=1 / 255)


def white_noise(name: object, *shape: int) -> Field:
    """From -1 to 1, and the same on every platform."""
    data = hashlib.shake_128(str(name).encode()).digest(math.prod(shape))
    return np.frombuffer(data, np.uint8).reshape(shape).astype(np.float32) / np.float32(127.5) - 1


def around(pixels: Pixels, lines: Field, margin: float) -> Iterator[tuple[Pixels, Any]]:
    """For each row of points, any part of a picture near them, and them within it, for drawing."""
    lows = np.maximum(0, lines.min(axis=1) - margin).astype(int)
    highs = np.maximum(0, lines.max(axis=1) + margin + 1).astype(int)
    within = fixed(lines - lows[:, None])
    for (x0, y0), (x1, y1), points in zip(lows.tolist(), highs.tolist(), within, strict=True):
        if (window := pixels[y0:y1, x0:x1]).size:
            yield window, points


def outlines(path: Path, tolerance: float) -> list[Points]:
    return path._memo(("rows", tolerance), lambda _: [*map(np.array, path.flattened(tolerance))])


def sampled(grid: Field, shares: Points) -> Field:
    """The cells of a grid at points that run from 0 to 1 across and down it."""
    height, width = grid.shape[:2]
    x, y = (shares * (width, height)).clip(0, (width - 1, height - 1)).astype(int).T
    return np.asarray(grid[y, x])


def smooth_noise(name: object, columns: int, rows: int, size: int) -> Field:
    """A square that tiles, with so many blobs across and down; both must divide `size`."""
    cells = cv2.copyMakeBorder(white_noise(name, rows, columns), 2, 2, 2, 2, cv2.BORDER_WRAP)
    x, y = size // columns, size // rows
    grown = cv2.resize(cells, None, fx=x, fy=y, interpolation=cv2.INTER_CUBIC)
    return np.asarray(grown[2 * y : 2 * y + size, 2 * x : 2 * x + size])


def fixed(points: NDArray[np.float64]) -> NDArray[np.int32]:
    """Pixel coordinates as OpenCV's drawing takes them with `shift=4`."""
    return np.asarray(np.rint(np.minimum(np.maximum(points, -1e6), 1e6) * 16 - 8), np.int32)
