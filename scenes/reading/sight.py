"""What can be seen of a placed scene: printed text, shapes, positions and paint, and no more."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph import Box, Color, Group, Leaf, Node, Placement, Point, Scene, Text
from scenegraph.geometry.regions import local_tolerance
from scenegraph.queries.contrast import colors_at

if TYPE_CHECKING:
    import PIL.Image

T = TypeVar("T")

_FAINTEST = 0.012  # in some channel; any less, and ink is the colour of its ground
_LEAST_TEXT = 0.5  # the share of a text's ink from which it can be read
_ROUND = [i / 9 for i in range(9)]  # shares of the way round some ink
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:/[1-9]\d*)?")


class Unreadable(Exception):
    """The picture does not show what the reader looks for."""


def only(things: Iterable[T], what: str) -> T:
    """The one thing, where a picture must show exactly one."""
    found = [*things]
    if len(found) != 1:
        raise Unreadable(f"there should be one {what}, and there are {len(found)}")
    return found[0]


def whole(value: float, what: str, slack: float = 0.15) -> int:
    """A measurement that must be a whole number, such as a place counted in ticks."""
    if abs(value - round(value)) > slack:
        raise Unreadable(f"{what} is {value:.2f}, which is not a whole number")
    return round(value)


class _Page:
    """A copy of a scene that has no names and no anchors. `kinds` are names without their keys."""

    def __init__(self, scene: Scene) -> None:
        self.kinds = [(placed.node.name or "").partition("[")[0] for placed in scene.placements]
        self.scene = Scene(anonymous(scene.root), scene.size, scene.background)
        self._shows: dict[int, bool] = {}

    def shows(self, leaf: Placement) -> bool:
        if leaf.index not in self._shows:
            self._shows[leaf.index] = self._is_uncovered(leaf) and self._stands_out(leaf)
        return self._shows[leaf.index]

    def color_at(self, point: Point) -> Color:
        width, height = self._image.size
        x, y = min(max(point[0], 0), width - 1), min(max(point[1], 0), height - 1)
        levels = np.array(self._image.getpixel((int(x), int(y))))
        return Color(*(levels / 255).tolist())

    @cached_property
    def _image(self) -> "PIL.Image.Image":
        return self.scene.image().convert("RGB")

    @staticmethod
    def _is_uncovered(leaf: Placement) -> bool:
        if leaf.bbox is None or not isinstance(leaf.node, Text):
            return leaf.bbox is not None and leaf._shows_over(0.01)
        return leaf.is_whole or leaf.shape("visible").area > _LEAST_TEXT * leaf.shape("path").area

    def _stands_out(self, leaf: Placement) -> bool:
        node = leaf.node
        assert isinstance(node, Leaf) and leaf.bbox
        if node.fill and node.stroke and node.fill != node.stroke.paint:
            return True
        plain = isinstance(node, Text) or node.path._is_straight_line
        if not plain and leaf._rough_ink.is_empty:  # such as a strip of shading, which only tints
            return False
        inner = leaf.bbox.center if plain else leaf._rough_ink.point_on_surface().coords[0]
        ink, behind = colors_at([(leaf, (inner[0], inner[1]))])[0]
        if _differ(ink, behind):
            return True
        # It may lie on ink of its own colour, as a tick on an axis, and still differ from the page.
        edge = leaf._rough_ink.buffer(2).boundary
        rim = shapely.line_interpolate_point(edge, _ROUND, normalized=True)
        around = (self.color_at((point.x, point.y)) for point in rim)
        return sum(_differ(ink, color) for color in around) > len(_ROUND) / 2


def _differ(one: Color, other: Color) -> bool:
    return max(abs(a - b) for a, b in zip(one[:3], other[:3], strict=True)) > _FAINTEST


def anonymous(node: Node) -> Node:
    if isinstance(node, Group):
        node = node.with_children(*map(anonymous, node.children))
    return node._with(name=None, anchors=())


class Sight:
    """A thing in the picture. Lengths are pixels of the page, before any camera or scale.

    Things are found by their kind, which is a node's name without its key: `tick[23]` is a
    "tick". What is hidden, cut away or the colour of its ground is not there.
    """

    def __init__(self, page: _Page, placed: Placement, ignored: Sequence[Placement] = ()) -> None:
        self._page, self._placed, self._ignored = page, placed, tuple(ignored)

    @staticmethod
    def of(scene: Scene) -> "Sight":
        """The whole of a scene."""
        page = _Page(scene.plane)
        return Sight(page, page.scene.placements[0])

    def __repr__(self) -> str:
        return "the {} at ({:.0f}, {:.0f})".format(self.kind or "mark", *self.center)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sight) and self._placed == other._placed

    def __hash__(self) -> int:
        return hash(self._placed)

    @property
    def kind(self) -> str:
        return self._page.kinds[self._placed.index]

    def all(self, kinds: str) -> "list[Sight]":
        """Its parts of a kind, in reading order. "x_axis/tick" is each tick within an x_axis."""
        found = [self]
        for kind in kinds.split("/"):
            parts = (part for thing in found for part in thing._within(kind))
            found = [*dict.fromkeys(parts)]
        return in_reading_order(thing for thing in found if next(thing._showing(), None))

    def one(self, kinds: str) -> "Sight":
        """Its only part of a kind."""
        return only(self.all(kinds), kinds)

    def without(self, kinds: str) -> "Sight":
        """The same thing, with its parts of a kind overlooked."""
        ignored = (*self._ignored, *(part._placed for part in self.all(kinds)))
        return Sight(self._page, self._placed, ignored)

    def nearest(self, things: "Iterable[Sight]") -> "Sight":
        """Of some other things, the one whose ink is nearest."""
        others = [*things]
        if not others:
            raise Unreadable(f"nothing is near {self}")
        return min(others, key=lambda other: self.shape.distance(other.shape))

    @cached_property
    def marks(self) -> "list[Sight]":
        """Its shapes that are not text, from the lowest layer up."""
        return [self._part(leaf) for leaf in self._leaves if not isinstance(leaf.node, Text)]

    @cached_property
    def texts(self) -> "list[Sight]":
        """Its pieces of text, in reading order."""
        texts = (self._part(leaf) for leaf in self._leaves if isinstance(leaf.node, Text))
        return in_reading_order(texts)

    @cached_property
    def text(self) -> str:
        """All that is printed on it, by the glyphs that are painted."""
        if isinstance(node := self._placed.node, Text):
            return node.printed
        return " ".join(text.text for text in self.texts)

    @property
    def number(self) -> Fraction:
        """The one number that is printed on it."""
        return Fraction(only(_NUMBER.findall(self.text.replace("−", "-")), f"number on {self}"))

    @cached_property
    def box(self) -> Box:
        """Of its ink."""
        return Box.union(leaf.bbox for leaf in self._leaves) or Box(0, 0, 0, 0)

    @property
    def center(self) -> Point:
        """The middle of its box."""
        return self.box.center

    @cached_property
    def shape(self) -> Geometry:
        """Its visible ink, as a shapely shape."""
        return shapely.union_all([leaf.shape("visible") for leaf in self._leaves])

    @cached_property
    def outlines(self) -> list[list[Point]]:
        """Each contour of its marks, followed also where it passes behind something.

        A stroke gives its middle line, and a closed contour ends where it began.
        """
        return [
            leaf.affine.map(corners)
            for leaf in self._leaves
            if isinstance(leaf.node, Leaf) and not isinstance(leaf.node, Text)
            for corners in leaf.node.path.flattened(local_tolerance(leaf.affine, 0.02))
        ]

    @property
    def paint(self) -> tuple[object, ...]:
        """Its marks' colours and dashes: equal for things that are painted alike."""
        return tuple((mark.fill, mark.stroke, mark.dashes) for mark in self.marks)

    @property
    def fill(self) -> object:
        """The paint inside its first mark, or None."""
        return self._first.fill

    @property
    def stroke(self) -> object:
        """The paint along its first mark, or None."""
        return self._first.stroke and self._first.stroke.paint

    @property
    def dashes(self) -> tuple[float, ...]:
        """Of the line along its first mark; none if that is solid."""
        return tuple(self._first.stroke.dash) if self._first.stroke else ()

    @property
    def slant(self) -> tuple[float, bool]:
        """Of its first text: the direction of writing in degrees, and whether it is mirrored."""
        a, b, c, d, _, _ = only(self.texts[:1], f"text on {self}")._placed.affine
        return math.degrees(math.atan2(b, a)), a * d < b * c

    def color_at(self, point: Point) -> Color:
        """The colour of the page at a point."""
        return self._page.color_at(point)

    @property
    def _first(self) -> Leaf:
        node = only(self.marks[:1], f"mark in {self}")._placed.node
        assert isinstance(node, Leaf)
        return node

    @cached_property
    def _leaves(self) -> list[Placement]:
        return [*self._showing()]

    def _showing(self) -> Iterator[Placement]:
        leaves = (leaf for leaf, _ in self._placed.leaves() if self._heeds(leaf))
        return filter(self._page.shows, leaves)

    def _heeds(self, placed: Placement) -> bool:
        return not any(placed in ignored for ignored in self._ignored)

    def _part(self, placed: Placement) -> "Sight":
        return Sight(self._page, placed, self._ignored)

    def _within(self, kind: str) -> "Iterator[Sight]":
        for row in range(self._placed.index + 1, self._placed._end):
            if self._page.kinds[row] == kind:
                yield self._part(Placement(self._page.scene, row))


def in_rows(things: Iterable[Sight]) -> list[list[Sight]]:
    """Rows from the top, each from the left. A row holds what reaches level with its highest."""
    rows: list[list[Sight]] = []
    boxes = {thing: thing._placed.bbox or thing.box for thing in things}  # the first is quicker
    for thing in sorted(boxes, key=lambda thing: boxes[thing].center[::-1]):
        if rows and boxes[thing].y0 < boxes[rows[-1][0]].y1:
            rows[-1].append(thing)
        else:
            rows.append([thing])
    return [sorted(row, key=lambda thing: boxes[thing].center) for row in rows]


def in_reading_order(things: Iterable[Sight]) -> list[Sight]:
    return [thing for row in in_rows(things) for thing in row]
