"""Shapes that are painted as any other, but that count differently in what is visible."""

from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine
from scenegraph.nodes.base import Shape


class Surface(Shape):
    """A face. It hides a hair more than it covers, so that nothing shows between two of them."""

    def _ink_region(
        self, matrix: Affine, *, opaque: bool = False, pixels: float = regions.TOLERANCE
    ) -> Geometry:
        shape = super()._ink_region(matrix, opaque=opaque, pixels=pixels)
        if not opaque or pixels > regions.TOLERANCE:
            return shape
        curved = any(len(step) > 1 for contour in self.path.contours for step in contour.segments)
        return shape.buffer(2 * pixels if curved else 1e-4, join_style="mitre")


class Outline(Shape):
    """Lines that hide nothing, so that a face is whole under its own edges."""

    def _ink_region(
        self, matrix: Affine, *, opaque: bool = False, pixels: float = regions.TOLERANCE
    ) -> Geometry:
        return regions.EMPTY if opaque else super()._ink_region(matrix, pixels=pixels)


class Wash(Shape):
    """Colour within a face or behind one, which adds nothing to that face's geometry."""

    def _ink_region(
        self, matrix: Affine, *, opaque: bool = False, pixels: float = regions.TOLERANCE
    ) -> Geometry:
        return regions.EMPTY
