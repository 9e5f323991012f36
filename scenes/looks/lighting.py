"""Steps that dim the picture smoothly. `Lighting` applies any number of them in one pass."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from scenegraph import Color, Shot, polar
from scenegraph.geometry.camera import Points
from scenes.looks.step import Field, Pixels, Step, dim, sampled, smooth_noise
from scenes.reading.evidence import Colors

_GRID = 64
_V, _U = (np.mgrid[:_GRID, :_GRID].astype(np.float32) + 0.5) / (_GRID / 2) - 1  # from -1 to 1
_FALL_OFF = ((_U**2 + _V**2) / 2) ** 1.6


@dataclass(frozen=True)
class Shade(Step):
    """Takes away up to `most` of each of red, green and blue, by `pattern` over the frame."""

    def most(self) -> tuple[float, float, float]:
        raise NotImplementedError

    def pattern(self) -> Field:
        """From 0 to 1."""
        return np.ones_like(_U)

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        return Lighting(steps=(self,)).tone(colors, points, shot)

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        Lighting(steps=(self,)).change(pixels, shot, scale)


@dataclass(frozen=True, kw_only=True)
class Lighting(Step):
    steps: tuple[Shade, ...]

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        return colors * sampled(self._gain, points / shot.size)[:, None, 2::-1]

    @cached_property
    def _gain(self) -> Field:
        gain = np.ones((4, _GRID, _GRID), np.float32)  # blue, green, red and the unused byte
        for step in self.steps:
            loss = np.array(step.most()[::-1], np.float32) * (step.strength * self.strength)
            gain[:3] *= 1 - step.pattern() * loss[:, None, None]
        return np.ascontiguousarray(gain.clip(0, 1).transpose(1, 2, 0))

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        dim(pixels, (self._gain * 255 + 0.5).astype(np.uint8))


@dataclass(frozen=True, kw_only=True)
class UnevenLight(Shade):
    """Light that falls off towards `angle`, and the soft edge of something's shadow."""

    angle: float = 45

    def most(self) -> tuple[float, float, float]:
        return 0.44, 0.43, 0.39

    def pattern(self) -> Field:
        rng = self.rng
        (x, y), (p, q) = polar(1, self.angle), polar(1, self.angle + rng.uniform(-70, 70))
        edge = (_U * p + _V * q - rng.uniform(-0.2, 0.9)) / rng.uniform(0.1, 0.5)
        return (0.3 + 0.25 * (_U * x + _V * y) + 0.2 * (np.tanh(edge) + 1)).clip(0, 1)


@dataclass(frozen=True)
class HardLight(Shade):
    """Sun, with the sharp and bluish shadow of an eave, a post, a blind or leaves."""

    def most(self) -> tuple[float, float, float]:
        return 0.42, 0.38, 0.3

    def pattern(self) -> Field:
        rng = self.rng
        x, y = polar(1, rng.uniform(0, 360))
        across = _U * x + _V * y + rng.uniform(-0.5, 0.5)
        depths = (
            across + rng.uniform(-0.4, 0.4) * (_U * y - _V * x) ** 2,
            rng.uniform(0.15, 0.4) - abs(across),
            0.1 * np.sin(across * rng.uniform(7, 14)),
            0.25 * smooth_noise(self.seed, 8, 8, _GRID),
        )
        return np.asarray(0.5 + rng.choice(depths) * 22, np.float32).clip(0, 1)


@dataclass(frozen=True)
class Vignette(Shade):
    def most(self) -> tuple[float, float, float]:
        return 0.3, 0.3, 0.3

    def pattern(self) -> Field:
        return _FALL_OFF


@dataclass(frozen=True, kw_only=True)
class ColourCast(Shade):
    """What white becomes."""

    white: str = "#fff0d8"

    def most(self) -> tuple[float, float, float]:
        red, green, blue, _ = Color.of(self.white)
        return 1 - red, 1 - green, 1 - blue


@dataclass(frozen=True)
class Stains(Shade):
    """The yellow-brown mottling of age and handling."""

    def most(self) -> tuple[float, float, float]:
        return 0.08, 0.1, 0.15

    def pattern(self) -> Field:
        x, y = (self.rng.fork(axis).below(3 * _GRID) for axis in "xy")
        return _mottling()[y : y + _GRID, x : x + _GRID]


@cache
def _mottling() -> Field:
    size = 4 * _GRID
    return (smooth_noise("age", 16, 16, size) + 0.6 * smooth_noise("age", 64, 64, size)).clip(0, 1)


@dataclass(frozen=True)
class PaperTone(Shade):
    """Grey paper with a cloudy grain, a fold, and the shadow of a binding along one edge."""

    def most(self) -> tuple[float, float, float]:
        return 0.26, 0.26, 0.26

    def pattern(self) -> Field:
        rng = self.rng
        edge, fold = rng.choice((_U, -_U, _V, -_V)), rng.choice((_U, _V)) - rng.uniform(-1.6, 1.6)
        fine, coarse = (smooth_noise(self.seed, blobs, blobs, _GRID) for blobs in (32, 4))
        crease = 0.2 * np.exp(-abs(fold) * np.where(fold > 0, 9, 60))
        shade = 0.2 + (0.04 * fine + 0.06 * coarse) + crease + 0.7 * np.exp((edge - 1) * 16)
        return np.asarray(shade.clip(0, 1), np.float32)
