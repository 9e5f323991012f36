"""An oscilloscope with one or two traces."""

from scenes.physics.oscilloscope.figure import MS_PER_DIVISION, VOLTS_PER_DIVISION, Oscilloscope
from scenes.physics.oscilloscope.screen import SHAPES, TICKS, Wave

__all__ = ["MS_PER_DIVISION", "SHAPES", "TICKS", "VOLTS_PER_DIVISION", "Oscilloscope", "Wave"]
