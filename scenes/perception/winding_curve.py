"""One long curve that crosses itself, with beads, dots or bumps along it."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.perception.winding import tracing
from scenes.perception.winding.curve_field import SAMPLES, STEPS, Curve, Field, place, spot
from scenes.perception.winding.loom import Loom, Route
from scenes.perception.winding.weave import DESIGNS, Weave, badge
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

START, FINISH, DOT, LEFT, RIGHT = "S", "F", "dot", "left", "right"
Stops = tuple[str | int, ...]  # marks, and crossings by the order in which they are first met
_DOT, _BUMP = 6, 9  # px, their radii


class Level(NamedTuple):
    field: Field
    length: int  # in steps
    marks: int

    def __str__(self) -> str:
        reach = self.length * self.field.pitch
        return f"{self.marks or 'No'} marks on a curve of about {reach} px."


@dataclass(frozen=True)
class Trail:
    """`marks` run from the start. Each is a bead's label, a dot, or the side that a bump is on."""

    marks: tuple[str, ...]
    weave: Weave = unseen(None)
    steps: tuple[int, ...] = unseen(())  # of the route, at which the marks lie

    def key(self, index: int) -> str:
        """What a mark's node is named by."""
        mark = self.marks[index]
        return f"{mark}_{index}" if mark in (DOT, LEFT, RIGHT) else mark

    def stops(self) -> Stops:
        """All that is passed from the start, and so each crossing twice."""
        (crossings,), numbers = self.weave.crossings_along, dict[frozenset[int], int]()
        found: list[tuple[int, str | int]] = [*zip(self.steps, self.marks, strict=True)]
        for step, other in crossings:
            found.append((step, numbers.setdefault(frozenset((step, other.step)), len(numbers))))
        return tuple(stop for _, stop in sorted(found, key=lambda pair: pair[0]))

    def notes(self) -> Notes:
        route = self.weave.routes[0]
        start, *places = (spot(route[step]) for step in (0, *self.steps))
        facts = {"marks": [*self.marks], "start_place": start, "mark_places": places}
        return diagram.notes("mark", facts)

    def draw(self, theme: Theme) -> Node:
        (curve,) = self.weave.curves(theme)
        # A bump needs a thin line to stand on.
        thin = LEFT in self.marks or RIGHT in self.marks
        design = theme.pick("trail.design", ("plain", "gapped") if thin else DESIGNS)
        marks = (self._mark(theme, index, curve) for index in range(len(self.marks)))
        ends = (
            badge(theme, START, curve[0], "solid", self.weave.field.badge),
            badge(theme, FINISH, curve[-1], "solid", self.weave.field.badge),
        )
        line = self.weave.painted(theme, design, [curve])
        return diagram.panel(theme, self.weave.field.size, line, *marks, *ends)

    def _mark(self, theme: Theme, index: int, curve: Curve) -> Node:
        mark, sample, page = self.marks[index], SAMPLES * self.steps[index], theme.palette
        point, ahead = complex(curve[sample]), complex(curve[sample + 1] - curve[sample - 1])
        if mark not in (DOT, LEFT, RIGHT):
            finish = theme.pick("trail.beads", ("open", "tinted")) if mark.isdigit() else "solid"
            return badge(theme, mark, point, finish, 0.87 * self.weave.field.badge)
        outline, middle = Path.circle(_DOT), 0j
        if mark != DOT:
            out = ahead / abs(ahead) * (-1j if mark == LEFT else 1j)
            outline = Path.sector(_BUMP, math.degrees(cmath.phase(out)) - 90, 180)
            middle = out * _BUMP / 2
        shape = Shape(outline, fill=page.accent, stroke=Stroke(page.ink, 1.2, join="round"))
        node = Group(shape).anchored(middle=diagram.xy(middle)).translate(*diagram.xy(point))
        return node.named(f"node[{self.key(index)}]")


def wound(rng: Rng, level: Level) -> tuple[Weave, tuple[int, ...]]:
    """A curve, and steps for its marks: in cells that it passes once, and never side by side."""
    rim = level.field.rim()
    while True:
        loom, ends = Loom(rng, level.field.cells()), rng.sample(rim, 2)
        if abs(place(ends[0]) - place(ends[1])) < 3:
            continue
        for end in ends:
            loom.reserve(end)
        route = loom.lay(ends[0], loom.tour(ends[0], level.length), ends[1:])
        if not route or not _fills(level.field, route):
            continue
        if not level.marks:
            return Weave(level.field, (route,)), ()
        spots, taken = [], set[int]()
        lone = rng.shuffled(i for i in range(2, len(route) - 2) if loom.loads[route[i]] == 1)
        for step in sorted(lone, key=lambda step: loom.is_hugged(route[step])):
            if route[step] not in taken:
                spots.append(step)
                taken.update(route[step] + way for way in STEPS)
            if len(spots) == level.marks:
                return Weave(level.field, (route,)), tuple(sorted(spots))


def _fills(field: Field, route: Route) -> bool:
    spots = [*map(spot, route)]
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    return min(max(xs) - min(xs) - field.extent.real, max(ys) - min(ys) - field.extent.imag) > -1.6


def read_trail(sight: Sight) -> Trail:
    return Trail(tuple(stop for stop in read_stops(sight) if isinstance(stop, str)))


def read_stops(sight: Sight) -> Stops:
    line, nodes = only(tracing.traced(sight), "curve"), sight.all("node")
    ends = [tracing.label_at(nodes, line.coords[end]) for end in (0, -1)]
    if {*ends} != {START, FINISH}:
        raise Unreadable(f"the curve joins {ends[0]} and {ends[1]}")
    line = line if ends[0] == START else line.reverse()
    found: list[tuple[float, str | int]] = [_read_mark(node, line) for node in nodes]
    (crossings,), numbers = tracing.crossings([line]), dict[int, int]()
    points = np.array([complex(*crossing.point) for crossing in crossings])
    reach = np.hypot(*np.diff(line.coords, axis=0, prepend=line.coords[:1]).T).cumsum()
    for (along, *_), point in zip(crossings, points, strict=True):
        number = numbers.setdefault(int((abs(points - point) < 1).argmax()), len(numbers))
        found.append((float(np.interp(along, np.arange(len(reach)), reach)), number))
    return tuple(stop for _, stop in sorted(found, key=lambda pair: pair[0])[1:-1])


def _read_mark(node: Sight, line: shapely.LineString) -> tuple[float, str]:
    """How far along the line it is, and what it is."""
    outline = shapely.Polygon(only(node.outlines, f"outline of {node}"))
    along = line.project(middle := outline.centroid)
    covered = line.intersection(outline.buffer(2))
    if not isinstance(covered, shapely.LineString) or outline.distance(line) > 1:
        raise Unreadable(f"{node} is not on just one stretch of the curve")
    if node.text or line.distance(middle) < 1:
        return along, node.text or DOT
    foot, ahead = (complex(*line.interpolate(along + px).coords[0]) for px in (0, 2))
    turn = cmath.phase((complex(middle.x, middle.y) - foot) / (ahead - foot))
    return along, LEFT if turn < 0 else RIGHT
