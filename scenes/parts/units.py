"""Exact numbers, and the units that scales are printed in."""

from fractions import Fraction

Exact = int | Fraction
Number = int | float | Fraction

_INCH, _POUND, _GRAVITY = Fraction("25.4"), Fraction("453.59237"), Fraction("9.80665")
_MM_HG, _FL_OZ = Fraction("133.322387415"), Fraction("29.5735295625")

# The size of each unit in the first of its kind. A mass stands for its weight; cups are US cups.
_SIZES: tuple[dict[str, Exact], ...] = (
    {
        "Pa": 1,
        "hPa": 100,
        "kPa": 1000,
        "bar": 100_000,
        "MPa": 1_000_000,
        "psi": _POUND * _GRAVITY * 1000 / _INCH**2,
        "kgf/cm²": _GRAVITY * 10_000,
        "mmHg": _MM_HG,
        "cmHg": _MM_HG * 10,
        "inHg": _MM_HG * _INCH,
        "mmH₂O": _GRAVITY,
        "cmH₂O": _GRAVITY * 10,
        "inH₂O": _GRAVITY * _INCH,
    },
    {"°C": 1, "°F": Fraction(5, 9)},
    {"km/h": 1, "mph": Fraction("1.609344"), "kn": Fraction("1.852")},
    {"g": 1, "kg": 1000, "oz": _POUND / 16, "lb": _POUND, "st": _POUND * 14, "N": 1000 / _GRAVITY},
    {"mm": 1, "cm": 10, "m": 1000, "km": 1_000_000, "in": _INCH, "ft": _INCH * 12},
    {"mL": 1, "L": 1000, "m³": 1_000_000, "fl oz": _FL_OZ, "cup": _FL_OZ * 8},
    {"s": 1, "min": 60, "h": 3600},
    {"A": 1, "mA": Fraction(1, 1000), "µA": Fraction(1, 1_000_000), "kA": 1000},
    {"V": 1, "mV": Fraction(1, 1000), "kV": 1000},
    {"Ω": 1, "kΩ": 1000, "MΩ": 1_000_000},
    {"tank": 1, "%": Fraction(1, 100)},
)
_ZEROS = {"°F": 32}  # what a unit reads where the first of its kind reads 0


def exact(number: Number) -> Exact:
    """A float is taken as it is written, so that 0.1 is a tenth."""
    if isinstance(number, int):
        return number
    fraction = number if isinstance(number, Fraction) else Fraction(str(number))
    return fraction.numerator if fraction.denominator == 1 else fraction


def printed(number: Number) -> str:
    return f"{float(number) + 0.0:.12g}"


def convert(value: Number, unit: str, to: str) -> Fraction:
    """A value in one unit, as a value in another."""
    sizes = next((sizes for sizes in _SIZES if unit in sizes and to in sizes), None)
    if sizes is None:
        raise ValueError(f"{unit} cannot be converted to {to}")
    return Fraction(exact(value) - _ZEROS.get(unit, 0)) * sizes[unit] / sizes[to] + _ZEROS.get(
        to, 0
    )
