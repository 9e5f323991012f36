"""Cairo paints a false pixel beside a corner just under a row's top, unless it is kept off it."""

import numpy as np
import pytest

from scenegraph import Box, Camera, LinearGradient, Path, Scene, Shape, Shot, Stroke, Text
from tests.pixels import alpha

BAR, LINE = Path.rect(0, 0, 90, 14), Path.line((0, 0), (90, 0))
SHADED = LinearGradient((0, 0), (90, 0), ["#000", "#444"])
FIGURES = {
    "fill": Shape(BAR, fill="#000"),
    "gradient": Shape(BAR, fill=SHADED),
    "open fill": Shape(Path.polyline([(90, 0), (90, 14), (0, 14), (0, 0)]), fill="#000"),
    "curve": Shape(Path.from_svg("M0 0H90Q88 30 0 14Z"), fill="#000"),
    "butt": Shape(LINE, stroke=Stroke("#000", 4)),
    "square": Shape(LINE, stroke=Stroke("#000", 4, cap="square")),
    "mitre": Shape(BAR, stroke=Stroke("#000", 4)),
    "bevel": Shape(BAR, stroke=Stroke("#000", 6, join="bevel")),
    "dashes": Shape(BAR, stroke=Stroke("#000", 4, dash=(120, 10))),
    "clip": Shape(Path.rect(-9, -9, 120, 40), fill="#000").clipped(BAR),
    "text": Text("T", 60).translate(20, 44),
}
SIZE = 112, 80


def worst_pixel(scene):
    """Against a picture four times as large, in which a false pixel counts for a sixteenth."""
    own = np.asarray(scene.image().getchannel("A"), float)
    return abs(own - np.asarray(scene.image(4).getchannel("A").reduce(4))).max()


@pytest.mark.parametrize("kind", FIGURES)
def test_no_pixel_is_inked_beyond_a_corner_or_left_bare_in_one(kind):
    for angle in (-1.5, -4, -12):
        node = FIGURES[kind].rotate(angle)
        top = Scene(node, SIZE).placements[0].bbox.y0
        for depth, x in np.ndindex(2, 8):
            placed = node.translate(8 + x / 8, 8 - top + (4 + 3 * depth) / 256)
            assert worst_pixel(Scene(placed, SIZE, None)) < 64


def test_no_pixel_is_left_bare_in_the_notch_of_a_round_join():
    frame = Shape(BAR, stroke=Stroke("#000", 4, join="round")).rotate(-2)
    inner = frame.matrix((88, 2))[1]
    for x in range(8):
        assert worst_pixel(Scene(frame.translate(8 + x / 8, 12.025 - inner), SIZE, None)) < 64


@pytest.mark.parametrize("kind", ["fill", "mitre"])
def test_nor_under_a_camera(kind):
    scene = Scene(FIGURES[kind].translate(8, 20), SIZE, None)
    camera = Camera.framing(scene.canvas, roll=-3, yaw=8)
    top = Shot(scene, camera).placements[0].bbox.y0
    for depth, x in np.ndindex(12, 4):
        shift = FIGURES[kind].translate(x / 4, 8 - top + depth / 256).matrix
        assert worst_pixel(Shot(scene, camera.then(shift, SIZE))) < 64


def test_a_mask_has_no_false_pixel():
    node = FIGURES["fill"].rotate(-2)
    for x in range(8):
        bar = Scene(node.translate(8 + x / 8, 8.02 - node.layout_box.y0), SIZE).placements[0]
        assert np.flatnonzero(bar.mask()[8]).max() + 0.5 < bar.bbox.x1


@pytest.mark.parametrize("unit", [1, 10, 100, 150, 1000])
def test_a_round_join_is_round_in_whatever_units_it_is_drawn(unit):
    square = Path.polygon([(x / unit, y / unit) for x, y in Box(20, 20, 80, 80).corners])
    frame = Shape(square, stroke=Stroke("#000", 20 / unit, join="round")).scale(unit)
    area = 80**2 - 40**2 - (4 - np.pi) * 10**2
    assert alpha(frame, (100, 100)).sum() == pytest.approx(area, abs=6)
