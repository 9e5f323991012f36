"""Answers about traced curves, worked by hand, and the fairness of their crossings."""

import pytest
import shapely

from graticule_catalogue.perception import (
    arrow_chain,
    linked_loops,
    nested_loops,
    tangled_lines,
    winding_curve,
)
from scenes import Rng, Theme
from scenes.perception.arrow_chain import Chain
from scenes.perception.linked_loops import Heap
from scenes.perception.nested_loops import Nest
from scenes.perception.tangled_lines import Tangle, tangled
from scenes.perception.winding import tracing
from scenes.perception.winding_curve import Trail
from scenes.reading.sight import Unreadable


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def test_a_tangle_gives_its_ends_and_crossings():
    ends = {"A": 3, "B": 1, "C": 4, "D": 2}
    tangle = Tangle(ends, {"A": [*"CBCC"], "B": [*"DA"], "C": [*"AAA"], "D": ["B"]})
    assert answer(tangled_lines.line_ends, tangle, ["A", "D"]) == [3, 2]
    assert answer(tangled_lines.lines_crossed, tangle, "A") == ["B", "C"]
    assert answer(tangled_lines.crossing_order, tangle, "A", 3) == [4, 1, 4]
    assert answer(tangled_lines.crossing_count, tangle, "A", "C") == 3


def test_marks_are_taken_in_order_along_a_curve():
    assert answer(winding_curve.bead_order, Trail(("2", "3", "1"))) == [2, 3, 1]
    assert answer(winding_curve.dots_between, Trail(("dot", "B", "dot", "dot", "A", "dot"))) == 2
    assert answer(winding_curve.bumps_on_left, Trail(("left", "right", "left"))) == 2


def test_arrows_are_followed_forwards_and_backwards():
    chain = Chain({"A": "B", "B": "C", "C": "D", "D": "C", "E": "A", "F": "D"})
    assert answer(arrow_chain.letter_reached, chain, "E", 5) == "C"
    assert answer(arrow_chain.letters_leading_to, chain, "B") == ["A", "E"]


def test_a_loop_that_only_overlaps_is_not_in_the_group():
    linked = {"A": ["B"], "B": ["A", "C"], "C": ["B"], "D": []}
    heap = Heap(linked, linked | {"A": ["B", "D"], "D": ["A"]})
    assert answer(linked_loops.linked_group, heap, "A") == ["B", "C"]


def test_depths_are_given_in_the_order_of_the_letters():
    assert answer(nested_loops.nesting_depths, Nest({"B": 0, "A": 2})) == [2, 0]


@pytest.mark.parametrize(
    ("others", "fault"),
    [
        ([[(0, -10), (100, 10)]], "graze"),
        ([[(50, -50), (50, 50)], [(5, -50), (105, 50)]], "three lines"),
    ],
)
def test_unclear_crossings_are_refused(others, fault):
    with pytest.raises(Unreadable, match=fault):
        tracing.crossings([*map(shapely.LineString, ([(0, 0), (100, 0)], *others))])


@pytest.mark.parametrize("seed", range(3))
def test_smooth_curves_cross_clearly_and_in_the_order_of_their_routes(seed):
    weave = tangled(Rng(seed), tangled_lines.FEW[-1])
    curves = weave.curves(Theme(seed))
    seen = tracing.crossings([shapely.linestrings(curve.real, curve.imag) for curve in curves])
    others = [[other for _, other, _ in own if other != line] for line, own in enumerate(seen)]
    assert others == weave.met()


def test_arrows_lead_by_branches_into_one_circuit():
    chain = Chain({"A": "B", "B": "C", "C": "D", "D": "C", "E": "A", "F": "D"})
    assert answer(arrow_chain.letters_on_circuit, chain) == ["C", "D"]
    assert answer(arrow_chain.longest_journey, chain) == 5


def test_a_loop_in_a_ring_of_links_can_be_spared():
    links = {"A": "B", "B": "ACD", "C": "BE", "D": "BE", "E": "CDF", "F": "E"}
    linked = {loop: [*others] for loop, others in links.items()}
    assert answer(linked_loops.loops_to_cut, Heap(linked, linked), "A", "F") == ["B", "E"]
    assert answer(linked_loops.link_count, Heap(linked, linked)) == 6


@pytest.mark.parametrize("seed", range(4))
def test_a_loop_on_top_has_the_upper_pass_at_each_of_its_crossings(seed):
    problem = linked_loops.loops_on_top.problem(seed, 5)
    heap, letters = problem.figure, [*problem.figure.linked]
    lower = {way.route for pair in heap.weave.crossings for way in pair if way not in heap.upper}
    assert {*problem.answer.value} == {*letters} - {letters[route] for route in lower}


@pytest.mark.parametrize("seed", range(4))
def test_a_line_crosses_itself_just_when_its_curve_is_not_simple(seed):
    problem = tangled_lines.self_crossing_lines.problem(seed, 7)
    curves = zip(problem.figure.ends, problem.figure.weave.curves(Theme(seed)), strict=True)
    lines = {letter: shapely.linestrings(curve.real, curve.imag) for letter, curve in curves}
    assert problem.answer.value == sorted(own for own in lines if not lines[own].is_simple)


def test_a_turn_at_a_crossing_skips_the_loop_beyond_it():
    stops = ("A", "D", 0, 1, 2, "C", 2, 1, 3, 0, 3, "B")
    assert answer(winding_curve.fewest_junctions, stops) == [2, 3, 0]
    assert answer(winding_curve.self_crossing_count, (0, 1, 2, 2, 1, 3, 0, 3)) == 4


@pytest.mark.parametrize("seed", range(4))
def test_a_curve_closes_off_a_face_for_each_crossing(seed):
    problem = winding_curve.self_crossing_count.problem(seed, 8)
    (curve,) = problem.figure.weave.curves(Theme(seed))
    faces = shapely.polygonize([shapely.node(shapely.linestrings(curve.real, curve.imag))])
    assert problem.answer.value == len(faces.geoms)
