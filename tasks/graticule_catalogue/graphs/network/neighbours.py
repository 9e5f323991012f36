"""Questions about which numbered vertices are next to which."""

from itertools import combinations, pairwise
from typing import Any

from graticule import Answer, Draw, Found, Posed, Shortcut, Step, asking, listed
from graticule_catalogue.graphs.network.scene import LEVELS, ROOMY, graph_in, network
from scenes.graphs.network import Graph, Level, skeleton, undirected
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.parts.diagram import marked, middle_of, node_role

DENSE = [
    *ROOMY,
    Level(16, 32, (5, 4), 2.4, 2, 185),
    LEVELS[5],
    Level(29, 72, (7, 5), 2.7, 4, 165),
    LEVELS[6],
    Level(76, 240, (11, 8), 3.2, 9, 150),
]


@deciding
def _thinned(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    degree = len(full.neighbours[rng.choice(rng.choice([*full.edges]))])  # so more often high
    for dropped in (0, 1, 1, 2, 2):
        graph = full.keeping(rng.shuffled(full.edges)[dropped:])
        found, exceeded = graph.of_degree(degree), graph.of_degree(degree + 1)
        if len(found) > level.nodes // 10 and exceeded and not graph.of_degree(0):
            yield found, Posed(graph, {"degree": degree})


def _at_least(facts: Any) -> list[list[int]]:
    near = graph_in(facts).neighbours
    return [sorted(int(vertex) for vertex in near if len(near[vertex]) >= facts["degree"])]


@network.task(
    asking(
        "Which vertices have degree $degree, that is, exactly $degree edges?",
        "List every vertex at which exactly $degree edges end.",
        "Find all the vertices that are joined directly to exactly $degree others.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each of those vertices",
        example=[[1, 3, 6], [2, 4, 5], [1, 2, 5, 12]],
    ),
    sample=_thinned,
    shortcuts=[Shortcut("that degree or more", _at_least, ceiling=0.02)],
    families=["counting", "filtering", "topology"],
)
def vertices_of_degree(graph: Graph, degree: int) -> Found:
    """List the vertices that have a given degree."""
    found = graph.of_degree(degree)
    degrees = listed(f"{vertex} has {len(near)}" for vertex, near in graph.neighbours.items())
    steps = [Step(f"Count the edges at each vertex: {degrees}.")]
    steps.append(Step(f"So those of degree {degree} are {listed(found)}.", *map(node_role, found)))
    return Found(Answer("integer_list", [*map(int, found)]), marked(found), steps)


def _triangles(graph: Graph) -> list[tuple[str, str, str]]:
    near = graph.neighbours
    pairs = ((a, b, c) for a in near for b, c in combinations(sorted(near[a], key=int), 2))
    return [(a, b, c) for a, b, c in pairs if int(a) < int(b) and c in near[b]]


def _faces(graph: Graph) -> int:
    """How many a connected graph would enclose, if no edges crossed."""
    return len(graph.edges) - len(graph.vertices) + 1


@deciding
def _with_triangles(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    for dropped in (0, 1, 1, 2, 3):
        graph = full.keeping(rng.shuffled(full.edges)[dropped:])
        if 0 < (count := len(_triangles(graph))) != _faces(graph) and not graph.of_degree(0):
            yield count, graph


@network.task(
    asking(
        "How many triangles does it have? A triangle is three vertices, each joined by an edge to "
        "the other two.",
        "Count the sets of three vertices in which every two are joined directly.",
        "How many cycles of exactly three edges are there? Count each set of vertices once.",
        answer="that count, as a whole number",
        annotation="the middle of each vertex that belongs to one or more of them",
        example=[2, 5, 13, 40],
    ),
    sample=_with_triangles,
    levels=DENSE,
    shortcuts=[Shortcut("every face a triangle", lambda facts: [_faces(graph_in(facts))], 0.02)],
    families=["counting", "topology"],
)
def count_triangles(graph: Graph) -> Found:
    """Count the triples of vertices that are all joined."""
    triangles = _triangles(graph)
    steps = [Step("Take each triangle at its lowest vertex, so that none is counted twice.")]
    for vertex in dict.fromkeys(lowest for lowest, _, _ in triangles):
        sides = listed(f"{b}–{c}" for lowest, b, c in triangles if lowest == vertex)
        steps.append(Step(f"Opposite {vertex}: {sides}.", node_role(vertex)))
    steps.append(Step(f"That makes {len(triangles)}."))
    corners = graph.named(vertex for triangle in triangles for vertex in triangle)
    return Found(Answer("integer", len(triangles)), marked(corners), steps)


def _depth_first(graph: Graph) -> dict[str, str]:
    """The vertices that a search from 1 reaches, in order, each with the one that it came from."""
    reached, trail = {"1": ""}, ["1"]
    while trail:
        if fresh := graph.neighbours[trail[-1]].keys() - reached.keys():
            reached[onward := min(fresh, key=int)] = trail[-1]
            trail.append(onward)
        else:
            trail.pop()
    return reached


def _breadth_first(graph: Graph) -> list[int]:
    return [*map(int, steps_from("1", lambda vertex: sorted(graph.neighbours[vertex], key=int)))]


@deciding
def _with_search(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level)
    taken = [undirected(step) for step in _depth_first(full).items() if all(step)]
    for dropped in rng.sample(taken, 4):
        graph = full.keeping(full.edges.keys() - {dropped})
        order = [*map(int, _depth_first(graph))]
        if len(order) == level.nodes and order != _breadth_first(graph):
            yield tuple(order), graph


@network.task(
    asking(
        "Run a depth-first search from vertex 1, always trying the lowest-numbered unvisited "
        "neighbour first. In what order are the vertices first visited?",
        "From vertex 1, keep moving to the lowest-numbered neighbour not yet seen. Where there is "
        "none, step back the way you came until there is one. List the vertices as you find them.",
        "Give the depth-first preorder of the vertices from vertex 1, where each vertex's "
        "neighbours are tried in increasing order.",
        answer="a list of all the vertices' numbers in that order, each once",
        annotation="the middle of the last vertex to be found",
        example=[[1, 3, 2, 5, 4], [1, 4, 6, 2, 3, 5], [1, 2, 7, 5, 3, 6, 4]],
    ),
    sample=_with_search,
    levels=DENSE,
    shortcuts=[Shortcut("breadth first", lambda facts: [_breadth_first(graph_in(facts))], 0.02)],
    families=["topology", "state_update", "comparison"],
)
def depth_first_order(graph: Graph) -> Found:
    """List the vertices in the order of a depth-first search."""
    reached, steps = _depth_first(graph), [Step("Start at 1.", node_role(1))]
    for last, vertex in pairwise(reached):
        text = f"The lowest new neighbour of {reached[vertex]} is {vertex}."
        back = "" if reached[vertex] == last else f"{last} has no new neighbour, so step back. "
        steps.append(Step(back + text, node_role(vertex)))
    order = [*map(int, reached)]
    return Found(Answer("integer_list", order), middle_of(node_role(order[-1])), steps)
