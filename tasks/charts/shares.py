"""Cutting a circle into sectors, and measuring one from the pixels."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from scenegraph import polar
from scenes import Rng
from tasks.core import Unreadable, View
from tasks.core.readers import FAINTEST


def split(rng: Rng, total: int, count: int, least: int = 1) -> list[int]:
    """`count` sizes of at least `least` that add up to a total."""
    sizes, weighted = [least] * count, [i for i in range(count) for _ in range(rng.integer(1, 4))]
    for _ in range(total - least * count):
        sizes[rng.choice(weighted)] += 1
    return sizes


@lru_cache(maxsize=64)
def partitions(total: int, count: int, sizes: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every way to make a total of `count` of the rising `sizes`, with repeats."""

    def ways(left: int, count: int, sizes: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if count == 1:
            yield from [(left,)] * (left in sizes)
            return
        for i, size in enumerate(sizes):
            if size * count <= left:
                yield from ((size, *rest) for rest in ways(left - size, count - 1, sizes[i:]))

    return tuple(ways(total, count, sizes))


def share_seen(view: View, role: str, radius: float) -> float:
    """How much of a circle round its origin a sector spans, whatever its hatching."""
    sector = view.scene.plane[role]
    circle = (sector.to_scene(polar(radius, angle)) for angle in range(0, 361, 2))
    profile = view.profile(*circle, of=view.trace(role))
    inked = np.flatnonzero(profile > max(FAINTEST, profile.max() / 4))
    if not len(inked):
        raise Unreadable(f"{role} does not show")
    return float(1 - np.diff(inked, append=inked[0] + len(profile)).max() / len(profile))
