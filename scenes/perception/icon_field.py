"""Icons strewn over a panel, as on an "I spy" page."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts import series
from scenes.perception.icons import Icon, Motif, Nameable, outline, read_icon
from scenes.reading.evidence import Evidence, Legible
from scenes.reading.projection import BoxOf, CenterOf, Each, SetOf
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

DISC = Motif("disc")  # in place of an object, a plain disc that bears its number

_BORDER = 16  # px between the icons and the panel's edge
_DROP = 11  # px from the foot of an icon to the middle of its number
_BAND = 90  # px; icons are taken from the left within each band of this height
_OVERLAP = 10  # px by which the circles round crowded icons may overlap
_ROOM = 1.2  # the area that an icon takes when strewn, in squares of the least spacing


class Level(NamedTuple):
    icons: int
    kinds: int
    least: int  # of the things that are counted or listed
    most: int
    turned: bool = False
    alike: bool = False  # the objects resemble each other
    mirrored: bool = False
    crowded: bool = False  # icons overlap

    @property
    def sought(self) -> range:
        return range(self.least, self.most + 1)

    @property
    def pose(self) -> str:
        """The most that is done to its icons."""
        if self.crowded:
            return "crowded"
        return "mirrored" if self.mirrored else "turned" if self.turned else "upright"

    def __str__(self) -> str:
        objects = f"{self.kinds} {'similar ' if self.alike else ''}objects"
        ways = f"{'turned' if self.turned else 'upright'}{' and mirrored' if self.mirrored else ''}"
        sought = f"{self.least} to {self.most}" if self.least < self.most else self.most
        icons = f"{self.icons} {'overlapping ' if self.crowded else ''}icons"
        return f"{icons} of up to {objects}, {ways}, with {sought} to find."


def ladder(
    *rows: tuple[int, int, int, int], alike: int = 11, mirrored: int = 11, crowded: int = 11
) -> list[Level]:
    """Icons are turned from level 3. Each keyword gives the first level that is so."""
    firsts = 3, alike, mirrored, crowded
    return [Level(*row, *(n >= first for first in firsts)) for n, row in enumerate(rows, 1)]


def icon_role(index: object, field: int = 0) -> str:
    return f"**/field[{field}]/icon[{index}]"


def marked(indices: Iterable[int]) -> SetOf:
    return SetOf(CenterOf, map(icon_role, indices))


def in_order(icons: Iterable[Icon]) -> tuple[Icon, ...]:
    return tuple(sorted(icons, key=lambda icon: (icon.place[1] // _BAND, icon.place)))


def icons_in(rows: Iterable[Sequence[Any]]) -> list[Icon]:
    """The icons that `Field.rows` wrote into a problem's facts."""
    return [Icon(Motif(*row[:3]), (row[3], row[4]), *row[5:]) for row in rows]


@dataclass(frozen=True)
class Field:
    icons: tuple[Icon, ...]
    size: tuple[int, int] = (0, 0)
    radius: int = unseen(0)  # px
    crowded: bool = unseen(False)

    def of_kind(self, kind: str) -> list[int]:
        return [index for index, icon in enumerate(self.icons) if icon.motif.kind == kind]

    def designs(self) -> dict[Motif, list[int]]:
        """The icons that match one another. Both run from the top down."""
        found: dict[Motif, list[int]] = {}
        for index, icon in sorted(enumerate(self.icons), key=lambda pair: pair[1].place[1]):
            found.setdefault(icon.motif, []).append(index)
        return found

    def nearest(self, start: int, kind: str) -> int:
        here = self.icons[start].place
        return min(self.of_kind(kind), key=lambda index: math.dist(here, self.icons[index].place))

    def numbers(self, indices: Iterable[int]) -> list[int]:
        return sorted(self.icons[index].number for index in indices)

    def showing(self, motifs: Mapping[int, Motif]) -> "Field":
        """The same field, with other motifs on some of its icons."""
        icons = [*self.icons]
        for index, motif in motifs.items():
            icons[index] = icons[index]._replace(motif=motif)
        return replace(self, icons=tuple(icons))

    def rows(self) -> list[list[Any]]:
        return [[*icon.motif, *icon.place, icon.turn, icon.number] for icon in self.icons]

    def evidence(self) -> list[Evidence]:
        """Icons share one size, and none hides another, so the first stands for them all."""
        numbers = Legible(("**/number[*]", "**/disc[*]/label"), optional=True)
        return [Nameable(icon_role(0)), numbers]

    def notes(self) -> Notes:
        boxes = {"icon_bboxes_px": Each(BoxOf(icon_role("*")))}
        return Notes(evidence=self.evidence(), facts={"icons": self.rows()}, render_map=boxes)

    def draw(self, theme: Theme) -> Node:
        return panel(theme, self.size, *self._contents(theme)).named("field[0]")

    def _inks(self, theme: Theme, *, solid: bool) -> list[Color]:
        """Icons that overlap are see-through, and of several hues, which helps to part them."""
        page = theme.palette
        if not self.crowded:
            return [page.accent if theme.pick("icons.accent", (0, 1)) else page.ink]
        depth, opacity = (0.4, 0.72) if solid else (0.65, 0.95)
        return [hue.mix(page.ink, depth).faded(opacity) for hue in series.colors(theme)[:5]]

    def _contents(self, theme: Theme) -> Iterator[Node]:
        inks = {solid: self._inks(theme, solid=solid) for solid in (False, True)}
        for index, icon in sorted(enumerate(self.icons), key=lambda pair: not pair[1].motif.solid):
            if icon.motif == DISC:
                yield _disc(theme, icon.number).translate(*icon.place).named(f"disc[{index}]")
                continue
            paint = inks[icon.motif.solid]
            # By its height, so that it has the same hue in a copy or a reflection.
            yield icon.drawn(self.radius, paint[int(icon.place[1]) % len(paint)]).named(
                f"icon[{index}]"
            )
            if icon.number:
                box = outline(*icon.motif[:2]).bounds(icon.matrix(self.radius))
                assert box
                number = theme.text(str(icon.number), 12).translate(icon.place[0], box.y1 + _DROP)
                yield number.named(f"number[{index}]")


def _disc(theme: Theme, number: int) -> Node:
    label = theme.text(str(number), 12, bold=True, fill=theme.palette.surface).named("label")
    return Group(Shape(Path.circle(15), fill=theme.palette.ink), label)


def panel(theme: Theme, size: tuple[float, float], *contents: Node) -> Node:
    page, design = theme.palette, theme.pick("icons.design", ("plain", "framed", "tinted"))
    edge = Path.rect(0, 0, *size, 0 if design == "framed" else 14)
    pen = {
        "plain": Stroke(page.rule, 1.5),
        "framed": Stroke(page.ink, 3),
        "tinted": Stroke(page.accent, 2),
    }[design]
    ground = Shape(edge, fill=page.tint if design == "tinted" else page.surface)
    return Group(ground, *contents, Shape(edge, stroke=pen).named("border"), frame=Box(0, 0, *size))


def strewn(
    rng: Rng,
    motifs: Sequence[Motif],
    *,
    turned: bool,
    numbered: bool = False,
    crowded: bool = False,
    shape: float = 1.42,
    height: int = 0,
) -> Field:
    """The motifs in random places, on a panel that has about a `shape` (width over height).

    With a `height` in px, the panel is that high, and as wide as it needs to be.
    """
    radius = 25 if crowded else max(22 if numbered else 25, 38 - len(motifs) // 6)
    spacing = 2 * radius + (25 if numbered else -_OVERLAP if crowded else 5)
    margin, foot = radius + _BORDER, (_DROP + 5) * numbered
    area, depth = len(motifs) * _ROOM * spacing**2, height - 2 * margin - foot
    least = round(max(area / depth, 2 * spacing) if height else math.sqrt(area * shape)) - spacing
    for width in itertools.count(least, spacing // 4):
        points = [*_heaped(rng, len(motifs), spacing, width)]
        if (lowest := max(y for _, y in points)) <= depth or not height:
            break
    depth = max(depth, lowest)
    places = [(x + margin, y * depth // lowest + margin) for x, y in points]
    turns = (rng.below(360) if turned else 0 for _ in places)
    icons = in_order(map(Icon, rng.shuffled(motifs), places, turns))
    if numbered:
        icons = tuple(icon._replace(number=number) for number, icon in enumerate(icons, 1))
    return Field(icons, (width + 2 * margin, depth + 2 * margin + foot), radius, crowded)


def _heaped(rng: Rng, count: int, spacing: int, width: int) -> Iterator[tuple[int, int]]:
    """Points at least `spacing` apart. Each falls near the deepest hollow that the others leave."""
    knots = range(0, width + spacing, spacing)
    floor = np.interp(np.arange(width + 1), knots, [rng.below(spacing // 3) for _ in knots])
    cap = np.sqrt(spacing**2 - np.arange(-spacing, spacing + 1) ** 2)
    for _ in range(count):
        hollow = int(floor.argmin())
        x = min(max(hollow + rng.integer(-spacing // 7, spacing // 7), 0), width)
        if floor[x] > floor[hollow] + spacing / 4:  # which would leave a hole beneath
            x = hollow
        y = math.ceil(floor[x]) + rng.below(spacing // 4)
        left = max(0, x - spacing)
        near = floor[left : x + spacing + 1]
        np.maximum(near, y + cap[left - x + spacing :][: len(near)], out=near)
        yield x, y


def read_field(sight: Sight) -> Field:
    edge = Box.around(sight.one("border").outlines[0])
    assert edge
    seen = sight.all("icon")
    icons = [read_icon(icon, (edge.x0, edge.y0)) for icon in seen]
    feet = [(icon.center[0], icon.box.y1 + _DROP) for icon in seen]
    for number in sight.all("number"):
        distances = [math.dist(foot, number.center) for foot in feet]
        if min(distances) > 2 * _DROP:
            raise Unreadable(f"{number} is under no icon")
        index = distances.index(min(distances))
        icons[index] = icons[index]._replace(number=int(number.number))
    for disc in sight.all("disc"):
        place = round(disc.center[0] - edge.x0), round(disc.center[1] - edge.y0)
        icons.append(Icon(DISC, place, 0, int(disc.number)))
    return Field(in_order(icons), (round(edge.width), round(edge.height)))
