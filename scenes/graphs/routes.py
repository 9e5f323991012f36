"""Cheapest routes through any graph."""

import heapq
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

N = TypeVar("N", bound=Hashable)


@dataclass
class Route(Generic[N]):
    cost: int
    stops: tuple[N, ...]
    tied: bool = False  # another route costs the same


def routes(start: N, steps: Callable[[N], Iterable[tuple[N, int]]]) -> dict[N, Route[N]]:
    """The cheapest route to all that can be reached, nearest first. Steps cost more than 0."""
    settled: dict[N, Route[N]] = {}
    turn = count(1)
    waiting: list[tuple[int, int, N, Route[N]]] = [(0, 0, start, Route(0, ()))]
    while waiting:
        cost, _, place, before = heapq.heappop(waiting)
        if place in settled:
            settled[place].tied |= cost == settled[place].cost
            continue
        settled[place] = route = Route(cost, (*before.stops, place), before.tied)
        for onward, price in steps(place):
            if onward not in settled:
                heapq.heappush(waiting, (cost + price, next(turn), onward, route))
    return settled
