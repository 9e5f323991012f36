"""A laser aimed into a grid of two-sided diagonal mirrors, with numbered ports round its edge."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.backing import rectangle
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Cell = tuple[int, int]  # column and row, from 0 at the top left
_SIDE, _WIDEST = 54, 1340  # px: of a square, and of the whole picture
_REACH = 16  # px from a mirror's middle to its end, both across and down


class Beam(NamedTuple):
    bounces: tuple[Cell, ...]
    exit: Cell


class Level(NamedTuple):
    columns: int
    rows: int
    mirrors: int
    bounces: int  # the fewest
    lettered: int

    def __str__(self) -> str:
        return (
            f"{self.mirrors} mirrors on {self.columns} by {self.rows} squares, with "
            f"{self.bounces} or more bounces; {self.lettered} lettered, if any are."
        )


def rim(columns: int, rows: int) -> list[Cell]:
    """The squares just outside a grid, clockwise from the top left."""
    return [
        *((x, -1) for x in range(columns)),
        *((columns, y) for y in range(rows)),
        *((x, rows) for x in reversed(range(columns))),
        *((-1, y) for y in reversed(range(rows))),
    ]


def _inward(port: Cell, columns: int, rows: int) -> Cell:
    x, y = port
    return (x < 0) - (x == columns), (y < 0) - (y == rows)


def _middle(cell: Cell) -> Point:
    return (cell[0] + 0.5) * _SIDE, (cell[1] + 0.5) * _SIDE


@dataclass(frozen=True)
class MirrorField:
    columns: int
    rows: int
    mirrors: Mapping[Cell, int]  # 1 falls to the right, and -1 rises
    laser: Cell
    letters: Mapping[str, Cell] = field(default_factory=dict)
    target: Cell | None = None

    @cached_property
    def ports(self) -> dict[Cell, int]:
        """Numbered clockwise, passing over the laser."""
        free = (cell for cell in rim(self.columns, self.rows) if cell != self.laser)
        return {cell: number for number, cell in enumerate(free, 1)}

    def beam(self, start: Cell | None = None) -> Beam:
        """From the laser, or from another place on the rim."""
        x, y = start or self.laser
        dx, dy = _inward((x, y), self.columns, self.rows)
        bounces: list[Cell] = []
        while True:
            x, y = x + dx, y + dy
            if not (0 <= x < self.columns and 0 <= y < self.rows):
                return Beam(tuple(bounces), (x, y))
            if slant := self.mirrors.get((x, y)):
                dx, dy = slant * dy, slant * dx
                bounces.append((x, y))

    @staticmethod
    def mirror_role(cell: Cell) -> str:
        return "**/mirror[{}_{}]".format(*cell)

    def turned(self, cell: Cell) -> "MirrorField":
        return replace(self, mirrors={**self.mirrors, cell: -self.mirrors[cell]})

    def notes(self) -> Notes:
        return Notes(
            evidence=[
                Legible("**/port[*]"),
                Legible("**/letter[*]", optional=True),
                Detail("**/grid", _REACH),
            ],
            facts={
                "size": [self.columns, self.rows],
                "mirrors": [[*cell, slant] for cell, slant in sorted(self.mirrors.items())],
                "laser": [*self.laser],
                "letters": {letter: [*cell] for letter, cell in self.letters.items()},
                "target": self.target and [*self.target],
            },
        )

    def draw(self, theme: Theme) -> Node:
        page, width, height = theme.palette, self.columns * _SIDE, self.rows * _SIDE
        frame = Box(0, 0, width, height).grown(_SIDE)
        lines = grid_lines(self.columns, self.rows, _SIDE)
        banded = theme.pick("mirror_field.rim", ("plain", "banded")) == "banded"
        whole_field = Group(
            Shape(rectangle(frame, 12), fill=page.tint if banded else page.surface),
            Shape(Path.rect(0, 0, width, height), fill=page.surface, stroke=Stroke(page.rule, 2.5)),
            Shape(lines, stroke=Stroke(page.rule, 1)).named("grid"),
            *self._mirrors(theme),
            *self._labels(theme),
            self._laser(theme),
            frame=frame,
        )
        return whole_field.scale(min(1, _WIDEST / frame.width)).named("field")

    def _mirrors(self, theme: Theme) -> Iterator[Node]:
        page, design = theme.palette, theme.pick("mirror_field.design", ("bar", "stroke", "glass"))
        half, depth = _REACH * math.sqrt(2), 5 if design == "bar" else 7
        slab = Path.rect(-half, -depth / 2, 2 * half, depth)
        line = Path.line((-half, 0), (half, 0))
        mirror = {
            "bar": Shape(slab, fill=page.ink),
            "stroke": Shape(line, stroke=Stroke(page.ink, 4, cap="round")),
            "glass": Shape(slab, fill=page.tint, stroke=Stroke(page.ink, 1.8)),
        }[design]
        for (x, y), slant in sorted(self.mirrors.items()):
            yield mirror.rotate(45 * slant).translate(*_middle((x, y))).named(f"mirror[{x}_{y}]")

    def _labels(self, theme: Theme) -> Iterator[Node]:
        accent, larger = theme.palette.accent, 3 * (self.columns > 28)  # as it is then scaled down
        for cell, number in self.ports.items():
            text = theme.text(str(number), 15 + larger / 2)
            yield text.translate(*_middle(cell)).named(f"port[{number}]")
        for letter, cell in self.letters.items():
            (x, y), text = _middle(cell), theme.text(letter, 13 + larger, bold=True, fill=accent)
            yield text.translate(x + 13 * self.mirrors[cell], y - 14).named(f"letter[{letter}]")
        if self.target:
            ring = Path.circle(22 + 1.6 * larger, _middle(self.target))
            yield Shape(ring, stroke=Stroke(accent, 3)).named("ring")

    def _laser(self, theme: Theme) -> Node:
        dx, dy = _inward(self.laser, self.columns, self.rows)
        ray = Arrow(theme.palette.accent, 3.5, theme.pick("mirror_field.head", HEADS), size=14)
        body = Shape(Path.rect(-23, -9, 22, 18, 3), fill=theme.palette.ink)
        laser = Group(ray.straight((-2, 0), (25, 0)), body).rotate(math.degrees(math.atan2(dy, dx)))
        return laser.translate(*_middle(self.laser)).named("laser")


def scattered(rng: Rng, level: Level) -> MirrorField:
    """Mirrors at random, with the laser at an end of the longest beam among them."""
    columns, rows = level.columns, level.rows
    places = rng.sample(range(columns * rows), level.mirrors)
    mirrors = {(place % columns, place // columns): rng.choice((-1, 1)) for place in places}
    starts = rng.shuffled(rim(columns, rows))
    bare = MirrorField(columns, rows, mirrors, starts[0])
    return replace(bare, laser=max(starts, key=lambda start: len(bare.beam(start).bounces)))


def read_field(sight: Sight) -> MirrorField:
    grid = Ruling(sight.one("grid"))

    def cell(thing: Sight, slack: float = 0.15) -> Cell:
        place = grid.place(thing.center)
        return whole(place.real - 0.5, "a column", slack), whole(place.imag - 0.5, "a row", slack)

    def slant(mirror: Sight) -> int:
        corners = mirror.outlines[0]
        return 1 if max(corners)[1] > min(corners)[1] else -1

    seen = MirrorField(
        grid.columns,
        grid.rows,
        {cell(mirror): slant(mirror) for mirror in sight.all("mirror")},
        cell(sight.one("laser")),
        {letter.text: cell(letter, 0.4) for letter in sight.all("letter")},
        next(map(cell, sight.all("ring")), None),
    )
    if {cell(port): port.number for port in sight.all("port")} != seen.ports:
        raise Unreadable("the ports are not numbered in turn")
    return seen
