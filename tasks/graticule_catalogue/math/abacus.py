"""Questions about the number on an abacus."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Pointing,
    Problem,
    SetOf,
    Shortcut,
    Step,
    pick_one,
    task,
)
from scenes import OptionCards
from scenes.math.abacus import KINDS, Abacus, Placard

_KIND = {"kind": Choice("Which abacus is drawn.", tuple(KINDS), free=True)}
_PLACES = (  # from 10⁻³
    *("thousandths", "hundredths", "tenths", "units", "tens", "hundreds"),
    *(times + name for name in ("thousands", "millions") for times in ("", "ten ", "hundred ")),
)
abacus = partial(task, domain="math", scene="abacus", prompts="math_abacus_v1.toml")


@abacus(
    params={**_KIND, "value": Number("A whole number to show.", 1, 10**9 - 1)},
    levels=(
        *(f"A number of {count} digits." for count in ("two", "three", "five", "seven")),
        "Seven or eight digits, with one to three after the point.",
    ),
    families=["counting", "formula_evaluation"],
)
def reading(rng: Draw, params: Params) -> Problem:
    """Read the number on a soroban, a suanpan or a school counting frame."""
    kind = params.get("kind", rng.choice([*KINDS]))
    length = rng.by_level(2, 3, 5, 7, rng.integer(7, 8))
    count = params.get("value", rng.integer(10 ** (length - 1), 10**length - 1))
    decimals = rng.integer(1, 3) if rng.level == 5 and "value" not in params else 0
    length = len(str(count))
    place = 10 ** rng.below(length)
    digit = count // place % 10
    count += place * (rng.vary(digit, range(10 * place > count, 10)) - digit)
    it = Abacus(count, kind, 9 if length > 5 else 7, decimals)
    counted = [f"{it.rod(place)}/counted" for place, beads in it.beads.items() if any(beads)]
    return Problem(
        figure=it,
        answer=Answer("number", count / 10**decimals if decimals else count, tolerance=0),
        annotation=SetOf(BoxOf, counted),
        evidence=(Legible(f"{it.UNITS}/word"), Pointing(it.rod(0))),
        facts={"kind": kind, "rods": it.rods, "number": it.number},
        render_map={"rod_bboxes_px": Each(BoxOf(it.rod()))},
        prompt_keys={"convention": kind},
        solution=[*_rod_by_rod(it)],
        fitting=[_worth(it)],
    )


def _worth(it: Abacus) -> float:
    """What the counted beads add up to."""
    return float(sum((5 * a + b) * Fraction(10) ** place for place, (a, b) in it.beads.items()))


def _rod_name(it: Abacus, place: int) -> str:
    return f"{_PLACES[place + 3]} {'wire' if it.kind == 'school' else 'rod'}"


def _counted(it: Abacus, place: int) -> str:
    """A rod's counted beads, with their worth if one is a five."""
    fives, ones = it.beads[place]
    plural = "s" * (ones != 1)
    if it.kind == "school":
        return f"{ones or 'no'} bead{plural} at the left"
    beads = ["an upper bead"] * fives + [f"{ones} lower bead{plural}"] * bool(ones)
    digit = f" (5 + {ones} = {5 + ones})" if ones else " (5)"
    return f"{' and '.join(beads) or 'no beads'} at the beam{digit * fives}"


def _rod_by_rod(it: Abacus) -> Iterator[Step]:
    yield Step(f"The arrow marks the {_rod_name(it, 0)}.", it.UNITS)
    for place in [*it.beads][-len(str(it.count)) :]:
        yield Step(f"The {_rod_name(it, place)} has {_counted(it, place)}.", it.rod(place))
    yield Step(f"The number is {it.number}.")


def _agreeing(rod: int) -> Callable[[Mapping[str, Any]], list[str]]:
    """The options that have the number's digit on one rod."""
    return lambda facts: [k for k, v in facts["options"].items() if v[rod] == facts["number"][rod]]


@abacus(
    params=_KIND,
    levels=(
        *(f"{count} digits; the options differ on two rods." for count in ("Two", "Three")),
        *(f"{n} digits; two rods differ, each by one bead." for n in ("Four", "Five", "Six")),
    ),
    shortcuts=[Shortcut("only the units rod", _agreeing(-1), ceiling=1 / 2)],
    families=["counting", "matching"],
)
def matching_abacus(rng: Draw, params: Params) -> Problem:
    """Pick the abacus that shows a number."""
    kind, length = params.get("kind", rng.choice([*KINDS])), rng.level + 1
    varied = rng.sample(range(length), 2)
    digits = []
    for i in range(length):
        allowed = range(i == 0, 10)
        own = rng.choice(allowed)
        near = [d for d in allowed if d != own and (rng.level < 3 or _one_bead_apart(d, own, kind))]
        digits.append((own, rng.choice(near)) if i in varied else (own,))
    counts = (int("".join(map(str, each))) for each in product(*digits))
    size = 0.5 if kind == "school" else 0.6
    options = pick_one(rng, (Abacus(count, kind, max(5, length), size=size) for count in counts))
    right = options.correct
    steps = []
    for label, other in options.values.items():
        if place := [p for p in other.beads if other.beads[p] != right.beads[p]][:1]:
            has = f"{label}'s {_rod_name(other, *place)} has {_counted(other, *place)}"
            due = right.count // 10 ** place[0] % 10
            rod = f"{OptionCards.card(label)}/{other.rod(*place)}"
            steps.append(Step(f"{has}, but {right.number} has {due} in that place.", rod))
    return options.problem(
        Placard(right.number),
        lambda it: it,
        fits=lambda it: _worth(it) == right.count,
        facts={"kind": kind, "number": right.number},
        evidence=(Legible(Placard.NUMBER), Legible(f"{Abacus.UNITS}/word"), Pointing(right.rod(0))),
        render_map={"number_bbox_px": BoxOf(Placard.NUMBER)},
        prompt_keys={"convention": kind},
        solution=[*steps, Step(f"{options.label} shows {right.number}.", options.card)],
    )


def _one_bead_apart(one: int, other: int, kind: str) -> bool:
    if kind == "school":
        return abs(one - other) == 1
    return abs(one // 5 - other // 5) + abs(one % 5 - other % 5) == 1
