"""Latin squares with regions or inequalities: how they are made, and how they are solved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from scenes.meaning.bitsets import beside, bits, flooded, members
from scenes.style.rng import Rng


@dataclass(frozen=True)
class Square:
    """Cells are counted row by row. A blank one holds 0."""

    size: int
    numbers: tuple[int, ...]
    regions: tuple[tuple[int, ...], ...] = ()  # each in order, and all in order of their first
    signs: frozenset[tuple[int, int]] = frozenset()  # the smaller cell, then the greater
    circled: tuple[int, ...] = ()

    @cached_property
    def houses(self) -> list[tuple[int, ...]]:
        """The sets of cells that each hold every number once."""
        cells, size = tuple(range(self.size**2)), self.size
        rows = (cells[size * row : size * (row + 1)] for row in range(size))
        return [*rows, *(cells[column::size] for column in range(size)), *self.regions]

    def options(self) -> list[int]:
        """For each cell, a bit for every number that it might hold."""
        return [1 << (number - 1) if number else 2**self.size - 1 for number in self.numbers]

    def deductions(self, options: list[int]) -> Iterator[list[int]]:
        """The options after each round of sure steps, until no more can be taken."""
        while (fewer := self._narrowed(options)) != options:
            yield (options := fewer)

    def _narrowed(self, options: list[int]) -> list[int]:
        fewer = [*options]
        for house in self.houses:
            taken = once = twice = 0
            undecided = []
            for cell in house:
                if (open_to := options[cell]) & (open_to - 1):
                    once, twice = once | open_to, twice | once & open_to
                    undecided.append(cell)
                else:
                    taken |= open_to
            placed = once & ~twice & ~taken  # the numbers with only one cell left
            for cell in undecided:
                fewer[cell] &= options[cell] & placed or ~taken
        for smaller, greater in self.signs:
            fewer[greater] &= -2 * (options[smaller] & -options[smaller])
            fewer[smaller] &= (1 << options[greater].bit_length()) // 2 - 1
        return fewer


@cache
def neighbours(size: int) -> list[list[int]]:
    return [
        [
            size * (row + down) + column + right
            for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0))
            if 0 <= row + down < size and 0 <= column + right < size
        ]
        for row in range(size)
        for column in range(size)
    ]


def filled(rng: Rng, size: int, band: int) -> Square:
    """A solved square with boxes `band` rows high. With 1, the boxes are only its rows."""
    stack, lines, names = size // band, range(size), rng.shuffled(range(1, size + 1))
    grid = [[names[(stack * row + row // band + c) % size] for c in lines] for row in lines]
    for height in (band, stack) * 2:
        group = height if band > 1 else size
        rows = [row for at in range(0, size, group) for row in rng.shuffled(grid[at : at + group])]
        for _ in lines:
            first = group * rng.below(size // group)
            one, other = rng.sample(rows[first : first + group], 2)
            _switch(one, other, rng.below(size))
        grid = [[*column] for column in zip(*rows, strict=True)]
    boxes = [cell // size // band * band + cell % size // stack for cell in range(size**2)]
    return Square(size, tuple(number for row in grid for number in row), _regions(boxes))


def _switch(one: list[int], other: list[int], column: int) -> None:
    """Two rows trade numbers in a column, and then wherever they must to have no repeat."""
    columns = [column]
    while (following := one.index(other[columns[-1]])) != column:
        columns.append(following)
    for at in columns:
        one[at], other[at] = other[at], one[at]


def _regions(owners: list[int]) -> tuple[tuple[int, ...], ...]:
    regions: dict[int, list[int]] = {}
    for cell, owner in enumerate(owners):
        regions.setdefault(owner, []).append(cell)
    return tuple(map(tuple, regions.values()))


def traded(rng: Rng, square: Square, tries: int, *, alike: bool = True) -> Square:
    """Neighbouring regions trade cells. If those hold `alike` numbers, it stays solved."""
    size, stride = square.size, square.size + 1
    numbers = {cell + cell // size: number for cell, number in enumerate(square.numbers)}
    regions = [bits(cell + cell // size for cell in region) for region in square.regions]
    owners = {cell: owner for owner, region in enumerate(regions) for cell in members(region)}
    for _ in range(tries):
        border = beside(regions[ours := rng.below(size)], stride)
        cell = rng.choice([cell for cell in members(border) if cell in owners])
        theirs = owners[cell]
        offers = members(regions[ours] & beside(regions[theirs], stride))
        if fair := [other for other in offers if numbers[other] == numbers[cell] or not alike]:
            swap = 1 << cell | 1 << (other := rng.choice(fair))
            after = regions[ours] ^ swap, regions[theirs] ^ swap
            if all(flooded(cells & -cells, cells, stride) == cells for cells in after):
                regions[ours], regions[theirs] = after
                owners[cell], owners[other] = ours, theirs
    return replace(square, regions=_regions([owners[cell] for cell in numbers]))


def puzzled(rng: Rng, solved: Square, share: float, *, signs: bool) -> tuple[Square, list[int]]:
    """A puzzle that sure steps solve, and its blank cells in about the order that they yield.

    It starts with a `share` of the numbers, and gets a further clue whenever the steps run out.
    """
    truth, cells, near = solved.numbers, range(solved.size**2), neighbours(solved.size)
    given = set(rng.sample(cells, round(share * len(cells))))
    pairs = [(a, b) for a in cells for b in near[a] if signs and truth[a] < truth[b]]
    spare = rng.shuffled(pairs)
    puzzle = replace(solved, signs=frozenset(spare[: len(spare) // 3]))
    options = replace(solved, numbers=tuple(truth[c] * (c in given) for c in cells)).options()
    left = [cell for cell in cells if cell not in given]
    order: list[int] = []
    while left:
        for options in puzzle.deductions(options):  # noqa: B020 - the last round is carried on
            order += (cell for cell in left if options[cell].bit_count() == 1)
            left = [cell for cell in left if options[cell].bit_count() > 1]
        useful = (pair for pair in spare if pair not in puzzle.signs and {*pair} <= {*left})
        if sign := next(useful, None):
            puzzle = replace(puzzle, signs=puzzle.signs | {sign})
        elif left:
            given.add(clue := left.pop(rng.below(len(left))))
            options[clue] = 1 << (truth[clue] - 1)
    return replace(puzzle, numbers=tuple(truth[cell] * (cell in given) for cell in cells)), order
