"""Which instruments a question may show, alone and in company."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from graticule import Params
from scenes import INSTRUMENT_TYPES, Instrument, Rng
from scenes.instruments import designs
from scenes.instruments.dial import Dial
from scenes.instruments.model import Design, Range, Readout
from scenes.parts.scale import Scale
from scenes.parts.units import Exact, exact
from scenes.style.theme import pooled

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

    @property
    def room(self) -> int:
        return _ROOM.get(self.name, _ROOM.get(self.kind, 4))

    @property
    def shape(self) -> str:
        """Models of one shape fill cards of one size."""
        return self.name if self.name in _APART else ""

    @property
    def facts(self) -> dict[str, str | float]:
        return {
            "instrument_type": self.kind,
            "design": self.design,
            "range": str(self.range),
            "division": float(self.division),
            "unit": self.scale.unit,
        }

    def marks(self, low: Exact | None = None, high: Exact | None = None) -> "Marks":
        """The readings at its ticks, and on a coarse scale midway too; or those within limits."""
        per = 2 if self.scale.divisions < 24 else 1
        first, last = (
            self.scale.divisions_to(own if limit is None else limit) * per
            for own, limit in zip(self.ends, (low, high), strict=True)
        )
        return Marks(self.scale, per, range(math.ceil(first), math.floor(last) + 1))

    def at(self, reading: Exact, rng: Rng, built: Design | None = None) -> Instrument:
        """An instrument of this model, or of the same range in a variant of its design."""
        setting, design = Fraction(rng.below(1000), 1000), built or self.design
        return Instrument(self.kind, reading, design=design, range=self.range, setting=setting)

    @cached_property
    def bare(self) -> Design | None:
        """If it is a dial, its design without the stem, stand or housing that takes up room."""
        built = self.built
        return replace(built, back=None) if isinstance(built, Dial) else None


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


@lru_cache(maxsize=256)
def models(kind: str, pool: str, *, single: bool) -> tuple[Model, ...]:
    """A type's models on one side of the hold-out. With `single`, second scales are left off."""
    found = {}
    for name in pooled([*designs(kind)], pool):
        if (kind, name) == ("sphygmomanometer", "palm"):  # its 5 mmHg divisions are not standard
            continue
        for own in designs(kind)[name].ranges:
            model = Model(kind, name, regraduated(own, own.scale) if single and own.others else own)
            found[name, str(model.range), model.scale] = model
    return tuple(found.values())


def regraduated(own: Range, scale: Scale) -> Range:
    """A range like another, but with only this scale."""
    level = own.level if own.level > 3 else None
    return Range(scale, parts=own.parts, within=own.within, tag=own.tag, level=level)


@dataclass(frozen=True)
class Stock:
    """The models for which a question is fair.

    company: how many must fit on a page and be able to show the same readings.
    grade: a model's level, if levels choose among models.
    """

    fair: Callable[[Model], bool]
    company: int = 1
    grade: Callable[[Model], int] | None = lambda model: model.level
    single: bool = True

    def pick(self, rng: Rng, params: Params, level: int) -> Model:
        """A type, a design and a range, each drawn evenly from those nearest the level."""
        kind, pool = params.get("instrument_type"), params.get("designs", "all")
        offered = _offered(self, kind, pool, level if self.grade else 0)
        return rng.choice(rng.choice(rng.choice(offered)))

    def lineup(self, rng: Rng, params: Params, level: int, count: int) -> list[Model]:
        """Models of one type and unit that share readings, as unlike each other as can be."""
        chosen = [self.pick(rng, params, level)]
        count = min(count, chosen[0].room)
        partners = rng.shuffled(_partners(self, chosen[0], params.get("designs", "all")))
        while len(chosen) < count:
            partners.sort(key=lambda m: sum(_likeness(m, own) for own in chosen))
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
def _partners(stock: Stock, model: Model, pool: str) -> list[Model]:
    """The models that it can be compared with, itself among them."""
    return [
        other
        for other in models(model.kind, pool, single=stock.single)
        if (other.scale.unit, other.shape) == (model.scale.unit, model.shape)
        and other.room >= stock.company
        and stock.fair(other)
        and overlap(model, other)
    ]


def _suits(stock: Stock, model: Model, pool: str) -> bool:
    """In company, it needs a partner that the place of its pointer does not compare it with."""
    if not stock.fair(model) or model.room < stock.company:
        return False
    if stock.company == 1:
        return True
    room = model.room if stock.company > 2 else 2
    return any(_likeness(model, m) < 3 and m.room >= room for m in _partners(stock, model, pool))


def _suited(stock: Stock, kinds: Sequence[str], pool: str) -> Iterator[Model]:
    for kind in kinds:
        yield from (m for m in models(kind, pool, single=stock.single) if _suits(stock, m, pool))


@lru_cache(maxsize=512)
def _offered(stock: Stock, kind: str | None, pool: str, level: int) -> list[list[list[Model]]]:
    """By type, and then by design."""
    found = [*_suited(stock, [kind] if kind else INSTRUMENT_TYPES, pool)]
    if not found:
        fair = dict.fromkeys(model.kind for model in _suited(stock, INSTRUMENT_TYPES, pool))
        held = "" if pool == "all" else f" when designs are {pool}"
        raise ValueError(f"this question suits no {kind}{held}; choose from {', '.join(fair)}")
    gaps = [abs(stock.grade(model) - level) if stock.grade else 0 for model in found]
    offered: dict[str, dict[str, list[Model]]] = {}
    for model in (model for model, gap in zip(found, gaps, strict=True) if gap == min(gaps)):
        offered.setdefault(model.kind, {}).setdefault(model.design, []).append(model)
    return [[*by_design.values()] for by_design in offered.values()]
