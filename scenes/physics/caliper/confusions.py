"""Sets of readings that are easily taken for one another, in whole tenths of a millimetre."""

from collections.abc import Iterable
from typing import NamedTuple

from scenes.style.rng import Rng

_USUAL_MM, _POSSIBLE_MM = range(5, 45), range(100)

# Six options as (millimetre, tenths) slots. Every slot of either kind is shared by two or more.
_PATTERNS = (
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)),
    ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)),
    ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)),
)


class Spacing(NamedTuple):
    """How close the readings lie."""

    mm_apart: int
    tenths: tuple[int, ...]  # three of these are used, all moved round by one amount
    moved: bool = True
    numbering: str = "tenths"  # of the vernier
    inverted: bool = False

    def __str__(self) -> str:
        if self.inverted or self.numbering != "tenths":
            numerals = {"tenths": "its usual numerals", "ends": "numerals only at its ends"}
            caliper = "The caliper is upside down, and its" if self.inverted else "The"
            vernier = f"{caliper} vernier has {numerals.get(self.numbering, 'no numerals')}"
            return f"As {4 if self.moved else 5}. {vernier}."
        if not self.moved:
            return "As 4, with tenths of 9, 0 and 1, so that the zero all but meets a tick."
        gap = self.tenths[1] - self.tenths[0]
        tenths = f"by at least 0.{gap} mm in their" if gap > 1 else "have neighbouring"
        return f"Options differ by {self.mm_apart} mm, and {tenths} tenths."


USUAL_SPACING = Spacing(1, (0, 1, 2, 3, 4))
SPACINGS = (
    Spacing(5, (0, 3, 6)),
    Spacing(2, (0, 3, 6)),
    Spacing(1, (0, 2, 4)),
    Spacing(1, (0, 1, 2)),
    Spacing(1, (9, 0, 1), moved=False),
    Spacing(1, (0, 1, 2), numbering="ends"),
    Spacing(1, (0, 1, 2), numbering="none"),
    Spacing(1, (0, 1, 2), inverted=True),
    Spacing(1, (0, 1, 2), numbering="none", inverted=True),
    Spacing(1, (9, 0, 1), moved=False, numbering="none", inverted=True),
)


def confusable_readings(rng: Rng, spacing: Spacing, mm: int | None, tick: int | None) -> list[int]:
    """Six readings, one of which has any `mm` and `tick` that are given."""
    while True:
        pattern, tenths = rng.choice(_PATTERNS), rng.sample(spacing.tenths, 3)
        # Without pins this member only fixes where the set lies; it is no likelier to be right.
        row, column = rng.choice(pattern)
        first = (rng.choice(_USUAL_MM) if mm is None else mm) - row * spacing.mm_apart
        turn = (rng.below(10) if tick is None else tick) - tenths[column]
        if not spacing.moved and tick in (None, *tenths):
            turn = 0
        if tick not in (None, (tenths[column] + turn) % 10):
            continue
        readings = [
            10 * (first + i * spacing.mm_apart) + (tenths[j] + turn) % 10 for i, j in pattern
        ]
        if all(r // 10 in (_USUAL_MM if mm is None else _POSSIBLE_MM) for r in readings):
            return readings


def nearest_level(readings: Iterable[int]) -> int:
    """Among `SPACINGS`, from 1, for readings that are a millimetre apart."""
    tenths = {reading % 10 for reading in readings}
    if tenths <= set(SPACINGS[4].tenths):
        return 5
    return 4 if any((digit + 1) % 10 in tenths for digit in tenths) else 3
