"""What a camera sees as nodes that need no camera: the same names, on projected polygons."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.paint import CLEAR, Paint
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Leaf, Node, Shape
from scenegraph.nodes.effects import Blur, GroupEffect, Mask
from scenegraph.nodes.image import Image
from scenegraph.placing.display_list import DisplayList
from scenegraph.placing.projection import Projection
from scenegraph.render import encode, raster
from scenegraph.render.perspective import Projector, is_picture
from scenegraph.render.view import View


def flattened(projection: Projection, view: View) -> Node:
    """Images and patterns become pixels, as they are in a view."""
    display, made = projection.display, dict[int, list[Node]]()
    for row, node in reversed([*enumerate(display.nodes)]):
        clip = None
        if isinstance(node, Group) and node.clip is not None:
            window = regions.fill_region(node.clip, node.clip_rule, display.affines[row])
            clip = _polygons(projection.seen(window))
        parts = (
            [*_parts(projection, row, node, view)]
            if isinstance(node, Leaf)
            else made.pop(row, [])[::-1]
        )
        group = Group(*parts, clip=clip, clip_rule="evenodd", opacity=node.opacity)
        if row in display.effects and display.index.of(row).width >= 0:
            group = group._with(effect=_effect(projection, row, view))
        made.setdefault(display.parents[row], []).append(
            group.named(node.name) if node.name else group
        )
    return made[-1][0]


def _near(projection: Projection, row: int) -> Affine:
    display = projection.display
    return display.affines[row].then(projection.camera.near(display.index.of(row).center))


def _effect(projection: Projection, row: int, view: View) -> GroupEffect:
    effect = projection.display.effects[row]
    if isinstance(effect, Mask):
        mask = Projection(projection.display.masks[row], projection.camera)
        return replace(effect, node=flattened(mask, view))
    return effect.transformed(_near(projection, row)) if isinstance(effect, Blur) else effect


def _parts(projection: Projection, row: int, node: Leaf, view: View) -> Iterator[Node]:
    matrix, camera = projection.display.affines[row], projection.camera
    if not projection.display.index.may_show(row):
        return
    if is_picture(node):
        alone = Projection(DisplayList(node._bare().transform(matrix)), camera)
        box = Box(*projection.reach_rows[row]).intersection(view.box)
        scale = view.scale
        x0, y0, x1, y1 = (math.floor(side * scale) for side in box or (0, 0, 0, 0))
        part = View(scale, (x1 + 1 - x0, y1 + 1 - y0), (x0, y0))
        with raster.blank(part.pixels, opaque=False) as frame:
            raster.fill(frame, CLEAR)
            raster.paint(frame, lambda context, view: Projector(context, alone, view).run(), part)
            yield Image(encode.pillow(frame)).translate(x0, y0).scale(1 / scale)
        return
    near, shapes = _near(projection, row), list[tuple[Geometry, Paint]]()
    if node.fill:
        shapes.append((regions.fill_region(node.path, node.fill_rule, matrix), node.fill))
    if node.stroke:
        shapes.append((regions.stroke_region(node.path, node.stroke, matrix), node.stroke.paint))
    for shape, paint in shapes:  # in the leaf's own coordinates, which its gradients are in
        outline = _polygons(projection.seen(shape).simplify(0.01)).transformed(near.inverse())
        yield Shape(outline, fill=paint, fill_rule="evenodd").transform(near)


def _polygons(shape: Geometry) -> Path:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return Path.joined(Path.polygon(ring.coords) for ring in rings)
