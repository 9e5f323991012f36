"""Pauses of the garbage collector, for work that makes many objects and no garbage cycle."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MANY = 10_000  # new objects


def uncollected(work: Callable[P, T]) -> Callable[P, T]:
    """The collector is left as it was found.

    Nothing is allocated after that, as a generator's `with` would do. So a caller who replaces one
    result by the next frees as many objects as were made, and no collection falls due.
    """

    @wraps(work)
    def paused(*args: P.args, **kwargs: P.kwargs) -> T:
        enabled = gc.isenabled()
        gc.disable()
        try:
            return work(*args, **kwargs)
        finally:
            if enabled:
                gc.enable()

    return paused


def importing(work: Callable[P, T]) -> Callable[P, T]:
    """Modules last, so what they hold goes straight to the oldest generation, unsearched."""

    @uncollected
    @wraps(work)
    def loading(*args: P.args, **kwargs: P.kwargs) -> T:
        loaded = work(*args, **kwargs)
        if gc.get_count()[0] > _MANY and not gc.get_freeze_count():  # or we would thaw a user's
            gc.freeze()
            gc.unfreeze()
        return loaded

    return loading
