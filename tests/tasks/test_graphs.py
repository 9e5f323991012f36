"""Answers about graphs, checked by brute force or by hand, and the fairness of their layouts."""

from itertools import combinations, pairwise, permutations, product

import pytest
import shapely
import shapely.ops

from graticule_catalogue.graphs import family_tree, metro_map, network, state_machine, tree
from scenes import Rng, Theme, page
from scenes.graphs.family_tree import Family
from scenes.graphs.layout import woven
from scenes.graphs.metro_map import Metro
from scenes.graphs.network import read_graph
from scenes.graphs.tree import Tree
from scenes.parts.winding import tracing
from scenes.parts.winding.curve_field import Field
from scenes.parts.winding.loom import Loom
from scenes.reading.sight import Sight

SEEDS = range(5)


def posed(task, seed, level):
    problem = task.problem(seed, level)
    return problem.figure, problem.facts, problem.answer.value


def answer(task, *arguments):
    return task.question(*arguments).answer.value


@pytest.mark.parametrize("seed", SEEDS)
def test_no_path_is_shorter_than_the_shortest(seed):
    graph, facts, length = posed(network.shortest_path, seed, 3)
    weights = graph.edges | {edge[::-1]: weight for edge, weight in graph.edges.items()}
    inner = set(graph.vertices) - {facts["start"], facts["end"]}
    ways = (way for count in range(len(inner) + 1) for way in permutations(inner, count))
    paths = (pairwise((facts["start"], *way, facts["end"])) for way in ways)
    assert length == min(sum(weights.get(a + b, 999) for a, b in path) for path in paths)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_connecting_edges_weigh_less_than_the_spanning_tree(seed):
    graph, _, weight = posed(network.spanning_tree_weight, seed, 2)
    subsets = map(graph.keeping, combinations(graph.edges, len(graph.vertices) - 1))
    assert weight == min(sum(part.edges.values()) for part in subsets if len(part.components()) < 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_greatest_flow_is_the_least_cut(seed):
    graph, facts, flow = posed(network.maximum_flow, seed, 4)
    inner = set(graph.vertices) - {facts["source"], facts["sink"]}
    sides = [{facts["source"], *s} for n in range(len(inner) + 1) for s in combinations(inner, n)]
    sizes = graph.edges.items()
    assert flow == min(sum(w for (a, b), w in sizes if a in s and b not in s) for s in sides)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_vertex_of_the_cycle_has_two_neighbours_on_it(seed):
    graph, _, cycle = posed(network.cycle_vertices, seed, 7)
    assert cycle and all(len(graph.neighbours[v].keys() & set(cycle)) == 2 for v in cycle)


@pytest.mark.parametrize("seed", SEEDS)
def test_links_keep_away_from_other_nodes_and_labels(seed):
    layout = woven(Rng(seed), network.LEVELS[-1], labelled=True)
    for pair in layout.links:
        line = shapely.LineString([layout.places[end] for end in pair])
        nodes = [place for node, place in enumerate(layout.places) if node not in pair]
        labels = [(at.real, at.imag) for other, at in layout.spots.items() if other != pair]
        assert line.distance(shapely.MultiPoint(nodes)) > 47
        assert line.distance(shapely.MultiPoint(labels)) > 29


@pytest.mark.parametrize(
    "task", [network.maximum_flow, state_machine.states_visited, tree.path_between]
)
def test_winding_links_cross_clearly_and_keep_off_other_nodes_and_labels(task):
    sight = Sight.of(page(task.problem(0, 10).figure, Theme(0)))
    lines = [*map(shapely.LineString, sight.one("links").outlines)]
    crossings = tracing.crossings([shapely.ops.substring(line, 17, -17) for line in lines])
    assert sum(map(len, crossings)) > 3 * len(lines)
    for node in sight.all("node"):
        near = (line for line in lines if line.distance(shapely.Point(node.center)) < 34)
        assert all(line.boundary.distance(shapely.Point(node.center)) < 2 for line in near)
    for tag in sight.all("tag"):
        assert shapely.dwithin(lines, shapely.Point(tag.center), 20).sum() == 1


def test_a_route_that_is_lifted_leaves_no_trace():
    field = Field(9, 7, 50)
    start, *goals = field.rim()[::5]
    loom = Loom(Rng(1), field.inland())
    loom.lift(loom.lay(start, loom.tour(start, 20), goals))
    unused = Loom(Rng(1), field.inland())
    assert {**vars(loom), "_noise": None} == {**vars(unused), "_noise": None}


def test_the_reread_follows_painted_edges():
    graph, *_ = posed(network.vertices_of_degree, 0, 5)
    fewer = graph.keeping([*graph.edges][1:])
    assert read_graph(Sight.of(page(fewer, Theme(0)))).edges == fewer.edges != graph.edges


def test_a_small_tree_by_hand():
    parents = (-1, 0, 0, 1, 1, 2, 2)
    numbered = Tree(parents, (10, 20, 30, 40, 50, 60, 70))
    assert [answer(tree.postorder_place, numbered, place) for place in (3, 4)] == [20, 60]
    assert answer(tree.path_between, numbered, 50, 60) == [50, 20, 10, 30, 60]
    assert answer(tree.minimax_value, Tree(parents, (None, None, None, 3, 9, 8, 5), True)) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_accepted_strings_by_trying_all(seed):
    def accepted(machine, lengths):
        words = ("".join(word) for length in lengths for word in product("ab", repeat=length))
        return [word for word in words if machine.run(word)[-1] in machine.accepting]

    machine, _, word = posed(state_machine.shortest_accepted, seed, 7)
    assert accepted(machine, range(len(word) + 1)) == [word]
    machine, _, count = posed(state_machine.count_accepted, seed, 7)
    assert len(accepted(machine, [len(machine.tape)])) == count


def test_a_small_metro_by_hand():
    metro = Metro((tuple("ABCDE"), tuple("BFD"), tuple("FGH")), minutes=(9, 2, 3), change=4)
    assert answer(metro_map.quickest_journey, metro, "A", "E") == 9 + 4 + 2 + 2 + 4 + 9
    assert answer(metro_map.within_one_change, metro, "A") == 5
    assert answer(metro_map.journey_end, metro, "E", [("A", 1), ("B", 1), ("H", 2)]) == "H"


def test_a_small_family_by_hand():
    people = ("Abe", "Ada", "Bob", "Bea", "Carl", "Cleo", "Dan", "Dot", "Eve")
    female = {name: name in ("Ada", "Bea", "Cleo", "Dot", "Eve") for name in people}
    first, second, third = couples = ("Abe", "Ada"), ("Bob", "Bea"), ("Carl", "Cleo")
    parents = {"Bob": first, "Cleo": first, "Dan": second, "Dot": third, "Eve": third}
    family, chain = Family(female, couples, parents), ["father", "sister", "youngest daughter"]
    assert answer(family_tree.follow_relations, family, "Dan", chain) == "Eve"
    assert answer(family_tree.count_cousins, family, "Dan", 1) == 2
    assert answer(family_tree.count_descendants, family, "Abe", "female") == 3
