"""Questions about a matrix of patterns whose rows follow rules."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import Any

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
from scenes.meaning.search import most_alike
from scenes.puzzles.count_rules import RULES, Counts, continuations, count_matrix
from scenes.puzzles.emblems import Emblems, read_emblems
from scenes.puzzles.line_rules import (
    Logic,
    Table,
    examples,
    last_row,
    motif,
    recipes,
    rival_cards,
    with_faults,
)
from scenes.puzzles.panels import Panels, panel_boxes, panel_role, read_panels
from scenes.puzzles.tracery import Tracery, read_tracery, spoken

matrix = SceneKind(
    "puzzles",
    "matrix",
    reread=partial(read_panels, read_tracery),
    things={"**/panel[*]/box": "panel of the puzzle itself/panels"},
)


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


def _with_counts(rng: Draw, level: Counts) -> Posed:
    wanted, each = "the polygon's number of sides, then its number of dots", "the polygon"
    if level.polygons > 1:
        order = "from the upper one" if level.polygons == 2 else "in reading order"
        wanted = f"the sides and then the dots of each polygon in turn, {order}"
        each = "the polygon in each position"
    keys, fields = {"rules": level.rules}, {"wanted": wanted, "each": each}
    return Posed(count_matrix(rng, level), prompt_keys=keys, prompt_fields=fields)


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
        *(Counts(2, rules) for rules in [*RULES][1:]),
        Counts(4, "steps, shuffles and sums"),
        *(Counts(polygons, rules, jagged=True) for polygons in (4, 9) for rules in [*RULES][1:]),
    ],
    shortcuts=[Shortcut("copying a neighbouring panel", _copies, 0.02)],
    families=["counting", "formula_evaluation", "logical_composition"],
)
def missing_counts(figure: Panels[Emblems]) -> Found:
    """Find the rule behind each count in a matrix, and so the counts of its missing panel."""
    numbers, steps = [], []
    for index, seen in enumerate(zip(*(panel.numbers for panel in figure.contents), strict=True)):
        ((number, rule),) = continuations(seen).items()
        rows = "; ".join(", ".join(map(str, seen[start : start + 3])) for start in (0, 3, 6))
        text = f"Polygon {index // 2 + 1} has {rows} {('sides', 'dots')[index % 2]}. "
        roles = (f"**/panel[{panel}]/**/emblem[{index // 2}]" for panel in (6, 7))
        steps.append(Step(f"{text}That number {rule}, which gives {number}.", *roles))
        numbers.append(number)
    return Found(Answer("integer_list", numbers), BoxOf(panel_role(8)), steps)


def _with_logic(rng: Draw, level: Logic) -> Posed:
    recipe, panels = examples(rng, level)
    options = pick_one(rng, cards := rival_cards(rng, level))
    figure = Panels((*panels, *last_row(rng, recipe, options.correct, cards)), 3, query=True)
    keys = {layer: "used" for layer in ("split", "turning") if getattr(level, layer)}
    return Posed(figure, options=options, show=lambda card: card, prompt_keys=keys)


def _most_like_second(facts: Mapping[str, Any]) -> list[str]:
    return most_alike(facts["panels"][7], facts["options"])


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
        *(Logic(dots, (2, 2, 3), split=True, turning=True) for dots in (4, 5)),
        *(Logic(dots, (2, 2, 2, 2), split=True, turning=True) for dots in (5, 6)),
    ],
    shortcuts=[Shortcut("the card most like the panel before it", _most_like_second, 0.16)],
    families=["logical_composition", "transformation", "matching"],
)
def combined_lines(figure: Panels[Tracery], cards: Cards[Tracery]) -> Found:
    """Infer how two panels of lines make a third, and complete the last row."""
    (recipe,) = recipes(figure.contents)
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


def _with_faults(rng: Draw, level: Table) -> Posed:
    faults = Told(level.faults, plural(level.faults, "panel"))
    return Posed(with_faults(rng, level), {"faults": faults})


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
    across = [motif(panels[start : start + columns]) for start in range(0, len(panels), columns)]
    down = [motif(panels[start::columns]) for start in range(columns)]
    steps = [Step("A motif is what a row or column agrees on. Name dots by (row, column).")]
    faulty = []
    for index, (row, column) in enumerate(product(across, down)):
        if (due := row | column) != (drawn := panels[index].lines):
            stray, line = min(drawn - due), min(due - drawn)
            text = f"Panel {figure.captions[index]} has {spoken(stray)} in place of {spoken(line)}"
            rest = f"the rest of its {'row' if line in row else 'column'}"
            steps.append(Step(f"{text}, which {rest} have.", panel_role(index)))
            faulty.append(index)
    labels = [figure.captions[index] for index in faulty]
    steps.append(Step(f"That accounts for {plural(faults, 'fault')}: {listed(labels)}."))
    return Found(Answer("label_set", labels), panel_boxes(faulty), steps)
