"""Puts a figure where a photograph would find it: on paper, or on its mount with shadows."""

from collections.abc import Sequence

from scenegraph import Box, Color, Group, Leaf, Node, Path, Placement, Point, Scene, Shape, Stroke
from scenes.parts.cases import bar
from scenes.parts.sheet import laid_out
from scenes.style.palettes import Material
from scenes.style.theme import Figure, Theme

_SHADE = Color(0, 0, 0, 0.11)


def sheet(figure: Figure, theme: Theme, ground: Color) -> tuple[Scene, Box]:
    """The page as a piece of paper, and its box."""
    root, (width, height) = laid_out(figure, theme)
    paper = Shape(Path.rect(0, 0, width, height), fill=theme.palette.paper)
    return Scene(Group(paper, root), (width, height), ground), Box(0, 0, width, height)


def mounted(
    figure: Figure, theme: Theme, mount: str, ground: Color, moving: Sequence[str], lift: Point
) -> tuple[Scene, Box]:
    """An instrument with no paper behind it, and its box. Shadows fall `lift` from its needles."""
    drawing = figure.draw(theme)
    box = drawing.layout_box or Box(0, 0, 1, 1)
    subject = Box(8, 8, 8 + box.width, 8 + box.height)
    parts: list[Node] = [drawing.translate(8 - box.x0, 8 - box.y0)]
    if mount in ("pipe", "inline"):
        material = theme.material(
            "pipe", ("steel", "copper", "brass", "red plastic", "blue plastic")
        )
        run = bar(0, -1.5 * box.width, 104, 3 * box.width, material).rotate(90)
        if mount == "inline":  # it meets the instrument on the level of its origin
            parts.insert(0, run.translate(8 - box.x0, 8 - box.y0))
        else:
            parts.append(_tee(run, material).translate(8 - box.x0, subject.y1))
            subject = subject._replace(y1=subject.y1 + 90)
    scene = Scene(Group(*parts), (subject.x1 + 8, subject.y1 + 8), ground)
    raised = [part for role in moving for part in scene.select(role)]
    outermost = {p for p in raised if not any(p in other and p != other for other in raised)}
    shadows = {part: shadow for part in outermost if (shadow := _shadow(part.node))}
    changes = {
        part: Group(_cast(part, shadow, lift), part.node) for part, shadow in shadows.items()
    }
    return scene.replacing(changes) if changes else scene, subject


def _tee(run: Node, material: Material) -> Node:
    """A fitting on a run of pipe, whose socket takes the thread that ends at the origin."""
    collars = (bar(0, y, 142, 30, material, 8) for y in (-124, 94))
    body = Group(bar(0, -110, 124, 220, material, 10), *collars).rotate(90)
    socket = bar(0, -26, 100, 60, material), bar(0, -44, 118, 30, material, 8)
    return Group(*socket, Group(run, body).translate(0, 80))


def _shadow(node: Node, raised: bool = False) -> Node | None:
    """The shapes of the needles in a node, without their names. A needle has an anchor "pivot"."""
    raised = raised or "pivot" in dict(node.anchors)
    if isinstance(node, Leaf):
        pen = Stroke(_SHADE, node.stroke.width) if node.stroke and not node.fill else None
        shape = Shape(node.path, fill=None if pen else _SHADE, stroke=pen)
        return shape.transform(node.matrix) if raised and isinstance(node, Shape) else None
    assert isinstance(node, Group)
    parts = [part for child in node.children if (part := _shadow(child, raised))]
    return Group(*parts, clip=node.clip).transform(node.matrix) if parts else None


def _cast(part: Placement, shadow: Node, lift: Point) -> Node:
    """Two faint copies, which make a soft edge."""
    assert part.parent
    (x, y), (x0, y0) = part.parent.to_local(lift), part.parent.to_local((0, 0))
    copies = (shadow.translate((x - x0) * share, (y - y0) * share) for share in (0.75, 1.1))
    return Group(*copies).named(f"shadow[{part.index}]")
