"""Answers about graphs, checked by brute force or by hand, and the fairness of their layouts."""

from itertools import combinations, pairwise, permutations, product

import pytest
import shapely

from graticule_catalogue.graphs import family_tree, metro_map, network, state_machine, tree
from scenes import Rng, Theme, page
from scenes.graphs.family_tree import Family
from scenes.graphs.layout import woven
from scenes.graphs.metro_map import Metro
from scenes.graphs.network import Graph, read_graph, skeleton
from scenes.graphs.networks import piped
from scenes.graphs.tree import Tree
from scenes.reading.sight import Sight

SEEDS = range(5)
LINES = tuple("ABCDE"), tuple("BFD"), tuple("FGH")


def posed(task, seed, level):
    problem = task.problem(seed, level)
    return problem.figure, problem.facts, problem.answer.value


def answer(task, *arguments):
    return task.question(*arguments).answer.value


@pytest.mark.parametrize("seed", SEEDS)
def test_no_path_is_shorter_than_the_shortest(seed):
    graph, facts, length = posed(network.shortest_path, seed, 3)
    weights = graph.edges | {(b, a): weight for (a, b), weight in graph.edges.items()}
    inner = set(graph.vertices) - {facts["start"], facts["end"]}
    ways = (way for count in range(len(inner) + 1) for way in permutations(inner, count))
    paths = (pairwise((facts["start"], *way, facts["end"])) for way in ways)
    assert length == min(sum(weights.get(edge, 999) for edge in path) for path in paths)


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


def test_plain_dots_count_as_vertices_but_are_not_listed():
    edges = ["12", "25", "56", "16", "26", "37"]
    graph = Graph(tuple("1234567"), dict.fromkeys(map(tuple, edges), 0), unnamed=3)
    assert answer(network.component_sizes, graph) == [4, 2, 1]
    assert answer(network.cycle_vertices, graph.keeping([*graph.edges][:4])) == [1, 2]


def test_vertices_are_listed_by_number_and_not_by_spelling():
    graph = Graph(tuple(map(str, range(1, 12))), {("2", "10"): 0, ("10", "11"): 0})
    assert answer(network.vertices_of_degree, graph, 1) == [2, 11]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_network_has_the_flow_that_it_was_built_for(seed):
    full = skeleton(Rng(seed), network.WEIGHTED[6], weighted=True)
    source, *_, sink = full.places
    for total, graph in piped(Rng(seed), full):
        assert answer(network.maximum_flow, graph, source, sink) == total


@pytest.mark.parametrize("seed", range(2))
def test_links_keep_away_from_other_nodes_and_labels(seed):
    layout = woven(Rng(seed), network.WEIGHTED[-1], labelled=True)
    for pair in layout.links:
        line = shapely.LineString([layout.places[end] for end in pair])
        nodes = [place for node, place in enumerate(layout.places) if node not in pair]
        labels = [(at.real, at.imag) for other, at in layout.spots.items() if other != pair]
        assert line.distance(shapely.MultiPoint(nodes)) > 47
        assert line.distance(shapely.MultiPoint(labels)) > 29


def test_the_densest_links_cross_steeply_and_never_three_at_a_spot():
    layout = woven(Rng(0), network.LEVELS[-1])
    lines = shapely.linestrings([[layout.places[end] for end in pair] for pair in layout.links])
    ones, others = shapely.STRtree(lines).query(lines, "crosses")
    ones, others = lines[ones[ones < others]], lines[others[ones < others]]
    points = shapely.intersection(ones, others)
    assert len(points) > 100
    assert len(shapely.STRtree(points).query(points, "dwithin", 23).T) == len(points)
    # At 32° or more, 10 px along one line is more than 5 px from the other.
    ahead = shapely.line_interpolate_point(ones, shapely.line_locate_point(ones, points) + 10)
    assert shapely.distance(ahead, others).min() > 5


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
    metro = Metro(LINES, ((0, 0, 0, 0), (0, 0), (0, 0)), minutes=(9, 2, 3), change=4)
    assert answer(metro_map.quickest_journey, metro, "A", "E") == 9 + 4 + 2 + 2 + 4 + 9
    assert answer(metro_map.within_one_change, metro, "A") == 5
    assert answer(metro_map.journey_end, metro, "E", [("A", 1), ("B", 1), ("H", 2)]) == "H"


def test_unnamed_stations_are_stops_too():
    metro = Metro(LINES, ((1, 0, 0, 0), (3, 2), (0, 4)), minutes=(9, 2, 3), change=4)
    assert answer(metro_map.quickest_journey, metro, "A", "E") == 5 * 9
    assert answer(metro_map.within_one_change, metro, "A") == 5 + 1 + 3 + 2
    assert answer(metro_map.journey_end, metro, "A", [("E", 2), ("D", 4), ("H", 6)]) == "H"


def test_a_small_family_by_hand():
    people = ("Abe", "Ada", "Bob", "Bea", "Carl", "Cleo", "Dan", "Dot", "Eve")
    female = {name: name in ("Ada", "Bea", "Cleo", "Dot", "Eve") for name in people}
    first, second, third = couples = ("Abe", "Ada"), ("Bob", "Bea"), ("Carl", "Cleo")
    parents = {"Bob": first, "Cleo": first, "Dan": second, "Dot": third, "Eve": third}
    family, chain = Family(female, couples, parents), ["father", "sister", "youngest daughter"]
    assert answer(family_tree.follow_relations, family, "Dan", chain) == "Eve"
    assert answer(family_tree.count_cousins, family, "Dan", 1) == 2
    assert answer(family_tree.count_descendants, family, "Abe", "female") == 3
