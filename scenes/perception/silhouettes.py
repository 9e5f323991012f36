"""A paper cut-out among numbered shadows, most of which are not quite its own."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts import series
from scenes.perception.icon_field import panel
from scenes.reading.evidence import Difference, Legible
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Outline = tuple[Point, ...]  # clockwise, in whole px from the middle of its cell

CUT_OUT = "**/cut_out"
_CELL, _REACH = 220, 102  # px: a cell's side, and from its middle to the tip of a long arm
_SHORT, _CUT = 22, 17  # px by which a short arm is shorter, and to which a tip is cut back
_SLACK = 3  # px by which the corners of equal outlines may differ, since they are rounded
# How far the left, middle and right of a tip are cut back: pointed, notched, and slanted two ways.
_TIPS = ((1, 0, 1), (0, 1, 0), (0, 0.7, 1.3), (1.3, 0.7, 0))
_UNLIKE = ((1,), (0, 2, 3), (1, 3), (1, 2))  # a pointed tip is too like a slanted one
_WIDEST = 0.21  # radians from the middle of a tip to its side


def shadow_role(number: object) -> str:
    return f"**/cell[{number}]/shadow"


class Level(NamedTuple):
    columns: int
    rows: int
    arms: int
    details: int  # the arms that are not the same on every shadow
    turned: bool = False
    mirrored: bool = False

    @property
    def shadows(self) -> int:
        return self.columns * self.rows - 1

    def __str__(self) -> str:
        ways = "turned and mirrored" if self.mirrored else "turned" if self.turned else "upright"
        arms = f"that differ in {self.details} of" if self.details else "of a shape with"
        return f"{self.shadows} shadows, {ways}, {arms} {self.arms} arms."


class Arm(NamedTuple):
    start: float  # radians round the middle, of the hollow before it
    sweep: float
    hollow: float  # px from the middle
    lean: float  # a share of the sweep
    short: bool
    tip: int

    def corners(self) -> Iterator[complex]:
        yield cmath.rect(self.hollow, self.start)
        middle, half = self.start + self.sweep * (0.5 + self.lean), min(0.3 * self.sweep, _WIDEST)
        for side, cut in zip((-half, 0, half), _TIPS[self.tip], strict=True):
            yield cmath.rect(_REACH - _SHORT * self.short - _CUT * cut, middle + side)

    def altered(self, rng: Rng) -> "Arm":
        if not rng.below(3):
            return self._replace(short=not self.short)
        return self._replace(tip=rng.choice(_UNLIKE[self.tip]))


def grown(rng: Rng, count: int) -> list[Arm]:
    """Arms of uneven widths, so that no turn or reflection lays them on themselves."""
    bounds = [math.tau * (place + rng.uniform(-0.13, 0.13)) / count for place in range(count)]
    return [
        Arm(
            start,
            end - start,
            hollow=rng.uniform(22, 40),
            lean=rng.uniform(-0.07, 0.07),
            short=not rng.below(3),
            tip=rng.below(len(_TIPS)),
        )
        for start, end in pairwise([*bounds, bounds[0] + math.tau])
    ]


def laid(corners: Sequence[complex], turn: float, *, mirrored: bool) -> Outline:
    """An outline through some corners, mirrored if asked and then turned by `turn` degrees."""
    if mirrored:
        corners = [-corner.conjugate() for corner in reversed(corners)]
    way = cmath.rect(1, math.radians(turn))
    return tuple((round((way * at).real), round((way * at).imag)) for at in corners)


def fitting_turn(one: Outline, other: Outline, slack: float = _SLACK) -> int | None:
    """The degrees by which one outline turns clockwise to lie on another, if it can."""
    if len(one) != len(other):
        return None
    moved, aim = (np.array([complex(*corner) for corner in corners]) for corners in (one, other))
    starts = np.arange(len(moved))
    shifted = (moved - moved.mean())[starts[:, None] - starts[::-1]]
    turns = np.angle(shifted.conj() @ (aim - aim.mean()))
    misses = np.abs(shifted * np.exp(1j * turns)[:, None] - aim + aim.mean()).max(axis=1)
    return round(math.degrees(turns[misses.argmin()])) % 360 if misses.min() < slack else None


@dataclass(frozen=True)
class Lineup:
    """Shadows are numbered from 1."""

    cut_out: Outline
    shadows: tuple[Outline, ...]
    columns: int = unseen(0)

    def notes(self) -> Notes:
        cells = "**/cell[1]", "**/cell[2]"
        return Notes(
            evidence=[
                Legible("**/cell[*]/label"),
                Difference("the cut of a tip", cells, _CUT / _CELL / 5),  # so 7.5 px at least
            ],
            facts={
                "cut_out": [*map(list, self.cut_out)],
                "shadows": [[*map(list, shadow)] for shadow in self.shadows],
            },
            render_map={"cell_bboxes_px": Each(BoxOf("**/cell[*]"))},
        )

    def draw(self, theme: Theme) -> Node:
        page, columns = theme.palette, self.columns
        rows = (len(self.shadows) + 1) // columns
        side = theme.pick("silhouettes.corner", ("first", "last"))
        ink = page.ink.mix(page.surface, theme.pick("silhouettes.fade", (0, 0.2)))
        cells: list[Node] = []
        for number, shadow in enumerate(self.shadows, 1):
            label = theme.text(str(number), 14, bold=True).translate(22 - _CELL / 2, 20 - _CELL / 2)
            shape = Shape(Path.polygon(shadow), fill=ink).named("shadow")
            cells.append(Group(shape, label.named("label")).named(f"cell[{number}]"))
        cells.insert(0 if side == "first" else len(cells), self._model(theme))
        width, height = _CELL * columns, _CELL * rows
        rules = [Path.line((x, 0), (x, height)) for x in range(_CELL, width, _CELL)]
        rules += (Path.line((0, y), (width, y)) for y in range(_CELL, height, _CELL))
        placed = (
            cell.translate(_CELL * (place % columns + 0.5), _CELL * (place // columns + 0.5))
            for place, cell in enumerate(cells)
        )
        grid = Shape(Path.joined(rules), stroke=Stroke(page.rule, 1))
        return panel(theme, (width, height), grid, *placed)

    def _model(self, theme: Theme) -> Node:
        page, path = theme.palette, Path.polygon(self.cut_out)
        colors = [color.mix(Color(1, 1, 1), 0.4) for color in series.colors(theme)]
        card = Path.rect(3 - _CELL / 2, 3 - _CELL / 2, _CELL - 6, _CELL - 6, 12)
        if theme.pick("silhouettes.design", ("rings", "facets")) == "rings":
            parts = [Shape(path, fill=colors[ring]).scale(0.64**ring) for ring in range(3)]
        else:
            sides = enumerate(pairwise((*self.cut_out, self.cut_out[0])))
            parts = [Shape(Path.polygon([(0, 0), *side]), fill=colors[n % 4]) for n, side in sides]
        edge = Shape(path, stroke=Stroke(page.ink, 1.5, join="round")).named("cut_out")
        return Group(Shape(card, fill=page.surface, stroke=Stroke(page.accent, 3)), *parts, edge)


def read_lineup(sight: Sight) -> Lineup:
    edge = Box.around(sight.one("border").outlines[0])
    assert edge

    def corners(shape: Sight) -> Outline:
        return tuple(
            (round((x - edge.x0) % _CELL - _CELL / 2), round((y - edge.y0) % _CELL - _CELL / 2))
            for x, y in shape.outlines[0][:-1]
        )

    shadows = {cell.one("label").number: corners(cell.one("shadow")) for cell in sight.all("cell")}
    if [*shadows] != [*range(1, len(shadows) + 1)]:
        raise Unreadable("the shadows are not numbered in order")
    return Lineup(corners(sight.one("cut_out")), tuple(shadows.values()))
