import math
from fractions import Fraction

import pytest

from graticule.authoring import Legible, VernierReader, View
from scenes import Caliper, Instrument, Theme, page
from scenes.instruments import designs
from scenes.reading.evidence import check


def drawn(kind, design, place, reading, setting=0):
    own = designs(kind)[design].ranges[place]
    return page(Instrument(kind, reading, design=design, range=own, setting=setting), Theme(2))


def root(scene, role):
    return scene[f"**/{role}"].anchor("start")


@pytest.mark.parametrize(
    ("design", "count", "reading", "index", "mm"),
    [
        ("workshop", "0.05", "23.35", 7, 30),  # 23.35 + 7 × 0.95
        ("toolroom", "0.05", "23.85", 17, 57),  # 23.85 + 17 × 1.95
        ("toolroom", "0.02", "8.62", 31, 39),  # 8.62 + 31 × 0.98
    ],
)
def test_one_tick_of_a_fine_vernier_lines_up(design, count, reading, index, mm):
    caliper = Caliper(Fraction(reading), Fraction(count), design=design)
    scene = page(caliper, Theme(1))
    sliding, fixed = (
        scene[role].anchor("start") for role in (caliper.vernier_tick(index), caliper.main_tick(mm))
    )
    assert sliding == pytest.approx(fixed)
    following = scene[caliper.vernier_tick(index + 1)].anchor("start")
    ticks = scene.select(caliper.main_tick())
    assert min(math.dist(following, tick.anchor("start")) for tick in ticks) > 1.99


@pytest.mark.parametrize("count", [0.1, 0.05, 0.02])
@pytest.mark.parametrize("error", [-0.3, 0, 0.4])
def test_a_zero_error_shifts_both_views_and_not_the_jaws(count, error):
    caliper = Caliper(Fraction("19.8"), count, error)
    scene = page(caliper, Theme(5))
    view = View(scene)
    for closed, shown in ((False, 19.8 + error), (True, error)):
        roles = caliper.main_tick(closed=closed), caliper.vernier_tick(closed=closed)
        assert VernierReader(*roles, "mm").measure(view) == pytest.approx(shown)
    assert not check(map(Legible, caliper.counted_marks()), scene).faults()
    jaws = [scene[f"**/overview/{part}"] for part in ("beam", "slider")]
    gap = jaws[1].anchor("jaw_face")[0] - jaws[0].anchor("jaw_face")[0]
    assert gap / jaws[0].affine.a == pytest.approx(19.8)


@pytest.mark.parametrize("bad", [{"least_count": 0.25}, {"zero_error": 1}, {"design": "digital"}])
def test_a_caliper_that_nobody_makes_is_refused(bad):
    with pytest.raises(ValueError, match=", not "):
        Caliper(Fraction(5), **bad)


def test_a_dial_caliper_turns_once_in_a_tenth_of_an_inch():
    scene = drawn("dial_caliper", "machinist", 0, 1.225)
    (x, y), tip = (scene["**/pointer"].anchor(name) for name in ("pivot", "tip"))
    assert tip[0] > x and tip[1] == pytest.approx(y)
    low, high = (root(scene, f"main_scale/tick[{v}]")[0] for v in (1.2, 1.3))
    assert scene["**/edge"].anchor("probe")[0] == pytest.approx(0.75 * low + 0.25 * high)


@pytest.mark.parametrize(
    ("place", "reading", "setting", "passed", "hidden", "aligned"),
    [(0, 7.72, 0, 7.5, 8, 22), (1, 7.03, 0, 6.5, 7, 48)],  # the second reads 0.05 mm low
)
def test_a_micrometers_sleeve_and_thimble_agree(place, reading, setting, passed, hidden, aligned):
    scene = drawn("micrometer", "screw gauge", place, reading, setting)
    x, y = root(scene, f"thimble/tick[{aligned}]")
    before, after = (root(scene, f"reading/sleeve/tick[{v}]") for v in (passed, hidden))
    assert y == pytest.approx(before[1])
    assert (x - before[0]) / (after[0] - before[0]) == pytest.approx(aligned / 50)
    assert root(scene, f"thimble/tick[{aligned + 1}]")[1] < y
    if place:
        datum = scene["**/zero_check/datum"].anchor("probe")
        assert root(scene, "closed_thimble/tick[-5]")[1] == pytest.approx(datum[1])


@pytest.mark.parametrize("setting", [0, 0.5, 0.99])
def test_an_object_away_from_zero_is_as_long_as_the_reading(setting):
    scene = drawn("ruler", "wooden", 4, 7.3, setting)
    zero, ten = (root(scene, f"scale/tick[{v}]")[0] for v in (0, 10))
    box = scene["**/object"].bbox
    assert box.width == pytest.approx(0.73 * (ten - zero), abs=0.1)
    assert box.x0 > zero + 0.05 * (ten - zero)


@pytest.mark.parametrize(("setting", "side"), [(0.2, -1), (0.7, 1)])
def test_an_angle_opens_from_either_side_of_two_opposed_scales(setting, side):
    scene = drawn("protractor", "school", 0, 60, setting)
    x, y = scene["**/arm"].affine((0, 0))
    base, arm = (scene[f"**/{name}"].anchor("probe") for name in ("base", "arm"))
    assert (base[0] - x) * side > 0 and base[1] == pytest.approx(y)
    assert (y - arm[1]) / (arm[0] - x) == pytest.approx(side * math.sqrt(3))
    for numeral in ("scale/numeral[60]", "other_scale/numeral[120]"):
        u, v = scene[f"**/{numeral}"].affine((0, 0))
        assert (y - v) / (u - x) == pytest.approx(side * math.sqrt(3))
