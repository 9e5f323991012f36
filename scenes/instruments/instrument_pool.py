"""Which instruments a question may show, alone and in company."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from scenes.instruments.catalogue import INSTRUMENT_TYPES, designs
from scenes.instruments.figure import Instrument, rebuilt
from scenes.instruments.model import COMPLICATED, LEVELS, Design, Range, Readout
from scenes.meaning.draw import Draw
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.style.rng import Rng
from scenes.style.theme import pooled

# As `scenes.instruments.model.EVERY_LEVEL`, for instruments whose second scales are left off.
SINGLE_LEVELS = (
    "one even scale from zero, with at most 40 divisions",
    "one even scale with more divisions",
    "a multiplier, or a scale that starts below or above zero",
    "several marks that make up the reading, such as geared hands or two levels",
    "an uneven or moving scale, a range switch or a zero error",
    *COMPLICATED,
)
# How many of a type, or of one design, fit legibly on a page of about 1.3 megapixels, if not four.
_ROOM = dict.fromkeys(
    (
        *("barometer", "sound_level_meter", "ph_meter", "bathroom_scale", "compass", "clock"),
        *("water_meter", "electricity_meter", "protractor", "beam_balance", "measuring_cup"),
        *("micrometer", "speedometer/fan", "ammeter/classroom", "voltmeter/classroom"),
        *("voltmeter/laboratory", "weighing_scale/letter", "burette/inset", "manometer/inclined"),
    ),
    3,
) | dict.fromkeys(
    (
        *("dial_caliper", "multimeter", "electricity_meter/socket", "electricity_meter/dial row"),
        *("sound_level_meter/bench", "micrometer/screw gauge", "protractor/steel"),
    ),
    2,
)
_ROOM["vernier_caliper"] = 1  # it needs its inset
# These differ so in shape from the rest of their type that they stand only beside their own design.
_APART = (
    *("thermometer/fridge", "syringe/luer lock", "manometer/inclined", "burette/inset"),
    *("speedometer/strip", "spring_balance/hanging dial", "multimeter/bench", "ph_meter/bench"),
    *("sound_level_meter/bench", "protractor/full circle", "compass/baseplate"),
    *("clock/mantel", "clock/station", "clock/tower"),
    *("clock/street", "clock/jeweller", "clock/church"),
)


@dataclass(frozen=True, eq=False)
class Model:
    """A design of a type, with one of its ranges."""

    kind: str
    design: str
    range: Range

    @property
    def name(self) -> str:
        return f"{self.kind}/{self.design}"

    @property
    def built(self) -> Design:
        return designs(self.kind)[self.design]

    @property
    def scale(self) -> Scale:
        return self.range.scale

    @cached_property
    def readouts(self) -> tuple[Readout, ...]:
        return self.built.readouts(self.range)

    @cached_property
    def ends(self) -> tuple[Exact, Exact]:
        """Its least and greatest readings."""
        steps = self.range.steps
        return self.range.reading(steps[0]), self.range.reading(steps[-1])

    @property
    def division(self) -> Exact:
        """The first; where they differ, ask the scale."""
        return self.scale.step_at(self.scale.first)

    @property
    def level(self) -> int:
        return self.built.level_of(self.range)

    def off_level(self, level: int) -> int:
        """How far it is from being of a level, from 1 to 10."""
        if level <= len(LEVELS):
            return abs(self.level - level)
        return max(0, level - self.built.rank_of(self.range))

    @property
    def room(self) -> int:
        return _ROOM.get(self.name, _ROOM.get(self.kind, 4))

    @property
    def shape(self) -> str:
        """Models of one shape fill cards of one size."""
        return self.name if self.name in _APART else ""

    @property
    def evenly_divided(self) -> bool:
        return len(self.scale.runs) == 1

    @property
    def coarse_step(self) -> int:
        """The divisions in a hand's turn, in a vernier's millimetre, or between numerals."""
        fine = self.readouts[-1]
        if self.scale.unit == "time":
            return 60
        if fine.kind == "vernier":
            return int(1 / self.division)
        if fine.geared and fine.scale.period:
            return int(fine.scale.period * fine.weight / self.division)
        return fine.scale.divisions // max(1, len(fine.scale.numbered) - 1)

    def marks(self, low: Exact | None = None, high: Exact | None = None) -> "Marks":
        """The readings at its ticks, and on a coarse scale midway too; or those within limits."""
        per = 2 if self.scale.divisions < 24 else 1
        first, last = (
            self.scale.divisions_to(end if limit is None else limit) * per
            for end, limit in zip(self.ends, (low, high), strict=True)
        )
        return Marks(self.scale, per, range(math.ceil(first), math.floor(last) + 1))

    def at(self, reading: Exact, rng: Rng, built: Design | None = None) -> Instrument:
        """An instrument of this model, or of the same range in a variant of its design."""
        setting, name = Fraction(rng.below(1000), 1000), self.design
        usual = Instrument(self.kind, reading, design=name, range=self.range, setting=setting)
        return rebuilt(usual, built) if built else usual

    @cached_property
    def bare(self) -> Design:
        return self.built.bare()

    @cached_property
    def mute(self) -> Design:
        return self.built.mute()


@dataclass(frozen=True)
class Marks:
    """Readings that are worked out when asked for, since a meter has a thousand million."""

    scale: Scale
    per: int  # in a division
    counts: range

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, index: int) -> Exact:
        return self.scale.value_at(Fraction(self.counts[index], self.per))

    def far_from(self, index: int) -> list[int]:
        """Some indices that are a quarter of the way round from one, or more."""
        return [(index + len(self) * eighths // 8) % len(self) for eighths in range(2, 7)]


@lru_cache(maxsize=256)
def models(kind: str, side: str, *, single: bool) -> tuple[Model, ...]:
    """A type's models on one side of the hold-out. With `single`, second scales are left off."""
    found = {}
    for name in pooled([*designs(kind)], side):
        if (kind, name) == ("sphygmomanometer", "palm"):  # its 5 mmHg divisions are not standard
            continue
        for offered in designs(kind)[name].ranges:
            lone = single and offered.others
            model = Model(kind, name, regraduated(offered, offered.scale) if lone else offered)
            found[name, str(model.range), model.scale] = model
    return tuple(found.values())


def regraduated(like: Range, scale: Scale) -> Range:
    """A range like another, but with only this scale."""
    level = like.level if like.level > 3 else None
    return Range(scale, parts=like.parts, within=like.within, tag=like.tag, level=level)


Offer = list[list[list[Model]]]  # by type, and then by design


@dataclass(frozen=True)
class Pool:
    """The models for which a question is fair.

    company: how many must fit on a page and be able to show the same readings.
    distance: how far a model is from a level, if levels choose among models.
    """

    fair: Callable[[Model], bool]
    company: int = 1
    distance: Callable[[Model, int], int] | None = Model.off_level
    single: bool = True

    def pick(self, rng: Draw) -> Model:
        """A type, a design and a range, each drawn evenly from those nearest the level."""
        kind, side = rng.pins.get("instrument_type"), rng.pinned("designs", "all")
        offered = _offered(self, kind, side, rng.level if self.distance else 0)
        return rng.choice(rng.choice(rng.choice(offered)))

    def lineup(self, rng: Draw, count: int) -> list[Model]:
        """Models of one type and unit that share readings, as unlike each other as can be."""
        chosen = [self.pick(rng)]
        count = min(count, chosen[0].room)
        partners = rng.shuffled(_partners(self, chosen[0], rng.pinned("designs", "all")))
        while len(chosen) < count:
            partners.sort(key=lambda m: sum(_likeness(m, other) for other in chosen))
            chosen.append(next(m for m in partners if m.room >= count and overlap(m, *chosen)))
        return rng.shuffled(chosen)


def shared(*lineup: Model) -> tuple[Exact, Exact]:
    """The least and greatest readings that all can show."""
    return max(model.ends[0] for model in lineup), min(model.ends[1] for model in lineup)


def overlap(*lineup: Model) -> bool:
    """Whether what they can all show is a fair part of each: a quarter, and four divisions."""
    low, high = shared(*lineup)
    return all(high - low >= _least_share(model) for model in lineup)


@lru_cache(maxsize=1024)
def _least_share(model: Model) -> Exact:
    return exact(max(Fraction(model.ends[1] - model.ends[0], 4), 4 * model.division))


def _likeness(one: Model, two: Model) -> int:
    return 2 * (one.ends == two.ends) + (one.design == two.design)


@lru_cache(maxsize=2048)
def _partners(pool: Pool, model: Model, side: str) -> list[Model]:
    """The models that it can be compared with, itself among them."""
    return [
        other
        for other in models(model.kind, side, single=pool.single)
        if (other.scale.unit, other.shape) == (model.scale.unit, model.shape)
        and other.room >= pool.company
        and pool.fair(other)
        and overlap(model, other)
    ]


def _suits(pool: Pool, model: Model, side: str) -> bool:
    """In company, it needs a partner that the place of its pointer does not compare it with."""
    if not pool.fair(model) or model.room < pool.company:
        return False
    if pool.company == 1:
        return True
    room = model.room if pool.company > 2 else 2
    return any(_likeness(model, m) < 3 and m.room >= room for m in _partners(pool, model, side))


def _suited(pool: Pool, kinds: Sequence[str], side: str) -> Iterator[Model]:
    for kind in kinds:
        yield from (m for m in models(kind, side, single=pool.single) if _suits(pool, m, side))


@lru_cache(maxsize=512)
def _offered(pool: Pool, kind: str | None, side: str, level: int) -> Offer:
    found = [*_suited(pool, [kind] if kind else INSTRUMENT_TYPES, side)]
    if not found:
        fair = dict.fromkeys(model.kind for model in _suited(pool, INSTRUMENT_TYPES, side))
        held = "" if side == "all" else f" when designs are {side}"
        raise ValueError(f"this question suits no {kind}{held}; choose from {', '.join(fair)}")
    return nearest_level(found, lambda model: pool.distance(model, level) if pool.distance else 0)


def nearest_level(found: Sequence[Model], distance: Callable[[Model], int]) -> Offer:
    """Those whose distance from a level is least."""
    gaps = [*map(distance, found)]
    offered: dict[str, dict[str, list[Model]]] = {}
    for model in (model for model, gap in zip(found, gaps, strict=True) if gap == min(gaps)):
        offered.setdefault(model.kind, {}).setdefault(model.design, []).append(model)
    return [[*by_design.values()] for by_design in offered.values()]
