"""Reads a caliper from the final pixels, where blur or light may have lost a fine tick."""

from scenes.parts.units import printed
from scenes.physics.caliper.exercises import UnmarkedCaliper
from scenes.physics.caliper.figure import Caliper, reading_of
from scenes.physics.caliper.reread import Reading
from scenes.reading.pixels import View
from scenes.reading.sight import Unreadable
from scenes.reading.vernier import VernierReader


def measure_caliper(view: View, caliper: Caliper) -> Reading:
    """An unmarked caliper's ticks are counted. Any other's must line up where its reading says."""
    reading = reading_of(caliper)
    if isinstance(caliper, UnmarkedCaliper):
        first, *_, last = (ends for _, ends in sorted(view.ticks(caliper.vernier_tick()).items()))
        (x0, y), (x1, _) = first[0], last[0]
        past, y = (-8, y - 17) if caliper.inverted else (8, y + 17)
        return reading._replace(divisions=len(view.marks((x0 - past, y), (x1 + past, y))) - 1)
    for closed, drawn in ((False, reading.shown), (True, reading.zero_error)):
        if drawn is not None:
            ticks = caliper.main_tick(closed=closed), caliper.vernier_tick(closed=closed)
            seen = VernierReader(*ticks, "mm").measure(view)
            if abs(seen - drawn) > reading.least_count / 2:
                raise Unreadable(f"the scales read {printed(seen)} mm, not {printed(drawn)} mm")
    return reading
