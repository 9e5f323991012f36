"""Banded resistors wired in series, in rows of two."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.parts.backing import backing
from scenes.physics import resistor_bands
from scenes.physics.resistor_bands import LEAD, BandedResistor, Level
from scenes.reading.pixels import View
from scenes.reading.projection import BoxOf, CenterOf, Each
from scenes.reading.sight import Sight, Unreadable, in_reading_order
from scenes.style.theme import Theme

_SCALE = 0.74
_ACROSS, _DOWN = 620, 190  # px from one resistor to the next
_OUT = 34  # px by which a wire swings out on its way to the next row


@dataclass(frozen=True)
class ResistorChain:
    """`resistors` are in reading order. The wire snakes through them from the top left."""

    resistors: tuple[BandedResistor, ...]

    def __post_init__(self) -> None:
        if len(self.resistors) < 2 or len(self.resistors) % 2:
            raise ValueError(f"a chain has rows of two resistors, not {len(self.resistors)} in all")

    @staticmethod
    def member(index: int | str = "*") -> str:
        """The role that holds a resistor."""
        return f"**/member[{index}]"

    @property
    def ohms(self) -> Fraction:
        return sum((resistor.ohms for resistor in self.resistors), Fraction())

    def notes(self) -> Notes:
        members = enumerate(self.resistors)
        return Notes(
            evidence=[need for i, part in members for need in part.evidence(self.member(i))],
            render_map={
                "body_bboxes_px": Each(BoxOf(BandedResistor.BODY)),
                "band_points_px": Each(CenterOf(BandedResistor.band())),
            },
            colored=(BandedResistor.band(),),
        )

    def draw(self, theme: Theme) -> Node:
        page, rows, reach = theme.palette, len(self.resistors) // 2, LEAD * _SCALE
        left, right = -reach, _ACROSS + reach
        links: list[list[Point]] = []
        for y in range(0, rows * _DOWN, _DOWN):
            links.append([(reach, y), (_ACROSS - reach, y)])
            if y:
                x, out = (right, right + _OUT) if y // _DOWN % 2 else (left, left - _OUT)
                links.append([(x, y - _DOWN), (out, y - _DOWN), (out, y), (x, y)])
        pen = Stroke(page.ink, 5, cap="round", join="round")
        wires = (Shape(Path.polyline(link), stroke=pen) for link in links)
        members = (
            Group(resistor.part(theme).scale(_SCALE).named("resistor"))
            .translate(_ACROSS * (i % 2), _DOWN * (i // 2))
            .named(f"member[{i}]")
            for i, resistor in enumerate(self.resistors)
        )
        frame = Box(left, 0, right, _DOWN * (rows - 1)).grown(_OUT + 30, 110)
        named = (wire.named(f"wire[{i}]") for i, wire in enumerate(wires))
        return Group(backing(theme, frame), *named, *members, frame=frame).named("chain")


class Chain(NamedTuple):
    resistors: int
    bands: tuple[int, ...]

    def __str__(self) -> str:
        bands = " or ".join(map(str, self.bands))
        return f"{self.resistors} resistors in series, of {bands} bands, either way round; no key."


def wired(rng: Draw, level: Level | Chain) -> BandedResistor | ResistorChain:
    """One resistor, or a chain in which a twin changes the digits of one."""
    if isinstance(level, Level):
        return resistor_bands.standard_resistor(rng, level)
    changed, resistors = rng.below(level.resistors), []
    for i in range(level.resistors):
        row = Level(rng.choice(level.bands), keyed=False, fine=True)
        resistors.append(resistor_bands.standard_resistor(rng, row, decides=i == changed))
    return ResistorChain(tuple(resistors))


def read_resistors(sight: Sight) -> BandedResistor | ResistorChain:
    """Several resistors must be joined end to end, with one free lead at each end of the chain."""
    members = in_reading_order(sight.all("member"))
    if not members:
        return resistor_bands.read_bands(sight)
    leads = [(x, member.center[1]) for member in members for x in (member.box.x0, member.box.x1)]
    free, chains = set(range(len(leads))), [{i} for i in range(len(members))]
    for wire in sight.all("wire"):
        (line,) = wire.outlines
        ends = {i for i in free if any(math.dist(leads[i], line[end]) < 4 for end in (0, -1))}
        joined = [chain for chain in chains if any(end // 2 in chain for end in ends)]
        if len(ends) != 2 or len(joined) != 2:
            raise Unreadable(f"{wire} does not join the free leads of two resistors")
        free -= ends
        chains = [*(chain for chain in chains if chain not in joined), joined[0] | joined[1]]
    if len(chains) > 1:
        raise Unreadable("the resistors are not all in series")
    return ResistorChain(tuple(map(resistor_bands.read_bands, members)))


def measure_resistors(
    view: View, figure: BandedResistor | ResistorChain
) -> BandedResistor | ResistorChain:
    if isinstance(figure, BandedResistor):
        return resistor_bands.measure_bands(view, figure)
    members = enumerate(figure.resistors)
    seen = (resistor_bands.measure_bands(view, part, figure.member(i)) for i, part in members)
    return replace(figure, resistors=tuple(seen))
