"""Sets rich text in lines: runs, scripts, overbars and wrapping. Lengths are in ems."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, groupby
from typing import Literal, NamedTuple

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.path import Path
from scenegraph.limits import MAX_SPAN_DEPTH
from scenegraph.text.typeface import Face, face_for, shape

_SCRIPT_SIZE = 0.68
_SCRIPT_RISE = {"sub": -0.18, "sup": 0.38}
_BAR_GAP, _BAR_WEIGHT = 0.13, 0.065
BAR = Path.rect(0, 0, 1, 1)
_WORD = re.compile(r"[^ ]+?(?:(?<=\w-)(?=\w)|(?= )|$)")  # a line may also break after a hyphen


@dataclass(frozen=True)
class Span:
    """Part of a text that is lowered, raised or barred. Spans nest."""

    kind: Literal["sub", "sup", "overbar"]
    parts: tuple["str | Span", ...]

    def __post_init__(self) -> None:
        depth = 1 + max((vars(p)["_depth"] for p in self.parts if isinstance(p, Span)), default=0)
        if depth > MAX_SPAN_DEPTH:
            raise ValueError(f"spans nest more than {MAX_SPAN_DEPTH} deep, which is the limit")
        vars(self)["_depth"] = depth


Parts = tuple[str | Span, ...]
Piece = tuple[Path, Affine]


def sub(*parts: str | Span) -> Span:
    """A subscript."""
    return Span("sub", parts)


def sup(*parts: str | Span) -> Span:
    """A superscript."""
    return Span("sup", parts)


def overbar(*parts: str | Span) -> Span:
    """Text under a bar."""
    return Span("overbar", parts)


def plain_text(parts: Parts) -> str:
    """The characters alone; a bar is a combining overline after each character under it."""
    if all(isinstance(part, str) for part in parts):
        return "".join(map(str, parts))
    return "".join(char + "\u0305" * len(style.bars) for char, style in _styled(parts))


class Line(NamedTuple):
    """Outlines on a baseline at y = 0 that starts at x = 0."""

    pieces: tuple[Piece, ...]
    advance: float
    ink: Box | None = None
    top: float = 0.0  # the y of its highest bar


class _Style(NamedTuple):
    size: float = 1.0
    rise: float = 0.0
    bars: tuple[int, ...] = ()  # the bars overhead, numbered in order of opening


_Chars = list[tuple[str, _Style]]


@lru_cache(maxsize=1024)
def set_lines(parts: Parts, face: Face, width: float | None) -> tuple[Line, ...]:
    """Break at new lines, and between words to stay within `width`. A long word stays whole."""
    paragraphs: list[_Chars] = [[]]
    for char, style in _styled(parts):
        if char == "\n":
            paragraphs.append([])
        else:
            paragraphs[-1].append((char, style))
    if width is None:
        return tuple(_set(chars, face) for chars in paragraphs)
    return tuple(line for chars in paragraphs for line in _wrapped(chars, face, width))


def _styled(
    parts: Parts, style: _Style | None = None, bar_ids: Iterator[int] | None = None
) -> Iterator[tuple[str, _Style]]:
    style, bar_ids = style or _Style(), bar_ids or count()
    for part in parts:
        if isinstance(part, str):
            text = part.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
            yield from ((char, style) for char in unicodedata.normalize("NFC", text))
        elif not isinstance(part, Span):
            raise TypeError(f"text is made of strings and spans, not {type(part).__name__}")
        elif part.kind == "overbar":
            barred = style._replace(bars=(*style.bars, next(bar_ids)))
            yield from _styled(part.parts, barred, bar_ids)
        else:
            rise = style.rise + _SCRIPT_RISE[part.kind] * style.size
            script = _Style(style.size * _SCRIPT_SIZE, rise, style.bars)
            yield from _styled(part.parts, script, bar_ids)


def _wrapped(chars: _Chars, face: Face, width: float) -> Iterator[Line]:
    start, line = 0, None
    for word in _WORD.finditer("".join(char for char, _ in chars)):
        longer = _set(chars[start : word.end()], face)
        if line and longer.advance > width + 1e-9:
            yield line
            start = word.start()
            longer = _set(chars[start : word.end()], face)
        line = longer
    yield line or Line((), 0.0)


def _set(chars: _Chars, face: Face) -> Line:
    placed: list[tuple[Piece, tuple[int, ...]]] = []
    x = 0.0
    for (style, source), run in groupby(chars, lambda c: (c[1], face_for(c[0], face))):
        glyphs, advance = shape(source, "".join(char for char, _ in run))
        size = style.size * face.cap_height / source.cap_height  # fallbacks match in height
        placed += [
            ((path, Affine(size, 0, 0, size, x + size * dx, size * dy - style.rise)), style.bars)
            for path, dx, dy in glyphs
        ]
        x += size * advance
    highest = 0.0
    # Inner bars first, so that an outer one clears them.
    for bars in sorted({b[: n + 1] for _, b in placed for n in range(len(b))}, reverse=True):
        under = Box.union(path.bounds(at) for (path, at), b in placed if bars[-1] in b)
        assert under
        top = min(under.y0, -face.cap_height) - _BAR_GAP - _BAR_WEIGHT
        bar = Affine(under.width, 0, 0, _BAR_WEIGHT, under.x0, top)
        placed.append(((BAR, bar), bars[:-1]))
        highest = min(highest, top)
    pieces = tuple(piece for piece, _ in placed)
    return Line(pieces, x, Box.union(path.bounds(at) for path, at in pieces), highest)
