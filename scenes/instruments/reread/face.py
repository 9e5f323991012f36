"""An instrument's face: its scales, its legends, and what may hide parts of them."""

import math
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenes.instruments.indication import Indication
from scenes.instruments.reread.legends import Unit, units_on
from scenes.instruments.reread.scales import Measure, Printed, graduated, printed_scale
from scenes.instruments.reread.ticks import row_of
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import Near

ACCURACY = 0.08  # of a division; readings are a tenth of one apart, or more
_COVERS = (
    *("pointer", "set_pointer", "hands", "hand", "index", "arms"),
    *("level", "levels", "seal", "overprint"),
)


class Face:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.units = sight, units_on(sight.without("toggle"))

    @cached_property
    def cover(self) -> Geometry:
        parts = (part.shape for kind in _COVERS for part in self.sight.all(kind))
        return shapely.union_all([*parts])

    @property
    def unit(self) -> Unit:
        """Of an instrument that has one. Its fullest legend counts."""
        only({unit.symbol for unit in self.units.values()}, "unit")
        return max(self.units.values(), key=lambda unit: unit.amount)

    def printed(self, scale: Sight, *, partly: bool = False, until: float = math.inf) -> Printed:
        """With `partly`, only a stretch of it shows. What lies right of `until` is ignored."""
        ticks, numerals = (
            [part for part in scale.all(kind) if part.center[0] < until]
            for kind in ("tick", "numeral")
        )
        row = row_of(ticks, self.cover)
        return printed_scale(row.trimmed() if partly else row, numerals, self.cover, partly=partly)

    def rows(self) -> list[Printed]:
        """Every row of numerals. One that has no ticks shares those of the nearest that has."""
        scales = [self.sight.one("scale"), *self.sight.all("other_scale")]
        partly = bool(self.sight.all("index"))
        ticked = {row: self.printed(row, partly=partly) for row in scales if row.all("tick")}
        return [
            ticked.get(scale)
            or printed_scale(ticked[scale.nearest(ticked)].ticks, scale.all("numeral"), self.cover)
            for scale in scales
        ]

    def hand(self, scale: str, hand: str) -> Measure:
        return graduated(self.printed(self.sight.one(scale))).under(self.sight.one(hand))

    def main_hand(self) -> Measure:
        """Where a legend says what a division is, the numerals count either those or the unit."""
        shown, division = self.hand("scale", "pointer"), self.unit.amount
        if division and shown.division not in (1, division):
            raise Unreadable("a dial's divisions are not what its legend says")
        return shown.times(division / shown.division) if division else shown


def indicated(shown: Measure, unit: str) -> Indication:
    reading = Near(float(shown.value), ACCURACY * float(shown.division))
    return Indication(reading, unit, shown.division, turn=shown.turn)
