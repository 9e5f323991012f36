"""Answers about molecules, pulleys and connected blocks, worked by hand."""

from fractions import Fraction

import pytest

from graticule_catalogue.science import connected_blocks, pulley_system, skeletal_formula
from scenegraph import Scene
from scenes import Theme
from scenes.science.connected_blocks import ConnectedBlocks
from scenes.science.molecule import Molecule
from scenes.science.pulley_system import Bar, PulleySystem

BENZENE = {(0, 1): 2, (1, 2): 1, (2, 3): 2, (3, 4): 1, (4, 5): 2, (0, 5): 1}
BENZONITRILE = Molecule(tuple("CCCCCCCN"), {**BENZENE, (0, 6): 1, (6, 7): 3})


def answer(task, state):
    return task.question(state).answer.value


def test_benzonitrile_is_c7h5n_with_six_degrees_of_unsaturation():
    assert answer(skeletal_formula.carbons_and_hydrogens, BENZONITRILE) == [7, 5]
    assert answer(skeletal_formula.degree_of_unsaturation, BENZONITRILE) == 6


def test_an_oxygen_breaks_the_chain_of_ethyl_isobutyl_ether():
    bonds = dict.fromkeys([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (4, 6)], 1)
    assert answer(skeletal_formula.longest_carbon_chain, Molecule(tuple("CCOCCCC"), bonds)) == 3


def test_a_bar_carries_the_strands_that_hang_from_it():
    # 100 N on 5 strands is 20 N each, and 2 of them with 50 N more hang on 3 strands.
    system = PulleySystem((Bar(3, 2, 100), Bar(3, 0, 50)))
    assert answer(pulley_system.holding_effort, system) == 30


def test_the_work_of_the_pull_is_the_work_on_the_load():
    # 150 N is held by 150 / 5 * 2 / 3 = 20 N, and 150 N * 4 mm = 20 N * 30 mm.
    assert answer(pulley_system.rope_pulled, PulleySystem((Bar(3, 2), Bar(3, 0)), 4)) == 30


def test_plates_add_to_both_friction_and_inertia():
    train = ConnectedBlocks((), (2,), (11,), (Fraction(1, 2),), ((5, 1, 2),))
    assert answer(connected_blocks.acceleration, train) == 2.857  # (110 - 50) N on 21 kg


@pytest.mark.parametrize("level", [2, 5, 10])
def test_every_bar_is_held_at_both_ends(level):
    system = pulley_system.holding_effort.problem(1, level).figure
    scene = Scene.around(system.draw(Theme(level)), 0)
    for number in range(len(system.bars)):
        bar, rope = (scene[f"**/{part}[{number}]"].bbox for part in ("bar", "rope"))
        assert rope.x0 < bar.x0 + 15 and rope.x1 > bar.x1 - 15


def test_friction_opposes_the_heavier_side():
    for left, right in (((1,), (2, 3)), ((2, 3), (1,))):  # (50 - 10 - 20) N on 10 kg
        train = ConnectedBlocks(left, (4,), right, (Fraction(1, 2),))
        assert answer(connected_blocks.acceleration, train) == 2


def test_a_string_pulls_all_that_trails_it():
    # (100 - 10 - 30) N on 20 kg is 3 m/s². The 1 kg needs 13 N, the 4 kg 32 N and the 5 kg 25 N.
    train = ConnectedBlocks((1,), (4, 5), (10,), (Fraction(1, 2), Fraction(1, 5)))
    mirrored = ConnectedBlocks((10,), (5, 4), (1,), train.frictions[::-1])
    for state, tensions in ((train, [45, 70]), (mirrored, [70, 45])):
        found = (connected_blocks.string_tension.question(state, block) for block in (0, 1))
        assert [tension.answer.value for tension in found] == tensions


def test_friction_adds_to_the_greatest_counterweight():
    train = ConnectedBlocks((1,), (5,), (10,), (Fraction(1, 2),))
    assert answer(connected_blocks.greatest_counterweight, train) == 11.5


@pytest.mark.parametrize(
    ("elements", "vinyl", "centres"),
    [("CCCCCO", 1, 0), ("CCCCCO", 2, 1), ("FCCCCO", 1, 1)],
    ids=["pentan-3-ol", "pent-1-en-3-ol", "1-fluorobutan-2-ol"],
)
def test_a_stereocentre_has_four_unlike_groups(elements, vinyl, centres):
    bonds = {(0, 1): vinyl, (1, 2): 1, (2, 3): 1, (3, 4): 1, (2, 5): 1}
    assert answer(skeletal_formula.count_stereocentres, Molecule(tuple(elements), bonds)) == centres


def test_ozone_cuts_vinyl_acetate_between_its_carbons_only():
    bonds = {(0, 1): 1, (1, 2): 2, (1, 3): 1, (3, 4): 1, (4, 5): 2}
    assert answer(skeletal_formula.ozonolysis_fragments, Molecule(tuple("CCOOCC"), bonds)) == [1, 3]
