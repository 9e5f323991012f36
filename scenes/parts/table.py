"""A ruled table of short texts, its cells, and its reread."""

from dataclasses import dataclass
from functools import lru_cache

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.reading.sight import Sight, in_rows
from scenes.reading.states import unseen
from scenes.style.theme import Theme

_STYLES = ("grid", "banded", "headed", "open")


@dataclass(frozen=True)
class TableCell:
    """A short text in the middle of a rectangle, which is its layout box and is centred on (0, 0).

    Lengths are in px. One that is not `ruled` has no ground or border, and lies on those of others.
    """

    text: str
    width: float = 128
    height: float = 56
    text_height: float = 24
    header: bool = False
    ruled: bool = True

    def draw(self, theme: Theme) -> Node:
        page, (x, y) = theme.palette, (self.width / 2, self.height / 2)
        ink, ground = page.ink, page.tint if self.header else page.surface
        if self.header and theme.pick("table.style", _STYLES) == "headed":
            ink, ground = page.surface, page.accent
        parts: list[Node] = [theme.text(self.text, self.text_height, bold=self.header, fill=ink)]
        if self.ruled:
            outline = Path.rect(-x, -y, self.width, self.height)
            parts.insert(0, Shape(outline, fill=ground, stroke=Stroke(page.rule, 1)))
        return Group(*parts, frame=Box(-x, -y, x, y))


@dataclass(frozen=True)
class Table:
    """Columns from `split` on are results: a heavier rule sets them off from the inputs.

    Its cells are `cell[header_<column>]` and `cell[row_<n>_<column>]`, with rows from 0.
    A `compact` table fits on an option card. `width` is the least width, in px.
    """

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    split: int | None = unseen(None)
    compact: bool = unseen(False)
    width: float = unseen(0)

    def __post_init__(self) -> None:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"every row needs {len(self.header)} cells, as the header has")

    @staticmethod
    def cell(name: str = "*") -> str:
        """The role of a cell, whose layout box is its rectangle."""
        return f"**/table/cell[{name}]"

    def draw(self, theme: Theme) -> Node:
        style = theme.pick("table.style", _STYLES)
        size = 17 if self.compact else theme.uniform("table.text_height", 22, 27)
        lines = (self.header, *self.rows)
        kinds = {(text, row == 0) for row, line in enumerate(lines) for text in line}
        inks = (theme.text(text, size, bold=header).reach for text, header in kinds)
        widest = max((ink.width for ink in inks if ink), default=0)
        small = (42, 27) if theme.compact else (58, 30)  # a cell on a card
        usual = small[0] if self.compact else theme.uniform("table.column_width", 128, 196)
        w = round(max(widest + size, usual, self.width / len(self.header)))
        h = small[1] if self.compact else round(size * theme.uniform("table.row_height", 2.2, 2.7))
        drawn = {
            (text, header): TableCell(text, w, h, size, header, ruled=False).draw(theme)
            for text, header in kinds
        }
        cells = [
            drawn[text, row == 0]
            .translate((column + 0.5) * w, (row + 0.5) * h)
            .named(f"cell[{f'row_{row - 1}' if row else 'header'}_{self.header[column]}]")
            for row, line in enumerate(lines)
            for column, text in enumerate(line)
        ]
        frame = Box(0, 0, w * len(self.header), h * len(lines))
        return Group(self._ruling(theme, style, w, h, frame), *cells, frame=frame).named("table")

    def _ruling(self, theme: Theme, style: str, w: int, h: int, frame: Box) -> Node:
        page, (_, _, width, height) = theme.palette, frame
        outline = Path.rect(
            *frame, 0 if style == "open" else theme.pick("table.corner", (0, 0, 10))
        )
        split = None if self.split is None else self.split * w
        fills = [Shape(Path.rect(*frame), fill=page.surface)]
        if style == "banded":
            stripe = Shape(Path.rect(0, 0, width, h), fill=page.tint.mix(page.surface, 0.45))
            fills += [stripe.translate(0, y) for y in range(2 * h, int(height), 2 * h)]
        elif split and theme.pick("table.tinted_result", (True, False)):
            tint = page.tint.mix(page.surface, 0.35)
            fills.append(Shape(Path.rect(split, 0, width - split, height), fill=tint))
        if style != "open":
            top = page.accent if style == "headed" else page.tint
            fills.append(Shape(Path.rect(0, 0, width, h), fill=top))
        double = bool(split) and theme.pick("table.double_rule", (True, False))
        light, heavy = _rules(style, w, h, frame, outline, split, double)
        faint = page.rule.mix(page.surface, 0.5) if style == "open" else page.rule
        return Group(
            Group(*fills, clip=outline),
            Shape(light, stroke=Stroke(faint, 1)),
            Shape(heavy, stroke=Stroke(page.ink.mix(page.rule, 0.2), theme.line_width)),
        )


def read_table(sight: Sight) -> Table:
    """The one table in sight. Texts in line make its rows and columns, and a gap is blank."""
    cells = sight.one("table").all("cell")

    def in_line(cell: Sight, other: Sight) -> bool:
        return cell.box.x0 < other.box.x1 and other.box.x0 < cell.box.x1

    columns: list[Sight] = []  # the widest cell of each
    for cell in sorted(cells, key=lambda cell: -cell.box.width):
        if not any(in_line(cell, column) for column in columns):
            columns.append(cell)
    columns.sort(key=lambda column: column.center)
    lines = [
        tuple(" ".join(cell.text for cell in row if in_line(cell, column)) for column in columns)
        for row in in_rows(cells)
    ]
    return Table(lines[0] if lines else (), tuple(lines[1:]))


@lru_cache(maxsize=64)  # tables on cards share these paths, and so their geometry
def _rules(
    style: str, w: int, h: int, frame: Box, outline: Path, split: int | None, double: bool
) -> tuple[Path, Path]:
    """The light lines and the heavy ones."""
    _, _, width, height = frame

    def across(y: float) -> Path:
        return Path.line((0, y), (width, y))

    def down(x: float) -> Path:
        return Path.line((x, 0), (x, height))

    light = [] if style == "banded" else [across(y) for y in range(2 * h, int(height), h)]
    light += [] if style == "open" else [down(x) for x in range(w, int(width), w)]
    heavy = [across(h), across(0) + across(height) if style == "open" else outline]
    if split:
        heavy.append(down(split - 2.5) + down(split + 2.5) if double else down(split))
    return Path.joined(light), Path.joined(heavy)
