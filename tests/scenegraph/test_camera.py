"""Through a camera, geometry and pixels still agree, and both follow the true projection."""

import io
import math
import pickle

import numpy as np
import PIL.Image
import pypdfium2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from graticule.testing import nodes
from scenegraph import Box, Camera, Group, Image, Path, Scene, Shape, Shot, Stroke, Text, contrasts
from tests.pixels import by_resvg, difference, ink_box

SQUARE = Box(-100, -100, 100, 100)
LEANING = Camera.framing(SQUARE, roll=12, pitch=35, yaw=-25, distance=1.5, margin=10)
angles = st.integers(-45, 45)
cameras = st.builds(
    lambda roll, pitch, yaw: Camera.framing(
        SQUARE.grown(70), roll=4 * roll, pitch=pitch, yaw=yaw, distance=1.6
    ),
    angles,
    angles,
    angles,
)


def shot(root, camera=LEANING, background=None):
    return Shot(Scene(root, (1, 1), background), camera)


def alpha(scene, scale=1):
    return np.asarray(scene.image(scale))[..., 3] / 255


def test_a_tilt_is_that_of_a_pinhole():
    # The camera is 400 away. Turned by 60°, an edge is 50 to the side and 86.6 nearer or farther.
    camera = Camera.framing(SQUARE, yaw=60, distance=2)
    (x0, y0), near, far = camera.map([(0, 0), (-100, -100), (100, -100)])
    for (x, y), side, depth in ((near, -50, 400 - 86.6025), (far, 50, 400 + 86.6025)):
        assert (x - x0, y - y0) == pytest.approx((side * 400 / depth, -100 * 400 / depth), abs=1e-3)
    top, bottom = (
        math.dist(*Camera.framing(SQUARE, pitch=30).map([(-100, y), (100, y)])) for y in (-100, 100)
    )
    assert top < 200 < bottom
    assert Camera.framing(SQUARE, roll=90, zoom=2, margin=5)((100, 0)) == pytest.approx((205, 405))


def test_a_box_comes_from_the_shape_and_not_from_its_box():
    disc = shot(Shape(Path.circle(100), fill="#000").named("disc"))["disc"]
    rim = [LEANING((100 * math.cos(t), 100 * math.sin(t))) for t in np.linspace(0, 7, 5000)]
    assert disc.bbox == pytest.approx(Box.around(rim), abs=0.05)
    assert disc.layout_box.width > disc.bbox.width + 20
    assert np.ravel(disc.oriented_box()) == pytest.approx(
        np.ravel(LEANING.map(SQUARE.corners)), abs=0.05
    )
    x, y, w = disc.matrix @ (30, 40, 1)
    assert disc.to_scene((30, 40)) == pytest.approx((x / w, y / w))
    assert disc.to_local((x / w, y / w)) == pytest.approx((30, 40))


@given(nodes(), cameras)
@example(Shape(Path.bezier((7, -4), (7, -17), (7, 11), (7, 3)), fill="#000"), LEANING)  # no area
@example(Shape(Path.rect(6, 47, 4, 4), fill="#000").clipped(Path.rect(0, 51, 10, 7)), LEANING)
def test_ink_is_where_the_projected_geometry_says(tree, camera):
    scene = shot(tree.named("it"), camera)
    it, painted = scene["it"], alpha(scene, 2)
    if it.bbox is None:
        assert not painted.any()
        return
    assert it.shape().bounds == pytest.approx(it.bbox, abs=0.05)
    if drawn := ink_box(painted > 0.2, 2):
        assert it.bbox.grown(0.5).covers(drawn)
    mask = it.mask("ink", 2)
    wrong = np.sum(mask & (painted < 0.1)) + np.sum(~mask & (painted > 0.95))
    assert wrong <= 6 + 0.005 * mask.sum()
    if it.witness:
        assert scene.hit(it.witness) in it


def figure():
    checks = np.indices((8, 8)).sum(axis=0) % 2 * 255
    return Group(
        Shape(Path.circle(85), fill="#fc6", stroke=Stroke("#024", 16)).named("ring"),
        Image(checks.astype(np.uint8).repeat(20, 0).repeat(20, 1), 80).translate(-40, -90),
        Text("Perspective", 30, align="center").translate(0, 20).named("word"),
        Shape(Path.rect(-9000, 40, 18000, 20), fill="#c00").clipped(Path.circle(70)).named("band"),
        Shape(Path.rect(-20, 30, 40, 60), fill="#080").faded(0.5),
    )


def test_every_format_shows_what_a_warp_of_the_flat_picture_does():
    scene = shot(figure(), background="#fff")
    flat = Scene(figure().translate(150, 150), (300, 300)).image(6)
    back = np.array([[6, 0, 900], [0, 6, 900], [0, 0, 1]]) @ LEANING.inverse.matrix / (3, 3, 1)
    size = tuple(3 * side for side in scene.size)
    warped = flat.transform(size, PIL.Image.PERSPECTIVE, (back / back[2, 2]).flat, fillcolor="#fff")
    with pypdfium2.PdfDocument(scene.pdf()) as document:
        printed = document[0].render().to_pil()
    for picture in (scene.image(), by_resvg(scene.svg()), printed):
        assert np.mean(difference(picture, warped.reduce(3)) > 90) < 0.01
    assert 'data-address="word"' in scene.svg()
    assert pickle.loads(pickle.dumps(scene)).png() == scene.png()


@pytest.mark.parametrize("scale", [1, 8])
def test_edges_stay_sharp_at_any_scale(scale):
    scene = shot(Shape(Path.circle(90), fill="#000").named("disc")).scaled(scale)
    painted = alpha(scene)
    assert np.sum((painted > 0.1) & (painted < 0.9)) < scene["disc"].shape().length
    assert ink_box(painted > 0) == pytest.approx(scene["disc"].bbox, abs=1.01)


def test_the_frame_cuts_what_is_visible_and_contrast_is_found_through_the_camera():
    parts = Shape(Path.rect(-150, -20, 300, 40), fill="#777"), Shape(Path.circle(9), fill="#000")
    scene = shot(Group(parts[0].named("bar"), parts[1].named("dot")), background="#fff")
    assert scene["dot"].is_whole and not scene.without([scene["dot"]])["bar"].is_whole
    assert scene.canvas.covers(scene["bar"].box("visible"))
    assert not scene.canvas.covers(scene["bar"].bbox)
    assert contrasts([(scene["dot"], LEANING((0, 0)))]) == pytest.approx([4.69], abs=0.01)


def test_a_shot_with_a_quality_is_its_own_jpeg():
    scene = Shot(Scene(figure(), (1, 1)), LEANING, quality=60)
    assert PIL.Image.open(io.BytesIO(scene.jpeg())).tobytes() == scene.image().tobytes()
    assert difference(by_resvg(scene.svg()), scene.image()).max() <= 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Camera.framing(SQUARE, pitch=90), "within ±90°"),
        (lambda: Camera.framing(SQUARE, yaw=80, distance=0.3), "behind the camera"),
        (lambda: Camera((1, 0, 0, 2, 0, 0, 0, 0, 1), (9, 9)), "singular"),
        (lambda: Camera((1, 2), (9, 9)), "nine finite"),
        (lambda: shot(Shape(Path.circle(5000), fill="red").named("sun")), "'sun'> reaches behind"),
        (lambda: Shot(shot(Group()), LEANING), "camera already"),
    ],
)
def test_bad_cameras_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
