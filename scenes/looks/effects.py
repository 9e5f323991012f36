"""What glass, age, lenses, copiers and sensors do to a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from scenegraph import Affine, Box, Placement, Shot, polar
from scenegraph.geometry.camera import Points, matrix_of, projected
from scenegraph.render.raster import composite
from scenes.looks.step import (
    Field,
    Pixels,
    Step,
    around,
    cv2,
    fixed,
    one_thread,
    outlines,
    sampled,
    scratch,
    white_noise,
)
from scenes.reading.evidence import Colors
from scenes.style.rng import Rng

_LUMA = np.array([0.299, 0.587, 0.114])
_TILE, _GRAIN_MEAN = 256, 64
_HAZE = 0.75


@dataclass(frozen=True)
class Warp(Step):
    """Paints the nodes flat, and resamples them through the camera.

    It is several times quicker than the engine's exact projection, and a little softer.
    """

    stage: ClassVar[str] = "nodes"
    SOFTNESS: ClassVar[float] = 0.4  # px, as a standard deviation, at any scale

    def apply(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        with one_thread(), shot._unprojected(scale) as (flat, matrix):
            # OpenCV counts from the middles of pixels, and the engine from their corners.
            matrix = matrix_of(Affine(e=-0.5, f=-0.5)) @ matrix @ matrix_of(Affine(e=0.5, f=0.5))
            # Only the rows that the nodes reach.
            ys = projected(np.array(Box(0, 0, *flat.shape[1::-1]).grown(1).corners), matrix)[:, 1]
            top = max(0, int(ys.min()))
            if (rows := pixels[top : max(0, int(ys.max()) + 2)]).size:
                matrix = matrix_of(Affine(f=-top)) @ matrix
                warped = cv2.warpPerspective(flat, matrix, rows.shape[1::-1], dst=scratch(rows))
                composite(warped, rows)


@dataclass(frozen=True)
class Glare(Step):
    """The reflection of a window or a lamp, in each node named "glass"."""

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        for (x0, y0, x1, y1), shine in _reflections(self.seed, shot):
            shares = (points - (x0, y0)) / (x1 - x0, y1 - y0)
            nearby = cv2.dilate(shine, np.ones((7, 7), np.uint8))  # a numeral has some width
            veil = sampled(nearby, shares) * (abs(shares - 0.5) <= 0.5).all(axis=1)
            colors = colors + (1 - colors) * (veil * self._most / 255)[:, None, None]
        return colors

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        for box, shine in _reflections(self.seed, shot):
            x0, y0, x1, y1 = (round(side * scale) for side in box)
            if (window := pixels[y0:y1, x0:x1]).size:
                clear = cv2.convertScaleAbs(shine, None, -self._most, 255)
                clear = cv2.cvtColor(clear, cv2.COLOR_GRAY2BGRA)
                clear = cv2.resize(clear, window.shape[1::-1], dst=scratch(window))
                # As light adds to light: what is left of white shrinks by the veil's share.
                cv2.bitwise_not(window, dst=window)
                cv2.multiply(window, clear, dst=window, scale=1 / 255)
                cv2.bitwise_not(window, dst=window)

    @property
    def _most(self) -> float:
        return min(1, 0.55 * self.strength)


def _reflections(seed: int, shot: Shot) -> list[tuple[Box, Pixels]]:
    """Kept with the shot, since both the evidence check and the painting ask for them."""
    kept: dict[int, list[tuple[Box, Pixels]]] = vars(shot).setdefault("_reflections", {})
    return kept[seed] if seed in kept else kept.setdefault(seed, [*_lit_panes(seed, shot)])


def _lit_panes(seed: int, shot: Shot) -> Iterator[tuple[Box, Pixels]]:
    """Each pane's box in the frame, and how it shines, at a quarter of the size."""
    for pane in shot.select("**/glass"):
        if edges := [*pane_edges(pane)]:
            points = np.concatenate(edges).clip(0, shot.size)
            box = Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())
            width, height = (int(side / 4 / shot.unit) for side in (box.width, box.height))
            if min(width, height) >= 2:
                mask = np.zeros((height, width), np.uint8)
                to_mask = width / box.width, height / box.height
                for edge in edges:
                    cv2.fillPoly(mask, [fixed((edge - box[:2]) * to_mask)], 255, cv2.LINE_8, 4)
                yield box, cv2.multiply(_shine(seed, width, height), mask, scale=1 / 255)


def _shine(seed: int, width: int, height: int) -> Pixels:
    rng, shine = Rng(seed, "glare"), np.zeros((height, width), np.uint8)
    size, turn = max(width, height), rng.uniform(-40, 40)
    middle = np.array([rng.uniform(0.15, 0.85) * width, rng.uniform(0.1, 0.55) * height])
    axes = np.array([polar(0.13 * size, turn), polar(0.2 * size, turn + 100)])
    square = np.array([(0, 0), (0.9, 0), (0.9, 0.92), (0, 0.92)])
    match rng.below(4):
        case 0:  # a window's panes
            shapes = [np.add(square, (i, j)) for i in (-1, 0) for j in (-1, 0)]
        case 1:  # a strip light
            shapes = [(square - 0.45) * (7, rng.uniform(0.25, 0.9))]
        case 2:  # the sky, over roofs
            roofs = [(rng.uniform(-1, 1), range(x, x + 3, 2)) for x in range(-8, 8, 2)]
            shapes = [np.array([(-8, -6), *((x, y) for y, ends in roofs for x in ends), (8, -6)])]
        case _:  # lamps
            lamp = np.array([polar(rng.uniform(0.2, 0.24), 30 * i) for i in range(12)])
            shapes = [lamp + polar(rng.uniform(0, 2.5), rng.uniform(0, 360)) for _ in range(4)]
    cv2.fillPoly(shine, [fixed(middle + shape @ axes) for shape in shapes], 255, cv2.LINE_AA, 4)
    sharp = cv2.GaussianBlur(shine, (0, 0), rng.uniform(0.006, 0.025) * size)
    halo = cv2.blur(cv2.blur(shine, (size // 3 + 1,) * 2), (size // 3 + 1,) * 2)
    return np.asarray(cv2.addWeighted(sharp, 0.6, halo, 0.33, 16))


def pane_edges(pane: Placement) -> Iterator[Points]:
    """A group's closed shapes, apart from those under a clip."""
    for leaf, node in pane.leaves():
        closed = node.fill or all(contour.closed for contour in node.path.contours)
        if closed and not pane.scene._display.index.cutting[leaf.index]:
            yield from (projected(line, leaf.matrix) for line in outlines(node.path, 0.5))


def _mark(pixels: Pixels, lines: Field, width: float, grey: int, alpha: float) -> None:
    """Faint lines of equally many points, which may be thinner than a pixel."""
    thick = max(1, round(width))
    alpha = min(1, alpha * width / thick)
    for window, points in around(pixels, lines, width + 2):
        marked = window.copy()
        cv2.polylines(marked, [points], False, (grey,) * 4, thick, cv2.LINE_AA, 4)
        cv2.addWeighted(window, 1 - alpha, marked, alpha, 0, dst=window)


@dataclass(frozen=True)
class Scratches(Step):
    """Wear: curved hairlines, too faint and too short to pass for a pointer."""

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        unit, steps = scale * shot.unit, np.linspace(-1, 1, 6)[:, None]
        place, way, bow = white_noise(self.rng.name, 3, round(9 * self.strength), 1, 2)
        bent = steps * way + 0.25 * bow[..., :1] * steps**2 * way[..., ::-1] * (-1, 1)
        lines = (0.5 + 0.36 * place) * pixels.shape[1::-1] + 45 * unit * bent
        _mark(pixels, lines, unit, 165, 0.22)


@dataclass(frozen=True, kw_only=True)
class Dust(Step):
    """Specks, smaller and fainter than a decimal point."""

    grey: int = 140

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        unit, noise = scale * shot.unit, white_noise(self.rng.name, round(22 * self.strength), 2, 2)
        starts = (0.5 + 0.5 * noise[:, :1]) * pixels.shape[1::-1]
        lines = starts + 2 * unit * noise[:, 1:] * [[0], [1]]
        _mark(pixels, lines, 1.3 * unit, self.grey, 0.45)


@dataclass(frozen=True)
class Blur(Step):
    """A Gaussian whose standard deviation, in pixels, is its strength."""

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        if (sigma := self.strength * scale * shot.unit) > 0.3:  # less changes no pixel by much
            size = 2 * max(1, round(1.8 * sigma)) + 1
            cv2.GaussianBlur(pixels, (size, size), sigma, dst=pixels)


@dataclass(frozen=True)
class Haze(Step):
    """Low contrast, as through mist or a dusty pane: everything moves towards a pale grey."""

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        return colors + (_HAZE - colors) * self._share

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        cv2.convertScaleAbs(pixels, pixels, 1 - self._share, 255 * _HAZE * self._share)

    @property
    def _share(self) -> float:
        return min(1, 0.3 * self.strength)


@dataclass(frozen=True)
class Greyscale(Step):
    """At a strength of 1 or more no colour is left."""

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        return colors + ((colors @ _LUMA)[..., None] - colors) * min(1, self.strength)

    def eased(self, share: float) -> "Greyscale":
        return self

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        grey, share = cv2.cvtColor(pixels, cv2.COLOR_BGRA2GRAY), min(1, self.strength)
        full = pixels if share == 1 else scratch(pixels)
        cv2.cvtColor(grey, cv2.COLOR_GRAY2BGRA, dst=full)
        if share < 1:
            cv2.addWeighted(pixels, 1 - share, full, share, 0, dst=pixels)


@dataclass(frozen=True)
class Photocopy(Step):
    """Pale tints wash out, darker ones clog, and the blackest toner is dark grey."""

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        steep = ((colors - 0.2) / 0.72).clip(0, 1)
        copied = 0.08 + 0.92 * (0.5 * steep + 0.5 * steep**2 * (3 - 2 * steep))
        return np.asarray((colors + (copied - colors) * self.strength).clip(0, 1))

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        table = self.tone(np.linspace(0, 1, 256), np.zeros((0, 2)), shot) * 255 + 0.5
        cv2.LUT(pixels, table.astype(np.uint8), dst=pixels)


@dataclass(frozen=True, kw_only=True)
class Noise(Step):
    """A sensor's grain, which deviates by 4 levels. A scanner's is grey, and streaked."""

    scanner: bool = False
    grain: ClassVar[bool] = True

    def tone(self, colors: Colors, points: Points, shot: Shot) -> Colors:
        return (colors + (-1 if self.scanner else 1) * 8 * self.strength / 255).clip(0, 1)

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        grain, rng = _grain(round(8 * self.strength), self.scanner), self.rng
        shift = rng.below(_TILE)
        for top in range(0, len(pixels), _TILE):
            for left in range(0, pixels.shape[1], _TILE):
                window = pixels[top : top + _TILE, left : left + _TILE]
                # Streaks run on from one block to the next below it.
                x = (shift + left * 3 // 7) % _TILE if self.scanner else rng.below(_TILE)
                y = rng.below(_TILE)
                part = grain[y : y + len(window), x : x + window.shape[1]]
                (cv2.subtract if self.scanner else cv2.add)(window, part, dst=window)


@lru_cache(maxsize=7)
def _grain(mean: int, scanner: bool) -> Pixels:
    return np.asarray(cv2.convertScaleAbs(_strong_grain(scanner), None, mean / _GRAIN_MEAN))


@lru_cache(maxsize=2)
def _strong_grain(scanner: bool) -> Pixels:
    """A square of twice the tile's side, whose mean is `_GRAIN_MEAN`."""
    size = 2 * _TILE
    grey = 0.9 * white_noise("grey", 3, size, size, 1).sum(axis=0)
    if scanner:
        tint = 0.6 * white_noise("streaks", size, 1).repeat(4, axis=1) ** 5
    else:
        tint = cv2.resize(white_noise("colour", _TILE // 2, _TILE // 2, 4), (size, size))
    return np.asarray((_GRAIN_MEAN * (1 + (grey + tint) / 2)).clip(0, 255) + 0.5, np.uint8)
