"""Matrices of lines among dots, in which a panel is made by combining others."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from scenes.meaning.draw import Draw
from scenes.meaning.words import plural
from scenes.puzzles.panels import Panels
from scenes.puzzles.tracery import Line, Tracery, is_slanted, lines_among, turned

Lines = frozenset[Line]
_LURES = 6  # last rows to choose among
# Whether a line is kept, by whether the first panel has it and the second.
KEPT = {
    "in either panel": {(True, False), (False, True), (True, True)},
    "in just one panel": {(True, False), (False, True)},
    "in both panels": {(True, True)},
    "in only the first": {(True, False)},
    "in only the second": {(False, True)},
    # Never the rule, but the examples must rule them out.
    "in the first": {(True, False), (True, True)},
    "in the second": {(False, True), (True, True)},
}


class Logic(NamedTuple):
    dots: int
    choices: tuple[int, ...]  # for each line in which the cards differ, the places it may take
    split: bool = False  # slanted lines have a rule of their own
    turning: bool = False

    @property
    def lines(self) -> int:
        """In the third panel of a row."""
        return round(0.36 * len(lines_among(self.dots)))

    def panel(self, lines: Iterable[Line]) -> Tracery:
        return Tracery(self.dots, frozenset(lines), 110 + 8 * self.dots)

    def __str__(self) -> str:
        rules = "two rules" if self.split else "one rule"
        turn = " after a turn" if self.turning else ""
        return f"{self.dots} × {self.dots} dots, {rules}{turn}, {math.prod(self.choices)} cards."


class Recipe(NamedTuple):
    quarters: int  # by which the first panel is turned
    kept: tuple[str, str]  # for level and upright lines, and for slanted ones

    def third(self, first: Tracery, second: Tracery) -> Lines:
        one, other = turned(first.lines, first.dots, self.quarters), second.lines
        rules = [KEPT[name] for name in self.kept]
        return frozenset(x for x in one | other if (x in one, x in other) in rules[is_slanted(x)])


def recipes(panels: Sequence[Tracery]) -> Iterator[Recipe]:
    """Those that explain the first two rows."""
    for quarters in range(4):
        cases: tuple[set[Any], set[Any]] = set(), set()
        for first, second, third in (panels[:3], panels[3:6]):
            one = turned(first.lines, first.dots, quarters)
            for line in one | second.lines | third.lines:
                cases[is_slanted(line)].add(
                    ((line in one, line in second.lines), line in third.lines)
                )
        fitting = (
            [
                name
                for name, rule in KEPT.items()
                if all((pair in rule) == kept for pair, kept in case)
            ]
            for case in cases
        )
        yield from (Recipe(quarters, (plain, slanted)) for plain, slanted in product(*fitting))


def _sources(
    rng: Draw, recipe: Recipe, result: Tracery, rivals: Lines = frozenset()
) -> list[Tracery]:
    """Two panels from which a recipe makes a third. `rivals` are in them as often as kept lines."""
    had = {}
    for line in lines_among(result.dots):
        rule = KEPT[recipe.kept[is_slanted(line)]]
        lost = sorted(KEPT["in either panel"] - rule)
        share, pick = rng.uniform(), rng.below(6)
        if line in result.lines:
            had[line] = sorted(rule)[pick % len(rule)]
        elif lost and share < (0.5 if line in rivals else 0.17) * len(lost):
            had[line] = lost[pick % len(lost)]
    first, second = (frozenset(line for line in had if had[line][side]) for side in (0, 1))
    first = turned(first, result.dots, -recipe.quarters)
    return [replace(result, lines=first), replace(result, lines=second)]


def examples(rng: Draw, level: Logic) -> tuple[Recipe, list[Tracery]]:
    """A recipe, and two rows that no other explains."""
    every = lines_among(level.dots)
    while True:
        # Most often the rule under which neither panel alone says anything about the third.
        main = rng.choice([*KEPT][:5] + ["in just one panel"] * 5)
        other = rng.choice([name for name in [*KEPT][:5] if name != main]) if level.split else main
        plain, slanted = rng.shuffled((main, other))
        quarters = rng.integer(1, 3) if level.turning else 0
        recipe, panels = Recipe(quarters, (plain, slanted)), []
        for _ in range(2):
            result = level.panel(rng.sample(every, level.lines))
            panels += [*_sources(rng, recipe, result), result]
        if [*recipes(panels)] == [recipe]:
            return recipe, panels


def rival_cards(rng: Draw, level: Logic) -> list[Tracery]:
    """They differ in a few lines, in every combination, so that none is typical."""
    spare = iter(rng.shuffled(lines_among(level.dots)))
    common = [*islice(spare, level.lines - len(level.choices))]
    variations = product(*([*islice(spare, places)] for places in level.choices))
    return [level.panel([*common, *extras]) for extras in variations]


def last_row(rng: Draw, recipe: Recipe, right: Tracery, cards: Sequence[Tracery]) -> list[Tracery]:
    """Two panels that make the right card. The second leans to any card, drawn evenly."""
    rivals, lure = frozenset(line for card in cards for line in card.lines), rng.choice(cards)

    def lead(row: list[Tracery]) -> int:
        return len(row[1].lines & lure.lines) - len(row[1].lines & right.lines)

    return max((_sources(rng, recipe, right, rivals) for _ in range(_LURES)), key=lead)


class Table(NamedTuple):
    rows: int
    columns: int
    dots: int
    lines: int  # in the motif of each row and column
    faults: int

    def __str__(self) -> str:
        size = f"{self.rows} × {self.columns} panels of {2 * self.lines} lines"
        return f"{size}, with {plural(self.faults, 'fault')}."


def with_faults(rng: Draw, level: Table) -> Panels[Tracery]:
    every, count = lines_among(level.dots), level.rows * level.columns
    spare = iter(rng.shuffled(every))
    across = [{*islice(spare, level.lines)} for _ in range(level.rows)]
    down = [{*islice(spare, level.lines)} for _ in range(level.columns)]
    panels, unused = [row | column for row, column in product(across, down)], [*spare]
    faulty = rng.sample(range(count), level.faults)
    faulty[-1] = rng.vary(faulty[-1], [index for index in range(count) if index not in faulty[:-1]])
    lost: set[Line] = set()
    for index in faulty:
        # No line is at fault twice, so that sound panels always outvote a faulty one.
        lost.add(line := rng.choice(sorted(panels[index] - lost)))
        unused.sort(key=lambda other: -len({*other} & {*line}))
        panels[index] ^= {line, unused.pop(0)}
    span = 200 if level.rows < 4 else 190
    contents = tuple(Tracery(level.dots, frozenset(lines), span) for lines in panels)
    return Panels(contents, level.columns, tuple(ascii_uppercase[:count]))


def motif(panels: Sequence[Tracery]) -> Lines:
    """The lines that at most one of the panels lacks."""
    counts = Counter(line for panel in panels for line in panel.lines)
    return frozenset(line for line, count in counts.items() if count >= len(panels) - 1)
