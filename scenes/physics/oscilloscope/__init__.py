"""An oscilloscope with one or two traces."""

from scenes.physics.oscilloscope.figure import Oscilloscope
from scenes.physics.oscilloscope.screen import Wave

__all__ = ["Oscilloscope", "Wave"]
