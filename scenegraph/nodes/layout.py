"""Arranging nodes by their layout boxes. A node without one counts as a point at its origin."""

import math
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, TypeVar

from scenegraph.geometry.affine import Box, Point, polar
from scenegraph.geometry.paint import check_choice
from scenegraph.nodes.base import Group, Node

N = TypeVar("N", bound=Node)
Side = Literal["left", "right", "top", "bottom"]
Cross = Literal["start", "center", "end", "origin"]

_SHARE = {"start": 0.0, "center": 0.5, "end": 1.0}


def _box(target: Node | Box) -> Box:
    if isinstance(target, Node):
        return target.layout_box or Box(*target.matrix[4:], *target.matrix[4:])
    return Box(*target)


def place(node: N, point: Point, anchor: str = "center") -> N:
    """Move a node so that one of its anchors lies at a point."""
    x, y = node.anchor(anchor)
    return node.translate(point[0] - x, point[1] - y)


def align(node: N, target: Node | Box, anchor: str = "center", to: str | None = None) -> N:
    """Move a node so that its `anchor` meets the target's anchor `to` (by default the same one)."""
    name = to or anchor
    point = target.anchor(name) if isinstance(target, Node) else _box(target).point(name)
    return place(node, point, anchor)


def next_to(
    node: N, target: Node | Box, side: Side = "right", gap: float = 0, align: Cross = "center"
) -> N:
    """Put a node beside a target. With `align="origin"` it does not move along that side."""
    check_choice("side", side, Side)
    check_choice("align", align, Cross)
    box, other = _box(node), _box(target)
    axis = 0 if side in ("left", "right") else 1
    shift = [0.0, 0.0]
    if side in ("right", "bottom"):
        shift[axis] = other[axis + 2] + gap - box[axis]
    else:
        shift[axis] = other[axis] - gap - box[axis + 2]
    if align != "origin":
        low, high = (other[i] - box[i] for i in (1 - axis, 3 - axis))
        shift[1 - axis] = low + (high - low) * _SHARE[align]
    return node.translate(*shift)


def row(nodes: Iterable[Node], gap: float = 0, align: Cross = "center") -> Group:
    """Left to right, from where the first stands. `align="origin"` keeps texts' baselines."""
    return _chain(nodes, "right", gap, align)


def column(nodes: Iterable[Node], gap: float = 0, align: Cross = "center") -> Group:
    """Top to bottom, from where the first stands."""
    return _chain(nodes, "bottom", gap, align)


def _chain(nodes: Iterable[Node], side: Side, gap: float, align: Cross) -> Group:
    placed: list[Node] = []
    for node in nodes:
        placed.append(next_to(node, placed[-1], side, gap, align) if placed else node)
    return Group(*placed)


def grid(
    nodes: Iterable[Node], columns: int, gap: float | Point = 0, anchor: str = "center"
) -> Group:
    """Rows of cells from the origin. A column is as wide as its widest node, a row as tall."""
    if columns < 1:
        raise ValueError(f"a grid needs at least one column, not {columns}")
    items = [(node, _box(node)) for node in nodes]
    if not items:
        return Group()
    gap_x, gap_y = gap if isinstance(gap, tuple) else (gap, gap)
    starts = range(0, len(items), columns)
    widths = [max(b.width for _, b in items[i::columns]) for i in range(min(columns, len(items)))]
    heights = [max(b.height for _, b in items[i : i + columns]) for i in starts]
    xs = [0, *accumulate(width + gap_x for width in widths)]
    ys = [0, *accumulate(height + gap_y for height in heights)]
    placed = []
    for i, (node, box) in enumerate(items):
        r, c = divmod(i, columns)
        x, y = Box(xs[c], ys[r], xs[c] + widths[c], ys[r] + heights[r]).point(anchor)
        own_x, own_y = box.point(anchor)
        placed.append(node.translate(x - own_x, y - own_y))
    return Group(*placed, frame=Box(0, 0, xs[-1] - gap_x, ys[-1] - gap_y))


def pad(node: Node, x: float, y: float | None = None) -> Group:
    """The node, claiming more room: `x` at each side, and `y` (by default `x`) above and below."""
    return Group(node, frame=_box(node).grown(x, y))


def fit_into(node: N, target: Node | Box, anchor: str = "center", *, grow: bool = True) -> N:
    """Scale a node evenly to the largest size that fits a target, and align it there."""
    box, room = _box(node), _box(target)
    sides = ((room.width, box.width), (room.height, box.height))
    factor = min((have / need for have, need in sides if need), default=1.0)
    if factor <= 0:
        raise ValueError(f"there is no room to fit a node into {tuple(room)}")
    return align(node.scale(factor if grow else min(factor, 1)), room, anchor)


def radial(
    nodes: Iterable[Node],
    radius: float,
    start: float = -90,
    sweep: float = 360,
    *,
    turn: bool = False,
) -> Group:
    """Put the nodes' origins on a circle, by default clockwise from the top.

    A part of a turn has a node at each end. With `turn`, each node's top points outwards.
    """
    items = list(nodes)
    step = sweep / max(1, len(items) - (abs(sweep) < 360))
    angles = (start + i * step for i in range(len(items)))
    return Group(
        *(
            (node.rotate(angle + 90) if turn else node).translate(*polar(radius, angle))
            for node, angle in zip(items, angles, strict=True)
        )
    )


def along(nodes: Iterable[Node], start: Point, end: Point, *, turn: bool = False) -> Group:
    """Space the nodes' origins evenly along a line. With `turn`, their x axes follow it."""
    items = list(nodes)
    dx, dy = end[0] - start[0], end[1] - start[1]
    angle = math.degrees(math.atan2(dy, dx)) if turn else 0
    shares = [i / (len(items) - 1) for i in range(len(items))] if len(items) != 1 else [0.5]
    return Group(
        *(
            node.rotate(angle).translate(start[0] + dx * share, start[1] + dy * share)
            for node, share in zip(items, shares, strict=True)
        )
    )
