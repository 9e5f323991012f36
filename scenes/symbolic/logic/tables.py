"""Truth tables, alone or with the expression that defines their output."""

from dataclasses import dataclass
from itertools import accumulate

from scenegraph import Box, Group, Node, Path, Shape, Span, Stroke, column
from scenes.parts.table import Table
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import (
    NOTATIONS,
    VARIABLES,
    Expression,
    Notation,
    check_function,
    value_at,
)

ROWS = tuple(range(8))
_WIDTH, _HEADING = 760, 104  # px: of a table with an expression, and the height of that


@dataclass(frozen=True)
class TruthTable:
    """The rows 000 to 111 of A, B and C, and a function's values in the column `output`.

    `order` lists the rows from the top. In the `hidden` rows the output is a question mark.
    """

    function: int
    output: str = "P"
    order: tuple[int, ...] = ROWS
    hidden: tuple[int, ...] = ()
    compact: bool = False

    cell = staticmethod(Table.cell)

    def __post_init__(self) -> None:
        check_function(self.function)
        if sorted(self.order) != list(ROWS):
            raise ValueError(f"order must list each row from 0 to 7 once, not {self.order}")
        if not set(self.hidden) <= set(ROWS):
            raise ValueError(f"hidden rows are from 0 to 7, not {self.hidden}")

    def __str__(self) -> str:
        true = [f"{row:03b}" for row in self.order if self.entry(row) == "1"]
        return f"a table with {self.output} true at ABC = {', '.join(true) or 'no row'}"

    def entry(self, row: int) -> str:
        """What the output column shows in a row."""
        return "?" if row in self.hidden else str(value_at(self.function, row))

    def result(self, row: int) -> str:
        """The role of a row's output cell, wherever that row stands."""
        return self.cell(f"row_{self.order.index(row)}_{self.output}")

    def draw(self, theme: Theme, width: float = 0) -> Node:
        rows = tuple((*f"{row:03b}", self.entry(row)) for row in self.order)
        return Table((*VARIABLES, self.output), rows, 3, self.compact, width).draw(theme)


@dataclass(frozen=True)
class DefinedTable:
    """A truth table and the equation for its output. The two need not agree."""

    expression: Expression
    table: TruthTable
    notation: Notation = NOTATIONS["logic"]
    numbered: bool = False  # rows, from 1 at the top

    EQUATION = "**/equation/text"
    NUMBERS = "**/row_numbers"

    def draw(self, theme: Theme) -> Node:
        table = self.table.draw(theme, _WIDTH)
        _, _, width, height = table.layout_box or Box(0, 0, 0, 0)
        parts = [self._equation(theme, width), table]
        if theme.pick("truth_table.design", ("above", "above", "below")) == "below":
            parts.reverse()
        if not self.numbered:
            return column(parts, 18)
        labels = ("Row", *(str(row + 1) for row in ROWS))
        numbers = Group(
            *(
                theme.text(n, 17).translate(-44, (i + 0.5) * height / 9)
                for i, n in enumerate(labels)
            )
        )
        margin = Shape(Path.rect(-84, 0, 80, height), fill=theme.palette.paper)  # hides any ruling
        parts[parts.index(table)] = Group(margin, numbers.named("row_numbers"), table)
        return column(parts, 18, "end")

    def _equation(self, theme: Theme, width: float) -> Node:
        page, room, written = theme.palette, width - 56, self.notation.write(self.expression)
        parts, font = (f"{self.table.output} = ", *written.parts), written.font(theme)
        text: Node = theme.text(parts, 24, font=font)
        if _width(text) > 1.25 * room:
            name, one, two = (theme.text(own, 19, font=font) for own in (parts[0], *_halves(parts)))
            # The second line starts under the expression, not under the name.
            indent = (_width(two) - _width(one)) / 2 + _width(name)
            both = Group(one.translate(0, -22), two.translate(indent, 22))
            text = both.translate(-(both.layout_box or Box(0, 0, 0, 0)).center[0], 0)
        text = Group(text).scale(min(1, room / _width(text)))
        fill, edge = theme.pick("equation.box", (("surface", "ink"), ("tint", "rule")))
        box = Path.rect(0, 0, width, _HEADING, theme.pick("equation.corner", (0, 10)))
        return Group(
            Shape(box, fill=getattr(page, fill), stroke=Stroke(getattr(page, edge), 1.5)),
            text.translate(width / 2, _HEADING / 2 + 2).named("text"),
            frame=Box(0, 0, width, _HEADING),
        ).named("equation")


def _width(node: Node) -> float:
    return node.layout_box.width if node.layout_box else 0


def _halves(parts: tuple[str | Span, ...]) -> list[tuple[str | Span, ...]]:
    """Two lines, broken before the outermost operator that is nearest the middle."""
    depths = list(accumulate((part == "(") - (part == ")") for part in parts))
    signs = [i for i, part in enumerate(parts) if isinstance(part, str) and part[0] == " "]
    cut = min(signs, key=lambda i: (depths[i], abs(2 * i - len(parts))), default=1)
    return [parts[:cut], (str(parts[cut]).lstrip(), *parts[cut + 1 :])]
