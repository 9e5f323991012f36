"""Holds the drawing code's caches to one budget.

Each is bounded, but a mixture of many scenes would in time fill them all.
"""

import sys
from functools import lru_cache

_PACKAGES = ("graticule_catalogue", "scenegraph", "scenes")
_CACHE = type(lru_cache(len))


class CacheBudget:
    """Empties modules' bounded caches whenever the heap has grown by so many blocks.

    A block stands for about 100 bytes, with what it holds in numpy, GEOS and Cairo.
    """

    def __init__(self, blocks: int = 1_200_000, every: int = 50) -> None:
        self.blocks, self.every = blocks, every  # counting blocks is too slow for each instance
        self._instances = self._least = 0

    def note_instance(self) -> None:
        self._instances += 1
        if self._instances % self.every:
            return
        held = sys.getallocatedblocks()
        self._least = min(self._least or held, held)
        if held - self._least > self.blocks:
            _empty_caches()
            self._least = sys.getallocatedblocks()


def _empty_caches() -> None:
    for name, module in [*sys.modules.items()]:
        if name.partition(".")[0] in _PACKAGES:
            for value in [*vars(module).values()]:
                if isinstance(value, _CACHE) and value.cache_info().maxsize:
                    value.cache_clear()


BUDGET = CacheBudget()
