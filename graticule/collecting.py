"""Pauses of the garbage collector, for work that makes many objects and no garbage cycle."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 10_000  # new objects


@contextmanager
def uncollected() -> Iterator[None]:
    """The collector is left as it was found."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def importing() -> Iterator[None]:
    """Modules last, so what they hold goes straight to the oldest generation, unsearched."""
    with uncollected():
        yield
        if gc.get_count()[0] > _MANY and not gc.get_freeze_count():  # or we would thaw a user's
            gc.freeze()
            gc.unfreeze()
