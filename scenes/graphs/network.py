"""A graph of numbered vertices, or of lettered ones whose edges have weights and maybe arrows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product

from scenegraph import Box, Group, Node, Path, Point, Shape
from scenes.graphs.layout import Mesh, Pieces, Segment, Size, woven
from scenes.graphs.routes import Route, routes
from scenes.meaning.notes import Notes
from scenes.meaning.search import steps_from
from scenes.meaning.words import LETTERS
from scenes.parts import diagram
from scenes.parts.diagram import xy
from scenes.parts.labels import Labeller
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Edge = tuple[str, str]  # from and to; or else in the order of the vertices

_INITIALS = [*map("".join, product("ABCEFHKLPRT", repeat=2))]  # where letters would run out
_RADIUS, _DOT = 20, 8  # px
_LEAST_ZOOM = 0.7  # of vertices and edges, however far their spacing is reduced
_ASIDE = 17  # px from an edge to a weight that is written beside it


def in_order(vertices: Iterable[str]) -> tuple[str, ...]:
    """By number, or alphabetically."""
    return tuple(sorted(vertices, key=lambda name: (len(name), name)))


def undirected(ends: Iterable[str]) -> Edge:
    one, other = in_order(ends)
    return one, other


def edge_name(edge: Edge) -> str:
    return "-".join(edge)


@dataclass(frozen=True)
class Graph:
    """Weight 0 is unwritten. The last `unnamed` vertices are dots, in order from the left."""

    vertices: tuple[str, ...]
    edges: Mapping[Edge, int]
    directed: bool = False
    unnamed: int = 0
    places: Mapping[str, Point] = unseen(None)
    spots: Mapping[Edge, Point] = unseen(None)  # of the weights, by undirected edge
    size: Size = unseen(None)

    def keeping(self, edges: Iterable[Edge]) -> "Graph":
        return replace(self, edges={edge: self.edges[edge] for edge in sorted(edges)})

    @cached_property
    def neighbours(self) -> dict[str, dict[str, int]]:
        """With the weight of the edge to each, whichever way it points."""
        found: dict[str, dict[str, int]] = {vertex: {} for vertex in self.vertices}
        for (one, other), weight in sorted(self.edges.items()):
            found[one][other] = found[other][one] = weight
        return found

    def named(self, vertices: Iterable[str]) -> tuple[str, ...]:
        """Those of some vertices that are not plain dots."""
        return in_order({*vertices} & {*self.vertices[: len(self.vertices) - self.unnamed]})

    def of_degree(self, degree: int) -> tuple[str, ...]:
        return tuple(vertex for vertex, near in self.neighbours.items() if len(near) == degree)

    def lightest(self, start: str) -> dict[str, Route[str]]:
        return routes(start, lambda vertex: self.neighbours[vertex].items())

    def most_direct(self, start: str, end: str) -> int:
        """The weight of the lightest among the paths with fewest edges."""
        toll = sum(self.edges.values()) + 1

        def steps(vertex: str) -> Iterator[tuple[str, int]]:
            return ((near, weight + toll) for near, weight in self.neighbours[vertex].items())

        return routes(start, steps)[end].cost % toll

    def components(self) -> list[tuple[str, ...]]:
        """Largest first."""
        left, found = set(self.vertices), []
        while left:
            found.append(in_order(steps_from(min(left), self.neighbours.__getitem__)))
            left -= {*found[-1]}
        return sorted(found, key=len, reverse=True)

    def peelings(self) -> list[tuple[str, ...]]:
        """The vertices that go in each round, if all dead ends are removed again and again."""
        left, suspects, rounds = set(self.vertices), set(self.vertices), []
        while ends := in_order(v for v in suspects if len(left & self.neighbours[v].keys()) < 2):
            rounds.append(ends)
            left -= set(ends)
            suspects = left & {near for end in ends for near in self.neighbours[end]}
        return rounds

    def spanning_tree(self) -> list[Edge]:
        """The edges of a lightest one, in the order that Kruskal's method takes them."""
        pieces = Pieces(self.vertices)
        by_weight = sorted(self.edges, key=lambda edge: (self.edges[edge], edge))
        return [edge for edge in by_weight if pieces.join(*edge)]

    def flow(self, source: str, sink: str) -> tuple[list[Route[str]], list[Edge]]:
        """Paths that add up to a greatest flow, each with its amount, and the first least cut."""
        spare, paths = {edge[::-1]: 0 for edge in self.edges} | dict(self.edges), []

        def steps(vertex: str) -> Iterator[tuple[str, int]]:
            return ((near, 1) for near in self.neighbours[vertex] if spare[vertex, near])

        while sink in (reached := routes(source, steps)):
            used = [*pairwise(reached[sink].stops)]
            amount = min(spare[edge] for edge in used)
            for edge in used:
                spare[edge] -= amount
                spare[edge[::-1]] += amount
            paths.append(Route(amount, reached[sink].stops))
        return paths, sorted(e for e in self.edges if e[0] in reached and e[1] not in reached)

    def notes(self) -> Notes:
        edges = [[*edge, weight] for edge, weight in self.edges.items()]
        facts = {"vertices": [*self.vertices], "edges": edges, "unnamed": self.unnamed}
        return diagram.notes("vertex", facts, dots="some" if self.unnamed else "")

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("network.design", ("open", "dots", "tinted", "solid"))
        weighted, boost = (
            any(self.edges.values()),
            max(1, _LEAST_ZOOM / diagram.zoom_for(self.size)),
        )
        lines = {e: Segment(*(complex(*self.places[end]) for end in e)) for e in self.edges}
        if self.directed:
            trimmed = ((line, (_RADIUS + 1) * line.heading) for line in lines.values())
            edges = diagram.arrows(theme, ((e.start + cut, e.end - cut) for e, cut in trimmed))
        else:
            paths = (Path.line(xy(line.start), xy(line.end)) for line in lines.values())
            edges = diagram.links(theme, paths, boost)
        # Names beside dots need the room that weights, or a crowd of edges, would take.
        if design == "dots" and not weighted and len(self.vertices) < 25:
            return diagram.fitted(theme, self.size, edges, *self._dots(theme, lines))
        weights = self._weights(theme, lines, framed=design == "solid") if weighted else ()
        return diagram.fitted(theme, self.size, edges, *weights, *self._discs(theme, design, boost))

    def _discs(self, theme: Theme, design: str, boost: float) -> Iterator[Node]:
        disc, finish = Path.circle(_RADIUS), "open" if design == "dots" else design
        dot, named = diagram.node(theme, Path.circle(_DOT), "", "solid"), self.named(self.vertices)
        height = 18 - 2 * len(named[-1])
        for name, place in self.places.items():
            vertex = diagram.node(theme, disc, name, finish, height) if name in named else dot
            yield vertex.scale(boost).translate(*place).named(f"node[{name}]")

    def _dots(self, theme: Theme, lines: Mapping[Edge, Segment]) -> Iterator[Node]:
        labeller = Labeller(Box(0, 0, *self.size), margin=4)
        for line in lines.values():
            labeller.avoid_line((xy(line.start), xy(line.end)))
        labeller.rivals(*self.places.values())
        dot = Shape(Path.circle(_DOT), fill=theme.palette.accent)
        for name, place in self.places.items():
            label = labeller.place(theme.text(name, 17), place, 14, -90).named("label")
            vertex = Group(dot.translate(*place), label).anchored(middle=place)
            yield vertex.named(f"node[{name}]")

    def _weights(self, theme: Theme, lines: Mapping[Edge, Segment], *, framed: bool) -> list[Node]:
        """Beside their edges if all have plenty of room there, and otherwise on them."""
        spots = {edge: complex(*self.spots[undirected(edge)]) for edge in lines}

        def room(edge: Edge, point: complex) -> float:
            return min(line.distance(point) for other, line in lines.items() if other != edge)

        aside = {}
        for edge, line in () if framed else lines.items():
            sides = (spots[edge] + side * _ASIDE * line.heading for side in (-1j, 1j))
            if not (clear := [point for point in sides if room(edge, point) > 2.5 * _ASIDE]):
                break
            aside[edge] = clear[0]
        beside = len(aside) == len(lines)
        labels = []
        for edge, point in (aside if beside else spots).items():
            label = diagram.tag(theme, str(self.edges[edge]), framed=framed)
            label = Group(label.children[-1]) if beside else label
            labels.append(label.translate(*xy(point)).named(f"tag[{edge_name(edge)}]"))
        return [*labels]


class Level(Mesh):
    def __str__(self) -> str:
        layers = f" in {self.layers} layers" if self.layers > 1 else ""
        return f"{self.nodes} vertices{layers} and at most {self.links} edges, {self.tangle}."


def skeleton(rng: Rng, level: Level, *, weighted: bool = False, named: int = 999) -> Graph:
    """A connected graph, whose `places` run from left to right. Any of its edges may be dropped."""
    layout, names = woven(rng, level, labelled=weighted), [*map(str, range(1, level.nodes + 1))]
    if weighted:
        names = [*(LETTERS if level.nodes <= len(LETTERS) else _INITIALS)][: level.nodes]
    dealt = names[named:]
    for name in names[:named]:
        dealt.insert(rng.integer(0, len(dealt)), name)
    edges = {(a, b): undirected((dealt[a], dealt[b])) for a, b in layout.links}
    return Graph(
        tuple(names),
        dict.fromkeys(edges.values(), 0),
        unnamed=len(names[named:]),
        places=dict(zip(dealt, layout.places, strict=True)),
        spots={edges[pair]: xy(spot) for pair, spot in layout.spots.items()},
        size=level.size,
    )


def read_graph(sight: Sight) -> Graph:
    names = {vertex: vertex.text for vertex in sight.all("node")}
    dots = sorted((vertex for vertex in names if not vertex.text), key=lambda dot: dot.center)
    names |= {dot: str(place) for place, dot in enumerate(dots, 1 + len(names) - len(dots))}
    edges, seen = {}, diagram.read_links(sight)
    for tail, tip, directed, label in seen:
        if tail is None:
            raise Unreadable(f"an edge of {tip} has a loose end")
        ends = names[tail], names[tip]
        edges[ends if directed else undirected(ends)] = int(label or 0)
    directed = only({link.directed for link in seen}, "kind of edge")
    return Graph(in_order(names.values()), edges, directed, len(dots))
