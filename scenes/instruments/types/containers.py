"""Measuring cups and rain gauges."""

from dataclasses import replace
from fractions import Fraction

from scenegraph import Group, Node, Path
from scenes.instruments.column import BLACK, BLUE, RED, Build, Column, Words
from scenes.instruments.housings import timber
from scenes.instruments.model import Designs, Range
from scenes.instruments.parts.glass import handle, vessel
from scenes.instruments.parts.vessels import Profile, collar, lip, round_foot, turned
from scenes.instruments.repertoires import WORKSHOP
from scenes.parts.cases import Window, bar, part, plate, strands
from scenes.parts.markings import Marking, fraction
from scenes.parts.pointers import hub_screw
from scenes.parts.scale import Scale
from scenes.parts.units import Number
from scenes.style.palettes import MATERIALS, Material

_PLASTICS = ("red plastic", "blue plastic", "green plastic", "yellow plastic")
_NAMES = {"cup": {Fraction(i, 4): fraction(Fraction(i, 4)) for i in range(1, 40)}}
_Marks = tuple[Number, Number, Number, str]  # the last value, the step, the numerals' step, a unit
_Second = tuple[str, Number, Number]  # as for `Range`


def _graduated(inside: Profile, height: int, marks: _Marks, other: _Second | None = None) -> Range:
    """Marks at the heights where the vessel truly holds each volume."""
    last, step, every, unit = marks
    law = inside.law(float(last), height)
    scale = Scale(step, last, step, every, unit, law=law, names=_NAMES.get(unit))
    others = [scale.converted(*other, names=_NAMES.get(other[0]))] if other else []
    return Range(scale, *others, parts=4 if unit == "cup" else 5)


def _handle(b: Build, data: str, width: float, material: Material) -> Node:
    """It may be of clear glass, so nothing of it passes behind the vessel."""
    cup = b.device.built
    assert isinstance(cup, Column)
    outline = handle(Path.from_svg(data), width, cup.inside.path, cup.wall)
    gleam = strands(data, (material.light, 0.22 * width), join="round")
    return Group(
        part(outline, material), gleam.translate(0.1 * width, -0.16 * width).clipped(outline)
    )


_HANDLES = {
    "hook": "M250 -590 H370 Q440 -590 440 -510 Q440 -380 410 -220",
    "ear": "M250 -570 C480 -660 500 -330 215 -200",
    "square": "M250 -590 H390 Q430 -590 427 -550 L405 -270 Q402 -230 362 -230 H215",
}


def _glass_handle(b: Build) -> Node:
    return _handle(
        b, _HANDLES[b.theme.pick("instrument.handle", [*_HANDLES])], 54, b.glass.material
    )


_JUG = Profile("M262 -640 L205 -60 Q199 0 140 0")
_BOWL = Profile("M340 -520 C340 -260 290 -60 190 -8 Q174 0 150 0")
_DOSE = Profile("M275 -640 L190 0")
_GLASS_JUG = Column(
    ranges=(
        _graduated(_JUG, 500, (500, 25, 100, "mL"), ("cup", 0.25, 0.5)),
        _graduated(_JUG, 500, (250, 25, 50, "mL"), ("fl oz", 1, 2)),
        _graduated(_JUG, 500, (16, 1, 4, "fl oz"), ("mL", 25, 100)),
        _graduated(_JUG, 500, (1000, 50, 200, "mL"), ("cup", 0.25, 1)),
    ),
    inside=_JUG,
    length=500,
    liquids=("water", "distilled water", "oil", "juice", "pink"),
    wall=14,
    beside=9,
    marking=Marking(tick=34, longest=1.8, width=2.6, heavy=1.5, height=25, gap=10),
    units=(-112, -556),
    captions=(("cup", "CUPS"),),
    words=(Words("{maker}", 19, (0, -604)),),
    inks=(RED, RED, BLUE, BLACK),
    fonts=("Inter", "League Spartan", "Roboto Condensed", "DejaVu Sans"),
    materials=_PLASTICS,
    back=_glass_handle,
    spouts=(40, 62),
    mount="shelf",
)


def _grip(b: Build) -> Node:
    """A handle and a foot, in coloured plastic."""
    closed = b.theme.pick("instrument.closed_handle", (True, False))
    end = "Q350 -240 180 -200" if closed else "V-260"
    return Group(
        _handle(b, f"M180 -730 H290 Q350 -730 350 -660 V-380 {end}", 50, b.material),
        round_foot(210, -2, b.material),
    )


def _straight(last: int, step: int, every: int) -> Range:
    return Range(Scale(0, last, step, every, "mL", names={0: ""}), within=(2 * step, last))


MEASURING_CUP: Designs = {
    "glass jug": _GLASS_JUG,
    "plastic jug": replace(
        _GLASS_JUG,
        ranges=(_straight(1000, 50, 200), _straight(500, 25, 100), _straight(600, 20, 100)),
        inside=Profile("M190 -820 V0"),
        length=660,
        wall=6,
        marking=Marking(tick=52, longest=1.9, width=2.4, height=30, behind=True, gap=28),
        units=(0, -718),
        words=(Words("MEASURING JUG|MEASURING CUP", 18, (0, -772), 240, "title"),),
        back=_grip,
        glass="milky",
    ),
    "batter bowl": replace(
        _GLASS_JUG,
        ranges=(
            _graduated(_BOWL, 400, (2000, 100, 500, "mL"), ("cup", 0.5, 2)),
            _graduated(_BOWL, 400, (4, 0.25, 1, "cup"), ("mL", 50, 200)),
            _graduated(_BOWL, 400, (32, 2, 8, "fl oz"), ("cup", 0.25, 1)),
        ),
        inside=_BOWL,
        length=400,
        wall=9,
        units=(-112, -452),
        words=(Words("MEASURING CUP", 15, (0, -494), legend="title"),),
        back=lambda b: Group(
            _handle(b, "M330 -480 H470 Q520 -480 530 -420 L548 -300", 52, b.material),
            round_foot(200, 2, b.material),
        ),
    ),
    "medicine": replace(
        _GLASS_JUG,
        ranges=(
            _graduated(_DOSE, 490, (30, 2.5, 5, "mL")),
            _graduated(_DOSE, 490, (60, 5, 10, "mL"), ("fl oz", 0.25, 0.5)),
            _graduated(_DOSE, 490, (20, 1, 5, "mL")),
        ),
        inside=_DOSE,
        length=490,
        wall=4,
        liquids=("pink", "juice", "green"),
        units=(-112, -546),
        words=(Words("MEASURING CUP", 17, (0, -600), legend="title"),),
        inks=(BLACK, BLUE),
        back=lambda b: round_foot(194, -6, b.glass.material),
        spouts=(0,),
    ),
}

_CONE = Profile("M182 -940 L175 -800 L50 0")


def _staked(b: Build) -> Node:
    """In a photograph its spike is let into a pole, which runs on out of the picture."""
    spike = Group(
        turned("M66 -8 L60 40 L22 62 V110 L2 250", b.material), bar(0, 96, 150, 16, b.material, 6)
    )
    pole = [bar(0, 112, 84, 2400, MATERIALS["oak"], 4)] if b.theme.solid else []
    return Group(spike, *pole, frame=spike.layout_box)


_GARDEN = Column(
    ranges=(
        _graduated(_CONE, 800, (30, 1, 5, "mm")),
        _graduated(_CONE, 800, (25, 1, 5, "mm")),
        _graduated(_CONE, 800, (60, 2, 10, "mm")),
        _graduated(_CONE, 800, (3, 0.1, 0.5, "in")),
    ),
    inside=_CONE,
    length=800,
    liquids=("water", "distilled water"),
    remark="The water is read at the bottom of its meniscus.",
    marking=Marking(tick=28, longest=2, width=2, heavy=1.6, height=24, behind=True, gap=16),
    units=(0, -852),
    words=(Words("RAIN GAUGE", 22, (0, -902), 230, "title"),),
    captions=(("in", "INCH"),),
    inks=(BLACK, BLUE),
    materials=("green plastic", "yellow plastic", "red plastic"),
    back=_staked,
    front=lambda b: Group(turned("M204 -990 L190 -932", b.material), lip(204, -990, b.material)),
    mount="outdoors",
)


def _backplate(b: Build) -> Node:
    """The scale is on a plate, which is screwed to a post. The tube's mouth stands clear of it."""
    wood = timber(b.theme)
    return Group(
        part(Path.rect(-120, -860, 240, 1120, 6), wood, wood.turned((-120, 0), (120, 0))),
        plate(Window(420, 1090, 44), b.material, 0).translate(0, -365),
        part(Window(384, 1054, 28).path(), b.material, b.face.paper).translate(0, -365),
        *(hub_screw(13, MATERIALS["steel"], x).translate(x, 128) for x in (-150, 150)),
    )


def _outer_cylinder(b: Build) -> Node:
    """It catches the overflow. The funnel has ten times the measuring tube's area."""
    thin = b.glass._replace(veil=b.glass.veil.faded(0.3 if b.glass.is_clear else 1))
    outer = vessel(Path.rect(-209, -1120, 418, 1128), 7, thin)
    return Group(round_foot(232, 8, b.material), outer)


def _funnel(b: Build) -> Node:
    title = b.face.lettering.inked(BLACK)("RAIN GAUGE", 28, 240)
    return Group(
        turned("M209 -1110 L26 -1030 L20 -985", b.material),
        collar(222, -1224, 88, b.material),
        lip(218, -1224, b.material),
        part(Path.rect(-136, -1172, 272, 52, 6), b.material, b.face.paper),
        title.translate(0, -1146).named("legend[title]"),
    )


RAIN_GAUGE: Designs = {
    "cone": _GARDEN,
    "post": replace(
        _GARDEN,
        ranges=(
            Range(Scale(0, 5, 0.1, 0.5, "in"), ("mm", 2, 10), within=(0.2, 5)),
            Range(Scale(0, 120, 2, 10, "mm"), ("in", 0.1, 1), within=(4, 120)),
            Range(Scale(0, 150, 5, 25, "mm"), ("in", 0.25, 1), within=(5, 150)),
        ),
        inside=Profile("M44 -970 V0"),
        length=780,
        beside=54,
        marking=Marking(tick=22, longest=1.8, width=2, height=24),
        units=(-122, -842),
        words=(Words("RAIN GAUGE", 28, (0, 82), 320, "title"), Words("{maker}", 13, (0, 130))),
        faces=("white", "yellow", "cream", "navy"),
        inks=(),
        glass="backed",
        spouts=(0,),
        repertoire=WORKSHOP,
        back=_backplate,
        front=lambda b: Group(
            bar(0, -830, 112, 22, b.material, 5), bar(0, 7, 104, 26, b.material, 5)
        ),
        mount="wall",
    ),
    "funnel": replace(
        _GARDEN,
        ranges=(
            Range(Scale(0, 1, 0.01, 0.1, "in", names={0: ""}), parts=4, within=(0.04, 1)),
            Range(Scale(0, 25, 0.5, 5, "mm", names={0: ""}), within=(1, 25)),
            Range(Scale(0, 10, 0.1, 1, "mm", names={0: ""}), parts=4, within=(0.4, 10)),
            Range(Scale(0, 20, 0.5, 2, "mm", names={0: ""}), within=(1, 20)),
        ),
        inside=Profile("M66 -1000 V0"),
        length=890,
        wall=4,
        marking=Marking(tick=24, longest=2.1, heavy=1.5, height=18, behind=True, gap=13),
        units=(0, -942),
        words=(),
        materials=("white plastic", "yellow plastic", "satin", "copper"),
        inks=(BLACK,),
        back=_outer_cylinder,
        spouts=(0,),
        front=_funnel,
        mount="shelf",
    ),
}
