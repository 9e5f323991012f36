"""Rereads a logic circuit: gates by their shapes or signs, and what feeds them by the wires."""

import re

import shapely

from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.wires import Nets
from scenes.symbolic.logic.circuit import LogicCircuit
from scenes.symbolic.logic.gates import Gate, Source

_NEGATED = {"AND": "NAND", "OR": "NOR", "XOR": "XNOR", "buffer": "NOT"}
_KEY = r"(\S+) is AND, +(\S+) is OR, +(\S+) is XOR, +(\S+) passes its input on, +and a ring negates"


def read_circuit(sight: Sight) -> LogicCircuit:
    """Walks back from each output in turn, and numbers a gate once its sources are known."""
    nets, symbols, ports = Nets(sight.one("wires")), sight.all("gate"), _ports(sight)
    nets.check_ends([*symbols, *sight.all("port")])
    drivers = {only(_wired(nets, gate, right=True), f"output of {gate}"): gate for gate in symbols}
    inputs: dict[int, str] = {}  # by net, what is printed at its terminal
    outputs: dict[int, str] = {}
    for terminal, label in ports.items():
        net = nets.at(terminal.center)
        (outputs if net in drivers else inputs)[net] = label
    sources: dict[int, Source] = {net: label[0] for net, label in inputs.items()}
    gates: list[Gate] = []

    def source(net: int) -> Source:
        if net not in sources:
            if net not in drivers:
                raise Unreadable("a gate's input is driven by nothing, or by its own output")
            symbol = drivers.pop(net)
            fed = tuple(map(source, _wired(nets, symbol, right=False)))
            sources[net] = len(gates)
            gates.append(Gate(_kind(symbol, sight), fed))
        return sources[net]

    last = [*map(source, outputs)]
    (names, given), (results, wanted) = _split(sorted(inputs.values())), _split([*outputs.values()])
    circuit = LogicCircuit(names, tuple(gates), results, given, wanted)
    if len(gates) != len(symbols) or last != circuit.plan.outputs:
        raise Unreadable("each gate must feed either other gates or one output")
    return circuit


def _wired(nets: Nets, gate: Sight, *, right: bool) -> list[int]:
    """The nets that end on one side of a gate, from the top."""
    front = gate.box.x1 - gate.box.width / 4
    return [net for (x, _), net in nets.touching(gate).items() if (x > front) == right]


def _ports(sight: Sight) -> dict[Sight, str]:
    """The terminals from the top, each with the letter and any bit that are nearest it: "A1"."""
    ports = sight.all("port")
    marks = (mark for port in ports for mark in port.marks)
    labels = dict.fromkeys(sorted(marks, key=lambda mark: mark.center[1]), "")
    texts = (text for port in ports for text in port.texts)
    for text in sorted(texts, key=lambda text: text.text.isdigit()):
        labels[text.nearest(labels)] += text.text
    if not all(re.fullmatch("[A-Z][01]?", label) for label in labels.values()):
        raise Unreadable(f"each terminal needs one name, and they have {[*labels.values()]}")
    return labels


def _split(labels: list[str]) -> tuple[str, tuple[int, ...]]:
    """Some terminals' names, and their bits."""
    bits = tuple(int(label[1]) for label in labels if label[1:])
    return "".join(label[0] for label in labels), bits


def _kind(gate: Sight, page: Sight) -> str:
    """A D is AND, a shield OR and a triangle a buffer; a second back is XOR, and a ring negates."""
    parts = sorted(gate.outlines, key=lambda outline: -shapely.LineString(outline).envelope.area)
    if len(parts[0] if parts else ()) < 4:
        raise Unreadable(f"{gate} has no body")
    body = shapely.Polygon(parts[0])
    behind = any(outline[0][0] < body.centroid.x for outline in parts[1:])
    ringed = any(outline[0][0] > body.centroid.x for outline in parts[1:])
    filled = body.area / body.envelope.area
    if filled > 0.98:
        key = re.fullmatch(_KEY, page.one("key").text)
        inside = (sign for sign in page.all("sign") if body.contains(sign.shape))
        sign = only(inside, f"sign in {gate}").text
        if not key or sign not in key.groups():
            raise Unreadable(f"the key does not explain the sign {sign!r}")
        kind = [*_NEGATED][key.groups().index(sign)]
    elif body.area < 0.97 * body.convex_hull.area:
        kind = "XOR" if behind else "OR"
    else:
        kind = "AND" if filled > 0.6 else "buffer"
    return _NEGATED[kind] if ringed else kind
