"""Fills and strokes as valid shapely shapes and exact boxes. Each is made locally, then moved."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import stroking
from scenegraph.geometry.affine import Affine, Box, Point, direction
from scenegraph.geometry.paint import FillRule, Stroke
from scenegraph.geometry.path import Path

TOLERANCE = 0.002  # px between a curve and the polygon that stands for it
EMPTY: Geometry = shapely.Polygon()
_AREAS = shapely.Polygon, shapely.MultiPolygon

Shapes = NDArray[np.object_]


def local_tolerance(matrix: Affine, pixels: float = TOLERANCE) -> float:
    """`pixels` in local units, rounded down to a power of two so that placements share work."""
    return float(2.0 ** math.floor(math.log2(pixels / matrix.stretches[1])))


def moved(shape: Geometry, matrix: Affine) -> Geometry:
    a, b, c, d, e, f = matrix
    points = shapely.get_coordinates(shape) @ np.array(((a, b), (c, d))) + (e, f)
    moved: Geometry = shapely.set_coordinates(np.array([shape]), points)[0]
    return moved


def areas(shape: Geometry) -> Geometry:
    """A valid shape of the parts that have area: stray lines and points are not ink."""
    if not shape.is_valid:
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    if isinstance(shape, _AREAS):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return union(part for part in parts if isinstance(part, shapely.Polygon))


def union(shapes: Iterable[Geometry]) -> Geometry:
    present = [shape for shape in shapes if not shape.is_empty]
    if len(present) < 2:
        return present[0] if present else EMPTY
    joined, sizes = shapely.union_all(present), [shape.area for shape in present]
    if max(sizes) * (1 - 1e-6) <= joined.area <= sum(sizes) * (1 + 1e-6):
        return joined
    return _union_on_grid(present)


def _union_on_grid(shapes: Sequence[Geometry]) -> Geometry:
    """Where edges all but coincide, GEOS may fill a hole or lose a part. On a grid it cannot."""
    extent = abs(shapely.total_bounds(shapes)).max()
    return shapely.union_all(shapes, grid_size=2.0 ** (math.ceil(math.log2(extent)) - 36))


def gathered(shapes: Sequence[Geometry]) -> Geometry:
    """As `union`, for areas that seldom touch, such as dashes and glyphs."""
    if len(shapes) < 2:
        return union(shapes)
    parts = shapely.get_parts(shapes)
    together = cast(Geometry, shapely.multipolygons(parts[~shapely.is_empty(parts)]))
    if together is None:
        return EMPTY
    return together if together.is_valid else _union_on_grid(shapes)


def box_of(shape: Geometry) -> Box | None:
    return None if shape.is_empty else Box(*shape.bounds)


def local_fill(path: Path, rule: FillRule, tolerance: float) -> Geometry:
    return path._memo(("fill", rule, tolerance), lambda _: _fill(path.flattened(tolerance), rule))


def fill_region(path: Path, rule: FillRule, matrix: Affine, pixels: float = TOLERANCE) -> Geometry:
    return areas(moved(local_fill(path, rule, local_tolerance(matrix, pixels)), matrix))


def _fill_bounds(path: Path, rule: FillRule, matrix: Affine) -> Box | None:
    outer = path.bounds(matrix)
    if path._solid or outer is None or path._memo(("solid", rule), lambda _: _is_solid(path, rule)):
        return outer
    # A spike without area, or contours that cancel, can leave the fill short of the outline.
    inner = box_of(fill_region(path, rule, matrix))
    return outer if inner and inner.grown(TOLERANCE).covers(outer) else inner


def _is_solid(path: Path, rule: FillRule) -> bool:
    """Whether its control points prove that it has no spike, and no contours that cancel."""
    loops = [(start, *chain.from_iterable(segments)) for start, segments, _ in path.contours]
    if min(map(len, map(set, loops))) < 3:
        return False
    rings = _rings(loops)
    if not np.all(shapely.is_simple(rings)):
        return False
    if len(rings) == 1 or (rule == "nonzero" and len(set(shapely.is_ccw(rings))) == 1):
        return True
    return bool(shapely.is_simple(shapely.multilinestrings(rings)))


def _rings(loops: Sequence[Sequence[Point]]) -> Shapes:
    owners = np.repeat(range(len(loops)), [*map(len, loops)])
    return np.asarray(shapely.linearrings(_points(loops), indices=owners))


def half_reach(path: Path, stroke: Stroke) -> float:
    """The farthest that ink lies from a path, which has no mitres if it has no corners."""
    return stroke.width / 2 if path._smooth else stroke.reach


def _swept(path: Path, stroke: Stroke) -> bool:
    """Whether the ink is the path swept by a round pen."""
    if stroke.dash or not (path._smooth or stroke.join == "round"):
        return False
    return stroke.cap == "round" or all(len(c.segments) > 1 and c.closed for c in path.contours)


def local_stroke(path: Path, stroke: Stroke, tolerance: float) -> Geometry:
    def make(path: Path) -> Geometry:
        if path._is_straight_line and not stroke.dash and (corners := _plain_corners(path, stroke)):
            return areas(_polygon(_points((corners,))))
        if path.contours and tolerance > stroke.width / 100 and _swept(path, stroke):
            # GEOS is quicker, but simplifies what it buffers by a hundredth of the distance.
            steps = math.ceil(math.sqrt(stroke.width / 2 / tolerance))
            lines = [shapely.linestrings(line) for line in path.flattened(tolerance / 2)]
            # One at a time: given lines that all but coincide, it may fill the holes between them.
            return union(line.buffer(stroke.width / 2, steps + 1) for line in lines)
        outline = stroking.outline(path, stroke, tolerance)
        if len(pieces := _polygons(outline)) > len(outline):  # a tight turn's fan of slivers
            return areas(_union_on_grid(pieces))
        return areas(gathered(pieces) if stroke.dash else union(pieces))

    return path._memo(("stroke", stroke._form, tolerance), make)


def stroke_pieces(path: Path, stroke: Stroke, tolerance: float) -> list[Geometry]:
    """Valid polygons that may overlap, and together are a stroke."""
    return _polygons(stroking.outline(path, stroke, tolerance))


def _polygons(pieces: Sequence[stroking.Piece]) -> list[Geometry]:
    if not pieces:
        return []
    polygons = np.asarray(shapely.polygons(_rings([piece.ring for piece in pieces])))
    found = zip(pieces, polygons, shapely.is_valid(polygons), strict=True)
    mended = ([whole] if valid else _mended(piece, whole) for piece, whole, valid in found)
    return [*chain.from_iterable(mended)]


def local_ink(path: Path, rule: FillRule | None, pen: Stroke | None, tolerance: float) -> Geometry:
    """A fill and a stroke together. Without `rule`, no fill."""
    fill = local_fill(path, rule, tolerance) if rule else EMPTY
    if not pen:
        return fill
    line = local_stroke(path, pen, tolerance)
    key = "ink", rule, pen._form, tolerance
    return path._memo(key, lambda _: union((fill, line))) if rule else line


def stroke_region(
    path: Path, stroke: Stroke, matrix: Affine, pixels: float = TOLERANCE
) -> Geometry:
    return areas(moved(local_stroke(path, stroke, local_tolerance(matrix, pixels)), matrix))


def stroke_bounds(path: Path, stroke: Stroke, matrix: Affine) -> Box | None:
    if _swept(path, stroke):  # the transform makes the pen an ellipse
        box, half = path.bounds(matrix), stroke.width / 2
        a, b, c, d, _, _ = matrix
        return box and box.grown(half * math.hypot(a, c), half * math.hypot(b, d))
    if not stroke.dash and (corners := _plain_corners(path, stroke)):
        return Box.around(matrix.map(corners))
    tolerance = local_tolerance(matrix)
    a, b, c, d, e, f = matrix
    if b or c:
        xs, ys = _rim(path, stroke, tolerance).T
        return _around(a * xs + c * ys + e, b * xs + d * ys + f)
    # Without rotation or shear, the same points stay extreme.
    key = "box", stroke._form, tolerance
    local = path._memo(key, lambda _: _around(*_rim(path, stroke, tolerance).T))
    return local and local.stretched(matrix)


def _is_frame(path: Path, pen: Stroke) -> bool:
    """Whether the ink is a band with square corners round a rectangle."""
    mitred = pen.join == "miter" and pen.miter_limit > 1.5 and not pen.dash
    return bool(mitred and path._rounded and not path._smooth)


def _plain_corners(path: Path, pen: Stroke) -> Sequence[Point]:
    """Those of a solid stroke round a rectangle or along separate lines; of any other, none."""
    half = pen.width / 2
    if path._rounded and _is_frame(path, pen):
        return path._rounded.core.grown(half).corners
    corners: list[Point] = []
    for (x0, y0), segments, closed in path.contours:
        if closed or pen.cap == "round" or len(segments) != 1 or len(segments[0]) != 1:
            return ()
        x1, y1 = segments[0][0]
        if not (length := math.hypot(x1 - x0, y1 - y0)):
            return ()
        dx, dy = (x1 - x0) / length * half, (y1 - y0) / length * half
        if pen.cap == "square":
            x0, y0, x1, y1 = x0 - dx, y0 - dy, x1 + dx, y1 + dy
        corners += (x0 + dy, y0 - dx), (x0 - dy, y0 + dx), (x1 - dy, y1 + dx), (x1 + dy, y1 - dx)
    return corners


def _around(xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Box | None:
    return Box(*map(float, (xs.min(), ys.min(), xs.max(), ys.max()))) if len(xs) else None


def ink_corners(
    path: Path, rule: FillRule | None, stroke: Stroke | None, matrix: Affine
) -> NDArray[np.float64]:
    """Local points whose convex hull is that of a fill and a stroke. Without `rule`, no fill."""
    tolerance = local_tolerance(matrix, 5 * TOLERANCE)
    if stroke and _swept(path, stroke):
        line = path._memo(("points", tolerance), lambda _: _points(path.flattened(tolerance)))
        pen = stroke.width / 2 * _circle(math.ceil(2.3 * math.sqrt(stroke.width / 2 / tolerance)))
        return (line[:, None] + pen).reshape(-1, 2)

    def make(path: Path) -> NDArray[np.float64]:
        parts = [_rim(path, stroke, tolerance) if stroke else _points(())]
        if rule and path._solid:
            parts.append(_points(path.flattened(tolerance)))
        elif rule:
            parts.append(shapely.get_coordinates(local_fill(path, rule, tolerance)))
        return np.concatenate(parts)

    return path._memo(("corners", rule, stroke and stroke._form, tolerance), make)


def _points(lines: Iterable[Iterable[Point]]) -> NDArray[np.float64]:
    return np.fromiter(chain.from_iterable(chain.from_iterable(lines)), np.float64).reshape(-1, 2)


@lru_cache(maxsize=64)
def _circle(corners: int) -> NDArray[np.float64]:
    return _points([(direction(360 * i / corners) for i in range(corners))])


def _rim(path: Path, stroke: Stroke, tolerance: float) -> NDArray[np.float64]:
    """The corners of a stroke's polygons. An array takes a seventh of the memory of tuples."""
    return path._memo(
        ("rim", stroke._form, tolerance),
        lambda _: _points(piece.ring for piece in stroking.outline(path, stroke, tolerance)),
    )


def _polygon(ring: NDArray[np.float64]) -> Geometry:
    """In a fraction of the time that its constructor takes."""
    return cast(Geometry, shapely.polygons(ring))


def _mended(piece: stroking.Piece, whole: Geometry) -> list[Geometry]:
    if not piece.ribbon:
        return [areas(whole)]
    ring = np.array(piece.ring)
    half = len(ring) // 2
    left, right = ring[1:half], ring[:half:-1]
    if len(left) > 3 and math.dist(ring[0], ring[half]) + math.dist(left[0], left[-1]) < 1e-9:
        # It closes on itself, as round a circle. The inner side must not have turned inside out.
        outer, inner = sorted((left[:-1], right[:-1]), key=lambda side: -shapely.Polygon(side).area)
        forward = np.sum(np.diff(outer, axis=0) * np.diff(inner, axis=0), axis=1).min() > 0
        if forward and (band := shapely.Polygon(outer, [inner])).is_valid:
            return [band]
    # The ribbon crosses itself, or turns tighter than its width: take it a step at a time.
    middle = (left + right) / 2
    middle[0], middle[-1] = ring[0], ring[half]
    steps = [
        np.stack([middle[:-1], side[:-1], side[1:], middle[1:]], axis=1) for side in (left, right)
    ]
    quads = np.asarray(shapely.polygons(np.concatenate(steps)))
    return [q if ok else areas(q) for q, ok in zip(quads, shapely.is_valid(quads), strict=True)]


def _fill(rings: list[list[Point]], rule: FillRule) -> Geometry:
    loops = [_points((ring, ring[:1])) for ring in rings if len(ring) > 2]
    if not loops:
        return EMPTY
    if len(loops) == 1 and (simple := _polygon(loops[0])).is_valid:
        return simple
    # Cut the plane along every edge, then keep the faces that the rule fills.
    edges = shapely.union_all([shapely.LineString(loop) for loop in loops])
    lows, highs = (np.array([end(loop, axis=0) for loop in loops]) for end in (np.min, np.max))
    kept = []
    for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(edges))):
        if face.area <= 1e-12 * face.length**2:  # rounding opens such slivers between equal edges
            continue
        inside = _well_inside(face)
        around = [
            loops[i] for i in np.flatnonzero(((lows < inside) & (inside < highs)).all(axis=1))
        ]
        x0, y0 = (np.concatenate([loop[:-1] for loop in around or loops]) - inside).T
        x1, y1 = (np.concatenate([loop[1:] for loop in around or loops]) - inside).T
        side = x0 * y1 - x1 * y0
        winding = np.sum((y0 <= 0) & (y1 > 0) & (side > 0)) - np.sum(
            (y0 > 0) & (y1 <= 0) & (side < 0)
        )
        if winding % 2 if rule == "evenodd" else winding:
            kept.append(face)
    return union(kept)


def _well_inside(face: shapely.Polygon) -> NDArray[np.float64]:
    """Where an outline doubles back, a face may have a sliver that winds otherwise."""
    point = face.point_on_surface()
    if face.boundary.distance(point) > 1e-9 * face.length:
        return np.array(point.coords[0])
    return np.array(shapely.maximum_inscribed_circle(face).coords[0])
