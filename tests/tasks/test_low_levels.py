"""Shortcuts fail even at the lowest levels, where the audit's overall rate could hide them."""

import pytest

from graticule_catalogue.games import go, reversi
from graticule_catalogue.geometry import prism
from graticule_catalogue.graphs import family_tree, metro_map
from graticule_catalogue.graphs.network import connections
from graticule_catalogue.perception import linked_loops
from graticule_catalogue.spatial import mental_rotation

TASKS = [
    go.stones_captured,
    reversi.discs_flipped,
    prism.diagonal_length,
    family_tree.count_cousins,
    metro_map.quickest_journey,
    connections.component_sizes,
    linked_loops.linked_group,
    mental_rotation.same_solids,
]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.objective)
def test_a_shortcut_is_never_the_method(task):
    (shortcut,) = task.shortcuts
    problems = (task.problem(seed, level) for level in (1, 2, 3) for seed in range(8))
    assert not any(posed.answer.value in shortcut.leaves(posed.facts) for posed in problems)
