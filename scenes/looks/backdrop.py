"""What lies behind the subject. It is a little out of focus, and so is made at half the size."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from scenegraph import Affine, Color, Leaf, Point, Shot, Text, polar
from scenegraph.geometry.camera import matrix_of, projected
from scenegraph.geometry.paint import alpha_range
from scenes.looks.step import Field, Pixels, Step, around, cv2, fixed, outlines
from scenes.looks.textures import SIZE, tile

_THINGS = ("#17181a", "#222427", "#7e2a22", "#27405f", "#a9822b", "#c9c6bd", "#4a4d50", "#2f4d37")
_CORNER = 50  # px of the plane that are in shade, either side of where a table meets the wall


@dataclass(frozen=True, kw_only=True)
class Backdrop(Step):
    """Runs steps on the picture before the nodes are painted. The first must cover it."""

    steps: tuple[Step, ...]
    stage: ClassVar[str] = "behind"

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        height, width = pixels.shape[:2]
        small = np.empty((-(-height // 2), -(-width // 2), 4), np.uint8)
        for step in (step for step in self.steps if step.strength):
            step.change(small, shot, scale / 2)
        cv2.pyrUp(small, dst=pixels, dstsize=(width, height))


def plane_to_pixels(shot: Shot, scale: float, first: Affine) -> NDArray[np.float64]:
    return matrix_of(Affine(a=scale, d=scale)) @ shot.camera.matrix @ matrix_of(first)


@dataclass(frozen=True, kw_only=True)
class Surface(Step):
    """One of `SURFACES`, lying in the plane. `size` is the plane's pixels to one of its own.

    With an `edge`, it is a table top that comes forward from that height of the plane.
    """

    surface: str
    ramp: str
    size: float = 2
    angle: float = 0
    edge: float | None = None

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        rng, (cos, sin) = self.rng, polar(self.size, self.angle)
        shift = Affine(e=-rng.below(SIZE), f=-rng.below(SIZE))
        squash = 1 if self.edge is None else 0.4
        place = plane_to_pixels(shot, scale, shift.then(Affine(cos, sin, -sin, cos * squash)))
        # Wrapping is slow in OpenCV, so tiles are laid side by side over all that the frame sees.
        height, width = pixels.shape[:2]
        corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], np.float64)
        seen = projected(corners, np.asarray(np.linalg.inv(place), np.float64))
        first = np.floor(seen.min(axis=0) / SIZE - 0.01)
        across, down = np.ceil(seen.max(axis=0) / SIZE + 0.01 - first).clip(1, 8).astype(int)
        laid = cv2.repeat(tile(self.surface, rng.below(2)), down, across)
        place = place @ matrix_of(Affine(e=first[0] * SIZE, f=first[1] * SIZE))
        grey = cv2.warpPerspective(laid, place, (width, height), borderMode=cv2.BORDER_REPLICATE)
        surface = pixels if self.edge is None else np.empty_like(pixels)
        cv2.LUT(grey, _ramp(self.ramp), dst=surface.view(np.int32)[..., 0])
        if self.edge is not None:
            _table_top(surface, pixels, plane_to_pixels(shot, scale, Affine(f=self.edge)))


def _table_top(top: Pixels, pixels: Pixels, to_pixels: NDArray[np.float64]) -> None:
    """Lay `top` over the pixels from y = 0 on, and darken both where they meet."""
    _, (a, b, c), (p, q, r) = np.linalg.inv(to_pixels).astype(np.float32)

    def forward(rows: Field, columns: Field) -> Field:
        return (a * columns + c + b * rows) / (p * columns + r + q * rows)

    rows, columns = (np.arange(side, dtype=np.float32) for side in pixels.shape[:2])
    ends = forward(rows[:, None], columns[[0, -1]])
    front = ends.min(axis=1) >= _CORNER
    pixels[front] = top[front]
    if (near := np.flatnonzero(~front & (ends.max(axis=1) > -_CORNER))).size:
        band = slice(near[0], near[-1] + 1)
        depth = forward(rows[band, None], columns)
        share = (depth / 3 + 0.5).clip(0, 1)
        shade = 1 - 0.5 * (1 - abs(depth) / _CORNER).clip(0, 1) ** 2
        blended = cv2.blendLinear(top[band], pixels[band], share, 1 - share)
        light = cv2.cvtColor((shade * 255).astype(np.uint8), cv2.COLOR_GRAY2BGRA)
        cv2.multiply(blended, light, dst=pixels[band], scale=1 / 255)


@lru_cache(maxsize=64)
def _ramp(colors: str) -> NDArray[np.int32]:
    stops = np.array([(*Color.of(name)[2::-1], 1) for name in colors.split()]) * 255
    levels = np.linspace(0, len(stops) - 1, 256)
    table = np.stack([np.interp(levels, range(len(stops)), channel) for channel in stops.T], axis=1)
    return table.round().astype(np.uint8).view(np.int32).ravel()


@dataclass(frozen=True, kw_only=True)
class Picture(Step):
    """A part of a picture, filling the frame. `read` gives its rows of RGB."""

    file: str
    read: Callable[[], Pixels] = field(repr=False)

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        whole, rng, (height, width) = self.read(), self.rng, pixels.shape[:2]
        fit = min(whole.shape[0] / shot.size[1], whole.shape[1] / shot.size[0])
        fit *= rng.uniform(0.7, 1)
        w, h = (max(1, int(side * fit)) for side in shot.size)
        x, y = rng.integer(0, whole.shape[1] - w), rng.integer(0, whole.shape[0] - h)
        how = cv2.INTER_AREA if w > 2 * width else cv2.INTER_LINEAR
        part = cv2.resize(whole[y : y + h, x : x + w], (width, height), interpolation=how)
        cv2.cvtColor(part, cv2.COLOR_RGB2BGRA, dst=pixels)


@dataclass(frozen=True)
class Clutter(Step):
    """Cables, and the corners of other things, round the edge of the frame."""

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        rng, size, unit = self.rng, np.array(pixels.shape[1::-1], np.float64), scale * shot.unit
        for _ in range(round(3 * self.strength)):
            color, cable = Color.of(rng.choice(_THINGS)), rng.below(2)
            corner = np.array([rng.below(2), rng.below(2)])
            reach = np.array([rng.uniform(0.1, 0.34), rng.uniform(0.1, 0.34)])
            if cable:  # an arc across a corner
                turns = np.linspace(-0.2, 1.8, 28)[:, None]
                line = np.hstack([np.cos(turns), np.sin(turns)]) * reach * 1.15 - 0.03
            else:
                line = np.array([(-0.2, -0.2), (0.6, -0.2), (0.5, 0.5), (-0.2, 0.62)]) * reach
            points = (corner + line * (1 - 2 * corner)) * size
            width = rng.uniform(9, 20) * unit
            layers = (
                (5 * unit, None, 1.5),
                (0, color.mix("#000", 0.45), 1),
                (-0.1 * width, color, 0.6),
                (-0.2 * width, color.mix("#fff", 0.3), 0.14),
            )
            for window, line in around(pixels, points[None], 3 * width):
                for shift, paint, weight in layers:
                    thick = max(1, round(width * weight))
                    _stroke(window, [line + round(16 * shift)], paint, thick, not cable)


def _stroke(
    pixels: Pixels, line: list[Field], color: Color | None, width: int, solid: bool
) -> None:
    """Without a colour, a shadow."""
    target = pixels if color else np.full(pixels.shape, 255, np.uint8)
    paint = [255 * v for v in (*color[2::-1], 1)] if color else (150,) * 4
    edge = cv2.LINE_AA if color else cv2.LINE_8
    if solid and (not color or width > 2):
        cv2.fillPoly(target, line, paint, edge, 4)
    cv2.polylines(target, line, solid, paint, width, edge, 4)
    if not color:
        cv2.multiply(pixels, cv2.blur(target, (width, width)), dst=pixels, scale=1 / 255)


@dataclass(frozen=True, kw_only=True)
class CastShadow(Step):
    """The subject's shadow: dark where it touches, and soft at `offset` pixels."""

    offset: Point

    def change(self, pixels: Pixels, shot: Shot, scale: float) -> None:
        height, width = pixels.shape[:2]
        rows, columns, unit = -(-height // 3), -(-width // 3), scale * shot.unit / 3
        # Drawn larger and then averaged, or a long, slanted edge would show steps.
        mask = silhouette(shot, scale, (3 * rows, 3 * columns), cv2.LINE_AA)
        mask = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)
        dx, dy = (unit * step for step in self.offset)
        moved = cv2.warpAffine(mask, np.array([[1, 0, dx], [0, 1, dy]]), mask.shape[::-1])
        spread = 2 * round(0.45 * np.hypot(dx, dy)) + 1
        soft = cv2.blur(cv2.blur(moved, (spread, spread)), (spread, spread))
        near = cv2.GaussianBlur(mask, (0, 0), max(5 * unit, 0.8))
        light = cv2.addWeighted(soft, -0.52 * self.strength, near, -0.4 * self.strength, 255)
        light = cv2.resize(light, None, fx=3, fy=3)[:height, :width]
        cv2.multiply(pixels, cv2.cvtColor(light, cv2.COLOR_GRAY2BGRA), dst=pixels, scale=1 / 255)


def _filled(box: Pixels) -> bool:
    """Whether a box is solid along its two middle lines, as that of a ring in a round case is."""
    return not box.size or min(box[len(box) // 2].min(), box[:, box.shape[1] // 2].min()) == 255


def silhouette(shot: Shot, scale: float, shape: tuple[int, int], edge: int = cv2.LINE_8) -> Pixels:
    """The larger shapes, less those inside one already drawn. Glass counts by its opacity."""
    mask, (x0, y0, x1, y1) = np.zeros(shape, np.uint8), shot._projection.reaches * scale
    sizes, to_mask = x1 - x0 + y1 - y0, plane_to_pixels(shot, scale, Affine())
    rows = np.argsort(-sizes)[: np.sum(sizes > 70 * scale * shot.unit)]
    glass: list[tuple[list[Field], float]] = []
    least = 0 if "**/clear" in shot else 1  # other translucent shapes are only shading
    boxes = np.maximum(0, shot._projection.reaches[:, rows] * scale).astype(int).T.tolist()
    for row, (left, top, right, bottom) in zip(rows.tolist(), boxes, strict=True):
        node, matrix = shot._display.nodes[row], shot._display.affines[row]
        under = mask[top + 1 : bottom, left + 1 : right]
        assert isinstance(node, Leaf)
        if shot._display.index.cutting[row] or isinstance(node, Text):
            continue
        if (node.fill and alpha_range(node.fill)[1] < least) or _filled(under):
            continue
        stretch = matrix.stretches[1]
        thick = round(node.stroke.width * stretch * scale * shot.unit) if node.stroke else 0
        if node.fill or thick:
            contours = outlines(node.path, 2.0 ** -round(math.log2(stretch)))
            lines = [fixed(projected(line, to_mask @ matrix_of(matrix))) for line in contours]
            if node.fill and (opacity := alpha_range(node.fill)[1]) < 1:
                glass.append((lines, opacity))
            elif node.fill:
                cv2.fillPoly(mask, lines, 255, edge, 4)
            if thick and node.stroke and alpha_range(node.stroke.paint)[1] == 1:
                cv2.polylines(mask, lines, False, 255, thick, edge, 4)
    if glass:
        faint = np.zeros_like(mask)
        for lines, opacity in sorted(glass, key=lambda pane: pane[1]):
            cv2.fillPoly(faint, lines, round(255 * opacity), edge, 4)
        cv2.max(mask, faint, dst=mask)
    return mask
