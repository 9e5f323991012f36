"""Sets rich text in lines: runs, scripts, overbars and wrapping. Lengths are in ems."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, groupby
from typing import Literal, NamedTuple

from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.path import Path
from scenegraph.limits import MAX_SPAN_DEPTH
from scenegraph.text.bidi import visual_order
from scenegraph.text.runs import Direction, Run, runs, words
from scenegraph.text.typeface import FALLBACKS, Face, Glyph, shape

_SCRIPT_SIZE = 0.68
_SCRIPT_RISE = {"sub": -0.18, "sup": 0.38}
_BAR_GAP, _BAR_WEIGHT = 0.13, 0.065
BAR = Path.rect(0, 0, 1, 1)
_JOINING_REACH = 5  # characters that HarfBuzz looks at on each side of a run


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
    styled = ((char, style) for text, style in _styled(parts) for char in text)
    return "".join(char + "\u0305" * len(style.bars) for char, style in styled)


class Line(NamedTuple):
    """Outlines on a baseline at y = 0 that starts at x = 0."""

    pieces: tuple[Piece, ...]
    advance: float
    ink: Box | None = None
    top: float = 0.0  # the y of its highest bar
    middles: tuple[
        float, ...
    ] = ()  # the x of the letter that each glyph belongs to; bars come last


class _Style(NamedTuple):
    size: float = 1.0
    rise: float = 0.0
    bars: tuple[int, ...] = ()  # the bars overhead, numbered in order of opening


_Keys = list[tuple[_Style, Run]]  # one for each character
_Shaped = tuple[tuple[Glyph, ...], float, _Style, float, int]  # a run's size, advance and level


@lru_cache(maxsize=1024)
def set_lines(
    parts: Parts,
    face: Face,
    width: float | None,
    added: tuple[Face, ...] = (),
    direction: Direction = "auto",
) -> tuple[Line, ...]:
    """Break at new lines, and between words to stay within `width`. A long word stays whole."""
    if width is None and len(parts) == 1 and direction != "rtl" and _is_one_run(parts[0], face):
        return (_set_plain(str(parts[0]), face),)
    pieces = [*_styled(parts)]
    whole = "".join([text for text, _ in pieces])
    styles = [style for text, style in pieces for _ in text]
    lines: list[Line] = []
    start = 0
    for text in whole.split("\n"):
        line_styles, start = styles[start : start + len(text)], start + len(text) + 1
        keys = [*zip(line_styles, runs(text, face, added, direction), strict=True)]
        lines += [_set(text, keys, face)] if width is None else _wrapped(text, keys, face, width)
    return tuple(lines)


def _is_one_run(part: str | Span, face: Face) -> bool:
    """Whether it needs no analysis, as numerals and most labels do not."""
    return isinstance(part, str) and part.isascii() and face.has_all(part)


def _set_plain(text: str, face: Face) -> Line:
    glyphs, advance = shape(face, text)
    pieces = tuple([(path, IDENTITY._shifted(x, y)) for path, x, y, _ in glyphs])
    ink = Box.union([path.bounds(at) for path, at in pieces])
    return Line(pieces, advance, ink, 0.0, tuple([glyph[3] for glyph in glyphs]))


def _styled(
    parts: Parts, style: _Style | None = None, bar_ids: Iterator[int] | None = None
) -> Iterator[tuple[str, _Style]]:
    style, bar_ids = style or _Style(), bar_ids or count()
    for part in parts:
        if isinstance(part, str):
            text = part.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
            yield unicodedata.normalize("NFC", text), style
        elif not isinstance(part, Span):
            raise TypeError(f"text is made of strings and spans, not {type(part).__name__}")
        elif part.kind == "overbar":
            barred = style._replace(bars=(*style.bars, next(bar_ids)))
            yield from _styled(part.parts, barred, bar_ids)
        else:
            rise = style.rise + _SCRIPT_RISE[part.kind] * style.size
            script = _Style(style.size * _SCRIPT_SIZE, rise, style.bars)
            yield from _styled(part.parts, script, bar_ids)


def _wrapped(text: str, keys: _Keys, face: Face, width: float) -> Iterator[Line]:
    start, line = 0, None
    for first, end in words(text):
        longer = _set(text[start:end], keys[start:end], face)
        if line and longer.advance > width + 1e-9:
            yield line
            start = first
            longer = _set(text[start:end], keys[start:end], face)
        line = longer
    yield line or Line((), 0.0)


def _shaped(text: str, keys: _Keys, face: Face) -> Iterator[_Shaped]:
    end = 0
    for (style, (source, script, level)), same in groupby(keys):
        start, end = end, end + len([*same])
        if script or level % 2:
            context = text[:start][-_JOINING_REACH:], text[end : end + _JOINING_REACH]
            glyphs, advance = shape(source, text[start:end], script, level % 2 == 1, context)
        else:
            glyphs, advance = shape(source, text[start:end])
        size = style.size
        if source is face or source in FALLBACKS:  # an added one may have no capitals to match
            size = size * face.cap_height / source.cap_height
        yield glyphs, size, style, size * advance, level


def _set(text: str, keys: _Keys, face: Face) -> Line:
    """Its pieces are in the order they are read, wherever they stand."""
    shaped = [*_shaped(text, keys, face)]
    starts, x = [0.0] * len(shaped), 0.0
    for i in visual_order([run[-1] for run in shaped]) if shaped[1:] else range(len(shaped)):
        starts[i], x = x, x + shaped[i][-2]
    pieces: list[Piece] = []
    middles: list[float] = []
    overhead: list[tuple[int, ...]] = []  # the bars above each piece
    for left, (glyphs, size, (_, rise, bars), _, _) in zip(starts, shaped, strict=True):
        for path, dx, dy, middle in glyphs:
            pieces.append((path, Affine(size, 0, 0, size, left + size * dx, size * dy - rise)))
            middles.append(left + size * middle)
        overhead += [bars] * len(glyphs)
    highest = _add_bars(pieces, overhead, face) if any(overhead) else 0.0
    ink = Box.union([path.bounds(at) for path, at in pieces])
    return Line(tuple(pieces), x, ink, highest, tuple(middles))


def _add_bars(pieces: list[Piece], overhead: list[tuple[int, ...]], face: Face) -> float:
    """Returns the y of the highest."""
    highest = 0.0
    # Inner bars first, so that an outer one clears them.
    for bars in sorted({b[: n + 1] for b in overhead for n in range(len(b))}, reverse=True):
        pairs = zip(pieces, overhead, strict=True)
        under = Box.union(path.bounds(at) for (path, at), b in pairs if bars[-1] in b)
        assert under
        top = min(under.y0, -face.cap_height) - _BAR_GAP - _BAR_WEIGHT
        pieces.append((BAR, Affine(under.width, 0, 0, _BAR_WEIGHT, under.x0, top)))
        overhead.append(bars[:-1])
        highest = min(highest, top)
    return highest
