"""The rules of chess and the answers about them, on positions that were worked by hand."""

from graticule_catalogue.games.chess import counts, play
from scenes import Theme, page
from scenes.games.chess import Diagram, Diagrams, read_diagrams
from scenes.games.chess_rules import BLACK, WHITE, Position
from scenes.reading.sight import Sight


def answer(task, pieces, *given, line=""):
    diagrams = (Diagram(Position.of(own), line=tuple(line.split())) for own in pieces.split("/"))
    return task.question(Diagrams(tuple(diagrams)), *given).answer.value


def test_a_game_has_8902_ways_to_make_its_first_three_moves():
    positions = [Position("RNBQKBNR" + "P" * 8 + "." * 32 + "p" * 8 + "rnbqkbnr")]
    for side in (WHITE, BLACK, WHITE):
        positions = [old.after(move) for old in positions for move in old.moves(side)]
    assert len(positions) == 8902


def test_a_pinned_piece_stays_on_its_line():
    pieces = "Ke1 Re3 Nd2 re6 bb4 kh8"
    assert answer(counts.legal_move_count, pieces, "N") == 0
    assert answer(counts.legal_move_count, pieces, "R") == 4  # e2, e4, e5 and e6
    assert answer(counts.legal_move_count, pieces, WHITE) == 8  # and the king's d1, f1, e2 and f2


def test_one_defender_holds_off_one_attacker_but_not_two():
    assert answer(counts.outnumbered_count, "Kh1 Rd1 nd5 pe6 kh8") == 0
    assert answer(counts.outnumbered_count, "Kh1 Rd1 Bg2 nd5 pe6 kh8") == 1


def test_notation_leaves_out_a_rival_that_is_pinned():
    pieces, line = "Ke1 Ne2 Nb1 re8 kh8 pd5", "Nc3 Rf8 Nxd5 Kg8 Nec3 Kh8"
    assert answer(play.square_after_line, pieces, "b1", line=line) == "d5"
    assert answer(play.square_after_line, pieces, "e2", line=line) == "c3"


def test_a_pinned_defender_cannot_block_a_mate():
    assert answer(play.mate_in_one, "Kh1 Rf1 Bb2 kh8 rg7 ph7") == "f1f8"


def test_a_page_of_diagrams_is_counted_and_searched_as_a_whole():
    both = "Kh1 Rd1 Bg2 nd5 pe6 kh8 / Kh1 Rf1 Bb2 kh8 rg7 ph7"
    assert answer(counts.legal_move_count, both, "K") == 2 + 1  # g1 and h2; then only h2
    assert answer(counts.outnumbered_count, f"{both} / {both}") == 2  # the knight, twice
    assert answer(play.mate_in_one, both) == "f1f8"


def test_every_piece_is_known_by_its_silhouette():
    position = Position((WHITE + BLACK + "....") * 4)
    for seed, count in ((0, 1), (1, 2), (2, 4)):
        drawn = page(Diagrams((Diagram(position),) * count), Theme(seed))
        assert read_diagrams(Sight.of(drawn)).positions == [position] * count


def test_a_pawn_is_stopped_from_the_next_file_but_not_from_its_own_rank():
    assert answer(counts.passed_pawns, "Kh1 Pa4 Pe5 pb5 pf5 kh8") == 2  # e5 and f5


def test_a_knight_goes_round_a_guarded_square():
    assert answer(play.knight_route, "Ka1 Nf4 kg7") == 1  # e6 or h5
    assert answer(play.knight_route, "Ka1 Nf4 kg7 bf7") == 3  # by e2 and d4 to f5


def test_a_check_taken_at_random_is_seldom_the_mate():
    (shortcut,) = play.mate_in_one.shortcuts
    for seed in range(6):
        assert len(shortcut.leaves(play.mate_in_one.problem(seed, 1).facts)) > 12


def test_a_twin_changes_the_pawns_of_one_diagram_only():
    one, twin = (counts.passed_pawns.problem(18, 8, counterfactual=own) for own in (False, True))
    assert len({*one.facts["pieces"]} - {*twin.facts["pieces"]}) == 1
