"""Giving an instrument's reading in another unit."""

import math
from fractions import Fraction
from functools import lru_cache

from graticule import Answer, BoxOf, Draw, Params, Problem, Step
from graticule_catalogue.instruments.questions import SINGLE_LEVELS, convention, measurand, question
from graticule_catalogue.instruments.stock import Stock
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.worked import amount, plain, spelt, worked
from scenes.parts.units import Exact, convert

_TARGETS = {
    "bar": "psi kPa",
    "psi": "kPa bar",
    "Pa": "mmH₂O",
    "hPa": "mmHg kPa",
    "kPa": "psi bar",
    "MPa": "psi bar",
    "kgf/cm²": "psi kPa",
    "mmHg": "kPa inHg",
    "cmHg": "kPa",
    "inHg": "kPa mmHg",
    "mmH₂O": "Pa",
    "cmH₂O": "Pa mmHg",
    "inH₂O": "Pa",
    "°C": "°F",
    "°F": "°C",
    "km/h": "mph kn",
    "mph": "km/h",
    "kn": "km/h mph",
    "g": "oz kg",
    "kg": "lb g",
    "oz": "g lb",
    "lb": "kg oz",
    "mm": "in cm",
    "cm": "in mm",
    "in": "mm cm",
    "m": "ft",
    "ft": "m",
    "mL": "L",
    "m³": "L",
    "fl oz": "mL",
    "cup": "mL",
    "s": "min",
    "A": "mA",
    "mA": "A",
    "µA": "mA",
    "V": "mV",
    "mV": "V",
    "kV": "V",
    "Ω": "kΩ",
    "kWh": "MJ",
    "rpm": "Hz",
    "°": "rad",
}
# Of units that no scale here is printed in: how many of the instrument's own unit each is.
_UNPRINTED = {"MJ": Fraction(5, 18), "Hz": Fraction(60), "rad": Fraction(180 / math.pi)}
# The prompt states the tolerance, so the division must not depend on the reading.
_CONVERTIBLE = Stock(
    lambda m: m.scale.unit in _TARGETS and m.kind != "compass" and len(m.scale.runs) == 1
)


@question(
    levels=[f"The instrument has {level}." for level in SINGLE_LEVELS],
    families=["formula_evaluation"],
)
def converted_reading(rng: Draw, params: Params) -> Problem:
    """Read an instrument, and give the reading in a unit that is not printed on it."""
    model = _CONVERTIBLE.pick(rng, params, rng.level)
    unit, marks = model.scale.unit, model.marks()
    target = rng.choice(_TARGETS[unit].split())
    index = rng.below(len(marks))
    index = rng.vary(index, [(index + len(marks) * n // 8) % len(marks) for n in range(2, 7)])
    it = model.at(marks[index], rng)
    rule, rate, working = _conversion(unit, target)
    roles, zero = Roles(it), _converted(0, unit, target)
    half = model.division * rate / 2
    places = 2 - math.floor(math.log10(half))
    tolerance = round(half, places - 1)
    value = round(it.reading * rate + zero, places)
    true = _converted(it.reading, unit, target)  # by the exact factor, which must score too
    sum_ = working.format(plain(it.reading)).replace("-", "−")
    sign = "=" if value == it.reading * rate + zero else "≈"
    return Problem(
        figure=it,
        answer=Answer("number", it.stated(value), target, float(tolerance)),
        annotation=BoxOf(roles.marked),
        evidence=tuple(roles.evidence()),
        facts={**model.facts, "reading": float(it.reading), "setting": float(it.setting)}
        | {"target_unit": target, "converted": float(value)},
        render_map={"indicator_bbox_px": BoxOf(roles.marked)},
        prompt_keys={**convention(it), "annotation": it.built.marked},
        prompt_fields={"reading": measurand(it), "unit": spelt(target), "rule": rule}
        | {"tolerance": amount(tolerance, target)},
        solution=[
            *worked(roles),
            Step(f"Since {rule}, that is {sum_} {sign} {amount(value, target).replace('-', '−')}."),
        ],
        fitting=[it.stated(value)] if abs(true - value) < tolerance / 2 else [],
        moving=roles.moving,
        position=(index + rng.uniform()) / len(marks),
        reader=lambda view: f"{measured(view, model.readouts) * rate + zero:.9f}",
    )


def _converted(value: Exact, unit: str, to: str) -> Fraction:
    if unit in _UNPRINTED or to in _UNPRINTED:
        return Fraction(value) * _UNPRINTED.get(unit, 1) / _UNPRINTED.get(to, 1)
    return convert(value, unit, to)


@lru_cache(maxsize=128)
def _conversion(unit: str, target: str) -> tuple[str, Fraction, str]:
    """The rule as a prompt states it, the rate that it gives, and its working for a reading."""
    if unit in ("°C", "°F"):
        working = "{} × 1.8 + 32" if unit == "°C" else "({} − 32) ÷ 1.8"
        return "°F = °C × 1.8 + 32", Fraction(9, 5) ** (1 if unit == "°C" else -1), working
    larger, smaller = (unit, target) if _converted(1, unit, target) > 1 else (target, unit)
    factor = Fraction(f"{float(_converted(1, larger, smaller)):.5g}")
    one = {"kn": "knot", "in": "inch", "rad": "radian"}.get(larger, larger)
    rule = f"1 {one} = {amount(factor, smaller)}"
    if larger == unit:
        return rule, factor, f"{{}} × {plain(factor)}"
    return rule, 1 / factor, f"{{}} ÷ {plain(factor)}"
