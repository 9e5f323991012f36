"""Cuts a circle into sectors, for pie charts and spinners."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scenes.charts.pie_chart import PieChart
from scenes.charts.subjects import OF_PLACES, SUBJECTS, subject
from scenes.meaning.draw import Draw
from scenes.parts.series import MOST_FILLS
from scenes.style.rng import Rng


class Level(NamedTuple):
    parts: int  # of the rim
    sectors: int
    least: int  # parts in a sector
    lead: int  # parts by which two equal sectors differ from every other
    spread: int = 100  # parts by which, where two are equal, any sector may differ from the mean
    even: bool = False  # the rim has no longer marks

    def __str__(self) -> str:
        even = ", with no longer marks to count by" if self.even else ""
        return f"{self.sectors} sectors, on a rim marked every {100 // self.parts}%{even}."


LEVELS = (
    Level(10, 4, least=1, lead=1),
    Level(20, 4, least=2, lead=2),
    Level(20, 5, least=2, lead=1),
    Level(25, 6, least=2, lead=1),
    Level(50, 7, least=3, lead=2),
    Level(50, 8, least=3, lead=1, spread=3),
    Level(100, 8, least=5, lead=2, spread=5),
    Level(100, 9, least=5, lead=1, spread=3),
    Level(100, 10, least=5, lead=1, spread=3, even=True),
    Level(100, 12, least=5, lead=1, spread=2, even=True),
)


class Pairing(Level):
    def __str__(self) -> str:
        lead = self.lead * 100 // self.parts
        return f"{super().__str__()} The others differ from the equal pair by {lead}% or more."


# In ten parts, a pair that is the largest leaves the other two equal, which gives it away.
PAIR_LEVELS = (Pairing(20, 4, least=1, lead=3), *(Pairing(*level) for level in LEVELS[1:]))


def random_pie(rng: Draw, level: Level) -> tuple[PieChart, str]:
    """A pie, and the name of a sector whose size was drawn evenly."""
    (parts, count, least, *_), about = level, subject(rng)
    names, index = rng.sample(about.names, count), rng.below(count)
    size = rng.decide(range(least, min(56 * parts // 100, parts - least * count) + 1))
    sizes = split(rng, parts - size, count - 1, least)
    sizes.insert(index, size)
    return PieChart(tuple(names), tuple(sizes), about.title, level.even), names[index]


@cache
def _pairings(level: Level, end: int) -> list[tuple[int, ...]]:
    """The size of a pair and those of the rest, where it is least (−1), greatest (1) or neither.

    If it can be helped, no others tie at either end: that would narrow a guess by size.
    """
    parts, count, least, lead, spread, _ = level
    sizes = [n for n in range(least, 2 * parts // count + 1) if abs(n - parts // count) <= spread]
    cuts = [
        (size, *rest)
        for size in sizes
        for rest in partitions(
            parts - 2 * size, count - 2, tuple(n for n in sizes if abs(n - size) >= lead)
        )
        if (size > rest[-1]) - (size < rest[0]) == end
    ]
    return [cut for cut in cuts if cut.count(min(cut)) == cut.count(max(cut)) == 1] or cuts


def paired_pie(rng: Draw, level: Level) -> tuple[PieChart, str]:
    """A pie, and the name of a sector that exactly one other equals."""
    about, count = SUBJECTS[rng.pinned("subject", rng.choice(OF_PLACES))], level.sectors
    cuts = _pairings(level, rng.choice([-1, 1, *[0] * (count - 3)]))
    # Among many sectors, of a few ways to cut them, the one with most near misses.
    tried = [rng.choice(cuts) for _ in range(5 if count > MOST_FILLS else 1)]
    size, *rest = max(tried, key=lambda cut: sum(abs(n - cut[0]) == level.lead for n in cut))
    sizes = rng.shuffled([size, size, *rest])
    asked, match = rng.shuffled(i for i in range(count) if sizes[i] == size)
    names = rng.sample(about.names, count)
    other = rng.vary(match, [i for i in range(count) if i != asked])
    names[match], names[other] = names[other], names[match]
    return PieChart(tuple(names), tuple(sizes), about.title, level.even), names[asked]


def split(rng: Rng, total: int, count: int, least: int = 1) -> list[int]:
    """`count` sizes of at least `least` that add up to a total."""
    sizes, weighted = [least] * count, [i for i in range(count) for _ in range(rng.integer(1, 4))]
    for _ in range(total - least * count):
        sizes[rng.choice(weighted)] += 1
    return sizes


@lru_cache(maxsize=128)
def partitions(total: int, count: int, sizes: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every way to make a total of `count` of the rising `sizes`, with repeats."""

    def ways(left: int, count: int, sizes: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if count == 1:
            yield from [(left,)] * (left in sizes)
            return
        for i, size in enumerate(sizes):
            if size * count <= left:
                yield from ((size, *rest) for rest in ways(left - size, count - 1, sizes[i:]))

    return tuple(ways(total, count, sizes))
