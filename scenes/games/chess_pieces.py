"""The outlines of chess pieces, in a square 100 wide about the origin, and how to tell them."""

from functools import lru_cache

import shapely
from shapely.affinity import scale

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.reading.sight import Sight

_IVORY, _EBONY = Color.of("#fffdf7"), Color.of("#1b1a1c")
_BASE = "M-28 40 V35 Q-28 30 -23 30 H23 Q28 30 28 35 V40 Z"
_BALL = "A4.5 4.5 0 1 1"
# Each piece's body, and the lines that are engraved on it.
_DRAWINGS = {
    "K": (
        "M-21 30 L-19 16 C-40 -2 -33 -22 -17 -20 Q-9 -19 -3.5 -13 V-29 H-11 V-36 H-3.5 V-44 H3.5 "
        "V-36 H11 V-29 H3.5 V-13 Q9 -19 17 -20 C33 -22 40 -2 19 16 L21 30 Z",
        "M0 -8 V12 M-16 16 Q0 10 16 16 M-16 23 H16",
    ),
    "Q": (
        f"M-21 30 L-19 16 L-33 -20 {_BALL} -30 -21 L-16 0 L-18 -29 {_BALL} -15 -29.5 L-6 -3 "
        f"L-1.5 -33 {_BALL} 1.5 -33 L6 -3 L15 -29.5 {_BALL} 18 -29 L16 0 L30 -21 {_BALL} 33 -20 "
        "L19 16 L21 30 Z",
        "M-16 15 Q0 9 16 15 M-16 23 H16",
    ),
    "R": (
        "M-22 30 L-16 20 L-14 -12 L-23 -20 V-37 H-13 V-28 H-5 V-37 H5 V-28 H13 V-37 H23 V-20 "
        "L14 -12 L16 20 L22 30 Z",
        "M-12 -12 H12 M-13 20 H13",
    ),
    "B": (
        "M-20 30 Q-10 25 -9 16 H-15 Q-17 11 -11 8 C-26 -6 -14 -22 -3 -32 A6 6 0 1 1 3 -32 "
        "C14 -22 26 -6 11 8 Q17 11 15 16 H9 Q10 25 20 30 Z",
        "M8 -19 L-1 -5 M-9 8 H9",
    ),
    "N": (
        "M-18 30 C-19 14 -3 10 -2 -5 C-8 -1 -13 -1 -17 2 L-22 8 Q-26 10 -28 6 Q-35 4 -33 -3 "
        "L-20 -24 Q-17 -29 -13 -30 L-13 -41 L-5 -33 L0 -41 L3 -32 C25 -28 29 2 24 30 Z",
        "M-15 -18 L-12 -21 M6 -24 C17 -17 20 2 18 23",
    ),
    "P": (
        "M-18 30 C-17 19 -8 16 -7 3 H-14 Q-15 -4 -7 -6 A12.5 12.5 0 1 1 7 -6 Q15 -4 14 3 H7 "
        "C8 16 17 19 18 30 Z",
        "M-14 30 H14",
    ),
}
_PATHS = {
    kind: (Path.from_svg(f"{body} {_BASE}"), Path.from_svg(lines))
    for kind, (body, lines) in _DRAWINGS.items()
}


def chessman(piece: str, weight: float) -> Node:
    body, lines = _PATHS[piece.upper()]
    fill, engraving = (_IVORY, _EBONY) if piece.isupper() else (_EBONY, _IVORY)
    return Group(
        Shape(body, fill=fill, stroke=Stroke(_EBONY, weight, join="round")).named("body"),
        Shape(lines, stroke=Stroke(engraving.faded(0.9), 2.6, cap="round")),
    )


def read_chessman(body: Sight, side: float) -> str:
    outline = min(body.outlines, key=lambda part: part[0][1])  # not the base
    x0, y0 = outline[0]
    kind = _kind(tuple((round((x - x0) / side, 3), round((y - y0) / side, 3)) for x, y in outline))
    return kind if isinstance(body.fill, Color) and body.fill.luminance > 0.5 else kind.lower()


@lru_cache(maxsize=64)
def _kind(outline: tuple[Point, ...]) -> str:
    """By a silhouette, in squares: lopsided, with five points, battlements, two lobes, or tall."""
    body = shapely.Polygon(outline).buffer(0)
    left, top, right, bottom = body.bounds
    levels = (top + (bottom - top) * step / 32 for step in range(1, 15))
    cuts = (body.intersection(shapely.LineString([(left, y), (right, y)])) for y in levels)
    prongs = [shapely.get_num_geometries(cut) for cut in cuts]
    signs = {
        "N": body.difference(scale(body, -1, 1)).area > 0.05 * body.area,
        "Q": max(prongs) >= 5,
        "R": prongs[0] == 3,
        "K": max(prongs) == 3,
        "B": bottom - top > 0.61,
    }
    return next((kind for kind, seen in signs.items() if seen), "P")
