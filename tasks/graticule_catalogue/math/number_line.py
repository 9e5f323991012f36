"""Questions about points on a number line. A point's place is counted in ticks from the first."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    Draw,
    Found,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
)
from scenes.math.number_line import (
    LEVELS,
    SPACING,
    Level,
    NumberLine,
    blank_line,
    free_places,
    lettered,
    read_number_line,
)
from scenes.meaning.words import spoken_number

_TOLERANCE = 0.005  # what rounding to two decimal places may lose
_spot = partial(AnchorOf, anchor="spot")
SCENE = [
    "The picture shows a number line with evenly spaced ticks. Each lettered point lies exactly on "
    "a tick.",
    "On this number line, only some of the equally spaced ticks are numbered, and every lettered "
    "point is on a tick.",
    "Some ticks of an evenly divided number line are marked with letters.",
]
FRACTIONS = [
    "You may answer with a decimal, correct to two or more places, or with a fraction in quotes, "
    'such as "17/9".',
    "A decimal rounded to two or more places counts as right, and so does a fraction in quotes, "
    'such as "17/9".',
]
number_line = SceneKind(
    "math",
    "number_line",
    reread=read_number_line,
    levels=LEVELS,
    prompts={"scene": SCENE, "fractions": FRACTIONS, "answer": ["that number", "the number alone"]},
    params={"points": Number("How many lettered points there are.", 2, 5)},
    version=2,
    things={"**/marker[*]": "marker of a lettered point/markers"},
)


def _found(line: NumberLine, answer: int | Fraction, letters: list[str], *working: Step) -> Found:
    markers, steps = [line.part("marker", letter) for letter in letters], [*working]
    if line.in_fractions and answer % 1:
        rounded = round(answer * Fraction(1_000_001, 1_000_000), 2)  # halves go away from zero
        words = f"To two decimal places, that is {float(rounded):.2f}."
        steps.append(Step(words.replace("-", "−")))
    return Found(
        Answer("number", round(answer, 4), tolerance=_TOLERANCE),
        SetOf(_spot, markers) if len(markers) > 1 else _spot(*markers),
        [*map(line.reading, letters), *steps],
        evidence=[need for letter in letters for need in line.evidence(letter)],
        facts={"exact_answer": str(answer)},
    )


def _one_point(rng: Draw, level: Level) -> Posed:
    scale, (asked, *others) = blank_line(rng, level)
    places: dict[str, int] = {}
    for letter in (asked, *others):
        places[letter] = rng.choice(free_places(scale, places))
    place = places.pop(asked)
    places[asked] = rng.vary(place, free_places(scale, places))
    return Posed(lettered(scale, places), {"point": asked})


VALUE = asking(
    "What number is at $point?",
    "Give the value of point $point.",
    "Which number does $point mark?",
    annotation=["the place of $point on the line itself", "the spot on the line that $point marks"],
    example=[37, -14, 2.65],
)


def _misjudged(facts: Mapping[str, Any]) -> list[float]:
    """Counting on from the numeral before a point in ones, or in tenths of the way to the next."""
    step, every = Fraction(facts["step"]), Fraction(facts["numerals_every"])
    numerals, past = divmod(Fraction(facts["points"][facts["point"]]), every)
    wrong = {Fraction(1), every / 10} - {step}
    return [float(round(numerals * every + past / step * size, 4)) for size in wrong]


@number_line.task(
    VALUE,
    sample=_one_point,
    shortcuts=[Shortcut("steps of one or a tenth", _misjudged, 0.01)],
    families=["direct_retrieval"],
)
def point_value(line: NumberLine, point: str) -> Found:
    """Give the number at a lettered point."""
    return _found(line, line.points[point], [point])


def _two_points(rng: Draw, level: Level) -> Posed:
    scale, (one, two, *others) = blank_line(rng, level)
    free, gap = free_places(scale, {}), rng.integer(SPACING, scale.divisions - 2)
    start = rng.choice([place for place in free if place + gap in free])
    places = dict(zip((one, two), rng.shuffled((start, start + gap)), strict=True))
    for letter in others:
        places[letter] = rng.choice(free_places(scale, places))
    place = places.pop(two)
    elsewhere = [other for other in free_places(scale, places) if abs(other - places[one]) != gap]
    places[two] = rng.vary(place, elsewhere)
    return Posed(lettered(scale, places), {"one": min(one, two), "other": max(one, two)})


DISTANCE = asking(
    "How far apart are $one and $other, in the line's own units?",
    "Give the distance between points $one and $other as a positive number.",
    "What is the positive difference between the numbers at $one and $other?",
    annotation=[
        "the places of $one and $other on the line itself",
        "the two spots on the line that $one and $other mark",
    ],
    example=[37, 14, 2.65],
)


def _in_ticks(facts: Mapping[str, Any]) -> list[Fraction]:
    one, other = (Fraction(facts["points"][facts[end]]) for end in ("one", "other"))
    return [abs(one - other) / Fraction(facts["step"])] if facts["step"] != "1" else []


@number_line.task(
    DISTANCE,
    sample=_two_points,
    shortcuts=[Shortcut("the count of ticks", _in_ticks, 0.01)],
    families=["formula_evaluation"],
)
def distance(line: NumberLine, one: str, other: str) -> Found:
    """Give the distance between two lettered points."""
    less, more = sorted((line.points[one], line.points[other]))
    taken = f"({line.say(less)})" if less < 0 else line.say(less)
    working = Step(f"The distance is {line.say(more)} − {taken} = {line.say(more - less)}.")
    return _found(line, more - less, [one, other], working)


@number_line.task(
    asking(
        "What number lies $share of the way from $one to $other?",
        "A counter starts on $one and goes $share of the way to $other. At what number is it?",
        "Give the value of the point that is $share of the distance from $one towards $other.",
        annotation=DISTANCE["annotation"],
        example=[37, -14, 2.65],
    ),
    sample=_two_points,
    given=lambda rng, _: {"share": Fraction(rng.choice(("1/2", "1/3", "2/3", "3/5")))},
    shortcuts=[Shortcut("that share of the gap", lambda facts: [facts["moved"]], 0.01)],
    families=["formula_evaluation"],
)
def part_of_the_way(line: NumberLine, one: str, other: str, share: Fraction) -> Found:
    """Find the number that is a given fraction of the way from one point to another."""
    start, gap, say = line.points[one], line.points[other] - line.points[one], spoken_number
    working = f"{say(start)} + {share} × ({say(gap)}) = {say(start + share * gap)}"
    steps = Step(f"From {one} to {other} is {say(gap)}."), Step(f"The number is {working}.")
    found = _found(line, start + share * gap, [one, other], *steps)
    facts = {"moved": float(round(share * gap, 4))}
    return found.adding(facts=facts, prompt_keys={"fractions": "default"})
