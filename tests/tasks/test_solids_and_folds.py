"""Solids on a table, cross-sections and folded paper, on small cases worked by hand."""

from dataclasses import replace

import graticule
from graticule.auditing import instance
from graticule_catalogue.puzzles import folded_paper
from graticule_catalogue.spatial import sliced_prism, tabletop, tunnelled_block
from scenes.puzzles.folded_paper import Fold, Paper
from scenes.spatial.blocks import Angle
from scenes.spatial.sliced_prism import Prism
from scenes.spatial.standing import Piece
from scenes.spatial.tabletop import Table, TwoViews
from scenes.spatial.tunnelled_block import Block

# From above, with the far row first:  1 . . 2
#                                      . 3 . .
#                                      . . . .
#                                      4 . 5 .
KINDS, SQUARES = ("box", "cone", "box", "cone", "box"), (0j, 3 + 0j, 1 + 1j, 3j, 2 + 3j)
TABLE = Table(4, tuple(map(Piece, KINDS, SQUARES)))
LEFT, FAR, RIGHT = 1, 2, 3


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def test_depth_is_measured_from_the_striped_edge():
    assert answer(tabletop.depth_order, replace(TABLE, front=RIGHT), [1, 2, 3, 5]) == [2, 5, 3, 1]


def test_a_viewer_at_another_edge_has_their_own_left_and_right():
    assert answer(tabletop.seen_from_edge, replace(TABLE, front=FAR), 1) == [2, 5, 3, 1]
    assert answer(tabletop.seen_from_edge, replace(TABLE, front=LEFT), 1) == [1, 3, 4]


def test_a_line_with_one_solid_has_no_second():
    assert answer(tabletop.seen_from_edge, replace(TABLE, front=LEFT), 2) == [2, 5]


def test_solids_in_one_row_are_ordered_from_the_viewers_left():
    assert answer(tabletop.depth_order, replace(TABLE, front=FAR), [1, 2, 4, 5]) == [2, 1, 5, 4]


def test_a_quarter_turns_with_the_one_who_faces():
    assert answer(tabletop.relative_position, TABLE, 3, 5, "ahead of you and to your right") == [4]
    assert answer(tabletop.relative_position, TABLE, 3, 5, "behind you and to your right") == [1]


def test_hops_never_return_to_a_solid():
    assert answer(tabletop.nearest_hops, TABLE, 5, ["cone", "box"]) == [4, 3]


def test_a_tall_solid_hides_the_one_behind_it():
    pieces = Piece("box", 0j), Piece("box", 1 + 1j, 1.4), Piece("cone", 3 + 0j)
    assert answer(tabletop.partly_hidden, Table(4, pieces, angle=Angle(33, 32)).hiders()) == [1]


def test_a_missing_solid_is_found_after_a_half_turn():
    left = Piece("box", 3 + 3j), Piece("cone", 3j), Piece("cone", 3 + 0j), Piece("box", 1 + 0j)
    assert answer(tabletop.missing_in_other_view, TwoViews(TABLE, Table(4, left)), 1) == [3]


def test_the_hexagonal_cut_of_a_cube_leaves_a_corner_with_its_neighbours():
    base = (0, 0), (200, 0), (200, -100), (0, -100)
    corners = (*base, *((x, y - 300) for x, y in base))
    prism = Prism(corners, ((1, 2, 0.5), (3, 7, 0.5), (4, 5, 0.5)))
    assert answer(sliced_prism.corners_on_piece, prism) == ["A", "B", "D", "E"]


def test_tunnels_that_meet_in_a_section_take_one_cube_between_them():
    tunnels = frozenset({(1, 1)}), frozenset({(2, 1)}), frozenset({(1, 2)})
    assert answer(tunnelled_block.cubes_in_section, Block(4, tunnels, (0, 0, 1), 1.5)) == 16 - 7 - 1
    assert answer(tunnelled_block.cubes_in_section, Block(4, tunnels, (1, 1, 0), 5)) == 12 - 2


def test_folding_turns_the_pile_over():
    right_to_left, bottom_to_top = Fold(1, 2), Fold(1j, 2)
    paper = Paper(4, (right_to_left, bottom_to_top), (0.5 + 0.5j,))
    assert answer(folded_paper.layer_order, paper) == [13, 16, 4, 1]
    assert answer(folded_paper.unfolded_holes, paper) == [1, 4, 13, 16]


def test_a_diagonal_fold_doubles_only_the_holes_under_its_flap():
    paper = Paper(4, (Fold(1 + 1j, 5),), (0.5 + 0.5j, 1.5 + 2.5j))
    assert answer(folded_paper.unfolded_holes, paper) == [1, 10, 15]


def test_only_layers_that_lie_face_down_get_mountain_creases():
    def mountains(*folds):
        return folded_paper.mountain_creases.question(Paper(4, folds)).answer.value

    assert mountains(Fold(1, 3), Fold(1j, 2)) == 1  # across a flap one square wide
    assert mountains(Fold(1, 2), Fold(1, 1)) == 4  # one of three parallel creases
    assert mountains(Fold(1 + 1j, 4), Fold(1j, 3)) == 1  # across the tip of a folded triangle


def test_a_solid_is_screened_along_any_slant():
    squares = 0j, 2 + 1j, 4 + 2j, 4 + 3j, 3j, 1j
    assert answer(
        tabletop.in_line_behind, Table(5, tuple(Piece("box", at) for at in squares)), 1
    ) == [3, 5]


def test_three_tunnels_through_the_middle_share_one_cube_and_spare_eight():
    block = Block(5, (frozenset({(2, 2)}),) * 3)
    assert answer(tunnelled_block.cubes_removed, block) == 3 * 4 + 1
    assert answer(tunnelled_block.untouched_cubes, block) == 8  # the corners of the inner 3 × 3 × 3


def test_tunnels_cross_only_in_the_same_layer():
    for height, removed in (1, 7), (2, 8):
        block = Block(4, (frozenset({(2, 1)}), frozenset({(1, height)}), frozenset()))
        assert answer(tunnelled_block.cubes_removed, block) == removed


def test_a_crease_that_lies_along_an_edge_still_shows():
    item = graticule.generate(
        folded_paper.mountain_creases, 8846117752438051, level=8, look="photo"
    )
    assert not list(instance.reread(item))
