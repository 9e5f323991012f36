"""Cairo surfaces: pixels, masks and PDF pages."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import cairo
import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.affine import Box
from scenegraph.render import painter

if TYPE_CHECKING:
    from scenegraph.scene import Scene

_KEPT_BYTES = 32 << 20  # the largest buffer that a thread keeps between renders
_spare = threading.local()


class Frame(NamedTuple):
    """Rows of premultiplied BGRA bytes."""

    rows: NDArray[np.uint8]
    size: tuple[int, int]
    opaque: bool


@contextmanager
def painted(scene: "Scene", scale: float) -> Iterator[Frame]:
    """The scene's pixels, valid only inside the block: fresh memory costs more than drawing."""
    width, height = scene.pixel_size(scale)
    needed, opaque = 4 * width * height, scene.background.a == 1
    buffer = vars(_spare).pop("buffer", None)
    if buffer is None or buffer.size < needed:
        buffer = np.empty(needed, np.uint8)
    if not opaque:
        buffer[:needed] = 0
    layout = cairo.Format.RGB24 if opaque else cairo.Format.ARGB32
    with cairo.ImageSurface.create_for_data(buffer.data, layout, width, height) as surface:
        _paint(surface, scene, scale)
    yield Frame(buffer[:needed].reshape(height, -1), (width, height), opaque)
    if buffer.size <= _KEPT_BYTES:
        _spare.buffer = buffer


def pdf(scene: "Scene", scale: float) -> bytes:
    file = io.BytesIO()
    with cairo.PDFSurface(file, scene.size[0] * scale, scene.size[1] * scale) as surface:
        # Cairo would stamp the time, and the same scene must give the same bytes.
        surface.set_metadata(cairo.PDFMetadata.CREATE_DATE, "2000-01-01T00:00:00Z")
        _paint(surface, scene, scale)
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


def _paint(surface: cairo.Surface, scene: "Scene", scale: float) -> None:
    context = cairo.Context(surface)
    if scene.background.a:
        context.set_source_rgba(*scene.background)
        context.paint()
    painter.paint(context, scene, scale)
