"""Questions about spinners."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Params,
    Problem,
    SetOf,
    Shortcut,
    Shown,
    Step,
    task,
)
from graticule_catalogue.charts.plotting import listed
from graticule_catalogue.charts.shares import partitions, split
from scenes.math.spinner import PAINTS, Spinner

LABELS = {"letters": tuple("ABCDEF"), "numbers": tuple("123456"), "colours": tuple(PAINTS)}
spinner = partial(task, domain="math", scene="spinner", prompts="math_spinner_v1.toml")


def _scattered(rng: Draw, sectors: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """Of a few random orders, the one in which like labels are least often neighbours."""
    orders = (rng.shuffled(sectors) for _ in range(4))
    return min(orders, key=lambda own: sum(own[i - 1][0] == k for i, (k, _) in enumerate(own)))


def _fields(sectors: Sequence[tuple[str, int]], marked: Sequence[str]) -> dict[str, Any]:
    """What both problems have. Each marks the labels of some outcomes."""
    figure = Spinner(tuple(label for label, _ in sectors), tuple(size for _, size in sectors))
    roles = [figure.name(i) for i, label in enumerate(figure.labels) if label in marked]
    return {
        "figure": figure,
        "annotation": SetOf(CenterOf, roles),
        "evidence": [Legible(figure.name()), Shown(figure.RIM, optional=True)],
        "prompt_keys": {"scene": "marked" if max(figure.sizes) > 1 else "equal"},
        "facts": {"sectors": [list(sector) for sector in sectors], "outcomes": list(marked)},
        "render_map": {"label_bboxes_px": Each(BoxOf(figure.name()))},
    }


def _covers(sectors: Sequence[tuple[str, int]], label: str) -> Step:
    own = {i: size for i, (name, size) in enumerate(sectors) if name == label}
    total = sum(own.values())
    added = " + ".join(map(str, own.values())) + " = " if 1 < len(own) < total else ""
    text = f"The label {label} covers {added}{total} part{'s' * (total > 1)}."
    return Step(text, *map(Spinner.name, own))


def _whole(figure: Spinner) -> Step:
    if max(figure.sizes) == 1:
        return Step(f"The spinner has {figure.parts} equal parts.", figure.sector())
    return Step(f"The marks on the rim make {figure.parts} equal parts.", figure.RIM)


@spinner(
    levels=(
        "Five to seven equal sectors.",
        "Eight to ten equal sectors.",
        "Eleven to fourteen equal sectors, and either of two outcomes.",
        "Unequal sectors, on a rim of 12 to 16 parts.",
        "Unequal sectors, on a rim of 18 to 24 parts, and either of two outcomes.",
    ),
    params={"labels": Choice("What the sectors are labelled with.", tuple(LABELS), free=True)},
    families=["filtering", "aggregation", "formula_evaluation"],
)
def probability(rng: Draw, params: Params) -> Problem:
    """Find the probability that a spinner stops on an outcome."""
    parts = rng.choice(
        rng.by_level((5, 6, 7), (8, 9, 10), (11, 12, 14), (12, 15, 16), (18, 20, 24))
    )
    kind = LABELS[params.get("labels", rng.choice(list(LABELS)))]
    labels, count = rng.shuffled(kind[: rng.by_level(3, 4, 5, 4, 5)]), rng.by_level(1, 1, 2, 1, 2)
    wanted, chances = sorted(labels[:count]), rng.decide(range(count, parts))
    sectors = list[tuple[str, int]]()
    for names, total in ((wanted, chances), (labels[count:], parts - chances)):
        fewest = min(total, max(len(names), total // 3))
        pieces = total if rng.level < 4 else rng.integer(fewest, max(fewest, total // 2))
        for i, size in enumerate(split(rng, total, pieces)):
            sectors.append((names[i] if i < len(names) else rng.choice(names), size))
    sectors = _scattered(rng, sectors)
    fields, exact = _fields(sectors, wanted), Fraction(chances, parts)
    ratio = " = ".join(dict.fromkeys([f"{chances}/{parts}", str(exact)]))
    decimal = f"{'≈' if 1000 % exact.denominator else '='} {round(float(exact), 3)}"
    return Problem(
        **fields,
        answer=Answer("number", round(float(exact), 4), tolerance=0.0051),  # two decimals will do
        prompt_fields={"outcome": " or ".join(wanted)},
        solution=[
            _whole(fields["figure"]),
            *(_covers(sectors, label) for label in wanted),
            Step(f"The probability is {ratio} {decimal}."),
        ],
        fitting=[round(sum(_totals(sectors)[k] for k in wanted) / fields["figure"].parts, 4)],
    )


def _totals(sectors: Sequence[tuple[str, int]]) -> Counter[str]:
    return Counter(label for label, size in sectors for _ in range(size))


def _best(measure: Callable[[list[int]], int], facts: Mapping[str, Any]) -> list[str]:
    """The labels whose sectors' sizes score highest."""
    sectors = facts["sectors"]
    scores = {own: measure([size for k, size in sectors if k == own]) for own, _ in sectors}
    return [label for label, score in scores.items() if score == max(scores.values())]


# The rim's parts, the labels, and the parts by which the winner leads.
_RACES = ((12, 3, (2, 3)), (16, 3, (2, 3)), (20, 4, (2,)), (20, 4, (1,)), (24, 5, (1,)))


@spinner(
    levels=[
        f"{count} letters on a rim of {parts} parts, and the winner leads by "
        f"{' or '.join(map(str, leads))}."
        for parts, count, leads in _RACES
    ],
    params={"letters": Choice("The run of letters to use.", ("ABCDE", "PQRST", "VWXYZ"))},
    shortcuts=[
        Shortcut("the letter with most sectors", partial(_best, len), 0.33),
        Shortcut("the widest sector", partial(_best, max), 0.5),
    ],
    families=["ranking", "aggregation"],
)
def likeliest(rng: Draw, params: Params) -> Problem:
    """Find the outcome whose sectors together cover most of a spinner."""
    parts, count, leads = rng.by_level(*_RACES)
    letters = rng.shuffled(params.get("letters", rng.choice(("ABCDE", "PQRST", "VWXYZ")))[:count])
    races = partitions(parts, count, tuple(range(3, parts // 2 + 1)))
    totals = rng.choice([race for race in races if race[-1] - race[-2] in leads])
    other = rng.vary(count - 1, range(count))
    letters[-1], letters[other] = letters[other], letters[-1]
    sectors = list[tuple[str, int]]()
    for letter, total in zip(letters, totals, strict=True):
        # The winner is cut finer, or else it would mostly hold the widest sector.
        pieces = min(total, rng.choice((2, 3, 3) if letter == letters[-1] else (1, 1, 3, 3, 4)))
        sectors += ((letter, size) for size in split(rng, total, pieces))
    sectors = _scattered(rng, sectors)
    fields, found = _fields(sectors, letters[-1:]), _totals(sectors)
    rivals = listed(sorted(letters[:-1]))
    return Problem(
        **fields,
        answer=Answer("string", letters[-1]),
        solution=[
            _whole(fields["figure"]),
            *(_covers(sectors, letter) for letter in sorted(letters)),
            Step(f"{letters[-1]} covers more than each of {rivals}, so it is the likeliest."),
        ],
        fitting=[letter for letter, total in found.items() if total == max(found.values())],
    )
