"""Rulers and tape measures, with an object along the upper edge, which lies on y = 0."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from scenegraph import Box, Group, LinearGradient, Node, Path, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.composing import made_of
from scenes.instruments.faces import PLAIN, lettering
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.parts.measured_objects import oddment
from scenes.instruments.repertoires import RULES, Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.cases import lit, part, sheened
from scenes.parts.markings import Lettering, Marking, Marks
from scenes.parts.pointers import hub_screw
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import Exact, Number, exact
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_STEEL, _RUBBER = MATERIALS["steel"], MATERIALS["black oxide"]
_SHIFTED = "away from zero"


class Blank(NamedTuple):
    """What a rule's body is made from."""

    length: float  # of the scale
    width: float
    material: Material
    theme: Theme
    ticks: tuple[Node, ...]  # the scale's, which a tape repeats beyond its last numeral


@dataclass(frozen=True, kw_only=True)
class Rule(Design):
    body: Callable[[Blank], Node]
    materials: tuple[str, ...]
    length: float = 1230
    width: float = 260
    objects: tuple[str, ...] = ("pencil", "crayon", "nail", "screw")
    marking: Marking = Marking(tick=-30, longest=2.1, width=1.7, heavy=1.3, height=28, gap=10)
    flush: bool = False  # the scale starts at the body's end, which stands for its zero
    clear: float = 0.98  # the share of the scale along which an object may lie
    fonts: tuple[str, ...] = PLAIN
    repertoire: Repertoire | None = RULES
    marked: str = "object"
    remark: str = "The object's length is the distance between its ends."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        end = Readout(range.scale, "scale", "object", "the object's right end", "high")
        start = replace(end, called="its left end", kind="low", weight=-1)
        return (end, start) if range.tag == _SHIFTED else (end,)

    def values(self, device: Device) -> tuple[Exact, ...]:
        if device.range.tag != _SHIFTED:
            return (device.reading,)
        scale = device.range.scale
        room = int(scale.divisions_to(scale.last * exact(self.clear) - device.reading))
        start = scale.value_at(room - int(device.setting * room * 3 / 4))
        return device.reading + start, start

    def assemble(self, device: Device, theme: Theme) -> Node:
        end, start = (*(self.length * device.range.scale.share(v) for v in device.values), 0)[:2]
        thing, height = oddment(end - start, self.objects, theme)
        unlike = [name for name in self.materials if name != theme.spec["oddment.material"]]
        material = theme.material("rule.material", unlike or self.materials)
        font = lettering(theme, material.ink, self.fonts)
        ticks = self._marks(device.range.scale, 0, font).ticks
        guides = Path.joined(Path.line((x, -height / 2), (x, 0)) for x in (start, end))
        blank = self.body(Blank(self.length, self.width, material, theme, ticks))
        return Group(
            Shape(guides, stroke=Stroke(theme.palette.ink, 1.6, dash=(7, 3))),
            blank,
            *self._print(device, font, theme),
            thing.translate(start, -0.7).named("object"),
            frame=Box.union((blank.layout_box, Box(0, -175, self.length, 0))),
        )

    def _marks(self, scale: Scale, y: float, font: Lettering) -> Marks:
        marking = replace(self.marking, tick=-self.marking.tick) if y else self.marking
        track, names = Straight((0, y), (self.length, y)), {0: ""} if self.flush else None
        step = scale.step_at(0)
        placed = Scale(0, scale.last, step, scale.every, track=track, law=scale.law, names=names)
        marks = marking.draw(placed, font)
        kept = (mark for mark in marks.node.children if not (self.flush and mark.name == "tick[0]"))
        return marks._replace(node=Group(*kept))

    def _print(self, device: Device, font: Lettering, theme: Theme) -> list[Node]:
        """The scale along the upper edge and any other along the lower, each with its unit."""
        found = []
        for scale, y in zip(
            (device.range.scale, *device.range.others), (0, self.width), strict=False
        ):
            marks, words = self._marks(scale, y, font), scale.unit.replace("in", "inch")
            first = self.length * scale.share(scale.numbered[1])
            depth = (marks.depth - self.marking.height / 2) * (-1 if y else 1)
            unit = font(words, 20, first - 44).translate(first / 2, y + depth)
            if self.flush and not device.range.others:
                unit = font(words, 22).translate(170, 0.8 * self.width)
            found += [
                marks.node.named(f"other_scale[{scale.unit}]" if y else "scale"),
                unit.named(f"legend[{scale.unit}]"),
            ]
        y = self.width / 2 if device.range.others else 0.8 * self.width
        return [*found, brand(theme, font, 13, 200).translate(0.5 * self.length, y)]


def _holed(outline: Path, x: float, b: Blank) -> Node:
    """A flat body with a hole to hang it by."""
    m = b.material
    path = outline + Path.circle(15, (x, b.width / 2))
    pen = Stroke(m.edge, 1.4, join="round")
    return Shape(path, fill=m.sheen(0, b.width), stroke=pen, fill_rule="evenodd")


def _wooden(b: Blank) -> Node:
    """Its upper edge is bevelled, and its ends may be shod with brass."""
    m, right = b.material, b.length + 40
    grain = Path.joined(
        Path.bezier((-39, y), (400, y + wave), (800, y - wave), (right - 1, y))
        for y, wave in ((134, 14), (152, -16), (176, 12), (232, 12), (247, -10))
    )
    shod = b.theme.pick("rule.shod", (False, False, True))
    shoes = (sheened(x, 0, 16, b.width, 2, MATERIALS["brass"]) for x in (-52, right - 4) if shod)
    return Group(
        sheened(-40, 0, right + 40, b.width, 3, m),
        Shape(Path.rect(-39, 0.7, right + 38, 116), fill=m.light),
        Shape(Path.line((-39, 117), (right - 1, 117)), stroke=Stroke(m.shade, 2)),
        Shape(grain, stroke=Stroke(m.shade.faded(0.5), 1.6, cap="round", join="round")),
        *shoes,
    )


def _moulded(b: Blank) -> Node:
    """With a ridge to hold it by."""
    m, middle = b.material, b.width / 2
    ridge = Path.rect(40, middle - 21, b.length - 40, 42, 21)
    corner = b.theme.pick("rule.corner", (3, 22, 40))
    return Group(
        _holed(Path.rect(-40, 0, b.length + 80, b.width, corner), 0, b),
        Shape(ridge, fill=m.light, stroke=Stroke(m.shade, 2)),
    )


def _tempered(b: Blank) -> Node:
    r = b.width / 2
    bulge = b.theme.pick("rule.end", (0.8, 0.8, 0.2)) * r
    outline = f"M0 0 H{b.length + 24 + 0.8 * r - bulge} a{bulge} {r} 0 0 1 0 {b.width} H0 Z"
    return _holed(Path.from_svg(outline), b.length + 74, b)


def _ranged(
    scale: Scale, *others: tuple[str, Number, Number], shifted: bool = False, clear: float = 0.98
) -> Range:
    """Objects are at least 6% of the scale long, and leave room for a start from zero."""
    last, also = scale.last, {"cm": ("mm",), "mm": ("cm",)}.get(scale.unit, ())
    return Range(
        scale,
        *others,
        parts=4 if scale.divisions >= 100 or scale.unit == "in" else 5,
        within=(last * exact(0.06), last * exact(0.8 if shifted else clear)),
        also=also,
        tag=_SHIFTED * shifted,
        level=4 if shifted else None,
    )


def _cm(last: int, step: float = 0.1) -> Scale:
    return Scale(0, last, step, 1, "cm")


def _inches(last: int, parts: int) -> Scale:
    return Scale(0, last, 1 / parts, 1, "in")


RULER: Designs = {
    "wooden": Rule(
        ranges=(
            *map(_ranged, (_cm(10, 0.5), _cm(12), _inches(5, 8), _inches(6, 16))),
            _ranged(_cm(12), shifted=True),
            _ranged(_inches(6, 8), shifted=True),
        ),
        body=_wooden,
        materials=("wood",),
    ),
    "plastic": Rule(
        ranges=(
            _ranged(_cm(12), ("in", 1 / 16, 1)),
            _ranged(_inches(5, 16), ("cm", 0.1, 1)),
            _ranged(_cm(12), ("in", 1 / 8, 1), shifted=True),
        ),
        body=_moulded,
        materials=("white plastic", "yellow plastic", "blue plastic", "blued steel"),
        width=270,
    ),
    "steel": Rule(
        ranges=(
            _ranged(Scale(0, 100, 1, 10, "mm")),
            _ranged(_inches(4, 32), ("mm", 1, 10)),
            _ranged(Scale(0, 100, 1, 10, "mm"), ("in", 1 / 16, 1), shifted=True),
            _ranged(_inches(4, 16), shifted=True),
        ),
        body=_tempered,
        materials=("steel", "satin", "black oxide"),
        length=1180,
        width=250,
        objects=("nail", "screw", "pencil"),
        marking=Marking(tick=-24, longest=2.4, width=1.6, heavy=1, height=24),
        flush=True,
    ),
}


def _blade(b: Blank) -> Node:
    """A cupped blade that runs on into a case."""
    m = b.material
    paint = m.turned((0, -20), (0, 2 * b.width))
    onwards = Group(*(mark for mark in b.ticks if 0 < mark.matrix.e < 40))
    return Group(
        part(Path.rect(0, 0, b.length + 80, b.width), m, paint),
        onwards.translate(b.length).named("onwards"),
    )


def _hook(b: Blank) -> Node:
    y = b.width * 0.8
    return Group(
        sheened(-4, y - 19, 104, 38, 12, _STEEL),
        *(part(Path.circle(8, (x, y)), _STEEL, _STEEL.shade) for x in (34, 76)),
        part(Path.rect(-11, -42, 10, b.width + 62, 3), _STEEL),
    )


def _badge(b: Blank, radius: float) -> Node:
    font = lettering(b.theme, _RUBBER.ink)
    return Group(
        part(Path.circle(radius + 10), _STEEL, lit(_STEEL, radius)),
        part(Path.circle(radius), _RUBBER),
        brand(b.theme, font, 22, 1.45 * radius).translate(0, -0.42 * radius),
        font("TAPE", 16).translate(0, 0.48 * radius),
        hub_screw(14, _STEEL),
    )


def _worn(case: Node, b: Blank) -> Node:
    return weathered(case, b.theme.pick("instrument.wear", ("new", "grimy", "chipped")), b.theme)


def _pocket(b: Blank) -> Node:
    """A case with a rubber jacket and a thumb lock."""
    m = made_of(b.theme, "tape.case", ("yellow plastic", "red plastic", "green plastic", "steel"))
    jacket = "M0 16 V-210 C0 -340 70 -410 190 -410 S390 -330 390 -200 V-50 q0 66 -66 66 Z"
    shell = "M34 -20 V-210 C34 -320 90 -378 190 -378 S358 -310 358 -200 V-70 q0 50 -50 50 Z"
    lock = part(Path.rect(-46, -24, 92, 44, 12), m, m.shade).rotate(-62).translate(28, -338)
    case = Group(
        lock,
        part(jacket, _RUBBER, _RUBBER.sheen(-410, 16)),
        part(shell, m, m.sheen(-380, 0)),
        _badge(b, 104).translate(196, -206),
        *(hub_screw(10, _STEEL, x).translate(x, -52) for x in (66, 312)),
    )
    return Group(_blade(b), _hook(b), _worn(case, b).translate(b.length + 34, b.width))


def _reel(b: Blank) -> Node:
    """A round case with a winding crank."""
    m = made_of(b.theme, "tape.case", ("copper", "blue plastic", "red plastic"))
    crank = Group(
        sheened(-18, -18, 176, 36, 18, _STEEL),
        hub_screw(12, _STEEL),
        part(Path.circle(27, (140, 0)), _RUBBER, lit(_RUBBER, 160)),
    )
    case = Group(
        part(Path.rect(-206, 16, 206, b.width + 20, 10), _STEEL, _STEEL.sheen(0, 200)),
        part(Path.circle(200), _STEEL, lit(_STEEL, 200)),
        part(Path.circle(186), m, m.sheen(-186, 186)),
        _badge(b, 96),
        crank.rotate(8),
    )
    return Group(_blade(b), _hook(b), _worn(case, b).translate(b.length + 240, -26))


def _cloth(b: Blank) -> Node:
    """A soft tape with a metal tip, which comes off its own roll."""
    m, x, y = b.material, b.length + 10, b.width
    turns = (Path.ellipse(150 - 15 * i, 62 - 6.2 * i, (x, -62)) for i in range(1, 7))
    side = f"M{x - 150} -62 V{y - 62} A150 62 0 0 0 {x + 150} {y - 62} V-62 Z"
    tape = f"M0 0 H{x} A150 62 0 0 0 {x + 150} -62 V{y - 62} A150 62 0 0 1 {x} {y} H0 Z"
    top = y * 0.66
    bent = ((mark, (mark.matrix.e - 10) / 150) for mark in b.ticks[1:])
    onwards = (
        mark.translate(x + 150 * math.sin(a) - mark.matrix.e, 62 * math.cos(a) - 62)
        for mark, a in bent
        if a < 1.3
    )
    return Group(
        part(side, m, m.shade),
        part(Path.ellipse(150, 62, (x, -62)), m, m.light),
        *(Shape(turn, stroke=Stroke(m.edge.faded(0.6), 1.3)) for turn in turns),
        part(Path.ellipse(42, 17, (x, -62)), m, m.edge),
        part(tape, m, LinearGradient((x, 0), (x + 150, 0), (m.base, m.base, m.shade))),
        Group(*onwards).named("onwards"),
        sheened(0, top, 70, y - top, 4, _STEEL),
        part(Path.circle(11, (38, (top + y) / 2)), _STEEL, _STEEL.edge),
    )


_TAPE = Rule(
    ranges=(
        *map(_ranged, (_cm(10), _inches(4, 16), _inches(5, 8))),
        _ranged(_cm(10), shifted=True),
        _ranged(_inches(4, 16), shifted=True),
    ),
    body=_pocket,
    materials=("yellow plastic", "yellow plastic", "white plastic"),
    length=890,
    width=170,
    objects=("plank",),
    marking=Marking(tick=-26, longest=2.3, width=1.8, heavy=1.4, height=34),
    flush=True,
)
TAPE_MEASURE: Designs = {
    "pocket": _TAPE,
    "reel": replace(
        _TAPE,
        ranges=(_ranged(_cm(10)), _ranged(_inches(5, 8)), _ranged(_cm(10), shifted=True)),
        body=_reel,
        materials=("white plastic", "steel"),
        length=880,
        width=160,
        objects=("plank", "plank", "screw"),
    ),
    "tailor": replace(
        _TAPE,
        ranges=(
            *(_ranged(s, clear=0.86) for s in (_cm(12), _cm(14, 0.5), _inches(5, 8))),
            _ranged(_inches(6, 8), shifted=True),
        ),
        body=_cloth,
        materials=("white plastic", "yellow plastic", "blue plastic"),
        length=1140,
        width=200,
        clear=0.86,
        objects=("ribbon",),
    ),
}
