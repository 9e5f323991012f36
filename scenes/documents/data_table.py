"""A statistical table whose rows and columns are grouped under merged headings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape
from scenes.documents.boxes import BOXES_SHOWN, boxes, read_boxes, scattered
from scenes.documents.printing import PLACES, Press, tabulated
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Headings = tuple[str, ...]  # of one row or column, from the outermost in
Cell = tuple[int, int]  # row and column
BLOT, ASKED, TOTAL = "blot", "?", ("Total",)
_REGIONS = ("North", "South", "East", "West", "Coast", "Hills")
_SUBJECTS = (
    ("Crates sold", ("Shop", "Online"), ("Tea", "Jam", "Rice")),
    ("Vehicles counted", ("Day", "Night"), ("Car", "Bus", "Van")),
    ("Trees planted", ("Park", "Farm"), ("Oak", "Ash", "Elm")),
    ("Library loans", ("Adult", "Child"), ("Book", "Film", "Map")),
    ("Birds ringed", ("Male", "Female"), ("Owl", "Jay", "Tern")),
)
_WIDTH, _HEIGHT, _STUB = 74, 34, 100  # px: of a cell, and across each tier of row headings
_MONTHS = 12  # the boxes of an entry
_BLOT = Path.from_svg(
    "M-19 -3 C-20 -12 -8 -12 -2 -9 C8 -14 21 -9 19 0 C22 10 8 12 1 9 C-9 14 -22 8 -19 -3Z"
)


class Level(NamedTuple):
    regions: int
    rows: int
    years: int
    columns: int
    tiers: int
    links: int  # how long a chain of reasoning is
    boxed: bool = False

    def __str__(self) -> str:
        return (
            f"{self.rows} rows in {self.regions} groups, {self.columns} columns under "
            f"{self.tiers} tiers of headings, and chains of {self.links}."
        ) + (" Entries are filled boxes, to be counted." if self.boxed else "")

    @property
    def values(self) -> range:
        if self.boxed:
            return range(2, _MONTHS)
        return range(10, 100) if self.rows * self.columns < 45 else range(100, 1000)


@dataclass(frozen=True)
class DataTable:
    """With a `scatter`, which seeds their places, each entry is so many filled boxes."""

    rows: tuple[Headings, ...]
    columns: tuple[Headings, ...]
    cells: tuple[tuple[int | str, ...], ...]
    title: str = unseen("")
    scatter: int = unseen(0)

    @staticmethod
    def role(cell: Cell) -> str:
        return "**/cell[{},{}]".format(*cell)

    def __getitem__(self, cell: Cell) -> int:
        return int(self.cells[cell[0]][cell[1]])

    def under(self, *headings: str) -> list[int]:
        """The columns that have all of some headings."""
        return [c for c, column in enumerate(self.columns) if set(headings) <= set(column)]

    def changed(self, changes: Mapping[Cell, int | str]) -> "DataTable":
        cells = tuple(
            tuple(changes.get((r, c), value) for c, value in enumerate(line))
            for r, line in enumerate(self.cells)
        )
        return replace(self, cells=cells)

    def totalled(self) -> "DataTable":
        lines = [[*map(int, line), sum(map(int, line))] for line in self.cells]
        cells = (*map(tuple, lines), tuple(map(sum, zip(*lines, strict=True))))
        return replace(self, rows=(*self.rows, TOTAL), columns=(*self.columns, TOTAL), cells=cells)

    def notes(self) -> Notes:
        writing = ("**/row[*]", "**/column[*]", "**/words")
        if not self.scatter:
            return Notes(evidence=[Legible((*writing, "**/cell[*]"))])
        cells = product(enumerate(self.rows), enumerate(self.columns))
        totals = (self.role((r, c)) for (r, row), (c, column) in cells if TOTAL in (row, column))
        evidence = Legible((*writing, *totals)), Shown("**/cell[*]"), *BOXES_SHOWN
        return Notes(evidence=evidence, prompt_keys={"entries": "boxed"})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("data_table.design", ("grid", "banner", "journal"))
        press, top = Press(theme), -len(self.columns[0]) * _HEIGHT
        body = Box(-2 * _STUB, top, len(self.columns) * _WIDTH, len(self.rows) * _HEIGHT)
        number = theme.pick("data_table.number", range(1, 9))
        return Group(
            press.paper(Box(body.x0, top - 44, *body[2:]).grown(14)),
            press.title(f"Table {number}. {self.title}", body.x0, top - 26),
            *self._ruling(press, design, body),
            *self._column_headings(press, design, top),
            *self._row_headings(press, design),
            *self._cells(press),
        )

    def _ruling(self, press: Press, design: str, body: Box) -> Iterator[Node]:
        x0, y0, x1, y1 = body
        if design != "journal":
            head = press.page.accent if design == "banner" else press.page.tint
            yield press.panel(Box(x0, y0, x1, 0), head)
        if design == "grid":
            across = [((-_STUB, y), (x1, y)) for y in range(_HEIGHT, int(y1), _HEIGHT)]
            down = [((x, -_HEIGHT), (x, y1)) for x in range(0, int(x1) + 1, _WIDTH)]
            yield press.rules(across + down, press.page.rule, 1)
        if design == "banner":
            yield from press.bands(-_STUB, x1, range(_HEIGHT, int(y1), 2 * _HEIGHT), _HEIGHT)
        breaks = (end * _HEIGHT for _, _, end in _spans(self.rows, 0))
        yield press.across(x0, x1, breaks, press.page.rule)
        yield press.across(x0, x1, (y0, 0, y1), width=1.8)

    def _column_headings(self, press: Press, design: str, top: int) -> Iterator[Node]:
        ink = press.page.surface if design == "banner" else press.page.ink
        for tier in range(len(self.columns[0]) - 1):
            for words, start, end in _spans(self.columns, tier):
                y = top + tier * _HEIGHT
                box = Box(start * _WIDTH, y, end * _WIDTH, y + _HEIGHT)
                span = press.across(box.x0 + 7, box.x1 - 7, [box.y1 - 2], ink)
                if design == "grid":
                    span = press.panel(box, press.page.tint, press.page.ink)
                text = press.text(words, *box.center, bold=True, fill=ink).named("words")
                yield Group(span.named("span"), text).named(f"column_group[{tier},{start}]")
        for c, headings in enumerate(self.columns):
            text = press.text(headings[-1], (c + 0.5) * _WIDTH, -_HEIGHT / 2, fill=ink)
            yield text.named(f"column[{c}]")

    def _row_headings(self, press: Press, design: str) -> Iterator[Node]:
        for words, start, end in _spans(self.rows, 0):
            box = Box(-2 * _STUB, start * _HEIGHT, -_STUB, end * _HEIGHT)
            x, y0, y1 = box.x1 - 8, box.y0 + 7, box.y1 - 7
            span = press.panel(box, press.page.tint, press.page.rule)
            if design == "journal":
                span = press.rules([((x + 6, y0), (x, y0), (x, y1), (x + 6, y1))])
            text = press.text(words, box.x0 + 10, box.center[1], "left", bold=True).named("words")
            yield Group(span.named("span"), text).named(f"row_group[{start}]")
        for r, headings in enumerate(self.rows):
            y, bold = (r + 0.5) * _HEIGHT, headings == TOTAL
            yield press.text(headings[-1], 10 - _STUB, y, "left", bold=bold).named(f"row[{r}]")

    def _cells(self, press: Press) -> Iterator[Node]:
        blot = Shape(_BLOT, fill=press.page.accent)
        for r, line in enumerate(self.cells):
            for c, value in enumerate(line):
                x, y = (c + 0.5) * _WIDTH, (r + 0.5) * _HEIGHT
                if value == BLOT:
                    cell: Node = blot
                elif value == ASKED:
                    cell = press.text(value, 0, 0, bold=True, height=19, fill=press.page.accent)
                elif self.scatter and TOTAL not in (self.rows[r], self.columns[c]):
                    cell = boxes(press, scattered(Rng(self.scatter, r, c), int(value), _MONTHS))
                else:
                    cell = press.text(value, 0, 0)
                yield cell.translate(x, y).named(f"cell[{r},{c}]")


def _spans(lines: Sequence[Headings], tier: int) -> Iterator[tuple[str, int, int]]:
    """Each merged heading of a tier, with the first line that it covers and the one after."""
    start = 0
    for headings, members in groupby(lines, key=lambda line: line[: tier + 1]):
        end = start + len([*members])
        if headings != TOTAL:
            yield headings[-1], start, end
        start = end


def filled_table(blank: Rng, rng: Rng, level: Level) -> DataTable:
    """Groups differ in size and in order, so that a heading must be read and not assumed."""
    title, halves, all_kinds = blank.choice(_SUBJECTS)
    first, kinds = blank.integer(2008, 2021), all_kinds[: 2 if level.columns == 4 else 3]
    years = [str(first + i) for i in range(level.years)]
    blocks = [*product(years, *[halves] * (level.tiers - 2))]
    wide = blank.sample(blocks, level.columns - 2 * len(blocks))
    columns = tuple(
        (*block, kind) for block in blocks for kind in blank.sample(kinds, 2 + (block in wide))
    )
    regions = blank.sample(_REGIONS, level.regions)
    homes = regions * 2 + [blank.choice(regions) for _ in range(level.rows - 2 * len(regions))]
    rows = tuple(
        zip(sorted(homes, key=regions.index), blank.sample(PLACES, level.rows), strict=True)
    )
    if level.boxed:
        cells = tuple(tuple(rng.choice(level.values) for _ in columns) for _ in rows)
        title, scatter = f"{title}: months on target", blank.integer(1, 10**6)
        return DataTable(rows, columns, cells, title, scatter)
    values = iter(rng.sample(level.values, level.rows * level.columns))
    cells = tuple(tuple(next(values) for _ in columns) for _ in rows)
    return DataTable(rows, columns, cells, title)


def _entry(cell: Sight) -> int | str:
    if not cell.text and (bits := read_boxes(cell)):
        return bits.count("1")
    return int(cell.text) if cell.text.isdigit() else cell.text or BLOT


def read_data_table(sight: Sight) -> DataTable:
    """A merged heading covers the rows or columns that its box, rule or bracket reaches."""

    def headings(line: Sight, groups: list[Sight], axis: int) -> Headings:
        spans = ((group, group.one("span").box) for group in groups)
        over = (group for group, box in spans if box[axis] < line.center[axis] < box[axis + 2])
        return (*(group.text for group in over), line.text)

    rows, columns = sight.all("row"), sight.all("column")
    beside = sight.all("row_group")
    above = sorted(sight.all("column_group"), key=lambda group: group.center[1])
    for groups, axis in ((beside, 1), (above, 0)):
        if any(abs(g.one("words").center[axis] - g.one("span").center[axis]) > 8 for g in groups):
            raise Unreadable("a merged heading is not in the middle of what it spans")
    cells = tuple(tuple(map(_entry, line)) for line in tabulated(sight.all("cell"), rows, columns))
    return DataTable(
        tuple(headings(row, beside, 1) for row in rows),
        tuple(headings(column, above, 0) for column in columns),
        cells,
    )
