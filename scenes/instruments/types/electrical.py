"""Meters for current and voltage."""

from dataclasses import dataclass, replace

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import DARK, OLD
from scenes.instruments.housings import Either, flanged, flush, square, wooden_board
from scenes.instruments.model import Designs, Device, Range, Readout
from scenes.instruments.moving_coil import Meter, engraving, fan, slab
from scenes.instruments.repertoires import ELECTRICAL, INDUSTRIAL
from scenes.parts.cases import Window, part
from scenes.parts.controls import BLACK, RED, feet, handle, lead, terminal
from scenes.parts.hardware import hatching
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import printed
from scenes.style.palettes import MATERIALS


@dataclass(frozen=True, kw_only=True)
class Tapped(Meter):
    """Each unit's two ranges are both printed, and the terminal in use picks one."""

    level: int = 5
    remark: str = "The terminal that holds the second lead names the scale to read."

    def scales(self, device: Device) -> tuple[Scale, ...]:
        return tuple(r.scale for r in self.ranges if r.scale.unit == device.range.scale.unit)

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        top = f"{printed(range.scale.last)} {range.scale.unit}"
        return (Readout(range.scale, called=f"on the {top} scale, the pointer"),)


def _desk(b: Build) -> Node:
    """A sloping stand with a common terminal, and one for each range."""
    assert isinstance(b.device.built, Tapped)
    font, m = engraving(b), b.material
    parts = [font("−", 26).translate(-230, 312), terminal(BLACK).translate(-230, 376)]
    parts.append(lead(BLACK, -70).translate(-230, 376).named("lead[black]"))
    for x, scale in zip((230, 0), b.device.built.scales(b.device), strict=True):
        label = font(f"{printed(scale.last)} {scale.unit}", 21).translate(x, 312)
        parts.append(terminal(RED).translate(x, 376))
        if scale == b.device.range.scale:
            label = label.named("legend[range]")
            parts.append(lead(RED, 70).translate(x, 376).named("lead[red]"))
        parts.append(label)
    return Group(
        feet(330).translate(0, 468),
        slab(385, -245, 300, 30, m),
        part("M-385 280 H385 L415 436 H-415 Z", m, m.sheen(280, 436)),
        part(Path.rect(-415, 436, 830, 34, 5), m, m.shade),
        Group(*parts).named("selector"),
    )


def _ribbed(b: Build) -> Node:
    """The lower third of the front is frosted with ribs."""
    ribs = hatching(-372, 372, 250, 388, 60)
    return Group(
        slab(384, -244, 404, 22, b.material),
        Shape(ribs, stroke=Stroke(b.material.shade, 4, cap="round")),
    )


def _moving_iron(top: float, first: float, step: float, every: float) -> Range:
    """The force grows as the square of the current at first, so the start is left undivided."""

    def law(amperes: float) -> float:
        return (amperes / top) ** 2 * (2.2 - 1.2 * amperes / top)

    scale = Scale(0, top, {0: first, first: step}, every, "A", law=law)
    return Range(scale, parts=4, within=(first, top))


def _iron_print(b: Build) -> Node:
    font = b.face.lettering
    return Group(
        brand(b.theme, b.face.second, 14, 135).translate(-200, 272),
        font("~ 50 Hz   CL. 1.5", 12, 170).translate(-10, 272),
    )


def _charging(b: Build) -> Node:
    font = b.face.lettering
    return Group(
        font("DISCHARGE", 13, 120).translate(-178, 20), font("CHARGE", 13).translate(178, 20)
    )


def _centred(top: int, step: int, every: int, unit: str) -> Range:
    plus = {value: f"+{value}" for value in range(every, top + 1, every)}
    return Range(Scale(-top, top, step, every, unit, names=plus), parts=5)


_CLASSROOM = Tapped(
    ranges=(
        Range(Scale(-1, 3, 0.1, 1, "A"), parts=5),
        Range(Scale(-0.2, 0.6, 0.02, 0.2, "A"), parts=5),
        Range(Scale(-50, 150, 5, 50, "mA"), parts=5),
        Range(Scale(-10, 30, 1, 10, "mA"), parts=5),
    ),
    titles=("", "D.C. AMMETER"),
    window=Window(700, 420, 18),
    arc=fan(370, 88, 250),
    case=_desk,
    cover=88,
    screw=(0, 238),
    symbol=(0, 30, 54),
    corners=(255, 176),
    repertoire=ELECTRICAL,
    materials=("black oxide", "blue plastic", "white plastic", "yellow plastic"),
    mount="shelf",
)
AMMETER: Designs = {
    "panel": Meter(
        ranges=(
            Range(Scale(0, 5, 0.2, 1, "A"), parts=5),
            Range(Scale(0, 30, 1, 10, "A"), parts=5),
            Range(Scale(0, 1, 0.02, 0.2, "mA")),
            Range(Scale(0, 500, 10, 100, "mA")),
            Range(Scale(0, 100, 2, 20, "µA")),
            _centred(15, 1, 5, "A"),
        ),
        titles=("", "", "D.C. AMMETER"),
        window=Window(740, 460, 10),
        arc=fan(395, 90, 272),
        case=_ribbed,
        cover=100,
        screw=(0, 310),
        symbol=(0, 0, 64),
        corners=(270, 190),
        repertoire=ELECTRICAL,
        rim=9,
        materials=("white plastic", "black oxide", "satin"),
        marking=Marking(tick=18, height=28, turn=0),
        mount="panel",
    ),
    "quadrant": Meter(
        ranges=(
            _moving_iron(10, 2, 0.2, 2),
            _moving_iron(25, 5, 1, 5),
            _moving_iron(100, 20, 2, 20),
            _moving_iron(250, 50, 10, 50),
        ),
        titles=("",),
        window=Window(620, corner=8),
        arc=Arc(425, 180, 90, (218, 218)),
        case=lambda b: slab(350, -350, 350, 16, b.material),
        cover=Path.rect(140, 140, 260, 260, 70),
        screw=(226, 226),
        symbol=(-228, -228, 66),
        rim=22,
        materials=("black oxide", "black oxide", "satin"),
        faces=("white",),
        marking=Marking(tick=19, width=2, heavy=2.4, height=30, tiers=(5,)),
        pointer=Pointer("knife", 14, 0, hub=0),
        on_face=_iron_print,
        mount="panel",
        remark="Its divisions are unevenly spaced.",
    ),
    "dashboard": Meter(
        ranges=(_centred(20, 2, 10, "A"), _centred(30, 5, 15, "A"), _centred(60, 10, 30, "A")),
        titles=("AMPERES",),
        window=Window(580),
        arc=fan(280, 74, 150),
        case=Either(flush=flush, square=square),
        cover=Path.from_svg("M-300 130 Q0 40 300 130 V300 H-300 Z"),
        screw=None,
        symbol=(0, -48, 48),
        bezel="rolled",
        rim=36,
        materials=("steel", "black oxide"),
        faces=(*DARK, "cream"),
        marking=Marking(tick=20, longest=1.7, width=3, height=27),
        pointer=Pointer("taper", 13, 0, hub=0),
        on_face=_charging,
        front=lambda b: brand(b.theme, engraving(b), 20, 220).translate(0, 180),
        mount="panel",
        remark="Zero is in the middle, and a discharge is negative.",
    ),
    "classroom": _CLASSROOM,
}


def _boxed(b: Build) -> Node:
    """A wooden box with a strap, and two binding posts on its panel."""
    font, brass = engraving(b), MATERIALS["brass"]
    return Group(
        handle(190, MATERIALS["copper"]).translate(0, -285),
        wooden_board(b, Window(920, 700, 16)).translate(0, 65),
        slab(432, -257, 387, 8, b.material, 24),
        *(terminal(brass).translate(x, 305) for x in (-310, 310)),
        font("−", 26).translate(-238, 305),
        font("+", 26).translate(238, 305),
        font("USE HORIZONTALLY", 12).translate(0, 350),
    )


VOLTMETER: Designs = {
    "round": Meter(
        ranges=(
            Range(Scale(0, 15, 0.5, 5, "V"), parts=5),
            Range(Scale(0, 8, 0.2, 2, "V"), parts=5),
            Range(Scale(0, 300, 10, 100, "V"), parts=5),
            Range(Scale(0, 3, 0.1, 1, "kV"), parts=5),
            _centred(10, 1, 5, "V"),
        ),
        titles=("VOLTMETER", "D.C. VOLTMETER"),
        window=Window(600),
        arc=fan(290, 88, 130),
        case=Either(flanged=flanged, square=square),
        cover=Path.from_svg("M-310 96 H-90 Q0 10 90 96 H310 V310 H-310 Z"),
        screw=(0, 170),
        symbol=(0, -72, 48),
        corners=(205, 66),
        repertoire=ELECTRICAL,
        rim=30,
        bezel="stepped",
        materials=("black oxide", "black oxide", "brass", "steel"),
        fonts=OLD,
        marking=Marking(tick=16, height=25, turn=0, rail=True),
        pointer=Pointer("arrow", 15, 0, hub=0),
        mount="panel",
    ),
    "laboratory": Meter(
        ranges=(
            Range(Scale(0, 150, 2, 30, "V")),
            Range(Scale(0, 7.5, 0.1, 1.5, "V"), parts=4),
            Range(Scale(0, 30, 0.5, 5, "V")),
            Range(Scale(0, 60, 1, 10, "mV")),
        ),
        titles=("VOLTMETER", "D.C. VOLTMETER"),
        small_print=("CLASS 0.5", "1000 Ω/V", "No. 20817"),
        window=Window(780, 400, 60),
        arc=fan(450, 84, 330),
        case=_boxed,
        cover=170,
        screw=(0, 280),
        symbol=(0, 0, 50),
        corners=(275, 156),
        repertoire=ELECTRICAL,
        mirror=True,
        materials=("black oxide", "satin"),
        fonts=OLD,
        marking=Marking(tick=16, width=1.5, height=23, turn=0, rail=True, tiers=(5,)),
        pointer=Pointer("knife", 5, 0, hub=0),
        mount="shelf",
    ),
    "switchboard": Dial(
        ranges=(
            Range(Scale(0, 150, 5, 30, "V")),
            Range(Scale(0, 500, 10, 100, "V")),
            Range(Scale(0, 600, 20, 100, "V")),
            Range(Scale(0, 15, 0.5, 3, "kV")),
        ),
        titles=("A.C. VOLTMETER", "VOLTMETER"),
        small_print=("60 Hz", "CLASS 1.5"),
        sweep=250,
        window=Window(600, corner=110),
        bezel="deep",
        rim=20,
        materials=("black oxide", "satin"),
        marking=Marking(tick=20, longest=1.7, width=2.4, heavy=2.6, height=30),
        pointer=Pointer("pencil", 15, 0, hub=66, cap=None),
        back=lambda b: slab(352, -352, 352, 30, b.material, 36),
        repertoire=INDUSTRIAL,
        mount="panel",
    ),
    "classroom": replace(
        _CLASSROOM,
        ranges=(
            Range(Scale(-5, 15, 0.5, 5, "V"), parts=5),
            Range(Scale(-1, 3, 0.1, 1, "V"), parts=5),
        ),
        titles=("", "D.C. VOLTMETER"),
    ),
}
