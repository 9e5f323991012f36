"""Twins for questions whose answers are marked within a tolerance."""

from collections.abc import Callable
from typing import TypeVar

from scenes.meaning.draw import Draw
from scenes.meaning.search import until

S = TypeVar("S")


def well_apart(rng: Draw, draw: Callable[[], S], answer: Callable[[S], float | None]) -> S:
    """A state whose `answer` is neither None nor 0. A twin's is more than a half away."""
    state = until(draw, answer)
    if not rng.vary(False, (False, True)):
        return state
    first = answer(state) or 0
    return until(draw, lambda other: abs((answer(other) or first) - first) > 0.5)
