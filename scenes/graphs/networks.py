"""Graphs that are made to order from a skeleton: in pieces, with one cycle, or weighted."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from scenes.graphs.layout import Pieces
from scenes.graphs.network import Edge, Graph
from scenes.style.rng import Rng


def _longest_first(rng: Rng, graph: Graph) -> list[Edge]:
    """Its edges, roughly by length: long ones cross most, and so hide which vertices are joined."""

    def length(edge: Edge) -> float:
        return math.dist(graph.places[edge[0]], graph.places[edge[1]]) * rng.uniform(0.4, 1)

    return sorted(graph.edges, key=length, reverse=True)


def broken_up(rng: Rng, full: Graph, wanted: int) -> Graph:
    """In so many components, or a few more."""
    pieces, edges, kept = Pieces(full.vertices), _longest_first(rng, full), set()
    for edge in edges:  # no vertex is left alone
        if min(len(pieces.of[end]) for end in edge) == 1 and pieces.join(*edge):
            kept.add(edge)
    for edge in edges:  # and no component swallows the rest
        modest = sum(len(pieces.of[end]) for end in edge) <= 1.4 * len(full.vertices) / wanted
        if modest and len(pieces) > wanted and pieces.join(*edge):
            kept.add(edge)
    # With cycles, the count of edges does not tell the count of components.
    kept |= {e for e in edges if pieces.of[e[0]] is pieces.of[e[1]] and rng.below(4)}
    return full.keeping(kept)


def winding_tree(rng: Rng, full: Graph) -> tuple[Graph, list[Edge]]:
    """A spanning tree of long edges, and the edges that it leaves out."""
    pieces, edges = Pieces(full.vertices), _longest_first(rng, full)
    tree = {edge: 1 for edge in edges if pieces.join(*edge)}
    return replace(full, edges=tree), [edge for edge in edges if edge not in tree]


def with_one_cycle(rng: Rng, full: Graph) -> Iterator[Graph]:
    """A tree, with each in turn of the edges that close the longest cycles."""
    tree, spare = winding_tree(rng, full)
    ways = tree.lightest(full.vertices[0])
    loops = {(a, b): len({*ways[a].stops} ^ {*ways[b].stops}) for a, b in spare}
    for extra in sorted(spare, key=loops.__getitem__)[-4:]:
        yield full.keeping([*tree.edges, extra])


def piped(rng: Rng, full: Graph) -> Iterator[tuple[int, Graph]]:
    """Networks from the leftmost vertex to the rightmost, each after its greatest flow.

    Capacities are those of some flow and a little more, but for one cut, so that many come close.
    """
    source, *inner, sink = full.places
    # Each height settles between its neighbours', so that what flows in can also flow out.
    heights: dict[str, float] = {vertex: x for vertex, (x, _) in full.places.items()}
    for vertex in inner * 12:
        heights[vertex] = fmean([heights[near] for near in full.neighbours[vertex]])
    edges = [(a, b) if heights[a] < heights[b] else (b, a) for a, b in full.edges]
    ahead, behind = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for tail, tip in edges:
        ahead[tail].append(tip)
        behind[tip].append(tail)

    def walk(vertex: str, onward: Mapping[str, list[str]]) -> list[str]:
        return [vertex, *(walk(rng.choice(onward[vertex]), onward) if onward[vertex] else ())]

    flow, paths, upstream = Counter[Edge](), [], {source}
    for tail, tip in rng.shuffled(edges):
        path = [] if flow[tail, tip] else walk(tail, behind)[::-1] + walk(tip, ahead)
        if path and (path[0], path[-1]) == (source, sink):
            paths.append([*pairwise(path)])
            flow.update(paths[-1])
    for _ in range(rng.integer(len(inner) // 3, 2 * len(inner) // 3 + 1)):
        ready = [v for v in inner if v not in upstream and upstream.issuperset(behind[v])]
        upstream.update(rng.sample(ready, min(1, len(ready))))
    cut = {(tail, tip) for tail, tip in edges if tail in upstream and tip not in upstream}
    for used in rng.sample(paths, min(3, len(paths))):
        flow.update(used * rng.integer(1, 5))
        sizes = {edge: flow[edge] + (edge not in cut) * rng.integer(1, 3) for edge in edges}
        graph = replace(full, edges=sizes, directed=True).keeping(filter(sizes.get, sizes))
        yield sum(flow[edge] for edge in cut), graph
