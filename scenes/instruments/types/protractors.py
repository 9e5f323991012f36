"""Protractors: plastic ones laid on a drawn angle, and a steel one with an arm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.branding import brand
from scenes.instruments.composing import made_of, proud
from scenes.instruments.faces import PLAIN, lettering
from scenes.instruments.model import Design, Designs, Device, Range, Readout
from scenes.instruments.repertoires import LABORATORY, Repertoire
from scenes.parts.backing import rectangle
from scenes.parts.cases import part, sheened
from scenes.parts.hardware import knurled_wheel
from scenes.parts.inset import magnified
from scenes.parts.markings import Lettering, Marking
from scenes.parts.pointers import aimed
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Exact
from scenes.style.theme import Theme

_TINTS = ("#e3f0f8", "#e6f5e6", "#fdf3cf", "#fbe7ea", "#eef0f2", "#ffe3c4", "#e9e2f7", "#d3f0ee")
_INKS = ("#15171a", "#15171a", "#10245e", "#5c0f0c")
_PENS = ("#c2201a", "#1746b0", "#0d6b39")
_SHIFTED = "away from zero"
_RIM = Marking(tick=-20, longest=2.1, width=1.5, heavy=1.3, height=22, turn=0, tiers=(5,))


@dataclass(frozen=True, kw_only=True)
class Plastic(Design):
    """It lies on a sheet of paper, with its centre on the angle's vertex, at the origin."""

    radius: float
    window: tuple[float, float] | None = None  # the radii of the part that is cut away
    marking: Marking = _RIM
    fonts: tuple[str, ...] = PLAIN
    repertoire: Repertoire | None = LABORATORY
    marked: str = "arms"
    remark: str = "The arc marks the angle. Both arms are read on one scale."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        if range.tag == _SHIFTED:
            far = Readout(range.scale, indicator="arm", called="one arm")
            return far, replace(far, indicator="base", called="the other", weight=-1)
        called = "on the scale that starts from one arm, the other"
        return (Readout(range.scale, indicator="arm", called=called),)

    def values(self, device: Device) -> tuple[Exact, ...]:
        if device.range.tag != _SHIFTED:
            return (device.reading,)
        start = 5 * (2 + int(device.setting * 2 % 1 * 9))
        return device.reading + start, start

    def assemble(self, device: Device, theme: Theme) -> Node:
        r, sweep = self.radius, device.range.scale.last
        clockwise, full = device.setting < 0.5, sweep == 360
        start = -90 * clockwise if full else 180 * clockwise
        scale = device.range.scale.on(Arc(r, start, float(sweep if clockwise else -sweep)))
        tint = Color.of(theme.pick("protractor.tint", _TINTS))
        font = lettering(theme, theme.pick("protractor.ink", _INKS), self.fonts)
        sheet = Box(-r - 46, -r - 46, r + 46, r + 46 if full else 84)
        return Group(
            Shape(rectangle(sheet, 4), fill="#fefefc", stroke=Stroke(theme.palette.rule, 1.4)),
            self._body(tint, font, full=full),
            *self._scales(scale, font, clockwise=clockwise),
            font("DEGREES", 15).translate(0, -0.31 * r).named("legend[unit]"),
            brand(theme, font, 12, 150).translate(0, 0.31 * r if full else 28),
            *self._angle(device, scale, Color.of(theme.pick("protractor.pen", _PENS))),
            frame=sheet,
        )

    def _body(self, tint: Color, font: Lettering, *, full: bool) -> Node:
        r, inner = self.radius, self.radius - (96 if full else 140)
        half = f"M{-r} 0 A{r} {r} 0 0 1 {r} 0 V40 q0 12 -12 12 H{12 - r} q-12 0 -12 -12 Z"
        outline = Path.circle(r) if full else Path.from_svg(half)
        lines = Path.line((-inner, 0), (inner, 0)) + Path.line((0, 30 * full), (0, -0.24 * r))
        lines += Path.arc(inner, 180, 360 if full else 180)
        if self.window:
            low, high = self.window
            for start, sweep in [(90 * i + 7, 76) for i in range(4)] if full else [(188, 164)]:
                outline += Path.sector(high, start, sweep, inner=low)
        else:
            rays = (Path.line(polar(0.4 * r, -a), polar(inner, -a)) for a in range(10, 180, 10))
            lines += Path.joined(rays) + Path.arc(0.4 * r, 180, 180)
        edge = Stroke(tint.mix(font.ink, 0.45), 2)
        return Group(
            Shape(outline, fill="#00000024", fill_rule="evenodd").translate(3, 5),
            Shape(outline, fill=tint, stroke=edge, fill_rule="evenodd"),
            Shape(lines, stroke=Stroke(font.ink.mix(tint, 0.35), 1.1)),
        )

    def _scales(self, scale: Scale, font: Lettering, *, clockwise: bool) -> Iterator[Node]:
        """A half circle has two rows of numerals. The one that is read goes with the ticks."""
        rim = self.marking if scale.step_at(0) == 1 else replace(self.marking, tiers=())
        if scale.period:
            yield replace(rim, height=16).draw(scale, font).node.named("scale")
            return
        outer = rim.draw(scale.on(Arc(self.radius, 180, 180)), font)
        inner = replace(rim, gap=47, height=19).draw(scale.on(Arc(self.radius, 0, -180)), font)
        read, other = (outer, inner) if clockwise else (inner, outer)
        yield read.node.named("scale")
        yield Group(*other.numerals).named("other_scale")

    def _angle(self, device: Device, scale: Scale, ink: Color) -> Iterator[Node]:
        pen, (end, start) = Stroke(ink, 2.6), (*device.values, 0)[:2]
        arm = Group(Shape(Path.line((0, 0), (0, -self.radius - 34)), stroke=pen))
        arm = arm.anchored(probe=(0, -self.radius - 16))
        arms = aimed(arm, scale, start).named("base"), aimed(arm, scale, end).named("arm")
        yield Shape(scale.path(start, end, 0.19 * self.radius - self.radius), stroke=pen).named(
            "arc"
        )
        yield Group(*arms, Shape(Path.circle(3.5), fill=ink)).named("arms")


@dataclass(frozen=True, kw_only=True)
class Steel(Design):
    """A square head, and an arm whose blade runs out of a printed picture."""

    marking: Marking = _RIM
    fonts: tuple[str, ...] = PLAIN
    repertoire: Repertoire | None = LABORATORY
    remark: str = "The line on the arm shows the angle between the blade and the head's edge."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="line", called="the arm's line"),)

    def assemble(self, device: Device, theme: Theme) -> Node:
        m = made_of(theme, "protractor.material", ("steel", "satin", "brass"))
        arm = made_of(theme, "protractor.arm", ("steel", "blued steel"))
        font = lettering(theme, m.ink, self.fonts)
        scale = device.range.scale.on(Arc(510, 180, 180))
        marks = replace(self.marking, tick=17, longest=1.9).draw(scale, font)
        end = 380 if theme.solid else 700
        blade = f"M-3 -507 H3 L30 -420 V-56 A64 64 0 0 1 30 56 V{end} H-30 V56 A64 64 0 0 1 -30 -56"
        line = Shape(Path.line((0, -509), (0, -400)), stroke=Stroke(arm.ink, 2))
        pointer = Group(
            part(f"{blade} V-420 Z", arm, arm.turned((-90, 0), (140, 0))),
            line.anchored(probe=(0, -450)).named("line"),
        )
        nut = made_of(theme, "protractor.nut", ("steel", "brass"))
        whole = Group(
            sheened(-590, -590, 1180, 640, 14, m),
            Shape(Path.arc(380, 180, 180), stroke=Stroke(m.shade, 3)),
            marks.node.named("scale"),
            font("DEGREES", 18).translate(-480, -530).named("legend[unit]"),
            brand(theme, font, 16, 170).translate(480, -530),
            aimed(pointer, scale, device.reading).named("pointer"),
            proud(knurled_wheel(6, nut).scale(8), theme),
        )
        room = Box(-622, -606, 622, end + 6 if theme.solid else 150)
        return Group(whole, frame=room) if theme.solid else magnified(whole, room, 1, theme)


_HALF = Scale(0, 180, 1, 10, "°")
_FULL = Scale(0, 360, 1, 10, "°", period=360)
_OPPOSED = (
    Range(_HALF, parts=4, within=(8, 172), level=3),
    Range(_HALF, parts=4, within=(12, 125), tag=_SHIFTED, level=4),
)
PROTRACTOR: Designs = {
    "school": Plastic(ranges=_OPPOSED, radius=530),
    "cut out": Plastic(
        ranges=(Range(Scale(0, 180, 5, 10, "°"), within=(8, 172), level=3), *_OPPOSED),
        radius=530,
        window=(220, 366),
    ),
    "full circle": Plastic(
        ranges=(
            Range(_FULL, parts=2, within=(8, 352)),
            Range(Scale(0, 360, 5, 30, "°", period=360), within=(8, 352)),
            Range(_FULL, parts=2, within=(12, 300), tag=_SHIFTED, level=4),
        ),
        radius=400,
        window=(170, 284),
    ),
    "steel": Steel(ranges=(Range(_HALF, parts=4, within=(8, 172)),)),
}
