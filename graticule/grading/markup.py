"""Removes what is not the reply proper: thinking, and Markdown or LaTeX around a value."""

import re
import unicodedata
from functools import lru_cache

_NAMES = r"(?:think|thinking|thought|thoughts|reasoning|analysis|scratchpad|seed:think)"
_THINKING = re.compile(  # starting with one set of characters lets the search skip ahead
    rf"[<\[◁](?i:(?P<open>{_NAMES}(?:\s[^<>]{{0,80}})?[>▷]|think\]|\|begin_of_thought\|>"
    r"|\|channel\|>analysis)"
    rf"|/{_NAMES}\s?[>▷]|/think\]|\|end_of_thought\|>|\|channel\|>final<\|message\|>)"
)
_END_TOKEN = re.compile(
    r"<(?:\|(?:im_end|endoftext|eot_id|end|return)\||/s|end_of_(?:turn|utterance))>"
)
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(r"\\[dt]?frac\{([0-9]{1,9})\}\{([0-9]{1,9})\}")
_DEGREES = re.compile(r"\^\{?\\circ\}?|\\degree|º|˚")
_DECORATION = re.compile(
    r"\\(?:text|math)(?:bf|rm|it|tt|sf)?\b|\\(?:boxed|fbox|displaystyle|left|right)\b|\\[()\[\]!]"
    r"|</?(?:b|i|em|strong|code|p)>|~~[^~\n]{1,60}~~"
    r"|\*\*+|(?<![0-9] )(?<![0-9])\*|\*(?! ?[0-9])|__+|[`${}\u200b\ufeff]"
)
_SPELLED = {
    "\\%": "%",
    "\\pm": "±",
    "\\approx": "≈",
    "\\times": "×",
    "\\Omega": "Ω",
    "\\mu": "µ",
    "\\,": " ",
    "\\;": " ",
    "\\ ": " ",
    "\\neg": "¬",
    "\\lnot": "¬",
    "\\land": "∧",
    "\\wedge": "∧",
    "\\lor": "∨",
    "\\vee": "∨",
    "\\oplus": "⊕",
    "\\cdot": "·",
    "\\&": "&",
    "\\mid": "|",
    "^\\prime": "'",
    "^{\\prime}": "'",
    "\\quad": " ",
}
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "“": '"', "”": '"', "‘": "'", "’": "'", "′": "'"}
)
# A tilde is a space in LaTeX and "about" before a number, but negates a letter.
_SPACING = re.compile(r"[^\S\n]{2,}|[^\S\n ]|(?<=\w)~| ?~ ?(?=[-0-9])")


def without_thinking(reply: str) -> str | None:
    """The reply outside its thinking, or None when it ends while still thinking."""
    kept: list[str] = []
    at, thinking = 0, False
    for tag in _THINKING.finditer(reply):
        if not tag["open"]:
            if not thinking:  # the prompt opened it, so all before was thinking
                kept.clear()
            at, thinking = tag.end(), False
        elif not thinking:
            kept.append(reply[at : tag.start()])
            thinking = True
    return None if thinking else _END_TOKEN.sub("", "\n".join([*kept, reply[at:]])).strip()


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """A short text without emphasis, maths delimiters or typographic variants."""
    if "\\" in text or not text.isascii():
        text = _DEGREES.sub("°", _FRACTION.sub(r" \1/\2", _VULGAR.sub(r" \g<0>", text)))
        for command, sign in _SPELLED.items():
            text = text.replace(command, sign)
        # Normalising would turn 5² into 52.
        text = re.sub("(?<=[0-9])(?=[²³¹⁰-⁹₀-₉])", "^", text)
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return _SPACING.sub(" ", _DECORATION.sub("", text)).strip()
