"""The scene, and the levels that its questions share."""

from collections.abc import Mapping
from typing import Any

from graticule import SceneKind
from scenes.graphs.network import Graph, Level, read_graph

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
ROOMY = [  # first levels, for answers that fewer vertices would leave too little choice of
    Level(8, 11, (3, 3), 1.6, 0),
    Level(9, 13, (4, 3), 1.6, 0),
    Level(9, 15, (4, 3), 2, 1),
    *LEVELS[3:5],
]
network = SceneKind(
    "graphs",
    "network",
    reread=read_graph,
    levels=LEVELS,
    prompts={"scene": SCENE, "dots": {"some": ["The plain dots are vertices too."]}},
    things={"**/node[*]": "node"},
)


def graph_in(facts: Mapping[str, Any]) -> Graph:
    edges = {(one, other): size for one, other, size in facts["edges"]}
    return Graph(facts["vertices"], edges, unnamed=facts["unnamed"])
