"""The meter that counts in tens, on drums and then on dials."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.composing import composed_pointer, glazed
from scenes.instruments.faces import LIGHT, PLAIN, Face, face, legible
from scenes.instruments.model import Design, Device, Range, Readout
from scenes.instruments.ornaments import browned
from scenes.instruments.parts.drums import GRADUATED, graduated_drum, register
from scenes.instruments.parts.subdials import SubDial
from scenes.instruments.repertoires import UTILITY, Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.cases import Window
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact, printed
from scenes.style.theme import Theme

_RED, _BLACK = Color.of("#c4201a"), Color.of("#17181b")


@dataclass(frozen=True, kw_only=True)
class Decades(Design):
    """Each drum or dial counts a tenth of the one before. Those below the unit are red."""

    body: Callable[[Window, Theme], Node]  # behind the bezel, whose outline it is given
    telltale: Callable[[Device, Face], Node]  # what shows that it is running
    titles: tuple[str, ...]
    small_print: tuple[str, ...]
    words: tuple[Point, Point, Point, Point]  # where maker, title, unit and small print stand
    drums: int = 0
    digit: float = 40  # the drums' digits' height
    row: Point = (0, 0)  # the middle of the drums
    dials: tuple[SubDial, ...] = ()
    times: str = "×"  # goes before each dial's worth
    window: Window = Window()
    bezel: str = "rolled"
    rim: float = 30
    materials: tuple[str, ...] = ("brass",)
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    level: int = 4
    marked: str = "register"
    repertoire: Repertoire | None = UTILITY

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        full = 10**self.drums
        weight = exact(Fraction(range.scale.last, full))
        digits = Scale(0, full, 1, period=full)
        found = [Readout(digits, "drums", "drums", "the drums", "digits", weight)] * bool(
            self.drums
        )
        for i, _ in enumerate(self.dials):
            weight = exact(Fraction(weight, 10))
            step = Fraction(range.scale.step_at(0), weight) if i + 1 == len(self.dials) else 1
            called = f"the hand of the {self.times}{printed(weight)} dial"
            scale = Scale(0, 10, step, 1, period=10)
            found.append(
                Readout(
                    scale, f"dial[{i}]", f"hand[{i}]", called, weight=weight, geared=bool(found)
                )
            )
        return tuple(found)

    def _composed(self, device: Device, parts: Repertoire, theme: Theme) -> Self:
        dials = (replace(d, pointer=composed_pointer(d.pointer, parts, theme)) for d in self.dials)
        return replace(super()._composed(device, parts, theme), dials=tuple(dials))

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", self.materials)
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        x, y, corner = (size + self.rim for size in self.window.half)
        return Group(
            weathered(self.body(Window(2 * x, 2 * y, corner), theme), inks.wear, theme),
            glazed(
                self,
                material,
                inks,
                theme,
                *self._words(device, theme, inks),
                self.telltale(device, inks),
                *self._faces(device, inks),
                *browned(self.window, inks),
                *([self.register(device, inks).translate(*self.row)] if self.drums else []),
                Group(*self._hands(device, inks)).named("hands"),
            ),
        )

    def register(self, device: Device, inks: Face) -> Node:
        worths = (device.readouts[0].weight * 10**power for power in range(self.drums))
        papers = [_RED if worth < 1 else _BLACK for worth in worths]
        drums = register(device.values[0], self.drums, self.digit, inks.lettering, *papers)
        right = drums.anchor("right")[0]
        x = right - 2 * right * papers.count(_RED) / self.drums
        return Group(drums.named("drums"), *[self.point(x)] * (_RED in papers)).named("register")

    def point(self, x: float) -> Node:
        """A decimal point between two drums, since a grey copy loses their colours."""
        dot = Path.circle(0.11 * self.digit, (x, 0.55 * self.digit))
        return Shape(dot, fill="#fff", stroke=Stroke(_BLACK, 1.5)).named("point")

    def _geared(self, device: Device) -> Iterator[tuple[SubDial, Readout, Exact]]:
        first = bool(self.drums)
        return zip(self.dials, device.readouts[first:], device.values[first:], strict=False)

    def _faces(self, device: Device, inks: Face) -> Iterator[Node]:
        for dial, readout, _ in self._geared(device):
            font, worth = inks.lettering.inked(_ink(readout.weight, inks)), printed(readout.weight)
            yield dial.face(readout.scale, font).named(readout.name)
            # A dial that fills the face has its worth inside it.
            (x, y), inset = dial.center, 90 if dial.radius > 200 else -15
            label = font(self.times + worth, 15).translate(x, y - dial.radius + inset)
            yield label.named(f"legend[{worth}]")

    def _hands(self, device: Device, inks: Face) -> Iterator[Node]:
        for dial, readout, value in self._geared(device):
            hand = dial.hand(readout.scale, value, _ink(readout.weight, inks), inks.paper)
            yield hand.named(readout.indicator)

    def _words(self, device: Device, theme: Theme, inks: Face) -> Iterator[Node]:
        font, (maker, title, unit, small) = inks.lettering, self.words
        yield brand(theme, inks.second, 17, 190).translate(*maker)
        named = font(theme.pick("instrument.title", self.titles), 16, 290)
        yield named.translate(*title).named("legend[title]")
        yield font(device.range.scale.unit, 28).translate(*unit).named("legend[unit]")
        yield font(theme.pick("instrument.small_print", self.small_print), 11, 270).translate(
            *small
        )


def _ink(worth: Exact, inks: Face) -> Color:
    return legible(_RED, inks.paper, 6.5) if worth < 1 else _BLACK


@dataclass(frozen=True, kw_only=True)
class GraduatedDecades(Decades):
    """Its last drum turns smoothly, and has ticks that are read against an index."""

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        (drums,) = super().readouts(range)
        weight = exact(Fraction(drums.weight, 10))
        called = "the index on the red drum"
        return drums, Readout(
            GRADUATED, "tenths", "index", called, weight=weight, geared=True, numerals=1
        )

    def values(self, device: Device) -> tuple[Exact, ...]:
        whole, tenths = super().values(device)
        return whole, tenths % 10

    def register(self, device: Device, inks: Face) -> Node:
        whole = register(device.values[0], self.drums, self.digit, inks.lettering, _BLACK)
        last = graduated_drum(device.values[1], self.digit, inks.lettering.inked("#fff"), _RED)
        x = whole.anchor("right")[0] + 6 - last.anchor("left")[0]
        index = Shape(Path.polygon(((0, 0), (26, -8), (26, 8))), fill=inks.ink)
        return Group(
            Group(whole.named("drums"), last.translate(x).named("tenths")).named("register"),
            self.point(whole.anchor("right")[0] - 5),
            index.anchored(probe=(12, 0)).translate(x + last.anchor("right")[0]).named("index"),
        )
