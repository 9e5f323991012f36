"""Mazes, number grids, matchsticks and mobiles, on states small enough to work by hand."""

import json
from itertools import combinations

import pytest

from graticule import NoAnswer, generate
from graticule.grading.rewards import ground_truth, trl_reward
from graticule_catalogue.puzzles import match_equation, match_grid, mobile, number_grid
from graticule_catalogue.puzzles.maze import routes, walks
from scenegraph import Scene, Shape, Stroke
from scenes import Theme, page
from scenes.meaning.search import steps_from
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling
from scenes.puzzles import floors
from scenes.puzzles.latin import Square
from scenes.puzzles.match_equation import Equation, repairs
from scenes.puzzles.match_grid import Level, MatchGrid, outlines
from scenes.puzzles.maze import Maze, read_maze
from scenes.puzzles.mobile import Mobile, Piece
from scenes.reading.sight import Sight

# 0 1 2
# 3 4 5
FLOOR = floors.laid("square", floors.Level(3, 2, 50))
WINDING = frozenset({(0, 3), (3, 4), (1, 4), (1, 2), (4, 5)})
BOXES = ((0, 1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15))


def answer(task, *arguments):
    return task.question(*arguments).answer.value


def digits(rows):
    return tuple(map(int, rows.replace(" ", "")))


def test_a_small_maze():
    figure = Maze(WINDING, {"S": 0, "F": 2, "7": 4, "3": 1, "5": 5}, FLOOR)
    route = routes.route.question(figure).answer
    assert (route.value, route.board) == ("DRUR", "230/110 0,0 0,2")
    assert answer(routes.numbers_on_route, figure) == [7, 3]
    assert answer(routes.fewest_steps, figure) == 4
    assert answer(routes.fewest_steps, Maze(WINDING | {(0, 1)}, figure.marks, FLOOR)) == 2
    parted = Maze(WINDING - {(1, 4)}, {"S": 0, "A": 1, "B": 5}, FLOOR)
    assert answer(routes.reachable_letters, parted) == ["B"]


def test_the_reread_walks_between_painted_walls():
    seen = read_maze(Sight.of(page(Maze(WINDING, {"S": 0, "F": 2}, FLOOR), Theme(0))))
    assert (seen.passages, seen.marks) == (WINDING, {"S": 0, "F": 2})


def test_a_generated_maze_rewards_a_detour_but_not_a_short_route():
    record = generate(routes.route, seed=1, level=2).record()
    moves = record["answer_gt"]["value"]
    detour = moves[0] + moves[0].translate(str.maketrans("UDLR", "DURL")) + moves
    replies = [json.dumps({"answer": said}) for said in (moves, detour, moves[:-1])]
    assert trl_reward(completions=replies, ground_truth=[ground_truth(record)] * 3) == [1, 1, 0]


def test_small_number_grids():
    sudoku = Square(4, digits("1004 0410 2003 0320"), BOXES, circled=(1, 4, 15))
    assert answer(number_grid.sudoku_cells, sudoku) == [2, 3, 1]
    rising = Square(3, digits("000 300 000"), signs=frozenset({(0, 1), (1, 2)}), circled=(1, 5, 7))
    assert answer(number_grid.futoshiki_cells, rising) == [2, 2, 3]
    assert answer(number_grid.count_clashes, Square(4, digits("1234 2341 3412 4123"), BOXES)) == 8


def test_a_sudoku_with_two_solutions_is_refused():
    with pytest.raises(NoAnswer):
        answer(
            number_grid.sudoku_cells, Square(4, digits("0034 3412 0043 4321"), BOXES, circled=(0,))
        )


def test_matchstick_equations():
    assert set(repairs("6+4=4", 1)) == {"0+4=4", "8-4=4"}
    assert answer(match_equation.repaired_numbers, Equation("1+1=3"), 1) == [1, 1, 2]


@pytest.mark.parametrize(
    ("shape", "level", "count"),
    [("square", Level(3, 3), 9 + 4 + 1), ("triangle", Level(2, 2), 6 + 2)],
)
def test_the_shapes_of_a_full_lattice(shape, level, count):
    edges = frozenset(edge for _, own in outlines(shape, level) for edge in own)
    assert answer(match_grid.count_shapes, MatchGrid(shape, edges, level), shape) == count


def test_a_small_mobile():
    bare = Piece("", (Piece(), Piece("", (Piece(), Piece()), (1, 3))), (2, 1))
    assert answer(mobile.missing_weight, Mobile(bare.labelled({"TL": "?", "TRR": "3"}))) == 6
    both = bare.labelled({"TL": "?", "TRL": "?", "TRR": "3"})
    assert answer(mobile.missing_weight, Mobile(both)) == 6 + 9
    labels = {"T": "A", "TR": "B", "TL": "6", "TRL": "8", "TRR": "4"}
    assert answer(mobile.unbalanced_rods, Mobile(bare.labelled(labels))) == ["B"]


def test_a_grid_is_read_however_it_lies():
    lines = Shape(grid_lines(5, 3, 20), stroke=Stroke("#000", 2))
    scene = Scene(lines.rotate(30).translate(60, 10), (200, 150), "#fff")
    ruling = Ruling(Sight.of(scene))
    assert (ruling.columns, ruling.rows) == (5, 3)
    assert ruling.cell((60 + 90 * 0.866 - 50 * 0.5, 10 + 90 * 0.5 + 50 * 0.866)) == (2, 4)


def test_a_hand_on_the_wall_enters_only_the_side_passages_on_its_own_side():
    figure = Maze(WINDING, {"S": 0, "F": 2, "7": 4, "3": 1, "5": 5}, FLOOR)
    assert answer(walks.wall_follower, figure, "left") == [7, 3]
    assert answer(walks.wall_follower, figure, "right") == [7, 5, 3]
    assert answer(walks.count_dead_ends, figure) == 3


def test_a_ball_rolls_past_a_side_opening():
    assert answer(walks.fewest_rolls, Maze(WINDING, {"S": 0, "F": 5}, FLOOR)) == 2
    # It cannot stop on 4 and go up, and has to come round by 5 and 2.
    assert answer(walks.fewest_rolls, Maze(WINDING | {(2, 5)}, {"S": 0, "F": 1}, FLOOR)) == 4


@pytest.mark.parametrize("seed", range(6))
def test_the_collecting_walk_is_the_shortest_that_can_be_played(seed):
    problem = walks.collecting_walk.problem(seed, 3)
    figure, cells = problem.figure, frozenset(problem.figure.marks.values())

    def onward(state):
        return ((cell, state[1] - {cell}) for cell in figure.ways[state[0]])

    steps = steps_from((figure.marks["S"], cells - {figure.marks["S"]}), onward)
    assert problem.answer.value == steps[figure.marks["F"], frozenset()]


def test_candidates_and_broken_signs():
    sudoku = Square(4, digits("1000 0020 0000 0300"), BOXES)
    assert answer(number_grid.candidate_cells, sudoku, 1) == 1 + 3 + 2
    signs = frozenset({(0, 1), (2, 1), (3, 0), (5, 8)})  # 1 < 2, 3 < 2, 2 < 1 and 1 < 2
    assert answer(number_grid.broken_signs, Square(3, digits("123 231 312"), signs=signs)) == 2


@pytest.mark.parametrize("seed", range(6))
def test_gaps_and_removals_are_those_that_trying_every_move_finds(seed):
    problem = match_grid.finishing_places.problem(seed, 2)
    shape, edges, level = vars(problem.figure).values()
    places = {edge for _, own in outlines(shape, level) for edge in own}
    counts = (len(MatchGrid(shape, edges | {edge}, level).complete()) for edge in places)
    assert problem.answer.value == sum(n > len(problem.figure.complete()) for n in counts)

    problem = match_grid.fewest_removals.problem(seed, 1)
    shape, edges, level = vars(problem.figure).values()
    cells = [own for side, own in outlines(shape, level) if side == 1 and own <= edges]
    fewest = problem.answer.value
    for count in (fewest - 1, fewest):
        tries = combinations(set().union(*cells), count)
        assert any(all(not c.isdisjoint(taken) for c in cells) for taken in tries) == (
            count == fewest
        )


def test_strokes_are_counted_part_by_part():
    def strokes(*edges):
        return answer(match_grid.fewest_strokes, MatchGrid("square", frozenset(edges), Level(3, 3)))

    shapes = outlines("square", Level(3, 3))
    assert strokes(*{edge for _, own in shapes for edge in own}) == 4  # eight points of three
    assert strokes(*shapes[0].edges, ((4, 3), (6, 3))) == 2  # a loop, and a match apart from it
