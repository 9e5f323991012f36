"""A double that starts a train, and a hand of loose dominoes."""

import cmath
import math
from dataclasses import dataclass
from functools import cache

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

Tile = tuple[int, int]
_HALF, _PIP = 76, 5
_CORNERS: list[Point] = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_RIM: list[Point] = [*_CORNERS, (0, -1), (0, 1), (-1, 0), (1, 0)]
# The pips in each line of a half, from ten up.
_LINES = ("424", "434", "444", "454", "545", "555", "4444", "43334", "5445")
_INKS = {"ivory": ("#fbf6e6", "#16130e"), "ebony": ("#1d1d20", "#ffffff")}
_BRIGHT = ("#0d5c8c", "#17692e", "#b3171f", "#6b3d12", "#1c2f9e", "#7a1f8f", "#333333")


def tile_role(place: int) -> str:
    return f"**/tile[{place}]"


def _spots(pips: int) -> list[Point]:
    if pips > 9:
        lines = [*map(int, _LINES[pips - 10])]
        reach = 1.1 if pips < 13 else 1.25
        return [
            (reach * (2 * pip / (count - 1) - 1), reach * (2 * line / (len(lines) - 1) - 1))
            for line, count in enumerate(lines)
            for pip in range(count)
        ]
    return [*_RIM[: pips - pips % 2], *[(0, 0)] * (pips % 2)]


@dataclass(frozen=True)
class Dominoes:
    start: int  # the pips on each half of the double
    hand: tuple[Tile, ...]
    strewn: bool = unseen(False)  # at all angles

    def notes(self) -> Notes:
        evidence = Legible("**/caption"), Detail(tile_role(0), 2 * _PIP)
        return Notes(evidence=evidence, facts={"start": self.start, "hand": self.hand})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("dominoes.design", ("ivory", "ebony", "coloured"))
        upright, page = theme.pick("dominoes.upright", (False, True)), theme.palette
        across, down = (174, 174) if self.strewn else (104, 180) if upright else (180, 104)
        rows = max(1 if upright else 2, round(math.sqrt(len(self.hand) * across / down / 1.4)))
        columns, skew = math.ceil(len(self.hand) / rows), theme.uniform("dominoes.skew", 0, 4)
        height = max(rows * down + 20, 240)
        caption = theme.text("Start", 16, bold=True).translate(64, height / 2 - 92)
        double, edge = _tile((self.start, self.start), design).rotate(90), Stroke(page.rule, 1.5)
        tray = Path.rect(140, 0, columns * across + 20, height, 12)
        parts: list[Node] = [
            Shape(Path.rect(0, 0, 128, height, 12), fill=page.tint, stroke=edge),
            Shape(tray, fill=page.surface, stroke=edge),
            caption.named("caption"),
            double.translate(64, height / 2 + 12).named("start"),
        ]
        for row in range(rows):
            places = range(len(self.hand) * row // rows, len(self.hand) * (row + 1) // rows)
            for column, place in enumerate(places):
                x = 150 + across * (column + (columns - len(places) + 1) / 2)
                y = height / 2 + down * (row - (rows - 1) / 2)
                turn = 90 * upright + skew * math.sin(place * 2.4)
                turn = (place * 65 + 40 * skew) % 170 - 40 if self.strewn else turn
                tile = _tile(self.hand[place], design).rotate(turn)
                parts.append(tile.translate(x, y).named(f"tile[{place}]"))
        return Group(*parts)


@cache
def _pips(count: int) -> Path:
    return Path.joined(Path.circle(_PIP, (21 * x, 21 * y)) for x, y in _spots(count))


def _tile(tile: Tile, design: str) -> Node:
    body, ink = map(Color.of, _INKS.get(design, ("#ffffff", "#333333")))
    outline = Path.rect(-_HALF, -_HALF / 2, 2 * _HALF, _HALF, 9)
    parts: list[Node] = [
        Shape(outline, fill=body, stroke=Stroke("#85858a", 2)),
        Shape(Path.line((0, -31), (0, 31)), stroke=Stroke(ink, 2.4, cap="round")).named("bar"),
    ]
    for half, pips in enumerate(tile):
        paint = _BRIGHT[pips % len(_BRIGHT)] if design == "coloured" else ink
        if pips:
            dots = Shape(_pips(pips), fill=paint).named(f"pips[{half}]")
            parts.append(dots.translate(_HALF * (half - 0.5), 0))
    return Group(*parts)


def read_dominoes(sight: Sight) -> Dominoes:
    """Counts the pips on either side of each bar: left and right, or above and below."""
    caption, bars = sight.one("caption"), sight.all("bar")
    if caption.text != "Start":
        raise Unreadable("no domino is marked as the start")

    def nearest(thing: Sight) -> Sight:
        return min(bars, key=lambda bar: math.dist(bar.center, thing.center))

    counts = {bar: [0, 0] for bar in bars}
    for pips in sight.all("pips"):
        start, end = (complex(*point) for point in nearest(pips).outlines[0])
        across = cmath.sqrt((end - start) ** 2 * 1j) * (1 + 1j)  # square to the bar; right or down
        side = ((complex(*pips.center) - start) / across).real > 0
        counts[nearest(pips)][side] += len(pips.outlines)
    double = only(set(counts.pop(nearest(caption))), "number on the double")
    hand = sorted(counts, key=lambda bar: (round(bar.center[1]), bar.center[0]))
    return Dominoes(double, tuple((counts[bar][0], counts[bar][1]) for bar in hand))
