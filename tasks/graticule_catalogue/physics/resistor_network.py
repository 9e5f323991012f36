"""Questions about resistors in series and in parallel."""

import re
from dataclasses import replace
from fractions import Fraction

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Found,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.meaning.notes import Facts
from scenes.meaning.search import greatest, misleading, well_apart
from scenes.physics.circuit import ResistorCircuit, values
from scenes.physics.circuit.reading import read_circuit
from scenes.physics.circuit.values import LEVELS, MISSING, READINGS, TOTALS, Level

WORDING = {
    "scene": [
        "The picture is a circuit diagram of resistors.",
        "The diagram shows a network of resistors.",
        "Here is a resistor circuit.",
    ],
    "ideal": {
        "wires": ["Its wires have no resistance.", "Treat the wires as perfect conductors."],
        "powered": ["Its wires and battery are ideal.", "Treat the battery and wires as ideal."],
        "metered": [
            "Its wires, battery and meter are ideal.",
            "Treat the battery, the meter and the wires as ideal.",
        ],
    },
    "answer": ["that resistance in ohms, as a number", "the number of ohms"],
    "example": [5, 8, 12, 20],
}
circuits = SceneKind(
    "physics",
    "resistor_network",
    state=ResistorCircuit.as_printed,
    reread=read_circuit,
    levels=LEVELS,
    prompts=WORDING,
    families=["topology", "formula_evaluation"],
    version=2,
    things={"**/part[*]/symbol": "resistor or meter/resistors or meters"},
)


def _ohms(value: float) -> Answer:
    return Answer("number", Fraction(f"{value:.6f}"), "Ω", 0)


def _printed(facts: Facts) -> list[int]:
    return [*map(int, re.findall(r"(\d+) Ω", facts["network"]))]


def _all_in_series(facts: Facts) -> list[int]:
    return [sum(_printed(facts))] if "|" in facts["network"] else []


def _shared_evenly(facts: Facts) -> list[float]:
    """A voltmeter gets an even share, and an ammeter the current of all in series."""
    if "voltmeter" in facts["network"]:
        return [round(facts["volts"] / len(_printed(facts)), 9)]
    return [round(facts["volts"] / ohms, 9) for ohms in _all_in_series(facts)]


def _all_but_printed(facts: Facts) -> list[int]:
    whole = round(facts["volts"] / facts["meters_show"][0])
    return [whole - ohms for ohms in _all_in_series(facts)]


COPYING = Shortcut("a printed value", _printed, 1 / len(TOTALS))
TOTAL = asking(
    "What is the total resistance between the terminals X and Y, in ohms?",
    "Find the equivalent resistance, in ohms, from terminal X to terminal Y.",
    "How many ohms would one resistor need in order to replace the whole network between X and Y?",
    annotation=[
        "the symbols of all the resistors, without their labels",
        "the resistor symbols (labels left out)",
    ],
)


@circuits.task(
    TOTAL,
    sample=values.between_terminals,
    params={"ohms": Number("The total resistance.", TOTALS[0], TOTALS[-1])},
    shortcuts=[Shortcut("all in series", _all_in_series, 0.01), COPYING],
)
def total_resistance(circuit: ResistorCircuit) -> Found:
    """Find the resistance between the two terminals of a network."""
    last = Step(f"So there are {circuit.network.ohms:g} Ω between X and Y.", circuit.SUPPLY)
    return Found(_ohms(circuit.network.ohms), SetOf(BoxOf, circuit.symbols()), [last])


READING = asking(
    "What does the $meter read, in $units?",
    "Work out the reading of the $meter, in $units, as a positive number.",
    "How many $units does the $meter show?",
    answer=[
        "that reading in $units, as a number right to 0.01",
        "the number of $units, to within 0.01",
    ],
    annotation=["the $meter's symbol", "the circle of the $meter"],
    example=[0.4, 1.6, 3, 8],
)


@circuits.task(
    READING,
    sample=values.metered,
    params={"meter": Choice("The kind of meter.", tuple(READINGS), free=True)},
    shortcuts=[Shortcut("ignoring the nesting", _shared_evenly, 1 / len(READINGS["ammeter"]))],
)
def meter_reading(circuit: ResistorCircuit) -> Found:
    """Work out what an ammeter or a voltmeter in a circuit reads."""
    ((place, meter),) = circuit.network.meters().items()
    volts, amperes = circuit.network.drop(place, circuit.volts or 0)
    reading, units = (amperes, "amperes") if meter.unit == "A" else (volts, "volts")
    answer = Answer("number", round(reading, 9), meter.unit, 0.01)
    found = Found(answer, BoxOf(circuit.symbol(place)), circuit.followed(place))
    return found.adding(prompt_fields={"meter": str(meter), "units": units})


UNKNOWN = asking(
    "The ammeter's reading is printed beside it. What is the resistance of R, in ohms?",
    "The current is given next to the ammeter. Find the value of the resistor R in ohms.",
    "How many ohms must the resistor marked R be, for the ammeter to read as labelled?",
    annotation=[
        "the symbol of the resistor R, without its label",
        "the symbol (not the letter) of R",
    ],
)


@circuits.task(
    UNKNOWN,
    sample=values.with_unknown,
    params={"ohms": Choice("The resistance of R.", tuple(map(str, MISSING)))},
    shortcuts=[
        Shortcut("all in series", _all_but_printed, 0.01),
        replace(COPYING, ceiling=1 / len(MISSING)),
    ],
)
def missing_value(circuit: ResistorCircuit) -> Found:
    """Find an unmarked resistance from the battery's voltage and the current that it gives."""
    (place,), (meter,) = circuit.network.unknowns(), circuit.network.meters().values()
    assert circuit.volts and meter.shown
    total = circuit.volts / meter.shown
    whole = f"The whole circuit is {circuit.volts:g} V ÷ {meter.shown:g} A = {total:g} Ω."
    ohms, steps = circuit.peeled(place, total)
    return Found(_ohms(ohms), BoxOf(circuit.symbol(place)), [Step(whole, circuit.SUPPLY), *steps])


def _in_the_largest(circuit: ResistorCircuit) -> list[float]:
    """The power in each resistor of the most ohms."""
    watts = circuit.network.watts(circuit.volts or 0)
    return [watts[p] for p in greatest({place: circuit.network.at(place).ohms for place in watts})]


def _one_hottest(rng: Draw, level: Level) -> Posed:
    def most(circuit: ResistorCircuit) -> float | None:
        *_, second, first = sorted(circuit.network.watts(circuit.volts or 0).values())
        return first if first - second > 0.05 else None

    answer = misleading(rng, most, _in_the_largest, len(level.shapes[0].resistors()))
    circuit = well_apart(rng, lambda: values.powered(rng, level), answer)
    facts = {"watts_in_largest": _in_the_largest(circuit)}
    return Posed(circuit, facts=facts, prompt_keys={"ideal": "powered"})


POWER = asking(
    "How much power, in watts, is dissipated by the resistor that dissipates the most?",
    "One resistor turns more power into heat than any other. How many watts is that?",
    "What is the greatest power, in watts, in any single resistor?",
    answer=["that power in watts, as a number right to 0.01", "the watts, to within 0.01"],
    annotation="the symbol of that resistor, without its label",
    example=[4.5, 12, 27, 6.75],
)


@circuits.task(
    POWER,
    sample=_one_hottest,
    shortcuts=[Shortcut("the largest resistor", lambda facts: facts["watts_in_largest"], 0.19)],
    families=["ranking", *circuits.families],
)
def greatest_power(circuit: ResistorCircuit) -> Found:
    """Find the most power that any one resistor of a circuit dissipates."""
    network, volts = circuit.network, circuit.volts or 0
    watts, whole = network.watts(volts), f"{volts:g} ÷ {network.ohms:g} = {volts / network.ohms:g}"
    rule = "Parts in series share a current, and parts in parallel a voltage."
    steps = [Step(f"The battery gives {whole} A. {rule}", circuit.SUPPLY)]
    for place, power in watts.items():
        drop = "{:.5g} V × {:.5g} A".format(*network.drop(place, volts))
        text = f"The {network.at(place)} resistor takes {drop} = {power:g} W."
        steps.append(Step(text, circuit.symbol(place)))
    (hottest,) = greatest(watts)
    steps.append(Step(f"The most is {watts[hottest]:g} W.", circuit.symbol(hottest)))
    return Found(Answer("number", watts[hottest], "W", 0.01), BoxOf(circuit.symbol(hottest)), steps)


def _once_failed(circuit: ResistorCircuit, shorted: bool) -> float | None:
    """The resistance that is left, unless the whole network is bridged or broken."""
    lost = circuit.network.lost_with(circuit.network.unknowns()[0], shorted)
    return round(circuit.network.without(lost).ohms, 4) if lost else None


def _faulty(rng: Draw, level: Level) -> Posed:
    def ohms(circuit: ResistorCircuit) -> float | None:
        right, wrong = _once_failed(circuit, shorted), _once_failed(circuit, not shorted)
        return None if right and wrong and abs(right - wrong) < 0.1 else right

    shorted = rng.choice((False, True))
    circuit = well_apart(rng, lambda: values.with_one_marked(rng, level), ohms)
    facts = {"ohms_with_other_fault": _once_failed(circuit, not shorted)}
    return Posed(circuit, {"fault": "short" if shorted else "open"}, facts=facts)


FAULT = asking(
    "What is the resistance between the terminals X and Y then, in ohms?",
    "Find the new equivalent resistance from X to Y, in ohms.",
    "How many ohms would a meter between X and Y now measure?",
    fault={
        "open": ["The resistor R burns out, leaving a gap.", "R fails as an open circuit."],
        "short": ["The resistor R is bridged by a wire.", "R fails as a short circuit."],
    },
    answer=["that resistance in ohms, as a number right to 0.01", "the ohms, to within 0.01"],
    annotation="the symbols of R and of any resistor that can no longer carry a current",
    example=[5, 8.4, 12.75, 20],
)


@circuits.task(
    FAULT,
    sample=_faulty,
    notes=lambda circuit: replace(circuit.notes(), solution=()),  # its groups are not those left
    shortcuts=[Shortcut("the opposite fault", lambda f: [f["ohms_with_other_fault"]], 0.01)],
    families=["state_update", *circuits.families],
)
def resistance_after_fault(circuit: ResistorCircuit, fault: str) -> Found:
    """Find a network's resistance once one resistor has burnt out or been shorted."""
    lost = circuit.network.lost_with(circuit.network.unknowns()[0], fault == "short")
    part, left = circuit.network.at(lost), circuit.network.without(lost)
    names = listed(map(part.at, part.resistors()))
    effect = (
        "The current bypasses {}, so put a wire there."
        if fault == "short"
        else "No current flows through {}, so leave that branch out."
    )
    steps = [Step(effect.format(names), *circuit.symbols(lost))]
    steps += (Step(step.text) for step in ResistorCircuit(left).notes().solution)
    steps.append(Step(f"That leaves {left.ohms:g} Ω between X and Y.", circuit.SUPPLY))
    answer = Answer("number", round(left.ohms, 4), "Ω", 0.01)
    return Found(answer, SetOf(BoxOf, circuit.symbols(lost)), steps)
