"""Where wheels may lie in a train. Lengths are in modules."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scenegraph import Box, Point, polar

LINKS = ("mesh", "shaft", "belt", "crossed belt")
STEP = 12  # the least by which two sizes on one shaft differ, to leave the rear one's face in view
_GAP = 2.5  # between wheels that do not touch
_NOTE = 8.5  # the radius of the room kept for the driver's arrow and speed


class Wheel(NamedTuple):
    """`size` is the pitch diameter, and so a gear's number of teeth.

    Every wheel but the first is turned by the earlier one at index `source`, through a `link`.
    """

    size: int
    center: Point = (0, 0)
    source: int = 0
    link: str = "mesh"
    pulley: bool = False

    @property
    def reach(self) -> float:
        """The radius to the tips of its teeth, or the outside of its belt."""
        return self.size / 2 + 1


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def beyond(wheel: Wheel, away_from: Point, distance: float) -> Point:
    x, y = polar(distance, heading(away_from, wheel.center))
    return wheel.center[0] + x, wheel.center[1] + y


def _note(wheels: Sequence[Wheel]) -> Point:
    """The middle of the room beside the driver, on the side away from the second wheel."""
    return beyond(wheels[0], wheels[1].center, wheels[0].reach + _NOTE)


def _off_belt(point: Point, one: Wheel, two: Wheel) -> float:
    """How far a point is from a belt's straight runs, or a little less, if it is beside them."""
    a, b, p = (complex(*place) for place in (one.center, two.center, point))
    share = (p - a) / (b - a)  # of the span: along it, and across it
    aside = abs(share.imag * (b - a)) - max(one.reach, two.reach)
    return aside if 0 < share.real < 1 else math.inf


def extent(wheels: Sequence[Wheel]) -> Box:
    discs = [(*wheel.center, wheel.reach) for wheel in wheels] + [(*_note(wheels), _NOTE)]
    x0, y0, x1, y1 = zip(*((x - r, y - r, x + r, y + r) for x, y, r in discs), strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


def misfit(wheels: Sequence[Wheel]) -> str | None:
    """Why the last of two or more wheels cannot join those before it, if it cannot."""
    *earlier, new = wheels
    if new.link not in LINKS or not 0 <= new.source < len(earlier):
        return f"needs an earlier wheel as its source, and one of the links {LINKS}"
    source = earlier[new.source]
    apart, belted = math.dist(new.center, source.center), "belt" in new.link
    if new.link == "shaft":
        rear = max(new, source)
        if apart or abs(new.size - source.size) < STEP or rear.pulley or source.link == "shaft":
            return f"must be concentric with one other, the larger a gear by {STEP} or more"
    elif not new.pulley == source.pulley == belted:
        return "must be a pulley belted to a pulley, or a gear that meshes with a gear"
    elif not belted and abs(apart - (new.size + source.size) / 2) > 0.01:
        return "is not at the distance at which it meshes"
    if len(wheels) == 2 and new.link == "shaft":
        return "cannot share the driver's shaft"
    if math.dist(new.center, _note(wheels)) < new.reach + _NOTE:
        return "leaves no room for the driver's arrow"
    near = (i for i in range(len(earlier)) if _clearance(new, earlier, i) < _GAP)
    return next((f"or its belt comes too near wheel {i}" for i in near), None)


def _clearance(new: Wheel, earlier: Sequence[Wheel], index: int) -> float:
    """The gap between a new wheel and an earlier one, belts included, where they must have one."""
    other, source = earlier[index], earlier[new.source]
    distance, on_source = math.dist(new.center, other.center), other.center == source.center
    if new.link == "shaft" and (on_source or new.size < source.size):
        return math.inf  # it is within the outline of its source, or behind it
    if new.link == "mesh" and index == new.source:
        return math.inf
    # What meshes with the front gear of a pair overlaps the rear one, which must clear its shaft.
    if new.link == "mesh" and on_source and other.size > source.size:
        return distance - other.reach
    if new.link == "shaft" and source.link == "mesh" and index == source.source:
        return distance - new.reach
    gaps = [distance - new.reach - other.reach]
    if "belt" in new.link and not on_source:
        gaps.append(_off_belt(other.center, new, source) - other.reach)
    if "belt" in other.link and new.center not in (other.center, earlier[other.source].center):
        gaps.append(_off_belt(new.center, other, earlier[other.source]) - new.reach)
    return min(gaps)
