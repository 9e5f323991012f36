"""Follows painted wires into nets. Ends that meet and junction dots connect; crossings do not."""

import math
from collections.abc import Iterable

import shapely

from scenegraph import Point
from scenes.reading.sight import Sight, Unreadable, only

_TOUCH = 0.5  # px between middle lines that meet, or between a wire's end and a part's ink
_ARM = 2  # px from a point, at which the wires that leave it are counted
_MOST_HIDDEN = 20  # px of a wire that may lie under one thing, such as a dot or a terminal


class Nets:
    """The sets of wires that are connected. A net is a number, equal for the wires of one set.

    `wires` holds "lines" and perhaps "dots". `ends` gives the net at each point where a wire stops.
    """

    def __init__(self, wires: Sight) -> None:
        lines = wires.one("lines")
        self._pieces = [shapely.LineString(corners) for corners in lines.outlines]
        self._nets: list[int] = [*range(len(self._pieces))]
        hidden = shapely.difference(self._pieces, lines.shape.buffer(_TOUCH))
        for stretch in shapely.get_parts(hidden):
            if stretch.length > _MOST_HIDDEN:
                raise Unreadable(f"a wire is hidden at {_place(stretch.coords[0])}")
        dots = [dot.center for group in wires.all("dots") for dot in group.marks]
        for dot in dots:
            if self._arms(dot) < 3:
                raise Unreadable(f"the dot at {_place(dot)} is not on a junction")
            self._join(dot)
        stops = []
        for end in {corners[i] for corners in lines.outlines for i in (0, -1)}:
            arms = self._arms(end)
            if arms > 2 and not any(math.dist(end, dot) < _TOUCH for dot in dots):
                raise Unreadable(f"the junction at {_place(end)} has no dot")
            self._join(end)
            if arms == 1:
                stops.append((round(end[0], 3), round(end[1], 3)))
        self.ends = {end: self.at(end) for end in sorted(stops, key=lambda end: end[::-1])}

    def at(self, point: Point, reach: float = _TOUCH) -> int:
        """The one net that passes within `reach` of a point."""
        nets = {self._nets[i] for i in self._near(point, reach)}
        return only(nets, f"net at {_place(point)}")

    def touching(self, part: Sight) -> dict[Point, int]:
        """The `ends` that touch a part's ink, from the top and then from the left."""
        near = part.shape.buffer(_TOUCH)
        return {end: net for end, net in self.ends.items() if shapely.contains_xy(near, *end)}

    def check_ends(self, parts: Iterable[Sight]) -> None:
        """Every wire that stops must stop at one of some parts."""
        for end in set(self.ends).difference(*map(self.touching, parts)):
            raise Unreadable(f"the wire that ends at {_place(end)} leads to nothing")

    def _near(self, point: Point, reach: float = _TOUCH) -> list[int]:
        gaps = shapely.distance(self._pieces, shapely.Point(point))
        return [i for i, gap in enumerate(gaps) if gap < reach]

    def _join(self, point: Point) -> None:
        joined = {self._nets[i] for i in self._near(point)}
        self._nets = [min(joined) if net in joined else net for net in self._nets]

    def _arms(self, point: Point) -> int:
        """In how many directions wire leads from a point. Wires that overlap count as one."""
        ring = shapely.Point(point).buffer(_ARM).exterior
        exits = shapely.intersection([self._pieces[i] for i in self._near(point)], ring)
        return int(shapely.get_num_geometries(shapely.union_all(shapely.buffer(exits, _TOUCH))))


def _place(point: Point) -> str:
    return "({:.0f}, {:.0f})".format(*point)
