"""Questions about truth tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from scenes import NOTATIONS, Expression, OptionCards, Rng, Sheet, TruthTable
from scenes.logic import ALWAYS, truth_pattern
from tasks.core import (
    Answer,
    Bits,
    BoxOf,
    Choice,
    Draw,
    Each,
    FrameOf,
    Legible,
    Options,
    Params,
    Problem,
    Shortcut,
    Step,
    pick_one,
    task,
)
from tasks.symbolic.grammar import expression_for, functions_with

LABELS = "WXYZ"
_MOST_SETS = 2000  # to draw in search of a pinned function


class _Closeness(NamedTuple):
    description: str
    literals: range
    near: Callable[[Iterable[bool]], bool] = any  # of the others, which are two rows away


_USUAL = _Closeness("", range(1, 6))
_LEVELS = (
    _Closeness("Expressions have two literals.", range(2, 3)),
    _Closeness("Expressions have one to three literals.", range(1, 4)),
    _Closeness("Expressions have three or four literals.", range(3, 5)),
    _Closeness("Expressions have four or five literals.", range(4, 6)),
    _Closeness("As 4, and every wrong option differs from P in only two rows.", range(4, 6), all),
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
    prompts="symbolic_truth_table_v1",
    params={
        "truth_pattern": Bits("Column P, from top to bottom.", 8),
        "notation": Choice("How the operators are printed.", tuple(NOTATIONS)),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
    levels=[level.description for level in _LEVELS],
    shortcuts=[
        Shortcut("only the count of ones", _agreeing(lambda bits: bits.count("1")), ceiling=1 / 4),
        Shortcut("only the first row", _agreeing(lambda bits: bits[0]), ceiling=1 / 2),
    ],
)
def expression_from_rows_label(rng: Draw, params: Params) -> Problem:
    """Pick the Boolean expression that produces the table's output column."""
    pinned = int(params["truth_pattern"], 2) if "truth_pattern" in params else None
    functions = confusable_functions(rng, params["level"], pinned)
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
    )


def confusable_functions(rng: Rng, level: int | None, member: int | None = None) -> list[int]:
    """Four functions with equally many true rows, each only two rows away from another."""
    if member in (0, ALWAYS):
        raise ValueError("truth_pattern must hold both a 0 and a 1")
    closeness = _LEVELS[level - 1] if level else _USUAL
    pool = functions_with(closeness.literals)
    if member:
        pool = tuple(f for f in pool if f.bit_count() == member.bit_count())
    # Whole sets are drawn until one holds the member, so that it has no special place in its set.
    for _ in range(_MOST_SETS if member is None or member in pool else 0):
        functions = [rng.choice(pool)]
        alike = [f for f in pool if f.bit_count() == functions[0].bit_count()]
        while len(functions) < len(LABELS):
            rest = (f for f in alike if f not in functions)
            near = [f for f in rest if closeness.near((f ^ g).bit_count() == 2 for g in functions)]
            if not near:
                break
            functions.append(rng.choice(near))
        if len(functions) == len(LABELS) and member in (None, *functions):
            return functions
    raise ValueError(f"truth_pattern={truth_pattern(member or 0)} conflicts with level {level}")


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
