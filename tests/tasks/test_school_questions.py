"""Questions of mathematics, physics and logic, against worked cases and brute force."""

from fractions import Fraction
from itertools import combinations, count, product

import numpy as np
import pytest
import shapely

from graticule_catalogue.math import dice, graph_paper, spinner
from graticule_catalogue.physics import (
    gear_train,
    lever,
    motion_graph,
    resistor_bands,
    resistor_network,
)
from graticule_catalogue.symbolic import life_grid, logic_circuit
from scenes.math.dice import Corner
from scenes.math.spinner import Sector
from scenes.parts.axes import ruled
from scenes.physics.circuit import Resistor, ResistorCircuit
from scenes.physics.gear_train.mechanism import Drive, Mechanism
from scenes.physics.lever import Lever, Weight
from scenes.physics.motion_graph import MotionGraph
from scenes.physics.resistor_bands import BandedResistor
from scenes.physics.resistor_chain import ResistorChain
from scenes.symbolic.life_grid import LifeGrid
from scenes.symbolic.logic import Gate, LogicCircuit


def answer(task, state, **given):
    return task.question(state, **given).answer.value


def problems(task, levels=range(1, 11), seeds=2):
    return [task.problem(seed, level) for level in levels for seed in range(seeds)]


def test_a_die_is_left_handed_where_its_faces_have_a_negative_determinant():
    normals = dict(zip((1, 2, 3, 6, 5, 4), [*np.eye(3), *-np.eye(3)], strict=True))
    hands = {
        Corner(*faces): hand
        for faces in product(normals, repeat=3)
        if (hand := round(np.linalg.det([normals[face] for face in faces])))
    }
    left = [place for place, hand in enumerate(hands.values(), 1) if hand < 0]
    assert len(hands) == 48 and answer(dice.left_handed, [*hands]) == left


def test_the_hidden_faces_are_opposite_those_in_view():
    assert answer(dice.unseen_pips, [Corner(1, 2, 3), Corner(6, 2, 4)]) == (6 + 5 + 4) + (1 + 5 + 3)


def test_lattice_points_are_those_found_by_trying_each():
    xs, ys = np.mgrid[-90:91, -70:71]
    for problem in problems(graph_paper.lattice_points, seeds=1):
        shape = shapely.Polygon(problem.figure.corners)
        assert problem.answer.value == shapely.contains_xy(shape, xs, ys).sum()


def test_only_four_points_have_the_distances_of_a_square():
    def is_square(cells):
        gaps = sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(cells, 2))
        return gaps == [gaps[0]] * 4 + [2 * gaps[0]] * 2

    for problem in problems(graph_paper.hidden_square):
        fours = map(dict, combinations(problem.facts["points"].items(), 4))
        assert [sorted(f) for f in fours if is_square(f.values())] == [problem.answer.value]


def test_spins_are_weighted_by_their_sectors():
    sectors = [Sector("1", 3, 0), Sector("2", 1, 1), Sector("3", 2, 2), Sector("1", 2, 3)]
    assert answer(spinner.expected_score, sectors) == "13/8"
    assert answer(spinner.sum_of_two_spins, sectors, total=4) == "21/64"  # 5×2 + 1×1 + 2×5


def test_gears_realign_when_each_has_turned_a_whole_number_of_times():
    drives = {"B": Drive("A", "mesh", (12, 30)), "C": Drive("B", "belt", (15, 18))}
    turns = next(n for n in count(1) if n * 12 % 30 == 0 and n * 12 * 15 % (30 * 18) == 0)
    assert answer(gear_train.turns_to_realign, Mechanism("A", True, None, True, drives)) == turns


def test_a_beam_balances_about_its_centre_and_without_just_one_load():
    assert answer(lever.balance_point, Lever((Weight(-4, 3), Weight(1, 5)))) == "-7/8"
    for problem in problems(lever.load_to_remove):
        loads = problem.facts["weights"]
        spare = [k for k, _ in loads if not sum(at * size for at, size in loads if at != k)]
        assert spare == [problem.answer.value]


@pytest.mark.parametrize(("kind", "travelled"), [("position", 12), ("velocity", 16)])
def test_a_journey_turns_back(kind, travelled):
    corners = (0, 4), (4, -4), (8, 0)  # as velocities: 4 m out, then 4 m and 8 m back
    graph = MotionGraph(kind, corners, ruled(range(9), 1, 1), ruled(range(-5, 6), 1, 1))
    assert answer(motion_graph.distance_travelled, graph) == travelled
    assert answer(motion_graph.farthest_from_start, graph) == 8


def test_a_journey_agrees_with_many_small_steps():
    for problem in problems(motion_graph.farthest_from_start, (8, 10)):
        times, speeds = np.array(problem.facts["corners"]).T
        ticks = np.linspace(0, times[-1], 50_001)
        moves = np.interp((ticks[1:] + ticks[:-1]) / 2, times, speeds) * ticks[1]
        assert problem.answer.value == pytest.approx(abs(moves.cumsum()).max(), abs=0.05)
        travelled = answer(motion_graph.distance_travelled, problem.figure)
        assert travelled == pytest.approx(abs(moves).sum(), abs=0.05)


def test_the_hottest_resistor_need_not_be_the_largest():
    network = Resistor(1) + (Resistor(6) | Resistor(12))  # 3 A, and 12 V across the pair
    assert answer(resistor_network.greatest_power, ResistorCircuit(network, 15)) == 24


@pytest.mark.parametrize(("fault", "ohms"), [("open", 1e9), ("short", 1e-7)])
def test_a_fault_is_like_a_huge_or_a_tiny_resistance(fault, ohms):
    for problem in problems(resistor_network.resistance_after_fault, range(6, 11)):
        network = problem.figure.network
        failed = network.replacing(network.unknowns()[0], Resistor(ohms))
        found = answer(resistor_network.resistance_after_fault, problem.figure, fault=fault)
        assert found == pytest.approx(failed.ohms, abs=1e-3)


def test_each_resistor_has_its_own_tolerance():
    one = BandedResistor(("yellow", "violet", "red", "gold"))
    two = BandedResistor(("brown", "black", "black", "gold", "blue"))
    assert answer(resistor_bands.upper_limit, one) == 4935
    assert answer(resistor_bands.upper_limit, ResistorChain((one, two))) == 4945.025


def test_a_plus_sign_is_crowded_only_in_its_middle():
    live = {(0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (4, 3), (4, 4)}
    assert answer(life_grid.causes_of_death, LifeGrid(5, 5, frozenset(live))) == [2, 1]


def test_a_small_circuit_has_masked_inputs_and_a_slowest_path():
    gates = Gate("NOT", ("A",)), Gate("AND", (0, "B")), Gate("XOR", ("C", "D")), Gate("OR", (1, 2))
    circuit = LogicCircuit("ABCD", gates, given=(1, 1, 0, 0))
    assert answer(logic_circuit.sensitive_inputs, circuit) == ["A", "C", "D"]
    assert answer(logic_circuit.path_delays, circuit) == [7 + 5]


def test_no_compound_train_has_the_ratio_of_its_first_and_last_wheels():
    for problem in problems(gear_train.speed, (6,), seeds=30):
        first, *_, last = problem.figure.wheels
        assert problem.answer.value != Fraction(problem.figure.rpm * first.size, last.size)


def test_no_quadrilateral_is_half_of_its_rectangle():
    for problem in problems(graph_paper.area, (5,), seeds=30):
        shape = shapely.Polygon(problem.figure.corners)
        assert 2 * shape.area != shape.envelope.area
