"""The metalwork of a dial caliper, in millimetres."""

from functools import cached_property

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.parts.hardware import EDGE, hatching, screw_head, solid, thumb_screw
from scenes.physics.caliper.body import BOTTOM, PLATE, TOP, ZERO, Body

HUB = (ZERO + 23.5, (TOP + BOTTOM) / 2)  # where the needle turns, on the slider


class DialBody(Body):
    """A cover carries the dial. It hides the beam from the reading onwards."""

    @property
    def lock_at(self) -> float:
        return self.slider_length - 4.2

    @cached_property
    def rack(self) -> Node:
        end, m = self.beam_end - 8, self.trim
        teeth = hatching(ZERO - 2, end, TOP + 2.1, TOP + 3.7, round(end / 0.7))
        return Group(
            solid(Path.rect(ZERO - 2, TOP + 1.8, end - ZERO + 2, 1.9), m, m.shade),
            Shape(teeth, stroke=Stroke(m.edge, EDGE)),
        )

    @cached_property
    def cover(self) -> Node:
        """Its bevelled "edge" is read against the beam."""
        m, right, top, foot = self.material, self.slider_length, TOP - 0.6, PLATE - 3
        plate = Path.from_svg(f"M{ZERO} {top} H{right} V{foot} H{ZERO}")
        edge = Shape(Path.line((ZERO, top), (ZERO, foot)), stroke=Stroke(m.ink, EDGE))
        screws = ((right - 3, y) for y in (top + 3, foot - 3))
        return Group(
            Shape(plate, fill=m.sheen(top, foot), stroke=Stroke(m.edge, EDGE)),
            Shape(Path.rect(ZERO, top + EDGE, 2, foot - top - 2 * EDGE), fill=m.light),
            Shape(Path.line((ZERO + 2, top), (ZERO + 2, foot)), stroke=Stroke(m.shade, EDGE)),
            edge.anchored(probe=(ZERO, BOTTOM + 2)).named("edge"),
            *(screw_head(1.1, 9 * y, self.trim).translate(x, y) for x, y in screws),
            thumb_screw(5, self.trim).translate(0, -18.6).rotate(195).translate(*HUB),
        )

    def _vernier_plate(self) -> Node:
        return Group()
