"""What a model is told of the zoom tool, and how large a zoom is. It draws nothing."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, cast

Region = tuple[float, float, float, float]

NAME = "image_zoom_in_tool"  # with its arguments, as Qwen3-VL and DeepEyes know it
DESCRIPTION = "Zoom in on a box of a picture, and get that part again in more detail."
ARGUMENTS = {
    "bbox_2d": "The box, as four numbers in the coordinates that the prompt gives.",
    "label": "What the box holds.",
    "img_idx": "Which picture the box is in: 0 for the first, 1 for the first zoom, and so on.",
}
_TYPES: dict[str, dict[str, Any]] = {
    "bbox_2d": {"type": "array", "items": {"type": "number"}},
    "label": {"type": "string"},
    "img_idx": {"type": "integer"},
}
SCHEMA: dict[str, Any] = {
    "type": "function",
    "function": {
        "name": NAME,
        "description": DESCRIPTION,
        "parameters": {
            "type": "object",
            "properties": {k: _TYPES[k] | {"description": v} for k, v in ARGUMENTS.items()},
            "required": ["bbox_2d"],
        },
    },
}
LEAST_PIXELS = 262_144
_MOST_MAGNIFICATION = 100
_LONGEST_SIDE = 4  # times that of a square with the same pixels
_FRAMES = {
    "pixels": "[x0, y0, x1, y1], in pixels of the image, which is {} wide and {} high",
    "norm1000": "[x0, y0, x1, y1], from 0 to 1000 across and down the image",
    "norm1000_yx": "[y0, x0, y1, x1], from 0 to 1000 down and across the image",
}


def box_form(frame: str, size: Sequence[int]) -> str:
    return _FRAMES[frame].format(*size)


def offer(calls: int, frame: str, size: Sequence[int]) -> str:
    """The line that starts a prompt."""
    times = "once" if calls == 1 else f"up to {calls} times"
    return (
        f"To see a part of the image in more detail, you may call {NAME} {times}. "
        f"Its bbox_2d is {box_form(frame, size)}."
    )


def zoom_pixels(size: Sequence[int], max_pixels: int | None) -> int:
    """Of a zoom into a picture of a size."""
    pixels = max(LEAST_PIXELS, size[0] * size[1])
    return min(pixels, max_pixels or pixels)


def zoomed_size(box: Region, pixels: int) -> tuple[float, tuple[int, int]]:
    """By how much a box is enlarged, and the size of the picture that this gives."""
    if not isinstance(pixels, int) or pixels < 1:
        raise ValueError(f"a zoom's pixels must be a whole number above 0, not {pixels!r}")
    width, height = box[2] - box[0], box[3] - box[1]
    side = max(math.sqrt(width * height), max(width, height) / _LONGEST_SIDE)
    factor = min(math.sqrt(pixels) / side, _MOST_MAGNIFICATION)
    across, down = (max(1, math.floor(length * factor + 1e-6)) for length in (width, height))
    return factor, (across, down)


def corners(box: Any) -> Region:
    """Four finite numbers, of which the last two are the greater."""
    values = box.tolist() if hasattr(box, "tolist") else box
    four = isinstance(values, list | tuple) and len(values) == 4
    if not (four and all(map(_is_coordinate, values))):
        raise ValueError(f"a box is four numbers, not {box!r:.80}")
    x0, y0, x1, y1 = map(float, values)
    if x1 <= x0 or y1 <= y0:
        raise ValueError(f"the box {[*values]} has no area; its top left corner goes first")
    return x0, y0, x1, y1


def _is_coordinate(value: Any) -> bool:
    return (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and -1e12 < cast(float, value) < 1e12
    )


def within(box: Any, size: Sequence[float]) -> Region:
    """The part of a box that lies in a picture."""
    x0, y0, x1, y1 = corners(box)
    x0, y0, x1, y1 = max(x0, 0), max(y0, 0), min(x1, size[0]), min(y1, size[1])
    if x1 <= x0 or y1 <= y0:
        raise ValueError(f"the box lies outside the picture, which is {size[0]:g} by {size[1]:g}")
    return x0, y0, x1, y1
