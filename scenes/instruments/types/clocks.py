"""Clocks and watches. A reading is in minutes past twelve."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.faces import DARK, LIGHT, OLD, PLAIN, Face, face
from scenes.instruments.model import Design, Device, Range, Readout
from scenes.instruments.parts import clock_cases
from scenes.instruments.parts.chapters import (
    ARABIC,
    BARE,
    ROMAN,
    SIXTY,
    Chapter,
    quarters,
    round_face,
)
from scenes.instruments.parts.subdials import edged
from scenes.parts.cases import Window, bezel, housed, part
from scenes.parts.pointers import Pointer, aimed
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_DAY = Scale(0, 720, 1, unit="time", period=720)
_TWO_HANDS = Range(_DAY, parts=5, level=1)
_THREE_HANDS = Range(_DAY, parts=60, tag="with seconds", level=2)
_RED, _GILT = Color.of("#e8321f"), Color.of("#f0cf6e")


@dataclass(frozen=True, kw_only=True)
class Clock(Design):
    """The hour hand is short and broad, so that it shows either side of the minute hand.

    The minute hand is probed between the hour hand's tip and the numerals.
    """

    chapter: Chapter
    ranges: tuple[Range, ...] = (_TWO_HANDS, _THREE_HANDS)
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
    slip: int = 0  # minutes by which the hour hand is ahead of where its gears should hold it
    tilt: int = 0  # degrees by which the whole clock is turned clockwise

    def fitted(self, *, seconds: bool, slip: int = 0, tilt: int = 0) -> "Clock":
        """For exact reading: longer marks, a long pointed hour hand, and no keyhole to blur it."""
        chapter, ranges = self.chapter, (_THREE_HANDS if seconds else _TWO_HANDS,)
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

    def draw(self, device: Device, theme: Theme) -> Node:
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
        if self.chapter.date:
            x = r - self.chapter.hour[0] - 40
            day = theme.pick("instrument.date", range(13, 32))  # none that could pass for an hour
            yield Shape(Path.rect(x - 30, -20, 60, 40, 3), stroke=Stroke("#878d95", 3))
            yield font(str(day), 22, 46).translate(x)


_PLASTICS = ("black oxide", "white plastic", "red plastic", "blue plastic", "green plastic")
_WALL = Clock(chapter=Chapter(270, height=50), materials=(*_PLASTICS, "steel"), mount="wall")
_ANTIQUE = Clock(
    ranges=(_TWO_HANDS,),
    chapter=Chapter(226, ROMAN, 40, 0.66, minute=(14, 2), hour=(14, 6), rails=True),
    level=3,
    hour=Pointer("spade", 52, 0.2, hub=20, cap=None, probe=0.69),
    minute=Pointer("leaf", 15, 0.2, hub=13, cap="brass", probe=0.66),
    bezel="stepped",
    rim=26,
    materials=("brass",),
    fonts=OLD[:3],
    small_print=("8 DAY", ""),
)
_WRIST = Clock(
    # Its three numerals stay clear of the hour hand, so three hands cannot cover them all.
    chapter=Chapter(232, quarters(ARABIC), 38, hour=(18, 7), date=True),
    level=3,
    hour=Pointer("dauphine", 47, 0.14, hub=18, cap=None, probe=0.45),
    minute=Pointer("dauphine", 18, 0.12, hub=12, probe=0.66),
    materials=("steel", "brass", "copper"),
    faces=(*LIGHT, "navy"),
    small_print=("AUTOMATIC", "QUARTZ", "21 JEWELS"),
    case=clock_cases.strap,
)
CLOCK: Mapping[str, Clock] = {
    "wall": _WALL,
    "square": replace(
        _WALL,
        chapter=Chapter(256, height=52, minute=(16, 2.6), hour=(24, 8), corner=40),
        hour=Pointer("pencil", 27, 0.22, hub=18, cap=None),
        minute=Pointer("pencil", 12, 0.2, hub=13, probe=0.66),
        bezel="flat",
        rim=16,
        square=54,
        faces=(*LIGHT, "black"),
        case=clock_cases.surround,
    ),
    "alarm": Clock(
        chapter=Chapter(226, height=44, hour=(16, 8)),
        hour=Pointer("arrow", 52, 0.2, hub=18, cap=None, probe=0.82),
        minute=Pointer("arrow", 27, 0.2, hub=13, probe=0.66),
        materials=(*_PLASTICS[2:], "steel", "copper"),
        small_print=("2 JEWELS", ""),
        case=clock_cases.bells,
        mount="shelf",
    ),
    "station": replace(
        _WALL,
        chapter=Chapter(270, BARE, minute=(20, 7), baton=(66, 18)),
        level=5,
        hour=Pointer("baton", 36, 0.3, hub=0),
        minute=Pointer("baton", 16, 0.22, hub=10, cap=None, probe=0.66),
        second=Pointer("hair", 4, 0.26, "disc", 8, probe=0.8),
        bezel="deep",
        materials=("satin", "black oxide", "steel"),
        faces=("white",),
        small_print=("",),
        case=clock_cases.bracket,
    ),
    "tower": replace(
        _ANTIQUE,
        chapter=Chapter(246, ROMAN, 68, 0.46, True, (16, 4), (16, 11), rails=True),
        level=4,
        hour=Pointer("spade", 66, 0.3, hub=24, cap=None, probe=0.69),
        minute=Pointer("sword", 19, 0.2, "flared", 15, None, 0.66),
        rim=14,
        bezel="rolled",
        faces=DARK,
        gilt=True,
        case=clock_cases.tower,
        mount="shelf",
    ),
    "mantel": replace(_ANTIQUE, wound=True, case=clock_cases.tambour, mount="shelf"),
    "carriage": replace(
        _ANTIQUE,
        chapter=Chapter(226, quarters(ROMAN), 50, 0.7, False, (14, 2), (14, 6), (46, 7), True),
        level=4,
        hour=Pointer("leaf", 30, 0.16, hub=16, cap=None, probe=0.5),
        minute=Pointer("leaf", 14, 0.14, hub=12, cap="brass", probe=0.66),
        margin=22,
        bezel="deep",
        rim=14,
        square=10,
        materials=("brass", "steel"),
        case=clock_cases.carriage,
        mount="shelf",
    ),
    "pocket": replace(
        _ANTIQUE,
        ranges=(_TWO_HANDS, _THREE_HANDS),
        chapter=Chapter(250, height=44, hour=(14, 8), rails=True),
        rim=40,
        materials=("brass", "steel"),
        small_print=("17 JEWELS", "LEVER"),
        case=clock_cases.pendant,
    ),
    "wrist": _WRIST,
    "bracelet": replace(
        _WRIST,
        ranges=(_THREE_HANDS,),
        chapter=Chapter(226, BARE, hour=(16, 15), baton=(46, 15), date=True),
        level=5,
        hour=Pointer("sword", 34, 0.14, hub=18, cap=None, probe=0.72),
        minute=Pointer("sword", 18, 0.12, hub=13, probe=0.66),
        second=Pointer("lollipop", 11, 0.24, hub=8, probe=0.85),
        bezel="fluted",
        rim=44,
        materials=("steel", "satin", "brass"),
        faces=DARK,
        small_print=("AUTOMATIC", "WATER RESISTANT"),
        case=clock_cases.bracelet,
    ),
}
