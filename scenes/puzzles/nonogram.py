"""A square nonogram: its clues, and any cells that are shaded, crossed or lettered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.parts.diagram import xy
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling, askew
from scenes.puzzles.nonogram_logic import Cell, Clue, clue_of, transposed
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_SLOT = 26  # px for each number of a clue


def clue_role(line: int) -> str:
    """The lines are the rows and then the columns."""
    return f"**/clue[{line}]"


def letter_role(letter: str) -> str:
    return f"**/letter[{letter}]"


@dataclass(frozen=True)
class Nonogram:
    clues: tuple[Clue, ...]  # of the rows and then the columns
    marks: dict[Cell, bool] = field(default_factory=dict)  # shaded, or else crossed
    letters: dict[str, Cell] = field(default_factory=dict)
    tilt: int = unseen(0)  # degrees

    @property
    def side(self) -> int:
        return len(self.clues) // 2

    @property
    def arrow(self) -> int | None:
        """The row whose clue is hidden, which an arrow points at."""
        return None if all(self.clues) else self.clues.index(())

    def known(self, line: int, *, shaded: bool) -> int:
        """A line's shaded cells or its crossed ones, as bits."""
        cells = ((line, i) if line < self.side else (i, line - self.side) for i in range(self.side))
        return sum(1 << i for i, cell in enumerate(cells) if self.marks.get(cell) is shaded)

    def notes(self) -> Notes:
        shaded, crossed = (
            [self.known(row, shaded=shaded) for row in range(self.side)] for shaded in (True, False)
        )
        # Every number is printed alike, so one clue stands for them all.
        roles = clue_role(0), "**/number[0]", *map(letter_role, self.letters)
        facts = {"clues": self.clues, "shaded": shaded, "crossed": crossed, "letters": self.letters}
        return Notes(evidence=[Legible(roles)], facts=facts)

    def draw(self, theme: Theme) -> Node:
        page, pitch = theme.palette, min(64, max(30, 440 // self.side))
        design = theme.pick("nonogram.design", ("book", "striped", "tiles"))
        # The room for clues depends on the side alone, so that the page's size tells nothing.
        grid, band = pitch * self.side, _SLOT * most_runs(self.side) + 8
        frame = Box(-band - 10, -band - 10, grid + 76, grid + 10)
        sheet = Group(
            Shape(rectangle(frame, 8), fill=page.surface),
            *self._bands(theme, pitch, band, every=2 if design == "striped" else 1),
            *self._marks(theme, pitch, inset=3 if design == "tiles" else 0),
            *self._rules(theme, pitch),
            *self._clues(theme, pitch),
            *self._labels(theme, pitch),
            frame=frame,
        )
        return askew(theme, sheet, self.tilt)

    def _bands(self, theme: Theme, pitch: int, band: int, every: int) -> Iterator[Node]:
        for start in range(0, pitch * self.side, pitch * every):
            across = Path.rect(-band, start + 1, band, pitch - 2)
            down = Path.rect(start + 1, -band, pitch - 2, band)
            yield from (Shape(path, fill=theme.palette.tint) for path in (across, down))

    def _marks(self, theme: Theme, pitch: int, inset: int) -> Iterator[Node]:
        page, blocks = theme.palette, []
        strokes: list[Path] = []
        width, arm = pitch - 2 * inset, 0.18 * pitch
        for (row, column), shaded in self.marks.items():
            x, y = pitch * (column + 0.5), pitch * (row + 0.5)
            if shaded:
                blocks.append(Path.rect(x - width / 2, y - width / 2, width, width))
            else:
                strokes += (Path.line((x - arm, y - dy), (x + arm, y + dy)) for dy in (arm, -arm))
        paint = page.accent if inset or page.dark else page.ink.mix(page.surface, 0.15)
        yield Shape(Path.joined(blocks), fill=paint).named("blocks")
        pen = Stroke(page.ink, 1.8, cap="round")
        yield Shape(Path.joined(strokes), stroke=pen).named("crosses")

    def _rules(self, theme: Theme, pitch: int) -> Iterator[Node]:
        grid, page, lines = (
            pitch * self.side,
            theme.palette,
            grid_lines(self.side, self.side, pitch),
        )
        yield Shape(lines, stroke=Stroke(page.rule.faded(0.95), 1.4)).named("rules")
        fives = sorted({0, self.side, *(range(0, self.side, 5) if self.side > 7 else ())})
        ends = [((0, pitch * i), (grid, pitch * i)) for i in fives]
        heavy = Path.joined(Path.line(a, b) + Path.line(a[::-1], b[::-1]) for a, b in ends)
        yield Shape(heavy, stroke=Stroke(page.ink.faded(0.95), 2.4, cap="square"))

    def _clues(self, theme: Theme, pitch: int) -> Iterator[Node]:
        bold = theme.pick("nonogram.bold", (False, True))
        numerals = {n: theme.text(str(n), 12, bold=bold) for n in set().union(*self.clues)}
        numerals[0] = theme.text("?", 15, bold=True)
        for line, clue in enumerate(runs or (0,) for runs in self.clues):
            middle, numbers = pitch * (line % self.side + 0.5), []
            for place, run in enumerate(clue):
                out = _SLOT * (place - len(clue) + 0.5) - 4
                point = (out, middle) if line < self.side else (middle, out)
                numbers.append(numerals[run].translate(*point))
            yield Group(*numbers).named(f"clue[{line}]")

    def _labels(self, theme: Theme, pitch: int) -> Iterator[Node]:
        grid, accent = pitch * self.side, theme.palette.accent
        for row in range(self.side):
            number = theme.text(str(row + 1), 12, fill=accent)
            yield number.translate(grid + 20, pitch * (row + 0.5)).named(f"number[{row}]")
        for letter, (row, column) in self.letters.items():
            text = theme.text(letter, 0.42 * pitch, bold=True, fill=accent)
            middle = pitch * (column + 0.5), pitch * (row + 0.5)
            yield text.translate(*middle).named(f"letter[{letter}]")
        if self.arrow is not None:
            arrow = Shape(Path.from_svg("M0 0 L15 -11 V-4 H30 V4 H15 V11 Z"), fill=accent)
            yield arrow.translate(grid + 38, pitch * (self.arrow + 0.5)).named("arrow")


def most_runs(side: int) -> int:
    return min((side + 1) // 2, side // 3 + 1)


def clues_of(rows: Sequence[int]) -> tuple[Clue, ...]:
    return tuple(map(clue_of, (*rows, *transposed(rows))))


def shading(rng: Rng, side: int) -> list[int]:
    """Rows of a random picture, in which no line is empty, full or of too many runs."""

    def line() -> int:  # nine cells in sixteen are shaded
        one, two, three, four = (rng.below(1 << side) for _ in range(4))
        return one | two & three & four

    rows = [line() for _ in range(side)]
    while True:
        runs = enumerate(clues_of(rows))
        poor = [i for i, clue in runs if clue == (side,) or not 0 < len(clue) <= most_runs(side)]
        if not poor:
            return rows
        for index in poor:
            if index < side:
                rows[index] = line()
            else:
                column, fresh = 1 << index - side, line()
                rows = [row & ~column | column * (fresh >> i & 1) for i, row in enumerate(rows)]


def read_nonogram(sight: Sight) -> Nonogram:
    """Takes the grid from its rules, and gives each number and mark to the line that it is on."""
    ruling = Ruling(sight.one("rules"))
    side, cell = ruling.rows, ruling.cell
    clues: list[list[int]] = [[] for _ in range(2 * side)]
    numerals = [text for clue in sight.all("clue") for text in clue.texts]
    for numeral in sorted(numerals, key=lambda text: sum(xy(ruling.place(text.center)))):
        row, column = cell(numeral.center)
        if max(row, column) >= side or (row < 0) == (column < 0):
            raise Unreadable(f"{numeral} is beside no line")
        if numeral.text != "?":
            clues[row if column < 0 else side + column].append(int(numeral.number))
    numbers = {cell(number.center)[0] + 1: number.number for number in sight.all("number")}
    if numbers != {row: row for row in range(1, side + 1)}:
        raise Unreadable("the rows are not numbered in order")
    parts = (*sight.all("blocks"), *sight.all("crosses"))
    marks = {
        cell(np.mean(line, axis=0)): bool(part.fill) for part in parts for line in part.outlines
    }
    letters = {letter.text: cell(letter.center) for letter in sight.all("letter")}
    puzzle = Nonogram(tuple(map(tuple, clues)), marks, letters)
    arrow = next((cell(arrow.center)[0] for arrow in sight.all("arrow")), None)
    if arrow != puzzle.arrow or (arrow is None) == any(text.text == "?" for text in numerals):
        raise Unreadable("the arrow is not at a question mark")
    return puzzle
