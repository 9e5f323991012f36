"""The rubric for reading an analog instrument: its type, its unit and its reading."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from graticule.grading import truth
from graticule.grading.aliases import type_in_prose, type_names, unit_name
from graticule.grading.answers import ClockTime, Expected, Judgement, Taken, is_time
from graticule.grading.markup import plain
from graticule.grading.quantities import Quantity, apart, take_quantity
from graticule.instance.request import REPLY_FIELDS

TOLERANCE = Fraction(5, 100)  # of the scale's maximum

_TYPE_KEYS = ("instrument_type", "instrumenttype", "type", "instrument")
_EXACT = {"vernier_caliper", "micrometer"}
_COUNTERS = {"stopwatch", "water_meter", "electricity_meter"}  # when full, they look as at zero
_MULTIPLIER = re.compile(r"\(?[x×*] ?(10{1,4}|1,000)\b\)?", re.I)
_LAP = re.compile(r"([0-9]{1,3}):([0-5][0-9](?:\.[0-9]{1,3})?)(?![0-9:])")
_LISTED = re.compile(
    r"^[\W0-9]{0,8}(?:instrument[ _]?)?(type|instrument|unit|confidence)\W{0,3}[:=](.{1,80})",
    re.I | re.M,
)


@dataclass(frozen=True)
class _Scale:
    """One printed scale, and the true reading on it."""

    true: Quantity
    tolerance: Fraction
    span: Fraction
    division: Fraction | None

    @staticmethod
    def read(fields: Mapping[str, Any], prefix: str, main: "_Scale | None" = None) -> "_Scale":
        def optional(name: str) -> Fraction | None:
            return None if fields.get(name) is None else truth.number(fields[name], prefix + name)

        reading = truth.number(fields.get("reading"), prefix + "reading")
        high = truth.number(fields.get("scale_max"), prefix + "scale_max")
        low = optional("scale_min")
        if high <= 0 and low is None:
            raise truth.RecordError(
                prefix + "scale_min", "is needed when scale_max is not positive"
            )
        if low is not None and low >= high:
            raise truth.wrong(prefix + "scale_min", "below scale_max", fields["scale_min"])
        span, division = high - (low or 0), optional("division")
        if division is not None and division <= 0:
            raise truth.wrong(prefix + "division", "above zero", fields["division"])
        if division is None and main and main.division:  # the same distance along the dial
            division = main.division * span / main.span
        if not isinstance(unit := fields.get("unit"), str | None):
            raise truth.wrong(prefix + "unit", "text or null", unit)
        true = Quantity(reading, unit_name(unit))
        return _Scale(true, TOLERANCE * (high if high > 0 else span), span, division)


class Instrument(Expected):
    """`strict` says which rubric decides the answer. `prefix` goes before fields in errors."""

    keys = ("reading", *Expected.keys, "value")
    aside = re.compile(
        r"(?<![a-z])(?:max|maximum|minimum|full[- ]scale|ranges?|divisions?|confidence)\b",
        re.I,
    )

    def __init__(self, value: Mapping[str, Any], prefix: str = "", *, strict: bool = False) -> None:
        self.strict = strict
        name = truth.text(value.get("instrument_type"), prefix + "instrument_type")
        self.types = type_names(name)
        if not self.types:
            raise truth.wrong(prefix + "instrument_type", "the name of one instrument", name)
        self.clock: ClockTime | None = None
        self.scales: list[_Scale] = []
        reading = value.get("reading")
        if "clock" in self.types or (":" in str(reading) and "stopwatch" not in self.types):
            self.clock = ClockTime(reading, Fraction(1), prefix + "reading")
            return
        self.scales.append(main := _Scale.read(value, prefix))
        alternates = value.get("alternates") or []
        if not isinstance(alternates, list | tuple):
            raise truth.wrong(prefix + "alternates", "a list", alternates)
        for i, alternate in enumerate(alternates):
            field = f"{prefix}alternates[{i}]"
            self.scales.append(_Scale.read(truth.mapping(alternate, field), field + ".", main))

    @property
    def exact(self) -> bool:
        """Whether the strict rubric allows no error at all."""
        return bool(self.types & _EXACT)

    @property
    def has_strict(self) -> bool:
        return bool(self.clock or self.exact or self.scales[0].division)

    @staticmethod
    def listed(text: str) -> dict[str, str]:
        """The fields of a reply in prose, from lines such as "Unit: psi"."""
        return {m[1].lower(): plain(m[2]).strip("\"',.") for m in _LISTED.finditer(text[-2000:])}

    def take(self, text: str) -> Taken:
        if self.clock:
            return self.clock.take(text)
        if "stopwatch" in self.types and (lap := _LAP.match(text)):
            return Quantity(60 * int(lap[1]) + Fraction(lap[2]), "s"), text[lap.end() :]
        return take_quantity(text)

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        if value is None:
            fields = {}
        elif not fields:
            fields = self.listed(text)
        named = next((fields[key] for key in _TYPE_KEYS if key in fields), None)
        if isinstance(named, str):
            types = type_names(named)
        elif value is not None and "reading" not in fields:
            types = type_in_prose(text)
        else:
            types = frozenset()
        passed, reason = self._clock(value, fields) if self.clock else self._scale(value, fields)
        passed["type"] = bool(types & self.types)
        identified = passed["type"] and passed["unit"]
        readings = {name: passed.pop(name) for name in ("loose", "strict")}
        passed["reading"] = readings["strict" if self.strict else "loose"]
        right = identified and passed["reading"]
        sure = str(fields.get("confidence")).strip().lower() == "high"
        passed |= {
            "answer": right,
            "confidence_correct": sure and right,
            "confidence_wrong": sure and not right,
        }
        passed["loose"] = identified and readings["loose"]
        if self.has_strict:
            passed["strict"] = identified and readings["strict"]
        wrong = [
            part for part in ("type", "unit", "reading") if not passed[part] and value is not None
        ]
        reason = f"this {' or '.join(sorted(self.types))} reads {reason}"
        if wrong:
            reason += f" (wrong: {', '.join(wrong)})"
        return {name: float(score) for name, score in passed.items()}, reason

    def _clock(self, value: Any, fields: Mapping[str, Any]) -> tuple[dict[str, bool], str]:
        assert self.clock
        unit, fits = fields.get("unit"), self.clock.fits(value)
        timely = isinstance(unit, str | None) and unit_name(unit) in ("", "time", "h", "min")
        passed = {"unit": timely and value is not None, "loose": fits, "strict": fits}
        return passed, str(self.clock)

    def _scale(self, value: Any, fields: Mapping[str, Any]) -> tuple[dict[str, bool], str]:
        beside = fields.get("unit", fields.get("units"))
        number, unit = in_units(value, beside) if value is not None else (None, None)
        matching = [
            s for s in self.scales if unit == s.true.unit or (unit, s.true.unit) == ("", "pH")
        ]
        scales = matching or self.scales[:1]
        gaps = [(self._gap(number, s), s) for s in scales if number is not None]
        passed = {
            "unit": bool(matching),
            "loose": any(gap <= scale.tolerance for gap, scale in gaps),
            "strict": any(gap <= self.strict_tolerance(scale) for gap, scale in gaps),
        }
        allowed = self.strict_tolerance(scales[0]) if self.strict else scales[0].tolerance
        return passed, f"{scales[0].true} ± {float(allowed):g}"

    def _gap(self, number: Fraction, scale: _Scale) -> Fraction:
        period = 360 if "compass" in self.types and scale.true.unit == "°" else None
        gap = apart(number, scale.true.number, period)
        on_scale = all(0 <= value <= scale.span for value in (number, scale.true.number))
        if self.types & _COUNTERS and on_scale and scale.span - gap <= self.strict_tolerance(scale):
            return scale.span - gap
        return gap

    def strict_tolerance(self, scale: _Scale) -> Fraction:
        """One division; or less on a scale so coarse that a guess would often be within one."""
        if self.exact or not scale.division:
            return Fraction(0)
        return min(scale.division, scale.tolerance, TOLERANCE * scale.span)

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        if not all(name in reply for name in REPLY_FIELDS):
            return False
        kind, reading, unit, high, confidence = (reply[name] for name in REPLY_FIELDS)
        return (
            isinstance(kind, str)
            and (type(reading) in (int, float) or is_time(reading))
            and isinstance(unit, str | None)
            and (high is None or type(high) in (int, float))
            and confidence in ("high", "medium", "low")
        )


def in_units(value: Quantity, field: object) -> tuple[Fraction, str | None]:
    """The reading and its unit, which is None when the reply gives two. "×1000 rpm" multiplies."""
    if not isinstance(field, str | None):
        return value.number, None
    factor = _MULTIPLIER.search(field or "")
    unit = unit_name(_MULTIPLIER.sub("", field or "", count=1))
    number = value.number * (int(factor[1].replace(",", "")) if factor else 1)
    if value.unit == "°" and unit in ("°C", "°F"):
        return number, unit
    return number, None if value.unit and unit and value.unit != unit else unit or value.unit
