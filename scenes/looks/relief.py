"""Gives a flat drawing depth: indicators and bezels rise, pipes sink, and the body gets sides."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scenegraph import (
    Box,
    Color,
    Group,
    Leaf,
    LinearGradient,
    Node,
    Paint,
    Path,
    Placement,
    Point,
    Scene,
    Shape,
    Stroke,
)
from scenegraph.geometry.camera import Points, matrix_of, projected
from scenegraph.geometry.paint import Gradient, alpha_range
from scenegraph.nodes.lift import height_scale
from scenes.looks.step import outlines
from scenes.reading.parallax import Play

Eye = tuple[float, float, float]

BODY = "body"  # the address of an empty group behind a figure, which is given its sides
_LEAST_PIECE, _MOST_PIECES = 34, 10  # px across; and how many pieces are given sides
PLUMBING = "plumbing"  # the name of pipes and fittings, which meet a case behind its face
_RIDER_SHADE = 0.07  # the opacity of each copy of its shadow
_MOST_RIM_SHIFT, _DEEPEST_PIPE = 14, 48  # px


class Relief(NamedTuple):
    """Heights in pixels, which are lowered where they would mislead or hide anything."""

    needle: float
    bezel: float
    body: float  # from the face back to the wall or the bench
    lift: Point  # from a needle to its shadow
    shade: float  # the opacity of that shadow


def in_relief(
    scene: Scene, relief: Relief, eye: Eye, moving: Sequence[str], plays: Sequence[Play]
) -> Scene:
    """The same addresses, with heights, and with sides and shadows as they are seen from an eye."""
    height = min((_highest(p.pixels, p.pivot, p.arm, eye) for p in plays), default=0)
    # A shadow that fell far from a fine needle could be taken for it.
    farthest = min((4 + 2.4 * play.pixels for play in plays), default=8)
    share = min(1, farthest / (math.hypot(*relief.lift) or 1))
    lift = share * relief.lift[0], share * relief.lift[1]
    sides = Group(*_sides(scene, relief.body, eye)).named(BODY)
    changes: dict[Placement, Node] = {scene[BODY]: sides}
    for glass in scene.select("**/glass"):
        changes |= _bezel(glass, relief.bezel, eye)
    for pipe in scene.select(f"**/{PLUMBING}"):
        assert pipe.parent
        depth = min(relief.body / 2, _DEEPEST_PIPE) / height_scale(pipe.parent.affine)
        changes[pipe] = pipe.node.raised(-depth)
    parts = [part for role in moving for part in scene.select(role)]
    for part in {p for p in parts if not any(p in other and p != other for other in parts)}:
        if shadow := _shadow(part.node, relief.shade / 2):
            assert part.parent
            rise = min(relief.needle, height) / height_scale(part.parent.affine)
            changes[part] = Group(_cast(part, shadow, lift), _raised(part.node, rise))
    return scene.replacing(changes)


def _highest(shift: float, middle: Point, reach: float, eye: Eye) -> float:
    """The height at which no point within reach of a middle shifts by more than some pixels."""
    return eye[2] * shift / (shift + math.dist(middle, eye[:2]) + reach)


def _is_needle(node: Node) -> bool:
    return any(name in ("pivot", "seat") for name, _ in node.anchors)


def _raised(node: Node, height: float) -> Node:
    if _is_needle(node):
        return node.raised(height)
    if not isinstance(node, Group):
        return node
    inner = height / height_scale(node.matrix)
    return node.with_children(*(_raised(child, inner) for child in node.children))


def _shadow(node: Node, shade: float, raised: bool = False) -> Node | None:
    """The shapes of the needles in a node, without their names. Overlaps are no darker."""
    if not raised and _is_needle(node):
        if "seat" in dict(node.anchors):  # a rider is broad, and shades its own index and ticks
            shade = min(shade, _RIDER_SHADE)
        whole = _shadow(node, shade, raised=True)
        return whole and whole.faded(shade)
    if isinstance(node, Leaf):
        if not (raised and isinstance(node, Shape)):
            return None
        pen = Stroke("#000", node.stroke.width) if node.stroke and not node.fill else None
        return Shape(node.path, fill=None if pen else "#000", stroke=pen).transform(node.matrix)
    assert isinstance(node, Group)
    parts = [part for child in node.children if (part := _shadow(child, shade, raised))]
    return Group(*parts, clip=node.clip).transform(node.matrix) if parts else None


def _cast(part: Placement, shadow: Node, lift: Point) -> Node:
    """Two faint copies, which make a soft edge."""
    assert part.parent
    (x, y), (x0, y0) = part.parent.to_local(lift), part.parent.to_local((0, 0))
    copies = (shadow.translate((x - x0) * share, (y - y0) * share) for share in (0.8, 1.05))
    return Group(*copies).named(f"shadow[{part.index}]")


def _bezel(glass: Placement, height: float, eye: Eye) -> dict[Placement, Node]:
    """Raises the rim that follows a pane, as far as it can go without hiding any print."""
    scene, housing = glass.scene, glass.parent
    assert isinstance(scene, Scene) and housing
    display, first, row = scene._display, housing.index + 1, glass._end
    if row >= housing._end or first == glass.index:
        return {}
    window = display.index.of(glass.index)
    face, rim = Placement(scene, first), Placement(scene, row)
    ring, node = next(rim.leaves(), (None, None))
    printed = [r for r in range(face._end, glass.index) if _is_print(scene, r)]
    if not (ring and isinstance(node, Shape) and node.stroke and printed):
        return {}
    x0, y0, x1, y1 = display.index.boxes[:, printed]
    gaps = x0 - window.x0, y0 - window.y0, window.x1 - x1, window.y1 - y1
    clearance = min(_MOST_RIM_SHIFT, 0.7 * float(np.min(gaps)))
    if clearance < 1 or not height:
        return {}
    height = min(height, _highest(clearance, window.center, window.width / 2, eye))
    height /= height_scale(housing.affine)
    tone = _tone(node.stroke.paint).mix("#000", 0.45)
    wall = Shape(node.path, stroke=Stroke(tone, node.stroke.width))
    wall = wall.transform(ring.affine.then(housing.affine.inverse()))
    walls = (wall.raised(height * share) for share in (0, 0.5))
    return {face: Group(*walls, face.node), rim: rim.node.raised(height)}


def _is_print(scene: Scene, row: int) -> bool:
    node = scene._display.nodes[row]
    marked = not isinstance(node, Shape) or "tick[" in scene._display.addresses[row]
    return marked and scene._display.index.may_show(row)


def _tone(paint: Paint) -> Color:
    if isinstance(paint, Gradient):
        return Color(*np.mean([color for _, color in paint.stops], axis=0).tolist())
    return paint if isinstance(paint, Color) else Color.of("#777")


def _sides(scene: Scene, depth: float, eye: Eye) -> Iterator[Node]:
    """Of the largest opaque pieces: strips from each outline to the same on a lower plane."""
    display, taken = scene._display, list[Box]()
    x0, y0, x1, y1 = display.index.boxes
    across = np.nan_to_num(np.minimum(x1 - x0, y1 - y0))
    strips: dict[int, Node] = {}
    for row in np.argsort(-across, kind="stable")[: np.sum(across > _LEAST_PIECE)].tolist():
        node = display.nodes[row]
        if not isinstance(node, Shape) or display.index.cutting[row] or display.layers[row]:
            continue
        if display.addresses[row].endswith(PLUMBING):  # it is round, and shaded so
            continue
        ring = node.stroke if node.stroke and node.stroke.width > 5 else None
        paint = node.fill or (ring and node.path.contours[0].closed and ring.paint)
        if not paint or alpha_range(paint)[0] < 1 or len(node.path.contours) > 2:
            continue
        if len(taken) == _MOST_PIECES:
            break
        box = display.index.of(row)
        if any(other.covers(box) for other in taken):
            continue
        taken.append(box)
        tolerance = 2.0 ** -round(2 + math.log2(display.affines[row].stretches[1]))
        line = max(outlines(node.path, tolerance), key=np.ptp)
        if ring:  # to its outer edge
            low, high = line.min(axis=0), line.max(axis=0)
            line = line + (line - (low + high) / 2) * ring.width / np.maximum(high - low, 1e-6)
        front = projected(line, matrix_of(display.affines[row]))
        sunk = min(depth, 0.45 * across[row])
        back = eye[:2] + (front - eye[:2]) * eye[2] / (eye[2] + sunk)
        tone = _tone(paint)
        tones = tone.mix("#000", 0.12), tone.mix("#000", 0.4), tone.mix("#000", 0.66)
        strips[row] = Shape(_swept(front, back), fill=LinearGradient(box[:2], box[2:], tones))
    return (strips[row] for row in sorted(strips))


def _swept(front: Points, back: Points) -> Path:
    """The runs of a closed outline's edges that face the way that it is swept."""
    (dx, dy), (u, v) = np.diff(front, axis=0).T, (back - front)[:-1].T
    turn = np.sign(front[:-1, 0] @ dy - front[:-1, 1] @ dx)
    facing = turn * (dy * u - dx * v) > 1e-6
    ends = np.flatnonzero(np.diff(facing, prepend=False, append=False)).reshape(-1, 2)
    runs = ([*front[a : b + 1].tolist(), *back[a : b + 1].tolist()[::-1]] for a, b in ends)
    return Path.joined(map(Path.polygon, runs))
