"""Small machined parts, drawn in millimetres."""

from functools import lru_cache

from scenegraph import Group, Node, Paint, Path, Shape, Stroke, polar
from scenes.style.palettes import Material

EDGE = 0.2  # mm; the weight of an object's outline


def solid(path: Path, material: Material, fill: Paint | None = None) -> Shape:
    """A part with its outline."""
    pen = Stroke(material.edge, EDGE, cap="round", join="round")
    return Shape(path, fill=fill or material.base, stroke=pen)


def scored(path: Path, material: Material) -> Shape:
    """Fine lines cut into a part."""
    return Shape(path, stroke=Stroke(material.edge, EDGE * 0.65))


@lru_cache(maxsize=128)
def hatching(x0: float, x1: float, y0: float, y1: float, count: int, lean: float = 0) -> Path:
    """Evenly spaced lines from y0 to y1, strictly between x0 and x1."""
    xs = (x0 + (x1 - x0) * (i + 1) / (count + 1) for i in range(count))
    return Path.joined(Path.line((x - lean, y0), (x + lean, y1)) for x in xs)


@lru_cache(maxsize=128)
def screw_head(radius: float, angle: float, material: Material) -> Node:
    """A slotted screw, seen from above."""
    slot = Path.line(polar(radius, angle), polar(radius, angle + 180))
    return Group(
        solid(Path.circle(radius), material, material.sheen(-radius, radius)),
        Shape(slot, stroke=Stroke(material.edge, radius * 0.28)),
    )


@lru_cache(maxsize=128)
def thumb_screw(width: float, material: Material) -> Node:
    """A knurled screw seen from the side, standing on the origin."""
    half = width / 2
    paint = material.turned((-half, 0), (half, 0))
    return Group(
        solid(Path.rect(-1.1, -1.6, 2.2, 1.6), material, material.shade),
        solid(Path.rect(-half, -4.6, width, 3.2, 0.5), material, paint),
        scored(hatching(-half, half, -4.2, -1.8, round(width * 1.3)), material),
    )


@lru_cache(maxsize=128)
def knurled_wheel(radius: float, material: Material) -> Node:
    """A toothed thumb wheel, seen along its axle."""
    rim = Path.polygon(polar(radius - 0.35 * (i % 2), 7.5 * i) for i in range(48))
    return Group(
        solid(rim, material, material.shade),
        solid(Path.circle(radius * 0.66), material, material.sheen(-radius, radius)),
        screw_head(radius * 0.28, 60, material),
    )
