"""Answers about Go, reversi and four in a row, worked by hand on small boards."""

from graticule_catalogue.games import four_in_a_row, go, reversi
from scenes.games.four_in_a_row import FourInARow
from scenes.games.go import Go
from scenes.games.reversi import Reversi
from scenes.games.stones import cell_at


def cells(names):
    return tuple(cell_at(ord(name[0]) - ord("A"), int(name[1:]) - 1) for name in names.split())


def stones(dark, light):
    return sum(cells(dark)), sum(cells(light))


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def test_a_shared_liberty_counts_once_and_a_diagonal_stone_is_not_joined():
    board = Go(5, 5, stones("A1 A2 B1 C2", "A3"), marked=cell_at(0, 0))
    assert answer(go.group_liberties, board) == 2  # B2 and C1


def test_a_group_with_two_liberties_falls_to_the_second_move_against_it():
    board = Go(5, 5, stones("A2 E5", "A1 B1 D5"), cells("B2 E4 C1"))
    assert answer(go.stones_captured, board) == 3  # E5, and then A1 and B1


def test_a_capture_gives_liberties_to_the_groups_beside_it():
    board = Go(5, 5, stones("B1", "A1 B2"), cells("A2 C1"))
    assert answer(go.stones_captured, board) == 1  # B1 lives by the point A1


def test_a_disc_that_is_flipped_back_counts_twice():
    board = Reversi(6, 6, stones("A1", "B1 C1 C2"), cells("D1"))
    assert answer(reversi.discs_flipped, board) == 2
    board = Reversi(6, 6, stones("A2", "B2 C2 C1"), cells("D2 C3"))
    assert answer(reversi.discs_flipped, board) == 3


def test_dropped_discs_stack_up_before_one_wins():
    board = FourInARow(7, 6, stones("A1 B1", "A2 B2"), queue=(2, 2, 6, 6, 3, 3))
    assert answer(four_in_a_row.winning_drop, board, 1) == 5
    assert answer(four_in_a_row.winning_drop, board, 2) == 6  # Yellow's row, on top of Red's


def test_a_column_loses_if_the_place_above_its_landing_completes_a_line():
    board = FourInARow(7, 6, stones("B1 D1 G1 G2", "C1 B2 C2 D2"))
    assert answer(four_in_a_row.losing_columns, board) == ["A", "E"]


def test_a_region_that_touches_both_colours_is_nobodys():
    board = Go(5, 5, stones("A2 B1", "D1 D2 D3 D4 D5"))
    assert answer(go.territory, board) == [1, 5]


def test_a_move_with_no_liberty_is_legal_only_if_it_captures():
    assert answer(go.illegal_points, Go(5, 5, stones("", "A2 B1"))) == 1
    assert answer(go.illegal_points, Go(5, 5, stones("A3 B2", "A2 B1"))) == 0
    assert answer(go.illegal_points, Go(5, 5, stones("B1", "A2 B2 C1"))) == 1  # its last liberty


def test_a_point_inside_one_groups_bend_connects_nothing():
    assert answer(go.connecting_points, Go(5, 5, stones("A1 A2 B1 D1", ""))) == 1  # C1, not B2


def test_black_has_four_first_moves():
    assert answer(reversi.mobility, Reversi(8, 8, stones("D5 E4", "D4 E5"))) == 4


def test_an_open_three_wins_and_one_against_the_wall_does_not():
    assert answer(four_in_a_row.win_in_two, FourInARow(7, 6, stones("C1 D1", "C2 D2"))) == [
        "B",
        "E",
    ]
    assert answer(four_in_a_row.win_in_two, FourInARow(7, 6, stones("B1 C1", "B2 C2"))) == ["D"]


def test_a_double_threat_fails_if_it_lets_yellow_win_first():
    board = FourInARow(8, 6, stones("C1 D1 H2 H3", "C2 D2 H1 H4"))
    assert answer(four_in_a_row.win_in_two, board) == ["B", "E"]
    board = FourInARow(8, 6, stones("C1 D1 H1 H2 H4", "C2 D2 A1 A2 H3"))
    assert answer(four_in_a_row.win_in_two, board) == ["E"]  # B1 would let Yellow play B2
