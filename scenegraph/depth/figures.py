"""One solid's nodes, and the patches by which it hides others."""

from dataclasses import replace

import numpy as np
import shapely

from scenegraph.depth import decals, occlusion
from scenegraph.depth.arcs import closed
from scenegraph.depth.bodies import Body, Patch, plane_of
from scenegraph.depth.forms import Ball, Band
from scenegraph.depth.leaves import Surface, Wash
from scenegraph.depth.shading import Lamp, Lit
from scenegraph.depth.snapping import cut_out
from scenegraph.depth.solid import Solid
from scenegraph.depth.space import Array, mapped
from scenegraph.geometry.affine import Point
from scenegraph.geometry.paint import Color
from scenegraph.geometry.path import Path
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Group, Node, Shape


class Figure:
    """A solid under a matrix. In a parallel view, solids that differ only in place share one."""

    def __init__(
        self, solid: Solid, matrix: Array, fill: Color, lamp: Lamp, *, outlined: bool
    ) -> None:
        fills = {"": fill} | dict(solid._fills)
        self.solid, self.outlined = solid, outlined
        self.colors = [fills.get(face.name, fills[""]) for face in solid._form.faces]
        self.body = Body(solid._form, matrix, tuple(color.a == 1 for color in self.colors))
        self.lit = Lit(self.body, solid._matrix[:3, :3], lamp)
        self.patches = self.exposed = self.body.patches
        self.layering = occlusion.Layering([*range(len(self.patches))], {}, [])
        if not solid._form.convex:
            self.layering, self.exposed = occlusion.own_layering(self.patches)

    @lazy
    def node(self) -> Group:
        body, (order, cuts, _) = self.body, self.layering
        front = []
        for index in order:
            face = self._face((patch := self.patches[index]).face, facing=True)
            if index in cuts:
                face = cut_out(face, [patch], cuts[index])
            front.append(face)
        facing = {patch.face for patch in self.patches}
        away = (self._face(i, facing=False) for i in range(len(body.spans)) if i not in facing)
        backing = [] if self.outlined or len(front) < 2 else self.backing
        corners = zip((name for name, _ in body.form.corners), body.flat_corners, strict=True)
        return Group(*away, *backing, *front, *self._edges())._with(anchors=tuple(corners))

    @lazy
    def far_patches(self) -> list[Patch]:
        return Body(self.body.form, self.body.matrix, self.body.opaque, side=-1).patches

    @lazy
    def backing(self) -> list[Node]:
        """Its shape in one colour, without which the paper would show where two fills meet."""
        faces = [patch.face for patch in self.patches if patch.is_opaque]
        if not faces:
            return []
        tone = 1 if self.lit.lamp.shading == "none" else (1 + self.lit.lamp.ambient) / 2
        red, green, blue, _ = (tone * np.mean([self.colors[i] for i in faces], axis=0)).tolist()
        return [Wash(Path.joined(self.body.paths[i] for i in faces), fill=Color(red, green, blue))]

    def _face(self, index: int, *, facing: bool) -> Node:
        body, face, span = self.body, self.body.form.faces[index], self.body.spans[index]
        fill, over = (
            self.lit.paint(face, span, self.colors[index]) if span and facing else (None, [])
        )
        node: Node = Surface(body.paths[index], fill=fill)
        laid = [decal for name, decal in self.solid._decals if name == face.name]
        over += (decals.laid(decal, body, index, facing=facing) for decal in laid)
        anchors: tuple[tuple[str, Point], ...] = ()
        if not (isinstance(face, Ball) or (isinstance(face, Band) and not face.is_flat)):
            anchors = (("center", self._seen(plane_of(face)[0])),)
        node = Group(node, *over) if over else node
        return node._with(name=f"face[{face.name}]", anchors=anchors)

    def _seen(self, point: tuple[float, ...]) -> Point:
        x, y, _, w = (self.body.matrix @ (*point, 1)).tolist()
        return x / w, y / w

    def _edges(self) -> list[Node]:
        """They have no ink, and are there for labels: all lines are painted together, on top."""
        body, found = self.body, list[Node]()
        ends = np.array([edge.ends for edge in body.form.edges], int).reshape(-1, 2)
        middles = mapped(body.form.points[ends].mean(axis=1), body.matrix).tolist()
        for (name, (i, j), _), (x, y, _) in zip(body.form.edges, middles, strict=True):
            start, end = body.flat_corners[i], body.flat_corners[j]
            anchors = ("start", start), ("center", (x, y)), ("end", end)
            found.append(Shape(Path.line(start, end)).named(f"edge[{name}]")._with(anchors=anchors))
        for name, radius, z, _ in body.form.rims:
            rim = Shape(Path((closed([body.circle(radius, z)]),)))
            found.append(rim.named(f"edge[{name}]").anchored(center=self._seen((0, 0, z))))
        return found


def shifted(patches: list[Patch], offset: Array) -> list[Patch]:
    if not (patches and offset.any()):
        return patches
    undo = np.eye(4)
    undo[:3, 3] = -offset
    shapes = shapely.transform([patch.region for patch in patches], lambda xy: xy + offset[:2])
    return [
        replace(patch, region=shape, surface=undo.T @ patch.surface @ undo)
        for patch, shape in zip(patches, shapes, strict=True)
    ]
