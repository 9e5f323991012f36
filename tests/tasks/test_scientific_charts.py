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
