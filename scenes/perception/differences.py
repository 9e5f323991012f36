"""Two panels of icons side by side, which are nearly the same."""

import cmath
import math
from dataclasses import dataclass

from scenegraph import Node, Point, row
from scenes.meaning.notes import Notes
from scenes.meaning.plane import signed
from scenes.perception.icon_field import Field, icon_role, in_order, read_field
from scenes.perception.icons import Icon, Nameable
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

_NEAR, _ASKEW = 36, 40  # px and degrees within which two icons could be taken to lie alike


@dataclass(frozen=True)
class Pair:
    left: Field
    right: Field

    def sites(self) -> list[list[int]]:
        """Each group of left icons on which the right ones would lie, if all were turned as one."""
        first, found = self.right.icons[0], []
        for anchor in (icon for icon in self.left.icons if icon.motif == first.motif):
            site = []
            for icon in reversed(self.right.icons):
                laid = _carried(icon, first.place, anchor.place, anchor.turn - first.turn)
                alike = (i for i, other in enumerate(self.left.icons) if _is_like(laid, other))
                if (index := next(alike, None)) is None:
                    break
                site.append(index)
            else:
                found.append(site)
        return found

    def notes(self) -> Notes:
        return Notes(
            evidence=[*self.left.evidence(), Nameable(icon_role(0, 1))],
            facts={"left": self.left.rows(), "right": self.right.rows()},
            render_map={
                f"{side}_icon_bboxes_px": Each(BoxOf(icon_role("*", field)))
                for field, side in enumerate(("left", "right"))
            },
        )

    def draw(self, theme: Theme) -> Node:
        panels = self.left.draw(theme), self.right.draw(theme).named("field[1]")
        return row(panels, gap=theme.pick("differences.gap", (12, 18, 26)))


def reflected(icon: Icon, width: int) -> Icon:
    """As a mirror beside its panel would show it."""
    (x, y), motif = icon.place, icon.motif._replace(mirrored=not icon.motif.mirrored)
    return Icon(motif, (width - x, y), -icon.turn % 360)


def _carried(icon: Icon, start: Point, end: Point, turn: int) -> Icon:
    """With a sheet that is turned about one point, which is then moved to another."""
    arm = (complex(*icon.place) - complex(*start)) * cmath.rect(1, math.radians(turn))
    place = round(end[0] + arm.real), round(end[1] + arm.imag)
    return Icon(icon.motif, place, (icon.turn + turn) % 360)


def _is_like(one: Icon, other: Icon) -> bool:
    """Loosely, so that a group which only nearly fits is not taken to be different."""
    if one.motif != other.motif or math.dist(one.place, other.place) > _NEAR:
        return False
    return abs(signed(one.turn - other.turn)) < _ASKEW


def piece_of(field: Field, middle: Point, count: int, turn: int) -> Field:
    """The icons that are nearest to a point, turned as one and without their numbers."""
    icons = sorted(field.icons, key=lambda icon: math.dist(icon.place, middle))[:count]
    half = round(math.dist(icons[-1].place, middle)) + field.radius + 16
    laid = in_order(_carried(icon, middle, (half, half), turn) for icon in icons)
    return Field(laid, (2 * half, 2 * half), field.radius)


def read_pair(sight: Sight) -> Pair:
    if len(panels := sight.all("field")) != 2:
        raise Unreadable(f"there should be two panels, and there are {len(panels)}")
    return Pair(*map(read_field, panels))
