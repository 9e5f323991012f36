"""Meters for pH."""

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.dial import Build
from scenes.instruments.model import Designs, Range
from scenes.instruments.moving_coil import Meter, engraving, fan, slab
from scenes.instruments.parts.glass import glass_before
from scenes.parts.cases import Window, bar, knurled, part
from scenes.parts.controls import BLACK, STEEL, cable, feet, trimmer
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Arc, Scale
from scenes.style.palettes import MATERIALS

_GLASS = MATERIALS["blued steel"]
_INDICATOR = ("#d92b21", "#ee7d22", "#f0c419", "#4aa84f", "#2a9d9f", "#2f62b5", "#6b3fa0")
_SAMPLE = Color.of("#5aa9dd").faded(0.4)


def _electrode(length: float) -> Node:
    """A glass stem with a bulb, hanging by its cap from the origin."""
    return Group(
        part(Path.circle(18, (0, length)), _GLASS, _GLASS.light),
        bar(0, 60, 30, length - 70, _GLASS, 8),
        Shape(Path.line((0, 70), (0, length)), stroke=Stroke(_GLASS.edge, 2)),
        bar(0, 0, 42, 84, BLACK, 7),
    )


def _trimmers(b: Build, places: dict[str, float]) -> Node:
    return Group(
        *(
            trimmer(
                label, b.theme.uniform(f"instrument.{label}", -100, 100), engraving(b)
            ).translate(x, 0)
            for label, x in places.items()
        )
    )


def _bench(b: Build) -> Node:
    """Beside it, the electrode stands in a beaker."""
    beaker = "M-104 0 H96 L90 10 V204 q0 16 -16 16 H-74 q-16 0 -16 -16 V16 Z"
    liquid = Path.from_svg(
        "M-88 76 q2 8 14 8 H74 q12 0 14 -8 V203 q0 15 -15 15 H-73 q-15 0 -15 -15 Z"
    )
    water = Shape(liquid, fill=_SAMPLE, stroke=Stroke("#4f87ad", 1.4))
    return Group(
        cable("M400 -150 C470 -290 560 -250 560 -40", width=11),
        bar(400, -22, 150, 20, STEEL).translate(75, 0),
        part(beaker, _GLASS, glass_before(b.theme.ground).veil).translate(560, 218),
        _electrode(430).translate(560, -50),
        water.translate(560, 218),
        feet(320).translate(0, 420),
        slab(420, -235, 420, 26, b.material),
        _trimmers(b, {"TEMP": -290, "BUFFER": -140, "SLOPE": 140, "ZERO": 290}).translate(0, 305),
    )


def _portable(b: Build) -> Node:
    """The electrode is clipped to its side, and dips into a tube of the sample."""
    return Group(
        cable("M170 -230 C170 -370 372 -370 372 -110", width=11),
        knurled(48, 50, STEEL).translate(170, -200),
        *(bar(345, y, 110, 30, BLACK, 8) for y in (60, 320)),
        part("M338 352 V486 a34 34 0 0 0 68 0 V352 Z", _GLASS, glass_before(b.theme.ground).veil),
        _electrode(590).translate(372, -120),
        Shape(Path.from_svg("M340 400 V486 a32 32 0 0 0 64 0 V400 Z"), fill=_SAMPLE),
        slab(315, -205, 520, 56, b.material),
        _trimmers(b, {"CAL": -150, "TEMP": 150}).translate(0, 320),
        brand(b.theme, engraving(b), 22, 280).translate(0, 455),
    )


def _spike(b: Build) -> Node:
    """Two metals in damp soil make the current, so it needs no battery."""
    m, copper = b.material, MATERIALS["copper"]
    return Group(
        part("M-46 540 H46 L0 780 Z", STEEL, STEEL.turned((-46, 0), (46, 0))),
        part("M-66 440 H66 L48 530 H-48 Z", copper, copper.turned((-66, 0), (66, 0))),
        bar(0, 526, 98, 18, BLACK),
        part("M-190 240 Q-90 320 -72 446 H72 Q90 320 190 240 Z", m, m.turned((-190, 0), (190, 0))),
    )


PH_METER: Designs = {
    "bench": Meter(
        ranges=(Range(Scale(0, 14, 0.2, 1, "pH")), Range(Scale(6, 8, 0.05, 0.5, "pH"), parts=5)),
        titles=("pH METER", "LABORATORY pH METER"),
        small_print=("GLASS ELECTRODE", "MODEL 7"),
        window=Window(770, 400, 12),
        arc=fan(450, 86, 325),
        case=_bench,
        cover=160,
        screw=(0, 262),
        symbol=(0, -4, 50),
        corners=(285, 165),
        mirror=True,
        materials=("satin", "white plastic", "blued steel", "blue plastic"),
        marking=Marking(tick=16, width=1.5, height=21, rail=True),
        mount="shelf",
    ),
    "portable": Meter(
        ranges=(
            Range(Scale(0, 14, 0.5, 2, "pH"), parts=5),
            Range(Scale(2, 12, 0.5, 2, "pH"), parts=5),
        ),
        titles=("pH METER",),
        window=Window(550, 330, 34),
        arc=fan(290, 90, 205),
        case=_portable,
        cover=80,
        screw=(0, 200),
        symbol=(0, -4, 42),
        bands=tuple((i / 7, (i + 1) / 7, color) for i, color in enumerate(_INDICATOR)),
        materials=("black oxide", "yellow plastic", "blue plastic", "white plastic"),
        marking=Marking(tick=16, longest=1.7, height=23, turn=0),
    ),
    "soil": Meter(
        ranges=(
            Range(Scale(3, 8, 0.2, 1, "pH"), parts=4, level=5),
            Range(Scale(3, 9, 0.5, 1, "pH"), parts=5, level=5),
        ),
        titles=("SOIL pH METER",),
        window=Window(560),
        arc=Arc(270, -46, -88, (0, 125)),
        case=_spike,
        cover=Path.from_svg("M-300 120 Q0 40 300 120 V300 H-300 Z"),
        screw=(0, 180),
        symbol=(0, -56, 44),
        bands=((0, 0.48, "#d92b21"), (0.48, 0.76, "#2f9e4f"), (0.76, 1, "#2f6fc0")),
        bezel="rolled",
        rim=32,
        materials=("green plastic", "green plastic", "steel", "yellow plastic"),
        marking=Marking(tick=17, width=2, height=27, rail=True),
        pointer=Pointer("taper", 11, 0, hub=0),
        remark="Its numbers rise from right to left.",
    ),
}
