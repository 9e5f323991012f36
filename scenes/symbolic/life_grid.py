"""A board of Conway's Game of Life."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.projection import BoxOf
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Cell = tuple[int, int]  # row and column, from 0 at the top left

_AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_GUTTER = 42  # px, for the headings


@dataclass(frozen=True)
class LifeGrid:
    """Beyond its edges all is dead, unless it `wraps`. `headed` names its columns and rows."""

    rows: int
    columns: int
    live: frozenset[Cell]
    wraps: bool = unseen(False)  # only a prompt can say
    outlined: Cell | None = None
    headed: bool = False
    height: int = unseen(540)  # px

    BOARD = "**/life/board"
    OUTLINE = "**/life/outline"
    HEADINGS = "**/life/heading[*]"

    def __post_init__(self) -> None:
        if not (3 <= self.rows <= 26 and 3 <= self.columns <= 26):
            raise ValueError(f"a side has 3 to 26 cells, unlike {self.rows} by {self.columns}")
        for row, column in (*self.live, self.outlined or (0, 0)):
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise ValueError(f"the cell {(row, column)} is off the board")

    def __str__(self) -> str:
        """The rows from the top, with 1 for a live cell."""
        return "/".join(
            "".join("01"[(row, column) in self.live] for column in range(self.columns))
            for row in range(self.rows)
        )

    @staticmethod
    def name(cell: Cell) -> str:
        """As in a spreadsheet: "C2" is in the third column and the second row."""
        return f"{ascii_uppercase[cell[1]]}{cell[0] + 1}"

    @staticmethod
    def counter(cell: Cell | None = None) -> str:
        """The role of what is drawn in a live cell."""
        return f"**/life/live[{LifeGrid.name(cell) if cell else '*'}]"

    @property
    def cells(self) -> list[Cell]:
        return [*product(range(self.rows), range(self.columns))]

    def neighbours(self, cell: Cell) -> list[Cell]:
        near = [(cell[0] + down, cell[1] + across) for down, across in _AROUND]
        if self.wraps:
            return [(row % self.rows, column % self.columns) for row, column in near]
        return [(r, c) for r, c in near if 0 <= r < self.rows and 0 <= c < self.columns]

    def live_neighbours(self, cell: Cell) -> list[Cell]:
        return sorted(self.live.intersection(self.neighbours(cell)))

    def stepped(self, steps: int = 1) -> "LifeGrid":
        """The next generation, or a later one."""
        if not steps:
            return self
        counts = Counter(near for cell in self.live for near in self.neighbours(cell))
        live = (cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in self.live))
        return replace(self, live=frozenset(live)).stepped(steps - 1)

    def notes(self) -> Notes:
        facts = {"board": str(self), "outlined": self.outlined and self.name(self.outlined)}
        return Notes(facts=facts, render_map={"board_bbox_px": BoxOf("life/board")})

    def draw(self, theme: Theme) -> Node:
        page, side = theme.palette, self.height // self.rows
        design = theme.pick("life.design", ("squares", "counters", "tiles"))
        width, height, half = side * self.columns, side * self.rows, side * 0.37
        corner = {"squares": 0, "counters": half, "tiles": half / 3}[design]
        # An outline needs a colour that the live cells lack.
        ink = (
            page.ink if self.outlined else getattr(page, theme.pick("life.ink", ("ink", "accent")))
        )
        counter = Shape(Path.rect(-half, -half, 2 * half, 2 * half, corner), fill=ink)
        lines = [f"M{x} 0 V{height}" for x in range(side, width, side)]
        lines += [f"M0 {y} H{width}" for y in range(side, height, side)]
        ground, rule = page.surface, Stroke(page.rule, 1.5)
        if design == "tiles":
            ground, rule = page.tint.mix(page.rule, 0.25), Stroke(page.surface, side / 12)
        edge = Path.rect(0, 0, width, height)
        board = Group(
            Shape(edge, fill=ground),
            Shape(Path.from_svg(" ".join(lines)), stroke=rule),
            Shape(edge, stroke=Stroke(page.ink, theme.line_width)),
        )

        def at(node: Node, row: float, column: float, name: str) -> Node:
            return node.translate((column + 0.5) * side, (row + 0.5) * side).named(name)

        parts = [at(counter, *cell, f"live[{self.name(cell)}]") for cell in sorted(self.live)]
        if self.outlined:
            square = Path.rect(-side / 2, -side / 2, side, side)
            ring = Shape(square, stroke=Stroke(page.accent, side / 8))
            parts.append(at(ring, *self.outlined, "outline"))
        if self.headed:
            out = -0.5 - _GUTTER / 2 / side
            places = {ascii_uppercase[c]: (out, float(c)) for c in range(self.columns)}
            places |= {str(r + 1): (r, out) for r in range(self.rows)}
            parts += (at(theme.text(k, 17), *place, f"heading[{k}]") for k, place in places.items())
        gutter = -_GUTTER * self.headed
        frame = Box(gutter, gutter, width, height).grown(side / 16)
        return Group(board.named("board"), *parts, frame=frame).named("life")


class Level(NamedTuple):
    """`borders` are how many of the board's edges a cell that is asked about may touch.

    A question looks so many `steps` ahead, or asks about so many `cells`.
    """

    rows: int
    columns: int
    wraps: bool = False
    borders: tuple[int, ...] = ()
    headed: bool = False
    steps: int = 1
    cells: int = 1

    def __str__(self) -> str:
        edges = " whose edges wrap round" if self.wraps else ""
        board = f"board of {self.rows} × {self.columns}{edges}"
        if not self.borders:
            return f"A {board}, {self.steps} steps on." if self.steps > 1 else f"A {board}."
        if self.cells > 1:
            return f"The sum for {self.cells} named cells, inside or on the edge of a {board}."
        cell = "A cell named by its column and row," if self.headed else "An outlined cell"
        place = ("inside", "on the edge of", "on the edge or in a corner of")[max(self.borders)]
        return f"{cell} {place} a {board}."


def near_futures(rng: Rng, blank: LifeGrid, steps: int = 1) -> dict[LifeGrid, LifeGrid]:
    """Four boards, by what so many steps make of them.

    Each is one cell away from a common board.
    """
    starts: dict[LifeGrid, LifeGrid] = {}
    while len(starts) < 4:
        common, starts = frozenset(rng.sample(blank.cells, round(0.36 * len(blank.cells)))), {}
        for cell in rng.sample(blank.cells, 6):
            start = replace(blank, live=common ^ {cell})
            after = start.stepped(steps)
            if len(starts) < 4 and after.live not in (start.live, frozenset()):
                starts[after] = start
    return starts


def read_board(sight: Sight) -> LifeGrid:
    """The lines mark off the cells. A solid shape is a live cell, and a hollow one an outline."""
    life = sight.one("life")
    corners = [corner for line in life.one("board").outlines for corner in line]
    xs, ys = (sorted({round(corner[axis], 2) for corner in corners}) for axis in (0, 1))
    rows, columns, side = len(ys) - 1, len(xs) - 1, (xs[-1] - xs[0]) / (len(xs) - 1)
    if any(abs(at - lines[0] - i * side) > 0.5 for lines in (xs, ys) for i, at in enumerate(lines)):
        raise Unreadable("the board's cells are not equal squares")

    def cell(thing: Sight, slack: float = 0.05) -> Cell:
        x, y = (thing.center[0] - xs[0]) / side, (thing.center[1] - ys[0]) / side
        return whole(y - 0.5, f"the row of {thing}", slack), whole(x - 0.5, "its column", slack)

    headings = {cell(text, 0.5): text.text for text in life.texts}
    names = {(-1, column): chr(ord("A") + column) for column in range(columns)}
    if headings and headings != names | {(row, -1): str(row + 1) for row in range(rows)}:
        raise Unreadable(f"the headings {[*headings.values()]} do not name the rows and columns")
    marks = life.without("board").marks
    live = frozenset(cell(mark) for mark in marks if mark.fill)
    outlined = only([cell(mark) for mark in marks if not mark.fill] or [None], "outlined cell")
    return LifeGrid(rows, columns, live, outlined=outlined, headed=bool(headings))
