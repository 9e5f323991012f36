"""Questions about a matrix of patterns whose rows follow rules."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    Cards,
    Draw,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
    pick_one,
    plural,
)
from scenes import OptionCards
from scenes.meaning.search import greatest
from scenes.puzzles.emblems import MOST_DOTS, POSES, Emblems, read_emblems
from scenes.puzzles.panels import Panels, panel_boxes, panel_role, read_panels
from scenes.puzzles.tracery import (
    Line,
    Tracery,
    is_slanted,
    lines_among,
    read_tracery,
    spoken,
    turned,
)

matrix = SceneKind(
    "puzzles",
    "matrix",
    reread=partial(read_panels, read_tracery),
    things={"**/panel[*]/box": "panel of the puzzle itself/panels"},
)

Lines = frozenset[Line]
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


class Counts(NamedTuple):
    polygons: int
    rules: str  # a key of RULES
    jagged: bool = False

    def __str__(self) -> str:
        kind = "jagged polygon" if self.jagged else "regular polygon"
        return f"{plural(self.polygons, kind)} to a panel, with rules of {self.rules}."


RULES = {
    "steps": STEPPING,
    "steps and shuffles": [*STEPPING, *[SHUFFLE] * 4],
    "steps, shuffles and sums": [*STEPPING[1:], SHUFFLE, *[*THIRDS][5:] * 5],
}
_STEPS = "changes by a fixed step from left to right, perhaps a step of 0"
_SHUFFLES = "takes the same three values in every row, in some order"
RULE_WORDS = {
    "steps": [f"Each number {_STEPS}."],
    "steps and shuffles": [f"Each number either {_STEPS}, or {_SHUFFLES}."],
    "steps, shuffles and sums": [
        f"Each number {_STEPS}; or {_SHUFFLES}; or has, in the third panel, the sum or the "
        "difference of its values in the first two."
    ],
}


def _continuations(seen: Sequence[int]) -> dict[int, str]:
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
        if [*_continuations(seen)] == [last]:
            return seen


def _with_counts(rng: Draw, level: Counts) -> Posed:
    poses = [tuple(rng.below(POSES) for _ in range(level.polygons)) for _ in range(8)]
    sides, dots = (
        (range(5, 19), range(3, MOST_DOTS + 1)) if level.jagged else (range(3, 9), range(1, 10))
    )
    *ranges, final = [sides, dots] * level.polygons
    series = [_series(rng, RULES[level.rules], among, rng.choice(among)) for among in ranges]
    series.append(_series(rng, RULES[level.rules], final, rng.decide(final)))
    panels = map(partial(Emblems, jagged=level.jagged), zip(*series, strict=True), poses)
    several = level.polygons > 1
    order = "from the upper one" if level.polygons == 2 else "in reading order"
    wanted = "the polygon's number of sides, then its number of dots"
    if several:
        wanted = f"the sides and then the dots of each polygon in turn, {order}"
    fields = {
        "wanted": wanted,
        "each": "the polygon in each position" if several else "the polygon",
    }
    figure = Panels(tuple(panels), 3, query=True)
    return Posed(figure, prompt_keys={"rules": level.rules}, prompt_fields=fields)


def _copies(facts: Mapping[str, Any]) -> list[list[int]]:
    return [[*map(int, facts["panels"][index].split())] for index in (5, 7)]


@matrix.task(
    asking(
        "What belongs in the missing panel? Give $wanted.",
        "Work out the panel with the question mark, and list $wanted.",
        "Complete the matrix. For its last panel, state $wanted.",
        scene=[
            "In this matrix, the number of sides of $each follows one rule in all three rows, and "
            "its number of dots follows a rule of its own.",
            "Count the sides of $each, and the dots in it. Each count obeys its own rule, which is "
            "the same in every row of the matrix.",
            "Two numbers matter about $each: its sides and its dots. Each has a separate rule that "
            "holds for all the rows of panels.",
        ],
        rules=RULE_WORDS,
        answer="a list of those numbers, in that order",
        annotation="the missing panel",
        example=[[5, 2], [4, 7, 6, 3], [3, 8, 7, 1]],
    ),
    sample=_with_counts,
    reread=partial(read_panels, read_emblems),
    levels=[
        *(Counts(1, rules) for rules in RULES),
        *(Counts(polygons, rules) for polygons in (2, 4) for rules in [*RULES][1:]),
        Counts(2, "steps, shuffles and sums", jagged=True),
        *(Counts(4, rules, jagged=True) for rules in [*RULES][1:]),
    ],
    shortcuts=[Shortcut("copying a neighbouring panel", _copies, 0.02)],
    families=["counting", "formula_evaluation", "logical_composition"],
)
def missing_counts(figure: Panels[Emblems]) -> Found:
    """Find the rule behind each count in a matrix, and so the counts of its missing panel."""
    numbers, steps = [], []
    for index, seen in enumerate(zip(*(panel.numbers for panel in figure.contents), strict=True)):
        ((number, rule),) = _continuations(seen).items()
        rows = "; ".join(", ".join(map(str, seen[start : start + 3])) for start in (0, 3, 6))
        text = f"Polygon {index // 2 + 1} has {rows} {('sides', 'dots')[index % 2]}. "
        roles = (f"**/panel[{panel}]/**/emblem[{index // 2}]" for panel in (6, 7))
        steps.append(Step(f"{text}That number {rule}, which gives {number}.", *roles))
        numbers.append(number)
    return Found(Answer("integer_list", numbers), BoxOf(panel_role(8)), steps)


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


def _recipes(panels: Sequence[Tracery]) -> Iterator[Recipe]:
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
                if all((pair in rule) == kept for pair, kept in own)
            ]
            for own in cases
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


def _with_logic(rng: Draw, level: Logic) -> Posed:
    every, span = lines_among(level.dots), 110 + 8 * level.dots
    count = round(0.36 * len(every))
    while True:
        # Most often the rule under which neither panel alone says anything about the third.
        main = rng.choice([*KEPT][:5] + ["in just one panel"] * 5)
        other = rng.choice([name for name in [*KEPT][:5] if name != main]) if level.split else main
        plain, slanted = rng.shuffled((main, other))
        quarters = rng.integer(1, 3) if level.turning else 0
        recipe, panels = Recipe(quarters, (plain, slanted)), []
        for _ in range(2):
            result = Tracery(level.dots, frozenset(rng.sample(every, count)), span)
            panels += [*_sources(rng, recipe, result), result]
        if [*_recipes(panels)] == [recipe]:
            break
    spare = iter(rng.shuffled(every))
    common = frozenset(islice(spare, count - len(level.choices)))
    variations = product(*([*islice(spare, places)] for places in level.choices))
    options = pick_one(rng, (Tracery(level.dots, common.union(v), span) for v in variations))
    rivals = frozenset(line for card in options.values.values() for line in card.lines)
    figure = Panels((*panels, *_sources(rng, recipe, options.correct, rivals)), 3, query=True)
    keys = {layer: "used" for layer in ("split", "turning") if getattr(level, layer)}
    return Posed(figure, options=options, show=lambda card: card, prompt_keys=keys)


def _most_like_second(facts: Mapping[str, Any]) -> list[str]:
    shared = {
        label: sum(map(operator.eq, card, facts["panels"][7]))
        for label, card in facts["options"].items()
    }
    return greatest(shared)


@matrix.task(
    asking(
        "Which card, $labels, belongs in the empty panel?",
        "Choose the card ($labels) that completes the last row.",
        "Which of the cards $labels should replace the question mark?",
        scene=[
            "In every row of the matrix, the same method makes the third panel from the first two: "
            "whether a short line between two dots is kept depends on which of the two have it.",
            "Each row's third panel is a combination of its first two, and all rows combine them "
            "alike. A dot-to-dot line appears or not according to which of the two contain it.",
            "The first two panels of a row are laid over each other, and a rule that is the same "
            "for all rows decides which dot-to-dot lines remain in the third.",
        ],
        split="Slanted lines follow one rule, and level and upright lines another.",
        turning="The first panel is turned beforehand, by the same angle in every row.",
    ),
    sample=_with_logic,
    read_card=read_tracery,
    levels=[
        *(Logic(3, (2, 2)), Logic(3, (2, 3)), Logic(4, (2, 3)), Logic(4, (2, 2, 2))),
        *(Logic(4, (2, 2, 2), split=True), Logic(4, (2, 2, 2), turning=True)),
        *(Logic(5, (2, 2, 3), split=True), Logic(4, (2, 2, 3), split=True, turning=True)),
        *(Logic(dots, (2, 2, 3), split=True, turning=True) for dots in (5, 6)),
    ],
    shortcuts=[Shortcut("the card most like the panel before it", _most_like_second, 0.28)],
    families=["logical_composition", "transformation", "matching"],
)
def combined_lines(figure: Panels[Tracery], cards: Cards[Tracery]) -> Found:
    """Infer how two panels of lines make a third, and complete the last row."""
    (recipe,) = _recipes(figure.contents)
    due, (plain, slanted) = recipe.third(*figure.contents[6:]), recipe.kept
    turn = (
        f"turn the first panel {90 * recipe.quarters}° clockwise, and " if recipe.quarters else ""
    )
    keep = f"level and upright lines that are {plain}, and slanted ones that are {slanted}"
    keep = f"lines that are {plain}" if plain == slanted else keep
    steps = [
        Step(f"The full rows {turn}keep the {keep}.", *map(panel_role, range(6))),
        Step(
            "Do the same in the last row, naming dots by (row, column).", *map(panel_role, (6, 7))
        ),
    ]

    def fault(label: str, card: Tracery) -> Step:
        line = spoken(min(due - card.lines))
        return Step(f"Card {label} lacks the line {line}.", OptionCards.card(label))

    return cards.matching(lambda card: card.lines == due, first=steps, fault=fault)


class Table(NamedTuple):
    rows: int
    columns: int
    dots: int
    lines: int  # in the motif of each row and column
    faults: int

    def __str__(self) -> str:
        size = f"{self.rows} × {self.columns} panels of {2 * self.lines} lines"
        return f"{size}, with {plural(self.faults, 'fault')}."


def _with_faults(rng: Draw, level: Table) -> Posed:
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
    figure = Panels(contents, level.columns, tuple(ascii_uppercase[:count]))
    return Posed(figure, {"faults": Told(level.faults, plural(level.faults, "panel"))})


def _motif(panels: Sequence[Tracery]) -> Lines:
    """The lines that at most one of the panels lacks."""
    counts = Counter(line for panel in panels for line in panel.lines)
    return frozenset(line for line, count in counts.items() if count >= len(panels) - 1)


@matrix.task(
    asking(
        "In exactly $faults, one short dot-to-dot line has been moved. Find every such panel.",
        "A single line between neighbouring dots is out of place in $faults. List each panel that "
        "is wrong.",
        "The drawing has a mistake in $faults, where one dot-to-dot line is in the wrong place. "
        "Give the letter of each faulty panel.",
        scene=[
            "Each row of this table has a motif of lines, and so has each column. A panel should "
            "show its row's motif and its column's motif together, and nothing else.",
            "Every panel should be made of two overlaid sets of lines: one that its whole row "
            "shares, and one that its whole column shares.",
            "In this matrix, a panel is meant to have just the lines that belong to its row and "
            "the lines that belong to its column.",
        ],
        answer="a list of their letters",
        annotation="each faulty panel",
        example=[["B"], ["A", "F"], ["C", "D", "H"]],
    ),
    sample=_with_faults,
    levels=[
        *(Table(3, 3, 3, 2, 1), Table(3, 3, 4, 3, 1), Table(3, 4, 4, 4, 1), Table(3, 4, 4, 4, 2)),
        *(Table(3, 4, 5, 6, 2), Table(4, 4, 5, 7, 2), Table(4, 5, 5, 7, 3)),
        *(Table(4, 5, 6, 11, 3), Table(4, 6, 6, 10, 4), Table(4, 6, 7, 14, 5)),
    ],
    families=["comparison", "logical_composition", "filtering"],
)
def faulty_panels(figure: Panels[Tracery], faults: int) -> Found:
    """Find the panels that are not the overlay of their row's motif and their column's."""
    panels, columns = figure.contents, figure.columns
    across = [_motif(panels[start : start + columns]) for start in range(0, len(panels), columns)]
    down = [_motif(panels[start::columns]) for start in range(columns)]
    steps = [Step("A motif is what a row or column agrees on. Name dots by (row, column).")]
    faulty = []
    for index, (row, column) in enumerate(product(across, down)):
        if (due := row | column) != (own := panels[index].lines):
            stray, line = min(own - due), min(due - own)
            text = (
                f"Panel {figure.captions[index]} has {spoken(stray)} in place of {spoken(line)}, "
            )
            text += f"which the rest of its {'row' if line in row else 'column'} have."
            steps.append(Step(text, panel_role(index)))
            faulty.append(index)
    labels = [figure.captions[index] for index in faulty]
    steps.append(Step(f"That accounts for {plural(faults, 'fault')}: {listed(labels)}."))
    return Found(Answer("label_set", labels), panel_boxes(faulty), steps)
