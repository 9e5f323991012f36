"""Statistical charts: answers worked by hand, or found again from the raw data by other means."""

import statistics
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
import pytest
import shapely

from graticule import Task
from graticule_catalogue.charts import (
    box_plot,
    candlestick,
    heat_map,
    histogram,
    scatter_plot,
    stacked_chart,
    waterfall,
)
from scenes import Scale, Theme, page
from scenes.charts.box_plot import BoxPlot, Summary
from scenes.charts.candlestick import Candle, Candlesticks
from scenes.charts.categories import read_categories
from scenes.charts.heat_map import HeatMap
from scenes.charts.histogram import Histogram
from scenes.charts.scatter_plot import Dot, ScatterPlot
from scenes.charts.stacked_chart import StackedChart
from scenes.charts.waterfall import Waterfall
from scenes.reading.sight import Sight

SCALE = Scale(0, 20, 1, 5)


def answer(task: Task, state: Any, **given: Any) -> Any:
    return task.defined(state, **given).answer.value


def sampled(task: Task) -> Iterator[tuple[Any, Any, Any]]:
    """The figure, facts and answer of two problems at each level."""
    for seed in range(20):
        problem = task.problem(seed, level=seed % 10 + 1)
        yield problem.figure, problem.facts, problem.answer.value


def test_histograms_add_heights_or_areas() -> None:
    even = Histogram((0, 5, 10, 15), (3, 7, 4), scale=SCALE)
    assert answer(histogram.frequency_between, even, low=5, high=15) == 11
    uneven = Histogram((0, 10, 15, 30), (3, 7, 4), scale=SCALE)
    assert answer(histogram.frequency_from_density, uneven, low=5, high=20) == 15 + 35 + 20


@pytest.mark.parametrize("method", ["linear", "weibull", "hazen", "inverted_cdf"])
def test_every_usual_definition_of_a_quantile_gives_the_same_class(method: Any) -> None:
    shares = {words: float(share) for share, words in histogram.QUANTILES.items()}
    for plot, facts, found in sampled(histogram.quantile_class):
        data = np.repeat(plot.edges[:-1], plot.heights)
        assert np.quantile(data, shares[facts["quantile"]], method=method) == found[0]


def test_a_quantile_at_the_edge_of_a_class_is_refused() -> None:
    assert Histogram((0, 5, 10), (6, 6), scale=SCALE).holding(Fraction(1, 2)) is None


def test_points_on_a_boundary_are_outside_and_ties_beat_nothing() -> None:
    dots = Dot(2, 9, "", 1, "A"), Dot(4, 9, "", 2, "B"), Dot(5, 3, "", 4, "C")
    plot = ScatterPlot(SCALE, (*dots, Dot(8, 12, "", 8, "D")), trend=(0, 20), scale=SCALE)
    window = scatter_plot.Window(2, 9, 1, 12)
    assert answer(scatter_plot.count_in_window, plot, points="", window=window) == 2
    assert answer(scatter_plot.bubble_total, plot, window=window) == 6
    assert answer(scatter_plot.pareto_front, plot, side=-1) == ["A", "B", "D"]
    assert answer(scatter_plot.pareto_front, plot, side=1) == ["D"]
    assert answer(scatter_plot.largest_residual, plot, points="") == [2, 9]


def test_the_conditional_median_is_the_usual_median() -> None:
    for plot, facts, found in sampled(scatter_plot.conditional_median):
        dots = (dot for dot in plot.dots if facts["points"].startswith(dot.series))
        assert found == statistics.median(dot.y for dot in dots if dot.x > facts["limit"])


def test_boxes_by_hand() -> None:
    groups = {"A": (1, 8, 9, 12, 13), "B": (2, 4, 6, 9, 16), "C": (3, 5, 8, 11, 19)}
    plot = BoxPlot({name: Summary(*five) for name, five in groups.items()}, scale=SCALE)
    assert answer(box_plot.iqr_rank, plot, place=2) == "B"
    assert answer(box_plot.boxes_holding_median, plot, named="A") == 1
    assert answer(box_plot.groups_with_outliers, plot) == ["A"]


def test_a_violin_halves_at_its_median_and_is_plainly_widest_at_its_peak() -> None:
    for plot, _, found in sampled(box_plot.mode_above_median):
        for letter, group in plot.groups.items():
            values = np.linspace(group.least, group.most, 400)
            widths = sum(
                top * np.exp(-(((values - at) / s) ** 2) / 2) for at, s, top in group.bumps
            )
            median = values[np.searchsorted(np.cumsum(widths), np.sum(widths) / 2)]
            assert abs(median - group.median) < plot.unit
            assert (letter in found) == (values[np.argmax(widths)] > median)


def test_heat_maps_by_hand() -> None:
    values = (3, 1, 3), (2, 3, 1), (1, 3, 1)
    plot = HeatMap(("Ash", "Elm", "Oak"), ("1", "2", "3"), values, scale=Scale(1, 3, 1))
    assert answer(heat_map.block_total, plot, rows=range(1, 3), columns=range(2)) == 9
    assert answer(heat_map.count_of_value, plot, grade=3) == 4
    assert answer(heat_map.greatest_row, plot) == "Ash"
    assert answer(heat_map.patch_size, plot, start=(0, 0), limit=2) == 4


def test_a_patch_is_one_piece_of_the_union_of_the_hot_squares() -> None:
    for plot, facts, found in sampled(heat_map.patch_size):
        hot = np.argwhere(np.array(plot.values) >= facts["limit"])
        pieces = shapely.get_parts(shapely.union_all(shapely.box(*hot.T, *(hot + 1).T)))
        names = {f"{plot.rows[i]} in {plot.spoken(j)}": (i + 0.5, j + 0.5) for i, j in plot.cells}
        start = shapely.Point(names[facts["start"]])
        assert [piece.area for piece in pieces if piece.contains(start)] == [found]


def test_stacks_are_read_by_thickness() -> None:
    stacks = (1, 3), (9, 4), (8, 8), (2, 7)
    chart = StackedChart(("Ash", "Elm"), ("1", "2", "3", "4"), stacks, scale=SCALE)
    assert answer(stacked_chart.series_total, chart, names=["Elm"], run=range(1, 4)) == 19
    assert answer(stacked_chart.series_total, chart, names=["Ash", "Elm"], run=range(2)) == 17
    assert answer(stacked_chart.periods_ahead, chart, one="Elm", other="Ash") == 2
    assert answer(stacked_chart.largest_share, chart, name="Elm") == 4
    assert answer(stacked_chart.largest_rise, chart, name="Elm") == 3


def test_candles_and_waterfalls_by_hand() -> None:
    prices = (9, 10, 5, 6), (6, 11, 5, 10), (10, 11, 3, 4), (5, 6, 1, 2)
    chart = Candlesticks({n: Candle(*day) for n, day in enumerate(prices, 1)}, scale=SCALE)
    assert answer(candlestick.trading_profit, chart) == 4 - 3
    assert answer(candlestick.breakout_days, chart) == [3, 4]
    assert answer(waterfall.end_without_decreases, Waterfall((8, 12, 5, 7, 6), scale=SCALE)) == 14


@pytest.mark.parametrize("task", [scatter_plot.count_in_window, scatter_plot.bubble_total])
def test_the_dots_of_the_densest_clouds_do_not_touch(task: Task) -> None:
    plot = task.problem(0, level=10).figure
    dots = page(plot, Theme(0)).select("**/dot[*]")
    boxes = np.array([dot.bbox for dot in dots])
    centres, radii = (boxes[:, :2] + boxes[:, 2:]) @ (0.5, 0.5j), (boxes[:, 2] - boxes[:, 0]) / 2
    gaps = abs(centres - centres[:, None]) - radii - radii[:, None]
    assert len(dots) >= 360 and gaps[np.triu_indices(len(dots), 1)].min() > 1


def test_a_long_axis_numbers_every_fifth_period_and_the_rest_are_counted_off() -> None:
    chart = Waterfall(tuple(5 + 3 * (i % 2) for i in range(33)), scale=SCALE)
    sight = Sight.of(page(chart, Theme(0)))
    printed = [numeral.text for numeral in sight.all("x_axis/numeral")]
    assert printed == ["Start", "5", "10", "15", "20", "25", "30", "End"]
    assert [*read_categories(sight)] == ["Start", *map(str, range(1, 33)), "End"]


def test_waterfall_changes_and_shortfalls_ignore_the_start_and_end_bars() -> None:
    chart = Waterfall((4, 9, 3, 7, 6), scale=SCALE)
    assert answer(waterfall.large_changes, chart, limit=5) == [1, 2]
    assert answer(waterfall.total_shortfall, chart, reserve=7) == 4 + 1


def test_orders_take_turns_and_an_average_leaves_out_its_own_day() -> None:
    prices = (9, 14, 8, 10), (10, 13, 5, 6), (6, 9, 4, 8), (7, 12, 5, 8), (8, 13, 5, 9)
    chart = Candlesticks({day: Candle(*own) for day, own in enumerate(prices, 1)}, scale=SCALE)
    assert answer(candlestick.order_days, chart, buy=5, sell=12) == [2, 4, 5]
    assert answer(candlestick.above_moving_average, chart) == 1  # day 4 ties with its mean of 8


def test_a_grouped_mean_is_that_of_observations_at_the_midpoints() -> None:
    for plot, _, found in sampled(histogram.grouped_mean):
        data = np.repeat(np.add(plot.edges[:-1], plot.width / 2), plot.heights)
        assert abs(data.mean() - found) < 0.005


def test_a_plateau_is_no_peak_and_a_long_spell_counts_once() -> None:
    values = (3, 2, 2, 2, 1, 3, 3), (1, 3, 1, 1, 1, 1, 1), (2, 2, 2, 1, 2, 2, 3)
    plot = HeatMap(tuple("ABC"), tuple("1234567"), values, scale=Scale(1, 3, 1))
    assert answer(heat_map.count_peaks, plot) == 3
    assert answer(heat_map.count_spells, plot, limit=2) == 3


def test_each_series_is_misclassified_on_its_own_side_of_the_line() -> None:
    dots = Dot(2, 5, "A"), Dot(4, 1, "B"), Dot(6, 8, "B"), Dot(12, 11, "A"), Dot(16, 14, "A")
    plot = ScatterPlot(SCALE, dots, ("A", "B"), trend=(0, 20), scale=SCALE)
    assert answer(scatter_plot.misclassified, plot, upper="A", lower="B") == [2, 1]


def test_the_lead_goes_by_the_parts_and_may_return() -> None:
    stacks = (5, 4, 1), (6, 2, 5), (2, 7, 6), (4, 3, 3)
    chart = StackedChart(tuple("ABC"), tuple("1234"), stacks, scale=SCALE)
    assert answer(stacked_chart.lead_changes, chart) == 2
