"""Draws lineups: instruments that can be compared, and panels of gauges with target bands."""

from dataclasses import replace
from fractions import Fraction

from scenes.instruments.dial import Dial
from scenes.instruments.figure import Instrument
from scenes.instruments.instrument_pool import Model, Pool, shared
from scenes.instruments.lineup import Lineup
from scenes.instruments.moving_coil import Meter
from scenes.meaning.draw import Draw
from scenes.parts.units import Exact
from scenes.style.rng import Rng

# A process may be held anywhere on these scales, unlike a blood pressure or a tank of fuel.
_PROCESS_GAUGES = (
    *("pressure_gauge", "vacuum_gauge", "dial_thermometer", "hygrometer", "tachometer"),
    *("ammeter", "voltmeter"),
)


def _ordered(model: Model) -> bool:
    """Times and bearings go round, so neither of two is the greater."""
    return model.evenly_divided and model.kind not in ("clock", "compass")


def _takes_band(model: Model) -> bool:
    """One needle over one even scale, on a face that the band can have to itself."""
    process = model.kind in _PROCESS_GAUGES and model.design not in ("dashboard", "meat")
    return process and type(model.built) in (Dial, Meter) and not model.scale.law and model.room > 3


RANKED, MATCHED = Pool(_ordered, company=3), Pool(lambda model: model.evenly_divided, company=3)
_PAIRS = Pool(lambda m: _ordered(m) and m.kind != "fuel_gauge", company=2)  # which has no unit
_BANDED = Pool(_takes_band, distance=None)


def pair(rng: Draw) -> tuple[Lineup, float]:
    """Two instruments, and where their difference lies among those that they could have."""
    fixed, moved = _PAIRS.lineup(rng, 2)
    (low, high), way, order = shared(fixed, moved), rng.choice((1, -1)), rng.choice((1, -1))
    # One stands in the lowest or highest third, so that every difference is as likely as the next.
    reach = (high - low) * Fraction(2, 3)
    anchors = fixed.marks(*((low, high - reach) if way > 0 else (low + reach, high)))
    anchor = anchors[rng.below(len(anchors))]
    tolerance = Fraction(max(fixed.division, moved.division), 2)
    marks = moved.marks(*sorted((anchor + way * tolerance, anchor + way * reach)))
    index = rng.below(len(marks))
    others = (0, *marks.far_from(index), len(marks) - 1)
    far = [i for i in others if abs(Fraction(marks[i] - marks[index])) > tolerance]
    index = rng.vary(index, far)
    instruments = fixed.at(anchor, rng), moved.at(marks[index if way > 0 else -1 - index], rng)
    return Lineup(instruments[::order]), (index + rng.uniform()) / len(marks)


def spaced(rng: Draw, pool: Pool, most: int, per_cent: float) -> tuple[list[Model], list[Exact]]:
    """Some models, and as many rising readings that each can show, so much of their range apart."""
    models = pool.lineup(rng, most)
    marks = max(models, key=lambda model: model.division).marks(*shared(*models))
    stride = max(marks.per, round(len(marks) * per_cent / 100))
    start = rng.below(len(marks) - stride * (len(models) - 1))
    return models, [marks[start + i * stride] for i in range(len(models))]


def dealt(rng: Draw, models: list[Model], readings: list[Exact], key: Exact) -> Lineup:
    """The readings in any order. A twin has the key one in another place."""
    readings = rng.shuffled(readings)
    was = readings.index(key)
    place = rng.vary(was, range(len(models)))
    readings[was], readings[place] = readings[place], key
    shown = zip(models, readings, strict=True)
    return Lineup(tuple(model.at(reading, rng, model.bare) for model, reading in shown))


def banded_panel(rng: Draw, count: int, share: float) -> Lineup:
    """Each needle is about a `share` of its scale from an end of its band. A twin moves one."""
    models = [_BANDED.pick(rng) for _ in range(count)]
    strays = rng.below(2**count)
    strays = rng.vary(strays, [strays ^ 1 << i for i in range(count)])  # a bit for each
    gauges = (_banded(m, rng, share, stray=bool(strays >> i & 1)) for i, m in enumerate(models))
    return Lineup(tuple(gauges))


def _banded(model: Model, rng: Rng, share: float, *, stray: bool) -> Instrument:
    """Neither the band's place nor the needle's tells alone whether it strays."""
    scale, count, way = model.scale, model.scale.divisions, rng.choice((1, -1))
    edge = round(count * rng.uniform(0.28, 0.72))
    end = min(max(edge + way * round(count * rng.uniform(0.35, 0.5)), 0), count)
    fifths = max(3, round(5 * count * share * rng.uniform(1, 1.5)))  # over half a division
    reading = scale.value_at(edge + Fraction(fifths, 5) * (-way if stray else way))
    low, high = sorted(map(scale.value_at, (edge, end)))
    built = model.bare
    assert isinstance(built, Dial | Meter)
    if isinstance(built, Dial):
        marking = replace(built.marking, behind=False)
        built = replace(built, backdrop=None, front=None, marking=marking)
    else:
        built = replace(built, mirror=False)
    return model.at(reading, rng, replace(built, bands=(), target=(low, high)))
