"""Multimeters, whose range switch picks one of several scales and says what it is worth."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from scenegraph import Group, Node, Shape, Stroke
from scenes.instruments.dial import Build
from scenes.instruments.faces import Face
from scenes.instruments.model import Designs, Device, Range, Readout
from scenes.instruments.moving_coil import Meter, engraving, fan, slab
from scenes.instruments.repertoires import ELECTRICAL
from scenes.parts.cases import Window
from scenes.parts.controls import BLACK, RED, feet, handle, lead, rotary, slider, terminal, trimmer
from scenes.parts.markings import Marking
from scenes.parts.scale import Scale, tick
from scenes.parts.units import exact

_OHM_STEPS = {0: 1, 20: 2, 30: 5, 50: 10, 100: 20}
_OHM_NUMERALS = (0, 2, 5, 10, 15, 20, 30, 50, 100, 200)
_FACTORS = {"Ω×1": 1, "Ω×10": 10, "Ω×100": 100, "Ω×1k": 1000}
_ROW = 27  # px from one row of numerals to the next


@lru_cache(maxsize=32)
def _ohms(middle: int, factor: int = 1, unit: str = "") -> Scale:
    """The meter is in series with `middle` ohms, so a short circuit swings it fully right."""

    def law(ohms: float) -> float:
        return 1 - ohms / (ohms + middle * factor)

    steps = {start * factor: step * factor for start, step in _OHM_STEPS.items()}
    return Scale(0, 200 * factor, steps, (v * factor for v in _OHM_NUMERALS), unit, law=law)


def _even(top: Fraction | int, divisions: int, unit: str = "") -> Scale:
    step = Fraction(top, divisions)
    return Scale(0, top, step, 10 * step, unit)


@dataclass(frozen=True, kw_only=True)
class Multimeter(Meter):
    """Ohms stand over the mirror. Under it, one row of ticks has several rows of numerals."""

    ohms: Scale
    rows: tuple[Scale, ...]
    level: int = 5
    mirror: bool = True
    remark: str = "The range switch gives the unit, and picks the scale and its multiplier."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        if range.tag in _FACTORS:
            scale, which = self.ohms, "ohms scale, which runs from right to left"
        else:  # the row whose figures are the range's, but for the decimal point
            ratios = ((row, math.log10(range.scale.last / row.last)) for row in self.rows)
            scale = next(row for row, ratio in ratios if math.isclose(ratio, round(ratio)))
            which = f"0–{scale.last} scale"
        called = f"the switch is at {range.tag}. On the {which}, the needle"
        return (
            Readout(scale, called=called, weight=exact(Fraction(range.scale.last, scale.last))),
        )

    def caption(self, device: Device) -> str:
        return ""

    def marks(self, device: Device, inks: Face) -> Iterator[Node]:
        read, font, second = device.readouts[0].scale, inks.lettering, inks.second
        ohms = self.marking.draw(self.ohms.on(self.arc), second).node
        yield ohms.named("scale" if read is self.ohms else "other_scale[Ω]")
        end = Group(tick(25, Stroke(second.ink, 3)), second("∞", 22).translate(-6, -40))
        yield end.transform(self.arc.frame(0))
        rail = self.arc.path(0, self.ohms.share(self.ohms.last))
        yield Shape(rail, stroke=Stroke(second.ink, self.marking.width))
        yield second("Ω", 24).translate(*self.past(self.arc, 40, 14)).named("legend[Ω]")
        yield font("V, A", 16).translate(*self.past(self.inner, 46, -14)).named("legend[V]")
        yield font("DC", 16).translate(*self.past(self.inner, -42, -14))
        ticked = read if read in self.rows else self.rows[0]
        for i, row in enumerate(self.rows):
            marking = replace(self.marking, tick=-15, gap=7 + i * _ROW, tiers=(5,))
            marks = marking.draw(row.on(self.inner), font)
            kept = marks.node.children if row is ticked else marks.numerals
            yield Group(*kept).named("scale" if row is read else f"other_scale[{row.last}]")


def _multimeter(
    positions: str, tops: tuple[int, ...], divisions: int, middle: int, **more: Any
) -> Multimeter:
    """From its switch's positions, its rows' last numerals, and the ohms at mid-scale."""

    def offered(tag: str) -> Range:
        if factor := _FACTORS.get(tag):
            also = ("kΩ",) * (factor > 10)
            return Range(
                _ohms(middle, factor, "Ω"), parts=4, within=(0, 100 * factor), also=also, tag=tag
            )
        top, unit = tag.split()
        return Range(_even(Fraction(top), divisions, unit), parts=5, tag=tag)

    return Multimeter(
        ranges=tuple(map(offered, positions.split(", "))),
        ohms=_ohms(middle),
        rows=tuple(_even(top, divisions) for top in tops),
        titles=("MULTIMETER", "MULTITESTER"),
        small_print=("20 kΩ/V DC", "FUSE PROTECTED"),
        arc=fan(480, 85, 350),
        cover=190,
        symbol=(0, 84, 0),
        corners=(280, 172),
        marking=Marking(tick=15, longest=1.7, width=1.5, height=16, turn=0, rail=True),
        repertoire=replace(ELECTRICAL, rails=(), numerals=(), tints=()),
        **more,
    )


def _selector(b: Build, switch: Callable[..., Node], *form: object) -> Node:
    positions = ["OFF", *(r.tag for r in b.device.built.ranges)]
    return switch(positions, b.device.range.tag, engraving(b), *form).named("selector")


def _socket(b: Build, label: str, bend: float) -> Node:
    """With its test lead, under its name."""
    color = BLACK if label == "COM" else RED
    return Group(engraving(b)(label, 14).translate(0, -50), terminal(color, 28), lead(color, bend))


def _ohms_zero(b: Build) -> Node:
    return trimmer("0 Ω ADJ", b.theme.uniform("instrument.trim", -100, 100), engraving(b), 34)


def _handheld(b: Build) -> Node:
    return Group(
        slab(425, -250, 730, 60, b.material),
        _selector(b, rotary, 150, "bar").translate(0, 492),
        _ohms_zero(b).translate(335, 300),
        _socket(b, "COM", -50).translate(-335, 650),
        _socket(b, "V Ω A", 50).translate(335, 650),
    )


def _bench(b: Build) -> Node:
    case = Group(
        handle(220, BLACK).translate(0, -255),
        feet(520).translate(0, 310),
        slab(645, -255, 310, 24, b.material, 22),
    )
    return Group(
        case.translate(215, 0),
        _selector(b, rotary, 90, "beak").translate(628, -60),
        _ohms_zero(b).translate(490, 208),
        _socket(b, "COM", -30).translate(640, 232),
        _socket(b, "V Ω A", 30).translate(760, 232),
    )


def _slide(b: Build) -> Node:
    return Group(
        slab(430, -250, 540, 36, b.material),
        _selector(b, slider, 92).translate(0, 350),
        _ohms_zero(b).translate(0, 446),
        _socket(b, "COM", -50).translate(-270, 474),
        _socket(b, "V Ω A", 50).translate(270, 474),
    )


MULTIMETER: Designs = {
    "handheld": _multimeter(
        "1000 V, 250 V, 50 V, 10 V, 2.5 V, 0.5 V, Ω×1k, Ω×100, Ω×10, Ω×1, 250 mA, 25 mA, 50 µA",
        (250, 50, 10),
        50,
        20,
        window=Window(780, 410, 24),
        case=_handheld,
        screw=(0, 212),
        materials=("black oxide", "yellow plastic", "blue plastic"),
    ),
    "bench": _multimeter(
        "300 V, 60 V, 12 V, 3 V, Ω×1, Ω×10, Ω×1k, 120 mA, 6 mA",
        (300, 60, 12),
        60,
        25,
        window=Window(780, 410, 8),
        case=_bench,
        screw=(0, 262),
        materials=("black oxide", "satin", "blued steel"),
        mount="shelf",
    ),
    "slide": _multimeter(
        "10 V, 50 V, 500 V, 5 mA, 100 mA, Ω×10, Ω×1k",
        (50, 10),
        50,
        25,
        window=Window(790, 410, 70),
        case=_slide,
        screw=(0, 200),
        bezel="rolled",
        materials=("white plastic", "yellow plastic", "black oxide", "green plastic"),
    ),
}
