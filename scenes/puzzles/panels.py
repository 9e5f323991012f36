"""Rows of framed panels, as in a test of reasoning. A panel holds any figure, or a query."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Detail, Legible
from scenes.reading.projection import BoxOf, SetOf
from scenes.reading.sight import Sight, Unreadable, in_rows
from scenes.reading.states import unseen
from scenes.style.theme import Figure, Theme

F = TypeVar("F", bound=Figure)

_PADDING, _CAPTION, _ARROW = 9, 30, 40  # px


def panel_role(index: int) -> str:
    return f"**/panel[{index}]/box"


def panel_boxes(indices: Iterable[int]) -> SetOf:
    return SetOf(BoxOf, map(panel_role, indices))


def tones(theme: Theme) -> tuple[Color, Color]:
    """A light colour and a dark one, which a prompt may call so on any paper."""
    page = theme.palette
    if page.dark:
        return page.ink, page.paper.mix(Color.of("#000000"), 0.55)
    return page.surface, getattr(page, theme.pick("panels.dark", ("ink", "accent", "accent")))


def framed(span: float, *parts: Node) -> Group:
    """Parts about the origin that claim the same square whatever they are."""
    return Group(*parts, frame=Box(0, 0, 0, 0).grown(span / 2))


@dataclass(frozen=True)
class Panels(Generic[F]):
    """Contents are drawn about the origin. With `query`, one more panel holds a question mark."""

    contents: tuple[F, ...]
    columns: int
    captions: tuple[str, ...] = ()
    query: bool = False
    arrows: bool = unseen(False)  # within each pair of panels

    def notes(self) -> Notes:
        return Notes(
            evidence=[Detail("**/panel[*]/box"), Legible("**/panel[*]/caption", optional=True)],
            facts={"panels": [*map(str, self.contents)], "columns": self.columns},
        )

    def draw(self, theme: Theme) -> Node:
        page, design = theme.palette, theme.pick("panels.design", ("ruled", "rounded", "boxed"))
        drawn = [content.draw(theme) for content in self.contents]
        room = Box.union(node.layout_box for node in drawn) or Box(0, 0, 0, 0)
        half = round(room.width / 2) + _PADDING
        if self.query:
            drawn.append(theme.text("?", half / 2, bold=True, fill=page.accent).named("query"))
        edge = Path.rect(-half, -half, 2 * half, 2 * half, 12 if design == "rounded" else 0)
        plate = Shape(edge, fill=page.surface)
        rim = Shape(
            edge, stroke=Stroke(page.ink if design == "boxed" else page.rule, theme.line_width)
        )
        gap = 6 if design == "ruled" or theme.compact else 14
        across = 2 * half + (_ARROW if self.arrows else gap)
        down = 2 * half + gap + (_CAPTION if self.captions else 0)
        arrow = Shape(Path.from_svg("M-13 -3 H1 V-10 L14 0 L1 10 V3 H-13 Z"), fill=page.ink)
        panels = []
        for index, node in enumerate(drawn):
            row, column = divmod(index, self.columns)
            parts: list[Node] = [plate, Group(Group(node).named("inside"), rim).named("box")]
            if self.captions:
                caption = theme.text(self.captions[index], 16, bold=True)
                parts.append(caption.translate(0, half + _CAPTION / 2).named("caption"))
            if self.arrows and column % 2:
                parts.append(arrow.translate(-across / 2, 0))
            panels.append(
                Group(*parts).translate(column * across, row * down).named(f"panel[{index}]")
            )
        return Group(*panels)


def read_panels(read: Callable[[Sight], F], sight: Sight) -> Panels[F]:
    rows = in_rows(sight.all("panel/box"))
    if not rows:
        raise Unreadable("there are no panels")
    panels = [panel for row in rows for panel in row]
    query = [mark.text for mark in panels[-1].all("query")] == ["?"]
    contents = tuple(read(panel.one("inside")) for panel in (panels[:-1] if query else panels))
    captions = tuple(caption.text for caption in sight.all("panel/caption"))
    return Panels(contents, len(rows[0]), captions, query)
