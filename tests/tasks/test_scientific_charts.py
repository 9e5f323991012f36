"""Answers about scientific figures, on small ones that are worked by hand."""

from itertools import combinations, pairwise
from math import atan2, cos

import pytest
from shapely import LineString, Point, contains_xy

from graticule_catalogue.charts import (
    contours,
    dual_axis,
    error_bars,
    log_plot,
    panels,
    radar,
    sankey,
)
from scenes import Rng, Scale
from scenes.charts.contours import LEVELS, landscape, mapped
from scenes.charts.dual_axis import DualAxis, Side
from scenes.charts.error_bars import ErrorBars, Interval
from scenes.charts.log_plot import LogPlot
from scenes.charts.panels import Panel, Panels
from scenes.charts.radar import Radar
from scenes.charts.sankey import Sankey
from scenes.charts.terrain import Loop

PLACES = ("5", "10", "15")


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def test_series_on_two_axes_are_compared_by_value():
    sides = {"left": Side(0, 5), "right": Side(70, -2)}
    series = {"Alba": [35, 60, 55], "Brio": [36, 58, 50]}
    plot = DualAxis(PLACES, series, sides, {"Alba": "left", "Brio": "right"}, 2)
    assert answer(dual_axis.count_greater, plot, "Alba", "Brio") == 2
    assert answer(dual_axis.total_where, plot, "Brio", "Alba", 50) == 108
    assert plot.notes().facts["heights"] == {"Alba": [7, 12, 11], "Brio": [17, 6, 10]}


def test_a_ratio_that_equals_the_factor_counts():
    plot = LogPlot(PLACES, {"Alba": [60, 200, 900], "Brio": [20, 70, 200]}, range(1, 4))
    assert answer(log_plot.count_ratio, plot, "Alba", "Brio", 3) == 2
    assert answer(log_plot.total_over, plot, ["Alba", "Brio"], range(1, 3)) == 1370


def test_intervals():
    series = {
        "Alba": [Interval(1, 3, 5), Interval(4, 8, 12), Interval(9, 10, 15)],
        "Brio": [Interval(6, 7, 9), Interval(11, 13, 14), Interval(2, 4, 8)],
    }
    plot = ErrorBars(PLACES, series, Scale(0, 20, 1, 2))
    assert answer(error_bars.count_separate, plot, "Alba", "Brio") == 2
    assert answer(error_bars.rank_by_width, plot, "Alba", 2) == 15
    assert answer(error_bars.count_containing, plot, 7) == 3


def test_panels():
    first = Panel(Scale(0, 24, 2, 4), {"Alba": [2, 12, 20], "Brio": [6, 8, 14]})
    second = Panel(Scale(0, 60, 5, 10), {"Alba": [10, 40, 30], "Brio": [15, 20, 55]})
    figure = Panels(PLACES, {"A": first, "B": second})
    assert answer(panels.panels_won, figure, "Alba", "Brio") == ["A"]
    assert answer(panels.count_crossings, figure, "Alba", "Brio") == 3
    assert answer(panels.greatest_rise, figure, "Alba") == "B"
    assert answer(panels.total_across, figure, ["Brio"], range(1, 3)) == 8 + 14 + 20 + 55
    assert (
        answer(
            panels.follow_trail,
            figure,
            0,
            [panels.Hop("A", 2, "day"), panels.Hop("B", 0, "day")],
            "A",
        )
        == 12
    )


def test_radar():
    chart = Radar(("Speed", "Grip", "Value"), {"Alba": [4, 5, 2], "Brio": [3, 4, 6]}, 6, 1)
    assert answer(radar.count_ranked, chart, "Alba", 1) == 2
    assert answer(radar.widest_gap, chart, "Alba", "Brio") == "Value"
    assert answer(radar.best_total, chart) == "Brio"


def test_a_hidden_flow_is_found_from_printed_ones_alone():
    printed = {"AC": 30, "BC": 40, "BD": 25, "CE": 20, "DF": 25, "EG": 20, "FG": 35}
    flows = {tuple(link): amount for link, amount in (printed | {"CF": 0, "FH": 0}).items()}
    diagram = Sankey(["AB", "CD", "EF", "GH"], flows, frozenset({("C", "F"), ("F", "H")}))
    assert answer(sankey.missing_flow, diagram, ("F", "H")) == 40
    assert answer(sankey.total_received, diagram, ["G"]) == 55
    assert answer(sankey.count_routes, diagram, "B", "G") == 3


def test_a_walk_over_a_crater_climbs_out_of_it():
    rings = [(100, 0, False), (70, 1, False), (40, 1, True)]
    loops = [Loop(Point(0, 0).buffer(radius), height, hollow) for radius, height, hollow in rings]
    chart = mapped(LEVELS[0], loops, range(200, 300, 10), [(-85, 1), (0, 1), (55, 1)], walked=True)
    assert answer(contours.point_heights, chart) == [200, 200, 210]
    assert answer(contours.uphill_crossings, chart) == 2
    assert answer(contours.count_islands, chart, 210) == 1


@pytest.mark.parametrize("seed", [0, 1, 29, 69])
def test_contours_keep_apart(seed):
    areas = [loop.area for loop in landscape(Rng(seed), LEVELS[-1])]
    rings = [area.exterior for area in areas]
    assert all(area.buffer(-4).geom_type == "Polygon" for area in areas)  # none has a narrow neck
    assert min(one.distance(other) for one, other in combinations(rings, 2)) > 15


@pytest.mark.parametrize("seed", range(2))
def test_a_walk_never_doubles_back_and_its_climbs_are_those_of_the_ground(seed):
    problem = contours.uphill_crossings.problem(seed, level=7)
    legs = [*pairwise(spot.at for spot in problem.figure.points.values())]
    bearings = [atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in legs]
    assert all(cos(after - before) > -0.87 for before, after in pairwise(bearings))
    ups = 0
    for leg in legs:
        paces = LineString(leg).segmentize(1).coords.xy
        lines = problem.figure.contours
        ground = sum(contains_xy(line.area, *paces) * (-1) ** line.hollow for line in lines)
        ups += sum(after > before for before, after in pairwise(ground))
    assert problem.answer.value == ups


def test_series_move_together_by_value_on_an_axis_that_runs_down():
    sides = {"left": Side(0, 5), "right": Side(70, -2)}
    series = {"Alba": [35, 60, 55], "Brio": [36, 58, 50]}
    plot = DualAxis(PLACES, series, sides, {"Alba": "left", "Brio": "right"}, 2)
    assert answer(dual_axis.moves_together, plot, "Alba", "Brio") == 2


def test_a_power_of_ten_is_in_the_decade_above_it():
    plot = LogPlot(PLACES, {"Alba": [10, 90, 1000], "Brio": [20, 2000, 9000]}, range(1, 5))
    assert answer(log_plot.decade_counts, plot) == [3, 0, 3]


def test_a_total_on_a_log_axis_is_not_that_of_the_numbered_lines():
    for seed in range(60):
        problem = log_plot.total_over.problem(seed, level=1)
        assert sum(problem.facts["terms"]) == problem.answer.value
        assert not {*problem.facts["terms"]} <= {10, 100}


def test_a_run_ends_when_its_intervals_share_nothing_though_neighbours_overlap():
    ends = (1, 5), (5, 9), (7, 12), (8, 14), (2, 7)
    line = [Interval(low, low + 1, high) for low, high in ends]
    plot = ErrorBars((*PLACES, "20", "25"), {"Alba": line}, Scale(0, 20, 1, 2))
    assert answer(error_bars.change_points, plot, "Alba") == [15, 25]


def test_the_best_pair_need_not_be_the_best_two():
    series = {"Alba": [6, 4, 1], "Brio": [5, 6, 2], "Cato": [1, 1, 6]}
    assert answer(radar.best_pair, Radar(("Speed", "Range", "Grip"), series, 6, 1)) == 17


def test_a_source_is_diluted_at_each_site():
    flows = {"AC": 30, "AD": 20, "BC": 60, "BD": 20, "CE": 40, "CF": 50, "DE": 25, "DF": 15}
    diagram = Sankey(["AB", "CD", "EF"], {tuple(link): amount for link, amount in flows.items()})
    assert answer(sankey.amount_from_source, diagram, "A", "E") == 25.8  # 40 / 3 + 25 / 2


def test_a_free_route_crosses_only_the_loops_that_part_its_ends():
    discs = (400, 300, 0), (200, 60, 1), (400, 60, 1), (600, 60, 1), (600, 30, 2)
    loops = [Loop(Point(x, 240).buffer(radius), height) for x, radius, height in discs]
    chart = mapped(LEVELS[0], loops, range(100, 1000, 10), [(200, 240), (600, 240), (400, 100)])
    assert answer(contours.fewest_crossings, chart) == 3 + 2
