"""Answers about minesweeper, cards and dominoes, worked by hand on small states."""

from dataclasses import replace

import pytest

from graticule import NoAnswer
from graticule_catalogue.games import dominoes, minesweeper, playing_cards
from scenes.games.dominoes import Dominoes
from scenes.games.mine_logic import STRIDE, layouts, pockets
from scenes.games.minesweeper import Minefield
from scenes.games.playing_cards import SUITS, Card, Deal
from scenes.meaning.bitsets import bits


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def under(*numbers):
    """A covered row above a row of numbers."""
    return Minefield(2, len(numbers), dict(enumerate(numbers, STRIDE)))


def hands(*rows):
    suits = {suit[0]: suit for suit in SUITS}
    cards = ([Card("23456789TJQKA".index(r) + 2, suits[s]) for r, s in row.split()] for row in rows)
    return Deal(tuple(map(tuple, cards)))


def test_one_two_one_has_mines_over_the_ones():
    board = replace(under(1, 2, 1), letters={"A": 0, "B": 1, "C": 2})
    assert answer(minesweeper.lettered_mines, board) == ["A", "C"]


def test_a_guess_has_no_answer_and_two_layouts():
    with pytest.raises(NoAnswer):
        answer(minesweeper.lettered_mines, replace(under(1, 1), letters={"A": 0}))
    assert answer(minesweeper.count_layouts, under(1, 1)) == 2


def test_a_flag_counts_towards_its_number():
    assert answer(minesweeper.count_layouts, Minefield(3, 3, {STRIDE + 1: 3}, flags=1)) == 21


@pytest.mark.parametrize("seed", range(5))
def test_every_layout_agrees_with_the_deduced_letters(seed):
    problem = minesweeper.lettered_mines.problem(seed, 2)
    letters = problem.figure.letters
    mined = bits(letters[letter] for letter in problem.answer.value)
    for cells, clues in pockets(problem.figure.clues()):
        assert {way & bits(letters.values()) for way in layouts(clues)} == {mined & cells}


def test_a_click_stops_at_the_numbers():
    board = Minefield(3, 5, mines=1 << STRIDE + 3, click=0)
    assert answer(minesweeper.opened_by_click, board) == 9


def test_the_lead_passes_to_the_winner():
    deal = hands("2s Ah 9c", "5s 3d 2h", "Kd 4d Tc")
    assert answer(playing_cards.trick_winners, deal, 1) == [2, 3, 3]
    assert answer(playing_cards.trick_winners, deal, 1, "hearts") == [2, 1, 2]


def test_poker_counts_a_low_ace_and_only_five_cards():
    deal = hands("Ks Kh 9s 9h 8c 8d 2c", "As 2d 3h 4c 5s Jd Qd", "Kc Kd 9c 9d Ts 3c 4h")
    assert answer(playing_cards.poker_order, deal) == [2, 3, 1]


def test_the_heaviest_domino_may_be_a_dead_end():
    table = Dominoes(3, ((3, 6), (1, 3), (1, 5), (5, 5), (2, 4)))
    assert answer(dominoes.best_train, table) == 4 + 6 + 10


def test_of_equal_cards_the_first_played_wins():
    deal = hands("Ks", "2s", "Ks")
    assert [answer(playing_cards.trick_winners, deal, leader) for leader in (1, 2)] == [[1], [3]]


def heaviest(end, hand):
    fitting = (tile for tile in hand if end in tile)
    return max((sum(t) + heaviest(sum(t) - end, hand - {t}) for t in fitting), default=0)


@pytest.mark.parametrize("seed", range(12))
def test_no_train_beats_the_best(seed):
    problem = dominoes.best_train.problem(seed, 4 + seed % 3)
    assert problem.answer.value == heaviest(problem.figure.start, set(problem.figure.hand))


def test_each_patch_of_zeros_and_each_number_out_of_their_reach_takes_a_click():
    assert answer(minesweeper.fewest_clicks, Minefield(3, 5, mines=1 << STRIDE + 2)) == 2 + 2


def test_a_card_serves_in_one_meld_and_an_ace_is_low():
    deal = hands("7s 7h 7d 8s 9s 2c", "Qh Kh Ah 2h 3h 5c", "4s 4h 4d 4c 5c 6c")
    assert answer(playing_cards.rummy_deadwood, deal) == [7 + 7 + 2, 10 + 10 + 5, 0]


def test_a_fork_needs_a_second_train():
    assert answer(dominoes.open_ends, Dominoes(3, ((3, 6), (6, 6), (1, 6)))) == [1, 3]
    assert answer(dominoes.open_ends, Dominoes(3, ((3, 6), (0, 6), (1, 6)))) == [0, 1, 3, 6]
