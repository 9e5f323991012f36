"""The result of a filter as a stack of layers, and the nodes that paint such a stack."""

import copy
import math
from typing import NamedTuple

from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.paint import Color, alpha_range
from scenegraph.importing.clipping import frame
from scenegraph.importing.naming import unnamed
from scenegraph.importing.style import BLACK
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.effects import Blur, Mask
from scenegraph.nodes.image import Image

_NONE = 0.0, 0.0


class Layer(NamedTuple):
    """A node, blurred and moved. With a `color` it is the node's shadow, or alone a flood."""

    node: Node | None
    color: Color | None = None
    deviation: Point = _NONE
    offset: Point = _NONE
    hard: bool = False  # cast as if the node were opaque
    hollow: bool = False  # left out behind the node

    def blurred(self, deviation: Point) -> "Layer":
        across, down = map(math.hypot, self.deviation, deviation)
        return self._replace(deviation=(across, down))

    def moved(self, dx: float, dy: float) -> "Layer":
        return self._replace(offset=(self.offset[0] + dx, self.offset[1] + dy))

    def tinted(self, color: Color) -> "Layer":
        return self._replace(color=color.faded(self.color.a if self.color else 1))

    @property
    def is_in_place(self) -> bool:
        return self.deviation == self.offset == _NONE


Stack = tuple[Layer, ...]  # from the bottom


def realised(stack: Stack, region: Box) -> Node:
    """Only the topmost copy of the filtered node keeps its names."""
    nodes: list[Node] = []
    layers = [*stack]
    while layers:
        layer, shadows = layers.pop(), []
        node = _alone(layer, region)
        while layer.color is None and layer.is_in_place and layers and _casts(node, layers[-1]):
            shadows.append(layers.pop())
        node = _over_shadows(node, shadows, region) if shadows else node
        nodes.append(unnamed(node) if nodes else node)
    return nodes[0] if len(nodes) == 1 else Group(*nodes[::-1])


def _casts(node: Node, layer: Layer) -> bool:
    return layer.node is node and layer.color is not None


def _alone(layer: Layer, region: Box) -> Node:
    node: Node = Shape(frame(region), fill=layer.color)
    if layer.node is None:
        return node
    caster = _opaque(layer.node) if layer.hard else layer.node
    node = layer.node if layer.color is None else node.masked(unnamed(caster), "alpha")
    node = node.blurred(*layer.deviation) if any(layer.deviation) else node
    node = Group(node).translate(*layer.offset) if any(layer.offset) else node
    return _outside(node, layer.node, region) if layer.hollow else node


def _over_shadows(node: Node, shadows: list[Layer], region: Box) -> Node:
    """They are the engine's shadows, so they add nothing to the node's boxes."""

    def over(caster: Node, shadow: Layer) -> Node:
        return Group(caster)._with(effect=Blur(shadow.deviation, shadow.offset, shadow.color))

    if _is_opaque(node):  # so that it hides the copies that cast its other shadows
        below = [over(unnamed(node), shadow) for shadow in shadows[:0:-1]]
        return Group(*below, over(node, shadows[0])) if below else over(node, shadows[0])
    if all(shadow.hollow for shadow in shadows):
        below = [over(_opaque(node), shadow) for shadow in shadows[::-1]]
        return Group(_outside(Group(*below), node, region), node)
    for shadow in shadows:
        node = over(node, shadow)
    return node


def _outside(node: Node, hole: Node, region: Box) -> Node:
    return node.masked(Group(Shape(frame(region), fill="#fff"), _opaque(hole)))


def _is_opaque(node: Node) -> bool:
    if isinstance(node, Group):
        return node.opacity == 1 and not node.effect and all(map(_is_opaque, node.children))
    assert isinstance(node, Leaf)
    paints = [paint for paint in (node.fill, node.stroke and node.stroke.paint) if paint]
    solid = all(alpha_range(paint)[0] == 1 for paint in paints)
    return solid and node.opacity == 1 and not isinstance(node, Image)


def _opaque(node: Node) -> Node:
    """Its silhouette, in black."""
    if isinstance(node, Group):
        effect = node.effect if isinstance(node.effect, Mask) else None
        children = tuple(_opaque(child) for child in node.children)
        return node._with(
            name=None, opacity=math.ceil(node.opacity), effect=effect, children=children
        )
    assert isinstance(node, Leaf)
    if isinstance(node, Image):
        return Shape(node.path, fill=BLACK).masked(node._bare(), "alpha").transform(node.matrix)
    if stroke := copy.copy(node.stroke):
        vars(stroke)["paint"] = BLACK
    fill = node.fill and BLACK
    return node._with(name=None, opacity=math.ceil(node.opacity), fill=fill, stroke=stroke)
