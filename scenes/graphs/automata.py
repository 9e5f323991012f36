"""Lays out automata, with arrows that are direct or that wind."""

import cmath
import math
from collections import Counter

from scenes.graphs.layout import Layout, Mesh, Pair, Size, woven
from scenes.graphs.state_machine import LOOP, Machine
from scenes.graphs.wiring import Wire, Wiring, field_for, spread_out
from scenes.parts.diagram import xy
from scenes.style.rng import Rng

_LEAP = (
    2  # how far along the chain of states a winding arrow skips if it can, which keeps words long
)


def wired(rng: Rng, mesh: Mesh) -> Machine:
    """A machine whose states can all be reached, with no accepting states and no tape."""
    if mesh.tour:
        return _wound(rng, mesh)
    while True:
        layout = woven(rng, mesh, labelled=True, fan=28)
        for start in range(min(4, mesh.nodes)):
            entry = _berth(rng, layout, start, mesh.size, [])
            if entry and (spots := _arrows(rng, layout, start, mesh.size, entry)):
                numbers = rng.shuffled(range(mesh.nodes))
                order = sorted(range(mesh.nodes), key=numbers.__getitem__)
                onward = ([numbers[b] for a, b in spots if a == node] for node in order)
                return Machine(
                    tuple(tuple(rng.shuffled((targets * 2)[:2])) for targets in onward),
                    numbers[start],
                    places=tuple(layout.places[node] for node in order),
                    spots={(numbers[a], numbers[b]): xy(spot) for (a, b), spot in spots.items()},
                    entry=xy(entry),
                    size=mesh.size,
                )


def _arrows(
    rng: Rng, layout: Layout, start: int, size: Size, entry: complex
) -> dict[Pair, complex] | None:
    """Each arrow and its label's place: a tree from the start, other links, returns and loops."""
    spots: dict[Pair, complex] = {}
    ways = rng.shuffled([*layout.links, *((b, a) for a, b in layout.links)])
    exits, reached, berths = [0] * len(layout.points), [start], [entry]

    def add(tail: int, tip: int) -> None:
        spots[tail, tip] = layout.spots[min(tail, tip), max(tail, tip)]
        exits[tail] += 1

    while fresh := [(a, b) for a, b in ways if a in reached and b not in reached and exits[a] < 2]:
        tail, tip = max(fresh, key=lambda way: reached.index(way[0]))  # depth makes long words
        add(tail, tip)
        reached.append(tip)
    if len(reached) < len(exits):
        return None
    for returning in (False, True):
        for tail, tip in ways:
            free = exits[tail] < 2 and (tail, tip) not in spots
            if free and (
                (tip, tail) not in spots or (returning and _roomy(layout, tail, tip, entry))
            ):
                add(tail, tip)
    for state in (state for state, count in enumerate(exits) if count == 1):
        if top := _berth(rng, layout, state, size, berths):
            spots[state, state] = top
            berths.append(top)
    # An arrow that takes both symbols has a wide label, which must not reach its head.
    merged = [way for way in spots if exits[way[0]] == 1]
    cramped = any(abs(spots[tail, tip] - layout.points[tip]) < 70 for tail, tip in merged)
    return spots if all(exits) and len(merged) <= len(exits) // 4 and not cramped else None


def _roomy(layout: Layout, one: int, other: int, entry: complex) -> bool:
    """Whether a link has room for two arrows side by side, each with its label."""
    pair = min(one, other), max(one, other)
    link = layout.links[pair]
    middle = (link.start + link.end) / 2
    rivals = [rival for key, rival in layout.links.items() if key != pair]
    return (
        link.length > 135
        and layout.spread(one, other) > 48
        and link.distance(entry) > 55
        and all(rival.distance(middle) > 58 for rival in rivals)
        and all(link.distance(spot) > 50 for key, spot in layout.spots.items() if key != pair)
        and sum(link.distance(point) < 66 for point in layout.points) == 2
    )


def _berth(
    rng: Rng, layout: Layout, state: int, size: Size, taken: list[complex]
) -> complex | None:
    """A clear point beside a state, for the top of a loop or the tail of the first arrow."""
    for step in rng.shuffled(range(16)):
        outward = cmath.rect(1, math.tau * step / 16)
        top, body = (layout.points[state] + reach * outward for reach in (LOOP, 60))
        if (
            24 < top.real < size[0] - 24
            and 24 < top.imag < size[1] - 24
            and all(link.distance(body) > 54 for link in layout.links.values())
            and all(abs(top - other) > 70 for other in (*layout.points, *layout.spots.values()))
            and all(abs(top - other) > 90 for other in taken)
        ):
            return top
    return None


def _wound(rng: Rng, mesh: Mesh) -> Machine:
    field = field_for(mesh.size)
    while True:
        entry = tuple(field.row(2 * rng.integer(2, field.rows // 2 - 2))[:3])
        cells = rng.shuffled(spread_out(rng, field, mesh.nodes, entry[-1:]))
        laid, start = Wiring(rng, field, cells, mesh.tour, labelled=True), cells.index(entry[-1])
        for cell in entry[:-1]:
            laid.keep_clear(cell)
        if _linked(laid, start):
            onward = ([b for a, b in laid.wires if a == state] for state in range(mesh.nodes))
            wires = {f"{a}-{b}": wire for (a, b), wire in laid.wires.items()}
            return Machine(
                tuple(tuple(rng.shuffled(targets)) for targets in onward),
                start,
                places=tuple(laid.places),
                size=field.size,
                wires={**wires, "entry": Wire(entry)},
            )


def _linked(laid: Wiring, start: int) -> bool:
    """Whether there is room for a chain through all the states, and for two exits from each."""
    chain, states = [start], range(len(laid.cells))
    while len(chain) < len(states):
        if (tip := laid.join(chain[-1], [s for s in states if s not in chain])) is None:
            return False
        chain.append(tip)

    def joined(tail: int, tips: list[int]) -> bool:
        entries = Counter([start, *(tip for _, tip in laid.wires)])  # a fourth might bar an exit
        free = (tip for tip in tips if tip != tail and (tail, tip) not in laid.wires)
        return laid.join(tail, [tip for tip in free if entries[tip] < 3]) is not None

    return all(
        joined(tail, chain[: place + _LEAP + 1]) or joined(tail, chain)
        for place, tail in (*enumerate(chain), (len(chain), chain[-1]))
    )
