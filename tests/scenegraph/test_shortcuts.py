"""What is settled by arithmetic, to save making polygons, agrees with the polygons."""

import io
import random

import numpy as np
import PIL.Image
import pytest
import shapely
import shapely.affinity

from scenegraph import Affine, Box, Group, Image, Path, Scene, Shape, Stroke
from scenegraph.geometry import probing, stroking

PATHS = {
    "rectangle": Path.rect(5, 8, 30, 20),
    "card": Path.rect(5, 8, 30, 20, 6),
    "circle": Path.circle(12, (20, 20)),
    "line": Path.line((6, 30), (33, 9)),
    "grid": Path.from_svg("M5 10H35M5 20H35M12 5V35M28 5V35"),
    "zigzag": Path.polyline([(5, 30), (14, 8), (20, 30), (35, 26)]),
    "hook": Path.from_svg("M5 30V12Q20 0 34 14"),
}
PENS = [
    Stroke(width=5),
    Stroke(width=5, cap="square", join="bevel"),
    Stroke(width=5, cap="round", join="round"),
    Stroke(width=5, dash=(6, 4)),
]


def outline(path, pen):
    pieces = stroking.outline(path, pen, 0.001)
    return shapely.union_all([shapely.make_valid(shapely.Polygon(piece.ring)) for piece in pieces])


@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize("name", PATHS)
def test_a_stroke_holds_the_points_and_fills_the_box_of_its_outline(name, pen):
    path, shape = PATHS[name], outline(PATHS[name], pen)
    points = np.random.default_rng(1).uniform(0, 40, (300, 2))
    clear = shapely.distance(shape.boundary, shapely.points(points)) > 0.15
    for point in points[clear].tolist():
        assert probing.on_stroke(path, pen, point, Affine()) == shapely.contains_xy(shape, *point)
    turned = shapely.affinity.rotate(shape, 25, origin=(0, 0))
    placed = Scene(Shape(path, stroke=pen).rotate(25), (99, 99)).placements[0]
    assert placed.bbox == pytest.approx(turned.bounds, abs=0.01)


@pytest.mark.parametrize("name", ["rectangle", "card", "circle"])
def test_a_box_is_inside_a_rounded_shape_or_outside_it_or_on_its_edge(name):
    shape, rng = shapely.Polygon(PATHS[name].flattened(1e-5)[0]), random.Random(2)
    for _ in range(300):
        x, y, w, h = rng.uniform(0, 40), rng.uniform(0, 40), rng.uniform(0, 5), rng.uniform(0, 5)
        box = shapely.box(x - w, y - h, x + w, y + h)
        expected = 1 if shape.contains(box) else 0 if shape.disjoint(box) else None
        assert PATHS[name]._winding((x, y), (w, h)) == expected


def test_a_box_and_a_turned_box_share_the_area_that_their_polygons_do():
    rng = random.Random(4)
    for _ in range(300):
        box = Box(-rng.uniform(0, 9), -rng.uniform(0, 9), rng.uniform(0, 9), rng.uniform(0, 9))
        corners = Affine(*(rng.uniform(-2, 2) for _ in range(6))).map(Box(1, 2, 9, 4).corners)
        expected = shapely.box(*box).intersection(shapely.Polygon(corners)).area
        assert probing.shared_area(box, corners) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("cover", "shown"),
    [
        (Shape(Path.rect(0, 0, 50, 99), fill="#000"), 0.5),
        (Shape(Path.circle(5, (50, 15)), fill="#000"), 1 - 25 * np.pi / 800),
        (Shape(Path.polygon([(10, 10), (90, 10), (10, 20)]), fill="#000"), 0.5),
        (Shape(Path.line((0, 0), (99, 99)), stroke=Stroke(width=6)), 1 - 6 * 2**0.5 / 80),
        (Shape(Path.line((0, 15), (99, 15)), stroke=Stroke(width=12, dash=(5, 5))), 0.5),
        (Shape(Path.from_svg("M10 0V99M30 0V99M90 0V99"), stroke=Stroke(width=20)), 0.5),
        (Shape(Path.rect(0, 0, 99, 99), fill="#0008"), 1),
        (Shape(Path.rect(0, 0, 99, 99), fill="#000"), 0),
    ],
)
def test_enough_of_a_node_shows_just_when_its_share_says_so(cover, shown):
    bar = Shape(Path.rect(5, 5, 40, 5), fill="#c00").scale(2).named("bar")
    for share in (0.1, 0.45, 0.55, 0.88, 0.92):
        assert Scene(Group(bar, cover), (99, 99))["bar"]._shows_over(share) == (shown > share)


@pytest.mark.parametrize(
    ("data", "rule", "right"),
    [
        ("M0 0H10V10H0ZM10 0H20V10H10Z", "nonzero", 20),
        ("M0 0H10V10H0ZM20 0H30V10H20ZM20 0V10H30V0Z", "nonzero", 10),  # one undoes the other
        ("M0 0H10V10H0ZM20 0H30V10H20ZM20 0H30V10H20Z", "evenodd", 10),
        ("M0 0H10V10H0ZM20 0H30V10H20ZM20 0H30V10H20Z", "nonzero", 30),
        ("M0 0H10V5H30H10V10H0Z", "nonzero", 10),  # a spike
        ("M0 0H10C40 0 40 0 10 0V10H0Z", "nonzero", 10),  # a flat curve that doubles back
        ("M0 0H10V10H0ZM20 0L30 10", "nonzero", 10),
    ],
)
def test_a_fill_reaches_as_far_as_its_outline_has_area(data, rule, right):
    shape = Shape(Path.from_svg(data), fill="#000", fill_rule=rule)
    assert Scene(shape, (99, 99)).placements[0].bbox == pytest.approx((0, 0, right, 10))


def test_the_box_of_a_sliver_between_a_curve_and_a_clip_is_exact():
    # A parabola that rises 0.01 px above a line, which it therefore meets 10 px to each side.
    arch = Path.bezier((-300, 8.99), (0, -9.01), (300, 8.99))
    cap = Shape(arch, fill="#000").clipped(Path.rect(-400, -9, 800, 9)).translate(50, 50)
    assert Scene(cap, (99, 99)).placements[0].bbox == pytest.approx((40, 49.99, 60, 50), abs=0.05)


@pytest.mark.parametrize("size", [(1, 1), (3, 5), (13, 7), (701, 403)])
@pytest.mark.parametrize("speckled", [0, 0.01, 1])
def test_a_png_is_lossless_however_few_of_its_pixels_change(size, speckled):
    rng = np.random.default_rng(3)
    pixels = rng.integers(0, 256, (*size[::-1], 3), np.uint8)
    pixels[rng.random(size[::-1]) >= speckled] = 250, 240, 7
    png = Scene(Image(pixels), size).png()
    assert np.array_equal(PIL.Image.open(io.BytesIO(png)), pixels)
