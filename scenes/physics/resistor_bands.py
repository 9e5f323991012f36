"""A resistor with a colour code, and a key to the code."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from scenegraph import Box, Color, Group, LinearGradient, Node, Paint, Path, Shape, Stroke, polar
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

_BODIES = {"beige": "#e6d0a6", "sky": "#8fcbe8", "sage": "#b4d6bd"}
_END, _LEAD = 255, 380  # px from the middle to an end of the body, and to that of a lead
_RADIUS, _CAP, _BAND = 92, 50, 36  # px; a cap is the rounded end of the body
_WAISTS = {"waisted": 17, "barrel": 0, "flat": 9}  # px by which the body's middle is thinner


@dataclass(frozen=True)
class BandedResistor:
    """`bands` are in reading order, which runs along `angle`. `keyed` adds a key to the code."""

    bands: tuple[str, ...]
    angle: float = 0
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
    def band(index: int | str = "*") -> str:
        return f"**/resistor/band[{index}]"

    @property
    def ohms(self) -> Fraction:
        digits = "".join(str(DIGITS.index(name)) for name in self.bands[:-2])
        return int(digits) * Fraction(10) ** POWERS[self.bands[-2]]

    def draw(self, theme: Theme) -> Node:
        page, design = theme.palette, theme.pick("bands.design", list(_WAISTS))
        waist, half = _WAISTS[design], _BAND // 2
        outline = _skin(waist, -_END, _END)
        body = Color.of(_BODIES[theme.pick("bands.body", list(_BODIES))])
        edge, steel = Stroke("#2a2622", 1.2), theme.material("bands.leads", ("steel", "satin"))
        lead = Path.rect(-_LEAD, -8, 2 * _LEAD, 16, 5)
        # The tolerance band stands apart, by a gap at least three times as wide as the others.
        pitch = 72 if len(self.bands) == 4 else 62
        xs = [*(-182 + pitch * i for i in range(len(self.bands) - 1)), 182]
        bands = (
            Group(
                Shape(
                    _skin(waist, x - half, x + half), fill=_paint(name, x), stroke=edge
                ).translate(-x)
            )
            .translate(x)
            .named(f"band[{i}]")
            for i, (name, x) in enumerate(zip(self.bands, xs, strict=True))
        )
        light = (
            ()
            if design == "flat"
            else (_shading(waist).scale(1, 1 if abs(self.angle) <= 90 else -1),)
        )
        part = Group(
            Shape(lead, fill=steel.turned((0, -8), (0, 8)), stroke=edge),
            Shape(outline, fill=body).named("body"),
            *bands,
            *light,
            Shape(outline, stroke=Stroke(edge.paint, theme.line_width, join="round")),
        ).rotate(self.angle)
        cos, sin = map(abs, polar(1, self.angle))
        tall = round(max(_LEAD * sin + 30, _END * sin + 160 * cos))
        frame = Box(-450, -tall, 450, tall + 190 * self.keyed)
        key = [_key(theme).translate(0, tall).named("key")] if self.keyed else []
        panel = Shape(Path.rect(*frame[:2], frame.width, frame.height, 10), fill=page.surface)
        return Group(panel, part, *key, frame=frame).named("resistor")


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
