"""Chooses a bundled or added font for a `font-family` list. No system font is ever used."""

import re
from functools import lru_cache
from typing import NamedTuple

from scenegraph.importing.style import Style
from scenegraph.text.typeface import DEFAULT_FAMILY, font_families

# The first of these that is found in a family's name picks the font that stands in for it.
_STAND_INS = (
    (re.compile("mono(?!type)|courier|consol|menlo|monaco|(?<!uni)code"), "JetBrains Mono"),
    (re.compile("narrow|condensed"), "Roboto Condensed"),
    (re.compile("verdana|vera"), "DejaVu Sans"),
    (re.compile("comic|cursive"), "Comic Neue"),
    (re.compile("sans|arial|helvetica|systemui"), DEFAULT_FAMILY),
    (re.compile("garamond"), "EB Garamond"),
    (re.compile("slab"), "Roboto Slab"),
    (re.compile(r"computermodern|latinmodern|^cm[a-z]+\d"), "CMU Serif"),
    (re.compile("serif|times|georgia|cambria|palatino|minion|baskerville|stix|math"), "STIX"),
)
_POSTSCRIPT_STYLE = re.compile(r"-(regular|roman|(?:semi|extra)?bold|black|it|obl)\w*$")


class Font(NamedTuple):
    family: str
    size: float
    bold: bool
    italic: bool


def font_of(style: Style) -> Font:
    family, suffix = _family(style.font_family[:1024], tuple(font_families()))
    bold = style.font_weight or "bold" in suffix or "black" in suffix
    italic = style.font_style or "it" in suffix or "obl" in suffix
    if family == "DejaVu Sans" and (bold or italic):  # matplotlib's font, bundled in one face
        family = DEFAULT_FAMILY
    size = style.font_size if style.font_size > 1e-6 else 0  # Cairo fails on what is far smaller
    return Font(family, size, bold, italic)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@lru_cache(maxsize=256)
def _family(wanted: str, available: tuple[str, ...]) -> tuple[str, str]:
    """A family, and the style that a PostScript name such as Arial-BoldMT ends with."""
    names = [name.strip(" \t\n\"'") for name in wanted.lower().split(",")]
    suffix = found[0] if (found := _POSTSCRIPT_STYLE.search(names[0])) else ""
    known = {_key(family): family for family in available}
    for name in names:
        if family := known.get(_key(name)) or known.get(_key(_POSTSCRIPT_STYLE.sub("", name))):
            return family, suffix
    stand_ins = (font for name in names for hint, font in _STAND_INS if hint.search(_key(name)))
    return next(stand_ins, DEFAULT_FAMILY), suffix
