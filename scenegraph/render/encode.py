"""Pixels to files. Encoding costs more than drawing, so PNG has a fast path of its own."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from scenegraph.render.raster import Frame

_STRIP_BYTES = 1 << 19  # small enough to stay in the cache
_UP_FILTER = 2
_WEBP_SIDE = 16_383


def pillow(frame: Frame) -> PIL.Image.Image:
    """A copy of the pixels."""
    mode, layout = ("RGB", "BGRX") if frame.opaque else ("RGBA", "BGRa")
    return PIL.Image.frombytes(mode, frame.size, frame.rows.data, "raw", layout)


def png(frame: Frame) -> bytes:
    """Each row less the one above it, deflated by zlib-ng."""
    # ISA-L is faster, but now and then gives other bytes for the same input.
    deflate = zlib_ng.compressobj(1)
    data = b"".join([*(deflate.compress(strip.data) for strip in _strips(frame)), deflate.flush()])
    header = struct.pack(">2I5B", *frame.size, 8, 2 if frame.opaque else 6, 0, 0, 0)
    chunks = (_chunk(b"IHDR", header), _chunk(b"IDAT", data), _chunk(b"IEND", b""))
    return b"".join((b"\x89PNG\r\n\x1a\n", *chunks))


def _strips(frame: Frame) -> Iterator[NDArray[np.uint8]]:
    """PNG's filtered rows, a few at a time. Each strip is overwritten by the next."""
    width, height = frame.size
    rows = frame.rows if frame.opaque else np.asarray(pillow(frame)).reshape(height, -1)
    step = max(1, _STRIP_BYTES // (4 * width))
    changes = np.empty((step, 4 * width), np.uint8)
    strip = np.full((step, 1 + (3 if frame.opaque else 4) * width), _UP_FILTER, np.uint8)
    for top in range(0, height, step):
        part = rows[top : top + step]
        count = len(part)
        changes[0] = part[0] - rows[top - 1] if top else part[0]
        np.subtract(part[1:], part[:-1], out=changes[1:count])
        if not frame.opaque:
            strip[:count, 1:] = changes[:count]
        else:
            changed = changes[:count].view(np.uint32).max(axis=1) > 0  # many rows repeat the last
            strip[:count, 1:][~changed] = 0
            if len(busy := changes[:count][changed]):
                # Pillow maps RGBX without a copy, and packing it as BGR turns Cairo's BGRX to RGB.
                view = PIL.Image.frombuffer("RGBX", (width, len(busy)), busy, "raw", "RGBX", 0, 1)
                packed = np.frombuffer(view.tobytes("raw", "BGR"), np.uint8)
                strip[:count, 1:][changed] = packed.reshape(len(busy), -1)
        yield strip[:count]


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


def jpeg(image: PIL.Image.Image, quality: int) -> bytes:
    if image.mode == "RGBA":
        image = PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "white"), image)
    return _saved(image.convert("RGB"), "JPEG", quality, subsampling=0)


def camera_jpeg(frame: Frame, quality: int) -> bytes:
    """With colour at half the resolution, as cameras keep it."""
    return _saved(pillow(frame), "JPEG", quality, subsampling=2)


def through_jpeg(frame: Frame, quality: int) -> None:
    """Give the pixels what a round trip through `camera_jpeg` does to them."""
    with PIL.Image.open(io.BytesIO(camera_jpeg(frame, quality))) as image:
        frame.rows.reshape(-1)[:] = np.frombuffer(image.tobytes("raw", "BGRX"), np.uint8)


def webp(image: PIL.Image.Image, quality: int | None) -> bytes:
    if max(image.size) > _WEBP_SIDE:
        raise ValueError(f"WebP holds at most {_WEBP_SIDE:,} px a side; write a PNG")
    return _saved(image, "WEBP", 25 if quality is None else quality, lossless=quality is None)


def _saved(image: PIL.Image.Image, kind: str, quality: int, **options: Any) -> bytes:
    if not 1 <= quality <= 100:
        raise ValueError(f"quality runs from 1 to 100, not {quality}")
    file = io.BytesIO()
    image.save(file, kind, quality=quality, **options)
    return file.getvalue()
