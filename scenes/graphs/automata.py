"""Lays out automata, arrow by arrow."""

import cmath
import math

from scenes.graphs.layout import Layout, Mesh, Pair, Size, scattered
from scenes.graphs.state_machine import LOOP, Machine
from scenes.parts.diagram import xy
from scenes.style.rng import Rng


def wired(rng: Rng, mesh: Mesh) -> Machine:
    """A machine whose states can all be reached, with no accepting states and no tape."""
    while True:
        places = scattered(rng, mesh)
        if not (entry := _berth(rng, Layout(places, 0), 0, mesh.size, [])):
            continue
        # Links keep clear of the first arrow's tail as if it were a state.
        layout = Layout([*places, xy(entry)], mesh.crossings, labelled=True, fan=28)
        if len(exits := _grown(rng, layout, mesh)) < 0.9 * mesh.nodes:
            continue
        spots = layout.spots | _closing(rng, layout, exits, mesh.size, entry)
        # An arrow that takes both symbols has a wide label, which must not reach its head.
        merged = [(tail, tips[0]) for tail, tips in exits.items() if len(tips) == 1]
        cramped = any(abs(spots[tail, tip] - layout.points[tip]) < 66 for tail, tip in merged)
        if all(exits.values()) and len(merged) <= len(exits) // 4 and not cramped:
            order = rng.shuffled(exits)
            number = order.index
            return Machine(
                tuple(tuple(map(number, rng.shuffled((exits[node] * 2)[:2]))) for node in order),
                number(0),
                places=tuple(layout.places[node] for node in order),
                spots={(number(a), number(b)): xy(spot) for (a, b), spot in spots.items()},
                entry=xy(entry),
                size=mesh.size,
            )


def _grown(rng: Rng, layout: Layout, mesh: Mesh) -> dict[int, list[int]]:
    """Up to two exits from each node that the first leads to. Depth first makes words long."""
    near: list[list[int]] = [[] for _ in layout.points]
    for one, other in rng.shuffled(p for p in layout.pairs(mesh.longest) if mesh.nodes not in p):
        near[one].append(other)
        near[other].append(one)
    exits, trail = {0: list[int]()}, [0]
    while trail:
        tail = trail.pop()
        for tip in near[tail] if len(exits[tail]) < 2 else ():
            if tip not in exits and layout.join(tail, tip):
                exits[tail].append(tip)
                exits[tip], trail = [], [*trail, tail, tip]
                break
    for tail in sorted(exits, key=lambda node: len(exits[node])):
        for tip in near[tail]:
            free = tip in exits and tip not in exits[tail] and tail not in exits[tip]
            if len(exits[tail]) < 2 and free and len(layout.links) < mesh.links:
                exits[tail] += [tip] * layout.join(tail, tip)
    return exits


def _closing(
    rng: Rng, layout: Layout, exits: dict[int, list[int]], size: Size, entry: complex
) -> dict[Pair, complex]:
    """Adds returns and loops to states that lack exits, and gives their labels' places."""
    spots, berths = {}, [entry]
    for tip, tail in rng.shuffled(layout.links):
        if len(exits[tail]) < 2 and _roomy(layout, (tip, tail), entry):
            spots[tail, tip] = layout.spots[tip, tail]
            exits[tail].append(tip)
    for state, tips in exits.items():
        if len(tips) == 1 and (top := _berth(rng, layout, state, size, berths)):
            spots[state, state] = top
            tips.append(state)
            berths.append(top)
    return spots


def _roomy(layout: Layout, pair: Pair, entry: complex) -> bool:
    """Whether a link has room for two arrows side by side, each with its label."""
    link = layout.links[pair]
    middle = (link.start + link.end) / 2
    rivals = [rival for key, rival in layout.links.items() if key != pair]
    return (
        link.length > 135
        and layout.spread(*pair) > 48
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
