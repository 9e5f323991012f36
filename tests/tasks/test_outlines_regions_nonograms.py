"""Outlines, regions, sizes and nonograms: answers worked by hand, and fair drawings."""

from functools import reduce
from itertools import combinations, product
from operator import and_, or_

import pytest
import shapely

from graticule_catalogue.perception import regions, sizes
from graticule_catalogue.perception.outlines import bands, lines
from graticule_catalogue.puzzles import nonogram
from scenes import Rng
from scenes.perception.honeycomb import honeycomb
from scenes.perception.outlines import MARK, Outlines
from scenes.perception.regions import STAR, Regions
from scenes.perception.sizes import Sizes, Specimen
from scenes.perception.splicing import Splicer
from scenes.puzzles.nonogram import Nonogram
from scenes.puzzles.nonogram_logic import clue_of, forced, transposed

# A chain of three squares, and a small one that lies inside the first and touches none.
LEFT, MIDDLE, RIGHT, INNER = (
    shapely.box(x, y, x + side, y + side).exterior
    for x, y, side in ((0, 0, 100), (70, 30, 100), (140, 60, 100), (10, 10, 30))
)
# ■■□
# □■■
# ■□□
CLUES = ((2,), (2,), (1,), (1, 1), (2,), (1,))


def answer(task, state):
    return task.question(state).answer.value


def test_an_outline_inside_another_does_not_cross_it():
    figure = Outlines((LEFT, MIDDLE, RIGHT, INNER), {MARK: (0, 50)})
    assert answer(lines.outline_count, figure) == 4
    assert answer(lines.crossing_outlines, figure) == 1


def test_dots_are_enclosed_by_nested_and_overlapping_outlines():
    dots = {"A": (20, 20), "B": (120, 50), "C": (150, 100), "D": (20, 150)}
    figure = Outlines((LEFT, MIDDLE, RIGHT, INNER), dots)
    assert answer(lines.enclosing_counts, figure) == [2, 1, 2, 0]


@pytest.mark.parametrize(
    ("upwards", "lifted"), [((LEFT, MIDDLE, RIGHT, INNER), 2), ((LEFT, RIGHT, MIDDLE, INNER), 1)]
)
def test_a_band_is_pinned_only_by_a_rising_chain(upwards, lifted):
    assert answer(bands.bands_to_lift, Outlines(upwards, {MARK: (0, 50)}, True)) == lifted


def test_a_splice_makes_one_loop_of_two_circles_and_leaves_one_crossing():
    splicer = Splicer([shapely.Point(x, 0).buffer(100, 24).exterior for x in (0, 140)])
    (loop,) = splicer.loops([*splicer.splices(Rng(0))])
    # Two faces are left of the three: the splice opens the lens, or joins the crescents.
    assert len(shapely.polygonize([shapely.node(loop)]).geoms) == 2


@pytest.mark.parametrize("seed", range(2))
def test_crossings_of_outlines_keep_apart(seed):
    rings = lines.outline_count.problem(seed, 6).figure.rings
    points = shapely.get_parts([one & other for one, other in combinations(rings, 2)])
    points = [point for point in points if not point.is_empty]
    assert min(one.distance(other) for one, other in combinations(points, 2)) > 7


def test_regions_in_a_ring_with_a_loose_end():
    sides = ((0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (2, 2))
    figure = Regions(sides, {STAR: 0, "A": 0, "B": 3, "C": 0})
    assert answer(regions.region_count, figure) == 5
    assert answer(regions.letters_with_star, figure) == ["A", "C"]
    assert answer(regions.fewest_crossings, figure) == 2


def test_only_a_shared_border_makes_neighbours():
    ring = Regions(((0, 1), (1, 2), (2, 3), (3, 0), (2, 2)), {STAR: 0, "A": 1, "B": 2, "C": 3})
    assert answer(regions.bordering_regions, ring) == ["A", "C"]


def test_lines_that_fork_or_reach_the_frame_have_no_loose_end():
    comb = honeycomb(6, 5)
    edge, other_edge, *_ = comb.on_frame
    runs = [edge, 3, 4], [4, 5, other_edge], [4, 6], [6, 7, 8], [9, 6]
    assert Regions((), runs=runs, grid=(6, 5)).dangling() == [3, 4]


def test_an_outline_that_sticks_out_is_not_enclosed():
    triangle = shapely.LinearRing([(80, 40), (130, 40), (80, 150)])  # whose tip sticks out
    figure = Outlines((LEFT, MIDDLE, RIGHT, INNER, triangle))
    assert answer(lines.enclosed_outlines, figure) == 1


@pytest.mark.parametrize(("dot", "pieces"), [((0, 50), 3), ((120, 30), 3), ((240, 100), 2)])
def test_an_outline_is_cut_by_those_across_it_and_within_it(dot, pieces):
    figure = Outlines((LEFT, MIDDLE, RIGHT, INNER), {MARK: dot})
    assert answer(lines.pieces_inside, figure) == pieces


def test_sizes_are_sorted_and_matched():
    lines = Sizes("line", dict(zip("123", map(Specimen, (150, 110, 130)), strict=True)))
    discs = Sizes("disc", dict(zip("ABCD", map(Specimen, (60, 50, 70, 50)), strict=True)))
    assert answer(sizes.size_order, lines) == [2, 3, 1]
    assert answer(sizes.equal_pair, discs) == ["B", "D"]


def test_a_small_nonogram_is_solved_checked_and_begun():
    assert answer(nonogram.solved_row, Nonogram((CLUES[0], (), *CLUES[2:]))) == [0, 1, 1]
    attempt = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 2), (2, 2)], True)
    assert answer(nonogram.faulty_rows, Nonogram(CLUES, attempt)) == [2]
    letters = {"A": (0, 1), "B": (1, 2), "C": (2, 0)}
    assert answer(nonogram.forced_cells, Nonogram(CLUES, letters=letters)) == ["A", "C"]


def placements(clue, side):
    return [line for line in range(1 << side) if clue_of(line) == clue or not clue]


@pytest.mark.parametrize("clue", [(1,), (4,), (6,), (1, 1), (2, 3), (3, 1), (1, 2, 1), (1, 1, 1)])
def test_a_line_forces_what_all_its_shadings_agree_on(clue):
    every = placements(clue, 6)
    for line, known in product(every, range(64)):
        ways = [way for way in every if way & known == line & known]
        agreed = reduce(and_, ways), 63 ^ reduce(or_, ways)
        assert forced(clue, 6, line & known, ~line & known) == agreed


@pytest.mark.parametrize("seed", range(5))
def test_brute_force_finds_one_solution_to_a_nonogram(seed):
    problem = nonogram.solved_row.problem(seed, 1)
    puzzle = problem.figure
    (rows,) = (
        rows
        for rows in product(*(placements(clue, 5) for clue in puzzle.clues[:5]))
        if tuple(map(clue_of, transposed(rows))) == puzzle.clues[5:]
        and all(rows[r] >> c & 1 == shaded for (r, c), shaded in puzzle.marks.items())
    )
    assert [rows[puzzle.arrow] >> c & 1 for c in range(5)] == problem.answer.value
