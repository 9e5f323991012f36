"""Geometry with values worked out by hand."""

import math
import pickle

import numpy as np
import pytest
import shapely

from scenegraph import Affine, Group, Image, Path, Scene, Shape, Stroke, Text, contrasts
from tests.pixels import alpha, ink_box

svg = Path.from_svg


def placed(node, size=(200, 200)):
    return Scene(Group(node).named("it"), size)["it"]


def near(*values):
    return pytest.approx(values, abs=0.01)


def square(x, y, side, **paint):
    return Shape(Path.rect(x, y, side, side), **(paint or {"fill": "#000"}))


@pytest.mark.parametrize("angle", [30, 45])
def test_a_rotated_circle_keeps_its_box(angle):
    circle = Group(Shape(Path.circle(40), fill="#000")).rotate(angle)
    assert placed(circle).bbox == near(-40, -40, 40, 40)


@pytest.mark.parametrize("path", [Path.circle(1), svg("M1 0A1 1 0 0 1 -1 0A1 1 0 0 1 1 0Z")])
def test_a_circle_is_still_round_when_huge(path):
    box = placed(Shape(path, fill="#000").rotate(11).scale(20_000)).bbox
    assert box == near(-20_000, -20_000, 20_000, 20_000)


def test_a_curve_is_bounded_by_its_extremes_after_the_transform():
    hump = Shape(svg("M0 0 C0 -40 60 -40 60 0 Z"), fill="#000")
    assert placed(hump).bbox == near(0, -30, 60, 0)
    t = np.linspace(0, 1, 20_001)
    z = (180 * t**2 - 120 * t**3 - 120j * t * (1 - t)) * np.exp(1j * math.radians(37))
    assert placed(hump.rotate(37)).bbox == near(
        z.real.min(), z.imag.min(), z.real.max(), z.imag.max()
    )


@pytest.mark.parametrize(
    ("cap", "sx", "box"),
    [("round", 3, (-3, -1, 33, 1)), ("butt", 1, (0, -1, 10, 1)), ("square", 1, (-1, -1, 11, 1))],
)
def test_caps_are_stroked_before_the_transform(cap, sx, box):
    line = placed(Shape(svg("M0 0 H10"), stroke=Stroke(width=2, cap=cap)).scale(sx, 1))
    assert line.bbox == near(*box)
    assert line.shape().bounds == near(*box)


@pytest.mark.parametrize(
    ("join", "limit", "tip"),
    [
        ("miter", 4, 10),
        ("miter", 2.01, 10),
        ("miter", 1.99, 2.5),
        ("bevel", 4, 2.5),
        ("round", 4, 5),
    ],
)
def test_a_sixty_degree_corner(join, limit, tip):
    rise = 50 * math.tan(math.radians(30))
    corner = Path.polyline([(50, 100 - rise), (100, 100), (50, 100 + rise)])
    shape = Shape(corner, stroke=Stroke(width=10, join=join, miter_limit=limit))
    assert placed(shape).bbox.x1 == pytest.approx(100 + tip, abs=0.01)
    assert ink_box(alpha(shape, (200, 200), 8), 8)[2] == pytest.approx(100 + tip, abs=0.2)


@pytest.mark.parametrize(("sx", "sy", "limit", "tip"), [(3, 1, 2.1, 30), (1, 3, 1.9, 2.5)])
def test_the_mitre_limit_applies_before_the_transform(sx, sy, limit, tip):
    rise = 20 * math.tan(math.radians(30))
    corner = Shape(
        Path.polyline([(-20, -rise), (0, 0), (-20, rise)]),
        stroke=Stroke(width=10, miter_limit=limit),
    )
    moved = corner.scale(sx, sy).translate(100, 100)
    assert placed(moved).bbox.x1 == pytest.approx(100 + tip, abs=0.01)
    assert ink_box(alpha(moved, (200, 200), 8), 8)[2] == pytest.approx(100 + tip, abs=0.3)


def test_a_butt_end_is_square_to_the_curve():
    arc = Shape(Path.arc(50, 0, 90), stroke=Stroke(width=40))
    assert placed(arc).bbox == near(0, 0, 70, 70)
    assert placed(arc).shape().area == pytest.approx(math.pi / 4 * (70**2 - 30**2), rel=1e-3)


def test_dashes_leave_gaps_in_the_ink():
    line = placed(Shape(svg("M0 10 H100"), stroke=Stroke(width=2, dash=(10, 20), dash_offset=15)))
    assert line.bbox == near(15, 9, 85, 11)
    assert line.shape().area == pytest.approx(60)
    dots = placed(Shape(svg("M0 0 H25"), stroke=Stroke(width=4, cap="round", dash=(0, 10))))
    assert dots.bbox == near(-2, -2, 22, 2)


def test_a_clip_only_ever_shrinks_a_box():
    assert placed(square(20, 20, 10).clipped(Path.rect(0, 0, 100, 100))).bbox == near(
        20, 20, 30, 30
    )
    cap = square(0, 30, 100).translate(-50).clipped(Path.circle(50))
    assert placed(cap).bbox == near(-40, 30, 40, 50)


@pytest.mark.parametrize(
    "nothing",
    [
        square(150, 150, 10).clipped(Path.rect(0, 0, 100, 100)),
        square(0, 0, 10).clipped(Path()),
        Group(),
        Text("   "),
        Text(""),
        square(90, 90, 10).faded(0),
        square(90, 90, 10, fill="#0000"),
        Shape(svg("M0 0 L90 90"), fill="#000"),
        Shape(Path.rect(0, 0, 9, 9) + Path.rect(0, 0, 9, 9), fill="#000", fill_rule="evenodd"),
    ],
)
def test_no_ink_means_no_box(nothing):
    scene = Scene(Group(nothing.named("a"), square(40, 40, 5)).named("all"), (200, 200))
    empty = scene["all/a"]
    assert (empty.bbox, empty.witness, empty.oriented_box()) == (None, None, None)
    assert not empty.mask().any()
    assert scene["all"].bbox == near(40, 40, 45, 45)
    assert not alpha(nothing, (200, 200)).any()


def test_a_spike_without_area_is_not_ink():
    assert placed(Shape(svg("M0 0 H10 V5 H90 H10 V10 H0Z"), fill="#000")).bbox == near(0, 0, 10, 10)


def test_flat_lines_have_a_flat_path_box():
    lines = Group(*(Shape(Path.line((x, 5), (x + 10, 5)), stroke="#000") for x in (0, 30)))
    assert placed(lines).box("path") == (0, 5, 40, 5)
    assert placed(lines).shape("path").length == 20


def test_an_italic_f_overhangs_its_layout_box():
    f = placed(Text("f", 100, font="STIX", italic=True))
    assert f.bbox.x0 < f.layout_box.x0 - 5
    assert f.bbox.x1 > f.layout_box.x1 + 5


RING = Path.circle(40, (50, 50)) + Path.circle(20, (50, 50))


@pytest.mark.parametrize(
    ("path", "rule", "area"),
    [
        (svg("M10 10 L90 90 V10 L10 90 Z"), "nonzero", 3200),
        (RING, "nonzero", math.pi * 1600),
        (RING, "evenodd", math.pi * 1200),
        (Path.sector(40, 0, 360, (50, 50), inner=20), "nonzero", math.pi * 1200),
        (Path.sector(40, 10, 90, (50, 50)), "nonzero", math.pi * 400),
        (Path.rect(10, 10, 60, 40, 10), "nonzero", 2000 + math.pi * 100),
        (Path.bezier((10, 10), (40, 70), (70, 10)), "nonzero", 1200),
        (svg("M10 50 a30 20 0 1 1 30 20 z"), "nonzero", math.pi * 450 + 300),
        (svg("M10 50 a3 2 0 0 0 60 0 z"), "nonzero", math.pi * 300),
    ],
)
def test_shapes_are_valid_and_match_the_pixels(path, rule, area):
    node = Shape(path, fill="#000", fill_rule=rule)
    shape = placed(node).shape()
    assert shape.is_valid
    assert shape.area == pytest.approx(area, rel=1e-3)
    assert alpha(node, (100, 100), 4).sum() / 16 == pytest.approx(area, rel=3e-3)


def test_witness_points_lie_on_visible_ink():
    ring = placed(Shape(RING, fill="#000", fill_rule="evenodd"))
    assert math.dist(ring.witness, (50, 50)) == pytest.approx(30, abs=2)
    letter = Text("C", 120).translate(20, 150)
    x, y = placed(letter).witness
    assert alpha(letter, (200, 200))[int(y), int(x)] == 1
    scene = Scene(Group(square(0, 0, 100).named("card"), square(40, 0, 100)), (200, 200))
    assert scene["card"].witness == near(20, 50)


def test_only_opaque_paint_hides():
    card, cover = square(0, 0, 100).named("card"), square(50, 0, 100)

    def showing(*nodes):
        return Scene(Group(*nodes), (200, 200))["card"].box("visible")

    assert showing(card, cover) == near(0, 0, 50, 100)
    assert showing(cover, card) == near(0, 0, 100, 100)
    assert showing(card, cover.faded(0.9)) == near(0, 0, 100, 100)
    assert showing(card, square(50, 0, 100, fill="#000e")) == near(0, 0, 100, 100)
    assert showing(Group(card, cover, opacity=0.5)) == near(0, 0, 50, 100)
    assert showing(card, cover.clipped(Path.rect(70, 0, 99, 200))) == near(0, 0, 70, 100)
    assert showing(card.translate(-30, 150)) == near(0, 150, 70, 200)
    assert showing(card, square(0, 0, 100)) is None


def test_is_whole_ignores_what_a_node_does_to_itself():
    own = Group(square(10, 10, 50), square(20, 20, 9), clip=Path.circle(20, (30, 30))).named("a")
    assert Scene(own, (99, 99))["a"].is_whole
    assert not Scene(own, (40, 99))["a"].is_whole
    assert not Scene(own.clipped(Path.rect(0, 0, 30, 99)), (99, 99))["a"].is_whole
    assert not Scene(Group(own, square(30, 30, 5)), (99, 99))["a"].is_whole


def test_matrix_anchors_and_oriented_box_follow_the_transforms():
    bar = Shape(Path.rect(0, 0, 40, 10), fill="#000").translate(5).anchored(tip=(45, 5))
    it = Scene(Group(bar.named("bar")).rotate(90).translate(100, 20), (200, 200))["bar"]
    assert it.matrix.tolist() == [[0, -1, 100], [1, 0, 25], [0, 0, 1]]
    assert it.anchors == {"tip": near(95, 65)}
    assert it.anchor("top_right") == near(100, 65)
    assert np.ravel(it.oriented_box()).tolist() == near(100, 25, 100, 65, 90, 65, 90, 25)
    assert shapely.Polygon(placed(bar.rotate(30)).oriented_box()).area > 800
    with pytest.raises(ValueError, match=r"tipp.*tip"):
        it.anchor("tipp")


def test_masks_and_hits():
    hole = Shape(RING, fill="#000", fill_rule="evenodd").named("ring")
    scene = Scene(Group(square(0, 0, 60).named("card"), hole), (120, 100))
    assert scene["ring"].mask(scale=2).shape == (200, 240)
    assert scene["card"].mask("ink").sum() == 3600
    assert not (scene["card"].mask() & (alpha(hole, (120, 100)) == 1)).any()
    assert [hit.address for hit in scene.hits((25, 50))] == ["ring", "card"]
    assert scene.hit((50, 50)).address == "card"
    assert scene.hit((65, 55)) is None


def test_large_scenes_answer_like_small_ones():
    dots = (square(10 * (i % 50), 10 * (i // 50), 14).named(f"d[{i}]") for i in range(2000))
    scene = Scene(Group(*dots), (600, 600))
    assert scene["d[777]"].box("visible") == near(270, 150, 280, 160)
    assert scene.hit((275, 155)).address == "d[777]"


def test_an_images_ink_is_its_unclear_pixels():
    pixels = np.zeros((4, 8, 4), np.uint8)
    pixels[1:3, 2:4], pixels[1:3, 4:6] = (255, 0, 0, 255), (255, 0, 0, 99)
    scene = Scene(Group(square(0, 0, 80).named("a"), Image(pixels, width=80).named("b")), (99, 99))
    assert scene["b"].bbox == near(20, 10, 60, 30)
    assert scene["a"].shape("visible").area == pytest.approx(6400 - 400)


@pytest.mark.parametrize(
    "make",
    [
        lambda: square(0, 0, 9).scale(1, 0),
        lambda: square(0, 0, 9).transform(Affine(1, 2, 2, 4)),
        lambda: square(0, 0, 9).translate(math.nan),
        lambda: square(0, 0, 9).rotate(math.inf),
        lambda: Path.line((0, 0), (math.inf, 0)),
        lambda: Path.circle(math.nan),
        lambda: svg("M0 0 L NaN 5"),
        lambda: svg("M0 0 L 1e999 5"),
        lambda: Stroke(width=math.nan),
        lambda: Stroke(dash=(0, 0)),
        lambda: Scene(Group(square(0, 0, 9).scale(1e-40)).scale(1e-40), (9, 9)),
        lambda: Scene(square(0, 0, 1e12), (9, 9)),
        lambda: Scene(Group(), (0, 9)),
    ],
)
def test_impossible_geometry_is_refused(make):
    with pytest.raises(ValueError, match=r"singular|finite|path data|beyond"):
        make()
    assert alpha(square(0, 0, 5), (9, 9)).sum() == 25


@pytest.mark.parametrize("far", [6e4, 1e5, 1e6, 1e7])
def test_far_coordinates_never_wrap(far):
    line = Shape(Path.line((-far, 20 - far / 2), (far, 20 + far / 2)), stroke=Stroke(width=4))
    assert alpha(line, (100, 100)).sum() == pytest.approx(400 * math.sqrt(1.25), rel=0.01)
    wedge = Path.polygon([(-far, -far), (far, far), (-far, far)])
    assert alpha(square(0, 0, 100).clipped(wedge), (100, 100)).sum() == pytest.approx(
        5000, rel=0.01
    )


@pytest.mark.parametrize(
    ("data", "box"),
    [
        ("m10,10 20,0 0,20z m5,5 l1e1-2.5e1", (10, -10, 30, 30)),
        ("M 010 05\nL.5.5", (0.5, 0.5, 10, 5)),
        ("M0 0 a10 10 0\n0120 0", (0, -10, 20, 0)),
        ("M0 0 Q10 -20 20 0 T40 0", (0, -10, 40, 10)),
    ],
)
def test_svg_path_data(data, box):
    assert svg(data).bounds() == near(*box)


@pytest.mark.parametrize("data", ["L1 1", "M0 0 L5", "M0 0 X5 5", "hello", "M0 0 A1 1 0 2 0 5 5"])
def test_bad_svg_path_data(data):
    with pytest.raises(ValueError, match="path data"):
        svg(data)


def test_nodes_are_values():
    node = Group(square(0, 0, 5), Text("a")).rotate(10).named("n")
    with pytest.raises(AttributeError):
        node.name = "m"
    assert node.translate(5) != node
    assert len({node, Group(square(0, 0, 5), Text("a")).rotate(10).named("n")}) == 1
    picture = Scene(node, (20, 20)).png()
    assert Scene(pickle.loads(pickle.dumps(node)), (20, 20)).png() == picture


def test_a_deep_tree_needs_no_recursion():
    node = square(0, 0, 5)
    for _ in range(3000):
        node = Group(node).translate(0.01)
    assert node.layout_box == near(30, 0, 35, 5)
    assert placed(node).witness == near(32.5, 2.5)
    assert alpha(node, (50, 9)).sum() == pytest.approx(25, abs=0.1)
    assert Scene(node, (50, 9)).svg().count("</g>") == 3000


def test_an_outline_that_doubles_back_fills_what_is_painted():
    corners = [
        (12.739483425957408, 25.252832752777586),
        (-12.626416376388793, 6.369741712978704),
        (-25.365899802346203, -18.883091039798884),
        (-18.996158089367498, -6.25667466341009),
        (0.11306704956861324, 31.62257446575629),
        (34.750911797461335, -9.611146094252362),
        (-15.754753708093839, 15.867820757662454),
    ]
    shape = Shape(Path.polygon(corners), fill="red", fill_rule="evenodd").translate(50, 50)
    painted = alpha(shape, (100, 100), 2).sum() / 4
    area = Scene(shape.named("shape"), (100, 100))["shape"].shape().area
    assert area == pytest.approx(painted, rel=0.002)


@pytest.mark.parametrize(("width", "expected"), [(13, 21), (3, 1)])
def test_a_thin_line_under_a_thick_one_is_not_its_ground(width, expected):
    thin = Shape(Path.line((20, 0), (20, 40)), stroke=Stroke("#000", 2))
    bar = Shape(Path.line((0, 20), (40, 20)), stroke=Stroke("#000", width)).named("bar")
    scene = Scene(Group(thin, bar), (40, 40))
    assert contrasts([(scene["bar"], (20, 20))]) == pytest.approx([expected])
