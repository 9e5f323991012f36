"""Liquid-in-glass thermometers."""

from dataclasses import replace
from functools import lru_cache

from scenegraph import Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.column import BLACK, BLUE, BROWN, Build, Column, Words
from scenes.instruments.faces import OLD
from scenes.instruments.model import Designs, Range
from scenes.instruments.parts.glass import Glass, vessel
from scenes.instruments.parts.vessels import Profile, jaws, retort_stand, turned
from scenes.instruments.repertoires import BOARDS, LABORATORY
from scenes.parts.cases import Window, bar, bow, part, plate
from scenes.parts.markings import Marking, band
from scenes.parts.pointers import hub_screw
from scenes.parts.scale import Scale
from scenes.parts.units import convert
from scenes.style.palettes import MATERIALS

_PLASTICS = ("white plastic", "blue plastic", "green plastic", "red plastic")
_BALL = "V62 A27 27 0 0 1 0 114.8"
_PEAR = "V36 C7 48 19 46 19 62 V98 A19 19 0 0 1 0 117"


def _bore(top: float, bulb: str, radius: float = 7) -> Profile:
    """A capillary, sealed at the top."""
    return Profile(f"M0 {top} a{radius} {radius} 0 0 1 {radius} {radius} {bulb}")


def _staples(material: str, *heights: float) -> Node:
    return Group(*(bar(0, y, 44, 11, MATERIALS[material], 4) for y in heights))


_HEADS = {
    "ogee": "M0 -1146 C70 -1146 90 -1092 160 -1086 Q204 -1082 204 -1044",
    "arch": "M0 -1146 C110 -1146 204 -1100 204 -990",
    "gable": "M0 -1156 L204 -1050",
    "square": "M0 -1140 H180 Q204 -1140 204 -1116",
    "keyed": "M0 -1146 A70 70 0 0 1 70 -1076 H170 Q170 -1042 204 -1042",
}
_FEET = {
    "round": "V110 Q204 168 146 168",
    "pointed": "V100 L0 190",
    "cut": "V128 L164 168",
    "bowed": "V70 C204 150 90 184 0 184",
}
_WOODS = [MATERIALS[name] for name in ("wood", "pine", "oak")]


def _board(b: Build) -> Node:
    head = b.theme.pick("instrument.head", [*_HEADS])
    foot = b.theme.pick("instrument.foot", [*_FEET])
    outline, wood = f"{_HEADS[head]} {_FEET[foot]}", b.material
    return Group(
        part(Profile(outline).path, wood, wood.shade),
        Shape(Profile(outline).path, fill=wood.light.mix(wood.base, 0.35)).scale(
            0.94, 0.983, (0, -480)
        ),
        part(Path.circle(23, (0, -1092)), MATERIALS["brass"]),
        hub_screw(12, MATERIALS["steel"]).translate(0, -1092),
    )


@lru_cache(maxsize=1)
def _grain() -> Node:
    lines = (
        f"M{x} -1020 C{x + sway} -700 {x - sway} -300 {x + sway / 3} 96"
        for i in range(24)
        if abs(x := -180 + 15.5 * i + 5 * (i * i % 3)) > 24
        for sway in [9 + 4 * (i % 4)]
    )
    return Shape(Path.from_svg(" ".join(lines)), stroke=Stroke(Color.of(BROWN).faded(0.07), 2.5))


def _guard(b: Build) -> Node:
    """Bars over the bulb, and the board's grain."""
    brass = MATERIALS["brass"]
    return Group(
        *([_grain()] if b.material in _WOODS else []),
        _staples("brass", -940, 26),
        *(bar(0, y, 100, 9, brass, 3) for y in (64, 84, 104)),
        *(bar(x, 54, 24, 69, brass, 5) for x in (-54, 54)),
        *(hub_screw(7, brass, x).translate(x, 88) for x in (-54, 54)),
    )


_WALL = Column(
    ranges=(
        Range(Scale(-30, 50, 1, 10, "°C"), ("°F", 2, 20)),
        Range(Scale(-10, 50, 1, 10, "°C"), ("°F", 2, 20)),
        Range(Scale(-20, 120, 2, 20, "°F"), ("°C", 1, 10)),
        Range(Scale(20, 120, 2, 10, "°F"), ("°C", 1, 10)),
    ),
    inside=_bore(-965, _BALL),
    length=900,
    liquids=("red spirit", "red spirit", "blue spirit"),
    remark="",
    called="the top of the column",
    beside=16,
    marking=Marking(tick=26, height=28, gap=9),
    units=(-100, -968),
    words=(Words("{maker}", 17, (0, -1030), 240),),
    inks=(BLACK, "#2c1404"),
    fonts=(*OLD, "Inter"),
    materials=("wood", "wood", "wood", "brass", "white plastic", "yellow plastic"),
    glass="backed",
    repertoire=BOARDS,
    back=_board,
    front=_guard,
    mount="wall",
)


def _stem(b: Build) -> Node:
    """A glass rod with an enamelled back."""
    enamel = b.theme.pick("instrument.enamel", ("#ffffff", "#fae97c"))
    rod = "M0 -1185 C30 -1185 58 -1180 58 -1150 V10 C58 44 26 36 26 62 V98 A26 26 0 0 1 0 124"
    return Group(
        turned(rod, b.glass.material), Shape(Path.rect(-53, -1120, 106, 1136, 10), fill=enamel)
    )


_LABORATORY = replace(
    _WALL,
    ranges=(
        Range(Scale(-10, 110, 1, 10, "°C"), parts=4),
        Range(Scale(0, 50, 1, 10, "°C")),
        Range(Scale(0, 40, 1, 5, "°C")),
        Range(Scale(-10, 50, 0.5, 5, "°C"), parts=4),
        Range(Scale(0, 200, 2, 20, "°C")),
        Range(Scale(0, 220, 2, 20, "°F")),
    ),
    inside=_bore(-1108, _PEAR),
    length=1060,
    liquids=("red spirit", "mercury", "green spirit"),
    wall=1.5,
    beside=10,
    marking=Marking(tick=19, height=15, width=1.5, heavy=1.5, behind=True, gap=23),
    units=(32, -1098),
    words=(),
    inks=(BLACK,),
    fonts=("Roboto Condensed", "B612"),
    materials=("blue plastic", "black oxide", "satin"),
    repertoire=LABORATORY,
    ground=lambda b: retort_stand(-210, -1190, 166, -1144, b.material),
    back=_stem,
    front=lambda b: jaws(58, -1144),
    mount="shelf",
)


def _panel(b: Build, width: float, height: float, middle: float) -> Node:
    """A printed panel in a moulded frame. A strip may turn from blue to red at freezing."""
    freezing = b.scale.share(convert(0, "°C", b.scale.unit))
    corner, paper = b.theme.pick("instrument.case_corner", (24, 60, 84)), b.face.paper
    strips = (
        band(b.scale, 0, freezing, paper.mix("#1e8fff", 0.3), -62, 22),
        band(b.scale, freezing, 1, paper.mix("#ff6a2a", 0.2), -62, 22),
    )
    return Group(
        Group(
            plate(Window(width, height, corner), b.material, 0),
            part(Window(width - 44, height - 44, corner - 20).path(), b.material, paper),
        ).translate(0, middle),
        *strips[: b.theme.pick("instrument.strips", (0, 1, 2, 2))],
    )


def _bracketed(b: Build) -> Node:
    steel = MATERIALS["satin"]
    return Group(
        *(bar(0, 0, 44, 90, steel).rotate(90).translate(-200, y) for y in (-760, -40)),
        plate(Window(74, 900, 14), steel, 0).translate(-300, -400),
        *(hub_screw(14, steel, y).translate(-300, y) for y in (-800, -400, 0)),
        _panel(b, 460, 1180, -410),
    )


def _cage(b: Build) -> Node:
    slots = (Path.rect(-32, y, 64, 9, 4) for y in (56, 76, 96, 116))
    cover = Path.joined([Path.rect(-48, 40, 96, 102, 18), *slots])
    pen = Stroke(b.material.edge, 1.4)
    return Shape(cover, fill=b.material.base, stroke=pen, fill_rule="evenodd")


_OUTDOOR = replace(
    _WALL,
    ranges=(
        Range(Scale(-40, 120, 2, 20, "°F"), ("°C", 1, 10)),
        Range(Scale(-60, 120, 2, 20, "°F"), ("°C", 2, 10)),
        Range(Scale(-40, 50, 1, 10, "°C"), ("°F", 2, 20), parts=4),
        Range(Scale(-50, 50, 2, 10, "°C"), ("°F", 5, 20)),
    ),
    inside=_bore(-850, "V62 A27 27 0 0 1 0 114.5", 9),
    length=810,
    beside=20,
    marking=Marking(tick=24, width=2, height=38, gap=14),
    units=(-125, -880),
    words=(Words("OUTDOOR|WINDOW THERMOMETER|{maker}", 19, (0, -942), 300),),
    faces=("white", "white", "yellow", "black", "navy"),
    inks=(),
    fonts=("Inter", "Roboto Condensed", "League Spartan", "B612"),
    materials=_PLASTICS,
    back=_bracketed,
    front=_cage,
)


def _hung(b: Build) -> Node:
    hooks = (bow(MATERIALS["steel"], 40).rotate(-90).translate(-170, y) for y in (-700, -40))
    return Group(*hooks, _panel(b, 350, 1080, -370))


THERMOMETER: Designs = {
    "wall": _WALL,
    "laboratory": _LABORATORY,
    "outdoor": _OUTDOOR,
    "fridge": replace(
        _OUTDOOR,
        ranges=(
            Range(Scale(-30, 30, 1, 10, "°C"), ("°F", 2, 20)),
            Range(Scale(-40, 80, 2, 20, "°F"), ("°C", 1, 10)),
        ),
        inside=_bore(-780, _BALL),
        length=740,
        marking=Marking(tick=20, height=26),
        units=(-76, -825),
        words=(
            Words("FRIDGE · FREEZER THERMOMETER|REFRIGERATOR THERMOMETER", 15, (126, -370), 600),
            Words("{maker}", 13, (-126, -370)),
        ),
        faces=("white", "silver"),
        materials=("steel", "white plastic", "blue plastic"),
        turn=90,
        back=_hung,
        front=lambda b: _staples("steel", -772, 34),
    ),
}

# The bore pinches just above the bulb, so that the column stays up when the bulb cools.
_PINCH = "V52 C7 62 1.4 60 1.4 70 C1.4 76 6 76 6 82 C6 88 2.5 88 2.5 94 V112"
_CELSIUS, _FAHRENHEIT = Scale(35, 42, 0.1, 1, "°C"), Scale(94, 108, 0.2, 2, "°F")
_DOME = "M0 -985 C40 -985 69 -960 69 -920 V-900"  # its colour tells oral from rectal
_NAMES = "CLINICAL THERMOMETER|FEVER THERMOMETER"


def _normal(b: Build, offset: float) -> Node:
    """A red arrowhead at normal body temperature."""
    head = Shape(Path.polygon([(0, 0), (8, 17), (-8, 17)]), fill="#d3191c").translate(0, offset)
    return head.transform(b.scale.frame(convert(37, "°C", b.scale.unit))).named("normal")


def _rod(b: Build, half: int, bulb: str, enamels: tuple[str, ...]) -> Node:
    """A stem that narrows to its bulb, with a strip of enamel or a card inside."""
    side = f"M0 -950 Q{half} -950 {half} -900 V10 C{half} 70 18 80 18 118 {bulb}"
    enamel = b.theme.pick("instrument.enamel", enamels)
    card = Path.rect(5 - half, -902, 2 * half - 10, 926, 12)
    return Group(turned(side, b.glass.material), Shape(card, fill=enamel))


def _case(b: Build) -> Node:
    """The tube in which it is kept, lying beside it."""
    return Group(
        vessel(Path.rect(-240, 150, 940, 140, 52), 6, b.glass),
        bar(0, 0, 166, 290, b.material, 26).rotate(-90).translate(670, 220),
        Words("{maker}", 22, (220, 196)).draw(b),
        Words("SHAKE DOWN BEFORE USE|CLEAN AFTER USE", 14, (220, 246)).draw(b),
    )


_ORAL = Column(
    ranges=(Range(_CELSIUS), Range(_FAHRENHEIT)),
    inside=_bore(-850, f"{_PINCH} C3 122 14 118 14 134 V226 A14 14 0 0 1 0 240"),
    length=800,
    liquids=("mercury",),
    remark="The red mark only shows normal body temperature.",
    called="the end of the mercury",
    wall=1.5,
    beside=10,
    marking=Marking(tick=13, longest=1.7, height=17, heavy=1.6, gap=4),
    units=(-42, -866),
    words=(Words(_NAMES, 16, (36, -580), 420, "title"), Words("ORAL", 12, (36, -60))),
    inks=(BLACK, BLUE),
    materials=_PLASTICS[1:],
    glass="backed",
    turn=90,
    ground=_case,
    back=lambda b: _rod(b, 63, "V226 A18 18 0 0 1 0 244", ("#ffffff", "#fae97c")),
    front=lambda b: _normal(b, 22),
)


def _tray(b: Build) -> Node:
    """A flat case, with its lid open."""
    lid, tray = Window(1290, 170, 40), Window(1290, 240, 46)
    return Group(
        *(bar(x, -140, 150, 30, b.material, 6) for x in (40, 720)),
        plate(lid, b.material, 0).translate(380, -218),
        vessel(Path.rect(-225, -272, 1210, 108, 20), 2, Glass()),
        Words("{maker}", 28, (380, -218)).draw(b),
        plate(tray, b.material, 0).translate(380, 0),
        part(tray.path(-16), b.material, b.material.shade).translate(380, 0),
    )


def _blister(b: Build) -> Node:
    """The card on which it is sold."""
    return Group(
        part(Path.rect(-235, -270, 1270, 400, 26), b.material),
        part(Path.rect(-205, -240, 1210, 116, 14), b.material, b.face.paper),
        Words("{maker}", 38, (20, -182), 340).draw(b),
        Words("STUBBY BULB · SHAKE DOWN BEFORE USE", 17, (670, -182), 600).draw(b),
        Shape(Path.rect(-205, -88, 1210, 176, 88), fill=b.material.light),
        Shape(Path.rect(-205, -88, 1210, 176, 88), stroke=Stroke(b.material.shade, 3)),
    )


def _ferrule(b: Build) -> Node:
    """The cap that closes a sheath round its card."""
    return Group(_normal(b, 46), bar(0, -985, 182, 84, b.material, 24))


CLINICAL_THERMOMETER: Designs = {
    "oral": _ORAL,
    "enclosed scale": replace(
        _ORAL,
        ranges=(Range(_CELSIUS, ("°F", 0.2, 2)),),
        inside=_bore(-840, f"{_PINCH} C3 122 17 118 17 140 V200 A17 17 0 0 1 0 217"),
        words=(Words(_NAMES, 13, (-70, -400), 420, "title"), Words("{maker}", 10, (70, -400))),
        faces=("white",),
        inks=(),
        ground=_tray,
        back=lambda b: _rod(b, 88, "Q22 126 22 140 V200 A22 22 0 0 1 0 222", ("#fff", "#fbf5df")),
        front=_ferrule,
    ),
    "stubby": replace(
        _ORAL,
        inside=_bore(-850, f"{_PINCH} C3 124 26 122 26 152 A26 26 0 0 1 0 178"),
        marking=Marking(tick=14, longest=1.8, height=19, heavy=1.6, behind=True, gap=40),
        units=(40, -866),
        words=(Words(_NAMES, 13, (-49, -400), 420, "title"),),
        ground=_blister,
        back=lambda b: _rod(b, 67, "Q31 130 31 152 A31 31 0 0 1 0 183", ("#ffffff", "#d9ecfa")),
        front=lambda b: Group(_normal(b, 19), turned(_DOME, b.material)),
    ),
}
