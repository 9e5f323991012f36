"""Syringes. They are built with the nozzle downwards, and the barrel's front at y = 0."""

from dataclasses import dataclass, replace
from typing import Literal

from scenegraph import Affine, Box, Color, Group, Node, Path, Shape, Stroke
from scenes.instruments.column import BLACK, Build, Column
from scenes.instruments.composing import made_of
from scenes.instruments.model import Designs, Range, Readout
from scenes.instruments.parts.vessels import Profile, turned
from scenes.parts.cases import bar, hoop, knurled, part
from scenes.parts.markings import Marking
from scenes.parts.scale import Scale
from scenes.style.palettes import MATERIALS, Material

_RUBBER = Material(*map(Color.of, ("#41454c", "#1d1f23", "#101113", "#08090b", "#aab0b8")))
_SEAL = 54  # px, from the front ring to the back of the rear one
_PROUD = 56  # px by which the plunger stands out when it is pushed home


@dataclass(frozen=True, kw_only=True)
class Syringe(Column):
    marked: str = "seal"
    moving: tuple[str, ...] = ("liquid", "plunger", "overprint")
    remark: str = "It is read at the edge of the seal's front ring, the one nearest the nozzle."
    called: str = "the front ring"
    liquids: tuple[str, ...] = ("water", "distilled water", "oil", "pink")
    inks: tuple[str, ...] = (BLACK,)
    fonts: tuple[str, ...] = ("Inter", "Roboto Condensed", "DejaVu Sans", "B612")
    glass: Literal["clear", "milky", "backed"] = "milky"
    dome: float = 0  # how far the seal's tip stands before its ring
    flange: float = 80  # how far the finger grips reach from the barrel
    ringed: bool = False  # a steel rod with rings for the fingers and thumb

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="seal", called=self.called, kind="low"),)

    def tube(self, b: Build) -> Node:
        y, r, top = b.scale.point(b.device.reading)[1], self.inside.widest, self.inside.top
        rings = f"M0 {-_SEAL} H{r} v13 l-7 4 v20 l7 4 V0"
        outline = Profile(f"{rings} H{0.6 * r} Q{0.3 * r} {self.dome} 0 {self.dome}").path
        seal = Shape(outline, fill=_RUBBER.turned((-r, 0), (r, 0))).anchored(probe=(0.94 * r, -6))
        # Print shows faintly where it crosses the rubber.
        faint = b._replace(face=b.face._replace(lettering=b.face.lettering.inked(_RUBBER.ink)))
        scale = next(self.print(faint))
        assert isinstance(scale, Group)
        near = (mark for mark in scale.children if -_SEAL - 30 < mark.matrix.f - y < self.dome + 30)
        half = max(76, r + 0.35 * self.flange + 2)
        travel = Box(-half, top - _PROUD - self.length - (150 if self.ringed else 24), half, 0)
        return Group(
            self.empty(self.inside.path, b),
            Shape(Path.rect(-r, y, 2 * r, 400 - y), fill=b.liquid.color)
            .clipped(self.inside.path)
            .named("liquid"),
            Group(self._plunger(b).translate(0, y), frame=travel).named("plunger"),
            *self.print(b),
            seal.translate(0, y).named("seal"),
            Group(*near, clip=outline.transformed(Affine(1, 0, 0, 1, 0, y))).named("overprint"),
            Group(self.shine(b).scale(-1, 1), self._grips(b)).named("glass"),
        )

    def _plunger(self, b: Build) -> Node:
        """With the front ring at the origin."""
        r, end, m = self.inside.widest, self.inside.top - _PROUD, b.material
        if self.ringed:
            return Group(
                bar(0, end - 10, 22, -end - _SEAL + 12, m), hoop(72, 15, m).translate(0, end - 76)
            )
        pale = m.base.mix(
            "#fff", 0.62 if m.base.luminance > 0.15 else 0.78
        )  # so that the print reads over it
        edge, shaft = pale.mix(m.shade, 0.4), Path.rect(-0.72 * r, end, 1.44 * r, -end - _SEAL)
        return Group(
            Shape(shaft, fill=pale, stroke=Stroke(edge, 1.4)),
            Shape(Path.rect(-4, end, 8, -end - _SEAL), stroke=Stroke(pale.mix(m.shade, 0.25), 1.2)),
            Shape(
                Path.rect(4 - r, -_SEAL - 9, 2 * r - 8, 9, 2), fill=pale, stroke=Stroke(edge, 1.2)
            ),
            bar(0, end - 20, 2 * r + 0.7 * self.flange, 22, m, 9),
        )

    def _grips(self, b: Build) -> Node:
        r, top = self.inside.widest, self.inside.top
        if not self.ringed:
            return bar(0, top - 14, 2 * (r + self.flange), 22, b.glass.material, 10)
        rings = (hoop(58, 15, b.material).translate(x * (r + 66), top + 30) for x in (-1, 1))
        return Group(*rings, knurled(2 * r + 32, 56, b.material).translate(0, top + 38))


def _barrel(radius: float, length: float, nozzle: float = 7) -> Profile:
    return Profile(f"M{radius} {-length} V0 L{nozzle + 2} {0.4 * radius} l-2 70")


def _needle(b: Build) -> Node:
    """The colour of its hub tells its gauge."""
    hub = made_of(b.theme, "instrument.hub", ("green plastic", "blue plastic", "yellow plastic"))
    steel = MATERIALS["steel"]
    return Group(
        part("M-3 100 H3 V236 L-3 218 Z", steel),
        turned("M27 48 V58 H21 L17 104 L9 110 L7 128", hub),
    )


def _collar(b: Build) -> Node:
    """The threaded sleeve of a Luer lock."""
    thread = Path.from_svg(" ".join(f"M-33 {y} l66 8" for y in (48, 60, 72)))
    m = b.glass.material
    return Group(bar(0, 34, 72, 56, m, 4), Shape(thread, stroke=Stroke(m.shade, 3)))


def _size(capacity: float, step: float, every: float) -> Range:
    """The barrel's front is zero, and has no numeral."""
    scale = Scale(0, capacity, step, every, "mL", names={0: ""})
    return Range(scale, parts=5 if scale.divisions <= 40 else 4, within=(capacity / 10, capacity))


_HYPODERMIC = Syringe(
    ranges=(_size(5, 0.2, 1), _size(10, 0.5, 2), _size(3, 0.1, 0.5), _size(2, 0.1, 0.5)),
    inside=_barrel(62, 546),
    length=420,
    wall=5,
    beside=60,
    marking=Marking(tick=-26, longest=1.9, width=2, heavy=1.4, height=22, gap=16),
    units=(17, -508),
    materials=("white plastic",),
    dome=17,
    turn=80,
    front=_needle,
)
SYRINGE: Designs = {
    "hypodermic": _HYPODERMIC,
    "luer lock": replace(
        _HYPODERMIC,
        ranges=(_size(20, 1, 5), _size(30, 1, 5), _size(50, 1, 10), _size(60, 2, 10)),
        inside=_barrel(96, 620, 9),
        length=500,
        beside=94,
        marking=Marking(tick=-44, longest=1.8, width=2.2, heavy=1.5, height=28, gap=30),
        units=(38, -586),
        dome=28,
        flange=112,
        turn=0,
        front=_collar,
    ),
    "oral": replace(
        _HYPODERMIC,
        ranges=(_size(1, 0.02, 0.2), _size(5, 0.1, 1), _size(2.5, 0.1, 0.5), _size(10, 0.25, 1)),
        inside=_barrel(46, 630, 11),
        length=510,
        beside=44,
        marking=Marking(tick=-19, longest=1.8, heavy=1.4, height=18, gap=20),
        units=(22, -594),
        liquids=("pink", "juice"),
        materials=("green plastic", "yellow plastic", "red plastic"),
        dome=0,
        flange=66,
        turn=-103,
        front=None,
    ),
    "three ring": replace(
        _HYPODERMIC,
        ranges=(_size(10, 0.5, 2), _size(20, 1, 5), _size(5, 0.2, 1)),
        inside=_barrel(68, 572),
        length=410,
        beside=66,
        marking=replace(_HYPODERMIC.marking, gap=32),
        units=(32, -500),
        materials=("steel", "satin"),
        dome=0,
        flange=132,
        ringed=True,
        turn=90,
        front=lambda b: turned("M76 1 V22 L26 42 V74 H15 L11 112", b.material),
    ),
}
