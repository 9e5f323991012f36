"""The part of a scene that a picture shows, and how large."""

from typing import NamedTuple

from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.render.paper import Paper


class View(NamedTuple):
    """The scene is magnified by `scale`. Of that, `size` pixels are shown from `origin`."""

    scale: float
    size: tuple[float, float]
    origin: Point = (0, 0)
    paper: Paper | None = None

    @property
    def to_device(self) -> Affine:
        if self.scale == 1 and self.origin == (0, 0):
            return IDENTITY
        return Affine(self.scale, 0, 0, self.scale, -self.origin[0], -self.origin[1])

    @property
    def box(self) -> Box:
        """What it shows, in the scene's coordinates."""
        (x, y), (width, height) = self.origin, self.size
        return Box(*(side / self.scale for side in (x, y, x + width, y + height)))

    @property
    def pixels(self) -> tuple[int, int]:
        return max(1, round(self.size[0])), max(1, round(self.size[1]))

    @property
    def dpi(self) -> float | None:
        return self.paper.dpi if self.paper else None

    @property
    def in_points(self) -> "View":
        """As a page shows it: at its size on paper, or else with a point for each pixel."""
        if self.paper is None:
            return self
        return self.part((0, 0), self.size, 72 * self.paper.inches / self.size[0])

    def part(self, corner: Point, size: tuple[float, float], finer: float = 1) -> "View":
        """Some of its pixels, perhaps drawn so many times as finely."""
        x, y = ((start + at) * finer for start, at in zip(self.origin, corner, strict=True))
        return View(self.scale * finer, (size[0] * finer, size[1] * finer), (x, y))
