"""Reading any of the analog instruments."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    BoxOf,
    Choice,
    Draw,
    Params,
    Problem,
    Ticks,
    View,
    Words,
    task,
)
from graticule_catalogue.instruments.bands import outside_band
from graticule_catalogue.instruments.conversion import converted_reading
from graticule_catalogue.instruments.several import (
    instrument_showing,
    largest_reading,
    reading_difference,
)
from graticule_catalogue.instruments.single import (
    matching_reading,
    nearest_numeral,
    smallest_division,
)
from scenes import INSTRUMENT_TYPES, Instrument, Rng
from scenes.instruments import designs
from scenes.instruments.figure import models, parse_reading
from scenes.instruments.model import LEVELS, Range
from scenes.instruments.pixels import measured
from scenes.instruments.roles import Roles
from scenes.instruments.worked import worked
from scenes.parts.units import convert, printed
from scenes.reading.projection import RenderMap
from scenes.style.theme import pooled

# The registry looks here first for this scene's tasks.
__all__ = [
    "converted_reading",
    "instrument_showing",
    "largest_reading",
    "matching_reading",
    "nearest_numeral",
    "outside_band",
    "read_instrument",
    "reading_difference",
    "smallest_division",
]

_SETTINGS = 1000


@task(
    domain="instruments",
    scene="analog_instrument",
    prompts="instruments_analog_instrument_v1.toml",
    params={
        "instrument_type": Choice("What to draw.", INSTRUMENT_TYPES, free=True),
        "design": Words("How it is built; `gallery` shows each type's designs.", free=True),
        "unit": Words("The unit of the answer.", free=True),
        "reading": Words("A number, or for a clock HH:MM."),
    },
    levels=LEVELS,
    own_mix=True,
    incidental=["design"],
    showcase=lambda: (
        {"instrument_type": kind, "design": name}
        for kind in INSTRUMENT_TYPES
        for name in designs(kind)
    ),
    families=["direct_retrieval"],
)
def read_instrument(rng: Draw, params: Params) -> Problem:
    """Say what an analog instrument is, and what it reads."""
    kind, design, own = pick_model(rng, params)
    steps = own.steps
    step = rng.choice(steps)
    if "reading" in params:
        step = own.step_of(parse_reading(params["reading"])) or 0
    if rng.counterfactual:
        step = rng.vary(step, _far_from(step, own, rng.fork("others")))
    setting = Fraction(rng.below(_SETTINGS), _SETTINGS)
    it = Instrument(kind, own.reading(step), design=design, range=own, setting=setting)
    roles, truth = Roles(it), ground_truth(it)
    return Problem(
        figure=it,
        answer=Answer("instrument_reading", truth),
        annotation=BoxOf(roles.marked),
        evidence=tuple(roles.evidence()),
        facts={
            **truth,
            "design": design,
            "range": str(own),
            "level": it.built.level_of(own),
            "resolution": float(own.resolution(it.reading)),
            "readouts": {r.called: float(v) for r, v in zip(it.readouts, it.values, strict=True)},
        },
        render_map=_render_map(roles),
        prompt_keys={"annotation": it.built.marked},
        solution=[*worked(roles)],
        moving=roles.moving,
        level=it.built.level_of(own),
        position=(step - steps.start + rng.uniform()) / len(steps),
        # The reader is given this model at its least reading, so it cannot know the true one.
        reader=partial(_read, Instrument(kind, own.within[0], design=design, range=own)),
    )


def pick_model(rng: Rng, params: Params) -> tuple[str, str, Range]:
    """A type, then one of its designs, then one of that design's ranges, each drawn evenly."""
    pins = [params.get(name) for name in ("design", "unit", "reading", "level")]
    kinds = [params["instrument_type"]] if "instrument_type" in params else INSTRUMENT_TYPES
    pool = params.get("designs", "all")
    if not any(pins):  # so that only one type need be loaded
        kinds = [rng.choice(kinds)]
    offered = _offered(tuple(kinds), pool, *pins)
    kind = rng.choice(list(offered))
    design = rng.choice(list(offered[kind]))
    return kind, design, rng.choice(offered[kind][design])


@lru_cache(maxsize=512)
def _offered(
    kinds: tuple[str, ...],
    pool: str,
    design: str | None,
    unit: str | None,
    reading: str | None,
    level: int | None,
) -> dict[str, dict[str, list[Range]]]:
    """The ranges that meet the pins, and are of the level or else as near it as any."""
    found = [(kind, *model) for kind in kinds for model in models(kind, design, unit)]
    if reading is not None:
        value = parse_reading(reading)
        timed = ":" in reading
        found = [
            (kind, name, own)
            for kind, name, own in found
            if timed == (own.scale.unit == "time") and own.step_of(value) is not None
        ]
    if not found:
        raise ValueError(_unmet(kinds, design, unit, reading))
    found = [model for model in found if model[1] in pooled([*designs(model[0])], pool)]
    if not found:
        raise ValueError(f"the pins leave no design that is {pool} when designs are held out")
    gaps = [abs(designs(k)[name].level_of(own) - level) if level else 0 for k, name, own in found]
    offered: dict[str, dict[str, list[Range]]] = {}
    for (kind, name, own), gap in zip(found, gaps, strict=True):
        if gap == min(gaps):
            offered.setdefault(kind, {}).setdefault(name, []).append(own)
    return offered


def _unmet(
    kinds: tuple[str, ...], design: str | None, unit: str | None, reading: str | None
) -> str:
    asked = {"design": design, "unit": unit, "reading": reading}
    wanted = " and ".join(f"{name}={value}" for name, value in asked.items() if value)
    if len(kinds) > 1:
        return f"no instrument has {wanted}; pin instrument_type to see what one offers"
    ranges = (
        f"{name}, {printed(own.within[0])} to {printed(own.within[1])} {own.scale.unit} "
        f"in steps of {printed(own.resolution(own.within[0]))}"
        for name, own in models(kinds[0])
    )
    return f"no {kinds[0]} has {wanted}; there are: {'; '.join(dict.fromkeys(ranges))}"


def _far_from(step: int, own: Range, rng: Rng) -> list[int]:
    """Some steps beyond the rubric's tolerance of one; or, if none is, the farthest."""
    scale = own.scale

    def gap(other: int) -> float:
        apart = abs(float(own.reading(other) - own.reading(step)))
        return min(apart, float(scale.period) - apart) if scale.period else apart

    others = [rng.choice(own.steps) for _ in range(40)]
    margin = 0.06 * float(scale.last if scale.last > 0 else scale.last - scale.first)
    far = [o for o in others if gap(o) > max(margin, 1.5 * scale.step_at(own.reading(o)))]
    return far or [max((own.steps[0], own.steps[-1]), key=gap)]


def ground_truth(it: Instrument) -> dict[str, Any]:
    """The answer, which is also a well-formed reply but for its confidence."""
    scale = it.range.scale
    truth = {
        "instrument_type": it.instrument_type,
        "reading": it.stated(it.reading),
        "unit": scale.unit,
    }
    if scale.unit == "time":
        return truth | {"scale_max": None, "scale_min": None, "division": 1, "alternates": []}
    ends = {
        "scale_max": scale.last,
        "scale_min": scale.first,
        "division": scale.step_at(it.reading),
    }
    stated = {name: it.stated(value) for name, value in ends.items()}
    return truth | stated | {"alternates": [*_alternates(it)]}


def _alternates(it: Instrument) -> Iterator[dict[str, Any]]:
    own = it.range.scale
    scales = [*((s, s.unit) for s in it.range.others), *((own, unit) for unit in it.range.also)]
    for scale, unit in scales:
        value = convert(it.reading, own.unit, unit)
        first, last = (convert(end, scale.unit, unit) for end in (scale.first, scale.last))
        step = (
            scale.step_at(convert(value, unit, scale.unit))
            * (last - first)
            / (scale.last - scale.first)
        )
        places = 3 - math.floor(math.log10(step))
        fields = {"reading": value, "scale_max": last, "scale_min": first, "division": step}
        yield {"unit": unit} | {
            name: it.stated(round(v, places + 3 * (name != "reading")))
            for name, v in fields.items()
        }


def _render_map(roles: Roles) -> RenderMap:
    readout, *others = roles.it.readouts
    if others or readout.scale.period or not roles.it.built.pivoted:
        return {}
    needle = roles(readout.indicator)
    return {
        "witness_points_px": {
            "pivot": AnchorOf(needle, "pivot"),
            "pointer_tip": AnchorOf(needle, "tip"),
        },
        "scale_ticks_px": Ticks(roles.tick(readout), float(readout.weight)),
    }


def _read(model: Instrument, view: View) -> dict[str, Any]:
    reading, scale = Fraction(measured(view, model.readouts)), model.range.scale
    resolution = model.range.resolution(reading)
    reading = Fraction(round(reading / resolution) * resolution)
    stated = model.stated(reading % scale.period if scale.period else reading)
    return {"instrument_type": model.instrument_type, "reading": stated, "unit": scale.unit}
