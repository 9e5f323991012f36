"""A display list on a canvas: finding placements by address and by point."""

from collections import defaultdict
from collections.abc import Iterator
from operator import not_
from typing import Any

import shapely

from scenegraph.geometry.affine import Box, Point
from scenegraph.geometry.paint import CLEAR, Color
from scenegraph.lazy import lazy
from scenegraph.limits import MAX_COORDINATE
from scenegraph.placing.address import AddressError, compile_pattern, nearest
from scenegraph.placing.display_list import DisplayList
from scenegraph.queries.placement import Placement

EVERYWHERE = Box(0, 0, 0, 0).grown(MAX_COORDINATE)


class Stage:
    """All of a scene but its pictures."""

    def __init__(self, display: DisplayList, canvas: Box, background: Color = CLEAR) -> None:
        self._display, self.canvas, self.background = display, canvas, background
        self._computed: defaultdict[int, dict[str, Any]] = defaultdict(dict)  # for placements
        self._selected: dict[str, list[int]] = {}  # rows, by pattern

    @staticmethod
    def _apart(display: DisplayList) -> Placement:
        """The root of what is not painted in place, such as a mask or a pattern's tile."""
        return Placement(Stage(display, EVERYWHERE), 0)

    def _placement(self, row: int) -> Placement:
        """The placement at an index, in painting order."""
        return Placement(self, row)

    @property
    def placements(self) -> list[Placement]:
        """Every placed node, named or not, in painting order."""
        return [self._placement(row) for row in range(len(self._display.nodes))]

    def __getitem__(self, address: str) -> Placement:
        """The placement at an address, or the only one that a pattern selects."""
        if address in self._display.named:
            return self._placement(self._display.named[address])
        found = self.select(address)
        if len(found) > 1:
            some = ", ".join(repr(placement.address) for placement in found[:3])
            raise AddressError(f"{address!r} selects {len(found)} nodes, such as {some}")
        if not found:
            raise AddressError(f"no node at {address!r}; {nearest(address, self._display.named)}")
        return found[0]

    def __contains__(self, address: str) -> bool:
        return bool(self.select(address))

    def __iter__(self) -> Iterator[str]:
        """Every address, in painting order."""
        return iter(self._display.named)

    def select(self, pattern: str) -> list[Placement]:
        """The named placements that match, in painting order.

        `*` stands for any characters within a name, and `**` for any number of names.
        """
        if (rows := self._selected.get(pattern)) is None:
            rows = self._selected[pattern] = self._matching(pattern)
        return [*map(self._placement, rows)]

    def _matching(self, pattern: str) -> list[int]:
        above, slash, name = pattern.rpartition("/")
        stem, bracket, _ = name.partition("[")
        rows = self._display.named
        if name == "**":
            matches = compile_pattern(pattern).fullmatch
            return [row for address, row in rows.items() if matches(address + "/")]
        # Whole patterns are too many to compile and slow to match, but their heads are few.
        head = compile_pattern(above).fullmatch if slash else not_
        if "*" not in name:
            return [
                rows[address]
                for address in self._by_name.get(name, ())
                if head(address[: -len(name)])
            ]
        candidates = self._by_name.get(f"{stem}[*", ()) if bracket and "*" not in stem else rows
        tail, found, last, wanted = compile_pattern(name).fullmatch, [], None, False
        for address in candidates:
            parent = address[: (cut := address.rfind("/") + 1)]
            if parent != last:  # siblings come together
                last, wanted = parent, bool(head(parent))
            if wanted and tail(address[cut:] + "/"):
                found.append(rows[address])
        return found

    @lazy
    def _by_name(self) -> dict[str, list[str]]:
        """Addresses by their last name, and those that end in `stem[key]` also under "stem[*"."""
        groups = defaultdict(list)
        for address in self._display.named:
            groups[name := address.rpartition("/")[2]].append(address)
            if "[" in name:
                groups[name.partition("[")[0] + "[*"].append(address)
        return groups

    def leaves_near(self, box: Box) -> list[Placement]:
        """The leaves whose ink may touch a box, in painting order."""
        return [self._placement(index) for index in self._display.index.touching(box)]

    def hit(self, point: Point) -> Placement | None:
        """The topmost leaf with ink at a point. If unnamed, it has an ancestor's address."""
        return next(self._hits(point), None)

    def hits(self, point: Point) -> list[Placement]:
        """Every leaf with ink at a point of the canvas, topmost first."""
        return list(self._hits(point))

    def _hits(self, point: Point) -> Iterator[Placement]:
        spot = Box(*point, *point)
        for leaf in reversed(self.leaves_near(spot) if self.canvas.covers(spot) else []):
            if shapely.intersects_xy(leaf.shape(), *point):
                yield leaf
