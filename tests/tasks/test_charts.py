"""Answers about charts and spinners, worked out again from what is drawn."""

import json
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import graticule
from graticule.auditing.instance import reread
from graticule_catalogue.charts import line_chart
from graticule_catalogue.charts import pie_chart as pie_tasks
from scenegraph import Text
from scenes import Scale, Theme
from scenes.charts import chart, pie_chart
from scenes.charts.bar_chart import BarChart
from scenes.charts.line_chart import LineChart
from scenes.charts.pie_chart import PieChart
from scenes.math.spinner import Spinner
from scenes.parts.axes import Axes
from scenes.parts.sectors import Sectors
from scenes.parts.series import legend
from scenes.parts.sheet import page

levels = pytest.mark.parametrize("level", [2, 5, 6, 7, 8, 9, 10])


def drawn(name, level):
    item = graticule.generate(f"task_{name}", 7, level=level)
    return item.scene, item.problem.facts, item.problem.answer.value


def words(placement):
    return next(node.text for _, node in placement.leaves() if isinstance(node, Text))


def texts(scene, role):
    return [*map(words, scene.select(role))]


def value_at(scene, axis, point):
    """By the printed numerals and their ticks."""
    along = "xy".index(axis)
    places = [tick.anchor("start")[along] for tick in scene.select(Axes.tick(axis))]
    fit = np.polyfit(places, [*map(float, texts(scene, Axes.numeral(axis)))], 1)
    return round(float(np.polyval(fit, point[along])), 3)


def bars(scene, facts):
    series = (texts(scene, BarChart.name()) or [""]).index(facts["among"].removeprefix(" for "))
    values, names = "xy" if facts["horizontal"] else "yx"
    ends = ((bar.bbox.x1, bar.bbox.y0) for bar in scene.select(BarChart.bar(series)))
    found = (value_at(scene, values, end) for end in ends)
    return dict(zip(texts(scene, Axes.numeral(names)), found, strict=True))


def line(scene, name):
    points = scene.select(LineChart.point(texts(scene, LineChart.name()).index(name)))
    return np.array([value_at(scene, "y", point.bbox.center) for point in points])


def success(task, shortcut, level):
    hits = 0
    for seed in range(300):
        problem = task.problem(seed, level=level)
        guesses = shortcut.leaves(problem.facts)
        hits += (problem.answer.value in guesses) / len(guesses)
    return hits / 300


def shares(scene):
    found = Counter()
    areas = [sector.shape().area for sector in scene.select(Spinner.sector())]
    for name, area in zip(texts(scene, Spinner.name()), areas, strict=True):
        found[name] += area / sum(areas)
    return found


@levels
def test_bars_are_ranked_and_counted_as_drawn(level):
    scene, facts, answer = drawn("charts__bar_chart__rank", level)
    values = bars(scene, facts)
    place = ["largest", "second", "third", "fourth", "fifth", "sixth"].index(
        facts["place"].split()[0]
    )
    assert sorted(values, key=values.get, reverse=True)[place] == answer
    scene, facts, answer = drawn("charts__bar_chart__count_above", level)
    values = bars(scene, facts).values()
    assert sum(value > facts["limit"] for value in values) == answer
    assert facts["limit"] not in values


@levels
def test_lines_rise_part_and_cross_as_drawn(level):
    scene, facts, answer = drawn("charts__line_chart__steepest_step", level)
    steepest = abs(np.diff(line(scene, facts["first"]))).argmax()
    assert texts(scene, Axes.numeral("x"))[steepest] == str(answer)
    scene, facts, answer = drawn("charts__line_chart__widest_gap", level)
    widest = abs(line(scene, facts["first"]) - line(scene, facts["second"])).argmax()
    assert texts(scene, Axes.numeral("x"))[widest] == str(answer)
    scene, facts, answer = drawn("charts__line_chart__crossings", level)
    above = line(scene, facts["first"]) > line(scene, facts["second"])
    assert sum(a != b for a, b in pairwise(above)) == answer


@pytest.mark.parametrize(
    ("task", "choices"), [(line_chart.widest_gap, 9), (line_chart.steepest_step, 8)]
)
def test_the_highest_point_finds_the_answer_only_by_chance(task, choices):
    assert success(task, task.shortcuts[0], level=3) == pytest.approx(1 / choices, abs=0.05)


@pytest.mark.parametrize(
    "name",
    ["bar_chart__value", "bar_chart__difference", "line_chart__value", "error_bars__rank_by_width"],
)
def test_a_prompt_says_where_between_the_grid_lines_values_lie(name):
    words = "halfway between two" if "error" in name else "quarters of the way"
    assert words in graticule.generate(f"task_charts__{name}", 0, level=8).record()["prompt"]


@levels
def test_sectors_have_the_areas_that_the_answers_say(level):
    scene, facts, answer = drawn("charts__pie_chart__equal_share", level)
    found = shares(scene)
    own = found.pop(facts["name"])
    assert [name for name, share in found.items() if abs(share - own) < 0.005] == [answer]
    scene, facts, answer = drawn("math__spinner__probability", level)
    assert sum(map(shares(scene).get, facts["outcome"].split(" or "))) == pytest.approx(
        answer, abs=1e-3
    )
    scene, _, answer = drawn("math__spinner__likeliest", level)
    (winner, most), (_, second) = shares(scene).most_common(2)
    assert winner == answer and most - second > (0.04 if level <= 5 else 0.014)


@pytest.mark.parametrize("name", ["bar_chart__value", "line_chart__value", "pie_chart__share"])
def test_a_swapped_legend_is_caught(name, monkeypatch):
    def swapped(keys, theme, *, across):
        first, second, *rest = keys.values()
        return legend(dict(zip(keys, (second, first, *rest), strict=True)), theme, across=across)

    def generated(seed):
        return graticule.generate(f"task_charts__{name}", seed, level=3)

    seed = next(seed for seed in range(20) if generated(seed).scene.select("**/key[*]"))
    assert not list(reread(generated(seed)))
    for module in (chart, pie_chart):
        monkeypatch.setattr(module, "legend", swapped)
    assert "the picture has state." in next(reread(generated(seed)))


@pytest.mark.parametrize("name", ["charts__pie_chart__share", "math__spinner__likeliest"])
def test_a_rim_with_the_wrong_marks_is_caught(name, monkeypatch):
    rim = Sectors.rim
    finer = Sectors(("a", "b"), (1, 20))
    monkeypatch.setattr(Sectors, "rim", lambda _, *style: rim(finer, *style))
    assert "not a whole number" in next(reread(graticule.generate(f"task_{name}", 0, level=3)))


def test_a_probability_is_right_as_a_fraction_or_to_two_places():
    record = graticule.generate("task_math__spinner__probability", 1, level=2).record()
    assert record["answer_gt"]["value"] == 0.375
    replies = ("3/8", "6/16", 0.375, 0.38, 0.4, "3/9", "37.5%")
    scores = [graticule.score(json.dumps({"answer": r}), record)["answer"] for r in replies]
    assert scores == [1, 1, 1, 1, 0, 0, 0]


def test_axes_that_cross_meet_at_zero_with_one_numeral_there():
    axes = Axes(Scale(-2, 6, 1, 2), Scale(-3, 1, 1, 1), (400, 200), crossing=True)
    assert (axes.corner, axes.point(6, -3)) == ((100, 50), (400, 200))
    assert texts(page(axes, Theme(0)), "**/numeral[0]") == ["0"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Axes(Scale(1, 5, 1, 1), Scale(0, 5, 1, 1), crossing=True), "hold zero"),
        (lambda: BarChart(("a", "b"), {"s": [1]}, Scale(0, 5, 1, 1)), "needs 2 values"),
        (lambda: LineChart(("a", "b"), {"s": [1, 9]}, Scale(0, 5, 1, 1)), "outside the scale"),
        (lambda: PieChart(("a", "b"), (1, 99)), "at least 18°"),
        (lambda: Spinner(("a", "b"), (1, 0)), "above zero"),
    ],
)
def test_bad_figures_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_the_lines_between_sectors_hide_no_sector():
    """Each is drawn twice, a rounding error apart."""
    for seed in (1, 12, 43):
        scene = graticule.generate("task_math__spinner__probability", seed).scene
        assert min(sector.shown for sector in scene.select("**/sector[*]")) > 0.5


def test_amounts_are_in_proportion_to_their_sectors():
    pie = PieChart(("a", "b", "c", "d"), (4, 6, 3, 7))
    assert pie_tasks.amount_by_proportion.question(pie, "b", 90, ["a", "d"]).answer.value == 165


@pytest.mark.parametrize("shortcut", pie_tasks.equal_share.shortcuts, ids=lambda own: own.name)
def test_size_alone_finds_the_equal_sector_one_time_in_three(shortcut):
    assert success(pie_tasks.equal_share, shortcut, level=1) == pytest.approx(1 / 3, abs=0.06)
