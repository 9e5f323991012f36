"""Sound level meters."""

from dataclasses import dataclass

from scenegraph import Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.branding import brand
from scenes.instruments.dial import Build
from scenes.instruments.model import Designs, Device, Range, Readout
from scenes.instruments.moving_coil import Meter, engraving, fan, slab
from scenes.parts.cases import Window, bar, knurled, part
from scenes.parts.controls import BLACK, STEEL, feet, knob, slider, trimmer
from scenes.parts.markings import Marking
from scenes.parts.pointers import aimed
from scenes.parts.scale import Scale
from scenes.parts.units import Exact

_SWITCH = Scale(60, 120, 10, 10, "dB")


@dataclass(frozen=True, kw_only=True)
class Attenuated(Meter):
    """A range switch gives the tens, and the needle what to add."""

    offsets: Scale
    level: int = 5
    remark: str = "The needle's value is added to the range switch's."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        switch = Readout(_SWITCH, "ranges", "switch/mark", "the range switch")
        return switch, Readout(self.offsets, called="the needle")

    def values(self, device: Device) -> tuple[Exact, ...]:
        return int(device.range.tag), device.reading - int(device.range.tag)


def _offsets(low: int, high: int, numbered: tuple[int, ...]) -> Scale:
    """The decibels spread out towards the top."""

    def law(level: float) -> float:
        return float((10 ** ((level - low) / 40) - 1) / (10 ** ((high - low) / 40) - 1))

    plus = {value: f"+{value}" for value in numbered if value > 0}
    return Scale(low, high, 1, numbered, "dB", law=law, names=plus)


def _positions(offsets: Scale) -> tuple[Range, ...]:
    return tuple(
        Range(Scale(at + offsets.first, at + offsets.last, 1, 1, "dB"), parts=5, tag=str(at))
        for at in _SWITCH.values
    )


def _switch(b: Build, grip: str) -> Node:
    font, scale = engraving(b), _SWITCH.on(fan(88, 220, 0))
    return Group(
        Marking(tick=13, longest=1, height=19).draw(scale, font).node.named("ranges"),
        aimed(Group(knob(82, grip)), scale, b.device.values[0]).named("switch"),
        font("RANGE dB", 15).translate(0, 112).named("legend[range]"),
    )


def _toggles(b: Build) -> Node:
    """Weighting and response, side by side."""
    font, pick = engraving(b), b.theme.pick
    options = {-120: ("A", "C"), 120: ("SLOW", "FAST")}
    return Group(
        *(
            Group(slider(labels, pick(f"instrument.{labels[0]}", labels), font))
            .translate(x, 0)
            .named(f"toggle[{labels[0]}]")
            for x, labels in options.items()
        )
    )


def _microphone(width: float, length: float) -> Node:
    """A capsule with a slotted cap, on a tube that stands on the origin."""
    cap = knurled(width + 8, 46, STEEL).translate(0, 46 - length)
    return Group(bar(0, 30 - length, width, length, STEEL), cap)


def _handheld(b: Build) -> Node:
    m = b.material
    return Group(
        _microphone(104, 130).translate(0, -260),
        part("M-262 -160 L-90 -270 H90 L262 -160 Z", m, m.turned((-262, 0), (262, 0))),
        slab(275, -190, 680, 44, m),
        _switch(b, "bar").translate(0, 385),
        _toggles(b).translate(0, 610),
    )


def _survey(b: Build) -> Node:
    """The nose tapers, so that it reflects little sound, up to a foam windscreen."""
    m = b.material
    pores = (Path.circle(1.7, polar(4.3 * i**0.5, 137.5 * i)) for i in range(380))
    ball = Group(
        part(Path.circle(88), BLACK, BLACK.sheen(-88, 60)),
        Shape(Path.joined(pores), fill=BLACK.shade),
    )
    nose = "M-292 -170 Q-90 -250 -44 -370 H44 Q90 -250 292 -170 Z"
    return Group(
        bar(0, -450, 46, 100, STEEL),
        ball.translate(0, -500),
        part(nose, m, m.turned((-292, 0), (292, 0))),
        slab(305, -200, 480, 40, m),
        _toggles(b).translate(0, 330),
        brand(b.theme, engraving(b), 20, 260).translate(0, 418),
    )


def _bench(b: Build) -> Node:
    font = engraving(b)
    rule = Shape(Path.line((350, -190), (350, 250)), stroke=Stroke(font.ink.faded(0.4), 2))
    return Group(
        _microphone(54, 220).translate(520, -240),
        bar(520, -268, 92, 40, BLACK, 8),
        Group(feet(410).translate(0, 300), slab(525, -240, 300, 24, b.material, 24)).translate(
            170, 0
        ),
        rule,
        _switch(b, "beak").translate(520, -50),
        trimmer("CAL", b.theme.uniform("instrument.trim", -90, 90), font).translate(520, 175),
        brand(b.theme, font, 18, 240).translate(-200, 248),
    )


_POCKET, _BENCH = (
    _offsets(-10, 6, (-10, -5, 0, 2, 4, 6)),
    _offsets(-6, 10, (-6, -3, *range(0, 11, 2))),
)
SOUND_LEVEL_METER: Designs = {
    "handheld": Attenuated(
        ranges=_positions(_POCKET),
        offsets=_POCKET,
        titles=("SOUND LEVEL METER",),
        window=Window(480, 300, 16),
        arc=fan(270, 78, 195),
        case=_handheld,
        cover=78,
        screw=(0, 182),
        symbol=(0, -8, 34),
        bands=((0.515, 1, "#d92b21"),),
        marking=Marking(tick=14, longest=1.7, height=20, rail=True),
    ),
    "survey": Meter(
        ranges=(
            Range(Scale(40, 120, 2, 20, "dB"), parts=4),
            Range(Scale(20, 120, 5, 20, "dB"), parts=5),
            Range(Scale(70, 110, 1, 10, "dB"), parts=4),
        ),
        titles=("SOUND LEVEL METER",),
        window=Window(540, 320, 30),
        arc=fan(290, 84, 210),
        case=_survey,
        cover=84,
        screw=(0, 196),
        symbol=(0, -4, 36),
        bands=((0, 0.5, "#2f9e4f"), (0.5, 0.75, "#f0b419"), (0.75, 1, "#d92b21")),
        materials=("satin", "yellow plastic", "green plastic", "white plastic"),
        marking=Marking(tick=15, longest=1.7, height=21),
    ),
    "bench": Attenuated(
        ranges=_positions(_BENCH),
        offsets=_BENCH,
        titles=("SOUND LEVEL METER",),
        window=Window(620, 380, 12),
        arc=fan(335, 86, 235),
        case=_bench,
        cover=90,
        screw=(0, 240),
        symbol=(0, 0, 44),
        mirror=True,
        materials=("satin", "blued steel", "black oxide"),
        marking=Marking(tick=16, longest=1.7, height=22, turn=0, rail=True),
        mount="shelf",
    ),
}
