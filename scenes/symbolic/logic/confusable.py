"""Sets of Boolean functions that are hard to tell apart."""

from collections.abc import Sequence
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.words import listed
from scenes.symbolic.logic.expression import ALWAYS, truth_pattern
from scenes.symbolic.logic.grammar import functions_with

_MOST_SETS = 2000  # to draw in search of a pinned function


class Closeness(NamedTuple):
    """Which functions may be options, and how alike they are."""

    literals: range = range(1, 6)
    tight: bool = False  # each is two rows away from all of the others, and not just from one
    ones: Sequence[int] = ()  # how many rows are true, if that is limited
    shuffled: bool = False  # the rows of their tables
    length: int = 0  # of each expression in literals, where it is longer than it need be
    mixed: str = ""  # what each table has its own order of: "rows", "columns", or both
    options: int = 4

    def __str__(self) -> str:
        text = f"Functions have {listed(self.literals, 'or')} literals"
        if self.ones:
            text = f"Functions are true in {listed(self.ones, 'or')} of the eight rows"
        if self.length:
            text = f"Functions are written out in {self.length} literals"
        if self.tight:
            text += ", and any two options differ in only two rows"
        if self.mixed:
            return f"{text}. Each of {self.options} tables has its own order of {self.mixed}."
        return f"{text}. The tables' rows are out of order." if self.shuffled else f"{text}."


def confusable_functions(rng: Draw, closeness: Closeness, member: int | None = None) -> list[int]:
    """Functions with equally many true rows, each only two rows away from another."""
    if member in (0, ALWAYS):
        raise ValueError("truth_pattern must hold both a 0 and a 1")
    ones = [member.bit_count()] if member else closeness.ones or range(1, 8)
    pool = [f for f in functions_with(closeness.literals) if f.bit_count() in ones]
    enough = all if closeness.tight else any
    # Whole sets are drawn until one holds the member, so that it has no special place in its set.
    for _ in range(_MOST_SETS if member is None or member in pool else 0):
        functions = [rng.choice(pool)]
        alike = [f for f in pool if f.bit_count() == functions[0].bit_count()]
        while len(functions) < closeness.options:
            rest = (f for f in alike if f not in functions)
            near = [f for f in rest if enough((f ^ g).bit_count() == 2 for g in functions)]
            if not near:
                break
            functions.append(rng.choice(near))
        if len(functions) == closeness.options and member in (None, *functions):
            return functions
    raise ValueError(f"truth_pattern={truth_pattern(member or 0)} conflicts with level {rng.level}")
