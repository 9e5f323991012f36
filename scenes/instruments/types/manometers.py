"""Liquid-column manometers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from scenegraph import Group, Node, Path, Shape, Stroke, Text
from scenes.instruments.column import BLACK, Build, Column, Words
from scenes.instruments.faces import OLD
from scenes.instruments.model import Designs, Device, Range, Readout
from scenes.instruments.parts.glass import GLASS, Glass, vessel
from scenes.instruments.parts.vessels import Profile, hose, lip, turned
from scenes.instruments.repertoires import WORKSHOP
from scenes.parts.cases import Window, bar, part, plate, sheened
from scenes.parts.markings import Marking
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.style.palettes import MATERIALS

_BEND = 44  # px below the scale's zero, where the limbs begin to curve


@lru_cache(maxsize=8)
def _bent(apart: float, bore: float, top: float) -> Path:
    """The space in a U whose limbs stand `apart` from its axis."""
    far, near = apart + bore, apart - bore
    return Path.from_svg(
        f"M{-far} {top} V{_BEND} A{far} {far} 0 0 0 {far} {_BEND} V{top} H{near} "
        f"V{_BEND} A{near} {near} 0 0 1 {-near} {_BEND} V{top} Z"
    )


@dataclass(frozen=True, kw_only=True)
class UTube(Column):
    """`inside` is one limb. Pressure on the left lowers it as far as it raises the right."""

    level: int = 4
    marked: str = "levels"
    apart: float = 100  # from the axis to each limb's

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (
            Readout(range.scale, indicator="higher", called="the higher level"),
            Readout(range.scale, indicator="lower", called="the lower level", weight=-1),
        )

    def values(self, device: Device) -> tuple[Exact, ...]:
        """At rest, both levels are halfway up the scale."""
        return tuple(
            exact(Fraction(device.range.scale.last + way * device.reading, 2)) for way in (1, -1)
        )

    def tube(self, b: Build) -> Node:
        bore, top = self.inside.widest, self.inside.top
        space = _bent(self.apart, bore, top)
        bodies, lenses, levels = [], [], []
        for name, value, side in zip(("higher", "lower"), b.device.values, (1, -1), strict=True):
            at = (side * self.apart, b.scale.point(value)[1])
            half = Path.rect(-1 if side > 0 else -399, top, 400, 400 - top)
            bodies.append(b.liquid.body(space, at, bore).clipped(half))
            lenses.append(b.liquid.lens(at, bore))
            levels.append(b.liquid.surface(at, bore).named(name))
        ticks = Group(*self.marking.draw(b.scale, b.face.lettering).ticks)
        return Group(
            self.empty(space, b),
            Group(*bodies).named("liquid"),
            Group(*lenses).named("meniscus"),
            *self.print(b),
            ticks.scale(-1, 1).named("right_ticks"),
            Group(*levels).named("levels"),
            Group(*(self.shine(b).translate(x * self.apart) for x in (-1, 1))).named("glass"),
        )

    def print(self, b: Build) -> Iterator[Node]:
        """The numerals are centred between the limbs."""
        scale, *words = super().print(b)
        assert isinstance(scale, Group)
        centred = (
            mark.translate(-mark.matrix.e) if isinstance(mark, Text) else mark
            for mark in scale.children
        )
        yield scale.with_children(*centred)
        yield from words


def _panel(b: Build, window: Window, x: float, y: float) -> Node:
    """A printed plate, screwed to a board."""
    width, height, _ = (2 * half for half in window.half)
    inner = Window(width - 84, height - 84, 10)
    face = part(inner.path(), b.material, b.face.paper)
    return Group(plate(window, b.material, 23), face).translate(x, y)


def _rubber(b: Build, data: str, width: float = 46) -> Node:
    return hose(data, width, b.theme.pick("instrument.hose", ("#b4512e", "#c9962e", "#4d535c")))


def _clips(apart: float, *heights: float) -> Node:
    steel = MATERIALS["steel"]
    return Group(*(bar(x, y, 62, 16, steel, 5) for x in (-apart, apart) for y in heights))


_SUBTRACT = "The reading is the higher level less the lower, each taken at the {} of its meniscus."
_WATER = UTube(
    ranges=(
        Range(Scale(0, 40, 1, 5, "cmH₂O"), parts=5),
        Range(Scale(0, 30, 0.5, 5, "cmH₂O")),
        Range(Scale(0, 300, 5, 50, "mmH₂O")),
        Range(Scale(0, 12, 0.2, 1, "inH₂O"), parts=5),
    ),
    inside=Profile(f"M17 -900 V{_BEND}"),
    length=780,
    liquids=("water", "green", "pink", "oil", "violet"),
    remark=_SUBTRACT.format("bottom"),
    wall=4,
    glass="backed",
    repertoire=WORKSHOP,
    beside=76,
    marking=Marking(tick=-20, longest=1.9, height=21),
    words=(
        Words("MANOMETER|U-TUBE MANOMETER", 22, (0, -992), 300, "title"),
        Words("READ THE DIFFERENCE", 13, (0, -952), 240),
        Words("{unit}", 21, (0, -850), 120, "unit"),
    ),
    materials=("blue plastic", "satin", "white plastic"),
    back=lambda b: Group(
        _rubber(b, "M-280 -834 v60 q0 90 100 90"),  # a hose leaves behind the board
        _panel(b, Window(440, 1310, 26), 0, -425),
    ),
    front=lambda b: Group(
        _clips(100, -836, 24),
        lip(21, -900, GLASS).translate(100),
        _rubber(b, "M-100 -864 v-14 c0 -60 -70 -54 -110 -54 c-60 0 -70 40 -70 100"),
    ),
    mount="wall",
)


def _stood(b: Build) -> Node:
    """A wooden stand for the bench."""
    wood = b.material
    return Group(
        _rubber(b, "M-258 -768 q0 90 100 90"),
        sheened(-190, -790, 380, 1020, 30, wood),
        part(Path.rect(-88, -672, 176, 700, 4), wood, b.face.paper),
        bar(0, 206, 560, 48, wood, 10),
    )


def _well(b: Build) -> Node:
    """The cistern is so wide that its level hardly moves, and the scale allows for what it does."""
    steel, brass = MATERIALS["steel"], MATERIALS["brass"]
    return Group(
        hose("M0 60 v36 q0 30 30 30 H240 q30 0 30 -30 V60", 26, steel.base.hex),
        bar(0, 36, 52, 44, brass, 4),
        bar(270, -156, 42, 60, brass, 4),
        bar(270, -84, 170, 164, b.material, 12),
        *(bar(270, y, 194, 24, steel, 5) for y in (-102, 66)),
        lip(17, -870, GLASS),
    )


_WELL = Column(
    ranges=(
        Range(Scale(0, 200, 5, 20, "mmHg"), parts=5),
        Range(Scale(0, 400, 5, 50, "mmHg"), ("kPa", 1, 10), parts=4),
        Range(Scale(0, 12, 0.2, 2, "inHg"), ("psi", 0.1, 1)),
        Range(Scale(0, 30, 0.5, 5, "cmHg")),
    ),
    inside=Profile("M13 -870 V50"),
    length=780,
    liquids=("mercury",),
    remark="With a well there is one level to read, at the top of the mercury's meniscus.",
    called="the top of the meniscus",
    wall=4,
    glass="backed",
    repertoire=WORKSHOP,
    beside=20,
    marking=Marking(tick=20, height=22),
    units=(-88, -838),
    words=(
        Words("MANOMETER|WELL MANOMETER", 21, (0, -962), 240, "title"),
        Words("{maker}", 13, (0, -924)),
    ),
    faces=("white", "silver", "black"),
    materials=("blue plastic", "black oxide", "satin"),
    back=lambda b: Group(
        _rubber(b, "M270 -150 v-110 q0 -90 -100 -90", 36),
        _panel(b, Window(404, 1230, 20), 0, -425),
    ),
    front=_well,
    mount="wall",
)
_TITLE = Words("INCLINED MANOMETER|INCLINED-TUBE MANOMETER", 25, (230, -248), 470, "title")


def _block(b: Build) -> Node:
    """A body with a reservoir at the height of zero, two ports and a spirit level."""
    brass = MATERIALS["brass"]
    return Group(
        _rubber(b, "M-110 -356 v-16 c0 -60 110 -60 110 0 v60", 36),
        *(bar(x, -372, 40, 60, brass, 4) for x in (-110, 912)),
        _panel(b, Window(1240, 484, 30), 395, -90),
        *(hose(data, 20, GLASS.base.hex) for data in ("M-110 -290 V-60", "M912 -290 V-194")),
        _TITLE.draw(b),
        Words("{maker}", 15, (230, -206)).draw(b),
        vessel(Path.rect(700, 52, 180, 30, 15), 3, Glass()),
        Shape(Path.rect(700, 52, 180, 30, 15), fill="#cfe86a"),
        Shape(Path.ellipse(22, 8, (790, 62)), fill="#f7fbe4"),
        Shape(Path.from_svg("M762 52 v30 M818 52 v30"), stroke=Stroke(BLACK, 1.6)),
    )


MANOMETER: Designs = {
    "u-tube": _WATER,
    "mercury u-tube": replace(
        _WATER,
        ranges=(
            Range(Scale(0, 200, 5, 20, "mmHg"), parts=5),
            Range(Scale(0, 20, 0.5, 2, "cmHg"), parts=5),
            Range(Scale(0, 300, 10, 50, "mmHg"), parts=5),
        ),
        inside=Profile(f"M15 -850 V{_BEND}"),
        length=600,
        liquids=("mercury",),
        remark=_SUBTRACT.format("top"),
        apart=108,
        beside=86,
        words=(
            Words("MANOMETER", 17, (0, -744), 164, "title"),
            Words("DIFFERENCE", 12, (0, -702), 150),
            Words("{unit}", 20, (0, -644), 120, "unit"),
        ),
        faces=("cream", "white"),
        fonts=OLD,
        materials=("wood",),
        back=_stood,
        front=lambda b: Group(
            _clips(108, -690, 30),
            turned("M44 -900 L19 -846", GLASS).translate(108),
            _rubber(b, "M-108 -816 v-40 c0 -70 -150 -80 -150 30 v60"),
        ),
        mount="shelf",
    ),
    "well": _WELL,
    "inclined": replace(
        _WELL,
        ranges=(
            Range(Scale(0, 1, 0.02, 0.1, "inH₂O")),
            Range(Scale(0, 25, 0.5, 5, "mmH₂O")),
            Range(Scale(0, 200, 5, 20, "Pa"), parts=5),
            Range(Scale(0, 250, 5, 50, "Pa"), ("inH₂O", 0.02, 0.2)),
        ),
        inside=Profile("M9 -930 V80"),
        liquids=("red spirit", "blue spirit"),
        remark="The slope spreads a small rise along the tube, and the scale allows for it.",
        called="the end of the column",
        beside=16,
        marking=Marking(tick=18, height=21),
        length=730,
        units=(-60, -850),
        words=(),
        faces=("white", "silver"),
        turn=78,
        ground=_block,
        back=None,
        front=lambda b: Group(
            bar(-110, -80, 104, 170, MATERIALS["steel"], 14),
            bar(912, -216, 40, 46, MATERIALS["steel"], 8),
        ).rotate(-78),
    ),
}
