"""Contrast, worked out from geometry and paints without rendering."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import groupby

import numpy as np
import shapely

from scenegraph import regions
from scenegraph.affine import Point
from scenegraph.image import Image
from scenegraph.nodes import Leaf
from scenegraph.paint import CLEAR, Color, Paint
from scenegraph.placement import Placement

Paints = list[tuple[Placement, Color]]

_TOLERANCE = 0.1  # px
_WHITE = Color(1.0, 1.0, 1.0)
_ratio = lru_cache(maxsize=1024)(Color.contrast)


def contrasts(samples: Sequence[tuple[Placement, Point]]) -> list[float]:
    """For leaves of one scene, the WCAG ratio between each one's paint and what is behind a point.

    The better of fill and stroke counts, and translucent paint on top veils both colours.
    """
    if not samples:
        return []
    scene = samples[0][0].scene
    stacks: list[list[int]] = [[] for _ in samples]
    for row, index in scene.index.at_points(np.array([point for _, point in samples])):
        stacks[row].append(index)
    paper = scene.background.over(_WHITE)
    return [_contrast(*sample, stack, paper) for sample, stack in zip(samples, stacks, strict=True)]


def _contrast(leaf: Placement, point: Point, stack: list[int], paper: Color) -> float:
    above: Paints = []
    below: Paints = []
    for index in reversed(stack):
        if index == leaf.index:
            continue
        other = Placement(leaf.scene, index)
        if (color := _color_at(other, point)) is CLEAR:
            continue
        opaque = color.a == 1 and not other.layers
        if other.index < leaf.index:
            below.append((other, color))
            if opaque:
                break
        elif not opaque:  # opaque paint on top is a matter of visibility, not of contrast
            above.append((other, color))
    bare, local = _composite(above + below).over(paper), leaf.to_local(point)
    inks = [_paint_at(source, local) for source in _sources(leaf) if source] or [CLEAR]
    return max(_ratio(_composite([*above, (leaf, ink), *below]).over(paper), bare) for ink in inks)


def _composite(paints: Paints, depth: int = 0) -> Color:
    """Paints, topmost first, as one colour. A faded group is flattened before it fades."""
    if paints and paints[0][1].a == 1 and not paints[0][0].layers:
        return paints[0][1]
    total = CLEAR
    for layer, run in groupby(paints, lambda paint: paint[0].layers[depth : depth + 1]):
        if layer:
            total = total.over(_composite(list(run), depth + 1).faded(layer[0].node.opacity))
        else:
            total = reduce(Color.over, (color for _, color in run), total)
    return total


def _sources(leaf: Placement) -> tuple[Paint | Image | None, Paint | None]:
    node = leaf.node
    assert isinstance(node, Leaf)
    return node if isinstance(
        node, Image
    ) else node.fill, node.stroke.paint if node.stroke else None


def _paint_at(source: Paint | Image, local: Point) -> Color:
    return source if isinstance(source, Color) else source.color_at(local)


def _color_at(leaf: Placement, point: Point) -> Color:
    """What a leaf paints at a point, before any fading."""
    node, local = leaf.node, leaf.to_local(point)
    assert isinstance(node, Leaf)
    (fill, line), pen = _sources(leaf), node.stroke
    winding = node.path.winding(local, (pen.reach, pen.reach) if pen else (0, 0))
    if winding is None:  # near the outline, so ask its polygons
        tolerance = regions.local_tolerance(leaf.affine, _TOLERANCE)
        area = regions.local_fill(node.path, node.fill_rule, tolerance) if fill else regions.EMPTY
        edge = regions.local_stroke(node.path, pen, tolerance) if pen else regions.EMPTY
        filled, stroked = (bool(shapely.intersects_xy(shape, *local)) for shape in (area, edge))
    else:
        filled, stroked = bool(winding % 2 if node.fill_rule == "evenodd" else winding), False
    color = _paint_at(fill, local) if fill and filled else CLEAR
    if line and stroked:
        color = _paint_at(line, local).over(color)
    return color if color is CLEAR or leaf.admits(point) else CLEAR
