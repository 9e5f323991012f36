"""The colours, lettering and makers' names of instruments' faces."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Shape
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
}
LIGHT, DARK = ("white", "white", "cream", "silver"), ("black", "black", "navy")
PLAIN = ("Inter", "Roboto Condensed", "B612", "DejaVu Sans", "League Spartan")
OLD = ("STIX", "Roboto Slab", "CMU Serif", "League Spartan")
MAKERS = ("VELMORA", "KORDANEX", "HALBRIX", "TESSVIK", "ORLUMA", "BRENTIQ", "SOLVARRA", "NORDVEX")
_HAS_BOLD = {"Inter", "Roboto Condensed", "B612", "League Spartan", "STIX", "Roboto Slab", "Jura"}


class Face(NamedTuple):
    paper: Color
    lettering: Lettering
    second: Lettering  # in the second ink
    pointer: Color
    maker: str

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
    return Lettering(font, Color.of(ink), bold, theme.compact)


def maker(theme: Theme) -> str:
    """An invented maker's name."""
    return theme.pick("instrument.maker", MAKERS)


def face(theme: Theme, colors: Sequence[str] = LIGHT, fonts: Sequence[str] = PLAIN) -> Face:
    """The theme's choice among some of `_FACES`, and some fonts."""
    paper, ink, second, *pointers = _FACES[theme.pick("instrument.face", colors)].split()
    font = lettering(theme, ink, fonts)
    pointer = Color.of(theme.pick("instrument.pointer", pointers))
    return Face(Color.of(paper), font, font.inked(second), pointer, maker(theme))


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
