"""Measurements of rendered pixels, which the tests set against the graph's geometry."""

import io

import numpy as np
import resvg_py
from PIL import Image

from scenegraph import Scene


def alpha(root, size, scale=1):
    """How much of each pixel is inked, from 0 to 1."""
    return np.asarray(Scene(root, size, background=None).image(scale))[..., 3] / 255


def ink_box(coverage, scale=1):
    rows, columns = np.nonzero(coverage)
    if not len(rows):
        return None
    return [v / scale for v in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


def by_resvg(svg):
    data = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(data)))


def difference(one, two):
    """The largest channel difference of each pixel, from 0 to 255."""
    a, b = (np.asarray(image.convert("RGB"), dtype=int) for image in (one, two))
    return abs(a - b).max(axis=2)
