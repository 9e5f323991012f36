"""Lettered loops of cord in a heap. Some are linked, and the rest only lie on one another."""

import cmath
from dataclasses import dataclass, field
from typing import NamedTuple

import shapely

from scenegraph import Node
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.perception.winding import tracing
from scenes.perception.winding.curve_field import STEPS, Field, apart, place, spot
from scenes.perception.winding.loom import Loom, Route
from scenes.perception.winding.weave import Pass, Weave, badge, strands
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Pair = tuple[int, int]  # two loops, the lesser first


class Level(NamedTuple):
    field: Field
    loops: int
    radius: float  # of a loop, in cells, on average

    def __str__(self) -> str:
        return f"{self.loops} loops, each about {2 * self.radius * self.field.pitch:.0f} px across."


@dataclass(frozen=True)
class Heap:
    """Each has the letters in the order of the weave's routes, each with others in order."""

    linked: dict[str, list[str]]
    crossed: dict[str, list[str]]
    under: dict[str, list[str]] = field(default_factory=dict)  # those that pass over it anywhere
    weave: Weave = unseen(None)
    upper: tuple[Pass, ...] = unseen(())  # at each crossing

    def notes(self) -> Notes:
        places = [spot(r[0]) for r in self.weave.routes]
        facts = {"linked": self.linked, "crossed": self.crossed, "under": self.under}
        return diagram.notes("label", facts | {"label_places": places})

    def draw(self, theme: Theme) -> Node:
        curves = self.weave.curves(theme)
        cords = strands(theme, theme.pick("heap.design", ("cord", "gapped")), curves, [self.upper])
        finish = theme.pick("heap.tags", ("open", "solid"))
        starts = zip(self.linked, curves, strict=True)
        tags = (badge(theme, letter, curve[0], finish, 14) for letter, curve in starts)
        return diagram.panel(theme, self.weave.field.size, cords, *tags)


def heaped(rng: Rng, level: Level) -> Weave:
    """Each loop sets out from a free cell, round a spot where there is room."""
    extent, inset = level.field.extent, level.radius - 0.8
    cells = [
        cell
        for cell in level.field.inland()
        if inset <= place(cell).real <= extent.real - inset
        and inset <= place(cell).imag <= extent.imag - inset
    ]
    while True:
        loom, routes = Loom(rng, level.field.cells(), layers=2), dict[int, Route]()
        for _ in range(10 * level.loops):
            _, middle = apart(rng, cells, [*routes])
            if middle not in routes and (
                route := _loop(rng, loom, middle, level.radius * rng.uniform(0.8, 1.2))
            ):
                routes[middle] = route
            if len(routes) == level.loops:
                return Weave(level.field, tuple(routes.values()))


def _loop(rng: Rng, loom: Loom, middle: int, radius: float) -> Route | None:
    starts = (middle + round(radius) * step for step in rng.shuffled(STEPS))
    if (start := next(filter(loom.has_room, starts), None)) is None:
        return None
    arm, steps = place(start) - place(middle), range(round(5.2 * radius))
    aims = [place(middle) + arm * cmath.rect(1.15, (step + 2) / radius) for step in steps]
    loom.reserve(start)
    if not (route := loom.lay(start, aims, (start,))):
        loom.release(start)
    return route


def overlaps(weave: Weave) -> dict[Pair, list[tuple[Pass, Pass]]]:
    """The crossings of each pair of loops."""
    found: dict[Pair, list[tuple[Pass, Pass]]] = {}
    for one, other in weave.crossings:
        found.setdefault((one.route, other.route), []).append((one, other))
    return found


def hooked(weave: Weave, links: set[Pair], heights: list[int], letters: list[str]) -> Heap:
    """Higher loops lie on lower ones, except at one of the two crossings of a link."""
    pairs, upper = overlaps(weave), []
    for (one, other), crossings in pairs.items():
        for index, passes in enumerate(crossings):
            flipped = (one, other) in links and index == 0
            upper.append(passes[(heights[other] > heights[one]) != flipped])
    linked, crossed = (
        {
            letter: sorted(letters[sum(pair) - i] for pair in some if i in pair)
            for i, letter in enumerate(letters)
        }
        for some in (links, pairs.keys())
    )
    height, under = dict(zip(letters, heights, strict=True)), {}
    for lower, others in crossed.items():
        under[lower] = [
            loop for loop in others if loop in linked[lower] or height[loop] > height[lower]
        ]
    return Heap(linked, crossed, under, weave, tuple(upper))


def read_heap(sight: Sight) -> Heap:
    nodes, loops = sight.all("node"), tracing.traced(sight)
    if not all(loop.is_ring for loop in loops):
        raise Unreadable("a loop is open, or crosses itself")
    letters = [tracing.label_at(nodes, loop.coords[0]) for loop in loops]
    bridges = [*map(shapely.LineString, sight.one("bridges").outlines)]
    linked, crossed, under = {}, {}, {}
    for letter, loop, crossings in zip(letters, loops, tracing.crossings(loops), strict=True):
        on_top, band = dict[str, set[bool]](), loop.buffer(1, quad_segs=2)
        for _, other, point in crossings:
            near = shapely.dwithin(bridges, shapely.Point(point), 0.5).nonzero()[0]
            bridge = bridges[only(near, f"cord on top at {point}")]
            on_top.setdefault(letters[other], set()).add(band.contains(bridge))
        crossed[letter] = sorted(on_top)
        linked[letter] = [other for other in crossed[letter] if len(on_top[other]) == 2]
        under[letter] = [other for other in crossed[letter] if False in on_top[other]]
    return Heap(linked, crossed, under)
