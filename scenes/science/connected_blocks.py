"""Blocks in a row on a rough table, tied to masses that hang over its ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import shapely

from scenegraph import Node, Path, Shape
from scenes.meaning.notes import Notes
from scenes.meaning.words import plural
from scenes.parts.diagram import panel
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.science import rigging
from scenes.style.theme import Theme

_WIDE, _TALL = 80, 48  # px, of a block
_ALONG, _DOWN = 118, 74  # px between blocks on the table, and between hanging ones
_TOP, _OVERHANG, _RADIUS = 84, 124, 20  # px: the table's height on the page, its inset, a wheel


class Level(NamedTuple):
    sliding: int
    hanging: int

    def __str__(self) -> str:
        return f"{plural(self.sliding, 'block')} on the table, and {self.hanging} hanging."

    @property
    def size(self) -> tuple[int, int]:
        return _ALONG * self.sliding + 2 * _OVERHANG + 40, 190 + _DOWN * ((self.hanging + 1) // 2)


@dataclass(frozen=True)
class ConnectedBlocks:
    """Masses are in kilograms: hanging ones from the top, and sliding ones from the left."""

    left: tuple[int, ...]
    sliding: tuple[int, ...]
    right: tuple[int, ...]
    frictions: tuple[Fraction, ...]
    size: tuple[int, int] = unseen((0, 0))

    def notes(self) -> Notes:
        masses = {"left": [*self.left], "sliding": [*self.sliding], "right": [*self.right]}
        return Notes(
            evidence=[Legible(("**/label", "**/friction[*]"))],
            facts={**masses, "frictions": [*map(float, self.frictions)]},
        )

    def draw(self, theme: Theme) -> Node:
        (width, height), y = self.size, _TOP - _TALL / 2
        count = len(self.sliding)
        xs = [width / 2 + _ALONG * (place - (count - 1) / 2) for place in range(count)]
        strings = [Path.line((a + _WIDE / 2, y), (b - _WIDE / 2, y)) for a, b in pairwise(xs)]
        legs = (Path.rect(x - 6, _TOP + 16, 12, height - _TOP - 52) for x in self._legs())
        parts = [
            Shape(Path.joined(legs), fill=theme.palette.tint, stroke=rigging.pen(theme)),
            rigging.fixture(theme, 20, height - 36, width - 40),
            rigging.fixture(theme, _OVERHANG, _TOP, width - 2 * _OVERHANG).named("table"),
        ]
        for way, masses, x in ((-1, self.left, xs[0]), (1, self.right, xs[-1])):
            if masses:
                parts += self._hanging(theme, masses, way, x + way * _WIDE / 2)
        parts += (rigging.rope(theme, path).named(f"string[{i}]") for i, path in enumerate(strings))
        for i, (x, mass, friction) in enumerate(zip(xs, self.sliding, self.frictions, strict=True)):
            box = rigging.block(theme, f"{mass} kg", _WIDE, _TALL).translate(x, y)
            label = theme.text(f"μ = {float(friction):g}", 13).translate(x, _TOP + 36)
            parts += (box.named(f"block[{i}]"), label.named(f"friction[{i}]"))
        return panel(theme, self.size, *parts)

    def _legs(self) -> tuple[float, float]:
        return _OVERHANG + 12, self.size[0] - _OVERHANG - 12

    def _hanging(
        self, theme: Theme, masses: tuple[int, ...], way: int, tie: float
    ) -> Iterator[Node]:
        edge, level = _OVERHANG if way < 0 else self.size[0] - _OVERHANG, _TOP - _TALL / 2
        axle, side = (edge + way * 32, level + _RADIUS), "left" if way < 0 else "right"
        x, top = axle[0] + way * _RADIUS, _TOP + 54
        yield rigging.wheel(theme, axle, _RADIUS, (edge, _TOP + 8)).named(f"wheel[{side}]")
        bend = f"A{_RADIUS} {_RADIUS} 0 0 {int(way > 0)} {x} {axle[1]}"
        tops = [top + _DOWN * place for place in range(len(masses))]
        strings = [Path.from_svg(f"M{tie} {level} H{axle[0]} {bend} V{top}")]
        strings += (Path.line((x, above + _TALL), (x, below)) for above, below in pairwise(tops))
        for i, path in enumerate(strings):
            yield rigging.rope(theme, path).named(f"string[{side}{i}]")
        for i, (mass, y) in enumerate(zip(masses, tops, strict=True)):
            box = rigging.block(theme, f"{mass} kg", _WIDE, _TALL).translate(x, y + _TALL / 2)
            yield box.named(f"block[{side}{i}]")


def read_blocks(sight: Sight) -> ConnectedBlocks:
    blocks, table = sight.all("block"), sight.one("table")
    tied: dict[Sight, list[Sight]] = {block: [] for block in blocks}
    for string in sight.all("string"):
        line = only(string.outlines, "length of string")
        one, other = (
            only((block for block in blocks if block.shape.distance(end) < 3), "block on a string")
            for end in map(shapely.Point, (line[0], line[-1]))
        )
        tied[one].append(other)
        tied[other].append(one)
    train = [min(blocks, key=lambda block: (len(tied[block]), block.center))]
    while onward := [block for block in tied[train[-1]] if block not in train]:
        train.append(only(onward, "next block"))
    resting = [block for block in train if block.shape.distance(table.shape) < 3]
    if len(train) != len(blocks) or not resting:
        raise Unreadable("the blocks are not tied in one train across the table")
    left, right = train[: train.index(resting[0])][::-1], train[train.index(resting[-1]) + 1 :]
    labels = sight.all("friction")
    frictions = (
        only((at for at in labels if block.box.x0 < at.center[0] < block.box.x1), "coefficient")
        for block in resting
    )
    masses = [tuple(int(block.number) for block in part) for part in (left, resting, right)]
    return ConnectedBlocks(masses[0], masses[1], masses[2], tuple(at.number for at in frictions))
