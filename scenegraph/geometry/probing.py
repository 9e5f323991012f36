"""What lies at one point of a path's own coordinates. Polygons are slow to make, and come last."""

import math
from itertools import pairwise
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.geometry.paint import FillRule, Stroke
from scenegraph.geometry.path import Path

_TOLERANCE = 0.1  # px, under the matrix that places the path


def in_fill(path: Path, rule: FillRule, point: Point, matrix: Affine) -> bool:
    if (winding := path._winding(point)) is not None:
        return bool(winding % 2 if rule == "evenodd" else winding)
    shape = regions.local_fill(path, rule, regions.local_tolerance(matrix, _TOLERANCE))
    return bool(shapely.intersects_xy(shape, *point))


def centre_lines(path: Path, tolerance: float) -> Geometry:
    """Its contours, flattened."""

    def make(path: Path) -> Geometry:
        if len(lines := path.flattened(tolerance)) == 1:
            return cast(Geometry, shapely.linestrings(regions._points(lines)))
        owners = np.repeat(range(len(lines)), [*map(len, lines)])
        strands = np.asarray(shapely.linestrings(regions._points(lines), indices=owners))
        return cast(Geometry, shapely.multilinestrings(strands))

    return path._memo(("line", tolerance), make)


def shared_area(box: Box, corners: list[Point]) -> float:
    """Of the part of a convex polygon that lies in a box."""
    x0, y0, x1, y1 = box
    # Each side in turn is cut off on the left, and the plane is then given a quarter turn.
    for edge in (x0, y0, -x1, -y1):
        kept, (u, v) = [], corners[-1]
        for x, y in corners:
            if (u < edge) != (x < edge):
                kept.append((v + (y - v) * (edge - u) / (x - u), -edge))
            if x >= edge:
                kept.append((y, -x))
            u, v = x, y
        if not (corners := kept):
            return 0.0
    return abs(sum([u * y - x * v for (u, v), (x, y) in pairwise([*corners, corners[0]])])) / 2


def _distance_to(path: Path, point: Point, tolerance: float, beyond: float) -> float:
    """From a point to an outline, within a tolerance; or perhaps infinity, if past `beyond`."""
    if path._winding(point, (beyond, beyond)) is not None:
        return math.inf
    return float(shapely.distance(centre_lines(path, tolerance), shapely.points(point)))


def on_stroke(path: Path, pen: Stroke, point: Point, matrix: Affine) -> bool:
    half, reach = pen.width / 2, regions.half_reach(path, pen)
    if path._rounded:
        distance, doubt = abs(path._rounded.distance(point)), 0.0
    elif not pen.dash and (known := _beside_lines(path, pen, point)) is not None:
        return known
    else:
        doubt = regions.local_tolerance(matrix, 0.5)
        distance = _distance_to(path, point, doubt, reach + doubt)
    if distance > reach + doubt:
        return False
    if distance + doubt <= half and (regions._swept(path, pen) or regions._is_frame(path, pen)):
        return True
    shape = regions.local_stroke(path, pen, regions.local_tolerance(matrix, _TOLERANCE))
    return bool(shapely.intersects_xy(shape, *point))


def _beside_lines(path: Path, pen: Stroke, point: Point) -> bool | None:
    """Whether a point is on a solid stroke; None if that may depend on a curve, a join or a cap."""
    (x, y), half, reach, known = point, pen.width / 2, pen.reach, True
    left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
    for (x1, y1), segments, _ in path.contours:
        for segment in segments:
            if len(segment) > 1:
                return None
            x0, y0 = x1, y1
            x1, y1 = segment[0]
            if (y0 < top > y1) or (y0 > bottom < y1) or (x0 < left > x1) or (x0 > right < x1):
                continue
            dx, dy, u, v = x1 - x0, y1 - y0, x - x0, y - y0
            if not (length := math.hypot(dx, dy)):
                return None
            along, aside = (u * dx + v * dy) / length, abs(u * dy - v * dx) / length
            if aside <= half and 0 <= along <= length:
                return True
            if len(segments) > 1 or pen.cap != "butt":
                known &= min(math.hypot(u, v), math.hypot(x - x1, y - y1)) > reach
    return False if known else None
