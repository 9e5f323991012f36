"""Draws any instrument at any reading, within a user's pins."""

from functools import lru_cache

from scenes.instruments.catalogue import INSTRUMENT_TYPES, designs
from scenes.instruments.figure import Instrument, parse_reading
from scenes.instruments.instrument_pool import Model, Offer, nearest_level
from scenes.instruments.model import Range
from scenes.meaning.draw import Draw
from scenes.parts.units import printed
from scenes.style.rng import Rng
from scenes.style.theme import pooled


def any_instrument(rng: Draw) -> Instrument:
    """A type, one of its designs, one of that design's ranges and a reading, each drawn evenly."""
    pins = [rng.pins.get(name) for name in ("design", "unit", "reading", "level")]
    kinds = (rng.pins["instrument_type"],) if "instrument_type" in rng.pins else INSTRUMENT_TYPES
    if not any(pins):  # so that only one type need be loaded
        kinds = (rng.choice(kinds),)
    model = rng.choice(rng.choice(rng.choice(_offered(kinds, rng.pinned("designs", "all"), *pins))))
    step = rng.choice(model.range.steps)
    if "reading" in rng.pins:
        step = model.range.step_of(parse_reading(rng.pins["reading"])) or 0
    if rng.counterfactual:
        step = rng.vary(step, _far_from(step, model.range, rng.fork("others")))
    return model.at(model.range.reading(step), rng)


def _models(kind: str) -> list[Model]:
    by_name = designs(kind).items()
    return [Model(kind, name, offered) for name, built in by_name for offered in built.ranges]


@lru_cache(maxsize=512)
def _offered(
    kinds: tuple[str, ...],
    pool: str,
    design: str | None,
    unit: str | None,
    reading: str | None,
    level: int | None,
) -> Offer:
    """The models that meet the pins, and are of the level or else as near it as any."""
    every = (model for kind in kinds for model in _models(kind))
    found = [m for m in every if design in (None, m.design) and unit in (None, m.scale.unit)]
    if reading is not None:
        value = parse_reading(reading)
        found = [m for m in found if (":" in reading) == (m.scale.unit == "time")]
        found = [m for m in found if m.range.step_of(value) is not None]
    if not found:
        raise ValueError(_unmet(kinds, design=design, unit=unit, reading=reading))
    found = [model for model in found if model.design in pooled([*designs(model.kind)], pool)]
    if not found:
        raise ValueError(f"the pins leave no design that is {pool} when designs are held out")
    return nearest_level(found, lambda model: model.off_level(level) if level else 0)


def _unmet(kinds: tuple[str, ...], **asked: str | None) -> str:
    wanted = " and ".join(f"{name}={value}" for name, value in asked.items() if value)
    if len(kinds) > 1:
        return f"no instrument has {wanted}; pin instrument_type to see what one offers"
    ranges = (
        f"{model.design}, {model.range.span} in steps of "
        f"{printed(model.range.resolution(model.range.within[0]))}"
        for model in _models(kinds[0])
    )
    return f"no {kinds[0]} has {wanted}; there are: {'; '.join(dict.fromkeys(ranges))}"


def _far_from(step: int, offered: Range, rng: Rng) -> list[int]:
    """Some steps beyond the rubric's tolerance of one; or, if none is, the farthest."""
    scale, steps = offered.scale, offered.steps

    def gap(other: int) -> float:
        apart = abs(float(offered.reading(other) - offered.reading(step)))
        return min(apart, float(scale.period) - apart) if scale.period else apart

    others = [rng.choice(steps) for _ in range(40)]
    margin = 0.06 * float(scale.last if scale.last > 0 else scale.last - scale.first)
    far = [i for i in others if gap(i) > max(margin, 1.5 * scale.step_at(offered.reading(i)))]
    return far or [max((steps[0], steps[-1]), key=gap)]
