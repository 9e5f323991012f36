"""Winding closed outlines, one inside another, with lettered dots among them.

A region of the honeycomb is an integer, with a bit for each cell. Each is the one before, less its
border and some creeks that run in from it, so that outlines nest and never touch.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Node
from scenes.meaning.bitsets import bits, members, shifted
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.perception.winding import tracing
from scenes.perception.winding.curve_field import STEPS, Curve, Field, place, smoothed
from scenes.perception.winding.weave import badge, strands
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_BLUR = 1.5  # edges of cells
_RADIUS = 11  # px, of a dot
_SPIT = 6  # cells, the most that a thin strip of land may run
_TURNS = (0, 0, 0, 1, -1)


class Level(NamedTuple):
    field: Field
    depth: int
    creeks: int  # that are cut into each layer, at most
    dots: int

    def __str__(self) -> str:
        inlets = f"with up to {self.creeks} inlets in each layer"
        return f"{self.dots} dots among outlines nested up to {self.depth} deep, {inlets}."


@dataclass(frozen=True)
class Nest:
    """`depths` gives how many outlines are round each dot."""

    depths: dict[str, int]
    field: Field = unseen(None)
    regions: tuple[int, ...] = unseen(())
    cells: tuple[int, ...] = unseen(())  # of the dots

    def notes(self) -> Notes:
        straight = [straight_out(self.field, self.regions, cell) for cell in self.cells]
        facts = {"depths": self.depths, "cells": [*self.cells], "lines_straight_out": straight}
        return diagram.notes("dot", facts)

    def draw(self, theme: Theme) -> Node:
        loops = [loop for region in self.regions for loop in _outlines(region)]
        *curves, spots = self.field.bent(theme, [*loops, np.array([*map(place, self.cells)])])
        lines = strands(theme, "plain", curves, ())
        finish = theme.pick("nest.dots", ("solid", "tinted"))
        dots = (badge(theme, *dot, finish, _RADIUS) for dot in zip(self.depths, spots, strict=True))
        return diagram.panel(theme, self.field.size, lines, *dots)


def _grown(region: int, times: int = 1) -> int:
    for _ in range(times):
        before = region
        for step in STEPS:
            region |= shifted(before, step)
    return region


def _shrunk(region: int) -> int:
    before = region
    for step in STEPS:
        region &= shifted(before, step)
    return region


def _cells(region: int) -> list[int]:
    return sorted(members(region), reverse=True)


@cache
def _land(field: Field) -> int:
    return bits(field.inland())


def nested(rng: Rng, level: Level) -> tuple[int, ...]:
    """Regions from the outermost in. Creeks spare a summit, so that there is room for them all."""
    land = core = _land(level.field)
    for _ in range(level.depth + 1):
        core = _shrunk(core)
    summit, regions = 1 << rng.choice(_cells(core)), []
    for cell in rng.sample(level.field.rim(), level.field.columns // 3):  # bays, in straight sides
        land &= ~_grown(1 << cell, rng.integer(1, 2)) | _grown(summit, level.depth)
    for height in range(level.depth):
        spared = _grown(summit, level.depth - height)
        starts = _cells(_shrunk(_shrunk(land)) & ~spared)
        for _ in range(level.creeks if starts else 0):
            creeks = (_creek(rng, rng.choice(starts), land, spared) for _ in range(6))
            land &= ~max(creeks, key=int.bit_count)
        kept = _shrunk(land)
        for _ in range(_SPIT):  # what is not near any solid ground is lost
            kept = land & _grown(kept)
        land = kept
        regions.append(land)
        land = _shrunk(land)
    return tuple(regions)


def _creek(rng: Rng, cell: int, land: int, spared: int) -> int:
    """From a pond out to lower ground; or nothing, if it would cut into what is spared."""
    pond, bed, heading = _grown(1 << cell), 0, rng.below(6)
    if _grown(pond) & ~land or pond & spared:
        return 0
    while land >> cell & 1:
        bed |= 1 << cell
        heading = (heading + rng.choice(_TURNS)) % 6
        cell += STEPS[heading]
        if (spared | bed) >> cell & 1:
            return 0
    return pond | bed


def clearings(field: Field, regions: tuple[int, ...]) -> dict[int, list[int]]:
    """The cells that have room for a dot, by their depth."""
    layers = enumerate(zip((_land(field), *regions), (*regions, 0), strict=True))
    found = {depth: _cells(_shrunk(outer & ~inner)) for depth, (outer, inner) in layers}
    return {depth: cells for depth, cells in found.items() if cells}


def straight_out(field: Field, regions: tuple[int, ...], cell: int) -> int:
    """How many outlines are crossed on the shortest straight way from a cell to the page's edge."""
    rays, land = [], _land(field)
    for step in STEPS:
        ray, here = 0, cell
        while land >> here & 1:
            ray, here = ray | 1 << here, here + step
        rays.append((ray.bit_count(), ray, step))
    _, ray, step = min(rays)
    return sum(((region ^ shifted(region, -step)) & ray).bit_count() for region in regions)


def _outlines(region: int) -> Iterator[Curve]:
    """Through the middles of the edges that have it on just one side."""
    edges = {
        (cell, side)
        for side, step in enumerate(STEPS)
        for cell in members(region & ~shifted(region, -step))
    }
    for cell, side in sorted(edges):
        corners = []
        while (cell, side) in edges:
            edges.remove((cell, side))
            corners.append((place(cell) + place(cell + STEPS[side])) / 2)
            ahead = cell + STEPS[(side + 1) % 6]
            cell, side = (ahead, (side - 1) % 6) if region >> ahead & 1 else (cell, (side + 1) % 6)
        if corners:
            yield smoothed([*corners, corners[0]], _BLUR)


def read_nest(sight: Sight) -> Nest:
    loops = tracing.traced(sight)
    if not (all(loop.is_closed for loop in loops) and shapely.MultiLineString(loops).is_simple):
        raise Unreadable("an outline is open, or meets another")
    insides, depths = [shapely.Polygon(loop) for loop in loops], {}
    for dot in sight.all("node"):
        if shapely.dwithin(loops, shapely.Point(dot.center), _RADIUS + 3).any():
            raise Unreadable(f"{dot} touches an outline")
        depths[only(dot.texts, "letter on a dot").text] = int(
            shapely.contains_xy(insides, *dot.center).sum()
        )
    return Nest(depths)
