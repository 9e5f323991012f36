"""Venn diagrams of three sets in a universe."""

from dataclasses import dataclass
from functools import lru_cache

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import check_function, value_at

_RADIUS = 150  # px, of a set
_UNIVERSE = Box(-350, -272, 350, 272)
# The directions of A, B and C from the middle.
_DESIGNS = {"two above": (210, 330, 90), "one above": (270, 150, 30), "sideways": (180, 300, 60)}
_ASIDE = {90: 35, 270: 325, 300: 330, 60: 30}  # where a label goes, to stay in the universe
_HATCHING = Path.joined(Path.line((x, 280), (x + 560, -280)) for x in range(-910, 350, 14))

Centers = tuple[Point, ...]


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
        parts: list[Node] = [Shape(border, stroke=pen)]
        for name, angle, (x, y) in zip("ABC", angles, centers, strict=True):
            parts.append(
                Shape(Path.circle(_RADIUS), stroke=pen).translate(x, y).named(f"set[{name}]")
            )
            u, v = polar(_RADIUS + 34, _ASIDE.get(angle, angle))
            parts.append(
                _plate(theme, name, hatched).translate(x + u, y + v).named(f"label[{name}]")
            )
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
            parts = [hatching, *parts, key, wash.named("shading")]
        frame = Box(left, top, right, bottom + 44 * bool(self.shaded))
        return Group(Shape(border, fill=page.surface), *parts, frame=frame).named("venn_diagram")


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
    box = (text.reach or Box(0, 0, 0, 0)).grown(7)
    patch = Shape(Path.rect(box.x0, box.y0, box.width, box.height, 6), fill=theme.palette.surface)
    return Group(patch, text) if hatched else Group(text)


@lru_cache(maxsize=16)
def _regions(centers: Centers) -> list[shapely.Geometry]:
    regions: list[shapely.Geometry] = [shapely.box(*_UNIVERSE)]
    for center in centers:
        disc = shapely.Point(center).buffer(_RADIUS, quad_segs=12)
        regions = [
            part
            for old in regions
            for part in (shapely.difference(old, disc), shapely.intersection(old, disc))
        ]
    return regions


def _area(centers: Centers, function: int) -> Path:
    """The regions where a function is true, to be filled by the even-odd rule."""
    true = [region for row, region in enumerate(_regions(centers)) if value_at(function, row)]
    rings = shapely.get_rings(shapely.get_parts(shapely.union_all(true, grid_size=0.01)))
    return Path.joined(Path.polygon(shapely.get_coordinates(ring).tolist()) for ring in rings)
