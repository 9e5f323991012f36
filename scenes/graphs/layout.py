"""Places for nodes, and straight links that are accepted only if the eye can follow them."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from scenegraph import Point
from scenes.style.rng import Rng

Pair = tuple[int, int]
Size = tuple[int, int]

_CLEARANCE = 48  # px from a link to the middle of a node that it does not join
_LEAST_CROSSING = math.sin(math.radians(32))
_APART = 24  # px between crossings
_LABEL_ROOM = 30  # px from the middle of a label to any other link
_LABEL_INSET = 56  # px from the middle of a label to a node's, which leaves room for an arrowhead
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)  # shares of the way along a link
_JITTER = 0.2  # of a cell


class Segment:
    """Points are complex numbers here, so that turning one is a product."""

    def __init__(self, start: complex, end: complex) -> None:
        self.start, self.end, self.length = start, end, abs(end - start)
        self.heading = (end - start) / self.length

    def local(self, point: complex) -> complex:
        """How far along it a point is, and how far to its side."""
        return (point - self.start) / self.heading

    def distance(self, point: complex) -> float:
        offset = (point - self.start) / self.heading
        if offset.real < 0:
            return abs(offset)
        return abs(offset.imag if offset.real < self.length else offset - self.length)

    def crossing(self, other: "Segment") -> complex | None:
        one, two = self.local(other.start), self.local(other.end)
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
        self._crossings: list[complex] = []

    def join(self, one: int, other: int) -> bool:
        """Add a link if it is fair, and say whether it was."""
        link = Segment(self.points[one], self.points[other])
        for node, point in enumerate(self.points):
            if node != one and node != other and link.distance(point) < _CLEARANCE:
                return False
        if self.spread(one, other) < self._fan:
            return False
        crossings = self._crossed(link, one, other)
        if crossings is None or len(crossings) > self._most_crossings:
            return False
        if self._labelled:
            if (spot := self._label_spot(link)) is None:
                return False
            self.spots[one, other] = spot
        self.links[one, other] = link
        self._crossings += crossings
        return True

    def spread(self, one: int, other: int) -> float:
        """The least angle in degrees between a link and another that shares an end with it."""
        least, points = math.pi, self.points
        for hub, tip in ((one, other), (other, one)):
            for pair in self.links:
                if hub in pair and tip not in pair:
                    turn = (points[sum(pair) - hub] - points[hub]) / (points[tip] - points[hub])
                    least = min(least, abs(cmath.phase(turn)))
        return math.degrees(least)

    def _crossed(self, link: Segment, one: int, other: int) -> list[complex] | None:
        """Where it crosses other links; None if a crossing is shallow or close to another."""
        found: list[complex] = []
        for pair, rival in self.links.items():
            if one in pair or other in pair or (point := link.crossing(rival)) is None:
                continue
            if abs((link.heading / rival.heading).imag) < _LEAST_CROSSING:
                return None
            if any(abs(point - known) < _APART for known in self._crossings + found):
                return None
            found.append(point)
        return found

    def _label_spot(self, link: Segment) -> complex | None:
        if any(link.distance(spot) < _LABEL_ROOM for spot in self.spots.values()):
            return None
        for share in _ALONG:
            spot = link.start + share * link.length * link.heading
            if (
                all(rival.distance(spot) >= _LABEL_ROOM for rival in self.links.values())
                and all(abs(spot - point) >= _LABEL_INSET for point in self.points)
                and all(abs(spot - known) >= 1.5 * _LABEL_ROOM for known in self.spots.values())
            ):
                return spot
        return None


class Mesh(NamedTuple):
    """How many nodes and links a graph has, and how tangled they are."""

    nodes: int
    links: int
    grid: Size  # columns and rows
    reach: float = 0  # the longest straight link, in cells
    crossings: int = 0
    tour: int = 0  # steps for which each link wanders, if they wind and are not straight

    @property
    def size(self) -> Size:
        return max(820, 222 * self.grid[0] - 50), max(540, 230 * self.grid[1] - 100)

    @property
    def tangle(self) -> str:
        if self.tour:
            return f"each winding for {self.tour} steps or more"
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
    return sorted((round(x * width), round(y * height)) for x, y in shares)


def woven(rng: Rng, mesh: Mesh, *, labelled: bool = False, fan: float = 22) -> Layout:
    """A connected graph with nearly as many links as asked for, and two or more at each node."""
    longest = mesh.reach * max(mesh.size[0] / mesh.grid[0], mesh.size[1] / mesh.grid[1])
    while True:
        places = scattered(rng, mesh)
        layout = Layout(places, mesh.crossings, labelled=labelled, fan=fan)
        pairs = combinations(range(mesh.nodes), 2)
        untried = rng.shuffled(
            (a, b) for a, b in pairs if math.dist(places[a], places[b]) < longest
        )
        degrees = Counter[int]()
        for least in (1, 2, mesh.nodes):  # the nodes with fewest links are served first
            for a, b in [*untried]:
                if min(degrees[a], degrees[b]) < least and len(layout.links) < mesh.links:
                    untried.remove((a, b))
                    degrees.update((a, b) if layout.join(a, b) else ())
        pieces = Pieces(range(mesh.nodes))
        for pair in layout.links:
            pieces.join(*pair)
        served = all(degrees[node] > 1 for node in range(mesh.nodes))
        if served and len(pieces) == 1 and len(layout.links) >= 0.85 * mesh.links:
            return layout


class Pieces:
    """The connected parts of a graph, as its links are added."""

    def __init__(self, nodes: Sequence[int] | Sequence[str]) -> None:
        self.of: dict[int | str, tuple[int | str, ...]] = {node: (node,) for node in nodes}
        self._count = len(nodes)

    def __len__(self) -> int:
        return self._count

    def join(self, one: int | str, other: int | str) -> bool:
        """Whether the link joins two parts, rather than closing a cycle."""
        if self.of[one] is self.of[other]:
            return False
        merged = self.of[one] + self.of[other]
        self.of |= dict.fromkeys(merged, merged)
        self._count -= 1
        return True
