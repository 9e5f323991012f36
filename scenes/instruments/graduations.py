"""The instruments that have one plain scale: their numerals, and other ways to divide it."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from scenes.instruments.dial import Dial
from scenes.instruments.instrument_pool import Model, Pool, regraduated
from scenes.instruments.moving_coil import Meter
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact, printed
from scenes.style.rng import Rng

_NUMBERED_TWICE = (
    *("ammeter/classroom", "voltmeter/classroom"),
    *("protractor/school", "protractor/cut out", "protractor/full circle"),
)


def _one_scale(model: Model) -> bool:
    """Whether one mark is read against the only scale, whose numerals are its plain values."""
    scale, (readout, *others) = model.scale, model.readouts
    twice = model.kind == "multimeter" or model.name in _NUMBERED_TWICE
    lettered = any(name and not name.lstrip("+").isdigit() for _, name in scale.names)
    return not (others or twice or lettered) and readout.scale == scale


@lru_cache(maxsize=512)
def numbered_spans(model: Model) -> list[tuple[Exact, Exact]]:
    """Each pair of neighbouring printed numbers that a reading can lie between."""
    scale, (low, high) = model.scale, model.ends
    # A zero may be blank, or on a full turn bear the last number.
    shown = (v for v in scale.numbered if scale.label(v) and (v or scale.label(v) == "0"))
    return [*pairwise(value for value in shown if low <= value <= high)]


@lru_cache(maxsize=512)
def neighbours(model: Model) -> dict[Exact, list[Exact]]:
    """Each of those numbers, with the ones next to it."""
    found: dict[Exact, list[Exact]] = {}
    for low, high in numbered_spans(model):
        found.setdefault(low, []).append(high)
        found.setdefault(high, []).append(low)
    return found


def part_way(
    scale: Scale, mark: Exact, other: Exact, share: Fraction
) -> tuple[Exact, Fraction, float]:
    """A reading up to a share of the way to another mark; that share; and how far it looks."""
    # It stays half a division short of the middle, or on the coarsest scales a quarter of the way.
    divisions = abs(Fraction(scale.divisions_to(other) - scale.divisions_to(mark)))
    share = min(share, (1 - 1 / max(divisions, Fraction(2))) / 2)
    # On an uneven scale, it must be the nearer both in value and along the scale.
    here, there = scale.share(mark), scale.share(other)
    reading = mark + (other - mark) * share
    while (way := (scale.share(reading) - here) / (there - here)) > share + 0.001:
        reading -= (other - mark) * Fraction(1, 100)
    return reading, share, round(20 * way - 0.3) / 20


@lru_cache(maxsize=512)
def graduations(model: Model) -> list[Model]:
    """The model with each usual number of divisions between its numerals, and none too fine."""
    scale, every = model.scale, model.scale.every
    if isinstance(every, tuple) or not model.evenly_divided:
        return []
    finest = 1.3 * max(offered.scale.divisions for offered in model.built.ranges)
    counts = (2, 4, 8, 16, 32) if scale.unit == "in" and every == 1 else (2, 4, 5, 10, 20)
    usual = ("1", "2", "5", "25", *(("125", "625", "3125") if 8 in counts else ()))
    more: dict[str, Any] = {"law": scale.law, "period": scale.period, "times": scale.times}
    scales = (
        Scale(scale.first, scale.last, step, every, scale.unit, names=dict(scale.names), **more)
        for step in (exact(Fraction(every, count)) for count in counts)
        if printed(step).strip("0.") in usual
        and (every / step, printed(step).strip("0.")) != (20, "25")  # long ticks at 2.5 mislead
        and not (scale.first % step or scale.last % step)
        and (scale.last - scale.first) / step <= max(scale.divisions, min(finest, 100))
    )
    return [replace(model, range=regraduated(model.range, divided)) for divided in scales]


@lru_cache(maxsize=512)
def thinned(model: Model, keep: int) -> Model:
    """With one numeral in `keep`, if it is a dial that then still shows three."""
    scale, every = model.scale, model.scale.every
    whole_face = type(model.built) in (Dial, Meter) and not scale.names and not scale.period
    if keep == 1 or isinstance(every, tuple) or not whole_face:
        return model
    more: dict[str, Any] = {"law": scale.law, "times": scale.times}
    sparse = Scale(scale.first, scale.last, model.division, keep * every, scale.unit, **more)
    if len(sparse.numbered) < 3:
        return model
    return replace(model, range=regraduated(model.range, sparse))


def reading_for_any_graduation(model: Model, rng: Rng) -> Exact:
    """Between two ticks however coarse they are, since a rule's end may stand for its zero."""
    coarsest, steps = max(other.division for other in graduations(model)), model.range.steps
    start = math.ceil(model.range.parts * Fraction(coarsest, model.division))
    return model.range.reading(rng.choice(range(max(start, steps.start), steps.stop)))


def _numbering(model: Model) -> int:
    scale = model.scale
    assert not isinstance(scale.every, tuple)
    if model.level == 5:
        return 5
    if scale.times != 1 or scale.every % 1:
        return 4
    return 3 if scale.first else 1 if printed(scale.every).strip("0") == "1" else 2


class Thinning(NamedTuple):
    """A level past the fifth: how many `_oddities` a scale has, and how few numerals it keeps."""

    oddities: int
    keep: int = 1

    def __str__(self) -> str:
        text = f"The scale has {self.oddities} of the features of levels 2 to 5"
        return f"{text}, and only one numeral in {self.keep}." if self.keep > 1 else f"{text}."


THINNINGS = Thinning(2), Thinning(3), Thinning(2, 2), Thinning(3, 2), Thinning(2, 3)


def _oddities(model: Model) -> int:
    scale = model.scale
    assert not isinstance(scale.every, tuple)
    awkward, fractional = printed(scale.every).strip("0.") != "1", bool(scale.every % 1)
    return sum((awkward, bool(scale.first), fractional or scale.times != 1, model.level == 5))


def _off_numbering(model: Model, level: int) -> int:
    if level <= 5:
        return abs(_numbering(model) - level)
    oddities, keep = THINNINGS[level - 6]
    unthinned = keep > 1 and thinned(model, keep) is model
    return abs(_oddities(model) - oddities) + 3 * unthinned


def widely_numbered(model: Model) -> bool:
    """Whether its numerals are far enough apart to show a pointer just short of their middle."""
    return len(numbered_spans(model)) <= 6 and model.coarse_step >= 10


def _off_nearness(model: Model, level: int) -> int:
    if level <= 7:
        return model.off_level({6: 3, 7: 5}[level]) if level > 5 else 0
    return 2 * (not widely_numbered(model)) + (model.level < 3)


def _divisible(model: Model) -> bool:
    """Some graduations are fixed by a standard, or by the design, as in a burette drawn in part."""
    fixed = model.kind in ("beam_balance", "sphygmomanometer")
    fixed |= model.name in ("burette/broken", "burette/inset")
    one_unit = not model.range.also  # a metric rule is marked in centimetres and millimetres
    return not fixed and one_unit and _one_scale(model) and len(graduations(model)) > 1


DIVISIBLE = Pool(_divisible, distance=_off_numbering)
# A syringe's seal hides the number that it is nearest.
NUMBERED = Pool(
    lambda m: m.kind != "syringe" and _one_scale(m) and len(numbered_spans(m)) > 1,
    distance=_off_nearness,
)
