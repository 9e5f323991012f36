"""Reads an oscilloscope from its shapes, and its thin traces from the pixels too."""

import math
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from scenes.parts.graduations import rulings, stands_out
from scenes.physics.oscilloscope.figure import Oscilloscope
from scenes.physics.oscilloscope.screen import Wave
from scenes.reading.pixels import Samples, View
from scenes.reading.plotted import plotted
from scenes.reading.sight import Sight, Unreadable

_TICKS, _ACROSS, _UP = 5, 10, 8  # ticks to a division, and divisions, as on every oscilloscope
_BEAM = 0.075  # ticks by which a trace's pixels pass its peak
_BAND = 0.15  # of a trace's height: ink nearer to its middle level is on neither side
_ASTRAY = 0.1  # ticks by which a drawn line may leave its wave
_WIDEST_GAP = 2.4  # in dashes
_UNITS = {"V": 1, "mV": 1000, "ms": 1, "µs": 1000}  # to a volt, or to a millisecond


def read_scope(sight: Sight) -> Oscilloscope:
    """The solid trace is CH1, and a dashed one CH2."""
    graticule, beams = sight.one("graticule"), sight.all("trace")
    if not all(stands_out(beam, graticule, graticule.box.grown(6).point("top")) for beam in beams):
        raise Unreadable("a trace cannot be told from the screen or its graticule")
    lines = graticule.outlines
    grid = [line for line in lines if math.dist(*line) > graticule.box.height / 2]
    xs, ys = rulings(lines, 0), rulings(lines, 1)
    counts = [len(places) - 1 for places in (rulings(grid, 0), rulings(grid, 1), xs, ys)]
    if counts != [_ACROSS, _UP, _ACROSS * _TICKS, _UP * _TICKS]:
        raise Unreadable(f"the graticule's divisions and ticks, across and up, number {counts}")
    origin, tick = (xs[0], (ys[0] + ys[-1]) / 2), (xs[1] - xs[0], ys[0] - ys[1])
    traces = sorted((beam.outlines for beam in beams), key=len)
    settings = dict(_setting(setting, keyed=len(traces) > 1) for setting in sight.all("setting"))
    channels = ["CH2" if len(strokes) > 1 else "CH1" for strokes in traces]
    if sorted(settings) != [*channels, "TIME"]:
        raise Unreadable(f"the traces are {channels}, and the settings {sorted(settings)}")
    waves = (_followed([np.subtract(line, origin) / tick for line in trace]) for trace in traces)
    return Oscilloscope(tuple(waves), tuple(settings[name] for name in channels), settings["TIME"])


def measure_traces(view: View, scope: Oscilloscope) -> Oscilloscope:
    """The same settings, with the waves that the pixels show."""
    inks = (plotted(view, scope.trace(i + 1)) for i in range(len(scope.waves)))
    return replace(scope, waves=tuple(_fitted(xs * _TICKS, ys * _TICKS) for xs, ys in inks))


def _setting(setting: Sight, *, keyed: bool) -> tuple[str, float]:
    """What is set, and to how much. A knob points along a spoke, which leads to its legend."""
    words, pattern = setting.text, r"(CH\d|Time): ([\d.]+) (\w+)/div"
    if setting.all("mark"):
        mark, others = setting.one("mark"), setting.without("mark").marks
        spoke = mark.nearest(line for line in others if len(line.outlines[0]) == 2)
        if shapely.MultiPoint(mark.outlines[0] + spoke.outlines[0]).convex_hull.area > 10:
            raise Unreadable(f"the knob of {setting} is between two positions")
        words = f"{setting.texts[0].text} {spoke.nearest(setting.texts).text}"
        pattern = r"(CH\d|TIME)(?: VOLTS)?/DIV ([\d.]+) (\w+)"
    match = re.fullmatch(pattern, words.replace("μ", "µ"))
    if not match or match[3] not in _UNITS or match[3].endswith("V") != match[1].startswith("CH"):
        raise Unreadable(f"{words!r} is no setting")
    name = match[1].upper()
    if keyed and name != "TIME" and bool(setting.one("key").dashes) != (name == "CH2"):
        raise Unreadable(f"the key of {name} is the other trace's")
    return name, float(match[2]) / _UNITS[match[3]]


def _followed(strokes: list[Samples]) -> Wave:
    """The wave along which some strokes, in ticks, lie from one edge to the other."""
    line = shapely.MultiLineString(strokes)
    points = shapely.get_coordinates(line.segmentize(0.2))
    wave = _fitted(points[:, 0], points[:, 1])
    gap = max((math.dist(one[-1], two[0]) for one, two in pairwise(strokes)), default=0)
    short = max(abs(line.bounds[0]), abs(line.bounds[2] - _ACROSS * _TICKS))
    if short > _ASTRAY or gap > _WIDEST_GAP * max(stroke.length for stroke in line.geoms):
        raise Unreadable("a trace is broken")
    if _misses(wave, points).max() > _ASTRAY:
        raise Unreadable(f"a trace strays from {wave}")
    return wave


def _fitted(xs: Samples, ys: Samples) -> Wave:
    """The wave, in whole ticks, that some points of ink lie along."""
    top, bottom = np.quantile(ys, (0.999, 0.001))
    heights, order = ys - (top + bottom) / 2, np.argsort(xs, kind="stable")
    # A crossing lies half way between the last ink on one side and the first on the other.
    clear = order[abs(heights[order]) > _BAND * (top - bottom)]
    flips = np.flatnonzero(np.diff(heights[clear] > 0))
    middles = (xs[clear[flips]] + xs[clear[flips + 1]]) / 2
    edges = np.split(middles, np.flatnonzero(np.diff(middles) > 2) + 1)  # an upright flips often
    crossings = [float(edge.mean()) for edge in edges if len(edge)]
    if len(crossings) < 2:
        raise Unreadable("a trace does not cross its middle level twice")
    half = (crossings[-1] - crossings[0]) / (len(crossings) - 1)
    # Every half period has a say, since a level that lies on a grid line may hardly show.
    falls = heights @ np.sin(np.pi * (xs - crossings[0]) / half) < 0
    size, period = round((top - bottom) / 2 - _BEAM), round(2 * half)
    start, offset = round(crossings[int(falls)]) % period, round((top + bottom) / 2)
    waves = (Wave(shape, size, period, start, offset) for shape in ("sine", "square", "triangle"))
    return min(waves, key=lambda wave: _misses(wave, np.column_stack([xs, ys])[::20]).mean())


def _misses(wave: Wave, points: Samples) -> Samples:
    """How far each point is from a wave, which is worked out here afresh."""
    xs = np.arange(-1, _ACROSS * _TICKS + 1, 1 / 16)
    sine = np.sin(2 * np.pi * (xs - wave.start) / wave.period)
    shapes = {"sine": sine, "square": np.sign(sine), "triangle": np.arcsin(sine) * 2 / np.pi}
    curve = shapely.linestrings(xs, wave.offset + wave.amplitude * shapes[wave.shape])
    return np.asarray(shapely.distance(shapely.points(points), shapely.simplify(curve, 0.005)))
