"""Replays a display list on a Cairo context."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence

import cairo
import numpy as np

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import FillRule, Gradient, Texture
from scenegraph.geometry.path import Path
from scenegraph.limits import check_pixel_size
from scenegraph.nodes.base import Group, Node
from scenegraph.nodes.effects import Blend, Blur, Mask
from scenegraph.nodes.image import Image
from scenegraph.nodes.pattern import Pattern
from scenegraph.placing.display_list import DisplayList
from scenegraph.render import layers, sources
from scenegraph.render.brush import SAFE_RANGE, Brush, Context
from scenegraph.render.tiles import Tile
from scenegraph.render.view import View

_FINE = 4  # pixels to a point, for what a PDF must hold as a raster
_WIDEST_BLUR = 16  # px; a wider one is worked out on fewer pixels


class Painter(Brush):
    """Takes the leaves in order, under the clips, layers and effects of their groups."""

    def __init__(self, context: Context, display: DisplayList, view: View) -> None:
        super().__init__(context, display, view)
        self.tiles: dict[tuple[int, Tile], cairo.Surface] = {}

    def another(self, context: Context, display: DisplayList, view: View) -> "Painter":
        """A painter of the same kind, for a layer or a mask."""
        return Painter(context, display, view)

    def run(self) -> None:
        self.paint(self.rows())

    def rows(self) -> list[int]:
        """The leaves to paint."""
        return self.display.index.touching(self.canvas.grown(self.display.spill))

    def reach(self, row: int) -> Box:
        """A loose box round all that a group paints, in device pixels."""
        return layers.reach(self.display, row).stretched(self.to_device)

    def placing(self, row: int) -> Affine:
        """From a node's own coordinates to device pixels."""
        return self.display.affines[row].then(self.to_device)

    def paint(self, rows: Sequence[int], done: int = -1) -> None:
        """Some leaves. What the row `done` and those above it do to them is the caller's work."""
        display, cutting, resume = self.display, self.display.index.cutting, 0
        shift = max(map(abs, self.view.origin))
        if np.fmax.reduce(display.index.extents) * self.scale + shift > SAFE_RANGE:
            far = (
                display.index.unclipped[:, rows] * self.scale
                - np.tile(self.view.origin, 2)[:, None]
            )
            self.huge.update(np.compress(abs(far).max(axis=0) > SAFE_RANGE, rows).tolist())
        opened: tuple[int, ...] = ()
        for place, row in enumerate(rows):
            if place < resume:
                continue
            # A clip slows all that is painted under it, so leave out any that cuts nothing.
            wanted, layer = cutting[row], None
            if display.layers[row]:
                above = sorted(g for g in {*display.clips[row], *display.layers[row]} if g > done)
                layer = next((group for group in above if group in display.effects), None)
                wanted = tuple(group for group in above if layer is None or group < layer)
            if wanted != opened:
                while opened != wanted[: len(opened)]:
                    self._close(display.nodes[opened[-1]])
                    opened = opened[:-1]
                for group in wanted[len(opened) :]:
                    self._open(group)
                opened = wanted
            if layer is None:
                self.leaf(display.nodes[row], row)  # type: ignore[arg-type]
            else:
                resume = bisect_left(rows, display.ends[layer])
                self._layer(layer, rows[place:resume])
        for group in reversed(opened):
            self._close(display.nodes[group])

    def clip(self, path: Path, rule: FillRule, matrix: Affine) -> None:
        """Paint only within an outline from now on."""
        if max(map(abs, path.bounds(matrix.then(self.to_device)) or (0,))) > SAFE_RANGE:
            self.trace_cut(regions.fill_region(path, rule, matrix.then(self.to_device)))
        else:
            self.trace(((path, IDENTITY),), matrix, rule)
        self.context.clip()

    def _open(self, row: int) -> None:
        """Start a clip, a layer to fade, or both."""
        context, node = self.context, self.display.nodes[row]
        context.save()
        if isinstance(node, Group) and node.clip is not None:
            self.clip(node.clip, node.clip_rule, self.display.affines[row])
        if node.opacity < 1:
            self._push_group(row)

    def _extent(self, row: int) -> Box:
        """The whole pixels of the window in which a group may paint."""
        box = self.window.intersection(self.reach(row)) or Box(0, 0, 0, 0)
        x0, y0, x1, y1 = map(math.floor, box)
        return Box(x0 - 1, y0 - 1, x1 + 2, y1 + 2)

    def _push_group(self, row: int) -> None:
        """Cairo allocates a layer as large as the clip, so narrow that to the contents."""
        box = self._extent(row)
        self.context.identity_matrix()
        self.context.rectangle(box.x0, box.y0, box.width, box.height)
        self.context.clip()
        self.context.push_group()

    def _layer(self, row: int, rows: Sequence[int]) -> None:
        """Paint a group that has an effect."""
        context, effect = self.context, self.display.effects[row]
        opacity = self.display.nodes[row].opacity
        context.save()
        self._push_group(row)
        if stencil := isinstance(effect, Mask) and layers.stencil(effect):
            self.clip(stencil.path, stencil.fill_rule, self.display.masks[row].affines[0])
        if isinstance(effect, Blur):
            self._blur(row, rows, effect.transformed(self.placing(row)))
        if not (isinstance(effect, Blur) and effect.color is None):
            self.paint(rows, row)
        context.pop_group_to_source()
        if isinstance(effect, Mask) and not stencil:
            surface, pattern = self._apart(self.display.masks[row], self._extent(row), Painter.run)
            layers.weigh(surface, effect, opacity)
            context.mask(pattern)
        else:
            context.set_operator(
                layers.operator(effect.mode if isinstance(effect, Blend) else "normal")
            )
            context.paint_with_alpha(opacity)
        context.restore()
        self.pen = None

    def _blur(self, row: int, rows: Sequence[int], blur: Blur) -> None:
        deviation, (dx, dy) = blur.deviation, blur.offset
        seen = self.window.grown(3 * max(deviation)).stretched(Affine(e=-dx, f=-dy))
        if not (box := seen.intersection(self.reach(row))):
            return
        finer = min(1 if self.is_raster else _FINE, _WIDEST_BLUR / max(*deviation, 1e-9))
        surface, pattern = self._apart(
            self.display, box, lambda painter: painter.paint(rows, row), finer
        )
        layers.blur(surface, (deviation[0] * finer, deviation[1] * finer))
        self.context.set_matrix(cairo.Matrix(x0=dx, y0=dy))
        if blur.color is None:
            self.context.set_source(pattern)
            self.context.paint()
        else:
            self.context.set_source_rgba(*blur.color)
            self.context.mask(pattern)

    def _apart(
        self, display: DisplayList, box: Box, paint: "Callable[[Painter], None]", finer: float = 0
    ) -> tuple[cairo.ImageSurface, cairo.Pattern]:
        """Pixels of their own for a box of the window, and a pattern that puts them back."""
        finer = finer or (1 if self.is_raster else _FINE)
        # On one grid wherever the window lies, so that tiles and regions agree with the whole.
        x, y = (
            math.floor((side + start) * finer) / finer - start
            for side, start in zip(box[:2], map(math.floor, self.view.origin), strict=True)
        )
        view = self.view.part((x, y), (box.x1 - x + 1 / finer, box.y1 - y + 1 / finer), finer)
        check_pixel_size(view.pixels)
        surface = cairo.ImageSurface(cairo.Format.ARGB32, *view.pixels)
        paint(self.another(cairo.Context(surface), display, view))
        pattern = cairo.SurfacePattern(surface)
        pattern.set_matrix(cairo.Matrix(finer, 0, 0, finer, -x * finer, -y * finer))
        return surface, pattern

    def _close(self, node: Node) -> None:
        if node.opacity < 1:
            self.context.pop_group_to_source()
            self.context.paint_with_alpha(node.opacity)
        self.context.restore()
        self.pen = None

    def pattern_of(self, source: Texture | Image, matrix: Affine) -> tuple[cairo.Pattern, Affine]:
        to_device = matrix.then(self.to_device)
        if isinstance(source, Pattern):
            pattern, placing = self._tile(source, to_device)
        else:
            pattern, placing = super().pattern_of(source, matrix)
        is_gradient = isinstance(source, Gradient)
        return pattern, sources.in_range(placing, to_device, self.window if is_gradient else None)

    def _tile(self, source: Pattern, to_device: Affine) -> tuple[cairo.Pattern, Affine]:
        """A tile is painted once, on a whole number of pixels about as large as the device's."""
        # Through a camera, `to_device` holds only near one point, and tells nothing of the window.
        tile = Tile.of(source, to_device, self.window, whole=type(self) is not Painter)
        if (key := (id(source), tile)) not in self.tiles:
            self.tiles[key] = surface = (
                cairo.ImageSurface(cairo.Format.ARGB32, *tile.pixels)
                if self.is_raster
                else cairo.RecordingSurface(
                    cairo.Content.COLOR_ALPHA, cairo.Rectangle(0, 0, *tile.pixels)
                )
            )
            display = DisplayList(tile.drawing(source))
            painter = Painter(cairo.Context(surface), display, View(1, tile.pixels))
            painter.tiles = self.tiles  # so that patterns within patterns are not painted anew
            painter.run()
        pattern = cairo.SurfacePattern(self.tiles[key])
        pattern.set_extend(cairo.Extend.REPEAT)
        return pattern, tile.placing(source, to_device)
