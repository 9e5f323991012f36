import json
import tomllib
from pathlib import Path

import pytest

from graticule import RecordError, grading, score
from graticule.grading.aliases import instrument_types, known_unit, type_names

GAUGE = {"instrument_type": "pressure_gauge", "reading": 62, "unit": "psi", "scale_max": 100}
CLOCK = {"instrument_type": "clock", "reading": "12:00", "unit": "time", "scale_max": None}
DUAL = GAUGE | {"division": 2, "alternates": [{"reading": 4.3, "unit": "bar", "scale_max": 7}]}
TABLES = tomllib.loads(Path(grading.__file__).with_name("aliases.toml").read_text("utf-8"))


def record(true):
    return {"answer_gt": {"type": "instrument_reading", "value": true}}


def scored(true, **said):
    reply = {key: true.get(key) for key in GAUGE} | {"confidence": "high"} | said
    return score(json.dumps(reply), record(true))


def test_forty_types_are_told_apart():
    assert len(instrument_types()) == 40
    for name in instrument_types():
        assert type_names(name) == type_names(f"Analog {name.replace('_', '-').title()}") == {name}
        assert all(name in type_names(alias) for alias in TABLES["types"][name])


def test_every_unit_alias_names_its_own_unit():
    for name, aliases in TABLES["units"].items():
        assert {known_unit(spelling) for spelling in (name, *aliases)} == {name}


@pytest.mark.parametrize(
    ("true", "said", "right"),
    [
        ("pressure_gauge", "Bourdon-tube pressure gauge", True),
        ("pressure_gauge", "blood pressure gauge", False),
        ("pressure_gauge", "vacuum gauge", False),
        ("pressure_gauge", "gauge", False),
        ("pressure_gauge", "thermometer or pressure gauge", False),
        ("pressure_gauge", "thermometer, barometer, pressure gauge", False),
        ("pressure_gauge", "pressure gauge (or barometer)", False),
        ("pressure_gauge", ["pressure gauge"], False),
        ("voltmeter", "Volt meter", True),
        ("dial_caliper", "calipers", True),
        ("dial_caliper", "vernier caliper", False),
        ("wind_gauge", "Analog Wind Gauge", True),
        ("wind_gauge", "rain gauge", False),
    ],
)
def test_types(true, said, right):
    scores = scored(GAUGE | {"instrument_type": true}, instrument_type=said)
    assert (scores["answer"], scores["type"], scores["unit"]) == (right, right, 1)


@pytest.mark.parametrize(
    ("true", "same", "others"),
    [
        ("psi", ["P.S.I.", "psi (gauge)", "lbf/in^2"], ["bar", "psi/bar", "psi or bar", None, 5]),
        ("°C", ["℃", "ºC", "deg C", "Degrees Celsius", "c"], ["°F", "degrees", "K"]),
        ("mA", ["milliamps", "ma", "mA DC"], ["A", "MA", "µA"]),
        ("MΩ", ["megohms", "M\u2126"], ["mΩ", "Ω", "kΩ"]),
        ("km/h", ["KPH", "kilometres per hour"], ["mph", "km"]),
        ("lb", ["lbs", "Pounds"], ["kg", "oz"]),
        ("mL", ["ml", "cm³", "millilitres"], ["L", "mm"]),
        ("m", ["metres"], ["ms", "mi", "min"]),
        ("pH", [None, ""], ["mV"]),
        ("furlong", ["Furlong"], ["fathom"]),
    ],
)
def test_units(true, same, others):
    results = [scored(GAUGE | {"unit": true}, unit=unit)["answer"] for unit in same + others]
    assert results == [1] * len(same) + [0] * len(others)


@pytest.mark.parametrize(
    ("true", "edges", "beyond"),
    [
        ({"reading": 0.7, "scale_max": 1.6}, [0.62, 0.78], [0.6199, 0.7801]),
        ({"reading": 1000, "scale_min": 950, "scale_max": 1050}, [947.5, 1052.5], [1052.6]),
        ({"reading": -0.4, "scale_min": -1, "scale_max": 0}, [-0.45, "−0.35"], [-0.34, 0.4]),
        (
            {"instrument_type": "compass", "reading": 355, "unit": "°", "scale_max": 360},
            [13, 337],
            [14],
        ),
        (
            {"instrument_type": "protractor", "reading": 179, "unit": "°", "scale_max": 180},
            [170],
            [1],
        ),
        (
            {"instrument_type": "stopwatch", "reading": 83, "unit": "s", "scale_max": 60},
            ["1:26"],
            [23],
        ),
        (CLOCK, ["11:59", "0:01", "23:59", "12:01:59 PM"], ["11:58", "6:00", 12, "12:60"]),
    ],
)
def test_tolerances(true, edges, beyond):
    results = [scored(GAUGE | true, reading=reading)["answer"] for reading in edges + beyond]
    assert results == [1] * len(edges) + [0] * len(beyond)


def test_units_inside_the_reading():
    assert (
        scored(GAUGE, reading="62 psi")["answer"]
        == scored(GAUGE, reading="62 psi", unit=None)["answer"]
        == 1
    )
    assert scored(GAUGE, reading="62 bar")["answer"] == 0
    tachometer = {
        "instrument_type": "tachometer",
        "reading": 3200,
        "unit": "rpm",
        "scale_max": 8000,
    }
    assert scored(tachometer, reading=3.2, unit="x1000 r/min")["answer"] == 1


def test_strict_results():
    assert "strict" not in scored(GAUGE)
    assert [scored(DUAL, reading=r)["strict"] for r in (60, 64, 64.1)] == [1, 1, 0]
    assert [scored(DUAL, reading=r, unit="bar")["strict"] for r in (4.44, 4.45)] == [1, 0]
    assert scored(DUAL, instrument_type="clock")["strict"] == score("", record(DUAL))["strict"] == 0
    caliper = {
        "instrument_type": "micrometer",
        "reading": 5.37,
        "unit": "mm",
        "scale_max": 25,
        "division": 0.01,
    }
    assert [scored(caliper, reading=r)["strict"] for r in ("5.370", 5.38)] == [1, 0]
    assert scored(CLOCK, reading="12:01")["strict"] == 1
    loose = json.dumps(GAUGE | {"reading": 66})
    assert score(loose, record(DUAL))["reward"] == 1
    assert score(loose, record(DUAL), strict=True)["reward"] == 0
    with pytest.raises(RecordError, match="division"):
        score(loose, record(GAUGE), strict=True)


def test_what_is_tracked_but_not_rewarded():
    assert scored(GAUGE) == {
        "reward": 1,
        "answer": 1,
        "annotation": 0,
        "format": 1,
        "type": 1,
        "unit": 1,
        "reading": 1,
        "loose": 1,
        "confidence_correct": 1,
        "confidence_wrong": 0,
    }
    wrong = scored(GAUGE, unit="bar")
    assert (wrong["reading"], wrong["confidence_correct"], wrong["confidence_wrong"]) == (1, 0, 1)
    assert scored(GAUGE, reading=9, confidence="low")["confidence_wrong"] == 0
    for slip in ({"confidence": "sure"}, {"reading": "62"}, {"scale_max": "100"}):
        assert (scored(GAUGE, **slip)["reward"], scored(GAUGE, **slip)["format"]) == (1, 0)


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        (json.dumps(DUAL), True),
        (json.dumps({"answer": GAUGE}), True),
        ("This pressure gauge reads about 61 psi.", True),
        ("- **Type:** pressure gauge\n- **Reading:** 61\n- **Unit:** psi\n- **Max:** 100", True),
        ("A pressure gauge is filled to 61 psi.", True),
        ("It reads 61 psi.", False),
        ("This barometer or pressure gauge reads 61 psi.", False),
        ("This pressure gauge reads 61 or 75 psi.", False),
        ('A pressure gauge. {"reading": 62, "unit": "psi"}', False),
    ],
)
def test_other_forms(reply, right):
    scores = score(reply, record(GAUGE))
    assert (scores["answer"], scores["format"]) == (right, 0)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"scale_max": None}, "scale_max"),
        ({"scale_max": float("inf")}, "scale_max"),
        ({"scale_max": float("nan")}, "scale_max"),
        ({"scale_max": 0}, "scale_min"),
        ({"scale_min": 100}, "scale_min"),
        ({"reading": True}, "reading"),
        ({"division": 0}, "division"),
        ({"instrument_type": ""}, "instrument_type"),
        ({"instrument_type": "clock"}, "reading"),
        ({"alternates": [{"reading": 4, "unit": "bar"}]}, "alternates[0].scale_max"),
    ],
)
def test_an_unusable_ground_truth_is_an_error(change, field):
    with pytest.raises(RecordError) as error:
        score("", record(GAUGE | change))
    assert error.value.field == f"answer_gt.value.{field}"


@pytest.mark.parametrize(
    ("true", "said"),
    [
        ("pressure_gauge", "pressure gauge, dual scale"), ("pressure_gauge", "air pressure gauge"),
        ("pressure_gauge", "pressure gauge (psi/bar)"), ("barometer", "barometer dial"),
        ("dial_thermometer", "thermometer (dial)"), ("dial_thermometer", "dial-type thermometer"),
        ("dial_thermometer", "bimetallic dial thermometer"), ("hygrometer", "hair hygrometer"),
        ("sphygmomanometer", "aneroid sphygmomanometer"), ("speedometer", "speedometer gauge"),
        ("speedometer", "car speedometer with odometer"), ("tachometer", "tachometer (RPM gauge)"),
        ("ammeter", "DC ammeter panel meter"), ("voltmeter", "analog panel voltmeter"),
        ("multimeter", "analog multi-meter"), ("weighing_scale", "mechanical kitchen scale"),
        ("bathroom_scale", "bathroom weighing scale"), ("clock", "clock with Roman numerals"),
        ("stopwatch", "mechanical stop watch"), ("altimeter", "aneroid altimeter"),
        ("dial_indicator", "dial indicator gauge"), ("electricity_meter", "electric utility meter"),
        ("tape_measure", "retractable tape measure"), ("beam_balance", "triple-beam balance scale"),
        ("spring_balance", "dynamometer"), ("thermometer", "liquid-in-glass thermometer"),
        ("clinical_thermometer", "clinical mercury thermometer"), ("manometer", "U-tube manometer"),
        ("micrometer", "micrometer screw gauge"), ("vernier_caliper", "vernier scale caliper"),
        ("ruler", "ruler with inch markings"), ("compass", "compass rose"),
    ],
)  # fmt: skip
def test_usual_names(true, said):
    assert type_names(said) == {true}


@pytest.mark.parametrize(
    ("unit", "said"),
    [
        ("psi", "pounds per square inch (psi)"), ("psi", "lb/sq.in."), ("inHg", "in. Hg"),
        ("mmHg", "mm Hg"), ("°F", "deg. F"), ("°C", "degrees Celsius (°C)"), ("%", "% RH"),
        ("%", "relative humidity (%)"), ("km/h", "km/hour"), ("km/h", "km h⁻¹"), ("kn", "kts"),
        ("dB", "dB(A)"), ("V", "V (DC)"), ("V", "DC volts"), ("A", "amperes DC"), ("A", "A AC"),
        ("mV", "mV DC"), ("µA", "μA"), ("kΩ", "k ohms"), ("kWh", "kilowatt-hours"), ("m³", "m^3"),
        ("mL", "mL (cc)"), ("fl oz", "fl. oz."), ("rpm", "rotations per minute"), ("s", "secs"),
        ("°", "degrees (bearing)"), ("cmH₂O", "cm H2O"), ("inH₂O", "inches of water column"),
    ],
)  # fmt: skip
def test_usual_unit_spellings(unit, said):
    assert scored(GAUGE | {"unit": unit}, unit=said)["answer"] == 1
