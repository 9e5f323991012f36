"""The instrument with a column of liquid against a straight scale, as data."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from scenegraph import Color, Group, Node, Path, Point
from scenes.instruments.branding import brand
from scenes.instruments.faces import PLAIN, Face, face, legible
from scenes.instruments.model import Design, Device, Range, Readout
from scenes.instruments.parts.glass import (
    LIGHTS,
    Glass,
    floor,
    glass_before,
    opened,
    rim,
    shine,
    vessel,
)
from scenes.instruments.parts.liquids import LIQUIDS, Liquid
from scenes.instruments.parts.vessels import Profile
from scenes.instruments.repertoires import LABORATORY, Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.markings import Marking
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import printed
from scenes.style.palettes import Material
from scenes.style.theme import Theme

BLACK, BLUE, RED, BROWN = "#14171b", "#0f2f78", "#8c100d", "#4d2409"  # enamels for glass
CONCAVE = "The liquid is read at the bottom of its meniscus."


class Build(NamedTuple):
    """What a column's extra parts are made from."""

    device: Device
    theme: Theme
    material: Material
    face: Face
    liquid: Liquid
    scale: Scale  # on its track
    glass: Glass


Extra = Callable[[Build], Node]


class Words(NamedTuple):
    """A line of print, which may hold the scale's {last}, {step} and {unit}; or just "{maker}"."""

    choices: str  # separated by "|"
    height: float
    at: Point
    width: float = 400
    legend: str = ""  # its key, if it tells the type or the unit

    def draw(self, b: Build, turn: float = 0) -> Node:
        scale, choices = b.device.range.scale, self.choices.split("|")
        words = b.theme.pick(f"instrument.words[{choices[0]}]", choices)
        if words == "{maker}":
            logo = brand(b.theme, b.face.lettering, self.height, self.width)
            return logo.rotate(turn).translate(*self.at)
        step = scale.step_at(scale.last)
        words = words.format(last=printed(scale.last), step=printed(step), unit=scale.unit)
        text = b.face.lettering(words, self.height, self.width).rotate(turn).translate(*self.at)
        return text.named(f"legend[{self.legend}]") if self.legend else text


@dataclass(frozen=True, kw_only=True)
class Column(Design):
    """It is built upright on x = 0, with the scale running up from y = 0, and then turned."""

    inside: Profile  # the space that the liquid may fill
    length: float  # of the scale
    liquids: tuple[str, ...]
    marked: str = "level"
    moving: tuple[str, ...] = ("liquid", "meniscus")
    remark: str = CONCAVE
    called: str = "the bottom of the meniscus"
    repertoire: Repertoire | None = LABORATORY
    wall: float = 6
    # In a photograph, what shows through: the surroundings, those dimly, or only its own board.
    glass: Literal["clear", "milky", "backed"] = "clear"
    spouts: tuple[float, ...] = ()  # how far a spout may reach, if its mouth is open
    floored: bool = False  # y = 0 is the floor, even if the marks start further up
    beside: float = 5  # from the axis to the scale on its left, and to any second on its right
    marking: Marking = Marking()
    units: Point | None = None  # of the first scale's unit; a second's mirrors it
    captions: tuple[tuple[str, str], ...] = ()  # units, each with what is printed in its place
    words: tuple[Words, ...] = ()
    faces: tuple[str, ...] = ("white",)
    inks: tuple[str, ...] = ()  # in place of the face's, for print on glass or wood
    fonts: tuple[str, ...] = PLAIN
    materials: tuple[str, ...] = ("steel",)
    turn: float = 0  # clockwise; print on a turned column runs along it
    ground: Extra | None = None  # behind it all, and not turned
    back: Extra | None = None
    front: Extra | None = None

    def mute(self) -> Self:
        return replace(self, words=tuple(w for w in self.words if "{step}" not in w.choices))

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="level", called=self.called),)

    def assemble(self, device: Device, theme: Theme) -> Node:
        b = self.build(device, theme)
        ground, back, front = (
            make(b) if make else Group() for make in (self.ground, self.back, self.front)
        )
        whole = Group(ground, Group(back, self.tube(b), front).rotate(self.turn))
        return weathered(whole, b.face.wear, theme)

    def build(self, device: Device, theme: Theme) -> Build:
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        backed = self.glass == "backed"
        ground = theme.ground and (Color.of(BLACK) if backed else theme.ground)
        glass = glass_before(ground, milky=self.glass != "clear")
        if self.inks:
            ink = Color.of(theme.pick("instrument.ink", self.inks))
            if glass.is_clear and not backed:
                ink = Color.of("#fff") if glass.is_dark else legible(ink, glass.seen, 10)
            font = inks.lettering.inked(ink)
            inks = inks._replace(lettering=font, second=font)
        material = theme.material("instrument.case", self.materials)
        liquid = LIQUIDS[theme.pick("instrument.liquid", self.liquids)].within(glass)
        return Build(device, theme, material, inks, liquid, self.placed(device), glass)

    def placed(self, device: Device) -> Scale:
        """The scale on its track."""
        scale = device.range.scale
        lift = float(scale.first / scale.last) if self.floored and not scale.law else 0
        x = -self.beside
        return scale.on(Straight((x, -lift * self.length), (x, -self.length)))

    def tube(self, b: Build) -> Node:
        """The vessel, with what is in it and on it."""
        y = b.scale.point(b.device.reading)[1]
        radius = self.inside.radius(y - b.liquid.rise(self.inside.radius(y)))
        space, edges = self.inside.path, list[Node]()
        if self.spouts:
            spout = b.theme.pick("instrument.spout", self.spouts)
            space, mouth = opened(self.inside, self.wall, spout)
            edges.append(rim(mouth, self.wall, b.glass))
        if self.inside.points[-1][1] == 0:
            edges.append(floor(self.inside.radius(-12)))
        return Group(
            self.empty(space, b),
            b.liquid.body(self.inside.path, (0, y), radius).named("liquid"),
            b.liquid.lens((0, y), radius).named("meniscus"),
            *self.print(b),
            b.liquid.surface((0, y), radius).named("level"),
            Group(self.shine(b), *edges).named("glass"),
        )

    def empty(self, space: Path, b: Build) -> Node:
        """The glass round a space. It is named "clear" if the surroundings show through it."""
        glass = vessel(space, self.wall, b.glass)
        return glass.named("clear") if b.glass.is_clear and self.glass != "backed" else glass

    def shine(self, b: Build) -> Node:
        return shine(self.inside, b.theme.pick("instrument.lights", LIGHTS))

    def print(self, b: Build) -> Iterator[Node]:
        """The scales, each with its unit, and the words."""
        track, turn = b.scale.track, math.copysign(90, -self.turn) if self.turn else 0
        assert isinstance(track, Straight)
        marking = replace(self.marking, turn=turn + 90) if self.turn else self.marking
        yield marking.draw(b.scale, b.face.lettering).node.named("scale")
        mirrored = Straight(*((-x, y) for x, y in (track.start, track.end)))
        for other in b.device.range.others:
            marks = replace(marking, tick=-marking.tick).draw(other.on(mirrored), b.face.second)
            yield marks.node.named(f"other_scale[{other.unit}]")
        for i, scale in enumerate((b.scale, *b.device.range.others) if self.units else ()):
            x, y = self.units or (0, 0)
            caption = dict(self.captions).get(scale.unit, scale.unit)
            text = (b.face.second if i else b.face.lettering)(caption, 1.1 * marking.height)
            yield text.rotate(turn).translate(-x if i else x, y).named(f"legend[{scale.unit}]")
        yield from (words.draw(b, turn) for words in self.words)
