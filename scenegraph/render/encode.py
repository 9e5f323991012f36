"""Pixels to files. Encoding costs more than drawing, so PNG has a fast path of its own."""

import io
import struct
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from scenegraph.render.raster import Frame

if TYPE_CHECKING:  # Pillow is slow to load, and an opaque PNG does without it
    import PIL.Image

_STRIP_BYTES = 1 << 19  # small enough to stay in the cache
_CHUNK_BYTES = 1 << 22  # some readers refuse a larger chunk
_UP_FILTER = 2
_RUN = 8  # pixels, whose flags are read as one integer
WEBP_SIDE = 16_383
_INCHES_PER_METRE = 1 / 0.0254


def pillow(frame: Frame) -> "PIL.Image.Image":
    """A copy of the pixels."""
    import PIL.Image

    mode, layout = ("RGB", "BGRX") if frame.opaque else ("RGBA", "BGRa")
    return PIL.Image.frombytes(mode, frame.size, frame.rows.data, "raw", layout)


def png(
    bands: Iterable[Frame], size: tuple[int, int], *, opaque: bool, dpi: float | None = None
) -> bytes:
    """Each row less the one above it, deflated by zlib-ng."""
    # ISA-L is faster, but now and then gives other bytes for the same input.
    deflate = zlib_ng.compressobj(1)
    parts = [deflate.compress(strip.data) for strip in _strips(bands, size[0], opaque)]
    data = memoryview(b"".join([*parts, deflate.flush()]))
    parts.clear()
    header = struct.pack(">2I5B", *size, 8, 2 if opaque else 6, 0, 0, 0)
    chunks = [data[at : at + _CHUNK_BYTES] for at in range(0, len(data), _CHUNK_BYTES)]
    pieces = [_chunk(b"IHDR", header), *(_chunk(b"IDAT", c) for c in chunks), _chunk(b"IEND", b"")]
    if dpi:
        density = round(dpi * _INCHES_PER_METRE)
        pieces.insert(1, _chunk(b"pHYs", struct.pack(">2IB", density, density, 1)))
    return b"".join((b"\x89PNG\r\n\x1a\n", *chain.from_iterable(pieces)))


def _strips(bands: Iterable[Frame], width: int, opaque: bool) -> Iterator[NDArray[np.uint8]]:
    """PNG's filtered rows, a few at a time. Each strip is overwritten by the next."""
    step = _RUN * max(1, _STRIP_BYTES // (4 * width * _RUN))
    changes, above = np.empty((step, 4 * width), np.uint8), np.zeros(4 * width, np.uint8)
    strip = np.empty((step, 1 + (3 if opaque else 4) * width), np.uint8)
    strip[:, 0] = _UP_FILTER
    for band in bands:
        rows = band.rows if opaque else np.asarray(pillow(band)).reshape(band.size[1], -1)
        for top in range(0, len(rows), step):
            part = rows[top : top + step]
            count = len(part)
            np.subtract(part[0], above, out=changes[0])
            np.subtract(part[1:], part[:-1], out=changes[1:count])
            above[:] = part[-1]
            changes[count : (whole := count + -count % _RUN)] = 0
            packed = _sparse_rgb(changes[:whole].ravel()) if opaque else changes
            strip[:count, 1:] = packed.reshape(-1, strip.shape[1] - 1)[:count]
            yield strip[:count]


def _sparse_rgb(bgrx: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """As `_rgb`, for runs of pixels that are mostly zeros, as a drawing's changes are."""
    changed = ((bgrx.view(np.uint32) != 0).view(np.uint64) != 0).nonzero()[0]
    runs = bgrx.view(f"V{4 * _RUN}")
    if 2 * len(changed) > len(runs):
        return _rgb(bgrx)
    packed = np.zeros(len(runs), f"V{3 * _RUN}")
    packed.put(changed, _rgb(runs.take(changed).view(np.uint8)).view(packed.dtype))
    return packed.view(np.uint8)


def _rgb(bgrx: NDArray[np.uint8]) -> NDArray[np.uint8]:
    rgb = np.empty(len(bgrx) // 4 * 3, np.uint8)
    rgb[0::3], rgb[1::3], rgb[2::3] = bgrx[2::4], bgrx[1::4], bgrx[0::4]
    return rgb


def _chunk(kind: bytes, data: bytes | memoryview) -> tuple[bytes | memoryview, ...]:
    checksum = zlib_ng.crc32(data, zlib_ng.crc32(kind))
    return struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)


def jpeg(image: "PIL.Image.Image", quality: int) -> bytes:
    import PIL.Image

    dpi, _ = image.info.get("dpi", (None, None))
    if image.mode == "RGBA":
        image = PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "white"), image)
    return jpeg_at(_saved(image.convert("RGB"), "JPEG", quality, subsampling=0), dpi)


def camera_jpeg(frame: Frame, quality: int) -> bytes:
    """With colour at half the resolution, as cameras keep it."""
    try:
        import cv2  # it reads Cairo's bytes as they are, which Pillow must first copy
    except ImportError:
        return _saved(pillow(frame), "JPEG", quality, subsampling=2)
    _check_quality(quality)
    return cv2.imencode(".jpg", frame.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def jpeg_at(data: bytes, dpi: float | None) -> bytes:
    """A JPEG with a resolution in its JFIF header, which both of our encoders write first."""
    if not dpi:
        return data
    assert data[6:11] == b"JFIF\0"
    return data[:13] + struct.pack(">B2H", 1, round(dpi), round(dpi)) + data[18:]


def through_jpeg(frame: Frame, quality: int) -> None:
    """Give the pixels what a round trip through `camera_jpeg` does to them."""
    import PIL.Image

    with PIL.Image.open(io.BytesIO(camera_jpeg(frame, quality))) as image:
        frame.rows.reshape(-1)[:] = np.frombuffer(image.tobytes("raw", "BGRX"), np.uint8)


def webp(image: "PIL.Image.Image", quality: int | None) -> bytes:
    import PIL.Image
    from PIL.ExifTags import Base as Tag

    if max(image.size) > WEBP_SIDE:
        raise ValueError(f"WebP holds at most {WEBP_SIDE:,} px a side; write a PNG")
    options = {}
    if "dpi" in image.info:  # for which WebP has no field of its own
        options["exif"] = exif = PIL.Image.Exif()
        exif[Tag.XResolution], exif[Tag.YResolution] = image.info["dpi"]
        exif[Tag.ResolutionUnit] = 2  # inches
    effort = 25 if quality is None else quality
    return _saved(image, "WEBP", effort, lossless=quality is None, **options)


def _check_quality(quality: int) -> None:
    if not 1 <= quality <= 100:
        raise ValueError(f"quality runs from 1 to 100, not {quality}")


def _saved(image: "PIL.Image.Image", kind: str, quality: int, **options: Any) -> bytes:
    _check_quality(quality)
    file = io.BytesIO()
    image.save(file, kind, quality=quality, **options)
    return file.getvalue()
