"""Truth tables, alone or with the expression that defines their output."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scenegraph import Box, Group, Node, Path, Shape, Stroke, column
from scenes.meaning.notes import Notes, Step
from scenes.parts.table import Table, read_table
from scenes.reading.evidence import Legible
from scenes.reading.projection import BoxOf, Each, FrameOf
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import (
    NOTATIONS,
    ROWS,
    VARIABLES,
    Expression,
    Folded,
    Notation,
    check_function,
    halves,
    inputs_of,
    true_in,
    value_at,
)
from scenes.symbolic.logic.parsing import parse

_CELLS = {"cell_bboxes_px": Each(FrameOf(Table.cell()))}
_WIDTH, _HEADING = 760, 104  # px: of a table with an expression, and the height of that
_SHORT = 6  # the most literals that always fit on two lines


@dataclass(frozen=True)
class TruthTable:
    """The rows 000 to 111 of A, B and C, and a function's values in the column `output`.

    `order` lists the rows from the top. In the `hidden` rows the output is a question mark.
    `inputs` names the other columns from the left.
    """

    function: int
    output: str = "P"
    order: tuple[int, ...] = ROWS
    hidden: tuple[int, ...] = ()
    compact: bool = unseen(False)
    inputs: str = "ABC"

    cell = staticmethod(Table.cell)

    def __post_init__(self) -> None:
        check_function(self.function)
        if sorted(self.order) != list(ROWS):
            raise ValueError(f"order must list each row from 0 to 7 once, not {self.order}")
        if sorted(self.inputs) != [*VARIABLES]:
            raise ValueError(f"inputs must list A, B and C once each, not {self.inputs!r}")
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

    def notes(self) -> Notes:
        entries = ", ".join(map(self.entry, self.order))
        reading = f"From the top, column {self.output} reads {entries}."
        steps = [Step(reading, self.cell(f"row_*_{self.output}"))]
        return Notes(evidence=[Legible(self.cell())], render_map=_CELLS, solution=steps)

    def draw(self, theme: Theme, width: float = 0) -> Node:
        rows = tuple(
            (*(str(value_at(VARIABLES[name], row)) for name in self.inputs), self.entry(row))
            for row in self.order
        )
        return Table((*self.inputs, self.output), rows, 3, self.compact, width).draw(theme)


@dataclass(frozen=True)
class DefinedTable:
    """A truth table and the equation for its output. The two need not agree."""

    expression: Expression
    table: TruthTable
    notation: Notation = unseen(NOTATIONS["logic"])
    numbered: bool = False  # rows, from 1 at the top

    EQUATION = "**/equation/text"
    NUMBERS = "**/row_numbers"

    def notes(self) -> Notes:
        table, words = self.table, NOTATIONS["words"].write(self.expression)
        return Notes(
            evidence=(
                Legible((table.cell(), self.EQUATION)),
                Legible(self.NUMBERS, optional=not self.numbered),
            ),
            facts={
                "expression": str(self.expression),
                "rows": {f"{row:03b}": table.entry(row) for row in table.order},
                "row_order": list(table.order),
            },
            render_map={**_CELLS, "equation_bbox_px": BoxOf(self.EQUATION)},
            solution=[Step(f"The equation says {table.output} = {words}.", self.EQUATION)],
        )

    def draw(self, theme: Theme) -> Node:
        table = self.table.draw(theme, _WIDTH)
        _, _, width, height = table.layout_box or Box(0, 0, 0, 0)
        parts = [self._equation(theme, width), table]
        if theme.pick("truth_table.design", ("above", "above", "below")) == "below":
            parts.reverse()
        if not self.numbered:
            return column(parts, 18)
        labels = (theme.text(label, 17) for label in ("Row", *"12345678"))
        numbers = (text.translate(-44, (i + 0.5) * height / 9) for i, text in enumerate(labels))
        margin = Shape(Path.rect(-84, 0, 80, height), fill=theme.palette.paper)  # hides any ruling
        parts[parts.index(table)] = Group(margin, Group(*numbers).named("row_numbers"), table)
        return column(parts, 18, "end")

    def _equation(self, theme: Theme, width: float) -> Node:
        page, room, written = theme.palette, width - 56, self.notation.write(self.expression)
        parts, font = (f"{self.table.output} = ", *written.parts), written.font(theme)
        text: Node = theme.text(parts, 24, font=font)
        height: float = _HEADING
        if len(self.expression.letters) > _SHORT:
            text = Folded(parts, 19, written.fonts, 40).draw(theme)
            block = text.layout_box or Box(0, 0, 0, 0)
            text = text.translate(-block.center[0], -block.center[1])
            height = max(height, round(block.height) + 44)
        elif _width(text) > 1.25 * room:
            runs = parts[0], *halves(parts)
            name, one, two = (theme.text(run, 19, font=font) for run in runs)
            # The second line starts under the expression, not under the name.
            indent = (_width(two) - _width(one)) / 2 + _width(name)
            both = Group(one.translate(0, -22), two.translate(indent, 22))
            text = both.translate(-(both.layout_box or Box(0, 0, 0, 0)).center[0], 0)
        text = Group(text).scale(min(1, room / _width(text)))
        fill, edge = theme.pick("equation.box", (("surface", "ink"), ("tint", "rule")))
        box = Path.rect(0, 0, width, height, theme.pick("equation.corner", (0, 10)))
        return Group(
            Shape(box, fill=getattr(page, fill), stroke=Stroke(getattr(page, edge), 1.5)),
            text.translate(width / 2, height / 2 + 2).named("text"),
            frame=Box(0, 0, width, height),
        ).named("equation")


def evaluated(figure: DefinedTable, rows: Sequence[int]) -> Iterator[Step]:
    """The expression in each row: with bits for its letters, for its operands, and for itself."""
    expression, table, write = figure.expression, figure.table, NOTATIONS["words"].write
    negated = expression.symbol == "!"
    outer = expression.operands[0] if negated else expression
    blanks = Expression(outer.symbol, (Expression("{}"),) * len(outer.operands))
    last = str(write(Expression("!", (blanks,)) if negated else blanks))
    first = re.sub(r"\b[ABC]\b", lambda name: f"{{{'ABC'.index(name[0])}}}", str(write(expression)))
    for row in rows:
        operands = (operand.at(row) for operand in outer.operands)
        stages = dict.fromkeys((first.format(*f"{row:03b}"), last.format(*operands)))
        working = " = ".join((table.output, *stages, str(expression.at(row))))
        yield Step(f"At {inputs_of(row)}, {working}.", table.result(row))


def read_truth_table(sight: Sight) -> TruthTable:
    """A hidden output is read as 0."""
    table = read_table(sight)
    lines = ["".join(row) for row in table.rows]
    names = table.header[:-1]
    headed = sorted(names) == ["A", "B", "C"]
    if not headed or not all(re.fullmatch("[01]{3}[01?]", line) for line in lines):
        raise Unreadable(f"{table.header} over {lines} is not a truth table")
    rows = [(int("".join(line[names.index(n)] for n in "ABC"), 2), line[3]) for line in lines]
    function = true_in({row for row, entry in rows if entry == "1"})
    hidden = tuple(row for row, entry in rows if entry == "?")
    order = tuple(row for row, _ in rows)
    return TruthTable(function, table.header[-1], order, hidden, inputs="".join(names))


def read_defined_table(sight: Sight) -> DefinedTable:
    table = read_truth_table(sight)
    name, _, written = sight.one("equation").text.partition(" = ")
    if name != table.output:
        raise Unreadable(f"the equation defines {name}, and the table has {table.output}")
    numbers = [text for margin in sight.all("row_numbers") for text in margin.texts]
    if numbers and [number.text for number in numbers] != ["Row", *"12345678"]:
        raise Unreadable("the rows are not numbered from 1 to 8")
    for number, cell in zip(numbers, sight.all("table/cell")[::4], strict=False):
        if not cell.box.y0 < number.center[1] < cell.box.y1:
            raise Unreadable(f"the number {number.text} is not beside its row")
    return DefinedTable(parse(written), table, numbered=bool(numbers))


def _width(node: Node) -> float:
    return node.layout_box.width if node.layout_box else 0
