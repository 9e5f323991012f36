"""A resistor with a colour code, and a key to the code."""

import colorsys
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scenegraph import Box, Color, Group, LinearGradient, Node, Paint, Path, Shape, Stroke, polar
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.meaning.plane import signed
from scenes.parts.backing import backing
from scenes.reading.evidence import Detail, Difference, Evidence, Legible, Shown
from scenes.reading.pixels import Samples, View
from scenes.reading.projection import BoxOf, CenterOf, Each
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.theme import Theme

COLORS = {
    "black": "#141414",
    "brown": "#743c14",
    "red": "#e01616",
    "orange": "#ff7d05",
    "yellow": "#ffee1a",
    "green": "#12993a",
    "blue": "#1450e0",
    "violet": "#9230cc",
    "grey": "#858585",
    "white": "#ffffff",
    "gold": "#c4a03a",
    "silver": "#c2c6cc",
}
DIGITS = tuple(COLORS)[:10]
POWERS = {**{name: power for power, name in enumerate(DIGITS)}, "gold": -1, "silver": -2}
TOLERANCES = {"brown": 1, "red": 2, "green": 0.5, "blue": 0.25, "gold": 5, "silver": 10}  # %

_E24 = "10 11 12 13 15 16 18 20 22 24 27 30 33 36 39 43 47 51 56 62 68 75 82 91"
# The significant digits of the values that are made, by the number of bands.
_SERIES = {4: _E24.split(), 5: [str(round(100 * 10 ** (i / 96))) for i in range(96)]}
_MULTIPLIERS = {power: name for name, power in POWERS.items()}
_BODIES = {"beige": "#e6d0a6", "sky": "#8fcbe8", "sage": "#b4d6bd"}
_END, LEAD = 255, 380  # px from the middle to an end of the body, and to that of a lead
_RADIUS, _CAP, _BAND = 92, 50, 36  # px; a cap is the rounded end of the body
_WAISTS = {"waisted": 17, "barrel": 0, "flat": 9}  # px by which the body's middle is thinner


@dataclass(frozen=True)
class BandedResistor:
    """`bands` are in reading order, which runs along `angle`. `keyed` adds a key to the code."""

    bands: tuple[str, ...]
    angle: float = unseen(0)
    keyed: bool = False

    BODY = "**/resistor/body"
    KEY = "**/resistor/key"

    def __post_init__(self) -> None:
        if len(self.bands) not in (4, 5):
            raise ValueError(f"a resistor has four or five bands, not {len(self.bands)}")
        *digits, multiplier, tolerance = self.bands
        if not (set(digits) <= set(DIGITS) and multiplier in POWERS and tolerance in TOLERANCES):
            raise ValueError(f"{self.bands} are not digits, a multiplier and a tolerance")

    @staticmethod
    def band(index: int | str = "*", within: str = "**") -> str:
        """The role of a band. Among several resistors, `within` is the role that holds this one."""
        return f"{within}/resistor/band[{index}]"

    @property
    def digits(self) -> str:
        return "".join(str(DIGITS.index(name)) for name in self.bands[:-2])

    @property
    def ohms(self) -> Fraction:
        return int(self.digits) * Fraction(10) ** POWERS[self.bands[-2]]

    def roles(self, within: str = "**") -> tuple[str, ...]:
        """Of its bands, in reading order."""
        return tuple(self.band(i, within) for i in range(len(self.bands)))

    def evidence(self, within: str = "**") -> tuple[Evidence, ...]:
        roles = self.roles(within)
        gap = Difference("the gap between two bands", (roles[0], roles[1]), share=0.4)
        return Shown(roles, share=0.9), gap, Detail(self.band("*", within), _BAND)

    def notes(self) -> Notes:
        return Notes(
            evidence=(*self.evidence(), Legible(f"{self.KEY}/*/digit", optional=True)),
            render_map={
                "body_bbox_px": BoxOf(self.BODY),
                "band_points_px": Each(CenterOf(self.band())),
            },
            solution=self._reading(),
            colored=(self.band(),),
        )

    def _reading(self) -> Iterator[Step]:
        *digits, _, last = self.roles()
        start = "right" if abs(self.angle) > 90 else "left"
        yield Step(f"The {self.bands[-1]} band stands apart, so read from the {start}.", last)
        meanings = ", ".join(f"{name} is {DIGITS.index(name)}" for name in self.bands[:-2])
        yield Step(f"The digits are {self.digits}: {meanings}.", *digits)

    def part(self, theme: Theme) -> Node:
        """The resistor alone, with its middle at the origin."""
        design = theme.pick("bands.design", list(_WAISTS))
        waist, half = _WAISTS[design], _BAND // 2
        outline = _skin(waist, -_END, _END)
        body = Color.of(_BODIES[theme.pick("bands.body", list(_BODIES))])
        edge, steel = Stroke("#2a2622", 1.2), theme.material("bands.leads", ("steel", "satin"))
        lead = Path.rect(-LEAD, -8, 2 * LEAD, 16, 5)
        # The tolerance band stands apart, by a gap at least three times as wide as the others.
        pitch = 72 if len(self.bands) == 4 else 62
        xs = [*(-182 + pitch * i for i in range(len(self.bands) - 1)), 182]
        bands = []
        for i, (name, x) in enumerate(zip(self.bands, xs, strict=True)):
            band = Shape(_skin(waist, x - half, x + half), fill=_paint(name, x), stroke=edge)
            bands.append(Group(band.translate(-x)).translate(x).named(f"band[{i}]"))
        flip = 1 if abs(self.angle) <= 90 else -1  # the light comes from above
        light = [] if design == "flat" else [_shading(waist).scale(1, flip)]
        return Group(
            Shape(lead, fill=steel.turned((0, -8), (0, 8)), stroke=edge),
            Shape(outline, fill=body).named("body"),
            *bands,
            *light,
            Shape(outline, stroke=Stroke(edge.paint, theme.line_width, join="round")),
        ).rotate(self.angle)

    def draw(self, theme: Theme) -> Node:
        part = self.part(theme)
        cos, sin = map(abs, polar(1, self.angle))
        tall = round(max(LEAD * sin + 30, _END * sin + 160 * cos))
        frame = Box(-450, -tall, 450, tall + 190 * self.keyed)
        key = [_key(theme).translate(0, tall).named("key")] if self.keyed else []
        return Group(backing(theme, frame), part, *key, frame=frame).named("resistor")


class Level(NamedTuple):
    bands: int
    reversible: bool = True
    tilt: int = 0  # degrees, at most
    keyed: bool = True  # without a key, the multiplier may be gold
    fine: bool = False  # the tolerance's colour is also a digit's, as it always is with five bands

    def __str__(self) -> str:
        start = "may read from either end" if self.reversible else "read from the left"
        tilt = f", tilted by up to {self.tilt}°" if self.tilt else ""
        key = "a key to the colours" if self.keyed else "no key; the multiplier may be gold"
        fine = ", and the tolerance's colour is also a digit's" if self.fine else ""
        return f"{self.bands} bands that {start}{tilt}, with {key}{fine}."


def standard_resistor(rng: Draw, level: Level, *, decides: bool = True) -> BandedResistor:
    """A twin has other digits, if this one `decides` the answer."""
    count = int(rng.pinned("bands", level.bands))
    angle = level.tilt // 6 * rng.integer(-6, 6) + rng.choice((0, 180)) * level.reversible
    power = rng.integer(0 if level.keyed else -1, 9 - count)
    fine = count == 5 or level.fine
    tolerance = rng.choice(("brown", "red", "green", "blue") if fine else ("gold", "silver"))
    value = rng.decide(_SERIES[count]) if decides else rng.choice(_SERIES[count])
    digits = (DIGITS[int(digit)] for digit in value)
    return BandedResistor((*digits, _MULTIPLIERS[power], tolerance), angle, level.keyed)


def read_bands(sight: Sight) -> BandedResistor:
    """The bands in order, towards the one that stands apart. A key must be the standard code."""
    bands = sorted(sight.all("band"), key=lambda band: band.center)
    gaps = [one.shape.centroid.distance(two.shape.centroid) for one, two in pairwise(bands)]
    if gaps[:1] > gaps[-1:]:
        bands, gaps = bands[::-1], gaps[::-1]
    if len(gaps) < 3 or not max(gaps[:-1]) < 1.1 * min(gaps) < gaps[-1] / 2:
        raise Unreadable("the bands are not evenly spaced, with one that stands apart at an end")
    key = [(_color_name(entry.one("swatch")), entry.text) for entry in sight.all("key/entry")]
    code = ("black", "brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white")
    if key and key != [(name, f"{digit} {name}") for digit, name in enumerate(code)]:
        raise Unreadable(f"the key {key} is not the colour code")
    return BandedResistor(tuple(map(_color_name, bands)), keyed=bool(key))


def _color_name(patch: Sight) -> str:
    """What anyone would call a colour. A metal is one that glints."""
    hue, saturation, value = colorsys.rgb_to_hsv(*patch.color_at(patch.center)[:3])
    metallic = not isinstance(patch.fill, Color)
    if saturation < 0.2:
        shade = "black" if value < 0.25 else "grey" if value < 0.9 else "white"
        return "silver" if metallic else shade
    hues = {"red": 0, "orange": 30, "yellow": 55, "green": 125, "blue": 225, "violet": 280}
    name = min(hues, key=lambda name: abs(signed(360 * hue - hues[name])))
    if name in ("orange", "yellow") and (metallic or value < 0.7):
        return "gold" if metallic else "brown"
    return name


def measure_bands(view: View, resistor: BandedResistor, within: str = "**") -> BandedResistor:
    """The colour of each band's pixels, which blur and the light may have changed."""
    plane, pixels = view.scene.plane, np.asarray(view.scene.image().convert("RGB")) / 255

    def color_at(x: float, y: float) -> Samples:
        star = [(x + dx, y + dy) for dx, dy in (polar(reach, 144 * i) for i in range(6))]
        return np.array([view.profile(*star, of=pixels[..., i]).mean() for i in range(3)])

    bands = plane.select(resistor.band("*", within))
    spots, reach = (
        [band.affine((0, 0)) for band in bands],
        14 * min(1, bands[0].affine.stretches[0]),
    )
    # The bare body before the last band shows the colour and the strength of the light.
    ((_, body),) = plane[f"{within}/resistor/body"].leaves()
    assert isinstance(body.fill, Color)
    light = color_at(*np.mean(spots[-2:], axis=0)) / body.fill[:3]
    known = {name: light * Color.of(code)[:3] for name, code in COLORS.items()}
    seen = (color_at(*spot) for spot in spots)
    names = (min(known, key=lambda name: math.dist(color, known[name])) for color in seen)
    try:
        return replace(resistor, bands=tuple(names))
    except ValueError as error:
        raise Unreadable(str(error)) from error


def _paint(name: str, x: float) -> Paint:
    """Gold and silver glint across the band, which tells them from yellow and grey."""
    color = Color.of(COLORS[name])
    if name in DIGITS:
        return color
    dark, light = color.mix("#000", 0.22), color.mix("#fff", 0.5)
    return LinearGradient((x - _BAND / 2, 0), (x + _BAND / 2, 0), (dark, light, color, dark, color))


@lru_cache(maxsize=32)
def _skin(waist: int, x0: int, x1: int, top: float = -1, bottom: float = 1) -> Path:
    """The body's side from x0 to x1, and between two shares of its radius."""

    def radius(x: float) -> float:
        cap, neck = max(0, 1 - (_END - abs(x)) / _CAP), min(1, max(0, (160 - abs(x)) / 56))
        return _RADIUS * math.sqrt(1 - cap**3) - waist * neck**2 * (3 - 2 * neck)

    # Points crowd at the caps, where the outline turns fastest.
    xs = [x0, *(x for x in range(x0 + 1, x1) if x % 8 == 0 or abs(x) > _END - 24), x1]
    upper = [(x, top * radius(x)) for x in xs]
    return Path.polygon(upper + [(x, bottom * radius(x)) for x in reversed(xs)])


def _shading(waist: int) -> Node:
    """A highlight and a shadow, which leave the colours along the axis as they are."""
    return Group(
        Shape(_skin(waist, 24 - _END, _END - 24, -0.76, -0.6), fill="#ffffff59"),
        Shape(_skin(waist, -_END, _END, 0.55), fill="#00000014"),
        Shape(_skin(waist, -_END, _END, 0.8), fill="#0000001c"),
    )


def _key(theme: Theme) -> Node:
    """A swatch of each colour that stands for a digit, over its name and that digit."""
    swatch, pen = Path.rect(-_BAND / 2 - 10, 0, _BAND + 20, 66, 4), Stroke(theme.palette.ink, 1.2)
    narrow = theme.pick("key.font", ["Roboto Condensed"])  # unless it is held out
    entries = (
        Group(
            Shape(swatch, fill=COLORS[name], stroke=pen).named("swatch"),
            theme.text(str(digit), 22, bold=True).translate(0, 96).named("digit"),
            theme.text(name, 14, font=narrow).translate(0, 130),
        )
        .translate((digit - 4.5) * 84, 6)
        .named(f"entry[{name}]")
        for digit, name in enumerate(DIGITS)
    )
    return Group(*entries)
