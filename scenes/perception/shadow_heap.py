"""The one shadow of several overlapping objects, beside lettered drawings of objects."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Box, Group, Node, Path, Shape, row
from scenes.meaning.notes import Notes
from scenes.perception.icon_field import panel
from scenes.perception.icons import (
    RADIUS,
    Icon,
    Motif,
    Nameable,
    Points,
    laid_on,
    read_icon,
    stations,
)
from scenes.perception.shadow_logic import LEAST_EDGE, covered, edge_of
from scenes.reading.evidence import Legible
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

HEAP = "**/heap"
# Objects that are in one piece and can be told apart by their edges alone.
HANDED = ("bird", "flag", "pepper", "shoe", "sock")
PLAIN = (
    *("airplane", "bell", "bone", "camera", "carrot", "cat", "crown", "ghost"),
    *("guitar", "heart", "house", "key", "moon", "rabbit", "T-shirt", "tree"),
)
_CELL, _DRAWING, _MARGIN = 128, 40, 22  # px: a cell's side, an object's radius, round the shadow
_GOLDEN = math.pi * (3 - math.sqrt(5))  # radians from one object to the next, which spreads them
_STRIDE = 0.12 * RADIUS  # by which an object that hides too much is moved outwards
_RETURNS = 4  # how often one that touches no other is brought back in


def object_role(letter: str) -> str:
    return f"**/object[{letter}]"


class Level(NamedTuple):
    heaped: int
    columns: int
    rows: int
    clear: float  # the least share of each object's edge that is in the open
    turned: bool = True
    pairs: int = 0  # of objects that are each other's mirror images

    def __str__(self) -> str:
        pairs = f", with {self.pairs} mirrored pairs" if self.pairs else ""
        return (
            f"{self.heaped} {'turned' if self.turned else 'upright'} objects of "
            f"{self.columns * self.rows}{pairs}; {self.clear:.0%} of each edge shows."
        )


@cache
def _probes(kind: str) -> Points:
    """Points along an edge, thickest round its corners, which tell most about it."""
    shapely.prepare(edge_of(kind))
    rough = edge_of(kind).exterior.simplify(2.5).segmentize(RADIUS / 4)
    return np.array([complex(*point) for point in rough.coords[1:]])


def heaped(rng: Rng, motifs: Sequence[Motif], level: Level) -> tuple[Icon, ...]:
    """Each object lies as near the middle as it can, with enough of every edge left in the open."""
    icons: list[Icon] = []
    probes, owners = np.zeros(0, complex), np.zeros(0, int)  # of those that are in the open
    needed, start = np.zeros(0), rng.uniform(0, math.tau)
    for index, motif in enumerate(motifs):
        points = -_probes(motif.kind).conj() if motif.mirrored else _probes(motif.kind)
        reach, returns = 0.6 * RADIUS * math.sqrt(index), _RETURNS if index else 0
        while True:
            at = cmath.rect(reach, start + _GOLDEN * index + rng.uniform(-0.3, 0.3))
            turn, reach = rng.below(360) if level.turned else 0, reach + _STRIDE
            icon = Icon(motif, (round(at.real), round(at.imag)), turn)
            kept = ~covered(icon, probes)
            if (np.bincount(owners[kept], minlength=index) < needed).any():
                continue
            shown = points * cmath.rect(1, math.radians(turn)) + complex(*icon.place)
            for other in icons:
                if math.dist(other.place, icon.place) < 2 * RADIUS:
                    shown = shown[~covered(other, shown)]
            if len(shown) == len(points) and returns:
                reach, returns = reach - 3 * _STRIDE, returns - 1
            elif len(shown) >= level.clear * len(points):
                break
        icons.append(icon)
        probes = np.append(probes[kept], shown)
        owners = np.append(owners[kept], [index] * len(shown))
        needed = np.append(needed, level.clear * len(points))
    return tuple(icons)


@dataclass(frozen=True)
class Heap:
    """`objects` are lettered from A, and those that are `inside` cast the shadow."""

    objects: tuple[Motif, ...]
    inside: frozenset[Motif]
    icons: tuple[Icon, ...] = unseen(())
    columns: int = unseen(0)

    @property
    def lettered(self) -> dict[str, Motif]:
        return dict(zip(ascii_uppercase, self.objects, strict=False))

    def notes(self) -> Notes:
        return Notes(
            evidence=[Nameable(f"{object_role('A')}/icon"), Legible(f"{object_role('*')}/label")],
            facts={
                "objects": {letter: [*motif] for letter, motif in self.lettered.items()},
                "heap": [[*icon.motif, *icon.place, icon.turn] for icon in self.icons],
            },
            render_map={"object_bboxes_px": Each(BoxOf(object_role("*")))},
        )

    def draw(self, theme: Theme) -> Node:
        side = _CELL * len(self.objects) // self.columns
        panels = [
            self._shadow(theme, side),
            panel(theme, (_CELL * self.columns, side), *self._drawings(theme)),
        ]
        named = [drawing.named(f"panel[{place}]") for place, drawing in enumerate(panels)]
        return row(named[:: theme.pick("heap.order", (1, -1))], gap=16)

    def _shadow(self, theme: Theme, side: float) -> Node:
        edges = []
        for icon in self.icons:
            contour = shapely.get_coordinates(edge_of(icon.motif.kind)).tolist()
            corners = icon.matrix(RADIUS).map(contour)
            # Contours that ran opposite ways would leave a hole where they overlap.
            edges.append(corners[::-1] if icon.motif.mirrored else corners)
        box = Box.around(corner for edge in edges for corner in edge)
        assert box
        shape = Shape(Path.joined(map(Path.polygon, edges)), fill=theme.palette.ink)
        centred = shape.translate(-box.center[0], -box.center[1])
        scale = (side - 2 * _MARGIN) / max(box.width, box.height)
        heap = centred.scale(scale).translate(side / 2, side / 2).named("heap")
        return panel(theme, (side, side), heap)

    def _drawings(self, theme: Theme) -> Iterator[Node]:
        for place, (letter, motif) in enumerate(self.lettered.items()):
            down, across = divmod(place, self.columns)
            drawing = Icon(motif, (0, -10)).drawn(_DRAWING, theme.palette.accent).named("icon")
            label = theme.text(letter, 14, bold=True).translate(0, _DRAWING + 3).named("label")
            cell = Group(drawing, label).translate(_CELL * (across + 0.5), _CELL * (down + 0.5))
            yield cell.named(f"object[{letter}]")


def read_heap(sight: Sight) -> Heap:
    """Each edge in the shadow must show enough, and be that of just one of the drawings."""
    cells, heap = sight.all("object"), sight.one("heap")
    if "".join(cell.one("label").text for cell in cells) != ascii_uppercase[: len(cells)]:
        raise Unreadable("the objects are not lettered in order")
    edges = {}
    for drawing in (cell.one("icon") for cell in cells):
        edges[read_icon(drawing).motif] = max(
            map(shapely.Polygon, drawing.outlines), key=shapely.area
        )
    known = {motif: _clockwise(edge) for motif, edge in edges.items()}
    rim, inside = heap.shape.boundary.buffer(0.3), set()
    for edge in map(shapely.Polygon, heap.outlines):
        if edge.exterior.intersection(rim).length < LEAST_EDGE * edge.length:
            raise Unreadable("too much of an object is lost in the shadow")
        seen = _clockwise(edge)
        inside.add(
            only((motif for motif in known if laid_on(known[motif], seen)), "fitting object")
        )
    return Heap(tuple(edges), frozenset(inside))


def _clockwise(edge: shapely.Polygon) -> Points:
    return stations([[(x, y) for x, y in shapely.orient_polygons(edge).exterior.coords]])
