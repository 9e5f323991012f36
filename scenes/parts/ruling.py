"""Boards and sheets that may lie askew, so that a row has to be followed across the page."""

import cmath
import math

from scenegraph import Node, Point
from scenes.parts.diagram import xy
from scenes.reading.sight import Sight
from scenes.style.theme import Theme

_ROOM = 1.28e6  # square px, which leaves a page of about 1.5 megapixels


def askew(theme: Theme, node: Node, tilt: int) -> Node:
    """Turned by so many degrees, either way."""
    if not tilt or not (box := node.rotate(tilt).layout_box):
        return node
    turned = node.rotate(tilt * theme.pick("askew.way", (-1, 1)))
    return turned.scale(min(1, math.sqrt(_ROOM / (box.width * box.height))))


def lying(tilt: int) -> str:
    """For the description of a level."""
    return f", lying {tilt}° askew" if tilt else ""


class Ruling:
    """A grid of squares, as read from its lines and edges. It is less than 45° askew."""

    def __init__(self, lines: Sight) -> None:
        ends = [(complex(*line[0]), complex(*line[-1])) for line in lines.outlines]
        way = cmath.rect(1, cmath.phase((ends[0][1] - ends[0][0]) ** 4) / 4)
        self.columns = sum(abs(((end - start) / way).real) < 1 for start, end in ends) - 1
        self.rows = len(ends) - self.columns - 2
        level = [point / way for pair in ends for point in pair]
        corner = complex(min(z.real for z in level), min(z.imag for z in level))
        self._corner = way * corner
        self._step = way * max((z - corner).real for z in level) / self.columns

    def place(self, point: Point) -> complex:
        """In squares across and down from the top left corner."""
        return (complex(*point) - self._corner) / self._step

    def point(self, place: complex) -> Point:
        return xy(self._corner + self._step * place)

    def cell(self, point: Point) -> tuple[int, int]:
        """The row and column, from 0."""
        place = self.place(point)
        return math.floor(place.imag), math.floor(place.real)
