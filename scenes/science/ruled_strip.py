"""A long strip of squared paper, numbered outside its edges so that nothing covers a numeral."""

from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.words import spoken_number
from scenes.parts.backing import backing
from scenes.parts.graduations import rulings
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.theme import Theme

SIDE = 28  # px
NUMERALS = Legible(("**/x_numeral[*]", "**/y_numeral[*]"))


def at(x: float, y: float) -> Point:
    return x * SIDE, -y * SIDE


def _evens(low: int, high: int) -> list[int]:
    """The lines that are numbered."""
    return [*range(low + low % 2, high + 1, 2)]


def strip(theme: Theme, length: int, reach: int, *contents: Node) -> Node:
    """x runs from 0 to `length`, and y to `reach` on either side of 0."""
    page = theme.palette
    frame = Box(-54, -reach * SIDE - 40, length * SIDE + 28, reach * SIDE + 40)
    lines = grid_lines(length, 2 * reach, SIDE, at(0, reach))
    numerals = [
        theme.text(str(x), 12).translate(*at(x, -reach - 0.75)).named(f"x_numeral[{x}]")
        for x in _evens(0, length)
    ]
    numerals += (
        theme.text(spoken_number(y), 12).translate(*at(-1.15, y)).named(f"y_numeral[{y}]")
        for y in _evens(-reach, reach)
    )
    bands: list[Node] = []
    if theme.pick("strip.paper", ("plain", "banded")) == "banded":
        corners = (at(x, reach) for x in range(0, length - 1, 4))
        columns = (Path.rect(*corner, 2 * SIDE, 2 * reach * SIDE) for corner in corners)
        bands.append(Shape(Path.joined(columns), fill=page.surface.mix(page.tint, 0.5)))
    return Group(
        backing(theme, frame),
        *bands,
        Shape(lines, stroke=Stroke(page.rule.faded(0.75), 1)).named("grid"),
        Shape(Path.line(at(0, 0), at(length, 0)), stroke=Stroke(page.ink, 1.2)),
        *numerals,
        *contents,
        frame=frame,
    )


class Ruling(NamedTuple):
    length: int
    origin: Point
    side: float

    def place(self, point: Point) -> Point:
        """From pixels to squares."""
        return (point[0] - self.origin[0]) / self.side, (self.origin[1] - point[1]) / self.side

    def crossing(self, point: Point) -> tuple[int, int]:
        x, y = self.place(point)
        return whole(x, "a place"), whole(y, "a height")


def read_ruling(sight: Sight) -> Ruling:
    """From the grid's lines, with which every numeral must agree."""
    xs, ys = (rulings(sight.one("grid").outlines, along) for along in (0, 1))
    length, reach = len(xs) - 1, len(ys) // 2
    ruling = Ruling(length, (xs[0], ys[reach]), xs[1] - xs[0])
    for index, evens in enumerate((_evens(0, length), _evens(-reach, reach))):
        numerals = sight.all(f"{'xy'[index]}_numeral")
        if sorted(numeral.number for numeral in numerals) != evens:
            raise Unreadable("not every second line is numbered")
        for numeral in numerals:
            if abs(ruling.place(numeral.center)[index] - float(numeral.number)) > 0.25:
                raise Unreadable(f"{numeral} is not beside its line")
    return ruling
