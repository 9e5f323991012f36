"""Three dimensions: the page laid on a table, with x to the right, y towards you and z up."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from scenegraph.geometry.affine import direction

Vector = tuple[float, float, float]
Axis = Literal["x", "y", "z"]
Array = NDArray[np.float64]

_AXES = {"x": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, 1)}


def vector(what: str, value: Sequence[float]) -> Vector:
    if len(value) != 3 or not math.isfinite(sum(value)):
        raise ValueError(f"{what} is three finite numbers, not {value}")
    return float(value[0]), float(value[1]), float(value[2])


def unit(what: str, value: Sequence[float]) -> Array:
    if not (length := math.hypot(*vector(what, value))):
        raise ValueError(f"{what} needs a direction, and {value} has none")
    return np.array([part / length for part in value])


def check_positive(**sizes: float) -> None:
    for name, size in sizes.items():
        if not 0 < size < math.inf:
            raise ValueError(f"{name} must be finite and positive, not {size}")


def rotation(degrees: float, axis: Axis | Vector) -> Array:
    """Clockwise, as it is seen from the end that the axis points to."""
    if isinstance(axis, str) and axis not in _AXES:
        raise ValueError(f"an axis is 'x', 'y', 'z' or a direction, not {axis!r}")
    x, y, z = along = unit("an axis", _AXES[axis] if isinstance(axis, str) else axis)
    cos, sin = direction(degrees)
    across = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    turn: Array = cos * np.eye(3) + sin * across + (1 - cos) * np.outer(along, along)
    return turn


def mapped(points: Any, matrix: Array) -> Array:
    """Rows of (x, y, z) under a 4×4 matrix."""
    moved = points @ matrix[:, :3].T + matrix[:, 3]
    seen: Array = moved[..., :3] / moved[..., 3:]
    return seen
