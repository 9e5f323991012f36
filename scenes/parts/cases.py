"""Cases: a face behind glass in a bezel, and the fittings that hold one in place. In pixels."""

import math
from dataclasses import dataclass
from functools import lru_cache

from scenegraph import Affine, Color, Group, LinearGradient, Node, Paint, Path, Shape, Stroke, polar
from scenegraph.geometry.paint import Cap, Join
from scenes.parts.gleams import gleams
from scenes.parts.hardware import hatching
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material

_BLACK = Color.of("#000")


def part(path: Path | str, material: Material, fill: Paint | None = None) -> Shape:
    """A piece with its outline, from a path or SVG path data."""
    outline = Path.from_svg(path) if isinstance(path, str) else path
    return Shape(outline, fill=fill or material.base, stroke=_edge(material))


@lru_cache(maxsize=64)
def _edge(material: Material) -> Stroke:
    return Stroke(material.edge.mix(material.shade, 0.3), 1.2, join="round")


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
    return part(Path.rect(left, y, width, height, radius), material, rounded(material, x, width))


def rounded(m: Material, x: float, width: float) -> Paint:
    """Across a cylinder whose axis is at x: a highlight, a shadow, and light thrown back."""
    if m.light == m.base:
        return m.base
    deep = m.shade.mix(_BLACK.faded(m.shade.a), 0.22)
    tones = (m.shade, m.base, m.light, m.light, m.base, m.shade, deep, m.shade)
    stops = [*zip((0, 0.1, 0.24, 0.33, 0.52, 0.8, 0.92, 1), tones, strict=True)]
    return LinearGradient((x - width / 2, 0), (x + width / 2, 0), stops)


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

    @property
    def is_round(self) -> bool:
        return len(set(self.half)) == 1

    def path(self, grown: float = 0) -> Path:
        x, y, corner = self.half
        if self.is_round:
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


# Each bezel's rings from the outside in: (share of its width, the ring's form).
_BEZELS = {
    "rolled": ((0.68, "proud"), (0.32, "hollow")),
    "domed": ((1, "proud"),),
    "flat": ((0.14, "bevel"), (0.7, "flat"), (0.16, "hollow")),
    "stepped": ((0.34, "bevel"), (0.16, "hollow"), (0.3, "bevel"), (0.2, "hollow")),
    "deep": ((0.25, "bevel"), (0.75, "hollow")),
    "gasket": ((0.55, "proud"), (0.25, "hollow"), (0.2, "rubber")),
    "crimped": ((0.4, "proud"), (0.6, "rubber")),
    "fluted": ((0.45, "flutes"), (0.35, "bevel"), (0.2, "hollow")),
    "coined": ((0.28, "milling"), (0.72, "proud")),
    "notched": ((0.6, "notches"), (0.4, "hollow")),
    "beaded": ((0.36, "bevel"), (0.34, "beads"), (0.3, "hollow")),
    "screwed": ((0.1, "bevel"), (0.62, "screws"), (0.28, "hollow")),
}
_CUTS = {"flutes": (120, 3.4), "milling": (200, 2), "notches": (24, 13), "beads": (90, 5)}


def suits(kind: str, window: Window) -> bool:
    """Whether a bezel can go round a window: cuts and screws need a round one."""
    return window.is_round or not any(form in (*_CUTS, "screws") for _, form in _BEZELS[kind])


@lru_cache(maxsize=24)
def bezel(window: Window, kind: str, width: float, material: Material) -> Node:
    """A rim of one of `_BEZELS` round a window that it `suits`."""
    m, outer = material, width
    # A gradient is slow to paint, and on a narrow rim the gleams are enough.
    paint = lit(m, max(window.half[:2]) + width) if width > 24 else m.base
    rings: list[Node] = [window.ring(-0.6, width, paint)]
    groove = Stroke(m.edge.faded(0.4), 1)
    for share, form in _BEZELS[kind]:
        inner = outer - share * width
        near, far = (window.width / 2 + offset for offset in (inner, outer))
        if form == "rubber":
            rings.append(window.ring(inner - 0.6, outer, Color.of("#1a1b1d")))
        elif form == "screws":
            heads = (hub_screw(0.34 * (far - near), MATERIALS["steel"], 50 * i) for i in range(6))
            rings += (h.translate(*polar((near + far) / 2, 60 * i)) for i, h in enumerate(heads))
        elif form in _CUTS:
            count, thickness = _CUTS[form]
            pen = Stroke(m.shade.mix(_BLACK, 0.6).faded(0.5), thickness)
            rings.append(
                Shape(_spokes(near + 0.3 * (far - near) * (count < 50), far, count), stroke=pen)
            )
        elif form == "flat":
            rings.append(window.ring(inner, outer, m.sheen(-window.half[1], window.half[1])))
        else:
            rings += gleams(window.half, inner, outer, form, m)
        if outer == width or (form != "rubber" and width > 24):
            rings.append(Shape(window.path(outer), stroke=_edge(m) if outer == width else groove))
        outer = inner
    return Group(*rings, Shape(window.path(), stroke=Stroke(m.edge, 1.4)))


@lru_cache(maxsize=64)
def _spokes(near: float, far: float, count: int) -> Path:
    angles = (360 * i / count for i in range(count))
    return Path.joined(Path.line(polar(near, angle), polar(far, angle)) for angle in angles)


@lru_cache(maxsize=64)
def glass(window: Window) -> Node:
    """The shade that a rim casts on a face. It is named "glass"."""
    # Crescents, since a ring with a gradient takes three times as long to paint.
    lit_parts = (window.path(-r).transformed(Affine(e=0.5 * r, f=0.75 * r)) for r in (7, 3))
    shades = (
        Shape(window.path() + inner, fill=_BLACK.faded(opacity), fill_rule="evenodd")
        for inner, opacity in zip(lit_parts, (0.1, 0.17), strict=True)
    )
    return Group(*shades).named("glass")


def housed(window: Window, face: Paint, rim: Node, *contents: Node) -> Group:
    """Things on a face, behind glass, in a rim."""
    return Group(Shape(window.path(0.5), fill=face), *contents, glass(window), rim)


@lru_cache(maxsize=64)
def stem(material: Material) -> Node:
    """A gauge's connection: a neck, a hexagon and a pipe thread, hanging from the origin."""
    m = material
    thread = hatching(98, 168, -33, 33, 8, lean=2).transformed(Group().rotate(90).matrix)
    flats = ((-56, 28, m.light), (-28, 56, m.sheen(-20, 70)), (28, 28, m.shade))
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
    edge = gleams((radius, radius, radius), 33, 39.4, "bevel", material)
    return Group(part(ring, material, material.sheen(-radius, radius)), *edge, *heads)


@lru_cache(maxsize=64)
def plate(window: Window, material: Material, inset: float = 38) -> Node:
    """A mounting plate with a screw `inset` from each corner; with 0, it has none."""
    x, y, _ = window.half
    corners = (
        [(u * (x - inset), v * (y - inset)) for u in (-1, 1) for v in (-1, 1)] if inset else []
    )
    return Group(
        part(window.path(), material, material.sheen(-y, y)),
        *gleams(window.half, -8, -0.6, "bevel", material),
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
