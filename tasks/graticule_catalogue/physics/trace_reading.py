"""Measuring an oscilloscope's traces from the pixels, in divisions."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely

from graticule import Unreadable, View
from scenes.physics.oscilloscope import TICKS, Oscilloscope, Wave
from scenes.reading.plotted import plotted

_BEAM = 0.015  # divisions by which a trace's ink passes its peak
_BAND = 0.15  # of a trace's height: ink nearer to its middle level is on neither side


class Measured(NamedTuple):
    amplitude: float
    period: float
    rise: float  # a place where it rises through its middle level


def measured(view: View, channel: int) -> Measured:
    xs, ys = plotted(view, Oscilloscope.trace(channel))
    top, bottom = np.quantile(ys, (0.999, 0.001))
    ys = ys - (top + bottom) / 2
    # A crossing lies half way between the last ink on one side and the first on the other.
    order = np.argsort(xs)
    clear = order[abs(ys[order]) > _BAND * (top - bottom)]
    flips = np.flatnonzero(np.diff(ys[clear] > 0))
    middles = (xs[clear[flips]] + xs[clear[flips + 1]]) / 2
    edges = np.split(middles, np.flatnonzero(np.diff(middles) > 0.4) + 1)  # an upright flips often
    crossings = [float(edge.mean()) for edge in edges if len(edge)]
    if len(crossings) < 2:
        raise Unreadable(f"CH{channel} does not cross its middle level twice")
    half = (crossings[-1] - crossings[0]) / (len(crossings) - 1)
    # Every half period has a say, since a level that lies on a grid line may hardly show.
    falls = ys @ np.sin(np.pi * (xs - crossings[0]) / half) < 0
    return Measured(float(top - bottom) / 2 - _BEAM, 2 * half, crossings[int(falls)])


def phase(view: View) -> float:
    """The degrees by which CH2 leads CH1."""
    one, two = measured(view, 1), measured(view, 2)
    return (360 * (one.rise - two.rise) / one.period + 180) % 360 - 180


def nearest(view: View, waves: Mapping[str, Wave]) -> str:
    """The name of the wave that CH1's pixels lie closest to."""
    ink = shapely.points(TICKS * np.column_stack(plotted(view, Oscilloscope.trace(1)))[::10])
    lines = {name: shapely.LineString(wave.outline) for name, wave in waves.items()}
    return min(lines, key=lambda name: shapely.distance(ink, lines[name]).mean())
