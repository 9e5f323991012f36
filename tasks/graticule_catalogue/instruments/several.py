"""Questions about several instruments on one page."""

from collections.abc import Mapping
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from graticule import Answer, BoxOf, Draw, Params, Problem, SetOf, Shortcut, Step, View
from graticule_catalogue.instruments.page import Page
from graticule_catalogue.instruments.questions import SINGLE_LEVELS, question, worded
from graticule_catalogue.instruments.stock import Model, Stock, shared
from scenes.instruments.worked import amount, spelt
from scenes.parts.units import Exact, printed


def _evenly_divided(model: Model) -> bool:
    return len(model.scale.runs) == 1


def _ordered(model: Model) -> bool:
    """Times and bearings go round, so neither of two is the greater."""
    return _evenly_divided(model) and model.kind not in ("clock", "compass")


def _subtractable(model: Model) -> bool:
    """A fuel gauge has no unit."""
    return _ordered(model) and model.kind != "fuel_gauge"


_PAIRS = Stock(_subtractable, company=2)
_RANKED, _MATCHED = Stock(_ordered, company=3), Stock(_evenly_divided, company=3)
_SPACINGS = ((3, 20), (3, 14), (4, 10), (4, 7), (4, 4))  # how many, and per cent of the range
_LEVELS = [
    f"Up to {count} instruments, whose readings are about {share}% of their common range apart. "
    f"One has {level}."
    for (count, share), level in zip(_SPACINGS, SINGLE_LEVELS, strict=True)
]


@question(
    levels=[f"One of the two has {level}." for level in SINGLE_LEVELS],
    families=["formula_evaluation"],
)
def reading_difference(rng: Draw, params: Params) -> Problem:
    """Read two instruments of different designs or ranges, and subtract."""
    fixed, moved = _PAIRS.lineup(rng, params, rng.level, 2)
    (low, high), way, order = shared(fixed, moved), rng.choice((1, -1)), rng.choice((1, -1))
    # One stands in the lowest or highest third, so that every difference is as likely as the next.
    reach = (high - low) * Fraction(2, 3)
    anchors = fixed.marks(*((low, high - reach) if way > 0 else (low + reach, high)))
    anchor = anchors[rng.below(len(anchors))]
    tolerance = Fraction(max(fixed.division, moved.division), 2)
    marks = moved.marks(*sorted((anchor + way * tolerance, anchor + way * reach)))
    index = rng.below(len(marks))
    others = ((index + len(marks) * n // 8) % len(marks) for n in range(2, 7))
    far = [
        i
        for i in (0, *others, len(marks) - 1)
        if abs(Fraction(marks[i] - marks[index])) > tolerance
    ]
    index = rng.vary(index, far)
    instruments = fixed.at(anchor, rng), moved.at(marks[way * index - (way < 0)], rng)
    page = Page((fixed, moved)[::order], instruments[::order])
    it, (less, more) = instruments[0], sorted(page.readings.values())
    unit, working = fixed.scale.unit, f"{printed(more)} − {printed(less)}".replace("-", "−")
    working = working.replace("− −", "+ ")

    def read(view: View) -> str:
        one, two = page.measured(view).values()
        return f"{abs(one - two):.9f}"

    return page.problem(
        page.evidence(),
        {"difference": float(more - less)},
        answer=Answer("number", it.stated(more - less), unit, float(tolerance)),
        annotation=SetOf(BoxOf, (roles.marked for roles in page.roles.values())),
        keys={"scene": "pair"},
        prompt_fields={"unit": spelt(unit), "tolerance": amount(tolerance, unit)},
        solution=[*page.worked(), Step(f"They differ by {working} = {amount(more - less, unit)}.")],
        fitting=[it.stated(abs(Fraction(instruments[0].reading - instruments[1].reading)))],
        position=(index + rng.uniform()) / len(marks),
        reader=read,
    )


def _spaced(rng: Draw, stock: Stock, params: Params) -> tuple[list[Model], list[Exact], Exact]:
    """Some models, as many rising readings that each can show, and the gap between those."""
    count, share = rng.by_level(*_SPACINGS)
    models = stock.lineup(rng, params, rng.level, count)
    marks = max(models, key=lambda model: model.division).marks(*shared(*models))
    stride = max(marks.per, round(len(marks) * share / 100))
    start = rng.below(len(marks) - stride * (len(models) - 1))
    readings = [marks[start + i * stride] for i in range(len(models))]
    return models, readings, readings[1] - readings[0]


def _dealt(rng: Draw, models: list[Model], readings: list[Exact], key: Exact) -> tuple[Page, str]:
    """The readings in any order, and the label that has the key one. A twin swaps that one."""
    readings = rng.shuffled(readings)
    was = readings.index(key)
    place = rng.vary(was, range(len(models)))
    readings[was], readings[place] = readings[place], key
    instruments = [m.at(value, rng, m.bare) for m, value in zip(models, readings, strict=True)]
    return Page(models, instruments), ascii_uppercase[place]


def _farthest_along(facts: Mapping[str, Any]) -> list[str]:
    return [max(facts["along_scale"], key=facts["along_scale"].get)]


@question(
    levels=_LEVELS,
    shortcuts=[Shortcut("the one farthest along its scale", _farthest_along, ceiling=2 / 3)],
    families=["ranking"],
)
def largest_reading(rng: Draw, params: Params) -> Problem:
    """Pick the instrument with the highest reading, among different designs and ranges."""
    models, readings, gap = _spaced(rng, _RANKED, params)
    page, label = _dealt(rng, models, readings, readings[-1])
    along = {k: round(m.scale.share(page.readings[k]), 4) for k, m in page.models.items()}

    def read(view: View) -> str:
        return max(page.measured(view).items(), key=lambda pair: pair[1])[0]

    highest = worded(page.lineup.instruments[0], readings[-1])
    return page.choice(
        label,
        gap,
        f"The highest of these is {highest}, on {label}.",
        facts={"along_scale": along},
        keys={"note": "lower"} if any(model.ends[0] < 0 for model in models) else {},
        fitting=[k for k, own in page.readings.items() if own == max(page.readings.values())],
        reader=read,
    )


@question(levels=_LEVELS, families=["matching"])
def instrument_showing(rng: Draw, params: Params) -> Problem:
    """Pick the instrument that shows a given value, among different designs and ranges."""
    # Clocks and compasses are much the slowest to check, so they come only if pinned.
    stock = _MATCHED if "instrument_type" in params else _RANKED
    models, readings, gap = _spaced(rng, stock, params)
    value = rng.choice(readings)
    page, label = _dealt(rng, models, readings, value)
    wanted, turn = worded(page.lineup.instruments[0], value), float(models[0].scale.period or 0)

    def read(view: View) -> str:
        gaps = {k: abs(own - value) for k, own in page.measured(view).items()}
        return min(gaps, key=lambda k: min(gaps[k], abs(turn - gaps[k])))

    return page.choice(
        label,
        gap,
        f"Only {label} shows {wanted}.",
        facts={"value": float(value)},
        prompt_fields={"value": wanted},
        fitting=[k for k, it in page.lineup.labelled.items() if worded(it, it.reading) == wanted],
        reader=read,
    )
