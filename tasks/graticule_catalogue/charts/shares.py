"""Cutting a circle into sectors, and measuring one from the pixels."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from graticule import Unreadable, View
from scenegraph import polar
from scenes import Rng
from scenes.reading.pixels import FAINTEST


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
    """How much of a turn a sector spans, along some circles near a radius from its origin."""
    sector, trace, profiles = view.scene.plane[role], view.trace(role), []
    for offset in range(-20, 21, 2):  # enough of them to even out hatching and grain
        circle = (sector.to_scene(polar(radius + offset, angle)) for angle in range(0, 361, 3))
        along = view.profile(*circle, of=trace)
        profiles.append(along[np.linspace(0, len(along) - 1, 1000).astype(int)])
    profile = np.mean(profiles, axis=0)
    if profile.max() < FAINTEST:
        raise Unreadable(f"{role} does not show")
    return float(np.mean(profile > profile.max() / 2))
