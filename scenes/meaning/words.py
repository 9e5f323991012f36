"""Small pieces of English for prompts and worked solutions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # for labels: no I or O, which could pass for digits
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """As in "1, 2 and 3", or "none"."""
    *most, last = [*map(str, items)] or ["none"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def added(terms: Sequence[object], total: object) -> str:
    """As in "2 + 3 = 5", or just "5" for one term."""
    return f"{' + '.join(map(str, terms))} = {total}" if len(terms) > 1 else str(total)


def plural(count: float, noun: str, several: str = "") -> str:
    """As in "1 step" and "3 steps". Give `several` where it is not the noun with an s."""
    return f"{count:g} {noun if count == 1 else several or noun + 's'}"


def ordinal(place: int) -> str:
    """As in "second" and "21st"."""
    if 1 <= place <= len(_ORDINALS):
        return _ORDINALS[place - 1]
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def spoken_number(value: object) -> str:
    """A number with a real minus sign, as a decimal if that is exact. Anything else as it is."""
    if not isinstance(value, int | float | Fraction):
        return str(value)
    recurring = isinstance(value, Fraction) and 10**9 % value.denominator
    return (str(value) if recurring else f"{float(value):.12g}").replace("-", "−")


def numbered_lines(every: int) -> str:
    """The sentence that a level adds, after a space, when its grid lines are not all numbered."""
    nth = "other" if every == 2 else ordinal(every)
    return f" Only every {nth} grid line is numbered." if every > 1 else ""
