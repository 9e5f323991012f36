"""A scene graph, rendered by Cairo, that knows the exact geometry of every node."""

from scenegraph.geometry.affine import Affine, Box, Point, polar
from scenegraph.geometry.camera import Camera
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.image import Image
from scenegraph.nodes.layout import (
    align,
    along,
    column,
    fit_into,
    grid,
    next_to,
    pad,
    place,
    radial,
    row,
)
from scenegraph.paint import Color, LinearGradient, Paint, RadialGradient, Stroke
from scenegraph.placing.address import AddressError
from scenegraph.placing.placement import Placement
from scenegraph.placing.sampling import contrasts
from scenegraph.placing.scene import Scene
from scenegraph.placing.shot import Effect, Shot
from scenegraph.text.node import Text
from scenegraph.text.typeface import add_font, cap_height, font_families
from scenegraph.text.typeset import Span, overbar, plain_text, sub, sup

__all__ = [
    "AddressError",
    "Affine",
    "Box",
    "Camera",
    "Color",
    "Effect",
    "Group",
    "Image",
    "Leaf",
    "LinearGradient",
    "Node",
    "Paint",
    "Path",
    "Placement",
    "Point",
    "RadialGradient",
    "Scene",
    "Shape",
    "Shot",
    "Span",
    "Stroke",
    "Text",
    "add_font",
    "align",
    "along",
    "cap_height",
    "column",
    "contrasts",
    "fit_into",
    "font_families",
    "grid",
    "next_to",
    "overbar",
    "pad",
    "place",
    "plain_text",
    "polar",
    "radial",
    "row",
    "sub",
    "sup",
]
