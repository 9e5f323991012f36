"""Random circuits in which every input is used and no gate is idle."""

from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple

from scenes.meaning.words import plural
from scenes.style.rng import Rng
from scenes.symbolic.logic.circuit import LogicCircuit
from scenes.symbolic.logic.expression import OPERATORS
from scenes.symbolic.logic.gates import KINDS, Gate, Source

BASIC = ("AND", "OR")
NEGATED = (*BASIC, "NAND", "NOR")
EVERY = (*NEGATED, "XOR", "XNOR")
_INPUTS, _OUTPUTS = "ABCDEF", "PQRST"


class Size(NamedTuple):
    inputs: int
    outputs: int
    gates: int
    kinds: tuple[str, ...] = EVERY  # besides NOT
    mixed: bool = False  # the inputs are first used in any order, so a letter hints at no depth

    def __str__(self) -> str:
        kinds = "any kind" if self.kinds == EVERY else f"the kinds {', '.join(self.kinds)} and NOT"
        outputs = plural(self.outputs, "output")
        return f"{self.gates} gates of {kinds}, with {self.inputs} inputs and {outputs}."

    def bits(self, row: int) -> tuple[int, ...]:
        """The inputs' values in a row of the truth table."""
        return tuple(map(int, f"{row:0{self.inputs}b}"))


class _IdleError(Exception):
    """Whatever its kind, a gate would be constant or would only repeat another signal."""


class Netlist:
    """A circuit in the making. A signal's function has the bit `1 << row` set where it is 1."""

    def __init__(self, rng: Rng, size: Size) -> None:
        self._rng, self._size, self.rows = rng, size, range(2**size.inputs)
        names = _INPUTS[: size.inputs]
        self._always: int = 2 ** len(self.rows) - 1
        self._functions: dict[Source, int] = dict(_inputs(size.inputs))
        self._idle = {0, self._always, *self._functions.values()}  # no gate need compute these
        self._unused = rng.shuffled(names) if size.mixed else list(names)
        self._spare: int | None = None  # a gate that the next one may read too
        self._gates: list[tuple[str, tuple[Source, ...]]] = []
        shares = ((size.gates + i) // size.outputs for i in range(size.outputs))
        self._outputs = [self._grow(share, inner=False) for share in rng.shuffled(shares)]
        if self._unused:
            raise _IdleError

    @staticmethod
    def drawn(rng: Rng, size: Size, suits: Callable[["Netlist"], bool]) -> "Netlist":
        """The first random netlist that suits. Some of its size must."""
        while True:
            try:
                netlist = Netlist(rng, size)
            except _IdleError:
                continue
            if suits(netlist):
                return netlist

    def rows_by_result(self) -> dict[tuple[int, ...], list[int]]:
        """The rows that give each combination of outputs that occurs."""
        columns = [[self._functions[i] >> row & 1 for row in self.rows] for i in self._outputs]
        found: dict[tuple[int, ...], list[int]] = {}
        for row, result in enumerate(zip(*columns, strict=True)):
            found.setdefault(result, []).append(row)
        return found

    def singles_out(self, row: int) -> bool:
        """Whether no other row gives the same outputs."""
        alike = self._always
        for function in map(self._functions.__getitem__, self._outputs):
            alike &= function if function >> row & 1 else ~function
        return alike == 1 << row

    def sensitive(self, row: int) -> int:
        """Those of a row's bits that each change the first output if flipped alone."""
        function, places = self._functions[self._outputs[0]], range(self._size.inputs)
        return sum(1 << i for i in places if (function >> row ^ function >> (row ^ 1 << i)) & 1)

    def high_counts(self) -> list[int]:
        """How many gates give 1, in each row."""
        functions = [self._functions[i] for i in range(len(self._gates))]
        return [sum([function >> row & 1 for function in functions]) for row in self.rows]

    def circuit(self, given: tuple[int, ...] = (), wanted: tuple[int, ...] = ()) -> LogicCircuit:
        inputs, outputs = _INPUTS[: self._size.inputs], _OUTPUTS[: self._size.outputs]
        gates = tuple(Gate(*gate) for gate in self._gates)
        return LogicCircuit(inputs, gates, outputs, given, wanted)

    def _input(self, *others: Source) -> str:
        self._spare = None
        if self._unused:
            return self._unused.pop(0)
        return self._rng.choice([n for n in _INPUTS[: self._size.inputs] if n not in others])

    def _grow(self, count: int, *, inner: bool = True) -> int:
        """Add so many gates, of which the last is fed by all the rest."""
        rng, sources = self._rng, list[Source]()
        roll = rng.below(6) if count == 1 else 5
        if inner and roll < 2:
            return self._add(("NOT",), [self._input()])
        upper = min(count - 1, max(0, (count - 2 + rng.below(3)) // 2))
        if self._spare is not None and not upper:
            sources.append(self._spare)
            self._spare = None
        else:
            sources.append(self._grow(upper) if upper else self._input())
            if roll == 2 and self._size.inputs > 2:
                sources.append(self._input(*sources))
        lower = count - 1 - upper
        last = self._grow(lower) if lower else self._input(*sources)
        if isinstance(last, int) and self._gates[last][0] != "NOT":
            self._spare = last
        kinds = tuple(k for k in self._size.kinds if len(sources) == 1 or k in NEGATED)
        return self._add(kinds, [*sources, last])

    def _add(self, kinds: tuple[str, ...], sources: list[Source]) -> int:
        operands, always = [self._functions[source] for source in sources], self._always
        plain = {symbol: reduce(operator, operands) for symbol, operator in OPERATORS.items()}
        useful = [
            kind for kind in kinds if kind == "NOT" or plain[KINDS[kind][0]] not in self._idle
        ]
        if not useful:
            raise _IdleError
        kind, index = self._rng.choice(useful), len(self._gates)
        symbol, negated = KINDS[kind]
        self._functions[index] = plain[symbol] ^ always * negated
        self._idle |= {plain[symbol], plain[symbol] ^ always}
        self._gates.append((kind, tuple(sources)))
        return index


@cache
def _inputs(count: int) -> dict[Source, int]:
    return {
        name: sum((row >> (count - 1 - i) & 1) << row for row in range(2**count))
        for i, name in enumerate(_INPUTS[:count])
    }
