"""Balances that hang by a ring and stretch a spring."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.composing import made_of
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import OLD, PLAIN, lettering
from scenes.instruments.model import Design, Designs, Device, Range
from scenes.instruments.parts.vessels import turned
from scenes.instruments.repertoires import INDUSTRIAL, WORKSHOP, Repertoire
from scenes.parts.cases import bar, bow, knurled, part, strands
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer, hub_screw
from scenes.parts.scale import Scale, Straight
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_STEEL, _RED = MATERIALS["steel"], Color.of("#c4161c")
_TRAVEL, _TOP, _BOTTOM = 500, -120, 580  # the scale's length, and the body's ends, from its zero
_SLOT = 26  # half the gap between the two scales


_LOADS = {
    "weight": "M30 0 L60 6 Q85 8 85 22 V74 Q85 84 74 84",
    "slotted masses": "M12 0 V8 " + "H85 v22 l-6 2 " * 3 + "H85 V84",
    "cast weight": "M56 0 Q62 0 64 8 L88 78 Q90 84 82 84",
    "bob": "M22 0 Q70 10 70 34 Q70 52 2 84",
}


def _hook(top: float, y: float, theme: Theme) -> Node:
    """On a rod from `top`, with a load on it whose size tells nothing."""
    metal = made_of(theme, "instrument.load", ("blued steel", "brass", "steel"))
    eye = Shape(Path.ellipse(13, 28, (0, y + 122)), stroke=Stroke(metal.shade, 8))
    wire = f"M0 {top} V{y + 22} c0 16 36 18 36 52 a36 36 0 0 1 -72 0 v-8"
    pens = ((_STEEL.edge, 13), (_STEEL.base, 10), (_STEEL.light, 3.5))
    load = turned(_LOADS[theme.pick("instrument.load_shape", [*_LOADS])], metal)
    return Group(eye, strands(wire, *pens, cap="round"), load.translate(0, y + 142))


def _spring(top: float, bottom: float, half: float) -> Node:
    turns = [(half * (-1) ** i, top + (bottom - top) * i / 36) for i in range(37)]
    pens = ((_STEEL.edge, 4.2), (_STEEL.light, 1.8))
    return strands(Path.polyline(turns), *pens, cap="round", join="round")


def _tube(material: Material, y: float) -> tuple[Node, Material]:
    """Clear plastic over a paper scale, with coloured ends; the spring and rod show inside."""
    paper = MATERIALS["white plastic"]
    return Group(
        bow(_STEEL, 44).translate(0, _TOP - 66),
        knurled(92, 36, _STEEL).translate(0, _TOP - 30),
        bar(0, _TOP, 300, _BOTTOM - _TOP, paper),
        bar(0, y, 8, _BOTTOM - y, _STEEL),
        _spring(_TOP, y - 4, 17),
        *(bar(0, top, 316, 50, material, 12) for top in (_TOP - 34, _BOTTOM - 10)),
    ), paper


def _plate(material: Material, y: float) -> tuple[Node, Material]:
    """An engraved plate, riveted to an iron barrel."""
    outline = (
        f"M-150 {_TOP + 8} q60 0 70 -30 h160 q10 30 70 30 V{_BOTTOM - 20} "
        f"q-60 0 -70 54 h-160 q-10 -54 -70 -54 Z"
    )
    return Group(
        bow(MATERIALS["blued steel"], 62).translate(0, _TOP - 30),
        bar(0, _TOP - 40, 130, _BOTTOM - _TOP + 90, MATERIALS["black oxide"], 14),
        part(outline, material, material.sheen(_TOP, _BOTTOM)),
        part(Path.rect(-7, -22, 14, _TRAVEL + 44, 7), material, Color.of("#16130d")),
        *(hub_screw(9, material, x).translate(x, _BOTTOM + 16) for x in (-56, 56)),
    ), material


def _moulded(material: Material, y: float) -> tuple[Node, Material]:
    """A flat plastic body with a tab to set the zero."""
    paper = MATERIALS["white plastic"]
    eye = Path.sector(70, 0, 360, (0, _TOP - 66), inner=38)
    return Group(
        part(Path.rect(70, _TOP - 72, 56, 70, 8), _STEEL),
        part(eye, material),
        part(Path.rect(-176, _TOP - 26, 352, _BOTTOM - _TOP + 66, 46), material),
        part(Path.rect(-152, _TOP, 304, _BOTTOM - _TOP + 8, 22), paper, paper.light),
        part(Path.rect(-15, -34, 30, _TRAVEL + 60, 6), paper, paper.shade),
        _spring(-32, y, 10),
    ), paper


@dataclass(frozen=True, kw_only=True)
class Sliding(Design):
    """A marker that is drawn down between two scales."""

    body: Callable[[Material, float], tuple[Node, Material]]  # and what the scales are printed on
    marker: str  # path data, about the point that is read
    materials: tuple[str, ...]
    fonts: tuple[str, ...] = PLAIN
    marking: Marking = Marking(tick=19, heavy=1.6, height=20)
    repertoire: Repertoire | None = WORKSHOP

    def assemble(self, device: Device, theme: Theme) -> Node:
        main, share = device.range.scale, device.range.scale.share(device.reading)
        material = theme.material("instrument.case", self.materials)
        body, ground = self.body(material, share * _TRAVEL)
        ink = lettering(theme, ground.ink, self.fonts)
        sides: list[Node] = []
        for side, scale in ((-1, main), (1, (*device.range.others, main)[0])):
            track = Straight((side * _SLOT, 0), (side * _SLOT, _TRAVEL))
            marks = replace(self.marking, tick=side * self.marking.tick).draw(scale.on(track), ink)
            sides.append(marks.node.named("scale" if side < 0 else "other_scale"))
            sides.append(ink(scale.unit, 21).translate(side * 86, -48).named(f"legend[{side}]"))
        half = 180 if theme.compact else 215
        red = _RED if _RED.contrast(ground.base) > 3.5 else ground.ink
        marker = Shape(Path.from_svg(self.marker), fill=red)
        marker = marker.anchored(seat=(0, 0), probe=(-_SLOT + 4, 0))
        return Group(
            _hook(_BOTTOM - 40, _BOTTOM + 50 + _TRAVEL * share, theme),
            body,
            *sides,
            ink("SPRING", 14, 100).translate(-82, -88).named("legend[spring]"),
            ink("BALANCE", 14, 100).translate(82, -88).named("legend[balance]"),
            brand(theme, ink, 11, 104).translate(-76, _TRAVEL + 44),
            marker.translate(0, share * _TRAVEL).named("pointer"),
            frame=Box(-half, _TOP - 172, half, _BOTTOM + 278 + _TRAVEL),
        )


def _hangers(b: Build) -> Node:
    return Group(
        bow(_STEEL, 60).translate(0, -b.reach - 6),
        _hook(b.reach - 46, b.reach + 44, b.theme),
        bar(0, b.reach - 20, 64, 54, b.material, 8),
    )


_NEWTON_METER = Sliding(
    ranges=(
        Range(Scale(0, 10, 0.5, 2, "N"), parts=5),
        Range(Scale(0, 5, 0.1, 1, "N")),
        Range(Scale(0, 2.5, 0.05, 0.5, "N"), ("g", 5, 50)),
        Range(Scale(0, 20, 0.5, 5, "N"), ("kg", 0.05, 0.5), parts=5),
    ),
    body=_tube,
    marker="M-36 0 L-24 -3 H24 L36 0 L24 3 H-24 Z",
    materials=("red plastic", "blue plastic", "green plastic", "yellow plastic"),
    mount="wall",
)
SPRING_BALANCE: Designs = {
    "newton meter": _NEWTON_METER,
    "pocket": replace(
        _NEWTON_METER,
        ranges=(
            Range(Scale(0, 25, 0.5, 5, "lb")),
            Range(Scale(0, 12, 0.5, 2, "kg"), ("lb", 1, 5), parts=5),
            Range(Scale(0, 50, 1, 10, "kg"), ("lb", 2, 20)),
        ),
        body=_plate,
        marker="M-38 0 L-12 -5 Q0 -20 12 -5 L38 0 L12 5 Q0 20 -12 5 Z",
        materials=("brass", "satin"),
        fonts=OLD,
    ),
    "classroom": replace(
        _NEWTON_METER,
        ranges=(
            Range(Scale(0, 500, 20, 100, "g")),
            Range(Scale(0, 1000, 20, 200, "g"), ("N", 0.2, 2)),
            Range(Scale(0, 50, 1, 10, "N"), ("kg", 0.1, 1)),
        ),
        body=_moulded,
        marker="M-36 0 L-14 -9 H14 L36 0 L14 9 H-14 Z",
    ),
    "hanging dial": Dial(
        ranges=(
            Range(Scale(0, 25, 0.5, 5, "kg")),
            Range(Scale(0, 100, 1, 10, "kg"), ("lb", 2, 20)),
            Range(Scale(0, 60, 1, 5, "lb")),
        ),
        titles=("SPRING BALANCE", "HANGING SPRING SCALE"),
        small_print=("NOT LEGAL FOR TRADE",),
        sweep=310,
        bezel="flat",
        materials=("green plastic", "red plastic", "steel", "brass"),
        pointer=Pointer("arrow", 24, 0.24, "flared", 16),
        back=_hangers,
        repertoire=INDUSTRIAL,
        mount="wall",
    ),
}
