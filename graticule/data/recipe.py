"""What a dataset or a stream holds: a mixture of tasks, whose every instance has an index."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from graticule.request import SPLITS, TWINS, Request, digest
from scenes import Rng
from tasks import registry
from tasks.core import Problem

_PERIOD = 10_000  # the longest cycle in which tasks take turns
_TRIALS, _FEWEST, _TRIES = 600, 3, 5000  # problems sampled, needed in a split, and tried for one


@dataclass(frozen=True)
class Source:
    """A task's part in a mixture. Each of `choices` has values that are drawn by their weights.

    A choice is named "level", "look", or for a parameter.
    """

    template: Request
    weight: float = 1
    choices: tuple[tuple[str, tuple[tuple[Any, float], ...]], ...] = ()

    def request(self, rng: Rng) -> Request:
        drawn = {name: _weighted(rng.fork(name), values) for name, values in self.choices}
        return self.choosing(drawn)

    def choosing(self, values: Mapping[str, Any]) -> Request:
        pins = dict(values)
        level, look = pins.pop("level", None), pins.pop("look", "clean")
        pictures = self.template.backgrounds if look == "photo" else None
        return replace(self.template, level=level, look=look, params=pins, backgrounds=pictures)

    def variants(self) -> Iterator[Request]:
        """Requests among which every value of every choice occurs."""
        for turn in range(max((len(values) for _, values in self.choices), default=1)):
            yield self.choosing({k: values[turn % len(values)][0] for k, values in self.choices})

    def as_json(self) -> dict[str, Any]:
        left_out = ("seed", "style_seed", "level", "look", "params", "twin", "fonts", "designs")
        own = {k: v for k, v in self.template.as_json().items() if k not in left_out}
        choices = {name: [[*pair] for pair in values] for name, values in self.choices}
        return {**own, "weight": self.weight, "choices": choices}


def _weighted(rng: Rng, values: Sequence[tuple[Any, float]]) -> Any:
    left = rng.uniform(0, sum(weight for _, weight in values))
    return next((value for value, weight in values if (left := left - weight) < 0), values[-1][0])


@dataclass(frozen=True)
class Recipe:
    """`shares` gives each split's part of the whole.

    disjoint: what splits may not share, "instances" or "problems".
    hold_out: "designs", "fonts" or both; some of them appear only outside the training split.
    """

    sources: tuple[Source, ...]
    seed: int = 0
    shares: tuple[tuple[str, float], ...] = (("train", 1.0),)
    twins: bool = False
    disjoint: str = "instances"
    hold_out: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "tasks": [source.as_json() for source in self.sources],
            "seed": self.seed,
            "splits": dict(self.shares),
            "twins": self.twins,
            "disjoint": self.disjoint,
            "hold_out": list(self.hold_out),
        }

    def counts(self, total: int) -> dict[str, int]:
        """How many of a total go to each split, by largest remainders."""
        counts = apportioned(total, [share for _, share in self.shares])
        named = dict(zip(dict(self.shares), counts, strict=True))
        if empty := [name for name, count in named.items() if not count]:
            raise ValueError(f"{total} is too few to give the {empty[0]} split any; raise -n")
        return named

    @cached_property
    def _turns(self) -> list[int]:
        """One cycle of sources, in which each is spread as evenly as its weight allows."""
        weights = [Fraction(source.weight).limit_denominator(10**6) for source in self.sources]
        whole = [int(w * math.lcm(*(each.denominator for each in weights))) for w in weights]
        counts = [count // math.gcd(*whole) for count in whole]
        if sum(counts) > _PERIOD:
            counts = [max(1, count) for count in apportioned(_PERIOD, counts)]
        # Scenes take turns too, so that a short run shows as many as it can.
        scenes = [source.template.task.rpartition("__")[0] for source in self.sources]
        ranks = [scenes[:i].count(scene) for i, scene in enumerate(scenes)]
        places = (((t + 0.5) / n, ranks[i], i) for i, n in enumerate(counts) for t in range(n))
        return [i for *_, i in sorted(places)]

    def source(self, index: int) -> Source:
        return self.sources[self._turns[index % len(self._turns)]]

    def rows(self, indices: range) -> int:
        """How many images some instances make, twins included."""
        return (
            sum(len(self._twins(self.source(i))) for i in indices) if self.twins else len(indices)
        )

    def _twins(self, source: Source) -> Sequence[str | None]:
        if not self.twins:
            return (None,)
        return TWINS[:2] if registry.find(source.template.task).no_twin else TWINS

    def requests(self, split: str, index: int, level: int | None = None) -> list[Request]:
        """An instance and any twins. `level` stands in for the mixture's own."""
        source, rng = self.source(index), Rng(self.seed, split, index)
        pool = "seen" if split == "train" else "unseen"
        pools: dict[str, Any] = dict.fromkeys(self.hold_out, pool)
        request = replace(source.request(rng), **pools)
        if level and registry.find(request.task).levels:
            request = replace(request, level=level)
        for _ in range(_TRIES):
            # Exact in any JSON reader, and of a remainder that no other split's seeds have.
            seed = rng.below(2**51) * 4 + SPLITS.index(split)
            found = [
                replace(request, seed=seed, style_seed=seed, twin=t) for t in self._twins(source)
            ]
            if self.disjoint != "problems" or all(self._home(_subject(r)) == split for r in found):
                return found
        raise ValueError(f"{request.task} has too few distinct problems to give {split} its own")

    def _home(self, subject: str) -> str:
        """The one split in which a problem may appear."""
        return str(_weighted(Rng(self.seed, "home", subject), self.shares))

    def remarks(self, counts: Mapping[str, int]) -> Iterator[str]:
        """What a user should know of the mixture. It raises if splits cannot be kept apart."""
        for source in self.sources:
            task = registry.find(source.template.task)
            if self.twins and task.no_twin:
                yield f"{task.id} has no counterfactual twin: {task.no_twin}"
            if self.disjoint != "problems" or len(self.shares) < 2:
                continue
            homes: dict[str, set[str]] = defaultdict(set)
            for trial in range(_TRIALS):
                subject = _subject(replace(source.request(Rng("trial", trial)), seed=trial))
                homes[self._home(subject)].add(subject)
            total = sum(map(len, homes.values()))
            if total > 0.9 * _TRIALS:  # so many that the sample hardly repeats
                continue
            for split, count in counts.items():
                wanted = count * source.weight / sum(s.weight for s in self.sources)
                if len(homes[split]) < min(_FEWEST, wanted):
                    raise ValueError(
                        f"{task.id} has too few distinct problems for splits that share none: "
                        f"{_TRIALS} draws gave {total}, of which {split} gets {len(homes[split])}"
                    )
                if wanted > len(homes[split]):
                    yield (
                        f"{task.id} has few distinct problems: {_TRIALS} draws gave {split} "
                        f"{len(homes[split])}, so its {wanted:,.0f} instances will repeat them"
                    )


def _subject(request: Request) -> str:
    """What makes two problems the same: the figure, however its options are dealt."""
    problem: Problem = registry.find(request.task).problem(
        request.seed,
        request.level,
        request.params,
        counterfactual=request.twin == "counterfactual",
        designs=request.designs,
    )
    return digest(problem.subject)


def apportioned(total: int, shares: Sequence[float]) -> list[int]:
    exact = [
        total * Fraction(str(share)) / sum(Fraction(str(s)) for s in shares) for share in shares
    ]
    counts = [math.floor(part) for part in exact]
    for i in sorted(range(len(exact)), key=lambda i: counts[i] - exact[i])[: total - sum(counts)]:
        counts[i] += 1
    return counts
