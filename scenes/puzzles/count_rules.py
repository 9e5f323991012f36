"""Matrices of polygons whose sides and dots follow a rule along each row."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.words import plural
from scenes.puzzles.emblems import MOST_DOTS, POSES, Emblems
from scenes.puzzles.panels import Panels

THIRDS: dict[str, Callable[[int, int], int]] = {
    "stays the same along a row": lambda a, b: b if a == b else 0,
    "goes up by 1": lambda a, b: b + 1 if b == a + 1 else 0,
    "goes down by 1": lambda a, b: b - 1 if b == a - 1 else 0,
    "goes up by 2": lambda a, b: b + 2 if b == a + 2 else 0,
    "goes down by 2": lambda a, b: b - 2 if b == a - 2 else 0,
    "is the sum of the first two": operator.add,
    "is the first minus the second": operator.sub,
}  # what a row's first two numbers make its third; 0 if they already break the rule
SHUFFLE = "takes the same three values in every row"
STEPPING = [*THIRDS][:5]
RULES = {
    "steps": STEPPING,
    "steps and shuffles": [*STEPPING, *[SHUFFLE] * 4],
    "steps, shuffles and sums": [*STEPPING[1:], SHUFFLE, *[*THIRDS][5:] * 5],
}


class Counts(NamedTuple):
    polygons: int
    rules: str  # a key of RULES
    jagged: bool = False

    def __str__(self) -> str:
        kind = "jagged polygon" if self.jagged else "regular polygon"
        return f"{plural(self.polygons, kind)} to a panel, with rules of {self.rules}."


def continuations(seen: Sequence[int]) -> dict[int, str]:
    """What may follow eight numbers in rows of three, each with a rule that gives it."""
    found = {
        third(*seen[6:]): rule
        for rule, third in THIRDS.items()
        if third(*seen[:2]) == seen[2] and third(*seen[3:5]) == seen[5]
    }
    values = {*seen[:3]}
    if len(values) == 3 and values == {*seen[3:6]} and len(left := values - {*seen[6:]}) == 1:
        found[left.pop()] = SHUFFLE
    if len({seen[index + 1] - seen[index] for index in (0, 1, 3, 4, 6)}) == 1:  # of any size
        found.setdefault(2 * seen[7] - seen[6], "changes by a fixed step")
    return {value: rule for value, rule in found.items() if value > 0}


def _series(rng: Draw, rules: Sequence[str], among: range, last: int) -> list[int]:
    """Eight numbers that only `last` can follow."""
    while True:
        if (rule := rng.choice(rules)) == SHUFFLE:
            row = [*rng.sample((value for value in among if value != last), 2), last]
            rows = [*rng.shuffled([row[1:] + row[:1], row[2:] + row[:2]]), row]
        else:
            pairs = product(among, repeat=2)
            fair = [[a, b, c] for a, b in pairs if (c := THIRDS[rule](a, b)) in among]
            if not (endings := [row for row in fair if row[2] == last]):
                continue
            rows = [*rng.sample(fair, 2), rng.choice(endings)]
        seen = [number for row in rows for number in row][:8]
        if [*continuations(seen)] == [last]:
            return seen


def count_matrix(rng: Draw, level: Counts) -> Panels[Emblems]:
    """Eight panels, which just one ninth can follow."""
    poses = [tuple(rng.below(POSES) for _ in range(level.polygons)) for _ in range(8)]
    sides, dots = (
        (range(5, 19), range(3, MOST_DOTS + 1)) if level.jagged else (range(3, 9), range(1, 10))
    )
    *ranges, final = [sides, dots] * level.polygons
    series = [_series(rng, RULES[level.rules], among, rng.choice(among)) for among in ranges]
    series.append(_series(rng, RULES[level.rules], final, rng.decide(final)))
    panels = map(partial(Emblems, jagged=level.jagged), zip(*series, strict=True), poses)
    return Panels(tuple(panels), 3, query=True)
