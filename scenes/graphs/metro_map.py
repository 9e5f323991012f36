"""A schematic metro map, whose lines run at multiples of 45° and differ in pattern and colour."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import shapely

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke, column, row
from scenes.graphs.layout import Pair, Size
from scenes.graphs.routes import Route, routes
from scenes.meaning.notes import Notes
from scenes.parts import diagram, series
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

Aboard = tuple[str, int]  # a station, and the index of a line

_PITCH, _MARGIN = 128, (100, 48)  # px: between stations, and round the outer ones
_KEY_ROW, _HALT = 34, 5.5  # px: a row of the key, and the radius of an unnamed station
_PATTERNS = ("solid", "hollow", "dashed", "thin", "dotted", "railway", "tied")


@dataclass(frozen=True)
class Metro:
    """A line is its stations, from the end that is further left, or else higher.

    `halts` gives, for each line, the unnamed stations between each of those and the next.
    The key may give each line's `minutes` from one station to the next, and those for a `change`.
    """

    lines: tuple[tuple[str, ...], ...]
    halts: tuple[tuple[int, ...], ...]
    minutes: tuple[int, ...] = ()
    change: int = 0
    cells: Mapping[str, Pair] = unseen(None)
    sides: Mapping[Pair, int] = unseen(None)  # where each cell's name goes, in degrees
    grid: Size = unseen(None)

    KEY = "**/key"

    @staticmethod
    def route(line: int) -> str:
        return f"**/route[{line}]"

    @cached_property
    def serving(self) -> dict[str, list[int]]:
        """The lines that call at each station."""
        found: dict[str, list[int]] = {}
        for line, stations in enumerate(self.lines):
            for station in stations:
                found.setdefault(station, []).append(line)
        return found

    def stops(self, line: int, one: str, other: str) -> int:
        """How many are made in riding a line between two stations."""
        low, high = sorted(map(self.lines[line].index, (one, other)))
        return high - low + sum(self.halts[line][low:high])

    def unnamed(self, line: int) -> dict[str, tuple[str, str, float]]:
        """A line's halts by their keys: the stations on each side, and the share of the way."""
        stretches = zip(pairwise(self.lines[line]), self.halts[line], strict=True)
        return {
            f"{one}-{other}-{halt}": (one, other, (halt + 0.3) / (count + 1.6))
            for (one, other), count in stretches
            for halt in range(1, count + 1)
        }

    def calls(self, line: int) -> list[str]:
        """All a line's stations in order, with the keys of those that have no name."""
        after: dict[str, list[str]] = {station: [] for station in self.lines[line]}
        for halt, (station, _, _) in self.unnamed(line).items():
            after[station].append(halt)
        return [call for station, halts in after.items() for call in (station, *halts)]

    def swapping(self, one: str, other: str) -> "Metro":
        """The same map, on which two stations have each other's names."""
        names = {one: other, other: one}
        lines = tuple(tuple(names.get(name, name) for name in line) for line in self.lines)
        cells = {names.get(name, name): cell for name, cell in self.cells.items()}
        return replace(self, lines=lines, cells=cells)

    def meeting(self, line: int) -> dict[int, str]:
        """The other lines that share a station with one, each with such a station."""
        calls = ((other, name) for name in self.lines[line] for other in self.serving[name])
        return {other: name for other, name in calls if other != line}

    def journeys(self, start: str) -> dict[str, Route[Aboard]]:
        """The quickest to each station, from one that is on a single line."""

        def steps(aboard: Aboard) -> Iterator[tuple[Aboard, int]]:
            station, line = aboard
            place = self.lines[line].index(station)
            for near in self.lines[line][max(0, place - 1) : place + 2]:
                yield (near, line), self.minutes[line] * self.stops(line, station, near)
            for other in self.serving[station]:
                yield (station, other), self.change

        found = routes((start, self.serving[start][0]), steps)
        return {station: route for (station, _), route in reversed(found.items())}

    def notes(self) -> Notes:
        lines, writing = [*map(list, self.lines)], ("**/name[*]", f"{self.KEY}/**/label")
        times = {"minutes": [*self.minutes], "change": self.change}
        return Notes(
            evidence=(Legible(writing), Shown(diagram.NODES)),
            facts={"lines": lines, "halts": [*map(list, self.halts)], **times},
            prompt_keys={"halts": "some"} if any(map(any, self.halts)) else {},
            render_map={"station_points_px": Each(diagram.middle_of(diagram.NODES))},
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("metro_map.design", ("rings", "squares", "beads"))
        key, key_height = self._key(theme)
        width, height = (_PITCH * (n - 1) + 2 * m for n, m in zip(self.grid, _MARGIN, strict=True))
        key_first = theme.pick("metro_map.key", ("above", "below")) == "above"
        top = key_height * key_first
        places = {
            name: (_MARGIN[0] + _PITCH * x, top + _MARGIN[1] + _PITCH * y)
            for name, (x, y) in self.cells.items()
        }
        labeller = Labeller(Box(4, top + 2, width - 4, top + height - 2), margin=6)
        labeller.rivals(*places.values())
        tracks, stations, dot = [], [], _marker(theme, design, 0)
        for line, names in enumerate(self.lines):
            labeller.avoid_line(corners := [places[name] for name in names])
            tracks.append(_track(theme, line, corners).named(f"route[{line}]"))
            for halt, (one, other, share) in self.unnamed(line).items():
                at = complex(*places[one]) * (1 - share) + complex(*places[other]) * share
                stations.append(dot.translate(*diagram.xy(at)).named(f"node[{halt}]"))
        for name, cell in self.cells.items():
            marker = _marker(theme, design, len(self.serving[name]))
            label = labeller.place(theme.text(name, 13), places[name], 18, self.sides[cell])
            stations.append(marker.translate(*places[name]).named(f"node[{name}]"))
            stations.append(label.named(f"name[{name}]"))
        assert key.layout_box
        (x, y), middle = key.layout_box.center, key_height / 2 + (0 if key_first else height)
        band = Path.rect(8, middle - key_height / 2 + 6, width - 16, key_height - 12, 6)
        border = Shape(band, stroke=Stroke(theme.palette.rule, 1.2))
        key = key.translate(width / 2 - x, middle - y).named("key")
        return diagram.panel(theme, (width, height + key_height), *tracks, *stations, border, key)

    def _key(self, theme: Theme) -> tuple[Node, int]:
        """The key, and the height that is kept for it."""
        entries: list[Node] = []
        for line in range(len(self.lines)):
            time = f": {self.minutes[line]} min" if self.minutes else ""
            swatch = _track(theme, line, [(0, 0), (58, 0)]).named("swatch")
            label = theme.text(f"Line {line + 1}{time}", 13).named("label")
            entries.append(row([swatch, label], gap=10).named(f"entry[{line}]"))
        if self.change:
            label = theme.text(f"Each change: {self.change} min", 13).named("label")
            entries.append(Group(label).named("change"))
        across = 3 if self.grid[0] < 8 else 4
        rows = [row(entries[i : i + across], gap=24) for i in range(0, len(entries), across)]
        return column(rows, gap=7), 24 + _KEY_ROW * len(rows)


def _track(theme: Theme, line: int, corners: Sequence[Point]) -> Group:
    color, ground, path = series.colors(theme)[line], theme.palette.surface, Path.polyline(corners)

    def stroked(paint: Color, width: float) -> Node:
        return Shape(path, stroke=Stroke(paint, width, join="round"))

    def spaced(paint: Color, width: float, length: float, period: float) -> Node:
        """Dashes, laid out afresh between each two stations so that none turns a corner."""
        dashes = []
        for start, end in pairwise(complex(*corner) for corner in corners):
            count, heading = round(abs(end - start) / period), (end - start) / abs(end - start)
            for middle in (start + (end - start) * (i + 0.5) / count for i in range(count)):
                ends = (diagram.xy(middle + side * length * heading) for side in (-0.5, 0.5))
                dashes.append(Path.line(*ends))
        return Shape(Path.joined(dashes), stroke=Stroke(paint, width))

    match _PATTERNS[line]:
        case "solid":
            return Group(stroked(color, 9))
        case "hollow":
            return Group(stroked(color, 10), stroked(ground, 4.5))
        case "dashed":
            return Group(stroked(color, 1.5), spaced(color, 9, 19, 29))
        case "thin":
            return Group(stroked(color, 3.5))
        case "dotted":
            return Group(stroked(color, 1.5), spaced(color, 7, 6, 12))
        case "railway":
            return Group(stroked(color, 10), spaced(ground, 5, 13, 27))
        case _:
            return Group(stroked(color, 3), spaced(color, 14, 2.5, 14))


def _marker(theme: Theme, design: str, lines: int) -> Node:
    """For a station on so many lines, or with 0 for a halt."""
    page, (radius, width) = theme.palette, ((_HALT, 1.8), (9, 2.4), (12, 3.5))[lines]
    square = design == "squares" and lines == 2
    outline = Path.rect(-10, -10, 20, 20, 4) if square else Path.circle(radius)
    fill = page.ink if design == "beads" and lines == 1 else page.surface
    disc = Shape(outline, fill=fill, stroke=Stroke(page.ink, width))
    return Group(disc).anchored(middle=(0, 0))


def read_metro(sight: Sight) -> Metro:
    """A line is matched to the key by its paint, and followed from station to station."""
    markers, stations = sight.all("node"), {}
    only({marker.stroke for marker in markers}, "colour of the stations' rims")
    halts = [shapely.Point(small.center) for small in markers if small.box.width < 3 * _HALT]
    markers = [marker for marker in markers if marker.box.width >= 3 * _HALT]
    centers = shapely.points([marker.center for marker in markers])
    for name in sight.all("name"):
        distances = shapely.distance(centers, shapely.box(*name.box))
        nearest, second = sorted(distances)[:2]
        if second < 1.4 * nearest or markers[distances.argmin()] in stations:
            raise Unreadable(f"{name.text} does not plainly name one station")
        stations[markers[distances.argmin()]] = name.text
    if len(stations) < len(markers):
        raise Unreadable("a station has no name")
    lines, between, minutes, tracks = [], [], [], sight.all("route")
    for number, entry in enumerate(sight.all("key/entry"), 1):
        title, _, time = entry.text.partition(": ")
        if title != f"Line {number}":
            raise Unreadable(f"the key has {title!r} in place {number}")
        paint = entry.one("swatch").paint
        track = only((track for track in tracks if track.paint == paint), f"track of {title}")
        course = shapely.LineString(track.outlines[0])
        on_it = (i for i, center in enumerate(centers) if course.distance(center) < 3)
        calls = [markers[i] for i in sorted(on_it, key=lambda i: course.project(centers[i]))]
        (x0, y0), (x1, y1) = calls[0].center, calls[-1].center
        calls = calls[::-1] if (x1 < x0 if abs(x1 - x0) > 3 else y1 < y0) else calls
        lines.append(tuple(stations[marker] for marker in calls))
        stretches = (shapely.LineString([a.center, b.center]) for a, b in pairwise(calls))
        between.append(tuple(int(shapely.dwithin(halts, way, 2).sum()) for way in stretches))
        minutes += [int(time.removesuffix(" min"))] if time else []
    change = sum(int(note.number) for note in sight.all("key/change"))
    return Metro(tuple(lines), tuple(between), tuple(minutes), change)
