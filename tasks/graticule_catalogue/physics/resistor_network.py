"""Questions about resistors in series and in parallel."""

from fractions import Fraction

from graticule import Answer, BoxOf, Choice, Found, Number, SceneKind, SetOf, Step, asking
from scenes.physics.circuit import ResistorCircuit, values
from scenes.physics.circuit.reading import read_circuit
from scenes.physics.circuit.values import LEVELS, MISSING, READINGS, TOTALS

WORDING = {
    "scene": [
        "The picture is a circuit diagram of resistors.",
        "The diagram shows a network of resistors.",
        "Here is a resistor circuit.",
    ],
    "ideal": {
        "wires": ["Its wires have no resistance.", "Treat the wires as perfect conductors."],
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
)
def missing_value(circuit: ResistorCircuit) -> Found:
    """Find an unmarked resistance from the battery's voltage and the current that it gives."""
    (place,), (meter,) = circuit.network.unknowns(), circuit.network.meters().values()
    assert circuit.volts and meter.shown
    total = circuit.volts / meter.shown
    whole = f"The whole circuit is {circuit.volts:g} V ÷ {meter.shown:g} A = {total:g} Ω."
    ohms, steps = circuit.peeled(place, total)
    return Found(_ohms(ohms), BoxOf(circuit.symbol(place)), [Step(whole, circuit.SUPPLY), *steps])
