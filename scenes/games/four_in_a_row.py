"""An upright game of four in a row, perhaps with a queue of discs to be dropped."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple, Self

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.games import stones
from scenes.games.stones import BLACK, DARK, LIGHT, LINES, SIDE, WHITE, Board, each, place_of
from scenes.meaning.bitsets import shifted
from scenes.meaning.notes import Notes, merged
from scenes.parts.ruling import lying
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.style.rng import Rng
from scenes.style.theme import Theme

PLAYERS = ("Red", "Yellow")
_COLORS = (Color.of("#b71c1c"), Color.of("#ffd21f"))
_FRAMES = {"plastic": "#1f56b5", "book": "#ffffff", "wood": "#dcbb8a"}
_QUEUE_ROW = 74  # px


@lru_cache(maxsize=64)
def _completing(discs: int) -> int:
    """The cells that would make four in a line with some discs."""
    found = 0
    for step in LINES:
        before, after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
        found |= before & (discs << 3 * step | discs >> step) | after & (
            discs >> 3 * step | discs << step
        )
    return found


@dataclass(frozen=True)
class FourInARow(Board):
    """Red is the dark player, and moves next."""

    queue: tuple[int, ...] = ()  # the column of each disc that waits to be dropped

    @property
    def landings(self) -> int:
        """The lowest empty cell of each column."""
        return (empty := self.empty) & ~(empty << 1)

    def landing(self, column: int) -> int:
        return self.landings & stones.cell_at(column, 0) * ((1 << self.rows) - 1)

    def wins(self, player: int) -> int:
        """The empty cells, at any height, where a player's disc would make four."""
        return _completing(self.stones[player]) & self.empty

    def traps(self, player: int) -> int:
        """The landings on top of which the other player would win."""
        return self.landings & self.wins(1 - player) >> 1

    def threats(self, player: int) -> int:
        """The landings at which a player would win."""
        return self.wins(player) & self.landings

    def threatening(self) -> list[int]:
        """The landings at which a red disc would threaten to make four."""
        red, landings = self.stones[DARK], self.landings
        return [
            cell
            for cell in each(landings)
            if _completing(red | cell) & (landings ^ cell | cell << 1) & self.cells
        ]

    def forces_win(self, cell: int) -> bool:
        """Whether Red, after a disc there, can win next turn whatever Yellow does."""
        after = self.given(DARK, cell)
        replies = (after.given(LIGHT, reply) for reply in each(after.landings))
        playable = after.landings and not after.threats(LIGHT)
        return bool(playable) and all(board.threats(DARK) for board in replies)

    def line(self, player: int, cell: int) -> int:
        """Four cells in a line, which a winning disc completes."""
        fours = (
            sum(shifted(cell, step * (place - back)) for place in range(4))
            for step in LINES
            for back in range(4)
        )
        return next(
            four for four in fours if (four & self.stones[player]).bit_count() == 3 and four & cell
        )

    def notes(self) -> Notes:
        writing = [Legible(("**/drop[1]/turn", "**/drop[*]/disc/label"))] if self.queue else []
        queue = "".join(self.LETTERS[column] for column in self.queue)
        queued = Notes(evidence=writing, facts={"queue": queue})
        return Notes(**merged(super().notes(), queued))

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("four.design", [*_FRAMES])
        frame = Color.of(_FRAMES[design])
        holes = (Path.circle(19.5, self.point(*place_of(cell))) for cell in each(self.cells))
        under = Shape(Path.joined(holes), fill=WHITE, stroke=Stroke(frame.mix(BLACK, 0.35), 1.5))
        if design == "book":
            under = Shape(self.ruled(0.5), stroke=Stroke(BLACK, 1.4, cap="square"))
        red, yellow = (stones.piece(color, 18, glossy=design == "plastic") for color in _COLORS)
        ringed = Group(red, Shape(Path.circle(8), stroke=Stroke(WHITE, 2)))
        dotted = Group(yellow, Shape(Path.circle(4), fill=_COLORS[1].mix(BLACK, 0.65)))
        return self.set_out(theme, frame, under, (ringed, dotted), *self._queued(theme))

    def _queued(self, theme: Theme) -> Iterator[Node]:
        """In rows on a tray under the board."""
        if not self.queue:
            return
        x0, _, x1, y1 = self.area(1.35)
        rows = -(-len(self.queue) // (self.columns + 1))
        across = -(-len(self.queue) // rows)
        pitch = min(1.3 * SIDE, (x1 - x0 - 20) / across)
        tray = Path.rect(x0, y1 + 14, x1 - x0, rows * _QUEUE_ROW + 12, 8)
        yield Shape(tray, fill=theme.palette.surface, stroke=Stroke(theme.palette.rule, 1.5))
        for turn, column in enumerate(self.queue):
            ink = (WHITE, BLACK)[turn % 2]
            letter = theme.text(self.LETTERS[column], 14, bold=True, fill=ink).named("label")
            disc = Group(stones.piece(_COLORS[turn % 2], 18, glossy=False), letter)
            number = theme.text(str(turn + 1), 12).translate(0, -32)
            row, place = divmod(turn, across)
            x = (x0 + x1) / 2 + (place - (across - 1) / 2) * pitch
            drop = Group(disc.named("disc"), number.named("turn"))
            yield drop.translate(x, y1 + 66 + row * _QUEUE_ROW).named(f"drop[{turn + 1}]")

    @classmethod
    def read(cls, sight: Sight) -> Self:
        queue, discs = [], {disc.center: disc for disc in sight.all("disc")}
        for turn, number in enumerate(sorted(sight.all("turn"), key=lambda text: text.number)):
            disc = discs[min(discs, key=partial(math.dist, number.center))]
            if number.number != turn + 1 or stones.owner(disc) != turn % 2:
                raise Unreadable("the waiting discs do not take turns")
            queue.append(cls.LETTERS.index(disc.one("label").text))
        return replace(super().read(sight), queue=tuple(queue))


class Level(NamedTuple):
    columns: int
    rows: int
    discs: int  # at least
    drops: int = 0
    tilt: int = 0
    wins: int = 1  # the drop that is asked for makes the last of so many

    def __str__(self) -> str:
        drops = f", and {self.drops} more to drop" if self.drops else ""
        wins = f", as far as win {self.wins}" if self.wins > 1 else ""
        discs = f"About {self.discs} discs in {self.columns} columns of {self.rows}"
        return f"{discs}{drops}{wins}{lying(self.tilt)}."


def quiet_positions(rng: Rng, level: Level) -> Iterator[FourInARow]:
    """Positions of one careful game in which Red is to move, and neither side could win at once."""
    board = FourInARow(level.columns, level.rows, tilt=level.tilt)
    for turn in range(level.discs + level.columns):
        player, landings = turn % 2, board.landings
        winning, other = board.wins(player), board.wins(1 - player)
        if turn >= level.discs and player == DARK and not landings & (winning | other):
            yield board
        if not (free := landings & ~winning):
            return
        careful = free & other or free & ~((winning | other) >> 1) or free
        board = board.given(player, rng.choice(each(careful)))
