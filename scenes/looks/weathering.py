"""What years outdoors or in a boiler room do to a case."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from scenegraph import Affine, Color, Point, Shot
from scenegraph.geometry.camera import projected
from scenes.looks.backdrop import plane_to_pixels, silhouette
from scenes.looks.effects import pane_edges
from scenes.looks.step import Pixels, Step, cv2, fixed, smooth_noise

_TILE, _SHARE = 512, 0.4  # px; and the share of the picture's size at which it is worked out


@dataclass(frozen=True, kw_only=True)
class Rust(Step):
    """Patches and runs of a colour on the subject, but not on glass or in the polygon `spared`."""

    color: str = "#8a4318"
    spared: tuple[Point, ...] = field(default=(), repr=False)

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        rng, (height, width), scale = self.rng, pixels.shape[:2], scale * _SHARE
        size = max(1, round(width * _SHARE)), max(1, round(height * _SHARE))
        mask = silhouette(shot, scale, size[::-1])
        if self.spared:
            to_mask = plane_to_pixels(shot, scale, Affine())
            spared = [fixed(projected(np.array(self.spared), to_mask))]
            cv2.fillPoly(mask, spared, 0, cv2.LINE_8, 4)
            cv2.polylines(mask, spared, True, 0, 3, cv2.LINE_8, 4)
        for pane in shot.select("**/glass"):
            for edge in pane_edges(pane):
                cv2.fillPoly(mask, [fixed(edge * scale)], 0, cv2.LINE_8, 4)
        place = Affine(3, 0, 0, 3, -rng.below(3 * _TILE), -rng.below(3 * _TILE))
        matrix = plane_to_pixels(shot, scale, place)
        blotches = cv2.warpPerspective(_blotches(), matrix, size, borderMode=cv2.BORDER_WRAP)
        depth = cv2.multiply(blotches, mask, scale=min(1, self.strength) / 255)
        x, y, w, h = cv2.boundingRect(depth)
        x0, y0, x1, y1 = (round(side / _SHARE) for side in (x, y, x + w, y + h))
        window = pixels[y0:y1, x0:x1]
        if window.size:
            tint = np.array([*Color.of(self.color)[2::-1], 1])
            ramp = (255 - np.outer(np.arange(256), 1 - tint)).astype(np.uint8).view(np.int32)
            light = cv2.LUT(depth[y : y + h, x : x + w], ramp)[..., None].view(np.uint8)
            cv2.multiply(window, cv2.resize(light, window.shape[1::-1]), dst=window, scale=1 / 255)


@cache
def _blotches() -> Pixels:
    octaves = ((4, 4, 0.8), (16, 8, 0.6), (64, 16, 0.4), (128, 128, 0.35), (256, 256, 0.25))
    noise = sum(depth * smooth_noise(("rust", x), x, y, _TILE) for x, y, depth in octaves)
    return np.asarray(np.clip(1.3 * (noise + 0.05), 0, 1) * 255, np.uint8)
