"""A raster picture as a node."""

import io
import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.geometry.paint import CLEAR, Color
from scenegraph.geometry.path import Path
from scenegraph.lazy import lazy
from scenegraph.limits import MAX_SIDE
from scenegraph.nodes.base import Leaf

if TYPE_CHECKING:
    import PIL.Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | PIL.Image.Image | NDArray[np.uint8]"


@dataclass(frozen=True)
class Pixels:
    """Rows of straight-alpha RGBA, with what is derived from them."""

    size: tuple[int, int]
    rgba: bytes = field(repr=False)

    def image(self) -> "PIL.Image.Image":
        import PIL.Image

        return PIL.Image.frombytes("RGBA", self.size, self.rgba)

    @lazy
    def premultiplied(self) -> bytearray:
        """The rows as Cairo holds them."""
        return bytearray(self.image().tobytes("raw", "BGRa"))

    @lazy
    def inked(self) -> Geometry:
        return self._where(1)

    @lazy
    def opaque(self) -> Geometry:
        return self._where(255)

    def _where(self, least_alpha: int) -> Geometry:
        width, height = self.size
        mask = np.frombuffer(self.rgba, np.uint8)[3::4].reshape(height, width) >= least_alpha
        if mask.all():
            return shapely.box(0, 0, width, height)
        rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
        return regions.union(
            np.ravel(shapely.box(edges[::2], rows[::2], edges[1::2], rows[::2] + 1))
        )


@dataclass(frozen=True, init=False)
class Image(Leaf):
    """A picture with its top left corner at the origin. Its ink is the pixels that are not clear.

    `source` is a file, a file's bytes, a Pillow image or a uint8 array. Given only `width` or only
    `height`, the picture keeps its proportions; given neither, a pixel is one unit. Unless it is
    `smooth`, its pixels are magnified as squares.
    """

    _pixels: Pixels = field(default=Pixels((0, 0), b""))
    path: Path = field(default=Path())
    smooth: bool = True

    def __init__(
        self,
        source: Source,
        width: float | None = None,
        height: float | None = None,
        *,
        smooth: bool = True,
    ) -> None:
        picture = _open(source)
        w, h = picture.size
        if not 0 < min(w, h) <= max(w, h) <= MAX_SIDE:
            raise ValueError(f"an image has 1 to {MAX_SIDE:,} pixels a side, not {w}×{h}")
        if width is None:
            width = w if height is None else w * height / h
        if height is None:
            height = h * width / w
        if not (width > 0 and height > 0):
            raise ValueError(f"an image's size must be positive, not {width}×{height}")
        path = Path.rect(0, 0, width, height)
        vars(self).update(
            _pixels=Pixels((w, h), picture.tobytes()), path=path, reach=path.bounds(), smooth=smooth
        )

    @property
    def _from_pixels(self) -> Affine:
        """From pixel columns and rows to the node's own coordinates."""
        (width, height), (w, h) = self.path.contours[0].segments[1][0], self._pixels.size
        return Affine(a=width / w, d=height / h)

    def ink_bounds(self, matrix: Affine) -> Box | None:
        return regions.box_of(self._ink_region(matrix))

    def _ink_region(self, matrix: Affine, *, opaque: bool = False, pixels: float = 0) -> Geometry:
        shape = self._pixels.opaque if opaque else self._pixels.inked
        return regions.areas(regions.moved(shape, self._from_pixels.then(matrix)))

    def color_at(self, point: Point) -> Color:
        (x, y), (w, h) = self._from_pixels.inverse()(point), self._pixels.size
        if not (0 <= x < w and 0 <= y < h):
            return CLEAR
        at = 4 * (int(y) * w + int(x))
        return Color(*(channel / 255 for channel in self._pixels.rgba[at : at + 4]))


def _open(source: Source) -> "PIL.Image.Image":
    import PIL.Image
    import PIL.ImageOps

    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8:
            raise ValueError(f"an image array holds uint8, not {source.dtype}")
        source = PIL.Image.fromarray(source)
    if not isinstance(source, PIL.Image.Image):
        file: Any = io.BytesIO(source) if isinstance(source, bytes) else source
        try:
            with PIL.Image.open(file) as opened:
                return _open(opened)
        except PIL.UnidentifiedImageError:
            if _is_svg(source):
                raise ValueError(
                    "Image holds pixels, and this is an SVG drawing; use load_svg(file).root"
                ) from None
            raise
    upright = PIL.ImageOps.exif_transpose(source)
    if upright.mode.startswith("I;16"):  # Pillow would clip these to 255, not scale them
        upright = PIL.Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    return upright.convert("RGBA")


def _is_svg(source: str | os.PathLike[str] | bytes) -> bool:
    if isinstance(source, bytes):
        return b"<svg" in source[:4096]
    return os.fspath(source).lower().endswith((".svg", ".svgz"))
