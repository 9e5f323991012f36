"""The parts of a mechanics diagram: ropes, wheels and labelled blocks."""

from scenegraph import Group, Node, Path, Point, Shape, Stroke
from scenes.style.theme import Theme


def pen(theme: Theme) -> Stroke:
    return Stroke(theme.palette.ink, theme.line_width, join="round")


def rope(theme: Theme, path: Path) -> Node:
    return Shape(path, stroke=Stroke(theme.palette.accent, 3, cap="round"))


def wheel(theme: Theme, centre: Point, radius: float, foot: Point) -> Node:
    """A pulley, on a bracket that is fixed at `foot`."""
    page = theme.palette
    rims = [Path.circle(radius - 2, centre)]
    if theme.pick("rigging.design", ("plain", "grooved")) == "grooved":
        rims.append(Path.circle(radius - 8, centre))
    bracket = Shape(Path.line(centre, foot), stroke=Stroke(page.ink, 5))
    return Group(
        Shape(Path.joined(rims), fill=page.tint, stroke=pen(theme)).named("rim"),
        bracket.named("bracket"),
        Shape(Path.circle(5, centre), fill=page.ink),
    )


def block(theme: Theme, label: str, width: float, height: float) -> Node:
    """A box about the origin."""
    outline = Path.rect(-width / 2, -height / 2, width, height, theme.pick("block.corner", (0, 6)))
    box = Shape(outline, fill=theme.palette.tint, stroke=pen(theme))
    return Group(box, theme.text(label, 13).named("label"))


def fixture(theme: Theme, left: float, top: float, width: float) -> Node:
    """A hatched slab, 16 px thick, that does not move."""
    xs = range(round(left), round(left + width) - 16, 13)
    hatching = Path.joined(Path.line((x, top + 16), (x + 16, top)) for x in xs)
    return Group(
        Shape(Path.rect(left, top, width, 16), fill=theme.palette.tint, stroke=pen(theme)),
        Shape(hatching, stroke=Stroke(theme.palette.ink, 1)),
    )
