"""A frame that curves cut into winding regions, with a star and letters in some of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.notes import Notes
from scenes.parts.diagram import xy
from scenes.perception.honeycomb import PITCH, chained, honeycomb, pieces, warped, without_burrs
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

STAR = "star"
CURVES = "**/curves"
_SHEER = 0.99  # paint that is not quite opaque hides nothing, so no overlap needs measuring
_STAR = Path.polygon(polar(5 if corner % 2 else 12, 36 * corner - 90) for corner in range(10))


def mark_role(name: str) -> str:
    return f"**/mark[{name}]"


_NEAR = 20  # px; a curve that is farther from a mark does not crowd it
_NUDGES = np.array([complex(x, y) for x in (0, -2, 2, -4, 4) for y in (0, -2, 2, -4, 4)])


class Level(NamedTuple):
    across: int
    down: int
    fewest: int
    most: int
    pitch: int = PITCH  # px from one cell to the next
    loose: bool = True  # some curves end in the open, and divide nothing

    def __str__(self) -> str:
        ends = ", with loose ends" if self.loose else ""
        return f"Winding regions on {self.across} by {self.down} hidden cells{ends}."


@dataclass(frozen=True)
class Regions:
    """Regions are numbered from 0, as they are first met on the left and right of the curves."""

    sides: tuple[tuple[int, int], ...]  # the regions to the left and right of each curve
    homes: dict[str, int] = field(default_factory=dict)  # the region of each mark
    cells: dict[str, int] = unseen(None)  # of each mark
    runs: Sequence[Sequence[int]] = unseen(())  # the honeycomb's corners along each curve
    grid: tuple[int, int] = unseen(None)
    phase: float = unseen(0)
    zoom: float = unseen(1)
    named: Sequence[int] = unseen(())  # the curves that a question points to

    @cached_property
    def neighbours(self) -> list[set[int]]:
        found = [set[int]() for _ in range(1 + max(map(max, self.sides)))]
        for left, right in self.sides:
            if left != right:
                found[left].add(right)
                found[right].add(left)
        return found

    def waves(self, start: int) -> list[set[int]]:
        """The regions that are reached by no crossings, by one at least, and so on."""
        found, seen = [{start}], {start}
        while wave := {other for region in found[-1] for other in self.neighbours[region]} - seen:
            found.append(wave)
            seen |= wave
        return found

    def dangling(self) -> list[int]:
        """The curves that have a loose end. None has two."""
        meeting = Counter(run[end] for run in self.runs for end in (0, -1))
        loose = {end for end in meeting if meeting[end] == 1} - honeycomb(*self.grid).on_frame
        return [index for index, run in enumerate(self.runs) if {run[0], run[-1]} & loose]

    def notes(self) -> Notes:
        evidence = [Legible(mark_role(name)) for name in self.homes]
        facts = {"sides": self.sides, "homes": self.homes, "phase": self.phase}
        return Notes(evidence=[*evidence, Legible("**/border"), Detail("**/border")], facts=facts)

    def draw(self, theme: Theme) -> Node:
        page, comb = theme.palette, honeycomb(*self.grid)
        design = theme.pick("regions.design", ("pen", "brush", "tinted"))
        ground = page.tint if design == "tinted" else page.surface
        ink = (page.accent if design == "brush" else page.ink).faded(_SHEER)
        pen = Stroke(ink, 2.4 + 1.6 * self.zoom * (design == "brush"), cap="round", join="round")
        courses = [_smooth([comb.corners[corner] for corner in run]) for run in self.runs]
        points = iter(self._placed([point for course in courses for point in course]))
        curves = [[*islice(points, len(course))] for course in courses]
        width, height = (side * self.zoom for side in comb.size)
        frame = Path.rect(0, 0, width, height)
        faces = () if self.homes or self.named else _faces([*curves, *frame.flattened(1)])
        fill = ground.faded(_SHEER)
        rim = shapely.get_coordinates(shapely.box(0, 0, width, height).segmentize(8)).tolist()
        areas = (Shape(_outlined(face), fill=fill, fill_rule="evenodd") for face in faces)
        return Group(
            Shape(frame, fill=ground),
            *(area.named(f"region[{index}]") for index, area in enumerate(areas)),
            self._lines([*map(Path.polyline, curves)], pen).named("curves"),
            Shape(frame, stroke=pen).named("border"),
            *self._marks(theme, [*curves, rim]),
            frame=Box(0, 0, width, height),
        )

    def _lines(self, paths: list[Path], pen: Stroke) -> Node:
        rest = Shape(Path.joined(p for i, p in enumerate(paths) if i not in self.named), stroke=pen)
        named = (Shape(paths[i], stroke=pen).named(f"line[{n}]") for n, i in enumerate(self.named))
        return Group(rest, *named) if self.named else rest

    def _placed(self, points: list[complex]) -> list[Point]:
        moved = warped(np.array(points, complex), honeycomb(*self.grid).size, self.phase)
        return [*map(xy, (moved * self.zoom).tolist())]

    def _marks(self, theme: Theme, curves: list[list[Point]]) -> Iterator[Node]:
        """Each is nudged from the middle of its cell to where the curves leave it most room."""
        lines = np.array([complex(*point) for curve in curves for point in curve])
        cells, star = honeycomb(*self.grid).cells, Shape(_STAR, fill=theme.palette.ink)
        points = self._placed([cells[self.cells[name]] for name in self.homes])
        for name, point in zip(self.homes, points, strict=True):
            mark = star if name == STAR else theme.text(name, 14, bold=True)
            spots, near = complex(*point) + _NUDGES, lines[abs(lines - complex(*point)) < _NEAR]
            spot = spots[abs(spots[:, None] - near).min(axis=1, initial=_NEAR).argmax()]
            yield mark.scale(self.zoom**0.6).translate(*xy(complex(spot))).named(f"mark[{name}]")


def _smooth(points: list[complex]) -> list[complex]:
    """Zigzags are evened out and corners are cut, while both ends stay where they are."""
    triples = zip(points, points[1:], points[2:], strict=False)
    points = [points[0], *((a + 3 * b + c) / 5 for a, b, c in triples), points[-1]]
    for _ in range(2):
        cut = (a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *[*cut][1:-1], points[-1]]
    return points


def _faces(lines: Sequence[Sequence[Point]]) -> list[shapely.Polygon]:
    noded = shapely.node(shapely.multilinestrings([*map(shapely.linestrings, lines)]))
    return [*shapely.polygonize([noded]).geoms]


def _outlined(area: shapely.Polygon) -> Path:
    rings = shapely.get_rings(area)
    return Path.joined(Path.polygon(shapely.get_coordinates(ring).tolist()) for ring in rings)


def divided(
    level: Level, parents: dict[int, int], roots: Sequence[int], phase: float
) -> tuple[Regions, dict[int, int]]:
    """The regions that a tree of cells falls into when it is cut, and the region of each cell."""
    comb, piece = honeycomb(level.across, level.down), pieces(parents, roots)
    walls = [
        (one, other)
        for one, other in comb.walls
        if piece[one] != piece[other]
        or (level.loose and parents[one] != other and parents[other] != one)
    ]
    numbers, sides, runs = dict[int, int](), [], []
    for (left, right), run in chained(comb, without_burrs(comb, walls)):
        heading = comb.corners[run[1]] - comb.corners[run[0]]
        if ((comb.cells[left] - comb.cells[right]) / heading).imag > 0:
            left, right = right, left
        left, right = (numbers.setdefault(piece[cell], len(numbers)) for cell in (left, right))
        sides.append((left, right))
        runs.append(run)
    grid = level.across, level.down
    figure = Regions(tuple(sides), {}, {}, runs, grid, phase, level.pitch / PITCH)
    return figure, {cell: numbers[root] for cell, root in piece.items()}


def read_regions(sight: Sight) -> Regions:
    """Finds the faces between the painted lines, and looks to each side of every curve."""
    curves = sight.one("curves").outlines
    faces = shapely.STRtree(_faces([*curves, *sight.one("border").outlines]))
    numbers = dict[int, int]()

    def region(x: float, y: float) -> int:
        face = only(faces.query(shapely.Point(x, y), "within").tolist(), "region at a point")
        return numbers.setdefault(face, len(numbers))

    sides = []
    for curve in curves:
        start, end = (complex(*point) for point in curve[len(curve) // 2 - 1 :][:2])
        middle, aside = (start + end) / 2, 3j * (end - start) / abs(end - start)
        left, right = middle - aside, middle + aside
        sides.append((region(left.real, left.imag), region(right.real, right.imag)))
    if len(numbers) != len(faces):
        raise Unreadable("some region has no curve of its own")
    homes = {mark.text or STAR: region(*mark.center) for mark in sight.all("mark")}
    return Regions(tuple(sides), homes)


def read_loose_ends(sight: Sight) -> int:
    """Counts the ends of painted lines that meet neither another line nor the frame."""
    curves, frame = sight.one("curves").outlines, sight.one("border").outlines
    lines = shapely.STRtree([*map(shapely.LineString, (*curves, *frame))])
    ends = shapely.points(
        [curve[end] for curve in curves if curve[0] != curve[-1] for end in (0, -1)]
    )
    touching = np.bincount(lines.query(ends, "dwithin", 2)[0])
    return int((touching == 1).sum())
