"""Thumbnails of instances on one page, each with its answer."""

from collections.abc import Sequence

from graticule.item import Item
from scenegraph import Box, Group, Image, Node, Scene, Text, grid, place

_CELL = Box(0, 0, 560, 400)


def contact_sheet(items: Sequence[tuple[str, Item]], columns: int = 4) -> Scene:
    """`items` pairs each instance with the name to print under it."""
    return Scene.around(grid((_cell(*entry) for entry in items), columns, 18), 18, "#d9dce1")


def _cell(name: str, item: Item) -> Node:
    scene, problem = item.scene, item.problem
    thumbnail = Image(scene.image(min(_CELL.width / scene.size[0], _CELL.height / scene.size[1])))
    caption = f"{name} · {item.task.scene} · answer {problem.answer.value}"
    text = Text(caption, 15, fill="#1a1d22", align="center").shrunk_to_fit(_CELL.width)
    return Group(
        place(thumbnail, _CELL.point("bottom"), "bottom"),
        text.translate(_CELL.width / 2, _CELL.height + 20),
        frame=_CELL._replace(y1=_CELL.height + 26),
    )
