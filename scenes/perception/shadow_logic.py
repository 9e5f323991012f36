"""Proves which objects cast a shadow.

Where the edges of two objects meet, the shadow has a notch, so an arc of its edge with no notch
belongs to one object. Every other object is slid along that arc. If none can lie on it, within the
shadow and with much of its edge showing, the one that made it must be in the heap. When that holds
for each, no other set of as many objects casts the shadow.
"""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from scenes.perception.icons import RADIUS, Icon, Motif, Points, outline

LEAST_EDGE = 0.4  # the share of an edge's length that a reader is to find in the open
_GAP = 0.06 * RADIUS  # between the points of an arc
_SHORTEST = 12  # points of an arc that is tried
_SLIDES = 3  # places tried within each gap, when an arc is slid along another object
_FIT = 0.012 * RADIUS  # the root mean square distance within which two arcs are alike
_SLACK = 0.04 * RADIUS  # by which an object may miss the shadow's edge unnoticed
_NOTCH = math.radians(25)


@cache
def edge_of(kind: str) -> shapely.Polygon:
    """The outermost contour of an object's drawing."""
    contours = map(shapely.Polygon, outline(kind, False).flattened(0.3))
    return shapely.orient_polygons(max(contours, key=lambda contour: contour.area))


def covered(icon: Icon, points: Points) -> NDArray[np.bool_]:
    local = (points - complex(*icon.place)) * cmath.rect(1, -math.radians(icon.turn))
    across = -local.real if icon.motif.mirrored else local.real
    return np.asarray(shapely.contains_xy(edge_of(icon.motif.kind), across, local.imag))


@cache
def _rim(motif: Motif) -> Points:
    """Points at even distances round an edge, which runs the same way for a mirror image."""
    ring = edge_of(motif.kind).exterior
    along = np.linspace(0, ring.length, _SLIDES * round(ring.length / _GAP), endpoint=False)
    points = shapely.get_coordinates(shapely.line_interpolate_point(ring, along))
    return np.asarray(points[::-1] @ (-1, 1j) if motif.mirrored else points @ (1, 1j))


def _runs(ring: NDArray[Any], length: int, step: int = 1) -> NDArray[Any]:
    """A row for each place round a ring: so many values from there on, `step` apart."""
    return ring[(np.arange(len(ring))[:, None] + step * np.arange(length)) % len(ring)]


def _centred(arcs: Points) -> Points:
    return np.asarray(arcs - arcs.mean(axis=-1, keepdims=True))


def _alike(arcs: Points, others: Points) -> NDArray[np.bool_]:
    """Which of some centred arcs, by row, can be turned to lie on which others."""
    sizes = (abs(arcs) ** 2).sum(axis=1)[:, None] + (abs(others) ** 2).sum(axis=1)
    return np.asarray(sizes - 2 * abs(arcs @ others.conj().T) < arcs.shape[1] * _FIT**2)


@cache
def _short_arcs(motif: Motif) -> Points:
    return _centred(_runs(_rim(motif), _SHORTEST, _SLIDES))


@cache
def _shared(motif: Motif, rival: Motif) -> NDArray[np.bool_]:
    """Which short arcs of one object fit somewhere on another."""
    return np.asarray(_alike(_short_arcs(motif)[::_SLIDES], _short_arcs(rival)).any(axis=1))


@cache
def _smooth(motif: Motif) -> NDArray[np.bool_]:
    """Which short arcs have no notch of their own."""
    steps = np.roll(_rim(motif), -1) - _rim(motif)
    bends = np.angle(np.roll(steps, -1) / steps)
    return np.asarray(_runs(bends > -_NOTCH, _SLIDES * (_SHORTEST - 1))[::_SLIDES].all(axis=1))


def _open_arcs(motif: Motif, hidden: NDArray[np.bool_]) -> list[list[int]]:
    """Those in the open with no notch, longest first, each as the short arcs that make it up."""
    usable = _smooth(motif) & ~_runs(hidden, _SHORTEST).any(axis=1)
    starts = np.roll(np.arange(len(usable)), -usable.argmin()).tolist()
    runs = ([*run] for is_usable, run in groupby(starts, usable.__getitem__) if is_usable)
    return sorted(runs, key=len, reverse=True)


def _can_make(rival: Motif, arc: Points, room: Geometry, core: Geometry) -> bool:
    """Whether an object can lie along an arc, within `room` and with much of it outside `core`."""
    rim, wanted = _rim(rival), _centred(arc)
    runs = _runs(rim, len(arc), _SLIDES)
    runs = runs[_alike(wanted[None], _centred(runs))[0]]
    turns = np.exp(1j * np.angle(runs.conj() @ wanted))
    laid = (rim[:: 4 * _SLIDES] - runs.mean(axis=1)[:, None]) * turns[:, None] + arc.mean()
    laid = laid[shapely.contains_xy(room, laid.real, laid.imag).all(axis=1)]
    sunk = shapely.contains_xy(core, laid.real, laid.imag).mean(axis=1)
    return bool((sunk <= 1 - LEAST_EDGE).any())


def forced(heap: Sequence[Icon], offered: Collection[Motif]) -> Iterator[bool]:
    """For each icon, whether some of the shadow's edge can be made by no other that is offered."""
    rims = [
        _rim(motif)[::_SLIDES] * cmath.rect(1, math.radians(turn)) + complex(*place)
        for motif, place, turn, _ in heap
    ]
    shadow = shapely.union_all([shapely.Polygon(np.c_[rim.real, rim.imag]) for rim in rims])
    shapely.prepare(bounds := shapely.buffer(shadow.simplify(0.5), (_SLACK, -_SLACK), quad_segs=2))

    def is_telling(motif: Motif, rim: Points, starts: list[int]) -> bool:
        arc = np.resize(np.roll(rim, -starts[0]), len(starts) + _SHORTEST - 1)
        rivals = (
            other for other in offered if other != motif and _shared(motif, other)[starts].all()
        )
        return not any(_can_make(rival, arc, *bounds) for rival in rivals)

    for icon, rim in zip(heap, rims, strict=True):
        hidden = np.zeros(len(rim), bool)
        for other in heap:
            if other != icon and math.dist(other.place, icon.place) < 2 * RADIUS:
                hidden |= covered(other, rim)
        yield any(is_telling(icon.motif, rim, starts) for starts in _open_arcs(icon.motif, hidden))
