from .catalogue import INSTRUMENT_TYPES as INSTRUMENT_TYPES
from .catalogue import designs as designs
from .figure import Instrument as Instrument
