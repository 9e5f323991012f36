"""Questions about resistors in series and in parallel."""

from collections.abc import Iterator
from functools import partial
from math import inf, isclose
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Shown,
    Step,
    task,
)
from graticule_catalogue.physics.resistor_values import LEVELS, shape, with_hidden, with_total
from scenes.physics.circuit import Meter, Network, ResistorCircuit, Series
from scenes.physics.circuit.network import Place

TOTALS = range(4, 25)  # Ω
MISSING = (3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 20, 24)  # Ω; each has a partner in parallel
READINGS = {"ammeter": [k / 5 for k in range(1, 13)], "voltmeter": [*map(float, range(1, 13))]}
_MOST_VOLTS = 72

network_task = partial(
    task,
    domain="physics",
    scene="resistor_network",
    prompts="physics_resistor_network_v1.toml",
    levels=LEVELS,
)


@network_task(
    params={"ohms": Number("The total resistance.", TOTALS[0], TOTALS[-1])},
    families=["topology", "formula_evaluation"],
)
def total_resistance(rng: Draw, params: Params) -> Problem:
    """Find the resistance between the two terminals of a network."""
    blank, ohms = shape(rng), rng.vary(params.get("ohms", rng.choice(TOTALS)), TOTALS)
    network = with_total(rng, blank, ohms)
    return Problem(
        answer=Answer("number", ohms, "Ω", 0),
        annotation=SetOf(BoxOf, map(_symbol, network.resistors())),
        solution=[
            *_combined(network),
            Step(f"So there are {ohms} Ω between X and Y.", ResistorCircuit.SUPPLY),
        ],
        fitting=[round(network.ohms, 9)],
        **_usual(ResistorCircuit(network)),
    )


@network_task(
    params={"meter": Choice("The kind of meter.", tuple(READINGS), free=True)},
    families=["topology", "formula_evaluation"],
)
def meter_reading(rng: Draw, params: Params) -> Problem:
    """Work out what an ammeter or a voltmeter in a circuit reads."""
    kind = params.get("meter", rng.choice(list(READINGS)))
    unit, reading = kind[0].upper(), rng.choice(READINGS[kind])
    supplies: dict[float, int] = {}
    while reading not in supplies or len(supplies) < 2:
        network = with_total(rng, shape(rng), rng.integer(4, 16))
        for place in rng.shuffled(network.resistors()):
            if reading in (supplies := _supplies(network, place, kind, reading)):
                break
    reading = rng.vary(reading, list(supplies))
    volts, resistor, meter = supplies[reading], network.at(place), Meter(unit)
    network = network.replacing(place, resistor + meter if unit == "A" else resistor | meter)
    place = next(own for own, part in network.walk() if part is meter)
    return Problem(
        answer=Answer("number", reading, unit, 0.01),
        annotation=BoxOf(_symbol(place)),
        prompt_fields={"meter": kind, "units": "amperes" if unit == "A" else "volts"},
        solution=[*_combined(network), *_followed(network, place, volts)],
        fitting=[round(network.drop(place, volts)[unit == "A"], 9)],
        **_usual(ResistorCircuit(network, volts)),
    )


def _supplies(network: Network, place: Place, kind: str, wanted: float) -> dict[float, int]:
    """For each reading at a resistor, the whole voltage that gives it through short decimals.

    There are none unless `wanted` is one, and none if a voltmeter would only repeat the battery's.
    """
    share = network.drop(place, 1)[kind == "ammeter"]

    def is_clean(reading: float) -> bool:
        volts = round(reading / share)
        if not (isclose(volts * share, reading) and volts <= _MOST_VOLTS):
            return False
        steps = (x for n in range(len(place) + 1) for x in network.drop(place[:n], volts))
        return all(isclose(x, round(x, 2)) for x in steps)

    if (kind == "voltmeter" and isclose(share, 1)) or not is_clean(wanted):
        return {}
    return {reading: round(reading / share) for reading in READINGS[kind] if is_clean(reading)}


@network_task(
    params={"ohms": Choice("The resistance of R.", tuple(map(str, MISSING)))},
    families=["topology", "formula_evaluation"],
)
def missing_value(rng: Draw, params: Params) -> Problem:
    """Find an unmarked resistance from the battery's voltage and the current that it gives."""
    blank = shape(rng)
    place, before = rng.choice(blank.resistors()), rng.choice((False, True))
    ohms = rng.vary(int(params.get("ohms", rng.choice(MISSING))), MISSING)
    network = with_hidden(rng, blank, place, ohms)
    total = round(network.ohms)
    tenths = [k for k in range(1, 41) if k * total % 10 == 0 and k * total <= 10 * _MOST_VOLTS]
    amperes = rng.choice(tenths or [10]) / 10
    volts, meter, hidden = round(amperes * total), Meter("A", amperes), network.at(place)
    network = meter + network if before else network + meter
    place = next(own for own, part in network.walk() if part is hidden)
    first = f"The whole circuit is {volts} V ÷ {amperes:g} A = {total} Ω."
    return Problem(
        answer=Answer("number", ohms, "Ω", 0),
        annotation=BoxOf(_symbol(place)),
        solution=[
            Step(first, ResistorCircuit.SUPPLY),
            *_combined(network),
            *_peeled(network, place),
        ],
        fitting=[round(_needed(network, place, volts / amperes), 6)],
        **_usual(ResistorCircuit(network, volts)),
    )


def _needed(network: Network, place: Place, ohms: float) -> float:
    """What the part at a place must be for the whole to have a resistance, given all the others."""
    if not place:
        return ohms
    others = [part.ohms for i, part in enumerate(network.parts) if i != place[0]]
    if isinstance(network, Series):
        return _needed(network.parts[place[0]], place[1:], ohms - sum(others))
    return _needed(network.parts[place[0]], place[1:], 1 / (1 / ohms - sum(1 / r for r in others)))


def _symbol(place: Place | None = None) -> str:
    return f"{ResistorCircuit.part(place)}/symbol"


def _usual(circuit: ResistorCircuit) -> dict[str, Any]:
    shown = [part.shown for _, part in circuit.network.walk() if isinstance(part, Meter)]
    return {
        "figure": circuit,
        "prompt_keys": {"ideal": "metered" if circuit.volts else "wires"},
        "evidence": (Legible(circuit.LABELS), Shown((_symbol(), circuit.SUPPLY))),
        "facts": {"network": str(circuit.network), "volts": circuit.volts, "meters_show": shown},
        "render_map": {"part_bboxes_px": Each(BoxOf(circuit.part()))},
    }


def _roles(network: Network, place: Place) -> list[str]:
    """The symbols of the resistors within a part."""
    return [_symbol((*place, *own)) for own in network.at(place).resistors()]


def _combined(network: Network) -> Iterator[Step]:
    """Reduce each group whose values are all printed, from the inside out."""
    for place, group in network.walk():
        values = [f"{part.ohms:g}" for part in group.parts if 0 < part.ohms < inf]
        if len(values) > 1 and "R" not in str(group):
            listed = f"{' Ω, '.join(values[:-1])} Ω and {values[-1]} Ω"
            if isinstance(group, Series):
                working = f"series make {' + '.join(values)}"
            else:
                working = f"parallel make 1 ÷ (1/{' + 1/'.join(values)})"
            yield Step(f"{listed} in {working} = {group.ohms:g} Ω.", *_roles(network, place))


def _followed(network: Network, meter: Place, supply: int) -> Iterator[Step]:
    """Apply Ohm's law to ever smaller parts, down to the group that holds the meter."""
    is_ammeter = network.at(meter).ohms == 0
    for depth in range(len(meter)):
        group, roles = network.at(meter[:depth]), _roles(network, meter[:depth])
        volts, amperes = network.drop(meter[:depth], supply)
        ohms = f"{group.ohms:g} Ω"
        if isinstance(group, Series):
            name = "branch" if depth else "circuit"
            text = f"The {ohms} {name} has {volts:g} V across it, so it carries "
            yield Step(f"{text}{volts:g} ÷ {group.ohms:g} = {amperes:g} A.", *roles)
        elif depth:
            name = "group" if len(roles) > 1 else "resistor"
            text = f"That current puts {amperes:g} × {group.ohms:g} = {volts:g} V across the "
            yield Step(f"{text}{ohms} {name}.", *roles)
    reading = (
        f"in that path, and reads {amperes:g} A"
        if is_ammeter
        else f"across it, and reads {volts:g} V"
    )
    yield Step(f"The {network.at(meter)} is {reading}.", _symbol(meter))


def _peeled(network: Network, hidden: Place) -> Iterator[Step]:
    """Take the known parts away from ever smaller groups, until only R is left."""
    for depth, index in enumerate(hidden):
        group = network.at(hidden[:depth])
        others = [
            f"{part.ohms:g}" for i, part in enumerate(group.parts) if i != index and part.ohms
        ]
        if others:
            inner = group.parts[index]
            if isinstance(group, Series):
                how, working = "series", f"{group.ohms:g} − {' − '.join(others)}"
            else:
                how, working = "parallel", f"1 ÷ (1/{group.ohms:g} − 1/{' − 1/'.join(others)})"
            name = "the part that holds R" if inner.parts else "R"
            text = f"Taking away what is in {how} leaves {working} = {inner.ohms:g} Ω for {name}."
            yield Step(text, *_roles(network, hidden[: depth + 1]))
