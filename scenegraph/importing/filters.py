"""Filters that blur, move, tint and stack a node, as editors write their shadows."""

import math

from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.paint import Color
from scenegraph.importing import clipping, values
from scenegraph.importing.document import Element
from scenegraph.importing.limits import MAX_FILTER_STEPS, MAX_LINKS, over_limit, unsupported
from scenegraph.importing.naming import unnamed
from scenegraph.importing.paints import Bounds
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.shadows import Layer, Stack, realised
from scenegraph.importing.style import BLACK
from scenegraph.importing.values import Invalid
from scenegraph.nodes.base import Group, Node

_HARD = 64  # a factor of alpha from which all that is painted counts as opaque
_KEPT = [float(row == column) for row in range(4) for column in range(5)]


def filtered(reading: Reading, node: Node, place: Place, bounds: Bounds) -> Node:
    result = node
    try:
        if len(calls := values.functions(place.style.filter or "")) > MAX_LINKS:
            raise over_limit("too many filters on one element", MAX_LINKS)
        for name, arguments in calls:
            if name != "url":
                result = _function(result, name, arguments, place)
            elif element := reading.find(values.url(f"url({arguments})"), "filter"):
                result = _apply(reading, element, result, place, bounds) or clipping.hidden(result)
        return result
    except Invalid:
        return node


def _function(node: Node, name: str, arguments: str, place: Place) -> Node:
    if name == "blur":
        return node.blurred(place.pixels(values.size(arguments or "0")))
    if name == "opacity":
        return Group(node, opacity=values.share(arguments or "1"))
    if name != "drop-shadow":
        raise unsupported(f"the filter {name[:40]}()")
    words = values.words(arguments)
    sizes = [place.pixels(values.length(word)) for word in words if word[0] in "+-.0123456789"]
    colors = [values.color(word) for word in words if word[0] not in "+-.0123456789"]
    if len(sizes) not in (2, 3) or len(colors) > 1 or min([0, *sizes[2:]]) < 0:
        raise Invalid
    dx, dy, blur = [*sizes, 0][:3]
    return node.shadowed(dx, dy, blur, place.style.solid(colors[0] if colors else "currentcolor"))


def _apply(
    reading: Reading, element: Element, node: Node, place: Place, bounds: Bounds
) -> Node | None:
    merged, steps = Element(element.tag, element.kind, {}, None, element.line), list[Element]()
    base: Element | None = element
    for _ in range(MAX_LINKS):
        if base:
            reading.budget.draw((len(base.children) + len(base.attrib)) / 16)
            merged.attrib = base.attrib | merged.attrib
            steps = steps or [child for child in base if child.kind.startswith("fe")]
            base = reading.find(base.href, "filter")
    if len(steps) > MAX_FILTER_STEPS:
        raise over_limit("too many primitives in a filter", MAX_FILTER_STEPS)
    region = clipping.region_of(merged, "filterUnits", reading.home(element, place), bounds)
    if not (region and steps):
        return None
    box = bounds() if merged.get("primitiveUnits") == "objectBoundingBox" else None
    chain = _Chain(reading, node, region, (box.width, box.height) if box else (1, 1))
    for step in steps:
        try:
            chain.take(step)
        except ValueError as error:
            raise step.blamed(error) from None
    return chain.node(chain.last).clipped(clipping.frame(region)) if chain.last else None


class _Chain:
    """Follows a filter's primitives, keeping each result as layers and not as pixels."""

    def __init__(self, reading: Reading, node: Node, region: Box, unit: Point) -> None:
        self.reading, self.region, self.unit = reading, region, unit
        self.last: Stack = (Layer(node),)
        self.results: dict[str, Stack] = {"SourceGraphic": self.last}
        self.results["SourceAlpha"] = (Layer(node, BLACK),)

    def take(self, step: Element) -> None:
        if {"x", "y", "width", "height"} & step.attrib.keys():
            raise unsupported("a filter primitive with a region of its own")
        self.reading.budget.draw(1 + step.bulk + sum(1 + part.bulk for part in step))
        self.last = tuple(layer for layer in self._result(step) if not layer.color or layer.color.a)
        if len(self.last) > MAX_FILTER_STEPS:
            raise over_limit("too many layers in a filter's result", MAX_FILTER_STEPS)
        if "result" in step.attrib:
            self.results[step.attrib["result"]] = self.last

    def node(self, stack: Stack) -> Node:
        counts = [getattr(layer.node, "_count", 1) for layer in stack]
        self.reading.budget.draw(sum(counts))
        return realised(stack, self.region)

    def _input(self, step: Element, attribute: str = "in") -> Stack:
        name = step.attrib.get(attribute, "")
        if name in ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"):
            raise unsupported(f"the filter input {name}")
        return self.results.get(name, self.last)

    def _single(self, stack: Stack, *, sharp: bool = False) -> Stack:
        """As at most one layer. A `sharp` one can yet be blurred or moved."""
        if len(stack) > 1 or (sharp and stack and (stack[0].hollow or stack[0].node is None)):
            return (Layer(self.node(stack)),)
        return stack

    def _result(self, step: Element) -> Stack:
        stack = self._input(step)
        match step.kind:
            case "feFlood":
                return (Layer(None, self._flood(step)),)
            case "feGaussianBlur":
                deviation = self._deviation(step, 0)
                return tuple(layer.blurred(deviation) for layer in self._single(stack, sharp=True))
            case "feOffset":
                offset = self._offset(step, 0)
                return tuple(layer.moved(*offset) for layer in self._single(stack, sharp=True))
            case "feDropShadow":
                stack, deviation = self._single(stack, sharp=True), self._deviation(step, 2)
                shadows = (layer.tinted(self._flood(step)).blurred(deviation) for layer in stack)
                return (*(shadow.moved(*self._offset(step, 2)) for shadow in shadows), *stack)
            case "feMerge":
                inputs = [self._input(part) for part in step if part.kind == "feMergeNode"]
                return tuple(layer for part in inputs for layer in part)
            case "feBlend":
                below, mode = self._input(step, "in2"), step.attrib.get("mode", "normal")
                if mode != "normal" and below and stack:
                    raise unsupported(f"feBlend with the mode {mode[:40]}")
                return below + stack
            case "feComposite":
                return self._composite(step, stack, self._input(step, "in2"))
            case "feColorMatrix" | "feComponentTransfer":
                matrix = _color_matrix(step)
                is_linear = self.reading.style_of(step).color_interpolation_filters != "srgb"
                return tuple(self._recolored(top, matrix, is_linear) for top in self._single(stack))
        raise unsupported(f"the filter primitive {step.kind[:40]}")

    def _flood(self, step: Element) -> Color:
        style = self.reading.style_of(step)
        return style.solid(style.flood_color).faded(style.flood_opacity)

    def _deviation(self, step: Element, usual: float) -> Point:
        given = step.read("stdDeviation", values.numbers, [usual])
        if not 1 <= len(given) <= 2 or min(given) < 0:
            return 0, 0
        return given[0] * self.unit[0], given[-1] * self.unit[1]

    def _offset(self, step: Element, usual: float) -> Point:
        dx, dy = (step.read(name, values.number, usual) for name in ("dx", "dy"))
        return dx * self.unit[0], dy * self.unit[1]

    def _composite(self, step: Element, top: Stack, other: Stack) -> Stack:
        operator = step.attrib.get("operator", "over")
        if operator == "over":
            return other + top
        if operator in ("in", "out") and not (top and other):
            return top if operator == "out" else ()
        if operator in ("in", "out"):
            (layer,), (shape,) = self._single(top), self._single(other)
            if operator == "in" and layer.node is None and layer.color:
                return (shape.tinted(layer.color),)
            if operator == "in":
                return (Layer(self.node(top).masked(unnamed(self.node(other)), "alpha")),)
            if layer.color and layer.node and layer.node is shape.node and shape.is_in_place:
                return (layer._replace(hollow=True),)
        raise unsupported(f"feComposite with the operator {operator[:40]}, as it is used here,")

    def _recolored(self, layer: Layer, matrix: list[float], is_linear: bool) -> Layer:
        *rows, (*from_color, gain, lift) = (matrix[i : i + 5] for i in range(0, 20, 5))
        keeps_color = matrix[:15] == _KEPT[:15]
        # A shadow's colour is known, if it is black. A node's own colours are not.
        is_black = layer.color is not None and not any(layer.color[:3])
        is_constant = all(not row[3] and (is_black or not any(row[:3])) for row in rows)
        is_hard = gain >= _HARD and is_constant and not any(layer.deviation)
        is_known = (keeps_color or is_constant) and not (any(from_color) or lift)
        if not (is_known and (is_hard or 0 <= gain <= 1)):
            raise unsupported("a change of colours, other than a tint or a fade,")
        if is_constant:
            channels = [min(1, max(0, row[4])) for row in rows]
            layer = layer.tinted(Color(*map(values.from_linear if is_linear else float, channels)))
        if layer.color and is_hard:
            return layer._replace(color=layer.color._replace(a=math.ceil(layer.color.a)), hard=True)
        if layer.color:
            return layer._replace(color=layer.color.faded(gain))
        return layer if gain == 1 else Layer(Group(self.node((layer,)), opacity=gain))


def _color_matrix(step: Element) -> list[float]:
    """Four rows of five. A transfer function that is linear is a matrix too."""
    if step.kind == "feColorMatrix":
        if (kind := step.attrib.get("type", "matrix")) != "matrix":
            raise unsupported(f"feColorMatrix of the type {kind[:40]}")
        given = step.read("values", values.numbers, _KEPT)
        return given if len(given) == len(_KEPT) else _KEPT
    matrix = [*_KEPT]
    for part in step:
        kind = part.attrib.get("type", "identity")
        if part.kind in ("feFuncR", "feFuncG", "feFuncB", "feFuncA") and kind != "identity":
            if kind != "linear":
                raise unsupported(f"feComponentTransfer of the type {kind[:40]}")
            row = "RGBA".index(part.kind[-1])
            matrix[6 * row] = part.read("slope", values.number, 1.0)
            matrix[5 * row + 4] = part.read("intercept", values.number, 0.0)
    return matrix
