"""Questions about logic circuits."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from graticule import (
    Answer,
    BoxOf,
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
from graticule_catalogue.symbolic.grammar import expression_for
from graticule_catalogue.symbolic.matching import (
    LEVELS,
    NOTATION,
    SHORTCUTS,
    Subject,
    match_expression,
    match_table,
    true_rows,
)
from graticule_catalogue.symbolic.netlists import BASIC, NEGATED, Netlist, Size
from scenes import NOTATIONS
from scenes.symbolic.logic import LogicCircuit

_FOR_OUTPUT = (
    Size(3, 1, 3, BASIC),
    Size(3, 2, 4, NEGATED),
    Size(4, 2, 6),
    Size(4, 2, 8),
    Size(5, 3, 11),
)
_FOR_INPUT = Size(2, 2, 3), Size(3, 3, 4), Size(3, 3, 7), Size(4, 4, 8), Size(4, 3, 10)
_FOR_COUNT = (
    Size(4, 2, 5, BASIC),
    Size(4, 2, 6, NEGATED),
    Size(4, 2, 7),
    Size(5, 2, 9),
    Size(5, 3, 11),
)
_EVIDENCE = (
    Legible((LogicCircuit.TEXTS, *LogicCircuit.SIGNS)),
    Shown(LogicCircuit.gate()),
)
_RENDER_MAP = {
    "gate_bboxes_px": Each(BoxOf(LogicCircuit.gate())),
    "port_bboxes_px": Each(BoxOf(LogicCircuit.port())),
}
logic_circuit = partial(
    task, domain="symbolic", scene="logic_circuit", prompts="symbolic_logic_circuit_v1.toml"
)
matching = partial(
    logic_circuit, levels=[level.description for level in LEVELS], shortcuts=SHORTCUTS
)


@logic_circuit(levels=[*map(str, _FOR_OUTPUT)], families=["logical_composition", "topology"])
def output(rng: Draw, params: Params) -> Problem:
    """Work out a circuit's outputs from the values at its inputs."""
    size = rng.by_level(*_FOR_OUTPUT)
    # The circuit can give every answer, so it says nothing without its inputs.
    netlist = Netlist.drawn(rng, size, lambda own: len(own.rows_by_result()) == 2**size.outputs)
    rows = netlist.rows_by_result()
    result = rng.decide(sorted(rows))
    circuit = netlist.circuit(given=size.bits(rng.choice(rows[result])))
    return _problem(
        circuit,
        circuit.plan.outputs,
        [*_traced(circuit, circuit.given), Step(f"So {_named(circuit.outputs, result)}.")],
        answer=Answer("integer_list", list(result)),
        fitting=[circuit.results(circuit.given)],
    )


@logic_circuit(levels=[*map(str, _FOR_INPUT)], families=["logical_composition", "topology"])
def satisfying_input(rng: Draw, params: Params) -> Problem:
    """Find the only input that makes a circuit give the outputs shown."""
    size = rng.by_level(*_FOR_INPUT)
    row = rng.below(2**size.inputs)
    netlist = Netlist.drawn(
        rng, size, lambda own: own.singles_out(row) and sum(map(own.singles_out, own.rows)) > 1
    )
    row = rng.vary(row, [*filter(netlist.singles_out, netlist.rows)])
    wanted = next(result for result, rows in netlist.rows_by_result().items() if rows == [row])
    circuit, bits = netlist.circuit(wanted=wanted), size.bits(row)
    trials = {trial: circuit.results(trial) for trial in product((0, 1), repeat=size.inputs)}
    return _problem(
        circuit,
        circuit.plan.outputs,
        [
            *_narrowed(circuit, trials),
            Step(f"Check {_named(circuit.inputs, bits)}."),
            *_traced(circuit, bits),
        ],
        answer=Answer("integer_list", list(bits)),
        fitting=[
            list(trial) for trial, result in trials.items() if tuple(result) == circuit.wanted
        ],
    )


@logic_circuit(
    params={"count": Number("How many gates output 1.", 1, 5)},
    levels=[*map(str, _FOR_COUNT)],
    families=["counting", "logical_composition", "topology"],
)
def high_gate_count(rng: Draw, params: Params) -> Problem:
    """Count the gates whose output is 1."""
    size = rng.by_level(*_FOR_COUNT)
    among = range(1, min(7, size.gates) + 1)
    count = params.get("count", rng.choice(among))
    netlist = Netlist.drawn(
        rng,
        size,
        lambda own: count in (found := {*own.high_counts()} & {*among}) and len(found) > 1,
    )
    counts = netlist.high_counts()
    count = rng.vary(count, [other for other in among if other in counts])
    circuit = netlist.circuit(
        size.bits(rng.choice([r for r in netlist.rows if counts[r] == count]))
    )
    signals = circuit.signals(circuit.given)
    high = [index for index in range(size.gates) if signals[index]]
    end = Step(
        f"That makes {count} of the {size.gates} gates with output 1.", *map(circuit.gate, high)
    )
    return _problem(
        circuit,
        high,
        [*_traced(circuit, circuit.given), end],
        answer=Answer("integer", count),
        fitting=[len(high)],
    )


@matching(params={"notation": NOTATION}, families=["logical_composition", "topology", "matching"])
def matching_expression(rng: Draw, params: Params) -> Problem:
    """Pick the Boolean expression that a circuit computes."""
    return match_expression(rng, params, partial(_subject, rng))


@matching(families=["logical_composition", "topology", "matching"])
def matching_table(rng: Draw, params: Params) -> Problem:
    """Pick the truth table of a circuit."""
    keys = {"inputs": "two"} if rng.level == 1 else {}  # longer functions need all three
    return match_table(rng, rng.by_level(*LEVELS), partial(_subject, rng), prompt_keys=keys)


def _subject(rng: Draw, function: int) -> Subject:
    # Drawn afresh, so the right option may be equivalent to the circuit without mirroring it.
    expression = expression_for(function, rng.fork("circuit"))
    circuit = LogicCircuit.of(expression)
    rows = (dict(zip("ABC", row, strict=True)) for row in product((0, 1), repeat=3))
    values = [circuit.results([row[name] for name in circuit.inputs])[0] for row in rows]
    reading = [
        Step(f"The gates compute P = {NOTATIONS['words'].write(expression)}.", circuit.gate()),
        Step(f"That is 1 {true_rows(values)}.", circuit.port("P")),
    ]
    return Subject(circuit, values, reading, _EVIDENCE, _RENDER_MAP, _facts(circuit))


def _problem(
    circuit: LogicCircuit, marked: Sequence[int], solution: list[Step], **fields: Any
) -> Problem:
    return Problem(
        figure=circuit,
        annotation=SetOf(BoxOf, map(circuit.gate, marked)),
        evidence=_EVIDENCE,
        facts={**_facts(circuit), "given": list(circuit.given), "wanted": list(circuit.wanted)},
        render_map=_RENDER_MAP,
        solution=solution,
        **fields,
    )


def _facts(circuit: LogicCircuit) -> dict[str, Any]:
    return {
        "gates": [{"kind": gate.kind, "sources": list(gate.sources)} for gate in circuit.gates],
        "output_gates": dict(zip(circuit.outputs, circuit.plan.outputs, strict=True)),
    }


def _named(names: str, bits: Sequence[int]) -> str:
    return ", ".join(f"{name}={bit}" for name, bit in zip(names, bits, strict=True))


def _traced(circuit: LogicCircuit, bits: Sequence[int]) -> Iterator[Step]:
    """Each gate's value, a column at a time."""
    plan, signals = circuit.plan, circuit.signals(bits)

    def worked(index: int) -> str:
        gate = circuit.gates[index]
        sources = (
            f"{s}={signals[s]}" if isinstance(s, str) else str(signals[s]) for s in gate.sources
        )
        return f"{gate.kind}({', '.join(sources)}) gives {signals[index]}"

    for column in sorted(set(plan.column.values())):
        own = sorted(
            (i for i in plan.column if plan.column[i] == column), key=plan.height.__getitem__
        )
        where = f"In column {column + 1} of the gates{', from the top' * (len(own) > 1)}"
        yield Step(f"{where}: {'; '.join(map(worked, own))}.", *map(circuit.gate, own))


def _narrowed(circuit: LogicCircuit, trials: dict[tuple[int, ...], list[int]]) -> Iterator[Step]:
    """The inputs that are left as each output is met in turn, starting with the most telling."""
    left, wanted = list(trials), circuit.wanted
    order = sorted(
        range(len(wanted)), key=lambda i: sum(r[i] == wanted[i] for r in trials.values())
    )
    for i in order:
        opening = "Of those, " if i != order[0] else ""
        left = [trial for trial in left if trials[trial][i] == wanted[i]]
        codes = ", ".join("".join(map(str, trial)) for trial in left)
        text = f"{opening}{circuit.outputs[i]} is {wanted[i]} only at {circuit.inputs} = {codes}."
        yield Step(text, circuit.gate(circuit.plan.outputs[i]))
        if not left[1:]:
            return
