"""Circuits, maps, Venn diagrams and equations, read back from what is drawn."""

import re
from itertools import combinations, product

import numpy as np
import pytest
import shapely

import graticule
from graticule.auditing.instance import reread
from graticule_catalogue.symbolic import life_grid, logic_circuit, truth_table, venn_diagram
from scenegraph import Text
from scenes import Expression, Rng, Theme, page
from scenes.parts.wires import Wires
from scenes.symbolic.logic import (
    DefinedTable,
    Gate,
    KarnaughMap,
    LogicCircuit,
    TruthTable,
    VennDiagram,
    karnaugh,
    venn,
)
from scenes.symbolic.logic.grammar import expression_for
from scenes.symbolic.logic.tables import read_truth_table

ROWS = list(product((0, 1), repeat=3))


def texts(placement):
    return [node.text for _, node in placement.leaves() if isinstance(node, Text)]


def by_python(text, row):
    for sign, own in zip("!∩∪△", "~&|^", strict=True):
        text = text.replace(sign, own)
    text = text.replace("′", ".__invert__()")
    return eval(text, dict(zip("ABC", row, strict=True))) & 1


def gate_rule(gate):
    """What a symbol computes, judged by its sign or its outline, and by its bubble."""
    shapes = [leaf.shape("path") for leaf, node in gate.leaves() if not isinstance(node, Text)]
    body, bubble = shapes[0], len(shapes) > 1 and shapes[-1].area > 0
    filled = body.area / body.envelope.area
    concave = body.area < 0.97 * body.convex_hull.area
    shape = "=1" if len(shapes) - bubble == 2 else "≥1" if concave else "1" if filled < 0.6 else "&"
    rule = {"&": all, "≥1": any, "=1": lambda bits: sum(bits) == 1, "1": all}[
        (texts(gate) or [shape])[0]
    ]
    return lambda bits: int(rule(bits) != bubble)


def drawn_circuit(scene):
    """From input bits to the gates' and outputs' values. Only ends and dots join wires."""
    wires = scene[LogicCircuit.WIRES]
    pieces = [shapely.LineString(wires.affine.map(line)) for line in wires.node.path.flattened(1)]
    ends = [shapely.multipoints([piece.coords[0], piece.coords[-1]]) for piece in pieces]
    dots = shapely.multipoints(
        [d.affine((0, 0)) for d, _ in scene["**/wires/dots"].leaves()] or [(0, 0)]
    )
    net = list(range(len(pieces)))
    for i, j in shapely.STRtree(pieces).query(pieces, "intersects").T:
        met = pieces[i] & pieces[j]
        if i < j and (met.intersects(dots) or met.intersects(ends[i] & ends[j])):
            net = [net[i] if own == net[j] else own for own in net]
        elif i < j:  # a clean crossing, well away from any corner
            assert met.distance(ends[i] | ends[j]) > 5 and met.length == 0
    for dot in dots.geoms:
        assert dot.x == 0 or sum(piece.intersects(dot) for piece in pieces) > 1

    def nets_at(box, right=None):
        """The nets that end in a box, or in its left or right half."""
        x0, y0, x1, y1 = box
        x0, x1 = {None: (x0, x1), False: (x0, (x0 + x1) / 2), True: ((x0 + x1) / 2, x1)}[right]
        return [net[i] for i, own in enumerate(ends) if own.intersects(shapely.box(x0, y0, x1, y1))]

    gates = sorted(scene.select(LogicCircuit.gate()), key=lambda gate: gate.bbox.x1)
    for gate in gates:  # only its own wires come near it
        near = sum(piece.intersects(shapely.box(*gate.bbox.grown(3))) for piece in pieces)
        assert near == len(nets_at(gate.bbox))
    assert not any(a.bbox.intersection(b.bbox) for a, b in combinations(gates, 2))
    wiring = [(gate_rule(g), nets_at(g.bbox, False), *set(nets_at(g.bbox, True))) for g in gates]
    ports = {texts(port)[0]: nets_at(port.bbox)[0] for port in scene.select(LogicCircuit.port())}

    def run(bits):
        values = {ports[name]: bit for name, bit in bits.items() if name in ports}
        for rule, sources, own in wiring:
            assert own not in values
            values[own] = rule([values[source] for source in sources])
        outputs = [values[ports[name]] for name in "PQRST" if name in ports]
        return [values[own] for *_, own in wiring], outputs

    return run


def printed_bits(scene):
    ports = sorted(map(texts, scene.select(LogicCircuit.port())))
    return {own[0]: int(own[1]) for own in ports if own[1:]}


@pytest.mark.parametrize("level", range(1, 11))
def test_circuit_answers_follow_from_the_drawn_wires_and_symbols(level):
    def drawn(task, seed):
        problem = task.problem(seed, level)
        scene = page(problem.figure, Theme(seed))
        return problem.answer.value, drawn_circuit(scene), printed_bits(scene)

    answer, run, given = drawn(logic_circuit.output, level)
    assert run(given)[1] == answer
    answer, run, given = drawn(logic_circuit.high_gate_count, 10 + level)
    assert sum(run(given)[0]) == answer
    answer, run, wanted = drawn(logic_circuit.satisfying_input, 20 + level)
    trials = (dict(zip("ABCDEF", row, strict=False)) for row in product((0, 1), repeat=len(answer)))
    assert [[*own.values()] for own in trials if run(own)[1] == [*wanted.values()]] == [answer]


def test_an_expression_and_its_circuit_agree():
    for function in set(range(1, 255)) - {0b00001111, 0b00110011, 0b01010101}:
        circuit = LogicCircuit.of(expression_for(function, Rng(function)))
        rows = ([row["ABC".index(name)] for name in circuit.inputs] for row in ROWS)
        assert "".join(str(*circuit.results(row)) for row in rows) == f"{function:08b}"


@pytest.mark.parametrize("sides", ["A BC", "C AB", "AB C", "BC A"])
@pytest.mark.parametrize("design", ["codes", "literals", "brackets"])
def test_a_map_is_in_gray_order_and_its_labels_name_each_cell(sides, design):
    pins = {"karnaugh_map.sides": sides, "karnaugh_map.design": design}
    scene = page(KarnaughMap(0b01110010), Theme(1, pins))
    labels = [(node.text, leaf.affine((0, 0))) for leaf, node in scene[KarnaughMap.LABELS].leaves()]
    cells = {cell.address[-4:-1]: cell for cell in scene.select(KarnaughMap.cell())}
    for key, cell in cells.items():
        (x, y), size = cell.layout_box.center, cell.layout_box.width
        assert texts(cell) == ["01110010"[int(key, 2)]]
        near = [
            k
            for k, own in cells.items()
            if shapely.distance(*shapely.points([(x, y), own.layout_box.center])) == size
        ]
        assert near and all((int(key, 2) ^ int(k, 2)).bit_count() == 1 for k in near)
        bits = dict(zip("ABC", key, strict=True))
        for axis, names in zip((1, 0), sides.split(), strict=True):
            level = [text for text, at in labels if abs(at[axis] - (x, y)[axis]) <= size / 2]
            if design == "codes":
                assert "".join(bits[name] for name in names) in level
            elif design == "literals":
                assert " ".join(n + "\u0305" * (bits[n] == "0") for n in names) in level
            else:
                assert all((f"{name} = 1" in level) == (bits[name] == "1") for name in names)


def discs(scene):
    return [scene[VennDiagram.circle(name)].shape("path") for name in "ABC"]


def region_at(circles, point):
    return tuple(int(shapely.contains_xy(circle, *point)) for circle in circles)


@pytest.mark.parametrize("seed", range(10))
def test_venn_counts_and_shading_lie_in_the_right_circles(seed):
    problem = venn_diagram.set_count.problem(seed, seed + 1)
    scene = page(problem.figure, Theme(seed))
    circles = discs(scene)
    entries = {
        region_at(circles, own.bbox.center): own for own in scene.select(VennDiagram.entry())
    }
    counts = {region: texts(own)[0] for region, own in entries.items()}
    x = int("0" + scene["**/label[universe]/text"].node.text[7:]) - sum(
        int(c) for c in counts.values() if c != "x"
    )
    inside = (counts[row] for row in ROWS if by_python(str(problem.prompt_fields["subset"]), row))
    assert sum(x if count == "x" else int(count) for count in inside) == problem.answer.value
    for name in "ABC":
        label = shapely.Point(scene[f"**/label[{name}]"].bbox.center)
        assert "ABC"[shapely.distance(circles, label).argmin()] == name

    function = (37 * seed + 23) % 256
    scene = page(VennDiagram(function), Theme(seed))
    grid = product(range(60, 700, 53), range(60, 540, 53))
    shading, circles = scene[VennDiagram.SHADING].shape(), discs(scene)
    rim = shapely.union_all([circle.boundary for circle in circles])
    for point in (point for point in grid if rim.distance(shapely.Point(point)) > 2):
        bit = f"{function:08b}"[ROWS.index(region_at(circles, point))]
        assert shading.contains(shapely.Point(point)) == (bit == "1")


@pytest.mark.parametrize("level", range(1, 11))
def test_table_answers_follow_from_the_printed_equation_and_rows(level):
    def read(task):
        problem = task.problem(level, level, {"notation": "code"})
        scene = page(problem.figure, Theme(level))
        equation = " ".join(texts(scene[DefinedTable.EQUATION])).removeprefix("P = ")
        cells = [text for cell in scene.select(TruthTable.cell("row_*")) for text in texts(cell)]
        true = [by_python(equation, map(int, cells[i : i + 3])) for i in range(0, 32, 4)]
        return problem.answer.value, true, cells[3::4]

    answer, true, _ = read(truth_table.satisfying_row_count)
    assert answer == sum(true)
    for task in (truth_table.output_pattern, truth_table.missing_cells):
        answer, true, shown = read(task)
        assert [answer.pop(0) if own == "?" else int(own) for own in shown] == true and not answer
    answer, true, shown = read(truth_table.wrong_row)
    assert [i + 1 for i in range(8) if int(shown[i]) != true[i]] == [answer]


@pytest.mark.parametrize("level", range(1, 11))
def test_a_prompt_explains_only_what_is_there(level):
    for seed in range(6):
        fields = venn_diagram.set_count.problem(seed, level).prompt_fields
        assert all((sign in fields["signs"]) == (sign in str(fields["subset"])) for sign in "∩∪△′")
        problem = logic_circuit.matching_table.problem(seed, level)
        assert ("inputs" in problem.prompt_keys) == (len(problem.figure.figure.inputs) == 2)


def test_a_table_is_read_by_its_headings_in_any_order():
    table = TruthTable(0b00001000, order=(4, 0, 1, 2, 3, 5, 6, 7), inputs="CAB")
    scene = page(table, Theme(0))
    assert [texts(cell)[0] for cell in scene.select(table.cell("row_0_*"))] == [*"0101"]
    assert read_truth_table(graticule.Sight.of(scene)) == table


def test_a_count_that_only_small_circuits_give_is_met_or_refused():
    task = logic_circuit.high_gate_count
    for problem in (task.problem(seed, None, {"count": 1}) for seed in range(8)):
        assert problem.answer.value == 1 and problem.level <= 5
    with pytest.raises(ValueError, match="count=1 conflicts with level 10"):
        task.problem(0, 10, {"count": 1})


def board_of(rows):
    return np.array([[*map(int, row)] for row in rows.split("/")])


def around(board):
    """Each cell's live neighbours, on a board that wraps round."""
    return sum(np.roll(board, way, (0, 1)) for way in product((-1, 0, 1), repeat=2)) - board


@pytest.mark.parametrize(("level", "steps"), [(6, 1), (7, 1), (8, 2), (9, 2), (10, 3)])
def test_life_is_followed_over_several_steps_and_counted_round_several_cells(level, steps):
    problem = life_grid.next_state.problem(level, level)
    board, cards = board_of(problem.facts["board"]), problem.facts["options"]
    for _ in range(steps):
        board = ((around(board) == 3) | (around(board) * board == 2)).astype(int)
    assert [k for k in cards if (board_of(cards[k]) == board).all()] == [problem.answer.value]

    problem = life_grid.neighbour_count.problem(level, level)
    counts = around(board_of(problem.facts["board"]))
    named = re.findall(r"([A-Z])(\d+)", str(problem.prompt_fields["cell"]))
    total = sum(counts[int(row) - 1, ord(column) - ord("A")] for column, row in named)
    assert len(named) > 1 and total == problem.answer.value


AND = Gate("AND", ("A", "B"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Gate("MAYBE", ("A",)), "a gate is one of"),
        (lambda: Gate("XOR", ("A", "B", "C")), "XOR takes 2"),
        (lambda: LogicCircuit("AB", (Gate("OR", ("A", 0)),)), "not an input or an earlier gate"),
        (lambda: LogicCircuit("ABC", (AND,)), "no gate reads the input C"),
        (lambda: LogicCircuit("AB", (AND, AND)), "each of the 2 gates"),
        (lambda: LogicCircuit("AB", (AND,), given=(1,)), "a 0 or a 1 for each of AB"),
        (lambda: LogicCircuit("AB", (AND, Gate("OR", (0, 0)))), "cannot be wired"),
        (lambda: LogicCircuit.of(Expression("A")), "at least one gate"),
        (lambda: KarnaughMap(256), "0 to 255"),
        (lambda: TruthTable(1, order=(0, 1)), "each row from 0 to 7"),
        (lambda: VennDiagram(entries=("1",)), "eight entries"),
    ],
)
def test_bad_figures_are_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def drawn_as_and(gate, *style, draw=Gate.draw):
    return draw(Gate("AND", gate.sources) if gate.sources[1:] else gate, *style)


@pytest.mark.parametrize(
    ("task", "owner", "name", "fault"),
    [
        ("karnaugh_map__matching_table", karnaugh, "value_at", lambda function, row: row % 2),
        ("karnaugh_map__matching_table", karnaugh, "_GRAY", {1: "01", 2: ["00", "01", "10", "11"]}),
        ("venn_diagram__shaded_expression", venn, "true_rows", lambda function: [0]),
        ("venn_diagram__set_count", venn, "_ASIDE", {a: a + 180 for a in range(0, 360, 30)}),
        ("logic_circuit__output", Wires, "junctions", lambda wires: []),
        ("logic_circuit__output", Gate, "draw", drawn_as_and),
    ],
)
def test_the_reread_reports_a_fault_in_the_drawing(monkeypatch, task, owner, name, fault):
    def faults():
        return [*reread(graticule.generate(f"task_symbolic__{task}", 3, level=4))]

    assert not faults()
    monkeypatch.setattr(owner, name, fault)
    assert faults()
