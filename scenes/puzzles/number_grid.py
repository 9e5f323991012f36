"""A sudoku, with boxes or jigsaw regions, or a futoshiki, whose cells stand apart for signs."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from scenegraph import Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.meaning.search import steps_from
from scenes.parts.diagram import panel, xy
from scenes.parts.ruling import askew, lying
from scenes.puzzles.latin import Square, neighbours
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

_MARGIN = 16  # px


class Level(NamedTuple):
    size: int
    band: int = 1  # the height of a box; 1 for a futoshiki
    trades: int = 0  # tries at bending the boxes into jigsaw regions
    given: float = 0  # the least share of the numbers that a puzzle shows
    tilt: int = 0

    def __str__(self) -> str:
        kind = "jigsaw regions" if self.trades else "boxes" if self.band > 1 else "inequalities"
        share = f", and {self.given:.0%} or more of its numbers" if self.given else ""
        bends = f", bent in {self.trades} tries" if self.trades else ""
        return f"A {self.size} by {self.size} grid with {kind}{bends}{share}{lying(self.tilt)}."


@dataclass(frozen=True)
class NumberGrid:
    square: Square
    tilt: int = 0  # degrees

    @property
    def _pitch(self) -> int:
        size = self.square.size
        return min(84, 560 // min(size, 8), 1100 // size) if self.square.regions else 94

    def _middle(self, cell: int) -> complex:
        row, column = divmod(cell, self.square.size)
        return complex(column + 0.5, row + 0.5) * self._pitch + _MARGIN * (1 + 1j)

    def notes(self) -> Notes:
        # Equal numbers are printed alike, so one of each stands for them all.
        samples = {n: f"**/number[{cell}]" for cell, n in enumerate(self.square.numbers) if n}
        circles = Shown("**/circle[*]", optional=True)
        return Notes(evidence=[Legible(tuple(samples.values()), optional=True), circles])

    def draw(self, theme: Theme) -> Node:
        square, page, pitch = self.square, theme.palette, self._pitch
        design = theme.pick("grid.design", ("book", "newspaper", "app"))
        side, plain = pitch if square.regions else 64, design != "app"
        rounding = 0 if plain or square.regions else 10
        corners = (self._middle(cell) - side * (0.5 + 0.5j) for cell in range(square.size**2))
        tiles = Path.joined(Path.rect(*xy(corner), side, side, rounding) for corner in corners)
        ink = page.ink if plain else page.accent
        thin = Stroke(
            *((page.rule, 1.2) if square.regions else (ink, theme.line_width)), join="round"
        )
        bold = Stroke(ink, 5 if square.regions else 3, cap="round", join="round")
        parts: list[Node] = [Shape(tiles, stroke=thin).named("cells")]
        parts.append(Shape(Path.joined(self._signs()), stroke=bold).named("signs"))
        heavy = design == "newspaper"
        numerals = {n: theme.text(str(n), 0.36 * side, bold=heavy) for n in set(square.numbers)}
        for cell, n in enumerate(square.numbers):
            if n:
                parts.append(
                    numerals[n].translate(*xy(self._middle(cell))).named(f"number[{cell}]")
                )
        for cell in square.circled:
            outline = Path.circle(0.36 * side, xy(self._middle(cell)))
            ring = Shape(outline, fill=page.tint, stroke=Stroke(page.accent, 2.5))
            parts.append(ring.named(f"circle[{cell}]"))
        parts.append(Shape(Path.joined(self._borders()), stroke=bold).named("borders"))
        sheet = panel(theme, (square.size * pitch + 2 * _MARGIN,) * 2, *parts)
        return askew(theme, sheet, self.tilt)

    def _borders(self) -> Iterator[Path]:
        for region in self.square.regions:
            middles, half = {self._middle(cell) for cell in region}, self._pitch / 2
            for middle in map(self._middle, region):
                # A border between two regions is drawn once, by the one above it or to its left.
                first = (middle.real < _MARGIN + self._pitch, middle.imag < _MARGIN + self._pitch)
                for way in (half, half * 1j, *[-half] * first[0], *[-half * 1j] * first[1]):
                    if middle + 2 * way not in middles:
                        yield Path.line(xy(middle + way * (1 + 1j)), xy(middle + way * (1 - 1j)))

    def _signs(self) -> Iterator[Path]:
        for smaller, greater in (map(self._middle, sign) for sign in sorted(self.square.signs)):
            middle, way = (smaller + greater) / 2, (greater - smaller) / self._pitch
            yield Path.polyline(xy(middle + way * corner) for corner in (7 + 9j, -7, 7 - 9j))


def read_grid(sight: Sight) -> Square:
    tiles = [shapely.Polygon(outline).centroid for outline in sight.one("cells").outlines]
    if (size := math.isqrt(len(tiles))) ** 2 != len(tiles):
        raise Unreadable("the cells do not make a square")
    way = cmath.rect(1, math.radians(sight.slant[0])) if sight.texts else 1
    down = sorted((complex(tile.x, tile.y) for tile in tiles), key=lambda at: (at / way).imag)
    rows = (down[start : start + size] for start in range(0, size**2, size))
    spots = np.array([at for row in rows for at in sorted(row, key=lambda at: (at / way).real)])

    def cell_at(point: Point) -> int:
        return int(abs(spots - complex(*point)).argmin())

    printed = {cell_at(number.center): int(number.number) for number in sight.all("number")}
    signs = set()
    for one, tip, other in (line for part in sight.all("signs") for line in part.outlines):
        signs.add((cell_at(tip), cell_at(((one[0] + other[0]) / 2, (one[1] + other[1]) / 2))))
    regions = _enclosed([*map(xy, spots)], sight.one("borders")) if sight.all("borders") else ()
    return Square(
        size,
        tuple(printed.get(cell, 0) for cell in range(size**2)),
        regions,
        frozenset(signs),
        tuple(sorted(cell_at(circle.center) for circle in sight.all("circle"))),
    )


def _enclosed(middles: list[Point], borders: Sight) -> tuple[tuple[int, ...], ...]:
    """The sets of cells within which one can move without crossing a bold line."""
    bold = shapely.MultiLineString(borders.outlines)
    shapely.prepare(bold)
    cells = range(len(middles))
    open_to = [
        [o for o in others if not bold.intersects(shapely.LineString([middles[cell], middles[o]]))]
        for cell, others in enumerate(neighbours(math.isqrt(len(middles))))
    ]
    return tuple(sorted({tuple(sorted(steps_from(c, open_to.__getitem__))) for c in cells}))
