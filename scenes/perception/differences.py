"""Two panels of icons side by side, which are nearly the same."""

from dataclasses import dataclass

from scenegraph import Node, row
from scenes.meaning.notes import Notes
from scenes.perception.icon_field import Field, icon_role, read_field
from scenes.perception.icons import Icon, Nameable
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme


@dataclass(frozen=True)
class Pair:
    left: Field
    right: Field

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


def read_pair(sight: Sight) -> Pair:
    if len(panels := sight.all("field")) != 2:
        raise Unreadable(f"there should be two panels, and there are {len(panels)}")
    return Pair(*map(read_field, panels))
