"""A contour map of hills and hollows, with lettered points and perhaps a walk through them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, place
from scenes.charts.terrain import Loop, Survey, inside, relief, stations
from scenes.charts.traces import bare, plate
from scenes.meaning.notes import Notes
from scenes.meaning.plane import distance
from scenes.parts.axes import Axes
from scenes.parts.backing import on_patch
from scenes.parts.labels import Labeller
from scenes.parts.scale import Scale
from scenes.parts.series import colors
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

LETTERS = "ABCDEFGHJKLMNPQR"
_SQUARE = 80  # px to a kilometre
_TICK, _TICK_GAP = 6, 14  # px: the length and spacing of a hollow's ticks
_ROOMY = 300  # px: the shortest contour that has room for a numeral
_APART = 70  # px between lettered points


@dataclass(frozen=True)
class Contour:
    height: int
    hollow: bool
    area: Polygon = unseen(Polygon())


@dataclass(frozen=True)
class Station:
    floor: int  # the height of the next contour down
    at: Point = unseen((0, 0))


@dataclass(frozen=True)
class ContourMap:
    """`contours` run from the largest. A `walked` map joins its `points` in alphabetical order."""

    contours: Sequence[Contour]
    interval: int
    points: Mapping[str, Station]
    walked: bool
    _: KW_ONLY
    size: tuple[int, int] = unseen((800, 480))
    every: int = unseen(1)  # intervals between the contours that have numerals

    @staticmethod
    def contour(index: int | str = "*") -> str:
        return f"**/contour[{index}]"

    @staticmethod
    def point(letter: str = "*") -> str:
        return f"**/point[{letter}]"

    @property
    def numbered(self) -> list[int]:
        """The outermost contours, and the index contours that have room."""
        base, index = self.contours[0].height, self.every * self.interval
        return [
            i
            for i, line in enumerate(self.contours)
            if not line.hollow
            and (line.height == base or (not line.height % index and line.area.length > _ROOMY))
        ]

    def notes(self) -> Notes:
        lettering = [f"**/height[{i}]" for i in self.numbered] + ["**/interval"]
        lettering += (f"**/letter[{letter}]" for letter in self.points)
        facts = {
            "interval": self.interval,
            "contours": [[c.height, c.hollow, round(c.area.area)] for c in self.contours],
            "points": {letter: [spot.floor, *spot.at] for letter, spot in self.points.items()},
        }
        evidence = [*map(Legible, lettering), Shown(self.point(), optional=True)]
        return Notes(evidence=evidence, facts=facts)

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("contours.design", ("survey", "plot", "tinted"))
        page, (width, height) = theme.palette, self.size
        ink, parts = colors(theme)[theme.pick("contours.hue", (0, 1, 2))], list[Node]()
        for i, line in enumerate(self.contours):
            path = Path.polygon((x, y) for x, y in line.area.exterior.coords[:-1])
            tint = page.surface.faded(0.3) if line.hollow else ink.faded(0.07)
            index = self.every > 1 and not line.height % (self.every * self.interval)
            fill = tint if design == "tinted" else None
            pen = Stroke(ink, 2.6 if index else 1.6, join="round")
            parts.append(Shape(path, fill=fill, stroke=pen).named(f"contour[{i}]"))
            if line.hollow:
                parts.append(Shape(_ticks(line.area), stroke=Stroke(ink, 1.6)).named(f"ticks[{i}]"))
        spots = [spot.at for spot in self.points.values()]
        if self.walked:
            pen = Stroke(page.ink, 2.4, join="round")
            parts.append(Shape(Path.polyline(spots), stroke=pen).named("walk"))
        labeller = Labeller(Box(0, 0, width, height))
        labeller.rivals(*spots)
        labeller.avoid(*(Box(*at, *at).grown(5) for at in spots))
        labeller.avoid_line(spots if self.walked else ())
        parts += [*self._letters(theme, labeller), *self._numerals(theme, labeller)]
        caption = theme.text(f"Contour interval {self.interval} m", 14).named("interval")
        if design == "plot":
            x, y = (Scale(0, side // _SQUARE, 1, 1) for side in self.size)
            east, north = "Easting (km)", "Northing (km)"
            axes = Axes(x, y, self.size, x_title=east, y_title=north, grid="", minor="", boxed=True)
            body = bare(axes, theme, *parts), place(caption, (width, -20), "right")
        else:
            border = Shape(Path.rect(0, 0, width, height), stroke=Stroke(page.ink, 2))
            body = Group(border, *parts), place(caption, (0, height + 22), "left")
        return plate(theme, *body).named("contour_map")

    def _letters(self, theme: Theme, labeller: Labeller) -> Iterator[Node]:
        """A letter lies along the slope's contours, where it hides least of them."""
        lines = shapely.MultiLineString([line.area.exterior for line in self.contours])
        for letter, spot in self.points.items():
            yield Shape(Path.circle(4.5, spot.at), fill=theme.palette.ink).named(f"point[{letter}]")
            angles = np.arange(0, 360, 30)
            around = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
            clearest = angles[lines.distance(shapely.points(spot.at + 18 * around)).argmax()]
            label = _patched(theme, letter, f"letter[{letter}]", bold=True)
            yield labeller.place(label, spot.at, 9, float(clearest))

    def _numerals(self, theme: Theme, labeller: Labeller) -> Iterator[Node]:
        """Each lies along its contour, where that is straight and nothing is in the way."""
        for i in self.numbered:
            ring, trials = self.contours[i].area.exterior, []
            along = (np.linspace(0, ring.length, 28, endpoint=False)[:, None] + (0, 20, 40)).ravel()
            points = shapely.get_coordinates(ring.interpolate(along % ring.length))
            for start, (x, y), end in points.reshape(-1, 3, 2).tolist():
                angle = (math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) + 90) % 180
                bend = math.dist((x, y), ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
                room = Box(x, y, x, y).grown(
                    12 + abs(end[0] - start[0]) / 2, 12 + abs(end[1] - start[1]) / 2
                )
                awkward = 10 * labeller.crowding(room) + bend + abs(angle - 90) / 40
                trials.append((awkward, angle - 90, room))
            _, angle, room = min(trials)
            labeller.avoid(room)
            label = _patched(theme, str(self.contours[i].height), f"height[{i}]")
            yield label.rotate(angle).translate(*room.center)


def _patched(theme: Theme, words: str, name: str, *, bold: bool = False) -> Group:
    return on_patch(theme, theme.text(words, 13, bold=bold).named(name), 2.5, 4)


def _ticks(area: Polygon) -> Path:
    along = np.linspace(0, area.length, round(area.length / _TICK_GAP), endpoint=False)
    roots, tips = (map(tuple, points.tolist()) for points in inside(area, along, 0, _TICK))
    return Path.joined(map(Path.line, roots, tips))


def enclosing(contours: Sequence[Contour], point: Point) -> list[Contour]:
    return [*compress(contours, shapely.contains_xy([line.area for line in contours], *point))]


def floor_at(contours: Sequence[Contour], interval: int, point: Point) -> int:
    """The height of the next contour down from a point, by the smallest one round it."""
    if not (around := enclosing(contours, point)):
        raise Unreadable("a point lies outside every contour")
    return around[-1].height - interval * around[-1].hollow


class Level(NamedTuple):
    grid: tuple[int, int]  # of hills
    hollows: int
    every: int
    points: int

    @property
    def hills(self) -> int:
        return self.grid[0] * self.grid[1]

    @property
    def size(self) -> tuple[int, int]:
        return (1280, 880) if self.hills > 6 else (800, 480)

    def __str__(self) -> str:
        numerals = "each contour" if self.every == 1 else f"one contour in {self.every}"
        return (
            f"{self.hills} hills, up to {self.hollows} of them hollow, with numerals on "
            f"{numerals}. {self.points} lettered points, where a question has any."
        )


LEVELS = (
    Level((2, 1), 0, 1, 2),
    Level((3, 1), 0, 1, 3),
    Level((3, 2), 0, 2, 3),
    Level((3, 2), 1, 2, 3),
    Level((3, 2), 2, 5, 4),
    Level((4, 2), 2, 5, 6),
    Level((4, 3), 3, 5, 9),
    Level((5, 3), 5, 5, 11),
    Level((5, 4), 7, 5, 14),
    Level((6, 5), 9, 5, 16),
)


def landscape(rng: Rng, level: Level) -> list[Loop]:
    loops = relief(rng, level.size, level.grid, level.hollows)
    return sorted(loops, key=lambda loop: -loop.area.area)


def lettered_points(rng: Rng, level: Level, loops: Sequence[Loop], *, walked: bool) -> list[Point]:
    """Points well apart. A walk through them grazes no contour, and no point but its own."""
    points, candidates = list[Point](), stations(rng, loops, feet=not walked)
    survey = Survey([loop.area for loop in loops])

    def follows(at: Point) -> bool:
        leg = walked and bool(points)
        if leg and not level.size[1] / 6 < math.dist(points[-1], at) < 420:
            return False
        if any(math.dist(at, other) < _APART for other in points):
            return False
        if not leg:
            return True
        clear = all(_clear(points[-1], at, *leg) for leg in pairwise(points))
        return clear and survey.is_plain(points[-1], at)

    while len(points) < level.points:
        onward = next(filter(follows, (rng.choice(candidates) for _ in range(120))), None)
        points = [*points, onward] if onward else points[: -rng.integer(1, 4)]
    return points


def _clear(*corners: Point) -> bool:
    """Whether a leg and an earlier one keep off each other's ends, and meet only at wide angles."""
    start, end, one, other = (complex(*corner) for corner in corners)
    if min(distance(one, start, end), distance(end, one, other)) < 40:
        return False
    turn = (end - start) / (other - one)
    if abs(turn.imag) > abs(turn) / 2:
        return True
    if other == start:
        return turn.real > 0
    return not (_parts(start, end, one, other) and _parts(one, other, start, end))


def _parts(start: complex, end: complex, one: complex, other: complex) -> bool:
    """Whether a line has two points on opposite sides."""
    return ((one - start) / (end - start)).imag * ((other - start) / (end - start)).imag <= 0


def mapped(
    level: Level,
    loops: Sequence[Loop],
    heights: range,
    points: Sequence[Point] = (),
    *,
    walked: bool = False,
) -> ContourMap:
    """`heights` starts at that of the outermost contours, and steps by the interval."""
    base, step = heights.start, heights.step
    contours = [Contour(base + step * loop.height, loop.hollow, loop.area) for loop in loops]
    spots = {LETTERS[i]: Station(floor_at(contours, step, at), at) for i, at in enumerate(points)}
    return ContourMap(contours, step, spots, walked, size=level.size, every=level.every)


def read_contours(sight: Sight) -> ContourMap:
    """Heights are counted inwards, contour by contour, and every numeral must agree with them."""
    interval, seen = int(sight.one("interval").number), sight.all("contour")
    areas = sorted((Polygon(line.outlines[0]) for line in seen), key=lambda area: -area.area)

    def line_at(point: Point) -> int:
        near = (i for i, a in enumerate(areas) if a.exterior.distance(shapely.Point(point)) < 4)
        return only(near, "contour under a mark")

    hollows = {line_at(ticks.outlines[0][0]) for ticks in sight.all("ticks")}
    steps, floors = list[int](), list[int]()
    for i, area in enumerate(areas):
        outside = next((floors[j] for j in range(i - 1, -1, -1) if areas[j].contains(area)), -1)
        steps.append(outside if i in hollows else outside + 1)
        floors.append(steps[i] - (i in hollows))
    numerals = sight.all("height")
    bases = {n.number - interval * steps[line_at(n.center)] for n in numerals}
    base = int(only(bases, "height of the outermost contours"))
    contours = [Contour(base + interval * steps[i], i in hollows, a) for i, a in enumerate(areas)]
    dots, letters = sight.all("point"), sight.all("letter")
    if len(dots) != len(letters) or len({dot.paint for dot in dots}) > 1:
        raise Unreadable("a letter lacks its dot")
    places = {letter.text: letter.nearest(dots).center for letter in letters}
    points = {k: Station(floor_at(contours, interval, at), at) for k, at in sorted(places.items())}
    for walk in sight.all("walk"):
        corners = zip(walk.outlines[0], points.values(), strict=True)
        if any(math.dist(corner, spot.at) > 1 for corner, spot in corners):
            raise Unreadable("the walk does not join the points in turn")
    return ContourMap(contours, interval, points, bool(sight.all("walk")))
