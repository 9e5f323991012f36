"""A schematic metro map, whose lines run at multiples of 45° and differ in pattern and colour."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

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
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Aboard = tuple[str, int]  # a station, and the index of a line

_NAMES = """Abbey Acorn Alder Arch Aspen Baker Bank Barn Basin Bay Beech Birch Bridge Brook Canal
Castle Cedar Chalk Cliff Cove Crown Dale Dock Eagle Elm Falcon Farm Ferry Field Flint Forge Forum
Fox Gate Glen Grove Guild Haven Hazel Heath Heron Hill Holly Inlet Ivy Jetty Kiln Lake Larch Lodge
Manor Maple Marsh Mews Mill Moor Oak Opera Orion Park Pier Pine Plaza Priory Quay Raven Ridge Rose
Slate Spire Stone Swan Tower Union Vine Weir Wharf Wren Yard Zoo"""
NAMES = _NAMES.split()
_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_PITCH, _MARGIN = 128, (100, 48)  # px: between stations, and round the outer ones
_KEY_ROW = 34  # px
_PATTERNS = ("solid", "hollow", "dashed", "thin", "dotted", "railway", "tied")


@dataclass(frozen=True)
class Metro:
    """A line is its stations, from the end that is further left, or else higher.

    The key may give each line's `minutes` from one station to the next, and those for a `change`.
    """

    lines: tuple[tuple[str, ...], ...]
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
                yield (near, line), self.minutes[line]
            for other in self.serving[station]:
                yield (station, other), self.change

        found = routes((start, self.serving[start][0]), steps)
        return {station: route for (station, _), route in reversed(found.items())}

    def notes(self) -> Notes:
        lines, writing = [*map(list, self.lines)], ("**/name[*]", f"{self.KEY}/**/label")
        return Notes(
            evidence=(Legible(writing), Shown(diagram.NODES)),
            facts={"lines": lines, "minutes": [*self.minutes], "change": self.change},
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
        tracks, stations = [], []
        for line, names in enumerate(self.lines):
            labeller.avoid_line(corners := [places[name] for name in names])
            tracks.append(_track(theme, line, corners).named(f"route[{line}]"))
        for name, cell in self.cells.items():
            marker = _marker(theme, design, interchange=len(self.serving[name]) > 1)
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


def _marker(theme: Theme, design: str, *, interchange: bool) -> Node:
    page, size = theme.palette, 12 if interchange else 8
    square = design == "squares" and interchange
    outline = Path.rect(-10, -10, 20, 20, 4) if square else Path.circle(size)
    fill = page.ink if design == "beads" and not interchange else page.surface
    disc = Shape(outline, fill=fill, stroke=Stroke(page.ink, 3.5 if interchange else 2.2))
    return Group(disc).anchored(middle=(0, 0))


class Level(NamedTuple):
    grid: Size
    lines: int
    stations: int  # on a line, at most
    legs: int  # of a journey to follow

    def __str__(self) -> str:
        journey = f"directions have {self.legs} legs"
        return f"{self.lines} lines of up to {self.stations} stations each; {journey}."


def laid(rng: Rng, level: Level) -> Metro:
    """A connected map. Lines share no track, and at most two call at a station."""
    while True:
        lines: list[list[Pair]] = []
        for _ in range(20 * level.lines):
            line = _wandering(rng, level, lines)
            meets = not lines or any(cell in other for other in lines for cell in line)
            if meets and len(line) >= max(4, 0.7 * level.stations) and _sides([*lines, line]):
                lines.append(line if line[0] < line[-1] else line[::-1])
            if len(lines) == level.lines:
                sides = _sides(lines)
                names = dict(zip(sides, rng.sample(NAMES, len(sides)), strict=True))
                named = tuple(tuple(map(names.__getitem__, line)) for line in rng.shuffled(lines))
                cells = {name: cell for cell, name in names.items()}
                return Metro(named, cells=cells, sides=sides, grid=level.grid)


def _sides(lines: list[list[Pair]]) -> dict[Pair, int]:
    """A clear side for each station's name, or none at all if some station has no room."""
    used: dict[Pair, set[Pair]] = {cell: set() for line in lines for cell in line}
    for (x0, y0), (x1, y1) in (stretch for line in lines for stretch in pairwise(line)):
        used[x0, y0].add((x1 - x0, y1 - y0))
        used[x1, y1].add((x0 - x1, y0 - y1))
    sides, strips = {}, set()
    for (x, y), ways in sorted(used.items()):
        # Above or below, a name needs three headings. At a corner it needs one, and a strip that
        # the next station may want too.
        clear = [(0, dy) for dy in (-1, 1) if all(way[1] != dy for way in ways)]
        corners = (way for way in product((-1, 1), (-1, 1)) if way not in ways)
        clear += [(dx, dy) for dx, dy in corners if (2 * x + dx, y, dy) not in strips]
        if not clear:
            return {}
        dx, dy = clear[0]
        strips.add((2 * x + dx, y, dy))
        sides[x, y] = 45 * _HEADINGS.index((dx, dy))
    return sides


def _wandering(rng: Rng, level: Level, others: list[list[Pair]]) -> list[Pair]:
    """A line from the map's edge that bends by 45° or, seldom, by 90°, and never crosses itself."""
    (columns, rows), calls = level.grid, Counter(cell for line in others for cell in line)
    # A stretch is known by twice its middle, which a diagonal shares with the one that it crosses.
    taken = {frozenset(stretch) for line in others for stretch in pairwise(line)}
    own: set[Pair] = set()
    cells = product(range(columns), range(rows))
    rim = [(x, y) for x, y in cells if x in (0, columns - 1) or y in (0, rows - 1)]
    line, heading = [rng.choice([cell for cell in rim if not calls[cell]] or rim)], rng.below(8)
    while len(line) < level.stations and calls[line[-1]] < 2:
        (x, y), onward = line[-1], []
        for turn in (0, 0, 0, 1, -1, 1, -1, 2, -2) if len(line) > 1 else range(8):
            dx, dy = _HEADINGS[(heading + turn) % 8]
            cell = x + dx, y + dy
            inside = 0 <= cell[0] < columns and 0 <= cell[1] < rows
            fresh = cell not in line and (2 * x + dx, 2 * y + dy) not in own
            if inside and fresh and calls[cell] < 2 and frozenset((line[-1], cell)) not in taken:
                onward += [(turn, cell)] * (1 if calls[cell] else 3)
        if not onward:
            break
        turn, cell = rng.choice(onward)
        heading += turn
        own.add((x + cell[0], y + cell[1]))
        line.append(cell)
    return line


def read_metro(sight: Sight) -> Metro:
    """A line is matched to the key by its paint, and followed from station to station."""
    markers, stations = sight.all("node"), {}
    only({marker.stroke for marker in markers}, "colour of the stations' rims")
    centers = shapely.points([marker.center for marker in markers])
    for name in sight.all("name"):
        distances = shapely.distance(centers, shapely.box(*name.box))
        nearest, second = sorted(distances)[:2]
        if second < 1.4 * nearest or markers[distances.argmin()] in stations:
            raise Unreadable(f"{name.text} does not plainly name one station")
        stations[markers[distances.argmin()]] = name.text
    if len(stations) < len(markers):
        raise Unreadable("a station has no name")
    lines, minutes, tracks = [], [], sight.all("route")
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
        minutes += [int(time.removesuffix(" min"))] if time else []
    change = sum(int(note.number) for note in sight.all("key/change"))
    return Metro(tuple(lines), tuple(minutes), change)
