"""Dimension marks, singly or in chains with extension lines, and their reread."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Evidence, Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

UNKNOWN = "x"
# Each design's line ends, and whether its number breaks the line or stands beside it.
_DESIGNS = {"broken": ("arrow", True), "unbroken": ("arrow", False), "architect": ("slash", False)}
_TEXT, _OVERRUN = 15, 7  # px: a number's height, and how far an extension line passes its mark


class Span(NamedTuple):
    """A mark between two stations. One of no given length is printed as x."""

    start: int
    end: int
    length: int | None


@dataclass(frozen=True)
class Chain:
    """Marks along one axis, which are just enough to fix its stations: the lines that they join.

    `drawn` has each station's place in the picture, from 0 to 1, which need not be to scale.
    """

    spans: tuple[Span, ...]
    drawn: tuple[float, ...] = unseen(())

    def measuring(self, gaps: Sequence[int]) -> "Chain":
        """The same marks, on stations that are so far apart."""
        spans = (Span(start, end, sum(gaps[start:end])) for start, end, _ in self.spans)
        return Chain(tuple(spans), self.drawn)

    def places(self, unknown: int = 0) -> list[int]:
        """Each station's distance from the first, given the length of the mark x."""
        lengths = [unknown if span.length is None else span.length for span in self.spans]
        return [sum(map(math.prod, zip(way, lengths, strict=True))) for way in self._ways]

    def working(self, start: int, end: int) -> str:
        """How the marks give the distance between two stations, as in "17 − 5 = 12"."""
        low, high = sorted((start, end))
        ways = zip(self._ways[low], self._ways[high], self.spans, strict=True)
        terms = [(to - since, span.length or UNKNOWN) for since, to, span in ways if to != since]
        added, taken = ([str(size) for way, size in terms if way == sign] for sign in (1, -1))
        written, places = " − ".join([" + ".join(added) or "0", *taken]), self.places()
        settled = len(terms) < 2 or UNKNOWN in written
        return written if settled else f"{written} = {places[high] - places[low]}"

    @cached_property
    def _ways(self) -> list[list[int]]:
        """For each station, the marks that lead to it from the first: 1 forwards, −1 backwards."""
        ways = {0: [0] * len(self.spans)}
        for _ in self.spans:
            for index, (start, end, _) in enumerate(self.spans):
                for here, there, sign in ((start, end, 1), (end, start, -1)):
                    if here in ways and there not in ways:
                        ways[there] = [*ways[here][:index], sign, *ways[here][index + 1 :]]
        if sorted(ways) != [*range(len(self.spans) + 1)]:
            raise ValueError("the marks do not fix every station")
        return [ways[station] for station in sorted(ways)]


def random_chain(rng: Rng, gaps: Sequence[int], reach: int) -> Chain:
    """Marks over up to `reach` gaps each, which are drawn too loosely for any ruler to tell."""
    joined, spans = [*range(len(gaps) + 1)], []
    for start, end in rng.shuffled(p for p in combinations(joined, 2) if p[1] - p[0] <= reach):
        if (old := joined[start]) != (new := joined[end]):
            joined = [new if group == old else group for group in joined]
            spans.append(Span(start, end, None))
    drawn = [0, *accumulate(14 + gap / 2 + rng.uniform(0, 4.5) for gap in gaps)]
    shares = tuple(round(place / drawn[-1], 3) for place in drawn)
    return Chain(tuple(sorted(spans)), shares).measuring(gaps)


def dimension_role(name: str = "*") -> str:
    """Of a mark, which holds its `line` and its `value`. Those of a chain are "name-index"."""
    return f"**/dimension[{name}]"


EVIDENCE: tuple[Evidence, ...] = (
    Legible(f"{dimension_role()}/value"),
    Shown(f"{dimension_role()}/line", share=0.2),
)


def extension(theme: Theme, start: Point, end: Point) -> Node:
    pen = Stroke(theme.palette.ink.mix(theme.palette.surface, 0.3), 1.1)
    return Shape(Path.line(start, end), stroke=pen)


def dimension(theme: Theme, start: Point, end: Point, words: str, share: float = 0.5) -> Node:
    """A mark with its words `share` of the way along: on it, or on its left as it runs."""
    page, length = theme.palette, math.dist(start, end)
    ending, breaks = _DESIGNS[theme.pick("dimensions.design", list(_DESIGNS))]
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tip: Node = Shape(Path.polygon([(0, 0), (11, -3.8), (11, 3.8)]), fill=page.ink)
    if ending == "slash":
        tip = Shape(Path.line((-5, 5), (5, -5)), stroke=Stroke(page.ink, 2.4))
    angle, text = math.degrees(math.atan2(dy, dx)), theme.text(words, _TEXT)
    box = (text.reach or Box(0, 0, 0, 0)).grown(3)
    aside = 0 if breaks else 2 + (box.width * abs(dy) + box.height * abs(dx)) / 2
    x, y = start[0] + dx * length * share + dy * aside, start[1] + dy * length * share - dx * aside
    patch = Shape(rectangle(box), fill=page.surface)
    return Group(
        Shape(Path.line(start, end), stroke=Stroke(page.ink, 1.4)).named("line"),
        tip.rotate(angle).translate(*start),
        tip.rotate(angle + 180).translate(*end),
        Group(patch, text.named("value")).translate(x - box.center[0], y - box.center[1]),
    )


def chain_marks(
    theme: Theme, name: str, spans: Sequence[Span], feet: Sequence[Point], along: int, edge: float
) -> Iterator[Node]:
    """Marks `along` x (0) or y (1), in lanes beyond `edge`. Extension lines start at `feet`."""
    pitch = math.copysign(47 if along else 37, edge - feet[0][1 - along])
    lanes: dict[Span, int] = {}
    for span in sorted(spans, key=lambda span: span.end - span.start):
        taken = {n for other, n in lanes.items() if other.start < span.end > span.start < other.end}
        lanes[span] = min(set(range(1, len(spans) + 1)) - taken)

    def at(station: int, lane: float) -> Point:
        out = edge + pitch * lane
        return (out, feet[station][1]) if along else (feet[station][0], out)

    for station, foot in enumerate(feet):
        if used := [lane for span, lane in lanes.items() if station in span[:2]]:
            far = at(station, max(used) + _OVERRUN / abs(pitch))
            yield extension(theme, foot, far).named(f"extension[{name}-{station}]")
    for index, span in enumerate(spans):
        # The number stands between two stations, where no extension line can cross it.
        places = [foot[along] for foot in feet[span.start : span.end + 1]]
        middles = (
            (sum(gap) / 2 - places[0]) / (places[-1] - places[0]) for gap in pairwise(places)
        )
        share = min(middles, key=lambda middle: abs(middle - 0.5))
        ends = at(span.start, lanes[span]), at(span.end, lanes[span])
        mark = dimension(theme, *ends, str(span.length or UNKNOWN), share)
        yield mark.named(f"dimension[{name}-{index}]")


class Measure(NamedTuple):
    """A mark as it is seen."""

    start: Point
    end: Point
    length: int | None

    def runs_along(self, along: int) -> bool:
        return abs(self.start[1 - along] - self.end[1 - along]) < 0.5


def read_dimensions(sight: Sight) -> list[Measure]:
    """Each number belongs to the nearest line, and each line ends on two extension lines."""
    lines, measures = sight.all("dimension/line"), []
    guides = shapely.MultiLineString([line.outlines[0] for line in sight.all("extension")])
    tracks = [shapely.LineString(line.outlines[0]) for line in lines]
    for value in sight.all("dimension/value"):
        track = min(tracks, key=shapely.Point(value.center).distance)
        start, end = ((x, y) for x, y in track.coords)
        if track.distance(value.shape) > 16:
            raise Unreadable(f"{value} is beside no line")
        if not all(guides.distance(shapely.Point(tip)) < 1 for tip in (start, end)):
            raise Unreadable(f"the mark {value.text} does not end on extension lines")
        measures.append(Measure(start, end, None if value.text == UNKNOWN else int(value.number)))
    if len(measures) != len(lines):
        raise Unreadable("a dimension line has no number")
    return measures


def station_at(place: float, stations: Sequence[float]) -> int:
    return only(
        (i for i, station in enumerate(stations) if abs(station - place) < 1.5), "line there"
    )


def read_chain(measures: Sequence[Measure], stations: Sequence[float], along: int) -> Chain:
    """The marks along x (0) or y (1), between stations at some places."""
    spans = []
    for start, end, length in (mark for mark in measures if mark.runs_along(along)):
        low, high = sorted(station_at(tip[along], stations) for tip in (start, end))
        spans.append(Span(low, high, length))
    return Chain(tuple(sorted(spans, key=lambda span: span[:2])))
