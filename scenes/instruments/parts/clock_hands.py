"""Clocks' hands, each a stem with ornaments along it and a tail. In pixels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenegraph import Group, Paint, Path, Shape, Stroke

Profile = NDArray[np.float64]  # a row of rising distances from the pivot, and a row of half widths

CORE = 0.84  # of a hand's length
_FINEST = 1.2  # px; half the width of the narrowest tip
_PROUD = 1.7  # px by which a hand shows either side of the one above it
_EDGE = 1.1  # px by which a hand's ink may reach past its outline
_SHOWN = 0.3  # the least share of a hand that shows from under the next
_BROADER = 1.04  # the least by which a hand is broader, on average, than the next
_SWELL = 7  # px; the most by which a blade is broader than its stem, on each side
_PIERCED = 0.6  # a hole, as a share of its ornament
# Half of each ornament, in its own half widths.
_ORNAMENTS = {
    "round": [(-math.cos(math.pi * i / 8), math.sin(math.pi * i / 8)) for i in range(9)],
    "oval": [(-1.9 * math.cos(math.pi * i / 8), math.sin(math.pi * i / 8)) for i in range(9)],
    "spade": [(-0.9, 0), (-0.8, 0.55), (-0.45, 0.92), (0, 1), (0.45, 0.8), (1, 0.4), (2.2, 0)],
    "diamond": [(-1.7, 0), (0, 1), (1.7, 0)],
    "barb": [(-0.02, 0), (0, 1), (2.6, 0)],
    "bar": [(-0.45, 0), (-0.3, 0.85), (0, 1), (0.3, 0.85), (0.45, 0)],
}


class Ornament(NamedTuple):
    kind: str
    place: float  # as a share of the hand's length
    size: float  # times the stem's half width
    pierced: bool = False


class Form(NamedTuple):
    stem: tuple[tuple[float, float], ...]  # (share of the length, share of the half width)
    ornaments: tuple[Ornament, ...] = ()
    hollow: bool = False


_THIN = ((0, 1), (0.8, 0.7), (1, 0.15))
_SWORD = ((0, 0.65), (0.72, 1.45), (1, 0))
_SCROLLS = (("bar", 0.3, 2.2), ("round", 0.47, 3.6, True), ("spade", 0.7, 2.8, True))
FORMS = {
    "baton": Form(((0, 1), (1, 1))),
    "pencil": Form(((0, 1), (0.88, 1), (1, 0))),
    "taper": Form(((0, 1.35), (1, 0.5))),
    "needle": Form(((0, 1.55), (1, 0.1))),
    "sword": Form(_SWORD),
    "skeleton": Form(tuple((t, 1.5 * half) for t, half in _SWORD), hollow=True),
    "dauphine": Form(((0, 0.9), (0.2, 1.9), (1, 0))),
    "leaf": Form(((0, 0.5), (0.15, 0.65), (0.36, 1.5), (0.5, 1.75), (0.64, 1.5), (1, 0))),
    "whip": Form(((0, 0.7), (0.14, 0.75), (0.32, 1.35), (0.45, 1.25), (0.7, 0.7), (1, 0.2))),
    "syringe": Form(((0, 1.15), (0.74, 1.25), (0.79, 0.35), (1, 0.2))),
    "spade": Form(_THIN, (Ornament("spade", 0.7, 3.3),)),
    "open spade": Form(_THIN, (Ornament("spade", 0.68, 3.8, True),)),
    "small spade": Form(_THIN, (Ornament("spade", 0.8, 2.1),)),
    "pear": Form(_THIN, (Ornament("oval", 0.66, 2.4),)),
    "arrow": Form(((0, 1), (0.85, 0.8), (1, 0)), (Ornament("barb", 0.9, 2.8),)),
    "lozenge": Form(_THIN, (Ornament("diamond", 0.68, 2.7),)),
    "open lozenge": Form(_THIN, (Ornament("diamond", 0.66, 3.2, True),)),
    "moon": Form(_THIN, (Ornament("round", 0.72, 3.2, True),)),
    "fleur": Form(_THIN, (Ornament("bar", 0.62, 3.3), Ornament("spade", 0.78, 2))),
    "trefoil": Form(_THIN, (Ornament("round", 0.66, 2.9), Ornament("round", 0.84, 1.7))),
    "cathedral": Form(_THIN, (Ornament("oval", 0.55, 3.1, True), Ornament("bar", 0.55, 3.1))),
    "scrolled": Form(_THIN, tuple(Ornament(*scroll) for scroll in _SCROLLS)),
    "beaded": Form(_THIN, (Ornament("round", 0.3, 2, True), Ornament("diamond", 0.5, 2.2, True))),
}
# Each tail's half width at its end, as a share of the stem's, and any weight there.
TAILS = {
    "plain": (1, None),
    "pointed": (0.4, None),
    "flared": (2, None),
    "disc": (0.8, Ornament("round", 0, 2.3)),
    "ring": (0.8, Ornament("round", 0, 2.8, True)),
    "drop": (0.6, Ornament("oval", 0, 1.8)),
    "lozenge": (0.6, Ornament("diamond", 0, 2.1)),
    "cross": (0.9, Ornament("bar", 0, 3)),
    "paddle": (2.8, None),
}


@dataclass(frozen=True)
class Hand:
    form: str  # one of FORMS
    length: float
    half: float  # the half width of its stem
    tail: float = 0.2  # of the length
    weight: str = "plain"  # one of TAILS
    core: float = 0  # a half width that it keeps as far out as `CORE`, however its form tapers

    @cached_property
    def _ornaments(self) -> list[tuple[Profile, float, bool]]:
        """Each in its place, with its middle and whether it is pierced."""
        found, weight = [], TAILS[self.weight][1]
        for ornament in (*FORMS[self.form].ornaments, *([weight] if weight else [])):
            # An ornament grows more slowly than its stem.
            size = min(ornament.size * (0.62 * self.half + 2), 0.19 * self.length)
            profile = np.array(_ORNAMENTS[ornament.kind]).T * size
            if ornament is weight:
                middle = min(0, -self.tail * self.length - profile[0, 0])
            else:
                middle = min(ornament.place * self.length, self.length - profile[0, -1])
            profile[0] += middle
            found.append((profile, middle, ornament.pierced))
        return found

    @cached_property
    def _parts(self) -> list[Profile]:
        root = FORMS[self.form].stem[0][1]
        shares = np.array([(-self.tail, root * TAILS[self.weight][0]), *FORMS[self.form].stem]).T
        halves = np.minimum(shares[1] * self.half, self.half + _SWELL)
        stem = np.array([shares[0] * self.length, halves])
        core = np.array([(0, CORE, 1), (1, 1, 0)]) * [[self.length], [self.core]]
        return [stem, core, *(profile for profile, _, _ in self._ornaments)]

    def half_at(self, distances: Profile) -> Profile:
        halves = [np.interp(distances, part[0], part[1], 0, 0) for part in self._parts]
        return np.asarray(np.max(halves, axis=0))

    @cached_property
    def _outline(self) -> Profile:
        distances = np.unique(np.concatenate([part[0] for part in self._parts]).round(2))
        inside = distances.clip(distances[0] + 0.01, distances[-1] - 0.01)
        return np.array([distances, np.maximum(_FINEST, self.half_at(inside))])

    @cached_property
    def _holes(self) -> list[Profile]:
        holes = [
            profile * _PIERCED + [[middle * (1 - _PIERCED)], [0]]
            for profile, middle, pierced in self._ornaments
            if pierced
        ]
        if FORMS[self.form].hollow:
            distances = np.array([0.2, 0.21, 0.72, 0.9]) * self.length
            holes.append(np.array([distances, self.half_at(distances) * [0, 0.45, 0.55, 0]]))
        return holes

    @cached_property
    def breadth(self) -> float:
        """Its area, with any holes, over its length."""
        distances, halves = self._outline
        return float(np.diff(distances) @ (halves[1:] + halves[:-1])) / self.length

    def _hole_at(self, distances: Profile) -> Profile:
        holes = (np.interp(distances, hole[0], hole[1], 0, 0) for hole in self._holes)
        return np.asarray(np.max([0 * distances, *holes], axis=0))

    def _is_under(self, other: "Hand") -> bool:
        """Whether too little of its ink is left when the other lies right over it."""
        distances = np.linspace(-self.tail, 1, 40) * self.length
        outlines = self._outline, other._outline
        width, cover = (np.interp(distances, line[0], line[1], 0, 0) + _EDGE for line in outlines)
        holes = self._hole_at(distances)
        return bool(
            (width - np.maximum(cover, holes)).clip(0).sum() < _SHOWN * (width - holes).sum()
        )

    def broader_than(self, other: "Hand") -> "Hand":
        hand = self
        while hand.breadth < _BROADER * other.breadth:
            hand = replace(hand, half=1.08 * hand.half)
        return hand

    def showing_under(self, other: "Hand", distances: Profile) -> tuple["Hand", float]:
        """Broad enough to show under another or its tail, and the distance where it shows best."""
        hand, (places, halves) = self.broader_than(other), other._outline
        cover = np.interp([distances, -distances], places, halves, 0, 0).max(axis=0)
        while (proud := hand.half_at(distances) - cover).max() < _PROUD or hand._is_under(other):
            hand = replace(hand, half=1.12 * hand.half)
        # The narrowest such place, since a broad ornament that is half covered misleads; but not
        # at an ornament's end, which parallax would move away.
        steady = np.minimum(hand.half_at(distances - 6), hand.half_at(distances + 6)) - cover
        clear = distances[(np.minimum(proud, steady) > _PROUD) | (proud == proud.max())]
        return hand, float(clear[(hand.half_at(clear) / clear).argmin()])

    def draw(self, probe: float, paint: Paint, edge: Stroke, hub: float) -> Group:
        """Pointing up, with the anchors "pivot", "tip" and, `probe` px out, "probe"."""
        hole = float(self._hole_at(np.array(probe)))
        aside = (hole + float(np.interp(probe, *self._outline))) / 2 if hole else 0
        return Group(
            Shape(_path(self), fill=paint, stroke=edge), Shape(Path.circle(hub), fill=paint)
        ).anchored(pivot=(0, 0), tip=(0, -self.length), probe=(aside, -probe))


@lru_cache(maxsize=64)
def _path(hand: Hand) -> Path:
    """Holes run the other way round, so they are empty under either rule."""

    def mirrored(profile: Profile, way: int) -> Path:
        side = [(way * half, -distance) for distance, half in profile.T.tolist()]
        return Path.polygon([*side, *((-x, y) for x, y in reversed(side) if x)])

    return Path.joined([mirrored(hand._outline, 1), *(mirrored(hole, -1) for hole in hand._holes)])
