"""How a clock or a watch is built. A reading is in minutes past twelve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.clock_makes import Make, composed
from scenes.instruments.faces import LIGHT, PLAIN, Face, face
from scenes.instruments.model import Design, Device, Range, Readout
from scenes.instruments.parts.chapters import (
    SIXTY,
    Chapter,
    round_face,
)
from scenes.instruments.parts.subdials import edged
from scenes.parts.cases import Window, bezel, housed, part
from scenes.parts.markings import Lettering
from scenes.parts.pointers import Pointer, aimed
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_DAY = Scale(0, 720, 1, unit="time", period=720)
TWO_HANDS = Range(_DAY, parts=5, level=1)
THREE_HANDS = Range(_DAY, parts=60, tag="with seconds", level=2)
_RED, _GILT = Color.of("#e8321f"), Color.of("#f0cf6e")


@dataclass(frozen=True, kw_only=True)
class Clock(Design):
    """The hour hand is short and broad, so that it shows either side of the minute hand.

    With a `make`, the style composes its parts. Without one they are as given here, and the minute
    hand is probed between the hour hand's tip and the numerals.
    """

    chapter: Chapter
    ranges: tuple[Range, ...] = (TWO_HANDS, THREE_HANDS)
    marked: str = "hands"
    remark: str = "The short, broad hand gives the hour, and the long one the minutes."
    hour: Pointer = Pointer("baton", 26, 0.2, hub=19, cap=None)
    hour_length: float = 0.6  # as a share of the radius
    minute: Pointer = Pointer("baton", 12, 0.16, hub=14, probe=0.66)
    second: Pointer = Pointer("hair", 3, 0.24, "flared", 8, probe=0.8)
    margin: float = 14  # between the marks and the bezel
    bezel: str = "rolled"
    rim: float = 34
    materials: tuple[str, ...] = ("steel", "brass")
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    small_print: tuple[str, ...] = ("QUARTZ", "")
    gilt: bool = False  # gold print and hands, in the open air
    wound: bool = False  # it has holes for a key
    square: float | None = None  # the radius of a square window's corners
    case: Callable[[float, Material, Theme], Node] | None = None
    make: Make | None = None
    slip: int = 0  # minutes by which the hour hand is ahead of where its gears should hold it
    tilt: int = 0  # degrees by which the whole clock is turned clockwise

    def fitted(self, *, seconds: bool, slip: int = 0, tilt: int = 0) -> "Clock":
        """For exact reading: longer marks, a long pointed hour hand, and no keyhole to blur it."""
        chapter, ranges = self.chapter, (THREE_HANDS if seconds else TWO_HANDS,)
        minute, hour = ((length + 4, width) for length, width in (chapter.minute, chapter.hour))
        return replace(
            self,
            chapter=replace(chapter, minute=minute, hour=hour),
            hour=replace(self.hour, blade="pencil") if self.hour.blade == "baton" else self.hour,
            hour_length=0.66,
            ranges=ranges,
            slip=slip,
            tilt=tilt,
            mount="bench" if tilt else self.mount,
            wound=False,
            make=None,
        )

    def values(self, device: Device) -> tuple[Exact, ...]:
        hours, *others = super().values(device)
        return (exact((hours + Fraction(self.slip, 60)) % 12), *others)

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        hours = self.chapter.hours
        sixty = Readout(SIXTY, "minutes", geared=True, numerals=0)
        return (
            Readout(
                hours,
                "hours",
                "hour_hand",
                "the hour hand",
                weight=60,
                numerals=int(bool(hours.numbered)),
            ),
            replace(sixty, indicator="minute_hand", called="the minute hand"),
            replace(
                sixty,
                indicator="second_hand",
                called="the thin second hand",
                weight=Fraction(1, 60),
            ),
        )[: 2 + (range.parts == 60)]

    def assemble(self, device: Device, theme: Theme) -> Node:
        if self.make:
            return self._from_parts(self.make, device, theme)
        material = theme.material("instrument.case", self.materials)
        inks, reach = face(theme, self.faces, self.fonts), self.chapter.radius + self.margin
        window = Window(2 * reach, corner=self.square)
        if self.gilt:
            inks = inks._replace(lettering=inks.lettering.inked(_GILT))
        contents = (
            self.chapter.draw(inks.lettering),
            *self._details(theme, inks),
            Group(*self._hands(device, inks)).named("hands"),
        )
        rim = bezel(window, self.bezel, self.rim, material)
        upright = Group(
            self.case(reach + self.rim, material, theme) if self.case else Group(),
            Group(Shape(window.path(0.5), fill=inks.paper), *contents, rim)
            if self.gilt
            else housed(window, inks.paper, rim, *contents),
        )
        return upright.rotate(self.tilt) if self.tilt else upright

    def _from_parts(self, make: Make, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", make.materials)
        words = theme.pick("instrument.small_print", self.small_print)
        turns = [float(at / turn) for at, turn in zip(device.values, (12, 60, 60), strict=False)]
        dial = composed(make, self.chapter, words, theme, turns)
        margins = (8, 14) if theme.compact else (6, 12, 12, 20, 32)
        reach = self.chapter.radius + theme.pick("clock.margin", margins)
        window, width = Window(2 * reach, corner=self.square), theme.pick("clock.rim", make.rims)
        rim = bezel(window, theme.pick("clock.bezel", make.bezels), width, material)
        shown = zip(dial.hands, device.readouts, device.values, strict=True)
        hands = (aimed(hand, round_face(r.scale), at).named(r.indicator) for hand, r, at in shown)
        contents = *dial.printing, *self._date(theme, dial.lettering), Group(*hands).named("hands")
        return Group(
            self.case(reach + width, material, theme) if self.case else Group(),
            Group(Shape(window.path(0.5), fill=dial.paper), rim, *contents)
            if self.gilt
            else housed(window, dial.paper, rim, *contents),
        )

    def _hands(self, device: Device, inks: Face) -> Iterator[Node]:
        r = self.chapter.radius
        # A white tip would be lost on a white mark.
        ink = _GILT if inks.paper.luminance < inks.ink.luminance else inks.ink
        hands = (
            (self.hour, self.hour_length * r, ink),
            (self.minute, r - 9, ink),
            (self.second, r - 4, max(_RED, Color.of("#ff6a4d"), key=inks.paper.contrast)),
        )
        for readout, value, hand in zip(device.readouts, device.values, hands, strict=False):
            node = aimed(edged(*hand, inks.paper), round_face(readout.scale), value)
            yield node.named(readout.indicator)

    def _details(self, theme: Theme, inks: Face) -> Iterator[Node]:
        r, font = self.chapter.radius, inks.lettering
        if self.gilt:
            yield Shape(Path.circle(0.56 * r), stroke=Stroke(inks.ink, 3))
            return
        yield font(inks.maker, 14, 0.5 * r).translate(0, -0.34 * r)
        if words := theme.pick("instrument.small_print", self.small_print):
            yield font(words, 10, 0.45 * r).translate(0, 0.38 * r)
        for x in (-0.3 * r, 0.3 * r) if self.wound else ():
            yield part(Path.circle(13, (x, 0.22 * r)), MATERIALS["brass"])
            yield Shape(Path.circle(9, (x, 0.22 * r)), fill="#211d18")
            yield Shape(Path.rect(x - 4, 0.22 * r - 4, 8, 8), fill="#a9afb6")
        yield from self._date(theme, font)

    def _date(self, theme: Theme, font: Lettering) -> Iterator[Node]:
        if self.chapter.date:
            x = self.chapter.radius - self.chapter.hour[0] - 40
            day = theme.pick("instrument.date", range(13, 32))  # none that could pass for an hour
            yield Shape(Path.rect(x - 30, -20, 60, 40, 3), stroke=Stroke("#878d95", 3))
            yield font(str(day), 22, 46).translate(x)
