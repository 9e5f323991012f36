"""A graph of lettered vertices, whose edges may have weights and directions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from scenegraph import Box, Group, Node, Path, Point, Shape
from scenes.graphs import wiring
from scenes.graphs.layout import Mesh, Pieces, Segment, Size, woven
from scenes.graphs.routes import Route, routes
from scenes.graphs.wiring import Wire, field_for, wound
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.parts.diagram import xy
from scenes.parts.labels import Labeller
from scenes.reading.projection import Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which could pass for weights
_RADIUS = 20
_ASIDE = 17  # px from an edge to a weight that is written beside it


@dataclass(frozen=True)
class Graph:
    """An edge is two letters: from and to, or else in alphabetical order. Weight 0 is unwritten."""

    vertices: str
    edges: Mapping[str, int]
    directed: bool = False
    places: Mapping[str, Point] = unseen(None)
    spots: Mapping[str, Point] = unseen(None)  # of the weights, by edge in alphabetical order
    size: Size = unseen(None)
    wires: Mapping[str, Wire] = unseen(None)  # if they wind: by edge, each way round

    def keeping(self, edges: Iterable[str]) -> "Graph":
        return replace(self, edges={edge: self.edges[edge] for edge in sorted(edges)})

    @cached_property
    def neighbours(self) -> dict[str, dict[str, int]]:
        """With the weight of the edge to each, whichever way it points."""
        found: dict[str, dict[str, int]] = {vertex: {} for vertex in self.vertices}
        for edge, weight in sorted(self.edges.items()):
            found[edge[0]][edge[1]] = found[edge[1]][edge[0]] = weight
        return found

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

    def components(self) -> list[list[str]]:
        """Largest first."""
        pieces = Pieces(self.vertices)
        for edge in self.edges:
            pieces.join(edge[0], edge[1])
        found = [sorted(map(str, piece)) for piece in set(pieces.of.values())]
        return sorted(found, key=lambda piece: (-len(piece), piece))

    def peelings(self) -> list[list[str]]:
        """The vertices that go in each round, if all dead ends are removed again and again."""
        left, rounds = set(self.vertices), []
        while ends := sorted(v for v in left if len(left & self.neighbours[v].keys()) < 2):
            rounds.append(ends)
            left -= set(ends)
        return rounds

    def spanning_tree(self) -> list[str]:
        """The edges of a lightest one, in the order that Kruskal's method takes them."""
        pieces = Pieces(self.vertices)
        by_weight = sorted(self.edges, key=lambda edge: (self.edges[edge], edge))
        return [edge for edge in by_weight if pieces.join(edge[0], edge[1])]

    def flow(self, source: str, sink: str) -> tuple[list[Route[str]], list[str]]:
        """Paths that add up to a greatest flow, each with its amount, and the first least cut."""
        spare, paths = {edge[::-1]: 0 for edge in self.edges} | dict(self.edges), []

        def steps(vertex: str) -> Iterator[tuple[str, int]]:
            return ((near, 1) for near in self.neighbours[vertex] if spare[vertex + near])

        while sink in (reached := routes(source, steps)):
            used = [a + b for a, b in pairwise(reached[sink].stops)]
            amount = min(spare[edge] for edge in used)
            for edge in used:
                spare[edge] -= amount
                spare[edge[::-1]] += amount
            paths.append(Route(amount, reached[sink].stops))
        return paths, sorted(e for e in self.edges if e[0] in reached and e[1] not in reached)

    def notes(self) -> Notes:
        return Notes(
            evidence=diagram.writing(),
            facts={"vertices": self.vertices, "edges": dict(self.edges), "directed": self.directed},
            prompt_keys={"links": "winding" if self.wires else "straight"},
            render_map={"vertex_points_px": Each(diagram.middle_of(diagram.NODES))},
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("network.design", ("open", "dots", "tinted", "solid"))
        weighted = any(self.edges.values())
        if self.wires:
            wires = {edge: self.wires[edge] for edge in self.edges}
            labels = {edge: str(weight) for edge, weight in self.edges.items() if weight}
            tangle = wiring.drawn(theme, wires, labels, _RADIUS if self.directed else 0)
            return diagram.panel(theme, self.size, tangle, *self._discs(theme, design))
        lines = {e: Segment(*(complex(*self.places[end]) for end in e)) for e in self.edges}
        if self.directed:
            trimmed = ((line, (_RADIUS + 1) * line.heading) for line in lines.values())
            edges = diagram.arrows(theme, ((e.start + cut, e.end - cut) for e, cut in trimmed))
        else:
            edges = diagram.links(
                theme, (Path.line(xy(e.start), xy(e.end)) for e in lines.values())
            )
        # Letters beside dots would compete with weights for the room between edges.
        if design == "dots" and not weighted:
            return diagram.panel(theme, self.size, edges, *self._dots(theme, lines))
        weights = self._weights(theme, lines, framed=design == "solid") if weighted else ()
        return diagram.panel(theme, self.size, edges, *weights, *self._discs(theme, design))

    def _discs(self, theme: Theme, design: str) -> Iterator[Node]:
        disc, finish = Path.circle(_RADIUS), "open" if design == "dots" else design
        for letter, place in self.places.items():
            vertex = diagram.node(theme, disc, letter, finish)
            yield vertex.translate(*place).named(f"node[{letter}]")

    def _dots(self, theme: Theme, lines: Mapping[str, Segment]) -> Iterator[Node]:
        labeller = Labeller(Box(0, 0, *self.size), margin=4)
        for line in lines.values():
            labeller.avoid_line((xy(line.start), xy(line.end)))
        dot = Shape(Path.circle(8), fill=theme.palette.accent)
        for letter, place in self.places.items():
            label = labeller.place(theme.text(letter, 17), place, 14, -90).named("label")
            vertex = Group(dot.translate(*place), label).anchored(middle=place)
            yield vertex.named(f"node[{letter}]")

    def _weights(self, theme: Theme, lines: Mapping[str, Segment], *, framed: bool) -> list[Node]:
        """Beside their edges if all have plenty of room there, and otherwise on them."""
        spots = {edge: complex(*self.spots[alphabetical(edge)]) for edge in lines}

        def room(edge: str, point: complex) -> float:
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
            labels.append(label.translate(*xy(point)).named(f"tag[{edge}]"))
        return [*labels]


def alphabetical(ends: Iterable[str]) -> str:
    return "".join(sorted(ends))


class Level(Mesh):
    def __str__(self) -> str:
        return f"{self.nodes} vertices and at most {self.links} edges, {self.tangle}."


def skeleton(rng: Rng, level: Level, *, weighted: bool = False) -> Graph:
    """A connected graph, whose `places` run from left to right. Any of its edges may be dropped."""
    if level.tour:
        return _winding(rng, level, weighted=weighted)
    layout = woven(rng, level, labelled=weighted)
    letters = rng.shuffled(_LETTERS[: level.nodes])
    edges = {(a, b): alphabetical(letters[a] + letters[b]) for a, b in layout.links}
    return Graph(
        alphabetical(letters),
        dict.fromkeys(edges.values(), 0),
        places=dict(zip(letters, layout.places, strict=True)),
        spots={edges[pair]: xy(spot) for pair, spot in layout.spots.items()},
        size=level.size,
    )


def _winding(rng: Rng, level: Level, *, weighted: bool) -> Graph:
    laid, letters = wound(rng, level, labelled=weighted), rng.shuffled(_LETTERS[: level.nodes])
    wires = {letters[a] + letters[b]: wire for (a, b), wire in laid.wires.items()}
    return Graph(
        alphabetical(letters),
        dict.fromkeys(map(alphabetical, wires), 0),
        places=dict(zip(letters, laid.places, strict=True)),
        size=field_for(level.size).size,
        wires=wires | {edge[::-1]: wire.reversed() for edge, wire in wires.items()},
    )


def read_graph(sight: Sight) -> Graph:
    edges, seen = {}, diagram.read_links(sight)
    for tail, tip, directed, label in seen:
        if tail is None:
            raise Unreadable(f"an edge of {tip} has a loose end")
        ends = tail.text + tip.text
        edges[ends if directed else alphabetical(ends)] = int(label or 0)
    directed = only({link.directed for link in seen}, "kind of edge")
    return Graph(alphabetical(vertex.text for vertex in sight.all("node")), edges, directed)
