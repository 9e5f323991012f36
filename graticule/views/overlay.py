"""An instance's picture with its trace's geometry, or its worked solution, drawn on top."""

from collections.abc import Iterator, Mapping
from typing import Any

from graticule.instance.item import Item
from scenegraph import Box, Group, Image, Node, Path, Scene, Shape, Shot, Stroke, Text, column, row

_ANNOTATION, _BOX, _POINT, _SEGMENT = "#ff1f4b", "#00a3ff", "#ff7a00", "#00c853"
_STEPS = ("#d6204b", "#1769d2", "#0a8043", "#b85500", "#8a2fc2", "#007b85")


def marks(item: Item) -> Node:
    """The annotation in red; other boxes blue, witness points orange and segments green."""
    trace, unit = item.trace(), item.scale
    found = [*_marks(trace["render_map"], unit, None)]
    kind, value = (trace["projected_annotation"][key] for key in ("type", "value"))
    for shape in value if kind.endswith("_set") else [value]:  # two points are not a segment
        found += _marks(shape, 2 * unit, _ANNOTATION)
    return Group(*found).named("overlay")


def overlaid(item: Item) -> Scene:
    return Scene(Group(_picture(item.scene), marks(item)), item.scene.size, item.scene.background)


def _picture(scene: Scene) -> Node:
    return Image(scene.image()) if isinstance(scene, Shot) else scene.root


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
        case {"value": _, "point": [x, y]}:  # one of many ticks
            yield Shape(Path.circle(2 * unit, (x, y)), fill=_SEGMENT)
        case Mapping() | list():
            parts = value.values() if isinstance(value, Mapping) else value
            # Points go on top, since they often lie on a segment.
            marks = [mark for part in parts for mark in _marks(part, unit, color)]
            yield from sorted(marks, key=lambda mark: isinstance(mark, Shape) and bool(mark.fill))


def explained(item: Item, scene: Scene) -> Scene:
    """A numbered frame round each step's nodes, and the steps in a panel under the picture."""
    unit, (width, height) = item.scale, scene.size
    frames: list[Node] = []
    lines, taken = [], []
    for number, step in enumerate(item.problem.solution, 1):
        color = _STEPS[(number - 1) % len(_STEPS)]
        badge = _badge(number, color).scale(unit)
        for role in step.roles:
            nodes = item.scene.select(role)
            box, ink = Box.union(n.layout_box for n in nodes), Box.union(n.bbox for n in nodes)
            if box is None or ink is None:
                continue
            # Frames round one node nest, so that both show; inwards, where it has room to spare.
            way = -1 if box.covers(ink.grown(10 * unit)) else 1
            taken.append(box)
            x0, y0, x1, y1 = box.grown(way * (1 + 3 * taken.count(box)) * unit)
            outline = Path.rect(x0, y0, x1 - x0, y1 - y0, 4 * unit)
            halo, pen = Stroke("#fff", 3.6 * unit), Stroke(color, 2 * unit)
            frames += [Shape(outline, stroke=halo), Shape(outline, stroke=pen)]
            frames.append(
                badge.translate(*_badge_place(Box(x0, y0, x1, y1), item.scene, frames, unit))
            )
        words = Text(step.text, 20 * unit, fill="#14181f", width=width - 90 * unit)
        lines.append(row([badge, words], gap=12 * unit, align="start"))
    panel = column(lines, gap=10 * unit, align="start")
    room = panel.layout_box or Box(0, 0, 0, 0)
    depth = round(room.height + 40 * unit)
    root = Group(
        _picture(scene),
        Group(*frames).named("explanation"),
        Shape(Path.rect(0, height, width, depth), fill="#f3f4f6"),
        panel.translate(24 * unit - room.x0, height + 20 * unit - room.y0),
    )
    return Scene(root, (width, height + depth), scene.background)


def _badge(number: int, color: str) -> Node:
    digit = Text(str(number), 15, bold=True, fill="#fff", align="center", valign="middle")
    return Group(Shape(Path.circle(11), fill=color, stroke=Stroke("#fff", 1.4)), digit)


def _badge_place(frame: Box, scene: Scene, drawn: list[Node], unit: float) -> tuple[float, float]:
    """The place round a frame where a badge hides the fewest small marks and other badges."""
    reach = 12 * unit
    badges = [node.layout_box for node in drawn if isinstance(node, Group)]

    def hidden(point: tuple[float, float]) -> float:
        spot = Box(*point, *point).grown(reach)
        boxes = [leaf.bbox for leaf in scene.leaves_near(spot)]
        small = [box for box in boxes if box and min(box.width, box.height) < 6 * reach]
        count = sum(bool(box and box.intersection(spot)) for box in (*small, *badges, *badges))
        return count if scene.canvas.covers(spot) else float("inf")

    sides = (
        "left",
        "right",
        "top",
        "bottom",
        "top_left",
        "top_right",
        "bottom_left",
        "bottom_right",
    )
    return min((frame.grown(reach * 0.9).point(side) for side in sides), key=hidden)
