"""Loose boxes round a scene's leaves, for skipping those that cannot matter."""

import math
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import repeat
from operator import iconcat
from typing import Protocol

import numpy as np
import shapely
from numpy.typing import NDArray

from scenegraph.geometry.affine import Affine, Box
from scenegraph.lazy import lazy
from scenegraph.limits import MAX_COORDINATE
from scenegraph.nodes.base import Group, Leaf, Node

Rows = tuple[int, ...]

_SCAN_LIMIT = 1024  # placements; up to here, comparing every box is quicker than a tree
_FAR = f"reaches beyond ±{MAX_COORDINATE:,.0f} px"
_FLAT = "has transforms that together are singular or not finite"
_TOUCH = 1e-9  # px
_NOWHERE = (math.nan,) * 4
_SIGNS = np.array([[1], [1], [-1], [-1]], np.float64)


class Columns(Protocol):
    """What the index reads of a display list."""

    nodes: list[Node]
    affines: list[Affine]
    addresses: list[str]
    ends: list[int]
    clips: list[Rows]


class SpatialIndex:
    """Placements are known by their row in the tree. One that paints nothing has a box of NaN."""

    def __init__(self, tree: Columns, masks: Mapping[int, Box | None], soft: Sequence[int]) -> None:
        """`masks` has a loose box for each masked row, and the `soft` rows paint past their ink."""
        self._ends = tree.ends
        reaches = [
            (node.reach if isinstance(node, Leaf) else None) or _NOWHERE for node in tree.nodes
        ]
        a, b, c, d, e, f = matrices = _columns(tree.affines, 6)
        local = _columns(reaches, 4)
        with np.errstate(all="ignore"):
            det = a * d - b * c
            sound = np.isfinite(det + e + f) & (abs(det) >= 1e-100)
            # What each side of a local box adds to x and to y.
            (left, right), (top, bottom) = (
                local[::2, None] * matrices[:2],
                local[1::2, None] * matrices[2:4],
            )
            low = np.minimum(left, right) + np.minimum(top, bottom) + matrices[4:]
            high = np.maximum(left, right) + np.maximum(top, bottom) + matrices[4:]
        self.unclipped = boxes = np.concatenate([low, high])
        self.extents: NDArray[np.float64] = abs(boxes).max(axis=0)  # from the origin, unclipped
        for faulty, fault in ((~sound, _FLAT), (self.extents > MAX_COORDINATE, _FAR)):
            for row in faulty.nonzero()[0].tolist():
                name = type(tree.nodes[row]).__name__
                raise ValueError(f"the {name} at {tree.addresses[row]!r} {fault}")
        # With the far sides negated, intersecting is a maximum and overlapping is one comparison.
        self._signed = signed = boxes * _SIGNS
        # For each leaf, the groups whose clips may cut it. Most lie well inside their clips.
        self.cutting: list[Rows] = [()] * len(tree.nodes)
        for row in (clipping := sorted({clips[-1] for clips in tree.clips if clips})):
            pair = (masks[row], None) if row in masks else _clip_boxes(tree, row)
            window, core = np.array([box or _NOWHERE for box in pair], float)[:, :, None] * _SIGNS
            under = signed[:, row : tree.ends[row]]
            for leaf in np.flatnonzero(~(under >= core).all(axis=0)).tolist():
                self.cutting[row + leaf] += (row,)
            sharp = np.ones(under.shape[1], bool)
            for inner in (inner for inner in soft if row < inner < tree.ends[row]):
                sharp[inner - row : tree.ends[inner] - row] = False
            np.maximum(under, window, out=under, where=sharp)
        if clipping:
            # What only touches its clip has no ink, though rounding would paint a trace of it.
            least = np.where([*map(bool, self.cutting)], _TOUCH, 0)
            signed[:, (signed[:2] + signed[2:] > -least).any(axis=0)] = math.nan

    @lazy
    def boxes(self) -> NDArray[np.float64]:
        """Four rows, x0, y0, x1 and y1, with a column for each placement."""
        return np.asarray(self._signed * _SIGNS)

    def touching(self, box: Box) -> list[int]:
        """The leaves whose ink may touch a box, in painting order."""
        x0, y0, x1, y1 = box
        if len(self.extents) > _SCAN_LIMIT:
            return sorted(self._tree.query(shapely.box(x0, y0, x1, y1)).tolist())
        limits = np.array((x1, y1, -x0, -y0), ndmin=2).T
        found: list[int] = np.logical_and.reduce(self._signed <= limits).nonzero()[0].tolist()
        return found

    def may_show(self, leaf: int) -> bool:
        """False when a leaf has no ink, or lies wholly outside a clip."""
        return self._inked[leaf]

    @lazy
    def _inked(self) -> list[bool]:
        inked: list[bool] = (~np.isnan(self._signed[0])).tolist()
        return inked

    def over(self, leaf: int, after: int, box: Sequence[float]) -> list[int]:
        """The leaves from a later row on whose ink may touch a box within a leaf's, in order."""
        if len(self.extents) > _SCAN_LIMIT:
            rows = self.touching(self.of(leaf))
        else:
            starts, neighbours = self._above
            rows = neighbours[starts[leaf] : starts[leaf + 1]]
        if not rows or rows[-1] < after:
            return []
        (left, top, right, bottom), boxes, found = box, self.leaf_boxes, []
        for row in rows:
            x0, y0, x1, y1 = boxes[row]
            if row >= after and x0 <= right and left <= x1 and y0 <= bottom and top <= y1:
                found.append(row)
        return found

    @lazy
    def leaf_boxes(self) -> list[list[float]]:
        """As `boxes`, with a row for each placement."""
        rows: list[list[float]] = self.boxes.T.tolist()
        return rows

    def at_points(self, points: NDArray[np.float64]) -> Iterator[tuple[int, int]]:
        """In order, pairs of a point's row and a leaf whose ink may touch that point."""
        if len(self.extents) > _SCAN_LIMIT:
            pairs = self._tree.query(shapely.points(points))
            return zip(*pairs[:, np.lexsort(pairs[::-1])].tolist(), strict=True)
        (x0, y0, x1, y1), (x, y) = self.boxes, points.T[:, :, None]
        inside = ((x0 <= x) & (y0 <= y) & (x <= x1) & (y <= y1)).ravel().nonzero()[0]
        return map(divmod, inside.tolist(), repeat(len(x0)))

    def of(self, row: int) -> Box:
        """A loose box round all the ink at or below a placement that has some."""
        if self._ends[row] == row + 1:
            return Box(*self.leaf_boxes[row])
        x0, y0, x1, y1 = np.fmin.reduce(self._signed[:, row : self._ends[row]], axis=1).tolist()
        return Box(x0, y0, -x1, -y1)

    @lazy
    def _above(self) -> tuple[list[int], list[int]]:
        """Where each row's later neighbours start in one list of them all, and that list."""
        rows = np.flatnonzero(self._inked)
        x0, y0, x1, y1 = self.boxes[:, rows]
        reaches = (x0[:, None] <= x1) & (y0[:, None] <= y1)
        lower, upper = np.divmod((reaches & reaches.T).ravel().nonzero()[0], len(rows) or 1)
        later = lower < upper
        starts = rows[lower[later]].searchsorted(np.arange(len(self.extents) + 1))
        return starts.tolist(), rows[upper[later]].tolist()

    @lazy
    def _tree(self) -> shapely.STRtree:
        with np.errstate(invalid="ignore"):
            return shapely.STRtree(np.ravel(shapely.box(*(self._signed * _SIGNS))))


def _columns(rows: Sequence[Iterable[float]], width: int) -> NDArray[np.float64]:
    flat = np.frombuffer(struct.pack(f"{width * len(rows)}d", *reduce(iconcat, rows, [])))
    return flat.reshape(-1, width).T.copy()


def _clip_boxes(tree: Columns, row: int) -> tuple[Box | None, Box | None]:
    """A box round a clip, and one inside it if most of the first is inside."""
    group, matrix = tree.nodes[row], tree.affines[row]
    assert isinstance(group, Group) and group.clip is not None
    window, core = group.clip.bounds(matrix), None
    if window and not (matrix.b or matrix.c):
        core = window.grown(-0.025 * min(window.width, window.height))
        local = core.stretched(matrix.inverse())
        if not (group.clip._winding(local.center, (local.width / 2, local.height / 2)) or 0) % 2:
            core = None
    return window, core
