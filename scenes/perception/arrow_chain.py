"""Lettered discs, from each of which one winding arrow leads to another."""

from dataclasses import dataclass
from typing import NamedTuple

import shapely
import shapely.ops

from scenegraph import Node, Path, Shape
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.perception.winding import tracing
from scenes.perception.winding.curve_field import Field, apart, spot
from scenes.perception.winding.loom import Loom, Route
from scenes.perception.winding.weave import HEAD, Weave, arrowhead, badge
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_RADIUS = 13  # px, of a disc


class Level(NamedTuple):
    field: Field
    discs: int
    length: int  # of an arrow's tour, in steps
    hops: int  # in a journey

    def __str__(self) -> str:
        reach = self.length * self.field.pitch
        journey = f"a journey takes {self.hops}"
        return f"{self.discs} arrows that each wander over about {reach} px; {journey}."


@dataclass(frozen=True)
class Chain:
    """`leads` gives where each letter's arrow goes, in the order of the weave's routes."""

    leads: dict[str, str]
    weave: Weave = unseen(None)

    def visits(self, letter: str) -> list[str]:
        """From a letter on, until one would come again."""
        seen = [letter]
        while (letter := self.leads[letter]) not in seen:
            seen.append(letter)
        return seen

    def feeders(self, goal: str) -> list[str]:
        """The other letters from which arrows lead to one, sooner or later."""
        return sorted(letter for letter in self.leads if goal in self.visits(letter)[1:])

    def notes(self) -> Notes:
        places = {
            letter: spot(route[0])
            for letter, route in zip(self.leads, self.weave.routes, strict=True)
        }
        facts = {"leads": self.leads, "places": places}
        return diagram.notes("disc", facts)

    def draw(self, theme: Theme) -> Node:
        curves = self.weave.curves(theme)
        design = theme.pick("chain.design", ("plain", "gapped"))
        finish = theme.pick("chain.discs", ("open", "tinted", "solid"))
        notch = theme.pick("chain.notch", (1, 0.8))
        outlines = Path.joined(arrowhead(curve, _RADIUS - 1, notch) for curve in curves)
        heads = Shape(outlines, fill=theme.palette.ink)
        starts = zip(self.leads, curves, strict=True)
        discs = (badge(theme, letter, curve[0], finish, _RADIUS) for letter, curve in starts)
        shafts = self.weave.painted(theme, design, curves)
        return diagram.panel(theme, self.weave.field.size, shafts, heads.named("heads"), *discs)


def strung(rng: Rng, level: Level, run: int, back: int | None = None) -> Weave:
    """The first `run` arrows follow one another to new discs. Later ones may join earlier ones.

    With `back`, the arrow after the run returns to the disc in that place of it, from 0.
    """
    inland, routes = level.field.inland(), dict[int, Route]()
    while len(routes) < level.discs:
        loom, discs, routes = Loom(rng, level.field.cells()), list[int](), {}
        while len(discs) < level.discs:
            gap, cell = apart(rng, inland, discs)
            if gap > 1.5:
                discs.append(cell)
                loom.reserve(cell)
        here = discs[0]
        for _ in range(level.discs + 6):
            fresh = [disc for disc in discs if disc not in routes and disc != here]
            returning = [[*routes][back]] if back is not None and len(routes) == run else []
            onward = fresh and not returning and (len(routes) < run or rng.below(2))
            goals = fresh if onward else returning or [*routes]
            if route := loom.lay(here, loom.tour(here, level.length), goals):
                routes[here] = route
                if not fresh:
                    break
                here = route[-1] if onward else rng.choice(fresh)
    return Weave(level.field, tuple(routes.values()))


def lettered(weave: Weave, letters: list[str]) -> Chain:
    names = {route[0]: letter for route, letter in zip(weave.routes, letters, strict=True)}
    return Chain({names[route[0]]: names[route[-1]] for route in weave.routes}, weave)


def read_chain(sight: Sight) -> Chain:
    nodes, lines, leads = sight.all("node"), tracing.traced(sight), dict[str, str]()
    tracing.crossings([shapely.ops.substring(line, _RADIUS, -_RADIUS) for line in lines])
    heads = shapely.union_all([*map(shapely.Polygon, sight.one("heads").outlines)])
    for line in lines:
        ways = (line, line.reverse())
        pointed = (way for way in ways if heads.contains(way.interpolate(-_RADIUS - HEAD / 2)))
        way = only(pointed, "head on an arrow")
        tail, tip = (tracing.label_at(nodes, way.coords[end]) for end in (0, -1))
        if tail in leads:
            raise Unreadable(f"two arrows leave {tail}")
        leads[tail] = tip
    return Chain(leads)
