"""Choosing the option that shows the same Boolean function as a figure."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import cycle, permutations
from typing import Any

from graticule import (
    Cards,
    Choice,
    Draw,
    Found,
    Legible,
    Options,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    pick_one,
)
from scenes import NOTATIONS, Figure, OptionCards, TruthTable
from scenes.symbolic.logic.confusable import Closeness, confusable_functions
from scenes.symbolic.logic.expression import (
    ROWS,
    Expression,
    Notation,
    inputs_of,
    meanings,
    truth_pattern,
)
from scenes.symbolic.logic.grammar import long_expression
from scenes.symbolic.logic.parsing import read_expression
from scenes.symbolic.logic.tables import read_truth_table

Subject = Callable[[Draw, int, Closeness], Figure]  # gives a figure that shows a function
LABELS, _MORE_LABELS = "WXYZ", "STUVWXYZ"
NOTATION = Choice("How the operators are printed.", tuple(NOTATIONS), free=True)
SIGNS = {"notation": ["Here $signs."]}
LEVELS = (
    *(Closeness(range(literals, literals + 1)) for literals in (2, 3, 4)),
    Closeness(range(4, 6)),
    Closeness(range(4, 6), tight=True),
    *(Closeness(range(3, 6), tight=True, length=length) for length in (6, 7, 8, 10, 12)),
)
# Each card is checked whole, and a table's lower rows repeat the look of these.
_TOP_ROWS = Legible(tuple(TruthTable.cell(f"{row}_P") for row in ("header", "row_0", "row_1")))


def _agreeing(glance: Callable[[str], object]) -> Callable[[Mapping[str, Any]], list[str]]:
    """The options whose truth patterns look like the figure's at a glance."""

    def labels(facts: Mapping[str, Any]) -> list[str]:
        seen = {label: glance(bits) for label, bits in facts["option_patterns"].items()}
        return [label for label in seen if seen[label] == seen[facts["correct_option_letter"]]]

    return labels


SHORTCUTS = (
    Shortcut("only the count of ones", _agreeing(lambda bits: bits.count("1")), ceiling=1 / 4),
    Shortcut("only the first row", _agreeing(lambda bits: bits[0]), ceiling=1 / 2),
)


def explained(notation: Notation, used: str, **keys: str) -> dict[str, Any]:
    """Prompt keys and fields, with a sentence on the operators that are `used`."""
    signs = meanings(notation, used)
    keys |= {"notation": "signs"} if signs else {}
    return {"prompt_keys": keys, "prompt_fields": {"signs": signs}}


def patterns(options: Options[Any]) -> dict[str, str]:
    return {label: truth_pattern(shown.function) for label, shown in options.values.items()}


def expressions_for(rng: Draw, level: Closeness, member: int | None = None) -> list[Expression]:
    functions = confusable_functions(rng, level, member)
    return [long_expression(function, level.length, rng) for function in functions]


def _posed(
    rng: Draw, level: Closeness, subject: Subject, candidates: list[Any], **fields: Any
) -> Posed:
    options = pick_one(rng, candidates, _MORE_LABELS[-len(candidates) :])
    by_label, figure = patterns(options), subject(rng, options.correct.function, level)
    facts = {"truth_pattern": by_label[options.label], "option_patterns": by_label}
    return Posed(figure, options=options, facts=facts, **fields)


def with_expressions(
    scene: SceneKind, subject: Subject, notations: Mapping[str, Notation] = NOTATIONS
) -> SceneKind:
    """A scene with an expression on each card."""

    def sample(rng: Draw, level: Closeness) -> Posed:
        notation = notations[rng.pinned("notation", rng.choice([*notations]))]
        expressions = expressions_for(rng, level)
        wording = explained(notation, "".join(map(str, expressions)))
        show = notation.fold if level.length else notation.write
        return _posed(rng, level, subject, expressions, show=show, **wording)

    return scene.but(sample=sample, read_card=read_expression, levels=LEVELS, shortcuts=SHORTCUTS)


def with_tables(scene: SceneKind, subject: Subject) -> SceneKind:
    """A scene with a truth table on each card."""

    def sample(rng: Draw, level: Closeness) -> Posed:
        order = tuple(rng.shuffled(ROWS)) if level.shuffled else ROWS
        functions = confusable_functions(rng, level)
        tables = [TruthTable(function, order=order, compact=True) for function in functions]
        if "rows" in level.mixed:
            tables = [replace(table, order=tuple(rng.shuffled(ROWS))) for table in tables]
        if "columns" in level.mixed:
            orders = rng.shuffled(map("".join, permutations("ABC")))
            tables = [replace(table, inputs=names) for table, names in zip(tables, cycle(orders))]
        return _posed(rng, level, subject, tables, show=lambda table: table, evidence=[_TOP_ROWS])

    return scene.but(sample=sample, read_card=read_truth_table, levels=LEVELS, shortcuts=SHORTCUTS)


def wrong_value(row: int, value: int) -> Step:
    return Step(f"gives {value} at {inputs_of(row)}, where P is {1 - value}")


def same_function(
    function: int,
    cards: Cards[Any],
    clash: Callable[[int, int], Step] = wrong_value,
    agreement: str = "in all eight cases",
) -> Found:
    """The card that shows a function. `clash` says why one fails, given a row and its value."""

    def fault(label: str, shown: Any) -> Step:
        right, bits = truth_pattern(function), truth_pattern(shown.function)
        why = next(clash(row, int(bits[row])) for row in ROWS if bits[row] != right[row])
        return Step(f"{label} {why.text}, so it fails.", *why.roles, OptionCards.card(label))

    conclusion = f"$label agrees {agreement}."
    return cards.matching(lambda shown: shown.function == function, conclusion, fault=fault)
