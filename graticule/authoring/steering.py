"""Changes the values of a figure's things until a question has a chosen answer."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from graticule.authoring.found import NoAnswer
from scenes.style.rng import Rng

Values = Sequence[Any]
_EXTREME = 0.12  # the share of totals at either end, at which nearly all the things are alike


def nudged(
    values: Values, possible: Values, measure: Callable[[Values], Any], wanted: Any, rng: Rng
) -> list[Any]:
    """The values, with one after another drawn again so that their measure comes nearer."""
    values = [*values]
    while gap := abs(measure(values) - wanted):
        for i in rng.shuffled(range(len(values))):
            trials = ([*values[:i], value, *values[i + 1 :]] for value in possible)
            if nearer := [trial for trial in trials if abs(measure(trial) - wanted) < gap]:
                values = rng.choice(nearer)
                break
        else:
            raise NoAnswer(f"no values give the answer {wanted}")
    return values


@lru_cache(maxsize=256)
def totals(terms: frozenset[Any], count: int) -> list[Any]:
    """What so many of some terms can add up to, less the extremes."""
    sums: set[Any] = {0}
    for _ in range(count):
        sums = {total + term for total in sums for term in terms}
    trimmed = int(_EXTREME * len(sums))
    return sorted(sums)[trimmed : len(sums) - trimmed]


def gaps(possible: Values) -> list[Any]:
    """The differences between values, short of those that only the extremes could have."""
    least, *others = sorted(possible)
    return [value - least for value in others[: max(2, 2 * len(others) // 3)]]
