"""Questions about pie charts. The theme may draw a doughnut, so no phrasing names either."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Shown,
    Step,
    Told,
    asking,
)
from graticule_catalogue.charts._counts import worked
from scenes.charts.pie_chart import PieChart, read_pie
from scenes.charts.shares import LEVELS, PAIR_LEVELS, Level, paired_pie, random_pie, split
from scenes.charts.subjects import OF_PLACES, SUBJECTS, subject
from scenes.meaning.search import greatest, redrawn
from scenes.meaning.words import listed

SCENE = [
    "The marks round this chart divide it into equal parts, and every sector starts and ends at a "
    "mark.",
    "The picture shows a circular chart of shares. Its rim has evenly spaced marks, and each "
    "boundary between sectors lies at one of them.",
    "Look at the chart. Each sector spans a whole number of the equal divisions marked on its rim.",
]
pie_chart = SceneKind(
    "charts",
    "pie_chart",
    reread=read_pie,
    levels=LEVELS,
    prompts={"scene": SCENE},
    version=2,
    things={"**/sector[*]": "sector"},
)


def _naming(
    sample: Callable[[Draw, Level], tuple[PieChart, str]], rng: Draw, level: Level
) -> Posed:
    pie, name = sample(rng, level)
    return Posed(pie, {"name": name}, solution=[pie.reading(pie.labels.index(name))])


SHARE = asking(
    "What percentage of the total does $name account for?",
    "What is the share of $name, as a percentage of the whole?",
    "What percentage of the chart is the sector for $name?",
    answer="the percentage, as a number from 0 to 100",
    annotation="that whole sector, without its label",
    example=[12, 25, 30, 45],
)


@pie_chart.task(
    SHARE,
    sample=partial(_naming, random_pie),
    params={"subject": Choice("What the chart is about.", tuple(SUBJECTS), free=True)},
    families=["direct_retrieval"],
)
def share(pie: PieChart, name: str) -> Found:
    """Measure one sector's share of a pie, as a percentage."""
    index, division = pie.labels.index(name), 100 // pie.parts
    size, role = pie.sizes[index], pie.sector(index)
    text = f"Each is {division}%, so its share is {size} × {division}% = {size * division}%."
    answer = Answer("number", size * division, "%")
    return Found(answer, BoxOf(role), [Step(text, pie.NOTE)], evidence=[Shown(role, share=0.95)])


def _others(facts: Mapping[str, Any]) -> dict[str, int]:
    return {name: size for name, size in facts["percentages"].items() if name != facts["name"]}


def _middling(facts: Mapping[str, Any]) -> list[str]:
    """The other categories that are neither the largest nor the smallest, if there are any."""
    shares = _others(facts)
    ends = min(shares.values()), max(shares.values())
    return [name for name, size in shares.items() if size not in ends] or list(shares)


EQUAL = asking(
    "Which other category has exactly the same share as $name?",
    "One other sector is the same size as the sector for $name. Which category is it?",
    "Compare the sectors. Which category's share equals that of $name?",
    answer="that other category's name, as it is printed",
    annotation="that other category's whole sector, without its label",
    example=["Northam", "Welby", "Stoke"],
)


@pie_chart.task(
    EQUAL,
    sample=partial(_naming, paired_pie),
    levels=PAIR_LEVELS,
    params={"subject": Choice("What the chart is about.", OF_PLACES, free=True)},
    shortcuts=[
        Shortcut("a sector of middling size", _middling, 0.21),
        Shortcut("the largest other sector", lambda facts: greatest(_others(facts)), 0.2),
    ],
    families=["comparison", "matching"],
)
def equal_share(pie: PieChart, name: str) -> Found:
    """Find the sector of a pie that is the same size as a named one."""
    sectors = [Entity(k, pie.sizes[i], pie.sector(i), k) for i, k in enumerate(pie.labels)]
    asked = sectors.pop(pie.labels.index(name))
    others = Entities(sectors, "sector", "how many divisions the others span", share=0.95)
    found = others.where(asked.value.__eq__, f"also span {asked.value}").only()
    return found.adding(evidence=[Shown(asked.role, share=0.95)])


def _with_amount(rng: Draw, level: Level) -> Posed:
    about, count = subject(rng), level.sectors
    labels = tuple(rng.sample(about.names, count))
    known, *names = rng.sample(labels, 1 + count // 4)
    size = rng.integer(level.least, level.parts // count + 2)

    def draw() -> PieChart:
        sizes = split(rng, level.parts - size, count - 1, level.least)
        sizes.insert(labels.index(known), size)
        return PieChart(labels, tuple(sizes), about.title, level.even)

    def spanned(pie: PieChart) -> int | None:
        total = sum(pie.sizes[labels.index(name)] for name in names)
        return total if total != size else None

    words = listed(names) + (" together" if names[1:] else "")
    given = {"known": known, "amount": size * rng.integer(3, 60), "names": Told(names, words)}
    return Posed(redrawn(rng, draw, spanned), given)


def _amount_as_whole(facts: Mapping[str, Any]) -> list[float]:
    asked = facts["names"].replace(",", "").split()
    return [facts["amount"] * sum(facts["percentages"].get(name, 0) for name in asked) / 100]


@pie_chart.task(
    asking(
        "The sector for $known stands for an amount of $amount. What is the amount for $names?",
        "If the figure for $known is $amount, what is the figure for $names?",
        "The amount for $known is $amount. Use proportion to find the amount for $names.",
        answer="that amount, as a number with no unit",
        annotation="the whole sector, without its label, of each category whose amount is sought",
        example=[24, 90, 135, 420],
    ),
    sample=_with_amount,
    shortcuts=[Shortcut("the amount taken for the whole", _amount_as_whole, ceiling=0.01)],
    families=["direct_retrieval", "formula_evaluation"],
)
def amount_by_proportion(pie: PieChart, known: str, amount: int, names: Sequence[str]) -> Found:
    """Find what some sectors stand for, from what another does."""
    base, *asked = map(pie.labels.index, (known, *names))
    worth, sizes = amount // pie.sizes[base], [pie.sizes[i] for i in asked]
    terms = [f"{size} × {worth}" for size in sizes]
    steps = [
        pie.reading(base),
        Step(f"So one division stands for {amount} ÷ {pie.sizes[base]} = {worth}."),
        *map(pie.reading, asked),
        Step(f"That makes {' + '.join(terms)} = {worth * sum(sizes)}."),
    ]
    shown = Shown(tuple(map(pie.sector, (base, *asked))), share=0.95)
    return worked(worth * sum(sizes), map(pie.sector, asked), *steps).adding(evidence=[shown])
