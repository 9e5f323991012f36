"""A tree of nodes resolved once on a canvas, and the pictures that are made of it."""

import math
import os
import pathlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry.affine import Affine, Box
from scenegraph.limits import check_pixel_size
from scenegraph.nodes.base import Group, Node
from scenegraph.paint import CLEAR, Color
from scenegraph.placing.display_list import DisplayList
from scenegraph.queries.placement import Placement
from scenegraph.queries.stage import Stage
from scenegraph.render import encode, raster, svg
from scenegraph.render.brush import Context
from scenegraph.render.painter import Painter
from scenegraph.render.view import View

Region = tuple[float, float, float, float]
_FORMATS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp", ".pdf": "pdf"}


class Scene(Stage):
    """Nodes placed on a canvas of `size` pixels. `background=None` leaves it transparent."""

    def __init__(
        self, root: Node, size: tuple[float, float], background: str | Color | None = "#fff"
    ) -> None:
        if not isinstance(root, Node):
            raise TypeError(f"a scene's root is a node, not {type(root).__name__}")
        width, height = size
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise ValueError(f"a scene's size must be finite and positive, not {size}")
        self.root, self.size = root, (width, height)
        paper = CLEAR if background is None else Color.of(background)
        super().__init__(DisplayList(root), Box(0, 0, width, height), paper)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (self.root, self.size, self.background)

    @property
    def plane(self) -> "Scene":
        """The scene as it is before any camera."""
        return self

    @staticmethod
    def around(node: Node, margin: float = 0, background: str | Color | None = "#fff") -> "Scene":
        """A scene just large enough for a node and a margin."""
        box = (node.layout_box or Box(0, 0, 0, 0)).grown(margin)
        size = max(1, math.ceil(box.width)), max(1, math.ceil(box.height))
        return Scene(node.translate(-box.x0, -box.y0), size, background)

    def scaled(self, scale: float, size: tuple[int, int] | None = None) -> "Scene":
        """The same scene with every coordinate multiplied, in the middle of a canvas of a size."""
        matrix, size = self._fitted(scale, size)
        return Scene(Group(self.root).transform(matrix), size, self.background)

    def _fitted(self, scale: float, size: tuple[int, int] | None) -> tuple[Affine, tuple[int, int]]:
        own = self.pixel_size(scale)
        width, height = size or own
        return Affine(
            scale, 0, 0, scale, (width - own[0]) // 2, (height - own[1]) // 2
        ), size or own

    def without(self, placements: Iterable[Placement]) -> "Scene":
        """The same scene, less some of its nodes."""
        return self.replacing(dict.fromkeys(placements, Group()))

    def replacing(self, changes: Mapping[Placement, Node]) -> "Scene":
        """The same scene, with other nodes in the place of some."""
        tree, made = self._display, {place.index: node for place, node in changes.items()}
        above: set[int] = set()
        for row in made:
            while (row := tree.parents[row]) >= 0:
                above.add(row)
        for row in sorted(above - made.keys(), reverse=True):
            group, child, children = tree.nodes[row], row + 1, []
            while child < tree.ends[row]:
                children.append(made.get(child, tree.nodes[child]))
                child = tree.ends[child]
            assert isinstance(group, Group)
            made[row] = group.with_children(*children)
        scene = Scene(made.get(0, self.root), self.size, self.background)
        scene.canvas = self.canvas  # a camera's plane has no edge
        return scene

    def pixel_size(self, scale: float = 1) -> tuple[int, int]:
        return self._view(scale, None, None).pixels

    def _view(self, scale: float | None, width: int | None, region: Region | None) -> View:
        if scale is not None and width is not None:
            raise ValueError("give a scale or a width, not both")
        box = Box(0, 0, *self.size) if region is None else Box(*region)
        if not (0 < box.width < math.inf and 0 < box.height < math.inf):
            raise ValueError(f"a region is a box (x0, y0, x1, y1) with some area, not {region}")
        factor = width / box.width if width is not None else 1.0 if scale is None else scale
        if not 0 < factor < math.inf:
            raise ValueError(f"scale must be finite and positive, not {factor}")
        size = box.width * factor, box.height * factor
        return View(factor, size, (box.x0 * factor, box.y0 * factor))

    def _paint(self, context: Context, view: View) -> None:
        Painter(context, self._display, view).run()

    @contextmanager
    def _painted(self, view: View) -> Iterator[raster.Frame]:
        with raster.blank(view.pixels, opaque=self.background.a == 1) as frame:
            raster.fill(frame, self.background)
            raster.paint(frame, self._paint, view)
            yield frame

    def _coverage(self, shape: Geometry, scale: float) -> NDArray[np.uint8]:
        return raster.coverage(shape, self.pixel_size(scale), scale)

    def _within(self, canvas: Box) -> "Scene":
        """The same placed nodes on another canvas."""
        scene = object.__new__(Scene)
        vars(scene).update(vars(self), canvas=canvas)
        return scene

    @property
    def _tileable(self) -> bool:
        return True

    def image(
        self, scale: float | None = None, *, width: int | None = None, region: Region | None = None
    ) -> PIL.Image.Image:
        """A Pillow image: RGB, or RGBA when the background is not opaque.

        Every kind of picture is drawn at a `scale` or a `width` in pixels, and may show only a
        `region`, which is a box (x0, y0, x1, y1) of the scene.
        """
        with self._painted(self._view(scale, width, region)) as frame:
            return encode.pillow(frame)

    def png(
        self, scale: float | None = None, *, width: int | None = None, region: Region | None = None
    ) -> bytes:
        """A large one is painted in tiles, so it may pass Cairo's limit and takes little memory."""
        view, opaque = self._view(scale, width, region), self.background.a == 1
        if self._tileable and raster.needs_tiles(view.pixels):
            check_pixel_size(view.pixels, tiled=True)
            bands = raster.bands(view, self._painted, opaque=opaque)
            return encode.png(bands, view.pixels, opaque=opaque)
        with self._painted(view) as frame:
            return encode.png([frame], view.pixels, opaque=opaque)

    def jpeg(
        self,
        scale: float | None = None,
        *,
        width: int | None = None,
        region: Region | None = None,
        quality: int | None = None,
    ) -> bytes:
        """A JPEG, by default of quality 92, on white where the background is not opaque."""
        image = self.image(scale, width=width, region=region)
        return encode.jpeg(image, 92 if quality is None else quality)

    def webp(
        self,
        scale: float | None = None,
        *,
        width: int | None = None,
        region: Region | None = None,
        quality: int | None = None,
    ) -> bytes:
        """A WebP, lossless unless a quality is given."""
        return encode.webp(self.image(scale, width=width, region=region), quality)

    def pdf(
        self, scale: float | None = None, *, width: int | None = None, region: Region | None = None
    ) -> bytes:
        """One vector page, with a point for each pixel."""
        return raster.pdf(self._paint, self._view(scale, width, region), self.background)

    def svg(
        self, scale: float | None = None, *, width: int | None = None, region: Region | None = None
    ) -> str:
        """SVG with an element for each node; a named one has its address as `data-address`."""
        view = self._view(scale, width, region)
        return svg.document(self._display, view, self.background, cropped=region is not None)

    def encoded(
        self,
        suffix: str,
        scale: float | None = None,
        width: int | None = None,
        region: Region | None = None,
    ) -> bytes:
        """The bytes of a file with this suffix."""
        suffix = suffix.lower()
        if suffix == ".svg":
            return self.svg(scale, width=width, region=region).encode()
        if suffix not in _FORMATS:
            raise ValueError(f"cannot write {suffix!r} files; use {', '.join(_FORMATS)} or .svg")
        data: bytes = getattr(self, _FORMATS[suffix])(scale, width=width, region=region)
        return data

    def save(
        self,
        file: str | os.PathLike[str],
        scale: float | None = None,
        *,
        width: int | None = None,
        region: Region | None = None,
    ) -> None:
        """Write the format that the file's suffix names."""
        target = pathlib.Path(file)
        target.write_bytes(self.encoded(target.suffix, scale, width, region))

    def _repr_png_(self) -> bytes:
        return self.png()

    def _repr_svg_(self) -> str:
        return self.svg()


# Nodes display in Jupyter too, though they know nothing of scenes.
Node._repr_svg_ = lambda node: Scene.around(node, margin=4).svg()  # type: ignore[attr-defined]
