"""Answers worked out again from what is drawn, and the conventions that the prompts state."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
import shapely
from shapely import affinity

import graticule
from graticule.auditing import instance
from graticule_catalogue.math import graph_paper
from graticule_catalogue.physics import motion_graph, oscilloscope
from scenegraph import Box, Group, Scene, Text
from scenes import Scale, Theme, page
from scenes.math.graph_paper import GraphPaper, Line, Mark, Paper
from scenes.parts import controls
from scenes.parts.arrows import Arrow
from scenes.parts.axes import Axes
from scenes.parts.controls import knob
from scenes.parts.labels import Labeller
from scenes.physics.motion_graph import MotionGraph
from scenes.physics.oscilloscope import Oscilloscope, Wave
from scenes.physics.oscilloscope import figure as scope_figure
from scenes.physics.oscilloscope.reading import read_scope

LEVELS = range(1, 11)


def drawn(task, level, **pins):
    problem = task.problem(level, level, pins)
    return problem, page(problem.figure, Theme(level, {"font": "Inter"}))


def read(scene, point):
    """A point in the values of the axes, by their printed numerals."""
    values = []
    for i, axis in enumerate("xy"):
        rows = [
            (
                scene[numeral.address.replace("numeral", "tick")].anchor("start")[i],
                float(next(numeral.leaves())[1].text.replace("−", "-")),
            )
            for numeral in scene.select(f"**/{axis}_axis/numeral[*]")
        ]
        values.append(np.polyval(np.polyfit(*zip(*rows, strict=True), 1), point[i]))
    return np.array(values)


@pytest.mark.parametrize("level", LEVELS)
def test_amplitude_is_half_the_height_of_the_trace(level):
    problem, scene = drawn(oscilloscope.amplitude, level)
    channel = problem.facts["channel"]
    division = scene[Oscilloscope.GRATICULE].layout_box.height / 8
    height = scene[Oscilloscope.trace(channel)].box("path").height / division
    number, unit = scene[Oscilloscope.setting(f"CH{channel}")].node.text.split()[-2:]
    volts = float(number) / (1000 if unit.startswith("m") else 1)
    assert height / 2 * volts == pytest.approx(problem.answer.value, rel=0.01)


@pytest.mark.parametrize("level", LEVELS)
def test_a_trace_that_leads_has_a_positive_phase(level):
    problem = oscilloscope.phase_shift.problem(level, level, {"shape": "sine"})
    angles = []
    for wave in problem.figure.waves:  # fit a·sin(ωx) + b·cos(ωx) + c, which is sin(ωx + φ)
        xs, ys = np.transpose(wave.outline)
        turns = 2 * math.pi * xs / wave.period
        a, b, _ = np.linalg.lstsq(np.transpose([np.sin(turns), np.cos(turns), xs**0]), ys)[0]
        angles.append(math.degrees(math.atan2(b, a)))
    assert math.remainder(angles[1] - angles[0], 360) == pytest.approx(problem.answer.value)


@pytest.mark.parametrize("kind", ["position", "velocity"])
@pytest.mark.parametrize("level", LEVELS)
def test_displacement_follows_the_title_of_the_axis(kind, level):
    problem, scene = drawn(motion_graph.displacement, level, graph=kind)
    ts, ys = np.transpose([read(scene, dot.bbox.center) for dot in scene.select("**/corner[*]")])
    times = np.linspace(problem.facts["start"], problem.facts["end"], 2001)
    heights = np.interp(times, ts, ys)
    assert kind in next(scene["**/y_axis/title"].leaves())[1].text.lower()
    moved = heights[-1] - heights[0] if kind == "position" else np.trapezoid(heights, times)
    assert moved == pytest.approx(problem.answer.value, abs=0.02)


def test_a_velocity_graph_is_at_rest_only_along_zero():
    steady = 0
    for seed in range(60):
        problem = motion_graph.when_at_rest.problem(seed, None, {"graph": "velocity"})
        heights = {k: (a[1], b[1]) for k, (a, b) in problem.figure.parts.items()}
        assert problem.answer.value == [k for k, ends in heights.items() if ends == (0, 0)]
        steady += any(a == b != 0 for a, b in heights.values())
    assert steady > 40


@pytest.mark.parametrize("level", LEVELS)
def test_area_is_that_of_the_shading_in_the_units_of_the_axes(level):
    problem, scene = drawn(graph_paper.area, level)
    square = abs(math.prod(read(scene, (1, 1)) - read(scene, (0, 0))))
    assert scene[GraphPaper.SHADING].shape().area * square == pytest.approx(problem.answer.value)
    assert problem.solution[-1].text.count("=") == 1
    if level > 5:
        terms = problem.solution[1].text.partition(": ")[2].partition(".")[0].split(", ")
        assert abs(sum(map(int, terms))) / 2 == problem.answer.value
        return
    sum_ = problem.solution[-1].text.removeprefix("The area is ").partition(" =")[0]
    whole, *cuts = (math.prod(map(float, term.split("×"))) for term in sum_.split("−"))
    assert whole - sum(cuts) == problem.answer.value


def transformed(corner, words, facts):
    """A point after a transformation, which is given in the words of a prompt."""
    angles = {"90° clockwise": -90, "90° anticlockwise": 90, "180°": 180}
    centre = tuple(facts["points"].get("P", ()))
    if words.startswith("rotat"):
        return affinity.rotate(corner, next(angles[k] for k in angles if k in words), centre)
    if words.startswith("enlarg"):
        factor = float(Fraction(re.search(r"-?[\d/]+", words)[0]))
        return affinity.scale(corner, factor, factor, origin=centre)
    if words.startswith("translat"):
        tail, tip = facts["lines"]["arrow"]
        return affinity.translate(corner, *np.subtract(tip, tail))
    mirror = affinity.scale(shapely.LineString(facts["lines"]["mirror"]), 3, 3)
    return affinity.rotate(corner, 180, mirror.interpolate(mirror.project(corner)))


@pytest.mark.parametrize("kind", ["translation", "reflection", "rotation", "enlargement"])
def test_images_agree_with_shapelys_geometry(kind):
    for seed in range(40):
        level = seed % 10 + 1
        problem = graph_paper.transformed_point.problem(seed, level, {"transformation": kind})
        facts = problem.facts
        image = shapely.Point(facts["points"][facts["name"]])
        later = facts["then"].split(", then ") if level > 5 else []
        for words in (f"{kind} {facts.get('amount')}", *later):
            image = transformed(image, words, facts)
        assert [image.x, image.y] == pytest.approx(problem.answer.value, abs=1e-9)


def test_the_first_transformation_is_said_first():
    prompt = graticule.generate(graph_paper.transformed_point, 1, level=6).record()["prompt"]
    assert prompt.index("ABC") < re.search("The result is then|After that", prompt).start()


def faults(task, **request):
    return " ".join(instance.reread(graticule.generate(task, 1, **request)))


@pytest.mark.parametrize("task", [graph_paper.slope, motion_graph.speed])
def test_a_numeral_that_is_left_out_for_no_reason_is_reported(task, monkeypatch):
    assert not faults(task, level=1)
    writing = Axes._writing
    monkeypatch.setattr(Axes, "_writing", lambda *arguments: writing(*arguments)[1:])
    assert "lacks the numeral 0" in faults(task, level=1)


def test_an_arrow_that_points_backwards_is_reported(monkeypatch):
    straight = Arrow.straight
    monkeypatch.setattr(Arrow, "straight", lambda arrow, tail, tip: straight(arrow, tip, tail))
    assert "state.lines" in faults(graph_paper.transformed_point, level=1)


def test_a_sine_wave_that_is_drawn_with_straight_sides_is_reported(monkeypatch):
    monkeypatch.setattr("scenes.physics.oscilloscope.screen._CHORDS", 1)
    assert "triangle" in faults(oscilloscope.amplitude, level=2)


def test_a_setting_is_read_from_where_its_knob_points(monkeypatch):
    def seen():
        return read_scope(graticule.Sight.of(page(scope, theme)))

    scope = Oscilloscope((Wave("square", 10, 20, 3),), (0.5,), 2)
    theme = Theme(1, {"oscilloscope.design": "analogue"})
    assert seen() == scope
    # Only the knob is turned, by one position clockwise.
    monkeypatch.setattr(controls, "knob", lambda *size: knob(*size).rotate(40))
    monkeypatch.setattr(scope_figure, "_switch", scope_figure._switch.__wrapped__)
    assert (seen().volts, seen().ms) == ((0.2,), 1)


def test_a_numeral_makes_way_for_a_line_through_it():
    figure = GraphPaper(Paper(), lines=(Line("m", (0, -2), (1, -2), "mirror"),))
    scene = page(figure, Theme(1))
    assert len(scene.select("**/y_axis/numeral[*]")) == 11
    assert scene[figure.line("m")].shown > 0.98


def test_a_slope_is_right_as_a_fraction_or_with_its_half_rounded_either_way():
    record = graticule.generate(graph_paper.slope, 11, level=5).record()
    replies = ("25/8", 3.125, 3.12, 3.13, 3.11, 3.14)
    scores = [graticule.score(f'{{"answer": "{r}"}}', record)["answer"] for r in replies]
    assert scores == [1, 1, 1, 1, 0, 0]


def test_labels_keep_clear_of_lines_and_of_each_other():
    labeller, line = Labeller(Box(0, 0, 200, 200)), [(100, 100), (200, 0)]
    labeller.avoid_line(line)
    labels = (labeller.place(Text(name, 20), (100, 100)).named(name) for name in "ABC")
    scene = Scene(Group(*labels), size=(200, 200))
    a, b, c = (shapely.box(*scene[name].bbox) for name in "ABC")
    assert min(a.distance(b), b.distance(c), a.distance(c)) >= 3
    assert all(3 <= box.distance(shapely.LineString(line)) < 25 for box in (a, b, c))


def test_a_curved_arrow_with_a_positive_sweep_turns_clockwise():
    scene = Scene(Arrow("#000").curved(50, -90, 90, (60, 60)).named("arrow"), size=(130, 130))
    head = [leaf for leaf, _ in scene["arrow"].leaves()][-1]
    assert scene["arrow"].anchor("tip") == pytest.approx((110, 60))
    assert head.bbox.y1 == pytest.approx(60)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Wave("sine", 18, 20, offset=5), "amplitude"),
        (lambda: Oscilloscope((Wave("sine", 10, 20),), (3,), 1), "settings"),
        (lambda: MotionGraph("velocity", ((0, 0), (9, 1)), *[Scale(0, 5, 1)] * 2), "outside"),
        (lambda: GraphPaper(Paper(), (Mark("A", (8, 0)),)), "off the paper"),
        (lambda: Arrow("#000").straight((1, 1), (1, 1)), "length"),
    ],
)
def test_impossible_figures_are_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
