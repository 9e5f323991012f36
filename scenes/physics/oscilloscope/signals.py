"""Drawing waves and settings at random. Lengths are in ticks: fifths of a division."""

from itertools import product
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.physics.oscilloscope.figure import VOLTS_PER_DIVISION, Oscilloscope
from scenes.physics.oscilloscope.screen import REACH, SHAPES, TICKS, Wave
from scenes.style.rng import Rng


class Level(NamedTuple):
    step: int  # lengths are multiples of it
    varied: bool = False  # in shape, and in settings
    off_centre: bool = False
    traces: int = 1
    likeness: int = 0  # the most by which the other trace's top, bottom and period differ, if set
    longest: int = 40  # the period that is asked about

    def __str__(self) -> str:
        waves = "Any shape of wave, at settings from 50 mV and 50 µs" if self.varied else "Sines"
        unit = "whole divisions" if self.step == TICKS else "fifths of a division"
        place = ", and off the centre line" if self.off_centre else ""
        second = " A second trace has its own setting." if self.traces > 1 else ""
        if self.likeness:
            second += f" It has the same shape, and a size within {self.likeness} small ticks."
        if self.longest < 40:
            second += f" Cycles are about {self.longest // TICKS} divisions long, or less."
        return f"{waves}, measured in {unit}{place}.{second}"

    def shape(self, rng: Draw) -> str:
        return str(rng.pinned("shape", rng.choice(SHAPES if self.varied else SHAPES[:1])))

    @property
    def sizes(self) -> tuple[float, ...]:
        return VOLTS_PER_DIVISION if self.varied else VOLTS_PER_DIVISION[2:]


LEVELS = (
    Level(TICKS),
    Level(1),
    Level(1, varied=True),
    Level(1, varied=True, off_centre=True),
    Level(1, varied=True, off_centre=True, traces=2),
    *(
        Level(1, varied=True, off_centre=True, traces=2, likeness=likeness, longest=longest)
        for likeness, longest in ((6, 40), (4, 35), (3, 30), (2, 25), (2, 20))
    ),
)


def random_scope(rng: Draw, level: Level) -> Oscilloscope:
    waves = []
    for sign in rng.sample((1, -1), level.traces):
        offset = sign * rng.integer(2, 7) * level.off_centre
        size = rng.choice(range(10, REACH - abs(offset), level.step))
        length = rng.choice(range(15, 41, level.step))
        start = rng.integer(2, 9) if level.varied else TICKS  # so that a whole cycle follows it
        waves.append(Wave(level.shape(rng), size, length, start, offset))
    # No two settings are alike and none is 1, so that only the right one gives the answer.
    ms, *volts = rng.sample([size for size in level.sizes if size != 1], 1 + level.traces)
    return Oscilloscope(tuple(waves), tuple(volts), ms)


def lookalike(rng: Rng, wave: Wave, likeness: int) -> Wave:
    """A wave to mistake for another. Their tops, bottoms, amplitudes and periods all differ."""
    gaps = [gap for gap in range(-likeness, likeness + 1) if gap]
    sizes = [
        (wave.amplitude + grown, wave.offset + raised)
        for grown, raised in product(gaps, range(-likeness, likeness + 1))
        if raised + grown in gaps and raised - grown in gaps
    ]
    size, offset = rng.choice([(size, y) for size, y in sizes if 3 <= size < REACH - abs(y)])
    length = rng.choice([wave.period + gap for gap in gaps if 10 <= wave.period + gap <= 40])
    start = rng.choice([start for start in range(2, 10) if abs(start - wave.start) > 1])
    return Wave(wave.shape, size, length, start, offset)


class Shift(NamedTuple):
    waves: Level
    on_grid: bool = True
    offsets: tuple[int, ...] = ()  # middle levels between the grid lines, to be found by halving
    unlike: bool = False  # in shape
    periods: tuple[int, ...] = (24, 30, 36, 40)

    def __str__(self) -> str:
        words = f"{self.waves} CH1 {'rises' if self.on_grid else 'need not rise'} on a grid line."
        if self.offsets:
            words += f" Middle levels lie off the grid, within {max(self.offsets)} ticks of zero."
        if self.unlike:
            cycles = f"cycles of {self.periods[0]} to {self.periods[-1]} ticks"
            words += f" The shapes may differ, with {cycles}."
        return words


_WIDE, _NARROW = (-7, -6, -4, -3, 3, 4, 6, 7), (-3, -2, -1, 1, 2, 3)
SHIFTS = (
    *map(Shift, LEVELS[:3]),
    Shift(LEVELS[2], on_grid=False),
    Shift(LEVELS[3], on_grid=False),
    Shift(LEVELS[3], on_grid=False, offsets=_WIDE),
    Shift(LEVELS[3], on_grid=False, offsets=_WIDE, unlike=True),
    Shift(LEVELS[3], on_grid=False, offsets=_WIDE, unlike=True, periods=(20, 24, 30, 36)),
    Shift(LEVELS[3], on_grid=False, offsets=_NARROW, unlike=True, periods=(18, 20, 24, 30)),
    Shift(LEVELS[3], on_grid=False, offsets=_NARROW, unlike=True, periods=(15, 18, 24)),
)


def shifted_pair(rng: Draw, shift: Shift) -> Oscilloscope:
    """Two waves of one period, in which a tick is a whole number of degrees."""
    level, shape = shift.waves, shift.waves.shape(rng)
    length = rng.choice(shift.periods if level.varied else (30, 40))
    start = TICKS if shift.on_grid else rng.integer(2, 9)
    offset = rng.choice((-5, 5)) * level.off_centre
    offset, other = rng.sample(shift.offsets, 2) if shift.offsets else (offset, -offset)
    sizes = range(6, REACH - max(abs(offset), abs(other)), 2)
    one, two = rng.sample(sizes, 2)
    while abs(one - two) == abs(offset - other) and shift.offsets:  # level parts would coincide
        one, two = rng.sample(sizes, 2)
    other_shape = level.shape(rng) if shift.unlike else shape
    *volts, ms = (rng.choice(level.sizes) for _ in range(3))
    sizes = range(max(2, level.step), length // 2 - 1, level.step)
    lead = rng.decide([sign * size for size in sizes for sign in (1, -1)])
    second = Wave(other_shape, two, length, (start - lead) % length, other)
    return Oscilloscope((Wave(shape, one, length, start, offset), second), tuple(volts), ms)
