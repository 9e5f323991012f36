"""A vernier stretched along its length and cut into strips, so that a fine least count shows.

An even magnification would leave no room for the numerals, so the marks are drawn again in pixels.
"""

from dataclasses import dataclass
from itertools import pairwise

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.palettes import Material
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, tick

_WIDTH, _GAP = 1210, 7  # px
_MARGIN = 1.15  # mm; so that the millimetre before the zero always shows
_LONGEST = {10: 20, 20: 20, 50: 10}  # the mm in a strip, by the vernier's divisions


@dataclass(frozen=True)
class Strips:
    """Both scales lie on one line, in millimetres. Strips overlap, and each mark is named once."""

    main: Scale
    vernier: Scale
    material: Material
    lettering: Lettering

    def draw(self, name: str) -> Group:
        """With the groups "main_scale" and `name`, and its top left corner at the origin."""
        divisions = self.vernier.divisions
        start, end = (self.vernier.point(k)[0] for k in (0, divisions))
        count = -(-round(end - start) // _LONGEST[divisions])
        cuts = [start + (end - start) * i / count for i in range(count + 1)]
        length = cuts[1] - start + 2 * _MARGIN
        zoom = min(_WIDTH / length, 62 if count < 3 else 100)
        size, height = {1: (34, 22), 2: (28, 20)}.get(count, (15, 14))
        width, half = round(length * zoom), round(1.5 * size + 1.65 * height)
        plates: list[Node] = []
        named: tuple[list[Node], list[Node]] = [], []
        for row, (low, high) in enumerate(pairwise(cuts)):
            y = half + row * (2 * half + _GAP)
            plates.append(self._plates(width, half).translate(0, y))
            own = (low - 0.5 if row else -1e3), (high - 0.5 if row + 1 < count else 1e3)
            for scale, side, marks in zip((self.main, self.vernier), (1, -1), named, strict=True):
                for value in range(scale.divisions + 1):
                    mm = scale.point(value)[0]
                    x = (mm - low + _MARGIN) * zoom
                    if not 3 < x < width - 3:
                        continue
                    parts = {"tick": self._tick(scale, value, side * size)}
                    if value in scale.numbered and 1.4 * height < x < width - 1.4 * height:
                        numeral = self.lettering(scale.label(value), height)
                        parts["numeral"] = numeral.translate(0, -side * (1.5 * size + 0.8 * height))
                    for kind, part in parts.items():
                        if own[0] <= mm < own[1]:
                            marks.append(part.translate(x, y).named(f"{kind}[{value}]"))
                        else:
                            plates.append(part.translate(x, y))
        return Group(
            *plates,
            Group(*named[0]).named("main_scale"),
            Group(*named[1]).named(name),
            frame=Box(0, 0, width, count * (2 * half + _GAP) - _GAP),
        )

    def _tick(self, scale: Scale, value: int, size: float) -> Node:
        half = 5 if scale.divisions != 20 else 2
        longer = 1.5 if value in scale.numbered else 1 if value % half else 1.25
        return tick(size * longer, Stroke(self.lettering.ink, 2.2))

    def _plates(self, width: float, half: float) -> Node:
        m = self.material
        return Group(
            Shape(Path.rect(0, -half, width, half), fill=m.base),
            Shape(Path.rect(0, 0, width, half), fill=m.light),
            Shape(Path.line((0, 0), (width, 0)), stroke=Stroke(m.edge, 1)),
            Shape(Path.rect(0, -half, width, 2 * half), stroke=Stroke(m.edge, 1.2)),
        )
