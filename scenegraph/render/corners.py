"""Keeps corners off the heights at which Cairo paints a false pixel beside them.

Cairo takes an edge that starts in the top thirtieth of a pixel row to start at the row's top.
The two edges that fall from such a corner are thus carried back past it, and cross. The sliver
beyond has a negative area, which wraps round: a pixel that should be bare is inked in full, or
one in a notch is left bare. The flatter an edge, the farther off that pixel lies.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from scenegraph.geometry.affine import Affine, Point
from scenegraph.geometry.camera import Points
from scenegraph.geometry.paint import Stroke
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Contour

Corner = tuple[float, float, float, float, float, float]  # its point, and the two edges from there

_BAND = 8.5 / 256  # px from a row's top; Cairo rounds coordinates to 256ths
_SLACK = 1.5 / 256  # px; it rounds a stroke's path and its offsets apart
_TALL = 0.9  # px; a row in which a shorter edge starts is sampled, and comes out right
_STEEP = 0.5  # run over rise; such an edge is carried too short a way to matter
_NUDGES = sorted((step / 256 for step in range(-12, 13, 2)), key=abs)  # px


def nudged(corners: Sequence[Corner], matrix: Affine) -> Affine:
    """A matrix to device pixels, moved up or down by a hair if that saves a corner."""
    a, b, c, d, _, f = matrix
    peaks = []  # the depth of each in its row, and how flat its flatter edge is
    for x, y, ux, uy, vx, vy in corners:
        if (first := b * ux + d * uy) > _TALL and (second := b * vx + d * vy) > _TALL:
            depth = (b * x + d * y + f + 0.5) % 1 - 0.5
            if -0.1 < depth < 0.1:
                flat = max(abs(a * ux + c * uy) / first, abs(a * vx + c * vy) / second)
                peaks += [(depth, flat)] * (flat > _STEEP)

    def risk(nudge: float) -> float:
        return sum(flat for depth, flat in peaks if -_SLACK < depth + nudge < _BAND + _SLACK)

    return matrix._shifted(0, min(_NUDGES, key=risk)) if peaks and risk(0) else matrix


def snapped(points: Points) -> Points:
    """A polygon in device pixels, whose corners may each move by a hair."""
    x, y = points.T
    return np.column_stack([x, np.where(y % 1 < _BAND + _SLACK, np.floor(y), y)])


def corners_of(path: Path, pen: Stroke | None, *, filled: bool) -> list[Corner]:
    """Those of a path's fill and of its stroke."""
    if path._smooth:
        return []
    found: list[Corner] = []
    for contour in path.contours:
        if not (ways := [*_ways(contour)]):
            continue
        joints = [(*point, *back, *on) for (_, point, back), (on, _, _) in pairwise(ways)]
        (on, _, _), (_, end, back), start = ways[0], ways[-1], contour.start
        if contour.closed:
            joints.append((*start, *back, *on))
        sharp = [joint for joint in joints if _is_sharp(joint)]
        if filled:
            dx, dy = end[0] - start[0], end[1] - start[1]
            found += sharp
            found += () if contour.closed else ((*start, *on, dx, dy), (*end, *back, -dx, -dy))
        if pen:
            found += (corner for joint in sharp for corner in _of_join(joint, pen))
            if not contour.closed and pen.cap != "round":
                found += (*_of_cap(start, on, pen), *_of_cap(end, back, pen))
    return found


def _ways(contour: Contour) -> Iterator[tuple[Point, Point, Point]]:
    """For each segment that has a length: the way in which it leaves, its end, and the way back."""
    at = contour.start
    for segment in contour.segments:
        (x0, y0), (x1, y1) = at, (end := segment[-1])
        if len(segment) == 1:
            if at != end:
                yield (x1 - x0, y1 - y0), end, (x0 - x1, y0 - y1)
        elif ahead := [point for point in segment if point != at]:
            (x, y), (u, v) = ahead[0], next(p for p in (segment[1], segment[0], at) if p != end)
            yield (3 * (x - x0), 3 * (y - y0)), end, (3 * (u - x1), 3 * (v - y1))
        at = end


def _is_sharp(joint: Corner) -> bool:
    _, _, ux, uy, vx, vy = joint
    return abs(ux * vy - uy * vx) > 1e-6 * abs(ux * vx + uy * vy)


def _of_join(joint: Corner, pen: Stroke) -> Iterator[Corner]:
    x, y, ux, uy, vx, vy = joint
    one, two, cross = math.hypot(ux, uy), math.hypot(vx, vy), ux * vy - uy * vx
    half = pen.width / 2
    dx, dy = (ux * two + vx * one) * half / abs(cross), (uy * two + vy * one) * half / abs(cross)
    yield x + dx, y + dy, ux, uy, vx, vy
    if pen.join == "miter" and math.hypot(dx, dy) <= half * pen.miter_limit:
        yield x - dx, y - dy, ux, uy, vx, vy
    elif pen.join != "round":
        half = math.copysign(half, cross)
        x0, y0 = x + half * uy / one, y - half * ux / one
        x1, y1 = x - half * vy / two, y + half * vx / two
        yield x0, y0, ux, uy, x1 - x0, y1 - y0
        yield x1, y1, vx, vy, x0 - x1, y0 - y1


def _of_cap(end: Point, way: Point, pen: Stroke) -> tuple[Corner, Corner]:
    (x, y), (ux, uy) = end, way
    share = pen.width / 2 / math.hypot(ux, uy)
    dx, dy = ux * share, uy * share
    if pen.cap == "square":
        x, y, ux, uy = x - dx, y - dy, ux + 2 * dx, uy + 2 * dy
    return (x + dy, y - dx, ux, uy, -2 * dy, 2 * dx), (x - dy, y + dx, ux, uy, 2 * dy, -2 * dx)
