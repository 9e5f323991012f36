"""Rectangles made from boxes, and the plain ground that a drawing or a label lies on."""

from scenegraph import Box, Group, Path, Shape, Text
from scenes.style.theme import Theme


def rectangle(box: Box, radius: float = 0) -> Path:
    return Path.rect(box.x0, box.y0, box.width, box.height, radius)


def backing(theme: Theme, frame: Box) -> Shape:
    return Shape(rectangle(frame, 10), fill=theme.palette.surface)


def on_patch(theme: Theme, text: Text, margin: float, radius: float) -> Group:
    """Text on a patch of the page, which hides whatever is behind it."""
    box = (text.reach or Box(0, 0, 0, 0)).grown(margin)
    return Group(Shape(rectangle(box, radius), fill=theme.palette.surface), text, frame=box)
