"""Reads straight scales, and a plot's axes, from their ticks and printed numerals."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from scenegraph import Point
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.reading.sight import Sight, Unreadable, whole

_ASKEW = 0.75  # px by which a tick may be off its place on an even scale


@dataclass(frozen=True)
class Graduation:
    """An even scale `along` x (0) or y (1): its numerals from the least, and where they lie."""

    along: int
    numerals: tuple[Exact, ...]
    places: tuple[float, ...]

    def value(self, point: Point) -> float:
        """The value that a point is level with."""
        share = (point[self.along] - self.places[0]) / (self.places[-1] - self.places[0])
        return float(self.numerals[0] + share * (self.numerals[-1] - self.numerals[0]))

    def snapped(self, point: Point, unit: Exact, slack: float = 0.15) -> Exact:
        """The same, where it must be a multiple of a unit."""
        return exact(unit * whole(self.value(point) / unit, "a place on the scale", slack))

    def step(self, marks: Sequence[Point]) -> Exact:
        """What the gap between some evenly spaced marks is worth."""
        places = sorted({round(mark[self.along], 1) for mark in marks})
        gaps = [after - before for before, after in pairwise(places)]
        if not gaps or max(gaps) - min(gaps) > _ASKEW:
            raise Unreadable("the marks of a scale are not evenly spaced")
        gap = (places[-1] - places[0]) / len(gaps)
        count = whole(abs(self.places[-1] - self.places[0]) / gap, "a count of divisions")
        return exact(Fraction(self.numerals[-1] - self.numerals[0], count))


def graduation(ticks: Sequence[Sight], numerals: Sequence[Sight], along: int) -> Graduation:
    """Each numeral belongs to the tick that it is most nearly level with."""
    if not ticks or len(numerals) < 2:
        raise Unreadable("a scale needs ticks, and two numerals")
    places = [tick.center[along] for tick in ticks]
    marks = sorted(
        (exact(numeral.number), min(places, key=lambda place: abs(place - numeral.center[along])))
        for numeral in numerals
    )
    (low, start), (high, end) = marks[0], marks[-1]
    if low == high or start == end:
        raise Unreadable("a scale's numerals do not advance")
    for value, place in marks:
        if abs(start + (end - start) * (value - low) / (high - low) - place) > _ASKEW:
            raise Unreadable(f"the numerals {[str(value) for value, _ in marks]} are not even")
    return Graduation(along, *map(tuple, zip(*marks, strict=True)))


def numbered_axis(plot: Sight, name: str) -> tuple[Scale, Graduation]:
    """The scale of the "x" or "y" axis of some `Axes`, with the steps that its grid shows."""
    axis, along = plot.one(f"{name}_axis"), "xy".index(name)
    ticks, numerals = axis.all("tick"), axis.all("numeral")
    seen = graduation(ticks, numerals, along)
    grid = (line for kind in ("minor_grid", "major_grid") for line in plot.all(kind))
    lines = [line for part in grid for line in part.outlines]
    across = [start for start, *_, end in lines if abs(start[along] - end[along]) < _ASKEW]
    centers = [tick.center for tick in ticks]
    every, step = seen.step(centers), seen.step([*across, *centers])
    (track,) = axis.one("line").outlines
    first, last = sorted(seen.snapped(end, step) for end in track)
    scale = Scale(first, last, step, every)
    if len(ticks) != len(scale.numbered):
        raise Unreadable(f"the {name} axis lacks a tick")
    if len(numerals) != len(ticks) and not axis.without("line").without("tick").marks:
        raise Unreadable(f"the {name} axis lacks a numeral")  # only arrowed axes may omit one
    return scale, seen


def category_axis(plot: Sight, name: str) -> dict[str, float]:
    """Where each category of the "x" or "y" axis lies, from the left or from the top."""
    axis, along = plot.one(f"{name}_axis"), "xy".index(name)
    places = sorted(tick.center[along] for tick in axis.all("tick"))
    labels = sorted(axis.all("numeral"), key=lambda label: label.center[along])
    if len(places) != len({label.text for label in labels}) or len(places) != len(labels):
        raise Unreadable(f"the {name} axis does not name each of its ticks")
    return {label.text: place for label, place in zip(labels, places, strict=True)}
