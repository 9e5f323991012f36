"""Paths that are combined, measured and crossed."""

import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scenegraph import Affine, Group, Path, Scene, Shape, Text, contrasts, polar
from tests.pixels import alpha

OPERATIONS = {
    "union": np.logical_or,
    "intersection": np.logical_and,
    "difference": np.greater,
}


def turned(path, degrees, about=(0, 0)):
    cos, sin = polar(1, degrees)
    return path.transformed(Affine(cos, sin, -sin, cos).about(about))


def area(path, rule="nonzero"):
    return Scene(Shape(path, fill="red", fill_rule=rule).named("a"), (9, 9))["a"].shape().area


def segments(path):
    return [segment for contour in path.contours for segment in contour.segments]


# On a coarse grid, so that outlines often touch, share corners and run along each other.
points = st.tuples(*[st.integers(2, 6).map(lambda n: 10.0 * n)] * 2)
sizes = st.sampled_from([10, 20])
angles = st.integers(1, 24).map(lambda n: 15 * n)
simple = st.one_of(
    st.builds(lambda r, at, by: turned(Path.circle(r, at), by, at), sizes, points, angles),
    st.builds(lambda at, *more: Path.rect(*at, *more), points, sizes, sizes, st.integers(0, 5)),
    st.builds(Path.polygon, st.lists(points, min_size=3, max_size=6)),
    st.builds(Path.bezier, points, points, points, points),
    st.builds(Path.sector, st.just(20), angles, angles, points, inner=st.sampled_from([0, 10])),
)
paths = st.lists(simple, min_size=1, max_size=2).map(Path.joined)
WAVE = Path.bezier((20, 30), (30, 50), (30, 30), (60, 40))
rules = st.sampled_from(["nonzero", "evenodd"])


@given(paths, paths, rules, rules, st.sampled_from(list(OPERATIONS)))
@example(WAVE, Path.rect(20, 50, 10, 20, 1), "evenodd", "nonzero", "union")
def test_a_combination_fills_the_pixels_that_logic_says(a, b, rule_a, rule_b, operation):
    def painted(path, rule):
        """Four pixels are averaged, since Cairo's own chords stray by a tenth of one."""
        fine = alpha(Shape(path, fill="red", fill_rule=rule), (90, 90), 4)
        return fine.reshape(180, 2, 180, 2).mean(axis=(1, 3))

    one, two = painted(a, rule_a), painted(b, rule_b)
    sure = (one % 1 == 0) & (two % 1 == 0)
    result = getattr(a, operation)(b, (rule_a, rule_b))
    for rule in ("nonzero", "evenodd"):
        error = painted(result, rule) - OPERATIONS[operation](one > 0.5, two > 0.5)
        assert abs(error[sure]).max() < 0.1


@given(paths, paths)
@example(Path.sector(20, 150, 45, (50, 40)), Path.sector(20, 180, 15, (40, 40)))
@example(Path.sector(20, 150, 45, (50, 40)), Path.sector(20, 225, 45, (30, 50), inner=10))
def test_what_was_added_can_be_taken_away_without_leaving_hairs(a, b):
    again, direct = a.union(b).difference(b), a.difference(b)
    assert again.length == pytest.approx(direct.length, abs=0.3)
    assert again.bounds() == pytest.approx(direct.bounds(), abs=0.05)


@pytest.mark.parametrize("radius", [1e-4, 1, 50, 1e5])
@pytest.mark.parametrize("far", [0, 1e6])
def test_a_lens_has_the_box_worked_out_by_hand_and_stays_curved(radius, far):
    lens = Path.circle(radius, (far, 0)).intersection(Path.circle(radius, (far + 1.2 * radius, 0)))
    box = far + 0.2 * radius, -0.8 * radius, far + radius, 0.8 * radius
    assert lens.bounds() == pytest.approx(box, rel=0, abs=min(0.05, 1e-4 * radius))
    assert [len(segment) for segment in segments(lens)] == [3] * 8


def test_a_small_shape_is_cut_exactly_by_a_huge_one():
    half = Path.rect(99_999.99, -0.01, 0.02, 0.02).intersection(Path.circle(100_000))
    assert half.bounds() == pytest.approx((99_999.99, -0.01, 100_000, 0.01), rel=0, abs=1e-6)


def test_holes_and_fill_rules():
    ring = Path.circle(20).difference(Path.circle(10))
    assert area(ring) == area(ring, "evenodd") == pytest.approx(300 * math.pi, rel=1e-3)
    nested, right = Path.circle(20) + Path.circle(10), Path.rect(0, -30, 30, 60)
    assert area(nested.intersection(right)) == pytest.approx(200 * math.pi, rel=1e-3)
    assert area(nested.intersection(right, "evenodd")) == pytest.approx(150 * math.pi, rel=1e-3)


def test_shapes_that_touch():
    square, beside, corner = (Path.rect(x, y, 10, 10) for x, y in ((0, 0), (10, 0), (10, 10)))
    assert sorted(segments(square.union(beside))) == sorted(segments(Path.rect(0, 0, 20, 10)))
    assert len(square.union(corner).contours) == 2
    assert len(square.difference(Path.circle(5, (5, 5))).contours) == 4
    assert square.intersection(beside) == square.intersection(corner) == Path()


def test_empty_results_and_operands():
    disc = Path.circle(10)
    for nothing in (disc.difference(turned(disc, 7)), disc.intersection(Path()), Path() + Path()):
        assert nothing.union(nothing).bounds() is None and nothing.length == 0
    assert Path().union(disc).bounds() == pytest.approx((-10, -10, 10, 10))
    assert disc.intersection(Path.line((-20, 0), (20, 0))) == Path()


def test_letters_can_be_cut_from_a_plate():
    letters, plate = Text("Bag", 40).path, Path.rect(-5, -40, 100, 60)
    assert area(plate.difference(letters)) == pytest.approx(6000 - area(letters), abs=0.5)


def test_lengths():
    assert Path.rect(0, 0, 3, 4).length == pytest.approx(14)
    assert Path.from_svg("M0 0l3 4M50 0v2").length == pytest.approx(7)
    assert Path.circle(100).length == pytest.approx(200 * math.pi, abs=1e-3)
    parabola = math.sqrt(5) / 2 + math.asinh(2) / 4  # y = x² from 0 to 1
    assert Path.bezier((0, 0), (0.5, 0), (1, 1)).length == pytest.approx(parabola, abs=1e-7)
    assert Path.bezier((0, 0), (10, 0), (0, 0)).length == pytest.approx(10)  # out to 5, and back


@given(st.floats(-400, 800))
def test_distances_round_a_circle_are_angles(degrees):
    circle, distance = Path.circle(50), 50 * math.radians(degrees)
    assert circle.point_at(distance) == pytest.approx(polar(50, degrees), abs=1e-3)
    assert circle.tangent_at(distance) == pytest.approx(polar(1, degrees + 90), abs=1e-4)


def test_distances_along_an_open_path():
    bent = Path.from_svg("M0 0C0 0 0 0 10 0V5")  # the curve starts slowly
    assert bent.point_at(4) == pytest.approx((4, 0))
    assert bent.point_at(bent.length) == pytest.approx((10, 5))
    assert [bent.tangent_at(d) for d in (0, 10.001, 15)] == [(1, 0), (0, 1), (0, 1)]
    for distance in (-1, 16, math.nan):
        with pytest.raises(ValueError, match="a path 15 long"):
            bent.point_at(distance)
    with pytest.raises(ValueError, match="no length"):
        Path().tangent_at(0)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Path.line((-20, 6), (20, 6)), Path.circle(10), [(-8, 6), (8, 6)]),
        (Path.line((20, 6), (-20, 6)), Path.circle(10), [(8, 6), (-8, 6)]),
        (Path.circle(10), Path.circle(10, (12, 0)), [(6, 8), (6, -8)]),
        (Path.circle(10), Path.circle(5, (9, 12)), [(6, 8)]),
        (Path.circle(10), Path.circle(5, (3, 4)), [(6, 8)]),
        (Path.line((0, 0), (9, 9)), Path.rect(2, 2, 3, 3), [(2, 2), (5, 5)]),
        (Path.line((9, 2), (0, 2)), Path.rect(2, 2, 3, 3), [(5, 2), (2, 2)]),
        (Path.from_svg("M0 0H9V9"), Path.line((0, 9), (5, 4)), []),
        (Path.circle(10), turned(Path.circle(10), 7), []),
        (
            Path.bezier((0, -1), (1, 5), (2, -5), (3, 1)),  # y = 32t³ - 48t² + 18t - 1
            Path.line((0, 0), (3, 0)),
            [(1.5 - 0.75 * math.sqrt(3), 0), (1.5, 0), (1.5 + 0.75 * math.sqrt(3), 0)],
        ),
    ],
)
def test_crossings_come_once_each_and_in_order(a, b, expected):
    assert a.crossings(b) == [pytest.approx(point, abs=1e-3) for point in expected]


def test_mistakes_name_the_right_call():
    for wrong in ("M0 0 L10 10", "", [(0, 0), (1, 1)]):
        with pytest.raises(TypeError, match=r"Path\.from_svg.*Path\.polyline"):
            Path(wrong)
    with pytest.raises(TypeError, match=r"not Shape; .* \.path"):
        Path.circle(1).union(Shape(Path.circle(2)))
    with pytest.raises(ValueError, match="fill rule"):
        Path.circle(1).union(Path.circle(2), "odd")


def test_huge_and_tangled_paths_are_refused():
    with pytest.raises(ValueError, match="limit of 50,000"):
        Path.polyline((i, i % 2) for i in range(50_002)).union(Path())
    star = Path.polygon(polar(100, 179.9 * i) for i in range(1500))
    with pytest.raises(ValueError, match="too tangled"):
        star.union(Path())


def test_numpy_s_numbers_serve_as_coordinates():
    x = np.float64(10)
    plate = Shape(Path.polygon([(0, 0), (40, 0), (41, 40), (0, 40)]), fill="#000").translate(x, x)
    dot = Shape(Path.circle(x / 5), fill="#fff").translate(2 * x, 2 * x).named("dot")
    scene = Scene(Group(plate, dot), (60, 60))
    assert contrasts([(scene["dot"], (2 * x, 2 * x))]) == [pytest.approx(21)]
    lens = Path.circle(x).intersection(Path.circle(x).transformed(Affine(e=1.2 * x, f=x / 1e3)))
    assert lens.bounds() == pytest.approx((2, -8, 10, 8), abs=0.05)
