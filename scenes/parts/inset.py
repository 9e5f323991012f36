"""Magnified views: the same nodes, placed again under a clip."""

from collections.abc import Iterable, Iterator

from scenegraph import Box, Group, Leaf, Node, Path, Shape, Stroke
from scenes.parts.backing import rectangle
from scenes.style.theme import Theme


def magnified(node: Node, window: Box, zoom: float, theme: Theme, *, accent: bool = False) -> Group:
    """The part of a node inside a window, in a frame whose top left corner is the origin."""
    frame = Box(0, 0, round(window.width * zoom), round(window.height * zoom))
    outline = Path.rect(*frame, theme.pick("inset.corner", (0, 6, 14)))
    page = theme.palette
    pen = Stroke(page.accent if accent else page.rule, 2 * theme.line_width + 1)
    return Group(
        Shape(outline, stroke=pen),  # only its outer half shows, so it covers nothing
        Shape(outline, fill=page.surface),
        Group(*_near([node], window))
        .translate(-window.x0, -window.y0)
        .scale(zoom)
        .clipped(outline),
        frame=frame,
    )


def captioned(node: Node, caption: str, theme: Theme) -> Group:
    """A node under a line of words, in a frame whose top left corner is the origin."""
    words, page = theme.text(caption, 14), theme.palette
    inner, line = node.layout_box, words.layout_box
    assert inner and line
    head, edge = (32, 6) if theme.compact else (40, 12)
    width, height = round(max(inner.width, line.width)), round(inner.height)
    frame = Box(0, 0, width + 2 * edge, head + height + edge)
    outline = Path.rect(*frame, theme.pick("inset.corner", (0, 6, 14)))
    return Group(
        Shape(outline, fill=page.surface, stroke=Stroke(page.accent, theme.line_width + 0.5)),
        words.translate(frame.width / 2, head / 2).named("legend[caption]"),
        node.translate(round((frame.width - inner.width) / 2 - inner.x0), head - inner.y0),
        frame=frame,
    )


def _near(nodes: Iterable[Node], window: Box) -> Iterator[Node]:
    """The nodes, less the leaves that cannot reach a window and so need not be placed."""
    x0, y0, x1, y1 = window
    for node in nodes:
        a, b, c, d, e, f = node.matrix
        if (a, b, c, d) != (1, 0, 0, 1):
            yield node
        elif isinstance(node, Group):
            yield node.with_children(*_near(node.children, Box(x0 - e, y0 - f, x1 - e, y1 - f)))
        elif isinstance(node, Leaf) and node.reach:
            left, top, right, bottom = node.reach
            if left + e <= x1 and top + f <= y1 and right + e >= x0 and bottom + f >= y0:
                yield node


def callout(node: Node, source: Box, target: Box, theme: Theme) -> Node:
    """A node with a frame round the part that is magnified, and a leader from it to the inset."""
    near, far = (source.y1, target.y0) if target.y0 > source.y0 else (source.y0, target.y1)
    end = min(max(source.x1, target.x0 + 16), target.x1 - 16)  # clear of the inset's corners
    lines = rectangle(source)
    lines += Path.line((source.x1, near), (end, far))
    return Group(
        node,
        Shape(lines, stroke=Stroke(theme.palette.paper, 3.4)),  # sets them off from any material
        Shape(lines, stroke=Stroke(theme.palette.accent, 1.6)),
    )
