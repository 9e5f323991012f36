"""Small dials within a face, and hands that stay distinct where they cross. In pixels."""

from dataclasses import dataclass
from functools import lru_cache

from scenegraph import Color, Group, Path, Point, Shape, Stroke
from scenes.parts.markings import Lettering, Marking
from scenes.parts.pointers import Pointer, aimed
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Number


@lru_cache(maxsize=64)
def edged(form: Pointer, length: float, color: Color, paper: Color) -> Group:
    """As `Pointer.draw`, with a fine edge of the face's colour to part it from what it crosses."""
    hand, pen = form.draw(length, color), Stroke(paper, 2.4, join="round")
    shapes = (part for part in hand.children if isinstance(part, Shape))
    edges = (Shape(shape.path, fill=paper, stroke=pen) for shape in shapes)
    return hand.with_children(*edges, *hand.children)


@dataclass(frozen=True)
class SubDial:
    """A scale that makes one turn from the top. Its print and its hand are drawn apart."""

    center: Point = (0, 0)
    radius: float = 64
    clockwise: bool = True
    marking: Marking = Marking(tick=-13, longest=1, width=2, heavy=1.2, height=15, gap=3)
    pointer: Pointer = Pointer("taper", 14, 0.16, hub=10, probe=0.5)

    def face(self, scale: Scale, lettering: Lettering) -> Group:
        """A ring with `tick[value]` and `numeral[value]`."""
        ring = Path.circle(self.radius, self.center)
        return Group(
            Shape(ring, stroke=Stroke(lettering.ink, 1.6)),
            self.marking.draw(self._placed(scale), lettering).node,
        )

    def hand(self, scale: Scale, value: Number, color: Color, paper: Color) -> Group:
        return aimed(edged(self.pointer, self.radius - 7, color, paper), self._placed(scale), value)

    def _placed(self, scale: Scale) -> Scale:
        return scale.on(Arc(self.radius, -90, 360 if self.clockwise else -360, self.center))
