from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graticule
from graticule.auditing.instance import reread
from graticule_catalogue.physics.vernier_caliper import length_readout_value
from scenes import Caliper, Scale
from scenes.physics.caliper import parts

TASK = "task_physics__vernier_caliper__length_readout_value"
seeds = st.integers(0, 2**53)


@cache
def many_facts():
    return [length_readout_value.problem(seed).facts for seed in range(6000)]


@given(seeds)
def test_exactly_one_option_is_the_reading(seed):
    item = graticule.generate(TASK, seed)
    record, facts = item.record(), item.trace()["execution_trace"]
    reading = f"{facts['main_mm']}.{facts['aligned_vernier_tick']}"
    right = [label for label, text in record["options"].items() if text == f"{reading} mm"]
    assert list(record["options"]) == list("ABCDEF")
    assert record["answer_gt"] == {"type": "option_letter", "value": facts["correct_option_letter"]}
    assert right == [facts["correct_option_letter"]]
    assert facts["target_readout_mm"] == facts["option_values_mm"][right[0]] == float(reading)
    assert all("0.1 mm" in prompt for prompt in record["prompt_variants"].values())


def ink_centre(grey, segment):
    """Where a tick's ink really lies, from the pixels across it."""
    (x, y0), (_, y1) = segment
    left, row = int(x) - 4, int(y0 + np.sign(y1 - y0) * 12)
    strip = grey[row, left : left + 9]
    ink = abs(strip - strip[0])
    assert ink.max() > 60
    return left + 0.5 + np.average(np.arange(9), weights=ink)


@given(seeds)
def test_the_pixels_give_the_reading(seed):
    item = graticule.generate(TASK, seed)
    trace, grey = item.trace(), np.asarray(item.image().convert("L"), float)
    ticks, facts = trace["render_map"]["tick_segments_px"], trace["execution_trace"]
    whole = facts["main_mm"]
    near = {mm: s for mm, s in ticks["main"].items() if whole - 1 <= int(mm) <= whole + 19}
    main = {int(mm): ink_centre(grey, s) for mm, s in list(near.items())[:-1] or near.items()}
    vernier = [ink_centre(grey, ticks["vernier"][str(k)]) for k in range(10)]
    misses = [min(abs(x - other) for other in main.values()) for x in vernier]
    assert max(mm for mm, x in main.items() if x < vernier[0] + 0.7) == whole
    assert main[whole + 1] - main[whole] >= 15
    assert sorted(misses)[1] > 1.3
    assert np.argmin(misses) == facts["aligned_vernier_tick"]


@given(seeds)
def test_the_trace_marks_the_ticks(seed):
    trace = graticule.generate(TASK, seed).trace()
    ticks, points = (trace["render_map"][key] for key in ("tick_segments_px", "witness_points_px"))
    assert list(ticks["vernier"]) == [str(k) for k in range(11)]
    segments = [*ticks["main"].values(), *ticks["vernier"].values()]
    assert len({start[1] for start, _ in segments}) == 1
    assert all(abs(start[1] - end[1]) >= 8 for start, end in segments)
    aligned = str(trace["execution_trace"]["aligned_vernier_tick"])
    for name, k in (("vernier_zero_tick", "0"), ("aligned_vernier_tick", aligned)):
        assert points[name] == pytest.approx(np.mean(ticks["vernier"][k], axis=0), abs=1e-3)


def test_half_a_reading_leaves_two_options():
    for facts in many_facts():
        options = [divmod(round(10 * value), 10) for value in facts["option_values_mm"].values()]
        assert sum(mm == facts["main_mm"] for mm, _ in options) >= 2
        assert sum(k == facts["aligned_vernier_tick"] for _, k in options) >= 2


def test_nothing_but_the_picture_predicts_the_answer():
    def rank(facts):
        return sorted(facts["option_values_mm"].values()).index(facts["target_readout_mm"])

    for feature in (rank, lambda facts: facts["correct_option_letter"]):
        counts = Counter(map(feature, many_facts()))
        assert len(counts) == 6 and all(890 < count < 1110 for count in counts.values())
    ticks = Counter(facts["aligned_vernier_tick"] for facts in many_facts())
    assert all(510 < ticks[k] < 690 for k in range(10))


@given(seeds, st.integers(0, 99), st.integers(0, 9), st.sampled_from("ABCDEF"), st.data())
def test_pins_are_met(seed, mm, tick, letter, data):
    every = {
        "main_mm": mm,
        "aligned_vernier_tick": tick,
        "target_readout_mm": (10 * mm + tick) / 10,
        "correct_option_letter": letter,
    }
    pins = {name: every[name] for name in data.draw(st.sets(st.sampled_from(sorted(every))))}
    facts = graticule.generate(TASK, seed, params=pins).trace()["execution_trace"]
    assert {name: facts[name] for name in pins} == pins
    assert min(facts["option_values_mm"].values()) >= 0


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"main_mm": 23, "target_readout_mm": 24.4}, "main_mm=23 conflicts"),
        ({"aligned_vernier_tick": 0, "target_readout_mm": "24.4"}, "tick=0 conflicts"),
        ({"target_readout_mm": 23.45}, "multiple of 0.1"),
        ({"aligned_vernier_tick": 10}, "0 to 9"),
        ({"main_mm": True}, "whole number"),
        ({"main_mm": "nan"}, "whole number"),
        ({"main_mm": "1e999"}, "whole number"),
        ({"correct_option_letter": "AB"}, "one of A"),
        ({"main_m": 3}, "did you mean main_mm"),
    ],
)
def test_bad_pins(pins, message):
    with pytest.raises(ValueError, match=message):
        graticule.generate(TASK, 0, params=pins)


def test_a_vernier_that_is_a_tick_out_is_caught(monkeypatch):
    scales = Caliper._scales
    monkeypatch.setattr(Caliper, "_scales", lambda self, body, mm: scales(self, body, mm + 0.1))
    item = graticule.generate(TASK, 0, params={"target_readout_mm": 23.4})
    assert "Fraction(47, 2), not Fraction(117, 5)" in next(reread(item))


def test_a_beam_numbered_from_ten_is_caught(monkeypatch):
    label = Scale.label
    monkeypatch.setattr(Scale, "label", lambda self, mm: label(self, mm + 10 * (self.last > 99)))
    monkeypatch.setattr(parts, "_numerals", parts._numerals.__wrapped__)  # past its cache
    item = graticule.generate(TASK, 0, params={"target_readout_mm": 23.4})
    assert "Fraction(167, 5), not Fraction(117, 5)" in next(reread(item))
