"""Cairo surfaces: pixels, masks and PDF pages."""

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

import cairo
import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.paint import Color
from scenegraph.limits import check_pixel_size
from scenegraph.render import brush
from scenegraph.render.view import View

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


Painting = Callable[[brush.Context, View], None]


@contextmanager
def blank(size: tuple[int, int], *, opaque: bool) -> Iterator[Frame]:
    """Room for pixels, valid only inside the block: fresh memory costs more than drawing."""
    check_pixel_size(size)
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
    view: View, painted: Callable[[View], AbstractContextManager[Frame]], *, opaque: bool
) -> Iterator[Frame]:
    """A picture's rows from the top, a band at a time. Each band is overwritten by the next."""
    width, height = view.pixels
    step = min(_TILE_SIDE, _KEPT_BYTES // (4 * width))
    rows = np.empty((step, 4 * width), np.uint8)
    for top in range(0, height, step):
        size = width, min(step, height - top)
        band = Frame(rows[: size[1]], size, opaque)
        for left in range(0, width, _TILE_SIDE):
            window = band.pixels[:, left : left + _TILE_SIDE]
            with painted(view.part((left, top), (window.shape[1], size[1]))) as tile:
                window[:] = tile.pixels
        yield band


def cropped(frame: Frame, view: View, background: Color) -> Frame:
    """The part of a whole picture that a view of the same scale shows."""
    check_pixel_size(size := view.pixels)
    part = Frame(np.empty((size[1], 4 * size[0]), np.uint8), size, frame.opaque)
    fill(part, background)
    with _surface(part) as surface, _surface(frame) as source:
        context = cairo.Context(surface)
        context.set_source_surface(source, *(-round(side) for side in view.origin))
        context.paint()
    return part


def _surface(frame: Frame) -> cairo.ImageSurface:
    layout = cairo.Format.RGB24 if frame.opaque else cairo.Format.ARGB32
    return cairo.ImageSurface.create_for_data(frame.rows.data, layout, *frame.size)


def fill(frame: Frame, color: Color) -> None:
    with _surface(frame) as surface:
        _flood(cairo.Context(surface), color)


def paint(frame: Frame, painting: Painting, view: View) -> None:
    """Paint over what is there."""
    with _surface(frame) as surface:
        painting(cairo.Context(surface), view)


def composite(top: NDArray[np.uint8], onto: NDArray[np.uint8]) -> None:
    """Lay premultiplied pixels over opaque ones of the same shape."""
    height, width, _ = onto.shape
    upper, lower = (Frame(p.reshape(height, -1), (width, height), p is onto) for p in (top, onto))
    with _surface(lower) as surface, _surface(upper) as source:
        context = cairo.Context(surface)
        context.set_source_surface(source)
        context.paint()


def pdf(painting: Painting, view: View, background: Color) -> bytes:
    file = io.BytesIO()
    with cairo.PDFSurface(file, *view.size) as surface:
        # Cairo would stamp the time, and the same scene must give the same bytes.
        surface.set_metadata(cairo.PDFMetadata.CREATE_DATE, "2000-01-01T00:00:00Z")
        if background.a:
            _flood(cairo.Context(surface), background)
        painting(cairo.Context(surface), view)
    return file.getvalue()


def coverage(shape: Geometry, size: tuple[int, int], scale: float) -> NDArray[np.uint8]:
    """How much of each pixel a shape covers, from 0 to 255."""
    width, height = size
    surface = cairo.ImageSurface(cairo.Format.A8, width, height)
    context = cairo.Context(surface)
    scaled = regions.areas(regions.moved(shape, Affine(a=scale, d=scale)))
    brush.trace_region(context, scaled, Box(0, 0, width, height))
    context.fill()
    surface.flush()
    return np.frombuffer(surface.get_data(), np.uint8).reshape(height, -1)[:, :width]


def _flood(context: brush.Context, color: Color) -> None:
    context.set_operator(cairo.Operator.SOURCE)
    context.set_source_rgba(*color)
    context.paint()
