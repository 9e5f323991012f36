import math

import pytest

from scenes import Instrument, Theme, page
from scenes.instruments import designs


def drawn(kind, design, reading, tag=None):
    ranges = designs(kind)[design].ranges
    own = next(r for r in ranges if tag in (None, r.tag, str(r)))
    it = Instrument(kind, reading, design=design, range=own)
    return page(it, Theme(1))


def bearing(start, end):
    """Degrees clockwise from straight up."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def needle(scene):
    pointer = scene["**/pointer"]
    return bearing(pointer.anchor("pivot"), pointer.anchor("tip"))


def x_of(scene, role):
    return scene[f"**/{role}"].bbox.center[0]


@pytest.mark.parametrize(
    ("tag", "reading", "share"),
    [
        ("Ω×1", 0, 1),
        ("Ω×10", 200, 1 / 2),
        ("Ω×1k", 60_000, 1 / 4),
        ("2.5 V", 0.5, 1 / 5),
        ("1000 V", 750, 3 / 4),
    ],
)
def test_a_multimeter_swings_by_the_current_through_it(tag, reading, share):
    scene = drawn("multimeter", "handheld", reading, tag)
    assert needle(scene) == pytest.approx(85 * (share - 0.5))
    assert scene["**/legend[range]"].node.text == tag


@pytest.mark.parametrize("design", ["handheld", "bench"])
def test_a_rotary_switch_points_at_its_range(design):
    for own in designs("multimeter")[design].ranges:
        scene = drawn("multimeter", design, 0, own.tag)
        mark = scene["**/selector/mark"]
        axle, label = mark.affine((0, 0)), scene["**/legend[range]"].bbox.center
        off = bearing(axle, mark.anchor("probe")) - bearing(axle, label)
        assert abs((off + 180) % 360 - 180) < 9


def test_a_slide_switch_stands_under_its_range():
    scene = drawn("multimeter", "slide", 0, "5 mA")
    assert x_of(scene, "selector/mark") == pytest.approx(x_of(scene, "legend[range]"), abs=3)


def test_a_classroom_meter_swings_alike_at_a_fifth_of_the_current_on_its_low_range():
    high = drawn("ammeter", "classroom", 2, "-1 to 3 A")
    low = drawn("ammeter", "classroom", 0.4, "-0.2 to 0.6 A")
    assert needle(high) == pytest.approx(22) == needle(low)
    assert low["**/legend[range]"].node.text == "0.6 A"


def test_a_sound_level_is_the_switch_plus_the_needle():
    scene = drawn("sound_level_meter", "handheld", 80, "90")
    assert needle(scene) == pytest.approx(-39)  # −10, at the left end
    assert x_of(scene, "switch/mark") == pytest.approx(x_of(scene, "ranges/tick[90]"))


def test_a_bathroom_scale_brings_kilograms_and_pounds_to_the_line_together():
    scene = drawn("bathroom_scale", "window", 45.359237, "0 to 130 kg/lb")
    assert x_of(scene, "other_scale[lb]/tick[100]") == pytest.approx(x_of(scene, "index"))


def test_a_flat_card_counts_up_to_the_right_and_a_drum_to_the_left():
    card, drum = (drawn("compass", design, 0) for design in ("marine", "drum"))
    assert x_of(card, "tick[350]") < x_of(card, "index") < x_of(card, "tick[10]")
    assert x_of(drum, "tick[10]") < x_of(drum, "index") < x_of(drum, "tick[350]")


def test_a_pocket_compass_reads_clockwise_from_north():
    assert needle(drawn("compass", "pocket", 270)) == pytest.approx(-90)
