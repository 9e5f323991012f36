"""Gradients and images as Cairo's patterns."""

import cairo
import numpy as np

from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import LinearGradient, RadialGradient, Texture
from scenegraph.nodes.image import Image

_SPREADS = {"pad": cairo.Extend.PAD, "repeat": cairo.Extend.REPEAT, "reflect": cairo.Extend.REFLECT}
_RANGE = 16_384  # of a pattern's units; Cairo holds them in 16.16 fixed point, and fails beyond it


def pattern_of(source: Texture | Image) -> tuple[cairo.Pattern, Affine]:
    """A pattern, and the matrix that takes it into the node's own coordinates."""
    if isinstance(source, Image):
        data, size = memoryview(source._pixels.premultiplied), source._pixels.size
        surface = cairo.ImageSurface.create_for_data(data, cairo.Format.ARGB32, *size)
        picture = cairo.SurfacePattern(surface)
        picture.set_extend(cairo.Extend.PAD)
        picture.set_filter(cairo.Filter.GOOD if source.smooth else cairo.Filter.NEAREST)
        return picture, source._from_pixels
    gradient: cairo.Gradient
    # Cairo holds a gradient's geometry in 16.16 fixed point, so it gets a unit one.
    if isinstance(source, LinearGradient):
        (x, y), (x1, y1) = source.start, source.end
        unit = Affine(x1 - x, y1 - y, y - y1, x1 - x, x, y)
        gradient = cairo.LinearGradient(0, 0, 1, 0)
    else:
        assert isinstance(source, RadialGradient)
        unit = Affine(source.radius, 0, 0, source.radius, *source.center)
        inner = source.focus_radius / source.radius
        gradient = cairo.RadialGradient(*unit.inverse()(source.focus), inner, 0, 0, 1)
    gradient.set_extend(_SPREADS[source.spread])
    for offset, color in source.stops:
        gradient.add_color_stop_rgba(offset, *color)
    return gradient, unit if source.matrix is IDENTITY else unit.then(source.matrix)


def in_range(placing: Affine, to_device: Affine, window: Box | None) -> Affine:
    """A pattern's matrix, widened where its units are far too small to see.

    Given a window, all of that is kept in range, as a gradient needs.
    """
    a, b, c, d, x, y = whole = placing.then(to_device)
    reach = (
        max(abs(side - at) for side, at in zip(window, (x, y) * 2, strict=True)) if window else 1
    )
    if whole.stretches[0] >= reach / _RANGE:
        return placing
    turn, stretches, axes = np.linalg.svd(np.array([[a, c], [b, d]]))
    least = max(reach / _RANGE, stretches[0] * 1e-9)
    (a, c), (b, d) = (turn * np.maximum(stretches, least) @ axes).tolist()
    return Affine(a, b, c, d, x, y).then(to_device.inverse())
