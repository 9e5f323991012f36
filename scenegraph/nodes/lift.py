"""How far a node stands above its parent's plane."""

import math
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from scenegraph.geometry.affine import IDENTITY, Affine
from scenegraph.nodes.effects import GroupEffect, Mask


class Lift(NamedTuple):
    """`height` is in the node's own units, so that it scales with the node.

    `parallax` is what a camera has put before the node's matrix. Another camera takes it out again.
    """

    height: float = 0.0
    parallax: Affine = IDENTITY

    def at_rest(self, matrix: Affine) -> Affine:
        """A node's matrix as it was before any camera."""
        return matrix if self.parallax is IDENTITY else self.parallax.inverse().then(matrix)

    def plus(self, height: float, matrix: Affine) -> "Lift":
        """Higher by a distance in the units of the parent of a node with this matrix."""
        if not math.isfinite(height):
            raise ValueError(f"a height must be finite, not {height}")
        return self._replace(height=self.height + height / height_scale(self.at_rest(matrix)))


def height_scale(matrix: Affine) -> float:
    """The factor by which a transform of the plane multiplies heights: the mean of its two."""
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def has_depth(nodes: Iterable[Any], effects: Iterable[GroupEffect]) -> bool:
    """Whether any of a scene's nodes has a height, or may have one inside a mask."""
    return any(map(attrgetter("_lift"), nodes)) or any(isinstance(e, Mask) for e in effects)
