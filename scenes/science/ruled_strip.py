"""A long strip of squared paper, numbered outside its edges so that nothing covers a numeral."""

from collections.abc import Callable
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.theme import Theme

SIDE = 28  # px
NUMERALS = Legible(("**/x_numeral[*]", "**/y_numeral[*]"))


def at(x: float, y: float) -> Point:
    return x * SIDE, -y * SIDE


def strip(theme: Theme, length: int, reach: int, *contents: Node, headroom: float = 16) -> Node:
    """x runs from 0 to `length`, and y to `reach` on either side of 0."""
    page, rows = theme.palette, range(-reach, reach + 1)
    frame = Box(-54, -reach * SIDE - headroom, length * SIDE + 28, reach * SIDE + 40)
    lines = grid_lines(length, 2 * reach, SIDE, at(0, reach))
    numerals = [
        theme.text(str(x), 12).translate(*at(x, -reach - 0.75)).named(f"x_numeral[{x}]")
        for x in range(0, length + 1, 2)
    ]
    numerals += (
        theme.text(str(y).replace("-", "−"), 12).translate(*at(-1.15, y)).named(f"y_numeral[{y}]")
        for y in rows
        if y % 2 == 0
    )
    bands: list[Node] = []
    if theme.pick("strip.paper", ("plain", "banded")) == "banded":
        columns = (
            Path.rect(*at(x, reach), 2 * SIDE, 2 * reach * SIDE) for x in range(0, length - 1, 4)
        )
        bands.append(Shape(Path.joined(columns), fill=page.surface.mix(page.tint, 0.5)))
    return Group(
        Shape(Path.rect(frame.x0, frame.y0, frame.width, frame.height, 10), fill=page.surface),
        *bands,
        Shape(lines, stroke=Stroke(page.rule.faded(0.75), 1)).named("grid"),
        Shape(Path.line(at(0, 0), at(length, 0)), stroke=Stroke(page.ink, 1.2)),
        *numerals,
        *contents,
        frame=frame,
    )


class Ruling(NamedTuple):
    length: int
    place: Callable[[Point], Point]  # from pixels to squares

    def crossing(self, point: Point) -> tuple[int, int]:
        x, y = self.place(point)
        return whole(x, "a place"), whole(y, "a height")


def read_ruling(sight: Sight) -> Ruling:
    """From the grid's lines, with which every numeral must agree."""
    lines = sight.one("grid").outlines
    xs = sorted(start[0] for start, end in lines if abs(start[0] - end[0]) < 1)
    side, axis = xs[1] - xs[0], sight.one("grid").center[1]
    ruling = Ruling(
        len(xs) - 1, lambda point: ((point[0] - xs[0]) / side, (axis - point[1]) / side)
    )
    for index, kind in enumerate(("x_numeral", "y_numeral")):
        numerals = sight.all(kind)
        last = (ruling.length, round(sight.one("grid").box.height / side / 2))[index]
        evens = [number for number in range(-last * index, last + 1) if number % 2 == 0]
        if sorted(numeral.number for numeral in numerals) != evens:
            raise Unreadable("not every second line is numbered")
        for numeral in numerals:
            if abs(ruling.place(numeral.center)[index] - float(numeral.number)) > 0.25:
                raise Unreadable(f"{numeral} is not beside its line")
    return ruling
