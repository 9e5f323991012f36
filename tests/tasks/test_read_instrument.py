import json
import math
import pickle
from collections import Counter
from fractions import Fraction
from statistics import fmean

import numpy as np
import pytest

import graticule
from graticule.auditing import instance
from graticule.grading.aliases import instrument_types, unit_name
from graticule_catalogue.instruments.analog_instrument.reading import read_instrument
from scenegraph import Group, Scene
from scenes import INSTRUMENT_TYPES, Instrument, Rng, Theme
from scenes.instruments import decades, designs, dial
from scenes.parts.pointers import Pointer
from tests import instrument_checks
from tests.effort import LONG

DESIGNS = [(kind, name) for kind in INSTRUMENT_TYPES for name in designs(kind)]
every_type = pytest.mark.parametrize("kind", INSTRUMENT_TYPES)
# Each unit in one of its kind, from a table of constants.
SIZES = {"psi": 6894.757, "bar": 1e5, "hPa": 100, "kPa": 1e3, "MPa": 1e6, "kgf/cm²": 98066.5}
SIZES |= {"mmHg": 133.3224, "inHg": 3386.389, "mph": 1.609344, "km/h": 1, "kn": 1.852}
SIZES |= {"g": 1, "kg": 1e3, "oz": 28.34952, "lb": 453.5924, "st": 6350.293, "N": 101.9716}
SIZES |= {"Pa": 1, "mmH₂O": 9.80665, "cmH₂O": 98.0665, "inH₂O": 249.0889, "cmHg": 1333.224}
SIZES |= {"mm": 1, "cm": 10, "in": 25.4, "mL": 1, "L": 1e3, "fl oz": 29.57353, "cup": 236.5882}
SIZES |= {
    "tank": 1,
    "%": 0.01,
    "Ω": 1,
    "kΩ": 1e3,
    "V": 1,
    "mV": 1e-3,
    "A": 1,
    "mA": 1e-3,
    "µA": 1e-6,
    "s": 1,
    "min": 60,
}


def problems(kind, count=400, level=None):
    return [
        read_instrument.problem(seed, level, {"instrument_type": kind}) for seed in range(count)
    ]


def test_there_are_forty_types_that_the_grader_knows_each_in_three_designs_or_more():
    assert sorted(INSTRUMENT_TYPES) == sorted(instrument_types()) and len(INSTRUMENT_TYPES) == 40
    assert min(Counter(kind for kind, _ in DESIGNS).values()) >= 3
    ranges = [own for kind, name in DESIGNS for own in designs(kind)[name].ranges]
    units = {scale.unit for own in ranges for scale in (own.scale, *own.others)}
    assert {unit_name(unit) for unit in units} == units


@pytest.mark.parametrize(("kind", "design"), DESIGNS)
def test_a_design_is_sound_and_is_reread_and_reads_back_from_pixels(kind, design):
    ranges = designs(kind)[design].ranges
    for own in ranges if LONG else [Rng(kind, design).choice(ranges)]:
        for item in instrument_checks.items(kind, design, own, 6 if LONG else 1, seed=LONG):
            assert not list(instrument_checks.faults(item)), item.request
    assert not list(instrument_checks.room_faults(kind, design, ranges if LONG else ranges[-1:]))


def reread(**pins):
    return " ".join(instance.reread(graticule.generate(read_instrument, 0, params=pins)))


def test_the_reread_reports_a_needle_that_is_half_a_division_off(monkeypatch):
    at = Pointer.at
    monkeypatch.setattr(Pointer, "at", lambda form, s, value, *more: at(form, s, value + 50, *more))
    faults = reread(instrument_type="tachometer", design="car", reading=3020)
    assert "reading = 3070" in faults


def test_the_reread_reports_a_multiplier_that_is_left_off(monkeypatch):
    monkeypatch.setattr(dial.Dial, "caption", lambda _, scale: scale.unit)
    assert "reading = 3.0," in reread(instrument_type="tachometer", design="car", reading=3000)


def test_the_reread_reports_a_decimal_point_that_is_left_off(monkeypatch):
    monkeypatch.setattr(decades.Decades, "point", lambda *_: Group())
    assert "last drum" in reread(instrument_type="water_meter", design="single-jet")


@every_type
def test_readings_are_spread_and_the_truth_is_physically_right(kind):
    found = problems(kind)
    assert {problem.facts["design"] for problem in found} == set(designs(kind))
    quarters = Counter(int(4 * problem.position) for problem in found)
    assert all(65 < quarters[i] < 135 for i in range(4))
    for truth in (problem.answer.value for problem in found if kind != "clock"):
        assert (
            truth["scale_min"] <= truth["reading"] <= truth["scale_max"] and truth["division"] > 0
        )
        for other in truth["alternates"]:
            units = truth["unit"], other["unit"]
            expected = {
                ("°C", "°F"): truth["reading"] * 1.8 + 32,
                ("°F", "°C"): (truth["reading"] - 32) / 1.8,
            }
            same = (
                expected[units]
                if units in expected
                else truth["reading"] * SIZES[units[0]] / SIZES[units[1]]
            )
            assert other["reading"] == pytest.approx(same, abs=other["division"] / 100, rel=1e-5)
    # These are read only to a tick, or their hands jump from one to the next.
    if kind not in ("vernier_caliper", "micrometer", "stopwatch"):
        steps = [p.figure.range.scale.divisions_to(p.figure.reading) for p in found]
        assert fmean(step != int(step) for step in steps) > 0.6


@every_type
def test_the_traced_needle_points_at_the_reading_among_the_traced_ticks(kind):
    for seed in range(2):
        item = graticule.generate(read_instrument, seed, params={"instrument_type": kind})
        places, truth = item.trace()["render_map"], item.record()["answer_gt"]["value"]
        assert graticule.score(json.dumps(truth), item.record())["reward"] == 1
        if places:
            pivot, tip = places["witness_points_px"].values()
            values = [tick["value"] for tick in places["scale_ticks_px"]]
            points = np.array([tick["point"] for tick in places["scale_ticks_px"]]) - pivot
            angles = np.unwrap(np.arctan2(points[:, 1], points[:, 0]))
            aim = math.atan2(tip[1] - pivot[1], tip[0] - pivot[0])
            gap = np.interp(truth["reading"], values, angles) - aim
            assert abs(math.remainder(gap, math.tau)) < math.radians(0.4)


def test_the_prompts_are_those_of_the_specification_and_tell_nothing():
    records = [graticule.generate(read_instrument, seed).record() for seed in range(12)]
    assert {record["prompt"] for record in records} == {"Read this instrument."}
    (system,) = {record["system_prompt"] for record in records}
    assert all(f'"{name}"' in system for name in ("reading", "unit", "scale_max", "confidence"))
    assert '"annotation"' in records[0]["prompt_variants"]["answer_and_annotation"]
    assert graticule.replay(json.loads(json.dumps(records[0]))).record() == records[0]


def test_each_level_past_the_fifth_has_instruments_that_meet_it():
    for level in range(6, 11):
        assert {read_instrument.problem(seed, level).level for seed in range(10)} == {level}


def test_levels_go_from_coarse_to_unusual():
    by_level = {n: [read_instrument.problem(s, n).figure for s in range(150)] for n in range(1, 6)}
    plain = [it for n in (1, 2) for it in by_level[n] if it.instrument_type != "clock"]
    assert not any(it.range.others or len(it.readouts) > 1 for it in plain)
    divisions = [np.median([it.range.scale.divisions for it in by_level[n]]) for n in (1, 2)]
    assert divisions[0] <= 40 < divisions[1]
    assert fmean(bool(it.range.others) for it in by_level[3]) > 0.3
    assert fmean(len(it.readouts) > 1 for it in by_level[4]) > 0.8
    assert {p.facts["level"] for p in problems("altimeter", 9, level=1)} == {4}  # the nearest


def test_pins_condition_the_draw():
    def truth(**pins):
        return graticule.generate(read_instrument, 3, params=pins).record()["answer_gt"]["value"]

    assert truth(reading="22:08")["reading"] == "10:08"
    pinned = truth(instrument_type="Pressure_Gauge", unit="psi", reading=62.0, design="boiler")
    assert (pinned["reading"], pinned["unit"]) == (62, "psi")
    for pins, message in [
        ({"instrument_type": "sundial"}, "must be one of pressure_gauge"),
        ({"instrument_type": "clock", "design": "cuckoo"}, "there are: wall"),
        ({"instrument_type": "burette", "reading": 1.23456}, "in steps of"),
        ({"unit": "furlong"}, "no instrument has unit=furlong"),
        ({"reading": "nan"}, "a reading is a number"),
    ]:
        with pytest.raises(ValueError, match=message):
            truth(**pins)


def test_instruments_are_figures_for_a_scene_of_ones_own():
    clock, gauge = Instrument("clock", "3:00:15"), Instrument("pressure_gauge", 3, unit="bar")
    left, right = (it.draw(Theme(1)).scale(0.4) for it in (clock, gauge))
    root = Group(Group(left).translate(150, 150).named("a"), Group(right).translate(450, 150))
    scene = Scene(root, (600, 400))
    (x, y), (u, v) = map(scene["a/**/second_hand"].anchor, ("pivot", "tip"))
    assert (x, y, v) == pytest.approx((150, 150, 150)) and u > 200
    assert pickle.loads(pickle.dumps(gauge)) == gauge and gauge.reading == Fraction(3)
    with pytest.raises(
        ValueError, match=r"no pressure_gauge shows 900 bar; they show 0 to 1\.6 bar"
    ):
        Instrument("pressure_gauge", 900, unit="bar")


def test_a_vernier_solution_names_the_tick_and_subtracts_the_error():
    pins = {"instrument_type": "vernier_caliper", "design": "workshop", "reading": 26.25}
    item = graticule.generate(read_instrument, 1, level=5, params=pins)
    shown, error = map(float, item.problem.figure.values)
    reply = " ".join(step["text"] for step in item.solution()["steps"])
    assert f"vernier tick {round(shown % 1 * 20)} lines up" in reply
    assert f"{shown:g} − {error:g} = 26.25 mm" in reply


@pytest.mark.parametrize("design", ["socket", "drum"])
def test_a_meter_whose_dials_are_at_zero_is_not_read_as_full(design):
    for own in designs("electricity_meter")[design].ranges:
        for item in instrument_checks.items("electricity_meter", design, own, 2, seed=True):
            assert not list(instrument_checks.faults(item))


@pytest.mark.parametrize(
    ("true", "said", "reward"),
    [(0, 99999.6, 1), (99999.8, 0, 1), (0, 99998, 0), (2000, 99000, 0), (500, 100500, 0)],
)
def test_one_division_of_error_may_cross_a_meters_zero(true, said, reward):
    pins = {"instrument_type": "electricity_meter", "design": "socket", "reading": str(true)}
    record = graticule.generate(read_instrument, 0, params=pins).record()
    reply = {"instrument_type": "electricity meter", "reading": said, "unit": "kWh"}
    scores = graticule.score(json.dumps(reply), record)
    assert scores["strict"] == scores["loose"] == reward
