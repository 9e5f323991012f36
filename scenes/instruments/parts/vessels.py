"""Glass vessels and tubes seen from the side, the liquid in them, and their stands. In pixels."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.parts.cases import bar, knurled, part, sheened, strands
from scenes.parts.scale import Law
from scenes.style.palettes import MATERIALS, Material

GLASS = Material(*map(Color.of, ("#fbfdfe", "#dbe7ec", "#b4c8d1", "#56707c", "#101317")))
CLEAR = Color.of("#f3f8fa")  # empty glass is opaque, so that print reads on any page
_SURFACE = 2.6  # px; the weight of the line that is read
_FAR = 1500  # px; beyond any vessel


@dataclass(frozen=True)
class Profile:
    """A shape turned about x = 0, from the SVG path data of its right side, top to bottom."""

    side: str

    @cached_property
    def points(self) -> list[Point]:
        return Path.from_svg(self.side).flattened(0.08)[0]

    @cached_property
    def path(self) -> Path:
        return self.strip(-1, 1)

    @property
    def top(self) -> float:
        return self.points[0][1]

    @property
    def widest(self) -> float:
        return max(x for x, _ in self.points)

    def strip(self, left: float, right: float) -> Path:
        """What lies between two shares of the radius."""
        back = ((left * x, y) for x, y in reversed(self.points))
        return Path.polygon([*((right * x, y) for x, y in self.points), *back])

    def radius(self, y: float) -> float:
        for (x0, y0), (x1, y1) in pairwise(self.points):
            if y0 <= y <= y1 and y0 < y1:
                return x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        raise ValueError(f"the profile does not reach y = {y}")

    def law(self, capacity: float, height: int) -> Law:
        """The share of `height` that a volume fills, if `capacity` fills it all from y = 0."""
        held = [0, *accumulate(self.radius(-i - 0.5) ** 2 for i in range(height))]

        def share(volume: float) -> float:
            wanted = held[-1] * volume / capacity
            i = min(max(1, bisect_left(held, wanted)), height)
            return (i - (held[i] - wanted) / (held[i] - held[i - 1])) / height

        return share


def turned(side: str, material: Material) -> Node:
    """A solid of revolution, from its right side as for `Profile`."""
    shape = _profile(side)
    return part(shape.path, material, material.turned((-shape.widest, 0), (shape.widest, 0)))


_profile = lru_cache(maxsize=128)(Profile)


@lru_cache(maxsize=64)
def vessel(inside: Path, wall: float) -> Node:
    """Empty glass round a space."""
    return Group(
        Shape(inside, stroke=Stroke(GLASS.edge, 2 * wall + 3, join="round")),
        Shape(inside, stroke=Stroke(GLASS.base, 2 * wall, join="round")),
        Shape(inside, fill=CLEAR, stroke=Stroke(GLASS.shade, 1.6, join="round")),
    )


@lru_cache(maxsize=64)
def shine(inside: Profile) -> Node:
    """The light and shade that make a vessel look round."""
    shade, light = GLASS.ink.faded(0.06), GLASS.light.faded(0.26)
    strips = [(-1, -0.93, shade), (0.76, 1, shade), (0.9, 1, shade)]
    strips += [(-0.88, -0.68, light), (-0.85, -0.78, light)]
    return Group(*(Shape(inside.strip(left, right), fill=tone) for left, right, tone in strips))


class Liquid(NamedTuple):
    """Its surface passes through the origin, where it is read, and meets walls at ±`radius`."""

    color: str
    edge: str
    wets: bool = True  # it climbs the wall; mercury shrinks from it

    def rise(self, radius: float) -> float:
        """How far above the reading it meets the wall."""
        return min(0.42 * radius, 17) * (1 if self.wets else -1.3)

    def meniscus(self, radius: float) -> str:
        """As SVG path data. It is curved throughout in a tube, and flat in a wide vessel."""
        rise, flat = self.rise(radius), max(0, radius - 70)
        near, far = flat + 0.55 * (radius - flat), flat + 0.88 * (radius - flat)
        return (
            f"M{-radius} {-rise} C{-far} {-0.3 * rise} {-near} 0 {-flat} 0 H{flat} "
            f"C{near} 0 {far} {-0.3 * rise} {radius} {-rise}"
        )

    def body(self, inside: Path, at: Point, radius: float) -> Node:
        """All of a space that lies below a surface."""
        around = f"H{_FAR} V{_FAR} H{-_FAR} V{-self.rise(radius)} Z"
        below = Path.from_svg(f"{self.meniscus(radius)} {around}")
        return Group(Shape(below, fill=self.color).translate(*at), clip=inside)

    def surface(self, at: Point, radius: float) -> Node:
        """The line that is read. Its anchor "probe" is in the line's dry half."""
        line = Shape(Path.from_svg(self.meniscus(radius)), stroke=Stroke(self.edge, _SURFACE))
        return line.anchored(probe=(0, -_SURFACE / 4)).translate(*at)


LIQUIDS = {
    "water": Liquid("#b5dcf2", "#1c5680"),
    "copper sulphate": Liquid("#9fd6f5", "#0f4f8a"),
    "green": Liquid("#b5e4bf", "#1c6136"),
    "pink": Liquid("#f6c3dc", "#8c1f58"),
    "oil": Liquid("#f7e08c", "#755508"),
    "juice": Liquid("#fdce85", "#86450a"),
    "red spirit": Liquid("#d81f26", "#a3121a"),
    "blue spirit": Liquid("#1f62d0", "#14449a"),
    "green spirit": Liquid("#14934b", "#0b6632"),
    "mercury": Liquid("#666d77", "#30353c", wets=False),
}


def lip(
    radius: float, y: float, spout: float = 0, material: Material = GLASS, *, lean: float = 0
) -> Node:
    """The rim of an open vessel, with a spout that reaches `spout` further to the left.

    `lean` is how far the wall comes in for each pixel down.
    """
    x = -radius - spout
    tip = f"{-radius + 1 + 1.9 * spout * lean} {y + 1.9 * spout}"
    beak = f"M{x} {y} Q{-radius} {y + 0.5 * spout} {tip} "
    beak += f"Q{-radius + 0.3 * spout} {y + 0.6 * spout} {-radius + spout} {y} Z"
    rim = Path.rect(x - 5, y - 9, 2 * radius + spout + 10, 13, 6.5)
    spouts = [part(beak, material)] if spout else []
    return Group(*spouts, part(rim, material, material.sheen(y - 9, y + 2)))


@lru_cache(maxsize=32)
def retort_stand(x: float, top: float, bench: float, arm: float, paint: Material) -> Node:
    """A rod at x, left of the axis, on a foot. An arm reaches the axis at the height `arm`."""
    steel = MATERIALS["steel"]
    return Group(
        bar(x, top, 26, bench - top - 20, steel, 9),
        bar(x, bench - 52, 46, 24, steel, 4),
        sheened(x - 60, bench - 34, 190 - x, 34, 9, paint),
        bar(0, 0, 18, 50 - x, steel, 5).rotate(90).translate(0, arm),
        knurled(40, 22, steel).translate(0, -4).rotate(-90).translate(x - 44, arm),
        bar(x, arm - 32, 58, 64, paint, 9),
    )


@lru_cache(maxsize=32)
def jaws(radius: float, y: float) -> Node:
    """A cork-lined clamp round a tube."""
    steel = MATERIALS["steel"]
    return Group(
        knurled(34, 18, steel).rotate(90).translate(radius + 18, y),
        bar(0, y - 19, 2 * radius + 10, 38, MATERIALS["wood"], 4),
        bar(0, y - 13, 2 * radius + 38, 26, steel, 8),
    )


def hose(data: str, width: float, color: str) -> Node:
    """Rubber tubing along SVG path data."""
    rubber = Color.of(color)
    tones = ((rubber.mix("#000", 0.45), 1), (rubber, 0.88), (rubber.mix("#fff", 0.25), 0.25))
    return strands(data, *((tone, share * width) for tone, share in tones))
