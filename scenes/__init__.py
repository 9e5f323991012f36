"""Things to draw: themes, reusable parts, and the figures made of them."""

from scenes.caliper import Caliper
from scenes.instruments import INSTRUMENT_TYPES, Instrument
from scenes.instruments.dial import Dial
from scenes.instruments.model import Range
from scenes.logic import NOTATIONS, Expression, TruthTable
from scenes.palettes import MATERIALS, PALETTES, Material, Palette
from scenes.parts.cards import Caption, OptionCards
from scenes.parts.inset import callout, magnified
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Arc, Scale, Straight
from scenes.parts.sheet import Sheet, page
from scenes.parts.specimens import specimen
from scenes.parts.table import Table
from scenes.rng import Rng
from scenes.theme import Figure, Theme

__all__ = [
    "INSTRUMENT_TYPES",
    "MATERIALS",
    "NOTATIONS",
    "PALETTES",
    "Arc",
    "Caliper",
    "Caption",
    "Dial",
    "Expression",
    "Figure",
    "Instrument",
    "Marking",
    "Material",
    "OptionCards",
    "Palette",
    "Pointer",
    "Range",
    "Rng",
    "Scale",
    "Sheet",
    "Straight",
    "Table",
    "Theme",
    "TruthTable",
    "callout",
    "magnified",
    "page",
    "specimen",
]
