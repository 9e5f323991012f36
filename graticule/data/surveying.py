"""What a sample shows of a task at one level: its answers, and whether it can be divided.

Every problem has one home split, by the hash of its identity. That depends on no seed, share or
mixture, so datasets, streams and evaluations that were made apart still share no problem.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, cached_property, lru_cache
from importlib import resources
from itertools import count, islice
from typing import Any, NamedTuple

from graticule.authoring import Problem, registry
from graticule.instance.request import SPLITS, Request, digest
from scenes import Rng

PLENTIFUL = "plentiful.txt"  # the levels of our own tasks whose surveys show no repeat
_HOMES = ("train",) * 8 + ("validation", "test")
_GLANCE, _SAMPLE = 64, 640  # problems sampled first, and at most if some of those repeat
_MOST_ANSWERS, _BANDS = 24, 4  # more answers than the first are grouped, by size, in so many bands
_FEWEST, _COVERED = 3, 0.94  # a split's distinct problems, and the share of answers that it has
_LEADING_NUMBER = re.compile(r"\[?(-?[0-9]+(?:\.[0-9]+)?)")


class Cell(NamedTuple):
    """All that decides which problems may be drawn."""

    task: str
    level: int | None
    pins: tuple[tuple[str, Any], ...] = ()
    designs: str = "all"

    @staticmethod
    def of(request: Request) -> "Cell":
        return Cell(request.task, request.level, tuple(request.params.items()), request.designs)

    def problem(self, seed: int, *, counterfactual: bool = False) -> Problem:
        return registry.find(self.task).problem(
            seed, self.level, dict(self.pins), counterfactual=counterfactual, designs=self.designs
        )

    def sample(self, seed: int, problem: Problem | None = None) -> "Sample":
        """Of the seed's own problem, unless that or its twin is given."""
        problem = problem or self.problem(seed)
        return Sample(seed, digest(registry.find(self.task).identity(problem)), *_answer(problem))


class Sample(NamedTuple):
    seed: int
    identity: str
    answer: str  # for a choice, what the right card shows
    size: float | None  # of the answer, where answers have an order

    @property
    def home(self) -> str:
        return _HOMES[int(self.identity, 16) % len(_HOMES)]


def _answer(problem: Problem) -> tuple[str, float | None]:
    value = problem.answer.value
    if problem.figure is problem.cards:  # each option is a picture, and any is as likely
        return "", None
    text = str((problem.options or {}).get(str(value), value))
    if problem.position is not None:
        return text, problem.position
    number = _LEADING_NUMBER.match(text.replace("−", "-"))
    return text, float(number[1]) if number else None


class Survey:
    """`repeats` says that problems are few, so a split's share of them may lean to some answers."""

    def __init__(self, cell: Cell, *, plentiful: bool = False) -> None:
        """A cell that is known to be `plentiful` is sampled only if its answers are asked for."""
        self._stream = _samples(cell)
        self.repeats = not plentiful and len({s.identity for s in self._glance}) < _GLANCE
        self.bands = defaultdict[str, set[Hashable]](set)  # by split
        self.undivided: set[str] = set()  # held-out splits that it has too few for
        self.reserved = frozenset[str]()  # the problems of those splits, which train then uses
        samples = [*self._glance] if self.repeats else []
        while samples and (short := self.tally(samples)):
            if len(samples) >= _SAMPLE:
                self.undivided = set(SPLITS[1:]) if "train" in short else short
                self.reserved = frozenset(s.identity for s in samples if s.home in self.undivided)
                break
            samples += islice(self._stream, _GLANCE)

    @cached_property
    def _glance(self) -> list[Sample]:
        return [*islice(self._stream, _GLANCE)]

    @cached_property
    def samples(self) -> list[Sample]:
        """From the least answer to the greatest."""
        return sorted(self._glance, key=lambda sample: sample.size or 0)

    @cached_property
    def edges(self) -> list[float] | None:
        """Between bands of answers; None when each answer stands alone."""
        if len({sample.answer for sample in self._glance}) <= _MOST_ANSWERS:
            return None
        sizes = sorted(sample.size for sample in self._glance if sample.size is not None)
        return [sizes[len(sizes) * i // _BANDS] for i in range(1, _BANDS)] if sizes else []

    def band(self, sample: Sample) -> Hashable:
        """What a problem must share with one that it stands in for, to leave answers as spread."""
        if self.edges is None:
            return sample.answer
        return bisect_right(self.edges, sample.size or 0)

    def tally(self, samples: list[Sample]) -> set[str]:
        """Note each split's bands, and give the splits with too few problems or answers."""
        for sample in samples:
            self.bands[sample.home].add(self.band(sample))
        sizes = Counter({sample.identity: sample.home for sample in samples}.values())
        shares = Counter(map(self.band, samples))
        return {
            split
            for split in SPLITS
            if sizes[split] < _FEWEST
            or sum(shares[band] for band in self.bands[split]) < _COVERED * len(samples)
        }

    def has(self, split: str, sample: Sample) -> bool:
        """Whether a split is known to have problems with answers like this one's."""
        homes = {split, *self.undivided} if split == "train" else {split}
        return not self.repeats or any(self.band(sample) in self.bands[home] for home in homes)


@lru_cache(maxsize=4096)
def survey(cell: Cell) -> Survey:
    usual = cell == Cell(cell.task, cell.level)
    return Survey(cell, plentiful=usual and str(cell.level) in listed(PLENTIFUL, cell.task))


def listed(table: str, task: str) -> list[str]:
    """What a table beside our own tasks says of one's levels, which spares each process a study."""
    return _rows(table).get((task, str(registry.find(task).version)), [])


@cache
def _rows(table: str) -> dict[tuple[str, str], list[str]]:
    lines = resources.files(registry.CATALOGUE).joinpath(table).read_text("utf-8").splitlines()
    return {(task, version): entries for task, version, *entries in map(str.split, lines)}


def _samples(cell: Cell) -> Iterator[Sample]:
    """It passes over a seed at which the task fails, unless that is all that it does."""
    failures = 0
    for turn in count():
        try:
            yield cell.sample(Rng("survey", turn).below(2**51))
        except Exception:
            failures += 1
            if failures > _GLANCE + 9 * (turn - failures):
                raise
