"""A tree of nodes resolved once on a canvas, and the pictures that are made of it."""

import math
import os
import pathlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.paint import CLEAR, Color
from scenegraph.limits import check_pixel_size
from scenegraph.nodes.base import Group, Node
from scenegraph.placing.display_list import DisplayList
from scenegraph.queries.placement import Placement
from scenegraph.queries.stage import Stage
from scenegraph.render import encode, raster
from scenegraph.render.brush import Context
from scenegraph.render.painter import Painter
from scenegraph.render.paper import sized
from scenegraph.render.view import View

if TYPE_CHECKING:
    import PIL.Image

    from scenegraph.text.letters import Passage

Region = tuple[float, float, float, float]
Width = float | str
_FORMATS = {".png": "png", ".jpg": "jpeg"} | {f".{k}": k for k in ("jpeg", "webp", "pdf", "svg")}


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
        drawn = self.pixel_size(scale)
        width, height = size or drawn
        return Affine(
            scale, 0, 0, scale, (width - drawn[0]) // 2, (height - drawn[1]) // 2
        ), size or drawn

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

    def pixel_size(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> tuple[int, int]:
        """Of the picture that these arguments draw."""
        return self._view(scale, width, dpi, region).pixels

    def _view(
        self,
        scale: float | None,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> View:
        box = Box(0, 0, *self.size) if region is None else Box(*region)
        if not (0 < box.width < math.inf and 0 < box.height < math.inf):
            raise ValueError(f"a region is a box (x0, y0, x1, y1) with some area, not {region}")
        factor, paper = sized(box.width, scale, width, dpi)
        size = box.width * factor, box.height * factor
        return View(factor, size, (box.x0 * factor, box.y0 * factor), paper)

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

    def _showing(self, box: Box) -> "Scene":
        """The same placed nodes, of which only what a picture of a box shows is visible."""
        if box == self.canvas:
            return self
        if not self._tileable:  # whose pictures show nothing past the canvas
            box = box.intersection(self.canvas) or Box(0, 0, 0, 0)
        scene = object.__new__(type(self))
        vars(scene).update(vars(self), canvas=box, _computed=defaultdict(dict))
        return scene

    def _passages(self, view: View) -> "Sequence[Passage]":
        from scenegraph.queries.selectable import passages  # which pixels have no need of

        return passages(self._showing(view.box), self.plane)

    def _as_vectors(self, view: View) -> DisplayList:
        """What an SVG holds."""
        return self._display

    def _as_page(self, view: View) -> raster.Painting:
        """What paints a PDF."""
        return self._paint

    def image(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> "PIL.Image.Image":
        """A Pillow image: RGB, or RGBA when the background is not opaque.

        Every kind of picture is drawn at a `scale` or a `width`, and may show only a `region`,
        which is a box (x0, y0, x1, y1) of the scene. A width is in pixels, or is a length such as
        "85mm" or "3.5in", drawn at 300 `dpi` unless another is given. With only a `dpi`, 96 of the
        scene's pixels make an inch.
        """
        view = self._view(scale, width, dpi, region)
        with self._painted(view) as frame:
            image = encode.pillow(frame)
        if view.dpi:
            image.info["dpi"] = view.dpi, view.dpi
        return image

    def png(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> bytes:
        """A large one is painted in tiles, so it may pass Cairo's limit and takes little memory."""
        view, opaque = self._view(scale, width, dpi, region), self.background.a == 1
        if self._tileable and raster.needs_tiles(view.pixels):
            check_pixel_size(view.pixels, tiled=True)
            bands = raster.bands(view, self._painted, opaque=opaque)
            return encode.png(bands, view.pixels, opaque=opaque, dpi=view.dpi)
        with self._painted(view) as frame:
            return encode.png([frame], view.pixels, opaque=opaque, dpi=view.dpi)

    def jpeg(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        quality: int | None = None,
    ) -> bytes:
        """A JPEG, by default of quality 92, on white where the background is not opaque."""
        image = self.image(scale, width=width, dpi=dpi, region=region)
        return encode.jpeg(image, 92 if quality is None else quality)

    def webp(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        quality: int | None = None,
    ) -> bytes:
        """A WebP, lossless unless a quality is given."""
        return encode.webp(self.image(scale, width=width, dpi=dpi, region=region), quality)

    def pdf(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        selectable: bool = True,
    ) -> bytes:
        """One vector page, with a point for each pixel unless a length or a `dpi` sizes it.

        Text is outlines. If `selectable`, what shows of it can also be searched and copied.
        """
        view = self._view(scale, width, dpi, region)
        page = view.in_points
        data = raster.pdf(self._as_page(view), page, self.background)
        if not (selectable and (found := self._passages(view))):
            return data
        from scenegraph.render.pdf_text import with_text  # whose libraries are slow to import

        return with_text(data, found, page.to_device.then(Affine(d=-1, f=page.size[1])))

    def svg(
        self,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        selectable: bool = True,
    ) -> str:
        """SVG with an element for each node; a named one has its address as `data-address`."""
        from scenegraph.render import svg

        view, cropped = self._view(scale, width, dpi, region), region is not None
        found = self._passages(view) if selectable else []
        return svg.document(self._as_vectors(view), view, self.background, found, cropped=cropped)

    def encoded(
        self,
        suffix: str,
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> bytes:
        """The bytes of a file with this suffix."""
        if (kind := _FORMATS.get(suffix.lower())) is None:
            *most, last = _FORMATS
            raise ValueError(f"cannot write {suffix!r} files; use {', '.join(most)} or {last}")
        data: bytes | str = getattr(self, kind)(scale, width=width, dpi=dpi, region=region)
        return data.encode() if isinstance(data, str) else data

    def save(
        self,
        file: str | os.PathLike[str],
        scale: float | None = None,
        *,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
    ) -> None:
        """Write the format that the file's suffix names."""
        target = pathlib.Path(file)
        target.write_bytes(self.encoded(target.suffix, scale, width=width, dpi=dpi, region=region))

    def geometry(
        self,
        pattern: str = "**",
        *,
        scale: float | None = None,
        width: Width | None = None,
        dpi: float | None = None,
        region: Region | None = None,
        polygons: bool = False,
    ) -> dict[str, Any]:
        """Where the named nodes lie in the picture that these arguments draw, ready for JSON."""
        from scenegraph.queries.summary import summary  # which loads every kind of node

        view = self._view(scale, width, dpi, region)
        scene = self if view.scale == 1 else self.scaled(view.scale)
        if region is not None:
            scene = scene._showing(view._replace(scale=1).box)
        nodes = [summary(node, view.origin, polygons=polygons) for node in scene.select(pattern)]
        return {"size": [*view.pixels], "nodes": nodes}

    def _repr_png_(self) -> bytes:
        return self.png()

    def _repr_svg_(self) -> str:
        return self.svg()


# Nodes display in Jupyter too, though they know nothing of scenes.
Node._repr_svg_ = lambda node: Scene.around(node, margin=4).svg()  # type: ignore[attr-defined]
