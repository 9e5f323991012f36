"""Closed outlines that overlap: thin lines that cross, or bands that lie one over another."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LinearRing

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.perception.spacing import MOST_CORNERS, Ring, Spacing, snapped
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Test = Callable[[LinearRing], bool]

MARK = ""  # the label of the plain dot, which lies on an outline
# Crossings are clear by construction. Paint that is not quite opaque looks the same, and spares
# the evidence check from cutting each line out of all the others.
_SHEER = 0.99
_INSET = 9  # px from the edge to the crop marks


def outline_role(index: int) -> str:
    return f"**/outline[{index}]"


def dot_role(label: str) -> str:
    return f"**/dot[{label or 'mark'}]"


@dataclass(frozen=True)
class Outlines:
    rings: tuple[LinearRing, ...]  # from the lowest up
    dots: dict[str, Point] = field(default_factory=dict)
    piled: bool = False
    size: tuple[int, int] = unseen(None)

    @cached_property
    def _array(self) -> np.ndarray:
        return np.array(self.rings)

    @property
    def marked(self) -> int:
        """The outline that runs through the plain dot."""
        x, y = self.dots[MARK]
        return int(
            shapely.intersects(shapely.box(x - 2, y - 2, x + 2, y + 2), self._array).argmax()
        )

    def crossing(self, index: int) -> list[int]:
        """The outlines that cross one."""
        shapely.prepare(ring := self.rings[index])
        met = np.flatnonzero(shapely.intersects(ring, self._array)).tolist()
        return [other for other in met if other != index]

    def enclosing(self, points: list[Point]) -> np.ndarray:
        """For each point, whether each outline is round it."""
        shapely.prepare(areas := shapely.polygons(self._array))
        return np.asarray(shapely.contains_xy(areas, *np.array(points).T[:, :, None]))

    def holders(self) -> list[list[int]]:
        """For each outline, the others that are wholly round it."""
        shapely.prepare(areas := shapely.polygons(self._array))
        within = shapely.contains_properly(areas, self._array[:, None])
        return [np.flatnonzero(row).tolist() for row in within]

    def notes(self) -> Notes:
        lettered = [f"{dot_role(label)}/label" for label in self.dots if label]
        # The crop marks are in the outlines' pen, and nothing crosses them.
        evidence = [Legible(role) for role in ("**/crop_marks", *lettered)]
        boxes = shapely.bounds(self._array).round().tolist()
        return Notes(
            evidence=[*evidence, Detail("**/drawing")], facts={"boxes": boxes, "dots": self.dots}
        )

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        ink = page.ink if theme.pick("outlines.pen", ("ink", "accent")) == "ink" else page.accent
        width = theme.uniform("outlines.width", 2, 2.8)
        pens = [(ink, width)]
        if self.piled:
            inside = theme.pick("outlines.design", ("tinted", "pale", "coloured"))
            tones = {"tinted": 0.25, "pale": 0.08, "coloured": 0.45}
            pens = [(page.ink, 9), (page.surface.mix(page.accent, tones[inside]), 5.4)]
        lines = (_stroked(ring, pens).named(f"outline[{i}]") for i, ring in enumerate(self.rings))
        border = Path.rect(0, 0, *self.size, theme.pick("outlines.corner", (0, 14)))
        return Group(
            Shape(border, fill=page.surface),
            Shape(_crop_marks(*self.size), stroke=Stroke(ink, width)).named("crop_marks"),
            Group(*lines).named("lines"),
            *self._dots(theme),
            frame=Box(0, 0, *self.size),
        ).named("drawing")

    def _dots(self, theme: Theme) -> Iterator[Node]:
        page = theme.palette
        for label, point in self.dots.items():
            parts: list[Node] = [
                Shape(Path.circle(12 if label else 11), fill=page.ink.faded(_SHEER))
            ]
            if label:
                parts.append(theme.text(label, 13, bold=True, fill=page.surface).named("label"))
            yield Group(*parts).translate(*point).named(dot_role(label).removeprefix("**/"))


def _crop_marks(width: int, height: int) -> Path:
    xs, ys = (((_INSET, 12), (side - _INSET, -12)) for side in (width, height))
    corners = ([(x + dx, y), (x, y), (x, y + dy)] for x, dx in xs for y, dy in ys)
    return Path.joined(map(Path.polyline, corners))


def _stroked(ring: LinearRing, pens: list[tuple[Color, float]]) -> Node:
    path = Path.polygon(shapely.get_coordinates(ring).tolist())
    strokes = (Stroke(color.faded(_SHEER), width, join="round") for color, width in pens)
    return Group(*(Shape(path, stroke=stroke) for stroke in strokes))


class Level(NamedTuple):
    most: int
    size: tuple[int, int]
    kinds: tuple[str, ...]
    spliced: bool = False  # outlines are joined into long loops, where a question allows it

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind}s" for kind in dict.fromkeys(self.kinds))
        return f"Up to {self.most} outlines: {kinds}."


def shaped(rng: Rng, kind: str, radius: float) -> Ring:
    """A "circle", "oval", "polygon" or "blob" about the origin."""
    if kind == "polygon":
        sides = rng.integer(3, MOST_CORNERS)
        turns = np.array([side + rng.uniform(-0.13, 0.13) for side in range(sides)]) / sides
        ring = 1.15 * np.exp(math.tau * 1j * turns)
    else:
        points = 48 + int(0.5 * radius)
        angles, reach = np.arange(points) * (math.tau / points), np.ones(points)
        for lobes in rng.sample(range(2, 5 + int(radius / 110)), 2) if kind == "blob" else ():
            depth = min(0.2, (0.8 + radius / 90) / lobes**2)  # keeps every bend gentle
            reach += depth * np.cos(lobes * angles + rng.uniform(0, math.tau))
        ring = reach * np.exp(1j * angles)
    stretch = {"circle": 1, "oval": rng.uniform(1.2, 1.5)}.get(kind, rng.uniform(1, 1.2))
    ring = ring.real * stretch + ring.imag * (1j / stretch)
    turned: Ring = np.append(ring, ring[0]) * cmath.rect(radius, rng.uniform(0, math.tau))
    return turned


def _anywhere(_: LinearRing) -> bool:
    return True


class Heap:
    """Outlines laid one at a time, the larger first, while there is most room for them."""

    def __init__(self, rng: Rng, level: Level, *, piled: bool = False) -> None:
        self._rng, self._level, self._piled = rng, level, piled
        self.spacing = Spacing(level.size, 6 if piled else 4)
        self.rings: list[LinearRing] = []
        self.dots: dict[str, Point] = {}

    def add(self, wanted: Test = _anywhere, scale: float = 1) -> None:
        room = (1 - len(self.rings) / self._level.most) ** 2
        radius = (135 + 0.08 * self._level.size[1]) * room + 80 * (1 - room)
        radius *= scale * self._rng.uniform(0.8, 1.1)
        self._lay(self._level.kinds, radius, min(1, len(self.rings)), wanted)

    def add_weaving(self) -> None:
        """An outline that crosses the earlier ones four times or more."""
        self._lay(("oval", "blob"), 0.3 * self._level.size[1], 4)

    def add_marked(self, share: float) -> LinearRing:
        """A winding outline with a dot on it. Its radius is a share of the page's height."""
        self._lay(("blob",), share * self._level.size[1], 0)
        x, y = self._rng.choice(shapely.get_coordinates(self.rings[-1]).tolist())
        self.dots[MARK] = round(x), round(y)
        self.spacing.reserve((x, y))
        return self.rings[-1]

    def filled(self, total: int) -> Outlines:
        while len(self.rings) < total:
            self.add()
        return Outlines(tuple(self.rings), self.dots, self._piled, self._level.size)

    def _lay(
        self, kinds: tuple[str, ...], radius: float, crossings: int, wanted: Test = _anywhere
    ) -> None:
        for attempt in count():
            smaller = max(42, radius * 0.82 ** (attempt % 6))
            ring = shaped(self._rng, self._rng.choice(kinds), smaller)
            if (laid := self.spacing.lay(self._rng, ring, crossings, wanted)) is not None:
                self.rings.append(laid)
                return


def read_outlines(sight: Sight) -> Outlines:
    """Traces each painted line, from the lowest layer up. A band is one line painted on another."""
    origin = np.min(sight.one("crop_marks").outlines, axis=(0, 1)) - _INSET
    lines = sight.one("lines").outlines
    if any(line[0] != line[-1] for line in lines):
        raise Unreadable("an outline is not closed")
    rings = tuple(dict.fromkeys(snapped(line - origin) for line in lines))
    dots = {dot.text: tuple((dot.center - origin).round().tolist()) for dot in sight.all("dot")}
    return Outlines(rings, dots, len(lines) > len(rings))
