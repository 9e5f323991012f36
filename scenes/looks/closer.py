"""A part of a shot as a longer lens would show it: the same light and marks, in finer pixels."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from scenegraph import Affine, Box, Shot
from scenes.looks.effects import Blur, Greyscale, Noise, Photocopy
from scenes.looks.step import Pixels, cv2, one_thread

_PLACELESS = (Blur, Greyscale, Noise, Photocopy)  # alike all over a frame, so they run on the part


def closer(shot: Shot, box: Box, size: tuple[int, int]) -> Shot:
    """The cost is that of the two pictures' sizes, however small the box."""
    factor = size[0] / box.width
    enlarging = Affine(factor, 0, 0, factor, -box.x0 * factor, -box.y0 * factor)
    effects: list[Any] = []
    kinds = groupby(shot.effects, lambda step: "" if isinstance(step, _PLACELESS) else step.stage)
    for stage, run in kinds:
        placed = stage in ("behind", "after")
        effects += [_Enlarged(stage, tuple(run), shot, enlarging)] if placed else run
    camera = shot.camera.then(enlarging, size)
    return Shot(
        shot._source, camera, effects, quality=shot.quality, unit=min(1, shot.unit * factor)
    )


@dataclass(frozen=True)
class _Enlarged:
    """Effects that belong to places in the whole frame, and so are made there and resampled."""

    stage: str
    effects: tuple[Any, ...]
    whole: Shot
    enlarging: Affine

    def apply(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        if self.stage == "behind":
            pixels[:] = self._of_plain(0, pixels, scale)
            return
        # Light, glare and dirt take each level to one between what they make of black and of white.
        black, white = (
            self._of_plain(level, pixels, scale).astype(np.float32) for level in (0, 255)
        )
        pixels[:] = black + (white - black) * pixels / 255 + 0.5

    def _of_plain(self, level: int, like: Pixels, scale: float) -> Pixels:
        frame = np.full((*self.whole.pixel_size()[::-1], 4), level, np.uint8)
        for effect in self.effects:
            effect.apply(frame, self.whole, 1)
        # OpenCV counts from the middles of pixels, and the engine from their corners.
        a, _, _, d, e, f = Affine(e=0.5, f=0.5).then(self.enlarging).then(Affine(a=scale, d=scale))
        matrix = np.array([[a, 0, e - 0.5], [0, d, f - 0.5]])
        with one_thread():
            size, edge = like.shape[1::-1], cv2.BORDER_REPLICATE
            return np.asarray(cv2.warpAffine(frame, matrix, size, borderMode=edge))
