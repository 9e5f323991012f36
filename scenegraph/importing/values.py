"""The small grammars of attributes and properties: numbers, lengths, colours and links."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from scenegraph.geometry.paint import Color
from scenegraph.geometry.pen import NUMBER
from scenegraph.importing.limits import SvgError, brief, unsupported

T = TypeVar("T")

_QUANTITY = re.compile(rf"\s*+({NUMBER})([a-zA-Z]*+|%)\s*+")
_NUMBER = re.compile(NUMBER)
_LEADING_NUMBERS = re.compile(rf"(?:\s*+,?+\s*+{NUMBER})*+")
PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?")  # as most numbers are, and quick to read
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_URL = re.compile(r"""url\(\s*+(?:"([^"]*+)"|'([^']*+)'|([^"'()\s]*+))\s*+\)""", re.IGNORECASE)
_FUNCTION = re.compile(r"[\s,]*+([a-zA-Z][\w-]*+)\s*+\(((?:[^()]++|\([^()]*+\))*+)\)")
_WORD = re.compile(r"(?:[^\s,()]++|\([^()]*+\))++")
_MATHS = re.compile(r"\b(calc|min|max|clamp|env)\(")

_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_PIXELS |= {"pt": 4 / 3, "pc": 16}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "ic": 1}
_RELATIVE = ("%", "rem", "vw", "vh", "vmin", "vmax")
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}


class Invalid(Exception):
    """A value that is against the grammar, and so is to be ignored."""


class Length(NamedTuple):
    """Absolute units become pixels, whose `unit` is empty."""

    value: float
    unit: str = ""


class Link(NamedTuple):
    """A paint that is defined elsewhere, and the one to use if that fails."""

    target: str
    fallback: Color | str = "none"


ZERO, HALF, WHOLE = Length(0), Length(50, "%"), Length(100, "%")


def _quantity(text: str) -> tuple[float, str]:
    if not (found := _QUANTITY.fullmatch(text)):
        if maths := _MATHS.search(text):
            raise unsupported(f"{maths[1]}()")
        raise Invalid
    if not math.isfinite(value := float(found[1])):
        raise SvgError(f"the number {brief(text)} is too large")
    return value, found[2].lower()


def number(text: str) -> float:
    value, unit = _quantity(text)
    if unit:
        raise Invalid
    return value


def numbers(text: str) -> list[float]:
    """Those before the first fault."""
    valid = _LEADING_NUMBERS.match(text)
    return [*map(float, _NUMBER.findall(text, 0, valid.end() if valid else 0))]


def share(text: str) -> float:
    """A number or a percentage, held between 0 and 1."""
    value, unit = _quantity(text)
    if unit not in ("", "%"):
        raise Invalid
    return min(1.0, max(0.0, value / 100 if unit else value))


def angle(text: str) -> float:
    value, unit = _quantity(text)
    if unit not in _DEGREES:
        raise Invalid
    return value * _DEGREES[unit]


def length(text: str) -> Length:
    if PLAIN.fullmatch(text):
        return Length(float(text))
    value, unit = _quantity(text)
    if unit in _PIXELS:
        return Length(value * _PIXELS[unit])
    if unit in _EMS:
        return Length(value * _EMS[unit], "em")
    if unit in ("cap", "lh", "rlh", "vi", "vb"):
        raise unsupported(f"the unit {unit}")
    if unit not in _RELATIVE:
        raise Invalid
    return Length(value, unit)


def size(text: str) -> Length:
    """A length that is not negative."""
    if (found := length(text)).value < 0:
        raise Invalid
    return found


def words(text: str) -> list[str]:
    """Split at spaces and commas, but not within brackets."""
    return _WORD.findall(text)


def lengths(text: str) -> tuple[Length, ...]:
    return tuple(map(length, words(text)))


def functions(text: str) -> list[tuple[str, str]]:
    """The name and the arguments of each in a list such as `blur(2px) opacity(0.5)`."""
    calls, position = [], 0
    while found := _FUNCTION.match(text, position):
        calls.append((found[1].lower(), found[2]))
        position = found.end()
    if text[position:].strip():
        raise Invalid
    return calls


def keyword(choices: str, **aliases: str) -> Callable[[str], str]:
    known = {choice: choice for choice in choices.split()} | aliases

    def parse(text: str) -> str:
        if (word := text.strip().lower()) not in known:
            raise Invalid
        return known[word]

    return parse


def optional(parse: Callable[[str], T], absent: str = "none") -> Callable[[str], T | None]:
    return lambda text: None if text.strip().lower() == absent else parse(text)


def _split_url(text: str) -> tuple[str, str]:
    if not (found := _URL.match(text.strip())):
        raise Invalid
    return (found[1] or found[2] or found[3] or "").strip(), text.strip()[found.end() :].strip()


def url(text: str) -> str:
    target, rest = _split_url(text)
    if rest:
        raise Invalid
    return target


def color(text: str) -> Color | str:
    """A colour, or "currentcolor"."""
    text = text.partition("icc-color(")[0].strip()  # what stands before it is the same in sRGB
    if not _HEX.fullmatch(text):
        return _css_color(text[:256])
    red, green, blue = bytes.fromhex(text[1:])
    return Color(red / 255, green / 255, blue / 255)


@lru_cache(maxsize=512)
def _css_color(text: str) -> Color | str:
    from tinycss2.color4 import parse_color

    if text.lower().startswith("light-dark("):
        return color((words(text[len("light-dark(") : -1]) or [""])[0])
    try:
        found = parse_color(text)
    except (ValueError, AttributeError):  # as from an empty color()
        raise Invalid from None
    if isinstance(found, str):
        return found
    if found is None and not re.search(r"\b(color-mix|device-cmyk|calc)\(|\(\s*from ", text):
        raise Invalid
    if found is None or found.space not in ("srgb", "hsl", "hwb"):
        raise unsupported(f"the colour {brief(text)}")
    if found.space == "hsl":
        hue, *others = (value or 0 for value in found.coordinates)
        found.coordinates = (hue, *(min(100, max(0, value)) for value in others))
    return Color(*(min(1.0, max(0.0, channel or 0)) for channel in found.to("srgb")))


def paint(text: str) -> Color | Link | str:
    """A colour, a link, "none", "currentcolor", "context-fill" or "context-stroke"."""
    word = text.strip().lower()
    if word in ("none", "context-fill", "context-stroke"):
        return word
    if not word.startswith("url("):
        return color(text)
    target, rest = _split_url(text)
    return Link(target) if rest.lower() in ("", "none") else Link(target, color(rest))


def from_linear(channel: float) -> float:
    """A channel of linear light as one of sRGB."""
    return 12.92 * channel if channel <= 0.0031308 else 1.055 * channel ** (1 / 2.4) - 0.055
