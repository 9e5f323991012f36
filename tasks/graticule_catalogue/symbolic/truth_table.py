"""Questions about truth tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from graticule import (
    Answer,
    Bits,
    Cards,
    CenterOf,
    Choice,
    Draw,
    Found,
    NoAnswer,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Step,
    asking,
    pick_one,
)
from graticule_catalogue.symbolic import matching
from scenes import NOTATIONS, DefinedTable, Expression, TruthTable
from scenes.symbolic.logic.confusable import Closeness
from scenes.symbolic.logic.expression import ROWS, true_in, true_rows
from scenes.symbolic.logic.grammar import Family, functions_with
from scenes.symbolic.logic.parsing import read_expression
from scenes.symbolic.logic.tables import evaluated, read_defined_table, read_truth_table

LEVELS = (*map(Closeness, (range(2, 3), range(1, 4), range(3, 5))), *matching.LEVELS[3:])


def _completed(rng: Draw, level: Closeness) -> Posed:
    pinned = int(rng.pins["truth_pattern"], 2) if "truth_pattern" in rng.pins else None
    options = pick_one(
        rng,
        matching.expressions_for(rng, level, pinned),
        matching.LABELS,
        label=rng.pins.get("correct_option_letter"),
        where=lambda expression: pinned in (None, expression.function),
    )
    notation = rng.pinned("notation", rng.choice([*NOTATIONS]))
    function, patterns = options.correct.function, matching.patterns(options)
    candidates = {
        label: {
            "expression": str(expression),
            "display": str(NOTATIONS[notation].write(expression)),
            "truth_pattern": patterns[label],
            "matches_output_column": label == options.label,
        }
        for label, expression in options.values.items()
    }
    metadata = {
        "truth_pattern": patterns[options.label],
        "notation": notation,
        "candidate_expressions": candidates,
    }
    fitting = (n for n, row in enumerate(LEVELS, 1) if function in functions_with(row.literals))
    return Posed(
        TruthTable(function),
        options=options,
        show=NOTATIONS[notation].fold if level.length else NOTATIONS[notation].write,
        facts={"truth_table_metadata": metadata, "option_patterns": patterns},
        prompt_keys={"notation": notation},
        level=rng.known_level or next(fitting),
    )


truth_table = SceneKind("symbolic", "truth_table", incidental=["notation"], version=2)
completed = truth_table.but(
    sample=_completed,
    reread=read_truth_table,
    read_card=read_expression,
    prompts="symbolic_truth_table_v1.toml",
    params={
        "truth_pattern": Bits("Column P, from top to bottom.", 8),
        "notation": Choice("How the operators are printed.", tuple(NOTATIONS)),
        "correct_option_letter": Choice("The label of the right option.", tuple(matching.LABELS)),
    },
    levels=LEVELS,
    usual=Closeness(),
    shortcuts=matching.SHORTCUTS,
)


@completed.task(families=["logical_composition", "formula_evaluation", "matching"])
def expression_from_rows_label(table: TruthTable, cards: Cards[Expression]) -> Found:
    """Pick the Boolean expression that produces the table's output column."""

    def clash(row: int, value: int) -> Step:
        return Step(matching.wrong_value(row, value).text, table.cell(f"row_{row}_*"))

    found = matching.same_function(table.function, cards, clash, "with P in all eight rows")
    return replace(found, answer=Answer("string", found.answer.value))


FAMILIES = (
    Family(range(2, 4), clutter=1),
    Family(range(3, 4)),
    Family(range(2, 3), more=2),
    Family(range(3, 4), more=2),
    Family(range(3, 4), more=3),
    *(Family(range(3, 6), length=length) for length in (8, 10, 12, 14, 16)),
)
WITH_EQUATION = [
    "The picture shows an equation for P and a truth table with inputs A, B and C, where 1 is true "
    "and 0 is false.",
    "An equation defines P from A, B and C, and the table has a row for every combination of them "
    "(1 is true, 0 is false).",
    "The picture gives a Boolean expression for P and its truth table. True is written 1 and false "
    "is written 0.",
]
NOTATION = {"notation": matching.NOTATION}
defined = truth_table.but(
    reread=read_defined_table,
    prompts={"scene": {"with_equation": WITH_EQUATION}, **matching.SIGNS},
    params=NOTATION,
    levels=FAMILIES,
    families=["logical_composition", "formula_evaluation"],
    version=2,
)
# Where the answer is a list by rows, the levels from 5 also test reading their order.
listing = defined.but(levels=(*FAMILIES[:4], *(replace(f, shuffled=True) for f in FAMILIES[4:])))
Exercise = tuple[Expression, TruthTable]
TRUE_MARKS = "the middle of the question mark in each row where P is 1"


def _with_equation(exercise: Callable[[Draw, Family], Exercise], rng: Draw, level: Family) -> Posed:
    """A table that hides nothing has row numbers."""
    order = tuple(rng.shuffled(ROWS)) if level.shuffled else ROWS
    name = rng.pinned("notation", rng.choice([*NOTATIONS]))
    expression, table = exercise(rng, level)
    hidden = tuple(row for row in order if row in table.hidden)
    shown = TruthTable(table.function & ~true_in(hidden), order=order, hidden=hidden)
    figure = DefinedTable(expression, shown, NOTATIONS[name], numbered=not hidden)
    # A twin has another expression and the same prompt, so every operator is explained.
    wording = matching.explained(figure.notation, "!&|^", scene="with_equation")
    return Posed(figure, facts={"notation": name}, **wording)


def _by_count(rng: Draw, family: Family) -> Exercise:
    count = rng.vary(rng.pinned("count", rng.integer(1, 7)), range(1, 8))
    function = rng.choice([f for f in family.functions if f.bit_count() == count])
    return family.expression(function, rng), TruthTable(function, hidden=ROWS)


HOW_MANY = asking(
    "In how many of the eight rows is P equal to 1?",
    "Work out column P. How many of its cells hold a 1?",
    "How many rows of the table make the expression true?",
    answer=["that number of rows", "the count, as an integer"],
    annotation=TRUE_MARKS,
    example=range(1, 8),
)


@defined.task(
    HOW_MANY,
    sample=partial(_with_equation, _by_count),
    params={**NOTATION, "count": Number("How many rows are true.", 1, 7)},
    families=["counting", *defined.families],
)
def satisfying_row_count(sheet: DefinedTable) -> Found:
    """Count the rows in which an expression is true."""
    true = true_rows(sheet.expression.function, sheet.table.order)
    steps = [*evaluated(sheet, ROWS), Step(f"P is 1 in {len(true)} of the eight rows.")]
    marks = SetOf(CenterOf, map(sheet.table.result, true))
    return Found(Answer("integer", len(true)), marks, steps)


def _filled(sheet: DefinedTable, marked: Sequence[int]) -> Found:
    """What each question mark stands for."""
    bits = [*map(sheet.expression.at, sheet.table.hidden)]
    last = Step(f"From the top, that gives {', '.join(map(str, bits))}.")
    marks = SetOf(CenterOf, map(sheet.table.result, marked))
    return Found(Answer("integer_list", bits), marks, [*evaluated(sheet, sheet.table.hidden), last])


def _blank(rng: Draw, family: Family) -> Exercise:
    function = rng.decide(family.functions)
    return family.expression(function, rng), TruthTable(function, hidden=ROWS)


WHOLE_COLUMN = asking(
    "What are the eight values of column P, from the top row to the bottom one?",
    "Complete column P, taking the rows in the order shown.",
    "Work out P for each row of the table, from top to bottom.",
    answer=[
        "a list of the eight values, each 0 or 1, from the top",
        "the column as a list of 0s and 1s, top row first",
    ],
    annotation=TRUE_MARKS,
    example=[[0, 1, 1, 0, 1, 0, 0, 0], [1, 0, 0, 1, 1, 1, 0, 1], [1, 1, 0, 0, 0, 1, 0, 1]],
)


@listing.task(WHOLE_COLUMN, sample=partial(_with_equation, _blank))
def output_pattern(sheet: DefinedTable) -> Found:
    """Work out the whole output column of an expression."""
    return _filled(sheet, true_rows(sheet.expression.function, sheet.table.order))


def _with_gaps(rng: Draw, family: Family) -> Exercise:
    hidden, functions = rng.sample(ROWS, rng.pinned("missing", 3)), family.functions
    mask, rest = true_in(hidden), rng.choice(functions)
    bits = rng.decide(sorted({function & mask for function in functions}))
    # The other cells are drawn apart from the answer, and changed as little as the family allows.
    misses = {f: ((f ^ rest) & ~mask).bit_count() for f in functions if f & mask == bits}
    least = min(misses.values())
    function = rng.choice([f for f in misses if misses[f] == least])
    return family.expression(function, rng), TruthTable(function, hidden=tuple(hidden))


GAPS = asking(
    "Which value belongs in each cell with a question mark, from top to bottom?",
    "Fill in the cells marked with a question mark, from top to bottom.",
    "Question marks hide part of column P. What does each stand for, from the top down?",
    answer=[
        "a list of the missing values, each 0 or 1, from the top",
        "a list with a 0 or a 1 for each question mark, from top to bottom",
    ],
    annotation="the middle of each question mark",
    example=[[0, 1, 1], [1, 0, 0], [1, 0, 1], [0, 1, 0]],
)


@listing.task(
    GAPS,
    sample=partial(_with_equation, _with_gaps),
    params={**NOTATION, "missing": Number("How many cells; usually 3.", 1, 3)},
)
def missing_cells(sheet: DefinedTable) -> Found:
    """Fill in the cells that are missing from an expression's table."""
    return _filled(sheet, sheet.table.hidden)


def _with_mistake(rng: Draw, family: Family) -> Exercise:
    expression = family.expression(rng.choice(family.functions), rng)
    number = rng.vary(rng.pinned("row", rng.integer(1, 8)), range(1, 9))
    return expression, TruthTable(expression.function ^ true_in([number - 1]))


MISTAKE = asking(
    "The value of P is wrong in exactly one of the numbered rows. Which one?",
    "Exactly one entry of column P disagrees with the equation. What is the number of its row?",
    "The table has one mistake in column P. Find the number, 1 to 8, of the row that holds it.",
    answer=["that row's number", "the number printed beside that row"],
    annotation="the middle of the wrong digit in column P",
    example=range(1, 9),
)


@defined.task(
    MISTAKE,
    sample=partial(_with_equation, _with_mistake),
    params={**NOTATION, "row": Number("The wrong row, from the top.", 1, 8)},
    families=["comparison", *defined.families],
)
def wrong_row(sheet: DefinedTable) -> Found:
    """Find the one row whose output disagrees with the expression."""
    table = sheet.table
    if len(wrong := true_rows(table.function ^ sheet.expression.function)) != 1:
        raise NoAnswer(f"one row must be wrong, and {len(wrong)} are")
    number, entry = table.order.index(wrong[0]) + 1, table.entry(wrong[0])
    last = Step(f"The table shows {entry} there, in row {number}: the first that disagrees.")
    steps = [*evaluated(sheet, table.order[:number]), last]
    return Found(Answer("integer", number), CenterOf(table.result(wrong[0])), steps)
