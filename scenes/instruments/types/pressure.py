"""Gauges for pressure, vacuum and blood pressure."""

from dataclasses import replace

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import DARK, OLD
from scenes.instruments.model import Designs, Range
from scenes.palettes import MATERIALS
from scenes.parts.cases import Window, bar, flange, knurled, part, plate, stem
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Scale

_GREEN, _AMBER, _RED = "#2f9e4f", "#f0b419", "#d92b21"


def _connection(b: Build) -> Node:
    return stem(b.theme.material("instrument.stem", ("brass", "steel"))).translate(0, b.reach)


def _filled(b: Build) -> Node:
    """A case filled with glycerine has a plug on top."""
    return Group(_connection(b), bar(0, -b.reach - 16, 58, 30, MATERIALS["black oxide"], 7))


def _flanged(b: Build) -> Node:
    return flange(b.reach, b.material)


def _panel(b: Build) -> Node:
    return plate(Window(2 * b.reach + 24, corner=44), b.material, 50)


_BARS = (
    Range(Scale(0, 1.6, 0.05, 0.2, "bar")),
    Range(Scale(0, 2.5, 0.05, 0.5, "bar")),
    Range(Scale(0, 6, 0.2, 1, "bar")),
    Range(Scale(0, 250, 5, 50, "bar")),
    Range(Scale(0, 4, 0.1, 0.5, "bar"), ("psi", 2, 10)),
    Range(Scale(0, 10, 0.2, 2, "bar"), ("psi", 5, 20)),
    Range(Scale(0, 16, 0.5, 2, "bar"), ("psi", 10, 50)),
)
_PSIS = (
    Range(Scale(0, 30, 1, 5, "psi")),
    Range(Scale(0, 100, 2, 10, "psi")),
    Range(Scale(0, 300, 5, 50, "psi")),
    Range(Scale(0, 60, 1, 10, "psi"), ("kPa", 10, 100)),
    Range(Scale(0, 160, 2, 20, "psi"), ("bar", 0.2, 2)),
)
_UTILITY = Dial(
    ranges=(*_BARS, *_PSIS[:2]),
    titles=("PRESSURE", "PRESSURE GAUGE"),
    small_print=("CL. 1.6", "CL. 2.5", "USE NO OIL"),
    back=_connection,
    mount="pipe",
)
_GLYCERINE = replace(
    _UTILITY,
    ranges=(*_PSIS, *_BARS[4:], Range(Scale(0, 1, 0.02, 0.2, "MPa"))),
    small_print=("GLYCERINE FILLED", "316 SS TUBE"),
    bezel="gasket",
    rim=38,
    materials=("steel", "satin"),
    marking=Marking(behind=True, rail=True, heavy=2.4),
    pointer=Pointer("knife", 13, weight="flared", cap="brass"),
    back=_filled,
)
_BOILER = replace(
    _UTILITY,
    ranges=(*_PSIS[:3], Range(Scale(0, 14, 0.5, 2, "kgf/cm²"))),
    titles=("STEAM PRESSURE", "BOILER PRESSURE"),
    small_print=("BOURDON PATTERN", "No. 4172"),
    sweep=300,
    bezel="stepped",
    rim=36,
    materials=("brass", "copper"),
    faces=("cream", "silver"),
    fonts=OLD,
    marking=Marking(tick=16, longest=1.6, height=27, turn=0, rail=True),
    pointer=Pointer("spade", 24, 0.34, "crescent", 15, "brass", probe=0.45),
    back=_flanged,
    mount="wall",
)
_PANEL = replace(
    _UTILITY,
    ranges=(*_BARS[1:4], _PSIS[1], Range(Scale(0, 600, 20, 100, "kPa"))),
    titles=("AIR PRESSURE", "OIL PRESSURE"),
    small_print=("",),
    sweep=210,
    bezel="deep",
    materials=("black oxide", "satin"),
    faces=DARK,
    marking=Marking(tick=17, width=2.2, heavy=2.6, height=27),
    pointer=Pointer("pencil", 11, 0.18, hub=30, cap=None),
    bands=((0, 0.6, _GREEN), (0.6, 0.8, _AMBER), (0.8, 1, _RED)),
    back=_panel,
    mount="panel",
)
PRESSURE_GAUGE: Designs = {
    "utility": _UTILITY,
    "glycerine": _GLYCERINE,
    "boiler": _BOILER,
    "panel": _PANEL,
}

# The needle rests at the right, on zero, and suction turns it anticlockwise.
_SUCTION = (
    Range(Scale(-1, 0, 0.02, 0.2, "bar")),
    Range(Scale(-100, 0, 2, 20, "kPa")),
    Range(Scale(-30, 0, 0.5, 5, "inHg"), ("kPa", 2, 20)),
    Range(Scale(-1, 0, 0.02, 0.2, "bar"), ("inHg", 1, 5)),
)
_VACUUM = ("VACUUM", "VACUUM GAUGE")
VACUUM_GAUGE: Designs = {
    "pump": replace(_GLYCERINE, ranges=_SUCTION, titles=_VACUUM),
    "engine room": replace(
        _BOILER,
        ranges=(Range(Scale(0, 30, 1, 5, "inHg")), Range(Scale(0, 760, 10, 100, "mmHg"))),
        titles=_VACUUM,
        sweep=-280,
        pointer=Pointer("arrow", 22, 0.3, "ring", 14, "brass"),
        marking=Marking(tick=16, longest=1.6, height=26, rail=True),
    ),
    "bench": replace(
        _UTILITY,
        ranges=(*_SUCTION[:2], Range(Scale(-600, 0, 20, 100, "mmHg"))),
        titles=_VACUUM,
        sweep=240,
        bezel="screwed",
        rim=46,
        pointer=Pointer("taper", 10, 0.26, "disc", 16),
    ),
}


def _tube(b: Build) -> Node:
    """A barb, and the rubber tube that leads to the cuff."""
    y = b.reach
    hose = Path.from_svg(f"M0 {y + 56} v26 q0 46 -60 46 h-210")
    return Group(
        bar(0, y - 20, 40, 90, MATERIALS["steel"]),
        Shape(hose, stroke=Stroke("#202226", 52)),
        Shape(hose, stroke=Stroke(Color.of("#fff").faded(0.13), 10)).translate(-7, -9),
    )


def _bulb(b: Build) -> Node:
    """The valve and bulb of a gauge that is held in the palm."""
    y, rubber = b.reach, MATERIALS["black oxide"]
    bulb = f"M-44 {y + 70} c-14 30 -82 60 -82 150 c0 150 252 150 252 0 c0 -90 -68 -120 -82 -150 Z"
    return Group(
        knurled(64, 34, MATERIALS["steel"]).rotate(90).translate(36, y + 36),
        bar(0, y - 20, 76, 100, MATERIALS["steel"]),
        part(bulb, rubber, rubber.turned((-126, 0), (126, 0))),
    )


def _wall_case(b: Build) -> Node:
    return Group(_tube(b), plate(Window(2 * b.reach + 30, corner=70), b.material, 0))


_POCKET = Dial(
    ranges=(Range(Scale(0, 300, 2, 20, "mmHg"), parts=2),),
    titles=("BLOOD PRESSURE", "SPHYGMOMANOMETER"),
    small_print=("ANEROID", "NO STOP PIN", "LATEX FREE"),
    sweep=320,
    window=Window(600),
    marking=Marking(tick=15, longest=2, width=1.4, height=20),
    pointer=Pointer("taper", 9, 0.25, "flared", 13),
    back=_tube,
)
SPHYGMOMANOMETER: Designs = {
    "pocket": _POCKET,
    "palm": replace(
        _POCKET,
        ranges=(
            Range(Scale(0, 300, 5, 50, "mmHg")),
            Range(Scale(0, 300, 5, 50, "mmHg"), ("kPa", 1, 5)),
        ),
        sweep=290,
        window=Window(),
        bezel="fluted",
        rim=36,
        faces=("white", "black", "navy"),
        marking=Marking(behind=True),
        pointer=Pointer("knife", 11, hub=17),
        back=_bulb,
    ),
    "wall": replace(
        _POCKET,
        ranges=(Range(Scale(20, 300, 2, 20, "mmHg"), parts=2),),
        sweep=300,
        window=Window(620, corner=90),
        bezel="flat",
        rim=20,
        materials=("white plastic", "blue plastic", "black oxide"),
        marking=Marking(tick=17, width=1.5, height=22, behind=True),
        pointer=Pointer("arrow", 20, 0.28, "disc", 14),
        back=_wall_case,
        mount="wall",
    ),
}
