"""Where a photographer stands, and what the frame holds."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from scenegraph import Box, Scene, Text
from scenegraph.geometry.camera import Points
from scenes.looks.staging import PIPED
from scenes.looks.step import cv2
from scenes.reading.evidence import Difference, Evidence, Lead, Shown
from scenes.style.rng import Rng

Margins = tuple[float, ...]  # left, top, right and bottom, as shares of the subject's mean side

_STEEP, _STEEPEST = 48, 60  # degrees: of yaw at a strength of 1, and from face on at any
_MOST_ROLL = 14  # degrees; any more, and a bare clock's twelve would be in doubt
_LARGE = 760  # px; the mean side from which a subject has no pixels to spare
# The least and greatest pitch, as shares of the yaw's range. A positive one looks up at a wall.
_PITCHES = {"shelf": (-0.55, 0.5), "bench": (-0.5, 1), "paper": (-1, 1)}
_PITCHES |= dict.fromkeys(("outdoors", "facade"), (0, 0.85))


def margins(rng: Rng, mount: str, subject: Box, *, compact: bool) -> Margins:
    """The usual, or close enough to cut the case, or wide and off-centre."""
    paper, side = mount == "paper", math.sqrt(subject.width * subject.height)
    kind = rng.choice(("usual", "usual", "close", "wide"))
    if compact:
        shares = [rng.uniform(0.008, 0.025 if paper else 0.035) for _ in range(4)]
    elif kind == "usual" or paper or (kind == "wide" and side > _LARGE):
        most = rng.uniform(0.08, 0.12 if paper or side > _LARGE else 0.26)
        shares = [rng.uniform(0.02, most) for _ in range(4)]
    elif kind == "close":
        shares = [rng.uniform(-0.16, 0.07) for _ in range(4)]
    else:
        across, down = rng.uniform(0.5, 1.1), rng.uniform(0.25, 0.6)
        x, y = rng.uniform(0.05, 0.95), rng.uniform(0.05, 0.95)
        shares = [across * x, down * y, across * (1 - x), down * (1 - y)]
    if mount in PIPED:  # so that the pipe's ends stay out of the picture
        shares[::2] = (min(share, 0.4) for share in shares[::2])
    if mount == "outdoors":  # and a post's
        shares[3] = min(shares[3], 0.2)
    return tuple(round(share, 3) for share in shares)


def view(
    rng: Rng, mount: str, subject: Box, margins: Margins, sway: float, *, gentle: bool
) -> dict[str, float]:
    """The arguments of `Camera.framing`. `sway` scales its angles."""
    shape, paper = subject.width / subject.height, mount == "paper"
    steep, askew = rng.uniform() < 0.5 and not (gentle or paper), rng.uniform() < 0.12
    large = math.sqrt(subject.width * subject.height) > _LARGE
    if mount == "bench":
        tilt = 15 if large else 34 if steep else 20
    else:
        tilt = 13 if paper else _STEEP if steep else 20
    low, high = _PITCHES.get(mount, (-0.5, 0.85))
    rise = rng.choice((low, high, high)) * rng.uniform(0.3 * steep, 1)
    # The far end of something long would be too small to read.
    pitch = sway * tilt * rise / (max(1, 1 / shape) ** 0.5 if steep else 1)
    yaw = sway * tilt * rng.uniform(0.25 * steep, 1) / (max(1, shape) ** 0.5 if steep else 1)
    slant = math.degrees(math.acos(math.cos(math.radians(pitch)) * math.cos(math.radians(yaw))))
    pitch, yaw = (angle * min(1, _STEEPEST / (slant or 1)) for angle in (pitch, yaw))
    roll = (4 if paper else 14 if askew or mount == "bench" else 6) * sway
    roll *= (rng.uniform() - rng.uniform()) / max(1, shape, 1 / shape if gentle else 1)
    # The horizon stays well outside the frame, and a pipe or a post in front of the camera.
    nearest = 1.7 * (0.7 + 1.4 * max(0, *margins)) * math.tan(math.radians(min(slant, _STEEPEST)))
    nearest = max(nearest, 2.4 if gentle or paper or mount in (*PIPED, "outdoors") else 1.5)
    chosen = {
        "roll": max(-_MOST_ROLL, min(roll, _MOST_ROLL)),
        "pitch": pitch,
        "yaw": yaw * rng.choice((-1, 1)),
        "distance": nearest * rng.uniform(1, 1.9),
        "zoom": rng.uniform(0.62, 0.86) if paper else rng.uniform(0.5, 0.7),
    }
    return {name: round(value, 3) for name, value in chosen.items()}


def essential(scene: Scene, moving: Sequence[str], evidence: Sequence[Evidence]) -> Points:
    """Corners round what must stay in the frame: print, ticks, moving parts and evidence."""
    display = scene._display
    wanted = {role for role in _roles(evidence) if "tick[" not in role and "numeral[" not in role}
    taken = np.array([isinstance(node, Text) for node in display.nodes])
    for role in (*wanted, *moving, "**/tick[*]", "**/numeral[*]"):
        for placement in scene.select(role):
            taken[placement.index : placement._end] = True
    boxes = display.index.boxes[:, taken]
    x0, y0, x1, y1 = boxes[:, ~np.isnan(boxes[0])]
    corners = np.array([[x0, x1, x1, x0], [y0, y0, y1, y1]]).reshape(2, -1).T
    return corners if len(corners) else np.array(Box(0, 0, *scene.size).corners)


def _roles(evidence: Sequence[Evidence]) -> Iterator[str]:
    for need in evidence:
        if isinstance(need, Shown):
            yield from need.roles
        elif isinstance(need, Difference):
            yield from need.between
        else:
            yield from (need.role, need.among) if isinstance(need, Lead) else (need.role,)


def hull(corners: Sequence[Points]) -> Points:
    """Round all of some sets of points, whatever their order."""
    points = np.concatenate(corners).astype(np.float32)
    return np.asarray(cv2.convexHull(points)[:, 0], np.float64)
