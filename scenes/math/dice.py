"""Dice after a throw, seen from above or with three faces showing."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Affine, Box, Color, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.parts.cases import part
from scenes.reading.evidence import Detail, Legible
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, in_reading_order
from scenes.reading.states import unseen
from scenes.style.palettes import MATERIALS
from scenes.style.theme import Theme

FACES = range(1, 7)
# The four faces round each top, anticlockwise from above, on a die with 1, 2, 3 anticlockwise.
_ROUND = {1: (2, 3, 5, 4), 2: (3, 1, 4, 6), 3: (1, 2, 6, 5)}
_ROUND |= {7 - top: sides[::-1] for top, sides in _ROUND.items()}
_PAIRS = ((1, -1), (1, 1), (1, 0))  # each pair of pips, by one of the two
_ROUNDING = 0.17  # the radius of an edge, as a share of half a side
_PITCH = 0.49  # between pips, likewise
_HALF = 60  # px; half a side, before the die is scaled to its place
_LEAST_CELL = 160  # px to a die, beyond which the table grows
_FLAT = Path.rect(-0.88, -0.88, 1.76, 1.76, 0.22)  # of a face that reaches 1 from its centre
_COLORS = {  # of the body and of the pips
    "white": ("#fcfcfa", "#16181b"),
    "ivory": ("#f7edd3", "#2a2118"),
    "yellow": ("#f9d84e", "#1d1a10"),
    "red": ("#c62f2a", "#ffffff"),
    "blue": ("#2c66bd", "#ffffff"),
    "purple": ("#7a4bb3", "#ffffff"),
}


class Corner(NamedTuple):
    """The three faces that show, which run anticlockwise in this order."""

    top: int
    left: int
    right: int


@dataclass(frozen=True)
class Die:
    """`turn` counts quarter turns about the upright axis. See `_ROUND` for a die not `mirrored`."""

    top: int
    turn: int = unseen(0)
    mirrored: bool = unseen(False)

    def __post_init__(self) -> None:
        if self.top not in _ROUND:
            raise ValueError(f"a die shows 1 to 6, not {self.top!r}")

    @property
    def faces(self) -> dict[str, int]:
        order = (1, 0) if self.mirrored else (0, 1)
        left, right = (_ROUND[self.top][(self.turn + i) % 4] for i in order)
        return {"left": left, "right": right, "top": self.top}


@dataclass(frozen=True)
class Dice:
    """Dice in loose rows, in reading order. `solid` ones show two sides as well as the top.

    Seen `corner_on`, the sides are nearly as large as the top, and so can be read too.
    """

    dice: tuple[Die, ...]
    solid: bool = True
    corner_on: bool = unseen(False)

    def __post_init__(self) -> None:
        if not self.dice:
            raise ValueError("there must be at least one die")

    @staticmethod
    def die(index: int | str = "*") -> str:
        """The role of a die. It holds "top" and perhaps "left" and "right", each with "pips"."""
        return f"**/dice/die[{index}]"

    def with_tops(self, tops: Mapping[int, int]) -> "Dice":
        turned = (replace(die, top=tops.get(i, die.top)) for i, die in enumerate(self.dice))
        return replace(self, dice=tuple(turned))

    def corners(self) -> list[Corner]:
        return [Corner(**die.faces) for die in self.dice]

    def notes(self) -> Notes:
        faces = [die.faces if self.solid else {"top": die.top} for die in self.dice]
        pips = f"{self.die()}/{'*' if self.corner_on else 'top'}/pips"
        return Notes(
            evidence=[Legible(pips), Detail(pips, _PITCH)],
            facts={"dice": faces},
            render_map={"die_bboxes_px": Each(BoxOf(self.die()))},
        )

    def draw(self, theme: Theme) -> Node:
        count, design = len(self.dice), theme.pick("dice.design", ("tray", "mat", "diagram"))
        rows = round(math.sqrt(count / 1.4))
        columns = math.ceil(count / rows)
        cell = max(_LEAST_CELL, min(300, 960 / columns, 740 / rows))
        size = cell * (0.21 if self.solid else 0.25) / _HALF
        play = 0.14 * cell  # any more, and two dice could touch
        box = Box(0, 0, cell * columns, cell * rows).grown(24)
        heights, yaws = ((35, 38), (41, 49)) if self.corner_on else ((44, 52), (29, 61))
        elevation = theme.uniform("dice.elevation", *heights) if self.solid else 90
        scheme = theme.pick("dice.colors", (*_COLORS, "white", "mixed", "mixed"))
        table, ground = _table(theme, design, box)
        nodes = []
        for i, die in enumerate(self.dice):
            row = i * rows // count
            mates = [k for k in range(count) if k * rows // count == row]
            x = cell * (mates.index(i) + (columns - len(mates) + 1) / 2)
            x += play * theme.uniform(f"dice.x[{i}]", -1, 1)
            y = cell * (row + 0.5) + play * theme.uniform(f"dice.y[{i}]", -1, 1)
            yaw = theme.uniform(f"dice.yaw[{i}]", *(yaws if self.solid else (-40, 40)))
            name = theme.pick(f"dice.color[{i}]", [*_COLORS]) if scheme == "mixed" else scheme
            body, pips = map(Color.of, _COLORS[name])
            if design == "diagram":
                body, pips = map(Color.of, _COLORS["white"])
                yaw *= self.solid
            else:
                cast = _solid(_silhouette(yaw, elevation), ground.mix("#000", 0.25), 0)
                nodes.append(cast.translate(7, 7).scale(size).translate(x, y))
            edge = pips if design == "diagram" else body.mix("#000", 0.62)
            node = _cube(die, yaw, elevation, (body, pips, edge))
            nodes.append(node.scale(size).translate(x, y).named(f"die[{i}]"))
        return Group(table, *nodes, frame=box.grown(20)).named("dice")


class Level(NamedTuple):
    dice: int
    solid: bool

    def __str__(self) -> str:
        view = "each with three faces showing" if self.solid else "seen from above"
        return f"{self.dice} dice, {view}."


def throw(rng: Draw, level: Level) -> Dice:
    count = rng.pinned("dice", level.dice)
    return Dice(tuple(Die(rng.choice(FACES), rng.below(4)) for _ in range(count)), level.solid)


def count_pips(sight: Sight) -> Dice:
    """A die's top is the highest of the faces that show."""
    dice = [die.all("pips") for die in sight.all("die")]
    tops = (min(faces, key=lambda pips: pips.center[1], default=None) for faces in dice)
    counts = (len(pips.outlines) if pips else 0 for pips in tops)
    return Dice(tuple(map(Die, counts)), solid=all(len(faces) == 3 for faces in dice))


def read_corners(sight: Sight) -> list[Corner]:
    """In reading order. Below each die's top are its left face and its right."""
    corners = []
    for die in in_reading_order(sight.all("die")):
        if len(faces := sorted(die.all("pips"), key=lambda pips: pips.center[1])) != 3:
            raise Unreadable(f"{die} does not show three faces")
        faces[1:] = sorted(faces[1:], key=lambda pips: pips.center)
        corners.append(Corner(*(len(pips.outlines) for pips in faces)))
    return corners


def _table(theme: Theme, design: str, box: Box) -> tuple[Node, Color]:
    """What the dice lie on, and its colour."""

    def outline(grown: float) -> Path:
        return rectangle(box.grown(grown), 22 + grown)

    if design == "diagram":
        return Shape(outline(19), fill=theme.palette.tint), theme.palette.tint
    if design == "mat":
        cloth = Color.of(theme.pick("dice.cloth", ("#d9cdb4", "#b9c7d1", "#c2d1b8")))
        seam = Shape(outline(6), stroke=Stroke(cloth.mix("#000", 0.25), 2))
        return Group(Shape(outline(19), fill=cloth), seam), cloth
    felt, wood = Color.of(theme.pick("dice.felt", ("#2e7d50", "#3a7f83"))), MATERIALS["wood"]
    rim = Stroke(felt.mix("#000", 0.35), 5)
    return Group(part(outline(19), wood), Shape(outline(0), fill=felt, stroke=rim)), felt


def _axes(yaw: float, elevation: float) -> tuple[Point, Point, Point]:
    """Where the centres of the left, right and top faces are seen."""
    (cos, sin), (rise, tilt) = polar(_HALF, yaw), polar(1, elevation)
    return (-sin, cos * tilt), (cos, sin * tilt), (0, -_HALF * rise)


@lru_cache(maxsize=256)
def _silhouette(yaw: float, elevation: float) -> Path:
    """The outline of the sharp cube that, grown by `_ROUNDING`, is the die."""
    (a, b), (c, d), (_, f) = _axes(yaw, elevation)
    corners = ((-1, -1, 1), (-1, 1, 1), (-1, 1, -1), (1, 1, -1), (1, -1, -1), (1, -1, 1))
    core = 1 - _ROUNDING
    return Path.polygon(
        (core * (a * u + c * v), core * (b * u + d * v + f * w)) for u, v, w in corners
    )


def _solid(outline: Path, color: Color, grown: float) -> Node:
    pen = Stroke(color, 2 * (_ROUNDING * _HALF + grown), join="round")
    return Shape(outline, fill=color, stroke=pen)


def _cube(die: Die, yaw: float, elevation: float, colors: tuple[Color, Color, Color]) -> Group:
    """Lit from above, so that the top is the brightest face as well as the largest."""
    body, pips, edge = colors
    left, right, top = _axes(yaw, elevation)
    planes = {"left": (right, top, left), "right": (top, left, right), "top": (left, right, top)}
    shades = {"left": 0.2, "right": 0.3, "top": 0} if elevation < 90 else {"top": 0}
    faces = []
    for name, shade in shades.items():
        u, v, centre = planes[name]
        face = _face(die.faces[name], body.mix("#000", shade), pips.mix("#000", shade / 2))
        faces.append(face.transform(Affine(*u, *v, *centre)).named(name))
    outline = _silhouette(yaw, elevation)
    return Group(_solid(outline, edge, 2), _solid(outline, body.mix("#000", 0.12), 0), *faces)


@lru_cache(maxsize=256)
def _face(value: int, color: Color, ink: Color) -> Group:
    return Group(Shape(_FLAT, fill=color), Shape(_pips(value), fill=ink).named("pips"))


@lru_cache(maxsize=6)
def _pips(value: int) -> Path:
    spots = [(way * x, way * y) for x, y in _PAIRS[: value // 2] for way in (_PITCH, -_PITCH)]
    spots += [(0, 0)] * (value % 2)
    discs = Path.joined(Path.circle(0.22 if value == 1 else 0.175, spot) for spot in spots)
    return Path(discs.contours, _solid=True)
