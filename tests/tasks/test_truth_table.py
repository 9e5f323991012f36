import ast
import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graticule
from graticule import Sight, Unreadable
from graticule.auditing.instance import reread
from graticule_catalogue.symbolic.truth_table import expression_from_rows_label
from scenegraph import Box, Group, Scene
from scenes import NOTATIONS, Expression, Rng, Table, Theme, page
from scenes.parts.table import TableCell, read_table
from scenes.symbolic.logic.expression import SET_NOTATIONS
from scenes.symbolic.logic.grammar import expression_for, functions_written_in, long_expression
from scenes.symbolic.logic.parsing import parse

TASK = "task_symbolic__truth_table__expression_from_rows_label"


def pattern_by_python(text):
    rows = (dict(zip("ABC", row, strict=True)) for row in product((0, 1), repeat=3))
    return "".join(str(eval(text.replace("!", "~"), row) & 1) for row in rows)


def test_every_function_has_short_expressions():
    for function, seed in product(range(1, 255), range(6)):
        text = str(expression_for(function, Rng(seed)))
        assert pattern_by_python(text) == f"{function:08b}"
        assert re.fullmatch(r"[ABC!&|^() ]+", text) and "!!" not in text
        assert len(re.findall("[ABC]", text)) <= 5
        for node in ast.walk(ast.parse(text.replace("!", "~"))):  # mixed operators are bracketed
            if isinstance(node, ast.BinOp):
                for side in (node.left, node.right):
                    if isinstance(side, ast.BinOp) and type(side.op) is not type(node.op):
                        assert text[side.col_offset - 1] + text[side.end_col_offset] == "()"


@pytest.mark.parametrize("literals", [6, 7, 16])
def test_a_long_expression_has_its_function_and_its_length(literals):
    for function in functions_written_in(literals):
        text = str(long_expression(function, literals, Rng(function)))
        assert pattern_by_python(text) == f"{function:08b}"
        assert len(re.findall("[ABC]", text)) == literals and "!!" not in text


def test_notations():
    a, b, c = map(Expression, "ABC")
    group = Expression("!", (Expression("|", (b, c)),))
    expression = Expression("^", (Expression("&", (Expression("!", (a,)), group)), c))
    assert {name: str(notation.write(expression)) for name, notation in NOTATIONS.items()} == {
        "logic": "(¬A ∧ ¬(B ∨ C)) ⊕ C",
        "words": "((NOT A) AND (NOT (B OR C))) XOR C",
        "code": "(!A & !(B | C)) ^ C",
        "overbar": "(A\u0305 · " + "".join(f"{char}\u0305" for char in "(B + C)") + ") ⊕ C",
        "prime": "(A′ · (B + C)′) ⊕ C",
    }


@given(st.integers(0, 2**53))
def test_exactly_one_card_matches_the_drawn_column(seed):
    item = graticule.generate(TASK, seed)
    record, trace = item.record(), item.trace()
    facts = trace["execution_trace"]["truth_table_metadata"]

    def column(name):
        cells = (item.scene[f"table/cell[row_{row}_{name}]"] for row in range(8))
        return "".join(list(cell.leaves())[-1][1].text for cell in cells)

    assert [*map(column, "ABCP")] == ["00001111", "00110011", "01010101", facts["truth_pattern"]]
    candidates = facts["candidate_expressions"]
    patterns = {label: pattern_by_python(c["expression"]) for label, c in candidates.items()}
    right = [label for label, pattern in patterns.items() if pattern == column("P")]
    assert list(candidates) == list("WXYZ") and len(set(patterns.values())) == 4
    assert record["answer_gt"] == {"type": "string", "value": right[0]}
    assert right == [label for label, c in candidates.items() if c["matches_output_column"]]
    assert record["options"] == {label: c["display"] for label, c in candidates.items()}
    assert len({pattern.count("1") for pattern in patterns.values()}) == 1
    misses = [sum(map(str.__ne__, pattern, column("P"))) for pattern in patterns.values()]
    assert 2 in misses
    assert all(
        sign.strip() in record["prompt"] for sign in NOTATIONS[facts["notation"]].signs.values()
    )
    cells = trace["render_map"]["cell_bboxes_px"]
    assert len(cells) == 36 and cells["row_0_P"][:2] == [cells["row_0_C"][2], cells["header_P"][3]]


def test_every_function_occurs_and_no_length_or_label_is_favoured():
    patterns, labels, ranks = set(), Counter(), Counter()
    for seed in range(4000):
        problem = expression_from_rows_label.problem(seed)
        patterns.add(problem.facts["truth_table_metadata"]["truth_pattern"])
        labels[problem.answer.value] += 1
        by_length = sorted(problem.options, key=lambda label: len(problem.options[label]))
        ranks[by_length.index(problem.answer.value)] += 1
    assert len(patterns) == 254
    assert all(900 < count < 1100 for count in (*labels.values(), *ranks.values()))


@given(st.integers(0, 999), st.integers(1, 254), st.sampled_from(list(NOTATIONS)))
def test_pins_are_met(seed, function, notation):
    pins = {"truth_pattern": f"{function:08b}", "notation": notation, "correct_option_letter": "y"}
    item = graticule.generate(TASK, seed, params=pins)
    facts = item.trace()["execution_trace"]["truth_table_metadata"]
    assert pattern_by_python(facts["candidate_expressions"]["Y"]["expression"]) == f"{function:08b}"
    assert facts["notation"] == notation


@pytest.mark.parametrize("pattern", ["00000000", "11111111", "0110", 1101001])
def test_bad_patterns(pattern):
    with pytest.raises(ValueError, match="truth_pattern"):
        graticule.generate(TASK, 0, params={"truth_pattern": pattern})


def test_every_notation_is_parsed_back():
    for function in range(1, 255):
        expression = expression_for(function, Rng(function))
        for notation in (*NOTATIONS.values(), *SET_NOTATIONS.values()):
            assert parse(str(notation.write(expression))) == expression


@pytest.mark.parametrize("text", ["", "A B", "A &", "A & B | C", "(A", "A) & (B", "A & D", "¬"])
def test_a_malformed_expression_is_unreadable(text):
    with pytest.raises(Unreadable):
        parse(text)


@pytest.mark.parametrize("task", [TASK, "task_symbolic__truth_table__wrong_row"])
def test_the_reread_reports_a_wrong_sign(monkeypatch, task):
    def faults():
        return [*reread(graticule.generate(task, 1, level=4, params={"notation": "overbar"}))]

    assert not faults()
    for symbol, sign in {"&": "+", "|": "⊕", "^": "·"}.items():
        monkeypatch.setitem(NOTATIONS["overbar"].signs, symbol, sign)
    assert faults()


@pytest.mark.parametrize("style", ["grid", "banded", "headed", "open"])
def test_any_table_is_reread_with_its_blanks(style):
    header, rows = ("", "Mass (kg)", "n"), (("Iron ore", "1.5", ""), ("Tin", "", "12"))
    seen = read_table(Sight.of(page(Table(header, rows), Theme(2, {"table.style": style}))))
    assert (seen.header, seen.rows) == (header, rows)


def test_cells_make_a_figure_of_ones_own():
    theme = Theme(0, {"table.style": "headed"})
    top = TableCell("Total", 120, 50, header=True).draw(theme).translate(70, 35).named("top")
    below = TableCell("42", 120, 50).draw(theme).translate(70, 85).named("below")
    scene = Scene(Group(top, below), (140, 120))
    assert scene["top"].layout_box == Box(10, 10, 130, 60)
    assert scene["below"].layout_box == Box(10, 60, 130, 110)
    assert Sight.of(scene).text == "Total 42"
    image = scene.image().convert("RGB")
    grounds = ["#{:02x}{:02x}{:02x}".format(*image.getpixel((14, y))) for y in (35, 85)]
    assert grounds == [theme.palette.accent.hex, theme.palette.surface.hex]
