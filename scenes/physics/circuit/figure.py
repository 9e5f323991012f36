"""The circuit diagram of a network, between two terminals or across a battery."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scenegraph import Box, Group, Node, Path, Point, Shape, Text
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import listed
from scenes.parts.backing import backing
from scenes.parts.wires import Run, Wires, terminal, wire_pen
from scenes.physics.circuit.network import Meter, Network, Place, Resistor, Series
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.style.theme import Theme

Members = list[tuple[Place, Network]]
_HALF = 38  # px, half a resistor's length
_DIAL = 27  # px, a meter's radius
_ZIGZAG = "M-38 0 h2 l6 -13 12 26 12 -26 12 26 12 -26 12 26 6 -13 h2"


@dataclass(frozen=True)
class ResistorCircuit:
    """With no `volts`, the network's ends are the open terminals X and Y."""

    network: Network
    volts: float | None = None

    SUPPLY = "**/circuit/supply"
    LABELS = "**/circuit/**/label"

    def __post_init__(self) -> None:
        if not self.network.resistors():
            raise ValueError("a circuit needs a resistor")
        if self.volts is not None and not 0 < self.volts < math.inf:
            raise ValueError(f"a battery's voltage is positive and finite, not {self.volts}")

    @staticmethod
    def part(place: Place | None = None) -> str:
        """The role of a resistor or a meter, which holds its `symbol` and `label`."""
        return f"**/circuit/part[{'*' if place is None else '.'.join(map(str, place))}]"

    def symbol(self, place: Place | None = None) -> str:
        return f"{self.part(place)}/symbol"

    def symbols(self, place: Place = ()) -> list[str]:
        """The roles of the symbols of the resistors within a part."""
        return [self.symbol((*place, *inner)) for inner in self.network.at(place).resistors()]

    def as_printed(self) -> "ResistorCircuit":
        """The same picture, with 1 Ω standing in for each value that it does not give."""
        network = self.network
        for place in network.unknowns():
            network = network.replacing(place, Resistor(1, hidden=True))
        return replace(self, network=network)

    def notes(self) -> Notes:
        shown = [meter.shown for meter in self.network.meters().values()]
        return Notes(
            evidence=(Legible(self.LABELS), Shown((self.symbol(), self.SUPPLY))),
            facts={"network": str(self.network), "volts": self.volts, "meters_show": shown},
            render_map={"part_bboxes_px": Each(BoxOf(self.part()))},
            prompt_keys={"ideal": "metered" if self.volts else "wires"},
            solution=self._combined(),
        )

    def _combined(self) -> Iterator[Step]:
        """Reduce each group whose values are all printed, from the inside out."""
        for place, group in self.network.walk():
            values = [f"{part.ohms:g}" for part in group.parts if 0 < part.ohms < math.inf]
            if len(values) > 1 and not group.unknowns():
                working = f"parallel make 1 ÷ (1/{' + 1/'.join(values)})"
                if isinstance(group, Series):
                    working = f"series make {' + '.join(values)}"
                members = listed(f"{value} Ω" for value in values)
                yield Step(f"{members} in {working} = {group.ohms:g} Ω.", *self.symbols(place))

    def followed(self, meter: Place) -> Iterator[Step]:
        """Apply Ohm's law to ever smaller parts, down to the group that holds the meter."""
        for depth in range(len(meter)):
            group, roles = self.network.at(meter[:depth]), self.symbols(meter[:depth])
            volts, amperes = self.network.drop(meter[:depth], self.volts or 0)
            if isinstance(group, Series):
                name = "branch" if depth else "circuit"
                text = f"The {group.ohms:g} Ω {name} has {volts:g} V across it, so it carries "
                yield Step(f"{text}{volts:g} ÷ {group.ohms:g} = {amperes:g} A.", *roles)
            elif depth:
                name = "group" if len(roles) > 1 else "resistor"
                text = f"That current puts {amperes:g} × {group.ohms:g} = {volts:g} V across the "
                yield Step(f"{text}{group.ohms:g} Ω {name}.", *roles)
        if isinstance(group, Series):
            yield Step(f"The ammeter is in that path, and reads {amperes:g} A.", self.symbol(meter))
        else:
            yield Step(f"The voltmeter is across it, and reads {volts:g} V.", self.symbol(meter))

    def peeled(self, unknown: Place, ohms: float) -> tuple[float, list[Step]]:
        """Take the known parts away from a whole of some `ohms`, until only R is left."""
        steps = []
        for depth, index in enumerate(unknown):
            group, outer = self.network.at(unknown[:depth]), ohms
            if others := [
                part.ohms for i, part in enumerate(group.parts) if i != index and part.ohms
            ]:
                terms = [f"{term:g}" for term in (outer, *others)]
                if isinstance(group, Series):
                    ohms, working = outer - sum(others), f"series leaves {' − '.join(terms)}"
                else:
                    ohms = 1 / (1 / outer - sum(1 / other for other in others))
                    working = f"parallel leaves 1 ÷ (1/{' − 1/'.join(terms)})"
                name = "the part that holds R" if group.parts[index].parts else "R"
                text = f"Taking away what is in {working} = {ohms:g} Ω for {name}."
                steps.append(Step(text, *self.symbols(unknown[: depth + 1])))
        return ohms, steps

    def draw(self, theme: Theme) -> Node:
        plan = _Plan(theme)
        network, fold = self.network, theme.pick("circuit.folded", (True, True, False))
        members: Members = [((), network)]
        if isinstance(network, Series):
            members = [((i,), part) for i, part in enumerate(network.parts)]
        # A loop may carry its last part on the way back, beside the battery or the terminals.
        crowded = _size(network)[0] > 4
        folds = len(members) > 2 and not members[-1][1].parts and (fold or crowded)
        back = members.pop() if folds else None
        slots = sum(_size(part)[0] for _, part in members)
        lanes = max(_size(part)[1] for _, part in members)
        (slot, lane), (long, deep) = plan.least, plan.room
        length = 2 * round(max(long, slots * slot + 40) / 2)
        plan.lane = max(lane, min(1.35 * lane, deep / (lanes + 0.3))) // 2 * 2
        far = max(deep * 0.62, plan.lane * (lanes / 2 + 0.7)) // 1
        plan.row(members, 0, length, 0, rails=(0, length))
        plan.wire((0, 0), (0, far))
        plan.wire((length, 0), (length, far))
        if back:
            plan.row([back], length * 0.55 // 1, length, far)
        plan.supply(self.volts, length * 0.55 // 1 if back else length, far)
        corners = plan.at(0, -plan.lane * (lanes - 1) / 2), plan.at(length, far)
        box = Box.around(corners) or Box(0, 0, 0, 0)
        frame = Box(box.x0 - 66, box.y0 - 72, box.x1 + 66 + 50 * plan.upright, box.y1 + 56)
        return Group(
            backing(theme, frame),
            Wires(tuple(plan.runs)).draw(theme, bridges=False).named("wires"),
            *plan.nodes,
            frame=frame,
        ).named("circuit")


def _size(part: Network) -> tuple[float, int]:
    """How many symbols long and wide a part is. The rails of a parallel group add to its length."""
    if not part.parts:
        return 1, 1
    slots, lanes = zip(*map(_size, part.parts), strict=True)
    return (sum(slots), max(lanes)) if isinstance(part, Series) else (max(slots) + 0.3, sum(lanes))


class _Plan:
    """Gathers wires and symbols. `u` runs along the network and `v` across it, in pixels."""

    def __init__(self, theme: Theme) -> None:
        self.theme, self.pen = theme, wire_pen(theme)
        self.design = theme.pick("circuit.design", ("zigzag", "box"))
        self.upright = theme.pick("circuit.upright", (False, False, True))
        self.side = theme.pick("circuit.side", (1, 1, -1)) * (-1 if self.upright else 1)
        self.least = (106, 146) if self.upright else (134, 96)  # a symbol's length and width
        self.room = (480, 720) if self.upright else (760, 480)  # what a small network spreads to
        self.lane: float = self.least[1]
        self.runs: list[Run] = []
        self.nodes: list[Node] = []

    def at(self, u: float, v: float) -> Point:
        return (v * self.side, u) if self.upright else (u, v * self.side)

    def wire(self, *corners: Point) -> None:
        self.runs.append(tuple(self.at(*corner) for corner in corners))

    def row(
        self, members: Members, start: float, end: float, v: float, rails: tuple[float, ...] = ()
    ) -> None:
        """Parts end to end, which share the length by their sizes. Wires run across at `rails`."""
        sizes = [_size(part)[0] for _, part in members]
        cuts = [
            round(start + (end - start) * sum(sizes[:i]) / sum(sizes)) for i in range(len(sizes))
        ]
        for (place, part), low, high in zip(members, cuts, [*cuts[1:], end], strict=True):
            inner = [((*place, i), member) for i, member in enumerate(part.parts)]
            if isinstance(part, Series):
                self.row(inner, low, high, v, rails)
            elif inner:
                self._ladder(inner, low, high, v, rails)
            else:
                self._element(place, part, low, high, v)

    def _ladder(
        self, rungs: Members, low: float, high: float, v: float, rails: tuple[float, ...]
    ) -> None:
        """A parallel group. It shares a rail that it ends at, since a lead to it would be a jog."""
        lanes = [_size(part)[1] for _, part in rungs]
        vs = [v + self.lane * (sum(lanes[:i]) + (n - sum(lanes)) / 2) for i, n in enumerate(lanes)]
        inset = round(0.15 * (high - low) / max(_size(part)[0] + 0.3 for _, part in rungs)) + 6
        left, right = low + inset * (low not in rails), high - inset * (high not in rails)
        for rung, lane in zip(rungs, vs, strict=True):
            self.row([rung], left, right, lane, (left, right))
        for end, rail in ((low, left), (high, right)):
            self.wire((end, v), (rail, v))
            self.wire((rail, vs[0]), (rail, vs[-1]))

    def _element(self, place: Place, part: Network, low: float, high: float, v: float) -> None:
        theme, label = self.theme, str(part)
        symbol: Node
        if isinstance(part, Meter):
            ring = Shape(Path.circle(_DIAL), fill=theme.palette.tint, stroke=self.pen)
            symbol, half, wide = Group(ring, theme.text(part.unit, 22, bold=True)), _DIAL, _DIAL
            label = "" if part.shown is None else f"{part.shown:g} {part.unit}"
        else:
            zigzag = Shape(Path.from_svg(_ZIGZAG), stroke=self.pen)
            box = Shape(Path.rect(-_HALF, -14, 2 * _HALF, 28), stroke=self.pen)
            symbol = (zigzag if self.design == "zigzag" else box).rotate(90 * self.upright)
            half, wide = _HALF, 14
        text = self._label(label, wide, bold=isinstance(part, Resistor) and part.hidden)
        name = f"part[{'.'.join(map(str, place))}]"
        self._insert(Group(symbol.named("symbol"), *text).named(name), half, low, high, v)

    def supply(self, volts: float | None, end: float, v: float) -> None:
        """A cell or a battery of two, or else a pair of terminals, on the wire back from `end`."""
        if volts is None:
            ends = []
            for i, (name, u) in enumerate((("X", -60), ("Y", 60))):
                ring = Group(terminal(self.theme), *self._label(name, 6))
                ends.append(ring.translate(*self.at(u, 0)).named(f"terminal[{i}]"))
            return self._insert(Group(*ends).named("supply"), 60, 0, end, v)
        single = self.theme.pick("circuit.cells", (1, 2)) == 1 or volts < 3  # two cells give 3 V
        plates = (-7, 7) if single else (-21, -7, 7, 21)
        lines = [
            f"M{x} {-15 if i % 2 else -30} v{30 if i % 2 else 60}" for i, x in enumerate(plates)
        ]
        cells = Shape(
            Path.from_svg(" ".join(lines) + " M-7 0 H7" * (len(plates) > 2)), stroke=self.pen
        )
        symbol = cells.rotate(90 * self.upright).named("symbol")
        battery = Group(symbol, *self._label(f"{volts:g} V", 30)).named("supply")
        return self._insert(battery, plates[-1], 0, end, v)

    def _insert(self, node: Node, half: float, low: float, high: float, v: float) -> None:
        middle = (low + high) // 2
        self.wire((low, v), (middle - half, v))
        self.wire((middle + half, v), (high, v))
        self.nodes.append(node.translate(*self.at(middle, v)))

    def _label(self, words: str, clear: float, *, bold: bool = False) -> list[Text]:
        """Above a level symbol, or to the right of an upright one."""
        if not words:
            return []
        text = self.theme.text(words, 17, bold=bold).named("label")
        left = text.reach.x0 if text.reach else 0
        return [
            text.translate(clear + 10 - left) if self.upright else text.translate(0, -clear - 20)
        ]
