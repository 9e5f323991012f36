"""A scene graph, rendered by Cairo, that knows the exact geometry of every node."""

from scenegraph.address import AddressError
from scenegraph.affine import Affine, Box, Point, polar
from scenegraph.camera import Camera
from scenegraph.image import Image
from scenegraph.layout import align, along, column, fit_into, grid, next_to, pad, place, radial, row
from scenegraph.nodes import Group, Leaf, Node, Shape
from scenegraph.paint import Color, LinearGradient, Paint, RadialGradient, Stroke
from scenegraph.path import Path
from scenegraph.placement import Placement
from scenegraph.sampling import contrasts
from scenegraph.scene import Scene
from scenegraph.shot import Effect, Shot
from scenegraph.text import Text
from scenegraph.typeface import add_font, cap_height, font_families
from scenegraph.typeset import Span, overbar, plain_text, sub, sup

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
