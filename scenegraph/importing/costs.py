"""Weighs what painting a loaded drawing would take, since a few nodes can ask for very much."""

import math
from itertools import pairwise

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.paint import Gradient, LinearGradient, RadialGradient, Stroke
from scenegraph.geometry.path import Path
from scenegraph.geometry.regions import TOLERANCE
from scenegraph.geometry.stroking import MAX_DASHES
from scenegraph.importing import limits
from scenegraph.importing.limits import over_limit
from scenegraph.limits import MAX_COORDINATE
from scenegraph.nodes.base import Group, Leaf
from scenegraph.nodes.effects import Blur
from scenegraph.nodes.pattern import Pattern
from scenegraph.placing.display_list import DisplayList
from scenegraph.render import layers
from scenegraph.render.brush import SAFE_RANGE
from scenegraph.render.tiles import Tile

_PIECE = 10  # steps that one dash or corner of an outline counts for


class Costs:
    """Raises `SvgError` as soon as a total is over its limit."""

    def __init__(self) -> None:
        self.paintings = self.layer_pixels = self.tile_pixels = self.outline_steps = 0.0
        self.tiles: set[tuple[int, Tile]] = set()

    def add(self, display: DisplayList, window: Box, times: float = 1, held: float = 0) -> None:
        """A list that is painted some number of `times`, while so many pixels are `held`."""
        if not display.spill <= limits.MAX_SPILL:
            raise over_limit("a blur or a shadow reaches too many pixels", limits.MAX_SPILL)
        extents = display.index.extents.tolist()
        inner = {-1: (times, held)}  # the same two for what is in each group
        for row, node in enumerate(display.nodes):
            times, held = inner[display.parents[row]]
            effect = display.effects.get(row)
            if effect or node.opacity < 1:
                area = self._layer(display, row, window, times)
                held += 2 * area if effect else area
                if held > limits.MAX_HELD_PIXELS:
                    raise over_limit("too many pixels in nested layers", limits.MAX_HELD_PIXELS)
                if row in display.masks:
                    self.add(display.masks[row], window, times, held)
            if isinstance(node, Group) and node.clip:
                self._clip(node.clip, display.affines[row], window, times)
            if not isinstance(node, Leaf):
                is_shadowed = isinstance(effect, Blur) and effect.color is not None
                inner[row] = 2 * times if is_shadowed else times, held  # a shadow paints it again
                continue
            self.paintings += times
            if self.paintings > 2 * limits.MAX_NODES:
                raise over_limit("shadows repeat too many nodes", 2 * limits.MAX_NODES)
            matrix, pen = display.affines[row], node.stroke
            for paint in (node.fill, pen and pen.paint):
                if isinstance(paint, Pattern | Gradient):
                    _check_placing(paint, matrix)
                if isinstance(paint, Pattern):
                    self._tile(paint, Tile.of(paint, matrix, window.grown(1)), times, held)
            is_far = extents[row] > SAFE_RANGE
            if is_far or (pen and (pen.dash or (pen.join == "miter" and _is_uneven(matrix)))):
                self._outline(times * _steps(node.path, pen, matrix, window, is_far))

    def _outline(self, steps: float) -> None:
        self.outline_steps += steps
        if not self.outline_steps <= limits.MAX_OUTLINE_STEPS:
            what = "too many steps in outlining dashes and very large shapes"
            raise over_limit(what, limits.MAX_OUTLINE_STEPS)

    def _clip(self, clip: Path, matrix: Affine, window: Box, times: float) -> None:
        far = max(map(abs, clip.bounds(matrix) or (0,)))
        if not far <= MAX_COORDINATE**2:  # which leaves room for a rectangle that means "all"
            raise over_limit("a clip reaches too many pixels", MAX_COORDINATE**2)
        if far > SAFE_RANGE:
            self._outline(times * _steps(clip, None, matrix, window, True))

    def _layer(self, display: DisplayList, row: int, window: Box, times: float) -> float:
        reach = layers.reach(display, row)
        box = reach.intersection(window) if reach.width >= 0 else None
        area = box.width * box.height if box else 0
        self.layer_pixels += times * area * (8 if row in display.effects else 1)
        if self.layer_pixels > limits.MAX_LAYER_PIXELS:
            what = "too many pixels in faded, masked, blended and blurred layers"
            raise over_limit(what, limits.MAX_LAYER_PIXELS)
        return area

    def _tile(self, pattern: Pattern, tile: Tile, times: float, held: float) -> None:
        size = tile.pixels
        if (id(pattern), tile) in self.tiles and times == 1:
            return
        self.tiles.add((id(pattern), tile))
        self.tile_pixels += times * (size[0] * size[1] + 1024)
        if self.tile_pixels > limits.MAX_TILE_PIXELS:
            raise over_limit("too many pixels in the tiles of patterns", limits.MAX_TILE_PIXELS)
        self.add(DisplayList(tile.drawing(pattern)), Box(0, 0, *size), times, held)


def _check_placing(paint: Pattern | Gradient, matrix: Affine) -> None:
    """A paint's own geometry is held to the range of the scene's coordinates."""
    matrix = paint.matrix.then(matrix)._checked()
    if isinstance(paint, LinearGradient):
        points, size = [paint.start, paint.end], math.dist(paint.start, paint.end)
    elif isinstance(paint, RadialGradient):
        points, size = [paint.center, paint.focus], paint.radius
    else:
        assert isinstance(paint, Pattern)
        points, size = [*paint.tile.corners], min(paint.tile.width, paint.tile.height)
    far = max(abs(x) + abs(y) for x, y in matrix.map(points)) + size * matrix.stretches[1]
    if not (far < MAX_COORDINATE and size * matrix.stretches[0] > 1 / MAX_COORDINATE):
        raise over_limit(
            "a gradient or a pattern is too many times larger or smaller than a pixel",
            MAX_COORDINATE,
        )


def _is_uneven(matrix: Affine) -> bool:
    return not math.isclose(*matrix.stretches)


def _steps(path: Path, pen: Stroke | None, matrix: Affine, window: Box, is_far: bool) -> float:
    """About how many corners the polygons for an outline have."""
    per_unit = matrix.stretches[1] / TOLERANCE
    turn = math.sqrt(pen.width * per_unit) if pen else 0  # the chords of half a turn of the pen
    weight = 32 if pen and is_far else 1  # of a chord; a far stroke's are slow to unite
    piece = _PIECE + (weight * turn if pen and "round" in (pen.cap, pen.join) else 0)
    steps = total = 0.0
    for start, segments, _ in path.contours:
        for segment in segments:
            length = sum(math.dist(*pair) for pair in pairwise((start, *segment)))
            chords = (
                math.sqrt(length * per_unit) + turn * (8 if is_far else 1)
                if len(segment) == 3
                else 0
            )
            steps += piece + weight * chords
            start, total = segment[-1], total + length
    if pen and pen.dash:
        if (repeats := total / sum(pen.dash)) > MAX_DASHES:
            raise over_limit("too many dashes in a stroke", MAX_DASHES)
        box = path.bounds(matrix)
        by_cairo = path._is_straight_line and pen.cap == "butt" and box and window.covers(box)
        steps += repeats * len(pen.dash) / 2 * (0.1 if by_cairo else piece)
    return steps
