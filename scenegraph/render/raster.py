"""Cairo surfaces: pixels, masks and PDF pages."""

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import cairo
import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry.affine import Box
from scenegraph.paint import Color
from scenegraph.render import painter

if TYPE_CHECKING:
    from scenegraph.placing.scene import Scene

CAIRO_VERSION = cairo.cairo_version_string()
_KEPT_BYTES = 32 << 20  # the largest buffer that a thread keeps between renders
_TILE_SIDE = 16_384
_spare = threading.local()


class Frame(NamedTuple):
    """Rows of premultiplied BGRA bytes."""

    rows: NDArray[np.uint8]
    size: tuple[int, int]
    opaque: bool

    @property
    def pixels(self) -> NDArray[np.uint8]:
        return self.rows.reshape(self.size[1], -1, 4)


Painting = Callable[["painter.Context", Any, float], None]


@contextmanager
def blank(size: tuple[int, int], *, opaque: bool) -> Iterator[Frame]:
    """Room for pixels, valid only inside the block: fresh memory costs more than drawing."""
    spares, needed = vars(_spare).setdefault("buffers", []), 4 * size[0] * size[1]
    buffer = spares.pop() if spares else None
    if buffer is None or buffer.size < needed:
        buffer = np.empty(needed, np.uint8)
    yield Frame(buffer[:needed].reshape(size[1], -1), size, opaque)
    if buffer.size <= _KEPT_BYTES:
        spares.append(buffer)


def needs_tiles(size: tuple[int, int]) -> bool:
    return max(size) > _TILE_SIDE or 4 * size[0] * size[1] > 4 * _KEPT_BYTES


def bands(
    size: tuple[int, int], paint_tile: Callable[[Frame, tuple[int, int]], None], *, opaque: bool
) -> Iterator[Frame]:
    """A picture's rows from the top, a band at a time. Each band is overwritten by the next."""
    width, height = size
    step = min(_TILE_SIDE, _KEPT_BYTES // (4 * width))
    for top in range(0, height, step):
        with blank((width, min(step, height - top)), opaque=opaque) as band:
            for left in range(0, width, _TILE_SIDE):
                window = band.pixels[:, left : left + _TILE_SIDE]
                with blank((window.shape[1], window.shape[0]), opaque=opaque) as tile:
                    paint_tile(tile, (left, top))
                    window[:] = tile.pixels
            yield band


def _surface(frame: Frame) -> cairo.ImageSurface:
    layout = cairo.Format.RGB24 if frame.opaque else cairo.Format.ARGB32
    return cairo.ImageSurface.create_for_data(frame.rows.data, layout, *frame.size)


def fill(frame: Frame, color: Color) -> None:
    with _surface(frame) as surface:
        _flood(cairo.Context(surface), color)


def paint(
    frame: Frame,
    scene: "Scene",
    scale: float,
    how: Painting | None = None,
    *,
    origin: tuple[int, int] = (0, 0),
) -> None:
    """Paint the nodes over what is there. `origin` is the picture's pixel at the frame's corner."""
    with _surface(frame) as surface:
        surface.set_device_offset(-origin[0], -origin[1])
        (how or painter.paint)(cairo.Context(surface), scene, scale)


def composite(top: NDArray[np.uint8], onto: NDArray[np.uint8]) -> None:
    """Lay premultiplied pixels over opaque ones of the same shape."""
    height, width, _ = onto.shape
    upper, lower = (Frame(p.reshape(height, -1), (width, height), p is onto) for p in (top, onto))
    with _surface(lower) as surface, _surface(upper) as source:
        context = cairo.Context(surface)
        context.set_source_surface(source)
        context.paint()


def pdf(scene: "Scene", scale: float, how: Painting = painter.paint) -> bytes:
    file = io.BytesIO()
    with cairo.PDFSurface(file, scene.size[0] * scale, scene.size[1] * scale) as surface:
        # Cairo would stamp the time, and the same scene must give the same bytes.
        surface.set_metadata(cairo.PDFMetadata.CREATE_DATE, "2000-01-01T00:00:00Z")
        if scene.background.a:
            _flood(cairo.Context(surface), scene.background)
        how(cairo.Context(surface), scene, scale)
    return file.getvalue()


def coverage(shape: Geometry, size: tuple[int, int], scale: float) -> NDArray[np.uint8]:
    """How much of each pixel a shape covers, from 0 to 255."""
    width, height = size
    surface = cairo.ImageSurface(cairo.Format.A8, width, height)
    context = cairo.Context(surface)
    context.scale(scale, scale)
    painter.trace_region(context, shape, Box(0, 0, width / scale, height / scale))
    context.fill()
    surface.flush()
    return np.frombuffer(surface.get_data(), np.uint8).reshape(height, -1)[:, :width]


def _flood(context: "painter.Context", color: Color) -> None:
    context.set_operator(cairo.Operator.SOURCE)
    context.set_source_rgba(*color)
    context.paint()
