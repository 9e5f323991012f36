"""Cases: a face behind glass in a bezel, and the fittings that hold one in place. In pixels."""

import math
from dataclasses import dataclass
from functools import lru_cache

from scenegraph import Affine, Color, Group, LinearGradient, Node, Paint, Path, Shape, Stroke, polar
from scenegraph.geometry.paint import Cap, Join
from scenes.parts.hardware import hatching
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material

_WHITE, _BLACK = Color.of("#fff"), Color.of("#000")


def part(path: Path | str, material: Material, fill: Paint | None = None) -> Shape:
    """A piece with its outline, from a path or SVG path data."""
    outline = Path.from_svg(path) if isinstance(path, str) else path
    return Shape(
        outline, fill=fill or material.base, stroke=Stroke(material.edge, 1.4, join="round")
    )


def strands(
    path: Path | str, *pens: tuple[Color | str, float], cap: Cap = "butt", join: Join = "miter"
) -> Group:
    """A cable, a hose or a wire: one line in several colours and widths, from the widest."""
    line = Path.from_svg(path) if isinstance(path, str) else path
    return Group(*(Shape(line, stroke=Stroke(*pen, cap=cap, join=join)) for pen in pens))


def sheened(x: float, y: float, width: float, height: float, corner: float, m: Material) -> Shape:
    """A flat piece that is lit from above, with its top left corner at (x, y)."""
    return part(Path.rect(x, y, width, height, corner), m, m.sheen(y, y + height))


def hoop(radius: float, thickness: float, material: Material) -> Node:
    """A polished ring round the origin."""
    ring = Path.sector(radius, 0, 360, inner=radius - thickness)
    return part(ring, material, lit(material, radius))


def lit(material: Material, reach: float, *, hollow: bool = False) -> Paint:
    """A polished rim `reach` from the origin, lit from the top left; or one that slopes inwards."""
    m = material
    deep = m.shade.mix(m.edge, 0.35)
    stops = ((0, m.base), (0.16, m.light), (0.42, m.base), (0.6, m.shade), (0.8, deep), (1, m.base))
    corner = reach * (0.75 if hollow else -0.75)
    return LinearGradient((0.8 * corner, corner), (-0.8 * corner, -corner), stops)


def bar(
    x: float, y: float, width: float, height: float, material: Material, radius: float = 2
) -> Node:
    """An upright cylinder seen from the side, with the middle of its top at (x, y)."""
    left = x - width / 2
    paint = material.turned((left, 0), (left + width, 0))
    return part(Path.rect(left, y, width, height, radius), material, paint)


def knurled(width: float, height: float, material: Material) -> Node:
    """A ribbed knob or crown seen from the side, standing on the origin."""
    ribs = hatching(-width / 2, width / 2, 3 - height, -3, round(width / 6))
    return Group(
        bar(0, -height, width, height, material, min(width, height) / 5),
        Shape(ribs, stroke=Stroke(material.edge.faded(0.7), 1.2)),
    )


@dataclass(frozen=True)
class Window:
    """The outline of a face, centred on the origin. By default it is round."""

    width: float = 560
    height: float | None = None
    corner: float | None = None

    @property
    def half(self) -> tuple[float, float, float]:
        """Half its width, half its height, and its corners' radius."""
        x, y = self.width / 2, (self.height or self.width) / 2
        return x, y, min(x, y) if self.corner is None else self.corner

    def path(self, grown: float = 0) -> Path:
        x, y, corner = self.half
        if x == y == corner:
            return Path.circle(x + grown)
        x, y = x + grown, y + grown
        return Path.rect(-x, -y, 2 * x, 2 * y, max(1, corner + grown))

    def ring(self, inner: float, outer: float, paint: Paint) -> Shape:
        return Shape(self.path((inner + outer) / 2), stroke=Stroke(paint, outer - inner))

    def half_width(self, y: float) -> float:
        """The room either side of the middle at a height."""
        x, top, corner = self.half
        rise = max(0, abs(y) - top + corner)
        return x - corner + math.sqrt(corner**2 - rise**2) if rise < corner else 0


# Each bezel's rings from the outside in: (share of its width, how the ring is lit).
_BEZELS = {
    "rolled": ((0.68, "proud"), (0.32, "hollow")),
    "flat": ((0.14, "proud"), (0.7, "flat"), (0.16, "hollow")),
    "stepped": ((0.3, "proud"), (0.2, "hollow"), (0.3, "proud"), (0.2, "hollow")),
    "deep": ((0.25, "proud"), (0.75, "hollow")),
    "gasket": ((0.55, "proud"), (0.25, "hollow"), (0.2, "rubber")),
    "fluted": ((0.45, "flutes"), (0.35, "proud"), (0.2, "hollow")),
    "screwed": ((0.1, "proud"), (0.62, "screws"), (0.28, "hollow")),
}


@lru_cache(maxsize=96)
def bezel(window: Window, kind: str, width: float, material: Material) -> Node:
    """A rim of one of `_BEZELS` round a window. Flutes and screws need a round one."""
    m, reach = material, max(window.half[:2]) + width
    paints: dict[str, Paint] = {
        "hollow": lit(m, reach, hollow=True),
        "flat": m.sheen(-reach, reach),
        "screws": m.sheen(-reach, reach),
        "rubber": Color.of("#1a1b1d"),
    }
    rings: list[Node] = []
    outer, groove = width, Stroke(m.edge.faded(0.45), 1)
    for share, finish in _BEZELS[kind]:
        inner = outer - share * width
        rings.append(window.ring(inner - 0.6, outer, paints.get(finish) or lit(m, reach)))
        near, far = (window.width / 2 + offset for offset in (inner, outer))
        if finish == "flutes":
            flutes = (Path.line(polar(near, 3 * i), polar(far, 3 * i)) for i in range(120))
            rings.append(Shape(Path.joined(flutes), stroke=Stroke(m.edge.faded(0.6), 2.4)))
        for i in range(6 * (finish == "screws")):
            screw = hub_screw(0.34 * (far - near), MATERIALS["steel"], 50 * i)
            rings.append(screw.translate(*polar((near + far) / 2, 60 * i)))
        rings.append(
            Shape(window.path(outer), stroke=Stroke(m.edge, 1.4) if outer == width else groove)
        )
        outer = inner
    return Group(*rings, Shape(window.path(), stroke=Stroke(m.edge, 1.4)))


@lru_cache(maxsize=64)
def glass(window: Window) -> Node:
    """The shade that a rim casts on a face, and a faint reflection. It is named "glass"."""
    x, y, _ = window.half
    # Crescents, since a ring with a gradient takes three times as long to paint.
    lit_parts = (window.path(-r).transformed(Affine(e=0.5 * r, f=0.75 * r)) for r in (4.4, 2))
    shades = (
        Shape(window.path() + inner, fill=_BLACK.faded(0.14), fill_rule="evenodd")
        for inner in lit_parts
    )
    sheen = LinearGradient(
        (-0.7 * x, -y), (-0.15 * x, -0.2 * y), (_WHITE.faded(0.2), _WHITE.faded(0.03))
    )
    sweep = f"M{-x} {0.1 * y} Q{-0.45 * x} {-0.6 * y} {0.55 * x} {-y} H{-x} Z"
    return Group(Shape(Path.from_svg(sweep), fill=sheen).clipped(window.path(-7)), *shades).named(
        "glass"
    )


def housed(window: Window, face: Paint, rim: Node, *contents: Node) -> Group:
    """Things on a face, behind glass, in a rim."""
    return Group(Shape(window.path(0.5), fill=face), *contents, glass(window), rim)


@lru_cache(maxsize=64)
def stem(material: Material) -> Node:
    """A gauge's connection: a neck, a hexagon and a pipe thread, hanging from the origin."""
    m = material
    thread = hatching(98, 168, -33, 33, 8, lean=2).transformed(Group().rotate(90).matrix)
    flats = ((-56, 28, m.base), (-28, 56, m.light), (28, 28, m.shade))
    return Group(
        bar(0, -30, 62, 60, m),
        bar(0, 80, 54, 20, m),
        bar(0, 96, 68, 74, m, 5),
        Shape(thread, stroke=Stroke(m.edge.faded(0.75), 2.6)),
        *(part(Path.rect(x, 26, width, 58, 4), m, tone) for x, width, tone in flats),
    )


@lru_cache(maxsize=64)
def flange(radius: float, material: Material, screws: int = 3) -> Node:
    """A round mounting ring, 40 px wider than the case."""
    heads = (
        hub_screw(11, MATERIALS["steel"], 70 * i).translate(
            *polar(radius + 20, 360 * i / screws - 90)
        )
        for i in range(screws)
    )
    ring = Path.sector(radius + 40, 0, 360, inner=radius - 2)
    return Group(part(ring, material, material.sheen(-radius, radius)), *heads)


@lru_cache(maxsize=64)
def plate(window: Window, material: Material, inset: float = 38) -> Node:
    """A mounting plate with a screw `inset` from each corner; with 0, it has none."""
    x, y, _ = window.half
    corners = (
        [(u * (x - inset), v * (y - inset)) for u in (-1, 1) for v in (-1, 1)] if inset else []
    )
    return Group(
        part(window.path(), material, material.sheen(-y, y)),
        window.ring(-6, -1, lit(material, max(x, y))),
        *(
            hub_screw(min(15, inset * 0.45), MATERIALS["steel"], 20 + 50 * i).translate(*corner)
            for i, corner in enumerate(corners)
        ),
    )


@lru_cache(maxsize=64)
def bow(material: Material, radius: float = 52) -> Node:
    """A ring to hang by, on a boss that stands on the origin."""
    return Group(
        hoop(radius, 13, material).translate(0, -radius - 16), bar(0, -40, 34, 60, material, 14)
    )
