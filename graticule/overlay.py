"""An instance's picture with the geometry of its trace drawn on top."""

from collections.abc import Iterator, Mapping
from typing import Any

from graticule.item import Item
from scenegraph import Group, Node, Path, Scene, Shape, Stroke

_ANNOTATION, _BOX, _POINT, _SEGMENT = "#ff1f4b", "#00a3ff", "#ff7a00", "#00c853"


def overlay(item: Item) -> Scene:
    """The annotation in red; other boxes blue, witness points orange and segments green."""
    trace, unit = item.trace(), item.request.scale
    marks = [*_marks(trace["render_map"], unit, None)]
    marks += _marks(trace["projected_annotation"]["value"], 2 * unit, _ANNOTATION)
    root = Group(item.scene.root, Group(*marks).named("overlay"))
    return Scene(root, item.scene.size, item.scene.background)


def _marks(value: Any, unit: float, color: str | None) -> Iterator[Node]:
    match value:
        case [float(x0), float(y0), float(x1), float(y1)]:
            yield Shape(
                Path.rect(x0, y0, x1 - x0, y1 - y0), stroke=Stroke(color or _BOX, 1.5 * unit)
            )
        case [float(x), float(y)]:
            dot = Path.circle(4.5 * unit, (x, y))
            yield Shape(dot, fill=color or _POINT, stroke=Stroke("#fff", 1.2 * unit))
        case [[float(x0), float(y0)], [float(x1), float(y1)]]:
            yield Shape(Path.line((x0, y0), (x1, y1)), stroke=Stroke(color or _SEGMENT, unit))
        case Mapping() | list():
            parts = value.values() if isinstance(value, Mapping) else value
            # Points go on top, since they often lie on a segment.
            marks = [mark for part in parts for mark in _marks(part, unit, color)]
            yield from sorted(marks, key=lambda mark: isinstance(mark, Shape) and bool(mark.fill))
