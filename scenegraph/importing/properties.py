"""The CSS properties that bear on the picture, and how each one's value is read."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, get_args

from scenegraph.importing import transforms, values
from scenegraph.importing.limits import SvgError, brief, unsupported
from scenegraph.importing.values import Invalid, Length, keyword, optional
from scenegraph.nodes.effects import BlendMode


class Refusal(NamedTuple):
    """Stands for a value that is not supported. It is an error once it applies to something."""

    message: str


class Deferred(NamedTuple):
    """A value that needs the parent's style: a CSS-wide keyword, or text that holds `var()`."""

    text: str


_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24}
_SIZES |= {"xx-large": 32, "xxx-large": 48}
_PAINT_ORDER = ("fill", "stroke", "markers")
_FONT = re.compile(
    r"((?:(?:[a-z-]++|[1-9]00)\s++)*?)([\d.]++[a-z%]++|(?:x*-)?(?:small|medium|large)r?(?:er)?)"
    r"(?:\s*+/\s*+\S++)?\s++(.+)",
    re.IGNORECASE | re.DOTALL,
)


def _font_size(text: str) -> Length:
    if (word := text.lower()) in ("larger", "smaller"):
        return Length(1.2 if word == "larger" else 1 / 1.2, "em")
    return Length(_SIZES[word]) if word in _SIZES else values.size(text)


def _font_weight(text: str) -> bool:
    """Whether it is bold."""
    if (word := text.lower()) in ("normal", "lighter", "bold", "bolder"):
        return word.startswith("bold")
    return values.number(text) >= 550


def _font_style(text: str) -> bool:
    """Whether it is italic."""
    return keyword("normal italic oblique")(text.partition(" ")[0]) != "normal"


def _dashes(text: str) -> tuple[Length, ...]:
    return () if text.lower() == "none" else tuple(map(values.size, values.words(text)))


def _miter_limit(text: str) -> float:
    if (limit := values.number(text)) < 1:
        raise Invalid
    return limit


def _paint_order(text: str) -> tuple[str, ...]:
    named = [] if text.lower() == "normal" else text.lower().split()
    if len(set(named) & set(_PAINT_ORDER)) != len(named):
        raise Invalid
    return (*named, *(part for part in _PAINT_ORDER if part not in named))


def _transform(text: str) -> str:
    transforms.transform(text, lambda length, _: length.value)
    return text


def _function_list(text: str) -> str | None:
    """Kept as text, for the module that knows the functions."""
    if text.lower() == "none":
        return None
    if "(" not in text and not text.endswith("-box"):
        raise Invalid
    return text


def _mask(text: str) -> str | None:
    if "gradient(" in text or (text.lower().startswith("url(") and len(values.words(text)) > 1):
        raise unsupported(f"the mask {brief(text)}")
    return optional(values.url)(text)


def _blend_mode(text: str) -> str:
    if text.startswith("plus-"):
        raise unsupported(f"the blend mode {brief(text)}")
    return keyword(" ".join(get_args(BlendMode)))(text)


def _vector_effect(text: str) -> str:
    if text.startswith(("non-scaling-size", "non-rotation", "fixed-position")):
        raise unsupported(f"the vector-effect {brief(text)}")
    return keyword("none non-scaling-stroke")(text)


def _spacing(text: str) -> Length:
    return values.ZERO if text.lower() == "normal" else values.length(text)


def _baseline_shift(text: str) -> Length:
    shifts = {"baseline": 0.0, "sub": -0.2, "super": 0.4}
    found = Length(shifts[text], "em") if text in shifts else values.length(text)
    return Length(found.value / 100, "em") if found.unit == "%" else found


def _decoration(text: str) -> tuple[str, ...]:
    parts = text.lower().split()
    if styles := {"wavy", "dotted", "dashed", "double"}.intersection(parts):
        raise unsupported(f"a {min(styles)} text-decoration")
    return tuple(line for line in ("underline", "overline", "line-through") if line in parts)


def _css_length(text: str) -> Length:
    """Unlike an attribute, it needs a unit."""
    if (found := values.length(text)).value and text[-1].isdigit():
        raise Invalid
    return found


def _path_data(text: str) -> str:
    if text.lower() != "none" and not text.lower().startswith("path("):
        raise Invalid
    return text[len("path(") : -1].strip(" \"'")


_rule = keyword("nonzero evenodd")
_space = keyword("auto srgb linearrgb")
_link = optional(values.url)
_baseline = keyword(
    "auto baseline alphabetic ideographic middle central mathematical hanging text-top text-bottom",
    **dict.fromkeys(("text-before-edge", "before-edge", "top"), "text-top"),
    **dict.fromkeys(("text-after-edge", "after-edge", "bottom"), "text-bottom"),
)
Parsers = dict[str, Callable[[str], Any]]

INHERITED: Parsers = {
    "clip-rule": _rule,
    "color": values.color,
    "color-interpolation": _space,
    "color-interpolation-filters": _space,
    "direction": keyword("ltr rtl"),
    "dominant-baseline": _baseline,
    "fill": values.paint,
    "fill-opacity": values.share,
    "fill-rule": _rule,
    "font-family": str,
    "font-kerning": keyword("auto normal none"),
    "font-size": _font_size,
    "font-style": _font_style,
    "font-weight": _font_weight,
    "image-rendering": keyword(
        "auto smooth optimizequality high-quality pixelated",
        **dict.fromkeys(("optimizespeed", "crisp-edges"), "pixelated"),
    ),
    "letter-spacing": _spacing,
    "marker-end": _link,
    "marker-mid": _link,
    "marker-start": _link,
    "paint-order": _paint_order,
    "stroke": values.paint,
    "stroke-dasharray": _dashes,
    "stroke-dashoffset": values.length,
    "stroke-linecap": keyword("butt round square"),
    "stroke-linejoin": keyword("miter round bevel miter-clip arcs"),
    "stroke-miterlimit": _miter_limit,
    "stroke-opacity": values.share,
    "stroke-width": values.size,
    "text-anchor": keyword("start middle end"),
    "text-transform": keyword("none uppercase lowercase capitalize"),
    "visibility": keyword("visible hidden", collapse="hidden"),
    "white-space": keyword(
        "normal pre",
        **dict.fromkeys(("nowrap", "pre-line"), "normal"),
        **dict.fromkeys(("pre-wrap", "break-spaces"), "pre"),
    ),
    "word-spacing": _spacing,
}
_NOT_INHERITED: Parsers = {
    "alignment-baseline": _baseline,
    "baseline-shift": _baseline_shift,
    "clip-path": _function_list,
    "display": str.lower,
    "filter": _function_list,
    "flood-color": values.color,
    "flood-opacity": values.share,
    "inline-size": optional(values.size, "auto"),
    "mask": _mask,
    "mask-type": keyword("luminance alpha"),
    "opacity": values.share,
    "overflow": keyword("visible hidden", auto="visible", scroll="hidden", clip="hidden"),
    "shape-inside": _function_list,
    "stop-color": values.color,
    "stop-opacity": values.share,
    "text-decoration": _decoration,
    "transform-origin": transforms.position,
    "vector-effect": _vector_effect,
}
GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_ONLY_IN_CSS: Parsers = {
    "background-color": values.color,
    "d": _path_data,
    "isolation": keyword("auto isolate"),
    "mask-mode": keyword("match-source luminance alpha"),
    "mix-blend-mode": _blend_mode,
    "transform": _transform,
    "transform-box": keyword(
        "view-box fill-box stroke-box", **{"content-box": "fill-box", "border-box": "stroke-box"}
    ),
    **dict.fromkeys(GEOMETRY, _css_length),
}
PARSERS = INHERITED | _NOT_INHERITED | _ONLY_IN_CSS

# Properties that are refused, unless they have one of these values, which change nothing.
REFUSED_IN_TEXT = {
    "font-feature-settings": "normal",
    "font-size-adjust": "none",
    "font-variant": "normal none no-common-ligatures",
    "font-variant-caps": "normal",
    "font-variant-east-asian": "normal",
    "font-variant-numeric": "normal lining-nums",
    "font-variant-position": "normal",
    "font-variation-settings": "normal",
    "glyph-orientation-horizontal": "0 0deg",
    "text-decoration-style": "solid",
    "text-shadow": "none",
    "unicode-bidi": "normal embed isolate plaintext",
    "writing-mode": "horizontal-tb lr lr-tb rl rl-tb",
}
_REFUSED = REFUSED_IN_TEXT | {"clip": "auto", "zoom": "1 normal 100%"}
_REFUSED |= dict.fromkeys(("animation", "animation-name", "backdrop-filter", "offset-path"), "none")
_REFUSED |= dict.fromkeys(
    ("background-image", "perspective", "rotate", "scale", "translate"), "none"
)
_ALIASES = {"mask-image": "mask", "text-decoration-line": "text-decoration"}

ATTRIBUTES = {*INHERITED, *_NOT_INHERITED, *REFUSED_IN_TEXT, "clip"}


def declarations(name: str, text: str) -> Iterator[tuple[str, Any]]:
    """The properties that a declaration sets, with their values. An invalid one sets none."""
    name, text = _ALIASES.get(name, name), text.strip()
    word = text.lower()
    if name.startswith("--"):
        yield name, text
    elif name in _REFUSED:
        harmless = word in (*_REFUSED[name].split(), "", "inherit", "initial", "unset")
        yield name, None if harmless else Refusal(str(unsupported(f"{name}: {brief(text)}")))
    elif name in ("marker", "font", "background"):
        for longhand, part in _longhands(name, text):
            yield from declarations(longhand, part)
    elif name not in PARSERS or not text:
        return
    elif word in ("inherit", "initial", "unset", "revert") or "var(" in word:
        yield name, Deferred(text)
    else:
        try:
            yield name, PARSERS[name](text)
        except Invalid:
            return
        except SvgError as error:
            yield name, Refusal(str(error))


def _longhands(name: str, text: str) -> list[tuple[str, str]]:
    if name == "marker":
        return [(f"marker-{where}", text) for where in ("start", "mid", "end")]
    if name == "background":
        is_picture = "url(" in text or "gradient(" in text
        return [("background-image" if is_picture else "background-color", text)]
    if not (found := _FONT.fullmatch(text[:1024])):
        return []
    modifiers = ["normal", *found[1].split()]
    return [
        *((longhand, word) for word in modifiers for longhand in ("font-style", "font-weight")),
        ("font-variant", "small-caps" if "small-caps" in modifiers else "normal"),
        ("font-size", found[2]),
        ("font-family", found[3]),
    ]
