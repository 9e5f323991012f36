"""Columns of cubes on a ruled board, piled so that the top of every column can be seen."""

import cmath
import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from scenegraph import Affine, Box, Group, Node, Path, Shape, Solid, Solids, Stroke, Viewpoint
from scenes.meaning.notes import Notes
from scenes.parts.backing import backing
from scenes.reading.evidence import Legible
from scenes.reading.projection import BoxOf
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen
from scenes.spatial.blocks import EDGE, ISOMETRIC, Angle, Cell, Facet, cubes, rise, sightline
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Square = tuple[int, int]  # from the left, and from the back

CUBES, DOT, FRONT = "**/cubes", "**/dot", "**/front"
ANGLES = (Angle(33, 46), Angle(35, 48), Angle(57, 46))
_RIM = 0.3  # of the board round its squares, in cubes
# On a top, and off its diagonal, along which an isometric view would graze an edge.
_SPOTS = [((i + 0.5 + 0.1 * (-1) ** j) / 4, (j + 0.5) / 4, 1.0) for i in range(4) for j in range(4)]
_LEAST_SPOTS = 7  # that must be in sight


@dataclass(frozen=True)
class Stack:
    """`rows` run from the back, and give each column's height from the left."""

    rows: tuple[tuple[int, ...], ...]
    dot: Square | None = None
    angle: Angle = unseen(ISOMETRIC)
    headroom: int = unseen(0)  # the height that the page allows for

    @cached_property
    def heights(self) -> dict[Square, int]:
        return {(x, y): height for y, row in enumerate(self.rows) for x, height in enumerate(row)}

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset((x, y, z) for (x, y), top in self.heights.items() for z in range(top))

    def shows_whole_top(self, square: Square) -> bool:
        return self.heights[square] >= _clearances(self.heights, square, self.angle)[-1]

    def top(self, square: Square) -> str:
        """The role of a column's top face."""
        return f"**/cube[{square[0]},{square[1]},{self.heights[square] - 1}]/top"

    def notes(self) -> Notes:
        return Notes(
            annotation=BoxOf(CUBES),
            evidence=[Legible(FRONT), Legible(DOT, optional=True)],
            facts={"rows": [[*row] for row in self.rows], "dot": self.dot and [*self.dot]},
        )

    def draw(self, theme: Theme) -> Node:
        width, depth = len(self.rows[0]), len(self.rows)
        tallest = self.headroom or max(self.heights.values())
        extremes = [*product((-_RIM, width + _RIM), (-_RIM, depth + _RIM), (0,)), (0, 0, tallest)]
        room = Box.around(map(self.angle.view(1).project, extremes))
        assert room
        unit = round(min(max(60, 560 / room.height), 920 / room.height))
        view, frame = self.angle.view(unit), Box(*(unit * side for side in room)).grown(40, 30)
        dots = [_dot(view, self.dot, self.heights[self.dot])] if self.dot else []
        return Group(
            backing(theme, frame),
            _board(theme, view, width, depth),
            Group(cubes(theme, self.cells, self.angle, unit), *dots).named("cubes"),
            frame=frame,
        ).named("stack")


def _board(theme: Theme, view: Viewpoint, width: int, depth: int) -> Node:
    page, thickness = theme.palette, theme.pick("stack.board", (0.02, 0.1, 0.18))
    slab = Solid.box(width + 2 * _RIM, depth + 2 * _RIM, thickness)
    pen = Stroke(page.rule.mix(page.ink, 0.4), 1.4)
    files = [((x, -_RIM, 0), (x, depth + _RIM, 0)) for x in range(width + 1)]
    ranks = [((-_RIM, y, 0), (width + _RIM, y, 0)) for y in range(depth + 1)]
    ends = files + ranks
    ruling = Path.joined(Path.line(view.project(start), view.project(end)) for start, end in ends)
    fill = page.tint if page.dark else page.rule.mix(page.ink, 0.15)
    board = Group(
        Solids(slab.translate(-_RIM, -_RIM, -thickness), view=view, fill=fill, stroke=pen),
        Shape(ruling, stroke=Stroke(page.rule if page.dark else page.surface, 1.2)).named("ruling"),
    )
    slope = math.degrees(cmath.phase(complex(*view.project((1, 0, 0)))))
    height = 16 if theme.compact else 13  # small print keeps a look from shrinking the cubes far
    word = theme.text(theme.pick("stack.word", ("FRONT", "Front")), height, bold=True)
    edge = view.project((width / 2, depth + _RIM, -thickness))
    word = word.translate(0, 20).rotate(slope).translate(*edge)
    return Group(board, word.named("front"))


def _dot(view: Viewpoint, square: Square, height: int) -> Node:
    middle = view.project((square[0] + 0.5, square[1] + 0.5, height))
    onto_top = Affine(*view.project((1, 0, 0)), *view.project((0, 1, 0)), *middle)
    return Shape(Path.circle(0.26).transformed(onto_top), fill=EDGE).named("dot")


class Level(NamedTuple):
    width: int
    depth: int
    tallest: int
    roughness: float  # in cubes, by which a column may leave the general slope

    def __str__(self) -> str:
        return f"{self.width} × {self.depth} uneven columns, up to {self.tallest} cubes high."


@cache
def _obstacles(angle: Angle) -> list[list[Cell]]:
    """For each spot of a top: the columns that could hide it, and how much taller they may be."""
    lines = (reversed(sightline(angle, spot)) for spot in _SPOTS)
    lowest = ({(x, y): z - 1 for x, y, z in line if x or y} for line in lines)
    return [[(x, y, spare) for (x, y), spare in columns.items()] for columns in lowest]


def _clearances(heights: dict[Square, int], square: Square, angle: Angle) -> list[int]:
    """The least height at which each spot of a column's top is in sight, from the lowest."""
    (x, y), height = square, heights.get
    return sorted(
        max([height((x + dx, y + dy), 0) - spare for dx, dy, spare in line])
        for line in _obstacles(angle)
    )


def settled(
    wanted: dict[Square, int], angle: Angle, headroom: int, odd: Collection[Square] = ()
) -> Stack:
    """From the front, each column rises until its top shows, and some on to an `odd` height."""
    heights: dict[Square, int] = {}
    for square in sorted(wanted, reverse=True):
        needed = _clearances(heights, square, angle)[_LEAST_SPOTS - 1]
        heights[square] = min(headroom, max(0, wanted[square], needed) | (square in odd))
    return Stack(_rows(heights), angle=angle, headroom=headroom)


def _rows(heights: dict[Square, int]) -> tuple[tuple[int, ...], ...]:
    right, front = max(heights)
    return tuple(tuple(heights[x, y] for x in range(right + 1)) for y in range(front + 1))


def piled(rng: Rng, level: Level, angle: Angle, *, terraced: bool = False) -> Stack:
    """Bumps on a slope. A `terraced` stack covers its board, and mostly goes up by twos."""
    steps = level.width + level.depth - 2
    steepness = rng.uniform(0.4 if steps < 10 else 0.8, 1)  # a wide, gentle slope has plateaus
    slope, wanted = steepness * (level.tallest - 0.75 * level.roughness) / steps, {}
    for x, y in product(range(level.width), range(level.depth)):
        height = 0.9 + slope * (steps - x - y) + rng.uniform(-level.roughness, level.roughness)
        wanted[x, y] = max(int(terraced), round(height))
    odd = {square for square in wanted if terraced and rng.uniform() < 0.8}
    return settled(wanted, angle, level.tallest, odd)


def _squares(ruling: Sight) -> dict[Square, Facet]:
    """Between the board's lines. Those that run to the front go down to the left."""
    lines = [(complex(*line[0]), complex(*line[-1])) for line in ruling.outlines]
    middles: tuple[list[complex], list[complex]] = [], []
    for start, end in sorted(lines, key=lambda line: sum(line).imag):
        middles[(end - start).real * (end - start).imag > 0].append((start + end) / 2)
    width, depth = (len(family) - 1 for family in middles)
    right, front = (family[1] - family[0] for family in middles)
    first = middles[0][0] + (right + (1 - depth) * front) / 2
    squares = product(range(width), range(depth))
    return {(x, y): Facet(first + x * right + y * front, right, front) for x, y in squares}


def read_stack(sight: Sight) -> Stack:
    """From the front, a square is bare or else bears the lowest top that is left above it."""
    if sight.one("front").text.lower() != "front":
        raise Unreadable("no edge is called the front")
    faces = sight.one("cubes").all("top")
    only({face.fill for face in faces}, "tone for the tops")
    tops, squares = [Facet.of(face).middle for face in faces], _squares(sight.one("ruling"))
    _, right, front = squares[0, 0]
    heights, places = dict.fromkeys(squares, 0), dict[complex, Square]()
    rim = squares[max(squares)].middle + (1 + _RIM) / 2 * front
    bare = sight.color_at((rim.real, rim.imag))
    for square, floor in reversed(squares.items()):
        spots = (floor.middle + (x - 0.5) * right + (y - 0.5) * front for x, y, _ in _SPOTS)
        if sum(sight.color_at((spot.real, spot.imag)) == bare for spot in spots) < 3:
            above = [top for top in tops if abs((top - floor.middle).real) < 0.1]
            top = only(sorted(set(above) - {*places}, key=lambda top: top.imag)[-1:], "top")
            heights[square] = whole(
                (floor.middle - top).imag / rise(right, front), "a column's height"
            )
            places[top] = square
    dots = [complex(*dot.center) for dot in sight.all("dot")]
    dotted = (square for top, square in places.items() for dot in dots if abs(top - dot) < 3)
    return Stack(_rows(heights), next(dotted, None))
