"""Walks a document, and makes a node of each element that is drawn."""

from scenegraph.geometry.affine import IDENTITY, Box, Point
from scenegraph.geometry.path import Path
from scenegraph.importing import (
    clipping,
    figures,
    filters,
    paints,
    pictures,
    shapes,
    text,
    transforms,
    viewports,
)
from scenegraph.importing.document import Element
from scenegraph.importing.files import Source
from scenegraph.importing.limits import REFERENCE_DEPTH, Budget, SvgError, unsupported
from scenegraph.importing.naming import Naming
from scenegraph.importing.reading import Place, Reading, conditions_hold, transform_of
from scenegraph.importing.viewports import Size
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Group, Node, Shape
from scenegraph.nodes.effects import Blend

_REFUSED = {"foreignObject", "flowRoot", "video", "audio", "iframe", "canvas"}
_IN_CLIPS = {*shapes.KINDS, "text", "use"}
_DRAWN = {*_IN_CLIPS, *_REFUSED, "g", "a", "switch", "svg", "image"}
_CIRCULAR = 256  # nodes that a circular `use` counts for, as what such make cannot be foreseen
_UNSIZED = 100.0, 100.0  # what percentages are of, in a file that gives no size


class Reader(Reading):
    def __init__(self, source: Source, budget: Budget) -> None:
        super().__init__(source, budget)
        self._sizes: dict[Element, int] = {}

    def page(self, naming: Naming = "own") -> tuple[Group, Point]:
        """The whole drawing, and its size."""
        root = self.document.root
        place = Place(self.style_of(root), _UNSIZED, _UNSIZED, naming=naming)
        view = root.read("viewBox", transforms.view_box, None)
        if view and not transforms.has_area(view):
            raise root.blamed(SvgError("its viewBox has no area, so there is nothing to draw"))
        width, height = viewports.page_size(root, place, view)
        size, fit = (width or _UNSIZED[0], height or _UNSIZED[1]), IDENTITY
        if view:
            fit = transforms.fitting(view, size, root.get("preserveAspectRatio"))
        place = place._replace(
            viewport=(view.width, view.height) if view else size,
            page=size,
            to_page=fit if "vector-effect" in self._properties else None,
        )
        self._foresee(root)
        node = self.draw(root, place.styled(self.top)) or Group()
        node = node if fit == IDENTITY else node.transform(fit)
        if not (width and height):
            box = self.bounds(node, stroked=True) or Box(0, 0, 0, 0)
            right, bottom = (side if side > 0 else _UNSIZED[0] for side in box[2:])
            size = width or right, height or bottom
        sheet, paper = Box(0, 0, *size), place.style.solid(place.style.background_color)
        nodes = [Shape(clipping.frame(sheet), fill=paper), node] if paper.a else [node]
        page = Group(*nodes, frame=sheet)
        # Its blends must not reach what it is later laid on.
        return page.blended("normal") if self._blends(page) else page, size

    def drawing(self, source: Source) -> tuple[Node, Point]:
        self.budget.descend(8 * REFERENCE_DEPTH)  # which soon stops a file that holds itself
        page = Reader(source, self.budget).page("none")
        self.budget.depth -= 8 * REFERENCE_DEPTH
        return page

    def children(self, element: Element, place: Place) -> list[Node]:
        kinds, nodes = _IN_CLIPS if place.clipping else _DRAWN, []
        self.budget.descend(1)
        self.budget.draw(len(element.children))
        for child in element.children:
            if child.kind in kinds and (node := self.draw(child, place)):
                nodes.append(node)
        self.budget.depth -= 1
        return nodes

    def draw(self, element: Element, outer: Place, size: Size = (None, None)) -> Node | None:
        """None for an element that is not drawn. `size` is what a `use` gives a viewport."""
        try:
            if element.bulk:
                self.budget.draw(element.bulk)
            style = outer.style.child(element.declared)
            is_hidden = style.display == "none" and element.kind != "symbol"
            if is_hidden or not conditions_hold(element):
                return None
            place, matrix = outer.styled(style), IDENTITY
            if style.transform_box == "view-box" and element.kind != "symbol":
                matrix = transform_of(element, place)
            offset = IDENTITY
            if element.kind == "use":
                offset = transforms.shift(place.length(element, "x"), place.length(element, "y"))
            place = place.under(offset.then(matrix))
            path = shapes.outline(self, element, place) if element.kind in shapes.KINDS else None
            if path:
                node: Node | None = figures.painted(self, element, place, path)
            else:
                node = self._content(element, place, size)
            if node is None:
                return None
            if style.transform_box != "view-box":
                box = self.bounds(node, stroked=style.transform_box == "stroke-box")
                matrix = transform_of(element, place, box=box and box.stretched(offset))
            if style.clip_path or style.mask or style.filter:
                bare = node
                node = self._cut(node, place, path.bounds if path else lambda: self.bounds(bare))
            if transforms.is_flat(matrix):
                return None
            node = self._mixed(node, place)
            if (matrix := offset.then(matrix)) is not IDENTITY:
                node = node.transform(matrix)
            return self.names.named(node, element, place.naming)
        except (ValueError, ArithmeticError) as error:
            raise element.blamed(error) from None

    def _content(self, element: Element, place: Place, size: Size) -> Node | None:
        """In the element's own user space, without its effects."""
        match element.kind:
            case "use":
                return self._use(element, place)
            case "text":
                return text.lettered(self, element, place)
            case "image":
                return pictures.picture(self, element, place)
            case "flowRoot" if not element.characters.strip():  # Inkscape leaves these behind
                return None
            case kind if kind in _REFUSED:
                raise unsupported(kind)
            case kind if kind in shapes.KINDS:  # one without an outline still has its address
                return None if place.clipping else Shape(Path())
        entered = element not in self.active
        self.active.add(element)
        if element.kind == "switch":
            node: Node | None = self._switch(element, place)
        elif element.kind in ("svg", "symbol") and element.parent:
            node = viewports.viewport(self, element, place, size)
        else:
            node = Group(*self.children(element, place))
        if entered:
            self.active.remove(element)
        return node

    def _switch(self, element: Element, place: Place) -> Node | None:
        self.budget.draw(len(element.children))
        options = [child for child in element if child.kind in _DRAWN and conditions_hold(child)]
        # What follows something that cannot be drawn here is there to stand in for it.
        options.sort(key=lambda child: child.kind in _REFUSED)
        self.budget.descend(1)
        node = self.draw(options[0], place) if options else None
        self.budget.depth -= 1
        return node and Group(node)

    def _use(self, element: Element, place: Place) -> Node | None:
        target = self.find(element.href)
        if target is None:
            return None
        if target is element or target in self.active:
            self.budget.draw(_CIRCULAR)
            return None
        if target.kind not in (_IN_CLIPS if place.clipping else (*_DRAWN, "symbol")):
            return None
        size: Size = None, None
        if target.kind in ("svg", "symbol"):
            size = place.maybe(element, "width"), place.maybe(element, "height")
        inner = place._replace(naming=place.copy_naming)
        if self._uses_context:
            inner = inner._replace(context=paints.context_of(place))

        def copy() -> Node | None:
            self._foresee(target)
            self.budget.draw(1)
            with self.within(element), self.within(target):
                return self.draw(target, inner, size)

        return self.once((target, inner, size), copy)

    def _cut(self, node: Node, place: Place, bounds: paints.Bounds) -> Node:
        """Under its filter, its clip and its mask, in that order."""
        if place.style.filter and not place.clipping:
            node = filters.filtered(self, node, place, bounds)
        if place.style.clip_path:
            node = clipping.clipped(self, node, place, bounds)
        if place.style.mask and not place.clipping:
            node = clipping.masked(self, node, place, bounds)
        return node

    def _mixed(self, node: Node, place: Place) -> Node:
        """With its opacity and its blend mode."""
        style = place.style
        if place.clipping:
            return node
        if style.opacity < 1:
            node = node.faded(style.opacity)
        if style.mix_blend_mode != "normal":
            return node.blended(style.mix_blend_mode)
        isolates = style.isolation == "isolate" or style.clip_path
        return node.blended("normal") if isolates and self._blends(node) else node

    def _blends(self, node: Node) -> bool:
        """Whether something in a node mixes with what lies below the node."""
        pending = [node] if "mix-blend-mode" in self._properties else []
        while pending:
            if isinstance(part := pending.pop(), Group):
                if isinstance(part.effect, Blend) and part.effect.mode != "normal":
                    return True
                if part.opacity == 1 and not part.effect:
                    self.budget.draw(len(part.children) / 16)
                    pending += part.children
        return False

    def _foresee(self, element: Element) -> None:
        """Refuse at once what its `use` elements would multiply past the limit."""
        if self._has_uses:
            self.budget.foresee(self._size(element))

    def _size(self, element: Element) -> int:
        if element not in self._sizes:
            self._sizes[element] = 0  # which is what a circular reference adds
            parts = [child for child in element.children if child.kind in _DRAWN]
            if element.kind == "use":
                parts = [*filter(None, [self.document.ids.get(element.href[1:])])]
            self.budget.descend(1)
            self._sizes[element] = sum(1 + self._size(part) for part in parts)
            self.budget.depth -= 1
        return self._sizes[element]

    @lazy
    def _has_uses(self) -> bool:
        return any(element.kind == "use" for element in self.document.elements)

    @lazy
    def _declarations(self) -> list[dict[str, object]]:
        return [*{id(e.declared): e.declared for e in self.document.elements}.values()]

    @lazy
    def _properties(self) -> set[str]:
        """Those that the file sets to something other than their usual value."""
        pairs = (pair for declared in self._declarations for pair in declared.items())
        return {name for name, value in pairs if value not in ("none", "normal")}

    @lazy
    def _uses_context(self) -> bool:
        used = (
            declared.get(role) for declared in self._declarations for role in ("fill", "stroke")
        )
        return any(paint in ("context-fill", "context-stroke") for paint in used)
