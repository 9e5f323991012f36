"""A loaded SVG file is ordinary nodes, with addresses and exact geometry."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graticule
from scenegraph import (
    Camera,
    Group,
    Image,
    Path,
    RadialGradient,
    Scene,
    Shape,
    Shot,
    Text,
    load_svg,
)
from tests.scenegraph.test_effects import DRAWINGS
from tests.scenegraph.test_svg_drawing import FOLDER, TOPICS, differing, on_white, page, with_pixels


def load(content, size='width="100" height="100"'):
    return load_svg(
        f'<svg id="s" xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'.encode()
    )


def addresses(scene):
    return [part.address for part in scene.select("**") if part.node.name]


def near(*box):
    return pytest.approx(box, abs=0.05)


def test_ids_are_addresses_with_exact_geometry():
    scene = load(
        '<g id="dial" transform="translate(20 20) rotate(45)"><g>'
        '<circle id="rim" r="10" fill="none" stroke="#000" stroke-width="2"/></g></g>'
        '<rect id="cover" x="20" width="30" height="50"/>',
        'width="200" height="100" viewBox="0 0 100 50"',
    )
    assert addresses(scene) == ["dial", "dial/rim", "cover"]
    assert scene["dial"].bbox == near(18, 18, 62, 62)
    assert scene["dial/rim"].box("visible") == near(18, 18, 40, 62)
    assert scene["dial/rim"].mask().sum() == pytest.approx(np.pi * (22**2 - 18**2) / 2, rel=0.03)
    assert scene.hit(scene["dial"].witness).address == "dial/rim"
    assert scene.background.a == 0


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="1in" height="72pt"', (96, 96)),
        ('viewBox="5 5 40 30"', (40, 30)),
        ('width="100%" height="100%" viewBox="0 0 40 30"', (40, 30)),
        ('width="80" viewBox="0 0 40 30"', (80, 60)),
        ('height="60" viewBox="0 0 40 30"', (80, 60)),
        ("", (12, 9)),
    ],
)
def test_the_scene_is_sized_as_the_file_says(attributes, size):
    assert load('<rect x="2" width="10" height="9"/>', attributes).size == pytest.approx(size)


def test_repeated_and_awkward_ids_load():
    dot = '<circle id="{}" cx="{}" r="1"/>'.format
    scene = load(
        '<use href="#a" x="50"/>'
        + "".join(map(dot, ("a", "a", "a[1]", "icons/x*", "icons_x_"), range(10, 60, 10)))
        + '<use id="copy" href="#a" y="9"/><g id="g"><use href="#a"/><use href="#a" x="5"/></g>'
    )
    centres = {name: scene[name].bbox.center[0] for name in addresses(scene)}
    assert centres == pytest.approx(
        {"a": 10, "a[2]": 20, "a[1]": 30, "a[3]": 60, "icons_x_": 40, "icons_x_[1]": 50}
        | {"copy": 10, "copy/a": 10, "g": 12.5, "g/a": 10, "g/a[1]": 15}
    )


def test_markers_have_addresses_and_masks_do_not():
    scene = load(
        '<marker id="tip" overflow="visible"><circle r="3"/></marker>'
        '<mask id="m"><rect id="x" width="60" height="99" fill="#fff"/><use href="#x"/></mask>'
        '<path id="edge" d="M10 10L90 20" marker-start="url(#tip)" marker-end="url(#tip)"/>'
        '<rect id="bar" y="50" width="100" height="9" mask="url(#m)"/>'
    )
    assert addresses(scene) == ["edge", "edge/tip", "edge/tip[1]", "bar"]
    assert scene["edge/tip[1]"].bbox == near(87, 17, 93, 23)
    assert scene["bar"].bbox == near(0, 50, 60, 59)


def test_shadows_add_nothing_to_boxes():
    scene = load_svg(with_pixels((FOLDER / "figma.svg").read_text()).encode())
    assert scene["Frame 1/Cards_Raised"].bbox == near(15, 15, 65, 55)
    assert scene["Frame 1/Glass"].bbox == near(80, 15, 120, 55)


def test_the_whole_and_its_parts_can_be_reused():
    drawing = load('<g id="dial" fill="#c00"><rect id="hand" width="10" height="20"/></g>')
    root, part = pickle.loads(pickle.dumps(drawing.root)), drawing["dial/hand"].node
    scene = Scene(
        Group(root.named("a"), root.scale(2).translate(30).named("b"), part.translate(70)), (99, 99)
    )
    assert scene["b/dial/hand"].bbox == near(30, 0, 50, 40)
    assert scene.image().getpixel((75, 5)) == (204, 0, 0)
    assert root.layout_box == (0, 0, 100, 100)


def test_text_is_text():
    scene = load(
        '<text id="t" x="50" y="40" text-anchor="middle" font-family="Inter">a &lt; b</text>'
        '<text id="u" y="80">x<tspan id="power" dy="-5" font-weight="700">2</tspan></text>'
    )
    expected = Text("a < b", align="center").translate(50, 40)
    assert scene["t"].node.text == "a < b"
    assert scene["t"].bbox == near(*expected.path.bounds(expected.matrix))
    assert scene["u/power"].node.text == "2"


def test_plain_text_on_a_path_is_one_text():
    scene = load('<text id="t"><textPath path="M50 99V0" startOffset="9">Upwards</textPath></text>')
    upright = Text("Upwards", font="STIX").rotate(-90).translate(50, 90)
    assert scene["t"].node.text == "Upwards"
    assert scene["t"].bbox == near(*upright.path.bounds(upright.matrix))


@pytest.mark.parametrize(("direction", "order"), [("ltr", "acbd"), ("rtl", "dcba")])
def test_spans_of_mixed_directions_are_in_reading_order(direction, order):
    words = zip("abcd", ("one", "שלום", "עולם", "two"), strict=True)
    spans = " ".join(f'<tspan id="{name}">{word}</tspan>' for name, word in words)
    scene = load(f'<text direction="{direction}">{spans}</text>')
    assert "".join(sorted("abcd", key=lambda name: scene[name].bbox.x0)) == order


def test_what_is_clipped_away_or_empty_keeps_its_address():
    scene = load('<clipPath id="c"/><circle id="a" r="9" clip-path="url(#c)"/><path id="b"/>')
    assert scene["a"].bbox is scene["b"].bbox is None


@pytest.mark.parametrize(
    ("wanted", "font", "bold"),
    [
        ("'No Such', jura, serif", "Jura", False),
        ("Times,serif", "STIX", False),
        ("Lucida Sans Unicode", "Inter", False),
        ("'Courier New'", "JetBrains Mono", False),
        ("Arial-BoldMT", "Inter", True),
        ("Wingdings", "Inter", False),
    ],
)
def test_families_are_mapped_to_bundled_fonts(wanted, font, bold):
    scene = load(f'<text id="t" font-family="{wanted}">Rag</text>')
    assert scene["t"].node.path == Text("Rag", font=font, bold=bold).path


def test_a_pattern_stays_sharp_where_four_large_tiles_meet():
    scene = load(
        '<pattern id="p" width="50" height="50" patternUnits="userSpaceOnUse">'
        '<path d="M0 0h.01v50H0zM40 49.98h10v1H40z"/></pattern>'
        '<rect width="99" height="99" fill="url(#p)"/>'
    )
    alpha = np.asarray(scene.image(1000, region=(49.95, 49.95, 50.05, 50.05)))[..., 3]
    expected = np.zeros((100, 100))
    expected[:, 50:60] = expected[30:50, :50] = 255
    assert (abs(alpha - expected) > 64).mean() < 0.02


def test_a_gradient_far_thinner_than_a_pixel_is_an_edge():
    scene = load(
        '<linearGradient id="g" x1=".5" x2=".5000001"><stop stop-color="red"/>'
        '<stop offset="1" stop-color="blue"/></linearGradient>'
        '<rect width="100" height="9" fill="url(#g)"/>'
    )
    assert [scene.image().getpixel((x, 4))[:3] for x in (49, 50)] == [(255, 0, 0), (0, 0, 255)]


def assert_comes_back(scene, share=0.002):
    back = load_svg(scene.svg().encode())
    assert back.size == pytest.approx(scene.size)
    assert addresses(back) == addresses(scene)
    for address in addresses(scene):
        box = scene[address].bbox
        assert back[address].bbox == (box and near(*box)), address
    assert differing(on_white(back.image()), on_white(scene.image())) < share


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_engines_own_effects_come_back(name):
    scene = Scene(Group(DRAWINGS[name].named("in <it>")).named("all"), (100, 100))
    assert_comes_back(scene)
    if "pattern" not in name:  # which a camera saves as pixels
        assert_comes_back(Shot(scene, Camera.framing(scene.canvas, pitch=25, margin=5)), 0.01)


@pytest.mark.parametrize(
    "task",
    [
        "task_instruments__analog_instrument__read_instrument",
        "task_physics__vernier_caliper__length_readout_value",
        "task_symbolic__truth_table__expression_from_rows_label",
    ],
)
def test_a_tasks_picture_comes_back(task):
    assert_comes_back(graticule.generate(task, 3).scene)


@settings(max_examples=25, deadline=None)
@given(st.sampled_from([name for name, svg in TOPICS.items() if "filter" not in svg]))
def test_boxes_hold_the_pixels_at_any_scale_and_under_a_camera(topic):
    drawing = load_svg(page(f'<g id="all">{TOPICS[topic]}</g>').encode())
    camera = Camera.framing(drawing.canvas, roll=8, pitch=15, margin=5)
    for scene in (drawing, drawing.scaled(2), Shot(drawing, camera)):
        box = scene["all"].bbox.intersection(scene.canvas)
        painted = scene.image().getchannel("A").point(lambda alpha: alpha > 32).getbbox()
        assert box.grown(1.5).covers(painted)
    assert drawing.scaled(2)["all"].bbox == near(*(2 * side for side in drawing["all"].bbox))


@pytest.mark.parametrize(
    ("data", "box"),
    [
        ("M0 0a30. 30. 0 0 1 60. 0", (0, -30, 60, 0)),
        ("M0 0a030 030 0 0 1 060 0", (0, -30, 60, 0)),
        ("M0 0L2.e1 5", (0, 0, 20, 5)),
    ],
)
def test_path_data_takes_every_spelling_of_a_number(data, box):
    assert Path.from_svg(data).bounds() == near(*box)


@pytest.mark.parametrize(("focus", "inner"), [((20, 30), 0), ((20, 30), 8), ((55, 50), 40)])
def test_a_gradient_knows_its_colours_when_its_focus_is_outside(focus, inner):
    paint = RadialGradient((60, 50), 15, ["#f00", "#00f"], focus=focus, focus_radius=inner)
    image = Scene(Shape(Path.rect(0, 0, 99, 99), fill=paint), (99, 99), None).image()
    for x, y in ((5, 90), (35, 38), (60, 50), (90, 62), (75, 70)):
        color = [255 * channel for channel in paint.color_at((x + 0.5, y + 0.5))]
        assert color == pytest.approx(image.getpixel((x, y)), abs=3)


def test_an_svg_file_given_to_image_names_the_right_call(tmp_path):
    (tmp_path / "icon.svg").write_text("<svg/>")
    for source in (tmp_path / "icon.svg", b"<svg/>"):
        with pytest.raises(ValueError, match="load_svg"):
            Image(source)
