"""Gauges for pressure, vacuum and blood pressure."""

from dataclasses import replace

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.composing import made_of
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import DARK, OLD
from scenes.instruments.housings import Either, booted, chamfered, flanged, lugged, plaque, square
from scenes.instruments.model import Designs, Range
from scenes.instruments.repertoires import ANTIQUE, INDUSTRIAL, MEDICAL
from scenes.parts.cases import Window, bar, knurled, part, plate, stem, strands
from scenes.parts.hardware import hatching
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Scale
from scenes.style.palettes import MATERIALS

_GREEN, _AMBER, _RED = "#2f9e4f", "#f0b419", "#d92b21"


def _connection(b: Build) -> Node:
    metal = made_of(b.theme, "instrument.stem", ("brass", "steel"))
    return stem(metal).translate(0, b.reach).named("plumbing")


def _filled(b: Build) -> Node:
    """A case filled with glycerine has a plug on top."""
    return Group(_connection(b), bar(0, -b.reach - 16, 58, 30, MATERIALS["black oxide"], 7))


def _bubble(b: Build) -> Node:
    """Air above the glycerine leaves it room to expand."""
    air = Path.from_svg("M-96 -262 A279 279 0 0 1 96 -262 Q0 -256 -96 -262 Z")
    return Shape(air, fill=Color.of("#fff").faded(0.35), stroke=Stroke(b.face.ink.faded(0.3), 1.5))


def _booted(b: Build) -> Node:
    return Group(_connection(b), booted(b))


def _flanged_stem(b: Build) -> Node:
    return Group(_connection(b), flanged(b))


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
    below=72,
    back=Either(bare=_connection, booted=_booted, flanged=_flanged_stem),
    mount="pipe",
    repertoire=INDUSTRIAL,
)
_GLYCERINE = replace(
    _UTILITY,
    ranges=(*_PSIS, *_BARS[4:], Range(Scale(0, 1, 0.02, 0.2, "MPa"))),
    small_print=("GLYCERINE FILLED", "316 SS TUBE"),
    bezel="gasket",
    rim=38,
    materials=("steel", "satin"),
    marking=Marking(tick=15, behind=True, rail=True, heavy=2.4),
    pointer=Pointer("knife", 13, weight="flared", cap="brass"),
    back=Either(bare=_filled, booted=_booted),
    front=_bubble,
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
    pointer=Pointer("spade", 22, 0.24, "crescent", 15, "brass"),
    headed=True,
    above=-72,
    below=100,
    back=Either(flanged=flanged, plaque=plaque),
    repertoire=ANTIQUE,
    mount="wall",
)
_PANEL = replace(
    _UTILITY,
    ranges=(*_BARS[1:4], _PSIS[1], Range(Scale(0, 600, 20, 100, "kPa"))),
    titles=("AIR PRESSURE", "HYDRAULIC PRESSURE"),
    small_print=("",),
    sweep=210,
    bezel="deep",
    materials=("black oxide", "satin"),
    faces=DARK,
    marking=Marking(tick=17, width=2.2, heavy=2.6, height=27),
    pointer=Pointer("pencil", 11, 0.18, hub=30, cap=None),
    bands=((0, 0.6, _GREEN), (0.6, 0.8, _AMBER), (0.8, 1, _RED)),
    back=Either(square=square, chamfered=chamfered, lugged=lugged),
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
        pointer=Pointer("arrow", 22, 0.24, "ring", 14, "brass"),
        marking=Marking(tick=16, longest=1.6, height=26, rail=True),
    ),
    "bench": replace(
        _UTILITY,
        ranges=(*_SUCTION[:2], Range(Scale(-600, 0, 20, 100, "mmHg"))),
        titles=_VACUUM,
        sweep=240,
        bezel="screwed",
        rim=46,
        pointer=Pointer("taper", 10, 0.2, "disc", 16),
    ),
}


def _hose(course: str, width: float = 30) -> Node:
    """Rubber tube, with a pale edge so that it shows on a dark page."""
    path, gleam = Path.from_svg(course), Color.of("#fff").faded(0.16)
    rubber = strands(path, ("#6b7078", width + 3), ("#202226", width), cap="round")
    return Group(rubber, strands(path, (gleam, width / 5)).translate(-width / 7, -width / 7))


def _bulb(b: Build) -> Node:
    """A valve and a rubber bulb, hanging from the origin."""
    rubber, steel = b.theme.material("instrument.bulb", ("black oxide",)), MATERIALS["steel"]
    bulb = "M-44 70 c-10 40 -76 70 -76 160 c0 76 64 124 120 124 s120 -48 120 -124"
    return Group(
        knurled(64, 34, steel).rotate(90).translate(36, 36),
        bar(0, -20, 76, 100, steel),
        bar(0, 340, 40, 26, steel, 5),
        part(f"{bulb} c0 -90 -66 -120 -76 -160 Z", rubber, rubber.turned((-120, 0), (120, 0))),
    )


def _cuff(b: Build, width: float, height: float) -> Node:
    """Stitched cloth with a hook-and-loop patch, centred on the origin."""
    cloth = made_of(b.theme, "instrument.cuff", ("blue plastic", "black oxide", "green enamel"))
    outline = Window(width, height, 34)
    patch = Path.rect(width / 2 - 190, 40 - height / 2, 140, height - 80, 10)
    return Group(
        part(outline.path(), cloth, cloth.turned((0, -height / 2), (0, height / 2))),
        Shape(outline.path(-14), stroke=Stroke(cloth.ink.faded(0.4), 2)),
        part(patch, cloth, cloth.shade),
    )


def _clipped_to_cuff(b: Build) -> Node:
    """The gauge and the bulb each have a tube to the cuff."""
    y = b.reach
    return Group(
        bar(0, y - 20, 40, 70, MATERIALS["steel"]),
        _hose(f"M0 {y + 48} c0 120 -300 130 -300 -60 V150"),
        _hose("M350 150 v130 c0 50 60 40 110 40 c100 0 100 110 0 110 h-30", 26),
        _cuff(b, 900, 400).translate(90, -20),
        _bulb(b).scale(0.9).rotate(90).translate(410, 430),
    )


def _palm(b: Build) -> Node:
    """The bulb is its handle, and a tube leads to the cuff."""
    y = b.reach
    return Group(
        _hose(f"M-30 {y + 22} h-150 q-56 0 -56 60", 24),
        _cuff(b, 420, 200).scale(0.8).rotate(90).translate(-236, y + 220),
        _bulb(b).translate(0, y),
    )


def _wall_case(b: Build) -> Node:
    """A coiled tube leads to the cuff, which is kept in a wire basket."""
    y, steel = b.reach + 15, MATERIALS["steel"]
    turns = (_hose(f"M{-52 - 26 * i} {y + 44} l-12 48", 21) for i in range(9))
    wires = hatching(-y, y, y + 200, y + 300, 15) + Path.rect(-y + 6, y + 200, 2 * y - 12, 100, 14)
    return Group(
        *(bar(x, y - 20, 16, 230, steel) for x in (-y + 40, y - 40)),
        bar(0, y - 20, 34, 50, steel),
        _hose(f"M0 {y + 30} q0 40 -50 40 M-270 {y + 66} q-26 10 -10 80", 21),
        *turns,
        _cuff(b, 2 * y - 50, 170).translate(0, y + 208),
        strands(wires, (steel.edge, 9), (steel.base, 6)),
        plate(Window(2 * y, corner=70), b.material, 0),
    )


_POCKET = Dial(
    ranges=(Range(Scale(0, 300, 2, 20, "mmHg")),),
    titles=("BLOOD PRESSURE", "SPHYGMOMANOMETER"),
    small_print=("ANEROID", "LATEX FREE"),
    sweep=320,
    window=Window(580),
    marking=Marking(tick=15, longest=2, width=1.4, height=20),
    pointer=Pointer("taper", 9, 0.22, "flared", 13),
    headed=True,
    above=-70,
    below=118,
    back=_clipped_to_cuff,
    repertoire=MEDICAL,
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
        window=Window(600),
        bezel="fluted",
        rim=36,
        faces=("white", "black", "navy"),
        marking=Marking(tick=15, behind=True),
        pointer=Pointer("knife", 11, 0.18, hub=17),
        above=-48,
        below=86,
        back=_palm,
    ),
    "wall": replace(
        _POCKET,
        ranges=(Range(Scale(20, 300, 2, 20, "mmHg")),),
        sweep=310,
        window=Window(640, corner=90),
        bezel="flat",
        rim=20,
        materials=("white plastic", "blue plastic", "black oxide"),
        marking=Marking(tick=17, width=1.5, height=21, behind=True),
        pointer=Pointer("arrow", 20, 0.2, "disc", 14),
        above=-80,
        back=_wall_case,
        mount="wall",
    ),
}
