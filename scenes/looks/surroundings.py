"""Busy places, as steps for a `Backdrop`: things near the subject, and a view beyond it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from scenegraph import Affine, Box, Color, Scene, Shot, polar
from scenegraph.geometry.camera import matrix_of, projected
from scenes.looks.backdrop import plane_to_pixels
from scenes.looks.props import PAINTS, PROPS, Prop
from scenes.looks.step import Pixels, Step, cv2, fixed
from scenes.style.palettes import MATERIALS
from scenes.style.rng import Rng

_DETAIL = 0.4  # of a prop's size, at which it is kept
_FIXTURES = ("#5b3d22", "#e6e2d8", "#33363a", "#8d949b", "#a8613a", "#7e2a22", "#35506e")
# The colours above and below, and those of what stands there.
VIEWS = {
    "street": ("#5b94d6 #cfe0f0", "#a8654a #cdbd9c #8d857a #565b63 #e2dccb"),
    "overcast": ("#e8ebee #c3c9cf", "#6d6a66 #a39a8c #7c4a38 #3c4046"),
    "park": ("#8fbbe8 #eef3f6", "#23431f #3f6b2c #6d9440 #a4bd62 #182a16"),
    "dusk": ("#1c2b52 #b98a6c", "#16171c #2c2a30 #4a3a30 #e8b865"),
    "room": ("#d9cfbb #8a7a64", "#5b3d22 #f3f0e6 #35506e #7e2a22 #2b2b2e #b79a6a"),
    "works": ("#8e979c #3a3e42", "#23262a #b9bec2 #46606f #8f7d48 #65403a #59625a"),
}
_VIEW_SIDE = 192  # px; a view is out of focus, so few are needed


@dataclass(frozen=True, kw_only=True)
class Scenery(Step):
    """One of `VIEWS`, far behind and out of focus. It fills the frame."""

    view: str

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        rng, side = self.rng, _VIEW_SIDE
        sky, things = ([_bgra(name) for name in names.split()] for names in VIEWS[self.view])
        small = cv2.resize(np.array(sky, np.uint8)[:, None], (side, side))
        skyline, leafy = rng.uniform(-0.2, 0.6), self.view == "park"
        for _ in range(70 if leafy else 12):
            x, y, paint = rng.below(side), int(side * rng.uniform(skyline, 1)), rng.choice(things)
            if leafy:
                cv2.circle(small, (x, y), rng.integer(4, 22), paint, -1)
                continue
            if self.view == "works":  # a pipe that rises and turns, or a tank
                bend = np.array([(x, side), (x, y), (rng.choice((0, side)), y)], np.int32)
                cv2.polylines(small, [bend], False, paint, rng.choice((3, 5, 8, 12, 40)))
                continue
            width, pitch = rng.integer(14, 70), rng.integer(9, 22)
            block = small[max(0, y) :, max(0, x - width) : x + 1]
            block[:] = paint
            if rng.below(2):  # windows, or things on shelves
                rows, columns = (np.arange(n) % pitch > 0.45 * pitch for n in block.shape[:2])
                block[rows[:, None] & columns] = rng.choice(things)
        small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.8, 2.6))
        cv2.resize(small, pixels.shape[1::-1], dst=pixels)


def _bgra(color: str | Color) -> tuple[int, ...]:
    return (*(round(255 * value) for value in Color.of(color)[2::-1]), 255)


@dataclass(frozen=True, kw_only=True)
class Fixtures(Step):
    """Frames, rails and conduits that run up or along a wall, clear of the box `subject`."""

    subject: Box

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        rng, box = self.rng, self.subject
        reach = 1.6 * max(box.width, box.height)
        for _ in range(round(3 * self.strength)):
            angle, paint = 90 * rng.below(4), Color.of(rng.choice(_FIXTURES))
            near = (box.height if angle % 180 else box.width) / 2 + rng.uniform(16, 240)
            width, (cos, sin) = rng.choice((26, 40, 70, 130)), polar(1, angle)
            place = Affine(cos, sin, -sin, cos, *box.center)
            matrix = plane_to_pixels(shot, scale, place)
            for low, high, tone in ((0, 1, -0.5), (0.08, 0.8, 0), (0.2, 0.36, 0.3)):
                x0, x1 = near + low * width, near + high * width
                strip = np.array(Box(x0, -reach, x1, reach).corners)
                if _in_front(shot, place, strip):
                    color = _bgra(paint.mix("#000" if tone < 0 else "#fff", abs(tone)))
                    corners = fixed(projected(strip, matrix))
                    cv2.fillConvexPoly(pixels, corners, color, cv2.LINE_AA, 4)


def _in_front(shot: Shot, place: Affine, corners: np.ndarray) -> bool:
    return min(map(shot.camera.depth, place.map(corners.tolist()))) > 0.15


@dataclass(frozen=True, kw_only=True)
class Things(Step):
    """Some of the `PROPS` of a place, round the box `subject` and clear of it."""

    place: str
    subject: Box

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        for sprite, place in self._placed(self.rng):
            corners = np.array(Box(0, 0, *sprite.shape[1::-1]).corners)
            if _in_front(shot, place, corners):
                _lay(sprite, pixels, plane_to_pixels(shot, scale, place), corners)

    def _placed(self, rng: Rng) -> Iterator[tuple[Pixels, Affine]]:
        subject, taken = self.subject, list[Box]()
        for _ in range(round(9 * self.strength)):
            sprite = _sprite(rng.choice(PROPS[self.place]), rng.choice(PAINTS))
            angle = rng.uniform(0, 360) if self.place == "bench" else 0
            cos, sin = polar(rng.uniform(0.8, 1.25) / _DETAIL, angle)
            turned = Box(0, 0, *sprite.shape[1::-1]).stretched(Affine(cos, sin, -sin, cos))
            gap, along = rng.uniform() ** 2 * 220, rng.uniform()
            sides = subject.x0 - gap - turned.x1, subject.x1 + gap - turned.x0
            ends = subject.y0 - gap - turned.y1, subject.y1 + gap - turned.y0
            if self.place == "shelf":
                x, y = rng.choice(sides), subject.y1 - rng.uniform(0, 50) - turned.y1
            elif rng.uniform() < subject.height / (subject.width + subject.height):
                x, y = rng.choice(sides), subject.y0 + along * subject.height - turned.center[1]
            else:
                x, y = subject.x0 + along * subject.width - turned.center[0], rng.choice(ends)
            box = turned.stretched(Affine(e=x, f=y)).grown(-0.2 * min(turned.width, turned.height))
            if not any(box.intersection(other) for other in taken):
                taken.append(box)
                yield sprite, Affine(cos, sin, -sin, cos, x, y)


@lru_cache(maxsize=128)
def _sprite(prop: Prop, paint: str) -> Pixels:
    """Over its shadow, in premultiplied BGRA."""
    node = prop(MATERIALS[paint]).scale(_DETAIL).shadowed(1, 2, 2.5, "#000000a0")
    image = Scene.around(node, 9, background=None).image().convert("RGBA").convert("RGBa")
    rows = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, image.width, 4)
    return np.ascontiguousarray(rows[..., [2, 1, 0, 3]])


def _lay(sprite: Pixels, pixels: Pixels, matrix: np.ndarray, corners: np.ndarray) -> None:
    seen = projected(corners, matrix)
    (x0, y0), (x1, y1) = (np.maximum(0, end).astype(int) for end in (seen.min(0), seen.max(0) + 1))
    if (window := pixels[y0:y1, x0:x1]).size:
        matrix = matrix_of(Affine(e=-x0, f=-y0)) @ matrix
        warped = cv2.warpPerspective(sprite, matrix, window.shape[1::-1])
        clear = cv2.cvtColor(255 - warped[..., 3], cv2.COLOR_GRAY2BGRA)
        cv2.add(cv2.multiply(window, clear, scale=1 / 255), warped, dst=window)
