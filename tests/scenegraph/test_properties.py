"""On random trees, the graph's geometry agrees with the pixels."""

import numpy as np
import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from graticule.testing import nodes
from scenegraph import Group, Path, Scene, Shape, Stroke
from tests.pixels import alpha, by_resvg, difference, ink_box

SIZE = (360, 360)
trees = nodes()


def centred(*parts):
    return Group(*parts).translate(180, 180)


DOT = Path.line((0, 0), (0, 0))
SQUARE = Shape(Path.rect(0, 0, 4, 4), fill="#fff")


@given(trees)
@example(SQUARE.masked(SQUARE.translate(4)).translate(0.1))  # they touch in the middle of a pixel
def test_ink_lies_inside_its_box_and_reaches_every_side(tree):
    root = centred(tree.named("it"))
    it, drawn = Scene(root, SIZE)["it"], ink_box(alpha(root, SIZE, 4) > 0.05, 4)
    if it.bbox is None:
        assert drawn is None
        return
    assert it.shape().bounds == pytest.approx(it.bbox, abs=0.02)
    if drawn:
        assert it.bbox.grown(0.35).covers(drawn)
    # The point of a very sharp tip covers too little of any pixel to show.
    body = it.shape().buffer(-0.06)
    if not body.is_empty:
        assert shapely.box(*drawn).buffer(0.3, join_style="mitre").covers(body)


@given(trees)
def test_the_ink_shape_is_what_is_painted(tree):
    root = centred(tree.named("it"))
    it = Scene(root, SIZE)["it"]
    assert it.shape().is_valid
    painted, mask = alpha(root, SIZE, 3), it.mask("ink", 3)
    wrong = np.sum(mask & (painted < 0.1)) + np.sum(~mask & (painted > 0.95))
    assert wrong <= 6 + 0.005 * mask.sum()


@given(trees, trees)
def test_a_witness_point_is_on_ink_that_nothing_covers(under, over):
    scene = Scene(centred(under.named("under"), over), SIZE)
    if (witness := scene["under"].witness) is None:
        assert alpha(scene.root, SIZE).sum() - alpha(centred(over), SIZE).sum() <= 2 + (
            0.3 * scene["under"].shape().length
        )
        return
    assert scene.hit(witness).address == "under"
    if scene["under"].shape("visible").boundary.distance(shapely.Point(witness)) > 0.1:
        x, y = witness
        spot = [
            alpha(centred(tree).translate(-x, -y).scale(30).translate(0.5, 0.5), (1, 1))[0, 0]
            for tree in (under, over)
        ]
        assert spot == pytest.approx([1, 0], abs=0.02)


# The pen is as wide as the inner arc, so many pieces of the stroke meet at the centre.
DASHED = Shape(
    Path.sector(12, -164, 269, inner=2.75),
    stroke=Stroke("#000", 5.5, cap="round", miter_limit=1.5, dash=(5.3,), dash_offset=0.5),
)


@given(trees, st.sampled_from([0.25, 0.7, 3, 16]))
@example(DASHED.scale(1.44), 3)
def test_geometry_scales_with_the_scene(tree, scale):
    scene = Scene(centred(tree.named("it")), SIZE)
    one, scaled = scene["it"], scene.scaled(scale)["it"]
    for kind in ("path", "ink", "visible"):
        if one.box(kind) and scaled.box(kind):
            expected = [scale * side for side in one.box(kind)]
            assert scaled.box(kind) == pytest.approx(expected, abs=0.05 * max(1, scale))
    slack = 0.01 * max(1, scale) * scaled.shape().length + 1e-3
    assert scaled.shape().area == pytest.approx(one.shape().area * scale**2, abs=slack)


@given(trees)
@example(Shape(DOT, stroke=Stroke("#000", 5, cap="square")))
@example(Shape(DOT, stroke=Stroke("#000", 5, cap="round", dash=(7, 4))))
@example(
    Shape(DOT + Path.line((9, 0), (12, 0)), stroke=Stroke("#000", 5, cap="round", dash=(7, 4)))
)
def test_resvg_draws_the_svg_as_cairo_draws_the_scene(tree):
    scene = Scene(centred(tree), SIZE)
    ours = scene.image(2)
    inked = np.sum(np.asarray(ours).min(axis=2) < 255)
    assert np.sum(difference(ours, by_resvg(scene.svg(2))) > 128) <= 12 + 0.03 * inked


@pytest.mark.parametrize("start", range(0, 360, 40))
def test_a_stroke_as_wide_as_its_turn_loses_no_part(start):
    quarter = Shape(Path.arc(3, start, 90), stroke=Stroke("#000", 6.002)).named("it")
    assert Scene(quarter, SIZE)["it"].shape().area == pytest.approx(np.pi * 6**2 / 4, abs=0.05)
