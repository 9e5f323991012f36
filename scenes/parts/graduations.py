"""Reads straight scales, and a plot's axes, from their ticks and printed numerals."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import shapely

from scenegraph import Color, Point
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.reading.sight import Sight, Unreadable, whole

_ASKEW = 0.75  # px by which a tick may be off its place on an even scale
_FAINTEST = 2.5  # the contrast of a plotted line with its panel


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
        places = _evenly_spaced(mark[self.along] for mark in marks)
        gap = (places[-1] - places[0]) / (len(places) - 1)
        count = whole(abs(self.places[-1] - self.places[0]) / gap, "a count of divisions")
        return exact(Fraction(self.numerals[-1] - self.numerals[0], count))


def _evenly_spaced(marks: Iterable[float]) -> list[float]:
    """In order, and with those that coincide counted once."""
    places = [now for last, now in pairwise([-math.inf, *sorted(marks)]) if now - last > 0.1]
    gaps = [after - before for before, after in pairwise(places)]
    if not gaps or max(gaps) - min(gaps) > _ASKEW:
        raise Unreadable("the marks of a scale are not evenly spaced")
    return places


def rulings(lines: Iterable[Sequence[Point]], along: int) -> list[float]:
    """Where some lines cut x (0) or y (1) at right angles, which must be at even steps."""
    ends = ((line[0][along], line[-1][along]) for line in lines)
    return _evenly_spaced(start for start, end in ends if abs(start - end) < _ASKEW)


def graduation(ticks: Sequence[Sight], numerals: Sequence[Sight], along: int) -> Graduation:
    """Each numeral belongs to the tick that it is most nearly level with."""
    return _graduated([tick.center[along] for tick in ticks], numerals, along)


def _graduated(places: Sequence[float], numerals: Sequence[Sight], along: int) -> Graduation:
    if not places or len(numerals) < 2:
        raise Unreadable("a scale needs ticks, and two numerals")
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


def stands_out(line: Sight, grid: Sight, blank: Point) -> bool:
    """Whether a line can be told from a grid, and from the panel, which is bare at `blank`."""
    if not isinstance(ink := line.stroke, Color) or any(ink == mark.stroke for mark in grid.marks):
        return False
    return ink.contrast(line.color_at(blank)) > _FAINTEST


def plotted_lines(plot: Sight, kind: str) -> list[Sight]:
    """The lines of a kind that stand out on some titled `Axes`."""
    grid, blank = plot.one("major_grid"), plot.one("y_axis/title").box.grown(3).corners[0]
    lines = plot.without("x_axis").without("y_axis").all(kind)
    return [line for line in lines if stands_out(line, grid, blank)]


class Squares:
    """The grid of two `ruled` axes. It is read by its lines, since a figure may cover a tick.

    For each axis, `lines` counts them from zero and `units` is what a square is worth. `every` is
    the lines to a numeral. One may be left out only where some of the `figure` takes its place.
    """

    def __init__(self, plot: Sight, figure: Sequence[Sight] = ()) -> None:
        grid, axes = plot.one("major_grid").outlines, [plot.one("x_axis"), plot.one("y_axis")]
        xs, ys = rulings(grid, 0), rulings(grid, 1)[::-1]
        numerals = [axis.all("numeral") for axis in axes]
        self._scales = _graduated(xs, numerals[0], 0), _graduated(ys, numerals[1], 1)
        crossings = [*zip(xs, ys, strict=False)]
        across, up = (whole(float(scale.step(crossings)), "a square", 0) for scale in self._scales)
        self.units = across, up
        (left, bottom), (right, top) = self.cell((xs[0], ys[0])), self.cell((xs[-1], ys[-1]))
        self.lines = range(left, right + 1), range(bottom, top + 1)
        numbered = [{value // self.units[s.along] for value in s.numerals} for s in self._scales]
        self.every = math.gcd(*numbered[0], *numbered[1])
        ink = shapely.MultiLineString([line for part in figure for line in part.outlines])
        for along, places in enumerate((xs, ys)):
            for line, place in zip(self.lines[along], places, strict=True):
                if line % self.every or line in numbered[along] or (figure and line == 0 > left):
                    continue  # axes that cross in the middle share their zero
                value = line * self.units[along]
                if not ink.intersects(_room(str(value), place, numerals[along], along)):
                    raise Unreadable(f"the {'xy'[along]} axis lacks the numeral {value}")

    def cell(self, point: Point) -> tuple[int, int]:
        """The crossing at a point, in squares from the origin."""
        x, y = (scale.value(point) / self.units[scale.along] for scale in self._scales)
        return whole(x, "a place across the grid", 0.05), whole(y, "a place up the grid", 0.05)


def _room(words: str, place: float, others: Sequence[Sight], along: int) -> shapely.Polygon:
    """What a numeral would need, with its margins, judged by the others on its axis."""
    like = max((numeral.box for numeral in others), key=lambda box: box.height)
    half, rise = 0.45 * like.height * len(words), like.height / 2 + 6
    x, y = (like.x1 - half, place) if along else (place, like.center[1])
    return shapely.box(x - half - 11, y - rise, x + half + 6, y + rise)
