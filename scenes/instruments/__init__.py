"""Analog instruments."""

from scenes.instruments.catalogue import INSTRUMENT_TYPES, designs
from scenes.instruments.figure import Instrument

__all__ = ["INSTRUMENT_TYPES", "Instrument", "designs"]
