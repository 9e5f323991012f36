"""A node repeated as a paint."""

from dataclasses import dataclass

from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.paint import Texture
from scenegraph.nodes.base import Node


@dataclass(frozen=True, init=False)
class Pattern(Texture):
    """What `node` paints within `tile`, repeated. `matrix` then places it in the shape's units."""

    node: Node
    tile: Box
    matrix: Affine

    def __init__(
        self, node: Node, tile: tuple[float, float, float, float], *, matrix: Affine = IDENTITY
    ) -> None:
        if not isinstance(node, Node):
            raise TypeError(f"a pattern repeats a node, not {type(node).__name__}")
        box = Box(*tile)
        if not (0 < box.width < float("inf") and 0 < box.height < float("inf")):
            raise ValueError(f"a tile is a box (x0, y0, x1, y1) with some area, not {tile}")
        vars(self).update(node=node, tile=box, matrix=matrix._checked())

    def in_tile(self, point: Point) -> Point:
        """The point of the tile that is painted at a point of the shape."""
        return self._wrapped(self.matrix.inverse()(point))

    def _wrapped(self, point: Point) -> Point:
        (x, y), tile = point, self.tile
        return tile.x0 + (x - tile.x0) % tile.width, tile.y0 + (y - tile.y0) % tile.height
