"""Puts a short text in one plain spelling: no Markdown, and only the LaTeX that means something."""

import re
import unicodedata
from functools import lru_cache

_SIGNS = {
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad", "\\"), " "),
    **dict.fromkeys(("!", "(", ")", "[", "]", "$", "left", "right", "displaystyle", "bf"), ""),
    **dict.fromkeys(("dfrac", "tfrac", "cfrac"), "\\frac"),
    "%": "%",
    "&": "&",
    "{": "\\{",
    "}": "\\}",
    "pi": "π",
    "sqrt": "√",
    "pm": "±",
    "approx": "≈",
    "times": "×",
    "cdot": "·",
    "div": "÷",
    "degree": "°",
    "Omega": "Ω",
    "mu": "µ",
    "emptyset": "∅",
    "varnothing": "∅",
    "neg": "¬",
    "lnot": "¬",
    "land": "∧",
    "wedge": "∧",
    "lor": "∨",
    "vee": "∨",
    "oplus": "⊕",
    "mid": "|",
}
_COMMAND = re.compile(r"\\([A-Za-z]++|.)")
_STYLE = re.compile(r"(?:text|math)(?:bf|rm|it|tt|sf|normal)?|boxed|fbox|mbox|operatorname|rm")
_RAISED_MARK = re.compile(r"\^ ?(?:\{ ?\\(circ|prime) ?\}|\\(circ|prime)\b)")
_SUPERSCRIPT = re.compile("[⁻⁺]?[²³¹⁰⁴-⁹]++")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_TYPOGRAPHY = str.maketrans("−–⁄∕“”‘’′⋅∙", "--//\"\"'''··", "\u200b\ufeff\ufe0f")
_WORDS = re.compile(r"(?<![A-Za-z\\])(?:pi|sqrt|cbrt)(?![A-Za-z])")
_SPELLED = {"pi": "π", "sqrt": "√", "cbrt": "∛"}
_POWER = re.compile(r"(?<=[0-9)π])\*\*(?=-?[0-9]|\([-0-9])")
_EMPHASIS = re.compile(
    r"(?P<times>(?<=[0-9)}π]) ?\* ?(?=[-0-9(√π\\]))"
    r"|</?(?:b|i|em|strong|code|p)>|~~[^~\n]{1,60}+~~|\*++|__+|[`$]"
)
_BRACE = re.compile(r"\\?[{}]")
_TAKES_ARGUMENT = re.compile(r"(?:\\[A-Za-z]+|\\frac ?\w|[√^_]|√\[\d+\]) ?\Z")
# A tilde is a space in LaTeX and "about" before a number, but negates a letter.
_SPACING = re.compile(r"[^\S\n]{2,}|[^\S\n ]|(?<=\w) ?~ ?(?=[a-z])|(?<=[0-9]) ?~| ?~ ?(?=[-0-9])")
_NOT_PLAIN = re.compile(r"[^ A-Za-z0-9.,;:!?()'\"%/=+\n-]|  |pi|[qb]rt")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    r"""What is left of mathematics is written with √, π, ×, ^, \frac and braces round arguments."""
    if not _NOT_PLAIN.search(text):
        return text.strip()
    if not text.isascii():  # normalising alone would turn 5² into 52, and 2½ into 21/2
        text = _SUPERSCRIPT.sub(r"^{\g<0>}", text.replace("º", "°").replace("˚", "°"))
        text = _VULGAR.sub(_as_fraction, text)
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    if "\\" in text:
        text = _RAISED_MARK.sub(lambda mark: "°" if "circ" in mark[0] else "'", text)
        text = _COMMAND.sub(_command, text)
    text = _WORDS.sub(lambda word: _SPELLED[word[0]], text)
    text = _EMPHASIS.sub(lambda mark: "×" if mark["times"] else "", _POWER.sub("^", text))
    return _SPACING.sub(" ", _without_groups(text) if "{" in text or "}" in text else text).strip()


def _as_fraction(vulgar: re.Match[str]) -> str:
    return "\\frac{{{}}}{{{}}}".format(*unicodedata.normalize("NFKC", vulgar[0]).split("⁄"))


def _command(command: re.Match[str]) -> str:
    return "" if _STYLE.fullmatch(command[1]) else _SIGNS.get(command[1], command[0])


def _without_groups(text: str) -> str:
    """Braces stay only round an argument, or a group that is raised to a power."""
    opened: list[tuple[int, bool]] = []  # each open brace's place among the parts, and if it stays
    parts: list[str] = []
    at, closed_argument = 0, False
    for brace in _BRACE.finditer(text):
        between, at = text[at : brace.start()], brace.end()
        parts.append(between)
        if brace[0].endswith("{"):
            second = closed_argument and not between.strip()
            stays = brace[0] == "{" and bool(second or _TAKES_ARGUMENT.search(between[-16:]))
            opened.append((len(parts), stays))
            parts.append("{" if stays else "")
            closed_argument = False
        elif opened:
            place, closed_argument = opened.pop()
            if text.startswith("^", at) and any(map(str.isdigit, parts[place + 1])):
                parts[place], closed_argument = "{", True
            parts.append("}" if closed_argument else "")
    return "".join(parts) + text[at:]
