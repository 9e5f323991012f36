"""What the parts of the reader share: the document, and the place where an element is drawn."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.paint import Color
from scenegraph.importing import css, transforms, values
from scenegraph.importing.document import Document, Element
from scenegraph.importing.files import Source
from scenegraph.importing.limits import (
    CHARACTERS_PER_NODE,
    REFERENCE_DEPTH,
    Budget,
    brief,
    unsupported,
)
from scenegraph.importing.naming import Names, Naming
from scenegraph.importing.style import Style
from scenegraph.importing.values import ZERO, Invalid, Length
from scenegraph.nodes.base import Group, Leaf, Node
from scenegraph.text.node import Text

T = TypeVar("T")

X, Y, DIAGONAL = 0, 1, 2  # what a percentage is of
_VERTICAL = {"y", "y1", "y2", "cy", "fy", "ry", "dy", "height", "refY", "markerHeight"}
_CONDITIONS = {"requiredExtensions", "requiredFeatures", "systemLanguage", "data-selectable"}
_FEATURES = "http://www.w3.org/TR/SVG11/feature#"
_LACKING = ("Extensibility", "Animation", "animation", "dynamic", "Script", "Font", "Cursor")


class Place(NamedTuple):
    """All that an element's drawing depends on, besides the element."""

    style: Style
    viewport: Point  # its size, in user units
    page: Point
    clipping: bool = False  # whether only the outline counts
    naming: Naming = "own"
    context: tuple[Color | str, Color | str] = ("none", "none")  # `context-fill` and `-stroke`
    to_page: Affine | None = None  # kept only for files with strokes that do not scale

    def styled(self, style: Style) -> "Place":
        return tuple.__new__(Place, (style, *self[1:]))

    def under(self, matrix: Affine) -> "Place":
        return self if self.to_page is None else self._replace(to_page=matrix.then(self.to_page))

    def pixels(self, length: Length, axis: int = DIAGONAL) -> float:
        value, unit = length
        if not unit:
            return value
        if unit == "%":
            sides = (*self.viewport, math.hypot(*self.viewport) / math.sqrt(2))
            return value * sides[axis] / 100
        if unit in ("em", "rem"):
            return value * (self.style.font_size if unit == "em" else self.style.root_font_size)
        width, height = self.page
        sides_by_unit = {"vw": width, "vh": height, "vmin": min(self.page), "vmax": max(self.page)}
        return value * sides_by_unit[unit] / 100

    def maybe(self, element: Element, name: str) -> float | None:
        """A length that CSS or an attribute gives, in user units."""
        if (length := vars(self.style).get(name)) is None:
            if (text := element.attrib.get(name)) is None:
                return None
            if values.PLAIN.fullmatch(text):
                return float(text)
            length = element.read(name, values.length, None)
        return length and self.pixels(length, axis_of(name))

    def length(self, element: Element, name: str, default: Length = ZERO) -> float:
        found = self.maybe(element, name)
        return self.pixels(default, axis_of(name)) if found is None else found

    def rectangle(self, element: Element, *defaults: Length) -> Box:
        """From `x`, `y`, `width` and `height`."""
        names = ("x", "y", "width", "height")
        x, y, width, height = map(self.length, [element] * 4, names, defaults)
        return Box(x, y, x + width, y + height)

    @property
    def copy_naming(self) -> Naming:
        return "none" if self.naming == "none" else "copy"

    def in_box(self) -> "Place":
        """Where lengths are shares of a bounding box."""
        return self._replace(viewport=(1.0, 1.0))


def axis_of(name: str) -> int:
    return Y if name in _VERTICAL else DIAGONAL if name in ("r", "fr") else X


class Reading:
    """One document while it is read."""

    def __init__(self, source: Source, budget: Budget) -> None:
        self.source, self.budget = source, budget
        self.document = Document(source.data, budget)
        css.cascade(self.document, source, budget)
        self.active: set[Element] = set()  # those being drawn, which nothing in them may refer to
        self.names, self.top = Names(self.document), Style()
        self._styles: dict[Element, Style] = {}
        self._made: dict[Hashable, tuple[Any, float, int]] = {}

    def children(self, element: Element, place: Place) -> list[Node]:
        """What is in an element, drawn in its `place`."""
        raise NotImplementedError

    def drawing(self, source: Source) -> tuple[Node, Point]:
        """Another SVG file, and its size."""
        raise NotImplementedError

    def find(self, link: str | None, *kinds: str) -> Element | None:
        """The element that a link names, if it is of one of the kinds (or any, without them)."""
        if not link:
            return None
        if not link.startswith("#"):
            raise unsupported(f"a reference to another file, {brief(link)},")
        ids = self.document.ids
        element = ids.get(link[1:]) or ids.get(unquote(link[1:]))
        if not element or (kinds and element.kind not in kinds):
            return None
        self.budget.draw(element.bulk + len(link) // CHARACTERS_PER_NODE)
        return element

    def style_of(self, element: Element) -> Style:
        """Its style where it stands in the file, whatever refers to it."""
        if element not in self._styles:
            above = self.style_of(element.parent) if element.parent else self.top
            self._styles[element] = above.child(element.declared)
        return self._styles[element]

    def home(self, element: Element, place: Place) -> Place:
        """The place of a definition, for something at `place` that refers to it."""
        return Place(self.style_of(element), place.viewport, place.page, naming="none")

    def content(self, element: Element, place: Place) -> Group:
        """What is in a definition."""

        def draw() -> Group:
            with self.within(element):
                return Group(*self.children(element, place))

        return self.once((element, place), draw)

    @contextmanager
    def within(self, element: Element) -> Iterator[None]:
        """Follow a reference."""
        entered = element not in self.active
        self.active.add(element)
        self.budget.descend(REFERENCE_DEPTH)
        yield
        self.budget.depth -= REFERENCE_DEPTH
        if entered:
            self.active.remove(element)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is made once and shared, but counts against the limits at each use."""
        budget = self.budget
        if key in self._made:
            made: T
            made, nodes, levels = self._made[key]
            budget.draw(nodes)
            budget.descend(levels)
            budget.depth -= levels
            return made
        nodes, deepest, budget.deepest = budget.nodes, budget.deepest, budget.depth
        made = make()
        self._made[key] = made, budget.nodes - nodes, budget.deepest - budget.depth
        budget.deepest = max(deepest, budget.deepest)
        return made

    def bounds(self, node: Node, *, stroked: bool = False) -> Box | None:
        """SVG's object bounding box: of the outlines, painted or not, and of text's lines."""
        boxes, pending = [], [(node, IDENTITY)]
        while pending:
            part, outer = pending.pop()
            matrix = part.matrix.then(outer)
            if isinstance(part, Group):
                self.budget.draw(len(part.children) / 8)
                pending += ((child, matrix) for child in part.children)
            elif isinstance(part, Leaf):
                box = (part._room if isinstance(part, Text) else part._path_bounds)(matrix)
                half = part.stroke.width / 2 * matrix.stretches[1] if stroked and part.stroke else 0
                boxes.append(box and box.grown(half))
        return Box.union(boxes)


def transform_of(
    element: Element, place: Place, attribute: str = "transform", box: Box | None = None
) -> Affine:
    """About its `transform-origin`, which is a point of `box` or else of the viewport."""
    text = place.style.transform or element.attrib.get(attribute)
    if text is None:
        return IDENTITY
    measure = (place if box is None else place._replace(viewport=(box.width, box.height))).pixels
    try:
        matrix = transforms.transform(text, measure)
    except Invalid:
        return IDENTITY
    if box is None and place.style.transform_origin is None:
        return matrix
    x, y = place.style.transform_origin or (ZERO, ZERO)
    left, top = box[:2] if box else (0, 0)
    return matrix.about((left + measure(x, X), top + measure(y, Y)))


def conditions_hold(element: Element) -> bool:
    """For a reader of English that has no extensions."""
    attributes = element.attrib
    if _CONDITIONS.isdisjoint(attributes):
        return True
    if "data-selectable" in attributes:  # the unseen copy of the text in the engine's own SVG
        return False
    languages = attributes.get("systemLanguage", "en").lower().split(",")
    features = attributes.get("requiredFeatures", _FEATURES).split()
    return (
        "requiredExtensions" not in attributes
        and any(language.strip().partition("-")[0] == "en" for language in languages)
        and bool(features)
        and all(name.startswith(_FEATURES) and not name.endswith(_LACKING) for name in features)
    )
