"""Questions about a node-link graph."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import Any

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.graphs.layout import Pieces
from scenes.graphs.network import Graph, Level, alphabetical, read_graph, skeleton
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, node_role, tag_role

SCENE = [
    "The picture shows a graph with lettered vertices. Edges that cross do not meet there.",
    "In this graph, each edge joins two lettered vertices. A crossing is not a vertex.",
    "Here is a network of lettered vertices. Edges connect only at vertices, never where they "
    "cross.",
]
LINKS = {
    "straight": ["Every edge is straight."],
    "winding": ["Edges wind about, and go straight on at every crossing."],
}
LEVELS = [
    Level(6, 8, (3, 2), 1.6, 0),
    Level(7, 10, (3, 3), 1.6, 0),
    Level(8, 13, (3, 3), 2, 1),
    Level(10, 17, (4, 3), 2.2, 1),
    Level(12, 21, (4, 3), 2.4, 2),
    Level(14, 26, (5, 3), 2.6, 2),
    Level(16, 31, (5, 4), 2.8, 3),
    Level(19, 37, (5, 4), 3, 4),
    Level(22, 43, (6, 4), 3.3, 5),
    Level(24, 50, (6, 5), 3.6, 6),
]
SPARSE = [
    *LEVELS[:7],
    Level(18, 22, (5, 4), tour=14),
    Level(21, 26, (6, 4), tour=16),
    Level(24, 30, (6, 5), tour=18),
]
WEIGHTED = [
    *LEVELS[:7],
    Level(14, 23, (5, 4), tour=11),
    Level(16, 27, (6, 4), tour=13),
    Level(19, 33, (6, 5), tour=15),
]
LETTERS = [["A", "C", "F"], ["B", "D", "E"], ["A", "B", "E", "F"]]
network = SceneKind(
    "graphs",
    "network",
    reread=read_graph,
    levels=WEIGHTED,
    prompts={"scene": SCENE, "links": LINKS},
    things={"**/node[*]": "node"},
)


def _graph(facts: Mapping[str, Any]) -> Graph:
    return Graph(facts["vertices"], facts["edges"])


def _longest_first(rng: Draw, graph: Graph) -> list[str]:
    """Its edges, roughly by length: long ones cross most, and so hide which vertices are joined."""

    def length(edge: str) -> float:
        return math.dist(graph.places[edge[0]], graph.places[edge[1]]) * rng.uniform(0.4, 1)

    return sorted(graph.edges, key=length, reverse=True)


@deciding
def _thinned(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    degree = len(full.neighbours[rng.choice(full.vertices)])
    for dropped in (0, 1, 1, 2, 2):
        graph = full.keeping(rng.shuffled(full.edges)[dropped:])
        if len(found := graph.of_degree(degree)) > level.nodes // 8 and not graph.of_degree(0):
            yield found, Posed(graph, {"degree": degree})


@network.task(
    asking(
        "Which vertices have degree $degree, that is, exactly $degree edges?",
        "List every vertex at which exactly $degree edges end.",
        "Find all the vertices that are joined directly to exactly $degree others.",
        answer="a list of their letters",
        annotation="the middle of each of those vertices",
        example=LETTERS,
    ),
    sample=_thinned,
    levels=LEVELS,  # counting the edges at a vertex needs no tracing
    families=["counting", "filtering", "topology"],
)
def vertices_of_degree(graph: Graph, degree: int) -> Found:
    """List the vertices that have a given degree."""
    found = graph.of_degree(degree)
    degrees = listed(f"{vertex} has {len(near)}" for vertex, near in graph.neighbours.items())
    steps = [Step(f"Count the edges at each vertex: {degrees}.")]
    steps += (Step(f"{v} is joined to {listed(graph.neighbours[v])}.", node_role(v)) for v in found)
    steps.append(Step(f"So the answer is {listed(found)}: no other vertex has degree {degree}."))
    return Found(Answer("label_set", found), marked(found), steps)


@deciding
def _broken_up(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    for wanted in (2, 3, 4):
        pieces, edges, kept = Pieces(full.vertices), _longest_first(rng, full), set()
        for edge in edges:  # no vertex is left alone
            if min(len(pieces.of[end]) for end in edge) == 1 and pieces.join(*edge):
                kept.add(edge)
        for edge in edges:  # and no component swallows the rest
            modest = sum(len(pieces.of[end]) for end in edge) <= 1.4 * level.nodes / wanted
            if modest and len(pieces) > wanted and pieces.join(*edge):
                kept.add(edge)
        # With cycles, the count of edges does not tell the count of components.
        kept |= {e for e in edges if pieces.of[e[0]] is pieces.of[e[1]] and rng.below(4)}
        graph = full.keeping(kept)
        if len(sizes := tuple(map(len, graph.components()))) > 1:
            yield sizes, graph


@network.task(
    asking(
        "How many vertices are there in each of its connected components?",
        "Find the size, in vertices, of every connected component.",
        "Group the vertices by which can reach one another along edges. How large is each group?",
        answer="a list of the sizes, from largest to smallest",
        annotation="the middle of the alphabetically first vertex in each component",
        example=[[5, 3], [4, 4, 2], [9, 6, 3]],
    ),
    sample=_broken_up,
    levels=[  # fewer vertices could be split in too few ways
        Level(8, 11, (3, 3), 1.6, 0),
        Level(9, 13, (4, 3), 1.6, 0),
        Level(9, 15, (4, 3), 2, 1),
        *SPARSE[3:],
    ],
    shortcuts=[Shortcut("all one component", lambda facts: [[len(facts["vertices"])]], 0.02)],
    families=["topology", "counting"],
)
def component_sizes(graph: Graph) -> Found:
    """Give the sizes of a graph's connected components."""
    pieces = graph.components()
    sizes = [len(piece) for piece in pieces]
    steps = [
        Step(f"From {first}, edges lead to {listed(rest)}, and no further.", node_role(first))
        for first, *rest in pieces
    ]
    steps.append(Step(f"That is every vertex, in groups of {listed(sizes)}."))
    return Found(Answer("integer_list", sizes), marked(piece[0] for piece in pieces), steps)


def _on_cycle(graph: Graph) -> tuple[str, ...]:
    return tuple(sorted(set(graph.vertices).difference(*graph.peelings())))


def _not_dead_ends(facts: Mapping[str, Any]) -> list[list[str]]:
    return [[vertex for vertex, near in _graph(facts).neighbours.items() if len(near) > 1]]


@deciding
def _with_one_cycle(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    for _ in range(3):
        pieces, edges = Pieces(full.vertices), _longest_first(rng, full)
        tree = [edge for edge in edges if pieces.join(*edge)]
        for extra in [edge for edge in edges if edge not in tree][:4]:
            graph = full.keeping([*tree, extra])
            if len(graph.peelings()) > 1 and len(cycle := _on_cycle(graph)) >= level.nodes / 3:
                yield cycle, graph


@network.task(
    asking(
        "The graph has exactly one cycle. Which vertices lie on it?",
        "Just one closed loop of edges exists that repeats no edge or vertex. List its vertices.",
        "Find the only cycle in the graph, and name all the vertices that it passes through.",
        answer="a list of their letters, in any order",
        annotation="the middle of each vertex on the cycle",
        example=LETTERS,
    ),
    sample=_with_one_cycle,
    levels=SPARSE,
    shortcuts=[Shortcut("all but the dead ends", _not_dead_ends, 0.02)],
    families=["topology"],
)
def cycle_vertices(graph: Graph) -> Found:
    """List the vertices on a graph's only cycle."""
    cycle = _on_cycle(graph)
    steps = [Step("A vertex with only one edge is on no cycle, so it can be removed.")]
    steps += (Step(f"Remove {listed(ends)}.", *map(node_role, ends)) for ends in graph.peelings())
    steps.append(Step(f"{listed(cycle)} are left with two edges each: they form the cycle."))
    return Found(Answer("label_set", cycle), marked(cycle), steps)


def _most_direct(facts: Mapping[str, Any]) -> list[int]:
    return [_graph(facts).most_direct(facts["start"], facts["end"])]


@deciding
def _with_detour(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    pieces, start = Pieces(full.vertices), next(iter(full.places))
    tree = [edge for edge in rng.shuffled(full.edges) if pieces.join(*edge)]
    for attempt in range(5):
        found = replace(full, edges={edge: rng.integer(1, 9) for edge in tree}).lightest(start)
        if not attempt:
            end = max(found, key=lambda vertex: len(found[vertex].stops))
        # Every other edge just fails to shorten the tree's winding paths, so many come close.
        gaps = {edge: abs(found[edge[0]].cost - found[edge[1]].cost) for edge in full.edges}
        weights = {edge: gap + (edge not in tree) * rng.integer(1, 4) for edge, gap in gaps.items()}
        graph, cost = replace(full, edges=weights), found[end].cost
        if cost < graph.most_direct(start, end) and max(weights.values()) < 100:
            yield cost, Posed(graph, {"start": start, "end": end})


@network.task(
    asking(
        "Each edge is marked with its length. How long is the shortest path from $start to $end?",
        "The numbers are the edges' weights. What is the least total weight of a path from $start "
        "to $end?",
        "Using an edge costs the number on it. Find the cost of the cheapest way from $start to "
        "$end.",
        answer="that total, as a whole number",
        annotation="the middle of each vertex on that path, its ends included",
        example=[9, 14, 23, 41],
    ),
    sample=_with_detour,
    shortcuts=[Shortcut("the path with fewest edges", _most_direct, 0.02)],
    families=["topology", "aggregation", "comparison"],
)
def shortest_path(graph: Graph, start: str, end: str) -> Found:
    """Find the length of the shortest path between two vertices."""
    found = graph.lightest(start)
    best, edges = found[end], [alphabetical(pair) for pair in pairwise(found[end].stops)]
    nearer = [route for route in found.values() if 0 < route.cost <= best.cost]
    settled = listed(f"{r.stops[-1]} at {r.cost} (from {r.stops[-2]})" for r in nearer)
    terms = " + ".join(str(graph.edges[edge]) for edge in edges)
    steps = [
        Step(f"Work outwards from {start}, nearest vertex first: {settled}.", node_role(start)),
        Step(f"Tracing back from {end} gives the path {'–'.join(best.stops)}.", node_role(end)),
        Step(f"Its length is {terms} = {best.cost}.", *map(tag_role, edges)),
    ]
    return Found(Answer("integer", best.cost), marked(best.stops), steps)


def _lightest_edges(graph: Graph) -> int:
    return sum(sorted(graph.edges.values())[: len(graph.vertices) - 1])


@deciding
def _with_distinct_weights(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    for _ in range(8):
        weights = rng.sample(range(1, level.links + 9), len(full.edges))
        graph = replace(full, edges=dict(zip(full.edges, weights, strict=True)))
        if (total := sum(graph.edges[e] for e in graph.spanning_tree())) > _lightest_edges(graph):
            yield total, graph


@network.task(
    asking(
        "The numbers are the edges' weights. What is the total weight of a minimum spanning tree?",
        "Each edge is marked with its cost. What is the least total cost of a set of edges that "
        "connects all the vertices?",
        "Keep only enough edges to leave every vertex connected, so that the numbers on them add "
        "up to as little as possible. What is that sum?",
        answer="that total, as a whole number",
        annotation="the middle of the number on each edge that is used",
        example=[27, 48, 95, 210],
    ),
    sample=_with_distinct_weights,
    shortcuts=[
        Shortcut("the lightest edges", lambda facts: [_lightest_edges(_graph(facts))], 0.02)
    ],
    families=["topology", "ranking", "aggregation"],
)
def spanning_tree_weight(graph: Graph) -> Found:
    """Find the weight of a minimum spanning tree."""
    tree, weights = graph.spanning_tree(), graph.edges
    lighter = (e for e in sorted(weights) if e not in tree and weights[e] < weights[tree[-1]])
    skipped, total = sorted(lighter, key=weights.__getitem__), sum(weights[edge] for edge in tree)
    steps = [
        Step("Take the edges from the lightest up, but skip any that would close a cycle."),
        Step(f"That takes {listed(tree)}.", *map(tag_role, tree)),
        Step(f"It skips {listed(skipped)} on the way.", *map(tag_role, skipped)),
        Step(f"The total is {' + '.join(str(weights[edge]) for edge in tree)} = {total}."),
    ]
    return Found(Answer("integer", total), SetOf(CenterOf, map(tag_role, tree)), steps)


def _end_capacities(edges: Mapping[str, int], source: str, sink: str) -> list[int]:
    return [sum(size for edge, size in edges.items() if end in edge) for end in (source, sink)]


def _narrower_end(facts: Mapping[str, Any]) -> list[int]:
    return [min(_end_capacities(facts["edges"], facts["source"], facts["sink"]))]


@deciding
def _with_bottleneck(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    source, *inner, sink = full.places
    # Each height settles between its neighbours', so that what flows in can also flow out.
    heights = {vertex: x for vertex, (x, _) in full.places.items()}
    for vertex in inner * 6:
        heights[vertex] = fmean([heights[near] for near in full.neighbours[vertex]])
    edges = ["".join(sorted(edge, key=heights.__getitem__)) for edge in full.edges]
    widest = 4 + level.nodes // 2
    for _ in range(4):
        # Wide edges at both ends leave the bottleneck somewhere in between.
        sizes = {e: rng.integer(1, widest) + widest * (source in e or sink in e) for e in edges}
        graph = replace(full, edges=sizes, directed=True)
        paths, cut = graph.flow(source, sink)
        total = sum(path.cost for path in paths)
        if len(cut) > 1 + level.nodes // 8 and total < min(_end_capacities(sizes, source, sink)):
            yield total, Posed(graph, {"source": source, "sink": sink})


@network.task(
    asking(
        "Each arrow is marked with its capacity. What is the maximum flow from $source to $sink?",
        "The edges are one-way pipes, each carrying at most the number on it. How much in all can "
        "flow from $source to $sink?",
        "Flow follows the arrows, never exceeds an edge's number, and is not lost or stored on the "
        "way. Find the greatest flow from source $source to sink $sink.",
        answer="that flow, as a whole number",
        annotation="the middle of each capacity in the minimum cut that is nearest to $source",
        example=[7, 12, 19, 26],
    ),
    sample=_with_bottleneck,
    shortcuts=[Shortcut("the narrower end", _narrower_end, 0.02)],
    families=["topology", "aggregation", "state_update"],
)
def maximum_flow(graph: Graph, source: str, sink: str) -> Found:
    """Find the greatest flow from a source to a sink."""
    paths, cut = graph.flow(source, sink)
    total, steps = sum(path.cost for path in paths), []
    for path in paths:
        undone = [b + a for a, b in pairwise(path.stops) if a + b not in graph.edges]
        aside = f", taking back that much of what {listed(undone)} carried" if undone else ""
        steps.append(Step(f"Send {path.cost} along {'→'.join(path.stops)}{aside}."))
    terms = " + ".join(str(graph.edges[edge]) for edge in cut)
    proof = f"Now {listed(cut)} are full, and cut {source} off from {sink}."
    steps.append(Step(f"{proof} So the maximum is {terms} = {total}.", *map(tag_role, cut)))
    return Found(Answer("integer", total), SetOf(CenterOf, map(tag_role, cut)), steps)
