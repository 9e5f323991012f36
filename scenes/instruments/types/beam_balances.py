"""Balances whose riders slide along graduated beams, and add up."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import maker
from scenes.instruments.composing import made_of
from scenes.instruments.faces import PLAIN, lettering
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.repertoires import WORKSHOP, Repertoire
from scenes.parts.cases import bar, knurled, part, sheened
from scenes.parts.markings import Marking
from scenes.parts.pointers import hub_screw
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import Exact, Number, exact
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_STEEL, _DARK = MATERIALS["steel"], MATERIALS["black oxide"]
_LENGTH, _PITCH, _DEPTH = 900, 126, 72  # a scale; from one beam's top to the next's; a beam
_LEFT, _RIGHT = -70, _LENGTH + 120  # the beams' ends
_PLACES = ("upper ", "middle ", "lower ")


def _load(x: float, y: float, theme: Theme) -> Node:
    """Something to weigh, standing on a point. Its size tells nothing."""
    material = made_of(theme, "instrument.load", ("copper", "wood", "red plastic", "brass"))
    if theme.pick("instrument.load_shape", ("rod", "flask")) == "rod":
        return bar(x, y - 120, 104, 120, material, 8)
    flask = f"M{x - 66} {y} q-12 0 -6 -14 l52 -92 v-40 h40 v40 l52 92 q6 14 -6 14 Z"
    return part(flask, material, material.turned((x - 70, 0), (x + 70, 0)))


def _null(x: float, y: float, post: Material) -> Node:
    """The tip of the beam against a fixed line, which shows that it balances."""
    return Group(
        part(f"M{_RIGHT - 4} {y - 16} L{x} {y} L{_RIGHT - 4} {y + 16} Z", _STEEL),
        part(Path.rect(x + 2, y - 46, 44, 92, 5), post, Color.of("#fafafa")),
        Shape(Path.line((x + 4, y), (x + 42, y)), stroke=Stroke("#111", 3)),
    )


def _foot(x0: float, x1: float, y: float, material: Material) -> Node:
    slab = f"M{x0} {y + 66} l26 -56 q5 -10 18 -10 H{x1 - 44} q13 0 18 10 l26 56 Z"
    pads = (bar(x, y + 60, 90, 22, _DARK, 6) for x in (x0 + 90, x1 - 90))
    return Group(*pads, part(slab, material, material.sheen(y, y + 66)))


def _one_pan(m: Material, depth: float, theme: Theme) -> Node:
    floor, x = depth + 50, -250
    return Group(
        knurled(50, 56, _STEEL).rotate(-90).translate(x - 80, depth - 60),
        part(Path.rect(_RIGHT + 30, depth / 2 - 70, 70, depth / 2 + 130, 12), m),
        bar(x, 20, 34, depth - 60, _STEEL),
        part(
            f"M{x - 84} {depth - 90} H{x + 90} l100 -80 V{depth} H{x - 84} Z", m, m.sheen(0, depth)
        ),
        part(f"M{x + 80} {floor + 4} l36 -130 h36 l36 130 Z", m, m.shade),
        hub_screw(17, _STEEL).translate(x + 134, floor - 100),
        _load(x, 0, theme),
        bar(x, 0, 260, 22, _STEEL, 9),
        _null(_RIGHT + 44, depth / 2, m),
        _foot(x - 130, _RIGHT + 140, floor, m),
    )


def _two_pans(m: Material, depth: float, theme: Theme) -> Node:
    middle, floor = _LENGTH / 2 + 25, depth + 60
    pans = (middle - 330, middle + 330)
    fan = Path.joined(
        Path.line((middle + 12 * i, -204), (middle + 11 * i, -188 + 8 * (not i)))
        for i in range(-4, 5)
    )
    return Group(
        part(
            f"M{middle - 130} {floor + 4} l80 {-floor - 150} h100 l80 {floor + 150} Z", m, m.shade
        ),
        part(Path.rect(middle - 72, -218, 144, 76, 14), m, Color.of("#fafafa")),
        Shape(fan, stroke=Stroke("#111", 2)),
        *(bar(x, -130, 30, 130 + floor, _STEEL) for x in pans),
        sheened(_LEFT, -82, _RIGHT - _LEFT, 30, 8, m),
        *(part(Path.rect(x, -70, 34, 80), m) for x in (_LEFT, _RIGHT - 34)),
        part(f"M{middle - 7} -66 L{middle} -182 L{middle + 7} -66 Z", _DARK),
        hub_screw(17, _STEEL).translate(middle, -67),
        _load(pans[0], -150, theme),
        *(bar(x, -150, 380, 24, _STEEL, 10) for x in pans),
        _foot(_LEFT - 30, _RIGHT + 30, floor, m),
    )


def _pillar(m: Material, depth: float, theme: Theme) -> Node:
    """The head of a doctor's scale, on a column that runs on out of a photograph."""
    y, middle = depth + 30, _LENGTH / 2 + 25
    column = bar(middle, y + 40, 190, 240 + 900 * theme.solid, m)
    return Group(
        Group(column, frame=Box(middle - 96, y + 40, middle + 96, y + 281)),
        *(
            part(Path.rect(x, -70, 76, y + 90, 20), m, m.sheen(0, y))
            for x in (_LEFT - 66, _RIGHT + 30)
        ),
        sheened(_LEFT - 66, y, _RIGHT - _LEFT + 172, 70, 20, m),
        hub_screw(17, _STEEL).translate(_LEFT - 32, depth / 2),
        _null(_RIGHT + 44, depth / 2, m),
    )


def _rider(width: float, shoulder: float, material: Material) -> Node:
    """A weight that sits on a beam. Its inlaid index runs on to a point over the scale."""
    half = width / 2
    outline = f"M{-half} 0 v-32 l{shoulder} -12 H{half - shoulder} l{shoulder} 12 v32 Z"
    grips = Path.joined(
        Path.line((x, -30), (x, -8)) for x in (7 - half, 13 - half, half - 13, half - 7)
    )
    index = Path.polygon([(-3.5, -43), (3.5, -43), (3.5, 0), (0.8, 14), (-0.8, 14), (-3.5, 0)])
    return Group(
        part(outline, material, material.turned((-half, 0), (half, 0))),
        Shape(grips, stroke=Stroke(material.edge, 1.6)),
        Shape(index, fill="#a31118"),  # dark enough to stand out on its own shadow
    ).anchored(seat=(0, 0), probe=(0, 4))


@dataclass(frozen=True, kw_only=True)
class Beams(Design):
    """Each beam but the last has notches, and carries the next one's whole length in each."""

    stand: Callable[[Material, float, Theme], Node]
    beams: dict[str, tuple[Scale, ...]]  # by the unit and tag of a range, from coarse to fine
    materials: tuple[str, ...]
    title: str
    fonts: tuple[str, ...] = PLAIN
    marking: Marking = Marking(tick=-15, heavy=1.5, width=1.6, height=21)
    repertoire: Repertoire | None = WORKSHOP
    marked: str = "riders"
    remark: str = "The beam is level, so the riders add up to the load."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        scales = self.beams[range.scale.unit + range.tag]
        places = {1: ("",), 2: _PLACES[::2]}.get(len(scales), _PLACES)
        return tuple(
            Readout(
                scale, f"beam[{i}]", f"rider[{i}]", f"the {place}rider", notched=i + 1 < len(scales)
            )
            for i, (scale, place) in enumerate(zip(scales, places, strict=True))
        )

    def values(self, device: Device) -> tuple[Exact, ...]:
        rest, found = device.reading, []
        for scale in (readout.scale for readout in device.readouts[:-1]):
            step = scale.step_at(0)
            found.append(min(scale.last, rest // step * step))
            rest -= found[-1]
        return (*found, exact(rest))

    def assemble(self, device: Device, theme: Theme) -> Node:
        body = theme.material("instrument.case", self.materials)
        metal = theme.material(
            "instrument.beam", ("steel", "satin", "white plastic", "chrome", "ivory plastic")
        )
        weights = made_of(theme, "instrument.riders", ("black oxide", "brass", "blued steel"))
        ink, count = lettering(theme, metal.ink, self.fonts), len(device.readouts)
        depth = _PITCH * (count - 1) + _DEPTH
        beams, riders, shoulder = [], [], theme.pick("instrument.rider_shoulder", (2, 10, 18))
        for i, (readout, value) in enumerate(zip(device.readouts, device.values, strict=True)):
            y, notched = i * _PITCH, i < count - 1
            scale = readout.scale.on(Straight((0, y), (_LENGTH, y)))
            rider = _rider(48 + 16 * (count - 1 - i), shoulder, weights)
            riders.append(rider.translate(*scale.point(value)).named(readout.indicator))
            marking = replace(self.marking, heavy=2.4) if notched else self.marking
            beams += [
                sheened(_LEFT, y, _RIGHT - _LEFT, _DEPTH, 4, metal),
                marking.draw(scale, ink).node.named(readout.name),
                ink(scale.unit, 21).translate(_LENGTH + 62, y + 46).named(f"legend[{i}]"),
            ]
        ends = (part(Path.rect(x, -6, 26, depth + 12, 5), body) for x in (_LEFT - 4, _RIGHT - 22))
        label = ink.inked(body.ink)(f"{maker(theme)}  ·  {self.title}", 17)
        foot = depth + (65 if self.stand is _pillar else 84 if self.stand is _one_pan else 94)
        return Group(
            self.stand(body, depth, theme),
            label.translate(_LENGTH / 2, foot).named("legend[title]"),
            *beams,
            *ends,
            Group(*riders).named("riders"),
        )


def _notched(last: Number, step: Number, unit: str) -> Scale:
    return Scale(0, last, step, step, unit)


_TENTHS = Scale(0, 10, 0.1, 1, "g")
_ENAMELS = ("white plastic", "satin", "blue plastic", "black oxide")
BEAM_BALANCE: Designs = {
    "triple beam": Beams(
        ranges=(Range(Scale(0, 610, 0.1, unit="g"), parts=4),),
        beams={"g": (_notched(500, 100, "g"), _notched(100, 10, "g"), _TENTHS)},
        stand=_one_pan,
        materials=_ENAMELS,
        title="TRIPLE BEAM BALANCE",
        level=4,
        mount="shelf",
    ),
    "trip": Beams(
        ranges=(
            Range(Scale(0, 100, 5, 10, "g"), tag="coarse", parts=5),
            Range(Scale(0, 200, 2, 20, "g"), tag="single"),
            Range(Scale(0, 210, 0.1, unit="g"), parts=4, level=4),
        ),
        beams={
            "gcoarse": (Scale(0, 100, 5, 10, "g"),),
            "gsingle": (Scale(0, 200, 2, 20, "g"),),
            "g": (Scale(0, 200, 10, 20, "g"), _TENTHS),
        },
        stand=_two_pans,
        materials=_ENAMELS,
        title="BEAM BALANCE",
        mount="shelf",
    ),
    "clinic": Beams(
        ranges=(
            Range(Scale(0, 160, 0.2, unit="kg"), parts=4),
            Range(Scale(0, 350, 0.5, unit="lb"), parts=4),
        ),
        beams={
            "kg": (_notched(140, 20, "kg"), Scale(0, 20, 0.2, 2, "kg")),
            "lb": (_notched(300, 50, "lb"), Scale(0, 50, 0.5, 5, "lb")),
        },
        stand=_pillar,
        materials=("white plastic", "satin", "black oxide"),
        title="BEAM SCALE",
        level=4,
        mount="wall",
    ),
}
