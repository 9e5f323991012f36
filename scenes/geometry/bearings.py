"""A route with a north line at its start and an angle at each turn, drawn off scale."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from scenegraph import Box, Node, Path, Point, Shape, Stroke, polar
from scenes.geometry.exercise import captioned, distance_to
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.meaning.plane import bearing, signed
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

NAMES = ascii_uppercase[:13]  # stopping short of N, which is north
_ERRORS = (*range(-12, -4), *range(5, 13))  # degrees between a leg's true and drawn directions
_ARC, _RAY, _ROOM = 30, 88, 112  # px: an arc's radius, a guide's length, and the room round a turn


class Turn(NamedTuple):
    """The angle from a line to the leg that leaves a point. Clockwise is positive."""

    origin: str  # "north"; "back", along the leg that arrives; or "ahead", along it produced
    degrees: int


def _toward(point: Point, heading: float, distance: float) -> Point:
    dx, dy = polar(distance, heading - 90)
    return point[0] + dx, point[1] + dy


def reference(origin: str, arriving: float) -> float:
    """The bearing of the line that an angle starts from, given that of the leg that arrives."""
    return {"north": 0, "back": arriving + 180, "ahead": arriving}[origin] % 360


@dataclass(frozen=True)
class Route:
    """Each point but the last has a turn. `drawn` has the points' places on the page."""

    turns: tuple[Turn, ...]
    drawn: tuple[Point, ...] = unseen(())

    @staticmethod
    def point(name: str = "*") -> str:
        return f"**/point[{name}]"

    @staticmethod
    def angle(name: str = "*") -> str:
        return f"**/angle[{name}]"

    def notes(self) -> Notes:
        writing = Legible((self.angle(), "**/label[*]", "**/north_letter"))
        lines = Shown((self.point(), "**/arc[*]", "**/route", "**/guide[*]"), share=0.3)
        return Notes(
            evidence=[writing, lines], render_map={"points_px": Each(CenterOf(self.point()))}
        )

    def draw(self, theme: Theme) -> Node:
        page, labeller, points = theme.palette, Labeller(), self.drawn
        design = theme.pick("bearings.design", ("textbook", "chart", "survey"))
        ink = page.accent if design == "chart" else page.ink
        route = Shape(Path.polyline(points), stroke=Stroke(ink, theme.line_width + 1, join="round"))
        fine = Stroke(page.ink, 1.6, cap="round", join="round")
        head = theme.pick("bearings.head", HEADS)
        labeller.avoid_line(points)
        labeller.rivals(*points)
        legs = [bearing(*leg) for leg in pairwise(points)]
        under, over, corners = list[Node](), list[Node](), []
        for name, point, turn, arriving, leaving in zip(
            NAMES, points, self.turns, [0, *legs], legs, strict=False
        ):
            start = reference(turn.origin, arriving)
            sweep, end = signed(leaving - start), _toward(point, start, _RAY)
            if design != "survey":
                wedge = Path.sector(_ARC, start - 90, sweep, center=point)
                under.append(Shape(wedge, fill=page.accent.mix(page.surface, 0.7)))
            arc = Path.arc(_ARC, start - 90, sweep, point)
            under.append(Shape(arc, stroke=fine).named(f"arc[{name}]"))
            if turn.origin == "north":
                arrow, letter = Arrow(page.ink, 1.8, head), theme.text("N", 16, bold=True)
                under.append(arrow.straight(point, end).named(f"guide[{name}]"))
                over.append(letter.translate(end[0], end[1] - 16).named("north_letter"))
                labeller.avoid(over[-1], Box(*end, *end).grown(5, 10))
            elif turn.origin == "ahead":
                dashed = Stroke(page.ink, 1.6, dash=(8, 5))
                under.append(Shape(Path.line(point, end), stroke=dashed).named(f"guide[{name}]"))
            labeller.avoid_line((point, end))
            labeller.avoid_line(arc.flattened(1)[0])
            corners.append((name, point, start - 90, sweep, abs(turn.degrees)))
        for name, point, start, sweep, degrees in corners:
            label = labeller.in_angle(theme.text(f"{degrees}°", 14), point, start, sweep, _ARC + 4)
            over.append(label.named(f"angle[{name}]"))
        bisectors = [start + sweep / 2 for _, _, start, sweep, _ in corners]
        over += _stations(theme, labeller, points, bisectors, square=design == "survey")
        return captioned(theme, "Not to scale.", *under, route.named("route"), *over)


def _stations(
    theme: Theme,
    labeller: Labeller,
    points: Sequence[Point],
    bisectors: Sequence[float],
    *,
    square: bool,
) -> Iterator[Node]:
    """Each letter is opposite its angle, and the last is beyond the route's end."""
    dot = Shape(Path.rect(-5, -5, 10, 10) if square else Path.circle(5.5), fill=theme.palette.ink)
    ways = [*(bisector + 180 for bisector in bisectors), bearing(*points[-2:]) - 90]
    for name, point, way in zip(NAMES, points, ways, strict=False):
        yield dot.translate(*point).named(f"point[{name}]")
        letter = labeller.place(theme.text(name, 16, bold=True), point, 13, way)
        yield letter.named(f"label[{name}]")


class Level(NamedTuple):
    legs: int
    size: tuple[int, int]  # px within which the route stays
    origins: tuple[str, ...] = ("back", "back", "ahead")

    def __str__(self) -> str:
        kinds = {"back": "between legs", "ahead": "from legs produced"}
        marked = " or ".join(words for origin, words in kinds.items() if origin in self.origins)
        return f"{self.legs} legs, with angles {marked}."


def _wander(rng: Draw, level: Level) -> list[Point]:
    """Points that each have room for their marks, with a plain bend at every one."""
    while True:
        x, y = (round(rng.uniform(0, extent), 1) for extent in level.size)
        points, heading = [(x, y)], 0.0
        for _ in range(12 * level.legs):
            onward = heading + rng.choice((-1, 1)) * rng.uniform(48, 132)
            x, y = _toward(points[-1], onward, rng.uniform(195, 250))
            new = round(x, 1), round(y, 1)
            if (
                0 <= x <= level.size[0]
                and 0 <= y <= level.size[1]
                and all(math.dist(new, point) > 175 for point in points)
                and all(distance_to(new, *leg) > _ROOM for leg in pairwise(points))
                and all(distance_to(point, points[-1], new) > _ROOM for point in points[:-1])
                and distance_to(_toward(points[0], 0, _RAY + 16), points[-1], new) > 40
            ):
                points.append(new)
                heading = onward
            if len(points) > level.legs:
                return points


def random_route(rng: Draw, level: Level) -> Route:
    points = _wander(rng, level)
    origins = ["north", *(rng.choice(level.origins) for _ in range(level.legs - 1))]
    errors = [*(rng.choice(_ERRORS) for _ in origins[1:]), rng.decide(_ERRORS)]
    drawn = (round(bearing(*leg)) for leg in pairwise(points))
    true = [heading + error for heading, error in zip(drawn, errors, strict=True)]
    turns = (
        Turn(origin, round(signed(leaving - reference(origin, arriving))))
        for origin, (arriving, leaving) in zip(origins, pairwise([0, *true]), strict=True)
    )
    return Route(tuple(turns), tuple(points))


def read_route(sight: Sight) -> Route:
    """An arc joins the leg that leaves a point to one other line, and has the nearest number."""
    dots, track = sight.all("point"), only(sight.one("route").outlines, "route")
    named = {label.text: label.nearest(dots).center for label in sight.all("label")}
    points = [named[name] for name in sorted(named)]
    visited = len(points) == len(track) and max(map(math.dist, points, track)) < 1
    if "".join(sorted(named)) != NAMES[: len(track)] or not visited:
        raise Unreadable("the route does not pass its points in the order of their letters")
    arcs, turns = sight.all("arc"), []
    numbers = {number.nearest(arcs): number.text for number in sight.all("angle")}
    for index, (point, onward) in enumerate(pairwise(points)):
        arc = only((arc for arc in arcs if math.dist(arc.center, point) < 45), "arc at a turn")
        leaving, curve = bearing(point, onward), arc.outlines[0]
        ends = (signed(leaving - bearing(point, end)) for end in (curve[0], curve[-1]))
        sweep = only((angle for angle in ends if abs(angle) > 1), "free end of an arc")
        lines = _lines_at(sight, point, points[index - 1] if index else None)
        starts = (name for name, way in lines if abs(signed(leaving - sweep - way)) < 1)
        origin = only(starts, "line")
        if not (match := re.fullmatch(r"(\d+)°", numbers.get(arc, ""))):
            raise Unreadable(f"{arc} has no number")
        turns.append(Turn(origin, int(math.copysign(int(match[1]), sweep))))
    return Route(tuple(turns))


def _lines_at(sight: Sight, point: Point, before: Point | None) -> Iterator[tuple[str, float]]:
    """The lines from which an angle at a point could start, and their directions."""
    if before:
        yield "back", bearing(point, before)
    for guide in sight.all("guide"):
        start, end = guide.outlines[0]
        if math.dist(start, point) < 1:
            way, letter = bearing(start, end), sight.one("north_letter")
            if letter.text == "N" and math.dist(letter.center, end) < 35 and not guide.dashes:
                yield "north", way
            elif before and abs(signed(way - bearing(before, point))) < 1:
                yield "ahead", way
