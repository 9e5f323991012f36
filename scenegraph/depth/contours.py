"""The region of the page in which a continuous function is positive."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.depth.space import Array
from scenegraph.geometry import regions
from scenegraph.geometry.path import Path

Field = Callable[[Array, Array], Array]

_CELLS = 96  # along a side of the box
_PROBES = np.linspace(0, 1, 7)


def samples(shape: Geometry, margin: float) -> Array:
    """Points all over a shape, and along its outline at a margin."""
    if (core := shape.buffer(-margin, join_style="mitre")).is_empty:
        return shapely.get_coordinates(shape.point_on_surface())
    x0, y0, x1, y1 = core.bounds
    grid = np.meshgrid(np.linspace(x0, x1, _CELLS // 2), np.linspace(y0, y1, _CELLS // 2))
    rim = shapely.get_coordinates(core.segmentize(max(x1 - x0, y1 - y0) / _CELLS))
    shapely.prepare(core)
    return np.concatenate([rim, np.stack(grid, axis=-1)[shapely.contains_xy(core, *grid)]])


def where_positive(field: Field, box: tuple[float, ...], *, straight: bool) -> Geometry:
    """Right within a box, and reaching a little past it. A `straight` field is a linear one."""
    x0, y0, x1, y1 = box
    if straight:
        return _half_plane(field, np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))
    # Marching squares, with a border that counts as negative so that every line closes.
    steps = np.arange(-2, _CELLS + 3) / _CELLS
    grid = np.stack(np.meshgrid(x0 + steps * (x1 - x0), y0 + steps * (y1 - y0)), axis=-1)
    inside = np.zeros(grid.shape[:2], bool)
    inside[1:-1, 1:-1] = field(grid[1, 1:-1, 0][None], grid[1:-1, 1, 1][:, None]) > 0
    if not inside.any():
        return regions.EMPTY
    if inside[1:-1, 1:-1].all():
        return shapely.MultiPoint([grid[0, 0], grid[-1, -1]]).envelope
    across, down = inside[:, :-1] != inside[:, 1:], inside[:-1] != inside[1:]
    starts = np.concatenate([grid[:, :-1][across], grid[:-1][down]])
    points, _ = _roots(field, starts, np.concatenate([grid[:, 1:][across], grid[1:][down]]))
    level, upright = np.full(across.shape, -1), np.full(down.shape, -1)
    level[across], upright[down] = np.split(np.arange(len(points)), [across.sum()])
    sides = np.stack([level[:-1], upright[:, 1:], level[1:], upright[:, :-1]], axis=-1)
    chords = shapely.multilinestrings(shapely.linestrings(points[sides[sides >= 0].reshape(-1, 2)]))
    loops = map(shapely.get_coordinates, shapely.get_parts(shapely.line_merge(chords)))
    path = Path.joined(Path.polygon(_refined(field, loop, box).tolist()) for loop in loops)
    shape = regions.local_fill(path, "evenodd", tolerance=1)
    return regions.areas(shape.simplify(1e-5 * max(x1 - x0, y1 - y0)))


def _half_plane(field: Field, corners: Array) -> Geometry:
    corners = corners + 0.05 * (corners - corners.mean(axis=0))
    values, ring = field(*corners.T), []
    for i in range(-1, 3):
        if values[i] > 0:
            ring.append(corners[i])
        if (values[i] > 0) != (values[i + 1] > 0):
            share = values[i] / (values[i] - values[i + 1])
            ring.append(corners[i] + share * (corners[i + 1] - corners[i]))
    return regions.areas(shapely.Polygon(ring))


def _roots(field: Field, starts: Array, ends: Array) -> tuple[Array, NDArray[np.bool_]]:
    """Where the sign changes along each line, or else its middle; and whether it does change."""
    rows, low, step = np.arange(len(starts)), starts, ends - starts
    for _ in range(3):
        values = field(*(low[:, i, None] + _PROBES * step[:, i, None] for i in (0, 1)))
        changes = np.diff(values > 0, axis=1)
        first, step = changes.argmax(axis=1), step / (len(_PROBES) - 1)
        low = low + first[:, None] * step
    before, after, found = values[rows, first], values[rows, first + 1], changes[rows, first]
    with np.errstate(all="ignore"):
        shares = np.nan_to_num(before / (before - after)).clip(0.001, 0.999)
    return np.where(found[:, None], low + shares[:, None] * step, (starts + ends) / 2), found


def _refined(field: Field, ring: Array, box: tuple[float, ...]) -> Array:
    """With more corners where its chords stray from the curve, as they do at sharp turns."""
    least = 5e-5 * max(box[2] - box[0], box[3] - box[1])
    rows = np.arange(len(ring) - 1)
    for _ in range(6):
        middles, chords = (ring[rows] + ring[rows + 1]) / 2, ring[rows + 1] - ring[rows]
        reach = chords[:, ::-1] * (0.5, -0.5)
        points, found = _roots(field, middles - reach, middles + reach)
        if not (strays := found & (np.hypot(*(points - middles).T) > least)).any():
            break
        ring = np.insert(ring, rows[strays] + 1, points[strays], axis=0)
        first = rows[strays] + np.arange(strays.sum())
        rows = np.column_stack([first, first + 1]).ravel()
    return ring
