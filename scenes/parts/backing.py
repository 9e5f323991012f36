"""Rectangles made from boxes, and the plain panel that a drawing lies on."""

from scenegraph import Box, Path, Shape
from scenes.style.theme import Theme


def rectangle(box: Box, radius: float = 0) -> Path:
    return Path.rect(box.x0, box.y0, box.width, box.height, radius)


def backing(theme: Theme, frame: Box) -> Shape:
    return Shape(rectangle(frame, 10), fill=theme.palette.surface)
