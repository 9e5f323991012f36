"""Lays metro lines on a grid, with room for the name of every station."""

from collections import Counter
from itertools import pairwise, product
from typing import NamedTuple

from scenes.graphs.layout import Pair, Size
from scenes.graphs.metro_map import Metro
from scenes.style.rng import Rng

_NAMES = """Abbey Acorn Alder Arch Aspen Baker Bank Barn Basin Bay Beech Birch Bridge Brook Canal
Castle Cedar Chalk Cliff Cove Crown Dale Dock Eagle Elm Falcon Farm Ferry Field Flint Forge Forum
Fox Gate Glen Grove Guild Haven Hazel Heath Heron Hill Holly Inlet Ivy Jetty Kiln Lake Larch Lodge
Manor Maple Marsh Mews Mill Moor Oak Opera Orion Park Pier Pine Plaza Priory Quay Raven Ridge Rose
Slate Spire Stone Swan Tower Union Vine Weir Wharf Wren Yard Zoo"""
NAMES = _NAMES.split()
_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Level(NamedTuple):
    grid: Size
    lines: int
    stations: int  # on a line, at most
    legs: int  # of a journey to follow
    halts: int = 0  # between two named stations, at most

    def __str__(self) -> str:
        halts = f", with up to {self.halts} unnamed between two" if self.halts else ""
        lines = f"{self.lines} lines of up to {self.stations} stations each"
        return f"{lines}{halts}; directions have {self.legs} legs."


def laid(rng: Rng, level: Level) -> Metro:
    """A connected map. Lines share no track, and at most two call at a station."""
    while True:
        lines: list[list[Pair]] = []
        for _ in range(20 * level.lines):
            line = _wandering(rng, level, lines)
            meets = not lines or any(cell in other for other in lines for cell in line)
            if meets and len(line) >= max(4, 0.7 * level.stations) and _sides([*lines, line]):
                lines.append(line if line[0] < line[-1] else line[::-1])
            if len(lines) == level.lines:
                sides = _sides(lines)
                names = dict(zip(sides, rng.sample(NAMES, len(sides)), strict=True))
                lines = rng.shuffled(lines)
                named = tuple(tuple(map(names.__getitem__, line)) for line in lines)
                cells = {name: cell for cell, name in names.items()}
                return Metro(
                    named,
                    _halts(rng, level.halts, lines),
                    cells=cells,
                    sides=sides,
                    grid=level.grid,
                )


def _halts(rng: Rng, most: int, lines: list[list[Pair]]) -> tuple[tuple[int, ...], ...]:
    """An even number where two stretches cross, so that none lies on both."""
    middles = [[(x0 + x1, y0 + y1) for (x0, y0), (x1, y1) in pairwise(line)] for line in lines]
    sharing = Counter(middle for line in middles for middle in line)
    counts = {at: rng.integer(most // 3, most) // n * n for at, n in sharing.items()}
    return tuple(tuple(map(counts.__getitem__, line)) for line in middles)


def _sides(lines: list[list[Pair]]) -> dict[Pair, int]:
    """A clear side for each station's name, or none at all if some station has no room."""
    used: dict[Pair, set[Pair]] = {cell: set() for line in lines for cell in line}
    for (x0, y0), (x1, y1) in (stretch for line in lines for stretch in pairwise(line)):
        used[x0, y0].add((x1 - x0, y1 - y0))
        used[x1, y1].add((x0 - x1, y0 - y1))
    sides, strips = {}, set()
    for (x, y), ways in sorted(used.items()):
        # Above or below, a name needs three headings. At a corner it needs one, and a strip that
        # the next station may want too.
        clear = [(0, dy) for dy in (-1, 1) if all(way[1] != dy for way in ways)]
        corners = (way for way in product((-1, 1), (-1, 1)) if way not in ways)
        clear += [(dx, dy) for dx, dy in corners if (2 * x + dx, y, dy) not in strips]
        if not clear:
            return {}
        dx, dy = clear[0]
        strips.add((2 * x + dx, y, dy))
        sides[x, y] = 45 * _HEADINGS.index((dx, dy))
    return sides


def _wandering(rng: Rng, level: Level, others: list[list[Pair]]) -> list[Pair]:
    """A line from the map's edge that bends by 45° or, seldom, by 90°, and never crosses itself."""
    (columns, rows), calls = level.grid, Counter(cell for line in others for cell in line)
    # A stretch is known by twice its middle, which a diagonal shares with the one that it crosses.
    taken = {frozenset(stretch) for line in others for stretch in pairwise(line)}
    laid: set[Pair] = set()
    cells = product(range(columns), range(rows))
    rim = [(x, y) for x, y in cells if x in (0, columns - 1) or y in (0, rows - 1)]
    line, heading = [rng.choice([cell for cell in rim if not calls[cell]] or rim)], rng.below(8)
    while len(line) < level.stations and calls[line[-1]] < 2:
        (x, y), onward = line[-1], []
        for turn in (0, 0, 0, 1, -1, 1, -1, 2, -2) if len(line) > 1 else range(8):
            dx, dy = _HEADINGS[(heading + turn) % 8]
            cell = x + dx, y + dy
            inside = 0 <= cell[0] < columns and 0 <= cell[1] < rows
            fresh = cell not in line and (2 * x + dx, 2 * y + dy) not in laid
            if inside and fresh and calls[cell] < 2 and frozenset((line[-1], cell)) not in taken:
                onward += [(turn, cell)] * (1 if calls[cell] else 3)
        if not onward:
            break
        turn, cell = rng.choice(onward)
        heading += turn
        laid.add((x + cell[0], y + cell[1]))
        line.append(cell)
    return line
