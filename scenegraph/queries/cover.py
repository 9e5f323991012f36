"""What later paint hides. Boxes and simple shapes settle most of it; exact polygons come last."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import mul

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import probing, regions
from scenegraph.geometry.affine import Box
from scenegraph.nodes.base import Leaf, Shape
from scenegraph.nodes.cutout import Cutout
from scenegraph.queries.ink import ROUGH, Ink
from scenegraph.text.node import Text

_MANY = 12  # parts, from which one test of them all is worth trying
_MARGIN = 0.02  # a share; rough polygons decide what is nearer than this
_HAIR = 0.02  # px wide


def is_whole(thing: Ink) -> bool:
    """Whether it has ink, and loses none to an outer clip, the canvas or later paint."""
    inked, index, after = False, thing._display.index, thing._end
    if after - thing.index > _MANY and _stands_clear(thing):
        return any(leaf.bbox for leaf, _ in thing.leaves())
    for leaf, node in thing.leaves():
        if not node.reach:
            continue
        if not index.may_show(leaf.index):
            if all(clip.index < thing.index for clip in leaf._cutting):
                return False
        elif _lies_clear(leaf, index.leaf_boxes[leaf.index], after):
            inked = inked or bool(leaf.opacity and (node._surely_inked or leaf._unclipped))
        elif (box := leaf._unclipped) and leaf.opacity:
            if _is_cut(leaf, box, thing):
                return False
            inked = True
    return inked


def _stands_clear(thing: Ink) -> bool:
    """Whether one loose box round it is in the canvas, under no clip and under no paint."""
    display = thing._display
    box = display.index.of(thing.index)
    free = thing.scene.canvas.covers(box) and not display.clips[thing.index]
    return bool(free) and display.index.touching(box)[-1] < thing._end


def _lies_clear(leaf: Ink, box: Sequence[float], after: int) -> bool:
    """Whether a box round a leaf is in the canvas, and near no clip or leaf from `after` on."""
    index, (x0, y0, x1, y1) = leaf._display.index, box
    left, top, right, bottom = leaf.scene.canvas
    inside: bool = left <= x0 and top <= y0 and x1 <= right and y1 <= bottom
    return inside and not index.cutting[leaf.index] and not index.over(leaf.index, after, box)


def _is_cut(leaf: Ink, box: Box, owner: Ink) -> bool:
    """Whether a leaf loses ink to anything outside `owner`, which holds it."""
    assert isinstance(leaf.node, Leaf)
    if leaf.scene.canvas.covers(box) and not leaf._crosses_a_clip(box):
        if not (covers := over(leaf, owner._end, box)):
            return False
        # Rough shapes settle all but the near misses, in a fraction of the time.
        ink = leaf._rough_ink
        near = [c._rough_opaque for c in covers if ink.dwithin(c._rough_opaque, 2 * ROUGH)]
        if not near:
            return False
        lost = ink.intersection(regions.union(near))
        if lost.area > 0.002 * ink.area + ROUGH * lost.length:
            return True
    ink = leaf.node._ink_region(leaf.affine)
    for clip in leaf._cutting:
        if clip.index >= owner.index:
            ink = ink.intersection(clip._clip_region)
    return bool(showing(leaf, owner._end).area < 0.999 * ink.area)


def showing(leaf: Ink, after: int) -> Geometry:
    """A leaf's ink in the canvas, less the opaque paint from index `after` on."""
    shape, canvas, box = leaf._ink, leaf.scene.canvas, leaf.bbox
    if box and not canvas.covers(box):
        shape = regions.areas(shape.intersection(shapely.box(*canvas)))
    hidden = regions.union(other._opaque for other in (over(leaf, after, box) if box else ()))
    if hidden.is_empty and not any(isinstance(clip.node, Cutout) for clip in leaf._cutting):
        return shape
    # Two polygons for one curve differ a little, which leaves hairs that are not ink.
    parts = shapely.get_parts(regions.areas(shape.difference(hidden)))
    return regions.union(part for part in parts if part.area > _HAIR * part.length / 2)


def rough_share(thing: Ink) -> float:
    """The share of its ink that shows, with overlapping leaves counted each in full."""
    leaves = [leaf for leaf, _ in thing.leaves() if thing._display.index.may_show(leaf.index)]
    shares = [_leaf_share(leaf, thing._end) for leaf in leaves]
    if min(shares, default=0) == 1:
        return 1.0
    areas = [leaf._rough_ink.area for leaf in leaves]
    return sum(map(mul, shares, areas)) / sum(areas) if any(areas) else 0.0


def _leaf_share(leaf: Ink, after: int) -> float:
    box, canvas = leaf._display.index.of(leaf.index), leaf.scene.canvas
    if not (covers := over(leaf, after, box)) and canvas.covers(box):
        return 1.0
    ink = leaf._rough_ink
    inside = ink if canvas.covers(box) else ink.intersection(shapely.box(*canvas))
    lost = inside.intersection(regions.union(other._rough_opaque for other in covers))
    return (inside.area - lost.area) / ink.area if ink.area else 0.0


def surely_shows(thing: Ink, share: float) -> bool:
    """Whether more than a share would show, even if its cover were simple shapes that hold it."""
    index, canvas = thing._display.index, thing.scene.canvas
    covered: list[tuple[Ink, dict[Ink, float]]] = []
    for leaf, _ in thing.leaves():
        if index.may_show(leaf.index):
            if not canvas.covers(box := index.of(leaf.index)):
                return False
            above = _maybe_over(leaf, thing._end, box)
            covered.append((leaf, {one: area for one in above if (area := _overlap(leaf, one))}))
    if not any(covers for _, covers in covered):
        return bool(covered) and share + _MARGIN < 1
    areas = [_area(leaf) for leaf, _ in covered]
    losses = [min(area, sum(c.values())) for area, (_, c) in zip(areas, covered, strict=True)]
    spare = sum(areas) * (1 - share - _MARGIN)
    for worst in sorted(range(len(losses)), key=losses.__getitem__, reverse=True):
        if sum(losses) < spare or not losses[worst]:
            break
        leaf, covers = covered[worst]
        losses[worst] = min(losses[worst], _cores_area(leaf, [*covers]))
    return sum(losses) < spare


def _area(leaf: Ink) -> float:
    """Of its rough polygons, wherever they are quickest to have."""
    node, matrix = leaf.node, leaf.affine
    if type(node) is Shape and leaf.opacity and not leaf._display.index.cutting[leaf.index]:
        local = node._local_ink(regions.local_tolerance(matrix, ROUGH))
        return float(local.area * math.prod(matrix.stretches))
    return float(leaf._rough_ink.area)


def _overlap(leaf: Ink, other: Ink) -> float:
    """The area that two leaves' loose boxes share. Each box is turned as its leaf is."""
    assert isinstance(leaf.node, Leaf) and isinstance(other.node, Leaf)
    assert leaf.node.reach and other.node.reach
    corners = other.affine.then(leaf._inverse).map(other.node.reach.corners)
    return probing.shared_area(leaf.node.reach, corners) * math.prod(leaf.affine.stretches)


def _cores_area(leaf: Ink, covers: Sequence[Ink]) -> float:
    """The most that some leaves can hide of another, going by their cores."""
    bands = [other._band for other in covers]
    return float(np.sum(shapely.area(shapely.intersection(leaf._rough_ink, bands))))


def over(leaf: Ink, after: int, box: Box) -> list[Ink]:
    """The leaves from index `after` on whose opaque paint may reach a leaf, within its box."""
    covers = [other for other in _maybe_over(leaf, after, box) if _may_reach(other, box)]
    return _near(leaf, covers) if covers else covers


def _near(leaf: Ink, covers: Sequence[Ink]) -> list[Ink]:
    core, reach = leaf._core
    cores, reaches = zip(*(other._core for other in covers), strict=True)
    near = shapely.distance(core, cores) <= np.add(reaches, reach)
    return [*compress(covers, near.tolist())]


def _maybe_over(leaf: Ink, after: int, box: Box) -> Iterator[Ink]:
    for row in leaf._display.index.over(leaf.index, after, box):
        other = Ink(leaf.scene, row)
        # Paint in a faded group hides only what is in that group too.
        if _may_hide(other, box) and (not other._layers or leaf in other._layers[-1]):
            yield other


def _may_hide(leaf: Ink, box: Box) -> bool:
    """False when a leaf has no opaque paint, or only a round or square rim that misses a box."""
    node, (fill, rim) = leaf.node, leaf._opacities
    if fill or not rim or type(node) is not Shape or not (node.path._rounded and node.stroke):
        return fill or rim
    reach = regions.half_reach(node.path, node.stroke)
    reach += math.hypot(box.width, box.height) / 2 * leaf._inverse.stretches[1]
    return abs(node.path._rounded.distance(leaf._inverse(box.center))) <= reach * 1.001


def _may_reach(leaf: Ink, box: Box) -> bool:
    """False when a box lies wholly to one side of a leaf's outline."""
    node = leaf.node
    assert isinstance(node, Leaf)
    if not (pen := node.stroke) and not _meet(box, node._path_bounds(leaf.affine)):
        return False
    if isinstance(node, Text):
        return True
    if pen and node.path._is_straight_line:
        return _meet(box, leaf._unclipped)
    local = box.stretched(leaf._inverse)
    reach = regions.half_reach(node.path, pen) if pen else 0
    clearance = local.width / 2 + reach, local.height / 2 + reach
    winding = node.path._winding(local.center, clearance)
    return winding is None or bool(winding and leaf._opacities[0])


def _meet(one: Box, two: Box | None) -> bool:
    """Whether boxes share some area, and do more than touch."""
    x0, y0, x1, y1 = one.grown(-1e-6)
    return two is not None and x0 < two.x1 and two.x0 < x1 and y0 < two.y1 and two.y0 < y1
