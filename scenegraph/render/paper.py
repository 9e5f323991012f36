"""The size that a picture is asked for: in pixels, on paper, or both."""

import math
import re
from typing import NamedTuple

SCREEN_DPI = 96  # as in CSS
PRINT_DPI = 300
_LARGEST_DPI = 65_535  # that a JPEG can record
_PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1.0, "pt": 72.0}
_LENGTH = re.compile(r"(\d+(?:\.\d*)?|\.\d+) ?(mm|cm|in|pt|px)?")


class Paper(NamedTuple):
    """A picture's physical width, and its pixels to an inch."""

    width: float
    unit: str
    dpi: float

    @property
    def inches(self) -> float:
        return self.width / _PER_INCH[self.unit]


def sized(
    own_width: float, scale: float | None, width: float | str | None, dpi: float | None
) -> tuple[float, Paper | None]:
    """The pixels for each of the scene's, and the paper if a length or a dpi calls for one."""
    if scale is not None and width is not None:
        raise ValueError("give a scale or a width, not both")
    if dpi is not None and not 1 <= dpi <= _LARGEST_DPI:
        raise ValueError(f"dpi runs from 1 to {_LARGEST_DPI:,}, not {dpi}")
    if isinstance(width, str):
        width, unit = _length(width)
        if unit in _PER_INCH:
            paper = Paper(width, unit, dpi or PRINT_DPI)
            return max(1, round(paper.inches * paper.dpi)) / own_width, paper
    if width is not None:
        scale = width / own_width
    elif scale is None:
        scale = 1.0 if dpi is None else dpi / SCREEN_DPI
    if not 0 < scale < math.inf:
        asked = f"scale, not {scale}" if width is None else f"width (or scale), not {width}"
        raise ValueError(f"a picture needs a finite and positive {asked}")
    return scale, None if dpi is None else Paper(own_width * scale / dpi, "in", dpi)


def _length(text: str) -> tuple[float, str | None]:
    found = _LENGTH.fullmatch(text.strip().lower())
    if not (found and 0 < float(found[1]) < 1e12):
        raise ValueError(
            "a width is a number of pixels, or a positive length in mm, cm, in or pt "
            f"such as '85mm', not {text!r}"
        )
    return float(found[1]), found[2]
