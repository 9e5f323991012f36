"""Questions about spinners."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Draw,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from scenes.math.spinner import Sector, Spinner, clockwise, covering, read_spinner
from scenes.math.spins import CHANCES, LABELS, RACES, RUNS, Chance, close_race, random_spinner
from scenes.meaning.search import greatest

SCENE = {
    "equal": [
        "This fair spinner has sectors of equal size.",
        "The picture shows a spinner that is about to be spun. Its sectors are all equally likely.",
        "The spinner's sectors are equal, and it may stop at any angle with equal chance, wherever "
        "the pointer is now.",
    ],
    "marked": [
        "This spinner is equally likely to stop at any angle. The marks on its rim divide it into "
        "equal parts.",
        "The picture shows a fair spinner that is about to be spun. The evenly spaced marks on the "
        "rim measure its sectors.",
        "A sector's chance on this spinner is in proportion to its angle, wherever the pointer is "
        "now. The marks on the rim are evenly spaced.",
    ],
}
spinner = SceneKind(
    "math",
    "spinner",
    state=clockwise,
    reread=read_spinner,
    prompts={"scene": SCENE},
    version=2,
    things={"**/sector[*]": "sector"},
)


def _totals(sectors: Sequence[Sector]) -> Counter[str]:
    return Counter(sector.label for sector in sectors for _ in range(sector.size))


def _marked(sectors: Sequence[Sector], labels: Sequence[str]) -> SetOf:
    indices = sorted(sector.index for sector in sectors if sector.label in labels)
    return SetOf(CenterOf, [*map(Spinner.name, indices)])


def _with_outcome(rng: Draw, level: Chance) -> Posed:
    figure, labels = random_spinner(rng, level)
    return Posed(figure, {"outcome": Told(labels, " or ".join(labels))})


PROBABILITY = asking(
    "What is the probability that one spin lands on $outcome?",
    "It is spun once. Find the probability of getting $outcome.",
    "What is the probability that the next spin stops on a sector labelled $outcome?",
    answer="the probability, as a decimal from 0 to 1 rounded to two or more places (a fraction in "
    'quotes, such as "2/13", also counts as right, but a percentage does not)',
    annotation="the centre of the label on each sector that gives $outcome",
    example=[0.15, 0.375, 0.62, 0.8],
)


@spinner.task(
    PROBABILITY,
    sample=_with_outcome,
    levels=CHANCES,
    params={"labels": Choice("What the sectors are labelled with.", tuple(LABELS), free=True)},
    families=["filtering", "aggregation", "formula_evaluation"],
)
def probability(sectors: Sequence[Sector], outcome: Sequence[str]) -> Found:
    """Find the probability that a spinner stops on an outcome."""
    totals = _totals(sectors)
    chances, parts = sum(totals[label] for label in outcome), totals.total()
    exact = Fraction(chances, parts)
    ratio = " = ".join(dict.fromkeys([f"{chances}/{parts}", str(exact)]))
    decimal = f"{'≈' if 1000 % exact.denominator else '='} {round(float(exact), 3)}"
    steps = [*covering(sectors, outcome), Step(f"The probability is {ratio} {decimal}.")]
    answer = Answer("number", round(float(exact), 4), tolerance=0.0051)  # two decimals will do
    return Found(answer, _marked(sectors, outcome), steps)


def _best(measure: Callable[[list[int]], int], facts: Mapping[str, Any]) -> list[str]:
    """The labels whose sectors' sizes score highest."""
    sectors = facts["sectors"]
    scores = {label: measure([n for k, n in sectors if k == label]) for label, _ in sectors}
    return greatest(scores)


LIKELIEST = asking(
    "A letter may be on several sectors. Which letter is the most likely result of one spin?",
    "Taking all of each letter's sectors together, which letter has the greatest chance?",
    "On which letter is the next spin most likely to stop?",
    answer="that letter",
    annotation="the centre of that letter on each sector that has it",
    example=["A", "C", "Q", "S", "W", "Y"],
)


@spinner.task(
    LIKELIEST,
    sample=close_race,
    levels=RACES,
    params={"letters": Choice("The run of letters to use.", RUNS)},
    shortcuts=[
        Shortcut("the letter with most sectors", partial(_best, len), 0.33),
        Shortcut("the widest sector", partial(_best, max), 0.5),
    ],
    families=["ranking", "aggregation"],
)
def likeliest(sectors: Sequence[Sector]) -> Found:
    """Find the outcome whose sectors together cover most of a spinner."""
    totals = _totals(sectors)
    (winner, most), (_, second) = totals.most_common(2)
    if most == second:
        raise NoAnswer("two letters are likeliest")
    rivals = listed(sorted(totals.keys() - {winner}))
    last = Step(f"{winner} covers more than each of {rivals}, so it is the likeliest.")
    steps = [*covering(sectors, sorted(totals)), last]
    return Found(Answer("string", winner), _marked(sectors, [winner]), steps)
