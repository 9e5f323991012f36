"""The colours and lettering of instruments' faces."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Shape
from scenes.instruments.branding import maker
from scenes.instruments.repertoires import Repertoire
from scenes.instruments.wear import YELLOWING
from scenes.parts.markings import Lettering
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Exact
from scenes.style.theme import Theme

# Paper; ink; a second ink, which also reads on the paper; and the colours of pointers.
_FACES = {
    "white": "#fbfbf8 #15171a #b3201c #15171a #c11f1a",
    "cream": "#f4ecd6 #231d14 #a0241b #1b1a1f #1d2c58",
    "silver": "#e0e3e6 #121417 #17458f #121417 #b01c17",
    "yellow": "#f7dc55 #17150d #8f1712 #17150d #a31610",
    "black": "#15171a #f6f6f2 #ffb054 #f6f6f2 #ff6a38",
    "cockpit": "#121315 #f6f6f2 #ffd98a #f6f6f2 #eef3d2",
    "navy": "#13233f #f3f6fb #8fd4ff #f3f6fb #ff8a50",
    "ivory": "#f9f5e8 #1b1812 #1a3f86 #1b1812 #b41b16 #1d2c58",
    "ice": "#eef3f6 #10233f #a31c18 #14171b #c11f1a #153f8c",
    "parchment": "#ecdfbd #21180e #8a1c14 #17151a #1b2a55",
    "champagne": "#eadcab #1c160a #7c1812 #17151a #1b2a55",
    "pewter": "#d9dcdf #0e1013 #901713 #0e1013 #143a80",
    "lemon": "#f7ee96 #15140c #123a80 #15140c #ab1812",
    "charcoal": "#25282c #f1f1ec #9fdc8f #ff7a3d #ffd23f #f1f1ec",
    "jet": "#0c0c0e #f3ead0 #ff8f7a #ff5a45 #f3ead0",
    "radium": "#151412 #f1e6bd #f1c27a #f1e6bd",
    "forest": "#122d25 #f2f3e8 #f1d27a #f2f3e8 #ff9a5a",
    "oxblood": "#361114 #f7efe2 #f5cf8a #f7efe2 #ff8a50",
}
KINDRED_FACES = {
    "white": ("white", "ivory", "ice"),
    "cream": ("parchment", "champagne"),
    "silver": ("pewter",),
    "yellow": ("lemon",),
    "black": ("charcoal", "jet"),
    "cockpit": ("radium",),
    "navy": ("forest", "oxblood"),
}
LIGHT, DARK = ("white", "white", "cream", "silver"), ("black", "black", "navy")
PLAIN = ("Inter", "Roboto Condensed", "B612", "DejaVu Sans", "League Spartan")
OLD = ("STIX", "Roboto Slab", "CMU Serif", "League Spartan")
_HAS_BOLD = {"Inter", "Roboto Condensed", "B612", "League Spartan", "STIX", "Roboto Slab"}
_THIN = {"Jura", "Quicksand"}  # unless they are bold


class Face(NamedTuple):
    paper: Color
    lettering: Lettering
    second: Lettering  # in the second ink
    pointer: Color
    maker: str
    wear: str = "new"
    tint: str = "plain"
    trim: str = "none"

    @property
    def ink(self) -> Color:
        return self.lettering.ink

    @property
    def index_ink(self) -> str:
        """The colour of a fixed line over it."""
        return "#d41f17" if self.paper.luminance > 0.3 else "#ff8a50"


def lettering(theme: Theme, ink: Color | str, fonts: Sequence[str] = PLAIN) -> Lettering:
    font = theme.pick("instrument.font", fonts)
    bold = theme.pick("instrument.bold", (False, True)) and font in _HAS_BOLD
    return Lettering(font, Color.of(ink), bold or font in _THIN, theme.compact)


def face(
    theme: Theme,
    colors: Sequence[str] = LIGHT,
    fonts: Sequence[str] = PLAIN,
    parts: Repertoire | None = None,
) -> Face:
    """The theme's choice among some of `_FACES` and some fonts; with `parts`, of its finish too."""
    paper, ink, second, *pointers = map(
        Color.of, _FACES[theme.pick("instrument.face", colors)].split()
    )
    font = lettering(theme, ink, fonts)
    pointer = Color.of(theme.pick("instrument.pointer", [color.hex for color in pointers]))
    if not parts:
        return Face(paper, font, font.inked(second), pointer, maker(theme))
    wear = theme.pick("instrument.wear", parts.wear)
    tint = theme.pick("instrument.tint", ("plain",) * (2 + len(parts.tints)) + parts.tints)
    trim = theme.pick("instrument.trim_of_face", ("none", "none", *parts.trims))
    paper = paper.mix("#d8c08a", YELLOWING[wear] * (1 if paper.luminance > 0.3 else 0.1))
    second = legible(second, paper, 7)
    return Face(paper, font, font.inked(second), pointer, maker(theme), wear, tint, trim)


def legible(ink: Color, paper: Color, contrast: float) -> Color:
    """An ink, made as much darker or lighter as it takes to reach a contrast, if anything will."""
    end = "#000" if ink.luminance < paper.luminance else "#fff"
    shades = [ink.mix(end, tenths / 10) for tenths in range(10)]
    return next((shade for shade in shades if shade.contrast(paper) >= contrast), shades[-1])


def target_band(
    scale: Scale, ends: tuple[Exact, Exact], inks: Face, near: float, far: float
) -> Node:
    """A strip named "band", in a green so far from the paper's shade that it shows in grey too."""
    green = "#5fdc86" if inks.paper.luminance < 0.2 else "#136b32"
    arc, (low, high) = scale.track, map(scale.share, ends)
    assert isinstance(arc, Arc)
    angles = arc.start + arc.sweep * low, arc.sweep * (high - low)
    strip = Path.sector(arc.radius + far, *angles, arc.center, inner=arc.radius + near)
    probe = arc.frame((low + high) / 2)((0, -(near + far) / 2))
    return Shape(strip, fill=green).anchored(probe=probe).named("band")


@lru_cache(maxsize=256)
def arched(words: str, style: Lettering, height: float, radius: float, angle: float = -90) -> Group:
    """Words round the origin, centred on a direction. With a negative radius they face inwards."""
    letters = [style(letter, height) for letter in words.replace(" ", "I")]
    widths = [(text.reach.width if text.reach else 0) + 0.24 * height for text in letters]
    along, placed = -sum(widths) / 2, []
    for letter, text, width in zip(words, letters, widths, strict=True):
        turn = angle + math.copysign(90, radius) + math.degrees((along + width / 2) / radius)
        if letter != " ":
            placed.append(text.translate(0, -radius).rotate(turn))
        along += width
    return Group(*placed)
