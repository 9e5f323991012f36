"""The metalwork of a sliding caliper, in millimetres.

The scales meet along y = 0. Each outside jaw's measuring face is at x = 0 of its own part, so a
slider moved by a reading opens every pair of jaws by that much.
"""

from dataclasses import dataclass
from functools import cached_property

from scenegraph import Affine, Group, Node, Path, Shape, Stroke
from scenes.parts.hardware import (
    EDGE,
    hatching,
    knurled_wheel,
    scored,
    screw_head,
    solid,
    thumb_screw,
)
from scenes.physics.caliper.designs import Design
from scenes.style.palettes import Material

CAPACITY = 100
ZERO = 6  # from a jaw's face to its scale's zero
TOP, BOTTOM = -12.0, 1.6  # the beam's edges; the slider overlaps the lower one
HEAD = 12  # the width of an outside jaw at its root
HORN = 12  # the height of the inside jaws above the beam
PLATE = 10.5  # the depth of the slider below the scales
_INSIDE_FACE = -3
_SWAP_AXES = Affine(0, 1, 1, 0)


@dataclass(frozen=True)
class Body:
    design: Design
    material: Material
    trim: Material  # screws and wheels
    jaw_length: float

    @property
    def slider_length(self) -> float:
        return ZERO + self.design.vernier_span + 10

    @property
    def lock_at(self) -> float:
        return self.slider_length * 0.55

    @property
    def last_mm(self) -> int:
        """The main scale runs on past the capacity, so that the whole vernier always faces it."""
        return CAPACITY + self.design.vernier_span + 1

    @property
    def beam_end(self) -> float:
        return CAPACITY + self.slider_length + (15 if self.design.grip == "fine feed" else 3)

    @cached_property
    def beam(self) -> Node:
        """The bar and the head, which are made in one piece."""
        outline = f"{self._head_outline(self.beam_end - 1)} q1 0 1 -1 V{TOP + 1} q0 -1 -1 -1 Z"
        return self._with_jaws(outline, *self._fittings())

    @cached_property
    def head(self) -> Node:
        """The fixed jaws alone. Their outline is open where they overlap the bar."""
        return self._with_jaws(self._head_outline(ZERO - 2))

    @cached_property
    def bar(self) -> Node:
        bar, m = Path.rect(0, TOP, self.beam_end, BOTTOM - TOP, 1), self.material
        return Group(solid(bar, m, m.sheen(TOP, PLATE)), *self._fittings())

    def _head_outline(self, end: float) -> str:
        return f"M{end} {TOP} H{-HEAD + 2} q-2 0 -2 2 V{PLATE - 3} {self._jaw(-1)} V{BOTTOM} H{end}"

    def _with_jaws(self, outline: str, *fittings: Node) -> Node:
        return Group(
            self._horn(1).named("inside_jaw"),
            solid(Path.from_svg(outline), self.material, self.material.sheen(TOP, PLATE)),
            self._outside_jaw(-1, PLATE - 3),
            *fittings,
        ).anchored(jaw_face=(0, self.jaw_length))

    def _fittings(self) -> tuple[Node, Node]:
        line = Path.line((ZERO, 0), (ZERO + self.last_mm, 0))
        stop = screw_head(1.3, 35, self.trim).translate(self.beam_end - 3.2, (TOP + BOTTOM) / 2)
        return Shape(line, stroke=Stroke(self.material.edge, 0.05)), stop.named("stop")

    @cached_property
    def slider_back(self) -> Node:
        """What moves with the slider but lies behind the beam."""
        rod = Path.rect(0, -6.4, self.beam_end, 2.4)
        paint = self.trim.turned((0, -6.4), (0, -4))
        return Group(
            solid(rod, self.trim, paint).named("depth_rod"), self._horn(-1).named("inside_jaw")
        )

    @cached_property
    def slider(self) -> Node:
        """The two rails that wrap the beam, and the moving jaw. The beam shows between them."""
        length, m = self.slider_length, self.material
        edge = f"M{length - 1.2} 0.1 L{length} {BOTTOM} V{PLATE - 1.5} q0 1.5 -1.5 1.5"
        edge += f"H{HEAD + 2.5} q-2.5 0 -2.5 2.5"
        lower = Path.from_svg(f"{edge} {self._jaw(1)} V{BOTTOM} L2.2 0.1")
        left = _INSIDE_FACE - 7.5
        rail = Path.rect(left, TOP - 2.4, length - left, 4, 0.8)
        return Group(
            self._grip().named("grip"),
            thumb_screw(6.4, self.trim).translate(self.lock_at, TOP - 2.4).named("lock_screw"),
            solid(rail, m, m.turned((0, TOP - 3), (0, TOP + 4))),
            # Left open along the top: a heavy outline there would keep the two scales apart.
            solid(lower, m, m.sheen(-self.jaw_length, PLATE)),
            self._outside_jaw(1, PLATE + 2.5),
            self._vernier_plate(),
            Shape(Path.line((2.2, 0), (length - 1.2, 0)), stroke=Stroke(m.edge, 0.06)),
        )

    def _jaw(self, side: int) -> str:
        """Path data from a jaw's shoulder, round its tip and up its face to the relief."""
        tip = self.jaw_length
        back = {
            "tapered": f"L{side * 4} {tip - 3} Q{side * 3} {tip} 0 {tip}",
            "curved": f"C{side * HEAD} {tip - 12} {side * 7} {tip - 3} {side * 1.6} {tip} H0",
            "square": f"L{side * 8} {PLATE + 7} V{tip - 5} L{side * 3} {tip} H0",
        }[self.design.jaw]
        return f"{back} V{PLATE} l{side} -1"

    def _outside_jaw(self, side: int, shoulder: float) -> Node:
        """A jaw is of one piece with its frame, so a glaze too thin to see gives its extent."""
        outline = Path.from_svg(f"M{side * HEAD} {shoulder} {self._jaw(side)} Z")
        glaze = Shape(outline, fill=self.material.base.faded(0.001))
        return Group(glaze, self._ground_tip(side)).named("outside_jaw")

    def _ground_tip(self, side: int) -> Node:
        tip, m = self.jaw_length, self.material
        start = tip - (tip - PLATE) * 0.55
        facet = [(0, start), (side * 2.2, start + 2.2), (side * 2.2, tip - 2.6), (0, tip - 0.4)]
        return Shape(
            Path.polygon(facet), fill=m.shade, stroke=Stroke(m.edge, EDGE * 0.6, join="round")
        )

    def _horn(self, side: int) -> Node:
        """An inside jaw. Its face looks outwards, so the two cross as the caliper closes."""
        x, top, m = _INSIDE_FACE, TOP - HORN, self.material
        outline = (
            f"M{x + side} {TOP + 1} V{TOP - 4} l{-side} -1 V{top}"
            f"Q{x + side * 5.5} {top + 2.5} {x + side * 6.5} {TOP - 3} V{TOP + 1} Z"
        )
        return solid(Path.from_svg(outline), m, m.sheen(top, TOP)).anchored(face=(x, top))

    def _vernier_plate(self) -> Node:
        m, left, right = self.material, 2.9, self.slider_length - 2.2
        if not self.design.screwed_plate:
            bevel = Path.polyline([(left, 0), (left + 1, 6.4), (right - 1, 6.4), (right, 0)])
            return Shape(bevel, fill=m.light, stroke=Stroke(m.shade.mix(m.edge, 0.4), 0.1))
        plate = Path.from_svg(
            f"M{left + 1} 0 l-1 1.2 V5.6 q0 .8 .8 .8 H{right - 0.8} q.8 0 .8 -.8 V1.2 l-1 -1.2"
        )
        return Group(
            Shape(plate, fill=m.light, stroke=Stroke(m.shade.mix(m.edge, 0.4), 0.12)),
            screw_head(0.75, 70, self.trim).translate(left + 1.3, 2.5),
            screw_head(0.75, 140, self.trim).translate(right - 1.3, 2.5),
        )

    def _grip(self) -> Node:
        x, m = self.slider_length, self.material
        if self.design.grip == "roller":
            return knurled_wheel(4, self.trim).translate(x - 3.6, PLATE + 0.8)
        if self.design.grip == "ridges":
            lump = f"M{x - 11} {PLATE - 1} v1 q5 .6 6.5 3.6 q.6 1 1.8 1 q1.7 0 1.7 -2 v-3.6 Z"
            ridges = Path.from_svg(
                "".join(
                    f"M{x - 7.4 + 1.2 * i} {PLATE}v{0.7 + 0.85 * min(i, 3.4)}" for i in range(5)
                )
            )
            return Group(solid(Path.from_svg(lump), m, m.shade), scored(ridges, m))
        # A clamp further along the beam draws the slider by a thumb nut on a screw.
        return Group(
            solid(Path.rect(x - 1, 5.9, 14, 1.6), self.trim, self.trim.shade),
            thumb_screw(5, self.trim).translate(x + 8.5, TOP - 2.4),
            solid(Path.rect(x + 5, TOP - 2.4, 7, 4, 0.8), m),
            solid(Path.rect(x + 5, 0.5, 7, PLATE - 1, 0.8), m),
            solid(Path.rect(x + 1, 3, 3, 7.4, 0.5), self.trim, self.trim.turned((0, 3), (0, 10.4))),
            scored(hatching(3, 10.4, x + 1.3, x + 3.7, 8), self.trim).transform(_SWAP_AXES),
        )
