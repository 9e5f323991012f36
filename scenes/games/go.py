"""A position in the game of Go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, Self

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.games.stones import ACROSS, BLACK, DARK, LIGHT, WHITE, Board, Grid, each, piece
from scenes.meaning.bitsets import beside, flooded
from scenes.meaning.notes import Notes, merged
from scenes.parts.ruling import lying
from scenes.reading.sight import Sight, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_WOODS = ("#dcb35c", "#e6c88a", "#d3a262")


@dataclass(frozen=True)
class Go(Board):
    marked: int = 0  # the stone that bears a triangle, if any

    LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # Go boards have no column I

    def beside(self, cells: int) -> int:
        return beside(cells, ACROSS) & self.cells

    def group(self, stone: int) -> int:
        return flooded(stone, self.stones[DARK if stone & self.stones[DARK] else LIGHT], ACROSS)

    def groups(self, stones: int) -> Iterator[int]:
        """Those that hold any of some stones."""
        while stones:
            yield (group := self.group(stones & -stones))
            stones &= ~group

    def liberties(self, group: int) -> int:
        return self.beside(group) & self.empty

    def played(self, player: int, cell: int) -> tuple[Self, int]:
        """The position after a move, and the stones that it captures."""
        after = self.given(player, cell)
        touched = after.groups(self.beside(cell) & self.stones[1 - player])
        taken = sum(group for group in touched if not after.liberties(group))
        return after.cleared(taken) if taken else after, taken

    def regions(self) -> Iterator[tuple[int, list[int]]]:
        """Each connected set of empty points, with the players whose stones it touches."""
        left = self.empty
        while left:
            region = flooded(left & -left, left, ACROSS)
            yield (
                region,
                [side for side in (DARK, LIGHT) if self.beside(region) & self.stones[side]],
            )
            left ^= region

    def notes(self) -> Notes:
        marked = {"marked": self.name(self.marked)} if self.marked else {}
        return Notes(**merged(super().notes(), Notes(facts=marked)))

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("go.design", ("wood", "book", "screen"))
        ground = WHITE if design == "book" else Color.of(theme.pick("go.wood", _WOODS))
        x0, y0, x1, y1 = self.area(0)
        inset = 3 if self.columns > 11 else 2
        stars = {inset, self.columns - 1 - inset, self.columns // 2 if self.columns > 13 else inset}
        dots = (Path.circle(3.5, self.point(*star)) for star in product(sorted(stars), repeat=2))
        lines = Group(
            Shape(self.ruled(0), stroke=Stroke(ground.mix(BLACK, 0.8), 1.4)),
            Shape(Path.rect(x0, y0, x1, y1), stroke=Stroke(BLACK, 2.4)),
            Shape(Path.joined(dots), fill=BLACK),
        )
        pieces = (piece(color, 21, glossy=design == "wood") for color in (BLACK, WHITE))
        return self.set_out(theme, ground, lines, pieces)

    def _printed(self, piece: Node, cell: int) -> Node:
        if cell != self.marked:
            return piece
        outline = Path.polygon([(0, -13), (11.5, 8), (-11.5, 8)])
        mark = Shape(outline, fill=WHITE if cell & self.stones[DARK] else BLACK)
        return Group(piece, mark.named("triangle"))

    @classmethod
    def read(cls, sight: Sight) -> Self:
        grid = Grid(sight, cls.LETTERS, upward=True)
        marked = only([*map(grid.cell, sight.all("triangle"))] or [0], "marked stone")
        return replace(super().read(sight), marked=marked)


class Level(NamedTuple):
    lines: int
    size: int = 0  # the stones of a group, or the moves of a fight
    tilt: int = 0
    liberties: range | None = None  # of a group

    def __str__(self) -> str:
        asked = f"A group of {self.size} stones" if self.liberties else f"{self.size} moves"
        asked = asked if self.size else "Stones everywhere"
        return f"{asked} on a board of {self.lines} × {self.lines}{lying(self.tilt)}."


def scattered(rng: Rng, level: Level, crowding: float) -> Go:
    """Stones in clumps. Some groups may have no liberty."""
    blank, stones = Go(level.lines, level.lines, tilt=level.tilt), [0, 0]
    for cell in each(blank.cells):
        if rng.uniform() < crowding:
            near = cell >> 1 | cell >> ACROSS
            lead = (near & stones[LIGHT]).bit_count() - (near & stones[DARK]).bit_count()
            stones[rng.uniform() < 0.5 + 0.13 * lead] |= cell
    return replace(blank, stones=(stones[DARK], stones[LIGHT]))


def legal(rng: Rng, go: Go, kept: int = 0) -> Go | None:
    """With stones lifted until every group has a liberty; None if that needs one of `kept`."""
    for group in [*go.groups(go.cells & ~go.empty)]:
        if not go.liberties(group) and not group & go.empty:
            spare = each(group & ~kept or go.beside(group) & ~kept)
            if not spare:
                return None
            go = go.cleared(rng.choice(spare))
    return go


def winding(rng: Rng, go: Go, size: int) -> int:
    """The points of a thin, branching group."""
    group = tip = rng.choice(each(go.cells))
    while group.bit_count() < size:
        free = [c for c in each(go.beside(tip) & ~group) if (go.beside(c) & group) == tip]
        if free and rng.below(7):
            group |= (tip := rng.choice(free))
        else:
            tip = rng.choice(each(group))
    return group


def walled(rng: Rng, level: Level) -> Go:
    """Each side's lands, with stones along their borders and some within. A few walls have gaps."""
    go = Go(level.lines, level.lines, tilt=level.tilt)

    def half() -> int:
        return sum(rng.below(1 << ACROSS) << ACROSS * column for column in range(go.columns))

    for turn, cell in enumerate(rng.sample(each(go.cells), 2 + level.lines**2 // 24)):
        go = go.given(turn % 2, cell)
    while go.empty:
        for player in rng.shuffled((DARK, LIGHT)):
            go = go.given(player, go.beside(go.stones[player]) & go.empty & half())
    walls = go.beside(go.stones[DARK]) | go.beside(go.stones[LIGHT])
    gaps = sum(rng.sample(each(walls), 1 + walls.bit_count() // 70))
    return legal(rng, go.cleared(gaps | ~walls & (half() | half()))) or go


def midgame(rng: Rng, level: Level) -> Go:
    go = scattered(rng, level, 0.62)
    return legal(rng, go) or go


def with_eyes(rng: Rng, level: Level) -> Go:
    """A crowded board, on which stones of one colour surround many of the empty points."""
    go = scattered(rng, level, 0.9)
    for cell in rng.sample(each(go.cells), level.lines**2 // 12):
        go = go.given(rng.choice((DARK, LIGHT)), go.beside(cell)).cleared(cell)
    return legal(rng, go) or go
