"""What an instrument is, apart from how it looks: its range, and how its reading is made up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal, Self

from scenegraph import Node
from scenes.instruments.composing import composed_parts
from scenes.instruments.repertoires import Repertoire
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, Number, exact, printed
from scenes.style.theme import Theme

# Where a photograph finds it. It lies on a bench and stands on a shelf; a pipe takes its stem, or
# runs through it inline; outdoors it is seen against the sky, and on a facade from the street; and
# a diagram is on paper.
Mount = Literal["wall", "facade", "bench", "shelf", "panel", "pipe", "inline", "outdoors", "paper"]

LEVELS = (
    "One even scale from zero, with at most 40 divisions.",
    "One even scale with more divisions.",
    "Two scales, a multiplier, or a scale that starts below or above zero.",
    "Several marks make up the reading: geared hands, riders, two levels, a vernier.",
    "Unusual: uneven or moving scales, range switches, dials that turn opposite ways, zero error.",
)
# Past those, an instrument scores two for each complication, and three if it is unusual.
COMPLICATED = (
    "four complications or more, or two on an unusual scale; these are each further mark to read, "
    "a second scale, a multiplier or offset, and divisions that are fine, many or awkward in worth",
    "four such complications or more, or three on an unusual scale",
    "five such complications or more, or three on an unusual scale",
    "five such complications or more, or four on an unusual scale",
    "six such complications, or four or more on an unusual scale",
)
EVERY_LEVEL = (*LEVELS, *(f"{words.capitalize()}." for words in COMPLICATED))


@dataclass(frozen=True, init=False)
class Range:
    """What a maker offers: the scale of the answer, and any others printed beside it.

    others: scales in other units, each as (unit, step, every) or from `scale.converted`.
    parts: how many readings a division holds. By default 10 on a coarse scale, else 5 or 4.
    within: the least and greatest readings, where the scale's ends cannot be shown.
    also: units in which the same ticks may fairly be read, as millimetres on a centimetre rule.
    tag: tells a design's ranges apart where their scales do not, as by a switch's position.
    level: see LEVELS. By default it follows from the scales, and is at least the design's.
    """

    scale: Scale
    others: tuple[Scale, ...]
    parts: int
    within: tuple[Exact, Exact]
    also: tuple[str, ...]
    tag: str
    level: int

    def __init__(
        self,
        scale: Scale,
        *others: Scale | tuple[str, Number, Number],
        parts: int | None = None,
        within: tuple[Number, Number] | None = None,
        also: Sequence[str] = (),
        tag: str = "",
        level: int | None = None,
    ) -> None:
        digits = {printed(step).strip("0.") for _, step in scale.runs}
        usual = 10 if scale.divisions <= 40 else 4 if digits == {"2"} else 5
        unusual = others or scale.times != 1 or scale.first
        vars(self).update(
            scale=scale,
            others=tuple(s if isinstance(s, Scale) else scale.converted(*s) for s in others),
            parts=parts or usual,
            within=tuple(map(exact, within or (scale.first, scale.last))),
            also=tuple(also),
            tag=tag,
            level=level or (5 if scale.law else 3 if unusual else 1 + (scale.divisions > 40)),
        )

    def __str__(self) -> str:
        units = "/".join(scale.unit for scale in (self.scale, *self.others))
        ends = f"{printed(self.scale.first)} to {printed(self.scale.last)}"
        return f"{ends} {units} {self.tag}".strip()

    @property
    def span(self) -> str:
        """The readings that it can show, in words."""
        return f"{printed(self.within[0])} to {printed(self.within[1])} {self.scale.unit}"

    @property
    def has_seconds(self) -> bool:
        return self.scale.unit == "time" and self.parts == 60

    @cached_property
    def steps(self) -> range:
        """The readings that it can show, counted in parts of a division from the first tick."""
        low, high = (self.scale.divisions_to(value) * self.parts for value in self.within)
        wraps = self.within[1] - self.within[0] == self.scale.period
        return range(math.ceil(low), math.floor(high) + (not wraps))

    def reading(self, step: int) -> Exact:
        return self.scale.value_at(Fraction(step, self.parts))

    def step_of(self, reading: Exact) -> int | None:
        """Which of `steps` a reading is, if any."""
        step = self.scale.divisions_to(reading) * self.parts
        return int(step) if step == int(step) and int(step) in self.steps else None

    def resolution(self, reading: Exact) -> Exact:
        return exact(Fraction(self.scale.step_at(reading), self.parts))


@dataclass(frozen=True)
class Readout:
    """One thing that a reader looks at: an indicator against a printed scale.

    name: the role of the group that holds the scale's `tick[value]` and `numeral[value]`.
    indicator: the role of the needle, level or edge. Its anchor "probe" is a point of it that
        shows plainly and stays the same distance from the track at every reading.
    kind: where the indicator is read: at its "middle", or at its "low" or "high" end in the
        scale's values. A "vernier" indicator is a second scale; "digits" are a `register`.
    weight: what 1 on this scale adds to the reading.
    geared: it wraps, and so refines the readouts before it instead of adding to them.
    notched: it rests only on a tick, so a reader takes the nearest.
    numerals: how many of the numerals nearest the indicator must show whole.
    """

    scale: Scale
    name: str = "scale"
    indicator: str = "pointer"
    called: str = "the pointer"
    kind: Literal["middle", "low", "high", "vernier", "digits"] = "middle"
    weight: Exact = 1
    geared: bool = False
    notched: bool = False
    numerals: int = 2


def combined(readouts: Sequence[Readout], values: Sequence[float]) -> float:
    """The reading that some readouts' values make up."""
    total = 0.0
    for readout, value in zip(readouts, values, strict=True):
        worth = value * readout.weight
        if readout.geared and readout.scale.period:
            turn = float(readout.scale.period * readout.weight)
            total = worth + turn * round((total - worth) / turn)
        else:
            total += worth
    return total


@dataclass(frozen=True, kw_only=True)
class Design:
    """One way to build a type of instrument. A subclass assembles it, in pixels.

    With a `repertoire`, the theme composes it anew from parts like its own. Without, it is drawn as
    it is given.
    The room that a drawing takes must not depend on the reading. Words that tell the type or the
    unit are named `legend[…]`.
    """

    ranges: tuple[Range, ...]
    level: int = 1  # the least of its ranges' levels
    marked: str = "pointer"  # the role that the annotation marks, and the prompt's key for it
    moving: tuple[str, ...] = ()  # more roles that pass over print, or carry it out of sight
    mount: Mount = "bench"
    pivoted: bool = False  # its indicator is a needle, with the anchors "pivot" and "tip"
    remark: str = ""  # the convention that a worked solution states first
    repertoire: Repertoire | None = None
    least_zoom: ClassVar[float | None] = None  # at which its smallest marks can be read

    def bare(self) -> Self:
        """Without the stem, stand or housing that takes up room round a dial."""
        return self

    def mute(self) -> Self:
        """Without any words that say what a division is."""
        return self

    def draw(self, device: "Device", theme: Theme) -> Node:
        parts = self.repertoire
        return (self._composed(device, parts, theme) if parts else self).assemble(device, theme)

    def _composed(self, device: "Device", parts: Repertoire, theme: Theme) -> Self:
        return replace(self, **composed_parts(self, parts, theme))

    def assemble(self, device: "Device", theme: Theme) -> Node:
        raise NotImplementedError

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        """From coarse to fine."""
        return (Readout(range.scale),)

    def values(self, device: "Device") -> tuple[Exact, ...]:
        """What each readout shows. Readouts that add up, rather than being geared, need another."""
        shown = ((Fraction(device.reading, r.weight), r.scale) for r in self.readouts(device.range))
        return tuple(
            exact((value - s.first) % s.period + s.first if s.period else value)
            for value, s in shown
        )

    def level_of(self, range: Range) -> int:
        return max(self.level, range.level)

    def rank_of(self, range: Range) -> int:
        """The highest level of COMPLICATED that it meets, or if none its `level_of`."""
        scale, level, readouts = range.scale, self.level_of(range), self.readouts(range)
        complications = (
            min(3, len(readouts) - 1),
            bool(range.others),
            bool(scale.first) or scale.times != 1,
            readouts[-1].scale.divisions >= 50,
            scale.divisions >= 100,
            any(printed(step).strip("0.") != "1" for _, step in scale.runs),
        )
        rank = min(10, 2 * sum(complications) + 3 * (level == 5) - 1)
        return rank if level > 3 and rank > len(LEVELS) else level


Designs = Mapping[str, Design]


class Device:
    """A design with one of its ranges, at a reading: all that a drawing knows of an instrument."""

    built: Design
    range: Range
    reading: Exact
    setting: Exact

    @cached_property
    def readouts(self) -> tuple[Readout, ...]:
        return self.built.readouts(self.range)

    @cached_property
    def values(self) -> tuple[Exact, ...]:
        """What each readout shows."""
        return self.built.values(self)


def stated(reading: Number, unit: str = "", *, seconds: bool = False) -> int | float | str:
    """A reading as an answer gives it. A time is cut short if seconds show, else rounded."""
    if unit != "time":
        return int(reading) if reading == int(reading) else float(reading)
    whole = math.floor(reading if seconds else reading + Fraction(1, 2))
    return f"{whole // 60 % 12 or 12:02d}:{whole % 60:02d}"
