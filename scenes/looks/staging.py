"""Puts a figure where a photograph would find it: on paper, or on its mount."""

from scenegraph import Box, Color, Group, Node, Path, Scene, Shape
from scenes.looks.relief import BODY, PLUMBING
from scenes.parts.cases import bar
from scenes.parts.sheet import Padded, Sheet, laid_out
from scenes.style.palettes import Material
from scenes.style.theme import Figure, Theme

PIPED = ("pipe", "inline")
_PIPES = ("steel", "copper", "brass", "red plastic", "blue plastic")


def object_in(figure: Figure) -> Figure:
    """What lies on a bench stays an object there when it has option cards beside it."""
    inner = figure
    while isinstance(inner, Sheet | Padded):
        inner = inner.figure
    return inner if getattr(inner, "mount", None) == "bench" else figure


def sheet(figure: Figure, theme: Theme, ground: Color) -> tuple[Scene, Box]:
    """The page as a piece of paper, and its box."""
    root, (width, height) = laid_out(figure, theme)
    paper = Shape(Path.rect(0, 0, width, height), fill=theme.palette.paper)
    return Scene(Group(paper, root), (width, height), ground), Box(0, 0, width, height)


def mounted(figure: Figure, theme: Theme, mount: str, ground: Color) -> tuple[Scene, Box]:
    """An instrument with no paper behind it, and its box."""
    drawing = figure.draw(theme)
    box = drawing.layout_box or Box(0, 0, 1, 1)
    subject = Box(8, 8, 8 + box.width, 8 + box.height)
    parts: list[Node] = [drawing.translate(8 - box.x0, 8 - box.y0)]
    if mount in PIPED:
        material = theme.material("pipe", _PIPES)
        run = bar(0, -2 * box.width, 104, 4 * box.width, material).rotate(90)
        if mount == "inline":  # it meets the instrument on the level of its origin
            parts.insert(0, run.translate(8 - box.x0, 8 - box.y0).named(PLUMBING))
        else:
            parts.append(_tee(run, material).translate(8 - box.x0, subject.y1).named(PLUMBING))
            subject = subject._replace(y1=subject.y1 + 90)
    root = Group(Group().named(BODY), *parts)
    return Scene(root, (subject.x1 + 8, subject.y1 + 8), ground), subject


def _tee(run: Node, material: Material) -> Node:
    """A fitting on a run of pipe, whose socket takes the thread that ends at the origin."""
    collars = (bar(0, y, 142, 30, material, 8) for y in (-124, 94))
    body = Group(bar(0, -110, 124, 220, material, 10), *collars).rotate(90)
    socket = bar(0, -26, 100, 60, material), bar(0, -44, 118, 30, material, 8)
    return Group(*socket, Group(run, body).translate(0, 80))
