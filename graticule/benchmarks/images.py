"""A row's pictures: files in one folder and nowhere else, or bytes in the row itself."""

import base64
import binascii
import io
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graticule.benchmarks.cells import flag, says_nothing, text, unpacked
from graticule.benchmarks.rows import Embedded
from graticule.photos.layout import inside

if TYPE_CHECKING:
    import PIL.Image

    from graticule.files.pictures import Held

# A data URL, or how JPEG, PNG, WebP and GIF start in Base64.
_BASE64 = re.compile(r"data:[\w/+.-]+;base64,|(?=(?:/9j/|iVBOR|UklGR|R0lGO)[\w+/=\s]{40})")
_CELL, _CAPTION, _GAP = 1000, 36, 16  # px on a sheet: a picture's longest side, its label, a margin

Picture = str | Embedded  # a path, Base64 or bytes


def is_embedded(cell: Any) -> bool:
    if isinstance(cell, list):
        return any(map(is_embedded, cell))
    return isinstance(cell, Embedded) or (isinstance(cell, str) and bool(_BASE64.match(cell)))


def numbered(cells: Sequence[Any]) -> dict[int, Picture]:
    """The pictures of some cells, by the numbers that marks such as <image 2> use."""
    if len(cells) == 1 and isinstance(listed := unpacked(cells[0]), list):
        cells = listed
    cells = [cell.get("path", cell) if isinstance(cell, dict) else cell for cell in cells]
    return {
        number: cell if isinstance(cell, Embedded) else text(cell, "the picture's path")
        for number, cell in enumerate(cells, 1)
        if not says_nothing(cell)
    }


def name_of(picture: Picture) -> str:
    if isinstance(picture, Embedded):
        return picture.name
    return "" if is_embedded(picture) else picture


def held(picture: Picture, folder: Path, owner: str) -> "Held":
    from graticule.files.pictures import Held

    if isinstance(picture, Embedded):
        return Held(f"the picture of {owner}", picture.read)
    if start := _BASE64.match(picture):
        return Held(f"the picture of {owner}", partial(_decoded, picture[start.end() :]))
    if re.match(r"\w+://", picture):
        raise ValueError(f"its picture is the address {picture!r:.80}, and nothing is downloaded")
    file = inside(folder, picture)
    top, _, rest = picture.replace("\\", "/").removeprefix("./").partition("/")
    if rest and not file.exists() and top.casefold() == folder.resolve().name.casefold():
        file = inside(folder, rest)  # "images/1.jpg", where the folder given is images itself
    if not file.is_file():
        raise ValueError(
            f"there is no picture {file}; name their folder with {flag('images', 'DIR')}"
        )
    return Held(str(file), file.absolute().read_bytes)


def _decoded(written: str) -> bytes:
    try:
        return base64.b64decode(written)
    except binascii.Error as error:
        raise ValueError(f"its picture is not valid Base64: {error}") from None


def image(pictures: "Sequence[Held]") -> "PIL.Image.Image":
    """The one picture, or all on a sheet, each under the mark by which the prompt knows it."""
    from PIL import Image, ImageDraw, ImageFont

    from graticule.files.pictures import read

    if len(pictures) == 1:
        return read(pictures[0])
    parts = [read(picture, _CELL) for picture in pictures]
    size, corners = _arranged([part.size for part in parts])
    sheet, font = Image.new("RGB", size, "white"), ImageFont.load_default(24)
    for number, (part, (x, y)) in enumerate(zip(parts, corners, strict=True), 1):
        ImageDraw.Draw(sheet).text((x, y), f"<image {number}>", "black", font)
        sheet.paste(part, (x, y + _CAPTION))
    return sheet


def image_size(pictures: "Sequence[Held]") -> tuple[int, int]:
    """That of `image`, from the headers alone."""
    from graticule.files.pictures import size

    if len(pictures) == 1:
        return size(pictures[0])
    return _arranged([size(picture, _CELL) for picture in pictures])[0]


def _arranged(sizes: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], list[tuple[int, int]]]:
    """A sheet's size, and where each caption starts. There are two pictures to a row."""
    widths = [max(4 * _CAPTION, *(w for w, _ in sizes[side::2])) + _GAP for side in (0, 1)]
    corners, y = [], _GAP
    for at in range(0, len(sizes), 2):
        row = sizes[at : at + 2]
        corners += [(_GAP, y), (_GAP + widths[0], y)][: len(row)]
        y += _CAPTION + max(height for _, height in row) + _GAP
    return (_GAP + sum(widths), y), corners


def encoded(pictures: "Sequence[Held]") -> bytes:
    """`image` as a JPEG if it was one, and otherwise without loss."""
    from graticule.files.pictures import as_jpeg

    if len(pictures) == 1 and pictures[0].read().startswith(b"\xff\xd8"):
        return as_jpeg(image(pictures))
    image(pictures).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
