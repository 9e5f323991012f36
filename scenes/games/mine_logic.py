"""What the numbers of a minesweeper board prove.

A cell is `STRIDE * row + column`, and a set of cells is an integer with those bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from scenes.meaning.bitsets import members

STRIDE = 40  # more than any width, so that rows do not wrap


@cache
def whole_board(rows: int, columns: int) -> int:
    return sum((1 << columns) - 1 << STRIDE * row for row in range(rows))


def halo(cells: int) -> int:
    """Some cells and all that touch them, on the board or off it."""
    wide = cells | cells << 1 | cells >> 1
    return wide | wide << STRIDE | wide >> STRIDE


@cache
def around(cell: int) -> int:
    return halo(1 << cell) ^ 1 << cell


def blank_waves(board: int, mines: int, click: int) -> list[int]:
    """The cells with no mine beside them that a click opens, wave by wave."""
    left, waves = board & ~halo(mines), []
    wave = 1 << click & left
    while wave:
        waves.append(wave)
        left ^= wave
        wave = halo(wave) & left
    return waves


class Clue(NamedTuple):
    cell: int
    unknown: int  # the cells beside it that are still in doubt
    needed: int  # mines among them


class Deduction(NamedTuple):
    clues: tuple[Clue, ...]
    mines: int
    safe: int
    depth: int  # the round in which it is made


def deductions(clues: Sequence[Clue]) -> list[Deduction]:
    """Rounds of all that single numbers prove, or failing that, all that pairs do."""
    made: list[Deduction] = []
    depth = 0
    while found := _by_one(clues, depth) or _by_two(clues, depth):
        mines = safe = 0
        for step in found:
            if (step.mines | step.safe) & ~(mines | safe):
                made.append(step._replace(mines=step.mines & ~mines, safe=step.safe & ~safe))
                mines, safe = mines | step.mines, safe | step.safe
        settled, depth = mines | safe, depth + 1
        clues = [
            Clue(clue.cell, left, clue.needed - (clue.unknown & mines).bit_count())
            if clue.unknown & settled
            else clue
            for clue in clues
            if (left := clue.unknown & ~settled)
        ]
    return made


def _by_one(clues: Sequence[Clue], depth: int) -> list[Deduction]:
    return [
        Deduction((clue,), *((clue.unknown, 0) if clue.needed else (0, clue.unknown)), depth)
        for clue in clues
        if clue.needed in (0, clue.unknown.bit_count())
    ]


def _by_two(clues: Sequence[Clue], depth: int) -> list[Deduction]:
    """One number may need so many more than another that the cells that it alone has are full."""
    found = []
    for one, two in combinations(clues, 2):
        if shared := one.unknown & two.unknown:
            for more, fewer in ((one, two), (two, one)):
                mines, safe = more.unknown ^ shared, fewer.unknown ^ shared
                if mines | safe and more.needed - fewer.needed == mines.bit_count():
                    found.append(Deduction((more, fewer), mines, safe, depth))
    return found


def supporting(made: Sequence[Deduction], wanted: int) -> Iterator[Deduction]:
    """The deductions that some squares rest on, from the last."""
    for step in reversed(made):
        if (step.mines | step.safe) & wanted:
            yield step
            for clue in step.clues:
                wanted |= around(clue.cell) & ~clue.unknown


def risk(clues: Sequence[Clue], cell: int) -> float:
    """How likely a mine looks from the numbers beside it, with no deduction."""
    return fmean(c.needed / c.unknown.bit_count() for c in clues if c.unknown >> cell & 1)


def pockets(clues: Iterable[Clue]) -> list[tuple[int, tuple[Clue, ...]]]:
    """Sets of cells that no number links to another set, each with its numbers."""
    found: dict[int, tuple[Clue, ...]] = {}
    for clue in clues:
        cells, linked = clue.unknown, tuple[Clue, ...]()
        for other in [other for other in found if other & clue.unknown]:
            cells, linked = cells | other, linked + found.pop(other)
        found[cells] = (*linked, clue)
    return [*found.items()]


@lru_cache(maxsize=64)
def layouts(clues: tuple[Clue, ...]) -> list[int]:
    """Every set of mines that fits some numbers."""
    ways, settled = [0], 0
    for _, unknown, needed in clues:
        fresh = _subsets(unknown & ~settled)
        ways = [
            way | more
            for way in ways
            for more in fresh.get(needed - (way & unknown).bit_count(), ())
        ]
        settled |= unknown
    return ways


@lru_cache(maxsize=4096)
def _subsets(cells: int) -> dict[int, list[int]]:
    singles = [1 << cell for cell in members(cells)]
    return {size: [*map(sum, combinations(singles, size))] for size in range(len(singles) + 1)}
