"""Magnified views: the same nodes, placed again under a clip."""

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.theme import Theme


def magnified(node: Node, window: Box, zoom: float, theme: Theme, *, accent: bool = False) -> Group:
    """The part of a node inside a window, in a frame whose top left corner is the origin."""
    frame = Box(0, 0, round(window.width * zoom), round(window.height * zoom))
    outline = Path.rect(*frame, theme.pick("inset.corner", (0, 6, 14)))
    page = theme.palette
    pen = Stroke(page.accent if accent else page.rule, 2 * theme.line_width + 1)
    return Group(
        Shape(outline, stroke=pen),  # only its outer half shows, so it covers nothing
        Shape(outline, fill=page.surface),
        Group(node.translate(-window.x0, -window.y0).scale(zoom)).clipped(outline),
        frame=frame,
    )


def callout(source: Box, target: Box, theme: Theme) -> Node:
    """A frame round what is magnified, with leaders to the inset above or below it."""
    accent = theme.palette.accent.mix("#000", 0.25) if theme.palette.dark else theme.palette.accent
    below = target.y0 > source.y0
    near, far = (source.y1, target.y0) if below else (source.y0, target.y1)
    inward = theme.pick("inset.corner", (0, 6, 14)) / 2
    leaders = Path.line((source.x0, near), (target.x0 + inward, far)) + Path.line(
        (source.x1, near), (target.x1 - inward, far)
    )
    return Group(
        Shape(leaders, stroke=Stroke(accent, 1.2, dash=(6, 4))),
        Shape(
            Path.rect(source.x0, source.y0, source.width, source.height), stroke=Stroke(accent, 1.8)
        ),
    )
