"""Everyday things to lay along a rule, in pixels. Each spans x from 0 to its length exactly."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scenegraph import Group, Node, Path, Point, Shape, Stroke
from scenes.parts.hardware import hatching
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_OUTLINE = 1.8
_SHORTEST = 220  # px that a thing needs at its full thickness
_Parts = tuple[list[Point], list[Node]]  # the lower half of an outline, and what is painted in it


def _band(x0: float, x1: float, half: float, m: Material) -> Node:
    return Shape(Path.rect(x0, -half, x1 - x0, 2 * half), fill=m.turned((0, -half), (0, half)))


def _lines(path: Path, m: Material, width: float = 1.3) -> Node:
    return Shape(path, stroke=Stroke(m.edge.faded(0.55), width))


def _pencil(length: float, half: float, m: Material) -> _Parts:
    cone, steel = length - 100, MATERIALS["steel"]
    facets = Path.joined(Path.line((78, y), (cone, y)) for y in (-half / 2.6, half / 2.6))
    return [(0, half - 8), (8, half), (cone, half), (length, 0)], [
        _band(0, 36, half, MATERIALS["red plastic"]),
        _band(36, 78, half, steel),
        _lines(hatching(30, 84, -half, half, 5), steel),
        _band(78, cone, half, m),
        _lines(facets, m),
        _band(cone, length, half, MATERIALS["wood"]),
        _band(length - 30, length, half, MATERIALS["black oxide"]),
    ]


def _crayon(length: float, half: float, m: Material) -> _Parts:
    cone, paper = length - 66, MATERIALS["white plastic"]
    outline = [(0, half), (cone, half), (cone, half - 8), (length, 9)]
    stripes = (_band(x, x + 12, half, m) for x in (38, cone - 46))
    return outline, [_band(0, length, half, m), _band(22, cone - 18, half, paper), *stripes]


def _nail(length: float, half: float, m: Material) -> _Parts:
    r = 0.42 * half
    outline = [(0, half), (11, half), (18, r), (length - 52, r), (length, 0)]
    grip = _lines(hatching(30, 100, -r, r, 6), m)
    return outline, [_band(0, 18, half, m), _band(18, length, r, m), grip]


def _screw(length: float, half: float, m: Material) -> _Parts:
    r, start = 0.42 * half, 40 + length / 6
    crests = [start + 22 * i for i in range(int((length - 62 - start) / 22) + 1)]
    thread = [point for x in crests for point in ((x - 7, r), (x, r + 10), (x + 7, r))]
    outline = [(0, half), (7, half), (36, r + 4), (start - 14, r + 4), *thread]
    turns = Path.joined(Path.line((x, -r - 10), (x + 11, r + 10)) for x in crests)
    paint = [_band(0, 36, half, m), _band(36, length, r + 10, m), _lines(turns, m, 2.2)]
    slot = Shape(Path.rect(0, -4, 15, 8), fill=m.edge)
    return [*outline, (length - 48, r), (length, 0)], [*paint, slot]


def _plank(length: float, half: float, m: Material) -> _Parts:
    waves = ((-0.75, 0.1), (-0.45, -0.2), (-0.15, 0.25), (0.2, 0.3), (0.5, -0.2), (0.78, 0.12))
    grain = Path.joined(
        Path.bezier(*((u * length / 3, (y + (0, 1, -1, 0.3)[u] * w) * half) for u in range(4)))
        for y, w in waves
    )
    board = Shape(Path.rect(0, -half, length, 2 * half), fill=m.sheen(-half, half))
    return [(0, half), (length, half)], [board, Shape(grain, stroke=Stroke(m.shade, 1.8))]


def _ribbon(length: float, half: float, m: Material) -> _Parts:
    hems = Path.joined(Path.line((0, y), (length, y)) for y in (12 - half, half - 12))
    stitches = Shape(hems, stroke=Stroke("#fff", 2.4, dash=(20, 12)))
    cloth = Shape(Path.rect(0, -half, length, 2 * half), fill=m.sheen(-half, half))
    return [(0, half), (length, half)], [cloth, stitches]


class _Kind(NamedTuple):
    draw: Callable[[float, float, Material], _Parts]
    half: float  # of its height
    materials: tuple[str, ...]


_DYES = ("red plastic", "green plastic", "blue plastic")
_KINDS = {
    "pencil": _Kind(_pencil, 33, ("yellow plastic", *_DYES)),
    "crayon": _Kind(_crayon, 40, _DYES),
    "nail": _Kind(_nail, 36, ("steel", "blued steel", "copper")),
    "screw": _Kind(_screw, 44, ("steel", "brass")),
    "plank": _Kind(_plank, 85, ("wood",)),
    "ribbon": _Kind(_ribbon, 76, _DYES),
}


def oddment(length: float, kinds: Sequence[str], theme: Theme) -> tuple[Node, float]:
    """One of some `_KINDS`, standing on y = 0, and its height. A short one is a small copy.

    Both ends reach its middle line, where it has the anchor "probe".
    """
    draw, half, materials = _KINDS[theme.pick("oddment", kinds)]
    material, page = theme.material("oddment.material", materials), theme.palette
    # The outline is drawn inside the length, so that the ink ends where the object does.
    size = min(1, (length - _OUTLINE) / _SHORTEST)
    lower, paint = draw((length - _OUTLINE) / size, half, material)
    corners = [*lower, *((x, -y) for x, y in reversed(lower))]
    outline, half = Path.polygon((size * x, size * y) for x, y in corners), size * half
    pen = Stroke(page.ink if page.dark else material.edge, _OUTLINE, join="round")
    body = Group(Group(Group(*paint).scale(size), clip=outline), Shape(outline, stroke=pen))
    placed = Group(body.translate(_OUTLINE / 2, -half - _OUTLINE / 2))
    return placed.anchored(probe=(_OUTLINE / 4, -half - _OUTLINE / 2)), 2 * half + _OUTLINE
