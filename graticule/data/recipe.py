"""What a dataset or a stream holds: a mixture of tasks, whose every instance has an index."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise, product
from typing import Any

from graticule.authoring import registry
from graticule.instance.request import TWINS, Request
from scenes import Rng

_PERIOD = 10_000  # the longest cycle in which tasks take turns


@dataclass(frozen=True)
class Source:
    """A task's part in a mixture. Each of `choices` has values that are drawn by their weights.

    A choice is named "level", "look", "grounding", or for a parameter.
    """

    template: Request
    weight: float = 1
    choices: tuple[tuple[str, tuple[tuple[Any, float], ...]], ...] = ()

    def draw(self, rng: Rng) -> dict[str, Any]:
        return {name: _weighted(rng.fork(name), values) for name, values in self.choices}

    def combinations(self) -> Iterator[dict[str, Any]]:
        names = [name for name, _ in self.choices]
        for pairs in product(*(values for _, values in self.choices)):
            yield {name: value for name, (value, _) in zip(names, pairs, strict=True)}

    def choosing(self, values: Mapping[str, Any]) -> Request:
        pins = dict(values)
        level, look = pins.pop("level", None), pins.pop("look", "clean")
        pictures = self.template.backgrounds if look == "photo" else None
        chosen = {"level": level, "look": look, "grounding": pins.pop("grounding", None)}
        return replace(self.template, **chosen, params=pins, backgrounds=pictures)

    @property
    def levels(self) -> list[int]:
        """Those that the mixture allows its task."""
        chosen = [level for level, _ in dict(self.choices).get("level", ())]
        return chosen or [*range(1, len(registry.find(self.template.task).levels) + 1)]

    def as_json(self) -> dict[str, Any]:
        left_out = ("seed", "style_seed", "level", "look", "params", "twin", "fonts", "designs")
        settings = {k: v for k, v in self.template.as_json().items() if k not in left_out}
        choices = {name: [[*pair] for pair in values] for name, values in self.choices}
        return {**settings, "weight": self.weight, "choices": choices}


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
    disjoint: str = "problems"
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
        denominator = math.lcm(*(weight.denominator for weight in weights))
        whole = [int(weight * denominator) for weight in weights]
        divisor = math.gcd(*whole)
        counts = [count // divisor for count in whole]
        if (total := sum(counts)) > _PERIOD:  # rounded as they add up, so that no domain loses
            ends = (round(Fraction(_PERIOD * end, total)) for end in accumulate(counts, initial=0))
            counts = [max(1, end - start) for start, end in pairwise(ends)]
        # Scenes take turns too, so that a short run shows as many as it can.
        scenes = [source.template.task.rpartition("__")[0] for source in self.sources]
        ranks = [scenes[:i].count(scene) for i, scene in enumerate(scenes)]
        # Sources of one weight are staggered, so that they do not all come ahead of lighter ones;
        # and where weights differ, each domain's among themselves, so that all domains keep pace.
        weighted = len(set(counts)) > 1
        domains = [scene.partition("__")[0] if weighted else "" for scene in scenes]
        kinds = [*zip(weights, domains, strict=True)]
        peers, before = Counter(kinds), Counter[tuple[Fraction, str]]()
        places: list[tuple[float, int, int]] = []
        for i in sorted(range(len(counts)), key=ranks.__getitem__):
            count, kind = counts[i], kinds[i]
            start = (before[kind] + 0.5) / peers[kind]
            places += [((turn + start) / count, ranks[i], i) for turn in range(count)]
            before[kind] += 1
        return [i for *_, i in sorted(places)]

    def source(self, index: int) -> Source:
        return self.sources[self._turns[index % len(self._turns)]]

    def any_source(self, rng: Rng) -> Source:
        return self.source(rng.below(len(self._turns)))

    def rows(self, indices: range) -> int:
        """How many images some instances make, twins included."""
        if not self.twins:
            return len(indices)
        return sum(len(self.twins_of(self.source(index))) for index in indices)

    def twins_of(self, source: Source) -> Sequence[str | None]:
        return self._twins(source.template.task)

    def with_twins(self, request: Request) -> list[Request]:
        return [replace(request, twin=twin) for twin in self._twins(request.task)]

    def _twins(self, task: str) -> Sequence[str | None]:
        if not self.twins:
            return (None,)
        return TWINS[:2] if registry.find(task).no_twin else TWINS

    def template(self, source: Source, split: str, rng: Rng, level: int | None = None) -> Request:
        """A source's choices, drawn: a request but for its seed. `level` stands in for its own."""
        request = self._in_split(source.choosing(source.draw(rng)), split)
        return replace(request, level=rng.fork("level").choice(_levels(request, level)))

    def every_template(self, source: Source, split: str, level: int | None = None) -> list[Request]:
        """Whatever `template` may give."""
        requests = (self._in_split(source.choosing(c), split) for c in source.combinations())
        return [replace(r, level=number) for r in requests for number in _levels(r, level)]

    def _in_split(self, request: Request, split: str) -> Request:
        pools: dict[str, Any] = dict.fromkeys(
            self.hold_out, "seen" if split == "train" else "unseen"
        )
        return replace(request, **pools) if pools else request

    def remarks(self) -> Iterator[str]:
        """What a user should know of the mixture."""
        for source in self.sources if self.twins else ():
            if (task := registry.find(source.template.task)).no_twin:
                yield f"{task.id} has no counterfactual twin: {task.no_twin}"


def _levels(request: Request, override: int | None) -> Sequence[int | None]:
    """The equally likely levels of a request."""
    task = registry.find(request.task)
    if override and task.levels:
        return [min(override, len(task.levels))]
    if request.level or task.own_mix or not task.levels:
        return [request.level]
    return range(1, len(task.levels) + 1)


def apportioned(total: int, shares: Sequence[float]) -> list[int]:
    decimals = [Fraction(str(share)) for share in shares]
    unit = total / sum(decimals, Fraction())
    exact = [unit * share for share in decimals]
    counts = [math.floor(part) for part in exact]
    for i in sorted(range(len(exact)), key=lambda i: counts[i] - exact[i])[: total - sum(counts)]:
        counts[i] += 1
    return counts
