"""An instrument at a reading."""

import re
from dataclasses import dataclass, field, fields
from fractions import Fraction

from scenegraph import Group, Node
from scenes.instruments.catalogue import designs
from scenes.instruments.model import Design, Device, Mount, Range, stated
from scenes.parts.units import Exact, Number, exact
from scenes.reading.parallax import Sighting
from scenes.style.theme import Theme

_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?")


def parse_reading(reading: Number | str) -> Exact:
    """A number, or a time of day as minutes past twelve."""
    if isinstance(reading, str) and (time := _TIME.fullmatch(reading.strip())):
        hours, minutes, seconds = (int(part or 0) for part in time.groups())
        return exact(hours % 12 * 60 + minutes + Fraction(seconds, 60))
    try:
        return exact(Fraction(str(reading).replace("−", "-")))
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"a reading is a number, or a time as HH:MM, not {reading!r}") from None


@dataclass(frozen=True, init=False)
class Instrument(Device):
    """One of `INSTRUMENT_TYPES` at a reading, which for a clock may be "HH:MM" or "HH:MM:SS".

    `design` is a name, or a design of your own. Without a `range`, it is the first design and range
    that hold the reading in `unit`.
    `setting`, from 0 to under 1, fixes whatever else it shows, such as where an object starts on a
    ruler. The drawing is named "instrument".
    """

    instrument_type: str
    reading: Exact
    design: str
    range: Range = field(repr=False)
    setting: Exact
    built: Design = field(repr=False, compare=False)

    def __init__(
        self,
        instrument_type: str,
        reading: Number | str,
        *,
        design: str | Design | None = None,
        unit: str | None = None,
        range: Range | None = None,
        setting: Number = 0,
    ) -> None:
        value, known = parse_reading(reading), designs(instrument_type)
        if isinstance(design, Design):
            known, design = {"own": design}, "own"
        if design not in (None, *known):
            raise ValueError(f"a {instrument_type} is one of {', '.join(known)}, not {design!r}")
        if not 0 <= setting < 1:
            raise ValueError(f"a setting runs from 0 to under 1, not {setting}")
        offered = [
            (n, r) for n, built in known.items() if design in (None, n) for r in built.ranges
        ]
        if range:
            offered = [m for m in offered if m[1] is range] or [(offered[0][0], range)]
        holding = [m for m in offered if m[1].within[0] <= value <= m[1].within[1]]
        holding.sort(key=lambda m: m[1].step_of(value) is None)  # such as seconds without a hand
        name, chosen = next((m for m in holding if unit in (None, m[1].scale.unit)), ("", None))
        if not chosen:
            spans = ", ".join(dict.fromkeys(r.span for _, r in offered))
            wanted = f"{reading} {unit or ''}".strip()
            raise ValueError(f"no {instrument_type} shows {wanted}; they show {spans}")
        vars(self).update(
            instrument_type=instrument_type,
            reading=value,
            design=name,
            range=chosen,
            setting=exact(setting),
            built=known[name],
        )

    def __str__(self) -> str:
        """What it is, but not what it reads."""
        return self.instrument_type.replace("_", " ").replace("ph meter", "pH meter")

    def __reduce__(self) -> tuple[object, ...]:
        """By name, since a range's laws are functions."""
        place = self.built.ranges.index(self.range)
        named = designs(self.instrument_type).get(self.design) is self.built
        design = self.design if named else self.built
        return _restored, (self.instrument_type, self.reading, design, place, self.setting)

    @property
    def mount(self) -> Mount:
        return self.built.mount

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        """Each indicator with its ticks, between which a photograph may show some parallax."""
        at = "**/instrument/**"
        return tuple(
            Sighting(f"{at}/{r.indicator}", f"{at}/{r.name}/tick[*]") for r in self.readouts
        )

    def stated(self, reading: Number) -> int | float | str:
        """A reading as an answer gives it. A time is cut short if seconds show, else rounded."""
        return stated(reading, self.range.scale.unit, seconds=self.range.has_seconds)

    def draw(self, theme: Theme) -> Node:
        return Group(self.built.draw(self, theme)).named("instrument")


def rebuilt(instrument: Instrument, built: Design) -> Instrument:
    """The same in a variant of its design, which goes by the same name."""
    variant = object.__new__(Instrument)
    vars(variant).update({f.name: getattr(instrument, f.name) for f in fields(instrument)})
    vars(variant)["built"] = built
    return variant


def _restored(
    kind: str, reading: Exact, design: str | Design, place: int, setting: Exact
) -> Instrument:
    offered = (design if isinstance(design, Design) else designs(kind)[design]).ranges[place]
    return Instrument(kind, reading, design=design, range=offered, setting=setting)
