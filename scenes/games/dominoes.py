"""A double that starts a train, and a hand of loose dominoes."""

import math
from dataclasses import dataclass

import shapely

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable, in_reading_order, only
from scenes.style.theme import Theme

Tile = tuple[int, int]
_HALF, _PIP = 76, 5.6
_CORNERS: list[Point] = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_RIM: list[Point] = [*_CORNERS, (0, -1), (0, 1), (-1, 0), (1, 0)]
_LONG_SIDES: list[Point] = [(x, y) for x in (-1.1, -0.37, 0.37, 1.1) for y in (-1, 1)]
_INKS = {"ivory": ("#fbf6e6", "#16130e"), "ebony": ("#1d1d20", "#ffffff")}
_BRIGHT = ("#0d5c8c", "#17692e", "#b3171f", "#6b3d12", "#1c2f9e", "#7a1f8f", "#333333")


def tile_role(place: int) -> str:
    return f"**/tile[{place}]"


def _spots(pips: int) -> list[Point]:
    if pips > 9:
        middle = {10: (-1.1, 1.1), 11: (-1.1, 0, 1.1), 12: (-1.1, -0.37, 0.37, 1.1)}[pips]
        return [*_LONG_SIDES, *((x, 0) for x in middle)]
    return [*_RIM[: pips - pips % 2], *[(0, 0)] * (pips % 2)]


@dataclass(frozen=True)
class Dominoes:
    start: int  # the pips on each half of the double
    hand: tuple[Tile, ...]

    def notes(self) -> Notes:
        evidence = Legible("**/caption"), Detail(tile_role(0), 2 * _PIP)
        return Notes(evidence=evidence, facts={"start": self.start, "hand": self.hand})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("dominoes.design", ("ivory", "ebony", "coloured"))
        upright, page = theme.pick("dominoes.upright", (False, True)), theme.palette
        across, down = (104, 180) if upright else (180, 104)
        rows = max(1 if upright else 2, round(math.sqrt(len(self.hand) * across / down / 1.4)))
        columns, skew = math.ceil(len(self.hand) / rows), theme.uniform("dominoes.skew", 0, 4)
        height = max(rows * down + 20, 240)
        caption = theme.text("Start", 16, bold=True).translate(64, height / 2 - 92)
        parts: list[Node] = [
            Shape(Path.rect(0, 0, 128, height, 12), fill=page.tint, stroke=Stroke(page.rule, 1.5)),
            Shape(
                Path.rect(140, 0, columns * across + 20, height, 12),
                fill=page.surface,
                stroke=Stroke(page.rule, 1.5),
            ),
            caption.named("caption"),
            _tile((self.start, self.start), design)
            .rotate(90)
            .translate(64, height / 2 + 12)
            .named("start"),
        ]
        for row in range(rows):
            places = range(len(self.hand) * row // rows, len(self.hand) * (row + 1) // rows)
            for column, place in enumerate(places):
                x = 150 + across * (column + (columns - len(places) + 1) / 2)
                y = height / 2 + down * (row - (rows - 1) / 2)
                tile = _tile(self.hand[place], design).rotate(
                    90 * upright + skew * math.sin(place * 2.4)
                )
                parts.append(tile.translate(x, y).named(f"tile[{place}]"))
        return Group(*parts)


def _tile(tile: Tile, design: str) -> Node:
    body, ink = map(Color.of, _INKS.get(design, ("#ffffff", "#333333")))
    outline = Path.rect(-_HALF, -_HALF / 2, 2 * _HALF, _HALF, 9)
    parts: list[Node] = [
        Shape(outline, fill=body, stroke=Stroke("#85858a", 2)),
        Shape(Path.line((0, -31), (0, 31)), stroke=Stroke(ink, 2.4, cap="round")).named("bar"),
    ]
    for half, pips in enumerate(tile):
        middle = _HALF * (half - 0.5)
        dots = (Path.circle(_PIP, (middle + 21 * x, 21 * y)) for x, y in _spots(pips))
        paint = _BRIGHT[pips % len(_BRIGHT)] if design == "coloured" else ink
        if pips:
            parts.append(Shape(Path.joined(dots), fill=paint).named(f"pips[{half}]"))
    return Group(*parts)


def _read_tile(tile: Sight) -> Tile:
    """The pips on either side of the bar: left and right, or above and below."""
    bar = tile.one("bar")
    axis = int(bar.box.width > bar.box.height)
    dots = [shapely.Polygon(dot).centroid for pips in tile.all("pips") for dot in pips.outlines]
    before = sum(dot.coords[0][axis] < bar.center[axis] for dot in dots)
    return before, len(dots) - before


def read_dominoes(sight: Sight) -> Dominoes:
    tiles = [*sight.all("start"), *sight.all("tile")]
    caption = sight.one("caption")
    if caption.text != "Start":
        raise Unreadable("no domino is marked as the start")
    double = caption.nearest(tiles)
    hand = in_reading_order(tile for tile in tiles if tile != double)
    return Dominoes(
        only(set(_read_tile(double)), "number on the double"), tuple(map(_read_tile, hand))
    )
