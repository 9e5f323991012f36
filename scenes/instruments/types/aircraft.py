"""Airspeed indicators and altimeters."""

import math
from dataclasses import dataclass, replace

from scenegraph import Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.composing import proud
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import arched
from scenes.instruments.housings import chamfered, lugged, square
from scenes.instruments.model import Designs, Range, Readout
from scenes.instruments.parts.drums import register
from scenes.instruments.repertoires import COCKPIT
from scenes.parts.cases import Window
from scenes.parts.hardware import hatching, knurled_wheel
from scenes.parts.markings import Marking, band
from scenes.parts.pointers import Pointer, aimed
from scenes.parts.scale import Law, Scale

_FONTS = ("B612", "Inter", "League Spartan", "Roboto Condensed")
_MATT = "#26282c"
_NEEDLE = Pointer("pencil", 15, 0.22, "disc", 20, "black oxide", ground=_MATT)
_CAPTIONS = (("kn", "KNOTS"), ("mph", "MPH"))


def _opened(first: int, last: int) -> Law:
    """The scale closes up towards the top."""

    def law(speed: float) -> float:
        share = (speed - first) / (last - first)
        return share + 0.42 * share * (1 - share) * (0.3 + share)

    return law


def _airspeeds(last: int, unit: str, *others: tuple[str, int, int]) -> Range:
    return Range(Scale(40, last, 5, 20, unit, law=_opened(40, last)), *others, parts=5)


def _limits(b: Build) -> Node:
    """The arcs for flaps, normal flight and smooth air, and the line never to be exceeded."""
    scale = b.scale
    stall, clean, flaps, rough, never = (
        scale.share(scale.value_at(round(share * scale.divisions)))
        for share in (0.05, 0.12, 0.33, 0.56, 0.84)
    )
    return Group(
        band(scale, clean, rough, "#22a84c", 2, 16),
        band(scale, rough, never, "#f5cf1b", 2, 16),
        band(scale, stall, flaps, "#f6f6f2", 18, 27),
        band(scale, never - 0.003, never + 0.003, "#f0281e", 1, 30),
    )


_LIGHT = Dial(
    ranges=(
        _airspeeds(200, "kn"),
        _airspeeds(160, "kn"),
        _airspeeds(240, "mph"),
    ),
    titles=("AIRSPEED",),
    captions=_CAPTIONS,
    sweep=304,
    middle=90,
    window=Window(600),
    radius=262,
    bezel="deep",
    rim=22,
    materials=("black oxide",),
    faces=("cockpit",),
    fonts=_FONTS,
    marking=Marking(tick=16, width=2.6, heavy=1.7, height=29, tiers=(2,)),
    pointer=_NEEDLE,
    headed=True,
    above=-150,
    below=-134,
    back=square,
    backdrop=_limits,
    mount="panel",
    repertoire=COCKPIT,
)
AIRSPEED_INDICATOR: Designs = {
    "light aircraft": _LIGHT,
    "two scales": replace(
        _LIGHT,
        ranges=(
            _airspeeds(180, "kn", ("mph", 10, 20)),
            _airspeeds(200, "mph", ("kn", 10, 20)),
        ),
        sweep=290,
        window=Window(660),
        radius=292,
        bezel="flat",
        pointer=replace(_NEEDLE, blade="paddle", width=20, weight="flared", tail=0.16),
        above=-56,
        back=chamfered,
    ),
    "glider": replace(
        _LIGHT,
        ranges=(
            Range(Scale(20, 160, 5, 20, "kn")),
            Range(Scale(20, 140, 2, 20, "kn")),
            Range(Scale(50, 300, 5, 50, "km/h", law=_opened(50, 300))),
        ),
        titles=("AIRSPEED", "AIR SPEED"),
        sweep=290,
        middle=-90,
        bezel="rolled",
        materials=("black oxide", "satin"),
        marking=Marking(tick=15, width=2, height=27, rail=True),
        pointer=replace(_NEEDLE, blade="knife", width=20, weight="plain"),
        above=-76,
        below=104,
        back=lugged,
    ),
}

_DIAL = Scale(0, 10, 0.2, 1, period=10)
_HANDS = {
    10_000: "the thin hand with the triangle",
    1000: "the short hand",
    100: "the long hand",
}


@dataclass(frozen=True, kw_only=True)
class _Altimeter(Dial):
    """Geared hands over one dial, on which 1 is worth each hand's weight."""

    weights: tuple[int, ...]
    dial: Scale = _DIAL
    drums: bool = False  # they count the thousands

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        thousands = Scale(0, 100, 1)
        drums = Readout(
            thousands, "drums", called="the thousands drums", kind="digits", weight=1000
        )
        hands = (
            Readout(self.dial, "scale", f"hand[{w}]", _HANDS[w], weight=w, geared=i > 0)
            for i, w in enumerate(self.weights, self.drums)
        )
        return (*[drums] * self.drums, *hands)

    def pointers(self, build: Build, length: float) -> Node:
        device, ink = build.device, build.face.ink
        rim = -length - 9  # the triangle rides outside the ticks, where no hand can hide it
        triangle = Path.from_svg(f"M-1 0 V{rim} l-17 -26 h36 l-17 26 V0 Z")
        forms = {
            10_000: Group(Shape(triangle, fill=ink)).anchored(probe=(0, rim - 17)),
            1000: Pointer("sword", 44, 0.2, hub=0, probe=0.7, ground=_MATT).draw(
                0.58 * length, ink
            ),
            100: self.pointer.draw(length, ink),
        }
        hands = (
            aimed(forms[int(r.weight)], build.scale, value).named(r.indicator)
            for r, value in zip(device.readouts, device.values, strict=True)
            if r.kind != "digits"
        )
        return Group(*hands).named(self.marked)


def _subscale(b: Build) -> Node:
    """The sea-level pressure that the pilot has set."""
    value, font = 1000 + math.floor(36 * b.device.setting), b.face.lettering
    return Group(register(value, 4, 14, font, "#1c1d20"), font("SET hPa", 10).translate(0, 25))


def _titled(b: Build) -> Node:
    """Beyond the short hand's reach, with the long hand's worth either side of the zero."""
    unit, font = {"ft": "FEET", "m": "METRES"}[b.device.range.scale.unit], b.face.lettering
    title = b.theme.pick("instrument.legend", ("ALTITUDE", "ALTIMETER"))
    radius = -b.scale.point(0, -52)[1]
    worth = Group(arched("100", font, 15, radius, -108), arched(unit, font, 15, radius, -72))
    return Group(
        font(title, 18).translate(0, 54 - radius).named("legend[title]"),
        worth.named("legend[unit]"),
    )


def _sensitive_face(b: Build) -> Node:
    """A striped flag shows at low altitudes, and the pressure window is at three o'clock."""
    window = Path.sector(140, 62, 56, inner=92)
    stripes = Shape(hatching(-130, 130, 70, 150, 11, 40), stroke=Stroke(b.face.ink, 8))
    cover = -56 * min(1, max(0, float(b.device.reading - 10_000) / 5000))
    flag = Group(stripes.clipped(window.transformed(Group().rotate(cover).matrix)), clip=window)
    return Group(
        _titled(b),
        Shape(window, fill="#050506", stroke=Stroke("#8b9097", 1.5)),
        flag,
        _subscale(b).translate(160, 0),
    )


def _counter_face(b: Build) -> Node:
    """The drums are at nine o'clock, where the hand has left them before they roll."""
    font = b.face.lettering
    drums = register(b.device.values[0], 2, 46, font, "#1c1d20")
    return Group(
        _titled(b),
        drums.translate(-152, 0).named("drums"),
        font("000", 22, 60).translate(-60, 0),
        _subscale(b).translate(0, 90),
    )


def _knob(b: Build) -> Node:
    """It sets the pressure, and takes the place of one screw."""
    return proud(knurled_wheel(9, b.material).scale(6), b.theme).translate(
        *polar(b.reach + 58, 135)
    )


def _altitudes(last: int, step: int, unit: str) -> Range:
    """Not quite to the ends, where a full turn of the slowest hand would look like none."""
    return Range(Scale(0, last, step, unit=unit), parts=4, within=(100, last - 100))


_SENSITIVE = _Altimeter(
    ranges=(_altitudes(20_000, 20, "ft"), _altitudes(35_000, 20, "ft")),
    weights=(10_000, 1000, 100),
    level=4,
    marked="hands",
    pivoted=False,
    titles=("",),
    remark="Its hands show ten thousands, thousands and hundreds; the small window is a setting.",
    sweep=360,
    middle=90,
    window=Window(620),
    radius=272,
    bezel="deep",
    rim=22,
    materials=("black oxide",),
    faces=("cockpit",),
    fonts=_FONTS,
    marking=Marking(tick=17, width=2.6, height=38),
    pointer=replace(_NEEDLE, width=13),
    above=-84,
    back=square,
    backdrop=_sensitive_face,
    front=_knob,
    mount="panel",
    repertoire=COCKPIT,
)
ALTIMETER: Designs = {
    "three pointers": _SENSITIVE,
    "two pointers": replace(
        _SENSITIVE,
        ranges=(
            _altitudes(10_000, 10, "m"),
            _altitudes(6000, 10, "m"),
            _altitudes(10_000, 10, "ft"),
        ),
        weights=(1000, 100),
        dial=Scale(0, 10, 0.1, 1, period=10),
        remark="The short hand shows thousands and the long one hundreds; the window is a setting.",
        radius=294,
        bezel="rolled",
        materials=("black oxide", "satin"),
        faces=("cockpit", "cockpit", "navy"),
        marking=Marking(tick=15, longest=2.1, width=2, height=36),
        pointer=replace(_NEEDLE, blade="taper", width=17, weight="flared"),
        back=lugged,
        backdrop=lambda b: Group(_titled(b), _subscale(b).translate(0, 128)),
    ),
    "drum": replace(
        _SENSITIVE,
        ranges=(_altitudes(50_000, 20, "ft"), _altitudes(12_000, 20, "m")),
        weights=(100,),
        drums=True,
        marked="pointer",
        remark="The drums count thousands and the hand hundreds; the small window is a setting.",
        radius=294,
        bezel="flat",
        pointer=replace(_NEEDLE, blade="paddle", width=12, tail=0.12, weight="plain", probe=0.7),
        repertoire=replace(COCKPIT, blades=("lance",)),  # a broader shaft would hide a drum
        above=-84,
        back=chamfered,
        backdrop=_counter_face,
    ),
}
