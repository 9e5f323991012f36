"""The `image` element: a raster picture, or another SVG file."""

import io
import warnings

import PIL.Image

from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.path import Path
from scenegraph.importing import transforms
from scenegraph.importing.document import Element
from scenegraph.importing.limits import MAX_IMAGE_PIXELS, SvgError
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.viewports import clips
from scenegraph.nodes.base import Node, Shape
from scenegraph.nodes.image import Image

# Pillow opens many more, and for some it runs another program.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_XML_STARTS = (b"<", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")


def picture(reading: Reading, element: Element, place: Place) -> Node | None:
    width, height = (place.maybe(element, name) for name in ("width", "height"))
    link = reading.once(("link", element), lambda: element.href)
    if not link or any(side is not None and side <= 0 for side in (width, height)):
        return None
    node, (w, h) = reading.once(("picture", link), lambda: _opened(reading, link))
    if width is None:
        width = w if height is None else height * w / h
    height = width * h / w if height is None else height
    x, y = place.length(element, "x"), place.length(element, "y")
    window = Path.rect(x, y, width, height)
    if place.style.visibility == "hidden":
        return Shape(window)
    if isinstance(node, Image) and place.style.image_rendering == "pixelated":
        node = node._with(smooth=False)
    aspect = element.attrib.get("preserveAspectRatio", "")
    node = node.transform(
        transforms.fitting(Box(0, 0, w, h), (width, height), aspect)._shifted(x, y)
    )
    return node.clipped(window) if "slice" in aspect and clips(element, place) else node


def _opened(reading: Reading, link: str) -> tuple[Node, Point]:
    source = reading.source.follow(link, reading.budget)
    if source.data.lstrip().startswith(_XML_STARTS):
        node, size = reading.drawing(source)
        return node.clipped(Path.rect(0, 0, *size)), size
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = PIL.Image.open(io.BytesIO(source.data), formats=_FORMATS)
            reading.budget.decode(opened.width * opened.height)
            image = Image(opened)
    except SvgError:
        raise
    except PIL.Image.DecompressionBombError:
        reading.budget.decode(MAX_IMAGE_PIXELS + 1)
    except PIL.UnidentifiedImageError:
        raise SvgError(f"the image is not SVG or one of {', '.join(_FORMATS)}") from None
    except Exception as error:  # Pillow fails in many ways on a damaged file
        raise SvgError(f"the image cannot be read: {error}") from None
    return image, image._pixels.size
