"""A node at one place in a scene, and its geometry there."""

from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Box, Point
from scenegraph.geometry.camera import matrix_of
from scenegraph.geometry.paint import check_choice
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Leaf
from scenegraph.queries import cover
from scenegraph.queries.ink import Ink

Kind = Literal["path", "ink", "visible"]


class Placement(Ink):
    """Geometry in the scene's coordinates, of three kinds.

    path: the outline, without stroke or clip.
    ink: the fill and the stroke, clipped.
    visible: the ink inside the canvas, less what later opaque paint hides.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self.node).__name__} at {self.address!r}>"

    @property
    def address(self) -> str:
        """The names down to this node. An unnamed node has its nearest named ancestor's address."""
        return self._display.addresses[self.index]

    @property
    def parent(self) -> "Placement | None":
        above = self._display.parents[self.index]
        return type(self)(self.scene, above) if self.index else None

    @property
    def matrix(self) -> NDArray[np.float64]:
        """The 3×3 matrix that takes the node's own (x, y, 1) columns to the scene."""
        return matrix_of(self.affine)

    def to_scene(self, point: Point) -> Point:
        """A point of the node's own coordinates, in the scene's."""
        return self.affine(point)

    def to_local(self, point: Point) -> Point:
        """A point of the scene's coordinates, in the node's own."""
        return self._inverse(point)

    @property
    def anchors(self) -> dict[str, Point]:
        """The node's own anchors."""
        return {name: self.to_scene(point) for name, point in self.node.anchors}

    def anchor(self, name: str) -> Point:
        """One of the node's own anchors, or a point of its layout box, which turns with it."""
        points = dict(self.node.anchors)
        if name in points:
            return self.to_scene(points[name])
        try:
            return self.to_scene((self.node._room(IDENTITY) or Box(0, 0, 0, 0)).point(name))
        except ValueError as error:
            raise ValueError(f"{error}; {self.address!r} also has {list(points)}") from None

    @property
    def layout_box(self) -> Box | None:
        return self.node._room(self.affine)

    def box(self, kind: Kind = "ink") -> Box | None:
        """The upright box of one kind of geometry, or None when there is none."""
        if kind == "path" and isinstance(self.node, Leaf):
            return self.node._path_bounds(self.affine)
        if kind == "path":
            return Box.union(node._path_bounds(leaf.affine) for leaf, node in self.leaves())
        return self.bbox if kind == "ink" else regions.box_of(self.shape(kind))

    def shape(self, kind: Kind = "ink") -> Geometry:
        """One kind of geometry as a valid shapely shape, empty when there is none."""
        check_choice("the kind of geometry", kind, Kind)
        if kind == "path":
            return regions.union(node._path_region(leaf.affine) for leaf, node in self.leaves())
        return self._ink if kind == "ink" else self._visible

    def oriented_box(self, kind: Kind = "ink") -> tuple[Point, ...] | None:
        """The four corners of the tightest box along the node's own axes, from its top left."""
        box = regions.box_of(regions.moved(self.shape(kind), self._inverse))
        return box and tuple(self.affine.map(box.corners))

    @lazy
    def witness(self) -> Point | None:
        """A point well inside what is visible: its centroid if that is, else its deepest point."""
        shape = self._visible
        if shape.is_empty:
            return None
        assert isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
        circle = shapely.maximum_inscribed_circle(shape, shape.area / shape.length / 8)
        point = shape.centroid
        if not shape.contains(point) or shape.boundary.distance(point) < 0.8 * circle.length:
            point = shapely.Point(circle.coords[0])
        if not shape.contains(point):  # the search can miss a hair-thin shape
            point = shape.point_on_surface()
        return point.x, point.y

    def mask(self, kind: Kind = "visible", scale: float = 1) -> NDArray[np.bool_]:
        """Rows of the canvas's pixels, true where the geometry covers at least half of one."""
        covered: NDArray[np.uint8] = self.scene._coverage(regions.areas(self.shape(kind)), scale)
        return covered > 127

    @lazy
    def is_whole(self) -> bool:
        """Whether it has ink, and loses none to an outer clip, the canvas or later paint."""
        return cover.is_whole(self)

    @lazy
    def shown(self) -> float:
        """The share of its ink that is visible, with overlapping parts counted each in full."""
        if uncut := self._uncut():
            return self._visible.area / uncut.area
        return cover.rough_share(self)

    def _shows_over(self, share: float) -> bool:
        """Whether `shown` exceeds a share, which simple shapes round its cover mostly settle."""
        return (not self._uncut() and cover.surely_shows(self, share)) or self.shown > share

    @lazy
    def _visible(self) -> Geometry:
        return regions.union(cover.showing(leaf, self._end) for leaf, _ in self.leaves())
