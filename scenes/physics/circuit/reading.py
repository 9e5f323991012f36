"""Recovers a circuit from its diagram: the wires give the nets, and the nets give the nesting."""

import re
from typing import NamedTuple

import shapely

from scenegraph import Point
from scenes.physics.circuit.figure import ResistorCircuit
from scenes.physics.circuit.network import Meter, Network, Parallel, Resistor, Series
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.wires import Nets


class _Element(NamedTuple):
    part: Network
    nets: frozenset[int]
    distance: float  # from the line on which the supply lies


def read_circuit(sight: Sight) -> ResistorCircuit:
    """Series run from X or from the battery's long plate, and parallels towards the supply."""
    wires, symbols = sight.one("wires"), sight.all("part/symbol")
    rings = [terminal.without("label") for terminal in sight.all("supply/terminal")]
    supply = rings or [sight.one("supply/symbol")]
    if any(symbol.stroke != wires.stroke for symbol in (*symbols, *supply)):
        raise Unreadable("a symbol is not drawn in the ink of the wires")
    nets = Nets(wires)
    nets.check_ends([*symbols, *supply])
    labels = dict.fromkeys([*symbols, *supply], "")
    for label in sight.all("label"):
        labels[label.nearest(labels)] += label.text
    if rings and sorted(labels[ring] for ring in rings) != ["X", "Y"]:
        raise Unreadable("the terminals are not X and Y")
    poles = [end for ring in sorted(rings, key=labels.__getitem__) for end in nets.touching(ring)]
    poles = poles or sorted(nets.touching(supply[0]), key=lambda end: -_plate(supply[0], end))
    if len(poles) != 2:
        raise Unreadable(f"{len(poles)} wires meet the supply")
    across = int(abs(poles[0][0] - poles[1][0]) > abs(poles[0][1] - poles[1][1]))
    elements = []
    for symbol in symbols:
        part, ends = _part(symbol, labels[symbol]), frozenset(nets.touching(symbol).values())
        elements.append(_Element(part, ends, abs(symbol.center[across] - poles[0][across])))
    volts = None if rings else _quantity(labels[supply[0]], "V")
    return ResistorCircuit(_between(elements, nets.ends[poles[0]], nets.ends[poles[1]]), volts)


def _plate(battery: Sight, end: Point) -> float:
    """The length of the plate that a wire ends at."""
    return min(map(shapely.LineString, battery.outlines), key=shapely.Point(end).distance).length


def _quantity(label: str, unit: str) -> float:
    return float(only(re.findall(rf"^([\d.]+) {unit}$", label), f"number of {unit} in {label!r}"))


def _part(symbol: Sight, label: str) -> Network:
    """A meter is a ring round a letter, and a resistor is a box or a zigzag."""
    if symbol.text:
        return Meter(symbol.text, _quantity(label, symbol.text) if label else None)
    if max(symbol.box.width, symbol.box.height) < 2 * min(symbol.box.width, symbol.box.height):
        raise Unreadable(f"{symbol} is neither a resistor nor a meter")
    return Resistor(1, hidden=True) if label == "R" else Resistor(_quantity(label, "Ω"))


def _between(elements: list[_Element], start: int, end: int) -> Network:
    """Branches meet only at the two ends, and a series falls in two when one net is cut."""
    nets = {net for element in elements for net in element.nets}
    if len(elements) == 1 and nets == {start, end}:
        return elements[0].part
    if len(branches := _apart(elements, {start, end})) > 1:
        branches.sort(key=lambda branch: -branch[0].distance)
        return Parallel.of(*(_between(branch, start, end) for branch in branches))
    for net in nets - {start, end}:
        if len(halves := _apart(elements, {net})) == 2:
            first, second = sorted(halves, key=lambda half: any(end in e.nets for e in half))
            return Series.of(_between(first, start, net), _between(second, net, end))
    raise Unreadable("the parts are not joined in series and in parallel")


def _apart(elements: list[_Element], cut: set[int]) -> list[list[_Element]]:
    """The groups that stay connected when some nets are cut."""
    groups: list[list[_Element]] = []
    for new in elements:
        joined = [group for group in groups if any(new.nets & old.nets - cut for old in group)]
        groups = [group for group in groups if not any(group is other for other in joined)]
        groups.append([new, *(old for group in joined for old in group)])
    return groups
