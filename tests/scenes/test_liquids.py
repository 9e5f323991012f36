"""Conventions of instruments that hold a liquid."""

import math
from fractions import Fraction

import pytest

from scenegraph import Scene
from scenes import Instrument, Theme
from scenes.instruments import designs
from scenes.instruments.parts.vessels import Profile


def drawn(kind, reading, **pins):
    return Scene.around(Instrument(kind, reading, **pins).draw(Theme(3)), margin=4)


def tick(scene, value, scale="scale"):
    return scene[f"**/{scale}/tick[{value}]"].anchor("start")


def test_water_is_read_at_the_bottom_of_its_meniscus():
    scene = drawn("graduated_cylinder", 40, design="hexagonal foot")
    level, (_, y) = scene["**/level"].box("path"), tick(scene, 40)
    assert level.y1 == pytest.approx(y, abs=0.05) and level.y0 < y - 5
    assert scene["**/liquid"].bbox.y0 == pytest.approx(level.y0, abs=0.1)
    middle = level.center[0]
    assert "liquid" in scene.hit((middle, y + 2)).address
    assert "liquid" not in scene.hit((middle, y - 2)).address


def test_mercury_is_read_at_the_top_of_its_meniscus():
    scene = drawn("manometer", 100, design="well", unit="mmHg")
    level, (_, y) = scene["**/level"].box("path"), tick(scene, 100)
    assert level.y0 == pytest.approx(y, abs=0.05) and level.y1 > y + 5


def test_a_cone_holds_an_eighth_of_its_volume_at_half_its_height():
    law = Profile("M200 -400 L0 0").law(80, 400)
    assert [law(10), law(80)] == pytest.approx([0.5, 1], abs=1e-3)


def test_a_tapered_cup_has_its_marks_where_a_frustum_holds_them():
    scene = drawn("measuring_cup", 15, design="medicine")
    # Radii of 190 px at the floor and 275 px at 640 px up; 30 mL stands 490 px deep.
    slope = 85 / 640
    full = 190 + 490 * slope
    half = ((190**3 + full**3) / 2) ** (1 / 3)
    assert tick(scene, 15)[1] - tick(scene, 30)[1] == pytest.approx((full - half) / slope, abs=0.1)


def test_freezing_is_level_on_both_scales():
    scene = drawn("thermometer", 20, design="wall", unit="°C")
    assert tick(scene, 0)[1] == pytest.approx(tick(scene, 32, "other_scale[°F]")[1])


def test_the_mark_at_normal_is_at_98_6_fahrenheit():
    scene = drawn("clinical_thermometer", 101, design="oral", unit="°F")
    assert scene["**/normal"].bbox.center[0] == pytest.approx(tick(scene, 98.6)[0])


@pytest.mark.parametrize("design", designs("burette"))
def test_a_burette_counts_downwards(design):
    scene = drawn("burette", 2.5, design=design)
    assert tick(scene, 2)[1] < scene["**/level"].box("path").y1 < tick(scene, 3)[1]


def test_a_section_of_a_burette_is_not_centred_on_the_reading():
    scenes = (drawn("burette", 20.5, design="broken", setting=Fraction(i, 5)) for i in range(5))
    assert len({round(scene["**/level"].bbox.y1) for scene in scenes}) == 5


def test_a_syringe_is_read_at_the_ring_and_not_the_tip():
    scene = drawn("syringe", 10, design="luer lock")
    (x, y), seal = tick(scene, 10), scene["**/seal"]
    ring = [v for u, v in seal.shape().exterior.coords if u < x + 1]
    assert max(ring) == pytest.approx(y, abs=0.05) and seal.bbox.y1 > y + 20


@pytest.mark.parametrize("reading", [0, 12, 40])
def test_one_limb_of_a_u_tube_falls_as_far_as_the_other_rises(reading):
    scene = drawn("manometer", reading, design="u-tube", unit="cmH₂O")
    high, low = (scene[f"**/{name}"].box("path").y1 for name in ("higher", "lower"))
    centimetre = math.dist(tick(scene, 0), tick(scene, 1))
    assert low - high == pytest.approx(reading * centimetre, abs=0.05)
    assert (low + high) / 2 == pytest.approx(tick(scene, 20)[1], abs=0.05)
