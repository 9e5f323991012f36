"""Long links that wind through one another, so that each must be traced from end to end."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scenegraph import Group, Node, Path, Point, Shape
from scenes.graphs.layout import Mesh, Pair, Pieces, Size
from scenes.parts import diagram
from scenes.parts.winding.curve_field import MARGIN, SAMPLES, STEPS, Curve, Field, apart, place
from scenes.parts.winding.loom import Loom, Route
from scenes.parts.winding.weave import arrowhead, contour, curve_along
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_PITCH = 50  # px
_TRIES = 8  # at one link
_MOST_LINKS = 5  # at a node, whose cell has six sides


def field_for(size: Size) -> Field:
    """The largest that fits."""
    width, height = (side - 2 * MARGIN for side in size)
    return Field(1 + width // _PITCH, 1 + 2 * int(height / (_PITCH * 3**0.5)), _PITCH)


def point_of(cell: int) -> Point:
    return diagram.xy(place(cell) * _PITCH + MARGIN * (1 + 1j))


class Wire(NamedTuple):
    route: Route
    label: int = 0  # the cell in which its label lies

    def reversed(self) -> "Wire":
        return self._replace(route=self.route[::-1])

    def curve(self) -> Curve:
        return curve_along(self.route) * _PITCH + MARGIN * (1 + 1j)


def drawn(theme: Theme, wires: Mapping[str, Wire], labels: Mapping[str, str], rim: int = 0) -> Node:
    """With a `rim`, which is the radius of a node, each wire is an arrow."""
    curves = {key: wire.curve() for key, wire in wires.items()}
    parts = [diagram.links(theme, [Path(tuple(map(contour, curves.values())))])]
    if rim:
        heads = Path.joined(arrowhead(curve, rim + 1) for curve in curves.values())
        parts.append(Shape(heads, fill=theme.palette.ink).named("heads"))
    for key, label in labels.items():
        route, cell = wires[key]
        middle = diagram.xy(complex(curves[key][SAMPLES * route.index(cell)]))
        tag = diagram.tag(theme, label, framed=True, height=17).scale(0.85)
        parts.append(tag.translate(*middle).named(f"tag[{key}]"))
    return Group(*parts)


def spread_out(rng: Rng, field: Field, count: int, taken: Sequence[int] = ()) -> list[int]:
    """Cells for nodes, from left to right, with room for links to leave on every side."""
    inland = {*field.inland()}
    roomy = [cell for cell in sorted(inland) if all(cell + step in inland for step in STEPS)]
    cells, least = [*taken], (len(roomy) / count) ** 0.5
    while len(cells) < count:
        gap, cell = apart(rng, roomy, cells)
        if gap > least:
            cells.append(cell)
        else:
            least *= 0.98
    return sorted(cells, key=point_of)


class Wiring:
    """Links between the nodes in some cells. Each wanders for `tour` steps before it homes."""

    def __init__(
        self, rng: Rng, field: Field, cells: Sequence[int], tour: int, *, labelled: bool = False
    ) -> None:
        self.cells, self.places = cells, [*map(point_of, cells)]
        self._loom, self.wires = Loom(rng, field.cells()), dict[Pair, Wire]()
        self._rng, self._tour, self._labelled = rng, tour, labelled
        self._crowded = set[int]()  # too near to something for a label
        for cell in cells:
            self.keep_clear(cell)

    def keep_clear(self, cell: int) -> None:
        self._loom.reserve(cell)
        self._crowded.update(cell + step for step in STEPS)

    def _degree(self, node: int) -> int:
        return sum(node in pair for pair in self.wires)

    def join(self, tail: int, tips: Sequence[int]) -> int | None:
        """Add a link to any one of some nodes, and say which, if there is room for it."""
        start = self.cells[tail]
        goals = [self.cells[tip] for tip in tips if self._degree(tip) < _MOST_LINKS]
        for _ in range(_TRIES if goals else 0):
            if route := self._loom.lay(start, self._loom.tour(start, self._tour), goals):
                if (label := self._label_cell(route)) is not None:
                    self.wires[tail, tip := self.cells.index(route[-1])] = Wire(route, label)
                    return tip
                self._loom.lift(route)
        return None

    def _label_cell(self, route: Route) -> int | None:
        """One that no other link passes through, now or later."""
        if not self._labelled:
            return 0
        lone = [c for c in route[2:-2] if self._loom.loads[c] == 1 and c not in self._crowded]
        if not lone:
            return None
        self._loom.close(cell := self._rng.choice(lone))
        self._crowded.update(cell + step for step in STEPS)
        return cell


def wound(rng: Rng, mesh: Mesh, *, labelled: bool = False) -> Wiring:
    """A connected graph with nearly as many links as asked for, and two or more at each node."""
    field, nodes = field_for(mesh.size), range(mesh.nodes)
    while True:
        wiring = Wiring(
            rng, field, spread_out(rng, field, mesh.nodes), mesh.tour, labelled=labelled
        )
        pieces, degrees = Pieces(nodes), [0] * mesh.nodes
        for _ in range(mesh.links):
            tail = min(rng.shuffled(nodes), key=degrees.__getitem__)
            near = {end for pair in wiring.wires if tail in pair for end in pair} | {tail}
            barred = pieces.of[tail] if len(pieces) > 1 else near
            if (tip := wiring.join(tail, [n for n in nodes if n not in barred])) is not None:
                pieces.join(tail, tip)
                degrees[tail], degrees[tip] = degrees[tail] + 1, degrees[tip] + 1
        if len(pieces) == 1 and min(degrees) > 1 and len(wiring.wires) >= 0.85 * mesh.links:
            return wiring
