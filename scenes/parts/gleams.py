"""The reflections that make a rim look round and polished. The light is at the top left.

They are flat, translucent shapes, since each takes a tenth of the time that a gradient would.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from scenegraph import Color, Node, Path, Point, Shape, polar
from scenes.style.palettes import Material

Half = tuple[float, float, float]  # half an outline's width and height, and its corners' radius

_WHITE = Color.of("#fff")
_ROUND = (300, 300, 300)
_LIGHT = -125  # the direction of the light
# For each slope: the tone and its opacity; the shares of the width between which it lies, from the
# inside out; and the degrees from the light at which it is widest, and over which it tapers.
_SLOPES = {
    "proud": (
        ("dark", 0.3, 0.62, 1, 180, 150),
        ("dark", 0.42, 0.3, 0.62, 120, 50),
        ("dark", 0.34, 0.12, 0.42, -35, 60),
        ("glint", 0.85, 0.52, 0.84, 0, 45),
        ("glint", 0.5, 0.1, 0.34, 190, 40),
    ),
    "hollow": (("dark", 0.5, 0, 1, 0, 140), ("glint", 0.6, 0.15, 0.9, 180, 70)),
    "bevel": (("dark", 0.4, 0, 1, 180, 110), ("glint", 0.7, 0.1, 0.9, 0, 90)),
}


def gleams(half: Half, inner: float, outer: float, slope: str, m: Material) -> Iterator[Node]:
    """For a strip between two offsets from an outline. `slope` is one of `_SLOPES`."""
    if outer <= inner:
        return
    polish = min(1, 0.25 + 0.3 * m.light.contrast(m.shade))
    tones = {"dark": m.shade.mix("#000", 0.65), "glint": m.light.mix(_WHITE, 0.55)}
    for tone, opacity, low, high, turn, spread in _SLOPES[slope]:
        near, far = (inner + share * (outer - inner) for share in (low, high))
        paint = tones[tone].faded(opacity * polish)
        if len(set(half)) > 1:
            yield Shape(_lune(half, near, far, _LIGHT + turn, spread), fill=paint)
            continue
        # Round ones are scaled from a few, whose widths go up in steps of an eighth.
        zoom = (half[0] + (near + far) / 2) / _ROUND[0]
        width = 1.125 ** math.floor(math.log((far - near) / zoom, 1.125))
        yield Shape(_lune(_ROUND, -width / 2, width / 2, _LIGHT + turn, spread), fill=paint).scale(
            zoom
        )


@lru_cache(maxsize=1024)
def _lune(half: Half, near: float, far: float, middle: int, spread: int) -> Path:
    """A strip that is widest where the outline faces the direction `middle`."""
    (x, y, corner), sides = half, (list[Point](), list[Point]())
    corner = max(corner, -near)
    x, y = x - corner, y - corner
    first, last, step = middle - spread, middle + spread, 6 if corner > 90 else 15
    for angle in (first, *range(first // step * step + step, last, step), last):
        width = (far - near) * (1 - ((angle - middle) / spread) ** 2)
        cos, sin = polar(1, angle)
        # At each quarter turn it runs along a straight side, to the next corner.
        for turned in (angle - 1, angle + 1) if (x or y) and not angle % 90 else (angle,):
            u, v = map(math.copysign, (x, y), polar(1, turned))
            for side, way in zip(sides, (1, -1), strict=True):
                radius = corner + (near + far + way * width) / 2
                side.append((u + radius * cos, v + radius * sin))
    return Path.polygon([*sides[0], *reversed(sides[1])])
