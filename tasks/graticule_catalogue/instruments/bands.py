"""Checking a panel of gauges against their target bands."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from graticule import Answer, Difference, Draw, FrameOf, Params, Pointing, Problem, SetOf, Step
from graticule_catalogue.instruments.page import Page
from graticule_catalogue.instruments.questions import question, worded
from graticule_catalogue.instruments.stock import Model, Stock
from scenes import Instrument, OptionCards, Rng
from scenes.instruments.dial import Dial
from scenes.instruments.moving_coil import Meter
from scenes.instruments.roles import Roles
from scenes.parts.units import Exact
from scenes.reading.evidence import Evidence

# A process may be held anywhere on these scales, unlike a blood pressure or a tank of fuel.
_KINDS = (
    "pressure_gauge",
    "vacuum_gauge",
    "dial_thermometer",
    "hygrometer",
    "tachometer",
    "ammeter",
    "voltmeter",
)


def _takes_band(model: Model) -> bool:
    """One needle over one even scale, on a face that the band can have to itself."""
    any_band = model.kind in _KINDS and model.design not in ("dashboard", "meat")
    return (
        any_band and type(model.built) in (Dial, Meter) and not model.scale.law and model.room > 3
    )


_BANDED = Stock(_takes_band, grade=None)
_CLEARANCES = (12, 8, 5, 3.5, 2.5)  # per cent of the scale, from a needle to an end of its band


@question(
    levels=[
        f"{'Three' if i == 0 else 'Four'} gauges, each with its needle about {share}% to "
        f"{1.5 * share:g}% of the scale from an end of its band."
        for i, share in enumerate(_CLEARANCES)
    ],
    families=["filtering", "comparison"],
)
def outside_band(rng: Draw, params: Params) -> Problem:
    """List the gauges of a panel whose needles are outside their target bands."""
    models = [_BANDED.pick(rng, params, rng.level) for _ in range(rng.by_level(3, 4, 4, 4, 4))]
    strays = rng.below(2 ** len(models))
    strays = rng.vary(strays, [strays ^ 1 << i for i in range(len(models))])  # a bit for each
    share = rng.by_level(*_CLEARANCES) / 100
    gauges = [_banded(m, rng, share, stray=bool(strays >> i & 1)) for i, m in enumerate(models)]
    page = Page(models, [it for it, _ in gauges])
    bands = {label: band for label, (_, band) in zip(page.models, gauges, strict=True)}
    labels = [label for i, label in enumerate(bands) if strays >> i & 1]

    def outside(readings: Mapping[str, Exact | float]) -> list[str]:
        return [k for k, (low, high) in bands.items() if not low <= readings[k] <= high]

    steps = []
    for label, roles in page.roles.items():
        low, high, reading = (worded(roles.it, v) for v in (*bands[label], roles.it.reading))
        side = "below" if roles.it.reading < bands[label][0] else "above"
        words = f"{label}'s band runs from {low} to {high}, and its needle is at about {reading}: "
        words += f"{side} the band." if label in labels else "inside the band."
        steps.append(Step(words, roles("band"), roles.marked))
    listed = " and ".join(filter(None, (", ".join(labels[:-1]), *labels[-1:]))) or "none"
    return page.problem(
        (each for k, roles in page.roles.items() for each in _evidence(roles, bands[k])),
        {"bands": {k: [*map(float, band)] for k, band in bands.items()}, "outside": labels},
        answer=Answer("label_set", labels),
        annotation=SetOf(FrameOf, map(OptionCards.card, labels)),
        keys={"scene": "panel"},
        prompt_fields={"labels": f"A to {[*bands][-1]}"},
        solution=[*steps, Step(f"So {listed} {'are' if len(labels) > 1 else 'is'} outside.")],
        fitting=[outside(page.readings)],
        reader=lambda view: outside(page.measured(view)),
    )


def _evidence(roles: Roles, band: tuple[Exact, Exact]) -> Iterator[Evidence]:
    (readout,), reading = roles.it.readouts, roles.it.reading
    yield Pointing(roles.marked, share=0.25)
    yield Pointing(roles("band"), share=0.5)
    share = min(abs(Fraction(reading - end)) for end in band) / (band[1] - band[0])
    ends = roles.tick(readout, band[0]), roles.tick(readout, band[1])
    yield Difference("the needle's way from its band's end", ends, float(share))


def _banded(
    model: Model, rng: Rng, share: float, *, stray: bool
) -> tuple[Instrument, tuple[Exact, Exact]]:
    """A gauge and its band. Neither the band's place nor the needle's tells alone if it strays."""
    scale, count, way = model.scale, model.scale.divisions, rng.choice((1, -1))
    edge = round(count * rng.uniform(0.28, 0.72))
    end = min(max(edge + way * round(count * rng.uniform(0.35, 0.5)), 0), count)
    fifths = max(3, round(5 * count * share * rng.uniform(1, 1.5)))  # over half a division
    reading = scale.value_at(edge + Fraction(fifths, 5) * (-way if stray else way))
    low, high = sorted(map(scale.value_at, (edge, end)))
    built = model.bare or model.built
    assert isinstance(built, Dial | Meter)
    if isinstance(built, Dial):
        marking = replace(built.marking, behind=False)
        built = replace(built, backdrop=None, front=None, marking=marking)
    else:
        built = replace(built, mirror=False)
    return model.at(reading, rng, replace(built, bands=(), target=(low, high))), (low, high)
