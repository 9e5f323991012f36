"""The conventions of weather, vehicle and aircraft dials."""

import math

import pytest

from scenes import Instrument, Theme, page


def drawn(kind, reading, **more):
    return page(Instrument(kind, reading, **more), Theme(1))


def bearing(scene, role, anchor="probe", pivot="pointer"):
    """Degrees clockwise from twelve o'clock, about a needle's pivot."""
    x0, y0 = scene[f"**/{pivot}"].anchor("pivot")
    x1, y1 = scene[f"**/{role}"].anchor(anchor)
    return math.degrees(math.atan2(x1 - x0, y0 - y1)) % 360


def test_an_altimeters_hands_are_geared_ten_to_one():
    scene = drawn("altimeter", 12_500, design="three pointers")
    angles = [bearing(scene, f"hand[{w}]", pivot="hand[100]") for w in (10_000, 1000, 100)]
    assert angles == pytest.approx([45, 90, 180])


def test_an_altimeters_drums_count_whole_thousands():
    scene = drawn("altimeter", 23_750, design="drum")
    digits = [scene[f"**/drums/drum[{power}]/*"].node.text for power in (1, 0)]
    assert digits == ["2", "3"]
    assert bearing(scene, "hand[100]", pivot="hand[100]") == pytest.approx(270)


def test_a_barometers_set_pointer_keeps_off_the_needle():
    scene = drawn("barometer", 975, design="ship", setting=0.25)  # both a quarter of the way
    assert abs(bearing(scene, "set_pointer") - bearing(scene, "pointer")) > 10


@pytest.mark.parametrize(
    ("kind", "design", "reading", "unit", "tick"),
    [
        ("barometer", "ship", 1015.92, "hPa", "other_scale[inHg]/tick[30]"),
        ("speedometer", "car", 62.137, "mph", "other_scale[km per h]/tick[100]"),
        ("airspeed_indicator", "two scales", 86.898, "kn", "other_scale[mph]/tick[100]"),
        ("dial_thermometer", "process", 212, "°F", "other_scale[°C]/tick[100]"),
    ],
)
def test_the_needle_shows_the_same_quantity_on_both_scales(kind, design, reading, unit, tick):
    scene = drawn(kind, reading, design=design, unit=unit)
    assert bearing(scene, "pointer") == pytest.approx(bearing(scene, tick, "start"), abs=0.05)


def test_a_tachometer_prints_thousands():
    scene = drawn("tachometer", 3000, design="car")
    assert scene["**/scale/numeral[3000]"].node.text == "3"
    assert scene["**/legend[unit]"].node.text == "×1000 rpm"


def test_an_upright_fuel_gauge_is_full_at_the_top():
    scene = drawn("fuel_gauge", 0.5, design="quadrant")
    full, empty = (scene[f"**/scale/numeral[{value}]"] for value in (1, 0))
    assert (full.node.text, empty.node.text) == ("F", "E")
    assert full.bbox.y1 < empty.bbox.y0
    assert bearing(scene, "pointer") == pytest.approx(90)


def test_a_hair_hygrometers_scale_closes_up_in_damp_air():
    scene = drawn("hygrometer", 50, design="hair")
    assert bearing(scene, "pointer") == pytest.approx(0.625 * 270 - 135)
