"""Answers about graphs, checked by brute force or by hand, and the fairness of their layouts."""

from dataclasses import replace
from itertools import combinations, pairwise, permutations, product

import pytest
import shapely

from graticule_catalogue.graphs import family_tree, metro_map, state_machine, tree
from graticule_catalogue.graphs.network import connections, neighbours, scene, weights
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
    graph, facts, length = posed(weights.shortest_path, seed, 3)
    lengths = graph.edges | {(b, a): weight for (a, b), weight in graph.edges.items()}
    inner = set(graph.vertices) - {facts["start"], facts["end"]}
    ways = (way for count in range(len(inner) + 1) for way in permutations(inner, count))
    paths = (pairwise((facts["start"], *way, facts["end"])) for way in ways)
    assert length == min(sum(lengths.get(edge, 999) for edge in path) for path in paths)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_connecting_edges_weigh_less_than_the_spanning_tree(seed):
    graph, _, weight = posed(weights.spanning_tree_weight, seed, 2)
    subsets = map(graph.keeping, combinations(graph.edges, len(graph.vertices) - 1))
    assert weight == min(sum(part.edges.values()) for part in subsets if len(part.components()) < 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_greatest_flow_is_the_least_cut(seed):
    graph, facts, flow = posed(weights.maximum_flow, seed, 4)
    inner = set(graph.vertices) - {facts["source"], facts["sink"]}
    sides = [{facts["source"], *s} for n in range(len(inner) + 1) for s in combinations(inner, n)]
    sizes = graph.edges.items()
    assert flow == min(sum(w for (a, b), w in sizes if a in s and b not in s) for s in sides)


def test_plain_dots_count_as_vertices_but_are_not_listed():
    edges = ["12", "25", "56", "16", "26", "37"]
    graph = Graph(tuple("1234567"), dict.fromkeys(map(tuple, edges), 0), unnamed=3)
    assert answer(connections.component_sizes, graph) == [4, 2, 1]
    assert answer(connections.cycle_vertices, graph.keeping([*graph.edges][:4])) == [1, 2]


def test_vertices_are_listed_by_number_and_not_by_spelling():
    graph = Graph(tuple(map(str, range(1, 12))), {("2", "10"): 0, ("10", "11"): 0})
    assert answer(neighbours.vertices_of_degree, graph, 1) == [2, 11]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_network_has_the_flow_that_it_was_built_for(seed):
    full = skeleton(Rng(seed), weights.WEIGHTED[6], weighted=True)
    source, *_, sink = full.places
    for total, graph in piped(Rng(seed), full):
        assert answer(weights.maximum_flow, graph, source, sink) == total


@pytest.mark.parametrize("seed", range(2))
def test_links_keep_away_from_other_nodes_and_labels(seed):
    layout = woven(Rng(seed), weights.WEIGHTED[-1], labelled=True)
    for pair in layout.links:
        line = shapely.LineString([layout.places[end] for end in pair])
        nodes = [place for node, place in enumerate(layout.places) if node not in pair]
        labels = [(at.real, at.imag) for other, at in layout.spots.items() if other != pair]
        assert line.distance(shapely.MultiPoint(nodes)) > 47
        assert line.distance(shapely.MultiPoint(labels)) > 29


def test_the_densest_links_cross_steeply_and_never_three_at_a_spot():
    layout = woven(Rng(0), scene.LEVELS[-1])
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
    graph, *_ = posed(neighbours.vertices_of_degree, 0, 5)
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


def joined(*edges):
    return Graph(tuple(sorted({*"".join(edges)})), dict.fromkeys(map(tuple, edges), 0))


def test_two_triangles_on_a_path_by_hand():
    graph = joined("14", "15", "45", "25", "23", "36", "37", "67")
    assert answer(neighbours.count_triangles, graph) == 2
    assert answer(neighbours.depth_first_order, graph) == [1, 4, 5, 2, 3, 6, 7]
    assert answer(connections.cut_vertices, graph) == [2, 3, 5]


def test_a_search_steps_back_to_the_latest_fork():
    assert answer(neighbours.depth_first_order, joined("12", "13", "24", "25")) == [1, 2, 4, 5, 3]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_edge_leaves_the_side_that_is_listed(seed):
    graph, _, side = posed(connections.two_colouring, seed, 6)
    assert 1 in side and all((int(a) in side) != (int(b) in side) for a, b in graph.edges)


def test_pruning_by_hand():
    shallow = Tree((-1, 0, 0, 1, 1, 2, 2, 2), (None, None, None, 3, 12, 2, 4, 6), True)
    assert answer(tree.pruned_leaves, shallow) == [4, 6]
    # The root's 5 cuts off a node three rows down, after its 2.
    deep = Tree((-1, 0, 0, 2, 3, 3, 4, 4), (None, 5, None, None, None, 7, 2, 9), True)
    assert answer(tree.pruned_leaves, deep) == [9]


def test_a_prufer_code_removes_the_root_like_any_leaf():
    assert answer(tree.prufer_code, Tree((-1, 0, 1, 1, 2), (1, 4, 3, 2, 5))) == [4, 4, 3]


@pytest.mark.parametrize("seed", SEEDS)
def test_accepting_starts_by_running_from_each(seed):
    machine, _, starts = posed(state_machine.accepting_starts, seed, 5)
    runs = (replace(machine, start=state).run(machine.tape) for state in range(len(machine.moves)))
    assert starts == [run[0] for run in runs if run[-1] in machine.accepting]


def test_stations_are_counted_along_lines_and_outwards():
    metro = Metro(LINES, ((1, 0, 0, 0), (3, 2), (0, 4)))
    assert answer(metro_map.stations_per_line, metro) == [6, 8, 7]
    # A halt, B, C, D and E; three halts from B towards F, and one from D.
    assert answer(metro_map.within_stops, metro, "A", 5) == 5 + 3 + 1


def test_heirs_and_double_cousins_by_hand():
    women = ("Ada", "Bea", "Cleo", "Dot", "Eve")
    people = ("Abe", "Ada", "Ben", "Bea", "Cleo", "Carl", "Dan", "Dot", "Eve", "Eli")
    first, second, third, fourth = couples = tuple(zip(people[:8:2], people[1:8:2], strict=True))
    parents = {"Cleo": first, "Dan": first, "Carl": second, "Dot": second}
    parents |= {"Eve": third, "Eli": fourth}
    family = Family({name: name in women for name in people}, couples, parents)
    heirs = [answer(family_tree.line_of_succession, family, "Abe", place) for place in (1, 2, 3, 4)]
    assert heirs == ["Dan", "Eli", "Cleo", "Eve"]
    kin = [
        answer(family_tree.relatedness, family, "Eve", other) for other in ("Eli", "Dan", "Carl")
    ]
    assert kin == ["1/4", "1/4", "1/2"]
