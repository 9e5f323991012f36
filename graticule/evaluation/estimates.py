"""Shares and differences with 95% intervals. The independent unit is an item with its twins."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from statistics import NormalDist, fmean
from typing import Any

_Z = NormalDist().inv_cdf(0.975)

Estimate = dict[str, Any]
Observation = tuple[str, float]  # a group's id and a value


def wilson(share: float, count: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    pull = _Z**2 / count
    half = _Z * math.sqrt(share * (1 - share) / count + pull / (4 * count))
    low, high = ((share + pull / 2 + side) / (1 + pull) for side in (-half, half))
    return max(0.0, low), min(1.0, high)


def independent(groups: Iterable[Hashable]) -> float:
    """How many independent items some are worth, if those of a group always agree (Kish's size)."""
    sizes = Counter(groups).values()
    return sum(sizes) ** 2 / sum(size**2 for size in sizes)


def share(observations: Iterable[Observation]) -> Estimate | None:
    """A mean of values from 0 to 1. Its interval holds even if those of a group always agree."""
    if not (seen := list(observations)):
        return None
    groups, values = zip(*seen, strict=True)
    mean = fmean(values)
    interval = list(wilson(mean, independent(groups)))
    return {"value": mean, "interval": interval, "count": sum(values), "of": len(values)}


def difference(observations: Iterable[Observation]) -> Estimate | None:
    """A mean of paired differences, with Agresti and Min's interval and an exact sign test."""
    groups: dict[str, list[float]] = defaultdict(list)
    for group, value in observations:
        groups[group].append(value)
    if not groups:
        return None
    sums = [(math.fsum(values), len(values)) for values in groups.values()]
    total, count = math.fsum(s for s, _ in sums), sum(n for _, n in sums)
    # Two imagined groups, spread over the four ways a pair can fall, keep the width above zero.
    size = count / len(sums)
    centre = total / (count + 2 * size)
    spread = sum((s - n * centre) ** 2 for s, n in sums) + size**2 * (1 + 2 * centre**2)
    half = _Z * math.sqrt(spread) / (count + 2 * size)
    better, worse = (sum(sign * s > 1e-9 for s, _ in sums) for sign in (1, -1))
    return {
        "value": total / count,
        "interval": [max(-1.0, centre - half), min(1.0, centre + half)],
        "better": better,
        "worse": worse,
        "p": _sign_test(better, worse),
    }


def _sign_test(better: int, worse: int) -> float:
    """Two-sided. With one sample an item and no twins, this is McNemar's exact test."""
    count, ways, tail = better + worse, 1, 0
    for k in range(min(better, worse) + 1):
        tail, ways = tail + ways, ways * (count - k) // (k + 1)
    return min(1.0, 2 * tail / (1 << count))
