"""Outside micrometers, with the sleeve and thimble magnified. They are drawn in millimetres."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import maker
from scenes.instruments.composing import lies_alone, made_of, varied
from scenes.instruments.faces import lettering
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.parts.micrometer import ANVIL, FOOT, LABEL, LEFT, LENGTH, THIMBLE, Metalwork
from scenes.parts.inset import callout, captioned, magnified
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, Straight, tick
from scenes.parts.specimens import specimen
from scenes.parts.units import Exact, convert, printed
from scenes.style.theme import ENGRAVING_FONTS, Theme

_ZOOM, _POWER, _CLOSE = 9.2, 19.5, 16  # px to a millimetre: of the whole, an inset, a close-up
_SLEEVES = {
    "mm": Scale(0, 25, 0.5, 5, "mm"),
    "in": Scale(0, 1, 0.025, 0.1, "in", times=0.1, names={1: "0"}),
}
_THIMBLES = {"mm": Scale(0, 50, 1, 5, period=50), "in": Scale(0, 25, 1, 1, period=25)}
_ERRORS = Scale(-25, 25, 1, 5, period=50)  # the metric thimble, counted both ways from zero
_LINE = 0.1  # mm; the width of engraving
_metalwork = lru_cache(maxsize=24)(Metalwork)


@dataclass(frozen=True, kw_only=True)
class Micrometer(Design):
    """A range's step is a division of the thimble."""

    shape: str
    lock: Literal["lever", "ring", "knob"]
    diamond: bool = True
    enamels: tuple[str, ...]
    plates: tuple[str, ...]
    metals: tuple[str, ...] = ("satin", "steel")
    halves_below: bool = True  # the half millimetres hang below the datum line
    level: int = 4
    marked: str = "thimble"
    moving: tuple[str, ...] = ("barrel",)
    remark: str = (
        "The thimble's reading is added to the last mark that it uncovers on the sleeve, and any "
        "zero error is subtracted."
    )

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        unit, step = range.scale.unit, range.resolution(0)
        sleeve = Readout(
            _SLEEVES[unit], "reading/**/sleeve", "reading/**/edge", "the thimble's edge", numerals=1
        )
        called = "on the thimble, the sleeve's line"
        thimble = Readout(_THIMBLES[unit], "thimble", "reading/**/datum", called, weight=step)
        check = replace(
            thimble,
            scale=_ERRORS,
            name="closed_thimble",
            indicator="zero_check/**/datum",
            called="with the faces closed, the line",
            weight=-step,
        )
        return (sleeve, replace(thimble, geared=True), check)[: 3 if range.tag else 2]

    def values(self, device: Device) -> tuple[Exact, ...]:
        step, turn = device.range.resolution(0), device.readouts[1].scale.period
        error = (-5, -4, -3, -2, 2, 3, 4, 5)[int(device.setting * 8)] if device.range.tag else 0
        shown = device.reading + error * step
        assert turn
        return (shown, Fraction(shown) / step % turn, error)[: len(device.readouts)]

    def assemble(self, device: Device, theme: Theme) -> Node:
        shown, turned, *error = device.values
        unit = device.range.scale.unit
        opening, edge = (float(convert(value, unit, "mm")) for value in (device.reading, shown))
        half = 6.7 if error else THIMBLE + 2
        window = Box(-2.6, -half, 32, half)
        view = self._opened(device, theme, opening, edge, turned, "thimble")
        room = Box(LEFT, -12, LENGTH + 25.4, FOOT)
        if lies_alone(theme) and not error:
            alone = Group(view, self._label(device, theme), frame=room)
            return Group(alone.scale(_CLOSE).named("reading"))
        inset = magnified(view, window, _POWER, theme, accent=True).translate(-10, 122)
        whole = self._opened(device, theme, opening, edge, turned, "small_thimble")
        whole = Group(whole, self._label(device, theme)).scale(_ZOOM).named("overview")
        target = inset.layout_box
        assert target
        parts = [
            callout(whole, Box(*(v * _ZOOM for v in window)), target, theme),
            inset.named("reading"),
        ]
        if error:
            closed = self._opened(device, theme, 0, edge - opening, error[0], "closed_thimble")
            check = magnified(closed, Box(ANVIL - 6, -half, 12, half), _POWER, theme)
            caption = "With the faces closed. Correct the reading for this zero error."
            check = captioned(check, caption, theme).translate(LEFT * _ZOOM, target.y1 + 16)
            parts.append(check.named("zero_check"))
        room = Box(*(v * _ZOOM for v in room))
        return Group(*parts, frame=Box.union((room, *(part.layout_box for part in parts[1:]))))

    def _metal(self, theme: Theme) -> Metalwork:
        choices = {"frame": self.enamels, "plate": self.plates, "metal": self.metals}
        materials = (made_of(theme, f"micrometer.{name}", among) for name, among in choices.items())
        lock = varied(theme, "lock", self.lock, ("lever", "ring", "knob"))
        diamond = varied(theme, "diamond_knurl", self.diamond, (not self.diamond,))
        return _metalwork(self.shape, lock, diamond, *materials)

    def _label(self, device: Device, theme: Theme) -> Node:
        font = lettering(theme, self._metal(theme).plate.ink, ENGRAVING_FONTS)
        scale = device.range.scale
        words = f"0–{scale.last} {scale.unit}   {printed(scale.step_at(0))} {scale.unit}"
        return Group(
            _engraved(font, words, 2.1, 28).translate(0, -1.8).named("legend[unit]"),
            _engraved(font, maker(theme), 1.6).translate(0, 2.1),
        ).translate(*LABEL)

    def _opened(
        self, device: Device, theme: Theme, opening: float, edge: float, turned: Exact, name: str
    ) -> Node:
        """Opened by some millimetres, with the thimble's edge at x = `edge`."""
        metal, unit = self._metal(theme), device.range.scale.unit
        font = lettering(theme, metal.metal.ink, ENGRAVING_FONTS)
        datum = Shape(Path.line((-2, 0), (edge, 0)), stroke=Stroke(font.ink, 1.5 * _LINE))
        marks = _thimble(
            _ERRORS if name == "closed_thimble" else _THIMBLES[unit], turned, font
        ).named(name)
        return Group(
            specimen(opening, theme).translate(ANVIL, 0).named("object"),
            metal.spindle.translate(opening).named("spindle"),
            metal.frame,
            datum.anchored(probe=(edge - 0.7, 0)).named("datum"),
            _sleeve(unit, self.halves_below, font, math.ceil(edge) + 8).named("sleeve"),
            Group(metal.thimble, marks).translate(edge).named("barrel"),
        )


def _engraved(font: Lettering, words: str, height: float, width: float = math.inf) -> Node:
    return font(words, height * 10, width * 10).scale(0.1)


@lru_cache(maxsize=64)
def _sleeve(unit: str, halves_below: bool, font: Lettering, end: int) -> Node:
    """Its marks up to x = `end`, beyond which the thimble hides them."""
    scale = _SLEEVES[unit]
    scale = scale.on(Straight((0, 0), (float(convert(scale.last, unit, "mm")), 0)))
    lengths = {1: -1.6, 2: 1.6, 10: 2.5} if unit == "mm" else {1: 1.2, 2: 1.8, 4: 2.5}
    side = 1 if halves_below else -1
    ticks = scale.ticks(Stroke(font.ink, _LINE), {n: side * size for n, size in lengths.items()})
    numerals = scale.numerals(lambda label: _engraved(font, label, 1.6), side * 3.8)
    return Group(*(mark for mark in (*ticks.children, *numerals.children) if mark.matrix.e < end))


@lru_cache(maxsize=24)
def _thimble(scale: Scale, turned: Exact, font: Lettering) -> Node:
    """Values rise upwards, and marks crowd together as the thimble curves away."""
    assert scale.period
    marks: list[Node] = []
    pen = Stroke(font.ink, _LINE)
    for value in scale.values:
        angle = math.remainder(math.tau * float((value - turned) / scale.period), math.tau)
        y, fifth = -THIMBLE * math.sin(angle), value % 5 == 0
        # Those on the far side lie outside the clip, so that the ring meets the datum only once.
        x = 0 if abs(angle) < 1.3 else 10
        mark = tick(3 if fifth else 2, pen).rotate(90).translate(x, y)
        marks.append(mark.named(f"tick[{value}]"))
        if abs(angle) < 0.95 and value in scale.numbered:
            text = _engraved(font, scale.label(value), 1.6 if fifth else 1.15)
            text = text.scale(1, math.cos(angle)).translate(4.9 if fifth else 3.6, y)
            marks.append(text.named(f"numeral[{value}]"))
    return Group(*marks, clip=Path.rect(-1, -THIMBLE, 9, 2 * THIMBLE))


_METRIC = Range(Scale(0, 25, 0.01, unit="mm"), parts=1, within=(1.2, 24.9))
_FAULTY = Range(_METRIC.scale, parts=1, within=_METRIC.within, tag="with zero error", level=5)
_INCH = Range(Scale(0, 1, 0.001, unit="in"), parts=1, within=(0.05, 0.995))
MICROMETER: Designs = {
    "enamelled": Micrometer(
        ranges=(_METRIC, _INCH),
        shape="round",
        lock="lever",
        enamels=("blued steel", "green plastic", "satin", "blue plastic"),
        plates=("black oxide",),
    ),
    "forged": Micrometer(
        ranges=(_METRIC, _INCH),
        shape="tapered",
        lock="ring",
        enamels=("black oxide", "steel"),
        plates=("satin", "steel"),
        halves_below=False,
    ),
    "screw gauge": Micrometer(
        ranges=(_METRIC, _FAULTY),
        shape="square",
        lock="knob",
        diamond=False,
        enamels=("red plastic", "black oxide", "steel"),
        plates=("brass", "white plastic"),
        metals=("brass", "steel"),
    ),
}
