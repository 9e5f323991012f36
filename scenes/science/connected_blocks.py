"""Blocks in a row on a rough table, tied to masses that hang over its ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import shapely

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.meaning.words import plural
from scenes.parts.diagram import panel
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.science import rigging
from scenes.style.theme import Theme

PLATES = {1: 36, 2: 58, 5: 80}  # the width in px of a plate of each mass
_THICK = 11  # px, of a plate
_WIDE, _TALL = 88, 48  # px, of a block
_ALONG, _DOWN = 118, 74  # px between blocks on the table, and between hanging ones
_TOP, _OVERHANG, _RADIUS = 84, 124, 20  # px: the table's height on the page, its inset, a wheel


class Level(NamedTuple):
    sliding: int
    hanging: int
    plates: int = 0  # the most on a block

    def __str__(self) -> str:
        piles = f" with up to {self.plates} plates on each" if self.plates else ""
        return f"{plural(self.sliding, 'block')} on the table{piles}, and {self.hanging} hanging."


@dataclass(frozen=True)
class ConnectedBlocks:
    """Masses are in kilograms: hanging ones from the top, and sliding ones from the left."""

    left: tuple[int, ...]
    sliding: tuple[int, ...]
    right: tuple[int, ...]
    frictions: tuple[Fraction, ...]
    piles: tuple[tuple[int, ...], ...] = ()  # the plates on each sliding block, from the lowest
    level: Level = unseen(Level(1, 1))

    @property
    def laden(self) -> list[int]:
        """The mass of each sliding block with its plates."""
        piles = self.piles or [()] * len(self.sliding)
        return [mass + sum(pile) for mass, pile in zip(self.sliding, piles, strict=True)]

    @property
    def _size(self) -> tuple[int, int]:
        """Without the room for plates."""
        sliding, hanging, _ = self.level
        return _ALONG * sliding + 2 * _OVERHANG + 40, 190 + _DOWN * ((hanging + 1) // 2)

    def notes(self) -> Notes:
        masses = {"left": [*self.left], "sliding": self.laden, "right": [*self.right]}
        labels, piles = Legible(("**/label", "**/friction[*]")), Detail("**/pile[*]", _THICK)
        facts = {**masses, "frictions": [*map(float, self.frictions)]}
        return Notes(evidence=[labels, piles] if self.piles else [labels], facts=facts)

    def draw(self, theme: Theme) -> Node:
        (width, height), y = self._size, _TOP - _TALL / 2
        count = len(self.sliding)
        xs = [width / 2 + _ALONG * (place - (count - 1) / 2) for place in range(count)]
        strings = [Path.line((a + _WIDE / 2, y), (b - _WIDE / 2, y)) for a, b in pairwise(xs)]
        insets = _OVERHANG + 6, width - _OVERHANG - 18
        legs = (Path.rect(x, _TOP + 16, 12, height - _TOP - 52) for x in insets)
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
        for i, (x, pile) in enumerate(zip(xs, self.piles, strict=False)):
            lid = _TOP - _TALL - theme.line_width / 2 - 0.8  # the two outlines just meet
            parts.append(_pile(theme, pile).translate(x, lid).named(f"pile[{i}]"))
        for i, mass in enumerate(PLATES if self.piles else ()):
            label = theme.text(f"{mass} kg", 13).translate(0, 20).named("label")
            key = Group(_pile(theme, (mass,)), label).named(f"key[{mass}]")
            parts.append(key.translate(width / 2 + _ALONG * (i - 1), height - 110))
        room = _THICK * self.level.plates
        return panel(theme, (width, height + room), Group(*parts).translate(0, room))

    def _hanging(
        self, theme: Theme, masses: tuple[int, ...], way: int, tie: float
    ) -> Iterator[Node]:
        edge, level = _OVERHANG if way < 0 else self._size[0] - _OVERHANG, _TOP - _TALL / 2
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


def _pile(theme: Theme, masses: tuple[int, ...]) -> Node:
    """Upwards from the origin."""
    plates = (
        Path.rect(-PLATES[mass] / 2, -_THICK * place, PLATES[mass], _THICK)
        for place, mass in enumerate(masses, 1)
    )
    pen = Stroke(theme.palette.ink, 1.5, join="round")
    return Shape(Path.joined(plates), fill=theme.palette.tint, stroke=pen)


def _read_piles(sight: Sight, blocks: list[Sight]) -> Iterator[tuple[int, ...]]:
    """A plate weighs as much as the one of its width in the key."""

    def widths(pile: Sight) -> list[int]:
        return [round(max(plate)[0] - min(plate)[0]) for plate in pile.outlines]

    key = {only(widths(entry), "plate in a key"): int(entry.number) for entry in sight.all("key")}
    for pile in sorted(sight.all("pile"), key=lambda pile: pile.center):
        if not any(block.box.grown(2).intersection(pile.box) for block in blocks):
            raise Unreadable(f"{pile} is on no block")
        yield tuple(key.get(width, 0) for width in widths(pile))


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
    frictions = tuple(
        only((at.number for at in labels if block.box.x0 < at.center[0] < block.box.x1), "μ")
        for block in resting
    )
    if not all(block.text.endswith(" kg") for block in blocks):
        raise Unreadable("a block's mass is not in kilograms")
    masses = [tuple(int(block.number) for block in part) for part in (left, resting, right)]
    piles = tuple(_read_piles(sight, resting))
    return ConnectedBlocks(masses[0], masses[1], masses[2], frictions, piles)
