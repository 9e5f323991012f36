"""Work on the pixels of a layer that was painted apart."""

import cairo
import numpy as np
from numpy.typing import NDArray

from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.paint import Color
from scenegraph.nodes.base import Shape
from scenegraph.nodes.effects import BlendMode, Blur, Mask
from scenegraph.placing.display_list import DisplayList

_HSL = ("hue", "saturation", "color", "luminosity")


def operator(mode: BlendMode) -> cairo.Operator:
    name = "over" if mode == "normal" else f"hsl_{mode}" if mode in _HSL else mode
    found: cairo.Operator = getattr(cairo.Operator, name.upper().replace("-", "_"))
    return found


def reach(display: DisplayList, row: int) -> Box:
    """A loose box round all that a node paints, with the blurs that are within it."""
    spill = 0.0
    for inner in range(row, display.ends[row]) if display.spill else ():
        if isinstance(effect := display.effects.get(inner), Blur):
            spill += effect.spill * display.affines[inner].stretches[1]
    return display.index.of(row).grown(min(spill, display.spill))


def _pixels(surface: cairo.ImageSurface) -> NDArray[np.uint8]:
    surface.flush()
    return np.frombuffer(surface.get_data(), np.uint8).reshape(surface.get_height(), -1, 4)


def blur(surface: cairo.ImageSurface, deviation: Point) -> None:
    import PIL.Image
    import PIL.ImageFilter

    pixels = _pixels(surface)
    picture = PIL.Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes())
    pixels[:] = np.asarray(picture.filter(PIL.ImageFilter.GaussianBlur(deviation)))
    surface.mark_dirty()


def stencil(mask: Mask) -> Shape | None:
    """Its one shape, if that lets everything through, and so may be painted as a clip.

    Cairo cuts outlines to a clip. It multiplies pixels by a mask, which leaves a faint line where
    the edges of the two only touch.
    """
    shape = mask.node
    if type(shape) is not Shape or shape.stroke or not isinstance(shape.fill, Color):
        return None
    return shape if shape.opacity * shape.fill.a * mask.passes(shape.fill) > 0.999 else None


def weigh(surface: cairo.ImageSurface, mask: Mask, opacity: float) -> None:
    """Make each pixel's alpha the share that a mask lets through there."""
    pixels = _pixels(surface)
    primaries = Color(0, 0, 1), Color(0, 1, 0), Color(1, 0, 0)
    weights = (0, 0, 0, 1) if mask.mode == "alpha" else (*map(mask.passes, primaries), 0)
    shares = pixels @ np.array(weights, np.float32)
    pixels[...] = np.rint(shares * opacity)[..., None]
    surface.mark_dirty()
