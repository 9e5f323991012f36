"""Reads the words on an instrument that give its unit, and what its numerals are worth."""

import re
from fractions import Fraction
from typing import NamedTuple

from scenes.reading.sight import Sight

_SYMBOLS = (
    "Pa|hPa|kPa|MPa|bar|psi|kgf/cm²|mmHg|cmHg|inHg|mmH₂O|cmH₂O|inH₂O|°C|°F|km/h|mph|kn|rpm|"
    "g|kg|oz|lb|N|mm|cm|in|mL|fl oz|m³|ft³|kWh|[µmk]?[AVΩ]|dB|pH"
)
_NAMES = {
    "MPH": "mph",
    "KNOTS": "kn",
    "KILOGRAMS": "kg",
    "POUNDS": "lb",
    "OUNCES": "oz",
    "INCH": "in",
    "inch": "in",
    "CUPS": "cup",
    "SECONDS": "s",
    "DEGREES": "°",
    "COMPASS · DEGREES": "°",
    "% RH": "%",
    "FUEL": "tank",
}
# These run round a dial a letter at a time, so a hand may hide one or two.
_CURVED = {
    "100FEET": "×100 ft",
    "100METRES": "×100 m",
    "COMPASS·READDEGREESATNEND": "DEGREES",
}
_UNIT = re.compile(
    r"(?:0–25 mm +|0–1 in +)?(?:×(?P<before>10+) )?(?:(?P<amount>\d+(?:\.\d+)?) )?"
    rf"(?P<unit>{_SYMBOLS}|ft|m|{'|'.join(_NAMES)})(?: ×(?P<after>10+))?"
)
LETTERS = {"tank": {"E": 0, "F": 1}, "°": {"N": 0, "E": 90, "S": 180, "W": 270}}


class Unit(NamedTuple):
    """`times` multiplies the numerals. `amount` is a division, a capacity, a range's top, or 0."""

    symbol: str
    times: int
    amount: Fraction


def unit_of(legend: Sight) -> Unit | None:
    """What some words say, if they give a unit."""
    words = legend.text
    if len(legend.texts) > 3:
        letters = sorted(legend.texts, key=lambda letter: letter.center)
        seen = re.compile(".?.?".join(["", *(re.escape(letter.text) for letter in letters), ""]))
        words = next((_CURVED[whole] for whole in _CURVED if seen.fullmatch(whole)), "")
    if not (parts := _UNIT.fullmatch(words)):
        return None
    symbol, times = parts["unit"], int(parts["before"] or parts["after"] or 1)
    return Unit(_NAMES.get(symbol, symbol), times, Fraction(parts["amount"] or 0))


def units_on(instrument: Sight) -> dict[Sight, Unit]:
    """Each legend that gives a unit."""
    return {legend: unit for legend in instrument.all("legend") if (unit := unit_of(legend))}
