"""The metalwork of an outside micrometer, in millimetres.

The spindle lies along y = 0, and the sleeve's zero is at x = 0.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from scenegraph import Affine, Group, Node, Paint, Path, Shape, Stroke
from scenes.parts.hardware import EDGE, hatching, scored, screw_head, solid
from scenes.style.palettes import MATERIALS, Material

ANVIL = -43.0  # the x of its face
THIMBLE = 8.6  # its radius at the edge
LEFT, FOOT, LENGTH = -58.5, 37.0, 46.0  # the frame's extent, and that of the thimble with its stop
_SWAP_AXES = Affine(0, 1, 1, 0)
# Each frame's outline, and that of the plate or hollow that bears its lettering.
_FRAMES = {
    "round": (
        "M-46 -4.6 H-53 Q-58 -4.6 -58 4 V9 C-58 27 -46 37 -30.5 37 S-4 27 -4 12 V-6.5 q0 -1 -1 -1"
        "H-14 q-1 0 -1 1 V8 C-15 17 -21 22.5 -30.5 22.5 S-46 17 -46 8 Z",
        "M-54 18 C-50 29 -41 34.8 -30.5 34.8 S-11 29 -7.6 18 L-14.6 15.6"
        "C-17.5 21.5 -23 24.6 -30.5 24.6 S-43.5 21.5 -46.6 15.6 Z",
    ),
    "tapered": (
        "M-46 -3.8 H-50 Q-52 -3.8 -53 0 L-57.4 20 Q-60 37 -44 37 H-22 Q-9 37 -7 24 L-4 8 V-6.5"
        "q0 -1 -1 -1 H-14 q-1 0 -1 1 V10 Q-15 22 -26 22 H-38 Q-46 22 -46 14 Z",
        "M-47 25 H-17 a4.5 4.5 0 0 1 0 9.4 H-47 a4.5 4.5 0 0 1 0 -9.4 Z",
    ),
    "square": (
        "M-46 -6 H-54 q-2 0 -2 2 V27 q0 9 9 9 H-13 q9 0 9 -9 V-6.5 q0 -1 -1 -1 H-14 q-1 0 -1 1"
        "V17 q0 5 -5 5 H-41 q-5 0 -5 -5 Z",
        "M-48 24.4 H-12 V33.8 H-48 Z",
    ),
}
LABEL = (-31.0, 29.5)  # the middle of the lettering on any frame


def _turned(x: float, length: float, radius: float, m: Material, corner: float = 0.3) -> Node:
    return solid(Path.rect(x, -radius, length, 2 * radius, corner), m, _round(m, radius))


def _round(m: Material, radius: float) -> Paint:
    return m.turned((0, -radius), (0, 1.5 * radius))


def _knurled(x: float, length: float, radius: float, m: Material, *, diamond: bool) -> Node:
    if diamond:
        span = (x - radius, x + length + radius, -radius, radius, round(length + 2 * radius))
        cuts = hatching(*span, lean=0.7 * radius) + hatching(*span, lean=-0.7 * radius)
    else:
        ribs = hatching(-radius, radius, x, x + length, round(2.2 * radius))
        cuts = ribs.transformed(_SWAP_AXES)
    band = Path.rect(x + 0.5, -radius, length - 1, 2 * radius)
    return Group(_turned(x, length, radius, m, 0.6), scored(cuts, m).clipped(band))


@dataclass(frozen=True)
class Metalwork:
    shape: str  # one of _FRAMES
    lock: Literal["lever", "ring", "knob"]
    diamond: bool  # the knurling is crossed, not straight
    enamel: Material  # the frame
    plate: Material
    metal: Material  # the sleeve and the thimble

    @cached_property
    def frame(self) -> Node:
        """With the anvil, the lock and the bare sleeve."""
        outline, plate = map(Path.from_svg, _FRAMES[self.shape])
        steel = MATERIALS["steel"]
        return Group(
            _turned(ANVIL - 4, 4, 3.2, steel).anchored(face=(ANVIL, 0)).named("anvil"),
            Shape(Path.rect(ANVIL - 0.8, -3.1, 0.7, 6.2), fill=steel.edge.mix(steel.shade, 0.4)),
            _turned(-4.5, 34, 6.9, self.metal),
            solid(outline, self.enamel, self.enamel.sheen(-8, FOOT)),
            solid(plate, self.plate),
            self._lock(steel),
        )

    @cached_property
    def spindle(self) -> Node:
        """As it lies when closed. It slides into the frame, and so is drawn behind it."""
        steel = MATERIALS["steel"]
        tip = Shape(Path.rect(ANVIL + 0.1, -3.1, 0.7, 6.2), fill=steel.edge.mix(steel.shade, 0.4))
        return Group(_turned(ANVIL, 32, 3.2, steel), tip).anchored(face=(ANVIL, 0))

    @cached_property
    def thimble(self) -> Node:
        """With its ratchet, and its "edge" at x = 0."""
        m, r = self.metal, THIMBLE
        cone = Path.polygon([(0, -r), (7.4, -r - 1), (7.4, r + 1), (0, r)])
        edge = Shape(Path.line((0, -r), (0, r)), stroke=Stroke(m.ink, EDGE / 2))
        return Group(
            _turned(30, 8, 2.8, m),
            _knurled(LENGTH - 10, 10, 5, m, diamond=self.diamond),
            _turned(28, 4, 7, m, 1.6),
            _turned(7.4, 22, r + 1, m),
            _knurled(15, 13, r + 1.3, m, diamond=self.diamond),
            Shape(cone, fill=_round(m, r + 1)),
            Shape(Path.polyline([(0, -r), (7.4, -r - 1)]), stroke=Stroke(m.edge, EDGE)),
            Shape(Path.polyline([(0, r), (7.4, r + 1)]), stroke=Stroke(m.edge, EDGE)),
            edge.anchored(probe=(0, -5.6)).named("edge"),
        )

    def _lock(self, m: Material) -> Node:
        if self.lock == "ring":
            return _knurled(-12, 5, 8.2, m, diamond=False)
        if self.lock == "knob":
            return _knurled(7.5, 4, 3.4, m, diamond=False).rotate(-90).translate(-9.5, 0)
        lever = Path.from_svg("M-2.8 0 a2.8 2.8 0 0 1 5.6 0 L1.4 10 a1.4 1.4 0 0 1 -2.8 0 Z")
        parts = Group(solid(lever, m, m.turned((-3, 0), (3, 0))), screw_head(1.5, 20, m))
        return parts.rotate(12).translate(-9.3, 0)
