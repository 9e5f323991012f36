"""What can be done to a group's pixels as a whole. A node's methods make these."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from scenegraph.geometry.affine import Affine, Point
from scenegraph.geometry.paint import Color, check_choice

BlendMode = Literal[
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
]
MaskMode = Literal["luminance", "alpha"]
_TAIL = 3  # standard deviations, beyond which a blur leaves nothing that shows


@dataclass(frozen=True)
class Mask:
    node: Any
    mode: MaskMode

    def __post_init__(self) -> None:
        check_choice("a mask's mode", self.mode, MaskMode)

    def passes(self, color: Color) -> float:
        """The share that an opaque area of a colour lets through, as SVG weighs its channels."""
        return 1 if self.mode == "alpha" else 0.2125 * color.r + 0.7154 * color.g + 0.0721 * color.b


@dataclass(frozen=True)
class Blend:
    mode: BlendMode

    def __post_init__(self) -> None:
        check_choice("a blend mode", self.mode, BlendMode)


@dataclass(frozen=True)
class Blur:
    """With a `color`, the blurred shape is a shadow under the sharp nodes."""

    deviation: Point
    offset: Point = (0, 0)
    color: Color | None = None

    def __post_init__(self) -> None:
        if not (min(self.deviation) >= 0 and math.isfinite(sum((*self.deviation, *self.offset)))):
            raise ValueError(
                "a blur must be finite and not negative, and an offset finite, "
                f"not {self.deviation} and {self.offset}"
            )

    def transformed(self, matrix: Affine) -> "Blur":
        """As it would be after a transform. One that is uneven and turned is made upright."""
        (a, b, c, d, _, _), (across, down), (x, y) = matrix, self.deviation, self.offset
        deviation = math.hypot(a * across, c * down), math.hypot(b * across, d * down)
        return Blur(deviation, (a * x + c * y, b * x + d * y), self.color)

    @property
    def spill(self) -> float:
        """How far past the ink it may paint."""
        return _TAIL * max(self.deviation) + math.hypot(*self.offset)


GroupEffect = Mask | Blend | Blur


def veils(effect: GroupEffect | None) -> bool:
    """Whether what lies below may show through opaque paint that has an effect."""
    if isinstance(effect, Blend):
        return effect.mode != "normal"
    return isinstance(effect, Blur) and effect.color is None
