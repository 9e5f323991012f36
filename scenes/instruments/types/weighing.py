"""Scales for the kitchen, the post and the bathroom."""

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.branding import brand
from scenes.instruments.composing import made_of
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import OLD
from scenes.instruments.model import Designs, Range
from scenes.instruments.moving_coil import Meter, engraving, fan, slab
from scenes.instruments.parts.vessels import turned
from scenes.instruments.repertoires import ANTIQUE, HOUSEHOLD
from scenes.instruments.rotor import Rotor
from scenes.parts.cases import Window, bar, bezel, glass, knurled, lit, part
from scenes.parts.controls import BLACK, STEEL, feet
from scenes.parts.hardware import hatching
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Scale
from scenes.style.palettes import MATERIALS

_ENAMELS = ("white plastic", "red plastic", "green plastic", "blue plastic", "steel")
_CARD = MATERIALS["wood"]


# The right halves of a kitchen scale's body, and of its pan, whose brim is at y = -510.
_BODIES = {
    "flared": "M0 -335 H200 Q300 -335 312 -230 L362 330",
    "square": "M0 -335 H300 Q336 -335 336 -300 V330",
    "domed": "M0 -340 C200 -340 330 -200 330 -20 Q330 200 362 330",
    "waisted": "M0 -338 C220 -338 334 -180 334 0 C334 150 270 200 270 250 Q270 310 362 330",
}
_PANS = {
    "bowl": "M320 -510 Q280 -385 120 -378",
    "tray": "M320 -510 L280 -446 H70 L50 -378",
    "scoop": "M320 -510 L230 -392 Q220 -378 200 -378",
}


def _kitchen(b: Build) -> Node:
    """A body under a pan of fruit."""
    pick = b.theme.pick
    m, pan = b.material, made_of(b.theme, "instrument.pan", ("steel", "brass", "white plastic"))
    skin = MATERIALS[pick("instrument.fruit", ("orange plastic", "green plastic", "red plastic"))]
    ball = Group(
        part(Path.circle(62), skin, skin.sheen(-70, 30)),
        Shape(Path.from_svg("M4 -46 q8 6 18 2 M13 -42 l5 -14"), stroke=Stroke(skin.edge, 3)),
    )
    places = ((-58, -532), (62, -526), (-175, -520), (178, -518))
    fruit = (
        ball.rotate(x / 5).translate(x, y) for x, y in places[: pick("instrument.load", (2, 3, 4))]
    )
    return Group(
        *fruit,
        bar(0, -384, 70, 60, STEEL),
        turned(_PANS[pick("instrument.pan_shape", [*_PANS])], pan),
        bar(0, -518, 664, 14, pan, 7),
        feet(280).translate(0, 358),
        turned(_BODIES[pick("instrument.housing", [*_BODIES])], m),
        bar(0, 326, 744, 34, m, 10),
    )


def _parcel(b: Build) -> Node:
    """A tall square body, with a carton on its platform."""
    carton = Group(
        part(Path.rect(-200, -150, 400, 150, 4), _CARD, _CARD.sheen(-260, 0)),
        Shape(Path.rect(-28, -149, 56, 70), fill=_CARD.shade),
        Shape(Path.rect(70, -92, 104, 66, 3), fill="#fbfaf5"),
        *(Shape(Path.rect(82, y, 78, 4), fill="#6a6f76") for y in (-78, -62, -46)),
    )
    return Group(
        carton.translate(0, -420),
        *(bar(x, -404, 34, 60, STEEL) for x in (-130, 130)),
        knurled(56, 26, STEEL).translate(0, -356),
        bar(0, -420, 660, 22, STEEL, 6),
        feet(280).translate(0, 372),
        slab(360, -358, 372, 36, b.material, 38),
    )


def _letter(b: Build) -> Node:
    """A low case, with an envelope standing in the rack on its plate."""
    paper, m = MATERIALS["white plastic"], b.material
    body = "M-370 -255 H370 Q402 -255 405 -222 L440 300 H-440 L-405 -222 Q-402 -255 -370 -255 Z"
    return Group(
        part(Path.rect(-190, -500, 380, 190, 4), paper),
        Shape(Path.from_svg("M-188 -498 L0 -385 L188 -498"), stroke=Stroke(paper.edge, 1.4)),
        bar(0, -300, 60, 60, STEEL),
        bar(0, -340, 300, 34, STEEL, 8),
        bar(0, -312, 560, 18, STEEL, 6),
        feet(340).translate(0, 320),
        part(body, m, m.sheen(-255, 300)),
        bar(0, 294, 900, 28, m, 8),
    )


def _full_turn(top: int, step: float, every: float, unit: str) -> Range:
    """The greatest load is printed at the top, where the needle also rests when there is none."""
    scale = Scale(0, top, step, every, unit, period=top, names={0: str(top)})
    return Range(scale, parts=4, within=(top / 25, top - top / 25))


WEIGHING_SCALE: Designs = {
    "kitchen": Dial(
        ranges=(
            Range(Scale(0, 5, 0.05, 0.5, "kg"), ("lb", 0.25, 1)),
            Range(Scale(0, 3, 0.05, 0.5, "kg"), ("lb", 0.125, 1)),
            Range(Scale(0, 1000, 10, 100, "g"), ("oz", 1, 4), parts=4),
            Range(Scale(0, 11, 0.125, 1, "lb"), ("kg", 0.1, 1), parts=4),
            Range(Scale(0, 500, 20, 100, "g")),
        ),
        titles=("KITCHEN SCALE",),
        sweep=310,
        window=Window(540),
        rim=24,
        materials=_ENAMELS,
        marking=Marking(tick=15, height=22),
        pointer=Pointer("taper", 11, 0.2, hub=19),
        back=_kitchen,
        repertoire=HOUSEHOLD,
        mount="shelf",
    ),
    "parcel": Dial(
        ranges=(
            _full_turn(10, 0.1, 1, "kg"),
            _full_turn(20, 0.2, 2, "kg"),
            _full_turn(25, 0.25, 5, "lb"),
            _full_turn(32, 0.5, 4, "oz"),
        ),
        titles=("PARCEL SCALE", "POSTAL SCALE"),
        small_print=("NOT LEGAL FOR TRADE", "TEMPERATURE COMPENSATED"),
        captions=(("kg", "KILOGRAMS"), ("lb", "POUNDS"), ("oz", "OUNCES")),
        sweep=360,
        middle=90,
        window=Window(600),
        bezel="stepped",
        materials=("steel", "satin", "green plastic", "black oxide"),
        fonts=OLD,
        marking=Marking(tick=17, height=30, rail=True),
        pointer=Pointer("arrow", 18, 0.15, "flared", 18, "brass"),
        back=_parcel,
        repertoire=ANTIQUE,
        remark="The needle turns clockwise from the top.",
        mount="shelf",
    ),
    "letter": Meter(
        ranges=(
            Range(Scale(0, 250, 5, 50, "g"), ("oz", 0.25, 1)),
            Range(Scale(0, 500, 10, 100, "g"), ("oz", 0.5, 2)),
            Range(Scale(0, 16, 0.25, 2, "oz"), ("g", 10, 100), parts=4),
            Range(Scale(0, 100, 5, 20, "g")),
        ),
        titles=("LETTER SCALE", "POSTAL SCALE"),
        small_print=("NOT FOR TRADE",),
        window=Window(740, 430, 60),
        arc=fan(380, 88, 250),
        case=_letter,
        cover=84,
        screw=(0, 250),
        symbol=(0, 10, 44),
        corners=(250, 178),
        bezel="rolled",
        materials=_ENAMELS,
        pointer=Pointer("taper", 11, 0, hub=0),
        mount="shelf",
    ),
}


def _tread(half: float, top: float, bottom: float, corner: float) -> Node:
    """A ribbed rubber mat."""
    ribs = hatching(
        top + corner / 2, bottom - corner / 2, 26 - half, half - 26, int(bottom - top) // 24
    )
    return Group(
        part(Path.rect(-half, top, 2 * half, bottom - top, corner), BLACK),
        Shape(ribs, stroke=Stroke(BLACK.light, 7, cap="round")).rotate(90),
    )


def _footprint(side: int) -> Node:
    """Printed on a tread: about 400 long, with its big toe towards the middle."""
    sole = "M-30 -118 C20 -124 74 -88 72 -30 C70 30 50 80 48 140 C46 212 -46 212 -46 144"
    sole += " C-46 96 -8 70 -12 26 C-15 -8 -66 -20 -68 -68 C-69 -98 -54 -115 -30 -118 Z"
    toes = ((21, -45, -158), (13, -5, -160), (12, 25, -149), (10.5, 50, -131), (9, 69, -108))
    paths = (Path.from_svg(sole), *(Path.ellipse(r, 1.3 * r, (x, y)) for r, x, y in toes))
    return Group(*(Shape(path, fill="#d5d9de") for path in paths)).scale(side, 1)


def _printed_feet(b: Build) -> tuple[int, ...]:
    """The sides on which a tread has a footprint."""
    return (-1, 1) if b.theme.pick("instrument.footprints", (True, True, False)) else ()


def _nameplate(b: Build, y: float) -> Node:
    font, scale = engraving(b), b.device.range.scale
    return Group(
        font(b.theme.pick("instrument.title", ("BATHROOM SCALE", "PERSONAL SCALE")), 17, 270)
        .translate(0, y)
        .named("legend[title]"),
        font(f"Max {scale.last} {scale.unit}", 15).translate(0, y + 36).named("legend[capacity]"),
    )


def _units(b: Build, *places: tuple[float, float]) -> Node:
    """Each in line with its own ring of numerals."""
    scales = (b.device.range.scale, *b.device.range.others)
    return Group(
        *(
            engraving(b)(scale.unit, 24).translate(*place).named(f"legend[{scale.unit}]")
            for scale, place in zip(scales, places, strict=False)
        )
    )


_FAN = Path.sector(372, -135, 90, inner=196)
_LENS = Window(480, 240, 120)


def _square(b: Build) -> Node:
    return Group(
        knurled(110, 30, BLACK).translate(0, -412),
        slab(400, -424, 440, 80, b.material),
        *(_tread(105, -96, 400, 56).translate(x, 0) for x in (-255, 255)),
        *(_footprint(side).scale(1.08).translate(255 * side, 150) for side in _printed_feet(b)),
        _nameplate(b, -110),
        brand(b.theme, engraving(b), 22, 240).translate(0, 370),
        _units(b, polar(315, -38), polar(232, -36.5)),
    )


def _fan_rim(b: Build) -> Node:
    pens = (Stroke(STEEL.edge, 15, join="round"), Stroke(lit(STEEL, 380), 12, join="round"))
    shade = Shape(_FAN, stroke=Stroke(Color.of("#000").faded(0.12), 26)).clipped(_FAN)
    return Group(shade.named("glass"), *(Shape(_FAN, stroke=pen) for pen in pens))


def _round(b: Build) -> Node:
    """The lens enlarges the disc, so the disc is drawn larger than the case could hold."""
    return Group(
        Group(
            slab(440, -440, 440, 440, b.material),
            *(_tread(88, -20, 330, 88).rotate(x / 14).translate(x, -10) for x in (-205, 205)),
            *(
                _footprint(s).scale(0.76).rotate(14.6 * s).translate(166 * s, 140)
                for s in _printed_feet(b)
            ),
            _nameplate(b, -62),
            brand(b.theme, engraving(b), 19, 160).translate(0, 370),
        ).translate(0, -130),
        _units(b, (298, -330)),
    )


def _lens_rim(b: Build) -> Node:
    return Group(glass(_LENS), bezel(_LENS, "rolled", 18, STEEL)).translate(0, -355)


def _doctor(b: Build) -> Node:
    """The dial stands out ahead of the platform."""
    m = b.material
    body = "M-330 0 A330 330 0 0 1 330 0 L372 690 q4 80 -80 80 H-292 q-84 0 -80 -80 Z"
    prints = (_footprint(side).scale(0.9).translate(140 * side, 534) for side in _printed_feet(b))
    return Group(part(body, m, m.sheen(-330, 770)), _tread(325, 335, 735, 50), *prints)


def _body_weight(
    top: int, step: int, every: int, unit: str, *others: tuple[str, int, int]
) -> Range:
    """Nearer the ends, a window would show too few numerals."""
    return Range(Scale(0, top, step, every, unit), *others, parts=4, within=(every, top - every))


BATHROOM_SCALE: Designs = {
    "window": Rotor(
        ranges=(
            _body_weight(130, 1, 10, "kg"),
            _body_weight(280, 2, 20, "lb"),
            _body_weight(130, 1, 10, "kg", ("lb", 2, 20)),
            _body_weight(300, 2, 20, "lb", ("kg", 2, 10)),
        ),
        radius=350,
        opening=_FAN,
        line=(200, 368),
        called="the fixed line",
        back=_square,
        front=_fan_rim,
        sweep=335,
        materials=_ENAMELS,
        remark="The disc turns, and is read at the fixed line.",
    ),
    "lens": Rotor(
        ranges=(_body_weight(150, 1, 10, "kg"), _body_weight(300, 2, 20, "lb")),
        radius=440,
        opening=_LENS.path().transformed(Group().translate(0, -355).matrix),
        line=(236, 474),
        called="the fixed line",
        back=_round,
        front=_lens_rim,
        sweep=335,
        marking=Marking(tick=-28, width=2.2, height=36, turn=0, gap=12),
        materials=_ENAMELS,
        remark="The disc turns, and is read at the fixed line.",
    ),
    "doctor": Dial(
        ranges=(
            Range(Scale(0, 150, 1, 10, "kg"), parts=4),
            Range(Scale(0, 160, 2, 20, "kg"), ("lb", 5, 50)),
            Range(Scale(0, 300, 5, 50, "lb"), ("kg", 2, 20)),
            Range(Scale(0, 320, 2, 20, "lb"), parts=4),
        ),
        titles=("BATHROOM SCALE", "PERSONAL SCALE"),
        sweep=320,
        window=Window(570),
        rim=26,
        materials=("white plastic", "steel", "satin", "green plastic"),
        pointer=Pointer("knife", 12, 0.25, "flared", 22),
        back=_doctor,
        repertoire=HOUSEHOLD,
    ),
}
