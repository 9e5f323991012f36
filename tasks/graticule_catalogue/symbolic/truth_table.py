"""Questions about truth tables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from graticule import (
    Answer,
    Bits,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Each,
    FrameOf,
    Legible,
    Number,
    Options,
    Params,
    Problem,
    SetOf,
    Shortcut,
    Step,
    pick_one,
    task,
)
from graticule_catalogue.symbolic.grammar import Family, expression_for, functions_with
from graticule_catalogue.symbolic.matching import (
    NOTATION,
    Closeness,
    confusable_functions,
    explained,
    inputs_of,
)
from scenes import NOTATIONS, Expression, OptionCards, Sheet, TruthTable
from scenes.symbolic.logic import DefinedTable, truth_pattern, value_at
from scenes.symbolic.logic.tables import ROWS

LABELS = "WXYZ"

_USUAL = Closeness("")
_LEVELS = (
    Closeness("Expressions have two literals.", range(2, 3)),
    Closeness("Expressions have one to three literals.", range(1, 4)),
    Closeness("Expressions have three or four literals.", range(3, 5)),
    Closeness("Expressions have four or five literals.", range(4, 6)),
    Closeness("As 4, and every wrong option differs from P in only two rows.", range(4, 6), all),
)


def _agreeing(glance: Callable[[str], object]) -> Callable[[Mapping[str, Any]], list[str]]:
    """The options whose truth patterns look like P's at a glance."""

    def labels(facts: Mapping[str, Any]) -> list[str]:
        table = facts["truth_table_metadata"]
        seen, options = glance(table["truth_pattern"]), table["candidate_expressions"]
        return [label for label, own in options.items() if glance(own["truth_pattern"]) == seen]

    return labels


@task(
    domain="symbolic",
    scene="truth_table",
    prompts="symbolic_truth_table_v1.toml",
    params={
        "truth_pattern": Bits("Column P, from top to bottom.", 8),
        "notation": Choice("How the operators are printed.", tuple(NOTATIONS)),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
    levels=[level.description for level in _LEVELS],
    own_mix=True,
    incidental=["notation"],
    shortcuts=[
        Shortcut("only the count of ones", _agreeing(lambda bits: bits.count("1")), ceiling=1 / 4),
        Shortcut("only the first row", _agreeing(lambda bits: bits[0]), ceiling=1 / 2),
    ],
    families=["logical_composition", "formula_evaluation", "matching"],
)
def expression_from_rows_label(rng: Draw, params: Params) -> Problem:
    """Pick the Boolean expression that produces the table's output column."""
    pinned = int(params["truth_pattern"], 2) if "truth_pattern" in params else None
    level = params["level"]
    functions = confusable_functions(rng, _LEVELS[level - 1] if level else _USUAL, pinned, level)
    options = pick_one(
        rng,
        [expression_for(function, rng) for function in functions],
        LABELS,
        label=params.get("correct_option_letter"),
        where=lambda expression: pinned in (None, expression.function),
    )
    notation = params.get("notation", rng.choice(list(NOTATIONS)))
    table, cards = TruthTable(options.correct.function), options.cards(NOTATIONS[notation].write)
    candidates = {
        label: {
            "expression": str(expression),
            "display": str(cards.contents[label]),
            "truth_pattern": truth_pattern(expression.function),
            "matches_output_column": expression.function == table.function,
        }
        for label, expression in options.values.items()
    }
    return Problem(
        figure=Sheet(table, cards),
        answer=Answer("string", options.label),
        annotation=BoxOf(OptionCards.card(options.label)),
        evidence=(Legible(table.cell()),),
        facts={
            "truth_table_metadata": {
                "truth_pattern": truth_pattern(table.function),
                "notation": notation,
                "candidate_expressions": candidates,
            },
            "correct_option_letter": options.label,
        },
        render_map={"cell_bboxes_px": Each(FrameOf(table.cell()))},
        prompt_keys={"notation": notation},
        solution=[*_worked(options)],
        fitting=options.where(lambda expression: expression.function == table.function),
        level=level or _nearest_level(table.function),
    )


def _nearest_level(function: int) -> int:
    """The first whose expressions may be as long as this function's."""
    pools = (functions_with(level.literals) for level in _LEVELS)
    return next(number for number, pool in enumerate(pools, 1) if function in pool)


def _worked(options: Options[Expression]) -> Iterator[Step]:
    pattern = truth_pattern(options.correct.function)
    column = TruthTable.cell("row_*_P")
    yield Step(f"From the top, column P reads {', '.join(pattern)}.", column)
    for label, expression in options.values.items():
        own = truth_pattern(expression.function)
        if label != options.label:
            row = next(row for row in range(8) if own[row] != pattern[row])
            inputs = "A={}, B={}, C={}".format(*f"{row:03b}")
            text = f"{label} gives {own[row]} at {inputs}, where P is {pattern[row]}, so it fails."
            yield Step(text, TruthTable.cell(f"row_{row}_*"), OptionCards.card(label))
    yield Step(f"{options.label} agrees with P in all eight rows.", OptionCards.card(options.label))


_FAMILIES = {
    "The expression has two or three literals, with at most one NOT or XOR.": Family(
        range(2, 4), clutter=1
    ),
    "The expression has three literals.": Family(range(3, 4)),
    "The expression has four literals.": Family(range(2, 3), more=2),
    "The expression has five literals.": Family(range(3, 4), more=2),
    "The expression has six literals.": Family(range(3, 4), more=3),
}
evaluating = partial(
    task,
    domain="symbolic",
    scene="truth_table",
    prompts="symbolic_truth_table_v1.toml",
    levels=[*_FAMILIES],
    incidental=["notation"],
)
# Where the answer is a list by rows, the last level also tests reading their order.
_LISTING = (*[*_FAMILIES][:-1], "The expression has six literals, and the rows are out of order.")


class _Exercise:
    """What a twin shares with its original, and what the tasks that print an expression share."""

    def __init__(self, rng: Draw, params: Params, *, listing: bool = False) -> None:
        self.family = rng.by_level(*_FAMILIES.values())
        self.order = tuple(rng.shuffled(ROWS)) if listing and rng.level == 5 else ROWS
        self.notation = params.get("notation", rng.choice(list(NOTATIONS)))

    def problem(
        self,
        expression: Expression,
        table: TruthTable,
        worked: Sequence[int],
        end: str,
        **fields: Any,
    ) -> Problem:
        """The solution evaluates the `worked` rows. A table that hides nothing has row numbers."""
        figure = DefinedTable(expression, table, NOTATIONS[self.notation], not table.hidden)
        steps = map(Step, _evaluated(expression, worked), map(table.result, worked))
        words = NOTATIONS["words"].write(expression)
        return Problem(
            figure=figure,
            evidence=(
                Legible((table.cell(), figure.EQUATION)),
                Legible(figure.NUMBERS, optional=not figure.numbered),
            ),
            facts={
                "expression": str(expression),
                "notation": self.notation,
                "rows": {f"{row:03b}": table.entry(row) for row in self.order},
                "row_order": list(self.order),
            },
            render_map={
                "cell_bboxes_px": Each(FrameOf(table.cell())),
                "equation_bbox_px": BoxOf(figure.EQUATION),
            },
            solution=[Step(f"The equation says P = {words}.", figure.EQUATION), *steps, Step(end)],
            # A twin has another expression and the same prompt, so every operator is explained.
            **explained(figure.notation, "!&|^", "with_equation"),
            **fields,
        )

    def filling(self, expression: Expression, hidden: Sequence[int]) -> Problem:
        """The problem of filling some rows' outputs."""
        rows = tuple(row for row in self.order if row in hidden)
        table = TruthTable(expression.function, order=self.order, hidden=rows)
        bits = [value_at(table.function, row) for row in rows]
        marked = self.true_rows(expression) if rows == self.order else rows
        return self.problem(
            expression,
            table,
            rows,
            f"From the top, that gives {', '.join(map(str, bits))}.",
            answer=Answer("integer_list", bits),
            annotation=SetOf(CenterOf, map(table.result, marked)),
            fitting=[[*map(expression.at, rows)]],
        )

    def true_rows(self, expression: Expression) -> list[int]:
        return [row for row in self.order if expression.at(row)]


def _evaluated(expression: Expression, rows: Sequence[int]) -> Iterator[str]:
    """An expression in each row: with bits for its letters, for its operands, and for itself."""
    write, negated = NOTATIONS["words"].write, expression.symbol == "!"
    outer = expression.operands[0] if negated else expression
    blanks = Expression(outer.symbol, (Expression("{}"),) * len(outer.operands))
    last = str(write(Expression("!", (blanks,)) if negated else blanks))
    first = re.sub(r"\b[ABC]\b", lambda name: f"{{{'ABC'.index(name[0])}}}", str(write(expression)))
    for row in rows:
        operands = (value_at(operand.function, row) for operand in outer.operands)
        stages = dict.fromkeys((first.format(*f"{row:03b}"), last.format(*operands)))
        result = value_at(expression.function, row)
        yield f"At {inputs_of(row)}, P = {' = '.join(stages)} = {result}."


@evaluating(
    params={"notation": NOTATION, "count": Number("How many rows are true.", 1, 7)},
    families=["counting", "logical_composition", "formula_evaluation"],
)
def satisfying_row_count(rng: Draw, params: Params) -> Problem:
    """Count the rows in which an expression is true."""
    exercise = _Exercise(rng, params)
    count = rng.vary(params.get("count", rng.integer(1, 7)), range(1, 8))
    function = rng.choice([f for f in exercise.family.functions if f.bit_count() == count])
    expression = exercise.family.expression(function, rng)
    table, true = (
        TruthTable(function, order=exercise.order, hidden=ROWS),
        exercise.true_rows(expression),
    )
    return exercise.problem(
        expression,
        table,
        exercise.order,
        f"P is 1 in {count} of the eight rows.",
        answer=Answer("integer", count),
        annotation=SetOf(CenterOf, map(table.result, true)),
        fitting=[len(true)],
    )


@evaluating(
    params={"notation": NOTATION},
    levels=_LISTING,
    families=["logical_composition", "formula_evaluation"],
)
def output_pattern(rng: Draw, params: Params) -> Problem:
    """Work out the whole output column of an expression."""
    exercise = _Exercise(rng, params, listing=True)
    function = rng.decide(exercise.family.functions)
    return exercise.filling(exercise.family.expression(function, rng), ROWS)


@evaluating(
    params={"notation": NOTATION, "missing": Number("How many cells; usually 3.", 1, 3)},
    levels=_LISTING,
    families=["logical_composition", "formula_evaluation"],
)
def missing_cells(rng: Draw, params: Params) -> Problem:
    """Fill in the cells that are missing from an expression's table."""
    exercise = _Exercise(rng, params, listing=True)
    hidden, functions = rng.sample(ROWS, params.get("missing", 3)), exercise.family.functions
    mask, rest = sum(128 >> row for row in hidden), rng.choice(functions)
    bits = rng.decide(sorted({function & mask for function in functions}))
    # The other cells are drawn apart from the answer, and changed as little as the family allows.
    misses = {f: ((f ^ rest) & ~mask).bit_count() for f in functions if f & mask == bits}
    least = min(misses.values())
    function = rng.choice([f for f in misses if misses[f] == least])
    return exercise.filling(exercise.family.expression(function, rng), hidden)


@evaluating(
    params={"notation": NOTATION, "row": Number("The wrong row, from the top.", 1, 8)},
    families=["comparison", "logical_composition", "formula_evaluation"],
)
def wrong_row(rng: Draw, params: Params) -> Problem:
    """Find the one row whose output disagrees with the expression."""
    exercise = _Exercise(rng, params)
    expression = exercise.family.expression(rng.choice(exercise.family.functions), rng)
    number = rng.vary(params.get("row", rng.integer(1, 8)), range(1, 9))
    order, wrong = exercise.order, exercise.order[number - 1]
    table = TruthTable(expression.function ^ (128 >> wrong), order=order)
    return exercise.problem(
        expression,
        table,
        order[:number],
        f"The table shows {table.entry(wrong)} there, in row {number}: the first that disagrees.",
        answer=Answer("integer", number),
        annotation=CenterOf(table.result(wrong)),
        fitting=[
            i for i, row in enumerate(order, 1) if table.entry(row) != str(expression.at(row))
        ],
    )
