"""Combinational logic circuits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes, Step
from scenes.parts.wires import Run, Wires, elbow, terminal, wire_pen
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import Expression
from scenes.symbolic.logic.gates import KEY, KINDS, LENGTH, Gate, Source, sign_text
from scenes.symbolic.logic.plan import Plan

_RAILS = 42  # px between the inputs' upright wires
_ENDS = 92  # px at each side, for a name and its terminal
_UNITS = 15, 32  # px, the least and the most for a grid unit


@dataclass(frozen=True)
class LogicCircuit:
    """Gates fed by the one-letter `inputs` and by earlier gates, which are known by their index.

    The gates that feed nothing drive the `outputs`, from the top. `given` and `wanted` are bits to
    print at the inputs and at the outputs. See `Plan` for how a gate may feed two others.
    """

    inputs: str
    gates: tuple[Gate, ...]
    outputs: str = "P"
    given: tuple[int, ...] = ()
    wanted: tuple[int, ...] = ()

    WIRES = "**/circuit/wires/lines"
    TEXTS = "**/circuit/port[*]/text"
    SIGNS = "**/circuit/gate[*]/sign", "**/circuit/key"  # only where the gates are boxes

    def __post_init__(self) -> None:
        if not self.gates:
            raise ValueError("a circuit needs at least one gate")
        for index, gate in enumerate(self.gates):
            for source in set(gate.sources) - {*self.inputs, *range(index)}:
                raise ValueError(f"gate {index} reads {source!r}: not an input or an earlier gate")
        if len({*self.inputs, *self.outputs}) != len(self.inputs + self.outputs):
            raise ValueError(f"names must differ, not {self.inputs!r} and {self.outputs!r}")
        if unused := set(self.inputs).difference(*(gate.sources for gate in self.gates)):
            raise ValueError(f"no gate reads the input {min(unused)}")
        if (ends := len(self.plan.outputs)) != len(self.outputs):
            raise ValueError(f"{self.outputs!r} must name each of the {ends} gates that feed none")
        for bits, names in ((self.given, self.inputs), (self.wanted, self.outputs)):
            if bits and (len(bits) != len(names) or not set(bits) <= {0, 1}):
                raise ValueError(f"give a 0 or a 1 for each of {names}, not {bits}")

    @staticmethod
    def of(expression: Expression) -> "LogicCircuit":
        """The circuit with a gate for each operator. A negated group is a NAND, NOR or XNOR."""
        gates: list[Gate] = []

        def build(part: Expression) -> Source:
            if not part.operands:
                return part.symbol
            negated = part.symbol == "!"
            inner = part.operands[0] if negated else part
            kind = next((k for k in KINDS if KINDS[k] == (inner.symbol, negated)), "NOT")
            operands = (inner,) if kind == "NOT" else inner.operands
            if len(operands) > (2 if inner.symbol == "^" else 3):
                operands = Expression(inner.symbol, operands[:-1]), operands[-1]
            gates.append(Gate(kind, tuple(map(build, operands))))
            return len(gates) - 1

        build(expression)
        return LogicCircuit("".join(sorted(set(expression.letters))), tuple(gates))

    @staticmethod
    def gate(index: int | str = "*") -> str:
        """The role of a gate's symbol, with its bubble."""
        return f"**/circuit/gate[{index}]"

    @staticmethod
    def port(name: str = "*") -> str:
        """The role of an input's or an output's name and terminal."""
        return f"**/circuit/port[{name}]"

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.gates)

    def signals(self, bits: Sequence[int]) -> dict[Source, int]:
        """The value of every input and gate, for a bit at each input."""
        values: dict[Source, int] = dict(zip(self.inputs, bits, strict=True))
        for index, gate in enumerate(self.gates):
            values[index] = gate.output([values[source] for source in gate.sources])
        return values

    def results(self, bits: Sequence[int]) -> list[int]:
        """The value of each output."""
        values = self.signals(bits)
        return [values[index] for index in self.plan.outputs]

    def notes(self) -> Notes:
        bits = {"given": [*self.given], "wanted": [*self.wanted]}
        return Notes(
            evidence=(Legible((self.TEXTS, *self.SIGNS)), Shown(self.gate())),
            facts={
                "gates": [{"kind": gate.kind, "sources": [*gate.sources]} for gate in self.gates],
                "output_gates": dict(zip(self.outputs, self.plan.outputs, strict=True)),
                **(bits if self.given or self.wanted else {}),
            },
            render_map={
                "gate_bboxes_px": Each(BoxOf(self.gate())),
                "port_bboxes_px": Each(BoxOf(self.port())),
            },
        )

    def draw(self, theme: Theme) -> Node:
        boxed = theme.pick("logic_circuit.design", ("shapes", "shapes", "boxes")) == "boxes"
        overhead = theme.pick("logic_circuit.inputs", ("above", "beside")) == "above"
        grid = _Grid(self, overhead, theme.compact)
        runs: list[Run] = []
        taps: dict[str, list[Point]] = {}  # where each input must reach
        gates = []
        for index, gate in enumerate(self.gates):
            x, y = grid.corner(index)
            gates.append(gate.draw(theme, grid.unit, boxed).translate(x, y).named(f"gate[{index}]"))
            pins = zip(gate.sources, gate.pins(), gate.ends(boxed)[0], strict=True)
            for (source, pin, back), line in zip(pins, self.plan.lines[index], strict=True):
                end, bend = (x + back * grid.unit, y + pin * grid.unit), x - grid.bend
                if isinstance(source, str):
                    taps.setdefault(source, []).append((bend, grid.y(line)))
                    runs.append(elbow(taps[source][-1], end, bend))
                else:
                    runs.append(elbow(grid.nose(source, boxed), end, bend))
                    runs.append(((bend, grid.y(line)),) * 2)  # a dot, if the wire forks here
        ports = self._inputs(theme, grid, taps, runs)
        for name, index, bit in zip(
            self.outputs, self.plan.outputs, self.wanted or [None] * 26, strict=False
        ):
            start = grid.nose(index, boxed)
            runs.append((start, (grid.width - _ENDS, start[1])))
            ports.append(_port(theme, name, bit, (1, 0)).translate(*runs[-1][1]))
        bridges = theme.pick("logic_circuit.bridges", (True, False))
        page, frame = theme.palette, Box(0, 0, grid.width, grid.height + 30 * boxed)
        if boxed:
            key = sign_text(theme, KEY, 14.5 if theme.compact else 13)
            gates.append(key.translate(grid.width / 2, grid.height).named("key"))
        return Group(
            Shape(Path.rect(*frame, 10), fill=page.surface, stroke=Stroke(page.rule, 1.2)),
            Wires(tuple(runs)).draw(theme, bridges=bridges).named("wires"),
            *gates,
            *ports,
            frame=frame,
        ).named("circuit")

    def _inputs(
        self, theme: Theme, grid: "_Grid", taps: dict[str, list[Point]], runs: list[Run]
    ) -> list[Node]:
        """Add an upright rail for each input to the runs, and give the ports."""
        heights = {name: [y for _, y in points] for name, points in taps.items()}
        # Beside the circuit, an input that enters lower down has its rail further left.
        order = self.inputs if grid.overhead else sorted(taps, key=lambda n: -min(heights[n]))
        ports = []
        for name, bit in zip(self.inputs, self.given or [None] * 26, strict=False):
            x, top = grid.first_rail + _RAILS * order.index(name), min(heights[name])
            start = (x, grid.y(-2) - 14) if grid.overhead else (_ENDS, top)
            runs.append((start, (x, start[1]), (x, max(heights[name]))))
            runs += (((x, tap[1]), tap) for tap in taps[name])
            side = (0, -1) if grid.overhead else (-1, 0)
            ports.append(_port(theme, name, bit, side).translate(*start))
        return ports


def formula(circuit: LogicCircuit, source: Source) -> Expression:
    """What an input or a gate computes."""
    if isinstance(source, str):
        return Expression(source)
    gate = circuit.gates[source]
    symbol, negated = KINDS[gate.kind]
    operands = tuple(formula(circuit, earlier) for earlier in gate.sources)
    plain = Expression(symbol, operands) if len(operands) > 1 else operands[0]
    return Expression("!", (plain,)) if negated else plain


def traced(circuit: LogicCircuit, bits: Sequence[int]) -> Iterator[Step]:
    """Each gate's value, a column at a time."""
    plan, signals = circuit.plan, circuit.signals(bits)

    def worked(index: int) -> str:
        gate = circuit.gates[index]
        fed = (f"{s}={signals[s]}" if isinstance(s, str) else str(signals[s]) for s in gate.sources)
        return f"{gate.kind}({', '.join(fed)}) gives {signals[index]}"

    from_top = sorted(plan.height, key=plan.height.__getitem__)
    for column in sorted(set(plan.column.values())):
        gates = [index for index in from_top if plan.column[index] == column]
        where = f"In column {column + 1} of the gates{', from the top' if gates[1:] else ''}"
        yield Step(f"{where}: {'; '.join(map(worked, gates))}.", *map(circuit.gate, gates))


class _Grid:
    """A plan in whole pixels. The panel's size follows the number of gates that are not NOT."""

    def __init__(self, circuit: LogicCircuit, overhead: bool, compact: bool) -> None:
        self._circuit, self.overhead, plan = circuit, overhead, circuit.plan
        extra = max(0, sum(gate.kind != "NOT" for gate in circuit.gates) - 4)
        self.first_rail = 52 if overhead else _ENDS + 36
        left = self.first_rail + _RAILS * (len(circuit.inputs) - 1) + 8
        head, columns = 72 if overhead else 0, max(plan.column.values()) + 1
        across, down = columns * (LENGTH + 2), plan.depth + 3
        margins = left + _ENDS + 30, head + 56
        self.width = max(860 + 24 * extra, round(margins[0] + across * _UNITS[0]))
        self.height = max((330 if compact else 420) + 44 * extra, margins[1] + down * _UNITS[0])
        room = self.width - margins[0], self.height - margins[1]
        self.unit = int(min(_UNITS[1], room[0] / across + 0.01, room[1] / down))
        self._pitch = int(room[0] / columns)
        gap = self._pitch - LENGTH * self.unit
        self.bend = round(min(gap / 2, 1.6 * self.unit))  # from a wire's corners to its gate
        self._left = left + round(min(gap, gap / 2 + 30))
        self._top = (self.height + head - plan.depth * self.unit) // 2

    def y(self, height: float) -> float:
        return self._top + height * self.unit

    def corner(self, index: int) -> Point:
        """The origin of a gate's symbol."""
        plan = self._circuit.plan
        return self._left + plan.column[index] * self._pitch, self.y(plan.height[index])

    def nose(self, index: int, boxed: bool) -> Point:
        x, y = self.corner(index)
        return x + self._circuit.gates[index].ends(boxed)[1] * self.unit, y


def _port(theme: Theme, name: str, bit: int | None, side: Point) -> Node:
    """A terminal at the origin, or a box with its bit, and the name to one side."""
    reach = 24 if bit is None else 34
    texts = [theme.text(name, 20, bold=True).translate(side[0] * reach, side[1] * reach)]
    # At an output a ring would look like a gate's bubble.
    arrow = Shape(Path.polygon([(5, 0), (-10, -6), (-10, 6)]), fill=theme.palette.ink)
    mark = arrow if side == (1, 0) else terminal(theme)
    if bit is not None:
        size, height = (28, 18) if theme.compact else (26, 15)
        box = Path.rect(-size / 2, -size / 2, size, size, 3)
        mark = Shape(box, fill=theme.palette.tint, stroke=wire_pen(theme))
        texts.append(theme.text(str(bit), height, bold=True))
    return Group(mark, Group(*texts).named("text")).named(f"port[{name}]")
