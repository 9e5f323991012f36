"""Nodes laid on flat faces."""

import math

import numpy as np

from scenegraph.depth.bodies import Body, plane_of
from scenegraph.depth.forms import Band, Flat
from scenegraph.depth.space import Array
from scenegraph.geometry.affine import Affine
from scenegraph.geometry.camera import Camera
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Node
from scenegraph.placing.display_list import DisplayList
from scenegraph.placing.projection import Projection
from scenegraph.render.flattening import flattened
from scenegraph.render.view import View

_SIDE = 512  # px that a face is taken to span, for the precision of its outlines and images


def laid(node: Node, body: Body, index: int, *, facing: bool) -> Node:
    """A node on a body's face, and cut to it. On one that is turned away it has no ink."""
    face, outline = body.form.faces[index], body.paths[index]
    assert isinstance(face, Flat | Band)
    matrix = body.matrix[[0, 1, 3]] @ _frame(face)
    if not (facing and (box := outline.bounds())):
        x, y = (matrix[:2, 2] / matrix[2, 2]).tolist()
        return Group(node.translate(x, y), clip=Path())
    matrix /= matrix[2, 2]
    if abs(matrix[2, :2]).max() * np.ptp(body.form.extents(np.eye(4)[:3])) < 1e-9:
        return node.transform(Affine(*matrix[:2].T.ravel().tolist())).clipped(outline)
    unit = max(box.width, box.height) / _SIDE
    back = Affine(unit, 0, 0, unit, box.x0, box.y0)
    camera = Camera(tuple(matrix.flat), (1, 1)).then(back.inverse(), (_SIDE, _SIDE))
    display = DisplayList(node)
    seen = flattened(Projection(display, camera), View(1, (_SIDE, _SIDE)))
    return Group(_anchored(seen, display, 0, camera)).transform(back).clipped(outline)


def _frame(face: Flat | Band) -> Array:
    """Columns for a face's right, down and centre. Down is downhill, or along y if it is level."""
    center, (x, y, z) = plane_of(face)
    if (slope := math.hypot(x, y)) > 1e-9:
        right, down = (y / slope, -x / slope, 0), (z * x / slope, z * y / slope, -slope)
    else:
        right, down = (1, 0, 0), (0, z, 0)
    return np.array([(*right, 0), (*down, 0), (*center, 1)], float).T


def _anchored(seen: Node, display: DisplayList, row: int, camera: Camera) -> Node:
    """A flattened node, with the anchors that it and its parts had."""
    node = display.nodes[row]
    if isinstance(node, Group) and isinstance(seen, Group):
        children, child = [], row + 1
        for part in seen.children:
            children.append(_anchored(part, display, child, camera))
            child = display.ends[child]
        seen = seen.with_children(*children)
    return seen.anchored(**{name: camera(display.affines[row](at)) for name, at in node.anchors})
