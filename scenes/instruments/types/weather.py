"""Barometers, dial thermometers and hygrometers."""

from dataclasses import replace

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.instruments.composing import proud
from scenes.instruments.dial import Build, Dial, Extra
from scenes.instruments.faces import OLD, arched
from scenes.instruments.housings import (
    Either,
    block,
    cradle,
    flanged,
    footed,
    hung,
    octagon,
    plaque,
    tabbed,
    wheel,
    wooden_board,
)
from scenes.instruments.model import Designs, Range
from scenes.instruments.repertoires import ANTIQUE, HOUSEHOLD, INDUSTRIAL
from scenes.parts.cases import Window, bar, bezel, lit, part, sheened, stem
from scenes.parts.hardware import knurled_wheel
from scenes.parts.markings import Marking, band
from scenes.parts.pointers import Pointer, hub_screw
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import convert
from scenes.style.palettes import MATERIALS

_BRASS, _STEEL = MATERIALS["brass"], MATERIALS["steel"]
_STANDS = Either(cradle=cradle, footed=footed, block=block)
_BLUE, _GREEN, _AMBER, _RED = "#3f86d0", "#3aa457", "#f0b419", "#d92b21"


def _captioned(unit: str, words: dict[float, str], offset: float, height: float = 16) -> Extra:
    """Words along the scale, each at a value in `unit`."""

    def draw(b: Build) -> Node:
        arc = b.scale.track
        assert isinstance(arc, Arc)
        shares = {word: b.scale.share(convert(v, unit, b.scale.unit)) for v, word in words.items()}
        placed = (
            arched(word, b.face.second, height, arc.radius + offset, arc.start + arc.sweep * share)
            for word, share in shares.items()
        )
        return Group(*placed).translate(*arc.center)

    return draw


def _set_pointer(b: Build) -> Node:
    """It turns on the glass, and is never left where it would hide the needle."""
    arc, share = b.scale.track, float(b.device.setting)
    assert isinstance(arc, Arc)
    if abs(share - b.scale.share(b.device.reading)) < 0.04:
        share += 0.1 if share < 0.5 else -0.1
    hand = Pointer("arrow", 17, 0, hub=0).draw(0.88 * arc.radius, _BRASS.base, _BRASS.edge)
    return Group(
        hand.rotate(arc.start + arc.sweep * share + 90).named("set_pointer"),
        proud(knurled_wheel(4.6, _BRASS).scale(5.6), b.theme),
    )


def _movement(b: Build) -> Node:
    """An opening in the face, which shows the corrugated capsule and its spring."""
    ripples = Path.joined(Path.circle(radius) for radius in range(34, 76, 10))
    return Group(
        Group(  # one obstacle for the words
            Shape(Path.circle(84), fill="#2a2622"),
            part(Path.circle(74), _STEEL, lit(_STEEL, 74)),
            Shape(ripples, stroke=Stroke(_STEEL.shade, 2.4)),
            sheened(-72, -17, 144, 34, 8, _BRASS),
            *(hub_screw(8, _STEEL, x).translate(x, 0) for x in (-56, 56)),
            bezel(Window(168), "rolled", 7, _BRASS),
        )
    )


_WEATHER = {964.0: "STORMY", 982: "RAIN", 1000: "CHANGE", 1018: "FAIR", 1036: "VERY DRY"}
_HPA, _INHG = Scale(950, 1050, 1, 10, "hPa"), Scale(28, 31, 0.05, 0.5, "inHg")
_SHIP = Dial(
    ranges=(
        Range(_HPA, ("inHg", 0.1, 0.5)),
        Range(_HPA, ("mmHg", 2, 10)),
        Range(_INHG, ("hPa", 2, 20)),
    ),
    titles=("BAROMETER",),
    small_print=("COMPENSATED", "ANEROID"),
    remark="The brass pointer on the knob only marks an earlier reading.",
    moving=("set_pointer",),
    sweep=290,
    window=Window(660),
    radius=276,
    bezel="deep",
    rim=34,
    materials=("brass", "brass", "steel"),
    faces=("white", "cream"),
    marking=Marking(tick=15, longest=1.6, height=21, turn=0, rail=True),
    pointer=Pointer("taper", 10, 0.2, "ring", 14),
    above=-64,
    below=76,
    back=Either(flanged=flanged, wheel=wheel),
    repertoire=ANTIQUE,
    backdrop=_captioned("hPa", _WEATHER, 25, 19),
    front=_set_pointer,
    mount="wall",
)
BAROMETER: Designs = {
    "ship": _SHIP,
    "open dial": replace(
        _SHIP,
        ranges=(Range(_HPA), Range(_INHG), Range(Scale(710, 790, 1, 10, "mmHg"))),
        small_print=("",),
        sweep=300,
        bezel="rolled",
        rim=22,
        materials=("brass", "copper"),
        fonts=OLD,
        pointer=Pointer("taper", 11, 0.26, "crescent", 14),
        headed=True,
        above=-112,
        below=134,
        back=Either(octagon=octagon, plaque=plaque),
        on_face=_movement,
    ),
    "desk": replace(
        _SHIP,
        ranges=(
            Range(Scale(940, 1060, 2, 20, "hPa")),
            Range(Scale(940, 1060, 2, 20, "hPa"), ("inHg", 0.1, 1)),
            Range(Scale(710, 790, 1, 10, "mmHg"), ("hPa", 2, 20)),
        ),
        sweep=270,
        window=Window(660, corner=110),
        radius=274,
        bezel="flat",
        rim=22,
        materials=("steel", "black oxide", "white plastic"),
        faces=("white", "silver", "navy"),
        marking=Marking(tick=15, height=23),
        pointer=Pointer("pencil", 9, 0.2, hub=14),
        above=-50,
        back=_STANDS,
        repertoire=HOUSEHOLD,
        backdrop=_captioned("hPa", {970: "RAIN", 1000: "CHANGE", 1030: "FAIR"}, 26, 19),
        mount="shelf",
    ),
}


def _probe(y: float, length: float) -> Node:
    """A pointed steel stem, hanging from a height."""
    outline = f"M-13 {y} v{length - 60} l13 60 l13 -60 V{y} Z"
    return part(outline, _STEEL, _STEEL.turned((-13, 0), (13, 0)))


def _well(b: Build) -> Node:
    return Group(bar(0, b.reach + 100, 28, 330, _STEEL, 12), stem(_STEEL).translate(0, b.reach))


def _hanger(b: Build) -> Node:
    """Pressed steel: a hook for the oven's rack, and a foot."""
    y, m = b.reach, b.material
    hook = f"M-60 {30 - y} L-22 {-y - 30} v-70 q0 -30 30 -30 h50 q30 0 30 30 v34 h-26 v-24"
    hook += f" q0 -12 -12 -12 h-16 q-12 0 -12 12 v60 L60 {30 - y} Z"
    foot = f"M-190 {y - 110} L-250 {y + 44} H250 L190 {y - 110} Z"
    return Group(
        part(hook, m, m.sheen(-y - 130, -y)),
        part(foot, m, m.sheen(y - 110, y + 44)),
        part(Path.rect(-268, y + 40, 536, 18, 6), m, m.shade),
    )


_DONENESS = {54.0: "RARE", 63: "MEDIUM", 72: "WELL", 82: "POULTRY"}
_PROCESS = Dial(
    ranges=(
        Range(Scale(0, 120, 2, 20, "°C")),
        Range(Scale(0, 60, 2, 10, "°C")),
        Range(Scale(-20, 60, 1, 10, "°C")),
        Range(Scale(0, 250, 5, 50, "°F"), ("°C", 2, 20)),
        Range(Scale(0, 200, 2, 20, "°C"), ("°F", 10, 50)),
    ),
    titles=("BIMETAL THERMOMETER", "DIAL THERMOMETER"),
    small_print=("CLASS 1", "STAINLESS STEEL"),
    window=Window(580),
    materials=("steel", "satin"),
    pointer=Pointer("knife", 12, 0.2, "flared", 17),
    above=-36,
    below=66,
    back=_well,
    repertoire=INDUSTRIAL,
    mount="bench",
)
DIAL_THERMOMETER: Designs = {
    "process": _PROCESS,
    "oven": replace(
        _PROCESS,
        ranges=(
            Range(Scale(50, 300, 10, 50, "°C")),
            Range(Scale(100, 600, 10, 100, "°F"), ("°C", 10, 50)),
            Range(Scale(50, 300, 5, 50, "°C"), ("°F", 25, 100)),
        ),
        titles=("OVEN THERMOMETER",),
        small_print=("HANG OR STAND", "STAINLESS STEEL"),
        sweep=240,
        window=Window(640),
        bezel="flat",
        rim=24,
        marking=Marking(tick=16, width=2, height=25),
        pointer=Pointer("dauphine", 14, 0.12, hub=20),
        bands=((0, 0.36, "#f6d55c"), (0.36, 0.68, "#f29422"), (0.68, 1, _RED)),
        back=_hanger,
        repertoire=HOUSEHOLD,
        mount="shelf",
    ),
    "meat": replace(
        _PROCESS,
        ranges=(
            Range(Scale(40, 100, 1, 10, "°C")),
            Range(Scale(120, 200, 2, 10, "°F")),
            Range(Scale(120, 200, 2, 20, "°F"), ("°C", 1, 10)),
        ),
        titles=("MEAT THERMOMETER",),
        small_print=("OVEN SAFE", "INSERT 5 cm"),
        sweep=260,
        window=Window(620),
        radius=264,
        bezel="fluted",
        rim=26,
        marking=Marking(tick=15, longest=1.7, height=23, rail=True),
        pointer=Pointer("arrow", 20, 0.12, "flared", 15),
        back=lambda b: Group(_probe(b.reach, 440), bar(0, b.reach - 10, 60, 44, _STEEL, 8)),
        repertoire=HOUSEHOLD,
        backdrop=_captioned("°C", _DONENESS, 21, 15),
        mount="bench",
    ),
}


def _hair(humidity: float) -> float:
    """A hair lengthens most in dry air, so the scale closes up towards 100%."""
    return humidity / 100 * (1.5 - 0.5 * humidity / 100)


def _comfort(b: Build) -> Node:
    zones = ((0, 40, _AMBER), (40, 60, _GREEN), (60, 100, _BLUE))
    share = b.scale.share
    return Group(
        *(band(b.scale, share(low), share(high), color, 2, 12) for low, high, color in zones),
        _captioned("%", {20: "DRY", 50: "NORMAL", 80: "HUMID"}, 30)(b),
    )


def _vents(b: Build) -> Node:
    """Slots that let the air in, either side of a low pivot."""
    slots = (Path.rect(x * (150 + 26 * i) - 5, 136, 10, 60, 5) for x in (-1, 1) for i in range(5))
    return Group(*(Shape(slot, fill="#3b3833") for slot in slots))


_HAIR = Dial(
    ranges=(
        Range(Scale(0, 100, 2, 10, "%", law=_hair)),
        Range(Scale(0, 100, 5, 10, "%", law=_hair), tag="in fives"),
    ),
    titles=("HAIR HYGROMETER", "HYGROMETER"),
    small_print=("RELATIVE HUMIDITY",),
    captions=(("%", "% RH"),),
    bezel="stepped",
    materials=("brass", "copper", "steel"),
    faces=("cream", "white", "silver"),
    fonts=OLD,
    marking=Marking(tick=15, height=23, rail=True),
    pointer=Pointer("leaf", 16, 0.22, "ring", 12, "brass"),
    headed=True,
    above=-74,
    below=104,
    back=Either(hung=hung, tabbed=tabbed, plaque=plaque),
    repertoire=ANTIQUE,
    mount="wall",
)
_EVEN = (Range(Scale(0, 100, 2, 10, "%")), Range(Scale(0, 100, 5, 20, "%"), tag="in fives"))
HYGROMETER: Designs = {
    "hair": _HAIR,
    "room": Dial(
        ranges=(*_EVEN, Range(Scale(0, 100, 1, 10, "%"), parts=4, tag="in ones")),
        titles=("HYGROMETER", "HUMIDITY"),
        captions=_HAIR.captions,
        window=Window(600),
        radius=242,
        sweep=260,
        materials=("white plastic", "steel", "blue plastic", "black oxide"),
        faces=("white", "silver", "black"),
        pointer=Pointer("pencil", 10, 0.18, hub=22, cap=None),
        below=72,
        back=_STANDS,
        repertoire=HOUSEHOLD,
        backdrop=_comfort,
        mount="shelf",
    ),
    "sauna": replace(
        _HAIR,
        ranges=_EVEN,
        titles=("SAUNA HYGROMETER", "HYGROMETER"),
        small_print=("",),
        sweep=110,
        pivot=(0, 166),
        radius=368,
        window=Window(700, 470, 40),
        bezel="flat",
        rim=14,
        pointer=Pointer("taper", 12, 0.08, hub=24, cap="brass"),
        headed=False,
        above=112,
        below=-66,
        back=lambda b: wooden_board(b, Window(850, 620, 50), 36),
        on_face=_vents,
    ),
}
