"""What figures of mensuration share: a panel with a caption, lettered points, and exact sums."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from scenegraph import Box, Group, Node, Point, Shape, Stroke
from scenes.meaning.draw import Draw
from scenes.meaning.plane import distance
from scenes.parts.backing import on_patch, rectangle
from scenes.style.theme import Theme

T = TypeVar("T")

UNITS = ("cm", "m", "mm")


def captioned(theme: Theme, words: str, *parts: Node) -> Node:
    """Some parts on a plain panel, so that the page's ruling is not taken for theirs."""
    page, drawing = theme.palette, Group(*parts)
    box = drawing.layout_box or Box(0, 0, 0, 0)
    above = theme.pick("exercise.caption", ("above", "below")) == "above"
    caption = theme.text(words, 14).translate(box.center[0], box.y0 - 24 if above else box.y1 + 26)
    frame = (Box.union([box, caption.layout_box]) or box).grown(10 if theme.compact else 22)
    edge = Stroke(page.rule, 1) if theme.pick("exercise.edged", (True, False)) else None
    panel = Shape(rectangle(frame, 8), fill=page.surface, stroke=edge)
    return Group(panel, drawing, caption.named("caption"), frame=frame)


def patched(theme: Theme, words: str, height: float = 16) -> Node:
    return on_patch(theme, theme.text(words, height, bold=True).named("words"), 3, 3)


def distance_to(point: Point, start: Point, end: Point) -> float:
    """From a point to a segment."""
    return distance(complex(*point), complex(*start), complex(*end))


def hits_or_misses(rng: Draw, forms: Sequence[Sequence[T]]) -> list[T]:
    """From each trio of a hit, a close miss and any miss: as often a hit as not.

    The first miss is a close one, and a twin differs in the last trio.
    """
    picks = [*(rng.choice((0, 2)) for _ in forms[1:]), rng.decide((0, 2))]
    if any(picks):
        picks[picks.index(2)] = 1
    return [trio[pick] for trio, pick in zip(forms, picks, strict=True)]


def square_root(square: int) -> tuple[int, str]:
    """A square root as a whole number and what it multiplies: 18 gives 3 and "√2"."""
    factor = next(n for n in range(math.isqrt(square), 0, -1) if square % n**2 == 0)
    return factor, f"√{square // factor**2}" if square > factor**2 else ""


def exact_sum(*terms: tuple[int | Fraction, str]) -> str:
    """Multiples of "", "π" or a root, with like terms collected, as in "36 − 9π/2"."""
    totals: dict[str, Fraction] = {}
    for times, symbol in terms:
        totals[symbol] = totals.get(symbol, Fraction()) + times
    written = ""
    for symbol in sorted(filter(totals.get, totals), key=lambda s: (totals[s] < 0, s)):
        top, bottom = abs(totals[symbol]).as_integer_ratio()
        written += " − " if totals[symbol] < 0 else " + "
        written += symbol if symbol and top == 1 else f"{top}{symbol}"
        written += f"/{bottom}" if bottom > 1 else ""
    return "−" + written[3:] if written.startswith(" − ") else written[3:] or "0"
