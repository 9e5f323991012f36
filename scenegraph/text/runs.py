"""Gives each character of a paragraph a face, a script and a direction, and finds its words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from scenegraph.text import bidi
from scenegraph.text.typeface import FALLBACKS, Face, face_for

Direction = Literal["auto", "ltr", "rtl"]

# Latin, Greek, Cyrillic and symbols, without marks or controls: they need no analysis.
_PLAIN = re.compile("[\0-\u02ff\u0370-\u0482\u1e00-\u200a\u2010-\u2027\u2030-\u205f\u2100-\u2bff]*")
_PLAIN_SCRIPTS = {"Latn", "Grek", "Cyrl"}
_SHARED_SCRIPTS = {"Zyyy", "Zinh", "Zzzz"}  # digits, punctuation and marks
_EAST_ASIAN_SCRIPTS = {"Hani", "Hira", "Kana", "Bopo", "Hang"}
# Joiners, direction controls and variation selectors, which steer shaping and need no glyph.
_UNSEEN = re.compile(
    "[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)
_WORD = re.compile(r"[^ ]+?(?:(?<=\w-)(?=\w)|(?= )|$)")  # a line may also break after a hyphen


class Run(NamedTuple):
    """What characters must share to be shaped together."""

    face: Face
    script: str | None = None  # None for Latin, Greek and Cyrillic, which are shaped alike
    level: int = 0  # odd where text runs from right to left


def runs(text: str, face: Face, added: tuple[Face, ...], direction: Direction) -> list[Run]:
    """One for each character."""
    if direction != "rtl" and _PLAIN.fullmatch(text):
        return [_plain_run(char, face, added) for char in text]
    from fontTools.unicodedata import script

    levels = bidi.levels(text, {"auto": None, "ltr": 0, "rtl": 1}[direction])
    stated = [script(char) for char in text]
    scripts = [*_resolved(stated, levels)]
    # One face for all that a script lacks, so that letters join and a line keeps one look.
    lacking: dict[str, set[str]] = defaultdict(set)
    for char, name in zip(text, stated, strict=True):
        if name not in _SHARED_SCRIPTS | _PLAIN_SCRIPTS and not face.has(char):
            lacking[_writing_system(name)].add(char)
    spares = (*FALLBACKS, *added)
    whole = {
        name: next(([spare] for spare in spares if all(map(spare.has, chars))), [])
        for name, chars in lacking.items()
    }
    faces: list[Face] = []
    for cluster in _clusters(text):
        likely = face, *whole.get(_writing_system(scripts[len(faces)]), ())
        seen = _UNSEEN.sub("", cluster)
        found = next((each for each in (*likely, *spares) if all(map(each.has, seen))), None)
        for char in cluster:
            faces.append(found or (face_for(char, face, added) if char in seen else face))
    return [
        Run(source, None if name in _PLAIN_SCRIPTS else name, level)
        for source, name, level in zip(faces, scripts, levels, strict=True)
    ]


@lru_cache(maxsize=4096)
def _plain_run(char: str, face: Face, added: tuple[Face, ...]) -> Run:
    return Run(face_for(char, face, added))


def _writing_system(script: str) -> str:
    return "Hani" if script in _EAST_ASIAN_SCRIPTS else script


def _resolved(scripts: list[str], levels: list[int]) -> Iterator[str]:
    """A shared character takes the script of the letters before it, or else after it."""
    for _, pairs in groupby(zip(levels, scripts, strict=True), lambda pair: pair[0]):
        names = [name for _, name in pairs]
        current = next((name for name in names if name not in _SHARED_SCRIPTS), "Latn")
        for name in names:
            yield (current := current if name in _SHARED_SCRIPTS else name)


def _clusters(text: str) -> list[str]:
    """Each character with the marks and joiners after it, which one face should draw."""
    starts = [
        i
        for i, char in enumerate(text)
        if not (i and (unicodedata.category(char)[0] == "M" or _UNSEEN.match(char)))
    ]
    return [text[start:end] for start, end in pairwise((*starts, len(text)))]


def words(text: str) -> list[tuple[int, int]]:
    """The spans that a line may not break within, less the spaces between them."""
    spans = [word.span() for word in _WORD.finditer(text)]
    if _PLAIN.fullmatch(text) or not any(map(_needs_no_space, text)):
        return spans
    from uniseg.linebreak import line_break_breakables  # type: ignore[import-untyped]

    # Beside such characters Unicode's rules (UAX #14) decide, and elsewhere spaces still do.
    spaced, allowed = {start for start, _ in spans}, [*line_break_breakables(text)]
    inked = [i for i, char in enumerate(text) if char != " "]
    found, start = [], inked[0]
    for last, i in pairwise(inked):
        if allowed[i] if _needs_no_space(text[last]) or _needs_no_space(text[i]) else i in spaced:
            found.append((start, last + 1))
            start = i
    return [*found, (start, inked[-1] + 1)]


def _needs_no_space(char: str) -> bool:
    return char == "\u200b" or unicodedata.east_asian_width(char) in ("W", "F", "H")
