"""The further questions about instruments and calipers, checked against what is drawn."""

import math
from fractions import Fraction
from itertools import product

import pytest

import graticule
from graticule.auditing import instance
from graticule.auditing.instance import visible
from graticule_catalogue.instruments.analog_instrument import scale, several, single
from graticule_catalogue.instruments.clock import reading as clock
from graticule_catalogue.physics import vernier_caliper as calipers
from scenes import Caliper, Instrument, Theme, page
from scenes.instruments import INSTRUMENT_TYPES, conversions, designs, dial, instrument_pool
from scenes.instruments.lineup import Lineup
from scenes.physics.caliper.exercises import CheckedCaliper, UnmarkedCaliper
from scenes.reading.projection import key_of

GAUGE = {"instrument_type": "pressure_gauge"}


def drawn(task, seed, level, pins=None):
    problem = task.problem(seed, level, pins)
    return problem, page(problem.figure, Theme(seed))


def bearing(scene, at, point):
    """Degrees clockwise from straight down, where no pressure gauge has ticks."""
    x, y = scene[f"{at}/**/pointer"].anchor("pivot")
    return math.degrees(math.atan2(x - point[0], point[1] - y)) % 360


def needle(scene, at):
    return bearing(scene, at, scene[f"{at}/**/pointer"].anchor("tip"))


def gauge_reading(scene, at):
    ticks = scene.select(f"{at}/**/scale/tick[*]")
    (low, start), *_, (high, end) = sorted(
        (float(key_of(tick)), bearing(scene, at, tick.anchor("start"))) for tick in ticks
    )
    return low + (high - low) * (needle(scene, at) - start) / (end - start)


def gauge_readings(scene):
    cards = scene.select("**/card[*]")
    return {key_of(card): gauge_reading(scene, card.address) for card in cards}


def test_comparisons_agree_with_the_drawn_needles():
    problem, scene = drawn(several.reading_difference, 1, 2, GAUGE)
    one, two = gauge_readings(scene).values()
    assert abs(one - two) == pytest.approx(problem.answer.value)

    problem, scene = drawn(several.largest_reading, 2, 5, GAUGE)
    readings = gauge_readings(scene)
    assert max(readings, key=readings.get) == problem.answer.value
    assert math.prod(scene.size) < 1_400_000
    for card in scene.select("**/card[*]"):
        assert card.layout_box == pytest.approx(card.bbox)

    problem, scene = drawn(several.instrument_showing, 3, 5, GAUGE)
    asked = float(str(problem.prompt_fields["wanted"]).split()[0])
    showing = [k for k, value in gauge_readings(scene).items() if value == pytest.approx(asked)]
    assert showing == [problem.answer.value]


def test_a_needle_is_outside_when_it_does_not_point_at_its_drawn_band():
    problem, scene = drawn(several.outside_band, 4, 5, GAUGE)
    outside = []
    for card in scene.select("**/card[*]"):
        outline = scene[f"{card.address}/**/band"].shape().exterior.coords
        angles = [bearing(scene, card.address, point) for point in outline]
        if not min(angles) < needle(scene, card.address) < max(angles):
            outside.append(key_of(card))
    assert 0 < len(outside) < 4
    assert outside == problem.answer.value


def test_the_nearest_numeral_is_the_one_printed_nearest_the_needle():
    problem, scene = drawn(scale.nearest_numeral, 5, 5, GAUGE)
    nearest = min(
        scene.select("**/scale/numeral[*]"),
        key=lambda n: abs(bearing(scene, "**", n.bbox.center) - needle(scene, "**")),
    )
    assert float(nearest.node.text) == problem.answer.value


def test_a_pointer_keeps_half_a_division_from_where_the_answer_changes():
    pins = {"instrument_type": "tachometer"}
    for seed in range(20):
        problem = scale.nearest_numeral.problem(seed, 5, pins)
        every, facts = problem.figure.range.scale.every, problem.facts
        middle = every / 2 - abs(facts["reading"] - facts["nearest_mark"])
        assert middle >= facts["division"] / 2
        facts = several.outside_band.problem(seed, 5, pins).facts
        for label, own in facts["instruments"].items():
            nearest = min(abs(own["reading"] - end) for end in facts["bands"][label])
            assert nearest >= own["division"] / 2


def test_a_conversion_names_a_length_and_states_the_graded_tolerance():
    problem = single.converted_reading.problem(0, 4, {"instrument_type": "ruler"})
    assert problem.prompt_fields["reading"] == "the object's length"
    assert float(problem.prompt_fields["tolerance"].split()[0]) == problem.answer.tolerance


def test_the_true_factor_scores_as_well_as_the_rounded_one_in_the_prompt():
    every = (m for k in INSTRUMENT_TYPES for m in instrument_pool.models(k, "all", single=True))
    for model in filter(conversions.CONVERTIBLE.fair, every):
        unit = model.scale.unit
        for target, reading in product(conversions.TARGETS[unit].split(), model.ends):
            value, tolerance = conversions.conversion(unit, target).applied(reading, model.division)
            assert abs(conversions.exactly(reading, unit, target) - value) < tolerance / 2


def test_the_reread_reports_a_band_that_is_drawn_in_the_wrong_place(monkeypatch):
    band = dial.target_band
    monkeypatch.setattr(dial, "target_band", lambda *given: band(*given).rotate(20))
    item = graticule.generate(several.outside_band, 4, level=1, params=GAUGE)
    assert [*instance.reread(item)]


def test_a_division_is_the_printed_span_over_the_drawn_ticks():
    problem, scene = drawn(scale.smallest_division, 6, 2, GAUGE)
    printed = [float(numeral.node.text) for numeral in scene.select("**/scale/numeral[*]")]
    divisions = len(scene.select("**/scale/tick[*]")) - 1
    assert (max(printed) - min(printed)) / divisions == pytest.approx(problem.answer.value)


def test_a_rule_with_no_zero_tick_has_a_tick_on_each_side_of_the_objects_end():
    pins = {"instrument_type": "ruler"}
    figures = (scale.smallest_division.problem(s, None, pins).figure for s in range(3000))
    flush = [it for it in figures if it.built.flush]
    assert flush and all(it.values[0] >= it.range.scale.step_at(0) for it in flush)


def test_no_cylinder_prints_its_division():
    for seed in range(12):
        pins = {"instrument_type": "graduated_cylinder"}
        words = scale.smallest_division.problem(seed, None, pins).figure.built.words
        assert not any("{step}" in line.choices for line in words)


def test_a_converted_temperature_is_not_printed_on_a_second_scale():
    for seed in range(12):
        pins = {"instrument_type": "thermometer"}
        problem = single.converted_reading.problem(seed, 3, pins)
        it, value = problem.figure, problem.answer.value
        celsius, fahrenheit = (it.reading, value)[:: 1 if problem.answer.unit == "°F" else -1]
        assert fahrenheit == pytest.approx(celsius * 1.8 + 32, abs=0.01)
        assert not it.range.others


@pytest.mark.parametrize("pool", ["seen", "unseen"])
def test_every_instrument_on_a_page_keeps_to_the_hold_out(pool):
    held = [*designs("pressure_gauge")][-1]
    for task in (several.largest_reading, several.outside_band):
        for seed in range(8):
            shown = task.problem(seed, None, GAUGE, designs=pool).facts["instruments"].values()
            assert {each["design"] == held for each in shown} == {pool == "unseen"}


def test_a_thinned_dial_keeps_its_divisions():
    problem, scene = drawn(scale.smallest_division, 6, 10, GAUGE)
    numerals, ticks = (scene.select(f"**/scale/{kind}[*]") for kind in ("numeral", "tick"))
    low, high = sorted(float(numeral.node.text) for numeral in numerals)[:2]
    count = sum(low < float(key_of(tick)) <= high for tick in ticks)
    assert count % 3 == 0 and (high - low) / count == pytest.approx(problem.answer.value)


def test_a_clock_is_turned_only_if_it_has_numerals():
    for design in ("wall", "station"):
        problem, scene = drawn(clock.angle_between_hands, 0, 7, {"design": design})
        (x, y), (u, v) = map(scene["**/minute_hand"].anchor, ("pivot", "tip"))
        tilt, minutes = problem.facts["tilt_degrees"], int(problem.facts["time"][-2:])
        assert bool(tilt) == (design == "wall")
        assert round(math.degrees(math.atan2(u - x, y - v)) - tilt) % 360 == 6 * minutes


def vernier_shows(scene, *, closed=False):
    """How far the vernier's zero is along the main scale, in millimetres."""
    one, two, *_ = scene.select(Caliper.main_tick(closed=closed))
    x0, x1, zero = (
        tick.anchor("start")[0]
        for tick in (one, two, scene[Caliper.vernier_tick(0, closed=closed)])
    )
    return int(key_of(one)) + (zero - x0) / (x1 - x0)


@pytest.mark.parametrize("level", [2, 3, 10])
def test_the_zero_error_is_subtracted_whatever_its_sign(level):
    problem, scene = drawn(calipers.corrected_length, level, level)
    error = vernier_shows(scene, closed=True)
    assert abs(error) > 0.5 if level == 10 else (error > 0) == (level == 2)
    assert vernier_shows(scene) - error == pytest.approx(problem.answer.value)
    assert scene["**/closed/**/object"].bbox is None


def test_the_aligned_tick_is_drawn_once_and_meets_a_main_tick():
    problem, scene = drawn(calipers.aligned_tick, 1, 5)
    root = scene[Caliper.vernier_tick(problem.answer.value)].anchor("start")
    main = (tick.anchor("start") for tick in scene.select(Caliper.main_tick()))
    assert min(math.dist(root, other) for other in main) < 1e-6
    numerals = scene.select(Caliper.vernier_tick().replace("tick", "numeral"))
    assert [numeral.node.text for numeral in numerals] == [str(k) for k in range(0, 51, 5)]


def test_both_verniers_are_needed_for_a_corrected_length():
    assert all(calipers.corrected_length.problem(seed).answer.value % 1 for seed in range(100))


def test_a_least_count_is_neither_printed_nor_told_by_the_page_size():
    sizes = set()
    for count in (5, 20, 50):
        scene = page(UnmarkedCaliper(Fraction(12), Fraction(1, count)), Theme(1))
        texts = {getattr(node, "text", "") for _, node in scene.placements[0].leaves()}
        assert not any("0." in text for text in texts)
        assert len(scene.select(Caliper.vernier_tick())) == count + 1
        sizes.add(scene.size)
    assert len(sizes) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Lineup((Instrument("pressure_gauge", 1),)), "two to six"),
        (lambda: CheckedCaliper(Fraction(12)), "needs a zero error"),
        (lambda: UnmarkedCaliper(Fraction(12), numbering="roman"), "a numbering is one of"),
        (lambda: UnmarkedCaliper(Fraction(12), 0.3), "0.025 or 0.02 mm"),
    ],
)
def test_a_figure_refuses_what_it_cannot_show(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_type_that_does_not_suit_a_question_is_refused_with_those_that_do():
    with pytest.raises(ValueError, match=r"suits no compass; choose from pressure_gauge"):
        several.largest_reading.problem(0, None, {"instrument_type": "compass"})


@pytest.mark.parametrize(
    ("task", "seed", "level", "look"),
    [
        ("outside_band", 56770, 7, "print"),  # a meter's wide first numeral
        ("largest_reading", 245618, 5, "print"),  # an airspeed dial with one of its two scales
        ("instrument_showing", 382772, 9, "photo"),  # a clipped shape with a hair of a tip
    ],
)
def test_print_on_instruments_in_company_stands_clear(task, seed, level, look):
    name = f"task_instruments__analog_instrument__{task}"
    assert [*visible(graticule.generate(name, seed, level=level, look=look))] == []


def test_a_rate_agrees_with_the_drawn_needles():
    problem, scene = drawn(several.hourly_rate, 1, 2, GAUGE)
    first, later = gauge_readings(scene).values()
    assert 60 * (later - first) / problem.facts["minutes"] == pytest.approx(problem.answer.value)
