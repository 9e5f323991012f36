"""Questions about a node-link graph."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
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
from scenes.graphs.network import (
    Edge,
    Graph,
    Level,
    edge_name,
    read_graph,
    skeleton,
    undirected,
)
from scenes.graphs.networks import broken_up, piped, with_one_cycle
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, node_role, tag_role

SCENE = [
    "The picture shows a graph. Edges that cross do not meet there.",
    "In this graph, each straight edge joins two vertices. A crossing is not a vertex.",
    "Here is a network. Edges connect only at vertices, never where they cross.",
]
LEVELS = [
    Level(6, 8, (3, 2), 1.6, 0),
    Level(7, 10, (3, 3), 1.6, 0),
    Level(8, 13, (3, 3), 2, 1),
    Level(10, 17, (4, 3), 2.2, 1),
    Level(12, 21, (4, 3), 2.4, 2),
    Level(22, 50, (6, 4), 2.6, 3, 170),
    Level(38, 100, (8, 6), 2.8, 5, 160),
    Level(60, 180, (10, 7), 3, 7, 155),
    Level(88, 290, (12, 8), 3.2, 9, 150),
    Level(120, 440, (13, 10), 3.4, 12, 142),
]
DOTTED = [
    *LEVELS[:5],
    Level(30, 56, (7, 5), 2.5, 3, 160),
    Level(56, 110, (10, 7), 3, 5, 135),
    Level(100, 200, (15, 10), 3.5, 6, 122),
    Level(165, 320, (19, 14), 3.7, 8, 116),
    Level(250, 470, (24, 17), 4, 10, 114),
]
WEIGHTED = [
    *LEVELS[:5],
    Level(20, 38, (6, 4), 2.3, 2, 190),
    Level(33, 66, (7, 5), 2.2, 2, 185),
    Level(52, 106, (9, 6), 2.1, 2, 175),
    Level(76, 156, (10, 8), 2, 2, 165),
    Level(108, 220, (12, 9), 2, 2, 155),
]
NAMED = 30  # vertices at most, where the others may be plain dots
NUMBERS = [[1, 3, 6], [2, 4, 5], [1, 2, 5, 12]]
network = SceneKind(
    "graphs",
    "network",
    reread=read_graph,
    levels=LEVELS,
    prompts={"scene": SCENE, "dots": {"some": ["The plain dots are vertices too."]}},
    things={"**/node[*]": "node"},
)


def _graph(facts: Mapping[str, Any]) -> Graph:
    edges = {(one, other): size for one, other, size in facts["edges"]}
    return Graph(facts["vertices"], edges, unnamed=facts["unnamed"])


def _tags(edges: Iterable[Edge]) -> list[str]:
    return [tag_role(edge_name(edge)) for edge in edges]


@deciding
def _thinned(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    degree = len(full.neighbours[rng.choice(rng.choice([*full.edges]))])  # so more often high
    for dropped in (0, 1, 1, 2, 2):
        graph = full.keeping(rng.shuffled(full.edges)[dropped:])
        if len(found := graph.of_degree(degree)) > level.nodes // 10 and not graph.of_degree(0):
            yield found, Posed(graph, {"degree": degree})


@network.task(
    asking(
        "Which vertices have degree $degree, that is, exactly $degree edges?",
        "List every vertex at which exactly $degree edges end.",
        "Find all the vertices that are joined directly to exactly $degree others.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each of those vertices",
        example=NUMBERS,
    ),
    sample=_thinned,
    families=["counting", "filtering", "topology"],
)
def vertices_of_degree(graph: Graph, degree: int) -> Found:
    """List the vertices that have a given degree."""
    found = graph.of_degree(degree)
    degrees = listed(f"{vertex} has {len(near)}" for vertex, near in graph.neighbours.items())
    steps = [Step(f"Count the edges at each vertex: {degrees}.")]
    steps.append(Step(f"So those of degree {degree} are {listed(found)}.", *map(node_role, found)))
    return Found(Answer("integer_list", [*map(int, found)]), marked(found), steps)


@deciding
def _broken_up(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, named=NAMED)
    for graph in (broken_up(rng, full, level.layers + more) for more in (1, 2, 3)):
        if len(sizes := tuple(map(len, graph.components()))) > 1:
            yield sizes, graph


@network.task(
    asking(
        "How many vertices are there in each of its connected components?",
        "Find the size, in vertices, of every connected component.",
        "Group the vertices by which can reach one another along edges. How large is each group?",
        answer="a list of the sizes, from largest to smallest",
        annotation="the middle of each vertex in the component that holds vertex 1",
        example=[[5, 3], [4, 4, 2], [9, 6, 3]],
    ),
    sample=_broken_up,
    levels=[  # fewer vertices could be split in too few ways
        Level(8, 11, (3, 3), 1.6, 0),
        Level(9, 13, (4, 3), 1.6, 0),
        Level(9, 15, (4, 3), 2, 1),
        *LEVELS[3:5],
        Level(30, 42, (7, 5), 3, 5, 160, layers=2),
        Level(62, 92, (10, 7), 3, 6, 135, layers=2),
        Level(115, 175, (15, 10), 3.4, 7, 122, layers=2),
        Level(200, 310, (19, 14), 3.4, 8, 116, layers=2),
        Level(320, 500, (24, 17), 3.5, 10, 114, layers=2),
    ],
    shortcuts=[Shortcut("all one component", lambda facts: [[len(facts["vertices"])]], 0.02)],
    families=["topology", "counting"],
)
def component_sizes(graph: Graph) -> Found:
    """Give the sizes of a graph's connected components."""
    pieces = graph.components()
    sizes = [len(piece) for piece in pieces]
    steps = []
    for piece in pieces:
        text = f"One piece has size {len(piece)}. Its numbers: {listed(graph.named(piece))}."
        steps.append(Step(text, *map(node_role, piece)))
    steps.append(Step(f"That is every vertex, in groups of {listed(sizes)}."))
    first = next(piece for piece in pieces if "1" in piece)
    return Found(Answer("integer_list", sizes), marked(first), steps)


def _on_cycle(graph: Graph) -> tuple[str, ...]:
    return graph.named(set(graph.vertices).difference(*graph.peelings()))


def _not_dead_ends(facts: Mapping[str, Any]) -> list[list[int]]:
    graph = _graph(facts)
    return [[*map(int, graph.named({*graph.vertices} - {*graph.of_degree(1)}))]]


@deciding
def _with_one_cycle(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, named=NAMED)
    for graph in with_one_cycle(rng, full):
        cycle, forks = _on_cycle(graph), graph.named({*graph.vertices} - {*graph.of_degree(1)})
        if 2 < len(cycle) < len(forks):
            yield cycle, graph


@network.task(
    asking(
        "The graph has exactly one cycle. Which numbered vertices lie on it?",
        "Just one closed loop of edges repeats no edge or vertex. List the numbers on it.",
        "Find the only cycle in the graph, and name all the numbered vertices along it.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each numbered vertex on the cycle",
        example=NUMBERS,
    ),
    sample=_with_one_cycle,
    levels=DOTTED,
    shortcuts=[Shortcut("all but the dead ends", _not_dead_ends, 0.02)],
    families=["topology"],
)
def cycle_vertices(graph: Graph) -> Found:
    """List the vertices on a graph's only cycle."""
    cycle = _on_cycle(graph)
    steps = [Step("A vertex with only one edge is on no cycle, so it can be removed.")]
    for ends in graph.peelings():
        text = f"{len(ends)} more" if graph.unnamed else listed(ends)
        steps.append(Step(f"Remove {text}.", *map(node_role, ends)))
    steps.append(Step(f"Only the cycle is left, and on it are {listed(cycle)}."))
    return Found(Answer("integer_list", [*map(int, cycle)]), marked(cycle), steps)


def _most_direct(facts: Mapping[str, Any]) -> list[int]:
    return [_graph(facts).most_direct(facts["start"], facts["end"])]


@deciding
def _with_detour(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    pieces, start = Pieces(full.vertices), next(iter(full.places))
    tree = {edge: 0 for edge in rng.shuffled(full.edges) if pieces.join(*edge)}
    for attempt in range(3):
        found = replace(full, edges={edge: rng.integer(1, 9) for edge in tree}).lightest(start)
        if not attempt:
            end = max(found, key=lambda vertex: len(found[vertex].stops))
        # Every other edge just fails to shorten the tree's winding paths, so many come close.
        gaps = {edge: abs(found[edge[0]].cost - found[edge[1]].cost) for edge in full.edges}
        weights = {edge: gap + (edge not in tree) * rng.integer(1, 4) for edge, gap in gaps.items()}
        graph = replace(full, edges={edge: size for edge, size in weights.items() if size < 100})
        if (cost := found[end].cost) < graph.most_direct(start, end):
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
    levels=WEIGHTED,
    shortcuts=[Shortcut("the path with fewest edges", _most_direct, 0.02)],
    families=["topology", "aggregation", "comparison"],
)
def shortest_path(graph: Graph, start: str, end: str) -> Found:
    """Find the length of the shortest path between two vertices."""
    found = graph.lightest(start)
    best, edges = found[end], [*map(undirected, pairwise(found[end].stops))]
    nearer = [route for route in found.values() if 0 < route.cost <= best.cost]
    settled = listed(f"{r.stops[-1]} at {r.cost} (from {r.stops[-2]})" for r in nearer)
    terms = " + ".join(str(graph.edges[edge]) for edge in edges)
    steps = [
        Step(f"Work outwards from {start}, nearest vertex first: {settled}.", node_role(start)),
        Step(f"Tracing back from {end} gives the path {'–'.join(best.stops)}.", node_role(end)),
        Step(f"Its length is {terms} = {best.cost}.", *_tags(edges)),
    ]
    return Found(Answer("integer", best.cost), marked(best.stops), steps)


def _lightest_edges(graph: Graph) -> int:
    return sum(sorted(graph.edges.values())[: len(graph.vertices) - 1])


@deciding
def _with_distinct_weights(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    for _ in range(4):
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
    levels=WEIGHTED,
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
        Step(f"That takes {listed(map(edge_name, tree))}.", *_tags(tree)),
        Step(f"It skips {listed(map(edge_name, skipped))} on the way.", *_tags(skipped)),
        Step(f"The total is {' + '.join(str(weights[edge]) for edge in tree)} = {total}."),
    ]
    return Found(Answer("integer", total), SetOf(CenterOf, _tags(tree)), steps)


def _narrower_end(facts: Mapping[str, Any]) -> list[int]:
    pipes = _graph(facts).neighbours
    return [min(sum(pipes[facts[end]].values()) for end in ("source", "sink"))]


@deciding
def _with_bottleneck(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, weighted=True)
    source, *_, sink = full.places
    for total, graph in piped(rng, full):
        if all(total < sum(graph.neighbours[end].values()) for end in (source, sink)):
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
    levels=WEIGHTED,
    shortcuts=[Shortcut("the narrower end", _narrower_end, 0.02)],
    families=["topology", "aggregation", "state_update"],
)
def maximum_flow(graph: Graph, source: str, sink: str) -> Found:
    """Find the greatest flow from a source to a sink."""
    paths, cut = graph.flow(source, sink)
    total, steps = sum(path.cost for path in paths), []
    for path in paths:
        undone = [edge_name((b, a)) for a, b in pairwise(path.stops) if (a, b) not in graph.edges]
        aside = f", taking back that much of what {listed(undone)} carried" if undone else ""
        steps.append(Step(f"Send {path.cost} along {'→'.join(path.stops)}{aside}."))
    terms = " + ".join(str(graph.edges[edge]) for edge in cut)
    proof = f"Now {listed(map(edge_name, cut))} are full, and cut {source} off from {sink}."
    steps.append(Step(f"{proof} So the maximum is {terms} = {total}.", *_tags(cut)))
    return Found(Answer("integer", total), SetOf(CenterOf, _tags(cut)), steps)
