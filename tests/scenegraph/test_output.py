import io
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import PIL.Image
import pypdfium2
import pytest

from scenegraph import (
    Camera,
    Color,
    Group,
    Image,
    LinearGradient,
    Path,
    RadialGradient,
    Scene,
    Shape,
    Shot,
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


def ways_of_seeing():
    scene = sampler()
    camera = Camera((1, 0, 0, 0, 1, 0, 0.0005, 0, 1), scene.size)
    return [scene, Shot(scene, camera), Shot(scene, camera, quality=90)]


@pytest.mark.parametrize("scene", ways_of_seeing(), ids=["flat", "camera", "effects"])
@pytest.mark.parametrize(
    ("size", "pixels", "dpi", "inches"),
    [
        ({"width": "85mm"}, (1004, 703), 300, 85 / 25.4),
        ({"width": "3.5 in", "dpi": 100}, (350, 245), 100, 3.5),
        ({"width": "144pt", "dpi": 50, "region": (20, 20, 60, 100)}, (100, 200), 50, 2),
        ({"width": "600", "dpi": 200}, (600, 420), 200, 3),
        ({"scale": 1, "dpi": 400}, (200, 140), 400, 0.5),
        ({"dpi": 192}, (400, 280), 192, 200 / 96),
    ],
)
def test_every_format_has_the_physical_size(scene, size, pixels, dpi, inches):
    image = scene.image(**size)
    assert (image.size, image.info["dpi"]) == (pixels, (dpi, dpi))
    assert scene.pixel_size(**size) == pixels
    for suffix in (".png", ".jpg"):
        picture = opened(scene.encoded(suffix, **size))
        assert picture.size == pixels
        assert picture.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
    with pypdfium2.PdfDocument(scene.pdf(**size)) as document:
        width, height = document[0].get_size()
        page = document[0].render(scale=pixels[0] / width * 0.9999).to_pil()
    assert (width, height) == pytest.approx((72 * inches, width * pixels[1] / pixels[0]), rel=1e-3)
    assert difference(image, page.resize(pixels)).mean() < 7
    root = ET.fromstring(scene.svg(**size))
    sides = [root.get(side) for side in ("width", "height")]
    points = [float(s[:-2]) * {"mm": 72 / 25.4, "in": 72, "pt": 1}[s[-2:]] for s in sides]
    assert points == pytest.approx([width, height], rel=1e-5)


def test_only_a_picture_with_a_physical_size_has_a_resolution():
    scene = sampler(None)
    exif = opened(scene.webp(width="1cm", dpi=254)).getexif()
    assert dict(exif) == {0x11A: 254, 0x11B: 254, 0x128: 2}
    assert opened(scene.jpeg(dpi=48)).info["dpi"] == (48, 48)
    assert not opened(scene.webp()).getexif()
    for picture in (scene.image(), opened(scene.png(width="300px")), opened(scene.jpeg())):
        assert "dpi" not in picture.info


@pytest.mark.parametrize(
    "bad",
    [{"width": w} for w in ("", "mm", "-3mm", "0in", "3em", "50%", "8,5cm", "nan", "9" * 400)]
    + [{"dpi": dpi} for dpi in (0, -72, 1e6, float("nan"))],
)
def test_a_bad_length_or_dpi_is_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        sampler().pdf(**bad)


def test_svg_keeps_the_tree_and_keeps_text_as_text():
    nasty = '<b a="1">&\''
    inner = Text(nasty + "</title>", 8).translate(0, 20).named(nasty)
    root = ET.fromstring(Scene(Group(Group(inner).named("row")).named("top"), (99, 30)).svg())
    (top,) = root.findall("*[@data-address='top']")
    assert top[0][0].get("data-address") == f"top/row/{nasty}"
    assert "".join(top.itertext()).strip() == nasty + "</title>"
    assert "".join(root.find(".//{*}text").itertext()) == nasty + "</title>"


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
