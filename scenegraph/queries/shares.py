"""Whether enough of a node shows, which the boxes of what covers it mostly settle."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Point
from scenegraph.nodes.base import Leaf, Shape
from scenegraph.queries.placement import ROUGH, Placement
from scenegraph.text.node import Text

_MARGIN = 0.02  # a share; `shown` itself decides what is nearer than this


def shows_over(placement: Placement, share: float) -> bool:
    """Whether `placement.shown` exceeds a share."""
    flat = type(placement) is Placement and not placement._uncut()
    return (flat and _least_shown(placement) > share + _MARGIN) or placement.shown > share


def _least_shown(placement: Placement) -> float:
    """What would show if all that may cover it were as large as its box."""
    index, canvas = placement._display.index, placement.scene.canvas
    covers: list[tuple[Placement, list[Placement]]] = []
    for leaf, _ in placement.leaves():
        if index.may_show(leaf.index):
            if not canvas.covers(box := index.of(leaf.index)):
                return 0.0
            covers.append((leaf, leaf._maybe_over(placement._end, box)))
    if not any(over for _, over in covers):
        return 1.0 if covers else 0.0
    whole = left = 0.0
    for leaf, over in covers:
        ink, into = _ink(leaf)
        area, lost, scale = ink.area, 0.0, abs(into.a * into.d - into.b * into.c)
        if over:
            boxes = shapely.polygons([into.map(_corners(other)) for other in over])
            lost = sum(np.ravel(shapely.area(shapely.intersection(ink, boxes))).tolist())
        whole, left = whole + area / scale, left + max(0.0, area - lost) / scale
    return left / whole if whole else 0.0


def _ink(leaf: Placement) -> tuple[Geometry, Affine]:
    """Its rough polygons, wherever they are quickest to have, and the matrix to there."""
    node, uncut = leaf.node, leaf.opacity and not leaf._display.index.cutting[leaf.index]
    if uncut and type(node) is Shape:
        return node._local_ink(regions.local_tolerance(leaf.affine, ROUGH)), leaf._inverse
    if uncut and type(node) is Text and node.fill and not node.stroke:  # glyphs keep their polygons
        glyphs = ((path, at.then(leaf.affine)) for path, at in node._pieces)
        shapes = (regions.fill_region(path, "nonzero", at, ROUGH / 4) for path, at in glyphs)
        return regions.union(shapes), IDENTITY
    return leaf._rough_ink, IDENTITY


def _corners(leaf: Placement) -> list[Point]:
    """Of a box round its ink, which turns with it."""
    assert isinstance(leaf.node, Leaf) and leaf.node.reach
    return leaf.affine.map(leaf.node.reach.corners)
