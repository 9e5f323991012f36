"""Choosing the option that shows the same Boolean function as a figure."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from graticule import (
    Choice,
    Draw,
    Legible,
    Options,
    Params,
    Problem,
    Shortcut,
    Shown,
    Step,
    pick_one,
)
from graticule_catalogue.symbolic.grammar import expression_for, functions_with
from scenes import Figure, OptionCards, Rng
from scenes.reading.projection import RenderMap
from scenes.symbolic.logic import (
    ALWAYS,
    NOTATIONS,
    SET_NOTATIONS,
    Notation,
    TruthTable,
    truth_pattern,
    value_at,
)
from scenes.symbolic.logic.tables import ROWS

NOTATION = Choice("How the operators are printed.", tuple(NOTATIONS), free=True)
_NAMES = {"!": "NOT", "&": "AND", "|": "OR", "^": "exclusive OR"}
_SET_NAMES = {"!": "the complement", "&": "intersection", "|": "union", "^": "symmetric difference"}
_SCOPES = {
    "before": " of the next letter or bracket",
    "after": " of the letter or bracket before it",
    "above": " of all that it covers",
}
_OPTIONS = 4
_MOST_SETS = 2000  # to draw in search of a pinned function


class Closeness(NamedTuple):
    """Which functions may be options, and how alike they are."""

    description: str
    literals: range = range(1, 6)
    near: Callable[[Iterable[bool]], bool] = any  # of the others, which are two rows away
    ones: Sequence[int] = range(1, 8)  # how many rows are true


LEVELS = (
    Closeness("Functions have two literals.", range(2, 3)),
    Closeness("Functions have three literals.", range(3, 4)),
    Closeness("Functions have four literals.", range(4, 5)),
    Closeness("Functions have four or five literals.", range(4, 6)),
    Closeness(
        "As 4, and any two options differ for only two of the eight inputs.", range(4, 6), all
    ),
)


def confusable_functions(
    rng: Rng, closeness: Closeness, member: int | None = None, level: int | None = None
) -> list[int]:
    """Four functions with equally many true rows, each only two rows away from another."""
    if member in (0, ALWAYS):
        raise ValueError("truth_pattern must hold both a 0 and a 1")
    pool = [f for f in functions_with(closeness.literals) if f.bit_count() in closeness.ones]
    if member:
        pool = [f for f in pool if f.bit_count() == member.bit_count()]
    # Whole sets are drawn until one holds the member, so that it has no special place in its set.
    for _ in range(_MOST_SETS if member is None or member in pool else 0):
        functions = [rng.choice(pool)]
        alike = [f for f in pool if f.bit_count() == functions[0].bit_count()]
        while len(functions) < _OPTIONS:
            rest = (f for f in alike if f not in functions)
            near = [f for f in rest if closeness.near((f ^ g).bit_count() == 2 for g in functions)]
            if not near:
                break
            functions.append(rng.choice(near))
        if len(functions) == _OPTIONS and member in (None, *functions):
            return functions
    raise ValueError(f"truth_pattern={truth_pattern(member or 0)} conflicts with level {level}")


class Subject(NamedTuple):
    """A figure that shows a function, and how a solution speaks of it."""

    figure: Figure
    values: Sequence[int]  # in the rows 000 to 111, read from the figure's own data
    reading: Sequence[Step]
    evidence: Sequence[Shown]
    render_map: RenderMap
    facts: Mapping[str, Any]
    # Why an option fails, given a row and the option's value there.
    clash: Callable[[int, int], str] = lambda row, own: (
        f"gives {own} at {inputs_of(row)}, where P is {1 - own}"
    )


def inputs_of(row: int) -> str:
    return "A={}, B={}, C={}".format(*f"{row:03b}")


def true_rows(values: Sequence[int]) -> str:
    """The rows in which a function is true, as the end of a sentence."""
    return "only at ABC = " + ", ".join(f"{row:03b}" for row in ROWS if values[row])


def _agreeing(glance: Callable[[str], object]) -> Callable[[Mapping[str, Any]], list[str]]:
    def labels(facts: Mapping[str, Any]) -> list[str]:
        seen = glance(facts["truth_pattern"])
        return [label for label, own in facts["option_patterns"].items() if glance(own) == seen]

    return labels


SHORTCUTS = (
    Shortcut("only the count of ones", _agreeing(lambda bits: bits.count("1")), ceiling=1 / 4),
    Shortcut("only the first row", _agreeing(lambda bits: bits[0]), ceiling=1 / 2),
)


def explained(notation: Notation, used: str, scene: str = "", **fields: str) -> dict[str, Any]:
    """A problem's prompt keys and fields, with a sentence on the operators that are `used`."""
    signs = ((op, sign.strip() or "a bar") for op, sign in notation.signs.items() if op in used)
    names = _SET_NAMES if notation in SET_NOTATIONS.values() else _NAMES
    scopes = {"!": _SCOPES[notation.negation]}
    told = [f"{s} is {names[op]}{scopes.get(op, '')}" for op, s in signs if s != names[op]]
    return {
        "prompt_keys": {k: v for k, v in (("scene", scene), ("notation", told and "signs")) if v},
        "prompt_fields": {"signs": "; ".join(told), **fields},
    }


def match_expression(
    rng: Draw,
    params: Params,
    subject_for: Callable[[int], Subject],
    notations: Mapping[str, Notation] = NOTATIONS,
) -> Problem:
    """The problem of picking a figure's expression."""
    name = params.get("notation", rng.choice(list(notations)))
    functions = confusable_functions(rng, LEVELS[rng.level - 1])
    expressions = {function: expression_for(function, rng) for function in functions}
    return _match(
        pick_one(rng, functions, "WXYZ"),
        subject_for,
        lambda function: notations[name].write(expressions[function]),
        lambda function: [*map(expressions[function].at, ROWS)],
        **explained(notations[name], "".join(map(str, expressions.values()))),
    )


def match_table(
    rng: Draw,
    closeness: Closeness,
    subject_for: Callable[[int], Subject],
    order: tuple[int, ...] = ROWS,
    **fields: Any,
) -> Problem:
    """The problem of picking a figure's truth table, whose rows are in `order`."""
    functions = confusable_functions(rng, closeness)
    tables = {function: TruthTable(function, order=order, compact=True) for function in functions}
    return _match(
        pick_one(rng, functions, "WXYZ"),
        subject_for,
        lambda function: tables[function],
        lambda function: [int(tables[function].entry(row)) for row in ROWS],
        # Each card is checked whole, and a table's lower rows repeat the look of these.
        Legible(tuple(TruthTable.cell(f"{row}_P") for row in ("header", "row_0", "row_1"))),
        **fields,
    )


def _match(
    options: Options[int],
    subject_for: Callable[[int], Subject],
    show: Callable[[int], Figure],
    values_shown: Callable[[int], list[int]],
    *evidence: Shown,
    **fields: Any,
) -> Problem:
    subject = subject_for(options.correct)
    return options.problem(
        subject.figure,
        show,
        fits=lambda function: values_shown(function) == list(subject.values),
        facts={
            "truth_pattern": truth_pattern(options.correct),
            "option_patterns": {label: truth_pattern(f) for label, f in options.values.items()},
            **subject.facts,
        },
        evidence=(*subject.evidence, *evidence),
        render_map=subject.render_map,
        solution=[*subject.reading, *_eliminated(options, subject)],
        **fields,
    )


def _eliminated(options: Options[int], subject: Subject) -> Iterator[Step]:
    for label, function in options.values.items():
        if label != options.label:
            row = next(row for row in ROWS if value_at(function, row) != subject.values[row])
            clash = subject.clash(row, value_at(function, row))
            yield Step(f"{label} {clash}, so it fails.", OptionCards.card(label))
    yield Step(f"{options.label} agrees in all eight cases.", options.card)
