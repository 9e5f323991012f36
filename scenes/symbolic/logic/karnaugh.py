"""Karnaugh maps of three variables."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise, product

from scenegraph import Box, Group, Node, Path, Shape, Span, Stroke, overbar
from scenes.meaning.notes import Notes, Step
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Legible
from scenes.reading.projection import Each, FrameOf
from scenes.reading.sight import Sight, Unreadable, in_rows, only
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import (
    ROWS,
    check_function,
    true_in,
    true_rows,
    value_at,
    where_true,
)
from scenes.symbolic.logic.parsing import BAR

_GRAY = {1: ("0", "1"), 2: ("00", "01", "11", "10")}  # by the number of variables on a side
_SIDES = ("A BC", "C AB", "AB C", "BC A")  # the variables of the rows, then of the columns


@dataclass(frozen=True)
class KarnaughMap:
    """A function's values in Gray-code order. The theme chooses which variables go on each side."""

    function: int
    output: str = "P"

    LABELS = "**/karnaugh_map/labels"

    def __post_init__(self) -> None:
        check_function(self.function)

    @staticmethod
    def cell(row: int | None = None) -> str:
        """The role of the cell for a row of the truth table, or of every cell."""
        return f"**/karnaugh_map/cell[{'*' if row is None else f'{row:03b}'}]"

    def notes(self) -> Notes:
        reading = f"By the map's labels, {self.output} is 1 {where_true(self.function)}."
        return Notes(
            evidence=[Legible((self.cell(), self.LABELS))],
            render_map={"map_cell_bboxes_px": Each(FrameOf(self.cell()))},
            solution=[Step(reading, *map(self.cell, true_rows(self.function)))],
        )

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        down, across = theme.pick("karnaugh_map.sides", _SIDES).split()
        rows, columns = _GRAY[len(down)], _GRAY[len(across)]
        size = round(theme.uniform("karnaugh_map.cell", 112, 132) * (1.15 if across[1:] else 0.95))
        width, height = size * len(columns), size * len(rows)
        digits = [theme.text(bit, size * 0.24, bold=True) for bit in "01"]
        room, cells = Box(0, 0, 0, 0).grown(size / 2), []
        for (i, side), (j, top) in product(enumerate(rows), enumerate(columns)):
            key = "".join(bit for _, bit in sorted(zip(down + across, side + top, strict=True)))
            cell = Group(digits[value_at(self.function, int(key, 2))], frame=room)
            cells.append(cell.translate((j + 0.5) * size, (i + 0.5) * size).named(f"cell[{key}]"))
        design = theme.pick("karnaugh_map.design", ("codes", "codes", "literals", "brackets"))
        label = {"codes": _codes, "literals": _literals, "brackets": _brackets}[design]
        # Brackets stand on both sides of the map, and the other labels on one.
        right, below = (136, 88) if design == "brackets" else (40, 40)
        frame = Box(
            -136, -112, width + (right if down[1:] else 40), height + (below if across[1:] else 40)
        )
        lines = [Path.line((x, 0), (x, height)) for x in range(size, width, size)]
        lines += [Path.line((0, y), (width, y)) for y in range(size, height, size)]
        ground = theme.pick("karnaugh_map.ground", ("surface", "tint"))
        name = theme.text(self.output, 22, bold=True, fill=page.accent).translate(-98, -84)
        return Group(
            Shape(rectangle(frame, 10), fill=page.surface, stroke=Stroke(page.rule, 1.2)),
            Shape(Path.rect(0, 0, width, height), fill=getattr(page, ground), stroke=_pen(theme)),
            Shape(Path.joined(lines), stroke=Stroke(page.ink, 1.4)),
            *label(theme, down, across, size),
            name.named("output"),
            *cells,
            frame=frame,
        ).named("karnaugh_map")


def _pen(theme: Theme) -> Stroke:
    return Stroke(theme.palette.ink, theme.line_width + 0.4)


def _headings(side: list[Node], top: list[Node], size: int) -> list[Node]:
    return [
        *(text.translate(-46, (i + 0.5) * size) for i, text in enumerate(side)),
        *(text.translate((i + 0.5) * size, -28) for i, text in enumerate(top)),
    ]


def _codes(theme: Theme, down: str, across: str, size: int) -> list[Node]:
    """Binary headings, with the variables on either side of a diagonal at the corner."""
    side, top = ([theme.text(code, 21) for code in _GRAY[len(names)]] for names in (down, across))
    labels = Group(
        *_headings([*side], [*top], size),
        theme.text(down, 21, bold=True).translate(-72, -18),
        theme.text(across, 21, bold=True).translate(-14, -68),
    )
    return [Shape(Path.line((0, 0), (-66, -66)), stroke=_pen(theme)), labels.named("labels")]


def _literals(theme: Theme, down: str, across: str, size: int) -> list[Node]:
    """Each heading is a product, with a bar over each variable that is 0."""

    def heading(names: str, code: str) -> Node:
        parts: list[str | Span] = []
        for name, bit in zip(names, code, strict=True):
            parts += [name if bit == "1" else overbar(name), " "]  # two bars must not touch
        return theme.text(parts[:-1], 21)

    side, top = ([heading(names, code) for code in _GRAY[len(names)]] for names in (down, across))
    return [Group(*_headings(side, top, size)).named("labels")]


def _brackets(theme: Theme, down: str, across: str, size: int) -> list[Node]:
    """A bracket spans the cells in which its variable is 1."""
    marks, labels = [], []
    for names, other, way in ((across, down, 1), (down, across, -1)):
        for i, name in enumerate(names):
            ones = [k for k, code in enumerate(_GRAY[len(names)]) if code[i] == "1"]
            start, end = ones[0] * size + 3, (ones[-1] + 1) * size - 3
            edge, out = (size * 2 ** len(other), 1) if i else (0, -1)
            feet, back = edge + 10 * out, edge + 24 * out
            corners = (start, feet), (start, back), (end, back), (end, feet)
            marks.append(Path.polyline((u, v) if way > 0 else (v, u) for u, v in corners))
            at = ((start + end) / 2, edge + (50 if way > 0 else 76) * out)[::way]
            labels.append(theme.text(f"{name} = 1", 19, bold=True).translate(*at))
    brackets = Shape(Path.joined(marks), stroke=_pen(theme))
    return [brackets.named("brackets"), Group(*labels).named("labels")]


def read_map(sight: Sight) -> KarnaughMap:
    """The labels give each cell its row of the truth table. Neighbours differ in one variable."""
    grid, labels = in_rows(sight.all("cell")), sight.one("labels").texts
    rows = {}
    for cell in sight.all("cell"):
        facts = _bracketed(cell, labels, sight) if sight.all("brackets") else _headed(cell, labels)
        if not (bits := re.fullmatch("A([01])B([01])C([01])", "".join(sorted(facts)))):
            raise Unreadable(f"the labels give {facts} for {cell}")
        rows[cell] = int("".join(bits.groups()), 2)
    if sorted(rows.values()) != [*ROWS] or any(cell.text not in ("0", "1") for cell in rows):
        raise Unreadable("the map needs a 0 or a 1 for each combination of A, B and C")
    for line in (*grid, *zip(*grid, strict=True)):
        if any((rows[one] ^ rows[two]).bit_count() != 1 for one, two in pairwise(line)):
            raise Unreadable("the map is not in Gray-code order")
    function = true_in(row for cell, row in rows.items() if cell.text == "1")
    return KarnaughMap(function, sight.one("output").text)


def _headed(cell: Sight, labels: list[Sight]) -> list[str]:
    """Such as "A0" and "B1", from the headings of a cell's column and row."""
    facts: list[str] = []
    for axis, corner in ((0, labels[0]), (1, min(labels, key=lambda label: label.center))):
        offsets = {label: abs(label.center[axis] - cell.center[axis]) for label in labels}
        in_line = (label for label in labels if offsets[label] < cell.box.height)
        heading = only(in_line, f"heading for {cell}").text
        if heading.isdigit():  # its variables are on its side of the corner's diagonal
            facts += map("".join, zip(corner.text, heading, strict=True))
        else:
            facts += (f"{word.removesuffix(BAR)}{int(BAR not in word)}" for word in heading.split())
    return facts


def _bracketed(cell: Sight, labels: list[Sight], sight: Sight) -> list[str]:
    """Such as "A0" and "B1", from whether the bracket beside each label spans a cell."""
    facts = []
    for start, *_, end in sight.one("brackets").outlines:
        axis = int(abs(start[0] - end[0]) < abs(start[1] - end[1]))
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        label = min(labels, key=lambda label: math.dist(label.center, middle))
        spanned = (start[axis] < cell.center[axis]) != (end[axis] < cell.center[axis])
        facts.append(f"{label.text.removesuffix(' = 1')}{int(spanned)}")
    return facts
