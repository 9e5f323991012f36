"""Places for nodes, and straight links that are accepted only if the eye can follow them."""

import cmath
import math
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from scenegraph import Point
from scenes.style.rng import Rng

N = TypeVar("N", bound=Hashable)
Pair = tuple[int, int]
Size = tuple[int, int]

_CLEARANCE = 48  # px from a link to the middle of a node that it does not join
_LEAST_CROSSING = math.sin(math.radians(32))
_APART = 24  # px between crossings
_LABEL_ROOM = 30  # px from the middle of a label to any other link
_LABEL_INSET = 56  # px from the middle of a label to another's, or to a node's past an arrowhead
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)  # shares of the way along a link
_JITTER = 0.2  # of a cell
_EDGE = 40  # px from the middle of a node to the side of the page, at least


class Segment:
    """Points are complex numbers here, so that turning one is a product."""

    def __init__(self, start: complex, end: complex) -> None:
        self.start, self.end, self.length = start, end, abs(end - start)
        self.heading = (end - start) / self.length
        self.crossings: list[complex] = []

    def distance(self, point: complex) -> float:
        offset = (point - self.start) / self.heading
        if offset.real < 0:
            return abs(offset)
        return abs(offset.imag if offset.real < self.length else offset - self.length)

    def crossing(self, other: "Segment") -> complex | None:
        one = (other.start - self.start) / self.heading
        two = (other.end - self.start) / self.heading
        if one.imag * two.imag >= 0:
            return None
        along = (one + (two - one) * one.imag / (one.imag - two.imag)).real
        return self.start + along * self.heading if 0 < along < self.length else None


class Layout:
    """A new link may cross `crossings` others, and leaves a node `fan` degrees from the rest."""

    def __init__(
        self, places: Sequence[Point], crossings: int, *, labelled: bool = False, fan: float = 22
    ) -> None:
        self.places, self.points = tuple(places), [complex(*place) for place in places]
        self.links: dict[Pair, Segment] = {}
        self.spots: dict[Pair, complex] = {}  # where each link's label goes
        self._most_crossings, self._labelled, self._fan = crossings, labelled, fan
        self._headings: list[dict[int, complex]] = [{} for _ in places]  # to each neighbour
        self._points, self._pairs = np.array(self.points), list[Pair]()
        self._boxes = np.zeros((4, 0))  # of the links: left, top, and minus right and bottom

    def degree(self, node: int) -> int:
        return len(self._headings[node])

    def pairs(self, longest: float) -> list[Pair]:
        """The nodes that are less than a distance apart, the lesser first."""
        near = np.triu(abs(self._points[:, None] - self._points) < longest, 1)
        return [(one, other) for one, other in np.argwhere(near).tolist()]

    def join(self, one: int, other: int) -> bool:
        """Add a link if it is fair, and say whether it was."""
        if self.spread(one, other) < self._fan:
            return False
        link = Segment(self.points[one], self.points[other])
        nearby = abs(self._points - (link.start + link.end) / 2) < link.length / 2 + _CLEARANCE
        passed = [self.points[n] for n in nearby.nonzero()[0].tolist() if one != n != other]
        if any(link.distance(point) < _CLEARANCE for point in passed):
            return False
        (x0, x1), (y0, y1) = map(sorted, zip(self.places[one], self.places[other], strict=True))
        near = (self._boxes < np.array([[x1], [y1], [-x0], [-y0]]) + _LABEL_INSET).all(axis=0)
        rivals = [self._pairs[index] for index in near.nonzero()[0].tolist()]
        if not self._crosses_plainly(link, {one, other}, rivals):
            return False
        if self._labelled:
            if (spot := self._label_spot(link, rivals, passed)) is None:
                return False
            self.spots[one, other] = spot
        self.links[one, other] = link
        self._headings[one][other], self._headings[other][one] = link.heading, -link.heading
        self._pairs.append((one, other))
        self._boxes = np.append(self._boxes, [[x0], [y0], [-x1], [-y1]], axis=1)
        return True

    def spread(self, one: int, other: int) -> float:
        """The least angle in degrees between a link and another that shares an end with it."""
        least = math.pi
        for hub, tip in ((one, other), (other, one)):
            way = self.points[tip] - self.points[hub]
            for neighbour, heading in self._headings[hub].items():
                if neighbour != tip:
                    least = min(least, abs(cmath.phase(heading / way)))
        return math.degrees(least)

    def _crosses_plainly(self, link: Segment, ends: set[int], rivals: list[Pair]) -> bool:
        """Notes its crossings, which must be few, steep and apart from all others."""
        known = [point for pair in rivals for point in self.links[pair].crossings]
        for rival in (self.links[pair] for pair in rivals if ends.isdisjoint(pair)):
            if (point := link.crossing(rival)) is not None:
                shallow = abs((link.heading / rival.heading).imag) < _LEAST_CROSSING
                if shallow or any(abs(point - other) < _APART for other in known + link.crossings):
                    return False
                link.crossings.append(point)
        return len(link.crossings) <= self._most_crossings

    def _label_spot(
        self, link: Segment, rivals: list[Pair], nodes: list[complex]
    ) -> complex | None:
        labels = [self.spots[pair] for pair in rivals]
        if any(link.distance(label) < _LABEL_ROOM for label in labels):
            return None
        for share in _ALONG:
            spot = link.start + share * link.length * link.heading
            gaps = (abs(spot - point) for point in (link.start, link.end, *nodes, *labels))
            if min(gaps) >= _LABEL_INSET and all(
                self.links[pair].distance(spot) >= _LABEL_ROOM for pair in rivals
            ):
                return spot
        return None


class Mesh(NamedTuple):
    """How many nodes and links a graph has, and how tangled they are."""

    nodes: int
    links: int
    grid: Size  # columns and rows
    reach: float  # the longest link, in cells
    crossings: int
    cell: int = 0  # px, where cells are closer than usual
    layers: int = 1  # separate graphs that lie across one another

    @property
    def size(self) -> Size:
        columns, rows = self.grid
        if self.cell:
            return self.cell * columns, self.cell * rows
        return max(820, 222 * columns - 50), max(540, 230 * rows - 100)

    @property
    def longest(self) -> float:
        return self.reach * max(self.size[0] / self.grid[0], self.size[1] / self.grid[1])

    @property
    def tangle(self) -> str:
        if not self.crossings:
            return "none crossing"
        return f"up to {self.reach:g} cells long, and crossing"


def scattered(rng: Rng, mesh: Mesh) -> list[Point]:
    """Places from left to right, on a jittered lattice or, for a few nodes, on a ring."""
    (width, height), (columns, rows) = mesh.size, mesh.grid
    if mesh.nodes <= 8 and rng.below(2):
        turns = (cmath.rect(1, math.tau * (i + 0.5) / mesh.nodes) for i in range(mesh.nodes))
        shares = [(0.5 + 0.4 * turn.real, 0.5 + 0.38 * turn.imag) for turn in turns]
    else:
        # The outer cells are cut short, since nothing passes beyond their nodes.
        shares = [
            (
                (column + 0.4 + rng.uniform(-_JITTER, _JITTER)) / (columns - 0.2),
                (row + 0.4 + rng.uniform(-_JITTER, _JITTER)) / (rows - 0.2),
            )
            for column, row in rng.sample(product(range(columns), range(rows)), mesh.nodes)
        ]
    places = (np.array(shares) * mesh.size).round().clip(_EDGE, (width - _EDGE, height - _EDGE))
    return sorted((int(x), int(y)) for x, y in places.tolist())


def woven(rng: Rng, mesh: Mesh, *, labelled: bool = False) -> Layout:
    """Nearly as many links as asked for. A single layer is connected, with hardly any dead ends."""
    nodes, strays = range(mesh.nodes), (mesh.layers - 1) * mesh.nodes // 14
    while True:
        layout = Layout(scattered(rng, mesh), mesh.crossings, labelled=labelled)
        pieces, layers = Pieces(nodes), [rng.below(mesh.layers) for _ in nodes]
        pairs = layout.pairs(mesh.longest)
        untried = rng.shuffled((a, b) for a, b in pairs if layers[a] == layers[b])
        for least in (1, 2, mesh.nodes):  # the nodes with fewest links are served first
            waiting, untried = untried, []
            for pair in waiting:
                if min(map(layout.degree, pair)) >= least or len(layout.links) == mesh.links:
                    untried.append(pair)
                elif layout.join(*pair):
                    pieces.join(*pair)
        served = sum(layout.degree(node) < 2 for node in nodes) <= mesh.nodes // 25 + 2 * strays
        if served and len(pieces) <= 1 + strays and len(layout.links) >= 0.85 * mesh.links:
            return layout


class Pieces(Generic[N]):
    """The connected parts of a graph, as its links are added."""

    def __init__(self, nodes: Iterable[N]) -> None:
        self.of = {node: [node] for node in nodes}
        self._count = len(self.of)

    def __len__(self) -> int:
        return self._count

    def join(self, one: N, other: N) -> bool:
        """Whether the link joins two parts, rather than closing a cycle."""
        small, large = sorted((self.of[one], self.of[other]), key=len)
        if small is large:
            return False
        large += small
        self.of |= dict.fromkeys(small, large)
        self._count -= 1
        return True
