"""Mending an equation by moving matchsticks."""

import re
from collections.abc import Mapping
from typing import Any

from graticule import Answer, Draw, Found, NoAnswer, Posed, SceneKind, Shortcut, Step, Told, asking
from scenes.meaning.search import varied
from scenes.meaning.words import ordinal, plural
from scenes.puzzles.match_equation import FORMS, Equation, Level, read_equation, repairs, spoilt
from scenes.reading.projection import BoxOf, SetOf

SCENE = [
    "The top line is a false equation made of matches, and the key below shows the form of each "
    "digit. Every digit must stay a digit in its own place, + and − may turn into each other, and "
    "= must be left alone.",
    "Matchsticks spell a wrong equation, above a key to the only shapes that digits may have. No "
    "symbol may be added or removed: digits can only become other digits, a plus a minus or a "
    "minus a plus.",
    "This matchstick equation is untrue. You may change its digits into any that the key beneath "
    "shows, and change between + and −, but not touch the equals sign or make a new symbol.",
]
LEVELS = [
    *map(Level, ((1, 1), (2, 1), (2, 2), (2, 2, 1), (3, 3))),
    *(Level((3, 3, 3)), Level((3, 3), 2), Level((4, 4), 2), Level((5, 5, 2), 2), Level((7, 7), 3)),
]
equation = SceneKind(
    "puzzles",
    "match_equation",
    reread=read_equation,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/equation": "equation"},
)


def _numbers(text: str) -> list[int]:
    return [*map(int, re.findall("[0-9]+", text))]


def _with_one_repair(rng: Draw, level: Level) -> Posed:
    def answer(figure: Equation) -> list[int] | None:
        first, *others = repairs(figure.text, level.moves)
        plain = first.startswith(figure.text.partition("=")[0])  # only the result is wrong
        return None if others or plain else _numbers(first)

    figure = varied(rng, spoilt(rng, level), lambda _: spoilt(rng, level), answer)
    words = ("one match", "two matches", "three matches")[level.moves - 1]
    return Posed(figure, {"moves": Told(level.moves, words)})


def _new_result(facts: Mapping[str, Any]) -> list[list[int]]:
    left = facts["text"].partition("=")[0]
    return [[*_numbers(left), sum(map(int, re.findall("[-+]?[0-9]+", left)))]]


@equation.task(
    asking(
        "Move exactly $moves to make it true. What numbers does it then have?",
        "There is just one true equation that moving $moves can make. Which numbers are in it?",
        "Correct it by moving $moves to elsewhere in it. Give the numbers of the new equation.",
        answer="a list of those numbers from left to right, with the result and without signs",
        annotation="each symbol of the equation that changes",
        example=[[4, 3, 7], [52, 17, 35], [60, 28, 9, 79]],
    ),
    sample=_with_one_repair,
    shortcuts=[Shortcut("working out the left side as it stands", _new_result, 0.01)],
    families=["transformation", "formula_evaluation", "logical_composition"],
)
def repaired_numbers(figure: Equation, moves: int) -> Found:
    """Find the only true equation that moving some matches can make of a false one."""
    if len(found := repairs(figure.text, moves)) != 1:
        raise NoAnswer(f"{len(found)} true equations can be made")
    steps, roles = [Step(f"The matches read {figure.text}.")], []
    for at, (old, new) in enumerate(zip(figure.text, found[0], strict=True)):
        if old != new:
            counts = {"lose": len(FORMS[old] - FORMS[new]), "gain": len(FORMS[new] - FORMS[old])}
            change = " and ".join(
                f"{verb} {plural(n, 'match', 'matches')}" for verb, n in counts.items() if n
            )
            roles.append(f"**/symbol[{at}]")
            steps.append(
                Step(f"Let the {ordinal(at + 1)} symbol {change}: {old} becomes {new}.", roles[-1])
            )
    steps.append(Step(f"That makes {found[0]}, which is true."))
    return Found(Answer("integer_list", _numbers(found[0])), SetOf(BoxOf, roles), steps)
