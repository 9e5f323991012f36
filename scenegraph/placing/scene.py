"""A tree of nodes resolved once on a canvas: look-up, hit testing and output."""

import math
import os
import pathlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from operator import not_
from typing import Any

import PIL.Image
import shapely

from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.lazy import lazy
from scenegraph.limits import check_pixel_size
from scenegraph.nodes.base import Group, Node
from scenegraph.paint import CLEAR, Color
from scenegraph.placing.address import AddressError, compile_pattern, nearest
from scenegraph.placing.placement import Placement
from scenegraph.placing.spatial import SpatialIndex
from scenegraph.placing.tree import Tree
from scenegraph.render import encode, raster, svg

_FORMATS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp", ".pdf": "pdf"}


class Scene:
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
        self.canvas = Box(0, 0, width, height)
        self.background = CLEAR if background is None else Color.of(background)
        self._tree = Tree(root)
        self._index = SpatialIndex(self._tree)
        self._computed: defaultdict[int, dict[str, Any]] = defaultdict(dict)  # for placements

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (self.root, self.size, self.background)

    @property
    def plane(self) -> "Scene":
        """The scene as it is before any camera."""
        return self

    def _placement(self, row: int) -> Placement:
        """The placement at an index, in painting order."""
        return Placement(self, row)

    @property
    def placements(self) -> list[Placement]:
        """Every placed node, named or not, in painting order."""
        return [self._placement(row) for row in range(len(self._tree.nodes))]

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
        tree, made = self._tree, {place.index: node for place, node in changes.items()}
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

    def __getitem__(self, address: str) -> Placement:
        """The placement at an address, or the only one that a pattern selects."""
        if address in self._tree.named:
            return self._placement(self._tree.named[address])
        found = self.select(address)
        if len(found) > 1:
            some = ", ".join(repr(placement.address) for placement in found[:3])
            raise AddressError(f"{address!r} selects {len(found)} nodes, such as {some}")
        if not found:
            raise AddressError(f"no node at {address!r}; {nearest(address, self._tree.named)}")
        return found[0]

    def __contains__(self, address: str) -> bool:
        return bool(self.select(address))

    def __iter__(self) -> Iterator[str]:
        """Every address, in painting order."""
        return iter(self._tree.named)

    def select(self, pattern: str) -> list[Placement]:
        """The named placements that match, in painting order.

        `*` stands for any characters within a name, and `**` for any number of names.
        """
        above, slash, name = pattern.rpartition("/")
        stem, bracket, _ = name.partition("[")
        rows = self._tree.named
        if "*" not in name:  # such patterns are too many to compile, but their heads are few
            head = compile_pattern(above).fullmatch if slash else not_
            found = (own for own in self._by_name.get(name, ()) if head(own[: -len(name)]))
        else:
            indexed = bracket and "*" not in stem
            candidates = self._by_name.get(f"{stem}[*", ()) if indexed else rows
            matches = compile_pattern(pattern).fullmatch
            found = (own for own in candidates if matches(own + "/"))
        return [self._placement(rows[address]) for address in found]

    @lazy
    def _by_name(self) -> dict[str, list[str]]:
        """Addresses by their last name, and those that end in `stem[key]` also under "stem[*"."""
        groups = defaultdict(list)
        for address in self._tree.named:
            groups[name := address.rpartition("/")[2]].append(address)
            if "[" in name:
                groups[name.partition("[")[0] + "[*"].append(address)
        return groups

    def leaves_near(self, box: Box) -> list[Placement]:
        """The leaves whose ink may touch a box, in painting order."""
        return [self._placement(index) for index in self._index.touching(box)]

    def hit(self, point: Point) -> Placement | None:
        """The topmost leaf with ink at a point. If unnamed, it has an ancestor's address."""
        return next(self._hits(point), None)

    def hits(self, point: Point) -> list[Placement]:
        """Every leaf with ink at a point of the canvas, topmost first."""
        return list(self._hits(point))

    def _hits(self, point: Point) -> Iterator[Placement]:
        spot = Box(*point, *point)
        for leaf in reversed(self.leaves_near(spot) if self.canvas.covers(spot) else []):
            if shapely.intersects_xy(leaf.shape(), *point):
                yield leaf

    def pixel_size(self, scale: float = 1) -> tuple[int, int]:
        if not 0 < scale < math.inf:
            raise ValueError(f"scale must be finite and positive, not {scale}")
        width, height = (max(1, round(side * scale)) for side in self.size)
        return width, height

    def _scale(self, scale: float | None, width: int | None, *, pixels: bool = True) -> float:
        if scale is not None and width is not None:
            raise ValueError("give a scale or a width, not both")
        factor = width / self.size[0] if width is not None else 1.0 if scale is None else scale
        size = self.pixel_size(factor)
        if pixels:
            check_pixel_size(size)
        return factor

    @contextmanager
    def _painted(self, scale: float) -> Iterator[raster.Frame]:
        with raster.blank(self.pixel_size(scale), opaque=self.background.a == 1) as frame:
            raster.fill(frame, self.background)
            raster.paint(frame, self, scale)
            yield frame

    def image(self, scale: float | None = None, *, width: int | None = None) -> PIL.Image.Image:
        """A Pillow image: RGB, or RGBA when the background is not opaque."""
        with self._painted(self._scale(scale, width)) as frame:
            return encode.pillow(frame)

    def png(self, scale: float | None = None, *, width: int | None = None) -> bytes:
        """A large one is painted in tiles, so it may pass Cairo's limit and takes little memory."""
        factor = self._scale(scale, width, pixels=False)
        size, opaque = self.pixel_size(factor), self.background.a == 1
        if self._tileable and raster.needs_tiles(size):
            check_pixel_size(size, tiled=True)
            paint = partial(self._paint_tile, scale=factor)
            return encode.png(raster.bands(size, paint, opaque=opaque), size, opaque=opaque)
        with self._painted(self._scale(scale, width)) as frame:
            return encode.png([frame], size, opaque=opaque)

    @property
    def _tileable(self) -> bool:
        return True

    def _paint_tile(self, frame: raster.Frame, origin: tuple[int, int], scale: float) -> None:
        (x, y), (width, height) = origin, frame.size
        window = Box(x, y, x + width, y + height).stretched(Affine(a=1 / scale, d=1 / scale))
        raster.fill(frame, self.background)
        raster.paint(frame, self._within(window), scale, origin=origin)

    def _within(self, canvas: Box) -> "Scene":
        """The same placed nodes on another canvas."""
        scene = object.__new__(Scene)
        vars(scene).update(vars(self), canvas=canvas)
        return scene

    def jpeg(
        self, scale: float | None = None, *, width: int | None = None, quality: int | None = None
    ) -> bytes:
        """A JPEG, by default of quality 92, on white where the background is not opaque."""
        return encode.jpeg(self.image(scale, width=width), 92 if quality is None else quality)

    def webp(
        self, scale: float | None = None, *, width: int | None = None, quality: int | None = None
    ) -> bytes:
        """A WebP, lossless unless a quality is given."""
        return encode.webp(self.image(scale, width=width), quality)

    def pdf(self, scale: float | None = None, *, width: int | None = None) -> bytes:
        """One vector page, with a point for each pixel."""
        return raster.pdf(self, self._scale(scale, width, pixels=False))

    def svg(self, scale: float | None = None, *, width: int | None = None) -> str:
        """SVG with an element for each node; a named one has its address as `data-address`."""
        return svg.document(self, self._scale(scale, width, pixels=False))

    def encoded(self, suffix: str, scale: float | None = None, width: int | None = None) -> bytes:
        """The bytes of a file with this suffix."""
        suffix = suffix.lower()
        if suffix == ".svg":
            return self.svg(scale, width=width).encode()
        if suffix not in _FORMATS:
            raise ValueError(f"cannot write {suffix!r} files; use {', '.join(_FORMATS)} or .svg")
        data: bytes = getattr(self, _FORMATS[suffix])(scale, width=width)
        return data

    def save(
        self, file: str | os.PathLike[str], scale: float | None = None, *, width: int | None = None
    ) -> None:
        """Write the format that the file's suffix names."""
        target = pathlib.Path(file)
        target.write_bytes(self.encoded(target.suffix, scale, width))

    def _repr_png_(self) -> bytes:
        return self.png()

    def _repr_svg_(self) -> str:
        return self.svg()
