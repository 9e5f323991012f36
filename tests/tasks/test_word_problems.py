"""Questions that work on from what a figure shows, on small cases that are worked by hand."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from graticule_catalogue.charts import bar_chart, box_plot, panels
from graticule_catalogue.instruments.clock import problems
from graticule_catalogue.math import abacus, number_line
from graticule_catalogue.physics import oscilloscope
from graticule_catalogue.symbolic import venn_diagram
from scenes import Expression, Oscilloscope, Scale, VennDiagram, Wave
from scenes.charts.bar_chart import BarChart
from scenes.charts.box_plot import Summary
from scenes.charts.panels import Panel, Panels
from scenes.instruments.clock_reading import Hands
from scenes.math.abacus import Abacus
from scenes.math.number_line import NumberLine


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def at(hour, minute):
    return Hands(hour + Fraction(minute, 60), minute)


@pytest.mark.parametrize(
    ("hands", "lead", "wait"),
    [(at(3, 0), 0, 180 / 11), (at(6, 0), 180, 720 / 11), (at(11, 50), 90, 10 + 180 / 11)],
)
def test_the_minute_hand_catches_up_with_a_moving_hour_hand(hands, lead, wait):
    assert answer(problems.wait_for_hands, hands, lead) == pytest.approx(wait, abs=1e-3)


def test_a_gain_and_a_flight_may_pass_twelve():
    assert answer(problems.gain_per_hour, (at(9, 10), at(1, 50)), 5) == -4
    assert answer(problems.gain_per_hour, (at(0, 40), at(0, 2)), 11) == 2
    assert answer(problems.flying_time, (at(10, 20), at(6, 5)), 180) == 4 * 60 + 45
    assert answer(problems.flying_time, (at(10, 20), at(9, 50)), -300) == 4 * 60 + 30


def test_a_conditional_chance_is_out_of_the_known_set():
    diagram, a, b = VennDiagram(0, tuple("12345678")), Expression("A"), Expression("B")
    assert answer(venn_diagram.conditional_chance, diagram, a, b) == "15/22"
    assert answer(venn_diagram.conditional_chance, diagram, b, a) == "15/26"


def test_part_of_the_way_may_be_downwards():
    line = NumberLine(Scale(-10, 10, 1, 5), {"A": 7, "B": -2})
    assert answer(number_line.part_of_the_way, line, "A", "B", Fraction(2, 3)) == 1


@pytest.mark.parametrize(("kind", "moved"), [("soroban", 5 + 2), ("school", 1 + 2)])
def test_a_carry_moves_beads_on_the_next_rod(kind, moved):
    """From 48 to 56."""
    assert answer(abacus.beads_to_move, Abacus(48, kind), Abacus(8, kind)) == moved


@pytest.mark.parametrize("shape", ["sine", "square", "triangle"])
def test_the_rms_is_that_of_the_drawn_wave(shape):
    wave = Wave(shape, 10, 25, start=3, offset=-4)
    xs, ys = zip(*wave.outline, strict=True)
    volts = np.interp(np.linspace(0, 50, 5000), xs, ys) * 2 / 5
    found = answer(oscilloscope.true_rms, Oscilloscope((wave,), (2,), 1), 1)
    assert found == pytest.approx(np.sqrt(np.mean(volts**2)), rel=0.003)


def test_an_even_box_has_no_skew_and_boxes_that_touch_are_not_separate():
    boxes = Summary(0, 2, 3, 6, 7), Summary(5, 6, 8, 10, 19), Summary(9, 11, 14, 15, 16)
    plot = replace(
        box_plot.iqr_rank.problem(0, 1).figure, groups=dict(zip("ABC", boxes, strict=True))
    )
    assert answer(box_plot.positively_skewed, plot) == ["A"]
    assert answer(box_plot.separated_pairs, plot) == 2


def test_a_fall_runs_from_a_peak_to_a_later_trough():
    lines = {"A": [1, 8, 6, 7, 3, 11], "B": [1, 2, 2, 5, 8, 9]}
    plots = {letter: Panel(Scale(0, 12, 1, 2), {"Gale": line}) for letter, line in lines.items()}
    assert answer(panels.deepest_falls, Panels(tuple("123456"), plots), "Gale") == [5, 0]


def test_levelling_moves_only_the_surplus():
    chart = BarChart(tuple("PQRS"), {"": (2, 9, 7, 2)}, Scale(0, 20, 1, 5))
    assert answer(bar_chart.amount_to_level, chart, "") == 6
