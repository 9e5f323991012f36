"""Puzzles of shapes and patterns, with answers worked by hand on small states."""

import pytest

from graticule import Cards, NoAnswer
from graticule_catalogue.puzzles import matrix, polyomino, sequence
from graticule_catalogue.puzzles.mosaic import boards, symmetry
from scenes import Rng
from scenes.puzzles.emblems import Emblems
from scenes.puzzles.joined_squares import lookalikes, mirrored, perimeter, standard
from scenes.puzzles.mosaic import Mosaic, Tiling, squares
from scenes.puzzles.panels import Panels
from scenes.puzzles.polyomino import Jigsaw, Piece, bits
from scenes.puzzles.tracery import Tracery, lines_among
from scenes.puzzles.track import Track

# The six lines among four dots.
TOP, LEFT, FALLING, RISING, RIGHT, BOTTOM = lines_among(2)


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def cells(rows):
    marks = ((x, y, mark) for y, row in enumerate(rows.split()) for x, mark in enumerate(row))
    return [(x, y) for x, y, mark in marks if mark == "#"]


def piece(rows):
    return Piece(standard(cells(rows)))


def tiles(rows, **marks):
    size = len(rows.split())
    return Mosaic(squares(size), frozenset(y * size + x for x, y in cells(rows)), **marks)


def traced(*lines):
    return Tracery(2, frozenset(lines))


def test_a_turned_shape_matches_and_its_mirror_image_does_not():
    cards = Cards({"A": piece("### ..#"), "B": piece("### #.."), "C": piece("### .#.")})
    assert answer(polyomino.turned_match, Panels((piece("#. #. ##"),), 1), cards) == "B"


@pytest.mark.parametrize("symmetric", [False, True])
def test_lookalikes_have_one_area_no_holes_and_all_their_mirror_images(symmetric):
    shapes = lookalikes(Rng(1), 36, (2, 3, 1), symmetric=symmetric)
    assert len(set(shapes)) == 12 and len({len(shape) for shape in shapes}) == 1
    assert {*map(mirrored, shapes)} == {*shapes}
    assert all(len({*perimeter(shape)}) == len(perimeter(shape)) for shape in shapes)


def test_the_pieces_that_fill_a_gap_are_not_flipped():
    shapes = ("#. #. ##", ".# .# ##", "## ##", "####")
    pieces = Panels(tuple(map(piece, shapes)), 2, tuple("ABCD"))
    gap = Jigsaw(4, 3, bits(cells("#... ###. ####")), pieces)
    assert answer(polyomino.gap_pieces, gap, 2) == ["B", "D"]


def test_an_l_lies_two_ways_in_a_box_of_two_by_three():
    box = Jigsaw(3, 2, bits(cells("### ###")), Panels((piece("#. #. ##"),), 1))
    assert answer(polyomino.placement_count, box) == 2


@pytest.mark.parametrize(("mirrors", "due"), [((0,), 1), ((2,), 2), ((3,), 1), ((0, 2), 4)])
def test_cells_are_darkened_to_match_their_images(mirrors, due):
    figure = Panels((tiles("##. ... ...", mirrors=mirrors),), 1)
    assert answer(symmetry.cells_to_symmetry, figure) == due


def test_a_diagonal_is_a_line_of_symmetry_and_a_half_turn_is_not():
    patterns = ("##. #.. ...", "##. .#. .##", "#.# ... .#.")
    figure = Panels(tuple(map(tiles, patterns)), 3, tuple("ABC"))
    assert answer(symmetry.symmetric_patterns, figure) == ["A", "C"]


def test_a_sheet_is_turned_until_its_dot_meets_the_cards():
    card = tiles(".. ..", dot=0, letters=tuple(zip("ABCD", range(4), strict=True)))
    sheet = tiles("## ..", dot=3)  # a quarter turn clockwise brings its top row to the right
    assert answer(symmetry.letters_showing, Panels((card, sheet), 2)) == ["A", "C"]


def test_each_count_of_a_matrix_has_its_own_rule():
    counts = zip((3, 5, 8, 8, 3, 5, 5, 8), (1, 3, 4, 5, 2, 7, 6, 3), strict=True)
    assert answer(matrix.missing_counts, Panels(tuple(map(Emblems, counts)), 3)) == [3, 9]


def test_lines_in_both_panels_cancel():
    rows = (
        *(traced(TOP, LEFT, FALLING), traced(TOP, RIGHT, RISING)),
        traced(LEFT, RIGHT, FALLING, RISING),
        *(traced(FALLING, TOP), traced(FALLING), traced(TOP)),
        *(traced(TOP, RISING), traced(TOP, BOTTOM)),
    )
    cards = Cards({"A": traced(TOP, BOTTOM), "B": traced(RISING, BOTTOM), "C": traced(TOP, RISING)})
    assert answer(matrix.combined_lines, Panels(rows, 3), cards) == "B"


def test_a_faulty_panel_is_outvoted_by_its_row_and_column():
    lines = lines_among(3)
    panels = [{lines[row], lines[3 + column]} for row in range(3) for column in range(3)]
    panels[5] = {lines[1], lines[9]}
    figure = Panels(tuple(Tracery(3, frozenset(own)) for own in panels), 3, tuple("ABCDEFGHI"))
    assert answer(matrix.faulty_panels, figure, 1) == ["F"]


def test_steady_alternating_and_growing_moves_go_on_round_the_track():
    runs = ((0, 3, 6, 9, 0), (5, 7, 6, 8, 7), (11, 10, 8, 5, 1))
    frames = tuple(Track(12, stops) for stops in (*zip(*runs, strict=True), ()))
    assert answer(sequence.later_stops, Panels(frames, 3), 7) == [7, 9, 3]


def test_frames_are_chained_by_single_moves():
    frames = (traced(RIGHT, BOTTOM), traced(TOP, LEFT), traced(TOP, RIGHT))
    assert answer(sequence.frame_order, Panels(frames, 3, tuple("123")), 2) == [2, 3, 1]


def test_a_turned_frame_still_follows():
    # A quarter turn clockwise takes the third frame to the top and the rising line.
    frames = (traced(TOP, BOTTOM), traced(FALLING, RISING), traced(LEFT, FALLING))
    assert answer(sequence.frame_order, Panels(frames, 3, tuple("123")), 1) == [1, 3, 2]


def test_an_analogy_tells_a_flip_from_a_turn():
    def ring(*dark):
        return Mosaic(Tiling("web", 1, 8), frozenset(dark))

    # Cell 7 is at the top, so a flip from left to right takes each cell to 6 less it.
    figure = Panels((ring(0, 1, 3), ring(6, 5, 3), ring(0, 1, 4)), 4)
    cards = Cards({"A": ring(5, 6, 1), "B": ring(6, 5, 2)})
    assert answer(sequence.ring_analogy, figure, cards) == "B"


def board(rows):
    return Panels((tiles(rows),), 1)


def test_lights_out_is_chased_down_or_refused():
    assert answer(boards.lights_out_presses, board(".#. ### .#.")) == 1
    assert answer(boards.lights_out_presses, board(".#. ##. ..#")) == 2  # the middle and a corner
    with pytest.raises(NoAnswer):
        answer(boards.lights_out_presses, board("... ... .#."))


def test_life_keeps_a_glider_and_loses_what_leaves_the_board():
    assert answer(boards.life_population, board(".#... ..#.. ###.. ..... ....."), 4) == 5
    assert [answer(boards.life_population, board("### ... ..."), n) for n in (1, 2)] == [2, 0]
    assert answer(boards.life_population, board("##. #.. ..."), 1) == 4


def test_a_perimeter_includes_holes_and_rectangles_avoid_every_dark_cell():
    assert answer(boards.dark_perimeter, board("###. #.#. ###. ...#")) == 12 + 4 + 4
    flawed = board("#..... ..#... ....#. .#.... ...#.. #....#")
    assert answer(boards.widest_rectangles, flawed) == [5, 3, 1]
