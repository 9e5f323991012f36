"""Geared hands, dials that turn opposite ways, and rolling drums."""

import math
from fractions import Fraction

import pytest

import graticule
from graticule.authoring import View
from scenegraph import Scene
from scenes import Instrument, Theme
from scenes.instruments import designs
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.worked import worked


def drawn(it):
    return Scene.around(it.draw(Theme(1)), margin=10)


def bearing(scene, hand):
    """Degrees clockwise from the top."""
    (x0, y0), (x1, y1) = (scene[f"**/{hand}"].anchor(name) for name in ("pivot", "tip"))
    return math.degrees(math.atan2(x1 - x0, y0 - y1)) % 360


def solution(it):
    return " ".join(step.text for step in worked(Roles(it)))


def with_seconds(time):
    return Instrument("clock", time, design="wall", range=designs("clock")["wall"].ranges[1])


def test_a_clocks_slow_hands_move_with_its_fast_ones():
    scene = drawn(with_seconds("03:20:30"))
    hands = (bearing(scene, f"hands/{name}_hand") for name in ("hour", "minute", "second"))
    assert [*hands] == pytest.approx([100.25, 123, 180])


@pytest.mark.parametrize("design", designs("clock"))
def test_the_hour_hand_is_short_and_shows_under_the_minute_hand(design):
    pins = {"instrument_type": "clock", "design": design, "reading": "12:00"}
    scene = graticule.generate(
        "task_instruments__analog_instrument__read_instrument", 1, params=pins
    ).scene
    hour, minute = scene["**/hour_hand"], scene["**/minute_hand"]
    lengths = [math.dist(hand.anchor("pivot"), hand.anchor("tip")) for hand in (hour, minute)]
    assert lengths[0] < 0.76 * lengths[1]
    assert hour.shape("visible").area > 0.25 * hour.shape().area
    assert scene["**/hours/tick[0]"].bbox.center[0] == pytest.approx(hour.anchor("pivot")[0])


def test_a_time_is_cut_short_only_when_seconds_show():
    assert solution(with_seconds("12:59:48")).endswith("12:59.")
    rounded = solution(Instrument("clock", "12:59:48", design="mantel"))
    assert "the hour is 12" in rounded and rounded.endswith("01:00.")


def test_a_thirty_second_stopwatch_turns_twice_a_minute():
    scene = drawn(Instrument("stopwatch", 100, design="sports"))
    assert bearing(scene, "pointer") == pytest.approx(120)  # 10 s into its fourth turn
    assert bearing(scene, "counter_hand") == pytest.approx(40)  # 100 s of 900


def test_a_revolution_counter_runs_against_the_long_hand():
    scene = drawn(Instrument("dial_indicator", 2.25, design="plunger"))
    assert bearing(scene, "pointer") == pytest.approx(90)
    assert bearing(scene, "counter_hand") == pytest.approx(360 - 81)


def test_a_balanced_dial_reads_minus_to_the_left():
    scene = drawn(Instrument("dial_indicator", -0.2, design="lever"))
    assert bearing(scene, "pointer") == pytest.approx(270)


def test_neighbouring_electricity_dials_turn_opposite_ways():
    scene = drawn(Instrument("electricity_meter", 12345, design="socket"))
    expected = [44.442, 360 - 84.42, 124.2, 360 - 162, 180]
    assert [bearing(scene, f"hand[{i}]") for i in range(5)] == pytest.approx(expected)


@pytest.mark.parametrize("part", ["0", "0.89", "0.92", "0.98"])
@pytest.mark.parametrize(
    ("kind", "design"), [("water_meter", "bulk"), ("electricity_meter", "drum")]
)
def test_drums_carry_in_the_last_tenth_and_are_read_as_the_lower_number(kind, design, part):
    it = Instrument(kind, 1299 + Fraction(part), design=design)
    scene = drawn(it)
    rolling = [len(scene.select(f"**/drum[{power}]/numeral[*]")) > 1 for power in range(4)]
    assert rolling == [float(part) > 0.9] * 3 + [False]
    assert measured(View(scene), it.readouts) == pytest.approx(1299 + float(part), abs=0.005)
    assert "The reading is 1299 + " in solution(it)
