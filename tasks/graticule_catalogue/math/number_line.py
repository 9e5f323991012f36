"""Questions about points on a number line. A point's place is counted in ticks from the first."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial

from graticule import (
    AnchorOf,
    Answer,
    Difference,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    PointerReader,
    Pointing,
    Problem,
    SetOf,
    Step,
    Ticks,
    View,
    task,
)
from scenes import Scale
from scenes.math.number_line import NumberLine
from scenes.parts.units import Exact, exact, printed

_TOLERANCE = 0.005  # what rounding to two decimal places may lose
_SPACING = 2  # ticks between points, which keeps their markers apart
_spot = partial(AnchorOf, anchor="spot")
number_line = partial(
    task,
    domain="math",
    scene="number_line",
    prompts="math_number_line_v1.toml",
    params={"points": Number("How many lettered points there are.", 2, 5)},
    levels=(
        "Whole numbers in steps of 1; two points.",
        "Whole numbers in steps of 2 to 25; three points.",
        "Negative numbers too, in steps of 1 to 5; three points.",
        "Decimals in steps of 0.02 to 0.25, of either sign; four points.",
        "Thirds, quarters, sixths, sevenths or eighths, of either sign; four points.",
    ),
)


@lru_cache(maxsize=512)
def _scale(every: Exact, parts: int, first: int, spans: int) -> Scale:
    """`spans` numbered intervals of `parts` ticks, from `first` intervals past zero."""
    return Scale(first * every, (first + spans) * every, Fraction(every, parts), every)


def _pick_scale(rng: Draw) -> Scale:
    """It has 20 to 32 divisions."""
    tenth = Fraction(1, 10)
    every, parts = rng.choice(
        rng.by_level(
            ((5, 5), (10, 10)),
            ((10, 5), (20, 4), (25, 5), (50, 5), (100, 4), (100, 5)),
            ((5, 5), (10, 5), (10, 10), (20, 4), (25, 5)),
            ((1, 10), (1, 5), (1, 4), (5 * tenth, 5), (2 * tenth, 4), (tenth, 5)),
            ((1, 3), (1, 4), (1, 6), (1, 7), (1, 8)),
        )
    )
    spans = rng.integer(max(3, -(-20 // parts)), min(8, 32 // parts))
    first = rng.integer(*rng.by_level((0, 7), (0, 9), (-spans - 1, -1), (-6, 6), (-spans, 3)))
    return _scale(every, parts, first, spans)


def _free(scale: Scale, taken: Mapping[str, int]) -> list[int]:
    """The places that have no numeral, and are clear of the points."""
    places = (i for i, (_, numbered, _, _) in enumerate(scale.graduations) if not numbered)
    return [i for i in places if all(abs(i - other) >= _SPACING for other in taken.values())]


def _letters(rng: Draw, params: Params) -> list[str]:
    count = params.get("points", rng.by_level(2, 3, 3, 4, 4))
    return rng.shuffled(rng.choice(("ABCDE", "PQRST", "KLMNP"))[:count])


@number_line(families=["direct_retrieval"])
def point_value(rng: Draw, params: Params) -> Problem:
    """Give the number at a lettered point."""
    scale, (asked, *others) = _pick_scale(rng), _letters(rng, params)
    places: dict[str, int] = {}
    for letter in (asked, *others):
        places[letter] = rng.choice(_free(scale, places))
    place = places.pop(asked)
    places[asked] = rng.vary(place, _free(scale, places))
    value = scale.value_at(places[asked])
    return _problem(scale, places, [asked], value, lambda value: value)


@number_line(families=["formula_evaluation"])
def distance(rng: Draw, params: Params) -> Problem:
    """Give the distance between two lettered points."""
    scale, (one, two, *others) = _pick_scale(rng), _letters(rng, params)
    free = _free(scale, {})
    gap = rng.integer(_SPACING, scale.divisions - 2)
    start = rng.choice([i for i in free if i + gap in free])
    places = dict(zip((one, two), rng.shuffled((start, start + gap)), strict=True))
    for letter in others:
        places[letter] = rng.choice(_free(scale, places))
    place = places.pop(two)
    elsewhere = [i for i in _free(scale, places) if abs(i - places[one]) != gap]
    places[two] = rng.vary(place, elsewhere)
    length = abs(places[one] - places[two]) * scale.step_at(scale.first)
    return _problem(scale, places, sorted((one, two)), length, lambda a, b: abs(a - b))


def _problem(
    scale: Scale,
    places: Mapping[str, int],
    asked: list[str],
    answer: Exact,
    of_values: Callable[..., float],
) -> Problem:
    """`of_values` gives the answer afresh from the values of the points that are asked about."""
    line = NumberLine(scale, {letter: scale.values[places[letter]] for letter in sorted(places)})
    markers = [line.part("marker", letter) for letter in asked]
    step = scale.step_at(scale.first)
    neighbours = (places[letter] + way for letter in asked for way in (-1, 1))
    beside = tuple(line.part("tick", scale.values[place]) for place in neighbours)

    def read(view: View) -> float:
        values = (PointerReader(line.TICKS, role, 0).measure(view) for role in markers)
        return _stated(of_values(*(round(value / step) * step for value in values)))

    return Problem(
        figure=line,
        answer=Answer("number", _stated(answer), tolerance=_TOLERANCE),
        annotation=_spot(*markers) if len(asked) == 1 else SetOf(_spot, markers),
        evidence=(
            Legible(line.NUMERALS),
            Legible(beside),
            Legible(line.part("letter")),
            *(Pointing(marker, share=0.7) for marker in markers),
            Difference("a step", (beside[0], beside[1]), share=1 / 2),
        ),
        facts={
            "first": str(scale.first),
            "last": str(scale.last),
            "step": str(step),
            "numerals_every": str(scale.every),
            "points": {letter: str(value) for letter, value in line.points.items()},
            "asked": asked,
            "exact_answer": str(answer),
        },
        render_map={"points_px": Each(_spot(line.part("marker"))), "ticks_px": Ticks(line.TICKS)},
        prompt_keys={"fractions": "default"} if step % 1 else {},
        prompt_fields={"points": " and ".join(asked)},
        solution=[*_worked(line, asked, answer)],
        fitting=[_stated(of_values(*(line.points[letter] for letter in asked)))],
        reader=read,
    )


def _stated(number: float | Fraction) -> float:
    return int(number) if number == int(number) else round(float(number), 4)


def _worked(line: NumberLine, asked: list[str], answer: Exact) -> Iterator[Step]:
    scale = line.scale
    step, (low, high, *_) = scale.step_at(scale.first), scale.numbered
    parts = (high - low) // step
    fractions = high - low == 1 and parts not in (4, 5, 10)

    def say(number: Exact) -> str:
        return (str(exact(number)) if fractions else printed(number)).replace("-", "−")

    ends = line.part("numeral", low), line.part("numeral", high)
    yield Step(f"From {say(low)} to {say(high)} there are {parts} steps of {say(step)}.", *ends)
    for letter in asked:
        value = line.points[letter]
        base = max(numbered for numbered in scale.numbered if numbered < value)
        count = (value - base) // step
        where = f"{letter} is {count} step{'s' * (count != 1)} up from {say(base)}"
        working = f"{say(base)} + {count} × {say(step)} = {say(value)}"
        yield Step(f"{where}: {working}.", line.part("marker", letter), line.part("numeral", base))
    if len(asked) == 2:
        less, more = sorted(line.points[letter] for letter in asked)
        taken = f"({say(less)})" if less < 0 else say(less)
        yield Step(f"The distance is {say(more)} − {taken} = {say(answer)}.")
    if fractions and answer % 1:
        rounded = round(answer * Fraction(1_000_001, 1_000_000), 2)  # halves go away from zero
        yield Step(f"To two decimal places, that is {float(rounded):.2f}.".replace("-", "−"))
