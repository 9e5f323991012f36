"""How far a needle that stands above its scale may seem to shift, and the check that it has not."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from scenegraph import Point, Scene
from scenes.reading.evidence import Difference, Evidence, Flaw, Size

MOST_DIVISIONS = 0.3  # of the scale's finest, at the needle's probe; at its tip, it is less
_MOST_OF_MARGIN = 0.4
_MOST_SLIDE = 4  # px; any more, and a rider's short index would leave its ticks


@dataclass(frozen=True)
class Margin(Difference):
    """A difference beyond which the answer changes, so that parallax must stay well within it."""


class Sighting(NamedTuple):
    """The roles of an indicator, and of the ticks that it is read against."""

    indicator: str
    ticks: str


class Play(NamedTuple):
    """A needle may shift so many pixels against a tick. Its probe is `arm` from its pivot."""

    needle: str
    tick: str
    pivot: Point
    arm: float
    pixels: float


def plays(scene: Scene, sightings: Iterable[Sighting], evidence: Sequence[Evidence]) -> list[Play]:
    """For each indicator that turns on a "pivot" or slides on a "seat", in a flat scene."""
    margins = (size for e in evidence if isinstance(e, Margin) for size in e.findings(scene))
    margin = min((size.pixels for size in margins if isinstance(size, Size)), default=math.inf)
    found = []
    for indicator, role in sightings:
        for needle in scene.select(indicator):
            anchors = dict(needle.node.anchors)
            if "probe" in anchors and (held := anchors.keys() & {"pivot", "seat"}):
                ticks, pivot = scene.select(role), needle.anchor(min(held))
                roots = [tick.affine((0, 0)) for tick in ticks]
                pitch = min(math.dist(*pair) for pair in pairwise(roots))
                arm = math.dist(pivot, needle.anchor("probe"))
                pixels = min(MOST_DIVISIONS * pitch, _MOST_OF_MARGIN * margin)
                if "pivot" in held:
                    pixels *= min(1, arm / math.dist(pivot, roots[0]))
                else:
                    pixels = min(pixels, _MOST_SLIDE)
                found.append(Play(needle.address, ticks[0].address, pivot, arm, pixels))
    return found


def misreadings(flat: Scene, seen: Scene, allowed: Iterable[Play]) -> Iterator[Flaw]:
    """The needles that have shifted too far, once a scene is seen with its depth."""
    for needle, tick, _, _, pixels in allowed:
        before, after = (
            complex(*scene[needle].anchor("probe")) - complex(*scene[tick].affine((0, 0)))
            for scene in (flat, seen)
        )
        if (shift := abs(after - before)) > pixels + 1e-6:
            yield Flaw(needle, f"shifts {shift:.1f} px by parallax, over the most, {pixels:.1f}")
