"""The grain of a wooden case, and what years of use leave along the edges of any. In pixels."""

import math
from collections.abc import Iterator
from functools import lru_cache

from scenegraph import Affine, Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.cases import Window
from scenes.style.rng import Rng
from scenes.style.theme import Theme

# The colours of a stain and of the pits in it. They are translucent, and so hide nothing.
_MARKS = {
    "grimy": ("#2b241618", "#241f1640"),
    "tarnished": ("#3a2c0c26", "#2f3d2a70"),
    "chipped": ("#77777714", "#6f6a62dd"),
    "rusty": ("#96501c4c", "#55280fb8"),
}
YELLOWING = {"new": 0, "grimy": 0.12, "chipped": 0.12, "tarnished": 0.22, "rusty": 0.28}
_SMALLEST = 180  # px each way, of a piece that is taken for the case


def weathered(case: Node, wear: str, theme: Theme) -> Node:
    """A case with marks along the edge of its largest piece."""
    if wear == "new":
        return case
    pieces = _pieces(case, Affine())
    area, outline, matrix = max(pieces, key=lambda piece: piece[0], default=(0, Path(), Affine()))
    if not area:
        return case
    return Group(case, Group(*_blots(outline, wear, theme), clip=outline).transform(matrix))


def worn_rim(window: Window, width: float, wear: str, theme: Theme) -> Node:
    """Marks for the bezel round a window."""
    if wear == "new":
        return Group()
    ring = window.path(width) + window.path(1)
    return Group(*_blots(window.path(0.7 * width), wear, theme), clip=ring, clip_rule="evenodd")


def _pieces(node: Node, outer: Affine) -> Iterator[tuple[float, Path, Affine]]:
    if isinstance(node, Group) and not node.clip:
        for child in node.children:
            yield from _pieces(child, node.matrix.then(outer))
    elif isinstance(node, Shape) and node.fill and (box := node.reach):
        area = box.width * box.height if min(box.width, box.height) >= _SMALLEST else 0
        yield area, node.path, node.matrix.then(outer)


def _blots(edge: Path, wear: str, theme: Theme) -> Iterator[Node]:
    rng = Rng("wear", theme.pick("instrument.wear_pattern", range(64)))
    for _ in range(rng.integer(4, 7)):
        along, size = rng.uniform(0, edge.length), rng.uniform(0.7, 1.5)
        cos, sin = (size * share for share in edge.tangent_at(along))
        yield _blot(wear, rng.below(6)).transform(
            Affine(cos, sin, -sin, cos, *edge.point_at(along))
        )


@lru_cache(maxsize=32)
def _blot(wear: str, variant: int) -> Node:
    """About 150 long and 40 across, thinning out towards its edges."""
    rng, (stain, pits) = Rng("blot", variant), map(Color.of, _MARKS[wear])

    def specks(count: int, largest: float, corners: int) -> Path:
        found = []
        for _ in range(count):
            u, v = (rng.uniform(-0.5, 0.5) + rng.uniform(-0.5, 0.5) for _ in range(2))
            size = largest * (1 - abs(u)) * (1 - abs(v)) * rng.uniform(0.3, 1) + 0.6
            rim = (polar(size * rng.uniform(0.6, 1.2), 360 * i / corners) for i in range(corners))
            found.append(Path.polygon((75 * u + 1.5 * x, 20 * v + y) for x, y in rim))
        return Path.joined(found)

    layers = ((specks(7, 24, 11), stain), (specks(9, 13, 8), stain), (specks(18, 4.5, 5), pits))
    return Group(*(Shape(path, fill=color) for path, color in layers))


def grain(outline: Path) -> Node:
    """Of a board that is cut to an outline, with any holes, within 520 px of the origin."""
    return Group(_grain(), clip=outline, clip_rule="evenodd")


@lru_cache(maxsize=1)
def _grain() -> Node:
    rng, lines, y = Rng("grain"), (list[Path](), list[Path]()), -540.0
    while (y := y + rng.uniform(5, 22)) < 540:
        sway = 26 * math.sin(y / 130) + rng.uniform(-7, 7)
        line = Path.bezier((-520, y), (-160, y + sway), (140, y - 1.4 * sway), (520, y + sway / 2))
        lines[rng.below(2)].append(line)
    pens = (Stroke("#3a1d0838", 1.6), Stroke("#3a1d081c", 5))
    return Group(
        *(Shape(Path.joined(strands), stroke=pen) for strands, pen in zip(lines, pens, strict=True))
    )
