"""A placement's geometry as plain values, ready for JSON."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine, Point
from scenegraph.geometry.camera import matrix_of
from scenegraph.nodes.base import Leaf, Node
from scenegraph.nodes.image import Image
from scenegraph.queries.placement import Placement
from scenegraph.text.math import Math
from scenegraph.text.node import Text

_KINDS = {Math: "math", Text: "text", Image: "image", Leaf: "shape", Node: "group"}
_DIGITS = 3
_SIMPLIFIED = 0.02  # px by which a polygon may depart from the shape


def summary(placement: Placement, origin: Point, *, polygons: bool) -> dict[str, Any]:
    """With coordinates measured from `origin`."""

    def plain(points: Any) -> Any:
        """A point, a box or a list of points."""
        if points is None:
            return None
        moved = np.reshape(points, (-1, 2)) - np.array(origin, float)
        return (moved.round(_DIGITS) + 0.0).reshape(np.shape(points)).tolist()

    shift = matrix_of(Affine(e=-origin[0], f=-origin[1]))
    found = {
        "address": placement.address,
        "kind": _kind(placement.node),
        "text": _text(placement),
        "boxes": {
            "path": plain(placement.box("path")),
            "ink": plain(placement.box("ink")),
            "visible": plain(placement.box("visible")),
            "oriented": plain(placement.oriented_box()),
            "layout": plain(placement.layout_box),
        },
        "witness": plain(placement.witness),
        "anchors": {name: plain(point) for name, point in placement.anchors.items()},
        "shown": round(float(placement.shown), 4),
        "matrix": (shift @ placement.matrix + 0.0).tolist(),
    }
    if polygons:
        shapes = {"ink": placement.shape("ink"), "visible": placement.shape("visible")}
        found["polygons"] = {
            kind: [[plain(ring.coords) for ring in rings] for rings in _polygons(shape)]
            for kind, shape in shapes.items()
        }
    return found


def _kind(node: Node) -> str:
    return next(name for kind, name in _KINDS.items() if isinstance(node, kind))


def _text(placement: Placement) -> str | None:
    """Its own text, or those below it with a line for each."""
    display, texts = placement._display, []
    row = placement.index
    while row < placement._end:
        node = display.nodes[row]
        if isinstance(node, Text | Math):
            texts.append(node.text if isinstance(node, Text) else node.source)
        row = display.ends[row] if isinstance(node, Math) else row + 1
    return "\n".join(texts) if texts else None


def _polygons(shape: Geometry) -> Iterable[Any]:
    """The rings of each, the outer one first. On the grid of `_DIGITS`, so they stay valid."""
    simple = shapely.set_precision(regions.areas(shape).simplify(_SIMPLIFIED), 10**-_DIGITS)
    return (shapely.get_rings(part) for part in shapely.get_parts(simple) if not part.is_empty)
