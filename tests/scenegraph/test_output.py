import io
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import PIL.Image
import pypdfium2
import pytest

from scenegraph import (
    Color,
    Group,
    Image,
    LinearGradient,
    Path,
    RadialGradient,
    Scene,
    Shape,
    Stroke,
    Text,
    contrasts,
    overbar,
)
from tests.pixels import by_resvg, difference


def sampler(background="#fed"):
    ramp = np.linspace(0, 255, 40 * 40 * 3).reshape(40, 40, 3).astype(np.uint8)
    linear = LinearGradient((0, 0), (60, 20), ["#f00", "#0f0", "#00f"])
    glow = RadialGradient((0, 0), 30, [(0.2, "#fff"), (1, "#036")], focus=(10, -5))
    pair = Group(*(Shape(Path.circle(20, (x, 0)), fill="#a0a") for x in (0, 20)), opacity=0.5)
    root = Group(
        Shape(Path.rect(0, 0, 60, 50, 8), fill=linear).rotate(10).translate(20, 10),
        Shape(Path.circle(30), fill=glow, stroke=Stroke(linear, 4, dash=(9, 4))).translate(130, 45),
        pair.clipped(Path.rect(-10, -15, 45, 40, 6)).translate(30, 110),
        Image(ramp, height=36).translate(90, 90),
        Text([overbar("A"), " ⊕ B"], 20, fill="#0008").translate(135, 115),
    )
    return Scene(root, (200, 140), background)


def opened(data):
    return PIL.Image.open(io.BytesIO(data))


@pytest.mark.parametrize("background", ["#fed", None, "#00f8"])
@pytest.mark.parametrize("scale", [0.004, 0.37, 1, 6])
def test_png_holds_exactly_the_pixels(background, scale):
    scene = sampler(background)
    opened(scene.png(scale)).verify()
    assert np.array_equal(opened(scene.png(scale)), scene.image(scale))


def test_channels_and_alpha():
    half = Shape(Path.rect(0, 0, 1, 1), fill="#ff800080")
    assert Scene(half, (2, 1), None).image().getpixel((0, 0)) == pytest.approx(
        (255, 128, 0, 128), abs=1
    )
    assert opened(Scene(half, (2, 1), "#102030").png()).getpixel((1, 0)) == (16, 32, 48)
    assert opened(Scene(Group(), (8, 8), None).jpeg()).getpixel((4, 4)) == (255, 255, 255)


def test_a_faded_group_fades_as_one():
    image = sampler("#fff").image()
    assert (
        image.getpixel((40, 110))
        == image.getpixel((25, 110))
        == pytest.approx((212, 127, 212), abs=1)
    )


def test_other_formats_show_the_same_picture():
    scene = sampler()
    ours = scene.image(3)
    assert difference(ours, opened(scene.webp(3))).max() == 0
    assert difference(ours, opened(scene.jpeg(3))).mean() < 2.5
    assert difference(ours, by_resvg(scene.svg(3))).mean() < 1
    with pypdfium2.PdfDocument(scene.pdf()) as document:
        assert document[0].get_size() == (200, 140)
        assert difference(ours, document[0].render(scale=3).to_pil()).mean() < 2.5


def test_sizes(tmp_path):
    scene = sampler()
    assert opened(scene.png(width=777)).size == (777, 544)
    assert scene.scaled(2.5).png() == scene.png(2.5)
    scene.save(tmp_path / "a.JPG", width=50)
    assert opened((tmp_path / "a.JPG").read_bytes()).format == "JPEG"
    for bad in ({"scale": 0}, {"scale": 2000}, {"scale": 2, "width": 9}, {"width": -1}):
        with pytest.raises(ValueError, match=r"scale|limit"):
            scene.png(**bad)
    with pytest.raises(ValueError, match="cannot write"):
        scene.save(tmp_path / "a.gif")


def test_svg_keeps_the_tree_and_keeps_text_as_text():
    nasty = '<b a="1">&\''
    inner = Text(nasty + "</title>").named(nasty)
    root = ET.fromstring(Scene(Group(Group(inner).named("row")).named("top"), (99, 30)).svg())
    (top,) = root.findall("*[@data-address='top']")
    assert top[0][0].get("data-address") == f"top/row/{nasty}"
    assert "".join(top.itertext()).strip() == nasty + "</title>"


def test_scenes_and_nodes_display_in_notebooks():
    assert opened(sampler()._repr_png_()).size == (200, 140)
    assert by_resvg(Shape(Path.circle(10), fill="red")._repr_svg_()).size == (28, 28)


def test_renders_do_not_disturb_each_other():
    scenes = [sampler(background) for background in ("#fff", None, "#123", "#0f04")] * 8
    first = scenes[0].image()
    kept, expected = first.copy(), [scene.png(2) for scene in scenes]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda scene: scene.png(2), scenes)) == expected
    assert np.array_equal(first, kept)


def test_contrast_agrees_with_the_pixels():
    base = sampler()
    veil = Shape(Path.rect(0, 60, 200, 80), fill="#ff06")
    for point in [(40, 35), (130, 45), (120, 30), (40, 110), (100, 100), (5, 5), (12, 110)]:
        x, y = point
        dot = Shape(Path.rect(x - 2, y - 2, 5, 5), fill="#204").named("dot")
        marked, bare = (Scene(Group(base.root, *n, veil), base.size, "#fed") for n in ([dot], []))
        one, two = (Color(*(v / 255 for v in s.image().getpixel(point))) for s in (marked, bare))
        ratio = contrasts([(marked["dot"], (x + 0.5, y + 0.5))])[0]
        assert ratio == pytest.approx(one.contrast(two), rel=0.05)
    assert Color.of("#777").contrast(Color.of("white")) == pytest.approx(4.48, abs=0.01)
