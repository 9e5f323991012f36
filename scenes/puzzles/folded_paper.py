"""A sheet of numbered squares that is folded several times and then punched."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from typing import NamedTuple

from scenegraph import Group, Node, Path, Shape, Stroke, column, row
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.diagram import xy
from scenes.parts.grid import grid_lines
from scenes.parts.ruling import Ruling
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.rng import Rng
from scenes.style.theme import Theme

# The squares' numbers at each middle of a square, from the bottom; 0 where a crease halves one.
Stacks = dict[complex, tuple[int, ...]]
Layer = list[complex]  # a convex polygon
_NORMALS = (1, 1j, -1, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)  # the last four are diagonal


class Fold(NamedTuple):
    """All that lies more than `offset` along the `normal` is turned over, onto the rest."""

    normal: complex
    offset: int

    def beyond(self, point: complex) -> float:
        return (point * self.normal.conjugate()).real - self.offset

    def mirrored(self, point: complex) -> complex:
        return point - 2 * self.beyond(point) / self.normal.conjugate()

    def applied(self, stacks: Stacks) -> Stacks:
        after = {at: stack for at, stack in stacks.items() if self.beyond(at) < 0}
        for at in (at for at in stacks if self.beyond(at) >= 0):
            landing = self.mirrored(at)
            after[landing] = (0,) if landing == at else after.get(landing, ()) + stacks[at][::-1]
        return after

    def part(self, layer: Layer, side: int) -> Layer:
        """What is on the side that moves, which is 1, or on the other, −1."""
        corners = []
        for start, end in zip(layer, layer[1:] + layer[:1], strict=True):
            here, there = self.beyond(start), self.beyond(end)
            if here * side > -1e-9:
                corners.append(start)
            if here * there < -1e-9:
                corners.append(start + (end - start) * here / (here - there))
        return corners


class Level(NamedTuple):
    size: int
    folds: int
    diagonals: int
    punches: int
    larger: int = 0  # squares that a side may have beyond `size`

    def __str__(self) -> str:
        side = f"{self.size} to {self.size + self.larger}" if self.larger else self.size
        return (
            f"A sheet of {side} squares a side, and {self.folds} folds, {self.diagonals} slanted."
        )


def flat_sheet(size: int) -> Stacks:
    places = product(range(size), repeat=2)
    return {complex(x + 0.5, y + 0.5): (number,) for number, (y, x) in enumerate(places, 1)}


@dataclass(frozen=True)
class Paper:
    size: int
    folds: tuple[Fold, ...]
    punches: tuple[complex, ...] = ()  # row by row

    def stages(self) -> list[Stacks]:
        """Before the first fold, and after each."""
        sheet = flat_sheet(self.size)
        return [*accumulate(self.folds, lambda stacks, fold: fold.applied(stacks), initial=sheet)]

    def notes(self) -> Notes:
        folds = [[*xy(normal), offset] for normal, offset in self.folds]
        facts = {"size": self.size, "folds": folds, "punches": [*map(xy, self.punches)]}
        holes = Shown("**/hole[*]", optional=not self.punches)
        return Notes(evidence=[Legible("**/square[*]"), holes], facts=facts)

    def draw(self, theme: Theme) -> Node:
        unit, page = max(33, 204 // self.size), theme.palette
        side, pen = unit * self.size, Stroke(page.ink, theme.line_width, join="round")
        rules = grid_lines(self.size, self.size, unit)
        grid = Shape(rules, stroke=Stroke(page.ink.faded(0.3), 1)).named("grid")
        ground = Shape(Path.rect(-9, -36, side + 18, side + 45, 6), fill=page.surface)
        tints = 0.2, theme.pick("paper.back_tint", (0.2, 0.4))
        panels: list[Node] = []
        for title, layers, marks in self._panels(theme, unit):
            parts = [ground, theme.text(title, 13, bold=True).translate(side / 2, -21)]
            for layer in layers:
                face_down = ((layer[2] - layer[0]) / (layer[1] - layer[0])).imag < 0
                fill = page.surface.mix(page.accent, tints[face_down])
                parts.append(
                    Shape(Path.polygon(xy(unit * at) for at in layer), fill=fill, stroke=pen)
                )
            panels.append(Group(*parts, grid, *marks).named(f"panel[{len(panels)}]"))
        across = 3 if len(panels) > 8 else math.ceil(len(panels) / 2)
        return column([row(panels[at : at + across], 8) for at in range(0, len(panels), across)], 8)

    def _panels(self, theme: Theme, unit: int) -> Iterator[tuple[str, list[Layer], Sequence[Node]]]:
        layers = [[self.size * corner for corner in (0j, 1, 1 + 1j, 1j)]]
        numbers = [
            theme.text(str(n), min(14, 0.36 * unit)).translate(*xy(unit * at)).named(f"square[{n}]")
            for at, (n,) in flat_sheet(self.size).items()
        ]
        yield "Sheet", layers, numbers
        for index, fold in enumerate(self.folds, 1):
            flaps = [fold.part(layer, 1) for layer in reversed(layers)]
            yield f"Fold {index}", layers, _instruction(theme, fold, flaps, unit)
            landed = [[*map(fold.mirrored, flap)] for flap in flaps]
            parts = [fold.part(layer, -1) for layer in layers] + landed
            layers = [part for part in parts if len(part) > 2]
        hole = Shape(Path.circle(0.27 * unit), fill=theme.palette.ink)
        holes = enumerate(hole.translate(*xy(unit * at)) for at in self.punches)
        title = "Punch" if self.punches else "Folded"
        yield title, layers, [node.named(f"hole[{index}]") for index, node in holes]


def _instruction(theme: Theme, fold: Fold, flaps: list[Layer], unit: int) -> list[Node]:
    """The crease, and an arrow over it from the part that moves."""
    ink, outward = theme.palette.ink, fold.normal / abs(fold.normal)
    on_crease = (unit * at for flap in flaps for at in flap if fold.beyond(at) < 1e-9)
    start, *_, end = sorted(on_crease, key=lambda corner: (corner / outward).imag)
    line = Path.line(xy(start - 6j * outward), xy(end + 6j * outward))
    depth = max(fold.beyond(at) for flap in flaps for at in flap) / abs(fold.normal)
    reach = unit * max(0.7, depth / 2)
    arrow = Arrow(ink, 2.2, theme.pick("paper.head", HEADS), 13)
    center, heading = (start + end) / 2 + 1.25j * outward * reach, cmath.phase(outward)
    bow = arrow.curved(reach * math.sqrt(2), math.degrees(heading) - 45, -90, xy(center))
    gaps = Shape(line, stroke=Stroke(theme.palette.surface, 3))  # or an edge below would fill them
    crease = Shape(line, stroke=Stroke(ink, 3, dash=(9, 5))).named("crease")
    return [gaps, crease, bow.named("arrow")]


def creased(rng: Rng, level: Level) -> Paper:
    """Each fold turns a fair share of the paper, mostly onto the rest, and leaves room to punch."""
    size = level.size + rng.integer(0, level.larger)
    sheet, shrink = flat_sheet(size), max(3, size - 3) / size**2
    while True:
        stacks, folds = sheet, list[Fold]()
        slants = rng.shuffled(index < level.diagonals for index in range(level.folds))
        for _ in range(12 * level.folds):
            normal, through = _NORMALS[4 * slants[len(folds)] + rng.below(4)], rng.choice([*stacks])
            fold = Fold(normal, round(Fold(normal, 0).beyond(through + 0.5 + 0.5j)))
            landings = [fold.mirrored(at) for at in stacks if fold.beyond(at) > 0]
            lapping = sum(at in stacks for at in landings)
            sizeable = lapping >= max(2, len(stacks) / 6, 0.7 * len(landings))
            if sizeable and all(at in sheet for at in landings):
                after, least = fold.applied(stacks), shrink ** ((len(folds) + 1) / level.folds)
                if sum(map(all, after.values())) >= least * len(sheet):
                    stacks, folds = after, [*folds, fold]
            if len(folds) == level.folds:
                return Paper(size, tuple(folds))


def read_paper(sight: Sight) -> Paper:
    first, *steps, last = sight.all("panel")
    size, folds = Ruling(first.one("grid")).rows, []

    def middles(panel: Sight, kind: str) -> list[complex]:
        ruling = Ruling(panel.one("grid"))
        places = (xy(ruling.place(mark.center) - 0.5 - 0.5j) for mark in panel.all(kind))
        return [complex(whole(x, "a column") + 0.5, whole(y, "a row") + 0.5) for x, y in places]

    printed = zip(middles(first, "square"), first.all("square"), strict=True)
    if {at: (int(text.number),) for at, text in printed} != flat_sheet(size):
        raise Unreadable("the squares are not numbered row by row")
    for index, panel in enumerate(steps, 1):
        if panel.text != f"Fold {index}":
            raise Unreadable("the folds are not numbered in order")
        place = Ruling(panel.one("grid")).place
        start, end = map(place, panel.one("crease").outlines[0])
        tail = place(panel.one("arrow").outlines[0][0])
        across = (end - start) * 1j * ((tail - start) / (end - start)).imag
        normal = min(_NORMALS, key=lambda normal: abs(cmath.phase(normal / across)))
        folds.append(Fold(normal, whole(Fold(normal, 0).beyond(start), "the place of a crease")))
    return Paper(size, tuple(folds), tuple(middles(last, "hole")))
