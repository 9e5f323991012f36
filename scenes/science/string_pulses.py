"""Pulses that travel along a string at one square a second, and perhaps a later picture of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from scenegraph import Color, Group, Node, Path, Shape, Stroke, column
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.science.ruled_strip import NUMERALS, SIDE, Ruling, at, read_ruling, strip
from scenes.style.rng import Rng
from scenes.style.theme import Theme

FIXED, ENDLESS, FREE = -1, 0, 1  # what an end multiplies a reflected height by
TALLEST, LATER_REACH = 4, 6  # squares: of a pulse, and of the later picture
_CAPTIONS = ("At t = 0", "Later")


class Pulse(NamedTuple):
    start: int
    heights: tuple[int, ...]  # on each grid line from `start`; none is 0
    direction: int  # 1 to the right


@dataclass(frozen=True)
class PulsedString:
    length: int
    pulses: tuple[Pulse, ...]
    ends: tuple[int, int] = (ENDLESS, ENDLESS)
    later: tuple[int, ...] = ()  # the height on every grid line, in a second picture

    @staticmethod
    def of(facts: Mapping[str, Any]) -> "PulsedString":
        pulses = tuple(Pulse(*pulse) for pulse in facts["pulses"])
        return PulsedString(facts["length"], pulses, tuple(facts["ends"]))

    def arrivals(self, time: int) -> dict[int, list[tuple[int, int]]]:
        """For each x, the parts of pulses that are there: where each began, and its height now."""
        found: dict[int, list[tuple[int, int]]] = {}
        for start, heights, direction in self.pulses:
            for origin, initial in enumerate(heights, start):
                x, height = origin + direction * time, initial
                while not 0 <= x <= self.length:
                    height *= self.ends[x > 0]
                    x = -x if x < 0 else 2 * self.length - x
                if x in (0, self.length):  # it coincides with its own reflection
                    height *= 1 + self.ends[x > 0]
                if height:
                    found.setdefault(x, []).append((origin, height))
        return found

    def shape(self, time: int) -> tuple[int, ...]:
        heights = [0] * (self.length + 1)
        for x, parts in self.arrivals(time).items():
            for _, height in parts:
                heights[x] += height
        return tuple(heights)

    def history(self, place: int, time: int) -> list[int]:
        """The height at an inner x, each second from 0. What arrives is traced to its start."""
        origins = {
            (x, direction): height
            for start, heights, direction in self.pulses
            for x, height in enumerate(heights, start)
        }
        found = [0] * (time + 1)
        for direction in (-1, 1):
            x, way, sign = place, direction, 1
            for second in range(time + 1):
                found[second] += sign * origins.get((x, way), 0)
                x -= way
                if x in (0, self.length):
                    way, sign = -way, sign * self.ends[x > 0]
        return found

    def notes(self) -> Notes:
        pulses = [[start, [*heights], direction] for start, heights, direction in self.pulses]
        facts = {"pulses": pulses, "ends": [*self.ends], "later": [*self.later]}
        evidence = NUMERALS, Legible("**/caption"), Shown("**/arrow[*]")
        return Notes(evidence=evidence, facts={"length": self.length, **facts})

    def draw(self, theme: Theme) -> Node:
        first = self._snapshot(theme, self.shape(0), TALLEST + 1, 0, *self._arrows(theme))
        if not self.later:
            return first
        return column([first, self._snapshot(theme, self.later, LATER_REACH, 1)], gap=8)

    def _snapshot(
        self, theme: Theme, heights: tuple[int, ...], reach: int, index: int, *arrows: Node
    ) -> Node:
        page, corners = theme.palette, [at(x, y) for x, y in enumerate(heights)]
        design = theme.pick("string_pulses.design", ("line", "shaded", "beads"))
        pen, trim = Stroke(page.accent, theme.line_width + 1.6, join="round"), list[Node]()
        if design == "shaded":
            area = Path.polygon([at(0, 0), *corners, at(self.length, 0)])
            trim.append(Shape(area, fill=page.accent.faded(0.18)))
        elif design == "beads":
            beads = Path.joined(Path.circle(4, corner) for corner in corners)
            trim.append(Shape(beads, fill=page.accent))
        string = Shape(Path.polyline(corners), stroke=pen).named("string")
        caption = theme.text(_CAPTIONS[index], 14, bold=True)
        caption = caption.translate(*at(self.length / 2, reach + 0.7))
        parts = *trim, *self._ends(theme, heights, reach), string, *arrows, caption.named("caption")
        return strip(theme, self.length, reach, *parts).named(f"snapshot[{index}]")

    def _arrows(self, theme: Theme) -> Iterator[Node]:
        pen = Arrow(theme.palette.ink, 2.6, theme.pick("string_pulses.head", HEADS), size=13)
        for index, (start, heights, direction) in enumerate(self.pulses):
            x, crest = start + (len(heights) - 1) / 2, max(heights, key=abs)
            y = crest + (0.55 if crest > 0 else -0.55)
            arrow = pen.straight(at(x - 0.9 * direction, y), at(x + 0.9 * direction, y))
            yield arrow.named(f"arrow[{index}]")

    def _ends(self, theme: Theme, heights: tuple[int, ...], reach: int) -> Iterator[Node]:
        page, top = theme.palette, reach * SIDE
        pen = Stroke(page.ink, 3)
        for x, outward, end in zip((0, self.length), (-1, 1), self.ends, strict=True):
            post = Shape(Path.line((0, -top), (0, top)), stroke=pen)
            if end == FIXED:
                ys = range(-top, top - 11, 12)
                hatch = (Path.line((0, y), (12 * outward, y + 12)) for y in ys)
                wall = Group(post, Shape(Path.joined(hatch), stroke=Stroke(page.ink, 1.4)))
                yield wall.translate(*at(x, 0)).named(f"wall[{x}]")
            elif end == FREE:
                ring = Shape(Path.ellipse(11, 6, at(0, heights[x])), fill=page.surface, stroke=pen)
                yield Group(post, ring).translate(*at(x, 0)).named(f"ring[{x}]")


class Level(NamedTuple):
    length: int
    pulses: int
    width: int  # the most grid lines on which a pulse is off the axis
    ends: str
    latest: int  # seconds
    points: int

    def __str__(self) -> str:
        ends = {"endless": "no ends", "both": "a fixed end and a free one"}
        return (
            f"{self.pulses} pulses on {self.length} squares with "
            f"{ends.get(self.ends, self.ends + ' ends')}, for up to {self.latest} s; "
            f"up to {self.points} points where displacements are asked for."
        )


def hump(rng: Rng, width: int) -> tuple[int, ...]:
    """A pulse with one hump, up or down."""
    sizes = sorted(rng.integer(1, TALLEST) for _ in range(width))
    rising, sign = rng.sample(range(width), rng.integer(0, width)), rng.choice((1, -1))
    order = sorted(range(width), key=lambda place: place if place in rising else 2 * width - place)
    return tuple(sign * sizes[place] for place in order)


def plucked(rng: Rng, level: Level) -> PulsedString:
    """Pulses have at least a square of level string between them."""
    widths = [rng.integer(level.width - 1, level.width) for _ in range(level.pulses)]
    while (spare := level.length - 1 - sum(widths) - 2 * level.pulses) < 0:
        widths[widths.index(max(widths))] -= 1
    shifts = sorted(rng.integer(0, spare) for _ in widths)
    ways = rng.shuffled((-1) ** index for index in range(level.pulses))
    pulses = tuple(
        Pulse(2 + shift + sum(widths[:index]) + 2 * index, hump(rng, widths[index]), way)
        for index, (shift, way) in enumerate(zip(shifts, ways, strict=True))
    )
    ends = {"endless": (ENDLESS, ENDLESS), "fixed": (FIXED, FIXED), "free": (FREE, FREE)}
    mixed = rng.choice(((FIXED, FREE), (FREE, FIXED)))
    return PulsedString(level.length, pulses, ends.get(level.ends, mixed))


def _heights(snapshot: Sight, ruling: Ruling) -> tuple[int, ...]:
    string, paper = snapshot.one("string"), snapshot.fill
    for line in (string, *snapshot.all("arrow")):
        ink = line.stroke
        if not (isinstance(ink, Color) and isinstance(paper, Color) and ink.contrast(paper) > 2):
            raise Unreadable(f"{line} does not stand out from the paper")
    corners = dict(map(ruling.crossing, string.outlines[0]))
    if [*corners] != [*range(ruling.length + 1)]:
        raise Unreadable("the string does not span the grid")
    return tuple(corners.values())


def read_string(sight: Sight) -> PulsedString:
    """A pulse is a stretch that is off the axis. It moves as the arrow over or under it points."""
    first, *others = snapshots = sight.all("snapshot")
    if tuple(snapshot.one("caption").text for snapshot in snapshots) != _CAPTIONS[: len(snapshots)]:
        raise Unreadable("the captions do not say which picture is first")
    ruling, pulses = read_ruling(first), []
    heights = _heights(first, ruling)
    arrows = {arrow: ruling.place(arrow.center)[0] for arrow in first.all("arrow")}
    for raised, run in groupby(range(len(heights)), key=lambda x: heights[x] != 0):
        xs = [*run]
        if raised:
            over = (arrow for arrow, x in arrows.items() if xs[0] - 0.5 < x < xs[-1] + 0.5)
            arrow = only(over, "arrow for a pulse")
            direction = 1 if arrow.marks[-1].center[0] > arrow.center[0] else -1
            pulses.append(Pulse(xs[0], heights[xs[0] : xs[-1] + 1], direction))
    ends = [ENDLESS, ENDLESS]
    for kind, end in (("wall", FIXED), ("ring", FREE)):
        for fitting in first.all(kind):
            ends[ruling.place(fitting.center)[0] > 1] = end
    later = _heights(others[0], read_ruling(others[0])) if others else ()
    return PulsedString(ruling.length, tuple(pulses), (ends[0], ends[1]), later)
