"""Venn diagrams of three sets in a universe."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import plural
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, CenterOf, Each, RenderMap
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import check_function, true_in, true_rows

REGIONS = (
    "the outside of all three sets",
    "C only",
    "B only",
    "B and C only",
    "A only",
    "A and C only",
    "A and B only",
    "the overlap of all three sets",
)
_RADIUS = 150  # px, of a set
_UNIVERSE = Box(-350, -272, 350, 272)
# The directions of A, B and C from the middle.
_DESIGNS = {"two above": (210, 330, 90), "one above": (270, 150, 30), "sideways": (180, 300, 60)}
_ASIDE = {90: 35, 270: 325, 300: 330, 60: 30}  # where a label goes, to stay in the universe
_HATCHING = Path.joined(Path.line((x, 280), (x + 560, -280)) for x in range(-910, 350, 14))


@dataclass(frozen=True)
class VennDiagram:
    """The sets A, B and C. A region's binary digits say which of them it lies in: 0b110 is A and B.

    The regions where the function `shaded` is true are shaded. `entries` has a short text for each
    region, and `universe` labels the rectangle.
    """

    shaded: int = 0
    entries: tuple[str, ...] = ()
    universe: str = "ξ"  # a U would look like the sign for a union

    SHADING = "**/venn_diagram/shading"
    LABELS = "**/venn_diagram/label[*]/text"

    def __post_init__(self) -> None:
        check_function(self.shaded)
        if len(self.entries) not in (0, 8) or any(len(entry) > 3 for entry in self.entries):
            raise ValueError(f"give eight entries of up to three characters, not {self.entries}")

    @staticmethod
    def circle(name: str = "*") -> str:
        """The role of a set's outline."""
        return f"**/venn_diagram/set[{name}]"

    @staticmethod
    def entry(region: int | None = None) -> str:
        """The role of a region's text, or of every region's."""
        return f"**/venn_diagram/entry[{'*' if region is None else f'{region:03b}'}]"

    def notes(self) -> Notes:
        sets = {"set_bboxes_px": {name: BoxOf(self.circle(name)) for name in "ABC"}}
        entries = {"entry_points_px": Each(CenterOf(self.entry()))} if self.entries else {}
        writing = Legible((self.LABELS, self.entry()))
        places: RenderMap = {**sets, **entries}
        if not self.shaded:
            return Notes(evidence=[writing], render_map=places, solution=self._solving_x())
        covered = "; ".join(REGIONS[region] for region in true_rows(self.shaded))
        return Notes(
            evidence=[writing, Shown(self.SHADING)],
            render_map={**places, "shading_bbox_px": BoxOf(self.SHADING)},
            solution=[Step(f"The shading covers {covered}.", self.SHADING)],
        )

    def _solving_x(self) -> Iterator[Step]:
        if "x" in self.entries and "=" in self.universe:
            counts, region = counts_in(self), self.entries.index("x")
            x, rest = counts[region], sum(counts) - counts[region]
            text = f"The seven known regions hold {rest}, so x = {rest + x} − {rest} = {x}."
            yield Step(text, self.entry(region))

    def draw(self, theme: Theme) -> Node:
        page, (left, top, right, bottom) = theme.palette, _UNIVERSE
        angles = _DESIGNS[theme.pick("venn_diagram.design", list(_DESIGNS))]
        apart = theme.pick("venn_diagram.apart", (80, 88, 96))
        dx, dy = Box.around([polar(apart, angle) for angle in angles]).center  # type: ignore[union-attr]

        def at(distance: float, angle: float) -> Point:
            x, y = polar(distance, angle)
            return x - dx, y - dy

        centers = tuple(at(apart, angle) for angle in angles)
        pen = Stroke(page.ink, theme.line_width + 0.6)
        border = Path.rect(left, top, right - left, bottom - top)
        hatched = bool(self.shaded) and theme.pick("venn_diagram.hatched", (False, True))
        parts: list[Node] = [Shape(border, stroke=pen).named("universe")]
        for name, angle, (x, y) in zip("ABC", angles, centers, strict=True):
            circle, label = Shape(Path.circle(_RADIUS), stroke=pen), _plate(theme, name, hatched)
            u, v = polar(_RADIUS + 34, _ASIDE.get(angle, angle))
            parts.append(circle.translate(x, y).named(f"set[{name}]"))
            parts.append(label.translate(x + u, y + v).named(f"label[{name}]"))
        title = _plate(theme, self.universe, hatched)
        x = left + 18 - (title.layout_box or _UNIVERSE).x0
        parts.append(title.translate(x, top + 34).named("label[universe]"))
        for region, entry in enumerate(self.entries):
            inside = [angle for i, angle in enumerate(angles) if region >> (2 - i) & 1]
            outside = [angle for angle in angles if angle not in inside]
            places = (
                (right - 56, bottom - 46),
                at(apart + 0.5 * _RADIUS, (inside or outside)[0]),
                at(0.74 * _RADIUS, (outside or inside)[0] + 180),
                at(0, 0),
            )
            text = _plate(theme, entry, hatched, bold=False).translate(*places[len(inside)])
            parts.append(text.named(f"entry[{region:03b}]"))
        if self.shaded:
            hatching, wash = _shade(theme, _area(centers, self.shaded), hatched)
            key = _key(theme, hatched).translate(left, bottom + 16)
            parts = [hatching.named("hatching"), *parts, key.named("key"), wash.named("shading")]
        frame = Box(left, top, right, bottom + 44 * bool(self.shaded))
        return Group(Shape(border, fill=page.surface), *parts, frame=frame).named("venn_diagram")


class Counting(NamedTuple):
    """A level of counting the elements of a set."""

    literals: int
    unknown: bool = False

    def __str__(self) -> str:
        unknown = ", and one region's count must be found from the size of the universe"
        literals = plural(self.literals, "literal")
        return f"The set's expression has {literals}{unknown if self.unknown else ''}."


def counts_in(diagram: VennDiagram) -> list[int]:
    """The number in each region. An x is what the others leave of the universe's "n(ξ) = …"."""
    counts = [0 if entry == "x" else int(entry) for entry in diagram.entries]
    if "x" in diagram.entries:
        counts[diagram.entries.index("x")] = int(diagram.universe.split("=")[-1]) - sum(counts)
    return counts


def _shade(theme: Theme, area: Path, hatched: bool) -> tuple[Node, Node]:
    """Hatching, to go under the print, and a wash to go over it."""
    accent = theme.palette.accent
    lines = Shape(_HATCHING, stroke=Stroke(accent, 1.5)).clipped(area, "evenodd")
    wash = Shape(area, fill=accent._replace(a=0.12 if hatched else 0.33), fill_rule="evenodd")
    return lines if hatched else Group(), wash


def _key(theme: Theme, hatched: bool) -> Node:
    """On a dark page the shading is the lighter part, so say which it is."""
    swatch, word = Path.rect(0, 0, 56, 28), theme.text("shaded", 15)
    return Group(
        Shape(swatch, fill=theme.palette.surface),
        *_shade(theme, swatch, hatched),
        Shape(swatch, stroke=Stroke(theme.palette.ink, 1.2)),
        word.translate(68 - (word.layout_box or _UNIVERSE).x0, 14),
    )


def _plate(theme: Theme, words: str, hatched: bool, *, bold: bool = True) -> Node:
    """Text, on a clear patch if there may be hatching behind it."""
    text = theme.text(words, 22, bold=bold).named("text")
    if not hatched:
        return Group(text)
    box = (text.reach or Box(0, 0, 0, 0)).grown(7)
    return Group(Shape(rectangle(box, 6), fill=theme.palette.surface), text)


def _split(universe: Geometry, discs: Iterable[Geometry]) -> list[Geometry]:
    """The eight regions that the discs of A, B and C make."""
    regions = [universe]
    for disc in discs:
        regions = [part for region in regions for part in (region - disc, region & disc)]
    return regions


@lru_cache(maxsize=16)
def _regions(centers: tuple[Point, ...]) -> list[Geometry]:
    discs = (shapely.Point(center).buffer(_RADIUS, quad_segs=12) for center in centers)
    return _split(shapely.box(*_UNIVERSE), discs)


def _area(centers: tuple[Point, ...], function: int) -> Path:
    """The regions where a function is true, to be filled by the even-odd rule."""
    true = [_regions(centers)[region] for region in true_rows(function)]
    rings = shapely.get_rings(shapely.get_parts(shapely.union_all(true, grid_size=0.01)))
    return Path.joined(Path.polygon(shapely.get_coordinates(ring).tolist()) for ring in rings)


def read_venn(sight: Sight) -> VennDiagram:
    """A letter names the circle that it is nearest. Each region is wholly shaded, or not at all."""
    labels, circles = sight.all("label/text"), sight.all("set")
    letters = [only((label for label in labels if label.text == name), name) for name in "ABC"]
    universe = only((label for label in labels if label not in letters), "name for the universe")
    sets = [letter.nearest(circles) for letter in letters]
    if len({*sets}) != 3 or len(circles) != 3:
        raise Unreadable("A, B and C need a circle each")
    outlines = (shapely.Polygon(part.outlines[0]) for part in (sight.one("universe"), *sets))
    regions = dict(enumerate(_split(next(outlines), outlines)))
    if any(_holder(label, regions) for label in labels):
        raise Unreadable("a label lies inside a circle")
    holders = {entry: _holder(entry, regions) for entry in sight.all("entry/text")}
    if holders and sorted(holders.values()) != [*regions]:
        raise Unreadable("each region needs one entry")
    entries = tuple(entry.text for entry in sorted(holders, key=holders.__getitem__))
    return VennDiagram(_shading(sight, regions), entries, universe.text)


def _holder(text: Sight, regions: dict[int, Geometry]) -> int:
    holding = (number for number, region in regions.items() if region.contains(text.shape))
    return only(holding, f"region round {text}")


def _shading(sight: Sight, regions: dict[int, Geometry]) -> int:
    """Where the paint lies that the key calls shaded. Any hatching must lie there too."""
    if not sight.all("shading"):
        return 0
    wash, key = sight.one("shading"), sight.one("key")
    if key.text != "shaded" or wash.fill not in (mark.fill for mark in key.marks):
        raise Unreadable("the key does not show the shading")
    shares = {number: (area & wash.shape).area / area.area for number, area in regions.items()}
    shaded = [n for n in regions if whole(shares[n], f"the shaded share of {REGIONS[n]}", 0.05)]
    for lines in sight.all("hatching"):
        if shaded != [n for n in regions if regions[n].buffer(-3).intersects(lines.shape)]:
            raise Unreadable("the hatching and the tint cover different regions")
    return true_in(shaded)
