"""Patterns, masks, blends, blurs and regions: against sums by hand, and a second renderer."""

import io

import numpy as np
import PIL.Image
import pypdfium2
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st

from graticule.testing import nodes
from scenegraph import (
    Affine,
    Box,
    Camera,
    Color,
    Group,
    Image,
    LinearGradient,
    Path,
    Pattern,
    RadialGradient,
    Scene,
    Shape,
    Shot,
    Stroke,
    Text,
    contrasts,
)
from scenegraph.render import brush, raster

SQUARE = Shape(Path.rect(20, 20, 60, 60), fill="#c00")
DISC = Shape(Path.circle(30, (65, 65)), fill="#06c")
RING = Group(
    Shape(Path.circle(28, (50, 50)), fill="#fff"), Shape(Path.circle(10, (50, 50)), fill="#000")
)
FADE = Shape(Path.rect(0, 0, 100, 100), fill=LinearGradient((20, 0), (80, 0), ["#fff", "#000"]))
CHECKS = Pattern(Shape(Path.rect(2, 2, 5, 5), fill="#060"), (2, 2, 12, 12))
TURNED = Affine(0.8, 0.6, -0.6, 0.8, 3, 1)


def filled(paint):
    return Shape(Path.rect(10, 10, 80, 80), fill=paint)


DRAWINGS = {
    "pattern": filled(CHECKS),
    "turned pattern": filled(Pattern(DISC.scale(0.1), (0, 0, 12, 10), matrix=TURNED)),
    "pattern on a stroke": Shape(Path.circle(30, (50, 50)), stroke=Stroke(CHECKS, 14)),
    "reflected": filled(LinearGradient((0, 0), (20, 0), ["#f00", "#00f"], spread="reflect")),
    "oval": filled(RadialGradient((50, 25), 20, ["#ff0", "#00f"], matrix=Affine(d=2))),
    "luminance mask": SQUARE.masked(RING).rotate(10),
    "soft mask": SQUARE.masked(FADE).faded(0.8),
    "alpha mask": SQUARE.masked(DISC, "alpha"),
    "masked mask": SQUARE.masked(RING.masked(FADE)),
    "multiply": Group(SQUARE, DISC.blended("multiply")),
    "faded difference": Group(SQUARE, DISC.blended("difference").faded(0.5)),
    "isolated": Group(SQUARE, Group(DISC.blended("screen")).blended("normal")),
    "blur": SQUARE.blurred(4),
    "uneven blur": SQUARE.scale(0.5).blurred(3, 0.5).scale(2),
    "blur from outside": Group(SQUARE.translate(-82).blurred(6), DISC),
    "blur into a clip": SQUARE.blurred(6).clipped(Path.rect(82, 0, 18, 100)),
    "shadow": Group(DISC, SQUARE.shadowed(6, 8, 2, "#000000c0")),
    "wide shadow": Text("Ab", 50).translate(15, 65).shadowed(0, 0, 20, "#f00"),
}


def pixels(picture):
    image = PIL.Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    return np.asarray(image.convert("RGB"), int)


def alike(one, two, share=0.004):
    return (abs(pixels(one) - pixels(two)).max(axis=2) > 40).mean() <= share


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize("leaning", [False, True])
def test_svg_and_pdf_look_like_the_pixels(name, leaning):
    scene = Scene(DRAWINGS[name], (100, 100))
    if leaning:
        scene = Shot(scene, Camera.framing(scene.canvas, roll=8, yaw=10, distance=9))
    ours = scene.image(3)
    assert pixels(ours).min() < 240
    assert alike(ours, bytes(resvg_py.svg_to_bytes(svg_string=scene.svg(3))), 0.012)
    with pypdfium2.PdfDocument(scene.pdf(3)) as document:
        assert alike(ours, document[0].render().to_pil(), 0.05)


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize("leaning", [False, True])
def test_a_region_is_that_part_of_the_whole(name, leaning):
    scene = Scene(DRAWINGS[name], (100, 100))
    if leaning:
        scene = Shot(scene, Camera.framing(scene.canvas, pitch=25))
    part = scene.image(scale=4, region=(45, 30, 90, 70))
    assert abs(pixels(part) - pixels(scene.image(4))[120:280, 180:360]).mean() < 0.3
    assert alike(part, scene.png(width=180, region=(45, 30, 90, 70)), 0)
    drawn = resvg_py.svg_to_bytes(svg_string=scene.svg(4, region=(45, 30, 90, 70)))
    assert alike(part, bytes(drawn), 0.02)


def test_a_region_costs_only_its_own_part(monkeypatch):
    dot = Shape(Path.circle(3), fill="#000")
    dots = (
        dot.translate(10 * x, 10 * y).named(f"dot[{x}_{y}]") for x in range(99) for y in range(99)
    )
    scene, painted, leaf = Scene(Group(*dots), (1000, 1000)), [], brush.Brush.leaf
    monkeypatch.setattr(brush.Brush, "leaf", lambda *call: painted.append(leaf(*call)))
    zoomed = scene.image(scale=100_000, region=(502.999, 499.999, 503.001, 500.001))
    assert len(painted) == 1 and zoomed.size == (200, 200)
    assert pixels(zoomed)[:, :98].max() == 0 and pixels(zoomed)[:, 102:].min() == 255
    assert scene.svg(region=(495, 495, 505, 505)).count("<path") == 1
    with pypdfium2.PdfDocument(scene.pdf(2, region=(495, 495, 505, 515))) as document:
        assert document[0].get_size() == (20, 40)
    with pytest.raises(ValueError, match="a region is a box"):
        scene.png(region=(5, 5, 5, 9))


def test_tiles_join_without_a_seam(monkeypatch):
    scene = Scene(Group(*DRAWINGS.values()), (100, 100))
    whole = scene.png(3)
    monkeypatch.setattr(raster, "_TILE_SIDE", 64)
    assert abs(pixels(scene.png(3)) - pixels(whole)).max() <= 10


def test_a_mask_cuts_ink_and_hides_only_where_it_is_full():
    scene = Scene(Group(DISC.named("disc"), SQUARE.masked(RING).named("ring")), (100, 100), None)
    ring = scene["ring"]
    assert ring.bbox == pytest.approx((22, 22, 78, 78), abs=0.01)
    assert ring.shape().area == pytest.approx(np.pi * (28**2 - 10**2), rel=1e-3)
    assert [scene.hit(point).address for point in ((50, 50), (50, 70))] == ["disc", "ring"]
    red = (np.asarray(scene.image())[..., 0] > 100) & (np.asarray(scene.image())[..., 3] > 127)
    assert (red != ring.mask()).sum() < 25 and not scene["disc"].is_whole
    soft = Scene(Group(DISC.named("disc"), SQUARE.masked(FADE)), (100, 100))
    assert soft["disc"].is_whole


def test_blurs_blends_shadows_and_patterns_keep_the_sharp_box():
    for cover, hides in [
        (SQUARE.blurred(5), False),
        (SQUARE.blended("multiply"), False),
        (Shape(SQUARE.path, fill=CHECKS), False),
        (SQUARE.blended("normal"), True),
        (SQUARE.shadowed(9, 9, 3), True),
    ]:
        scene = Scene(Group(DISC.named("disc"), cover.named("cover")), (100, 100))
        assert scene["cover"].bbox == cover.layout_box == (20, 20, 80, 80)
        assert scene["disc"].is_whole != hides


def test_colours_by_hand():
    mixed = Scene(Group(SQUARE, Shape(SQUARE.path, fill="#808080").blended("multiply")), (100, 100))
    assert tuple(pixels(mixed.image())[50, 50]) == (102, 0, 0)
    edge = pixels(
        Scene(Shape(Path.rect(-99, -99, 149, 300), fill="#000").blurred(8), (100, 9)).image()
    )
    assert edge[4, [41, 49, 57], 0] / 255 == pytest.approx([0.144, 0.475, 0.826], abs=0.02)
    scene = Scene(filled(CHECKS).named("checks"), (100, 100))
    on, between = contrasts([(scene["checks"], point) for point in ((24, 24), (29, 29))])
    assert on > 7 and between == 1
    stripes = Image(np.array([[0, 255]], np.uint8), 100, 10, smooth=False)
    assert set(pixels(Scene(stripes, (100, 10)).image()).ravel()) == {0, 255}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: SQUARE.blurred(-1), "not negative"),
        (lambda: SQUARE.blended("dodge"), "color-dodge"),
        (lambda: SQUARE.masked(Path.circle(3)), "clipped"),
        (lambda: Pattern(SQUARE, (0, 0, 0, 5)), "some area"),
    ],
)
def test_bad_effects_are_refused(make, words):
    with pytest.raises((ValueError, TypeError), match=words):
        make()


@given(nodes(), st.sampled_from([0.5, 3]), st.sampled_from(["blur", "shadow", "blend"]))
def test_an_effect_leaves_the_geometry_and_paints_only_near_it(tree, scale, effect):
    changed = {
        "blur": tree.blurred(1.5),
        "shadow": tree.shadowed(3, 4, 0.5),
        "blend": tree.blended("multiply"),
    }[effect]
    camera = Camera.framing(Box(0, 0, 360, 360), yaw=20, zoom=scale / 2)
    sharp, soft = (
        Shot(Scene(node.translate(180, 180).named("node"), (360, 360)), camera)
        for node in (tree, changed)
    )
    assert soft["node"].bbox == sharp["node"].bbox
    # A shape that only touches its mask leaves up to a quarter in the pixels that they share.
    painted = soft.image().point(lambda level: 255 * (level < 190)).getbbox()
    assert painted is None or (sharp["node"].bbox or Box(0, 0, 0, 0)).grown(5 * scale + 2).covers(
        Box(*painted)
    )


def test_faint_washes_add_up_to_the_colour_that_arithmetic_gives():
    wash = Shape(Path.rect(0, 0, 4, 4), fill=Color(0.3, 0.6, 0.9, 0.05))
    painted = Scene(Group(*[wash] * 6), (4, 4), "#000").image().getpixel((1, 1))
    assert painted[:3] == pytest.approx([255 * v * (1 - 0.95**6) for v in wash.fill[:3]], abs=2.5)
