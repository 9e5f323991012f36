"""Speedometers, tachometers and fuel gauges."""

import math
from dataclasses import dataclass, replace

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.instruments.branding import brand
from scenes.instruments.composing import glazed, made_of
from scenes.instruments.dial import Build, Dial
from scenes.instruments.faces import DARK, PLAIN, Face, face
from scenes.instruments.housings import Either, flanged, flush, lugged
from scenes.instruments.model import Design, Designs, Device, Range
from scenes.instruments.parts.drums import register
from scenes.instruments.repertoires import MOTORING, Repertoire
from scenes.parts.cases import Window, bar, bezel, flange, knurled, part, plate
from scenes.parts.markings import Marking, band
from scenes.parts.pointers import Pointer, hub_screw
from scenes.parts.scale import Scale, Straight
from scenes.style.palettes import MATERIALS
from scenes.style.theme import Theme

_RED, _STEEL = "#e02a20", MATERIALS["steel"]
_BOLD = Marking(tick=15, longest=1.8, width=2.4, heavy=2.2, height=28)
_LIT = Pointer("taper", 14, 0.2, hub=34, cap=None, ground="#2b2e33")
_MPH = (("mph", "MPH"),)


def _counter(device: Device, inks: Face, count: int, height: float = 21) -> Node:
    """Drums that count distance or hours. The last shows tenths."""
    value = math.floor(device.setting * 987_643 * count) % 10**count
    drums = register(value, count, height, inks.lettering, "#e9e7df", "#1c1d20")
    return drums.named(f"odometer[{count}]")


def _lamp(color: str, radius: float = 13) -> Node:
    return Group(
        Shape(Path.circle(radius), fill=color, stroke=Stroke(_STEEL.shade, 3)),
        Shape(Path.circle(radius / 4, (-radius / 3, -radius / 3)), fill="#ffffff99"),
    )


def _cowl(b: Build) -> Node:
    """The hood of a dashboard."""
    r, m = b.reach + 34, made_of(b.theme, "instrument.dash", ("black oxide",))
    outline = f"M{-r} 0 A{r} {r} 0 0 1 {r} 0 L{r + 24} {r - 40} q2 30 -30 30 H{6 - r}"
    return part(f"{outline} q-32 0 -30 -30 Z", m, m.sheen(-r, r))


def _bracket(b: Build) -> Node:
    """A pedestal with two bolts."""
    y, m = b.reach, b.material
    foot = f"M-80 {y - 40} v60 q0 30 -30 30 h-90 v24 h400 v-24 h-90 q-30 0 -30 -30 v-60 Z"
    bolts = (bar(x, y + 30, 46, 22, _STEEL) for x in (-160, 160))
    return Group(*bolts, part(foot, m, m.turned((-200, 0), (200, 0))))


def _cable_drive(b: Build) -> Node:
    """A knurled nut for the cable, and the knob that resets the trip."""
    knob = Group(bar(0, -24, 16, 40, _STEEL), knurled(44, 34, _STEEL).translate(0, -22))
    return Group(
        knob.translate(0, -b.reach).rotate(125),
        bar(0, b.reach + 50, 30, 70, MATERIALS["black oxide"]),
        bar(0, b.reach - 10, 52, 40, _STEEL),
        knurled(76, 50, _STEEL).translate(0, b.reach + 74),
    )


@dataclass(frozen=True, kw_only=True)
class _Strip(Design):
    """A marker slides along a straight scale."""

    window: Window = Window(1040, 320, 60)
    bezel: str = "stepped"
    rim: float = 34
    materials: tuple[str, ...] = ("steel", "satin")
    faces: tuple[str, ...] = (*DARK, "cream")
    fonts: tuple[str, ...] = PLAIN
    marking: Marking = replace(_BOLD, height=32, rail=True)
    repertoire: Repertoire | None = MOTORING

    def assemble(self, device: Device, theme: Theme) -> Node:
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        material = theme.material("instrument.case", self.materials)
        scale = device.range.scale.on(Straight((-450, -40), (450, -40)))
        marker = Shape(Path.from_svg("M-1.4 -14 h2.8 L8 34 v34 h-16 v-34 Z"), fill=inks.pointer)
        unit = inks.lettering(dict(_MPH).get(scale.unit, scale.unit), 26)
        return glazed(
            self,
            material,
            inks,
            theme,
            self.marking.draw(scale, inks.lettering).node.named("scale"),
            part(Path.rect(-474, 22, 948, 14, 7), MATERIALS["black oxide"]),
            unit.translate(-280, 96).named("legend[unit]"),
            _counter(device, inks, 6, 24).translate(0, 96),
            brand(theme, inks.second, 17, 200).translate(280, 96),
            *(_lamp("#2f9e4f").translate(x, 96) for x in (-440, 440)),
            marker.anchored(probe=(0, 20)).transform(scale.frame(device.reading)).named("pointer"),
        )


def _town(speed: float) -> float:
    """Speeds up to 100 km/h get twice the room of those above."""
    return (speed + min(speed, 100)) / 360


_CAR = Dial(
    ranges=(
        Range(Scale(0, 140, 5, 20, "mph"), ("km/h", 10, 40)),
        Range(Scale(0, 220, 5, 20, "km/h"), ("mph", 10, 20)),
        Range(Scale(0, 180, 5, 20, "km/h")),
        Range(Scale(0, 120, 2, 20, "mph")),
    ),
    titles=("",),
    captions=_MPH,
    sweep=250,
    window=Window(620),
    bezel="deep",
    rim=24,
    faces=DARK,
    marking=_BOLD,
    pointer=_LIT,
    below=150,
    back=_cowl,
    repertoire=MOTORING,
    on_face=lambda b: _counter(b.device, b.face, 6, 18).translate(0, 90),
    mount="panel",
)
SPEEDOMETER: Designs = {
    "car": _CAR,
    "motorcycle": replace(
        _CAR,
        ranges=(
            Range(
                Scale(
                    0,
                    260,
                    {0: 5, 100: 10},
                    (*range(0, 101, 20), 140, 180, 220, 260),
                    "km/h",
                    law=_town,
                )
            ),
            Range(Scale(10, 120, 2, 10, "mph")),
            Range(Scale(0, 160, 5, 20, "km/h")),
        ),
        sweep=280,
        window=Window(),
        bezel="rolled",
        rim=36,
        materials=("steel",),
        faces=("black", "cream", "white"),
        marking=Marking(tick=15, width=2, height=24, rail=True),
        pointer=Pointer("lollipop", 14, 0.18, hub=18),
        above=-112,
        below=128,
        back=_cable_drive,
        on_face=lambda b: Group(
            _counter(b.device, b.face, 6).translate(0, -74),
            _counter(b.device, b.face, 3).translate(0, 84),
        ),
    ),
    "fan": replace(
        _CAR,
        ranges=(Range(Scale(0, 100, 5, 10, "mph")), Range(Scale(0, 160, 5, 20, "km/h"))),
        sweep=124,
        pivot=(0, 190),
        radius=420,
        window=Window(860, 520, 120),
        bezel="stepped",
        rim=32,
        materials=("steel", "satin"),
        faces=(*DARK, "cream"),
        pointer=Pointer("taper", 15, 0.06, hub=42),
        above=124,
        below=-96,
        back=None,
        on_face=lambda b: Group(
            _counter(b.device, b.face, 6, 23),
            *(_lamp(color, 18).translate(x, 176) for x, color in ((-230, _RED), (230, "#2f9e4f"))),
        ),
    ),
    "strip": _Strip(
        ranges=(
            Range(Scale(0, 120, 2, 20, "mph")),
            Range(Scale(0, 100, 5, 10, "mph")),
            Range(Scale(0, 180, 5, 20, "km/h")),
        ),
        mount="panel",
    ),
}


def _red_line(b: Build) -> Node:
    """From the last numeral that is within four fifths of the scale."""
    start = max(share for v in b.scale.numbered if (share := b.scale.share(v)) < 0.82)
    return band(b.scale, start, 1, _RED, 2, 16)


def _shift_light(b: Build) -> Node:
    light = Group(bezel(Window(110), "fluted", 20, b.material), _lamp("#e8920f", 54))
    arm = bar(0, -b.reach - 30, 50, 60, b.material)
    return Group(
        _bracket(b), arm.rotate(45), light.translate(*[0.71 * b.reach + 62] * 2).scale(1, -1)
    )


def _hour_meter(b: Build) -> Node:
    label = b.face.lettering("HOURS", 10).translate(0, 186)
    return Group(_counter(b.device, b.face, 5, 18).translate(0, 152), label)


def _revs(last: int, step: int, every: int = 1000, times: int = 1000) -> Range:
    return Range(Scale(0, last, step, every, "rpm", times=times))


_REV_COUNTER = replace(
    _CAR,
    ranges=(_revs(8000, 200), _revs(7000, 250), _revs(6000, 100)),
    remark="The numerals are multiplied by the factor that is printed on the face.",
    sweep=240,
    radius=282,
    marking=replace(_BOLD, height=38),
    below=104,
    backdrop=_red_line,
    on_face=lambda b: Group(
        *(
            _lamp(c).translate(x, 216)
            for x, c in ((-60, "#7a1612"), (0, "#84600e"), (60, "#1b5c30"))
        )
    ),
)
TACHOMETER: Designs = {
    "car": _REV_COUNTER,
    "racing": replace(
        _REV_COUNTER,
        ranges=(_revs(10_000, 250), _revs(11_000, 200), _revs(14_000, 500, 2000)),
        titles=("TACHOMETER", ""),
        sweep=270,
        middle=-135,
        window=Window(580),
        radius=262,
        bezel="fluted",
        rim=34,
        faces=("white", "yellow", "black", "silver"),
        pointer=Pointer("pencil", 14, 0.2, hub=26),
        below=76,
        aside=70,
        back=_shift_light,
        on_face=None,
        mount="shelf",
    ),
    "marine": replace(
        _REV_COUNTER,
        ranges=(_revs(4000, 100, 500, 100), _revs(3000, 50, 500, 100), _revs(6000, 200, 1000, 100)),
        titles=("TACHOMETER", "ENGINE SPEED"),
        sweep=210,
        window=Window(),
        radius=252,
        bezel="screwed",
        rim=46,
        materials=("steel", "brass", "white plastic"),
        faces=("white", "black", "navy"),
        marking=Marking(tick=15, width=2, height=27, rail=True),
        pointer=Pointer("knife", 13, 0.16, "flared"),
        headed=True,
        below=72,
        back=Either(flush=flush, flanged=flanged),
        on_face=_hour_meter,
    ),
}


def _pump(b: Build) -> Node:
    """The symbol for fuel, about 64 px tall."""
    body = "M-26 32 v-7 h5 v-51 q0 -6 6 -6 h22 q6 0 6 6 v51 h5 v7 Z M-15 -25 v17 h22 v-17 Z"
    hose = "M13 -2 q8 0 8 8 v11 a5.5 5.5 0 0 0 11 0 v-31 l-11 -12 M32 -6 q-8 0 -7 -14"
    return Group(
        Shape(Path.from_svg(body), fill=b.face.ink, fill_rule="evenodd"),
        Shape(Path.from_svg(hose), stroke=Stroke(b.face.ink, 3.6, cap="round", join="round")),
    )


def _shrouded(b: Build) -> Node:
    """A screwed shield round a low pivot."""
    tone = b.face.paper.mix(b.face.ink, 0.1)
    shield = part("M-228 162 Q0 96 228 162 A280 280 0 0 1 -228 162 Z", _STEEL, tone)
    return Group(shield, *(hub_screw(9, _STEEL, x).translate(x, 188) for x in (-140, 140)))


def _signed(b: Build) -> Node:
    """The symbol and the word, either side of a pivot at the left."""
    word = b.face.lettering("FUEL", 30).translate(-140, 160).named("legend[title]")
    return Group(_pump(b).scale(1.4).translate(-146, -160), word)


def _tank(divisions: int, every: float) -> Range:
    names = {0: "E", 0.25: "¼", 0.5: "½", 0.75: "¾", 1: "F"}
    scale = Scale(0, 1, 1 / divisions, every, "tank", names=names)
    return Range(scale, parts=80 // divisions, also=("%",), tag=f"in {divisions} divisions")


_FUEL = Dial(
    ranges=(_tank(8, 0.5), _tank(4, 0.5), _tank(16, 0.25)),
    titles=("TANK LEVEL", "MAIN TANK"),
    captions=(("tank", "FUEL"),),
    remark="E is an empty tank, or 0, and F is a full one, or 1.",
    sweep=90,
    pivot=(0, 130),
    radius=310,
    faces=(*DARK, "white"),
    marking=Marking(tick=24, longest=1.6, width=4, heavy=2, height=38, gap=10),
    pointer=Pointer("taper", 18, 0.08, hub=30),
    bands=((0, 0.125, _RED),),
    above=-216,
    below=184,
    back=Either(flush=flush, lugged=lugged),
    repertoire=MOTORING,
    backdrop=_shrouded,
    on_face=lambda b: _pump(b).translate(0, 14),
    mount="panel",
)
FUEL_GAUGE: Designs = {
    "round": _FUEL,
    "quadrant": replace(
        _FUEL,
        titles=("",),
        captions=(("tank", ""),),
        sweep=-84,
        middle=0,
        pivot=(-170, 0),
        radius=390,
        window=Window(520, 640, 90),
        bezel="deep",
        rim=24,
        faces=DARK,
        above=-282,
        back=lambda b: plate(Window(640, 760, 70), b.material, 40),
        backdrop=None,
        on_face=_signed,
    ),
    "float": replace(
        _FUEL,
        ranges=(_tank(8, 0.25), _tank(16, 0.25)),
        sweep=240,
        pivot=(0, 0),
        radius=None,
        window=Window(520),
        bezel="gasket",
        materials=("satin", "brass", "steel"),
        faces=("white", "silver", "cream"),
        pointer=Pointer("arrow", 30, 0.2, "flared", 22, "brass"),
        above=-50,
        below=144,
        back=lambda b: flange(b.reach, b.material, 5),
        backdrop=None,
        on_face=lambda b: _pump(b).translate(0, 92),
        mount="bench",
    ),
}
