"""Keeps corners off the heights at which Cairo paints a false pixel beside them.

Cairo takes an edge that starts in the top thirtieth of a pixel row to start at the row's top.
The two edges that fall from such a corner are thus carried back past it, and cross. The sliver
beyond has a negative area, which wraps round: a pixel that should be bare is inked in full, or
one in a notch is left bare. The flatter an edge, the farther off that pixel lies.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from scenegraph.geometry.affine import Affine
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


def nudge(corners: Sequence[Corner], matrix: Affine) -> float:
    """How far down to move a matrix to device pixels, so as to save its corners. Mostly 0."""
    a, b, c, d, _, f = matrix
    peaks = []  # the depth of each in its row, and how flat its flatter edge is
    for x, y, ux, uy, vx, vy in corners:
        if (first := b * ux + d * uy) > _TALL and (second := b * vx + d * vy) > _TALL:
            depth = (b * x + d * y + f + 0.5) % 1 - 0.5
            if -0.1 < depth < 0.1:
                flat = max(abs(a * ux + c * uy) / first, abs(a * vx + c * vy) / second)
                peaks += [(depth, flat)] * (flat > _STEEP)
    if not peaks:
        return 0.0

    def risk(shift: float) -> float:
        return sum([flat for depth, flat in peaks if -_SLACK < depth + shift < _BAND + _SLACK])

    return min(_NUDGES, key=risk) if risk(0) else 0.0


def snapped(points: Points) -> Points:
    """A polygon in device pixels, whose corners may each move by a hair."""
    x, y = points.T
    return np.column_stack([x, np.where(y % 1 < _BAND + _SLACK, np.floor(y), y)])


def corners_of(path: Path, pen: Stroke | None, *, filled: bool, upright: bool) -> list[Corner]:
    """Those of a path's fill and of its stroke; for an `upright` matrix, only the peaks."""
    found: list[Corner] = []
    for contour in path.contours:
        if pen and pen.cap == "round" and not filled and len(contour.segments) == 1:
            continue
        joints, ends = _joints(contour)
        if filled:
            found += joints + ends
        if pen:
            for joint in joints:
                if not upright or pen.join != "round" or (joint[3] > 0 and joint[5] > 0):
                    found += _of_join(joint, pen)
            for end in ends if pen.cap != "round" else ():
                found += _of_cap(end, pen)
    return [corner for corner in found if corner[3] > 0 and corner[5] > 0] if upright else found


def _joints(contour: Contour) -> tuple[list[Corner], list[Corner]]:
    """Where it turns sharply; and if it is open, its ends, with the line that would close it."""
    (x, y), joints, leaving = contour.start, [], None
    ux = uy = 0.0  # the way back from (x, y)
    for segment in contour.segments:
        x1, y1 = segment[-1]
        vx, vy = x1 - x, y1 - y
        wx, wy = -vx, -vy
        if len(segment) == 3:  # by its tangents, unless a control lies on an end
            (a, b), (c, d), _ = segment
            vx, vy = (3 * (a - x), 3 * (b - y)) if a != x or b != y else (c - x, d - y)
            wx, wy = (3 * (c - x1), 3 * (d - y1)) if c != x1 or d != y1 else (a - x1, b - y1)
        if (vx or vy) and (wx or wy):
            if abs(ux * vy - uy * vx) > 1e-6 * abs(ux * vx + uy * vy):
                joints.append((x, y, ux, uy, vx, vy))
            leaving, ux, uy = leaving or (vx, vy), wx, wy
        x, y = x1, y1
    if leaving is None:
        return [], []
    (x0, y0), (vx, vy) = contour.start, leaving
    if not contour.closed:
        return joints, [(x0, y0, vx, vy, x - x0, y - y0), (x, y, ux, uy, x0 - x, y0 - y)]
    if abs(ux * vy - uy * vx) > 1e-6 * abs(ux * vx + uy * vy):
        joints.append((x, y, ux, uy, vx, vy))
    return joints, []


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


def _of_cap(end: Corner, pen: Stroke) -> tuple[Corner, Corner]:
    x, y, ux, uy, _, _ = end
    share = pen.width / 2 / math.hypot(ux, uy)
    dx, dy = ux * share, uy * share
    if pen.cap == "square":
        x, y, ux, uy = x - dx, y - dy, ux + 2 * dx, uy + 2 * dy
    return (x + dy, y - dx, ux, uy, -2 * dy, 2 * dx), (x - dy, y + dx, ux, uy, 2 * dy, -2 * dx)
