"""Printing on an instrument: a scale's ticks and numerals, and words that keep clear of them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scenegraph import Affine, Box, Color, Group, Node, Point, Shape, Stroke, Text, cap_height
from scenes.parts.scale import Arc, Scale, tick
from scenes.parts.units import Exact, printed

_SMALLEST_PRINT = 8.5  # px
_COMPACT_TICK, _COMPACT_SHARE = 21, 0.74  # a short tick grows to this, in px or of a long one


@dataclass(frozen=True)
class Lettering:
    """A font and an ink. `compact` print is to be shown small, so its least marks are larger."""

    font: str
    ink: Color
    bold: bool = False
    compact: bool = False

    def __call__(self, words: str, height: float, width: float = math.inf) -> Text:
        """Centred on the origin, with capitals `height` tall, or less to fit `width`."""
        return _lettered(self, words, height, width)

    def inked(self, ink: Color | str) -> "Lettering":
        return replace(self, ink=Color.of(ink))


@lru_cache(maxsize=512)
def _lettered(style: Lettering, words: str, height: float, width: float) -> Text:
    size = height / cap_height(style.font, bold=style.bold)
    text = Text(
        words,
        size,
        font=style.font,
        bold=style.bold,
        fill=style.ink,
        align="center",
        valign="middle",
    )
    if text.reach and (natural := 2 * max(-text.reach.x0, text.reach.x1)) > width:
        return _lettered(style, words, round(height * width / natural, 1) or 0.1, math.inf)
    return text


class Marks(NamedTuple):
    """A printed scale. `depth` is how far its numerals reach from the track, on their side."""

    node: Group
    depth: float
    obstacles: tuple[Box, ...]  # for words to keep clear of

    @property
    def ticks(self) -> tuple[Node, ...]:
        return tuple(mark for mark in self.node.children if mark.name and isinstance(mark, Shape))

    @property
    def numerals(self) -> tuple[Node, ...]:
        return tuple(mark for mark in self.node.children if isinstance(mark, Text))


@dataclass(frozen=True)
class Marking:
    """How a scale is printed. Numerals keep clear of the ticks, and shrink to clear each other."""

    tick: float = 14  # the length of the shortest; negative for the track's other side
    longest: float = 1.9  # times the shortest
    width: float = 1.7
    heavy: float = 2  # the width of the longest, times the others'
    height: float = 22  # of the numerals
    behind: bool = False  # numerals stand across the track from the ticks, not beyond their ends
    turn: float | None = None  # numerals turn with the track, and then by this; None is upright
    gap: float = 7  # between numerals and ticks
    rail: bool = False  # a line along the track
    tiers: tuple[int, ...] | None = None  # longer ticks at these multiples of a step
    ladder: bool = False  # a second line, along the ends of the shortest ticks

    def draw(self, scale: Scale, lettering: Lettering) -> Marks:
        """A group of `tick[value]` and `numeral[value]`."""
        return _drawn(self, scale, lettering)

    def depth(self, scale: Scale, lettering: Lettering) -> float:
        """How far its numerals reach from the track, on their side."""
        return _numbered(self, scale, lettering)[1]

    def _strengthened(self) -> "Marking":
        """With longer short ticks. The longest, and so the numerals, stay where they are."""
        longest = abs(self.tick) * self.longest
        short = max(abs(self.tick), min(_COMPACT_TICK, _COMPACT_SHARE * longest))
        return replace(self, tick=math.copysign(short, self.tick), longest=longest / short)

    def _ticks(self, scale: Scale, ink: Color) -> Iterator[Node]:
        tiers = [*enumerate((1, *sorted(_tiers(scale) if self.tiers is None else self.tiers)))]
        pen = Stroke(ink, self.width)
        growth = (self.longest - 1) / len(tiers)
        shapes = [tick(self.tick * (1 + growth * i), pen) for i in range(len(tiers))]
        major = tick(self.tick * self.longest, Stroke(ink, self.width * self.heavy))
        for steps, numbered, share, name in scale.graduations:
            shape = major if numbered else shapes[max(i for i, n in tiers if steps % n == 0)]
            yield shape._with(matrix=scale.track.frame(share), name=name)  # one copy, not two

    def _numerals(self, scale: Scale, lettering: Lettering, height: float) -> list[Text]:
        side = math.copysign(1, -self.tick if self.behind else self.tick)
        clear = self.gap + (0 if self.behind else abs(self.tick) * self.longest)
        found = []
        for value in scale.numbered:
            if not (label := scale.label(value)):
                continue
            text, frame = lettering(label, height), scale.frame(value)
            if self.turn is not None:
                text = text.rotate(self.turn).transform(Affine(*frame[:4]))
            # How far the numeral's own ink reaches back towards the track.
            x, y = -frame.c * side, -frame.d * side
            assert text.reach
            back = max(-x * u - y * v for u, v in text.matrix.map(text.reach.corners))
            place = frame((0, -side * (clear + back)))
            found.append(text.translate(*place).named(f"numeral[{printed(value)}]"))
        return found


def _tiers(scale: Scale) -> tuple[int, ...]:
    """Where makers put longer ticks between numerals."""
    if isinstance(scale.every, tuple):
        return ()
    step = scale.runs[0][1]
    count = int(scale.every / step)
    if count > 4 and not count & (count - 1):  # halves, quarters and eighths
        return tuple(2**i for i in range(1, count.bit_length() - 1))
    usual = (2, 10) if printed(step).strip("0.") in ("5", "25") else (5, 10)
    tiers = tuple(n for n in usual if n < count and count % n == 0)
    return tiers or ((count // 2,) if count > 2 and count % 2 == 0 else ())


@lru_cache(maxsize=16)
def _numbered(marking: Marking, scale: Scale, lettering: Lettering) -> tuple[list[Text], float]:
    height = marking.height
    while _crowded(numerals := marking._numerals(scale, lettering, height), height):
        height = round(height * 0.93, 2)
    shown = [value for value in scale.numbered if scale.label(value)]
    return numerals, max(map(_depth, [scale] * len(shown), shown, numerals), default=0.0)


@lru_cache(maxsize=16)
def _drawn(marking: Marking, scale: Scale, lettering: Lettering) -> Marks:
    numerals, depth = _numbered(marking, scale, lettering)
    if lettering.compact and isinstance(scale.track, Arc):
        marking = marking._strengthened()
    ticks, rail = [*marking._ticks(scale, lettering.ink)], []
    pen = Stroke(lettering.ink, marking.width, cap="square")
    for offset in [0] * marking.rail + [marking.tick] * marking.ladder:
        rail.append(Shape(scale.path(scale.first, scale.last, offset), stroke=pen))
    boxes = [text.reach.stretched(text.matrix) for text in numerals if text.reach]
    length = marking.tick * marking.longest
    sparse = (*ticks[:: len(ticks) // 50 + 1], ticks[-1])  # no word fits between these
    for _, _, c, d, x, y in (mark.matrix for mark in sparse):
        u, v = x - c * length, y - d * length
        boxes.append(Box(min(x, u), min(y, v), max(x, u), max(y, v)))
    return Marks(Group(*rail, *ticks, *numerals), depth, tuple(boxes))


def _depth(scale: Scale, value: Exact, numeral: Text) -> float:
    assert numeral.reach
    _, _, c, d, x, y = scale.frame(value)
    return max(abs(c * (u - x) + d * (v - y)) for u, v in numeral.matrix.map(numeral.reach.corners))


def _crowded(numerals: Sequence[Text], height: float) -> bool:
    """Whether any numeral comes so near the next that the two could be read as one."""
    for one, two in pairwise([*numerals, *numerals[: len(numerals) > 2]]):
        assert one.reach and two.reach
        other = two.reach.stretched(two.matrix.then(one.matrix.inverse()))
        if one.reach.grown(0.5 * height, 0.3 * height).intersection(other):
            return True
    return False


def band(
    scale: Scale, low: float, high: float, paint: Color | str, near: float, far: float
) -> Node:
    """A strip beside a track, between two shares of its length and two offsets from it."""
    return Shape(
        scale.track.path(low, high, (near + far) / 2), stroke=Stroke(paint, abs(far - near))
    )


class Line(NamedTuple):
    """Words on a face. Those without a name are left out where they do not fit."""

    words: str
    height: float
    lettering: Lettering
    name: str | None = None


def stacked(
    lines: Iterable[Line | Node],
    start: Point,
    obstacles: Iterable[Box],
    half_width: Callable[[float], float],
    *,
    upwards: bool = False,
) -> Group:
    """Lines one after another from `start`, each shrunk to fit between the obstacles at its height.

    `half_width` gives the room either side of `start` at a height y. A node, such as a logo, is
    centred on its origin, and is left out where it does not fit.
    """
    (x, y), way, boxes = start, -1 if upwards else 1, tuple(obstacles)
    placed = []

    def room(near: float, far: float) -> float:
        top, bottom = sorted((y - way * near, y + way * far))
        beside = (max(b.x0 - x, x - b.x1) for b in boxes if b.y0 < bottom and b.y1 > top)
        return 2 * (min(half_width(top), half_width(bottom), *beside) - 10)

    for line in lines:
        if isinstance(line, Node):
            box = line.layout_box or Box(0, 0, 0, 0)
            fitting = (z for z in (1, 0.8, 0.62) if z * box.width <= room(5, z * box.height + 5))
            if zoom := next(fitting, 0):
                placed.append(line.scale(zoom).translate(x, y + way * zoom * box.height / 2))
                y += way * (zoom * box.height + 11)
        elif line.words:
            words, height, lettering, name = line
            text = lettering(words, height, max(1, round(room(0.4 * height, 1.4 * height))))
            if name or text.cap_height >= max(_SMALLEST_PRINT, 0.6 * height):
                text = text.translate(x, y + way * text.cap_height / 2)
                placed.append(text.named(name) if name else text)
                y += way * (1.35 * text.cap_height + 7)
    return Group(*placed)


def fraction(value: Exact) -> str:
    """A number with a binary fraction, such as 1¾."""
    whole, part = divmod(Fraction(value), 1)
    glyph = " ⅛¼⅜½⅝¾⅞"[int(part * 8)].strip()
    return f"{whole}{glyph}" if whole or not glyph else glyph
