"""Works a size out from known ones, by the shortest chain of relations that it finds."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from scenes.geometry.exercise import exact_sum, square_root


class Relation(NamedTuple):
    """The sizes, or their squares or logarithms, have a weighted sum that is `total`.

    In the cosine rule `total` is the cosine, and only the first size can be found.
    """

    reason: str
    names: tuple[str, ...]
    weights: tuple[int, ...]
    total: float = 0
    form: Literal["sum", "squares", "product", "cosine"] = "sum"
    written: str = ""  # the equation, with {} for each name, where it is not a plain sum

    def solved(self, name: str, sizes: Mapping[str, float]) -> float:
        weights = dict(zip(self.names, self.weights, strict=True))
        weight = weights.pop(name)
        if self.form == "cosine":
            a, b = (sizes[other] for other in weights)
            return math.sqrt(a * a + b * b - 2 * a * b * self.total)
        if self.form == "product":
            rest = math.prod(sizes[other] ** w for other, w in weights.items())
            return float((self.total / rest) ** (1 / weight))
        if self.form == "squares":
            return math.sqrt(-sum(w * sizes[other] ** 2 for other, w in weights.items()) / weight)
        return (self.total - sum(w * sizes[other] for other, w in weights.items())) / weight

    def equation(self, words: Sequence[str]) -> str:
        if self.written:
            return self.written.format(*words)
        left: list[str] = []
        right = [f"{self.total:g}°"] if self.total else []
        for word, weight in zip(words, self.weights, strict=True):
            term = word if abs(weight) == 1 else f"{abs(weight)} × {word}"
            (left if weight > 0 else right).append(term)
        return f"{' + '.join(left)} = {' + '.join(right)}"


def equal(reason: str, one: str, other: str) -> Relation:
    return Relation(reason, (one, other), (1, -1))


def adding_to(reason: str, total: float, *names: str) -> Relation:
    return Relation(reason, names, (1,) * len(names), total)


def made_of(reason: str, whole: str, *parts: str) -> Relation:
    return Relation(reason, (whole, *parts), (1,) + (-1,) * len(parts))


class Inference(NamedTuple):
    name: str
    relation: Relation


class Reasoner:
    """The relations of one figure."""

    def __init__(self, relations: Iterable[Relation]) -> None:
        self.relations = [*relations]
        self.about: dict[str, list[int]] = defaultdict(list)
        for index, relation in enumerate(self.relations):
            for name in relation.names:
                self.about[name].append(index)
        self._sizes = [len(relation.names) for relation in self.relations]
        self._outright = [
            (1, r.names[0], i) for i, r in enumerate(self.relations) if not r.names[1:]
        ]

    def chain(self, known: Iterable[str], target: str) -> list[Inference]:
        """The inferences that give the target, in order; or none, if it cannot be found."""
        found = []
        for name, index, bits in self._findings(known):
            found.append((name, index))
            if name == target:
                used = (step for bit, step in enumerate(found) if bits >> bit & 1)
                return [Inference(name, self.relations[index]) for name, index in used]
        return []

    def depths(self, known: Iterable[str]) -> dict[str, int]:
        """The length of the chain to each size that is known or can be found."""
        return {name: bits.bit_count() for name, _, bits in self._findings(known)}

    def _findings(self, known: Iterable[str]) -> Iterator[tuple[str, int, int]]:
        """Each size, the index of its relation, and a bit for each finding that is in its chain."""
        queue = sorted([*((0, name, -1) for name in known), *self._outright])
        relations, settled = self.relations, set[str]()
        # For each relation: how many sizes it lacks, and the bits of those that it has.
        lacking, resting = self._sizes.copy(), [0] * len(relations)
        while queue:
            _, name, index = heapq.heappop(queue)
            if name in settled:
                continue
            bits = resting[index] | 1 << len(settled) if index >= 0 else 0
            settled.add(name)
            yield name, index, bits
            for index in self.about[name]:
                resting[index] |= bits
                lacking[index] -= 1
                if lacking[index] == 1:
                    relation = relations[index]
                    for last in relation.names[: 1 if relation.form == "cosine" else None]:
                        if last not in settled:
                            heapq.heappush(queue, (resting[index].bit_count() + 1, last, index))


def premises(chain: Sequence[Inference]) -> list[str]:
    """The known sizes that a chain starts from."""
    used = {name for step in chain for name in step.relation.names}
    return sorted(used - {step.name for step in chain})


def worked(chain: Iterable[Inference], known: Mapping[str, float]) -> dict[str, float]:
    """The known sizes, and those that a chain finds."""
    sizes = dict(known)
    for name, relation in chain:
        sizes[name] = relation.solved(name, sizes)
    return sizes


def surd(value: float) -> str | None:
    """As in "3√2/4", if the value is the root of a simple fraction."""
    square = Fraction(value * value).limit_denominator(1000)
    if not math.isclose(square, value * value, rel_tol=1e-11):
        return None
    times, root = square_root(square.numerator * square.denominator)
    return exact_sum((Fraction(times, square.denominator), root))
