"""Questions about logic circuits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from graticule import (
    Answer,
    BoxOf,
    Cards,
    Draw,
    Found,
    NoAnswer,
    Number,
    SceneKind,
    SetOf,
    Step,
    asking,
)
from graticule_catalogue.symbolic import matching
from scenes import NOTATIONS, Expression, LogicCircuit, TruthTable
from scenes.symbolic.logic.circuit import formula, traced
from scenes.symbolic.logic.circuit_reading import read_circuit
from scenes.symbolic.logic.confusable import Closeness
from scenes.symbolic.logic.expression import where_true
from scenes.symbolic.logic.grammar import long_expression
from scenes.symbolic.logic.netlists import BASIC, NEGATED, Netlist, Size

SCENE = [
    "The picture shows a logic circuit with standard gate symbols. Wires join only at dots.",
    "In this logic circuit, signals run from left to right, and wires that cross without a dot are "
    "not connected.",
    "In the logic diagram, a dot joins wires and a crossing does not.",
]
LAST_GATES = "the symbol of each gate that drives an output directly"
logic_circuit = SceneKind(
    "symbolic",
    "logic_circuit",
    reread=read_circuit,
    prompts={"scene": SCENE, **matching.SIGNS},
    families=["logical_composition", "topology"],
    version=2,
    things={"**/gate[*]": "logic gate"},
)


def _named(names: str, bits: Sequence[int]) -> str:
    return ", ".join(f"{name}={bit}" for name, bit in zip(names, bits, strict=True))


def _listed(circuit: LogicCircuit, bits: Sequence[int], *steps: Step) -> Found:
    last_gates = SetOf(BoxOf, map(circuit.gate, circuit.plan.outputs))
    return Found(Answer("integer_list", [*bits]), last_gates, steps)


def _any_output(rng: Draw, size: Size) -> LogicCircuit:
    """The circuit can give every answer, so it says nothing without its inputs."""
    netlist = Netlist.drawn(rng, size, lambda trial: len(trial.rows_by_result()) == 2**size.outputs)
    rows = netlist.rows_by_result()
    return netlist.circuit(given=size.bits(rng.choice(rows[rng.decide(sorted(rows))])))


OUTPUTS = asking(
    "The small box at each input shows its value. What is the value of each output, from top to "
    "bottom?",
    "With the input values shown, work out every output, from top to bottom.",
    "Each input is set to the bit in its box. Find the bit at each output, from the top down.",
    answer="a list with a 0 or a 1 for each output, from the top (a list even for one output)",
    annotation=LAST_GATES,
    example=[[0, 1], [1, 0], [1, 1, 0], [0, 0, 1]],
)
SMALL = Size(3, 1, 3, BASIC), Size(3, 2, 4, NEGATED)
LARGE = Size(5, 3, 13), Size(6, 3, 15), Size(6, 4, 16), Size(6, 4, 18), Size(6, 4, 20)


@logic_circuit.task(
    OUTPUTS,
    sample=_any_output,
    levels=(*SMALL, Size(4, 2, 6), Size(4, 2, 8), Size(5, 3, 11), *LARGE),
)
def output(circuit: LogicCircuit) -> Found:
    """Work out a circuit's outputs from the values at its inputs."""
    bits = circuit.results(circuit.given)
    last = Step(f"So {_named(circuit.outputs, bits)}.")
    return _listed(circuit, bits, *traced(circuit, circuit.given), last)


def _one_way(rng: Draw, size: Size) -> LogicCircuit:
    row = rng.below(2**size.inputs)

    def suits(trial: Netlist) -> bool:
        return trial.singles_out(row) and sum(map(trial.singles_out, trial.rows)) > 1

    netlist = Netlist.drawn(rng, size, suits)
    rows = [rng.vary(row, [*filter(netlist.singles_out, netlist.rows)])]
    results = netlist.rows_by_result()
    return netlist.circuit(wanted=next(result for result in results if results[result] == rows))


def _narrowed(circuit: LogicCircuit) -> tuple[tuple[int, ...], list[Step]]:
    """The one input that is left once each output is met in turn, from the most telling."""
    left, wanted = [*product((0, 1), repeat=len(circuit.inputs))], circuit.wanted
    steps: list[Step] = []
    results = {bits: circuit.results(bits) for bits in left}
    meeting = [{bits for bits in left if results[bits][i] == bit} for i, bit in enumerate(wanted)]
    for i in sorted(range(len(wanted)), key=lambda i: len(meeting[i])):
        left = [bits for bits in left if bits in meeting[i]]
        codes = ", ".join("".join(map(str, bits)) for bits in left)
        text = f"{circuit.outputs[i]} is {wanted[i]} only at {circuit.inputs} = {codes}."
        gate = circuit.gate(circuit.plan.outputs[i])
        steps.append(Step(f"Of those, {text}" if steps else text, gate))
        if len(left) == 1 and tuple(results[left[0]]) == wanted:
            return left[0], steps
    raise NoAnswer(f"one input must give the outputs, and {len(left)} do")


INPUTS = asking(
    "The small box at each output shows the value that it must have. Exactly one setting of the "
    "inputs gives all of them. Which?",
    "Find the only values of the inputs for which every output equals the bit in its box.",
    "Only one combination of inputs produces the output values shown in the small boxes. What is "
    "it?",
    answer="a list with a 0 or a 1 for each input, in alphabetical order",
    annotation=LAST_GATES,
    example=[[0, 1, 1], [1, 0, 0], [1, 0, 1, 0], [0, 1, 1, 0]],
)


SEARCHES = (
    *(Size(2, 2, 3), Size(3, 3, 4), Size(3, 3, 7), Size(4, 4, 8), Size(4, 3, 10)),
    *(Size(5, 4, 12), Size(5, 4, 14), Size(5, 4, 16), Size(6, 5, 17), Size(6, 5, 20)),
)


@logic_circuit.task(INPUTS, sample=_one_way, levels=SEARCHES)
def satisfying_input(circuit: LogicCircuit) -> Found:
    """Find the only input that makes a circuit give the outputs shown."""
    bits, steps = _narrowed(circuit)
    check = Step(f"Check {_named(circuit.inputs, bits)}.")
    return _listed(circuit, bits, *steps, check, *traced(circuit, bits))


def _counts(size: Size) -> range:
    """In a large circuit, nearly half of the gates give 1 whatever its inputs."""
    least = 1 if size in SIZES else size.gates // 2 - 3
    return range(least, min(least + 6, size.gates) + 1)


def _by_count(rng: Draw, size: Size) -> LogicCircuit:
    if "count" in rng.pins and rng.pins["count"] not in _counts(size):
        if rng.pins["level"]:
            raise ValueError(f"count={rng.pins['count']} conflicts with level {rng.level}")
        rng.known_level = rng.integer(1, len(SIZES))
        size = SIZES[rng.level - 1]
    among = _counts(size)
    count = rng.pinned("count", rng.choice(among))

    def suits(trial: Netlist) -> bool:
        return count in (possible := {*trial.high_counts()} & {*among}) and len(possible) > 1

    netlist = Netlist.drawn(rng, size, suits)
    counts = netlist.high_counts()
    count = rng.vary(count, [other for other in among if other in counts])
    rows = [row for row in netlist.rows if counts[row] == count]
    return netlist.circuit(given=size.bits(rng.choice(rows)))


HOW_MANY = asking(
    "With the input values shown, how many gates have an output of 1? Count every gate, NOT gates "
    "included.",
    "The small box at each input shows its value. Counting NOT gates too, how many of the gates "
    "output 1?",
    "Each input is set to the bit in its box. How many gates, NOT gates included, have an output "
    "of 1?",
    answer=["that number of gates", "the count, as an integer"],
    annotation="the symbol of each gate whose output is 1",
    example=range(1, 8),
)
SIZES = Size(4, 2, 5, BASIC), Size(4, 2, 6, NEGATED), Size(4, 2, 7), Size(5, 2, 9), Size(5, 3, 11)


@logic_circuit.task(
    HOW_MANY,
    sample=_by_count,
    params={"count": Number("How many gates output 1.", 1, 5)},
    levels=(*SIZES, *LARGE),
    families=["counting", *logic_circuit.families],
)
def high_gate_count(circuit: LogicCircuit) -> Found:
    """Count the gates whose output is 1."""
    signals, gates = circuit.signals(circuit.given), len(circuit.gates)
    high = [circuit.gate(index) for index in range(gates) if signals[index]]
    last = Step(f"That makes {len(high)} of the {gates} gates with output 1.", *high)
    steps = [*traced(circuit, circuit.given), last]
    return Found(Answer("integer", len(high)), SetOf(BoxOf, high), steps)


def _computing(rng: Draw, function: int, level: Closeness) -> LogicCircuit:
    """Drawn afresh, so the right option may be equivalent to the circuit without mirroring it."""
    return LogicCircuit.of(long_expression(function, level.length, rng.fork("circuit")))


def _equivalent(circuit: LogicCircuit, cards: Cards[Expression] | Cards[TruthTable]) -> Found:
    computed = formula(circuit, circuit.plan.outputs[0])
    reading = (
        Step(f"The gates compute P = {NOTATIONS['words'].write(computed)}.", circuit.gate()),
        Step(f"That is 1 {where_true(computed.function)}.", circuit.port("P")),
    )
    found = matching.same_function(computed.function, cards)
    return replace(found, solution=(*reading, *found.solution))


with_cards = logic_circuit.but(families=[*logic_circuit.families, "matching"])


@matching.with_expressions(with_cards, _computing).task(
    asking(
        "Which of the expressions $labels equals the output P for every input?",
        "Choose the card whose expression is logically equivalent to the circuit.",
        "Exactly one of the four expressions always has the same value as P. Which one?",
    ),
    params={"notation": matching.NOTATION},
)
def matching_expression(circuit: LogicCircuit, cards: Cards[Expression]) -> Found:
    """Pick the Boolean expression that a circuit computes."""
    return _equivalent(circuit, cards)


@matching.with_tables(with_cards, _computing).task(
    asking(
        "Which of the truth tables $labels gives the circuit's output P?",
        "Choose the card whose truth table agrees with the circuit in all eight rows.",
        "Exactly one of the four truth tables describes P. Which one?",
        inputs="The circuit uses only two of the inputs A, B and C.",
    )
)
def matching_table(circuit: LogicCircuit, cards: Cards[TruthTable]) -> Found:
    """Pick the truth table of a circuit."""
    keys = {"inputs": "two"} if len(circuit.inputs) == 2 else {}
    return replace(_equivalent(circuit, cards), prompt_keys=keys)
