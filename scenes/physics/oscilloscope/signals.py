"""Drawing waves and settings at random. Lengths are in ticks: fifths of a division."""

from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.physics.oscilloscope.figure import VOLTS_PER_DIVISION, Oscilloscope
from scenes.physics.oscilloscope.screen import REACH, SHAPES, TICKS, Wave


class Level(NamedTuple):
    step: int  # lengths are multiples of it
    varied: bool = False  # in shape, and in settings
    off_centre: bool = False
    traces: int = 1

    def __str__(self) -> str:
        waves = "Any shape of wave, at settings from 50 mV and 50 µs" if self.varied else "Sines"
        unit = "whole divisions" if self.step == TICKS else "fifths of a division"
        place = ", and off the centre line" if self.off_centre else ""
        second = " A second trace has its own setting." if self.traces > 1 else ""
        return f"{waves}, measured in {unit}{place}.{second}"

    def shape(self, rng: Draw) -> str:
        return str(rng.pinned("shape", rng.choice(SHAPES if self.varied else SHAPES[:1])))

    def setting(self, rng: Draw) -> float:
        return rng.choice(VOLTS_PER_DIVISION if self.varied else VOLTS_PER_DIVISION[2:])


LEVELS = (
    Level(TICKS),
    Level(1),
    Level(1, varied=True),
    Level(1, varied=True, off_centre=True),
    Level(1, varied=True, off_centre=True, traces=2),
)


def random_scope(rng: Draw, level: Level) -> Oscilloscope:
    waves = []
    for sign in rng.sample((1, -1), level.traces):
        offset = sign * rng.integer(2, 7) * level.off_centre
        size = rng.choice(range(10, REACH - abs(offset), level.step))
        length = rng.choice(range(15, 41, level.step))
        start = rng.integer(2, 9) if level.varied else TICKS  # so that a whole cycle follows it
        waves.append(Wave(level.shape(rng), size, length, start, offset))
    volts = tuple(level.setting(rng) for _ in waves)
    return Oscilloscope(tuple(waves), volts, level.setting(rng))


class Shift(NamedTuple):
    waves: Level
    on_grid: bool = True

    def __str__(self) -> str:
        return f"{self.waves} CH1 {'rises' if self.on_grid else 'need not rise'} on a grid line."


SHIFTS = (*map(Shift, LEVELS[:3]), Shift(LEVELS[2], on_grid=False), Shift(LEVELS[3], on_grid=False))


def shifted_pair(rng: Draw, shift: Shift) -> Oscilloscope:
    """Two waves of one shape and period, in which a tick is a whole number of degrees."""
    level, shape = shift.waves, shift.waves.shape(rng)
    length = rng.choice((24, 30, 36, 40) if level.varied else (30, 40))
    start = TICKS if shift.on_grid else rng.integer(2, 9)
    offset = rng.choice((-5, 5)) * level.off_centre
    one, two = rng.sample(range(6, REACH - abs(offset), 2), 2)
    volts, ms = (level.setting(rng), level.setting(rng)), level.setting(rng)
    sizes = range(max(2, level.step), length // 2 - 1, level.step)
    lead = rng.decide([sign * size for size in sizes for sign in (1, -1)])
    second = Wave(shape, two, length, (start - lead) % length, -offset)
    return Oscilloscope((Wave(shape, one, length, start, offset), second), volts, ms)
