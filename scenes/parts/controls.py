"""Knobs, switches, terminals and leads, seen from the front. In pixels."""

from collections.abc import Sequence
from functools import lru_cache

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.cases import lit, part, strands
from scenes.parts.markings import Lettering
from scenes.style.palettes import MATERIALS, Material

# Not from the theme, which leaves black out on a dark page: these always sit on a panel.
BLACK, RED, STEEL = MATERIALS["black oxide"], MATERIALS["red plastic"], MATERIALS["steel"]
_SHADOW = Color.of("#000").faded(0.22)
# What the fingers hold, on a knob of radius 100.
_GRIPS = {
    "round": Path.circle(68),
    "bar": Path.from_svg("M-9 -98 H9 L25 -52 V84 Q0 98 -25 84 V-52 Z"),
    "beak": Path.from_svg("M-6 -100 H6 L40 -8 Q46 14 30 40 L24 86 H-24 L-30 40 Q-46 14 -40 -8 Z"),
}


def boss(radius: float, material: Material) -> Node:
    """A raised disc with a bevel."""
    return Group(
        Shape(Path.circle(radius, (2, 4)), fill=_SHADOW),
        part(Path.circle(radius), material, lit(material, radius)),
        Shape(Path.circle(0.84 * radius), fill=material.sheen(-radius, radius)),
    )


def _fluted(radius: float, material: Material) -> Node:
    rim = Path.polygon(polar(radius * (1 - 0.07 * (i % 4 > 1)), 5 * i) for i in range(72))
    return part(rim, material, lit(material, radius))


@lru_cache(maxsize=64)
def knob(radius: float, grip: str = "round", material: Material = BLACK) -> Node:
    """With one of `_GRIPS`. It points up, along a line named "mark" that has a "probe"."""
    m, unit = material, radius / 100
    skirt = _fluted(radius, m) if grip == "round" else boss(radius * (1, 0.68)[grip == "beak"], m)
    held = _GRIPS[grip].transformed(Group().scale(unit).matrix)
    line = Path.line((0, -0.2 * radius), (0, -0.96 * radius))
    mark = Shape(line, stroke=Stroke(m.ink, max(4, 6 * unit))).anchored(probe=(0, -0.8 * radius))
    paint = m.turned((-45 * unit, 0), (45 * unit, 0)) if grip != "round" else m.sheen(-radius, 0)
    return Group(skirt, part(held, m, paint), mark.named("mark"))


def trimmer(label: str, angle: float, lettering: Lettering, radius: float = 38) -> Node:
    """A small knob in a ring of dots, over its name."""
    dots = (Path.circle(2.2, polar(radius + 11, 135 + 27 * i)) for i in range(11))
    return Group(
        Shape(Path.joined(dots), fill=lettering.ink),
        knob(radius).rotate(angle),
        lettering(label, 12).translate(0, radius + 26),
    ).named(f"trimmer[{label}]")


def rotary(labels: Sequence[str], at: str, lettering: Lettering, radius: float, grip: str) -> Node:
    """A switch with its positions all round it, clockwise from the bottom. "" leaves a gap."""
    parts: list[Node] = []
    for i, label in enumerate(labels):
        if not label:
            continue
        angle = 90 + 360 * i / len(labels)
        text, (cos, sin) = lettering(label, 16), polar(1, angle)
        assert text.reach
        x, y = polar(radius + 34, angle)
        beside = text.reach.width / 2 * max(-1, min(1, 2.2 * cos))
        text = text.translate(x + beside, y + 12 * sin)
        spoke = Path.line(polar(radius + 6, angle), polar(radius + 26, angle))
        parts.append(Shape(spoke, stroke=Stroke(lettering.ink, 4)).named(f"tick[{i}]"))
        parts.append(text.named("legend[range]") if label == at else text)
    return Group(*parts, knob(radius, grip).rotate(180 + 360 * labels.index(at) / len(labels)))


def slider(labels: Sequence[str], at: str, lettering: Lettering, pitch: float = 76) -> Node:
    """A switch that slides along a slot, under its positions."""
    half = pitch * (len(labels) - 1) / 2
    parts: list[Node] = [part(Path.rect(-half - 32, -11, 2 * half + 64, 22, 8), BLACK, BLACK.edge)]
    for i, label in enumerate(labels):
        x = i * pitch - half
        text = lettering(label, 15, pitch - 10).translate(x, -60)
        spoke = Shape(Path.line((x, -44), (x, -30)), stroke=Stroke(lettering.ink, 3))
        parts.append(spoke.named(f"tick[{i}]"))
        parts.append(text.named("legend[range]") if label == at else text)
    thumb = Group(
        part("M-24 24 V-14 L0 -28 L24 -14 V24 Z", STEEL, STEEL.turned((-24, 0), (24, 0))),
        Shape(Path.line((0, -26), (0, 12)), stroke=Stroke(STEEL.ink, 4)).named("mark"),
    )
    return Group(*parts, thumb.translate(labels.index(at) * pitch - half, 0))


@lru_cache(maxsize=16)
def terminal(material: Material, radius: float = 34) -> Node:
    """A binding post, with a socket for a plug."""
    return Group(
        boss(1.16 * radius, material),
        _fluted(radius, material),
        Shape(Path.circle(0.7 * radius), fill=material.sheen(-radius, radius)),
        boss(0.42 * radius, STEEL),
        Shape(Path.circle(0.24 * radius), fill=BLACK.edge),
    )


def cable(path: str, material: Material = BLACK, width: float = 14) -> Node:
    """Along SVG path data. Its highlight keeps a black one in sight on a dark page."""
    m = material
    return strands(path, (m.edge, width + 2.4), (m.base, width), (m.light, 0.35 * width))


def lead(material: Material, bend: float, drop: float = 130) -> Node:
    """A plug in a socket at the origin. Its cable hangs down, and aside by `bend`."""
    sleeve = "M-19 0 L-12 62 H12 L19 0 Z"
    return Group(
        cable(f"M0 50 Q0 {drop - 16} {bend} {drop}", material),
        part(sleeve, material, material.turned((-19, 0), (19, 0))),
        boss(23, material),
    )


def handle(half: float, material: Material) -> Node:
    """A carrying strap that stands on the origin."""
    strap = f"M{-half} 0 C{-0.8 * half} -78 {0.8 * half} -78 {half} 0"
    lug = part(Path.rect(-30, -22, 60, 34, 8), STEEL, STEEL.turned((0, -22), (0, 12)))
    return Group(cable(strap, material, 24), lug.translate(-half, 0), lug.translate(half, 0))


def feet(half: float) -> Node:
    """Two rubber feet under an edge that passes through the origin."""
    foot = part("M-40 -12 H40 L33 18 H-33 Z", BLACK, BLACK.turned((-40, 0), (40, 0)))
    return Group(foot.translate(-half, 0), foot.translate(half, 0))
