"""A flowchart in columns, whose decisions jump along lines that cross."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.documents.printing import Press, level_with
from scenes.documents.programs import TESTS, Column, Statement
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

_PITCH, _HALF, _LANE, _FIRST_LANE = 88, 80, 18, 146  # px: of rows, a box's width, and side lines
_STATEMENT = re.compile(r"(?:([xy]) (?:=|:=|←) \1|([xy])) (\S+?)(?: (\d+|[xy]))?\??")
_HEAD = Path.polygon([(0, 0), (-11, -5), (-11, 5)])


class Design(NamedTuple):
    becomes: str
    verdicts: tuple[str, str]
    side: int  # of the jumps: 1 for the right
    filled: bool


_DESIGNS = {
    "textbook": Design("=", ("No", "Yes"), 1, filled=True),
    "exam": Design("←", ("No", "Yes"), -1, filled=False),
    "manual": Design(":=", ("False", "True"), 1, filled=False),
}


@dataclass(frozen=True)
class Flowchart:
    """Where the starting `x` is None, the value that is `printed` is shown instead."""

    x: int | None
    y: int
    columns: tuple[Column, ...]
    printed: int | None = None

    @staticmethod
    def role(column: int, row: int | str) -> str:
        """A row is a statement's place, or "top" or "foot"."""
        return f"**/column[{column}]/box[{row}]"

    @property
    def _lanes(self) -> int:
        """Beside a column: one for each of its decisions."""
        return sum(statement.jump is not None for statement in self.columns[0])

    def notes(self) -> Notes:
        used = {"crossings": self._lanes > 1, "connectors": len(self.columns) > 1}
        return Notes(
            evidence=[Legible(("**/words", "**/verdict[*]"))],
            prompt_keys={convention: "default" for convention in used if used[convention]},
        )

    def draw(self, theme: Theme) -> Node:
        design, press = _DESIGNS[theme.pick("flowchart.design", [*_DESIGNS])], Press(theme)
        reach, back = _FIRST_LANE + (self._lanes - 1) * _LANE, _HALF + 32
        left, right = (back, reach) if design.side > 0 else (reach, back)
        pitch, count = left + right + 14, len(self.columns)
        foot = len(self.columns[0]) * _PITCH + 19
        sheet = Box(-left, -_PITCH - 19, (count - 1) * pitch + right, foot)
        columns = (
            Group(*self._boxes(press, design, i), *_arrows(press, design, column))
            .translate(i * pitch)
            .named(f"column[{i}]")
            for i, column in enumerate(self.columns)
        )
        return Group(press.paper(sheet.grown(16), 8), *columns)

    def _boxes(self, press: Press, design: Design, i: int) -> Iterator[Node]:
        page, column = press.page, self.columns[i]

        def box(outline: Path, words: str, row: int, name: object, *, tinted: bool) -> Node:
            fill = page.tint if tinted else page.surface
            shape = Shape(outline, fill=fill, stroke=Stroke(page.ink, 1.7, join="round"))
            text = press.text(words, 0, 0).named("words")
            return Group(shape, text).translate(0, row * _PITCH).named(f"box[{name}]")

        terminal, connector = Path.rect(-_HALF - 8, -19, 2 * _HALF + 16, 38, 19), Path.circle(19)
        start = f"x = {'?' if self.x is None else self.x}, y = {self.y}"
        end = "Print x" if self.printed is None else f"Print x: {self.printed}".replace("-", "−")
        top = (connector, str(i)) if i else (terminal, start)
        foot = (connector, str(i + 1)) if i + 1 < len(self.columns) else (terminal, end)
        yield box(*top, -1, "top", tinted=True)
        yield box(*foot, len(column), "foot", tinted=True)
        diamond = Path.polygon([(-_HALF, 0), (0, -28), (_HALF, 0), (0, 28)])
        oblong = Path.rect(-_HALF, -19, 2 * _HALF, 38)
        for row, statement in enumerate(column):
            test, words = statement.jump is not None, statement.written(design.becomes)
            yield box(diamond if test else oblong, words, row, row, tinted=test and design.filled)
            if letter := statement.letter:
                x = -design.side * (_HALF + 16)
                text = press.text(letter, x, row * _PITCH, bold=True, height=15, fill=page.accent)
                yield Group(text.named("words")).named(f"letter[{letter}]")


def _arrows(press: Press, design: Design, column: Column) -> Iterator[Node]:
    def arrow(*points: Point) -> Node:
        (x0, y0), (x, y) = points[-2:]
        turn, neck = (90, (x, y - 8)) if y > y0 else (180 * (x < x0), (x + 8 * design.side, y))
        head = Shape(_HEAD, fill=press.page.ink).rotate(turn).translate(x, y).named("head")
        return Group(press.rules([(*points[:-1], neck)], width=1.7).named("shaft"), head)

    halves = [19, *(19 if statement.jump is None else 28 for statement in column), 19]
    for i in range(len(column) + 1):
        ends = (0, (i - 1) * _PITCH + halves[i]), (0, i * _PITCH - halves[i + 1])
        yield arrow(*ends).named(f"arrow[down,{i}]")
    jumps = [(row, box.jump, box.taken) for row, box in enumerate(column) if box.jump is not None]
    jumps.sort(key=lambda jump: abs(jump[0] - jump[1]))  # the shortest runs nearest the boxes
    for lane, (row, target, taken) in enumerate(jumps):
        edge, x = design.side * _HALF, design.side * (_FIRST_LANE + lane * _LANE)
        y0, y1 = row * _PITCH, target * _PITCH
        yield arrow((edge, y0), (x, y0), (x, y1), (edge, y1)).named(f"arrow[side,{row}]")
        aside = press.text(design.verdicts[taken], edge + design.side * 28, y0 - 14)
        yield aside.named(f"verdict[side,{row}]")
        onward = press.text(design.verdicts[not taken], 12, y0 + 42, "left")
        yield onward.named(f"verdict[down,{row}]")


def _exits(column: Sight, boxes: list[Sight]) -> dict[int, dict[str, int]]:
    """For each box, where its arrows lead, by the word beside each one's tail."""

    def box_at(point: Point, within: float) -> int:
        spot = shapely.Point(point)
        near = (i for i, box in enumerate(boxes) if box.shape.distance(spot) < within)
        return only(near, "box at the end of an arrow")

    exits: dict[int, dict[str, int]] = {i: {} for i in range(len(boxes))}
    verdicts = column.all("verdict")
    for arrow in column.all("arrow"):
        tail = arrow.one("shaft").outlines[0][0]
        words = "".join(v.text for v in verdicts if v.shape.distance(shapely.Point(tail)) < 24)
        exits[box_at(tail, 2)][words] = box_at(arrow.one("head").center, 8)
    return exits


def _statements(column: Sight, boxes: list[Sight]) -> Iterator[Statement]:
    exits, letters = _exits(column, boxes), column.all("letter")
    if exits[0] != {"": 1}:
        raise Unreadable("no arrow leads into the column")
    for i, box in enumerate(boxes[1:-1], 1):
        if not (parts := _STATEMENT.fullmatch(box.text)):
            raise Unreadable(f"{box} says neither a change nor a test")
        name, sign, operand = parts[1] or parts[2], parts[3], parts[4] or ""
        if sign in TESTS:
            words = sorted(exits[i])
            if words not in (["No", "Yes"], ["False", "True"]):
                raise Unreadable(f"{box} does not have an exit for each verdict")
            aside = only((word for word in words if exits[i][word] != i + 1), "jump")
            yield Statement(name, sign, operand, exits[i][aside] - 1, aside == words[1])
        elif exits[i] == {"": i + 1}:
            letter = "".join(letter.text for letter in level_with(box, letters))
            yield Statement(name, sign, operand, letter=letter)
        else:
            raise Unreadable(f"{box} does not lead to the next box")


def read_flowchart(sight: Sight) -> Flowchart:
    columns = sorted(sight.all("column"), key=lambda column: column.center)
    boxes = [column.all("box") for column in columns]
    first, *joins, last = (box.text for column in boxes for box in (column[0], column[-1]))
    start = re.fullmatch(r"x = (\?|\d+), y = (\d+)", first)
    end = re.fullmatch(r"Print x(?:: (-?\d+))?", last.replace("−", "-"))
    if not start or not end or joins != [str(i // 2 + 1) for i in range(len(joins))]:
        raise Unreadable("the chart has no start, no end, or connectors that do not match")
    return Flowchart(
        None if start[1] == "?" else int(start[1]),
        int(start[2]),
        tuple(tuple(_statements(*pair)) for pair in zip(columns, boxes, strict=True)),
        int(end[1]) if end[1] else None,
    )
