"""The type, rules and panels that documents are printed with, and how they are read again."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from scenegraph import Box, Color, Node, Path, Point, Shape, Stroke, Text, cap_height
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import FONTS, Theme

Align = Literal["left", "center", "right"]
CAPITALS = 13  # px
PLACES = (
    *("Alder", "Brill", "Corby", "Denby", "Eskam", "Farrow", "Garth", "Holt", "Irby", "Jarvis"),
    *("Keld", "Lorne", "Marsh", "Norley", "Orrin", "Penny", "Quarn", "Risby", "Selk", "Thorne"),
    *("Ulby", "Varley", "Wray", "Yarrow"),
)


class Press:
    """Prints in a theme's colours, and in its font unless given another."""

    def __init__(self, theme: Theme, font: str | None = None) -> None:
        self.page = theme.palette
        self.font = theme.pick(f"{font}.font", [font]) if font else theme.font  # or a stand-in
        self.faint = self.page.rule.mix(self.page.surface, 0.45)
        self.band = self.page.tint.mix(self.page.surface, 0.4)

    def text(
        self,
        content: object,
        x: float,
        y: float,
        align: Align = "center",
        *,
        bold: bool = False,
        height: float = CAPITALS,
        fill: Color | None = None,
    ) -> Node:
        """`y` is half way up the capitals."""
        bold, ink = bold or FONTS.get(self.font, False), fill or self.page.ink
        return _type(str(content), height, self.font, bold, ink, align).translate(x, y)

    def title(self, content: str, x: float, y: float, align: Align = "left") -> Node:
        return self.text(content, x, y, align, bold=True, height=17, fill=self.page.accent)

    def panel(self, box: Box, fill: Color, edge: Color | None = None, radius: float = 0) -> Node:
        outline = _rectangle(box.width, box.height, radius)
        return Shape(outline, fill=fill, stroke=edge and Stroke(edge, 1.2)).translate(*box[:2])

    def paper(self, box: Box, radius: float = 0) -> Node:
        return self.panel(box, self.page.surface, self.page.rule, radius)

    def rules(
        self, lines: Iterable[Sequence[Point]], color: Color | None = None, width: float = 1.4
    ) -> Node:
        path = Path.joined(Path.polyline(line) for line in lines)
        return Shape(path, stroke=Stroke(color or self.page.ink, width))

    def across(
        self,
        x0: float,
        x1: float,
        ys: Iterable[float],
        ink: Color | None = None,
        width: float = 1.4,
    ) -> Node:
        """Level rules."""
        return self.rules((((x0, y), (x1, y)) for y in ys), ink, width)

    def bands(self, x0: float, x1: float, tops: Iterable[int], height: int) -> list[Node]:
        """The shading of every other row."""
        return [self.panel(Box(x0, top, x1, top + height), self.band) for top in tops]


@lru_cache(maxsize=1024)
def _type(content: str, height: float, font: str, bold: bool, ink: Color, align: Align) -> Text:
    size = height / cap_height(font, bold=bold)
    return Text(content, size, font=font, bold=bold, fill=ink, align=align, valign="middle")


@lru_cache(maxsize=256)
def _rectangle(width: float, height: float, radius: float) -> Path:
    return Path.rect(0, 0, width, height, radius)


def level_with(thing: Sight, others: Iterable[Sight]) -> list[Sight]:
    """Those of the others that are on the same printed line, from the left."""
    y = thing.center[1]
    return sorted((o for o in others if abs(o.center[1] - y) < 8), key=lambda o: o.center)


def tabulated(
    cells: Sequence[Sight], rows: Sequence[Sight], columns: Sequence[Sight]
) -> list[list[Sight]]:
    """Cells by the headings that they are in line with. Each place must hold exactly one."""
    table = [level_with(row, cells) for row in rows]
    for row, line in zip(rows, table, strict=True):
        offsets = (abs(a.center[0] - b.center[0]) for a, b in zip(line, columns, strict=False))
        if len(line) != len(columns) or max(offsets, default=0) > 24:
            raise Unreadable(f"{row} does not have one cell under each heading")
    return table
