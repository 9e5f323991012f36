"""Named random streams that are the same on every platform and version."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Draw n of a stream is the BLAKE2b hash of its name and n."""

    def __init__(self, *name: str | int) -> None:
        self.name = name
        self._key = "\x1f".join(map(str, name)).encode()
        self._drawn = 0

    def fork(self, *purpose: str | int) -> "Rng":
        """A separate stream, whatever has been drawn from this one."""
        return Rng(*self.name, *purpose)

    def below(self, limit: int) -> int:
        """An integer from 0 up to, but not including, `limit`."""
        if not 0 < limit <= 2**64:
            raise ValueError(f"cannot draw from {limit} choices")
        self._drawn += 1
        digest = hashlib.blake2b(b"%b\x1e%d" % (self._key, self._drawn), digest_size=16).digest()
        return int.from_bytes(digest, "big") % limit  # 128 bits make the bias negligible

    def integer(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def uniform(self, low: float = 0, high: float = 1) -> float:
        return low + (high - low) * self.below(2**53) / 2**53

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` of the items, in random order."""
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
