"""Choosing the option that shows the same Boolean function as a figure."""

from collections.abc import Callable, Mapping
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
from scenes.symbolic.logic.expression import ROWS, Notation, inputs_of, meanings, truth_pattern
from scenes.symbolic.logic.grammar import expression_for
from scenes.symbolic.logic.parsing import read_expression
from scenes.symbolic.logic.tables import read_truth_table

Subject = Callable[[Draw, int], Figure]  # gives a figure that shows a function
LABELS = "WXYZ"
NOTATION = Choice("How the operators are printed.", tuple(NOTATIONS), free=True)
SIGNS = {"notation": ["Here $signs."]}
LEVELS = (
    *(Closeness(range(literals, literals + 1)) for literals in (2, 3, 4)),
    Closeness(range(4, 6)),
    Closeness(range(4, 6), tight=True),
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


def _posed(rng: Draw, subject: Subject, candidates: list[Any], **fields: Any) -> Posed:
    options = pick_one(rng, candidates, LABELS)
    by_label, figure = patterns(options), subject(rng, options.correct.function)
    facts = {"truth_pattern": by_label[options.label], "option_patterns": by_label}
    return Posed(figure, options=options, facts=facts, **fields)


def with_expressions(
    scene: SceneKind, subject: Subject, notations: Mapping[str, Notation] = NOTATIONS
) -> SceneKind:
    """A scene with an expression on each card."""

    def sample(rng: Draw, level: Closeness) -> Posed:
        notation = notations[rng.pinned("notation", rng.choice([*notations]))]
        expressions = [expression_for(f, rng) for f in confusable_functions(rng, level)]
        wording = explained(notation, "".join(map(str, expressions)))
        return _posed(rng, subject, expressions, show=notation.write, **wording)

    return scene.but(sample=sample, read_card=read_expression, levels=LEVELS, shortcuts=SHORTCUTS)


def with_tables(scene: SceneKind, subject: Subject) -> SceneKind:
    """A scene with a truth table on each card."""

    def sample(rng: Draw, level: Closeness) -> Posed:
        order = tuple(rng.shuffled(ROWS)) if level.shuffled else ROWS
        functions = confusable_functions(rng, level)
        tables = [TruthTable(function, order=order, compact=True) for function in functions]
        return _posed(rng, subject, tables, show=lambda table: table, evidence=[_TOP_ROWS])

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
