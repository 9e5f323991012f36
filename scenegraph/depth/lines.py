"""Hidden-line removal: lines are cut wherever cover may begin, and each piece is judged whole."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from scenegraph.depth.arcs import Arc
from scenegraph.depth.bodies import Patch, entry
from scenegraph.depth.space import Array
from scenegraph.geometry.pen import Contour

Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]


class Strand(NamedTuple):
    """A line in a drawing, which cannot be hidden by the patches that it lies `on`.

    It is known to within `slack`. One that is `opaque` shows through translucent faces.
    """

    points: Array
    on: tuple[int, ...]
    slack: float
    opaque: bool
    arc: Arc | None = None

    def contour(self, first: float, last: float) -> Contour:
        """Its part between two places, which count its segments."""
        count = len(self.points) - 1
        if self.arc:
            return self.arc.part(first / count, last / count).contour
        points = [(x, y) for x, y, _ in self.points.tolist()]

        def at(place: float) -> tuple[float, float]:
            index = min(int(place), count - 1)
            (x0, y0), (x1, y1), share = points[index], points[index + 1], place - index
            return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

        between = points[int(first) + 1 : int(np.ceil(last))]
        return Contour(at(first), tuple((point,) for point in (*between, at(last))), False)


class Cover:
    """All the patches of a drawing, held so that many points are tested at once."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self.regions = np.array([patch.region for patch in patches], object)
        self.slacks = np.array([patch.slack for patch in patches])
        self.opaque = np.array([patch.is_opaque for patch in patches], bool)
        self.curved = np.array([not patch.is_flat for patch in patches], bool)
        self.surfaces = np.array([patch.surface for patch in patches]).reshape(-1, 4, 4)
        # A patch holds its own outline, or lines would show through where two of them meet.
        self.regions = shapely.buffer(self.regions, self.slacks, join_style="mitre")
        shapely.prepare(self.regions)
        self.tree = shapely.STRtree(self.regions)

    def hides(self, points: Array, on: Any, slack: Any, opaque: Any) -> Flags:
        """For points, each with two patches that it lies on (or −1), a slack and an opacity."""
        rows, patches = self.tree.query(shapely.points(points[:, :2]))
        able = (patches != on[rows, 0]) & (patches != on[rows, 1])
        able &= self.opaque[patches] | ~opaque[rows]
        rows, patches = rows[able], patches[able]
        (x, y, nearness), surfaces = points[rows].T, self.surfaces[patches]
        behind = entry(surfaces.transpose(1, 2, 0), x, y) > nearness + slack[rows]
        rows, patches, surfaces = rows[behind], patches[behind], surfaces[behind]
        # Near a silhouette, a point that is all but on a surface is far behind it as the eye looks.
        point = _homogeneous(points[rows])
        slope = np.einsum("nij,nj->ni", surfaces, point)
        gap = abs(np.einsum("ni,ni->n", slope, point)) / 2
        behind = (gap > slack[rows] * np.linalg.norm(slope[:, :3], axis=1)) | (slope[:, 2] < 0)
        rows, patches = rows[behind], patches[behind]
        hidden = np.zeros(len(points), bool)
        hidden[rows[shapely.intersects_xy(self.regions[patches], *points[rows, :2].T)]] = True
        return hidden

    def runs(self, strands: Sequence[Strand]) -> Iterator[tuple[int, float, float, bool]]:
        """Each stretch of each strand, as its number, its two ends, and whether it is hidden."""
        counts = np.array([len(strand.points) - 1 for strand in strands])
        starts = np.concatenate([strand.points[:-1] for strand in strands])
        steps = np.concatenate([strand.points[1:] for strand in strands]) - starts
        owners = np.repeat(np.arange(len(strands)), counts)
        on = np.array([(*strand.on, -1, -1)[:2] for strand in strands])
        slacks = np.array([strand.slack for strand in strands])
        opaque = np.array([strand.opaque for strand in strands])

        # A place is a segment's number and a share of the way along it.
        places = np.unique(np.concatenate([np.arange(len(starts) + 1), *self._cuts(starts, steps)]))
        middles = (places[:-1] + places[1:]) / 2
        segments = places[:-1].astype(int)
        points = starts[segments] + (middles - segments)[:, None] * steps[segments]
        owner = owners[segments]
        hidden = self.hides(points, on[owner], slacks[owner], opaque[owner])
        lengths = np.diff(places) * np.hypot(*steps[segments, :2].T)

        firsts = np.flatnonzero(np.diff(2 * owner + hidden, prepend=-1))
        long = np.add.reduceat(lengths, firsts) > 4 * slacks[owner[firsts]]
        lasts = np.append(firsts[1:], len(owner))[long]
        firsts = firsts[long]
        if not len(firsts):
            return iter(())
        # Those on either side of a speck are one run.
        change = np.flatnonzero(np.diff(2 * owner[firsts] + hidden[firsts], prepend=-1))
        firsts, lasts = firsts[change], lasts[np.append(change[1:], len(lasts)) - 1]
        offsets = (np.cumsum(counts) - counts)[owner[firsts]]
        columns = owner[firsts], places[firsts] - offsets, places[lasts] - offsets, hidden[firsts]
        return zip(*(column.tolist() for column in columns), strict=True)

    def _cuts(self, starts: Array, steps: Array) -> Iterator[Array]:
        """The places where segments pass through a surface, or cross a patch's outline."""
        segments = shapely.linestrings(np.stack([starts, starts + steps], axis=1)[..., :2])
        rows, patches = self.tree.query(segments)
        start, step, surfaces = _homogeneous(starts[rows]), steps[rows], self.surfaces[patches]
        slope = np.einsum("nij,nj->ni", surfaces, start)
        a = np.einsum("nij,ni,nj->n", surfaces[:, :3, :3], step, step)
        b, c = np.einsum("ni,ni->n", slope[:, :3], step), np.einsum("ni,ni->n", slope, start)
        with np.errstate(all="ignore"):
            half = -b - np.copysign(np.sqrt(b * b - a * c), b)
            found = [(rows, c / half), (rows, half / a)]

        rings = shapely.get_rings(shapely.get_parts(self.regions))
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        sides = np.stack([corners[:-1], corners[1:]], axis=1)[ring[:-1] == ring[1:]]
        rows, near = shapely.STRtree(shapely.linestrings(sides)).query(segments)
        (x, y), (dx, dy) = (sides[near, 0] - starts[rows, :2]).T, steps[rows, :2].T
        u, v = (sides[near, 1] - sides[near, 0]).T
        with np.errstate(all="ignore"):
            along, across = np.array([x * v - y * u, x * dy - y * dx]) / (dx * v - dy * u)
        crosses = (across >= -1e-9) & (across <= 1 + 1e-9)
        found.append((rows[crosses], along[crosses]))
        for rows, shares in found:
            within = (shares > 1e-5) & (shares < 1 - 1e-5)
            yield rows[within] + shares[within].round(5)


def _homogeneous(points: Array) -> Array:
    return np.column_stack([points, np.ones(len(points))])
