"""An arrow and a row of thin lenses on squared paper."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import shapely

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight
from scenes.science.ruled_strip import NUMERALS, SIDE, at, read_ruling, strip
from scenes.style.theme import Theme

REACH = 6  # squares above and below the axis
Tip = tuple[int, int]


class Lens(NamedTuple):
    x: int
    focal: int  # negative for a diverging lens

    def image(self, tip: Tip) -> tuple[Fraction, Fraction]:
        """Of a point outside the focal plane. One to the lens's right is a virtual object."""
        distance = self.x - tip[0]
        magnification = Fraction(self.focal, self.focal - distance)
        return self.x - distance * magnification, tip[1] * magnification


@dataclass(frozen=True)
class LensTrain:
    length: int
    tip: Tip
    lenses: tuple[Lens, ...]

    def notes(self) -> Notes:
        return Notes(
            evidence=[NUMERALS, Legible("**/focal[*]"), Shown("**/object")],
            facts={"tip": [*self.tip], "lenses": [[*lens] for lens in self.lenses]},
        )

    def draw(self, theme: Theme) -> Node:
        parts: list[Node] = []
        for index, (x, focal) in enumerate(self.lenses):
            label = theme.text(f"f={abs(focal)}", 13, bold=True).translate(*at(x, REACH + 0.7))
            glass = _glass(theme, converging=focal > 0).translate(*at(x, 0))
            parts += glass.named(f"lens[{index}]"), label.named(f"focal[{index}]")
        pen = Arrow(theme.palette.accent, 4, theme.pick("lens_train.head", HEADS), size=16)
        arrow = pen.straight(at(self.tip[0], 0), at(*self.tip)).named("object")
        return strip(theme, self.length, REACH, *parts, arrow).named("bench")


def _glass(theme: Theme, *, converging: bool) -> Node:
    """A lens about the origin, with a line down its middle to show where it stands."""
    page, top = theme.palette, (REACH - 0.4) * SIDE
    rim, waist = (1, 16) if converging else (17, 4)
    bend = 2 * waist - rim
    outline = f"M{rim} {-top} Q{bend} 0 {rim} {top} H{-rim} Q{-bend} 0 {-rim} {-top} Z"
    tinted = theme.pick("lens_train.design", ("tinted", "outlined")) == "tinted"
    pen = Stroke(page.accent if tinted else page.ink, theme.line_width, join="round")
    fill = page.accent.faded(0.22) if tinted else page.rule.faded(0.25)
    plane = Shape(Path.line((0, -REACH * SIDE), (0, REACH * SIDE)), stroke=Stroke(page.ink, 1))
    return Group(Shape(Path.from_svg(outline), fill=fill, stroke=pen), plane)


def read_train(sight: Sight) -> LensTrain:
    """A lens converges if it bulges. Its focal length is the label above it."""
    ruling, lenses = read_ruling(sight), []
    for lens in sight.all("lens"):
        glass = shapely.Polygon(lens.outlines[0])
        sign = 1 if glass.area > 0.9 * glass.convex_hull.area else -1
        focal = int(lens.nearest(sight.all("focal")).number)
        lenses.append(Lens(ruling.crossing(lens.center)[0], sign * focal))
    corners = (corner for outline in sight.one("object").outlines for corner in outline)
    tip = max(corners, key=lambda corner: abs(ruling.place(corner)[1]))
    return LensTrain(ruling.length, ruling.crossing(tip), tuple(lenses))
