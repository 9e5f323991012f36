import copy
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from scenegraph import (
    Camera,
    Group,
    LinearGradient,
    Path,
    Scene,
    Shape,
    Shot,
    Stroke,
    Text,
    limits,
    overbar,
)
from scenegraph.render import raster

DOT = Shape(Path.circle(2), fill="#000")


def pixels(png):
    with Image.open(io.BytesIO(png)) as image:
        return np.asarray(image, np.int16)


def busy(background="#fff"):
    shade = LinearGradient((0, 0), (200, 140), ("#f00", "#00f"))
    root = Group(
        Shape(Path.circle(55, (70, 70)), fill=shade, stroke=Stroke("#000", 3)),
        Shape(Path.line((0, 9), (200, 131)), stroke=Stroke("#080", 4, dash=(9, 5))),
        Group(Text("Seam", 60).translate(30, 90), DOT.scale(20).translate(150, 60)).faded(0.6),
        Shape(Path.rect(0, 0, 200, 140), fill="#fa08").clipped(Path.circle(40, (140, 100))),
    )
    return Scene(root, (200, 140), background)


@pytest.mark.parametrize(
    "scene", [busy(), busy(None), Shot(busy(), Camera.framing(busy().canvas, pitch=25, roll=9))]
)
def test_tiles_leave_no_seam(scene, monkeypatch):
    whole = scene.image(2.3)
    monkeypatch.setattr(raster, "_TILE_SIDE", 97)
    with Image.open(io.BytesIO(scene.png(2.3))) as tiled:
        one, two = (np.asarray(i.convert("RGBA").convert("RGBa"), np.int16) for i in (whole, tiled))
    difference = abs(one - two).max(axis=2)
    # Edges that a tile cuts are rounded afresh, and dashes that it cuts are outlined.
    assert difference.max() < 48 and np.mean(difference > 4) < 0.005
    seams = np.concatenate([difference[96::97].ravel(), difference[:, 97::97].ravel()])
    assert seams.mean() < 0.3


def test_a_png_wider_than_cairo_allows():
    wedge = Shape(Path.polygon([(0, 0), (1000, 1), (0, 1)]), fill="#000")
    found = pixels(Scene(wedge, (1000, 1)).png(width=40_000))[..., 0]
    assert found.shape == (40, 40_000)
    inked = (255 - found).sum(axis=0) / 255
    assert inked == pytest.approx(np.linspace(40, 0, 40_000), abs=0.1)
    with pytest.raises(ValueError, match="a PNG without effects may be larger"):
        Scene(wedge, (1000, 1)).jpeg(width=40_000)


def test_a_tree_that_doubles_is_refused_before_it_is_placed():
    node = DOT
    with pytest.raises(ValueError, match="2,000,000"):
        for _ in range(60):
            node = Group(node, node)


def nested(depth, leaf=DOT):
    for _ in range(depth):
        leaf = Group(leaf)
    return leaf


def test_the_deepest_tree_compares_prints_and_pickles():
    tree = nested(limits.MAX_DEPTH)
    assert tree == nested(limits.MAX_DEPTH) != nested(limits.MAX_DEPTH, DOT.translate(1))
    assert hash(tree) == hash(nested(limits.MAX_DEPTH)) and "5,000 nodes" in repr(tree)
    assert pickle.loads(pickle.dumps(tree)) == copy.deepcopy(tree) == tree
    with pytest.raises(ValueError, match="5,000 deep"):
        Group(tree)


def test_fading_and_spans_have_limits_of_their_own():
    node, span = DOT, "A"
    for _ in range(limits.MAX_FADED_DEPTH + 1):
        node = Group(node, opacity=0.99)
    with pytest.raises(ValueError, match="faded groups"):
        Scene(node, (9, 9))
    with pytest.raises(ValueError, match="spans nest"):
        for _ in range(2000):
            span = overbar(span)


def test_reused_buffers_are_safe_in_threads_and_spare_images_handed_out():
    scenes = [busy(color) for color in ("#fff", "#000", "#8cf", None)]
    images = [scene.image() for scene in scenes]
    kept, alone = [image.tobytes() for image in images], [scene.png() for scene in scenes]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Scene.png, scenes * 10)) == alone * 10
    assert [image.tobytes() for image in images] == kept
