"""Which characters a text's glyphs stand for, and where: what a reader needs to select it."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, islice, pairwise
from typing import NamedTuple

from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.geometry.path import Path
from scenegraph.text import bidi
from scenegraph.text.node import Setting
from scenegraph.text.typeset import Line, Piece, plain_text, set_lines

_WORD = re.compile(r"\S+")
_WITHOUT_INK = ("Cf", "Cc")


class Letter(NamedTuple):
    """A glyph with its marks, or a ligature."""

    text: str
    left: Point  # the ends of its advance, on the baseline
    right: Point
    top: Point  # one em above `left`
    level: int = 0  # odd where text runs from right to left
    space: str = ""  # the white space that follows it, as one character
    space_level: int = 0
    ink: tuple[Point, ...] = ()  # the corners of a box round it
    pieces: tuple[Piece, ...] = ()  # its outlines, in the text's own coordinates

    @property
    def frame(self) -> Affine:
        """From ems along its baseline and up from it."""
        (x, y), (x1, y1), (u, v) = self.left, self.right, self.top
        em = math.hypot(u - x, v - y) / math.hypot(x1 - x, y1 - y)
        return Affine((x1 - x) * em, (y1 - y) * em, u - x, v - y, x, y)

    def moved(self, move: Callable[[Point], Point] | Affine) -> "Letter":
        """Its place in other coordinates, without its ink."""
        left, right, top = move(self.left), move(self.right), move(self.top)
        return Letter(self.text, left, right, top, self.level, self.space, self.space_level)


Passage = Sequence[Sequence[Letter]]  # one text's lines, each in the order it is read


@lru_cache(maxsize=1024)
def letters_of(setting: Setting) -> Passage:
    """In the text's own coordinates."""
    text = unicodedata.normalize("NFC", plain_text(setting.parts))
    text = re.sub("\r\n?", "\n", text)
    outlines, _, ink = setting.laid_out
    if ink and [path for path, _ in outlines[:1]] != _first_outline(setting):
        # It is not the font's own glyph, but something like a formula's stretched bracket.
        base = ink.center[1] + 0.3 * setting.size
        left, right, top = (ink.x0, base), (ink.x1, base), (ink.x0, base - setting.size)
        return (
            [[Letter(text, left, right, top, ink=ink.corners, pieces=outlines)]]
            if text.strip()
            else []
        )
    pieces = iter(outlines)
    lines = [[*_placed(line, [*islice(pieces, len(line.pieces))])] for line in setting.lines]
    spans = _spans(text, sum(map(len, lines)), setting)
    levels = _levels(text, setting.direction)

    def spelled(letter: Letter, start: int, end: int, following: int) -> Letter:
        gap = text[end:following]
        space = gap and (gap[0] if unicodedata.category(gap[0]) == "Zs" else " ")
        return letter._replace(
            text=text[start:end],
            level=levels[start],
            space=space,
            space_level=levels[end] if gap else 0,
        )

    starts = [start for start, _ in spans[1:]] + [end for _, end in spans[-1:]]
    places = iter(zip(spans, starts, strict=True))
    return [
        [
            spelled(letter, *span, following)
            for letter, (span, following) in zip(line, places, strict=False)
        ]
        for line in lines
    ]


def _first_outline(setting: Setting) -> list[Path]:
    return [line.pieces[0][0] for line in setting.lines if line.pieces][:1]


def _placed(line: Line, pieces: Sequence[Piece]) -> Iterator[Letter]:
    """A line's letters without their characters. Glyphs of one letter share their middle."""
    for middle, places in groupby(range(len(line.middles)), line.middles.__getitem__):
        first, *others = places
        frame, straight = pieces[first][1], line.pieces[first][1]
        back = straight.inverse()
        parts = (line.pieces[i] for i in (first, *others))
        ink = Box.union(path.bounds(at.then(back)) for path, at in parts)
        assert ink
        advance = 2 * back((middle, 0))[0]
        # Marks are shifted from the pen, so there the ink tells more of the room that it takes.
        x0, x1 = (ink.x0, ink.x1) if others or advance <= 0 else (0, advance)
        left, right, top = frame.map([(x0, 0), (x1, 0), (x0, -1)])
        outlines = tuple(pieces[i] for i in (first, *others))
        yield Letter("", left, right, top, ink=tuple(frame.map(ink.corners)), pieces=outlines)


def _levels(text: str, direction: str) -> list[int]:
    if direction != "rtl" and max(text, default="") < "\u0590":
        return [0] * len(text)
    base = {"ltr": 0, "rtl": 1}.get(direction)
    return [level for part in text.split("\n") for level in (*bidi.levels(part, base), 0)]


def _spans(text: str, count: int, setting: Setting) -> list[tuple[int, int]]:
    """The characters of each of `count` letters."""
    words = [cuts for word in _WORD.finditer(text) if (cuts := _cuts(text, *word.span()))]
    if sum(len(cuts) - 1 for cuts in words) > count:
        words = [_without_ligatures(text, cuts, setting) for cuts in words]
    spans = [span for cuts in words for span in pairwise(cuts)]
    if len(spans) <= count:
        return spans
    # A font did what its words alone do not show, so share the characters out evenly.
    ends = [len(spans) * i // count for i in range(count + 1)] if count else []
    return [(spans[first][0], spans[after - 1][1]) for first, after in pairwise(ends)]


def _cuts(text: str, start: int, end: int) -> list[int]:
    """Where a word's characters start, less marks and joiners, and where it ends."""
    kinds = ((i, unicodedata.category(text[i])) for i in range(start, end))
    starts = [i for i, kind in kinds if kind[0] != "M" and kind not in _WITHOUT_INK]
    return [*starts, end] if starts else []


def _without_ligatures(text: str, cuts: list[int], setting: Setting) -> list[int]:
    """A character starts a letter if the word has more letters with it than without."""

    def count(end: int) -> int:
        start = text[cuts[0] : end].replace("\u0305", "")  # a bar is drawn, and needs no glyph
        (line,) = set_lines((start,), setting.face, None, setting.added)
        return len(set(line.middles))

    if count(cuts[-1]) >= len(cuts) - 1:
        return cuts
    counts = [*accumulate(map(count, cuts[:0:-1]), min), 0][::-1]
    starts = (cut for cut, (was, now) in zip(cuts, pairwise(counts), strict=False) if now > was)
    return [*starts, cuts[-1]]
