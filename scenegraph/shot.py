"""A scene seen through a camera, with effects on its pixels."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.camera import Camera, matrix_of
from scenegraph.geometry.paint import CLEAR
from scenegraph.nodes.base import Node
from scenegraph.nodes.image import Image
from scenegraph.nodes.lift import has_depth
from scenegraph.placing.display_list import DisplayList
from scenegraph.placing.projection import Projection
from scenegraph.queries.placement import Placement
from scenegraph.queries.seen import Seen
from scenegraph.queries.stage import EVERYWHERE
from scenegraph.render import encode, flattening, raster
from scenegraph.render.brush import Context
from scenegraph.render.perspective import Projector
from scenegraph.render.view import View
from scenegraph.scene import Region, Scene, Width


class Effect(Protocol):
    """A change to a shot's pixels. Its stage is "behind" the nodes, or "after" they are painted.

    One whose stage is "nodes" paints them itself, in place of the engine.
    """

    @property
    def stage(self) -> str: ...

    def apply(self, pixels: NDArray[np.uint8], shot: "Shot", scale: float) -> None:
        """Change rows of blue, green, red and an unused byte, drawn at `scale`, in place."""


class Shot(Scene):
    """A scene's nodes through a camera. Geometry and pixels are both in the camera's frame.

    The camera sees the whole plane, not only the scene's canvas. `quality` gives the pixels the
    artefacts of a JPEG. With that or `effects`, SVG and PDF hold the picture as a raster.
    `unit` is how many of its pixels effects should take for one.

    Raised nodes and standing solids are first drawn on the plane as the camera's eye sees them.
    """

    def __init__(
        self,
        scene: Scene,
        camera: Camera,
        effects: Sequence[Effect] = (),
        *,
        quality: int | None = None,
        unit: float = 1,
    ) -> None:
        if isinstance(scene, Shot):
            raise ValueError("the scene has a camera already; pass its `plane`")
        if (effects or quality) and scene.background.a < 1:
            raise ValueError("effects need a scene with an opaque background")
        if camera.eye and has_depth(scene._display.nodes, scene._display.effects.values()):
            from scenegraph.depth.planes import seen_from

            if (root := seen_from(camera.eye, scene._display)) is not scene.root:
                scene = Scene(root, scene.size, scene.background)
        vars(self).update(vars(scene), size=camera.size, canvas=Box(0, 0, *camera.size))
        self.camera, self.effects, self.quality, self.unit = camera, tuple(effects), quality, unit
        self._source, self._plane = scene, scene._within(EVERYWHERE)
        self._computed = defaultdict(dict)
        if not ((reach := scene._display.reach) and scene.canvas.covers(reach)):
            self._plane._computed = defaultdict(dict)  # else the canvas has hidden nothing
        self._projection = Projection(scene._display, camera)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shot, (self._source, self.camera, self.effects, self.quality, self.unit)

    @property
    def plane(self) -> Scene:
        return self._plane

    def _placement(self, row: int) -> Placement:
        return Seen(self, row)

    def scaled(self, scale: float, size: tuple[int, int] | None = None) -> "Shot":
        camera = self.camera.then(*self._fitted(scale, size))
        return _shot(self._source, camera, self.effects, self.quality, self.unit * scale)

    def replacing(self, changes: Mapping[Placement, Node]) -> "Shot":
        scene = self._source.replacing(changes)
        return _shot(scene, self.camera, self.effects, self.quality, self.unit)

    def leaves_near(self, box: Box) -> list[Placement]:
        return [self._placement(row) for row in self._projection.touching(box)]

    def _paint(self, context: Context, view: View) -> None:
        Projector(context, self._projection, view).run()

    @contextmanager
    def _painted(self, view: View) -> Iterator[raster.Frame]:
        if self._tileable:
            with super()._painted(view) as frame:
                yield frame
            return
        whole = self._view(view.scale)._replace(paper=view.paper)
        with self._exposed(whole) as frame:
            if self.quality:
                encode.through_jpeg(frame, self.quality)
            yield frame if view == whole else raster.cropped(frame, view, self.background)

    @property
    def _tileable(self) -> bool:
        """Effects work on the whole frame, so a part of it is cut from that."""
        return not (self.effects or self.quality)

    @contextmanager
    def _exposed(self, view: View) -> Iterator[raster.Frame]:
        behind, nodes, after = (
            [effect for effect in self.effects if effect.stage == stage]
            for stage in ("behind", "nodes", "after")
        )
        with raster.blank(view.pixels, opaque=self.background.a == 1) as frame:
            if not behind:
                raster.fill(frame, self.background)
            for effect in (*behind, *nodes):
                effect.apply(frame.pixels, self, view.scale)
            if not nodes:
                raster.paint(frame, self._paint, view)
            for effect in after:
                effect.apply(frame.pixels, self, view.scale)
            yield frame

    @contextmanager
    def _unprojected(self, scale: float) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.float64]]]:
        """The part of the plane that shows, as premultiplied pixels of about the frame's size.

        With them comes the matrix that takes them to the frame at `scale`.
        """
        corners = self.camera.inverse.map(self.canvas.corners)
        reach = self._display.reach
        ink = reach.grown(self._display.spill) if reach else Box(0, 0, 1, 1)
        seen = Box.around(corners) if min(map(self.camera.depth, corners)) > 0 else ink
        box = (seen or ink).intersection(ink) or Box(0, 0, 1, 1)
        factor = scale * self.camera.near(box.center).stretches[1]
        x0, y0 = (math.floor(side * factor) - 1 for side in box[:2])
        size = math.ceil(box.x1 * factor) + 1 - x0, math.ceil(box.y1 * factor) + 1 - y0
        with raster.blank(size, opaque=False) as frame:
            raster.fill(frame, CLEAR)
            raster.paint(frame, self.plane._paint, View(factor, size, (x0, y0)))
            to_plane = matrix_of(Affine(1 / factor, 0, 0, 1 / factor, x0 / factor, y0 / factor))
            yield frame.pixels, matrix_of(Affine(a=scale, d=scale)) @ self.camera.matrix @ to_plane

    def jpeg(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        quality: int | None = None,
    ) -> bytes:
        """Whole and at the shot's own quality, it decodes to exactly the pixels of `image`."""
        if region or not self.quality or quality not in (None, self.quality):
            return super().jpeg(scale, width=width, dpi=dpi, region=region, quality=quality)
        with self._exposed(view := self._view(scale, width, dpi)) as frame:
            return encode.jpeg_at(encode.camera_jpeg(frame, self.quality), view.dpi)

    def _as_vectors(self, view: View) -> DisplayList:
        if self._tileable:
            return DisplayList(flattening.flattened(self._projection, view))
        return self._rasterised(view)._display

    def _as_page(self, view: View) -> raster.Painting:
        return self._paint if self._tileable else self._rasterised(view)._paint

    def _rasterised(self, view: View) -> Scene:
        box = view.box
        with self._painted(view) as frame:
            picture = Image(encode.pillow(frame), box.width, box.height)
        return Scene(picture.translate(box.x0, box.y0), self.size, self.background)


def _shot(
    scene: Scene, camera: Camera, effects: Sequence[Effect], quality: int | None, unit: float
) -> Shot:
    return Shot(scene, camera, effects, quality=quality, unit=unit)
