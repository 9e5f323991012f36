"""Polygon arithmetic for outlines that run along each other, as those of faces do."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.depth.bodies import ROUNDING, Patch
from scenegraph.geometry import regions
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Node
from scenegraph.nodes.cutout import Cutout


class Snapped:
    """On a grid that suits some patches. Without one, GEOS now and then loses a whole piece."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self.slack = max(patch.slack for patch in patches)
        self.size = max(patch.size for patch in patches)
        self.grid = 2.0 ** math.floor(math.log2(ROUNDING * self.size / 100))

    def both(self, one: Geometry, two: Geometry) -> Geometry:
        return regions.areas(one.intersection(two, grid_size=self.grid))

    def less(self, one: Geometry, two: Geometry) -> Geometry:
        return regions.areas(one.difference(two, grid_size=self.grid))

    def union(self, shapes: Sequence[Geometry]) -> Geometry:
        return regions.areas(shapely.union_all(shapes, grid_size=self.grid))

    def substantial(self, shape: Geometry) -> Geometry:
        """Without the slivers that come of rounding, or of polygons that stand for curves."""
        if isinstance(shape, shapely.Polygon):
            return shape if shape.area > self.slack * shape.length / 2 else regions.EMPTY
        parts = shapely.get_parts(shape)
        return shapely.MultiPolygon([p for p in parts if p.area > self.slack * p.length / 2])


def cut_out(node: Node, patches: Sequence[Patch], hidden: Sequence[Geometry]) -> Cutout:
    """A node that paints some patches, less their hidden parts and with no hair left of those."""
    snapped = Snapped(patches)
    slack, cut = snapped.slack, snapped.union(hidden)
    whole = snapped.union([patch.region for patch in patches])
    kept = _grown(_grown(snapped.less(whole, cut), -slack), slack)
    if len(patches) > 1 and not all(patch.is_flat for patch in patches):
        # Where it follows a rim between two faces, it must take in all that the rim may be.
        rims = shapely.multilinestrings(shapely.get_parts([p.region.boundary for p in patches]))
        within = _grown(_grown(whole, slack), -3 * slack)
        followed = rims & cut.buffer(slack, 1) & kept.buffer(slack, 1) & within
        bands = [
            b for b in shapely.get_parts(followed.buffer(2 * slack, 1)) if b.length > 60 * slack
        ]
        kept = snapped.less(kept, snapped.union(bands)) if bands else kept
    # The cut reaches past the outline, but is exact where it meets what is kept.
    hole = _grown(snapped.less(regions.areas(cut.buffer(3 * slack, 2)), kept), 10 * snapped.grid)
    around = _grown(whole.envelope, snapped.size)
    rings = shapely.get_rings(shapely.get_parts(snapped.less(around, hole)))
    clip = Path.joined(Path.polygon(ring.coords) for ring in rings)
    return Cutout(node, clip=clip, clip_rule="evenodd")


def _grown(shape: Geometry, distance: float) -> Geometry:
    return regions.areas(shape.buffer(distance, join_style="mitre", mitre_limit=20))
