"""Sliding calipers, read by a vernier or by a dial."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from scenegraph import Box, Group, Node, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.composing import glazed, lies_alone, made_of
from scenes.instruments.faces import DARK, LIGHT, PLAIN, Face, face
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.repertoires import PRECISION, Repertoire
from scenes.parts.cases import Window
from scenes.parts.inset import magnified
from scenes.parts.markings import Lettering, Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Arc, Scale, Straight
from scenes.parts.specimens import specimen
from scenes.parts.units import Exact, convert, exact, printed
from scenes.physics.caliper import Caliper
from scenes.physics.caliper.body import CAPACITY, HEAD, HORN, TOP, ZERO
from scenes.physics.caliper.designs import DESIGNS
from scenes.physics.caliper.dial import HUB, DialBody
from scenes.style.theme import Theme

_CLOSE = 17  # px to a millimetre, at which a tenth shows without an inset


@dataclass(frozen=True, kw_only=True)
class Vernier(Design):
    """One of the makes in `DESIGNS`. A range's step is its least count."""

    make: str
    level: int = 4
    marked: str = "vernier"
    remark: str = (
        "The vernier's zero gives the whole millimetres, the vernier tick that lines up with the "
        "main scale gives the rest, and any zero error is subtracted."
    )

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        scale, name = Scale(0, CAPACITY + 10, 1, 10, "mm"), "reading/**/main_scale"
        read = Readout(scale, name, "vernier", "the vernier's zero", "vernier", numerals=1)
        check = replace(
            read,
            name="zero_check/**/main_scale",
            indicator="closed_vernier",
            called="with the jaws closed, it",
            weight=-1,
        )
        return (read, check) if "zero error" in range.tag else (read,)

    def values(self, device: Device) -> tuple[Exact, ...]:
        if len(device.readouts) == 1:
            return (device.reading,)
        count = device.range.resolution(0)
        error = count * (1 + int(device.setting * Fraction(7, 10) / count))
        return device.reading + error, error

    def assemble(self, device: Device, theme: Theme) -> Node:
        error = device.values[1] if len(device.values) > 1 else None
        count = device.range.resolution(0)
        caliper = Caliper(Fraction(device.reading), count, error, self.make, CAPACITY)
        if not (lies_alone(theme) and caliper.divisions == 10 and error is None):
            return caliper.draw(theme)
        make = DESIGNS[self.make]
        room = Box(
            -HEAD - 2, TOP - HORN - 2, ZERO + CAPACITY + make.vernier_span + 12, make.jaw_length + 2
        )
        whole = Group(caliper.instrument(theme), frame=room).scale(_CLOSE).named("reading")
        return Group(whole).named("caliper")


def _vernier(make: str, *counts: float, faulty: float | None = None) -> Vernier:
    """With a range for each least count, and one with a zero error."""

    def ranged(count: float, fault: str = "") -> Range:
        scale, within = Scale(0, CAPACITY, count, unit="mm"), (1, CAPACITY - 1)
        tag = f"by {count} {fault}".strip()
        return Range(scale, parts=1, within=within, tag=tag, level=5 if fault else 4)

    errors = [ranged(faulty, "with zero error")] if faulty else []
    return Vernier(ranges=(*map(ranged, counts), *errors), make=make)


VERNIER_CALIPER: Designs = {
    "workshop": _vernier("workshop", 0.1, 0.05, faulty=0.05),
    "toolroom": _vernier("toolroom", 0.1, 0.05, 0.02),
    "classroom": _vernier("classroom", 0.1),
    "pocket": _vernier("pocket", 0.1, 0.05, faulty=0.1),
}

_ZOOM = 9.6  # px to a millimetre
_DIAL_PARTS = replace(PRECISION, rims=(), fonts=("Routed Gothic",))
_dial_body = lru_cache(maxsize=64)(DialBody)


@dataclass(frozen=True, kw_only=True)
class DialCaliper(Design):
    """A range's step is a division of the dial, which has 100."""

    make: str
    materials: tuple[str, ...]
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    window: Window = Window(324)
    bezel: str = "fluted"
    rim: float = 22
    rims: tuple[str, ...] = ("steel", "satin")
    pointer: Pointer = Pointer("taper", 7, 0.22, hub=11, probe=0.55)
    level: int = 4
    moving: tuple[str, ...] = ("carriage",)
    repertoire: Repertoire | None = _DIAL_PARTS
    remark: str = "The slider's edge shows how many turns the needle has made along the beam."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        last, unit, step = range.scale.last, range.scale.unit, range.resolution(0) * range.parts
        beam = Scale(0, last, 1, 10, unit) if unit == "mm" else Scale(0, last, 0.1, 0.1, unit)
        dial, weight = Scale(0, 100 * step, step, 10 * step, unit, period=100 * step), exact(1)
        if step <= Fraction(1, 100):  # numbered in divisions
            dial, weight = Scale(0, 100, 1, 10, period=100), step
        return (
            Readout(beam, "main_scale", "edge", "the slider's edge", numerals=1),
            Readout(dial, called="the needle", weight=weight, geared=True),
        )

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("caliper.material", self.materials)
        trim = theme.material("caliper.trim", ("steel", "satin"))
        body = _dial_body(replace(DESIGNS[self.make], vernier_span=41), material, trim, 33)
        unit = device.range.scale.unit
        opening = float(convert(device.reading, unit, "mm"))
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        lettering = inks.lettering.inked(material.ink)
        dial = self._dial(device, inks, theme).scale(1 / _ZOOM).translate(*HUB)
        caliper = Group(
            specimen(opening, theme).translate(0, body.jaw_length - 7).named("object"),
            body.slider_back.translate(opening).named("slider_back"),
            body.beam.named("beam"),
            body.rack,
            _beam_scale(device.readouts[0].scale, lettering),
            _engraved(lettering, unit, 2.4).translate(-HEAD / 2 + 1, -5.4).named("legend[beam]"),
            Group(body.slider, body.cover, dial).translate(opening).named("carriage"),
        )
        window = Box(-HEAD - 2, TOP - HORN - 3, ZERO + 133, body.jaw_length + 2)
        if theme.solid:
            return Group(caliper, frame=window).scale(_ZOOM)
        return magnified(caliper, window, _ZOOM, theme)

    def _dial(self, device: Device, inks: Face, theme: Theme) -> Node:
        unit = device.range.scale.unit
        scale = device.readouts[1].scale.on(Arc(156, -90, 360))
        marking = Marking(tick=-15, longest=1.5, width=1.5, heavy=1.6, height=16, gap=5, tiers=(5,))
        step = inks.lettering(f"{printed(device.range.scale.step_at(0))} {unit}", 15, 120)
        return glazed(
            self,
            made_of(theme, "instrument.case", self.rims),
            inks,
            theme,
            marking.draw(scale, inks.lettering).node.named("scale"),
            brand(theme, inks.second, 12, 100).translate(0, -46),
            step.translate(0, 50).named("legend[unit]"),
            self.pointer.at(scale, device.values[1], 150, inks.pointer).named("pointer"),
        )


def _engraved(lettering: Lettering, words: str, height: float) -> Node:
    return lettering(words, height * _ZOOM).scale(1 / _ZOOM)


@lru_cache(maxsize=12)
def _beam_scale(scale: Scale, lettering: Lettering) -> Node:
    length = float(convert(scale.last, scale.unit, "mm"))
    scale, metric = scale.on(Straight((ZERO, -0.1), (ZERO + length, -0.1))), scale.unit == "mm"

    def numeral(label: str) -> Node:
        """On an inch beam, small tenths stand between large inches."""
        whole, _, tenth = label.partition(".")
        if tenth.strip("0"):
            return _engraved(lettering, tenth, 1.5).translate(0, 1)
        return _engraved(lettering, whole, 2.1 if metric else 2.6)

    lengths = {1: 2, 5: 2.8, 10: 3.6} if metric else {1: 2.4, 10: 3.4}
    ticks = scale.ticks(Stroke(lettering.ink, 0.17), lengths)
    return Group(ticks, scale.numerals(numeral, 5.4)).named("main_scale")


def _metric(step: float, parts: int = 4) -> Range:
    return Range(Scale(0, 75, step, unit="mm"), parts=parts, within=(2, 74.5), tag=f"by {step}")


_INCH = Range(Scale(0, 3, 0.001, unit="in"), parts=4, within=(0.13, 2.95))
DIAL_CALIPER: Designs = {
    "machinist": DialCaliper(
        ranges=(_INCH, _metric(0.02), _metric(0.01)), make="pocket", materials=("steel", "satin")
    ),
    "shockproof": DialCaliper(
        ranges=(_INCH, _metric(0.02), _metric(0.05)),
        make="workshop",
        materials=("steel", "blued steel"),
        faces=DARK,
        bezel="stepped",
        rims=("black oxide", "brass"),
        pointer=Pointer("knife", 9, 0.26, "disc", 13, "brass", probe=0.55),
    ),
    "plastic": DialCaliper(
        ranges=(_metric(0.1), _metric(0.05)),
        make="classroom",
        materials=("black oxide", "blue plastic", "white plastic"),
        faces=("yellow", "white"),
        bezel="deep",
        rims=("red plastic", "black oxide"),
        pointer=Pointer("pencil", 7, 0.16, hub=16, cap=None, probe=0.55),
    ),
}
