"""Stacks, turned solids and nets, on small cases that are worked by hand."""

from itertools import product

import pytest

from graticule_catalogue.spatial import cube_net, cube_stack, mental_rotation
from scenes import Rng
from scenes.spatial.cube_net import Folding, Net
from scenes.spatial.cube_stack import Stack
from scenes.spatial.mental_rotation import Analogy, Lineup, Piece
from scenes.spatial.nets import folded, unfolded

STEPS = Stack(((3, 2, 1), (2, 1, 0)))
BLOCK = Stack(((2, 2), (2, 2)))
#   1
# 2 3 4 5
#   6
CROSS = {(3, 1): 1, (1, 3): 2, (3, 3): 3, (5, 3): 4, (7, 3): 5, (3, 5): 6}
CREASES = frozenset({(3, 2), (2, 3), (4, 3), (6, 3), (3, 4)})


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def pieces(**places):
    return {letter: Piece.parse(own) for letter, own in places.items()}


def test_cubes_are_counted_down_to_the_board():
    assert answer(cube_stack.cube_count, STEPS) == 9


def test_a_cube_is_hidden_by_its_neighbours_or_by_a_column_further_forward():
    assert answer(cube_stack.hidden_cubes, BLOCK) == 1
    assert answer(cube_stack.hidden_cubes, Stack(((2, 0), (0, 2)))) == 1


@pytest.mark.parametrize(
    ("side", "heights"),
    [("front", [3, 2, 1]), ("back", [1, 2, 3]), ("left", [3, 2]), ("right", [2, 3])],
)
def test_a_side_view_runs_from_the_viewers_left(side, heights):
    assert answer(cube_stack.side_view, STEPS, side) == heights


def test_the_underside_is_not_painted():
    assert [answer(cube_stack.painted_cubes, BLOCK, faces) for faces in (2, 3)] == [4, 4]


def test_a_tall_column_serves_two_views_where_it_can():
    assert answer(cube_stack.spare_cubes, BLOCK) == 2
    assert answer(cube_stack.spare_cubes, Stack(((3, 3), (3, 1)))) == 2


def test_a_step_of_two_cubes_and_a_diagonal_one_are_barred():
    assert answer(cube_stack.reachable_columns, Stack(((3, 5, 1), (2, 1, 3)), dot=(0, 0))) == 3


def test_a_mirror_image_is_another_solid():
    screw = Piece.parse("000 100 110 111")
    shown = pieces(A="100 000 010 011", B="110 010 000 001", C="000 100 200 210")
    assert answer(mental_rotation.same_solids, Lineup(screw, shown)) == ["B"]


def test_a_quarter_turn_is_copied():
    before, after = Piece.parse("000 100 200 001"), Piece.parse("000 010 020 001")
    shown = pieces(A="000 001 002 012", B="010 011 012 002", C="000 001 002 102")
    analogy = Analogy(before, after, Piece.parse("000 001 002 102"), shown)
    assert answer(mental_rotation.same_turn, analogy) == "A"


def test_the_cross_folds_into_three_opposite_pairs():
    net = Net(CROSS, CREASES)
    assert answer(cube_net.opposite_square, net, [1, 2, 3]) == [6, 4, 5]


@pytest.mark.parametrize(("bar", "number"), [((4, 1), 4), ((3, 0), 5), ((0, 3), 5), ((7, 4), 6)])
def test_the_sides_of_the_cross_are_joined(bar, number):
    assert answer(cube_net.joined_side, Net(CROSS, CREASES, frozenset({bar}))) == [number]


def test_the_partners_of_several_bars_are_in_increasing_order():
    assert answer(cube_net.joined_side, Net(CROSS, CREASES, frozenset({(7, 4), (4, 1)}))) == [4, 6]


def test_a_folded_cube_keeps_its_patterns_in_place_and_the_right_way_round():
    patterns = dict(zip(CROSS, (1, 2, 3, 5, 7, 9), strict=True))
    # In D the cube has made a quarter turn to the left, which turns the top's pattern clockwise.
    cubes = {"A": (1, 3, 5), "B": (1, 5, 3), "C": (1, 5, 7), "D": (256, 5, 7)}
    assert answer(cube_net.folded_cubes, Folding(Net(patterns, CREASES), cubes)) == ["A", "D"]


@pytest.mark.parametrize("seed", range(5))
def test_a_net_covers_its_box_once(seed):
    facings = folded(*unfolded(Rng(seed), (4, 3, 2))).values()
    outs = [facing.out for facing in facings]
    assert len({facing.middle for facing in facings}) == 52
    assert sorted(map(outs.count, set(outs))) == [6, 6, 8, 8, 12, 12]


def test_a_hollow_adds_two_walls_to_the_surface():
    assert answer(cube_stack.surface_area, BLOCK) == 24
    assert answer(cube_stack.surface_area, Stack(((2, 1, 2),))) == 5 * 6 - 4 * 2  # four joints


def test_the_odd_cubes_stay_on_tall_columns():
    assert answer(cube_stack.cubes_to_level, STEPS) == 1  # from the 3 to the bare square
    assert answer(cube_stack.cubes_to_level, Stack(((7, 0), (0, 0)))) == 5


@pytest.mark.parametrize(("route", "end"), [("S", 6), ("R", 3), ("L", 5), ("SSS", 1), ("RR", 1)])
def test_an_ant_keeps_its_heading_over_a_cut(route, end):
    # From the right side of 1 it comes on to 4 from above, heading down the page.
    net = Net(CROSS, CREASES, frozenset({(4, 1)}))
    assert answer(cube_net.ant_walk, net, [*route]) == end


def test_a_corner_has_one_square_of_each_opposite_pair():
    sums = sorted(map(sum, product((1, 6), (2, 4), (3, 5))), reverse=True)
    assert answer(cube_net.corner_sums, Net(CROSS, CREASES), 8) == sums


def test_a_model_is_not_made_from_a_mirror_image():
    model = Piece.parse("000 100 110 111 112 113 114 115")  # a screw and a rod
    shown = pieces(A="100 000 010 011", B="110 010 000 001", C="000 100 200 300")
    assert answer(mental_rotation.two_halves, Lineup(model, shown)) == ["B", "C"]
