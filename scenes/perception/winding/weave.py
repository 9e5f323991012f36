"""Routes through a honeycomb: where they cross, where they go, and how they are painted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from scenegraph import Group, Node, Path, Shape, Stroke
from scenegraph.geometry.curves import part
from scenegraph.geometry.pen import Contour
from scenes.parts import diagram
from scenes.perception.winding.curve_field import SAMPLES, STEPS, Curve, Field, place, smoothed
from scenes.perception.winding.loom import Route
from scenes.style.theme import Theme

LETTERS = "ABCDEFGHJKLMNPRSTUVWXYZ"  # none that could pass for a digit
DESIGNS = ("plain", "cord", "gapped")
FIELDS = (  # for ten levels
    Field(9, 7, 70),
    Field(10, 9, 64),
    Field(12, 9, 62),
    Field(14, 11, 58),
    Field(16, 13, 52),
    Field(19, 15, 49),
    Field(23, 19, 45),
    Field(28, 23, 41),
    Field(33, 27, 38),
    Field(38, 31, 35),
)
HEAD = 15  # px along an arrowhead
_BLUR = 0.62  # cells
_FINE = 44  # px of pitch
_SIDES = {step: side for side, step in enumerate(STEPS)}
_ZONES = (
    ("top left", "top middle", "top right"),
    ("middle left", "centre", "middle right"),
    ("bottom left", "bottom middle", "bottom right"),
)


class Pass(NamedTuple):
    """A route's way through one cell."""

    route: int
    step: int


@dataclass(frozen=True)
class Weave:
    field: Field
    routes: tuple[Route, ...]

    @cached_property
    def passes(self) -> dict[int, list[Pass]]:
        """Through each cell."""
        found: dict[int, list[Pass]] = {}
        for index, route in enumerate(self.routes):
            for step in range(1, len(route) - 1):
                found.setdefault(route[step], []).append(Pass(index, step))
        return found

    @cached_property
    def crossings(self) -> list[tuple[Pass, Pass]]:
        """Two passes cross where their ends alternate round their cell."""
        found = []
        for passes in self.passes.values():
            for one, other in combinations(passes, 2):
                (low, high), (entry, leaving) = sorted(self._sides(one)), self._sides(other)
                if (low < entry < high) != (low < leaving < high):
                    found.append((one, other))
        return found

    @cached_property
    def crossings_along(self) -> list[list[tuple[int, Pass]]]:
        """For each route, its crossings in order: its own step, and the pass that it meets."""
        found: list[list[tuple[int, bool, Pass]]] = [[] for _ in self.routes]
        for pair in self.crossings:
            for way, other in (pair, pair[::-1]):
                # Of two in one cell, the first bends round the side by which this one enters.
                later = (self._sides(way)[0] + 1) % 6 not in self._sides(other)
                found[way.route].append((way.step, later, other))
        return [[(step, other) for step, _, other in sorted(crossings)] for crossings in found]

    def met(self) -> list[list[int]]:
        """For each route, the other routes that it crosses, in order and with repeats."""
        along = enumerate(self.crossings_along)
        return [
            [other.route for _, other in passes if other.route != route] for route, passes in along
        ]

    def _sides(self, way: Pass) -> tuple[int, int]:
        before, cell, after = self.routes[way.route][way.step - 1 : way.step + 2]
        return _SIDES[before - cell], _SIDES[after - cell]

    def itinerary(self, cells: Iterable[int]) -> str:
        """The ninths of the picture that some cells lie well within, in order."""
        extent = self.field.extent
        thirds = (
            (2.99 * p.real / extent.real, 2.99 * p.imag / extent.imag) for p in map(place, cells)
        )
        clear = (_ZONES[int(y)][int(x)] for x, y in thirds if _is_clear(x) and _is_clear(y))
        return ", ".join(zone for zone, _ in groupby(clear))

    def curves(self, theme: Theme) -> list[Curve]:
        """In pixels, with `SAMPLES` points for each step of a route."""
        return self.field.bent(theme, [*map(curve_along, self.routes)])

    def painted(self, theme: Theme, design: str, curves: Sequence[Curve]) -> Node:
        """Plain in a fine field, where bridges would chop the lines beneath into dashes."""
        design = design if self.field.pitch > _FINE else "plain"
        return strands(theme, design, curves, self._stacked())

    def _stacked(self) -> list[list[Pass]]:
        """Layers of passes that lie on top, where it does not matter which do."""
        upper = {other for _, other in self.crossings}
        cells = self.passes.values()
        return [
            [way for passes in cells for way in passes[i : i + 1] if way in upper] for i in (1, 2)
        ]


def _is_clear(third: float) -> bool:
    return min(abs(third - 1), abs(third - 2)) > 0.15


def curve_along(route: Route) -> Curve:
    """In cells."""
    return smoothed([*map(place, route)], _BLUR)


def arrowhead(curve: Curve, rim: float, notch: float = 1) -> Path:
    """Its tip is `rim` px from the end of a curve."""
    last = curve[: -SAMPLES - 2 : -1]
    tip, neck = np.interp((rim, rim + HEAD), abs(last - last[0]), last).tolist()
    corners = (0, 1 + 0.45j, notch, 1 - 0.45j)
    return Path.polygon(diagram.xy(tip + (neck - tip) * corner) for corner in corners)


def contour(curve: Curve) -> Contour:
    """Cubics through every second point."""
    knots, handles = curve[::2], np.gradient(curve, edge_order=2)[::2] * 2 / 3
    controls = np.stack([knots[:-1] + handles[:-1], knots[1:] - handles[1:], knots[1:]], axis=1)
    rows = controls.view(float).round(2).tolist()
    cubics = tuple(((a, b), (c, d), (x, y)) for a, b, c, d, x, y in rows)
    return Contour(diagram.xy(complex(knots[0].round(2))), cubics, False)


def strands(
    theme: Theme, design: str, curves: Sequence[Curve], layers: Sequence[Sequence[Pass]]
) -> Node:
    """All in one paint. Unless the design is plain, each layer of passes bridges those below."""
    page, contours = theme.palette, [*map(contour, curves)]
    ink = getattr(page, theme.pick("strands.color", ("ink", "accent")))
    width = theme.uniform("strands.width", 2.2, 3)
    core = Stroke(ink, width, cap="round", join="round")
    casing = Stroke(page.surface, width + 6.5, join="round")
    if design == "cord":
        core = Stroke(page.tint, 3.8, cap="round", join="round")
        casing = Stroke(ink, 7.4, join="round")

    def painted(pieces: Iterable[Contour], name: str, *, cased: bool) -> Iterator[Node]:
        if (path := Path(tuple(pieces))).contours:
            yield from [Shape(path, stroke=casing)] * cased
            yield Shape(path, stroke=core).named(name)

    def piece(way: Pass) -> Contour:
        before, *cubics = contours[way.route].segments[2 * way.step - 2 : 2 * way.step + 1]
        return Contour(before[-1], tuple(cubics), False)

    def gap(bridge: Contour) -> Contour:
        """A little shorter than the bridge, which then hides its ends."""
        (a, b, middle), (c, d, end) = bridge.segments
        start, *rise = part((bridge.start, a, b, middle), 0.15, 1)
        _, *fall = part((middle, c, d, end), 0, 0.85)
        return Contour(start, (tuple(rise), tuple(fall)), False)

    parts = [*painted(contours, "strands", cased=design == "cord")]
    for height, layer in enumerate(layers if design != "plain" else ()):
        bridges = [*map(piece, layer)]
        if design == "cord" and bridges:
            parts.append(Shape(Path(tuple(map(gap, bridges))), stroke=Stroke(page.surface, 13)))
        parts += painted(bridges, f"bridges[{height}]", cased=True)
    return Group(*parts)


def badge(theme: Theme, label: str, point: complex, finish: str, radius: float = 15) -> Node:
    """A label on a disc, named by that label."""
    disc = diagram.node(theme, Path.circle(radius), label, finish, 0.9 * radius)
    return disc.translate(*diagram.xy(complex(point))).named(f"node[{label}]")
