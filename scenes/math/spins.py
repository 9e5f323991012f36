"""Spinners to ask about."""

from collections.abc import Sequence
from typing import NamedTuple

from scenes.charts.shares import partitions, split
from scenes.math.spinner import PAINTS, Spinner
from scenes.meaning.draw import Draw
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
        return f"{cut}, and either of two outcomes." if self.outcomes > 1 else f"{cut}."


class Race(NamedTuple):
    parts: int  # of the rim
    letters: int
    leads: tuple[int, ...]

    def __str__(self) -> str:
        lead = f"the winner leads by {listed(self.leads, 'or')}"
        return f"{self.letters} letters on a rim of {self.parts} parts, and {lead}."


CHANCES = (
    Chance((5, 6, 7), labels=3, outcomes=1, equal=True),
    Chance((8, 9, 10), labels=4, outcomes=1, equal=True),
    Chance((11, 12, 14), labels=5, outcomes=2, equal=True),
    Chance((12, 15, 16), labels=4, outcomes=1, equal=False),
    Chance((18, 20, 24), labels=5, outcomes=2, equal=False),
)
RACES = (*map(Race, (12, 16, 20, 20, 24), (3, 3, 4, 4, 5), ((2, 3), (2, 3), (2,), (1,), (1,))),)


def random_spinner(rng: Draw, level: Chance) -> tuple[Spinner, list[str]]:
    """A spinner, and some outcomes whose joint chance was drawn evenly."""
    parts, kind = rng.choice(level.parts), LABELS[rng.pinned("labels", rng.choice([*LABELS]))]
    labels, count = rng.shuffled(kind[: level.labels]), level.outcomes
    wanted, chances = sorted(labels[:count]), rng.decide(range(count, parts))
    sectors = list[tuple[str, int]]()
    for names, total in ((wanted, chances), (labels[count:], parts - chances)):
        fewest = min(total, max(len(names), total // 3))
        pieces = total if level.equal else rng.integer(fewest, max(fewest, total // 2))
        for i, size in enumerate(split(rng, total, pieces)):
            sectors.append((names[i] if i < len(names) else rng.choice(names), size))
    return _scattered(rng, sectors), wanted


def close_race(rng: Draw, level: Race) -> Spinner:
    """A spinner on which one letter covers a little more than any other."""
    parts, count, leads = level
    letters = rng.shuffled(rng.pinned("letters", rng.choice(RUNS))[:count])
    races = partitions(parts, count, tuple(range(3, parts // 2 + 1)))
    totals = rng.choice([race for race in races if race[-1] - race[-2] in leads])
    other = rng.vary(count - 1, range(count))
    letters[-1], letters[other] = letters[other], letters[-1]
    sectors = list[tuple[str, int]]()
    for letter, total in zip(letters, totals, strict=True):
        # The winner is cut finer, or else it would mostly hold the widest sector.
        pieces = min(total, rng.choice((2, 3, 3) if letter == letters[-1] else (1, 1, 3, 3, 4)))
        sectors += ((letter, size) for size in split(rng, total, pieces))
    return _scattered(rng, sectors)


def _scattered(rng: Draw, sectors: Sequence[tuple[str, int]]) -> Spinner:
    """Of a few random orders, the one in which like labels are least often neighbours."""

    def neighbours(order: Sequence[tuple[str, int]]) -> int:
        return sum(order[i - 1][0] == label for i, (label, _) in enumerate(order))

    order = min((rng.shuffled(sectors) for _ in range(4)), key=neighbours)
    return Spinner(*zip(*order, strict=True))
