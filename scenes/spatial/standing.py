"""Solids that stand in the squares of a table, scattered so that each can plainly be seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.meaning.words import plural
from scenes.reading.states import unseen
from scenes.spatial.blocks import Angle
from scenes.style.rng import Rng

# Half the width of each kind's base. All lengths are in squares of the table.
HALF_WIDTHS = {"box": 0.28, "cylinder": 0.33, "cone": 0.38, "pyramid": 0.31}
ROUND, POINTED = ("cylinder", "cone"), ("cone", "pyramid")
_HEIGHTS = (0.7, 1.05, 1.4)
_APART, _OVERLAP = 0.06, 0.12  # two outlines have at least this gap, or this overlap
_FOOT_ROOM, _TAG_ROOM = 0.13, 0.23
_DIRECTIONS = np.exp(-2j * np.pi * np.arange(180) / 180)
_Form = tuple[str, float]  # a kind and a height


class Level(NamedTuple):
    size: int  # squares along a side
    solids: int
    kinds: int
    steps: int  # moves of a walk, or solids that are taken away
    heights: int = 3
    place: int = 1  # in each line, of the solid that a viewer picks
    huddled: bool = False  # many overlap, and no two come near to touching without doing so

    def __str__(self) -> str:
        shapes = plural(self.kinds, "shape")
        return f"{self.solids} solids of {shapes} on {self.size} × {self.size} squares."


ANGLES = [Angle(azimuth, tilt) for azimuth in (24, 33, 57, 66) for tilt in (32, 37)]


@dataclass(frozen=True)
class Piece:
    kind: str
    square: complex  # its column and row, from the corner that is furthest away
    height: float = unseen(1.0)

    @property
    def tag_height(self) -> float:
        return 0.12 if self.kind in POINTED else self.height - 0.03


@cache
def _silhouette(kind: str, height: float, angle: Angle) -> NDArray[np.float64]:
    """Rows, by direction: where it ends, where it begins, and where its foot and its tag are."""
    rim = _DIRECTIONS[::5] if kind in ROUND else (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)
    base = [HALF_WIDTHS[kind] * point for point in rim]
    points = [angle.on_page(point) for point in base]
    points += (angle.on_page(point, height) for point in ([0j] if kind in POINTED else base))
    along, lowest = np.outer(points, _DIRECTIONS).real, np.argmax(np.imag(points))
    tag = angle.on_page(0, Piece(kind, 0, height).tag_height) * _DIRECTIONS
    return np.array([along.max(axis=0), along.min(axis=0), along[lowest], tag.real])


@cache
def _steps_in_line(angle: Angle) -> frozenset[complex]:
    """From a piece to the squares on which another could overlap it."""
    shifts = {
        complex(x, y): angle.on_page(complex(x, y)) for x, y in product(range(-4, 5), repeat=2)
    }
    return frozenset(step for step, at in shifts.items() if abs(at.real) < 1 and abs(at.imag) < 1.9)


class Meeting(NamedTuple):
    gap: float  # between two outlines on the page; negative where they overlap
    plain: bool  # the foot and the tag of the further piece can be seen


def meeting(one: Piece, other: Piece, angle: Angle) -> Meeting:
    if (step := other.square - one.square) not in _steps_in_line(angle):
        return Meeting(math.inf, True)
    back, front, step = (one, other, step) if angle.on_page(step).imag > 0 else (other, one, -step)
    return _meeting((back.kind, back.height), (front.kind, front.height), step, angle)


@lru_cache(maxsize=1 << 15)
def _meeting(back: _Form, front: _Form, step: complex, angle: Angle) -> Meeting:
    reach = _silhouette(*front, angle)[0] + (angle.on_page(step) * _DIRECTIONS).real
    gap, foot, tag = (_silhouette(*back, angle)[1:] - reach).max(axis=1).tolist()
    return Meeting(gap, foot > _FOOT_ROOM and tag > _TAG_ROOM)


def scattered(rng: Rng, level: Level, angles: Sequence[Angle]) -> tuple[Piece, ...]:
    """Pieces that can be told and placed from each of some angles; fewer, if room runs out."""
    size, count, huddled = level.size, level.solids, level.huddled
    kinds, heights = rng.sample(HALF_WIDTHS, level.kinds), _HEIGHTS[: level.heights]
    pieces: dict[complex, Piece] = {}
    squares = rng.shuffled(complex(*place) for place in product(range(size), repeat=2))
    rounds = [(count // 2, False), (count, True)] if huddled else []
    for quota, overlapping in (*rounds, (count, False)):
        for square in (at for at in squares if at not in pieces and len(pieces) < quota):
            piece = Piece(kinds[len(pieces) % len(kinds)], square, rng.choice(heights))
            near = ((square + step, angle) for angle in angles for step in _steps_in_line(angle))
            met = [meeting(piece, pieces[at], angle) for at, angle in near if at in pieces]
            doubtful = huddled and any(-_OVERLAP < gap < _APART for gap, _ in met)
            wanted = not overlapping or any(gap < 0 for gap, _ in met)
            if wanted and not doubtful and all(plain for _, plain in met):
                pieces[square] = piece
    return tuple(rng.shuffled(pieces.values()))
