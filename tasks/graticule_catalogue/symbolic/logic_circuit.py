"""Questions about logic circuits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, product
from typing import Any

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
    Shortcut,
    Step,
    asking,
    listed,
    plural,
)
from graticule_catalogue.symbolic import matching
from scenes import NOTATIONS, Expression, LogicCircuit, TruthTable
from scenes.meaning.search import deciding, redrawn, replaced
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


def _by_sensitivity(rng: Draw, size: Size) -> Iterator[tuple[int, LogicCircuit]]:
    """A setting for each set of inputs that can matter, but for none, all, or just those at 1."""
    netlist = Netlist.drawn(rng, size, lambda _: True)
    for bits, row in {netlist.sensitive(row): row for row in rng.shuffled(netlist.rows)}.items():
        if bits not in (0, netlist.rows[-1], row):
            yield bits, netlist.circuit(given=size.bits(row))


SENSITIVE = asking(
    "The small box at each input shows its value. Which inputs would change the output P if that "
    "input alone were flipped? List every one.",
    "Starting each time from the input values shown, one input is toggled. For which inputs does "
    "P then change?",
    "Each input is set to the bit in its box. List all the inputs that can each change P by being "
    "inverted while the others stay as shown.",
    answer="a list of those inputs' letters, in any order",
    annotation="the letter and box of each of those inputs, together",
    example=[["A"], ["B", "C"], ["A", "C"], ["B"]],
)
ONE_OUTPUT = (
    *(Size(3, 1, 2, BASIC), Size(3, 1, 3, NEGATED), Size(4, 1, 4), Size(4, 1, 6), Size(5, 1, 7)),
    *(Size(5, 1, 9), *(Size(6, 1, gates) for gates in (11, 13, 15, 18))),
)


@logic_circuit.task(
    SENSITIVE,
    sample=deciding(_by_sensitivity),
    levels=[size._replace(mixed=True) for size in ONE_OUTPUT],
    shortcuts=[
        Shortcut("the inputs at 1", lambda facts: [[*compress("ABCDEF", facts["given"])]], 0.01),
        Shortcut("every input", lambda facts: [[*"ABCDEF"[: len(facts["given"])]]], 0.01),
    ],
    families=["filtering", "state_update", *logic_circuit.families],
)
def sensitive_inputs(circuit: LogicCircuit) -> Found:
    """Find the inputs that would each change a circuit's output if flipped alone."""
    given, names = circuit.given, []
    before, steps = circuit.signals(given), [*traced(circuit, given)]
    for i, name in enumerate(circuit.inputs):
        after = circuit.signals(replaced(given, i, 1 - given[i]))
        gates = [index for index in range(len(circuit.gates)) if after[index] != before[index]]
        if changes := circuit.plan.outputs[0] in gates:
            names.append(name)
        effect = "changes" if changes else "stays as it is"
        text = f"Flipping {name} changes {plural(len(gates), 'gate')}, and P {effect}."
        steps.append(Step(text, circuit.port(name), *map(circuit.gate, gates)))
    return Found(Answer("label_set", names), SetOf(BoxOf, map(circuit.port, names)), steps)


DELAYS = {"NOT": 1, "NAND": 2, "NOR": 3, "AND": 4, "OR": 5, "XOR": 7, "XNOR": 8}  # ns


def _settled(
    gates: Sequence[Mapping[str, Any]], combine: Callable[[list[int]], int] = max
) -> list[int]:
    """When each gate is ready, if it waits for what `combine` makes of its inputs' times."""
    times: list[int] = []
    for gate in gates:
        waits = [times[source] if isinstance(source, int) else 0 for source in gate["sources"]]
        times.append(DELAYS[gate["kind"]] + combine(waits))
    return times


def _at_outputs(combine: Callable[[list[int]], int], facts: Mapping[str, Any]) -> list[list[int]]:
    times = _settled(facts["gates"], combine)
    return [[times[index] for index in facts["output_gates"].values()]]


def _with_a_race(rng: Draw, size: Size) -> LogicCircuit:
    def delays(circuit: LogicCircuit) -> list[list[int]] | None:
        right, *wrong = (_at_outputs(how, circuit.notes().facts) for how in (max, sum, min))
        return None if right in wrong else right

    return redrawn(rng, lambda: Netlist.drawn(rng, size, lambda _: True).circuit(), delays)


SLOWEST = asking(
    "For each output, from the top, what is the delay of the slowest path to it from an input?",
    "Find the critical-path delay of every output, from top to bottom: the greatest total along "
    "any path from an input.",
    "What is the longest total delay along a path from any input to each output, from the top?",
    delays="Wires have no delay. Whatever the signals' values, a gate's delay in nanoseconds is "
    f"{listed(f'{ns} for {kind}' for kind, ns in DELAYS.items())}.",
    answer="a list with the nanoseconds for each output, from the top (a list even for one output)",
    annotation=LAST_GATES,
    example=[[9], [12, 7], [14, 19, 11], [13]],
)


@logic_circuit.task(
    SLOWEST,
    sample=_with_a_race,
    levels=(Size(3, 1, 3), Size(4, 1, 4), Size(4, 2, 6), Size(4, 2, 8), Size(5, 3, 11), *LARGE),
    shortcuts=[
        Shortcut("adding up every branch", partial(_at_outputs, sum), 0.01),
        Shortcut("the quickest path", partial(_at_outputs, min), 0.01),
    ],
    families=["topology", "aggregation", "ranking"],
)
def path_delays(circuit: LogicCircuit) -> Found:
    """Find the delay of the slowest path to each output of a circuit."""
    times, steps = _settled([*map(vars, circuit.gates)]), []
    for index, (gate, time) in enumerate(zip(circuit.gates, times, strict=True)):
        wait, where = time - DELAYS[gate.kind], f"in column {circuit.plan.column[index] + 1}"
        text = f"The {gate.kind} {where} gets its last input at {wait} ns, and is ready at {time}."
        steps.append(Step(text, circuit.gate(index)))
    delays = [times[index] for index in circuit.plan.outputs]
    found = _listed(circuit, delays, *steps, Step(f"So, in ns, {_named(circuit.outputs, delays)}."))
    return found.adding(prompt_keys={"delays": "default"})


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
