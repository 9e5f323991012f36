"""Graduated cylinders and burettes."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.instruments.column import BLACK, BLUE, BROWN, CONCAVE, Build, Column, Words
from scenes.instruments.model import Designs, Device, Range
from scenes.instruments.parts.glass import vessel
from scenes.instruments.parts.vessels import (
    Profile,
    collar,
    jaws,
    lip,
    retort_stand,
    round_foot,
    sided_foot,
    turned,
)
from scenes.parts.cases import knurled
from scenes.parts.inset import magnified
from scenes.parts.markings import Marking
from scenes.parts.scale import Scale, Straight
from scenes.style.palettes import MATERIALS
from scenes.style.theme import Theme

_SOLUTIONS = ("water", "distilled water", "copper sulphate", "green", "pink", "violet", "oil")
_PLASTICS = ("blue plastic", "yellow plastic", "red plastic", "green plastic")


def _hexagon(b: Build) -> Node:
    """A six-sided foot, of plastic or of glass."""
    m = (
        b.glass.material
        if b.theme.pick("instrument.glass_foot", (False, False, True))
        else b.material
    )
    return Group(sided_foot(205, 22, m, 6), collar(94, 0, 20, m))


def _glass_foot(b: Build, radius: float, stem: float) -> Node:
    m, sides = b.glass.material, b.theme.pick("instrument.foot_sides", (0, 0, 5, 8))
    foot = sided_foot(radius, 26, m, sides) if sides else round_foot(radius, 26, m)
    return Group(foot, collar(stem, 2, 18, m))


def _bumper(b: Build) -> Node:
    """A ring that saves the rim if it is knocked over."""
    fitted = b.theme.pick("instrument.bumper", (True, True, False))
    return collar(104, -1164, 26, b.material) if fitted else Group()


def _from_floor(last: int, step: float, every: int) -> Range:
    """Graduated all the way down, though the first few divisions are never used."""
    return Range(Scale(0, last, step, every, "mL", names={0: ""}), within=(last / 10, last))


_SCHOOL = Column(
    ranges=(
        Range(Scale(10, 100, 1, 10, "mL"), parts=4),
        Range(Scale(5, 50, 1, 10, "mL")),
        Range(Scale(100, 1000, 10, 100, "mL"), parts=4),
        Range(Scale(50, 500, 5, 50, "mL"), parts=4),
        Range(Scale(20, 200, 2, 20, "mL")),
    ),
    inside=Profile("M80 -1190 V-6 Q80 0 74 0"),
    length=980,
    floored=True,
    liquids=_SOLUTIONS,
    marking=Marking(tick=27, longest=2.1, heavy=1.5, height=19, behind=True, gap=13),
    words=(
        Words("{maker}", 12, (0, -1096), 105),
        Words("{last} : {step}|In 20 °C", 13, (0, -1062), 105),
        Words("{unit}", 21, (0, -1026), legend="unit"),
    ),
    inks=(BLACK, BLUE, BROWN),
    fonts=("Inter", "Roboto Condensed", "B612", "League Spartan"),
    materials=_PLASTICS,
    back=_hexagon,
    spouts=(16, 26),
    front=_bumper,
    mount="shelf",
)


def _stopper(b: Build) -> Node:
    return Group(
        turned("M34 -1096 L27 -1000", b.material),
        lip(46, -1082, b.glass.material),
        turned("M0 -1160 H44 Q58 -1160 58 -1146 V-1128 Q58 -1116 30 -1108 V-1092", b.material),
    ).translate(0, -60)


GRADUATED_CYLINDER: Designs = {
    "hexagonal foot": _SCHOOL,
    "squat": replace(
        _SCHOOL,
        ranges=(
            _from_floor(100, 5, 20),
            _from_floor(50, 2, 10),
            _from_floor(250, 5, 50),
            _from_floor(500, 10, 100),
        ),
        inside=Profile("M108 -820 V0"),
        length=660,
        wall=8,
        marking=Marking(tick=38, width=2, heavy=1.6, height=25, behind=True, gap=14),
        words=(
            Words("{maker}", 14, (0, -762), 140),
            Words("{unit}", 26, (0, -716), legend="unit"),
        ),
        back=lambda b: _glass_foot(b, 214, 116),
        spouts=(22, 38),
        front=None,
    ),
    "stoppered": replace(
        _SCHOOL,
        ranges=(
            Range(Scale(1, 10, 0.2, 1, "mL")),
            Range(Scale(1, 10, 0.1, 1, "mL"), parts=4),
            Range(Scale(2.5, 25, 0.5, 5, "mL")),
            Range(Scale(5, 50, 1, 5, "mL")),
        ),
        inside=Profile("M38 -1140 L31 -1060 C31 -1030 66 -1040 66 -990 V-6 Q66 0 60 0"),
        length=884,
        marking=Marking(tick=24, longest=2, heavy=1.5, height=20, behind=True, gap=14),
        words=(
            Words("TC 20 °C|In 20 °C", 12, (0, -968), 90),
            Words("{unit}", 20, (0, -932), 90, "unit"),
        ),
        back=lambda b: _glass_foot(b, 196, 72),
        spouts=(),
        front=_stopper,
    ),
}

_PAST = Fraction(3, 10)  # mL shown beyond each end of a section


def _stopcock(b: Build, *, ground: bool = False) -> Node:
    """A tap of PTFE or of ground glass, across the axis at the origin."""
    glass = b.glass.material
    plug, grip = (glass, glass) if ground else (MATERIALS["white plastic"], b.material)
    key = "M0 -144 H8 Q20 -144 20 -124 Q20 -106 12 -100 L12 -70"  # shut, so seen end on
    return Group(
        turned(key, grip),
        turned("M24 -72 L15 92", plug),
        turned("M35 -54 V-46 H31 L25 42 H29 V50", glass),
        knurled(48, 24, MATERIALS["black oxide"] if ground else grip).translate(0, 80),
    ).rotate(90)


def _jet(y: float) -> str:
    """The end of a profile: it narrows to a stopcock at y, and then to the tip."""
    return f"{y - 62} 9 {y - 76} 9 {y - 44} V{y + 60} L2.5 {y + 150}"


@dataclass(frozen=True, kw_only=True)
class Burette(Column):
    """It counts down from y = -length. With a `section`, only so many millilitres are shown."""

    section: int | None = None
    level: int = 3
    spouts: tuple[float, ...] = (0,)
    liquids: tuple[str, ...] = _SOLUTIONS[:-1]
    remark: str = f"The scale counts downwards. {CONCAVE}"
    inks: tuple[str, ...] = _SCHOOL.inks
    fonts: tuple[str, ...] = _SCHOOL.fonts
    materials: tuple[str, ...] = ("blue plastic", "red plastic", "green plastic")

    def placed(self, device: Device) -> Scale:
        scale, x = device.range.scale, -self.beside
        if not self.section:
            return scale.on(Straight((x, -self.length), (x, 0)))
        # The setting puts the level anywhere in the section, so that its place tells nothing.
        start = math.floor(device.reading) - math.floor(device.setting * self.section)
        start = min(max(0, start), int(scale.last) - self.section)
        ends = max(Fraction(0), start - _PAST), min(scale.last, start + self.section + _PAST)
        top, bottom = ((x, float((v - start) / self.section - 1) * self.length) for v in ends)
        return Scale(*ends, scale.step_at(0), scale.every, scale.unit, track=Straight(top, bottom))


@dataclass(frozen=True, kw_only=True)
class BrokenBurette(Burette):
    """The mouth, a section and the stopcock, with the lengths between them left out."""

    def tube(self, b: Build) -> Node:
        x, cuts = self.inside.widest + 16, (-self.length - 76, -self.length - 56, 56, 76)
        zigzag = ((-x, 0), (-x / 3, -8), (x / 3, 8), (x, 0))
        edges = [[(u, y + v) for u, v in zigzag] for y in (-2000, *cuts, 2000)]
        pieces = (Path.polygon([*edges[i], *edges[i + 1][::-1]]) for i in (0, 2, 4))
        lines = Path.joined(map(Path.polyline, edges[1:-1]))
        return Group(
            super().tube(b).clipped(Path.joined(pieces)),
            Shape(lines, stroke=Stroke(b.theme.palette.ink, 2, join="round")),
        )


_WHOLE = Profile(f"M25 -920 V0 C25 {_jet(100)}")


@dataclass(frozen=True, kw_only=True)
class InsetBurette(Burette):
    """The whole burette on its stand, and a section of it magnified."""

    def assemble(self, device: Device, theme: Theme) -> Node:
        b, last = self.build(device, theme), device.range.scale.last
        whole = Scale(0, last, 1, 5, track=Straight((-3, -780), (-3, -20)))
        level = (0, whole.point(device.reading)[1])
        marking = Marking(tick=-10, width=1.2, heavy=1.3, height=11, behind=True, gap=5)
        top, bottom = (whole.point(v)[1] for v in (b.scale.first, b.scale.last))
        window = Box(-190, -self.length - 78, 190, 78)
        left, high = 190, -850
        frame = Path.rect(-42, top - 8, 84, bottom - top + 16, 4)
        leaders = Path.line((42, top - 8), (left, high + 6))
        leaders += Path.line((42, bottom + 8), (left, high + window.height - 6))
        return Group(
            retort_stand(-150, -940, 320, -890, b.material),
            vessel(_WHOLE.path, 4, b.glass),
            Group(b.liquid.body(_WHOLE.path, level, 25), b.liquid.surface(level, 25)).named("fill"),
            marking.draw(whole, b.face.lettering).node.named("overview"),
            Words("{last}", 14, (0, -842), 44, "capacity").draw(b),
            Words("{unit}", 14, (0, -818), 44, "unit").draw(b),
            lip(28, -920, b.glass.material),
            jaws(29, -890),
            _stopcock(b).scale(0.8).translate(0, 100),
            Shape(frame + leaders, stroke=Stroke(theme.palette.accent, 2)).named("callout"),
            magnified(self.tube(b), window, 1, theme, accent=True).translate(left, high),
        )


_FULL_SIZE = (Range(Scale(0, 50, 0.1, 1, "mL")), Range(Scale(0, 25, 0.1, 1, "mL")))
_ETCHED = Marking(tick=-24, longest=2.1, heavy=1.5, height=21, behind=True, gap=14)
BURETTE: Designs = {
    "broken": BrokenBurette(
        ranges=_FULL_SIZE,
        inside=Profile(f"M58 -850 V96 C58 {_jet(214)}"),
        length=570,
        section=5,
        marking=_ETCHED,
        words=(
            Words("{last} {unit}", 19, (0, -732), 84, "unit"),
            Words("Ex 20 °C|TD 20 °C", 12, (0, -696), 84),
        ),
        ground=lambda b: retort_stand(-210, -870, 450, -796, b.material),
        front=lambda b: Group(jaws(64, -796), _stopcock(b).translate(0, 214)),
        mount="paper",
    ),
    "inset": InsetBurette(
        ranges=_FULL_SIZE,
        inside=Profile("M100 -1000 V200"),
        length=760,
        section=4,
        wall=14,
        marking=replace(_ETCHED, tick=-42, width=2.2, height=34, gap=20),
        moving=("liquid", "meniscus", "fill", "callout"),
        mount="paper",
    ),
    "micro": Burette(
        ranges=(
            Range(Scale(0, 5, 0.1, 1, "mL")),
            Range(Scale(0, 2, 0.05, 0.5, "mL"), parts=5),
            Range(Scale(0, 10, 0.2, 1, "mL")),
            Range(Scale(0, 1, 0.02, 0.1, "mL")),
        ),
        inside=Profile(f"M84 -980 V-930 C84 -880 46 -890 46 -850 V20 C46 {_jet(134)}"),
        length=740,
        marking=replace(_ETCHED, tick=-19, height=15, gap=11),
        words=(Words("{last} {unit}", 19, (0, -938), 100, "unit"),),
        ground=lambda b: retort_stand(-210, -900, 350, -810, b.material),
        front=lambda b: Group(jaws(52, -810), _stopcock(b, ground=True).translate(0, 134)),
        mount="shelf",
    ),
}
