"""The instrument with one needle over an arc, as data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from scenegraph import Box, Group, Node, Point, polar
from scenes.instruments.branding import brand
from scenes.instruments.composing import glazed, varied
from scenes.instruments.faces import LIGHT, PLAIN, Face, face, target_band
from scenes.instruments.model import Design, Device
from scenes.instruments.ornaments import browned, face_screws, tint, trim
from scenes.instruments.repertoires import Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.cases import Window
from scenes.parts.markings import Line, Marking, Marks, band, stacked
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Exact, printed
from scenes.style.palettes import Material
from scenes.style.theme import Theme


class Build(NamedTuple):
    """What a dial's extra parts are made from."""

    device: Device
    theme: Theme
    material: Material
    face: Face
    scale: Scale  # the outermost, on its track
    reach: float  # from the middle to the top of the bezel


Extra = Callable[[Build], Node]
_NOTICES = ("", "", "PATENT", "REGISTERED DESIGN", "TYPE KR", "SERIES IV", "MODEL B")
_COARSE = 400  # readings; a scale with no more can spare the room for numerals outside it


def _key(scale: Scale) -> str:
    """A unit as a node's name may hold it."""
    return scale.unit.replace("/", " per ")


@dataclass(frozen=True, kw_only=True)
class Dial(Design):
    """Angles are as in `Path.arc`, so -90 is up. The face is centred on the origin."""

    titles: tuple[str, ...]  # what the face may call it; "" for nothing
    pivoted: bool = True
    small_print: tuple[str, ...] = ("",)
    captions: tuple[tuple[str, str], ...] = ()  # units, each with what is printed in its place
    sweep: float = 270  # negative for anticlockwise
    middle: float = -90  # the direction of the scale's middle
    pivot: Point = (0, 0)
    radius: float | None = None  # of the room for the scales; by default nearly the face's
    window: Window = Window()
    bezel: str = "rolled"
    rim: float = 30
    materials: tuple[str, ...] = ("steel", "satin", "black oxide")
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    marking: Marking = Marking(tick=15)  # with `behind`, numerals stand outside the ticks
    pointer: Pointer = Pointer()
    bands: tuple[tuple[float, float, str], ...] = ()  # shares of the track, and a colour
    target: tuple[Exact, Exact] | None = None  # the ends of a "band" outside the ticks
    above: float | None = None  # y from which the maker's name and small print run upwards
    below: float | None = None  # y from which the unit and the title run downwards
    headed: bool = False  # the title stands above the hub, as it always does with two scales
    aside: float = 0  # how far to the right those words stand, out of the needle's way
    back: Extra | None = None  # behind the case
    backdrop: Extra | None = None  # under the scales; words do not keep clear of it
    on_face: Extra | None = None  # under the needle; words keep clear of each of its children
    front: Extra | None = None  # over the glass
    least_zoom = 0.7

    def bare(self) -> Self:
        return replace(self, back=None)

    def _composed(self, device: Device, parts: Repertoire, theme: Theme) -> Self:
        """Where nothing else is on the face, the numerals may move and grow."""
        dial = super()._composed(device, parts, theme)
        if not self._is_plain:
            return dial
        marking = dial.marking
        usual = "outside" if marking.behind else "upright" if marking.turn is None else "radial"
        coarse = all(len(offered.steps) <= _COARSE for offered in self.ranges)
        way = varied(
            theme, "numerals", usual, [w for w in parts.numerals if coarse or w != "outside"]
        )
        growth = theme.pick("instrument.numeral_size", (1, 1.15, 1.3))
        marking = replace(
            marking,
            behind=way == "outside",
            turn=0 if way == "radial" else None,
            height=round(marking.height * (1 if device.range.others else growth)),
        )
        return replace(dial, marking=marking)

    @property
    def _is_plain(self) -> bool:
        extras = (self.on_face, self.backdrop, self.radius, self.target, self.bands)
        return self.pivoted and not any(extras)

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", self.materials)
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        rings = [*self._rings(device, inks)]
        scale, marks = rings[0]
        assert isinstance(scale.track, Arc)
        build = Build(device, theme, material, inks, scale, self.window.half[1] + self.rim)
        makers = (self.back, self.backdrop, self.on_face, self.front)
        back, backdrop, extra, front = (make(build) if make else Group() for make in makers)
        units = [*self._units(rings, inks)] if len(rings) > 1 else []
        extra = Group(*face_screws(inks)) if self._is_plain else extra
        parts = [*(extra.children if isinstance(extra, Group) else [extra]), *units]
        obstacles = [box for _, ring in rings for box in ring.obstacles]
        obstacles += [box for node in parts if (box := node.layout_box)]
        outwards = self.marking.behind and len(rings) > 1
        length = scale.track.radius + abs(self.marking.tick) * (0.6 if outwards else -0.35)
        if self.target:  # the needle crosses the band
            length = scale.track.radius + 25
        bare = not (self.backdrop or self.bands or self.target or self.marking.behind)
        last, innermost = rings[-1]
        assert isinstance(last.track, Arc)
        inside = last.track.radius - max(innermost.depth, 2 * abs(self.marking.tick)) - 9
        tinted = (scale.track, inside, scale.track.radius) if self.pivot == (0, 0) else None
        contents = (
            backdrop,
            *self._bands(scale, inward=outwards),
            *(trim(inks, scale) if bare else ()),
            marks.node.named("scale"),
            *(ring.node.named(f"other_scale[{_key(s)}]") for s, ring in rings[1:]),
            *units,
            *self._words(build, obstacles),
            extra,
            *(tint(inks, *tinted) if tinted else ()),
            *browned(self.window, inks),
            *([target_band(scale, self.target, inks, 2, 19)] if self.target else []),
            self.pointers(build, length),
        )
        dial = glazed(self, material, inks, theme, *contents)
        return Group(weathered(back, inks.wear, theme), dial, front)

    def pointers(self, build: Build, length: float) -> Node:
        """A subclass may draw several hands."""
        form, arc, marking = self.pointer, build.scale.track, self.marking
        assert isinstance(arc, Arc)
        if form.probe == Pointer.probe:  # just past the ticks' ends, the face is bare all round
            longest = abs(marking.tick) * marking.longest
            two = length >= arc.radius and not self.target
            depth = 0.75 * longest + 7.5 if two else longest + 3.5
            form = replace(form, probe=(arc.radius - depth) / length)
        return form.at(build.scale, build.device.values[-1], length, build.face.pointer).named(
            "pointer"
        )

    def printed_scale(self, device: Device) -> Scale:
        """The outermost scale: that of the finest readout."""
        return device.readouts[-1].scale

    def _rings(self, device: Device, inks: Face) -> Iterator[tuple[Scale, Marks]]:
        """Each scale with its marks, from the outside in. Two may stand back to back on a rail."""
        scales = (self.printed_scale(device), *device.range.others)
        room = min(self.window.half[:2]) - 14
        radius = self.radius or room - 13 * bool(self.bands)
        if self.target:  # bare face parts the band from the bezel
            radius = min(radius, room - 28) if self.pivot == (0, 0) else radius
        size, crowd = abs(self.marking.tick), 1 - 0.12 * (len(scales) - 1)
        marking = replace(self.marking, tick=-size, height=self.marking.height * crowd)
        if marking.behind and len(scales) > 1:
            marking = replace(marking, tick=size, behind=False, rail=True)
        for i, scale in enumerate(scales):
            lettering = inks.second if i % 2 else inks.lettering
            if marking.behind or marking.tick > 0:  # leave room outside the track
                radius -= marking.depth(scale.on(self._arc(radius)), lettering)
            placed = scale.on(self._arc(round(radius, 1)))
            yield placed, (marks := marking.draw(placed, lettering))
            radius -= 5 if marking.tick > 0 else marks.depth + 9
            marking = replace(marking, tick=-0.75 * size, behind=False, rail=True, gap=5)
            marking = replace(marking, height=0.8 * marking.height, heavy=1.5)

    def _arc(self, radius: float) -> Arc:
        return Arc(radius, self.middle - self.sweep / 2, self.sweep, self.pivot)

    def _bands(self, scale: Scale, *, inward: bool) -> Iterator[Node]:
        size = abs(self.marking.tick)
        near, far = (
            (0, -5)
            if inward
            else (-2 * size - 14, -2 * size - 2)
            if self.marking.behind
            else (2, 13)
        )
        yield from (band(scale, low, high, color, near, far) for low, high, color in self.bands)

    def caption(self, scale: Scale) -> str:
        unit = dict(self.captions).get(scale.unit, scale.unit)
        return unit if scale.times == 1 else f"×{printed(scale.times)} {unit}"

    def _units(self, rings: list[tuple[Scale, Marks]], inks: Face) -> Iterator[Node]:
        """Each unit in line with its own numerals, so that colour is not all that ties the two."""
        for i, (scale, marks) in enumerate(rings):
            assert isinstance(scale.track, Arc)
            x, y = self.pivot
            radius = max(abs(complex(n.matrix.e - x, n.matrix.f - y)) for n in marks.numerals)
            lettering = inks.second if i % 2 else inks.lettering
            text = lettering(
                self.caption(scale), self.marking.height * (0.72 if i else 0.86), 0.62 * radius
            )
            angle = self.middle + 180
            if abs(self.sweep) < 230:  # just past the scale's end
                assert text.reach
                past = 57 * (text.reach.width / 2 + 2.2 * self.marking.height) / radius
                angle = self.middle + self.sweep / 2 + past * self.sweep / abs(self.sweep)
            placed = text.translate(*polar(radius, angle)).translate(x, y)
            yield placed.named(f"legend[{_key(scale)}]")

    def _words(self, build: Build, obstacles: list[Box]) -> Iterator[Node]:
        device, theme, _, inks, scale, _ = build
        font, hub = inks.lettering, self.pointer.hub + 22
        height = 17 if theme.compact else 15
        title = Line(theme.pick("instrument.title", self.titles), height, font, "legend[title]")
        unit = Line("" if device.range.others else self.caption(scale), 25, font, "legend[unit]")
        small = Line(theme.pick("instrument.small_print", self.small_print), 9.5, font)
        name: Line | Node = Line(inks.maker, 13, inks.second)
        notices = []
        if self.repertoire:
            name = brand(theme, inks.second, 16, 190, tall=self._is_plain and not self.headed)
            notices = [Line(theme.pick("instrument.notice", _NOTICES), 9, font)]
        above = self.pivot[1] - hub - 8 if self.above is None else self.above
        below = self.pivot[1] + hub + 16 if self.below is None else self.below
        room = self.window.half_width
        headed = self.headed or device.range.others
        if device.range.others and " " in title.words:  # too long for the room inside two scales
            words = title.words.rsplit(" ", 1)[::-1]
            lines: list[Line | Node] = [
                Line(word, height, font, f"line[{i}]") for i, word in enumerate(words)
            ]
            yield stacked(lines, (0, above), obstacles, room, upwards=True).named("legend[title]")
        else:
            lines = [title] if headed else []
            if not (unit.words and below < above):  # or the unit has the maker's place
                lines.append(name)
            yield stacked(lines, (0, above), obstacles, room, upwards=True)
        lines = [unit, small, *notices] if headed else [unit, title, small, *notices]
        yield stacked(lines, (self.aside, below), obstacles, room)
