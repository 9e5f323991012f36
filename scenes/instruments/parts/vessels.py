"""Round things seen from the side and a little above: vessels, their feet and stands. In pixels."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from scenegraph import Color, Group, Node, Path, Point, polar
from scenes.parts.cases import bar, knurled, part, rounded, sheened, strands
from scenes.parts.scale import Law
from scenes.style.palettes import MATERIALS, Material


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
    return part(shape.path, material, rounded(material, 0, 2 * shape.widest))


_profile = lru_cache(maxsize=128)(Profile)


def foreshortened(radius: float) -> float:
    """How far above and below its middle a level circle is seen to reach."""
    return min(0.16 * radius, 34)


def lip(radius: float, y: float, material: Material) -> Node:
    """The open end of a tube or a funnel."""
    depth = foreshortened(radius) + 1
    return Group(
        part(Path.ellipse(radius + 4, depth + 4, (0, y)), material, material.light),
        part(Path.ellipse(radius - 3, depth - 1, (0, y)), material, material.shade),
    )


def collar(radius: float, y: float, height: float, material: Material) -> Node:
    """The near side of a ring round a vessel, whose ends start at y."""
    arc = f"A{radius} {foreshortened(radius)} 0 0"
    band = f"M{-radius} {y} {arc} 0 {radius} {y} v{height} {arc} 1 {-radius} {y + height} Z"
    return part(band, material, rounded(material, 0, 2 * radius))


def round_foot(radius: float, y: float, material: Material) -> Node:
    """A disc, whose top is centred on (0, y)."""
    top = Path.ellipse(radius, foreshortened(radius), (0, y))
    return Group(
        collar(radius, y, 16, material), part(top, material, material.sheen(y + 40, y - 40))
    )


def sided_foot(radius: float, y: float, material: Material, sides: int) -> Node:
    """A slab with a flat side to the front, whose top is centred on (0, y)."""
    m, squash = material, foreshortened(radius) / radius * 1.2
    round_it = (polar(radius, 90 + 360 * (i + 0.5) / sides) for i in range(sides))
    corners = [(u, y + squash * v) for u, v in round_it]
    near = ((a, b) for a, b in pairwise([*corners, corners[0]]) if a[0] - b[0] > 1)
    flats = (
        part(
            Path.polygon([a, b, (b[0], b[1] + 24), (a[0], a[1] + 24)]),
            m,
            m.shade if a[0] + b[0] > 1 else m.base,
        )
        for a, b in near
    )
    return Group(*flats, part(Path.polygon(corners), m, m.sheen(y + 40, y - 40)))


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
