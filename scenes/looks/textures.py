"""Procedural surfaces. Each is a grey tile, and ramps of colour to see it through."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from scenes.looks.step import Field, Pixels, cv2, smooth_noise

SIZE = 512
_Y, _X = np.ogrid[:SIZE, :SIZE]

Noise = Callable[[int, int], Field]


def _mottle(noise: Noise, coarsest: int = 4, fade: float = 0.75) -> Field:
    octaves = [2**i for i in range(9) if 2**i >= coarsest]
    return np.asarray(sum(noise(n, n) * fade**i for i, n in enumerate(octaves)))


def _blocks(
    noise: Noise, width: int, height: int, joint: int, stagger: int = 0
) -> tuple[Field, Field]:
    """A tone for each block, and 1 in the joints."""
    x = (_X + _Y // height * stagger + (1.6 * noise(32, 32) * (joint > 3)).astype(int)) % SIZE
    tones = noise(SIZE, SIZE)[_Y // height, x // width]
    joints = ((x % width < joint) | (_Y % height < joint)).astype(np.float32)
    return tones, cv2.GaussianBlur(joints, (0, 0), 0.7)


def _wood(noise: Noise) -> Field:
    tones, joints = _blocks(noise, SIZE, 128, 2, 192)
    rings = np.sin(np.pi * (_Y / 8 + 2.4 * noise(2, 8) + 0.5 * noise(8, 32) + 3 * tones))
    grain = 0.16 * rings + 0.26 * noise(8, 256) + 0.2 * noise(4, 64) + 0.12 * noise(64, 512)
    return np.asarray(0.2 + grain + 0.26 * tones + 0.14 * noise(4, 4) - 1.4 * joints)


def _brick(noise: Noise) -> Field:
    tones, joints = _blocks(noise, 256, 64, 7, 128)
    face = -0.25 + 0.3 * tones + 0.2 * _mottle(noise, 8, 0.9)
    shade = np.roll(joints, -3, 0) * (1 - joints)
    return np.asarray(face * (1 - joints) + joints * (0.8 + 0.2 * noise(256, 256)) - 0.5 * shade)


def _stone(noise: Noise) -> Field:
    tones, joints = _blocks(noise, 256, 128, 4, 128)
    return np.asarray(0.1 + 0.3 * tones + 0.24 * _mottle(noise, 4, 0.95) - 0.9 * joints)


def _tiles(noise: Noise) -> Field:
    tones, joints = _blocks(noise, 128, 128, 3)
    glaze = 0.5 + 0.14 * tones + 0.07 * _mottle(noise, 4, 0.55) + 0.3 * np.roll(joints, 3, (0, 1))
    return np.asarray(glaze - 1.3 * joints)


def _pegboard(noise: Noise) -> Field:
    holes = (4.6 - np.hypot(_X % 64 - 32, _Y % 64 - 32)).clip(0, 1)
    return np.asarray(0.45 + 0.1 * _mottle(noise, 4, 0.85) - 1.6 * holes)


def _cloth(noise: Noise) -> Field:
    return 0.3 * (noise(16, 256) + noise(256, 16)) + 0.3 * noise(4, 2) + 0.12 * noise(256, 256)


def _plaster(noise: Noise) -> Field:
    relief = _mottle(noise, 32, 0.7)
    return np.asarray(0.3 * _mottle(noise, 2, 0.5) + 0.55 * (relief - np.roll(relief, 1, (0, 1))))


def _brushed(noise: Noise) -> Field:
    return 0.3 * noise(4, 512) + 0.16 * noise(32, 512) + 0.12 * noise(2, 64) + 0.5 * noise(2, 1)


def _mottled(depth: float, coarsest: int, fade: float) -> Callable[[Noise], Field]:
    return lambda noise: depth * _mottle(noise, coarsest, fade)


_MAKERS: dict[str, Callable[[Noise], Field]] = {
    "wood": _wood,
    "brick": _brick,
    "stone": _stone,
    "paint": _plaster,
    "tiles": _tiles,
    "pegboard": _pegboard,
    "cloth": _cloth,
    "plaster": _plaster,
    "concrete": _mottled(0.36, 4, 0.9),
    "granite": _mottled(0.42, 64, 1.1),
    "brushed metal": _brushed,
    "enamel": _mottled(0.22, 2, 0.92),
}
# Each surface's ramps, as dark, middle and light. A middle is plainly light or plainly dark, so
# that the ink of a light or a dark palette reads on it.
SURFACES = {
    "wood": ("#5c3c20 #c0935f #e2c296", "#4e3c2c #a8957c #d0c2ac", "#120a06 #4a2d1b #74492b"),
    "brick": ("#47231a #b4836b #d2c8b8", "#8a857b #cfcabf #eeeae2", "#2a0f0a #6e3324 #b5a898"),
    "stone": ("#6b5c42 #c4b08a #e6dabd", "#55534e #a7a49b #d6d3ca", "#141413 #45423d #77726a"),
    "paint": (
        *("#b8963c #e3c25f #f3dc8f", "#b5754e #dfa57e #f0c8a8", "#d0d0d0 #f2f2f0 #ffffff"),
        *("#12294f #21447e #3c62a0", "#3d1010 #6b1f1c #8f3a32", "#050506 #131315 #26262a"),
    ),
    "tiles": ("#85827a #cfd0cb #f3f3ef", "#6f7b7b #9fbdbd #cfe3e0", "#847660 #cbb999 #e9ddc4"),
    "pegboard": ("#24190f #a8895f #c4a67b", "#26282a #a9acad #dcdedd"),
    "cloth": ("#857b68 #b8ad96 #ddd5c2", "#10161f #273447 #46566d", "#131f18 #25402f #426049"),
    "plaster": ("#aaa394 #d5cfc0 #efebe0", "#81928b #abbbb2 #ccd8d0", "#8b97a5 #b2bdc9 #d3dae2"),
    "concrete": ("#686763 #9f9d97 #c7c5be", "#1d1e20 #3d3f42 #5f6164"),
    "granite": ("#55504b #aaa49c #dcd8d1", "#0c0c0d #2a2b2d #66686b"),
    "brushed metal": ("#6c7075 #a5a9ad #d8dadd", "#16181a #33363a #5a5e63"),
    "enamel": ("#76837b #9daba1 #bcc8be", "#101112 #26282b #404347", "#a09880 #c8c0a6 #e0dac4"),
}


@lru_cache(maxsize=2 * len(SURFACES))
def tile(surface: str, variant: int) -> Pixels:
    def noise(name: str, columns: int, rows: int) -> Field:
        return smooth_noise((name, variant, columns, rows), columns, rows, SIZE)

    grey = _MAKERS[surface](partial(noise, surface))
    return np.asarray((grey.clip(-1, 1) + 1) * 127.5, np.uint8)
