"""Deductions from a figure's marks, against figures worked by hand or built to their true sizes."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any

import pytest

from graticule import Task
from graticule_catalogue.geometry import circles, congruence, parallel_lines, polygons, triangles
from graticule_catalogue.geometry.deducing import find_angle
from scenes import Rng
from scenes.geometry.circles import (
    central,
    crossing_chords,
    inscribed,
    tangent_quadrilaterals,
    tangents,
)
from scenes.geometry.congruence import lineup, mosaic, pattern
from scenes.geometry.construction import Circle, Construction, Crowded, unit
from scenes.geometry.deduction import surd
from scenes.geometry.parallel_lines import transversals, with_algebra, zigzag
from scenes.geometry.polygons import patchwork, rectilinear, star
from scenes.geometry.sketching import Exercise
from scenes.geometry.triangles import (
    cevians,
    oblique_triangles,
    right_triangles,
    similar_triangles,
    special_triangles,
)

Exercises = Callable[[Rng, Any], Iterator[Exercise]]
# A sampler knows its answer from coordinates or from a formula of its own, and not by deduction.
BUILT: list[tuple[Task, Exercises]] = [
    (parallel_lines.chased_angle, transversals),
    (parallel_lines.equation_in_x, with_algebra),
    (parallel_lines.zigzag_angle, zigzag),
    (triangles.cevian_angle, cevians),
    (triangles.similar_length, similar_triangles),
    (triangles.pythagorean_length, right_triangles),
    (triangles.exact_trigonometry, special_triangles),
    (triangles.sine_and_cosine_rules, oblique_triangles),
    (circles.inscribed_angle, inscribed),
    (circles.central_angle, central),
    (circles.tangent_angle, tangents),
    (circles.chord_length, crossing_chords),
    (circles.tangent_length, tangent_quadrilaterals),
    (polygons.interior_angle, patchwork),
    (polygons.star_angle, star),
    (polygons.missing_side, rectilinear),
    (congruence.congruent_triangle, lineup),
    (congruence.ticked_perimeter, mosaic),
]


def first(exercises: Exercises, level: Any) -> Exercise:
    for attempt in count():
        with suppress(Crowded, StopIteration):
            return next(exercises(Rng("test", attempt), level))
    raise AssertionError


def evaluated(answer: Any) -> float:
    top, _, bottom = str(answer).partition("/")
    outside, _, inside = top.partition("√")
    return float(outside or 1) * math.sqrt(int(inside or 1)) / int(bottom or 1)


@pytest.mark.parametrize(("task", "exercises"), BUILT, ids=[task.objective for task, _ in BUILT])
def test_the_marks_give_the_size_that_the_figure_was_built_with(
    task: Task, exercises: Exercises
) -> None:
    for level in (2, 4, 6):
        figure, answer, _ = first(exercises, task.levels[level - 1])
        found = task.defined(figure).answer.value
        if isinstance(answer, str):
            assert found == answer
        else:
            assert evaluated(found) == pytest.approx(answer, abs=0.006)


def test_the_angle_at_the_centre_follows_the_marks_and_not_the_drawing() -> None:
    points = {"O": 0j, "A": 200 * unit(40), "B": 200 * unit(140), "C": 200 * unit(280)}
    lines = ("AC", "AO", "BC", "BO")
    circle = Circle.among(points, lines, 0j, 200)
    figure = Construction(points, lines, (circle,), angles={"AOB": "x", "ACB": "37°"})
    assert find_angle(figure).answer.value == 74
    with pytest.raises(ValueError, match="do not settle"):
        find_angle(replace(figure, circles=()))


def test_the_tips_of_a_pentagram_add_up_to_a_straight_angle() -> None:
    points = {name: 200 * unit(72 * index) for index, name in enumerate("ABCDE")}
    angles = {"CAD": "30°", "DBE": "41°", "ECA": "28°", "ADB": "45°", "BEC": "x"}
    figure = Construction(points, ("AC", "AD", "BD", "BE", "CE"), angles=angles)
    assert polygons.star_angle.defined(figure).answer.value == 180 - 30 - 41 - 28 - 45


def test_two_cuts_multiply_their_shares_of_the_area() -> None:
    points = {"A": 0j, "B": 400 + 0j, "C": 100 + 300j, "D": 200 + 0j, "E": 150 + 150j}
    lengths = {"AD": "2", "BD": "3", "CE": "1", "DE": "3"}
    lines = ("AC", "ADB", "BC", "BE", "CED")
    figure = Construction(points, lines, lengths=lengths, shaded="BDE")
    share = triangles.shaded_fraction.defined(figure).answer.value
    assert Fraction(share) == Fraction(3, 5) * Fraction(3, 4)


def test_two_sides_prove_congruence_only_with_the_angle_between_them() -> None:
    model = [1, 1, 2, 2, 3, 3]
    assert pattern(model, [0, 1, 2, 2, 0, 0]) == "SAS"
    assert pattern(model, [1, 1, 0, 2, 0, 0]) == "SSA"
    assert pattern(model, [0, 1, 3, 2, 0, 0]) == ""


def test_surds_are_written_in_their_simplest_form() -> None:
    values = (12.0, math.sqrt(72), 7 / math.sqrt(3), 4.5, math.pi)
    assert [*map(surd, values)] == ["12", "6√2", "7√3/3", "9/2", None]
