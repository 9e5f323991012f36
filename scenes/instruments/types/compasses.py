"""Magnetic compasses. Bearings run clockwise from north, and wrap at 360°."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scenegraph import Affine, Color, Group, LinearGradient, Node, Path, Shape, Stroke, polar
from scenes.instruments.branding import brand
from scenes.instruments.composing import glazed
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import DARK, OLD, PLAIN, face
from scenes.instruments.housings import hung, timber, wooden_board
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.moving_coil import engraving, slab
from scenes.instruments.repertoires import ANTIQUE, COCKPIT, Repertoire
from scenes.instruments.rotor import Rotor
from scenes.instruments.wear import weathered
from scenes.parts.cases import Window, bar, bezel, glass, part
from scenes.parts.controls import BLACK, RED, STEEL, boss, cable
from scenes.parts.hardware import hatching
from scenes.parts.markings import Marking
from scenes.parts.pointers import aimed, hub_screw
from scenes.parts.scale import Scale, Straight
from scenes.style.palettes import MATERIALS
from scenes.style.theme import Theme

_POINTS = {0: "N", 90: "E", 180: "S", 270: "W"}
_BRASS = MATERIALS["brass"]


def _bearings(step: int, every: int, *, lettered: bool = False, times: int = 1) -> Range:
    names = _POINTS if lettered else None
    scale = Scale(0, 360, step, every, "°", period=360, names=names, times=times)
    return Range(scale, parts=4 if step == 2 else 5)


def _star(radius: float, dark: Color, light: Color) -> Node:
    """Sixteen points, each with one side shaded."""
    pen, halves = Stroke(dark, 1.1, join="round"), []
    for share, first, apart in ((0.56, 22.5, 45), (0.76, 45, 90), (1, 0, 90)):
        tip, waist = share * radius, 0.16 * share * radius
        for i in range(360 // apart):
            for side, fill in ((-1, dark), (1, light)):
                half = Path.polygon([(0, 0), (side * waist, -waist), (0, -tip)])
                halves.append(Shape(half, fill=fill, stroke=pen).rotate(first + apart * i))
    return Group(*halves)


def _card(b: Build) -> Node:
    font = b.face.lettering
    names = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
    return Group(
        Shape(Path.circle(b.reach + 2), stroke=Stroke(font.ink, 1.4)),
        Shape(Path.circle(b.reach - 72), stroke=Stroke(font.ink, 1.4)),
        _star(160, font.ink, b.face.paper),
        *(
            (font if i else b.face.second)(name, 18 if i % 2 else 32)
            .translate(0, -160 if i % 2 else -188)
            .rotate(45 * i)
            for i, name in enumerate(names)
        ),
    )


def _gimbal(b: Build) -> Node:
    """The bowl swings in a ring, and the ring in a wooden box."""
    wood, pin = timber(b.theme), bar(0, -30, 34, 60, b.material, 5)
    plaque = Group(
        slab(180, -20, 20, 6, _BRASS),
        b.face.lettering.inked(_BRASS.ink)("COMPASS · DEGREES", 15, 330).named("legend[unit]"),
    )
    return Group(
        wooden_board(b, Window(900, 930, 14)).translate(0, 15),
        part(Path.rect(-420, -420, 840, 840, 6), wood, wood.edge),
        *(
            pin.translate(0, y).rotate(turn)
            for y, turn in ((372, 0), (372, 180), (398, 90), (398, 270))
        ),
        bezel(Window(756), "flat", 22, b.material),
        plaque.translate(0, 450),
    )


def _bowl(b: Build) -> Node:
    mark = Shape(Path.polygon([(0, -322), (-13, -350), (13, -350)]), fill=b.material.ink)
    return Group(
        boss(15, _BRASS), glass(Window(640)), bezel(Window(640), "flat", 36, b.material), mark
    )


def _needle(b: Build, length: float) -> Group:
    """Its north half is red, and lettered."""
    half = ((20, 0), (20, -0.4 * length), (1, -length))
    north = Shape(Path.polygon([*half, *((-x, y) for x, y in reversed(half))]), fill="#c11f1a")
    return Group(
        part(Path.polygon([(-20, 0), (20, 0), (0, 0.94 * length)]), STEEL),
        north.anchored(probe=(0, -0.74 * length)).named("north"),
        b.face.lettering.inked("#fff")("N", 20).translate(0, -0.32 * length),
        boss(19, _BRASS),
    ).anchored(pivot=(0, 0), tip=(0, -length))


def _baseplate(b: Build) -> Node:
    """Clear plastic, with a direction-of-travel arrow and a lanyard."""
    clear = MATERIALS["white plastic"]
    font, red = b.face.lettering.inked(clear.ink), "#b3201c"
    edge = Shape(hatching(-560, -250, 330, 352, 24), stroke=Stroke(clear.ink, 1.4)).rotate(90)
    arrow = "M0 -600 l30 64 h-25 V-420 h-10 V-536 h-25 Z M0 -328 l-15 -30 h30 Z"
    return Group(
        slab(360, -630, 420, 70, clear),
        *(Shape(Path.line((x, -560), (x, -340)), stroke=Stroke(red, 2)) for x in (-270, 270)),
        edge,
        edge.scale(-1, 1),
        Shape(Path.from_svg(arrow), fill=red),
        font("READ BEARING HERE", 19, 420).translate(0, -386).named("legend[index]"),
        font("DEGREES", 16).translate(-140, -480).named("legend[unit]"),
        brand(b.theme, font, 16, 170).translate(140, -480),
        part(Path.circle(17, (0, 376)), clear, clear.edge),
        cable("M0 376 C-30 470 120 490 250 462 C120 440 24 470 0 376", RED, 9),
    )


def _capsule(b: Build) -> Node:
    """The bearing has been taken, so the needle lies in the orienting arrow."""
    ink = b.face.ink
    lines = (Path.line(polar(196, a), polar(196, -a)) for a in (48, 70, 110, 132))
    shed = Path.from_svg("M-32 150 V-150 L0 -200 L32 -150 V150")
    return Group(
        Shape(Path.joined(lines), stroke=Stroke(ink.faded(0.5), 1.6)),
        Shape(shed, stroke=Stroke(b.face.second.ink, 3)),
        _needle(b, 186),
        bezel(Window(412), "rolled", 10, STEEL),
    )


def _grip(b: Build) -> Node:
    return Group(glass(Window(608)), bezel(Window(608), "fluted", 24, b.material))


@dataclass(frozen=True, kw_only=True)
class Pocket(Dial):
    """A needle over a fixed rose."""

    def pointers(self, build: Build, length: float) -> Node:
        return aimed(_needle(build, length), build.scale, build.device.reading).named("pointer")

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="north", called="the needle's north end"),)


def _rose(b: Build) -> Node:
    ink, paper, font = b.face.ink, b.face.paper, b.face.lettering
    return Group(
        _star(156, paper.mix(ink, 0.55), paper),
        *(font(name, 30).translate(*polar(184, at - 90)) for at, name in _POINTS.items()),
    )


def _engraved_rim(b: Build) -> Node:
    """Round the bottom of the bezel, where the needle cannot hide it."""
    words = "COMPASS · READ DEGREES AT N END"
    letters = (
        engraving(b)(letter, 16).translate(0, b.reach - 26).rotate(3.8 * (len(words) // 2 - i))
        for i, letter in enumerate(words)
        if letter != " "
    )
    return Group(*letters).named("legend[unit]")


@dataclass(frozen=True, kw_only=True)
class Drum(Design):
    """The card is a drum, seen from behind and a little above, so its numbers rise leftwards."""

    marked: str = "index"
    moving: tuple[str, ...] = ("scale",)
    level: int = 5
    remark: str = "The card's numbers rise to the left of the lubber line."
    window: Window = Window(550, 290, 110)
    bezel: str = "deep"
    rim: float = 28
    materials: tuple[str, ...] = ("black oxide", "satin", "white plastic")
    faces: tuple[str, ...] = (*DARK, "white")
    fonts: tuple[str, ...] = PLAIN
    repertoire: Repertoire | None = COCKPIT

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="index", called="the lubber line"),)

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", self.materials)
        inks, window = face(theme, self.faces, self.fonts, self.repertoire), self.window
        b = Build(device, theme, material, inks, device.range.scale, 0)
        flat = device.range.scale.on(Straight((0, 0), (360 * _PITCH, 0)))
        marking = Marking(tick=26, longest=1.7, width=3.6, heavy=1.3, height=34, gap=12, tiers=(2,))
        marks = _wrapped(marking.draw(flat, inks.lettering).node, float(device.reading))
        side = Path.from_svg(
            f"M{-_DRUM} -135 A{_DRUM} {_DIP} 0 0 0 {_DRUM} -135 "
            f"V15 A{_DRUM} {_DIP} 0 0 1 {-_DRUM} 15 Z"
        )
        black = Color.of("#000")
        dusk = LinearGradient(
            (-_DRUM, 0), (_DRUM, 0), [black.faded(a) for a in (0.38, 0.06, 0, 0.06, 0.38)]
        )
        line = Shape(Path.line((0, -144), (0, 144)), stroke=Stroke(inks.index_ink, 4))
        index = line.anchored(probe=(0, 78))
        font, unit = engraving(b), "DEGREES" if flat.times == 1 else "DEGREES ×10"
        card = Group(
            Shape(Path.ellipse(_DRUM, _DIP, (0, -135)), fill=inks.paper.mix(Color.of("#888"), 0.3)),
            Shape(side, fill=inks.paper, stroke=Stroke("#888", 1.4)),
            Group(*marks, clip=side).named("scale"),
            Shape(side, fill=dusk),
            clip=window.path(),
        )
        return Group(
            weathered(slab(370, -280, 310, 90, material, 62), inks.wear, theme),
            font("MAGNETIC COMPASS", 19).translate(0, -222).named("legend[title]"),
            font(unit, 17).translate(0, 206).named("legend[unit]"),
            *(hub_screw(17, _BRASS, x).translate(x, 256) for x in (-60, 60)),
            *(font(name, 13).translate(x, 256) for name, x in (("N–S", -116), ("E–W", 116))),
            glazed(
                self, material, inks._replace(paper=BLACK.shade), theme, card, index.named("index")
            ),
        )


_DRUM, _DIP = 310, 70  # the drum's radius, and how much lower its front looks than its axis
_PITCH = _DRUM / 57.3  # px a degree


def _wrapped(marks: Group, heading: float) -> Iterator[Node]:
    """Marks from a straight track, put round the drum. The far side's are lifted out of sight."""
    for mark in marks.children:
        x = mark.matrix.e
        cos, sin = polar(1, heading - x / _PITCH)
        y = _DIP * cos if cos > 0.35 else -_DRUM
        place = Affine(max(0.35, cos), -sin * _DIP / _DRUM, 0, 1, _DRUM * sin, y)
        yield mark.translate(-x, 0).transform(place)


_MARINE = Rotor(
    ranges=(_bearings(2, 10), _bearings(2, 20), _bearings(5, 30)),
    radius=294,
    opening=Path.circle(320),
    line=(266, 320),
    called="the lubber line",
    back=_gimbal,
    front=_bowl,
    on_disc=_card,
    marking=Marking(tick=-15, longest=1.8, height=20, turn=0),
    materials=("brass", "brass", "black oxide", "steel"),
    faces=("white", "cream", "black"),
    fonts=OLD,
    repertoire=replace(ANTIQUE, rails=()),
    remark="The card turns, and the heading is read at the lubber line.",
)
COMPASS: Designs = {
    "marine": _MARINE,
    "drum": Drum(
        ranges=(_bearings(5, 30, lettered=True), _bearings(5, 30, lettered=True, times=10)),
        mount="panel",
    ),
    "pocket": Pocket(
        ranges=(_bearings(2, 20), _bearings(5, 30), _bearings(10, 30)),
        titles=("",),
        captions=(("°", ""),),
        sweep=360,
        middle=90,
        window=Window(600),
        bezel="flat",
        rim=52,
        materials=("brass", "steel", "copper"),
        fonts=OLD,
        marking=Marking(tick=15, height=20, turn=0, rail=True),
        back=hung,
        repertoire=replace(ANTIQUE, bezels=(), rims=(), wear=("new",)),  # its bezel bears words
        on_face=_rose,
        front=_engraved_rim,
        remark="The bearing is the mark under the needle's north end.",
    ),
    "baseplate": replace(
        _MARINE,
        ranges=(_bearings(2, 20), _bearings(5, 30, lettered=True)),
        radius=286,
        opening=Path.circle(304),
        line=(258, 304),
        called="the index line",
        back=_baseplate,
        front=_grip,
        on_disc=_capsule,
        marking=Marking(tick=-15, longest=1.8, height=22, turn=0),
        materials=("black oxide", "red plastic", "blue plastic"),
        faces=("white", "yellow", "silver"),
        fonts=Rotor.fonts,
        repertoire=Repertoire(),
        remark="The bearing is read on the turning dial, at the index line.",
    ),
}
