"""Water and electricity meters."""

from collections.abc import Callable
from dataclasses import replace

from scenegraph import Node, Point, polar
from scenes.instruments.decades import Decades, GraduatedDecades
from scenes.instruments.faces import Face
from scenes.instruments.model import Designs, Device, Range
from scenes.instruments.parts import meter_cases
from scenes.instruments.parts.subdials import SubDial
from scenes.parts.cases import Window
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Scale
from scenes.parts.units import Number

Telltale = Callable[[Device, Face], Node]


def _counting(digits: int, step: Number, unit: str, parts: int = 5) -> Range:
    """`digits` whole places, and then divisions of `step`."""
    return Range(Scale(0, 10**digits, step, unit=unit, period=10**digits), parts=parts)


def _star(x: float, y: float) -> Telltale:
    return lambda device, _: meter_cases.star(60 * float(device.setting)).translate(x, y)


def _disc(y: float, width: float) -> Telltale:
    return lambda device, inks: meter_cases.disc(width, float(device.setting), inks.ink).translate(
        0, y
    )


_MULTI_JET = Decades(
    ranges=(_counting(5, 0.0001, "m³"),),
    body=meter_cases.lidded,
    telltale=_star(0, 22),
    titles=("WATER METER", "COLD WATER METER"),
    small_print=("Q3 2.5  R80  MAP 16", "Qn 1.5  30 °C  PN 16", "CLASS B  DN 20"),
    words=((0, -214), (0, -176), (166, -112), (0, -46)),
    drums=5,
    row=(0, -112),
    dials=tuple(SubDial(polar(194, angle), 68) for angle in (8, 62, 118, 172)),
    window=Window(550),
    bezel="stepped",
    mount="inline",
    remark="Black drums count whole units, and whatever is red gives the decimal places.",
)
WATER_METER: Designs = {
    "multi-jet": _MULTI_JET,
    "single-jet": replace(
        _MULTI_JET,
        body=meter_cases.inline,
        telltale=_star(-104, 128),
        words=((0, -184), (0, -142), (206, -64), (0, -2)),
        drums=8,
        digit=37,
        row=(-16, -64),
        dials=(SubDial((78, 138), 80),),
        window=Window(530),
        bezel="flat",
        rim=34,
        materials=("white plastic", "blue plastic"),
    ),
    "sweep hand": replace(
        _MULTI_JET,
        ranges=(_counting(6, 0.01, "ft³"), _counting(5, 0.001, "m³")),
        body=meter_cases.bolted,
        telltale=_star(-130, 16),
        small_print=("5/8 × 3/4", "NUTATING DISC"),
        words=((0, 132), (0, 92), (128, -14), (0, 166)),
        drums=6,
        row=(0, -92),
        dials=(
            SubDial(
                radius=270,
                marking=Marking(tick=-15, longest=1.7, height=24),
                pointer=Pointer("hair", 3, 0.18, "flared", 17, probe=0.8),
            ),
        ),
        window=Window(566),
        bezel="deep",
        rim=26,
        materials=("black oxide", "brass", "satin"),
    ),
    "bulk": replace(
        _MULTI_JET,
        ranges=(_counting(6, 0.001, "m³"),),
        body=meter_cases.flanged,
        telltale=_star(0, 30),
        small_print=("DN 80  Q3 63  PN 16", "DN 100  Q3 100  PN 16"),
        words=((0, -208), (0, -170), (186, -106), (0, -42)),
        drums=6,
        row=(-6, -106),
        dials=tuple(SubDial(center, 72) for center in ((-168, 76), (0, 182), (168, 76))),
        window=Window(540),
        bezel="screwed",
        rim=40,
        materials=("black oxide", "satin", "brass"),
    ),
}


def _train(*centers: Point, radius: float) -> tuple[SubDial, ...]:
    """Dials whose wheels mesh, so that neighbours turn opposite ways. The last turns clockwise."""
    count, hand = len(centers), Pointer("taper", 11, 0.12, hub=8, cap=None, probe=0.5)
    return tuple(
        SubDial(center, radius, (count - i) % 2 == 1, pointer=hand)
        for i, center in enumerate(centers)
    )


_SOCKET = Decades(
    ranges=(_counting(5, 1, "kWh"),),
    body=meter_cases.socketed,
    telltale=_disc(92, 420),
    titles=("WATT-HOUR METER", "ELECTRIC METER"),
    small_print=("CL 200  240 V  3 W  60 Hz  Kh 7.2", "CL 100  120 V  2 W  60 Hz  Kh 1.8"),
    words=((0, 164), (0, 208), (0, -8), (0, 250)),
    dials=_train(*((x, x * x / 1000 - 136) for x in (-256, -132, 0, 132, 256)), radius=63),
    times="",
    window=Window(700),
    materials=("steel", "satin"),
    level=5,
    marked="hands",
    mount="wall",
    remark="Neighbouring dials turn opposite ways; take the digit that each hand has passed.",
)
_MAINS = ("230 V  10(40) A  50 Hz  375 rev/kWh", "240 V  20(80) A  50 Hz  150 rev/kWh")
_TITLES = ("ELECTRICITY METER", "WATT-HOUR METER")
ELECTRICITY_METER: Designs = {
    "socket": _SOCKET,
    "dial row": replace(
        _SOCKET,
        ranges=(_counting(4, 0.1, "kWh"), _counting(5, 1, "kWh")),
        body=meter_cases.terminated,
        telltale=_disc(84, 380),
        titles=_TITLES,
        small_print=_MAINS,
        words=((-190, 138), (140, 138), (0, 10), (0, 176)),
        dials=_train(*((132 * i, -96) for i in range(-2, 3)), radius=62),
        window=Window(690, 420, 30),
        bezel="deep",
        rim=18,
        materials=("black oxide", "satin"),
    ),
    "drum": GraduatedDecades(
        ranges=(_counting(5, 0.01, "kWh", 2),),
        body=meter_cases.terminated,
        telltale=_disc(62, 340),
        titles=_TITLES,
        small_print=_MAINS,
        words=((0, 192), (0, 116), (-40, -34), (0, 152)),
        drums=5,
        digit=46,
        row=(-58, -116),
        window=Window(520, 460, 80),
        bezel="gasket",
        rim=22,
        materials=("satin", "steel"),
        mount="wall",
        remark="Black drums count whole units; the red one gives tenths, and its ticks hundredths.",
    ),
    "cyclometer": replace(
        _SOCKET,
        ranges=(_counting(5, 0.1, "kWh"),),
        body=meter_cases.terminated,
        telltale=_disc(76, 360),
        titles=_TITLES,
        small_print=_MAINS,
        words=((0, 204), (0, 128), (-76, -6), (0, 164)),
        drums=5,
        row=(-76, -78),
        dials=(SubDial((146, -72), 70),),
        times="×",
        window=Window(540),
        level=4,
        marked="register",
        remark="The drums count whole units, and the red dial gives tenths.",
    ),
}
