"""Questions about the number on an abacus."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    Cards,
    Choice,
    Draw,
    Found,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    pick_one,
)
from scenes import OptionCards
from scenes.math.abacus import (
    KINDS,
    PLAIN,
    Abacus,
    Level,
    Placard,
    read_abacus,
    rod_words,
    set_beads,
)
from scenes.meaning.search import redrawn
from scenes.meaning.words import added

SCENE = [
    "On an abacus, each rod or wire holds one digit of a number, and here an arrow marks the "
    "units.",
    "An abacus stores a number in base ten, one digit to a rod or wire. The arrow points at the "
    "units digit.",
    "Each rod or wire of an abacus is one place in a base-ten number; the units place is marked "
    "with an arrow.",
]
_ORDER = (
    "Digits read from left to right, and any rods right of the units come after the decimal point."
)
CONVENTION = {
    "soroban": [
        "On a soroban, only beads pushed to the beam count: the bead above it is worth 5 and each "
        "bead below it 1. Each rod is worth ten times the one on its right.",
        "A soroban's upper bead counts 5 and each lower bead 1, when moved against the crossbar. "
        + _ORDER,
    ],
    "suanpan": [
        "On a suanpan, only beads pushed to the beam count: each bead above it is worth 5 and each "
        "bead below it 1. Each rod is worth ten times the one on its right.",
        "A suanpan's upper beads count 5 each and its lower beads 1 each, when moved against the "
        f"crossbar. {_ORDER}",
    ],
    "school": [
        "On this school frame, only beads pushed to the left count, whatever their colour. Each "
        "wire is worth ten times the one below it.",
        "On a school counting frame, a wire's digit is the number of beads at its left end, of any "
        "colour. Digits read from top to bottom, and any wires below the units come after the "
        "decimal point.",
    ],
}
abacus = SceneKind(
    "math",
    "abacus",
    sample=set_beads,
    reread=read_abacus,
    prompts={"scene": SCENE, "convention": CONVENTION},
    params={"kind": Choice("Which abacus is drawn.", tuple(KINDS), free=True)},
    version=2,
)
READING = asking(
    "What number does the abacus show?",
    "Read the number that is set on this abacus.",
    "Which number do the beads represent?",
    answer=["that number in digits", "the exact number"],
    annotation=[
        "the counted beads (one box for each rod or wire that has any)",
        "the beads that count (all those of one rod or wire in one box)",
    ],
    example=[86, 4072, 31958],
)


@abacus.task(
    READING,
    params={**abacus.params, "value": Number("A whole number to show.", 1, 10**9 - 1)},
    levels=[
        *(Level((n, n)) for n in (2, 3, 5, 7)),
        *(Level(digits, decimals=True) for digits in ((7, 8), (9, 9), (10, 11))),
        *(Level((n, n + 1), decimals=True, plain=True) for n in (10, 12, 14)),
    ],
    families=["counting", "formula_evaluation"],
)
def reading(frame: Abacus) -> Found:
    """Read the number on a soroban, a suanpan or a school counting frame."""
    counted = [f"{frame.rod(place)}/counted" for place, beads in frame.beads.items() if any(beads)]
    answer = Answer("number", float(frame.number) if frame.decimals else frame.count, tolerance=0)
    return Found(answer, SetOf(BoxOf, counted), [Step(f"The number is {frame.number}.")])


class Likeness(NamedTuple):
    digits: int
    by_one_bead: bool
    plain: bool

    def __str__(self) -> str:
        by = ", each by one bead" if self.by_one_bead else ""
        plain = PLAIN if self.plain else ""
        return f"{self.digits} digits; the options differ on two rods{by}.{plain}"


def _one_bead_apart(one: int, other: int, kind: str) -> bool:
    worth = 10 if kind == "school" else 5
    return abs(one // worth - other // worth) + abs(one % worth - other % worth) == 1


def _four_alike(rng: Draw, level: Likeness) -> Posed:
    kind, varied = rng.pinned("kind", rng.choice([*KINDS])), rng.sample(range(level.digits), 2)
    choices = []
    for rod in range(level.digits):
        allowed = range(rod == 0, 10)
        digit = rng.choice(allowed)
        near = [d for d in allowed if _one_bead_apart(d, digit, kind) or not level.by_one_bead]
        others = [other for other in near if other != digit]
        choices.append((digit, rng.choice(others)) if rod in varied else (digit,))
    counts = (int("".join(map(str, digits))) for digits in product(*choices))
    rods, size = max(5, level.digits), 0.5 if kind == "school" else 0.6
    size *= min(1, 10 / rods)
    frames = (Abacus(count, kind, rods, size=size, plain=level.plain) for count in counts)
    options = pick_one(rng, frames)
    return Posed(
        Placard(options.correct.number),
        options=options,
        show=lambda frame: frame,
        evidence=options.correct.notes().evidence,
        facts={"kind": kind, "number": options.correct.number},
        prompt_keys={"convention": kind},
    )


def _same_units(facts: Mapping[str, Any]) -> list[str]:
    return [label for label, text in facts["options"].items() if text[-1] == facts["number"][-1]]


MATCHING = asking(
    "Which of the abacuses $labels shows the printed number?",
    "Choose the card whose abacus is set to the number in the box.",
    "Exactly one of the four abacuses represents the number that is printed. Which one?",
)


@abacus.task(
    MATCHING,
    sample=_four_alike,
    reread=lambda sight: Placard(sight.one("placard").text),
    read_card=read_abacus,
    levels=[Likeness(n, by_one_bead=n > 3, plain=n > 8) for n in range(2, 12)],
    shortcuts=[Shortcut("only the units rod", _same_units, ceiling=1 / 2)],
    families=["counting", "matching"],
)
def matching_abacus(placard: Placard, cards: Cards[Abacus]) -> Found:
    """Pick the abacus that shows a number."""
    number = placard.number

    def fault(label: str, frame: Abacus) -> Step:
        due = replace(frame, count=int(number)).beads
        place = next(place for place, beads in frame.beads.items() if beads != due[place])
        has = f"{label}'s {rod_words(frame, place)}, but {number} has {number[~place]}"
        return Step(f"{has} in that place.", f"{OptionCards.card(label)}/{frame.rod(place)}")

    return cards.matching(lambda f: f.number == number, f"$label shows {number}.", fault=fault)


def _adding(rng: Draw, level: Level) -> Posed:
    like = set_beads(rng, level)
    top = 10 ** len(str(like.count))
    # A round number might move as many beads whatever it is added to.
    more = replace(like, count=10 * rng.integer(top // 100, top // 20 - 1) + rng.integer(1, 9))
    frame = redrawn(
        rng,
        lambda: replace(like, count=rng.integer(top // 10, top - 1 - more.count)),
        lambda frame: beads_to_move.defined(frame, more).answer,
    )
    return Posed(frame, {"more": Told(more, more.number)})


@abacus.task(
    asking(
        "Add $more to the number shown, and set the sum. How many beads have changed sides?",
        "The abacus is reset to show $more more than now. How many beads end in a new position?",
        "What is the least number of beads to move, so that it shows its number plus $more?",
        answer="that number of beads, where each digit of the sum is set with the fewest possible",
        annotation="all the beads of each rod or wire that changes (one box for each)",
        example=[5, 12, 27],
    ),
    sample=_adding,
    levels=reading.levels,
    families=["counting", "formula_evaluation", "state_update"],
)
def beads_to_move(frame: Abacus, more: Abacus) -> Found:
    """Count the beads that change sides when a number is added."""
    after = replace(frame, count=frame.count + more.count)
    pairs = zip(frame.beads.items(), after.beads.values(), strict=True)
    moves = {frame.rod(i): abs(a[0] - b[0]) + abs(a[1] - b[1]) for (i, a), b in pairs if a != b}
    total = sum(moves.values())
    steps = [
        Step(f"{frame.number} + {more.number} = {after.number}."),
        Step(f"Where digits change, {added([*moves.values()], total)} beads move.", *moves),
    ]
    return Found(Answer("integer", total), SetOf(BoxOf, [*moves]), steps)
