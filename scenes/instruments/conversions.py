"""The other units that a reading may be asked for in, and a prompt's rules for them."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scenes.instruments.instrument_pool import Pool
from scenes.instruments.worked import amount, plain
from scenes.parts.units import Exact, convert

TARGETS = {
    "bar": "psi kPa", "psi": "kPa bar", "Pa": "mmH₂O", "hPa": "mmHg kPa", "kPa": "psi bar",
    "MPa": "psi bar", "kgf/cm²": "psi kPa", "mmHg": "kPa inHg", "cmHg": "kPa",
    "inHg": "kPa mmHg", "mmH₂O": "Pa", "cmH₂O": "Pa mmHg", "inH₂O": "Pa",
    "°C": "°F", "°F": "°C",
    "km/h": "mph kn", "mph": "km/h", "kn": "km/h mph",
    "g": "oz kg", "kg": "lb g", "oz": "g lb", "lb": "kg oz",
    "mm": "in cm", "cm": "in mm", "in": "mm cm", "m": "ft", "ft": "m",
    "mL": "L", "m³": "L", "fl oz": "mL", "cup": "mL",
    "A": "mA", "mA": "A", "µA": "mA", "V": "mV", "mV": "V", "kV": "V", "Ω": "kΩ",
    "s": "min", "kWh": "MJ", "rpm": "Hz", "°": "rad",
}  # fmt: skip
# Of units that no scale here is printed in: how many of the instrument's own unit each is.
_UNPRINTED = {"MJ": Fraction(5, 18), "Hz": Fraction(60), "rad": Fraction(180 / math.pi)}
# The prompt states the tolerance, so the division must not depend on the reading.
CONVERTIBLE = Pool(lambda m: m.scale.unit in TARGETS and m.kind != "compass" and m.evenly_divided)


class Conversion(NamedTuple):
    """A rule in a prompt's `words`. `sum` is its working, with {} for the reading."""

    words: str
    sum: str
    rate: Fraction
    zero: Fraction
    target: str

    def applied(self, reading: Exact, division: Exact) -> tuple[Exact, Exact]:
        """The reading in the other unit, and half a division there; both rounded."""
        half = division * self.rate / 2
        places = 2 - math.floor(math.log10(half))
        return round(reading * self.rate + self.zero, places), round(half, places - 1)

    def working(self, reading: Exact, value: Exact) -> str:
        sign = "=" if value == reading * self.rate + self.zero else "≈"
        equation = f"{self.sum.format(plain(reading))} {sign} {amount(value, self.target)}"
        return f"Since {self.words}, that is {equation.replace('-', '−')}."


def exactly(value: Exact, unit: str, target: str) -> Fraction:
    """By the true factor, which a rule rounds."""
    if target in _UNPRINTED:
        return value / _UNPRINTED[target]
    return convert(value, unit, target)


@lru_cache(maxsize=128)
def conversion(unit: str, target: str) -> Conversion:
    zero = exactly(0, unit, target)
    rate = exactly(1, unit, target) - zero
    if zero:
        working = "{} × 1.8 + 32" if unit == "°C" else "({} − 32) ÷ 1.8"
        return Conversion("°F = °C × 1.8 + 32", working, rate, zero, target)
    factor = Fraction(f"{float(max(rate, 1 / rate)):.5g}")
    larger, smaller = (unit, target) if rate > 1 else (target, unit)
    one = {"kn": "knot", "in": "inch", "rad": "radian"}.get(larger, larger)
    sign, rounded = ("×", factor) if rate > 1 else ("÷", 1 / factor)
    words = f"1 {one} = {amount(factor, smaller)}"
    return Conversion(words, f"{{}} {sign} {plain(factor)}", rounded, zero, target)
