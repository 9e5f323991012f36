"""Questions about how a graph hangs together, whose vertices may be plain dots."""

from graticule import Answer, Draw, Found, Shortcut, Step, asking, listed
from graticule_catalogue.graphs.network.scene import LEVELS, ROOMY, graph_in, network
from scenes.graphs.network import Graph, Level, skeleton
from scenes.graphs.networks import broken_up, winding_tree, with_one_cycle
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.parts.diagram import marked, node_role

DOTTED = [
    *LEVELS[:5],
    Level(30, 56, (7, 5), 2.5, 3, 160),
    Level(56, 110, (10, 7), 3, 5, 135),
    Level(100, 200, (15, 10), 3.5, 6, 122),
    Level(165, 320, (19, 14), 3.7, 8, 116),
    Level(250, 470, (24, 17), 4, 10, 114),
]
SPARSE = [
    *ROOMY,
    Level(18, 28, (6, 4), 2.5, 3, 170),
    Level(30, 46, (7, 5), 2.8, 4, 160),
    Level(46, 70, (9, 7), 3, 5, 135),
    Level(76, 116, (13, 9), 3.3, 6, 125),
    Level(180, 270, (20, 14), 3.7, 9, 116),
]
NAMED = 30  # vertices at most, where the others may be plain dots
NUMBERS = [[1, 3, 6], [2, 4, 5], [1, 2, 5, 12]]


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
    levels=[
        *ROOMY,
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


def _inner(graph: Graph) -> tuple[str, ...]:
    return graph.named({*graph.vertices} - {*graph.of_degree(1)})


NOT_DEAD_ENDS = Shortcut(
    "all but the dead ends", lambda facts: [[*map(int, _inner(graph_in(facts)))]], 0.02
)


@deciding
def _with_one_cycle(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, named=NAMED)
    for graph in with_one_cycle(rng, full):
        if 2 < len(cycle := _on_cycle(graph)) < len(_inner(graph)):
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
    shortcuts=[NOT_DEAD_ENDS],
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


def _cut_vertices(graph: Graph) -> dict[str, tuple[str, str]]:
    """The numbered ones, each with two of its neighbours that no other path joins."""
    found = {}
    for vertex in _inner(graph):
        first, *others = graph.neighbours[vertex]
        reached = steps_from(first, (graph.neighbours | {vertex: {}}).__getitem__)
        if lost := [other for other in others if other not in reached]:
            found[vertex] = first, lost[0]
    return found


def _before_dead_ends(graph: Graph) -> list[int]:
    return [*map(int, graph.named(v for end in graph.of_degree(1) for v in graph.neighbours[end]))]


@deciding
def _with_weak_points(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, named=NAMED)
    tree, spare = winding_tree(rng, full)
    for _ in range(2 if level.nodes > NAMED else 5):
        graph = full.keeping([*tree.edges, *rng.sample(spare, 1 + level.nodes // 16)])
        found = [*map(int, _cut_vertices(graph))]
        if len(_before_dead_ends(graph)) < len(found) < len(_inner(graph)):
            yield tuple(found), graph


@network.task(
    asking(
        "A cut vertex is one whose removal, with its edges, leaves the rest disconnected. Which "
        "numbered vertices are cut vertices?",
        "Which numbered vertices would, by failing alone, leave some two other vertices with no "
        "path between them?",
        "List the numbered articulation points: the vertices without which the graph would fall "
        "into two or more pieces.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each of those vertices",
        example=NUMBERS,
    ),
    sample=_with_weak_points,
    levels=SPARSE,
    shortcuts=[
        NOT_DEAD_ENDS,
        Shortcut("next to a dead end", lambda facts: [_before_dead_ends(graph_in(facts))], 0.02),
    ],
    families=["topology", "filtering"],
)
def cut_vertices(graph: Graph) -> Found:
    """List the vertices whose removal disconnects a graph."""
    found = _cut_vertices(graph)
    ends, safe = graph.named(graph.of_degree(1)), [v for v in _inner(graph) if v not in found]
    steps = [
        Step(f"Removing a dead end cuts nothing off: {listed(ends)}.", *map(node_role, ends)),
        Step(f"Cycles join all the neighbours of each of {listed(safe)}.", *map(node_role, safe)),
    ]
    for vertex, pair in found.items():
        sides = listed(near if graph.named([near]) else "a dot" for near in pair)
        text = f"Without {vertex}, no path joins its neighbours {sides}. It is a cut vertex."
        steps.append(Step(text, *map(node_role, (vertex, *pair))))
    return Found(Answer("integer_list", [*map(int, found)]), marked(found), steps)


def _distances(graph: Graph) -> dict[str, int]:
    return steps_from("1", graph.neighbours.__getitem__)


def _not_adjacent(graph: Graph) -> list[int]:
    return [*map(int, graph.named({*graph.vertices} - {*graph.neighbours["1"]}))]


@deciding
def _bipartite(rng: Draw, level: Level) -> Variants:
    full = skeleton(rng, level, named=NAMED)
    for tree, spare in (winding_tree(rng, full) for _ in range(2)):
        away = _distances(tree)
        fitting = rng.shuffled((a, b) for a, b in spare if (away[a] + away[b]) % 2)
        graph = full.keeping([*tree.edges, *fitting[: 1 + level.nodes // 16]])
        alike = graph.named(vertex for vertex in away if away[vertex] % 2 == 0)
        if len(alike) < len(_not_adjacent(graph)):
            yield alike, graph


@network.task(
    asking(
        "Colour every vertex red or blue so that each edge joins different colours. If vertex 1 is "
        "red, which numbered vertices are red?",
        "The graph is bipartite: its vertices form two sides, and every edge runs from one side to "
        "the other. Which numbered vertices make up the side that holds vertex 1?",
        "Split all the vertices into two teams, so that no edge joins teammates. Which numbered "
        "vertices are in the team of vertex 1?",
        answer="a list of their numbers, in increasing order and with 1 itself",
        annotation="the middle of each of those vertices",
        example=[[1, 3, 6], [1, 4, 5, 8], [1, 2, 5, 12]],
    ),
    sample=_bipartite,
    levels=SPARSE,
    shortcuts=[Shortcut("not next to 1", lambda facts: [_not_adjacent(graph_in(facts))], 0.02)],
    families=["topology", "state_update"],
)
def two_colouring(graph: Graph) -> Found:
    """List one side of a bipartite graph."""
    away, steps = (
        _distances(graph),
        [Step("Sides alternate along every path from 1.", node_role(1))],
    )
    for distance in sorted({away[vertex] for vertex in graph.named(away)} - {0}):
        ring = graph.named(vertex for vertex in away if away[vertex] == distance)
        steps.append(Step(f"At distance {distance}: {listed(ring)}.", *map(node_role, ring)))
    alike = graph.named(vertex for vertex in away if away[vertex] % 2 == 0)
    steps.append(Step(f"Those at an even distance are on its side: {listed(alike)}."))
    return Found(Answer("integer_list", [*map(int, alike)]), marked(alike), steps)
