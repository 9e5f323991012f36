"""Needles and hands, in pixels."""

from dataclasses import dataclass
from functools import lru_cache

from scenegraph import (
    Affine,
    Color,
    Group,
    LinearGradient,
    Node,
    Path,
    Point,
    RadialGradient,
    Shape,
    Stroke,
    polar,
)
from scenes.parts.hardware import screw_head
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Number
from scenes.style.palettes import MATERIALS, Material

# The right half of each blade, from the pivot to the tip: (widths across, share of the length).
_BLADES = {
    "taper": ((0.5, 0), (0.08, 1)),
    "knife": ((0.5, 0), (0.36, 0.62), (0.12, 0.72), (0.1, 1)),
    "hair": ((0.5, 0), (0.5, 1)),
    "baton": ((0.5, 0), (0.5, 0.985), (0.3, 1)),
    "pencil": ((0.5, 0), (0.5, 0.88), (0.04, 1)),
    "sword": ((0.24, 0), (0.5, 0.74), (0.03, 1)),
    "dauphine": ((0.2, 0), (0.5, 0.16), (0.03, 1)),
    "leaf": (
        (0.12, 0), (0.17, 0.15), (0.42, 0.36), (0.5, 0.5), (0.42, 0.64), (0.15, 0.85), (0.03, 1),
    ),
    "arrow": ((0.17, 0), (0.14, 0.8), (0.5, 0.77), (0.03, 1)),
    "spade": (
        (0.16, 0), (0.1, 0.62), (0.36, 0.635), (0.48, 0.66), (0.5, 0.69), (0.42, 0.73),
        (0.18, 0.8), (0.07, 0.88), (0.03, 1),
    ),
    "paddle": ((0.13, 0), (0.13, 0.62), (0.5, 0.66), (0.5, 0.88), (0.04, 1)),
    "lollipop": ((0.2, 0), (0.06, 1)),
    "lance": ((0.16, 0), (0.12, 0.58), (0.5, 0.68), (0.03, 1)),
    "syringe": ((0.5, 0), (0.5, 0.7), (0.12, 0.75), (0.08, 1)),
    "teardrop": ((0.42, 0), (0.5, 0.08), (0.4, 0.22), (0.19, 0.5), (0.04, 1)),
    "fleur": (
        (0.15, 0), (0.1, 0.6), (0.42, 0.58), (0.5, 0.61), (0.36, 0.64), (0.14, 0.66),
        (0.3, 0.73), (0.1, 0.84), (0.03, 1),
    ),
}  # fmt: skip
# Counterweights of radius 1 about the tail's end.
_WEIGHTS = {
    "crescent": "M-.7 .7 A1 1 0 1 1 .7 .7 A.8 .8 0 1 0 -.7 .7 Z",
    "fork": "M0 -2.2 L.9 -.6 V.8 L0 -.2 L-.9 .8 V-.6 Z",
    "drop": "M0 -2.6 C.3 -1.4 .85 -.8 .85 0 A.85 .85 0 0 1 -.85 0 C-.85 -.8 -.3 -1.4 0 -2.6 Z",
    "block": "M-.75 -1.4 H.75 V.5 H-.75 Z",
}
_FINEST = 0.9  # px; half the width of the narrowest tip


@dataclass(frozen=True)
class Pointer:
    """The form of a needle or a hand."""

    blade: str = "taper"  # one of _BLADES
    width: float = 12
    tail: float = 0.22  # of the length
    weight: str = "plain"  # what ends the tail: "plain", "flared", "disc", "ring", or of _WEIGHTS
    hub: float = 20  # radius; 0 for none
    cap: str | None = "steel"  # the material of the hub's cap
    probe: float = 0.6  # of the length; where nothing lies behind the blade but the bare face
    ground: str | None = None  # the colour of the hub, tail and edges, if only the blade is painted
    boss: str = "screw"  # the form of the cap: "screw", "dome", "nut" or "rivet"
    ridged: bool = False  # the blade is folded along its length, so that one half is in shade

    def draw(self, length: float, color: Color | str, outline: Color | str | None = None) -> Group:
        """Pointing up from the origin, with the anchors "pivot", "tip" and "probe"."""
        return _drawn(self, length, Color.of(color), Color.of(outline) if outline else None)

    def at(
        self,
        scale: Scale,
        value: Number,
        length: float,
        color: Color | str,
        outline: Color | str | None = None,
    ) -> Group:
        """Pivoted at the centre of a scale's arc, and pointing at a value."""
        return aimed(self.draw(length, color, outline), scale, value)


def aimed(node: Group, scale: Scale, value: Number) -> Group:
    """A node that points up from its origin, turned about an arc's centre to point at a value."""
    assert isinstance(scale.track, Arc)
    return node.transform(Affine(*scale.frame(value)[:4], *scale.track.center))


@lru_cache(maxsize=32)
def _drawn(form: Pointer, length: float, color: Color, outline: Color | None) -> Group:
    half = [(max(_FINEST, x * form.width), -y * length) for x, y in _BLADES[form.blade]]
    root, back = half[0][0], form.tail * length
    flare = max(root * 1.7, 4.5) if form.weight == "flared" else root
    size = max(form.width * 0.9, 0.05 * length)
    end = back - size * {"ring": 0.8, "crescent": 0.6, "fork": 0.6}.get(form.weight, 0)
    paths = [_mirrored([(flare, end), *half] if back else half)]
    if form.blade == "lollipop":
        paths.append(Path.circle(form.width * 0.7, (0, -0.72 * length)))
    if form.weight in ("disc", "ring"):
        paths.append(
            Path.sector(size, 0, 360, (0, back), inner=size * 0.58 * (form.weight == "ring"))
        )
    if form.weight in _WEIGHTS:
        weight = Path.from_svg(_WEIGHTS[form.weight])
        paths.append(weight.transformed(Affine(size, 0, 0, size, 0, back)))
    if form.hub:
        paths.append(Path.circle(form.hub))
    pen = Stroke(outline, 1.3, join="round") if outline else None
    parts: list[Node] = [Shape(path, fill=color, stroke=pen) for path in paths]
    if form.ridged:
        fold = LinearGradient(
            (-0.5, 0), (0.5, 0), (color.mix("#fff", 0.16), color.mix("#000", 0.2))
        )
        parts[0] = Shape(paths[0], fill=fold, stroke=pen)
    if form.ground:
        ground, edge = Color.of(form.ground), Stroke(form.ground, 2.4, join="round")
        parts = [Shape(path, fill=ground, stroke=edge) for path in paths]
        parts.append(Shape(_mirrored(half), fill=color))
        if form.hub:
            rim = Stroke(ground.mix(color, 0.25), 1.5)
            parts.append(Shape(paths[-1], fill=ground, stroke=rim))
    if form.hub and form.cap:
        parts.append(_boss(form.boss, form.hub, MATERIALS[form.cap]))
    return Group(*parts).anchored(pivot=(0, 0), tip=(0, -length), probe=(0, -form.probe * length))


def _boss(form: str, hub: float, m: Material) -> Node:
    if form == "screw":
        return hub_screw(0.48 * hub, m)
    r = hub * {"dome": 0.8, "nut": 0.62, "rivet": 0.34}[form]
    shine = RadialGradient((0, 0), r, (m.light, m.base, m.shade), focus=(-0.35 * r, -0.45 * r))
    pen = Stroke(m.edge.faded(0.7), 1)
    if form != "nut":
        return Shape(Path.circle(r), fill=shine, stroke=pen)
    nut = Shape(Path.polygon(polar(r, 60 * i) for i in range(6)), fill=shine, stroke=pen)
    return Group(nut, Shape(Path.circle(0.4 * r), fill=m.shade, stroke=pen))


def _mirrored(half: list[Point]) -> Path:
    return Path.polygon([*half, *((-x, y) for x, y in reversed(half))])


def hub_screw(radius: float, material: Material, angle: float = 35) -> Node:
    """A screw head of a radius in pixels."""
    return screw_head(1.6, angle, material).scale(radius / 1.6)
