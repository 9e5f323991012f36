"""A closed track of stops, with tokens on some of them or a number on each."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import shapely

from scenegraph import Node, Path, Shape, Stroke, polar
from scenes.puzzles.panels import framed
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

TOKENS = ("triangle", "square", "star", "cross", "hexagon", "arrow")
_BY_CORNERS = dict(zip((3, 4, 10, 12, 6, 7), TOKENS, strict=True))
_ROOM = 105, 196  # px from the middle to the farthest stop, at least and at most


@cache
def _outline(token: str) -> Path:
    if token == "cross":
        return Path.from_svg("M-5 -15 h10 v10 h10 v10 h-10 v10 h-10 v-10 h-10 v-10 h10 Z")
    if token == "arrow":
        return Path.from_svg("M0 -17 L15 0 H6 V15 H-6 V0 H-15 Z")
    radii = {"triangle": [18] * 3, "square": [17] * 4, "star": [19, 8] * 5, "hexagon": [15] * 6}
    start, step = -45 if token == "square" else -90, 360 / len(radii[token])
    return Path.polygon(polar(radius, start + step * i) for i, radius in enumerate(radii[token]))


def landmarks(course: Sequence[complex]) -> list[int]:
    """The stops from which the bends sort first: one, unless a turn maps the track to itself."""
    legs = [stop - course[index - 1] for index, stop in enumerate(course)]
    bends = [round(cmath.phase(leg / legs[index - 1])) for index, leg in enumerate(legs)]
    views = [bends[start:] + bends[:start] for start in range(len(bends))]
    first = min(views)
    return [start for start, view in enumerate(views) if view == first]


@dataclass(frozen=True)
class Track:
    """Stops are counted from 0, clockwise from the one that `landmarks` gives."""

    stops: int
    tokens: tuple[int, ...]  # the stop of each of the first TOKENS; with none, stops are numbered
    course: tuple[complex, ...] = unseen(())  # the stops, a unit apart, about the origin
    turn: int = unseen(0)  # degrees

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.tokens))} of {self.stops}"

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        reach = max(map(abs, self.course))
        spin = cmath.rect(min(max(46 * reach, _ROOM[0]), _ROOM[1]) / reach, math.radians(self.turn))
        points = [((spin * stop).real, (spin * stop).imag) for stop in self.course]
        rail = Stroke(page.rule, theme.pick("track.width", (2.5, 4, 7)), join="round")
        size = 6 if self.tokens else 15
        stops = Path.joined(Path.circle(size, point) for point in points)
        parts: list[Node] = [
            Shape(Path.polygon(points), stroke=rail).named("rail"),
            Shape(stops, fill=page.surface, stroke=Stroke(page.ink, 1.4)).named("stops"),
        ]
        fill = getattr(page, theme.pick("track.tokens", ("ink", "accent")))
        for token, stop in zip(TOKENS, self.tokens, strict=False):
            shape = Shape(_outline(token), fill=fill, stroke=Stroke(page.surface, 1.2))
            parts.append(shape.translate(*points[stop]).named(f"token[{token}]"))
        for stop, point in enumerate(() if self.tokens else points):
            number = theme.text(str(stop + 1), 12).translate(*point)
            parts.append(number.named(f"number[{stop + 1}]"))
        return framed(2 * abs(spin) * reach + 32, *parts)


def read_track(sight: Sight) -> Track:
    """Follows the rail clockwise, counting the stops on it."""
    rail = shapely.LinearRing(only(sight.one("rail").outlines, "rail"))
    rail = rail if rail.is_ccw else rail.reverse()  # with y down, this is clockwise
    stops = [shapely.Polygon(outline).centroid for outline in sight.one("stops").outlines]
    stops.sort(key=rail.project)
    first = only(landmarks([complex(stop.x, stop.y) for stop in stops]), "first stop")
    stops = stops[first:] + stops[:first]

    def stop_of(thing: Sight) -> int:
        return int(shapely.distance(stops, shapely.Point(thing.center)).argmin())

    numbers = {stop_of(number): number.text for number in sight.all("number")}
    seen = {_BY_CORNERS.get(len(token.outlines[0]) - 1): token for token in sight.all("token")}
    if seen.keys() != {*TOKENS[: len(seen)]}:
        raise Unreadable("a token is missing")
    if not seen and numbers != {stop: str(stop + 1) for stop in range(len(stops))}:
        raise Unreadable("the stops are not numbered in order")
    return Track(len(stops), tuple(stop_of(seen[token]) for token in TOKENS[: len(seen)]))
