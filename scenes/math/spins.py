"""Spinners to ask about."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scenes.charts.shares import partitions, split
from scenes.math.spinner import NARROWEST, PAINTS, Spinner
from scenes.meaning.draw import Draw
from scenes.meaning.search import replaced, varied
from scenes.meaning.words import listed

LABELS = {"letters": tuple("ABCDEF"), "numbers": tuple("123456"), "colours": tuple(PAINTS)}
RUNS = ("ABCDE", "PQRST", "VWXYZ")


class Chance(NamedTuple):
    parts: tuple[int, ...]  # of the rim; one of these
    labels: int
    outcomes: int
    equal: bool

    def __str__(self) -> str:
        parts = listed(self.parts, "or")
        cut = f"{parts} equal sectors" if self.equal else f"Unequal sectors, on {parts} parts"
        wanted = ("", ", and either of two outcomes", ", and any of three outcomes")
        return f"{cut}{wanted[self.outcomes - 1]}."


class Race(NamedTuple):
    parts: int  # of the rim
    letters: int
    leads: tuple[int, ...]
    pieces: tuple[int, ...] = ()  # in a race that all nearly win, each letter's number of sectors

    def __str__(self) -> str:
        lead = f"the winner leads by {listed(self.leads, 'or')}"
        cut = f", each on {listed(self.pieces, 'or')} sectors," if self.pieces else ""
        return f"{self.letters} letters{cut} on a rim of {self.parts} parts, and {lead}."


CHANCES = (
    Chance((5, 6, 7), labels=3, outcomes=1, equal=True),
    Chance((8, 9, 10), labels=4, outcomes=1, equal=True),
    Chance((11, 12, 14), labels=5, outcomes=2, equal=True),
    Chance((12, 15, 16), labels=4, outcomes=1, equal=False),
    Chance((18, 20, 24), labels=5, outcomes=2, equal=False),
    Chance((28, 30, 35), labels=5, outcomes=2, equal=False),
    Chance((35, 40, 45), labels=5, outcomes=2, equal=False),
    Chance((40, 45), labels=6, outcomes=3, equal=False),
    Chance((55, 60, 65), labels=6, outcomes=3, equal=False),
    Chance((65, 70), labels=6, outcomes=3, equal=False),
)
SCORES = tuple(level._replace(outcomes=1) for level in CHANCES)
RACES = (
    *map(Race, (12, 16, 20, 20, 24), (3, 3, 4, 4, 5), ((2, 3), (2, 3), (2,), (1,), (1,))),
    Race(35, 4, leads=(1,), pieces=(2, 3)),
    Race(40, 4, leads=(1,), pieces=(3, 4)),
    Race(45, 5, leads=(1,), pieces=(3,)),
    Race(60, 5, leads=(1,), pieces=(3,)),
    Race(70, 5, leads=(1,), pieces=(3, 4)),
)


def _narrowest(parts: int) -> int:
    """The fewest parts that leave a sector room for its label."""
    return math.ceil(parts * NARROWEST / 360)


def random_spinner(rng: Draw, level: Chance) -> tuple[Spinner, list[str]]:
    """A spinner, and some outcomes whose joint chance was drawn evenly."""
    parts, kind = rng.choice(level.parts), LABELS[rng.pinned("labels", rng.choice([*LABELS]))]
    labels, count = rng.shuffled(kind[: level.labels]), level.outcomes
    least = _narrowest(parts)
    # On a fine rim, neither the outcomes nor the rest cover so little as to be counted quickly.
    possible = range(count, parts) if least == 1 else range(parts // 4, 3 * parts // 4 + 1)
    wanted, chances = sorted(labels[:count]), rng.decide(possible)
    sectors = list[tuple[str, int]]()
    for names, total in ((wanted, chances), (labels[count:], parts - chances)):
        fewest = min(total // least, max(len(names), total // (least + 2)))
        pieces = total if level.equal else rng.integer(fewest, max(fewest, total // (least + 1)))
        for i, size in enumerate(split(rng, total, pieces, least)):
            sectors.append((names[i] if i < len(names) else rng.choice(names), size))
    return _scattered(rng, sectors), wanted


def scoring(rng: Draw, level: Chance, answer: Callable[[Spinner], object]) -> Spinner:
    """A spinner of numbers whose `answer` is not None. A twin has other numbers on some sectors."""
    parts, numbers = rng.choice(level.parts), LABELS["numbers"][: level.labels]
    least = _narrowest(parts)
    sizes = tuple(split(rng, parts, parts if level.equal else parts // (least + 1), least))

    def renumbered(old: Spinner) -> Spinner:
        return Spinner(replaced(old.labels, rng.below(len(sizes)), rng.choice(numbers)), sizes)

    return varied(
        rng, Spinner(tuple(rng.choice(numbers) for _ in sizes), sizes), renumbered, answer
    )


def close_race(rng: Draw, level: Race) -> Spinner:
    """A spinner on which one letter covers a little more than any other."""
    (parts, count, leads, cuts), least = level, _narrowest(level.parts)
    letters = rng.shuffled(rng.pinned("letters", rng.choice(RUNS))[:count])
    sizes = range(parts // count - 2, parts // count + 3) if cuts else range(3, parts // 2 + 1)
    races = partitions(parts, count, tuple(sizes))
    totals = rng.choice([race for race in races if race[-1] - race[-2] in leads])
    other = rng.vary(count - 1, range(count))
    letters[-1], letters[other] = letters[other], letters[-1]
    sectors = list[tuple[str, int]]()
    for letter, total in zip(letters, totals, strict=True):
        # The winner is cut finer, or else it would mostly hold the widest sector.
        wins = letter == letters[-1]
        counts = cuts or ((2, 3, 3) if wins else (1, 1, 3, 3, 4))
        tried = (
            split(rng, total, min(total // least, rng.choice(counts)), least)
            for _ in range(2 if cuts and wins else 1)
        )
        sectors += ((letter, size) for size in min(tried, key=max))
    return _scattered(rng, sectors)


def _scattered(rng: Draw, sectors: Sequence[tuple[str, int]]) -> Spinner:
    """Of a few random orders, the one in which like labels are least often neighbours."""

    def neighbours(order: Sequence[tuple[str, int]]) -> int:
        return sum(order[i - 1][0] == label for i, (label, _) in enumerate(order))

    order = min((rng.shuffled(sectors) for _ in range(4)), key=neighbours)
    return Spinner(*zip(*order, strict=True))
