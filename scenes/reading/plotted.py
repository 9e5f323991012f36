"""Finding a plotted mark in the pixels, in the values of its two axes."""

import numpy as np

from scenegraph import Shot
from scenegraph.geometry.camera import projected
from scenes.reading.pixels import FAINTEST, LUMA, Samples, View
from scenes.reading.sight import Unreadable

_FEWEST = 12  # pixels in a mark


def plotted(view: View, role: str) -> tuple[Samples, Samples]:
    """The x and the y of each pixel that a role inks, by the ticks of "x_axis" and "y_axis"."""
    # By lightness, since JPEG takes enough colour from other thin lines to pass for a change.
    change = abs(view._change(role) @ LUMA)
    inked = change > max(FAINTEST, change.max() / 5)  # a line on a grid line changes little
    inked[:-1, :-1] &= inked[1:, :-1] & inked[:-1, 1:] & inked[1:, 1:]  # which drops specks
    points = np.argwhere(inked[:-1, :-1])[:, ::-1].astype(np.float64) + 1
    if len(points) < _FEWEST:
        raise Unreadable(f"{role} does not show")
    if isinstance(view.scene, Shot):
        points = projected(points, np.linalg.inv(view.scene.camera.matrix).astype(np.float64))

    def along(axis: str) -> Samples:
        ticks = view.ticks(f"**/{axis}_axis/tick[*]")
        low, high = min(ticks), max(ticks)
        start, end = np.array(ticks[low][0]), np.array(ticks[high][0])
        shares = (points - start) @ (end - start) / np.sum((end - start) ** 2)
        return np.asarray(low + (high - low) * shares)

    return along("x"), along("y")
