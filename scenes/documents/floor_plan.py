"""A floor of numbered rooms on square tiles, with doors and a scale bar."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise, product
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.documents.printing import Press
from scenes.graphs.layout import Pieces
from scenes.meaning.notes import Notes
from scenes.meaning.search import steps_from
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Tile = tuple[int, int]  # across and down
Edge = tuple[Tile, Tile]  # between two tiles, the left or upper one first
Oblong = tuple[int, int, int, int]
_NARROWEST = 3  # tiles across a room, which leaves its middle clear of the doors' swings
_BARS = ((4, 4), (4, 2), (4, 6), (5, 4), (5, 6), (5, 3))  # tiles, and the metres that they make
FIRST_ROOM = 11


class Level(NamedTuple):
    width: int
    height: int
    rooms: int
    merged: int  # rooms made of two oblongs
    named: int  # rooms whose walls are to be measured

    def __str__(self) -> str:
        return (
            f"{self.rooms} rooms, {self.merged} of them made of two oblongs, on {self.width} × "
            f"{self.height} tiles. Rooms to measure round: {self.named}."
        )

    @property
    def numbers(self) -> range:
        return range(FIRST_ROOM, FIRST_ROOM + self.rooms)


@dataclass(frozen=True)
class FloorPlan:
    """`tiles` gives each tile's room, by rows. A door swings into the first of its two tiles."""

    tiles: tuple[tuple[int, ...], ...]
    doors: tuple[tuple[Tile, Tile], ...]
    bar: tuple[int, int]  # the scale bar's tiles and metres

    @property
    def metres(self) -> Fraction:
        """Along a tile's side."""
        return Fraction(self.bar[1], self.bar[0])

    def room(self, tile: Tile) -> int:
        """0 outside."""
        x, y = tile
        return self.tiles[y][x] if 0 <= y < len(self.tiles) and 0 <= x < len(self.tiles[0]) else 0

    def area(self, room: int) -> int:
        return sum(row.count(room) for row in self.tiles)

    def spot(self, room: int) -> Tile:
        """Where its number lies: on the tile that is nearest its middle, and touches no wall."""
        rows = [(y, row) for y, row in enumerate(self.tiles) if room in row]
        covered = {(x, y) for y, row in rows for x, number in enumerate(row) if number == room}
        inner = sorted((x, y) for x, y in covered if covered.issuperset(_around((x, y))))
        (xs, ys), count = map(sum, zip(*inner, strict=True)), len(inner)
        return min(inner, key=lambda at: (count * at[0] - xs) ** 2 + (count * at[1] - ys) ** 2)

    def borders(self) -> Iterator[Edge]:
        """Every edge between two rooms, or between a room and the outside."""
        outside = (0,) * (len(self.tiles[0]) + 2)
        rows = [outside, *((0, *row, 0) for row in self.tiles), outside]
        for y, (row, below) in enumerate(pairwise(rows), -1):
            for x, (here, right, under) in enumerate(zip(row, row[1:], below, strict=False), -1):
                if here != right:
                    yield (x, y), (x + 1, y)
                if here != under:
                    yield (x, y), (x, y + 1)

    def walls(self) -> set[Edge]:
        """The borders that have no door."""
        return set(self.borders()) - {(min(door), max(door)) for door in self.doors}

    def exits(self, room: int) -> dict[int, str]:
        """The rooms that it has a door to, each with that door's role."""
        sides = ({self.room(one), self.room(other)} for one, other in self.doors)
        return {min(two - {room}): f"**/door[{i}]" for i, two in enumerate(sides) if room in two}

    def renumbered(self, one: int, other: int) -> "FloorPlan":
        swap = {one: other, other: one}
        return replace(self, tiles=tuple(tuple(swap.get(n, n) for n in row) for row in self.tiles))

    @staticmethod
    def role(room: int) -> str:
        return f"**/number[{room}]"

    def notes(self) -> Notes:
        legible = Legible(("**/number[*]", "**/numeral[*]"))
        return Notes(evidence=[legible, Shown("**/door[*]", share=0.5)])

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("floor_plan.design", ("survey", "agent", "builder"))
        press, page = Press(theme), theme.palette
        across, down = len(self.tiles[0]), len(self.tiles)
        size = max(28, min(46, 740 // across))
        floor = Box(0, 0, across * size, down * size)
        joints = Shape(grid_lines(across, down, size), stroke=Stroke(page.rule, 1))
        walls = Path.joined(Path.line(*run) for run in self._wall_runs(size))
        core = Shape(walls, stroke=Stroke(page.tint, 3, cap="square"))
        ground = press.band if design == "agent" else page.surface
        pen = Stroke(page.accent if design == "agent" else page.ink, 1.5)
        return Group(
            press.paper(Box(*floor[:3], floor.y1 + 56).grown(20)),
            press.panel(floor, ground),
            joints.named("joints"),
            Shape(walls, stroke=Stroke(page.ink, 6, cap="square")).named("walls"),
            *[core] * (design == "builder"),
            *(
                Shape(_swing(*door, size), stroke=pen).named(f"door[{i}]")
                for i, door in enumerate(self.doors)
            ),
            *self._numbers(press, size, 4 * (design == "agent")),
            Group(*self._scale_bar(press, design, size)).translate(0, floor.y1 + 24),
            press.title("Floor plan", floor.x1, floor.y1 + 38, "right"),
        )

    def _wall_runs(self, size: int) -> Iterator[tuple[Point, Point]]:
        """Straight runs, which stop at the doors."""
        solid = self.walls()
        for axis in (0, 1):
            # Each edge by the grid line that it lies on, and its place along that.
            edges = sorted((b[axis], b[1 - axis]) for a, b in solid if a[axis] != b[axis])
            for (line, _), run in groupby(enumerate(edges), lambda e: (e[1][0], e[1][1] - e[0])):
                places = [place for _, (_, place) in run]
                at, start, end = line * size, places[0] * size, (places[-1] + 1) * size
                yield ((start, at), (end, at)) if axis else ((at, start), (at, end))

    def _numbers(self, press: Press, size: int, radius: int) -> Iterator[Node]:
        for room in sorted(set[int]().union(*self.tiles)):
            x, y = self.spot(room)
            at = (x + 0.5) * size, (y + 0.5) * size
            yield press.panel(Box(*at, *at).grown(13, 11), press.page.tint, radius=radius)
            yield press.text(room, *at).named(f"number[{room}]")

    def _scale_bar(self, press: Press, design: str, size: int) -> Iterator[Node]:
        page, (tiles, metres) = press.page, self.bar
        for i in range(tiles):
            x0, x1 = i * size, (i + 1) * size
            part = press.panel(Box(x0, 0, x1, 9), page.surface if i % 2 else page.ink, page.ink)
            if design == "agent":
                part = press.rules([((x0, 0), (x0, 9), (x1, 9), (x1, 0))], width=1.8)
            yield part.named(f"division[{i}]")
        yield press.text(0, 0, 26).named("numeral[start]")
        yield press.text(f"{metres} m", tiles * size, 26).named("numeral[end]")


def _around(tile: Tile) -> Iterator[Tile]:
    """It, and the eight that touch it."""
    x, y = tile
    return product(range(x - 1, x + 2), range(y - 1, y + 2))


def steps_open(barriers: set[Edge], tile: Tile) -> list[Tile]:
    """The tiles beside one that no barrier parts from it."""
    x, y = tile
    later = [other for other in ((x + 1, y), (x, y + 1)) if (tile, other) not in barriers]
    return later + [other for other in ((x - 1, y), (x, y - 1)) if (other, tile) not in barriers]


def opens_clockwise(into: Tile, out_of: Tile) -> bool:
    """A door is hinged at the upper or left end of its doorway."""
    return into[0] < out_of[0] or into[1] > out_of[1]


def _swing(into: Tile, out_of: Tile, size: int) -> Path:
    """From the hinge along the open leaf, and round its arc to the other jamb."""
    (x, y), dx, dy = max(into, out_of), into[0] - out_of[0], into[1] - out_of[1]
    chord = f"{size * (abs(dy) - dx)} {size * (abs(dx) - dy)}"
    clockwise = int(not opens_clockwise(into, out_of))
    leaf = f"M{x * size} {y * size} l{size * dx} {size * dy}"
    return Path.from_svg(f"{leaf} a{size} {size} 0 0 {clockwise} {chord}")


def _oblongs(rng: Rng, level: Level) -> list[Oblong]:
    """The floor, cut again and again across its largest piece."""
    pieces = [(0, 0, level.width, level.height)]
    while len(pieces) < level.rooms + level.merged:
        wide = [p for p in pieces if max(p[2] - p[0], p[3] - p[1]) >= 2 * _NARROWEST]
        piece = x0, y0, x1, y1 = max(wide, key=lambda p: (p[2] - p[0]) * (p[3] - p[1]))
        pieces.remove(piece)
        if x1 - x0 >= y1 - y0:
            cut = rng.integer(x0 + _NARROWEST, x1 - _NARROWEST)
            pieces += [(x0, y0, cut, y1), (cut, y0, x1, y1)]
        else:
            cut = rng.integer(y0 + _NARROWEST, y1 - _NARROWEST)
            pieces += [(x0, y0, x1, cut), (x0, cut, x1, y1)]
    return pieces


def _rooms(rng: Rng, level: Level) -> list[list[Oblong]]:
    """Some pieces are paired into L and T shapes, where they share enough wall."""

    def bends(a: Oblong, b: Oblong) -> bool:
        overlaps = sorted(min(a[k + 2], b[k + 2]) - max(a[k], b[k]) for k in (0, 1))
        return overlaps[0] == 0 and overlaps[1] > 1 and a[::2] != b[::2] and a[1::2] != b[1::2]

    while True:
        single = rng.shuffled(_oblongs(rng, level))
        pairs: list[list[Oblong]] = []
        for piece in [*single]:
            partner = next((other for other in single if bends(piece, other)), None)
            if partner and piece in single and len(pairs) < level.merged:
                pairs.append([piece, partner])
                single = [other for other in single if other not in pairs[-1]]
        if len(pairs) == level.merged:
            return pairs + [[piece] for piece in single]


def _mid_wall(edges: list[Edge]) -> Iterator[Edge]:
    """Those whose wall goes on at both ends, so that an open door lies along no other wall."""
    for (x0, y0), (x1, y1) in edges:
        dx, dy = y1 - y0, x1 - x0
        if all(((x0 + k * dx, y0 + k * dy), (x1 + k * dx, y1 + k * dy)) in edges for k in (-1, 1)):
            yield (x0, y0), (x1, y1)


def floor(rng: Rng, level: Level, spare: float, clockwise: float | None = None) -> FloorPlan:
    """Doors join all the rooms, and pierce a share `spare` of the other walls between two.

    About a share `clockwise` of them open that way, if it is given.
    """
    rows = [[0] * level.width for _ in range(level.height)]
    for number, pieces in zip(rng.shuffled(level.numbers), _rooms(rng, level), strict=True):
        for x0, y0, x1, y1 in pieces:
            for y in range(y0, y1):
                rows[y][x0:x1] = [number] * (x1 - x0)
    plan = FloorPlan(tuple(map(tuple, rows)), (), rng.choice(_BARS[: 1 + level.merged]))
    shared = defaultdict(list)
    for edge in plan.borders():
        if 0 not in (sides := tuple(sorted(map(plan.room, edge)))):
            shared[sides].append(edge)
    wings, doors, taken = Pieces(level.numbers), [], set[Tile]()
    for one, other in rng.shuffled(shared):
        ways = (way for a, b in _mid_wall(shared[one, other]) for way in ((a, b), (b, a)))
        clear = [way for way in ways if way[0] not in taken]
        if clockwise is not None:
            wanted = rng.uniform() < clockwise
            clear = [way for way in clear if opens_clockwise(*way) == wanted] or clear
        if clear and (wings.join(one, other) or rng.uniform() < spare):
            doors.append(door := rng.choice(clear))
            taken.update(_around(door[0]))  # no two swings touch
    if len(wings) > 1:
        return floor(rng, level, spare, clockwise)
    return replace(plan, doors=tuple(sorted(doors)))


def _flooded(seeds: Mapping[Tile, int], barriers: set[Edge], tiles: set[Tile]) -> dict[Tile, int]:
    """Each tile with the number that can be reached from it without crossing a barrier."""

    def onward(tile: Tile) -> list[Tile]:
        return steps_open(barriers, tile) if tile in tiles else []

    rooms = [(tile, room) for seed, room in seeds.items() for tile in steps_from(seed, onward)]
    if len(rooms) != len(tiles) or dict(rooms).keys() != tiles:
        raise Unreadable("a wall has a gap that is no door, or a room has no number")
    return dict(rooms)


def read_floor_plan(sight: Sight) -> FloorPlan:
    """Lengths are counted in the scale bar's divisions, which must match the tiles."""
    divisions, grid = sight.all("division"), Ruling(sight.one("joints"))
    zero, full = sight.all("numeral")
    if zero.text != "0" or not full.text.endswith(" m"):
        raise Unreadable("the scale bar does not run from 0 to some metres")
    length = grid.place(full.center) - grid.place(zero.center)
    if whole(length.real, "the bar's length") != len(divisions):
        raise Unreadable("the scale bar's divisions are not tiles")

    def corner(point: Point) -> Tile:
        place = grid.place(point)
        return whole(place.real, "a wall"), whole(place.imag, "a wall")

    def edges(line: list[Point]) -> list[Edge]:
        (x0, y0), (x1, y1) = sorted((corner(line[0]), corner(line[-1])))
        upright = [((x0 - 1, y), (x0, y)) for y in range(y0, y1)]
        return upright + [((x, y0 - 1), (x, y0)) for x in range(x0, x1)]

    barriers, doors = {edge for line in sight.one("walls").outlines for edge in edges(line)}, []
    only({door.stroke for door in sight.all("door")}, "ink for the doors")
    for door in sight.all("door"):
        a, b = only(edges(door.outlines[0]), "opening for a door")
        if (a, b) in barriers or corner(door.outlines[0][0]) != b:
            raise Unreadable(f"{door} is walled up, or hinged at the wrong end")
        barriers.add((a, b))
        doors.append((a, b) if grid.cell(door.center)[::-1] == a else (b, a))
    across, down = range(grid.columns), range(grid.rows)
    seeds = {grid.cell(number.center)[::-1]: int(number.text) for number in sight.all("number")}
    rooms = _flooded(seeds, barriers, {*product(across, down)})
    tiles = tuple(tuple(rooms[x, y] for x in across) for y in down)
    plan = FloorPlan(tiles, tuple(sorted(doors)), (len(divisions), int(full.number)))
    if any(plan.spot(room) != seed for seed, room in seeds.items()):
        raise Unreadable("a number is not on its room's middle tile")
    return plan
