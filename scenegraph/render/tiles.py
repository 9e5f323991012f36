"""The part of a pattern that is painted on pixels of its own, and then repeated."""

import math
from typing import NamedTuple

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Node
from scenegraph.nodes.pattern import Pattern

_LARGEST = 4096  # px a side
_FAR = 8192  # px; Cairo fails on a pattern whose origin is much further off


class Tile(NamedTuple):
    """`box` is in the pattern's own units."""

    box: Box
    pixels: tuple[int, int]

    @staticmethod
    def of(pattern: Pattern, to_device: Affine, window: Box, *, whole: bool = False) -> "Tile":
        """Of a tile that is too large to paint sharply, only what a window of the device shows."""
        matrix, sides = pattern.matrix.then(to_device), [*pattern.tile]
        scales = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
        for axis, period in enumerate((pattern.tile.width, pattern.tile.height)):
            if period * scales[axis] > _LARGEST and not whole:
                start, end = window.grown(2).stretched(matrix.inverse())[axis::2]
                if 0 < end - start < period:
                    sides[axis::2] = start, end
        box = Box(*sides)
        width, height = (
            min(max(1, math.ceil(side * scale - 1e-6)), _LARGEST)
            for side, scale in zip((box.width, box.height), scales, strict=True)
        )
        return Tile(box, (width, height))

    @property
    def _from_pixels(self) -> Affine:
        box, (width, height) = self
        return Affine(box.width / width, 0, 0, box.height / height, box.x0, box.y0)

    def drawing(self, pattern: Pattern) -> Node:
        """What is on its pixels."""
        node, tile = pattern.node, pattern.tile
        if self.box != tile:  # it may lie across the edges of up to four repeats
            x, y = pattern._wrapped(self.box[:2])
            shifts = [
                (self.box.x0 - x + across, self.box.y0 - y + down)
                for across in (0, tile.width)[: 1 + (x + self.box.width > tile.x1)]
                for down in (0, tile.height)[: 1 + (y + self.box.height > tile.y1)]
            ]
            once = node.clipped(Path.rect(tile.x0, tile.y0, tile.width, tile.height))
            # Each has a name, so that the addresses within them differ.
            node = Group(*(once.translate(*by).named(str(i)) for i, by in enumerate(shifts)))
        return node.transform(self._from_pixels.inverse())

    def placing(self, pattern: Pattern, to_device: Affine) -> Affine:
        """From its pixels to the units of the shape that it paints."""
        placing = self._from_pixels.then(pattern.matrix)
        if math.hypot(*(whole := placing.then(to_device))[4:]) < _FAR:
            return placing
        x, y = (
            at - at % side for at, side in zip(whole.inverse()((0, 0)), self.pixels, strict=True)
        )
        return Affine(e=x, f=y).then(placing)
