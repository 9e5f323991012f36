"""Questions about spinners."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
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
from scenes.math.spins import (
    CHANCES,
    LABELS,
    RACES,
    RUNS,
    SCORES,
    Chance,
    close_race,
    random_spinner,
    scoring,
)
from scenes.meaning.search import greatest
from scenes.meaning.words import added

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


Measure = Callable[..., Fraction]  # of the parts that each number covers, and of what is given
EXACT = 'that value as an exact fraction in quotes, such as "7/12", or as a whole number'


def _ignoring_sizes(measure: Measure, sectors: Sequence[Any], *given: int) -> list[str]:
    """What comes of taking the numbers as equally likely; or the sectors, if they are unequal."""
    labels = [label for label, _ in sectors]
    views = [{*labels}, labels] if any(size > 1 for _, size in sectors) else [{*labels}]
    return [str(measure(Counter(view), *given)) for view in views]


def _weighted(measure: Measure, rng: Draw, level: Chance, *given: int) -> Spinner:
    def answer(figure: Spinner) -> Fraction | None:
        value = measure(_totals(clockwise(figure)), *given)
        sectors = [*zip(figure.labels, figure.sizes, strict=True)]
        return None if str(value) in ("0", *_ignoring_sizes(measure, sectors, *given)) else value

    return scoring(rng, level, answer)


def _mean(totals: Counter[str]) -> Fraction:
    return Fraction(sum(int(label) * parts for label, parts in totals.items()), totals.total())


EXPECTED = asking(
    "A spin scores the number on which it stops. What is the expected score of one spin?",
    "Find the expected value of the number that one spin gives.",
    "Over very many spins, what value does the mean of the numbers spun approach?",
    answer=EXACT,
    annotation="the centre of the number on every sector",
    example=["11/5", "19/8", "53/16", "47/15"],
)


@spinner.task(
    EXPECTED,
    sample=partial(_weighted, _mean),
    levels=SCORES,
    shortcuts=[Shortcut("equal chances", lambda f: _ignoring_sizes(_mean, f["sectors"]), 0.01)],
    families=["aggregation", "formula_evaluation"],
)
def expected_score(sectors: Sequence[Sector]) -> Found:
    """Find the expected value of one spin."""
    totals = _totals(sectors)
    labels, mean = sorted(totals), _mean(totals)
    terms = " + ".join(f"{label} × {totals[label]}" for label in labels)
    last = Step(f"Weighted by their parts, the mean is ({terms}) / {totals.total()} = {mean}.")
    steps = [*covering(sectors, labels), last]
    return Found(Answer("expression", mean), _marked(sectors, labels), steps)


def _pairs(totals: Counter[str], total: int) -> list[tuple[str, str]]:
    return [(a, b) for a, b in product(sorted(totals), repeat=2) if int(a) + int(b) == total]


def _chance_of(totals: Counter[str], total: int) -> Fraction:
    ways = sum(totals[a] * totals[b] for a, b in _pairs(totals, total))
    return Fraction(ways, totals.total() ** 2)


def _with_total(rng: Draw, level: Chance) -> Posed:
    total = level.labels + rng.integer(0, 2)  # which nearly every number can help to make
    return Posed(_weighted(_chance_of, rng, level, total), {"total": total})


def _even_pairs(facts: Mapping[str, Any]) -> list[str]:
    return _ignoring_sizes(_chance_of, facts["sectors"], facts["total"])


TWICE = asking(
    "What is the probability that the numbers from two independent spins add up to $total?",
    "Find the probability that two independent spins give a total of exactly $total.",
    "The numbers from two independent spins are added. How likely is the sum to be $total?",
    answer=EXACT,
    annotation="the centre of each sector's number that can be part of such a total",
    example=["8/25", "3/16", "17/72", "41/200"],
)


@spinner.task(
    TWICE,
    sample=_with_total,
    levels=SCORES,
    shortcuts=[Shortcut("equal chances", _even_pairs, 0.01)],
    families=["aggregation", "logical_composition", "formula_evaluation"],
)
def sum_of_two_spins(sectors: Sequence[Sector], total: int) -> Found:
    """Find the probability that two spins add up to a number."""
    totals = _totals(sectors)
    pairs, chance, parts = _pairs(totals, total), _chance_of(totals, total), totals.total()
    labels, terms = [a for a, _ in pairs], [f"{totals[a]} × {totals[b]}" for a, b in pairs]
    steps = [
        Step(f"The first and second spins must be {listed(map(' then '.join, pairs), 'or')}."),
        *covering(sectors, labels),
        Step(f"Of the {parts}² pairs of parts, {added(terms, chance * parts**2)} do that."),
        Step(f"The probability is {chance}."),
    ]
    return Found(Answer("expression", chance), _marked(sectors, labels), steps)
