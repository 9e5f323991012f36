"""Lays winding routes through a honeycomb, so that they cross clearly and never run together.

No two routes share an edge of a cell, and at most two go straight through a cell's middle. So
however they tangle, no three meet at a spot.
"""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from scenes.perception.winding.curve_field import STEPS, place
from scenes.style.rng import Rng

Route = tuple[int, ...]  # cells, from end to end

_WOBBLE = 0.3  # the cost of a change in how a route bends
_CROWDING, _WALL = 0.35, 1.5  # the cost of a route in the way, and how many a wall is worth
_PULL = 1.1  # the cost of being a cell further from the aim
_LEG = 7  # cells that are best between two aims
_DETOUR = 1.25  # steps for each cell of distance


class _Move(NamedTuple):
    cost: float
    cell: int  # that it enters
    heading: int
    turn: int  # made in the cell before, in sixths of a circle


class Loom:
    """Routes pass through `cells`, up to `layers` in each, and end outside them or at labels."""

    def __init__(self, rng: Rng, cells: Iterable[int], layers: int = 3) -> None:
        self.loads = dict.fromkeys(cells, 0)
        self._cells, self._layers = [*self.loads], layers
        self._straight = dict.fromkeys(self._cells, 0)
        self._edges: set[int] = set()
        self._labels: set[int] = set()
        self._noise = Random(rng.below(2**64)).random  # far quicker, and as repeatable

    def is_hugged(self, cell: int) -> bool:
        """Whether routes bend round it."""
        ring = [2 * cell + STEPS[side] + STEPS[side - 1] in self._edges for side in range(6)]
        return any(ring[side] and ring[side - 1] for side in range(6))

    def has_room(self, cell: int) -> bool:
        """For a label."""
        inside = all(cell + step in self.loads for step in STEPS)
        return inside and self.loads.get(cell) == 0 and not self.is_hugged(cell)

    def reserve(self, cell: int) -> None:
        """For a label, at which routes may end."""
        del self.loads[cell]
        self._labels.add(cell)

    def release(self, cell: int) -> None:
        self.loads[cell] = 0
        self._labels.remove(cell)

    def tour(self, start: int, steps: int) -> list[complex]:
        """Where to aim at each of so many steps, so as to visit the parts that have most room."""
        stops, aims = [place(start)], list[complex]()
        while (left := steps - len(aims)) > 0:
            trials = (self._cells[int(self._noise() * len(self._cells))] for _ in range(8))
            costs = {
                place(cell): sum(self.loads.get(cell + step, 0) for step in STEPS)
                + 3 * sum(abs(place(cell) - stop) < 4 for stop in stops)
                + 0.5 * abs(abs(place(cell) - stops[-1]) - min(_LEG, left))
                for cell in trials
            }
            stops.append(min(costs, key=costs.__getitem__))
            aims += stops[-1:] * round(1 + _DETOUR * abs(stops[-1] - stops[-2]))
        return aims[:steps]

    def lay(self, start: int, aims: Sequence[complex], goals: Collection[int]) -> Route | None:
        """A step toward each aim, and on to any goal. A loop to its start never crosses itself."""
        trail, dead = [_Move(0, start, 0, 0)], set[tuple[int, int, bool]]()
        choices = [self._moves(trail, aims[0], goals, homing=False)]
        home, longest = 0j, len(aims) + 1.0
        for _ in range(200 + 4 * len(aims)):
            if not choices[-1]:
                dead.add((trail[-1].cell, trail[-1].heading, len(trail) > len(aims)))
                choices.pop()
                self._retract(trail)
                if not trail:
                    break
                continue
            move, homing = choices[-1].pop(), len(trail) >= len(aims)
            if (move.cell, move.heading, homing) in dead:
                continue
            self._advance(trail, move)
            if move.cell in goals:
                return tuple(move.cell for move in trail)
            if len(trail) == len(aims) + 1:
                ahead = place(move.cell + 2 * STEPS[move.heading])
                home = min(map(place, goals), key=lambda goal: abs(goal - ahead))
                longest = len(trail) + 7 + _DETOUR * abs(home - ahead)
            aim = home if homing else aims[len(trail) - 1]
            late = len(trail) > longest
            choices.append([] if late else self._moves(trail, aim, goals, homing=homing))
        while trail:
            self._retract(trail)
        return None

    def _moves(
        self, trail: list[_Move], aim: complex, goals: Collection[int], *, homing: bool
    ) -> list[_Move]:
        """The ways on from the end of a trail, with the best last."""
        _, here, heading, last = trail[-1]
        loads, start, moves = self.loads, trail[0].cell, []
        barred = {move.cell for move in trail} if start in goals else ()
        for turn in range(6) if here == start else (-1, 0, 1):
            way = (heading + turn) % 6
            cell = here + STEPS[way]
            if here + cell in self._edges or (not turn and self._straight.get(here) == 2):
                continue
            if turn and here + STEPS[(way + turn) % 6] in self._labels and here != start:
                continue  # it would hug a label
            cost = self._noise() + _PULL * abs(place(cell) - aim)
            if cell in loads and loads[cell] < self._layers and cell not in barred:
                cost += _CROWDING * (loads[cell] + loads.get(cell + STEPS[way], _WALL))
                cost += 0 if here == start else _WOBBLE * abs(turn - last)
            elif not (homing and cell in goals):
                continue
            elif cell == start and (way - trail[1].heading) % 6 in (2, 3, 4):
                continue  # a loop would close at a corner
            moves.append(_Move(cost, cell, way, 0 if here == start else turn))
        return sorted(moves, reverse=True)

    def _advance(self, trail: list[_Move], move: _Move) -> None:
        self._edges.add(trail[-1].cell + move.cell)
        self._count(trail[-1].cell, move, 1)
        trail.append(move)

    def _retract(self, trail: list[_Move]) -> None:
        move = trail.pop()
        if trail:
            self._edges.remove(trail[-1].cell + move.cell)
            self._count(trail[-1].cell, move, -1)

    def _count(self, here: int, move: _Move, change: int) -> None:
        if here in self.loads:
            self.loads[here] += change
            self._straight[here] += 0 if move.turn else change
