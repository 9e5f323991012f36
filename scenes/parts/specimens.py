"""Objects to measure. Each spans x from 0 to its length exactly, and is centred on y = 0."""

from collections.abc import Callable

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.parts.hardware import EDGE, hatching, scored, solid
from scenes.style.palettes import Material
from scenes.style.theme import Theme


def _block(length: float, half: float, material: Material) -> Node:
    body = solid(Path.rect(0, -half, length, 2 * half), material, material.sheen(-half, half))
    grain = Path()
    for y, wave in ((-0.62, 0.16), (-0.2, -0.2), (0.22, 0.22), (0.64, -0.14)):
        controls = ((0, y), (0.35, y + wave), (0.6, y - wave), (1, y + wave / 3))
        grain += Path.bezier(*((u * length, v * half) for u, v in controls))
    return Group(body, Shape(grain, stroke=Stroke(material.shade, EDGE * 0.8)))


def _turned(profile: list[tuple[float, float]], length: float, material: Material) -> Node:
    """A lathe part from the (x, radius) corners of its left half."""
    corners = [*profile, *((length - x, r) for x, r in reversed(profile))]
    half = max(r for _, r in profile)
    outline = Path.polygon([*((x, -r) for x, r in corners), *reversed(corners)])
    shoulders = Path.joined(Path.line((x, -r), (x, r)) for x, r in corners[1:-1])
    paint = material.turned((0, -half), (0, half))
    return Group(solid(outline, material, paint), scored(shoulders, material))


def _rod(length: float, half: float, material: Material) -> Node:
    chamfer = min(0.8, length / 5)
    return _turned([(0, half - chamfer), (chamfer, half)], length, material)


def _spool(length: float, half: float, material: Material) -> Node:
    flange = min(2.2, length / 4)
    return _turned([(0, half), (flange, half), (flange, half * 0.58)], length, material)


def _stud(length: float, half: float, material: Material) -> Node:
    radius, end = half * 0.8, min(1.0, length / 4)
    threads = hatching(end, length - end, -radius, radius, int(length / 1.3) - 1, lean=0.3)
    return Group(_rod(length, radius, material), scored(threads, material))


_SPECIMENS: dict[str, tuple[Callable[[float, float, Material], Node], tuple[str, ...]]] = {
    "block": (_block, ("wood",)),
    "rod": (_rod, ("brass", "copper", "blued steel")),
    "spool": (_spool, ("red plastic", "green plastic", "blue plastic", "wood")),
    "stud": (_stud, ("brass", "copper")),
}


def specimen(length: float, theme: Theme) -> Node:
    """A block, rod, spool or stud, up to 11 mm tall."""
    draw, materials = _SPECIMENS[theme.pick("specimen", list(_SPECIMENS))]
    half = theme.uniform("specimen.half_height", 3.9, 5.5)
    material = theme.material("specimen.material", materials)
    return draw(length, half, material) if length else Group()
