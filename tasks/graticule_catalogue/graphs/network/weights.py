"""Questions about the numbers on a graph's edges."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graticule import Answer, CenterOf, Draw, Found, Posed, SetOf, Shortcut, Step, asking, listed
from graticule_catalogue.graphs.network.scene import LEVELS, graph_in, network
from scenes.graphs.layout import Pieces
from scenes.graphs.network import Edge, Graph, Level, edge_name, skeleton, undirected
from scenes.graphs.networks import piped
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, node_role, tag_role

WEIGHTED = [
    *LEVELS[:5],
    Level(20, 38, (6, 4), 2.3, 2, 190),
    Level(33, 66, (7, 5), 2.2, 2, 185),
    Level(52, 106, (9, 6), 2.1, 2, 175),
    Level(76, 156, (10, 8), 2, 2, 165),
    Level(108, 220, (12, 9), 2, 2, 155),
]


def _tags(edges: Iterable[Edge]) -> list[str]:
    return [tag_role(edge_name(edge)) for edge in edges]


def _most_direct(facts: Mapping[str, Any]) -> list[int]:
    return [graph_in(facts).most_direct(facts["start"], facts["end"])]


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
        Shortcut("the lightest edges", lambda facts: [_lightest_edges(graph_in(facts))], 0.02)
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
    pipes = graph_in(facts).neighbours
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
