"""Questions about truth tables."""

from scenes import NOTATIONS, OptionCards, Rng, Sheet, TruthTable
from scenes.logic import ALWAYS, truth_pattern
from tasks.core import (
    Answer,
    Bits,
    BoxOf,
    Choice,
    Each,
    FrameOf,
    Legible,
    Params,
    Problem,
    pick_one,
    task,
)
from tasks.symbolic.grammar import expression_for

LABELS = "WXYZ"


@task(
    domain="symbolic",
    scene="truth_table",
    prompts="symbolic_truth_table_v1",
    params={
        "truth_pattern": Bits("Column P, from top to bottom.", 8),
        "notation": Choice("How the operators are printed.", tuple(NOTATIONS)),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
)
def expression_from_rows_label(rng: Rng, params: Params) -> Problem:
    """Pick the Boolean expression that produces the table's output column."""
    pinned = int(params["truth_pattern"], 2) if "truth_pattern" in params else None
    functions = confusable_functions(rng, pinned)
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
    )


def confusable_functions(rng: Rng, member: int | None = None) -> list[int]:
    """Four functions with equally many true rows, each only two rows away from another."""
    if member in (0, ALWAYS):
        raise ValueError("truth_pattern must hold both a 0 and a 1")
    functions = [member or rng.integer(1, ALWAYS - 1)]
    while len(functions) < len(LABELS):
        near = rng.choice(functions)
        ones, zeros = ([1 << i for i in range(8) if near >> i & 1 == bit] for bit in (1, 0))
        if (moved := near ^ rng.choice(ones) ^ rng.choice(zeros)) not in functions:
            functions.append(moved)
    if member is None:
        return functions
    # The member must not always be the one that the set grew from, so reorder the rows to turn
    # any of the four into it.
    old, new = (_rows_by_value(f, rng) for f in (rng.choice(functions), member))
    return [sum((f >> i & 1) << j for i, j in zip(old, new, strict=True)) for f in functions]


def _rows_by_value(function: int, rng: Rng) -> list[int]:
    return sorted(rng.shuffled(range(8)), key=lambda row: function >> row & 1)
