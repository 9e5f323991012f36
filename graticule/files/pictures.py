"""Opens photographs as phones save them: upright, in sRGB, and without their metadata."""

import io
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_PIXELS = 250_000_000  # above the 200 million of the largest phone cameras
SENT_SIDE = 2048  # px; the longest side that a model is sent

_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_opening = threading.Lock()


@dataclass(frozen=True)
class Held:
    """A benchmark's picture, which may have no file of its own. It may be a GIF or a BMP too."""

    name: str
    read: Callable[[], bytes]

    def __str__(self) -> str:
        return self.name


@contextmanager
def _opened(file: Path | Held) -> Iterator[Image.Image]:
    """The picture with only its header read. Any failure inside becomes one that names the file."""
    formats = ["JPEG", "PNG", "WEBP", *(("GIF", "BMP") if isinstance(file, Held) else ())]
    with io.BytesIO(file.read()) if isinstance(file, Held) else file.open("rb") as stream:
        if stream.read(12)[8:] in _HEIF_BRANDS:
            formats.append(_enable_heif(file))
        try:
            with _opening:  # Pillow's own limit, a global, is below what phones take
                theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
                try:
                    image = Image.open(stream, formats=formats)
                finally:
                    Image.MAX_IMAGE_PIXELS = theirs
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(
                    f"{image.width:,}×{image.height:,} is over the limit of {MAX_PIXELS:,} pixels"
                )
            yield image
        except UnidentifiedImageError:
            raise ValueError(f"{file} is not a JPEG, PNG, WebP or HEIC picture") from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error) as error:
            raise ValueError(f"{file} cannot be read: {error}") from None


def _enable_heif(file: Path | Held) -> str:
    try:
        import pillow_heif
    except ImportError:
        raise ValueError(
            f"{file} is HEIC, which needs the extra: pip install 'graticule[heic]'"
        ) from None
    pillow_heif.register_heif_opener()
    return "HEIF"


def _fitted(size: tuple[int, int], longest: int | None) -> tuple[int, int]:
    factor = min(1.0, longest / max(size)) if longest else 1.0
    return max(1, round(size[0] * factor)), max(1, round(size[1] * factor))


def size(file: Path | Held, longest: int = SENT_SIDE) -> tuple[int, int]:
    """The size that `read` gives."""
    with _opened(file) as image:
        width, height = _fitted(image.size, longest)
        turned = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return (height, width) if turned else (width, height)


def read(file: Path | Held, longest: int | None = SENT_SIDE) -> Image.Image:
    """RGB pixels and nothing else, so no location can travel with them."""
    with _opened(file) as original:
        target, profile = _fitted(original.size, longest), original.info.get("icc_profile")
        original.draft(None, target)
        image: Image.Image = original
        if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to 255, not scale it
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        if image.has_transparency_data:
            image = Image.alpha_composite(
                Image.new("RGBA", image.size, "white"), image.convert("RGBA")
            )
        image = image.convert("RGB").resize(target, Image.Resampling.LANCZOS, reducing_gap=3)
        if profile and original.mode.startswith("RGB"):
            with suppress(ImageCms.PyCMSError):  # a broken profile is no reason to lose the photo
                ImageCms.profileToProfile(
                    image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
                )
        image.info = {"exif": original.getexif().tobytes()}
        ImageOps.exif_transpose(image, in_place=True)
        return Image.frombytes("RGB", image.size, image.tobytes())


def cleaned(file: Path) -> tuple[bytes, str]:
    """A full-size copy that is safe to share, and its suffix. A PNG stays lossless."""
    with _opened(file) as original:
        lossless = original.format == "PNG"
    image = read(file, longest=None)
    if lossless or max(image.size) > 65_500:  # JPEG's limit
        image.save(copy := io.BytesIO(), "PNG")
        return copy.getvalue(), ".png"
    return as_jpeg(image), ".jpg"


def as_jpeg(image: Image.Image) -> bytes:
    """With colour at full resolution, since a thin needle may differ from its dial in no more."""
    image.save(file := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    return file.getvalue()
