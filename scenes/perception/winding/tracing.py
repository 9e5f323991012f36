"""Follows painted curves: to their ends, past their marks and through their crossings."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Point
from scenes.reading.sight import Sight, Unreadable, only

_LEAST_ANGLE = 35  # degrees between two curves where they cross
_LEAST_APART = 12  # px between two crossings


class Crossing(NamedTuple):
    along: float  # how far along its own curve, in the curve's points
    other: int
    point: Point


def traced(sight: Sight) -> list[shapely.LineString]:
    return [shapely.LineString(line) for line in sight.one("strands").outlines]


def label_at(nodes: Sequence[Sight], point: Sequence[float]) -> str:
    """What is printed where a curve ends."""
    node = only((node for node in nodes if math.dist(node.center, point) < 4), "label at an end")
    return only(node.texts, f"text on {node}").text


def crossings(lines: Sequence[shapely.LineString | shapely.Point]) -> list[list[Crossing]]:
    """Those on each line, in order. Any that the eye could mistake is refused."""
    corners = [shapely.get_coordinates(line) for line in lines]
    owners = [(line, i) for line, points in enumerate(corners) for i in range(len(points) - 1)]
    ends = np.concatenate([np.stack([points[:-1], points[1:]], axis=1) for points in corners])
    pieces = np.asarray(shapely.linestrings(ends))
    found: list[list[Crossing]] = [[] for _ in lines]
    starts, stops = ends.view(complex)[:, :, 0].T
    ones, others = shapely.STRtree(pieces).query(pieces)
    joined = (ones == others) | (stops[ones] == starts[others]) | (stops[others] == starts[ones])
    ones, others = ones[~joined], others[~joined]
    met = shapely.intersects(pieces[ones], pieces[others])
    for one, other in zip(ones[met].tolist(), others[met].tolist(), strict=True):
        start, way = complex(starts[one]), complex(stops[one] - starts[one])
        tail, tip = (complex(end[other] - start) / way for end in (starts, stops))
        if abs(math.sin(cmath.phase(tip - tail))) < math.sin(math.radians(_LEAST_ANGLE)):
            raise Unreadable(f"two lines graze near ({start.real:.0f}, {start.imag:.0f})")
        share = (tail + (tip - tail) * tail.imag / (tail - tip).imag).real
        (line, piece), point = owners[one], start + share * way
        found[line].append(Crossing(piece + share, owners[other][0], (point.real, point.imag)))
    return [*map(_in_order, found)]


def _in_order(found: list[Crossing]) -> list[Crossing]:
    """A crossing at a corner of a line is found on both sides of that corner, and is kept once."""
    kept: list[Crossing] = []
    for crossing in sorted(found):
        if not kept or crossing.along - kept[-1].along > 0.01 or crossing.other != kept[-1].other:
            kept.append(crossing)
    for first, second in pairwise(kept):
        curl = second.along - first.along > 8  # which passes its one crossing twice running
        if math.dist(first.point, second.point) < _LEAST_APART and not curl:
            raise Unreadable(f"three lines meet near {first.point}")
    return kept
