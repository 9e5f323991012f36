"""A vernier stretched along its length and cut into strips, so that a fine least count shows.

An even magnification would leave no room for the numerals, so the marks are drawn again in pixels.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, tick
from scenes.style.palettes import Material

_WIDTH, _GAP = 1210, 7  # px
_MARGIN = 0.65  # mm past a strip's own stretch; so the millimetre before the zero always shows


@dataclass(frozen=True)
class Strips:
    """Both scales lie on one line, in millimetres. Each mark is in one strip only."""

    main: Scale
    vernier: Scale
    material: Material
    lettering: Lettering
    plain: bool = False  # the vernier's ticks are all of one length

    @property
    def count(self) -> int:
        """How many strips it takes."""
        return (
            6 if self.vernier.divisions == 50 else 1 + (self._pitch * self.vernier.divisions > 20)
        )

    @property
    def _pitch(self) -> float:
        return self.vernier.point(1)[0] - self.vernier.point(0)[0]

    def draw(self, name: str) -> Group:
        """With the groups "main_scale" and `name`, and its top left corner at the origin."""
        count, pitch = self.count, self._pitch
        # Cuts fall midway between vernier ticks, so they never part two that nearly line up.
        start = self.vernier.point(0)[0] - pitch / 2
        length = pitch * math.ceil((self.vernier.divisions + 1) / count)
        zoom = min(_WIDTH / (length + 2 * _MARGIN), 62 if count < 3 else math.inf)
        size, height = {1: (34, 22), 2: (28, 20)}.get(count, (20, 14))
        if self.lettering.compact:
            size, height = (20, 16) if count < 3 else (15, 14)
        width, half = round((length + 2 * _MARGIN) * zoom), round(1.5 * size + 1.65 * height)
        rows: list[float] = [half + row * (2 * half + _GAP) for row in range(count)]

        ruled = cache(partial(tick, pen=Stroke(self.lettering.ink, 2)))  # one for each length

        def marks(scale: Scale, side: int) -> Iterator[Node]:
            for value in range(scale.divisions + 1):
                mm = scale.point(value)[0] - start
                row = min(max(int(mm // length), 0), count - 1)
                x, y = (mm - row * length + _MARGIN) * zoom, rows[row]
                if 3 < x < width - 3:
                    mark = ruled(side * size * self._longer(scale, value))
                    yield mark.translate(x, y).named(f"tick[{value}]")
                # A strip of under 10 mm would otherwise often have no numeral.
                fifth = scale is self.main and count > 2 and not value % 5
                numbered = fifth or value in scale.numbered
                if numbered and 1.4 * height < x < width - 1.4 * height:
                    numeral = self.lettering(scale.label(value), height)
                    y -= side * (1.5 * size + 0.8 * height)
                    yield numeral.translate(x, y).named(f"numeral[{value}]")

        return Group(
            *(self._plates(width, half).translate(0, y) for y in rows),
            Group(*marks(self.main, 1)).named("main_scale"),
            Group(*marks(self.vernier, -1)).named(name),
            frame=Box(0, 0, width, rows[-1] + half),
        )

    def _longer(self, scale: Scale, value: int) -> float:
        """A tick's length, over that of the shortest."""
        half = 5 if scale.divisions != 20 else 2
        longer = 1.5 if value in scale.numbered else 1 if value % half else 1.25
        return 1 if self.plain and scale is self.vernier else longer

    def _plates(self, width: float, half: float) -> Node:
        m = self.material
        return Group(
            Shape(Path.rect(0, -half, width, half), fill=m.base),
            Shape(Path.rect(0, 0, width, half), fill=m.light),
            Shape(Path.line((0, 0), (width, 0)), stroke=Stroke(m.edge, 1)),
            Shape(Path.rect(0, -half, width, 2 * half), stroke=Stroke(m.edge, 1.2)),
        )
